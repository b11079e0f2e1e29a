//! A working copy of the field. A rule changes it and then writes it back, and a tooltip or a
//! computer player tries things on it.

use std::cell::OnceCell;
use std::ops::{Index, IndexMut};

use crate::engine::{Board, Journal};
use crate::model::{
    Arm, Aspect, BattleId, BattlePlan, CardKind, Cards, Event, FieldNews, GroundRow, Happening,
    HexBattle, HexTerrain, People, Question, SeatId, Spot, Stand, StandId, StandRow, Switch,
    TacticalSet, Who,
};

#[derive(Clone)]
pub struct HexBoard<'w> {
    pub board: Board<'w>,
    pub id: BattleId,
    pub rules: &'w TacticalSet,
    pub hex_battle: HexBattle,
    pub hex_terrain: &'w HexTerrain,
    /// Each is copied only when it is wanted, as a rule that has looked at one cannot be undone.
    hands: [OnceCell<Vec<CardKind>>; 2],
    /// Whether the stands are on the field, or only as the battle's plan would have them.
    pub deployed: bool,
    /// In id order.
    stands: Vec<(StandId, Stand)>,
    /// For each hex, its unit and its leader.
    occupants: [[Option<StandId>; 2]; Spot::PLACES],
}

impl<'w> HexBoard<'w> {
    /// None unless a battle is on the field, or is next in the campaign's list.
    pub fn of(board: Board<'w>) -> Option<Self> {
        let ((id, hex_battle), rules) = (board.all::<HexBattle>().next()?, board.tactics()?);
        let plan = hex_battle.plan.map(|it| &rules.battles[usize::from(it)]);
        let mut field = Self {
            hex_terrain: plan.map_or_else(|| board.the(id), |it| &it.hex_terrain),
            hands: Default::default(),
            hex_battle: hex_battle.clone(),
            deployed: board.ids::<Stand>().next().is_some(),
            stands: Vec::new(),
            occupants: [[None; 2]; Spot::PLACES],
            board,
            id,
            rules,
        };
        board.all::<Stand>().for_each(|(id, stand)| field.enrol(id, stand.clone()));
        let planned = plan.filter(|_| !field.deployed).into_iter().flat_map(|it| &it.stands);
        for (id, stand) in board.unused_ids().zip(planned) {
            field.enrol(id.into(), stand.clone());
        }
        Some(field)
    }

    pub fn at_hand(board: Board<'w>) -> Self {
        Self::of(board).expect("this stage or question is about a battle on the field")
    }

    pub(super) fn enrol(&mut self, id: StandId, stand: Stand) {
        let place = self.stands.partition_point(|it| it.0 < id);
        let at = stand.at;
        self.stands.insert(place, (id, Stand { at: None, ..stand }));
        self.relocate(id, at);
    }

    pub fn relocate(&mut self, id: StandId, to: Option<Spot>) {
        let layer = usize::from(self[id].kind().is_none());
        if let Some(from) = std::mem::replace(&mut self[id].at, to) {
            self.occupants[from.index()][layer] = None;
        }
        to.into_iter().for_each(|to| self.occupants[to.index()][layer] = Some(id));
    }

    /// Adds all that has been changed to the latest event.
    pub(super) fn write(&self, journal: &mut Journal) {
        if journal.latest(self.id) != Some(&self.hex_battle) {
            journal.note().put(self.id, self.hex_battle.clone());
        }
        for (id, stand) in self.stands.iter().filter(|_| self.deployed) {
            if journal.latest(*id) != Some(stand) {
                journal.note().put(*id, stand.clone());
            }
        }
        for (army, hand) in self.hex_battle.armies.iter().zip(&self.hands) {
            let Some(hand) = hand.get() else { continue };
            if journal.latest::<Cards>(army.seat).map_or(&[][..], |it| &it.0) != &hand[..] {
                journal.note().put(army.seat, Cards(hand.clone()));
            }
        }
    }

