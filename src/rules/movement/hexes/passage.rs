//! Where a party can go this month, and what it pays in action points.

use std::collections::BTreeMap;

use crate::engine::Board;
use crate::model::{
    Aboard, ActionPoints, Corps, Crossing, Fitness, Fleet, Footing, PieceId, Post, PowerId,
    Province, ProvinceId, Refusal, Regime, RegimeRefusal, Terrain, require,
};
use crate::rules::forces::units;
use crate::rules::leaders::chief_of;
use crate::rules::pieces;
use crate::rules::powers::realms;
use crate::rules::search::Search;

/// Pieces that stand together and move as one.
#[derive(Clone)]
pub struct Marchers<'w> {
    board: Board<'w>,
    pub power: PowerId,
    pub at: ProvinceId,
    /// Without the leaders who go with their corps.
    pub pieces: Vec<PieceId>,
    pub afloat: bool,
    pub points: ActionPoints,
    unmoved: bool,
    has_corps: bool,
    /// Two percentages of each cost, multiplied.
    pace: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HexRoute {
    /// From where the party stands.
    pub path: Vec<ProvinceId>,
    pub cost: ActionPoints,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Open,
    /// It may pass, but not halt.
    Through,
    /// It may halt, but not pass.
    Last,
}

/// Getting to a place. Of two that cost the same, the place with the lower id is gone on from first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    spent: ActionPoints,
    at: ProvinceId,
    access: Access,
}

type Ways = Search<ProvinceId, Arrival>;

/// Whether a regime's troops may walk on a hex's land, leaving aside who stands there. Those that a
/// peace has left in a foreign country may march across that country.
pub fn may_cross(board: Board, power: PowerId, from: ProvinceId, at: ProvinceId) -> bool {
    realms::owner(board, at).is_none_or(|host| {
        board.are_enemies(power, host)
            || realms::are_comrades(board, power, host)
            || realms::owner(board, from) == Some(host)
    })
}

impl<'w> Marchers<'w> {
    pub fn of(board: Board<'w>, power: PowerId, listed: &[PieceId]) -> Result<Self, Refusal> {
        let at = pieces::uncommitted(board, power, *listed.first().ok_or(Refusal::NothingToMove)?)?;
        let mut pieces = Vec::new();
        for &piece in listed {
            require(pieces::uncommitted(board, power, piece)? == at, Refusal::NotTogether)?;
            match board.get::<Post>(piece) {
                Some(post) => require(listed.contains(&post.0), RegimeRefusal::Posted(piece))?,
                None if pieces.contains(&piece) => {}
                None => pieces.push(piece),
            }
        }
        let party = Self::unchecked(board, at, pieces);
        let alike = party.pieces.iter().all(|it| board.has::<Fleet>(*it) == party.afloat);
        require(alike, RegimeRefusal::MixedParty).map(|()| party)
    }

    /// Of pieces of one regime that are known to stand together.
    pub(in crate::rules) fn unchecked(
        board: Board<'w>,
        at: ProvinceId,
        pieces: Vec<PieceId>,
    ) -> Self {
        let tables = board.regimes();
        let power = board.power_of(pieces[0]);
        let table = &tables.march;
        let regime = board.the::<Regime>(power);
        let afloat = board.has::<Fleet>(pieces[0]);
        let units = pieces.iter().filter_map(|it| board.get(*it)).flat_map(|it| tables.each(it));
        let slowest = units.map(|(row, _)| *row.pace).max().unwrap_or(*table.leader_pace);
        let footing = match regime.footing {
            _ if afloat => 100,
            _ if regime.forced => *table.forced,
            Footing::Garrison if !realms::has_advantage(board, power) => *table.in_garrison,
            _ => 100,
        };
        let fitnesses = pieces.iter().map(|it| board.the::<Fitness>(*it));
        Self {
            points: fitnesses.clone().map(|it| it.points).min().unwrap_or_default(),
            unmoved: fitnesses.clone().all(|it| !it.moved),
            has_corps: pieces.iter().any(|it| board.has::<Corps>(*it)),
            pace: u32::from(slowest) * u32::from(footing),
            board,
            power,
            at,
            afloat,
            pieces,
        }
    }

    /// With the leaders of its corps, and the passengers of its fleets.
    pub fn everyone(&self) -> Vec<PieceId> {
        let board = self.board;
        let chiefs = self.pieces.iter().filter_map(|it| chief_of(board, *it));
        let carried =
            |it: &PieceId| board.get::<Aboard>(*it).is_some_and(|on| self.pieces.contains(&on.0));
        let passengers = board.pieces_in(self.at).filter(carried);
        self.pieces.iter().copied().chain(chiefs).chain(passengers).collect()
    }

    /// Whether it may go there and halt, cost aside.
    pub fn check_halt(&self, at: ProvinceId) -> Result<(), Refusal> {
        require(self.access(at)? != Access::Through, RegimeRefusal::NoHalt(at))
    }

