//! Words for the war at sea.

pub mod battle;
pub(super) mod notation;
pub mod prompts;
pub(super) mod refusals;
pub(super) mod stories;

use super::forces::factors::{self, adjective};
use super::words::{self, count, list};
use crate::engine::Board;
use crate::model::{Berth, PieceId, Sail, Watch};
use crate::rules::naval::{self, Test};

/// "Brest", "the station off Brest", "the Celtic Sea".
pub fn berth(board: Board, berth: Berth) -> String {
    match berth {
        Berth::Station(port) => format!("the station off {}", board.name(port)),
        _ => words::place(board, berth.province()),
    }
}

/// "at Brest", "off Brest", "in the Celtic Sea".
pub fn lying(board: Board, berth: Berth) -> String {
    let how = match berth {
        Berth::Port(_) => "at",
        Berth::Station(_) => "off",
        Berth::Sea(_) => "in",
    };
    format!("{how} {}", words::place(board, berth.province()))
}

/// A fleet by its admiral's name, or else by its nation.
pub fn sail(board: Board, sail: &Sail) -> String {
    sail.admiral
        .map_or(format!("the {} fleet", adjective(board, sail.nation)), |it| board.name(it).into())
}

/// "30 British ships".
pub fn force(board: Board, pieces: &[PieceId]) -> String {
    let mut nations: Vec<_> = pieces.iter().map(|piece| board.nation_of(*piece)).collect();
    nations.sort();
    nations.dedup();
    let flags = list(nations.iter().map(|it| adjective(board, *it)));
    let troops = board.troops_of(pieces);
    list(troops.each().map(|(kind, number)| count(number, &format!("{flags} {}", kind.word()))))
}

/// "3 in 6".
pub fn chance(test: &Test) -> String {
    format!("{} in 6", test.sixths())
}

pub fn watch(watch: Watch) -> &'static str {
    match watch {
        Watch::Ask => "Ask",
        Watch::Always => "Always",
        Watch::WhenStronger => "If stronger",
        Watch::Never => "Never",
    }
}

/// "27 ships, 5 of them Dutch".
pub fn manifest(board: Board, fleet: PieceId) -> String {
    let guests = naval::lots(board, fleet).filter(|lot| lot.nation != board.nation_of(fleet));
    let guests: String = guests
        .map(|lot| format!(", {} of them {}", lot.ships, adjective(board, lot.nation)))
        .collect();
    factors::troops(board.troops(fleet)) + &guests
}
