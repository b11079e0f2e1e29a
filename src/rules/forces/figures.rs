//! Troops counted in named units of figures.

use super::{Counting, Gait, NamedUnits, OnRoads, Tranche, TroopKind, ratings};
use crate::engine::{Board, Journal};
use crate::model::{
    AnyFact, Arm, Awaited, Commander, Condition, Corps, Establishment, Figures, Going, Happening,
    Leader, Location, MOST_UNITS, Muster, PieceId, PowerId, ProvinceId, Roster, Unit,
};
use crate::rules::tags;

pub(super) struct InFigures;

fn count(board: Board, pieces: &[PieceId], arms: &[Arm]) -> u32 {
    let units = pieces.iter().flat_map(|piece| board.units(*piece));
    units.filter(|unit| arms.contains(&unit.muster.arm)).map(|unit| unit.now.figures.0).sum()
}

fn awaited(board: Board, power: PowerId, kind: &str) -> impl Iterator<Item = PieceId> {
    let is_kind = move |corps| board.slug(corps) == kind || tags::has(board, corps, kind);
    board.ids::<Awaited>().filter(move |corps| board.power_of(*corps) == power && is_kind(*corps))
}

impl Counting for InFigures {
    fn measure(&self, board: Board) -> &'static str {
        if board.tables().in_men { "man" } else { "figure" }
    }

    fn tranches<'w>(&self, board: Board<'w>, piece: PieceId) -> Vec<Tranche<'w>> {
        let tranche = |unit: Unit| Tranche {
            item: TroopKind::Unit(unit.id.1),
            kind: unit.muster.arm.word(),
            grade: &board.tables().grades[usize::from(unit.now.grade.0)].id,
            count: unit.now.figures.0,
        };
        board.units(piece).map(tranche).collect()
    }

    /// It has a run of the units that can be seen, up to its estimated size, or else to theirs.
    fn supposed(&self, board: Board, piece: PieceId, lot: u32) -> Vec<AnyFact> {
        if board.has::<Roster>(piece) || !board.has::<Corps>(piece) {
            return Vec::new();
        }
        let seen: Vec<_> = board.ids::<Roster>().filter(|it| board.place(*it).is_some()).collect();
        let usual = count(board, &seen, &Arm::ALL) / seen.len().max(1) as u32;
        let mut left = board.supposed_strength(piece).unwrap_or(usual);
        let models = units_of(board, &seen);
        let mut musters = Vec::new();
        for model in models.iter().cycle().skip(lot as usize % models.len().max(1)).take(MOST_UNITS)
        {
            let figures = model.muster.figures.0.min(left);
            if figures > 0 {
                musters.push(Muster { figures: Figures(figures), ..model.muster.clone() });
            }
            left -= figures;
        }
        let roster = Roster(musters.iter().map(Condition::from).collect());
        vec![Establishment(musters.into()).into(), roster.into()]
    }

    fn gait(&self, board: Board, corps: PieceId) -> Gait {
        super::gait_on_roads(board, corps)
    }

    fn lose(&self, journal: &mut Journal, corps: PieceId, count: u32) {
        NamedUnits::all_of(corps).lose(journal, count);
    }

    /// `kind` is the id, or a tag, of one of its commands or leaders that has not yet taken the field.
    fn raise(&self, journal: &mut Journal, power: PowerId, kind: &str, at: ProvinceId) {
        let board = journal.board();
        let next = awaited(board, power, kind).find(|it| !journal.has_removed::<Awaited>(*it));
        if let Some(corps) = next.filter(|_| !board.is_sea(at)) {
            let event = journal.tell(Happening::Joined { corps, at });
            event.put(corps, Location(at)).remove::<Awaited>(corps);
        }
    }

    fn has_to_raise(&self, board: Board, power: PowerId, kind: &str) -> bool {
        awaited(board, power, kind).next().is_some()
    }

    fn on_roads(&self) -> Option<&dyn OnRoads> {
        Some(self)
    }
}

impl OnRoads for InFigures {
    fn pace(&self, board: Board, piece: PieceId) -> u8 {
        let paces = &board.tables().paces;
        let slowest = board.units(piece).map(|unit| paces.of(unit.muster.arm)).min();
        match () {
            () if board.place(piece).is_some_and(|at| board.is_sea(at)) => paces.ships,
            () if board.has::<Leader>(piece) => paces.leaders,
            () => slowest.unwrap_or(paces.infantry),
        }
    }

    fn forced(&self, board: Board) -> u8 {
        board.tables().paces.forced
    }

    fn obedience(&self, board: Board, corps: PieceId) -> u8 {
        board.the::<Commander>(corps).rating
    }

    fn scouting(&self, board: Board, pieces: &[PieceId]) -> u32 {
        count(board, pieces, &[Arm::Cavalry])
    }

    fn foot_and_horse(&self, board: Board, pieces: &[PieceId]) -> u32 {
        count(board, pieces, &[Arm::Infantry, Arm::Cavalry])
    }

    /// A hidden corps is taken to be like those that can be seen: of its estimated size, or else of theirs.
    fn worth(&self, board: Board, pieces: &[PieceId], going: Going) -> u64 {
        let worth = |pieces: &[PieceId]| {
            ratings::strength(board.tables(), &units_of(board, pieces), &[going]) as u64
        };
        let is_hidden = |it: &&PieceId| board.has::<Corps>(**it) && !board.has::<Roster>(**it);
        let estimates = pieces.iter().filter(is_hidden).map(|it| board.supposed_strength(*it));
        if estimates.clone().next().is_none() {
            return worth(pieces);
        }
        let seen: Vec<_> = board.ids::<Roster>().filter(|it| board.place(*it).is_some()).collect();
        let unknown = estimates.clone().filter(Option::is_none).count() as u64;
        let by_corps = unknown * worth(&seen) / seen.len().max(1) as u64;
        let figures = u64::from(count(board, &seen, &Arm::ALL).max(1));
        let by_figures = u64::from(estimates.flatten().sum::<u32>()) * worth(&seen) / figures;
        worth(pieces) + by_corps + by_figures
    }

    fn die(&self, board: Board) -> u8 {
        *board.tables().dice.sides
    }

    fn replace(&self, journal: &mut Journal, corps: PieceId, count: u32) -> u32 {
        NamedUnits::all_of(corps).replace(journal, count)
    }
}

pub fn units_of<'w>(board: Board<'w>, force: &[PieceId]) -> Vec<Unit<'w>> {
    force.iter().flat_map(|corps| board.units(*corps)).collect()
}
