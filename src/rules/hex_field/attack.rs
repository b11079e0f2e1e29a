//! One attack: the defender's answer, each side's dice, and the flags.

use super::HexBoard;
use super::flight::roll_dice;
use crate::engine::{Journal, Rulebook};
use crate::model::{
    ATTACKER, Arm, Aspect, Beat, Call, CardKind, Command, DEFENDER, Face, Feature, FieldNews,
    FieldOrder, FieldRefusal, HexAttack, Manner, Question, Refusal, Salvo, Spot, Stage, StandId,
    require,
};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::HexAttack, go_on);
}

/// Each run is one beat. A beat that asks something stays until it is answered.
fn go_on(mut journal: Journal) {
    let mut field = HexBoard::at_hand(journal.board());
    let journal = &mut journal;
    let HexAttack { stands, spots, beats, .. } = field.hex_attack().clone();
    let side = |role: usize| field[stands[role]].side;
    match beats.last().copied() {
        None => {
            field.hex_battle.hex_attack = None;
            field[stands[ATTACKER]].doings.charging &= field[stands[ATTACKER]].doings.advanced;
            journal.finish();
        }
        Some(Beat::Receive) if field.could_react() => {
            field.ask(journal, side(DEFENDER), Question::Receive)
        }
        Some(Beat::Receive) => field.receive(journal, None),
        Some(Beat::Flags(role, _)) if field.check_glory(side(role), Some(stands[role])).is_ok() => {
            field.ask(journal, side(role), Question::Bravery)
        }
        Some(Beat::Flags(..)) => field.take_flags(journal, 0),
        Some(Beat::Follow) if !field.advances().is_empty() => {
            field.ask(journal, side(ATTACKER), Question::Follow)
        }
        Some(beat) => {
            field.beats().pop();
            let stands_fast = |role: usize| field[stands[role]].at == Some(spots[role]);
            match beat {
                Beat::Roll(manner) if stands_fast(ATTACKER) && stands_fast(DEFENDER) => {
                    field.roll(journal, manner)
                }
                Beat::Retire if stands_fast(DEFENDER) => field.fall_back(
                    journal,
                    stands[DEFENDER],
                    *field.rules.tables.retire,
                    spots[ATTACKER],
                ),
                _ => {}
            }
        }
    }
    field.write(journal);
}

