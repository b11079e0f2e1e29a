//! Supply chains: which depots are linked to home, and what it costs to feed a corps from them.

use super::{faces_city, is_winter};
use crate::engine::Board;
use crate::model::{
    Allegiance, Crossing, Depot, Fleet, Garrison, Money, OnStation, PieceId, PowerId, Province,
    ProvinceId, SideId, Switch, Terrain,
};
use crate::rules::search::Search;
use crate::rules::{forces, movement};

/// A depot in a chain, and the city or depot that it draws on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub depot: PieceId,
    pub at: ProvinceId,
    pub from: ProvinceId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bill {
    pub depot: PieceId,
    pub distance: u8,
    pub cost: Money,
}

pub struct Chains {
    power: PowerId,
    pub links: Vec<Link>,
}

/// The furthest that a beaten army looks for its supply, in provinces.
const LONGEST_RETREAT: u8 = 6;

/// Whether a province away from home has an enemy corps next door.
pub(super) fn is_near_enemy(board: Board, side: SideId, at: ProvinceId) -> bool {
    let mut neighbours = board.the::<Province>(at).neighbours.iter();
    !board.is_friendly_ground(side, at) && neighbours.any(|next| board.has_enemy_of(side, *next))
}

/// Whether an enemy fortress, or an enemy corps next door, closes a road that no troops keep open.
fn is_harried(board: Board, side: SideId, at: ProvinceId) -> bool {
    let is_guarded = || {
        let mut troops = board.corps_in(at).chain(board.here::<Garrison>(at));
        troops.any(|piece| board.are_friends(side, board.side_of(piece)))
    };
    let has_fortress = || board.the::<Province>(at).fortress > 0 && faces_city(board, side, at);
    board.land().supply.harried
        && !board.is_friendly_ground(side, at)
        && (has_fortress() || is_near_enemy(board, side, at))
        && !is_guarded()
}

/// The first answer among the provinces within some steps of one, nearest first, by roads that the
/// enemy has not closed. The sea is looked at only from its own coast.
fn search<T>(
    board: Board,
    side: SideId,
    from: ProvinceId,
    steps: u8,
    mut look: impl FnMut(ProvinceId, u8) -> Option<T>,
) -> Option<T> {
    let mut search = Search::new(from, 0);
    while let Some((at, distance)) = search.visit() {
        let province = board.the::<Province>(at);
        let afloat = province.terrain == Terrain::Sea;
        if (afloat && distance != 1) || (distance > 0 && board.has_enemy_of(side, at)) {
            continue;
        }
        if let Some(found) = look(at, distance) {
            return Some(found);
        }
        if distance == steps || afloat || (distance > 0 && is_harried(board, side, at)) {
            continue;
        }
        for (&to, &crossing) in province.neighbours.iter().zip(&*province.crossings) {
            let is_closed =
                crossing == Crossing::Strait && movement::closes_strait(board, side, at, to);
            search.offer(to, || (!is_closed).then_some(distance + 1));
        }
    }
    None
}

/// A chain starts at a home city of the power, its allies or its free states, or where it has rights.
fn is_source(board: Board, power: PowerId, at: ProvinceId) -> bool {
    let side = board.side(power);
    let friendly = |nation| match board.get::<Allegiance>(nation) {
        Some(_) => board.commands(power, nation),
        None => {
            board.patron(nation).is_some_and(|other| board.are_friends(side, board.side(other)))
        }
    };
    board.the::<Province>(at).spires > 0
        && (board.homeland(at).is_some_and(|it| board.is_home(at, it) && friendly(it))
            || board.rights(at) == Some(power))
        && forces::is_clear(board, side, at)
}

/// The corps that a depot has fed this month.
pub(super) fn issued(board: Board, depot: PieceId) -> u8 {
    let (round, corps) = board.the::<Depot>(depot).issued;
    if round == board.round() { corps } else { 0 }
}

impl Chains {
    pub fn of(board: Board, power: PowerId) -> Self {
        let mut chains = Self { power, links: Vec::new() };
        let mut loose: Vec<_> = board.owned::<Depot>(power).collect();
        loose.retain(|(_, at)| !board.has_enemy_of(board.side(power), *at));
        let mut before = usize::MAX;
        while loose.len() < before {
            before = loose.len();
            loose.retain(|&(depot, at)| {
                let link = chains.feeder(board, at).map(|from| Link { depot, at, from });
                chains.links.extend(link);
                link.is_none()
            });
        }
        chains
    }

