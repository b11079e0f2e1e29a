//! The chances of finding, intercepting and evading, and the standing orders on taking them.

use super::ships::{admiral, ships, strongest};
use super::waters::is_shut_in;
use crate::engine::{Board, Journal};
use crate::model::{
    Berth, Fleet, Modifier, Owner, PieceId, PowerId, Province, ProvinceId, Roll, SeatId, SideId,
    Switch, Watch, Watches, Why, modifiers, net,
};
use crate::rules::movement;

/// Passed by a modified d6 of `target` or less.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub target: u8,
    pub modifiers: Vec<Modifier>,
}

impl Test {
    pub(super) fn plain(target: u8) -> Self {
        Self { target, modifiers: Vec::new() }
    }

    /// The faces that pass.
    pub fn sixths(&self) -> u8 {
        (i32::from(self.target) - net(&self.modifiers)).clamp(0, 6) as u8
    }

    pub(super) fn roll(self, journal: &mut Journal) -> (Roll, bool) {
        let roll =
            Roll { modifiers: self.modifiers, target: Some(self.target.into()), ..journal.roll(6) };
        let passed = roll.success() == Some(true);
        (roll, passed)
    }
}

fn coast(board: Board, power: PowerId, zone: ProvinceId) -> Vec<Modifier> {
    let mut shores = board.the::<Province>(zone).neighbours.iter();
    let own = shores.any(|at| board.get(*at) == Some(&Owner(power)));
    modifiers([(Why::OwnCoast, own, board.sea().search.own_coast.into())])
}

/// None with too few movement points left to search.
pub fn finding(board: Board, power: PowerId, zone: ProvinceId, points_left: u8) -> Option<Test> {
    let row = board.sea().search.finding.iter().rfind(|(least, _)| points_left >= *least)?;
    Some(Test { target: row.1, modifiers: coast(board, power, zone) })
}

pub fn evasion(board: Board) -> Test {
    Test::plain(board.sea().search.evade)
}

pub(super) fn rendezvous(board: Board, power: PowerId, zone: ProvinceId) -> Test {
    Test { target: board.sea().search.rendezvous, modifiers: coast(board, power, zone) }
}

/// For fleets that lie together.
pub(super) fn interception(board: Board, fleets: &[PieceId], zone: ProvinceId) -> Test {
    let table = &board.sea().search;
    let target =
        if board.berth(fleets[0]) == Berth::Sea(zone) { table.same_zone } else { table.next_zone };
    let modifiers = if board.is_on(Switch::CoastWatch) {
        coast(board, board.power_of(fleets[0]), zone)
    } else {
        let led = admiral(board, fleets)
            .map(|leader| Modifier { why: Why::Leader(leader), by: table.admiral.into() });
        led.into_iter().collect()
    };
    Test { target, modifiers }
}

/// One power's fleets in one berth, which could intercept together.
#[derive(Clone, Debug, PartialEq)]
pub struct Threat {
    pub fleets: Vec<PieceId>,
    pub from: Berth,
    pub test: Test,
}

/// Who could intercept a side's fleets as they enter a sea zone, likeliest first.
pub fn threats(board: Board, side: SideId, zone: ProvinceId) -> Vec<Threat> {
    threats_among(board, side, zone, |_| true)
}

/// The chance that one of these would catch a fleet, if all tried.
pub fn risk<'t>(threats: impl IntoIterator<Item = &'t Threat>) -> f32 {
    1.0 - threats
        .into_iter()
        .map(|threat| 1.0 - f32::from(threat.test.sixths()) / 6.0)
        .product::<f32>()
}

pub(super) fn threats_among(
    board: Board,
    side: SideId,
    zone: ProvinceId,
    wanted: impl Fn(PieceId) -> bool,
) -> Vec<Threat> {
    let beside = &board.the::<Province>(zone).neighbours;
    let able = |fleet: &PieceId| {
        let at = board.berth(*fleet);
        let theirs = board.side_of(*fleet);
        let shut_in = || is_shut_in(board, theirs, at);
        board.at_war(side, theirs)
            && (at.province() == zone || beside.contains(&at.province()))
            && !shut_in()
            && wanted(*fleet)
    };
    let mut fleets: Vec<_> = board.ids::<Fleet>().filter(able).collect();
    let key = |fleet: &PieceId| (board.berth(*fleet), board.power_of(*fleet));
    fleets.sort_by_key(key);
    let groups = fleets.chunk_by(|a, b| key(a) == key(b) && !board.is_on(Switch::NoStacking));
    let threat = |fleets: &[PieceId]| Threat {
        fleets: fleets.into(),
        from: board.berth(fleets[0]),
        test: interception(board, fleets, zone),
    };
    let mut threats: Vec<_> = groups.map(threat).collect();
    threats.sort_by_key(|threat| std::cmp::Reverse(threat.test.sixths()));
    threats
}

/// Whether fleets would have to stop on entering a berth, for the enemy to have his say.
pub(super) fn is_watched(board: Board, side: SideId, berth: Berth) -> bool {
    match berth {
        Berth::Sea(zone) => !threats(board, side, zone).is_empty(),
        Berth::Station(_) => movement::enemies_at(board, side, berth).next().is_some(),
        // Enemies may share the harbour of a friend of both.
        Berth::Port(_) => false,
    }
}

/// A fleet's standing orders. Only its own seat knows them.
pub fn watch(board: Board, fleet: PieceId) -> Watch {
    let orders = board.get::<Watches>(board.seat_of(fleet)).into_iter().flat_map(|it| &it.0);
    orders.copied().find(|(it, _)| *it == fleet).map_or(Watch::Ask, |(_, watch)| watch)
}

pub(super) fn set_watch(journal: &mut Journal, fleet: PieceId, watch: Watch) {
    let seat = journal.board().seat_of(fleet);
    let mut orders = journal.latest::<Watches>(seat).cloned().unwrap_or_default();
    orders.0.retain(|(it, _)| *it != fleet);
    orders.0.extend((watch != Watch::Ask).then_some((fleet, watch)));
    journal.note().put(seat, orders);
}

/// Whether fleets seek battle, by the standing orders of the strongest, or else the seat to ask.
pub(super) fn resolve(board: Board, own: &[PieceId], enemy: &[PieceId]) -> Result<bool, SeatId> {
    let chief = strongest(board, own.iter().copied()).expect("there are fleets");
    match watch(board, chief) {
        Watch::Ask => Err(board.seat_of(chief)),
        Watch::Always => Ok(true),
        Watch::WhenStronger => Ok(ships(board, own) > ships(board, enemy)),
        Watch::Never => Ok(false),
    }
}
