//! Troops counted in factors.

use super::{Counting, Gait, Tranche, TroopKind, levies};
use crate::engine::{Board, Journal};
use crate::model::{
    AnyFact, Character, Corps, Factors, Formations, Formed, Happening, Leader, PieceId, PieceKind,
    PowerId, ProvinceId, Quality, TroopType, Troops,
};
use crate::rules::pieces;

pub(super) struct InFactors;

impl Counting for InFactors {
    fn measure(&self, _: Board) -> &'static str {
        "factor"
    }

    fn tranches<'w>(&self, board: Board<'w>, piece: PieceId) -> Vec<Tranche<'w>> {
        let tranche = |(kind, count): (TroopType, Factors)| Tranche {
            item: TroopKind::Troops(kind),
            kind: kind.word(),
            grade: Quality::Regular.word(),
            count: count.0,
        };
        board.troops(piece).each().map(tranche).collect()
    }

    fn supposed(&self, board: Board, piece: PieceId, _: u32) -> Vec<AnyFact> {
        match board.kind(piece) {
            _ if board.has::<Troops>(piece) || board.recalling().place(piece).is_none() => {
                Vec::new()
            }
            PieceKind::Corps => {
                let formed = supposed_formation(board, piece).map(AnyFact::from);
                formed.into_iter().chain([super::estimate(board, piece).into()]).collect()
            }
            PieceKind::Garrison => vec![Troops::of(TroopType::Infantry, Factors(1)).into()],
            PieceKind::Depot => vec![Troops::default().into()],
            _ => Vec::new(),
        }
    }

    fn gait(&self, board: Board, corps: PieceId) -> Gait {
        match board.move_state(corps).spent {
            0 => Gait::Stood,
            spent if spent > allowance(board, corps) => Gait::Forced,
            _ => Gait::Marched,
        }
    }

    /// The last factor is spared, as a siege or a leader may depend on it.
    fn lose(&self, journal: &mut Journal, corps: PieceId, count: u32) {
        let troops = journal.latest::<Troops>(corps).copied().unwrap_or_default();
        let lost = toll(troops, count.min(troops.total().0.saturating_sub(1)), false);
        if !lost.is_empty() {
            let told = journal.board().confidants(corps);
            journal.tell(Happening::Wasted { corps, count: lost.total().0 }).only_for(told);
            pieces::man(journal, corps, troops - lost);
        }
    }

    /// `kind` is a class of corps.
    fn raise(&self, journal: &mut Journal, power: PowerId, kind: &str, at: ProvinceId) {
        levies::levy(journal, power.nation(), kind, at);
    }
}

/// A nation's hidden corps are taken to be, in order, its formations that are not seen to be any other.
fn supposed_formation(board: Board, corps: PieceId) -> Option<Formed> {
    let nation = board.nation_of(corps);
    let counters = board.the::<Formations>(nation).counters.iter().copied();
    let mut hidden =
        counters.filter(|it| !board.has::<Formed>(*it) && board.recalling().place(*it).is_some());
    let place = hidden.position(|it| it == corps)?;
    super::idle_formations(board, nation).nth(place).map(|(place, _)| Formed(place))
}

/// A piece's movement points for a month, short of a forced march.
pub fn allowance(board: Board, piece: PieceId) -> u8 {
    let table = &board.land().movement;
    if board.has::<Leader>(piece) || is_mounted(board, piece) {
        return *table.mounted;
    }
    board.the::<Character>(board.nation_of(piece)).traits.movement.unwrap_or(*table.foot)
}

pub fn is_mounted(board: Board, piece: PieceId) -> bool {
    board.has::<Corps>(piece) && board.troops(piece).is_all(TroopType::is_mounted)
}

/// The cheapest troops go first, though one horse may have to.
pub fn toll(troops: Troops, mut loss: u32, horse: bool) -> Troops {
    let mut lost = Troops::default();
    for (kind, most) in horse
        .then_some((TroopType::Cavalry, 1))
        .into_iter()
        .chain(FIRST_LOST.map(|kind| (kind, u32::MAX)))
    {
        let taken = (troops[kind] - lost[kind]).0.min(most).min(loss);
        lost[kind].0 += taken;
        loss -= taken;
    }
    lost
}

/// Who starves first.
const FIRST_LOST: [TroopType; 9] = {
    use TroopType::*;
    [
        Militia,
        FeudalInfantry,
        Guerrilla,
        Infantry,
        FeudalCavalry,
        Cossack,
        Artillery,
        Cavalry,
        Guard,
    ]
};
