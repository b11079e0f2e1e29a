//! What a seat is asked at sea, and what each answer would mean.

use super::{berth, chance, force, lying, watch};
use crate::engine::Board;
use crate::model::{PieceId, Prompt, Question, SeaOrder, Stance};
use crate::report::words::{self, count, list, sentence};
use crate::rules::naval;

/// Where the fleets are that a question is about, and what they are.
pub fn sighting(board: Board) -> (String, String) {
    let seen = naval::quarry(board)
        .map(|(fleets, _)| (lying(board, board.berth(fleets[0])), force(board, fleets)));
    seen.unwrap_or_default()
}

pub fn stance(board: Board, question: Question, stance: Stance) -> String {
    let table = &board.sea().search;
    match (question, stance) {
        (Question::Chase, Stance::Contest) => "Give chase".into(),
        (Question::Chase, Stance::Withdraw) => "Break off".into(),
        (_, Stance::Contest) => "Stand and fight".into(),
        (Question::Flee, _) => format!("Run: {} in 6", table.evade_again),
        _ => format!("Slip away: {}", chance(&naval::evasion(board))),
    }
}

pub fn label(board: Board, order: &SeaOrder) -> String {
    let piece = |it: &PieceId| words::piece(board, *it);
    sentence(&match order {
        SeaOrder::Sail { fleets, to, attack } => {
            let stays = fleets.first().is_some_and(|fleet| board.berth(*fleet) == *to);
            let what = match (stays, attack) {
                (true, _) => format!("attack {}", lying(board, *to)),
                (_, true) => format!("sail to {} and attack", berth(board, *to)),
                _ => format!("sail to {}", berth(board, *to)),
            };
            format!("{}: {what}", list(fleets.iter().map(piece)))
        }
        SeaOrder::Embark { piece: it, fleet } => {
            format!("{} boards the {}", piece(it), piece(fleet))
        }
        SeaOrder::Disembark(it) => format!("{} goes ashore", piece(it)),
        SeaOrder::Watch(fleet, when) => {
            format!("{} seeks battle: {}", piece(fleet), watch(*when).to_lowercase())
        }
        SeaOrder::Gale { port, to } => {
            format!(
                "hope for a gale off {}, towards {}",
                board.name(*port),
                words::place(board, *to)
            )
        }
        SeaOrder::Shift { from, to: Some(to), ships } => {
            format!("{} from the {} to the {}", count(ships, "ship"), piece(from), piece(to))
        }
        SeaOrder::Shift { from, ships, .. } => {
            format!("lay up {} of the {}", count(ships, "ship"), piece(from))
        }
        SeaOrder::Commission { nation, at } => {
            format!("commission a fleet for {} at {}", board.name(*nation), board.name(*at))
        }
        SeaOrder::Hulk(from, ships) => {
            format!("cut down {} of the {}", count(ships, "ship"), piece(from))
        }
        SeaOrder::Burn(yard) => format!("burn the hulks {}", lying(board, board.berth(*yard))),
        SeaOrder::Give(yard, to) => {
            format!("hand the hulks {} to {}", lying(board, board.berth(*yard)), board.name(*to))
        }
        SeaOrder::Intercept(fleets) => {
            let threats = naval::quarry(board).map(|(_, threats)| threats).unwrap_or_default();
            let own = threats
                .iter()
                .find(|it| fleets.first().is_some_and(|first| it.fleets.contains(first)));
            let terms = own.map_or(String::new(), |it| {
                format!(" {}: {}", lying(board, it.from), chance(&it.test))
            });
            format!("intercept with {}{terms}", count(naval::ships(board, fleets), "ship"))
        }
        SeaOrder::Haven(port) => {
            let havens = board.ids::<Prompt>().flat_map(|seat| naval::havens_for(board, seat));
            let needed = havens.filter(|(at, _)| at == port).map(|(_, distance)| match distance {
                ..=1 => "every hulk gets there".into(),
                2..=6 => format!("a hulk needs {distance} or more"),
                _ => "too far for a hulk".into(),
            });
            format!("make for {}: {}", board.name(*port), needed.collect::<Vec<String>>().concat())
        }
    })
}
