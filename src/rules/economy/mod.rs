//! The quarter's money: taxes, upkeep and builds.

mod builds;
mod taxes;

pub use builds::{most_affordable, price};
pub use taxes::{Revenue, revenue};

use super::muster;
use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Taxes, taxes::collect).stage(Stage::Upkeep, keep_up);
    builds::plugin(book);
}

pub(super) fn check_funds(board: Board, power: PowerId, cost: Money) -> Result<(), Refusal> {
    let have = board.the::<Treasury>(power).0;
    require(cost <= have, Refusal::Short { cost, have })
}

pub(super) fn pay(journal: &mut Journal, power: PowerId, cost: Money) {
    journal.amend::<Treasury>(power, |treasury| treasury.0 = treasury.0 - cost);
}

/// What a power pays upkeep for, in the order that it pays: corps from the strongest, fleets, depots.
pub fn dependants(board: Board, power: PowerId) -> Vec<(PieceId, ProvinceId)> {
    let regular = |(corps, _): &(PieceId, _)| board.formation(*corps).is_none_or(|it| !it.levy);
    let mut pieces: Vec<_> = board.owned::<Corps>(power).filter(regular).collect();
    pieces.sort_by_key(|(corps, _)| std::cmp::Reverse(board.troops(*corps).total()));
    pieces
        .extend(board.owned::<Fleet>(power).filter(|(it, _)| board.kind(*it) == PieceKind::Fleet));
    pieces.extend(board.owned::<Depot>(power));
    pieces
}

fn keep_up(mut journal: Journal) {
    let (board, each) = (journal.board(), journal.board().land().economy.upkeep);
    for (power, treasury) in board.all::<Treasury>() {
        let pieces = dependants(board, power);
        let paid =
            pieces.len().min(treasury.0.0.checked_div(each.0).map_or(usize::MAX, |it| it as usize));
        let cost = each * paid as u32;
        journal
            .tell(Happening::UpkeepPaid { power, cost })
            .only_for(Audience::of([board.seat_for(power)]));
        pay(&mut journal, power, cost);
        pieces[paid..].iter().for_each(|&(piece, at)| stand_down(&mut journal, piece, at));
    }
    journal.finish();
    journal.interrupt(&[Stage::Tidy], None);
}

/// Ships are laid up as hulks. Troops go home to the reserve, unless they are besieged.
fn stand_down(journal: &mut Journal, piece: PieceId, at: ProvinceId) {
    let (board, troops) = (journal.board(), journal.board().troops(piece));
    let event = journal.tell(Happening::StoodDown { piece: muster::label(board, piece), at });
    match board.kind(piece) {
        PieceKind::Fleet => {
            event.put(piece, Troops::of(TroopType::Hulk, troops.total()));
            return;
        }
        PieceKind::Depot => _ = event.despawn(piece),
        _ => muster::man(journal, piece, Troops::default()),
    }
    if board.get::<Inside>(piece).is_none() {
        journal.amend::<Reserve>(board.nation_of(piece), |reserve| {
            reserve.troops = reserve.troops + troops
        });
    }
}