impl HexBoard<'_> {
    pub fn hex_attack(&self) -> &HexAttack {
        self.hex_battle.hex_attack.as_ref().expect("an attack is under way")
    }

    pub(super) fn beats(&mut self) -> &mut Vec<Beat> {
        &mut self.hex_battle.hex_attack.as_mut().expect("an attack is under way").beats
    }

    pub(super) fn check_attack(&self, from: Spot, at: Spot) -> Result<(), Refusal> {
        let id = self.own_unit(from)?;
        self.check_called(id)?;
        self.check_not_held_back(Some(id))?;
        self.aim(id, at).map(drop)
    }

    pub(super) fn attack(&mut self, journal: &mut Journal, from: Spot, at: Spot) {
        let id = self.unit_at(from).expect("it was checked");
        let (target, manner) = self.aim(id, at).expect("it was checked");
        for (other, _) in self.stands(self.hex_battle.active).collect::<Vec<_>>() {
            let doings = &mut self[other].doings;
            (doings.advanced, doings.charging) = (false, doings.charging && other == id);
        }
        self.take_order(id);
        self[id].doings.fought = true;
        let beats = vec![if manner == Manner::Fire { Beat::Roll(manner) } else { Beat::Receive }];
        let bonus = self[id].doings.charging;
        self.hex_battle.hex_attack =
            Some(HexAttack { stands: [id, target], spots: [from, at], bonus, beats });
        self.hex_battle.salvos.clear();
        journal.interrupt(&[Stage::HexAttack], Some(self.id.into()));
    }

    pub fn can_square(&self, [attacker, id]: [StandId; 2]) -> bool {
        (self.arm(attacker), self.arm(id)) == (Some(Arm::Cavalry), Some(Arm::Infantry))
            && !self[id].square
            && !self.ground(self.spot(id)).is(Feature::NoSquare)
    }

    pub fn can_retire(&self, [attacker, id]: [StandId; 2]) -> bool {
        (self.arm(attacker), self.arm(id)) == (Some(Arm::Infantry), Some(Arm::Cavalry))
            && self.flight(id, *self.rules.tables.retire).short == 0
    }

    /// As far as the enemy can tell.
    pub fn check_could_forestall(&self) -> Result<(), Refusal> {
        let HexAttack { stands: [_, id], spots: [from, _], .. } = *self.hex_attack();
        require(self.aspect(id, from) != Some(Aspect::Rear), FieldRefusal::FromBehind)?;
        let unspent = self.rules.cards().any(|(card, row)| {
            let spent = self.hex_battle.discards.iter().filter(|it| **it == card).count();
            *row.orders == Call::FirstStrike && spent < (*row.copies).into()
        });
        require(unspent && self[id].kind().is_some(), FieldRefusal::NoFirstStrike)
    }

    /// Returns the card that it would take.
    pub(super) fn check_forestall(&self) -> Result<CardKind, Refusal> {
        self.check_could_forestall()?;
        let mut hand = self.hand(1 - self.hex_battle.active).iter().copied();
        hand.find(|it| *self.rules.card(*it).orders == Call::FirstStrike)
            .ok_or(FieldRefusal::NoFirstStrike.into())
    }

    /// He is asked whether or not he holds the card to strike first, so that asking tells nothing.
    fn could_react(&self) -> bool {
        let pair = self.hex_attack().stands;
        self.can_square(pair) || self.can_retire(pair) || self.check_could_forestall().is_ok()
    }

    pub(super) fn receive(&mut self, journal: &mut Journal, answer: Option<FieldOrder>) {
        use {Beat::Roll, Manner::*};
        let [attacker, id] = self.hex_attack().stands;
        if answer == Some(FieldOrder::Square) {
            self[id].square = true;
            self.tell(journal, FieldNews::Squared { who: self.who(id), formed: true });
        }
        let [first, second] = match answer {
            Some(FieldOrder::Forestall) => {
                let side = self[id].side;
                let card = self.check_forestall().expect("it was checked");
                self.give_up(side, card);
                let command = Command { card, makeshift: false };
                self.tell(journal, FieldNews::Played { seat: self.seat(side), command });
                [Roll(First), Roll(Melee)]
            }
            Some(FieldOrder::Retire) => [Roll(Parting), Beat::Retire],
            _ if self[id].square && self.arm(attacker) == Some(Arm::Cavalry) => {
                [Roll(Square), Roll(Melee)]
            }
            _ => [Roll(Melee), Roll(Back)],
        };
        *self.beats() = vec![Beat::Follow, second, first];
    }

    fn roll(&mut self, journal: &mut Journal, manner: Manner) {
        let stands = self.hex_attack().stands;
        let role = 1 - manner.by();
        let id = stands[manner.by()];
        let target = stands[role];
        let rolls = roll_dice(journal, self.volley(id, target, manner).total());
        if rolls.is_empty() {
            return;
        }
        let faces =
            rolls.iter().map(Face::of).map(|face| (face, self.hits(face, id, target, manner)));
        let salvo =
            Salvo { by: self.who(id), on: self.who(target), manner, faces: faces.collect() };
        let hits = salvo.faces.iter().filter(|it| it.1).count() as u8;
        let flags = salvo.faces.iter().filter(|it| it.0 == Face::Flag).count() as u8;
        let blow = (salvo.by.at, manner != Manner::Fire);
        let is_unit = self[target].kind().is_some();
        if is_unit {
            self[target].blocks = self[target].blocks.saturating_sub(hits);
        }
        self.hex_battle.salvos.push(salvo.clone());
        self.tell(journal, FieldNews::Struck(salvo)).rolled(rolls);
        if !is_unit {
            return self.imperil(journal, target, (hits > 0, Vec::new()), blow);
        } else if hits > 0 {
            self.count_cost(journal, target, blow);
        }
        let felt = match manner {
            _ if self[target].blocks == 0 => 0,
            Manner::Parting => 0,
            // A horse will not face bayonets, whoever rides it.
            Manner::Square => flags,
            _ => flags.saturating_sub(self.steadiness(target).total()),
        };
        self.beats().extend((felt > 0).then_some(Beat::Flags(role, felt)));
    }

    /// The unit that has flags to take, and how many.
    pub fn flagged(&self) -> Option<(StandId, u8)> {
        let hex_attack = self.hex_battle.hex_attack.as_ref()?;
        let Beat::Flags(role, flags) = *hex_attack.beats.last()? else { return None };
        Some((hex_attack.stands[role], flags))
    }

    pub(super) fn take_flags(&mut self, journal: &mut Journal, braved: u8) {
        let Some(Beat::Flags(role, flags)) = self.beats().pop() else { return };
        let id = self.hex_attack().stands[role];
        let attacker = self.hex_attack().spots[1 - role];
        if flags > braved {
            self.fall_back(journal, id, (flags - braved) * self.stride(id), attacker);
        }
    }
}
