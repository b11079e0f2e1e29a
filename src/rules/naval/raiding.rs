//! Squadrons that cruise on the trade lanes, and take the trading power's merchantmen.

use super::phase::anchorages;
use super::ships::{sail, ships};
use crate::engine::{Board, Journal};
use crate::model::{Account, Berth, Factors, Money, PowerId, ProvinceId, SeaNews, Treasury};
use crate::rules::powers;

/// The power whose trade this one can raid, and the sea zones in which to do it.
pub fn trade_lanes(board: Board<'_>, raider: PowerId) -> Option<(PowerId, &[ProvinceId])> {
    let political_setup = board.politics()?;
    let trader = political_setup.trader.filter(|trader| board.are_enemies(raider, *trader))?;
    Some((trader, &political_setup.lanes))
}

/// What so many ships take in a month: never more than the colonies send home in it.
pub fn prizes(board: Board, ships: Factors) -> Money {
    let table = &board.political_setup().tables.trade;
    (table.prize * ships.0).min(Money(table.colonies.0 / 3))
}

/// Pays a power's squadrons that are still on a lane as its naval move begins.
pub(super) fn take_prizes(journal: &mut Journal, raider: PowerId) {
    let board = journal.board();
    let Some((from, lanes)) = trade_lanes(board, raider) else { return };
    let mut left = prizes(board, Factors(u32::MAX)).min(board.the::<Treasury>(from).0);
    for (berth, fleets) in anchorages(board, raider) {
        let money = prizes(board, ships(board, &fleets)).min(left);
        if let Berth::Sea(at) = berth
            && lanes.contains(&at)
            && money.0 > 0
        {
            journal.tell(SeaNews::Prizes { by: sail(board, &fleets), from, at, money });
            powers::remit(journal, from, raider, Account::Prizes, money);
            left = left - money;
        }
    }
}
