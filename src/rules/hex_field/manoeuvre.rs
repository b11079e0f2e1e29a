//! Moving, turning and coming out of square.

use super::HexBoard;
use crate::model::{
    Arm, Aspect, Facing, Feature, FieldRefusal, Refusal, Spot, StandId, Switch, require,
};

impl HexBoard<'_> {
    /// The moving side's unit in a hex.
    pub(super) fn own_unit(&self, at: Spot) -> Result<StandId, Refusal> {
        let own = self.unit_at(at).filter(|it| self[*it].side == self.hex_battle.active);
        own.ok_or(FieldRefusal::NoUnit(at).into())
    }

    pub(super) fn own_leader(&self, at: Spot) -> Result<StandId, Refusal> {
        let own = self.leader_at(at).filter(|it| self[*it].side == self.hex_battle.active);
        own.ok_or(FieldRefusal::NoLeader(at).into())
    }

    /// The hexes that it can move and still fight, and those that it can move at all.
    pub fn moves(&self, id: StandId) -> (u8, u8) {
        let Some(row) = self.row(id) else { return (0, *self.rules.tables.leader_move) };
        let march = self.card_for(self[id].side).map_or(0, |card| *card.march);
        (row.moves.0 + march, row.moves.1 + march)
    }

    /// The leader who goes where a unit goes.
    pub fn escort(&self, id: StandId) -> Option<StandId> {
        self.leader_at(self[id].at?).filter(|it| *it != id)
    }

    /// Whether a stand could enter a hex. A leader passes through friends, and a unit through nobody.
    pub fn is_open(&self, id: StandId, at: Spot) -> bool {
        let is_leader = self[id].kind().is_none();
        let is_friend = |other: StandId| self[other].side == self[id].side;
        !self.ground(at).is(Feature::Impassable)
            && self.unit_at(at).is_none_or(|it| is_leader && is_friend(it))
            && self
                .leader_at(at)
                .is_none_or(|it| is_friend(it) && (is_leader || self.escort(id).is_none()))
    }

    /// Whether it is on the flank of one of the enemy's batteries.
    fn flanks_guns(&self, side: usize, at: Spot) -> bool {
        let mut guns =
            self.beside(at, 1 - side).filter(|it| self.arm(it.0) == Some(Arm::Artillery));
        guns.any(|(guns, _)| self.aspect(guns, at) == Some(Aspect::Flank))
    }

    /// The hexes that it would enter on its way to another. It takes a way that leaves it able to
    /// fight, and of those one that keeps off the flanks of guns.
    pub fn route(&self, id: StandId, to: Spot) -> Option<Vec<Spot>> {
        let (from, (fighting, most)) = (self.spot(id), self.moves(id));
        let is_leader = self[id].kind().is_none();
        if to == from || !self.is_open(id, to) || (is_leader && self.leader_at(to).is_some()) {
            return None;
        }
        let mut open = vec![Vec::new()];
        let mut found = Vec::new();
        while let Some(path) = open.pop() {
            let at = path.last().copied().unwrap_or(from);
            let left = most - path.len() as u8;
            let stops = self.ground(at).is(Feature::Stops) || self.leader_at(at).is_some();
            if at == to {
                found.push(path);
            } else if path.is_empty() || is_leader || !stops {
                let onward = at.neighbours().filter(|it| it.distance(to) < left && *it != from);
                let onward = onward.filter(|it| self.is_open(id, *it) && !path.contains(it));
                open.extend(onward.map(|next| [&path[..], &[next]].concat()));
            }
        }
        found.into_iter().min_by_key(|path| {
            let flanks = path.iter().any(|at| self.flanks_guns(self[id].side, *at));
            (path.len() > fighting.into(), flanks, path.len())
        })
    }

    pub fn check_free_to_move(&self, id: StandId) -> Result<(), Refusal> {
        let at = self.spot(id);
        self.check_called(id)?;
        require(!self[id].has_moved(), FieldRefusal::Moved(at))?;
        require(!self[id].square, FieldRefusal::InSquare(at))?;
        let halted = self.card_for(self[id].side).is_some_and(|card| card.halts);
        require(!halted || self.is_activated(id), FieldRefusal::Halted)
    }

    pub(super) fn check_move(&self, id: StandId, to: Spot) -> Result<Vec<Spot>, Refusal> {
        self.check_free_to_move(id)?;
        self.route(id, to).ok_or(FieldRefusal::NoWay(to).into())
    }

    /// Takes it along these hexes, with any leader who has no order of his own to ride, and faces it
    /// as well as it may.
    pub fn shift(&mut self, id: StandId, path: &[Spot]) {
        let (&to, between) = path.split_last().expect("a move leads somewhere");
        let left: Vec<_> = [self.spot(id)].iter().chain(between).copied().collect();
        let stays = |it: &StandId| {
            self.is_activated(*it) && !self[*it].has_moved() && !self[id].doings.fought
        };
        for stand in self.escort(id).filter(|it| !stays(it)).into_iter().chain([id]) {
            self[stand].doings.trail.extend(&left);
            self.relocate(stand, Some(to));
        }
        if self.board.is_on(Switch::Facing) {
            self[id].facing = self.best_facing(id);
        }
    }

    fn faced(&self, id: StandId, facing: Facing) -> usize {
        let at = self.spot(id);
        let enemies = self.beside(at, 1 - self[id].side);
        enemies.filter(|it| facing.aspect(at.way_to(it.1)) == Aspect::Front).count()
    }

    /// With as many enemies to its front as can be, and otherwise as near as can be to its army's front.
    pub fn best_facing(&self, id: StandId) -> Facing {
        let front = self.hex_battle.armies[self[id].side].front;
        let merit = |it: &Facing| (std::cmp::Reverse(self.faced(id, *it)), it.angle_to(front));
        Facing::ALL.into_iter().min_by_key(merit).expect("there are six")
    }

    pub(super) fn check_turn(&self, id: StandId, facing: Facing) -> Result<(), Refusal> {
        require(self.board.is_on(Switch::Facing), Refusal::OptionOff)?;
        self.check_called(id)?;
        require(!self[id].square, FieldRefusal::InSquare(self.spot(id)))?;
        require(facing != self[id].facing, FieldRefusal::AlreadyFacing)?;
        let squarely = || self.faced(id, facing) == self.faced(id, self.best_facing(id));
        require(!self[id].has_moved() || squarely(), FieldRefusal::MustFaceEnemy)
    }

    pub fn check_reform(&self, id: StandId) -> Result<(), Refusal> {
        let at = self.spot(id);
        require(self[id].square, FieldRefusal::NotInSquare(at))?;
        self.check_called(id)?;
        let mut enemies = self.beside(at, 1 - self[id].side);
        require(enemies.all(|it| self.arm(it.0) != Some(Arm::Cavalry)), FieldRefusal::Pinned(at))
    }
}