    /// An event that carries the changes made since the last.
    pub fn tell<'j>(&self, journal: &'j mut Journal, news: FieldNews) -> &'j mut Event {
        journal.tell(news);
        self.write(journal);
        journal.note()
    }

    pub(super) fn ask(&self, journal: &mut Journal, side: usize, question: Question) {
        journal.ask(self.seat(side), question, Some(self.id.into()));
    }

    /// Takes away the stands and the cards.
    pub fn clear(&self, journal: &mut Journal) {
        let event = journal.tell(Happening::Bookkeeping);
        event.remove::<HexBattle>(self.id).remove::<HexTerrain>(self.id);
        self.board.ids::<Stand>().for_each(|id| _ = event.despawn(id));
        self.board.ids::<Cards>().for_each(|seat| _ = event.remove::<Cards>(seat));
    }

    pub fn plan(&self) -> Option<&'w BattlePlan> {
        self.hex_battle.plan.map(|it| &self.rules.battles[usize::from(it)])
    }

    pub fn seat(&self, side: usize) -> SeatId {
        self.hex_battle.armies[side].seat
    }

    /// Empty where the viewer may not know.
    pub fn hand(&self, side: usize) -> &[CardKind] {
        let held = || self.board.get::<Cards>(self.seat(side)).map(|it| it.0.clone());
        self.hands[side].get_or_init(|| held().unwrap_or_default())
    }

    pub(super) fn hand_mut(&mut self, side: usize) -> &mut Vec<CardKind> {
        self.hand(side);
        self.hands[side].get_mut().expect("it has just been copied")
    }

    pub fn side_of(&self, seat: SeatId) -> Option<usize> {
        self.hex_battle.armies.iter().position(|army| army.seat == seat)
    }

    /// Those that have fallen too.
    pub fn roll_call(&self) -> impl Iterator<Item = (StandId, &Stand)> + Clone {
        self.stands.iter().map(|(id, stand)| (*id, stand))
    }

    /// A side's units and leaders that are on the field.
    pub fn stands(&self, side: usize) -> impl Iterator<Item = (StandId, Spot)> + Clone {
        let own = self.roll_call().filter(move |it| it.1.side == side);
        own.filter_map(|(id, stand)| Some((id, stand.at?)))
    }

    pub fn units(&self, side: usize) -> impl Iterator<Item = (StandId, Spot)> + Clone {
        self.stands(side).filter(|(id, at)| self.unit_at(*at) == Some(*id))
    }

    pub fn unit_at(&self, at: Spot) -> Option<StandId> {
        self.occupants[at.index()][0]
    }

    pub fn leader_at(&self, at: Spot) -> Option<StandId> {
        self.occupants[at.index()][1]
    }

    /// The unit there, or else the leader.
    pub fn stand_at(&self, at: Spot) -> Option<StandId> {
        self.unit_at(at).or(self.leader_at(at))
    }

    /// A side's units beside a hex.
    pub fn beside(&self, at: Spot, side: usize) -> impl Iterator<Item = (StandId, Spot)> + Clone {
        let units = at.neighbours().filter_map(|next| Some((self.unit_at(next)?, next)));
        units.filter(move |it| self[it.0].side == side)
    }

    pub fn ground(&self, at: Spot) -> &'w GroundRow {
        self.rules.ground(self.hex_terrain.0[at.index()])
    }

    /// None for a leader.
    pub fn row(&self, id: StandId) -> Option<&'w StandRow> {
        self[id].kind().map(|kind| self.rules.unit(kind))
    }

    pub fn arm(&self, id: StandId) -> Option<Arm> {
        self.row(id).map(|row| *row.arm)
    }

    pub fn people(&self, id: StandId) -> People {
        self.rules.people(self[id].nation)
    }

    pub fn spot(&self, id: StandId) -> Spot {
        self[id].at.expect("this stand is on the field")
    }

    pub fn who(&self, id: StandId) -> Who {
        Who { nation: self[id].nation, role: self[id].role.clone(), at: self.spot(id) }
    }

    /// Which part of a unit is towards another hex. None where facing is not played.
    pub fn aspect(&self, id: StandId, towards: Spot) -> Option<Aspect> {
        let faces = self.board.is_on(Switch::Facing) && self[id].kind().is_some();
        faces.then(|| self[id].facing.aspect(self.spot(id).way_to(towards)))
    }

    /// One for each enemy unit or leader that has fallen, and for each prize held, as far as its goal.
    pub fn banners(&self, side: usize) -> u8 {
        let army = &self.hex_battle.armies[side];
        let fallen = self.roll_call().filter(|(_, it)| it.side != side && it.blocks == 0);
        let holders = army.prizes.iter().filter_map(|at| self.unit_at(*at));
        let held = holders.filter(|it| self[*it].side == side);
        (fallen.count() + held.count()).min(army.goal.into()) as u8
    }

    /// The side that has its banners, or the field to itself. The side to move is looked at first.
    pub fn victor(&self) -> Option<usize> {
        [self.hex_battle.active, 1 - self.hex_battle.active].into_iter().find(|&side| {
            self.banners(side) == self.hex_battle.armies[side].goal
                || self.units(1 - side).next().is_none()
        })
    }

    fn place(&self, id: StandId) -> usize {
        self.stands.binary_search_by_key(&id, |it| it.0).expect("it is one of this field's stands")
    }
}

impl Index<StandId> for HexBoard<'_> {
    type Output = Stand;

    fn index(&self, id: StandId) -> &Stand {
        &self.stands[self.place(id)].1
    }
}

impl IndexMut<StandId> for HexBoard<'_> {
    fn index_mut(&mut self, id: StandId) -> &mut Stand {
        let place = self.place(id);
        &mut self.stands[place].1
    }
}
