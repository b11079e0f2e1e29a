//! Events on the field as prose.

use super::{battle_name, boon, card, face, rules, title, verdict, who};
use crate::engine::Board;
use crate::model::{CardKind, Face, FieldNews, Manner, Roll, Salvo, SeatId, Spoil};
use crate::report::words::{count, list};

pub fn is_routine(news: &FieldNews) -> bool {
    use FieldNews::*;
    matches!(news, Drew { .. } | Turned { .. } | Discarded { .. } | Imperilled { hit: false, .. })
}

/// How a roll of the dice is told: "fires on".
pub fn verb(manner: Manner) -> &'static str {
    match manner {
        Manner::Fire => "fires on",
        Manner::Melee => "attacks",
        Manner::Parting => "fires after",
        Manner::Back => "strikes back at",
        Manner::First => "strikes first at",
        Manner::Square => "fires from square on",
    }
}

pub fn story(board: Board, news: &FieldNews, rolls: &[Roll]) -> (&'static str, String, String) {
    use FieldNews::*;
    let none = String::new;
    let name = |seat: &SeatId| board.name(*seat);
    let rolled = || format!("rolled {}", list(rolls.iter().map(|it| face(Face::of(it)))));
    let row = |it: &CardKind| rules(board).card(*it);
    match news {
        Announced { plan, at } => {
            let about = rules(board).battles[usize::from(*plan)].about.trim_end_matches('.').into();
            (
                "linked_battle",
                format!("The armies meet at {}", battle_name(board, Some(*plan), *at)),
                about,
            )
        }
        Deployed(at) => {
            ("deployed", format!("The armies take the field at {}", board.name(*at)), none())
        }
        Drew { seat, cards } => (
            "draw",
            format!("{} for {}", count(cards.len(), "card"), name(seat)),
            list(cards.iter().map(|it| &**row(it).name)),
        ),
        Played { seat, command } => {
            let detail = if command.makeshift {
                "It orders any one unit".into()
            } else {
                card(row(&command.card))
            };
            ("command", format!("{}: {}", name(seat), *row(&command.card).name), detail)
        }
        Discarded { seat, card } => {
            ("discard", format!("{} is discarded by {}", *row(card).name, name(seat)), none())
        }
        Marched { who: it, to } => {
            ("field_move", format!("{} moves to {to}", who(board, it)), none())
        }
        Turned { who: it, facing } => {
            ("facing", format!("{} turns to {} o’clock", who(board, it), facing.hour()), none())
        }
        Squared { who: it, formed } => (
            "square",
            format!("{} {} square", who(board, it), if *formed { "forms" } else { "comes out of" }),
            none(),
        ),
        Struck(Salvo { by, on, manner, faces }) => {
            let hits = faces.iter().filter(|it| it.1).count();
            let flags = faces.iter().filter(|it| it.0 == Face::Flag).count();
            let headline = format!("{} {} {}", who(board, by), verb(*manner), who(board, on));
            (
                "field_attack",
                headline,
                format!(
                    "{}: {} and {}",
                    super::dice(faces.len() as u8),
                    count(hits, "hit"),
                    count(flags, "flag")
                ),
            )
        }
        FellBack { who: it, to, lost } => {
            let how = if *to == it.at {
                "cannot fall back".into()
            } else {
                format!("falls back to {to}")
            };
            let cost = if *lost > 0 {
                format!("{} lost for want of room", count(lost, "block"))
            } else {
                none()
            };
            ("field_retreat", format!("{} {how}", who(board, it)), cost)
        }
        Advanced { who: it, to } => {
            ("field_advance", format!("{} advances to {to}", who(board, it)), none())
        }
        Imperilled { who: it, hit } => {
            let headline = format!(
                "{} {}",
                title(board, it.nation, &it.role),
                if *hit { "falls" } else { "is unhurt" }
            );
            ("leader_check", headline, if rolls.is_empty() { none() } else { rolled() })
        }
        Broken(it) => ("unit_broken", format!("{} is broken", who(board, it)), "A banner".into()),
        Quit(it) => (
            "leader_quits",
            format!("{} quits the field", title(board, it.nation, &it.role)),
            none(),
        ),
        Captured { seat, spoil, taken } => {
            let headline = match (spoil, taken) {
                (Spoil::Trophy, true) => format!("A trophy for {}", name(seat)),
                (Spoil::Trophy, false) => "The colours are saved".into(),
                (Spoil::General, true) => format!("The general is captured by {}", name(seat)),
                (Spoil::General, false) => "The general is carried to safety".into(),
            };
            ("capture", headline, rolled())
        }
        Roused(seat) => ("guerrillas", format!("Guerrillas rise for {}", name(seat)), none()),
        Ambushed { worked, .. } => {
            let headline = if *worked {
                "Guerrillas take the courier, and the order is lost"
            } else {
                "The courier cuts his way through"
            };
            ("ambush", headline.into(), rolled())
        }
        Spent { seat, boon: kind, on } => {
            let detail = on.as_ref().map_or(none(), |it| who(board, it));
            ("glory", format!("Glory spent by {}: {}", name(seat), boon(*kind)), detail)
        }
        Decided(end) => {
            let decision = &end.0;
            let won = decision.winner;
            let lost = 1 - decision.winner;
            let mut detail =
                format!("{} to {}", count(decision.banners[won], "banner"), decision.banners[lost]);
            if decision.plan.is_some() {
                detail +=
                    &format!(", and {} glory to {}", decision.glory[won], decision.glory[lost]);
            }
            (
                if decision.plan.is_some() { "battle" } else { "field_decided" },
                verdict(board, decision),
                detail,
            )
        }
    }
}
