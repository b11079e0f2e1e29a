//! What one power thinks of another, as a sum of reasons that anyone can see.

use std::collections::BTreeMap;

use crate::engine::Board;
use crate::model::{Aims, Calendar, Power, PowerId, Region, Tie};
use crate::rules::{powers, victory};

/// The months that it takes to forget the cost of a war.
const WEARINESS: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feeling {
    Rival,
    Friend,
    /// The other rules one of its home regions.
    Homeland,
    Coveted,
    Strongest,
    /// The other would win if the campaign ended now.
    Leading,
    Grievance,
    Estranged,
    CommonEnemy,
    Ally,
    Marriage,
    Subsidy,
    /// It has beaten the other.
    Sated,
    Weary,
}

/// Each feeling that counts, with its points. Below 0 is ill will.
#[derive(Clone, Debug, PartialEq)]
pub struct Attitude(pub Vec<(Feeling, i32)>);

/// How the powers rank, which every attitude goes by.
pub struct Ranking {
    /// The power that would win if the campaign ended now.
    pub leader: Option<PowerId>,
    lands: BTreeMap<PowerId, i64>,
}

impl Ranking {
    pub fn of(board: Board) -> Self {
        let lands = board.ids::<Power>().map(|it| (it, powers::lands(board, it).0.into()));
        Self { leader: victory::leader(board), lands: lands.collect() }
    }

    /// A point for each 3% by which a power's lands yield more than the next power's.
    fn fear(&self, power: PowerId) -> i32 {
        let others = self.lands.iter().filter(|(other, _)| **other != power);
        let next = others.map(|(_, lands)| *lands).max().unwrap_or(0);
        ((self.lands[&power] - next) * 100 / next.max(1) / 3).clamp(0, 45) as i32
    }
}

impl Attitude {
    pub fn of(board: Board, power: PowerId, other: PowerId) -> Self {
        Self::given(board, &Ranking::of(board), power, other)
    }

    pub fn given(board: Board, ranking: &Ranking, power: PowerId, other: PowerId) -> Self {
        let aims = board.the::<Aims>(power);
        let is_theirs = |region: &Region| board.sovereign(region.capital) == Some(other);
        let is_wronged = board.home_regions(power.nation()).any(|it| is_theirs(board.the(it)));
        let is_envious = aims.covets.iter().any(|it| is_theirs(board.the(*it)));
        let has = |tie| board.bond(power, tie, other.nation()).is_some();
        let is_common = |it| board.are_enemies(power, it) && board.are_enemies(other, it);
        let feelings = [
            (Feeling::Rival, aims.rivals.contains(&other), -40),
            (Feeling::Friend, aims.friends.contains(&other), 25),
            (Feeling::Homeland, is_wronged, -30),
            (Feeling::Coveted, is_envious, -12),
            (Feeling::Strongest, true, -ranking.fear(other)),
            (Feeling::Leading, ranking.leader == Some(other), -envy(board)),
            (Feeling::Grievance, has(Tie::Grievance), -15),
            (Feeling::Estranged, has(Tie::Estranged), -15),
            (Feeling::CommonEnemy, board.ids::<Power>().any(is_common), 20),
            (Feeling::Ally, board.are_allies(power, other), 15),
            (Feeling::Marriage, has(Tie::Marriage), 20),
            (Feeling::Subsidy, has(Tie::Subsidy), 20),
            (Feeling::Sated, has(Tie::Victory), 20),
            (Feeling::Weary, true, weariness(board, power, other)),
        ];
        let felt = feelings.into_iter().filter(|&(_, holds, points)| holds && points != 0);
        Self(felt.map(|(feeling, _, points)| (feeling, points)).collect())
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, points)| points).sum()
    }

    pub fn has(&self, feeling: Feeling) -> bool {
        self.0.iter().any(|(felt, _)| *felt == feeling)
    }
}

/// No friendship outlasts the other's being about to win.
fn envy(board: Board) -> i32 {
    8 + 64 * i32::from(board.global::<Calendar>().turn) / i32::from(board.last_turn())
}

fn weariness(board: Board, power: PowerId, other: PowerId) -> i32 {
    let ended = powers::war_record(board, power, other).ended;
    ended.map_or(0, |ended| (WEARINESS - board.month().since(ended) as i32).max(0) / 2)
}
