//! Campaign points, and the towns that yield them.

use crate::engine::{Board, Journal};
use crate::model::{Awarded, CampaignPoints, Owner, PowerId, Province, Score};

/// What a power's provinces would pay at a scoring now.
pub fn income(board: Board, power: PowerId) -> CampaignPoints {
    let owned = board.all::<Owner>().filter(|(_, owner)| owner.0 == power);
    owned.map(|(province, _)| board.the::<Province>(province).worth).sum()
}

/// Points that no province pays, and that a count of holdings keeps.
pub fn award(journal: &mut Journal, power: PowerId, points: i32) {
    let before = journal.latest::<Awarded>(power).map_or(0, |it| it.0);
    journal.note().put(power, Awarded(before.saturating_add(points)));
    journal.amend::<Score>(power, |score| score.0.0 = score.0.0.saturating_add_signed(points));
}
