//! At the end of a month provinces change hands, and a state whose capital has been held since the
//! month before is conquered.

use crate::engine::{Journal, Rulebook};
use crate::model::{
    Allegiance, Assailed, Cause, Character, Discontent, Factors, Garrison, Granted, Happening,
    NationId, Neutral, Owner, PieceId, PieceKind, Power, PowerId, Province, ProvinceId, Siege,
    Stage, Switch,
};
use crate::rules::battle::siege;
use crate::rules::{diplomacy, moments, naval, powers};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Conquest, conquer);
}

/// Gives a province to a power by the umpire's ruling. Its enemies in the city lay down their arms.
pub fn grant(journal: &mut Journal, at: ProvinceId, to: PowerId) {
    let board = journal.board();
    journal.note().put(at, Granted { to, sovereign: board.sovereign(at) });
    let is_hostile = |piece: &PieceId| board.at_war(board.side(to), board.side_of(*piece));
    let defenders: Vec<_> = board.in_city(at).filter(is_hostile).collect();
    if !defenders.is_empty() {
        siege::capitulate(journal, &defenders, to);
        journal.note().remove::<Siege>(at);
    }
}

/// The stage's steps.
const SUBMITTING: u16 = 0;
const ANNEXING: u16 = 1;

fn conquer(mut journal: Journal) {
    let board = journal.board();
    match journal.frame().step {
        SUBMITTING => {
            board.all::<Assailed>().for_each(|(state, war)| overawe(&mut journal, state, war));
            board.ids::<Power>().for_each(|power| count_discontent(&mut journal, power));
        }
        ANNEXING => {
            for (nation, allegiance) in board.all::<Allegiance>() {
                let Some(capital) = board.the::<Character>(nation).capital else { continue };
                let held = |power: &PowerId| {
                    board.get(capital) == Some(&Owner(*power)) && !board.is_besieged(capital)
                };
                if board.has::<Assailed>(nation) {
                    annex(&mut journal, nation, None, allegiance.to);
                } else if let Some(by) =
                    powers::occupier(board, capital).filter(|by| *by != allegiance.to).filter(held)
                {
                    annex(&mut journal, nation, Some(allegiance.to), by);
                }
            }
            if journal.has_written() && board.politics().is_some() {
                journal.next_step();
                return journal.interrupt(&diplomacy::REALIGNMENT, None);
            }
        }
        _ => return occupy(&mut journal),
    }
    journal.next_step();
}

fn occupy(journal: &mut Journal) {
    let board = journal.board();
    let mut moments = Vec::new();
    for (province, owner) in board.all::<Owner>() {
        let Some(by) = powers::occupier(board, province).filter(|by| *by != owner.0) else {
            continue;
        };
        let is_news = board.the::<Province>(province).spires > 0
            && board.pieces_in(province).next().is_some();
        journal.tell(if is_news {
            Happening::Conquered { province, by }
        } else {
            Happening::Bookkeeping
        });
        journal.note().put(province, Owner(by));
        if board.has::<Granted>(province) {
            journal.note().remove::<Granted>(province);
        }
        moments.extend(moments::capture(board, province, by));
    }
    journal.finish();
    moments::raise(journal, moments);
    journal.interrupt(&[Stage::AfterMove], None);
}

/// A state with no protector submits to an attacker who has more factors in its capital than it has
/// in all, at the end of two months running.
fn overawe(journal: &mut Journal, state: NationId, war: &Assailed) {
    let board = journal.board();
    let Some(capital) = board.the::<Character>(state).capital else { return };
    let own = board
        .all::<Neutral>()
        .filter(|(piece, it)| it.0 == state && board.kind(*piece) == PieceKind::Corps);
    let army: Factors = own.map(|(corps, _)| board.troops(corps).total()).sum();
    let present = |power| {
        let pieces = board.corps_in(capital).chain(board.here::<Garrison>(capital));
        pieces
            .filter(|it| board.power_of(*it) == power)
            .map(|it| board.troops(it).total())
            .sum::<Factors>()
    };
    let held = war
        .by
        .iter()
        .copied()
        .filter(|power| present(*power) > army)
        .max_by_key(|power| present(*power));
    match held {
        Some(power) if held == war.held => diplomacy::adopt(journal, state, power),
        _ if held != war.held => _ = journal.note().put(state, Assailed { held, ..war.clone() }),
        _ => {}
    }
}

/// Under the optional rule, a long occupation of its capital costs a power some of its gold for good.
fn count_discontent(journal: &mut Journal, power: PowerId) {
    let board = journal.board();
    let convoy = board
        .politics()
        .and_then(|it| it.profile(power)?.convoy)
        .filter(|_| board.is_on(Switch::RestlessColonies));
    let Some((convoy, capital)) = convoy.zip(board.the::<Character>(power.nation()).capital) else {
        return;
    };
    let (before, (spell, penalty)) =
        (board.get::<Discontent>(power).copied().unwrap_or_default(), convoy.discontent);
    let now = match powers::occupier(board, capital) == Some(power) {
        true => Discontent { months: 0, ..before },
        false if before.months + 1 < *spell => Discontent { months: before.months + 1, ..before },
        false => Discontent { months: 0, penalty: before.penalty.saturating_add(penalty) },
    };
    if now != before {
        journal.note().put(power, now);
    }
}

fn annex(journal: &mut Journal, nation: NationId, from: Option<PowerId>, by: PowerId) {
    let table = &journal.board().land().standing;
    journal.tell(Happening::Annexed { nation, by }).remove::<Assailed>(nation);
    if let Some(from) = from {
        diplomacy::credit_conquest(journal, by, from, nation);
    }
    let fled = naval::flee(journal, nation, by);
    diplomacy::disband_state(journal, nation, by, &fled);
    powers::shift(journal, by, table.conquest, Cause::Conquest(nation));
    from.into_iter()
        .for_each(|from| powers::shift(journal, from, table.state_lost, Cause::StateLost(nation)));
}
