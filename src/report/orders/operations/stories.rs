//! The news of a campaign between regimes, as prose.

use crate::engine::Board;
use crate::model::{
    Card, Column, Fleet, Footing, Mishap, PowerId, Provenance, ProvinceId, Rations, RegimeNews,
    Roll,
};
use crate::report::battle::regimes;
use crate::report::forces::blocks::blocks;
use crate::report::forces::factors;
use crate::report::forces::regimes::{commission, formation, gift, productivity};
use crate::report::words::{self, count, list};

type Told = (&'static str, String, String);

pub fn is_routine(news: &RegimeNews) -> bool {
    use RegimeNews::*;
    match *news {
        Provided { short, .. } => short == Rations(0),
        Mustered { how, .. } => matches!(how, Provenance::Built | Provenance::Purchased),
        Appointed { promoted, .. } => !promoted,
        Produced { .. } | Commissioned { .. } | Stockpiled { .. } | Assigned { .. } => true,
        Declared { .. } | CalledOff { .. } | LinedUp(_) => true,
        _ => false,
    }
}

pub fn march(board: Board, army: &Column, path: &[ProvinceId]) -> Told {
    let from = path[0];
    let to = path[path.len() - 1];
    let (kind, verb) = match army.corps {
        _ if board.has::<Fleet>(army.pieces[0]) => ("sail", "sails to"),
        _ if board.is_sea(from) || from == to => ("march", "lands at"),
        0 => ("march", "rides to"),
        _ => ("march", "marches to"),
    };
    let size = if army.corps > 1 { format!("{} corps, ", army.corps) } else { String::new() };
    let headline = format!("{} {verb} {}", factors::column(board, army), words::place(board, to));
    (kind, headline, format!("{size}from {}", words::place(board, from)))
}

fn played(board: Board, power: PowerId, card: &Card) -> Told {
    let name = |power: &PowerId| board.name(*power);
    let (kind, intervention) = match card {
        Card::Footing(Footing::Garrison) => ("card", "goes into garrison".into()),
        Card::Footing(Footing::Field) => ("card", "takes the field".into()),
        Card::ForcedMarch => ("card", "orders a forced march".into()),
        Card::War(other) => ("war", format!("declares war on {}", name(other))),
        Card::Peace(other) => ("peace", format!("makes peace with {}", name(other))),
        Card::Give(other, given) => {
            ("gift", format!("gives {} to {}", gift(board, given), name(other)))
        }
        Card::Join(other) => ("union", format!("joins {}, for good", name(other))),
        Card::Sleep(other) if *other == power => ("card", "goes to sleep".into()),
        Card::Sleep(other) => ("card", format!("puts {} to sleep", name(other))),
        Card::Wake(other) => ("card", format!("wakes {}", name(other))),
    };
    (kind, format!("{} {intervention}", name(&power)), String::new())
}

/// Its kind, headline and detail.
pub fn story(board: Board, news: &RegimeNews, rolls: &[Roll]) -> Told {
    use RegimeNews::*;
    let name = |it: PowerId| board.name(it);
    let piece = |it| formation(board, it);
    let none = String::new;
    let site = |at| words::site(board, at);
    let dice = || list(rolls.iter().map(|it| words::roll(board, it)));
    match *news {
        Season { wintry: true } => ("winter", "winter lies on the north".into(), dice()),
        Season { wintry: false } => ("winter", "the north is clear of winter".into(), dice()),
        Produced { power, made } => (
            "production",
            format!("{} produces {}", name(power), made.output()),
            format!("{} at {}", made.base, productivity(made)),
        ),
        Provided { power, needed, short: Rations(0) } => {
            ("supply", format!("{} provides {needed} supply", name(power)), none())
        }
        Provided { power, needed, short } => (
            "supply",
            format!("{}’s troops go hungry", name(power)),
            format!("{short} short of the {needed} supply that they need"),
        ),
        Played { power, ref card } => played(board, power, card),
        Commissioned { power, ref order } => {
            ("build", format!("{} places an order", name(power)), commission(board, order))
        }
        Forfeited { power, ref order } => (
            "forfeit",
            format!("{} loses its work at {}", name(power), board.name(order.at)),
            blocks(board, &order.blocks),
        ),
        Stockpiled { power, supply } => {
            ("supply", format!("{} lays up {supply} supply", name(power)), none())
        }
        Mustered { power, piece: it, at, blocks: ref units, how } => match how {
            Provenance::Minor => (
                "raised",
                format!("{} musters {} {}", name(power), piece(it), site(at)),
                blocks(board, units),
            ),
            Provenance::Levied => (
                "levy",
                format!("{} rise for {} {}", blocks(board, units), name(power), site(at)),
                none(),
            ),
            _ => (
                "delivery",
                format!("{} takes in {} {}", piece(it), blocks(board, units), site(at)),
                none(),
            ),
        },
        Assigned { from, to, blocks: ref units } => (
            "transfer",
            format!("{} gives {} to {}", piece(from), blocks(board, units), piece(to)),
            none(),
        ),
        Appointed { leader, corps, promoted } => {
            let intervention = match (corps, promoted) {
                (Some(corps), true) => format!("is promoted to lead {}", piece(corps)),
                (Some(corps), false) => format!("takes command of {}", piece(corps)),
                (None, _) => "gives up his corps".into(),
            };
            (
                if promoted { "promotion" } else { "appointment" },
                format!("{} {intervention}", board.name(leader)),
                none(),
            )
        }
        Embarked { piece: it, fleet } => {
            ("embark", format!("{} goes aboard {}", piece(it), piece(fleet)), none())
        }
        Declared { power, at, ref pieces } => (
            "attack",
            format!("{} will attack {}", name(power), words::place(board, at)),
            format!("with {}", list(pieces.iter().map(|it| piece(*it)))),
        ),
        CalledOff { power, at } => (
            "attack",
            format!("{} calls off its attack on {}", name(power), words::place(board, at)),
            none(),
        ),
        LinedUp(ref lineup) => {
            let absent = lineup
                .lines
                .iter()
                .flat_map(|it| &it.absent)
                .map(|it| format!("; {} is too far off", board.name(*it)));
            let weather = lineup.weather.iter().map(|it| it.name.to_string());
            let corps = count(lineup.pieces().count(), "command");
            (
                "drawn_up",
                format!("{corps} are drawn up {}", site(lineup.province)),
                weather.chain(absent).collect(),
            )
        }
        Fought(ref combat) => {
            ("battle", regimes::verdict(board, combat), regimes::toll(board, combat))
        }
        Lost { piece: it, at, blocks: ref units, how, .. } => {
            let (kind, fate) = match how {
                Mishap::Hunger => ("attrition", "starves"),
                Mishap::Batteries => ("batteries", "is hit by coastal guns"),
                Mishap::Drowned => ("drowned", "loses men with its ships"),
                Mishap::Trapped => ("surrender", "is taken in harbour"),
                Mishap::Surrendered => ("surrender", "surrenders"),
            };
            (
                kind,
                format!("{} {fate} {}", piece(it), site(at)),
                format!("{} lost", blocks(board, units)),
            )
        }
        Fell { power, leader, at } => (
            "death",
            format!("{} is lost to {} {}", board.name(leader), name(power), site(at)),
            none(),
        ),
    }
}
