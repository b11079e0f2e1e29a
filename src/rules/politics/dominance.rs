//! Becoming a dominant power.

use crate::engine::{Board, Journal};
use crate::model::{
    Ceded, Character, Dominant, Joined, PoliticalNews, Power, PowerId, Region, RegionId, Tie,
};
use crate::rules::powers;

/// How a power stands to each condition of dominance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub in_top_row: bool,
    /// None of its home regions is another's.
    pub whole: bool,
    /// Its lesser states and foreign regions, and how many it needs.
    pub dominion: (usize, usize),
    pub has_beaten_a_power: bool,
}

pub fn claim(board: Board, power: PowerId) -> Claim {
    let (home, foreign): (Vec<_>, Vec<_>) =
        board.all::<Region>().partition(|(_, region)| region.nation == power.nation());
    let held = |region: &Region| board.sovereign(region.capital) == Some(power);
    // A state counts as it was in the beginning, so that joining states together loses nothing.
    let counts = |(id, region): &(RegionId, &Region)| {
        let chief = board.the::<Character>(region.nation).capital == Some(region.capital);
        held(region) && (chief || board.has::<Ceded>(*id) || board.has::<Joined>(*id))
    };
    Claim {
        in_top_row: powers::row(board, power) + 1 == board.land().standing.rows.len(),
        whole: home.iter().all(|(_, region)| held(region)),
        dominion: (
            foreign.into_iter().filter(counts).count(),
            board.political_setup().tables.dominion.into(),
        ),
        has_beaten_a_power: board.bonds(power).any(|bond| bond.tie == Tie::Victory),
    }
}

pub(super) fn crown(mut journal: Journal) {
    let board = journal.board();
    for power in board.ids::<Power>().filter(|power| !board.has::<Dominant>(*power)) {
        if let Claim {
            in_top_row: true,
            whole: true,
            has_beaten_a_power: true,
            dominion: (has, needs),
        } = claim(board, power)
            && has >= needs
        {
            journal.tell(PoliticalNews::Dominance { power, gained: true }).put(power, Dominant);
        }
    }
    journal.finish();
}