    fn access(&self, at: ProvinceId) -> Result<Access, Refusal> {
        let board = self.board;
        let power = self.power;
        let is_hostile = |piece| board.are_enemies(power, board.power_of(piece));
        let province = board.the::<Province>(at);
        let host = realms::owner(board, at);
        let is_sea = province.terrain == Terrain::Sea;
        if self.afloat && is_sea {
            require(!board.here::<Fleet>(at).any(is_hostile), Refusal::EnemyThere(at))?;
            return Ok(Access::Open);
        }
        require(!is_sea && (!self.afloat || province.port), RegimeRefusal::WrongElement(at))?;
        if self.afloat {
            let friendly = host.is_some_and(|host| realms::are_comrades(board, power, host));
            return require(friendly, RegimeRefusal::ClosedBorder(at)).map(|()| Access::Last);
        }
        require(!board.corps_in(at).any(is_hostile), Refusal::EnemyThere(at))?;
        require(may_cross(board, power, self.at, at), RegimeRefusal::ClosedBorder(at))?;
        let crowded = self.has_corps && units::check_room(board, power, at).is_err();
        if province.spires == 0 || host == Some(power) {
            return Ok(if crowded { Access::Through } else { Access::Open });
        }
        if host.is_some_and(|host| !board.are_enemies(power, host)) {
            return Ok(Access::Through);
        }
        let needed = units::walls(board, at);
        let have = units::siege_worth(board, &self.pieces);
        require(have >= needed.max(1), RegimeRefusal::Walls { at, needed, have })?;
        Ok(if crowded { Access::Through } else { Access::Last })
    }

    fn step(&self, from: ProvinceId, to: ProvinceId, crossing: Crossing) -> Option<ActionPoints> {
        let board = self.board;
        let table = &self.board.regimes().march;
        let province = board.the::<Province>(to);
        let side = board.side(self.power);
        let parts = if self.afloat {
            (board.is_sea(from) || board.is_sea(to)).then_some([table.ground.sea, 0, 0])?
        } else {
            let water = match crossing {
                _ if board.is_sea(from) => table.landing,
                Crossing::Land => 0,
                Crossing::River => table.river,
                Crossing::Strait => table.strait,
            };
            let watched = province.neighbours.iter().any(|next| board.has_enemy_of(side, *next));
            [table.ground.of(province.terrain), water, if watched { table.contact } else { 0 }]
        };
        let cost = parts.map(u32::from).iter().sum::<u32>() * self.pace;
        Some(ActionPoints(cost.div_ceil(100 * 100).max(1)))
    }

    /// The cheapest way to a place where it could halt, however many months that takes.
    pub fn long_road(&self, to: ProvinceId) -> Option<Vec<ProvinceId>> {
        let tireless = Self { points: ActionPoints(u32::MAX), ..self.clone() };
        tireless.route(to).ok().map(|route| route.path)
    }

    /// Where it would end each month on a road, this one first, if it stayed as ready as it is.
    pub fn halts_on(&self, road: &[ProvinceId]) -> Vec<ProvinceId> {
        let board = self.board;
        let readiness = self.pieces.iter().map(|it| board.the::<Fitness>(*it).readiness).min();
        let points = board.regimes().march.points_at(readiness.unwrap_or_default());
        let mut party = self.clone();
        let mut halts = Vec::new();
        loop {
            let reach = party.reach();
            let ahead = road.iter().rev().take_while(|at| **at != party.at);
            let halt = ahead.copied().find(|at| reach.contains_key(at));
            if halt.is_none() && !halts.is_empty() {
                return halts;
            }
            party = Self { at: halt.unwrap_or(party.at), points, unmoved: true, ..party };
            halts.push(party.at);
        }
    }

    /// Shows `look` the cheapest way to each place within reach, nearest first, until it has an answer.
    /// A party that has not moved can always take one step.
    fn explore<T>(&self, mut look: impl FnMut(&Ways, Arrival) -> Option<T>) -> Option<T> {
        let start = Arrival { spent: ActionPoints(0), at: self.at, access: Access::Open };
        let mut search = Search::new(self.at, start);
        while let Some((at, arrival)) = search.visit() {
            if let Some(found) = look(&search, arrival) {
                return Some(found);
            }
            if arrival.access == Access::Last {
                continue;
            }
            let here = self.board.the::<Province>(at);
            for (&to, &crossing) in here.neighbours.iter().zip(&*here.crossings) {
                search.offer(to, || {
                    let access = self.access(to).ok()?;
                    let spent = arrival.spent + self.step(at, to, crossing)?;
                    let affordable = spent <= self.points || (self.unmoved && at == self.at);
                    affordable.then_some(Arrival { spent, at: to, access })
                });
            }
        }
        None
    }

    /// Something about the way to each other place where it could halt.
    fn halts<T>(&self, about: impl Fn(&Ways, ActionPoints) -> T) -> BTreeMap<ProvinceId, T> {
        let mut halts = BTreeMap::new();
        self.explore(|ways, Arrival { spent, at, access }| {
            if at != self.at && access != Access::Through {
                halts.insert(at, about(ways, spent));
            }
            None::<()>
        });
        halts
    }

    /// Every other place where it could halt, with the cost.
    pub fn reach(&self) -> BTreeMap<ProvinceId, ActionPoints> {
        self.halts(|_, cost| cost)
    }

    /// The way to each of those places.
    pub fn routes(&self) -> Vec<HexRoute> {
        self.halts(|ways, cost| HexRoute { path: ways.path(), cost }).into_values().collect()
    }

    /// Passengers in port go ashore by moving to where they are.
    pub fn route(&self, to: ProvinceId) -> Result<HexRoute, Refusal> {
        let lands = self.pieces.iter().any(|it| self.board.is_aboard(*it));
        require(to != self.at || lands, Refusal::NothingToMove)?;
        self.check_halt(to)?;
        let found = self.explore(|ways, arrival| {
            (arrival.at == to).then(|| HexRoute { path: ways.path(), cost: arrival.spent })
        });
        found.ok_or(Refusal::OutOfReach(to))
    }
}
