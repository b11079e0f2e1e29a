//! The events of a naval war as prose.

use super::{battle, berth, sail};
use crate::engine::Board;
use crate::model::{
    Berth, Label, PieceKind, ProvinceId, Refuge, Roll, Sail, SeaNews, Tally, Troops,
};
use crate::report::forces::factors::{self, adjective};
use crate::report::words::{self, count, list};

/// The log's kind, a headline and its detail.
pub fn story(board: Board, news: &SeaNews, rolls: &[Roll]) -> (&'static str, String, String) {
    use SeaNews::*;
    let place = |at: &ProvinceId| words::place(board, *at);
    let who = |it: &Sail| sail(board, it);
    let dice = rolls.iter().map(|roll| words::roll(board, roll)).collect::<Vec<_>>().join("; ");
    let passed = rolls.first().is_some_and(|roll| roll.success() == Some(true));
    let either = |yes: &'static str, no: &'static str| if passed { yes } else { no };
    let none = String::new;
    match news {
        Sailed { sail: it, path, .. } => {
            let what = match path[path.len() - 1] {
                Berth::Station(port) if path[0] == Berth::Port(port) => {
                    format!("comes out of {}", board.name(port))
                }
                Berth::Station(port) => format!("takes station off {}", board.name(port)),
                Berth::Port(port) => format!("puts into {}", board.name(port)),
                Berth::Sea(zone) => format!("sails to {}", place(&zone)),
            };
            (
                "sail",
                format!("{} {what}", who(it)),
                format!("{} from {}", count(it.ships, "ship"), berth(board, path[0])),
            )
        }
        Prizes { by, from, at, money } => (
            "prizes",
            format!(
                "{} takes {} merchantmen in {}",
                who(by),
                adjective(board, from.nation()),
                place(at)
            ),
            format!("worth {money} money"),
        ),
        Interception { by, of, at } => (
            "interception",
            format!("{} {} {} in {}", who(by), either("intercepts", "misses"), who(of), place(at)),
            dice,
        ),
        Search { by, at } => (
            "naval_finding",
            format!(
                "{} {} {}",
                who(by),
                either("finds the enemy in", "searches in vain in"),
                place(at)
            ),
            dice,
        ),
        Evasion { by, at } => (
            "evasion",
            format!("{} {} away in {}", who(by), either("slips", "fails to slip"), place(at)),
            dice,
        ),
        Gale { blockader, port, to } if passed => (
            "gale",
            format!("a gale blows {} off {}", who(blockader), place(port)),
            format!("into {}; {dice}", place(to)),
        ),
        Gale { port, .. } => ("gale", format!("the blockade of {} holds", place(port)), dice),
        Rendezvous { by, at } => (
            "rendezvous",
            format!("{} {} its consort in {}", who(by), either("meets", "misses"), place(at)),
            dice,
        ),
        Fought(it) => ("naval_battle", battle::verdict(board, it), battle::toll(board, it)),
        Ran { sail: it, to } => {
            ("naval_retreat", format!("{} runs for {}", who(it), berth(board, *to)), none())
        }
        ForcedOut { sail: it, port } => {
            ("forced_out", format!("{} is forced out of {}", who(it), place(port)), none())
        }
        Embarked { piece, at } => (
            "embark",
            format!("{} goes on board at {}", factors::label(board, *piece), place(at)),
            none(),
        ),
        Disembarked { piece, at } => (
            "disembark",
            format!("{} comes ashore at {}", factors::label(board, *piece), place(at)),
            none(),
        ),
        Drowned { nation, troops, at } => {
            let corps = factors::label(board, Label::Other(*nation, PieceKind::Corps));
            (
                "drowned",
                format!("{corps} is lost with its fleet {}", words::site(board, *at)),
                factors::troops(*troops),
            )
        }
        Shifted { nation, ships, at, laid_up } => {
            let verb = if *laid_up { "lays up" } else { "moves" };
            (
                "ships_moved",
                format!(
                    "{} {verb} {} {}",
                    board.name(*nation),
                    count(ships, "ship"),
                    words::site(board, *at)
                ),
                none(),
            )
        }
        Commissioned { nation, at } => (
            "commissioned",
            format!("{} commissions a fleet at {}", board.name(*nation), place(at)),
            none(),
        ),
        Tally { nation, at, lost, gained, why } => {
            let faces = rolls.iter().map(|roll| roll.value.to_string());
            let dice = rolls
                .first()
                .and_then(|roll| roll.target)
                .map_or(none(), |least| format!("rolled {}, against {least}", list(faces)));
            (
                "ships",
                format!(
                    "{} {} {}",
                    board.name(*nation),
                    tally(*lost, *gained, *why),
                    words::site(board, *at)
                ),
                dice,
            )
        }
        LaidDown { nation, delivery } => (
            "laid_down",
            format!("{} starts work on {}", board.name(*nation), factors::work(board, delivery)),
            format!("ready in {}", factors::month(delivery.due)),
        ),
        Spoilt { nation, delivery } => (
            "work_lost",
            format!("{} loses its work on {}", board.name(*nation), factors::work(board, delivery)),
            none(),
        ),
        Tradition(nation) => (
            "naval_tradition",
            format!("{} now has a naval tradition", board.name(*nation)),
            none(),
        ),
        Fled(nation) => {
            let refuge = board.get::<Refuge>(*nation).map_or("safety", |it| &it.name);
            (
                "exile",
                format!("the {} government sails for {refuge}", adjective(board, *nation)),
                none(),
            )
        }
        FedBySea { at, cost } => {
            ("supply", format!("{} is fed by sea", place(at)), format!("for {cost} money"))
        }
        Rebels { region, power, militia } => (
            "rebels",
            format!("{militia} militia rise for {} in {}", board.name(*power), board.name(*region)),
            dice,
        ),
    }
}

fn tally(lost: Troops, gained: Troops, why: Tally) -> String {
    let [lost, gained] =
        [lost, gained].map(|it| if it.is_empty() { "no hulk".into() } else { factors::troops(it) });
    match why {
        Tally::Launched => format!("launches {gained}"),
        Tally::Refitted => format!("fits out {gained}"),
        Tally::Battle => format!("loses {lost} in battle"),
        Tally::Towed => format!("brings in {gained}"),
        Tally::Rotted => format!("loses {lost} to rot"),
        Tally::Hulked => format!("cuts down {lost} to {gained}"),
        Tally::Burnt => format!("burns {lost}"),
        Tally::Taken => format!("gives up {lost} to the enemy"),
        Tally::HandedOver => format!("hands over {lost}"),
        Tally::Scuttled => format!("scuttles {lost}"),
        Tally::Exiled => format!("sends {lost} into exile"),
        Tally::Returned => format!("sends {gained} back from exile to serve"),
    }
}
