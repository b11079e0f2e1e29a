//! Armies counted in blocks: secret written orders carried out together, logistics points, winter
//! builds, and battles laid out for a table.

mod combat;
mod convoys;
mod deployment;
mod hexes;
mod marches;
mod odds;
mod orders;
mod recruiting;
mod routes;
mod staff;
mod stores;

pub(super) use combat::waste;
pub use convoys::convoy_flaw;
pub use deployment::scouting;
pub(super) use marches::halt;
pub use odds::{Force, chance, forces, modifiers};
pub(super) use orders::{is_sealed, unseal};
pub(super) use recruiting::reinforce;
pub use routes::{is_supplied, march_flaw, pace, route, routes};
pub(super) use staff::{check_command, man};
pub use staff::{commands, offshoot};
pub(super) use stores::restock;
pub use stores::{has_depot, limit, stock};

use crate::engine::{Board, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    orders::plugin(book);
    convoys::plugin(book);
    marches::plugin(book);
    deployment::plugin(book);
    combat::plugin(book);
    recruiting::plugin(book);
}

/// What the day's weather, if it has been rolled, does to each arm.
pub fn going(board: Board) -> Going {
    board.global::<Sky>().0.as_ref().map_or(Going::default(), |weather| weather.going)
}

/// Nothing for those that the viewer may not see into.
pub fn blocks_of(board: Board, hqs: impl IntoIterator<Item = PieceId>) -> Blocks {
    hqs.into_iter()
        .filter_map(|hq| board.get::<Blocks>(hq))
        .fold(Blocks::default(), |all, more| all + more)
}

/// Whether a side's army stands in a province with no enemy before it.
fn stands_alone(board: Board, side: SideId, at: ProvinceId) -> bool {
    board.corps_in(at).any(|it| board.side_of(it) == side) && !board.has_enemy_of(side, at)
}