    /// Whether a depot in a province would be linked. Near home, that takes no tracing of chains.
    pub fn would_link(board: Board, power: PowerId, at: ProvinceId) -> bool {
        Self { power, links: Vec::new() }.feeder(board, at).is_some()
            || (board.owned::<Depot>(power).next().is_some()
                && Self::of(board, power).feeder(board, at).is_some())
    }

    /// What a depot in a province would draw on.
    pub fn feeder(&self, board: Board, at: ProvinceId) -> Option<ProvinceId> {
        let feeds = |at| self.feeds(board, at);
        let steps = *board.land().supply.link;
        search(board, board.side(self.power), at, steps, |at, _| feeds(at).then_some(at))
            .or_else(|| self.by_sea(board, at))
    }

    /// Whether an army in a province has a line of supply: it is on friendly ground, or a depot or a
    /// source is within reach.
    pub fn reaches(&self, board: Board, at: ProvinceId) -> bool {
        board.is_friendly_ground(board.side(self.power), at)
            || self.nearest(board, at, |_| true).is_some()
            || self.feeder(board, at).is_some()
    }

    /// How far it is to the nearest linked depot or source, if an army could retreat that far.
    pub fn steps_to_supply(&self, board: Board, from: ProvinceId) -> u8 {
        let side = board.side(self.power);
        let found = search(board, side, from, LONGEST_RETREAT, |at, steps| {
            self.feeds(board, at).then_some(steps)
        });
        found.unwrap_or(u8::MAX)
    }

    fn feeds(&self, board: Board, at: ProvinceId) -> bool {
        self.links.iter().any(|link| link.at == at) || is_source(board, self.power, at)
    }

    /// The port that would supply a province by sea. A fleet must lie in one of the two, or be in the
    /// sea zone that is supplied, and no blockade must cut either off.
    pub fn by_sea(&self, board: Board, at: ProvinceId) -> Option<ProvinceId> {
        let side = board.side(self.power);
        if board.sea_tables().is_none() || !(board.is_sea(at) || movement::is_free(board, side, at))
        {
            return None;
        }
        let supplies = |port: &ProvinceId| {
            *port != at && movement::is_free(board, side, *port) && self.feeds(board, *port)
        };
        let fleets =
            board.owned::<Fleet>(self.power).filter(|(fleet, _)| !board.has::<OnStation>(*fleet));
        let mut berths = fleets.map(|(_, place)| place);
        if berths.clone().all(|place| place != at) {
            return berths.find(supplies).filter(|_| !board.is_sea(at));
        }
        let distance = |port: &ProvinceId| {
            let [here, there] = [at, *port].map(|it| board.the::<Province>(it).position);
            here[0].abs_diff(there[0]) + here[1].abs_diff(there[1])
        };
        board.ids::<Province>().filter(supplies).min_by_key(distance)
    }

    /// The nearest linked depot that is `able` and within reach of a province, with its distance.
    pub fn nearest(
        &self,
        board: Board,
        at: ProvinceId,
        able: impl Fn(PieceId) -> bool,
    ) -> Option<(PieceId, u8)> {
        self.links.first()?;
        let steps = board.land().supply.costs.len() as u8 - 1;
        search(board, board.side(self.power), at, steps, |at, distance| {
            let link = self.links.iter().find(|link| link.at == at && able(link.depot))?;
            Some((link.depot, distance))
        })
    }

    /// The cost of feeding one more corps in a province.
    pub fn bill(&self, board: Board, at: ProvinceId) -> Option<Bill> {
        let table = &board.land().supply;
        let most = board.land().era(board.month()).depot_feeds;
        let able = |depot| !board.is_on(Switch::DepotLimits) || issued(board, depot) < most;
        let (depot, distance) = self.nearest(board, at, able)?;
        let times = if is_winter(board, at) { table.winter_cost_times } else { 1 };
        Some(Bill { depot, distance, cost: table.costs[usize::from(distance)] * times.into() })
    }
}
