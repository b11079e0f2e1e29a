//! The quarter's money: taxes, trade, loans, upkeep and builds.

mod builds;
mod ledger;
mod loans;
mod taxes;
mod trade;

pub use builds::{dockyards, most_affordable, price};
pub use ledger::{check_funds, forecast};
pub(super) use ledger::{pay, remit};
#[cfg(feature = "internals")]
pub use taxes::Revenue;
pub use taxes::revenue;

use super::{muster, naval};
use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Taxes, taxes::collect).stage(Stage::Upkeep, keep_up);
    book.stage(Stage::Trade, trade::trade).stage(Stage::Loans, loans::lend);
    builds::plugin(book);
}

/// What a power pays upkeep for, in the order that it pays: corps from the strongest, fleets, depots.
pub fn dependants(board: Board, power: PowerId) -> Vec<(PieceId, ProvinceId)> {
    let regular = |(corps, _): &(PieceId, _)| board.formation(*corps).is_none_or(|it| !it.levy);
    let mut pieces: Vec<_> = board.owned::<Corps>(power).filter(regular).collect();
    pieces.sort_by_key(|(corps, _)| std::cmp::Reverse(board.troops(*corps).total()));
    pieces.extend(board.owned::<Fleet>(power));
    pieces.extend(board.owned::<Depot>(power));
    pieces
}

pub fn upkeep(board: Board, piece: PieceId) -> Money {
    match board.get::<Fleet>(piece).map(|_| board.berth(piece)) {
        Some(Berth::Sea(_) | Berth::Station(_)) => board.sea().fleets.upkeep_at_sea,
        _ => board.land().economy.upkeep,
    }
}

fn keep_up(mut journal: Journal) {
    let board = journal.board();
    for (power, treasury) in board.all::<Treasury>() {
        let mut cost = Money(0);
        let mut unpaid = dependants(board, power);
        unpaid.retain(|(piece, _)| {
            let more = cost + upkeep(board, *piece);
            cost = if more <= treasury.0 { more } else { cost };
            more > treasury.0
        });
        journal
            .tell(Happening::UpkeepPaid { power, cost })
            .only_for(Audience::of([board.seat_for(power)]));
        pay(&mut journal, power, Account::Upkeep, cost);
        // Fleets go first, so that a corps that is put ashore can then be sent home.
        unpaid.sort_by_key(|(piece, _)| !board.has::<Fleet>(*piece));
        unpaid.into_iter().for_each(|(piece, at)| stand_down(&mut journal, piece, at));
    }
    journal.finish();
    journal.interrupt(&[Stage::Tidy], None);
}

/// Troops go home to the reserve, unless they are besieged or at sea.
fn stand_down(journal: &mut Journal, piece: PieceId, at: ProvinceId) {
    if journal.has_removed::<Location>(piece) {
        return;
    }
    let (board, troops) = (journal.board(), journal.board().troops(piece));
    let event = journal.tell(Happening::StoodDown { piece: muster::label(board, piece), at });
    match board.kind(piece) {
        PieceKind::Fleet => return naval::stand_down(journal, piece),
        PieceKind::Depot => _ = event.despawn(piece),
        _ => muster::man(journal, piece, Troops::default()),
    }
    if !board.has::<Inside>(piece) && !board.is_aboard(piece) {
        journal.amend::<Reserve>(board.nation_of(piece), |reserve| {
            reserve.troops = reserve.troops + troops
        });
    } else {
        journal.tell(Happening::Disbanded { nation: board.nation_of(piece), troops });
    }
}
