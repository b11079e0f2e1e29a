//! Who can attack whom, with how many dice and why, and which faces hit.

use super::HexBoard;
use crate::model::{
    Arm, Aspect, CardKind, Face, Feature, FieldRefusal, GroundKind, Manner, Refusal, Spot, StandId,
    Switch, require,
};

/// Why a unit has more dice or fewer, or ignores a flag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    Blocks,
    Guns { range: u8 },
    Depleted,
    Moved,
    Grade,
    Trophy,
    Volleys,
    Columns,
    Card(CardKind),
    Heroic,
    Impetuous,
    LeftDifficultGoing,
    Into(GroundKind),
    OutOf(GroundKind),
    GunsFromBehind,
    GunsTurned,
    DenseTarget,
    Square,
    Leader,
    Support,
}

/// The dice of one roll, as the parts that add up to them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Volley(pub Vec<(Factor, i8)>);

impl Volley {
    fn add(&mut self, factor: Factor, applies: bool, by: i8) {
        self.0.extend((applies && by != 0).then_some((factor, by)));
    }

    pub fn total(&self) -> u8 {
        self.0.iter().map(|it| it.1).sum::<i8>().max(0) as u8
    }
}

impl HexBoard<'_> {
    /// A line along the edge between two hexes is blocked only if both block it. Guns cannot fire
    /// through the two hexes behind them.
    pub fn can_see(&self, id: StandId, target: Spot) -> bool {
        let from = self.spot(id);
        let on_high = [from, target].iter().all(|at| self.ground(*at).is(Feature::High));
        let is_guns = self.arm(id) == Some(Arm::Artillery);
        let blocks = |at: Spot| {
            let ground = self.ground(at);
            self.stand_at(at).is_some()
                || ground.is(Feature::BlocksSight)
                || (ground.is(Feature::High) && !on_high)
                || (is_guns && from.distance(at) == 1 && self.aspect(id, at) == Some(Aspect::Rear))
        };
        [true, false].into_iter().any(|leftward| {
            from.line_to(target, leftward).all(|at| at.is_some_and(|at| !blocks(at)))
        })
    }

    pub fn is_impetuous(&self, id: StandId) -> bool {
        self.board.is_on(Switch::ImpetuousCavalry)
            && self.arm(id) == Some(Arm::Cavalry)
            && self.people(id).impetuous
            && self.plan().is_none_or(|plan| !plan.well_in_hand)
    }

    /// How a unit would attack a hex from where it stands, leaving aside whether it has an order.
    pub fn aim(&self, id: StandId, at: Spot) -> Result<(StandId, Manner), Refusal> {
        use FieldRefusal::*;
        let stand = &self[id];
        let from = self.spot(id);
        let row = self.row(id).ok_or(NoUnit(from))?;
        let target =
            self.stand_at(at).filter(|it| self[*it].side != stand.side).ok_or(NoEnemy(at))?;
        let range = from.distance(at);
        require(range <= if stand.doings.charging { 1 } else { row.reach() }, OutOfRange(at))?;
        require(!stand.doings.fought || stand.doings.charging, Fought(from))?;
        let fresh = stand.doings.charging || stand.doings.trail.len() <= self.moves(id).0.into();
        require(fresh, MarchedTooFar(from))?;
        let disordered =
            stand.has_moved() && self.ground(from).is(Feature::Disorders) && !row.light;
        require(!disordered, Disordered(from))?;
        let manner = if range == 1 { Manner::Melee } else { Manner::Fire };
        if manner == Manner::Fire {
            require(self[target].kind().is_some(), OutOfRange(at))?;
            require(self.card_for(stand.side).is_none_or(|card| !card.bayonets), NoFire)?;
            require(self.beside(from, 1 - stand.side).next().is_none(), InContact(from))?;
            require(self.can_see(id, at), OutOfSight(at))?;
        }
        require(self.volley(id, target, manner).total() > 0, NoDice).map(|()| (target, manner))
    }

    pub fn volley(&self, id: StandId, target: StandId, manner: Manner) -> Volley {
        let stand = &self[id];
        let mut dice = Volley::default();
        let Some(row) = self.row(id) else { return dice };
        let from = self.spot(id);
        let at = self.spot(target);
        let people = self.people(id);
        let range = from.distance(at);
        let blocks = stand.blocks as i8;
        let on_foot = *row.arm == Arm::Infantry;
        match row.guns.get(usize::from(range) - 1) {
            Some(guns) => {
                dice.add(Factor::Guns { range }, true, **guns as i8);
                dice.add(Factor::Depleted, blocks == 1, -1);
            }
            None => dice.add(Factor::Blocks, true, blocks),
        }
        let card = self.card_for(stand.side).zip(self.hex_battle.command);
        if let Some((card, command)) = card {
            let bonus = if manner == Manner::Fire { card.fire } else { card.melee };
            dice.add(Factor::Card(command.card), true, *bonus as i8);
        }
        if manner == Manner::Fire {
            dice.add(
                Factor::Moved,
                on_foot && stand.has_moved(),
                -(blocks + i8::from(people.raw)) / 2,
            );
            dice.add(Factor::Grade, true, *row.fire as i8);
            dice.add(Factor::Volleys, on_foot && !stand.has_moved(), people.volleys as i8);
            dice.add(Factor::DenseTarget, *row.arm == Arm::Artillery && self[target].square, 1);
        } else {
            self.add_melee(&mut dice, id, target);
        }
        let here = self.ground(from);
        let there = self.ground(at);
        let level = here.is(Feature::High) && there.is(Feature::High);
        dice.add(
            Factor::Into(self.hex_terrain.0[at.index()]),
            !level,
            -(there.into.of(*row.arm) as i8),
        );
        dice.add(
            Factor::OutOf(self.hex_terrain.0[from.index()]),
            !level,
            -(here.out_of.of(*row.arm) as i8),
        );
        // A square always has its one die, and cavalry no more than one against it.
        let total: i8 = dice.0.iter().map(|it| it.1).sum();
        let is_baffled = self[target].square && *row.arm == Arm::Cavalry && total > 1;
        dice.add(Factor::Square, stand.square || is_baffled, 1 - total);
        dice
    }

    fn add_melee(&self, dice: &mut Volley, id: StandId, target: StandId) {
        let stand = &self[id];
        let row = self.row(id).expect("only a unit rolls");
        let people = self.people(id);
        let on_foot = *row.arm == Arm::Infantry;
        let trail = &stand.doings.trail;
        dice.add(Factor::Grade, true, *row.melee as i8);
        dice.add(Factor::Trophy, stand.trophy && *row.melee == 0, 1);
        dice.add(
            Factor::Columns,
            on_foot && self.arm(target) == Some(Arm::Infantry),
            people.columns as i8,
        );
        dice.add(Factor::Moved, on_foot && people.raw && stand.has_moved(), -1);
        dice.add(Factor::Heroic, stand.doings.heroic, 1);
        dice.add(Factor::Impetuous, stand.doings.charging && self.is_impetuous(id), 1);
        let unformed =
            *row.arm == Arm::Cavalry && trail.iter().any(|at| self.ground(*at).is_difficult());
        dice.add(
            Factor::LeftDifficultGoing,
            unformed && self.board.is_on(Switch::DifficultGoing),
            -1,
        );

        let from = self.spot(id);
        let at = self.spot(target);
        let is_flank = |past: &Spot| {
            past.distance(at) == 1 && self.aspect(target, *past) == Some(Aspect::Flank)
        };
        let surprises = self.arm(target) == Some(Arm::Artillery)
            && stand.side == self.hex_battle.active
            && self.aspect(target, from) == Some(Aspect::Rear)
            && !trail.iter().any(is_flank);
        dice.add(Factor::GunsFromBehind, surprises, 1);
        dice.add(
            Factor::GunsTurned,
            *row.arm == Arm::Artillery && self.aspect(id, at) == Some(Aspect::Rear),
            -1,
        );
    }

    /// A unit is hit by its own arm's symbol, and in melee by sabres too. A lone leader is hit only by a sabre.
    pub fn hits(&self, face: Face, id: StandId, target: StandId, manner: Manner) -> bool {
        match (face, self.arm(target)) {
            (Face::Arm(symbol), arm) => Some(symbol) == arm,
            (Face::Sabre, None) => true,
            (Face::Sabre, _) => {
                !matches!(manner, Manner::Fire | Manner::Parting)
                    && self.row(id).is_some_and(|it| !it.blunt)
            }
            (Face::Flag, _) => false,
        }
    }

    /// The flags that a unit ignores.
    pub fn steadiness(&self, id: StandId) -> Volley {
        let stand = &self[id];
        let at = self.spot(id);
        let mut flags = Volley::default();
        let Some(row) = self.row(id) else { return flags };
        flags.add(Factor::Grade, true, *row.steady as i8);
        flags.add(Factor::Trophy, stand.trophy && *row.steady == 0, 1);
        flags.add(Factor::Leader, self.escort(id).is_some(), 1);
        flags.add(Factor::Support, !stand.square && self.beside(at, stand.side).count() >= 2, 1);
        flags.add(
            Factor::Into(self.hex_terrain.0[at.index()]),
            self.ground(at).is(Feature::Steadies),
            1,
        );
        flags
    }
}
