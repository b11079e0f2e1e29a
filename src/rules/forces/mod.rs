//! Troops: the four ways of counting them, and how they are raised, quartered and lost. Other
//! mechanics ask a [`Counting`], and need not know which.

mod blocks;
mod ceh;
mod cities;
mod detachments;
mod estimate;
mod factors;
mod figures;
mod formations;
pub mod headquarters;
mod levies;
pub mod losses;
mod named_units;
pub mod ratings;
pub mod units;
pub mod walls;

pub use blocks::blocks_of;
pub(super) use blocks::{casualties, rally};
pub use cities::{
    check_billet, check_home_city, city_room, home_cities, is_clear, may_garrison, may_stock,
};
pub use detachments::{absorb, detach, enlist_at, enlist_in, hosts, join, merge, split};
pub use estimate::estimate;
pub use factors::{allowance, is_mounted, toll};
pub use figures::units_of;
pub use formations::{form, free_counters, idle_formations};
pub use levies::{levy, return_levies, rouse_guerrillas};
pub use losses::after_loss;
pub use named_units::NamedUnits;

use crate::engine::{Board, Journal};
use crate::model::{
    AnyFact, Arrived, Block, Blocks, Commander, CountedIn, Going, Headquarters, PieceId, Posture,
    PowerId, ProvinceId, Refusal, Stage, TroopType,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TroopKind {
    /// By its place in its corps.
    Unit(u8),
    Troops(TroopType),
    Block(Block),
    /// A whole corps, by its CEH.
    Ceh,
}

/// A unit, or all of a piece's factors or blocks of one type.
pub struct Tranche<'w> {
    pub item: TroopKind,
    /// Its arm, type or kind, and its grade or quality, as a scenario's files name them.
    pub kind: &'w str,
    pub grade: &'w str,
    pub count: u32,
}

/// How a corps has moved.
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Stood,
    Marched,
    Forced,
}

pub trait Counting {
    /// What one of its numbers is called.
    fn measure(&self, board: Board) -> &'static str;

    /// Empty where the viewer may not know.
    fn tranches<'w>(&self, board: Board<'w>, piece: PieceId) -> Vec<Tranche<'w>>;

    /// Troops that a piece might have, if the viewer cannot see into it. Another lot may give another guess.
    fn supposed(&self, board: Board, piece: PieceId, lot: u32) -> Vec<AnyFact>;

    fn gait(&self, board: Board, corps: PieceId) -> Gait;

    /// Takes troops from a corps that is in no battle.
    fn lose(&self, journal: &mut Journal, corps: PieceId, count: u32);

    /// Brings on troops that a trigger sends to a place where the power may stand.
    fn raise(&self, journal: &mut Journal, power: PowerId, kind: &str, at: ProvinceId);

    /// Whether the power has such troops left to bring on.
    fn has_to_raise(&self, _: Board, _: PowerId, _kind: &str) -> bool {
        true
    }

    /// Whether a piece can ever have such a block.
    fn admits(&self, _: Board, _: PieceId, _: Block) -> bool {
        true
    }

    /// Whether a piece has room for all these blocks.
    fn check_room(&self, board: Board, piece: PieceId, blocks: &Blocks) -> Result<(), Refusal> {
        headquarters::check_command(board, piece, blocks)
    }

    /// None for troops that have rules of movement and supply of their own.
    fn on_roads(&self) -> Option<&dyn OnRoads> {
        None
    }
}

/// What command cards, written orders and their forecasts need to know of troops.
pub trait OnRoads {
    /// The steps that a corps or a leader takes without forcing.
    fn pace(&self, board: Board, piece: PieceId) -> u8;

    /// The steps that a forced march adds.
    fn forced(&self, board: Board) -> u8;

    /// The percentage of its orders that a corps obeys, with no leader to help.
    fn obedience(&self, board: Board, corps: PieceId) -> u8;

    fn scouting(&self, board: Board, pieces: &[PieceId]) -> u32;

    fn foot_and_horse(&self, board: Board, pieces: &[PieceId]) -> u32;

    /// In a battle by dice. Corps that the viewer cannot see into are guessed at.
    fn worth(&self, board: Board, pieces: &[PieceId], going: Going) -> u64;

    /// The sides of a battle's die.
    fn die(&self, board: Board) -> u8;

    /// Gives troops back to a corps that is in no battle. Returns how many it had room for.
    fn replace(&self, journal: &mut Journal, corps: PieceId, count: u32) -> u32;
}

pub fn of(board: Board) -> &'static dyn Counting {
    match board.counted_in() {
        CountedIn::Figures => &figures::InFigures,
        CountedIn::Factors => &factors::InFactors,
        CountedIn::Blocks => &blocks::InBlocks,
        CountedIn::Ceh => &ceh::InCeh,
    }
}

pub fn on_roads(board: Board) -> &'static dyn OnRoads {
    of(board).on_roads().expect("the checker asks for the armies that a stage needs")
}

/// Whether a corps in a sea zone is a fleet, and not a fleet's passenger.
pub fn has_simple_fleets(board: Board) -> bool {
    of(board).on_roads().is_some()
}

/// Whether a corps is of ships.
pub fn is_afloat(board: Board, piece: PieceId) -> bool {
    let is_at_sea = || board.place(piece).is_some_and(|at| board.is_sea(at));
    board.get::<Headquarters>(piece).is_some_and(|it| it.afloat)
        || (board.has::<Commander>(piece) && is_at_sea())
}

/// By its written orders, or else by whether it has moved on a card this round.
fn gait_on_roads(board: Board, corps: PieceId) -> Gait {
    let has_moved = board.get::<Arrived>(corps).is_some_and(|it| it.round == board.round());
    match board.get::<Posture>(corps) {
        Some(Posture::Forced) => Gait::Forced,
        Some(Posture::Marched | Posture::Repulsed) => Gait::Marched,
        None if has_moved && !board.lists(Stage::Marches) => Gait::Marched,
        Some(Posture::Idle | Posture::Holding) | None => Gait::Stood,
    }
}
