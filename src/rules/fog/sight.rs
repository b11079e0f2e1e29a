//! Which seats watch each province.

use std::collections::BTreeMap;

use crate::engine::Board;
use crate::model::{
    Arm, Audience, Battle, Blocks, Corps, FogTable, HeldStance, Id, Leader, MarchRules, Owner,
    Piece, PieceId, Province, ProvinceId, RegimeBattle, Seat, SeatId, SideId, StanceRow, Stores,
};
use crate::rules::search::outward;

/// The seats that see at once whatever this one sees: its allies, and unless they need couriers, the
/// rest of its side.
pub(super) fn sharers(board: Board, seat: SeatId) -> Audience {
    let side = board.the::<Seat>(seat).side;
    let by_courier = board.global::<FogTable>().couriers.is_some();
    let shares =
        |other: &Seat| board.are_friends(side, other.side) && !(by_courier && other.side == side);
    let others = board.all::<Seat>().filter(|(_, other)| shares(other)).map(|(id, _)| id);
    Audience::of(others.chain([seat]))
}

fn cavalry(board: Board, corps: PieceId) -> u32 {
    let units = board.units(corps).filter(|unit| unit.muster.arm == Arm::Cavalry);
    let troops = board.troops(corps);
    let factors = troops.each().filter(|(kind, _)| kind.is_mounted());
    let blocks = board.get::<Blocks>(corps).into_iter().flat_map(Blocks::each);
    let blocks = blocks.filter(|(block, _)| board.block_kind(block.0).arm == Arm::Cavalry);
    units.map(|unit| unit.now.figures.0).sum::<u32>()
        + factors.map(|(_, count)| count.0).sum::<u32>()
        + blocks.map(|(_, count)| u32::from(count)).sum::<u32>()
}

pub(super) fn is_screen(board: Board, corps: PieceId) -> bool {
    cavalry(board, corps) >= *board.global::<FogTable>().screen_cavalry
}

/// Where there is a stance for it, a screen must have taken one.
fn is_screening(board: Board, corps: PieceId) -> bool {
    let mut stances =
        board.global::<MarchRules>().0.stances.iter().filter(|row| row.screens).peekable();
    let is_held =
        |row: &StanceRow| board.get::<HeldStance>(corps).is_some_and(|it| it.0 == *row.id);
    is_screen(board, corps) && (stances.peek().is_none() || stances.any(is_held))
}

/// How many steps a piece sees. Garrisons, depots and fleets see only their own places.
pub fn range(board: Board, piece: PieceId) -> u8 {
    let table = board.global::<FogTable>();
    match board.has::<Corps>(piece) {
        true if is_screen(board, piece) => (*table.screens).max(*table.corps),
        true => *table.corps,
        false => board.has::<Leader>(piece).into(),
    }
}

/// By province, the seats that watch it.
pub struct Watch(Vec<Audience>);

impl Watch {
    fn blind(board: Board) -> Self {
        let last = board.ids::<Province>().last().map_or(0, number);
        Self(vec![Audience::NOBODY; last + 1])
    }

    /// What one piece would see from a place, as if everyone were told.
    pub fn by(board: Board, piece: PieceId, at: ProvinceId) -> Self {
        let mut watch = Self::blind(board);
        watch.look_from(board, (board.side_of(piece), at), range(board, piece), Audience::EVERYONE);
        watch
    }

    pub fn of(board: Board) -> Self {
        let mut watch = Self::blind(board);
        let mut of_seat = BTreeMap::new();
        let mut of_power = BTreeMap::new();
        let mut of_first_seat = BTreeMap::new();
        for (id, seat) in board.all::<Seat>() {
            let seats = sharers(board, id);
            of_seat.insert(id, seats);
            of_first_seat.entry(seat.power).or_insert(seats);
            let all = of_power.entry(seat.power).or_insert(Audience::NOBODY);
            *all = all.with(seats);
        }

        let towns = *board.global::<FogTable>().towns;
        for (at, Owner(power)) in board.all::<Owner>() {
            let is_town = towns > 0 && board.the::<Province>(at).spires > 0;
            let range = if is_town { towns } else { 0 };
            watch.look_from(board, (board.side(*power), at), range, of_first_seat[power]);
        }
        for (at, Stores(stores)) in board.all::<Stores>() {
            stores.iter().for_each(|(power, _)| watch.add(at, of_power[power]));
        }
        for (piece, owner) in board.all::<Piece>() {
            if let Some(at) = board.place(piece) {
                watch.look_from(board, (owner.side, at), range(board, piece), of_seat[&owner.seat]);
            }
        }

        // Everyone hears the guns.
        let lines = board.all::<RegimeBattle>().flat_map(|(_, battle)| &battle.lines);
        let camps = lines.flat_map(|line| &line.pieces).filter_map(|piece| board.place(*piece));
        for at in board.all::<Battle>().map(|(_, battle)| battle.province).chain(camps) {
            watch.add(at, Audience::EVERYONE);
        }
        watch
    }

    pub fn over(&self, at: ProvinceId) -> Audience {
        self.0[number(at)]
    }

    fn add(&mut self, at: ProvinceId, seats: Audience) {
        self.0[number(at)] = self.over(at).with(seats);
    }

    fn look_from(
        &mut self,
        board: Board,
        (side, from): (SideId, ProvinceId),
        range: u8,
        seats: Audience,
    ) {
        self.add(from, seats);
        if range > 0 {
            board.neighbours(from).for_each(|at| self.add(at, seats));
        }
        if range < 2 {
            return;
        }
        let FogTable { cover, screens_hide, .. } = board.global();
        let is_open = |at: ProvinceId| {
            !cover.contains(&board.the::<Province>(at).terrain)
                && board.is_sea(at) == board.is_sea(from)
        };
        let hides = |corps| board.at_war(side, board.side_of(corps)) && is_screening(board, corps);
        let onward = |at, steps| {
            let is_screened = *screens_hide && board.corps_in(at).any(hides);
            let goes_on = steps < u16::from(range) && !is_screened;
            board.neighbours(at).filter(move |next| goes_on && is_open(*next))
        };
        outward(from, onward).for_each(|(at, _)| self.add(at, seats));
    }
}

fn number(at: ProvinceId) -> usize {
    Id::from(at).0.into()
}
