//! Losses and retreats, and what becomes of leaders in them.

use std::cmp::Reverse;

use super::HexBoard;
use crate::engine::Journal;
use crate::model::{
    Arm, Face, Facing, FieldNews, Roll, Spoil, Spot, StandId, StandRow, Switch, Way,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flight {
    /// The hexes entered.
    pub path: Vec<Spot>,
    /// Those that there was no room for. Each costs a block.
    pub short: u8,
}

pub(super) fn roll_dice(journal: &mut Journal, count: u8) -> Vec<Roll> {
    (0..count).map(|_| journal.roll(Face::ALL.len() as u16)).collect()
}

impl HexBoard<'_> {
    /// The hexes that a unit falls back for each flag.
    pub fn stride(&self, id: StandId) -> u8 {
        let is_raw =
            |row: &StandRow| self.people(id).raw && *row.arm == Arm::Infantry && *row.steady == 0;
        self.row(id).map_or(0, |row| 1 + (*row.flighty).max(is_raw(row).into()))
    }

    /// Every way on from a hex through these sides, for up to so many hexes.
    fn paths(&self, id: StandId, ways: &[Way], hexes: u8) -> Vec<Vec<Spot>> {
        let mut all = vec![Vec::<Spot>::new()];
        let mut next = 0;
        while let Some(path) = all.get(next).filter(|it| it.len() < hexes.into()).cloned() {
            let at = path.last().copied().unwrap_or(self.spot(id));
            for to in ways.iter().filter_map(|way| at.step(*way)).filter(|to| self.is_open(id, *to))
            {
                if all.iter().all(|other| other.last() != Some(&to)) {
                    all.push([&path[..], &[to]].concat());
                }
            }
            next += 1;
        }
        all
    }

    /// A unit goes out by its rear, or without facing towards its own edge. It takes the way that costs
    /// least, and then the one that ends beside the fewest enemies and the most friends.
    pub fn flight(&self, id: StandId, hexes: u8) -> Flight {
        let stand = &self[id];
        let facing = if self.board.is_on(Switch::Facing) {
            stand.facing
        } else {
            Facing::onward(stand.side)
        };
        let paths = self.paths(id, &facing.rear(), if stand.square { 0 } else { hexes });
        let path = paths.into_iter().min_by_key(|path| {
            let company = |side| {
                path.last().map_or(0, |at| self.beside(*at, side).filter(|it| it.0 != id).count())
            };
            (Reverse(path.len()), company(1 - stand.side), Reverse(company(stand.side)))
        });
        let path = path.expect("it can always stay where it is");
        Flight { short: hexes - path.len() as u8, path }
    }

    /// A lone leader goes out by the three sides furthest from his attacker, or without facing
    /// towards his own edge. He makes for a unit, or else as far as he can. Empty if he cannot move.
    pub fn escape(&self, id: StandId, attacker: Spot) -> Vec<Spot> {
        let ways = match self.board.is_on(Switch::Facing) {
            true => self.spot(id).way_to(attacker).away().to_vec(),
            false => Facing::onward(self[id].side).rear().to_vec(),
        };
        let paths = self.paths(id, &ways, *self.rules.tables.leader_move).into_iter();
        let free = paths.filter(|path| path.last().is_some_and(|at| self.leader_at(*at).is_none()));
        let merit = |path: &Vec<Spot>| {
            let end = path[path.len() - 1];
            (self.unit_at(end).is_none(), Reverse(end.distance(attacker)))
        };
        free.min_by_key(merit).unwrap_or_default()
    }

    pub(super) fn fall_back(
        &mut self,
        journal: &mut Journal,
        id: StandId,
        hexes: u8,
        attacker: Spot,
    ) {
        let (who, Flight { path, short }) = (self.who(id), self.flight(id, hexes));
        let to = path.last().copied().unwrap_or(who.at);
        let lost = short.min(self[id].blocks);
        let close = who.at.distance(attacker) == 1;
        self.escort(id).into_iter().chain([id]).for_each(|it| self.relocate(it, Some(to)));
        self[id].blocks -= lost;
        self.tell(journal, FieldNews::FellBack { who, to, lost });
        if self[id].blocks == 0 {
            self.count_cost(journal, id, (attacker, close));
        }
    }

    /// After a unit has lost blocks. Its leader is hit on two sabres of two dice, or if it has been
    /// broken on a sabre of one. `blow` is where the attack came from, and whether it was a melee.
    pub(super) fn count_cost(&mut self, journal: &mut Journal, id: StandId, blow: (Spot, bool)) {
        let leader = self.escort(id);
        let broken = self[id].blocks == 0;
        if broken {
            let who = self.who(id);
            self.relocate(id, None);
            self.tell(journal, FieldNews::Broken(who));
        }
        let Some(leader) = leader else { return };
        let rolls = roll_dice(journal, if broken { 1 } else { 2 });
        let hit = rolls.iter().all(|it| Face::of(it) == Face::Sabre);
        self.imperil(journal, leader, (hit, rolls), blow);
    }

    /// A leader who is hit is a banner, and may be captured. One who is left alone flees.
    pub(super) fn imperil(
        &mut self,
        journal: &mut Journal,
        id: StandId,
        (hit, rolls): (bool, Vec<Roll>),
        (attacker, close): (Spot, bool),
    ) {
        let who = self.who(id);
        if hit {
            self[id].blocks = 0;
            self.relocate(id, None);
        }
        self.tell(journal, FieldNews::Imperilled { who: who.clone(), hit }).rolled(rolls);
        if hit && close && self.people(id).captives {
            self.roll_for(journal, 1 - self[id].side, Spoil::General);
        } else if !hit && self.unit_at(who.at).is_none() {
            let to = self.escape(id, attacker).last().copied();
            self.relocate(id, to);
            let news = to.map_or(FieldNews::Quit(who.clone()), |to| FieldNews::FellBack {
                who,
                to,
                lost: 0,
            });
            self.tell(journal, news);
        }
    }
}
