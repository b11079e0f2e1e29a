//! One attack that could be made, and what it should come to.

use super::odds::{Fate, Toll};
use crate::model::{ATTACKER, DEFENDER, Feature, Manner, Spot, StandId};
use crate::rules::hex_field::HexBoard;

/// In banners: a unit's being on the field, and each of its blocks.
const PRESENCE: f32 = 0.77;
const BLOCK: f32 = 0.23;
/// When one more banner would end the battle, there is less time to make anything of mere hurt.
const LAST_PRESENCE: f32 = 0.9;
const LAST_BLOCK: f32 = 0.14;
/// What its own troops are worth, against the enemy's.
const CARE: f32 = 1.2;

/// A stand's place in the [`Ranks`].
pub type Slot = usize;

pub struct Blow {
    pub by: Slot,
    pub on: Slot,
    pub from: Spot,
    pub at: Spot,
    toll: Toll,
    /// None if the target cannot strike back.
    reply: Option<Toll>,
    /// In banners, if it were the only attack.
    pub gain: f32,
}

/// Every stand on the field, as it is now.
pub struct Ranks {
    pub ids: Vec<StandId>,
    pub fates: Vec<Fate>,
}

pub fn needs_one_banner(field: &HexBoard, side: usize) -> bool {
    field.banners(side) + 1 == field.hex_battle.armies[side].goal
}

impl Ranks {
    pub fn of(field: &HexBoard) -> Self {
        let sides = [ATTACKER, DEFENDER];
        let ids: Vec<_> =
            sides.iter().flat_map(|side| field.stands(*side)).map(|it| it.0).collect();
        let (presence, block) = match sides.iter().any(|side| needs_one_banner(field, *side)) {
            true => (LAST_PRESENCE, LAST_BLOCK),
            false => (PRESENCE, BLOCK),
        };
        let fate = |&id: &StandId| {
            let care = if field[id].side == field.hex_battle.active { CARE } else { 1.0 };
            Fate::new(field[id].blocks, care * presence, care * block)
        };
        Self { fates: ids.iter().map(fate).collect(), ids }
    }

    /// From where the attacker stands. Foot is taken to form square against horse, and horse to retire
    /// before foot.
    pub fn blow(&self, field: &HexBoard, by: Slot, on: Slot) -> Option<Blow> {
        let pair @ [id, target] = [self.ids[by], self.ids[on]];
        let at = field.spot(target);
        let (_, manner) = field.aim(id, at).ok().filter(|it| it.0 == target)?;
        let dice = field.volley(id, target, manner).total();
        let back = |dice, manner| Some(Toll::of(field, dice, [target, id], manner));
        let (toll, reply) = match manner {
            Manner::Fire => (Toll::of(field, dice, pair, manner), None),
            _ if field.can_square(pair) => {
                (Toll::of(field, 1, pair, manner), back(1, Manner::Square))
            }
            _ if field.can_retire(pair) => (Toll::of(field, dice, pair, Manner::Parting), None),
            _ => {
                let answer = field.volley(target, id, Manner::Back).total();
                (Toll::of(field, dice, pair, manner), back(answer, Manner::Back))
            }
        };
        let blow = Blow { by, on, from: field.spot(id), at, toll, reply, gain: 0.0 };
        Some(Blow { gain: blow.outcome(&self.fates, 1.0).0, ..blow })
    }

    /// The best that a unit could make in a turn to come, standing still or closing in. The field is left as
    /// it was.
    pub fn menace(&self, field: &mut HexBoard, by: Slot, on: Slot) -> Option<Blow> {
        let id = self.ids[by];
        let row = field.row(id)?;
        let from = field.spot(id);
        let at = field.spot(self.ids[on]);
        (from.distance(at) <= row.moves.0 + row.reach()).then_some(())?;
        let standing = self.blow(field, by, on);
        let mut trail = approach(field, id, at);
        let Some(halt) = trail.pop().filter(|halt| *halt != from) else { return standing };
        field[id].doings.trail = trail;
        field.relocate(id, Some(halt));
        let closing = self.blow(field, by, on);
        field.relocate(id, Some(from));
        field[id].doings.trail.clear();
        standing.into_iter().chain(closing).max_by(|a, b| a.gain.total_cmp(&b.gain))
    }
}

/// From a unit's own hex straight towards another, as far as it can go and still fight.
fn approach(field: &HexBoard, id: StandId, at: Spot) -> Vec<Spot> {
    let from = field.spot(id);
    let stops = |hex: &Spot| field.ground(*hex).is(Feature::Stops);
    let onward = |here: &Spot| {
        let nearer = here.neighbours().filter(|it| it.distance(at) < here.distance(at));
        let open = nearer.filter(|it| field.stand_at(*it).is_none() && field.is_open(id, *it));
        open.min_by_key(stops).filter(|_| *here == from || !stops(here))
    };
    let steps = if field[id].square { 0 } else { field.moves(id).0 };
    std::iter::successors(Some(from), onward).take(1 + usize::from(steps)).collect()
}

impl Blow {
    pub fn is_melee(&self) -> bool {
        self.from.distance(self.at) == 1
    }

    /// What the attacker's side gains if there is this chance that he makes it, and then his fate and his
    /// target's.
    pub fn outcome(&self, fates: &[Fate], chance: f32) -> (f32, [Fate; 2]) {
        let [mut attacker, mut target] = [fates[self.by], fates[self.on]];
        let before = attacker.worth() - target.worth();
        target.suffer(&self.toll, chance);
        if let Some(reply) = &self.reply {
            // Those who strike back are those who were struck, and are still there.
            let spared = (1.0 - chance) * fates[self.on].holding();
            attacker.suffer(reply, (target.holding() - spared).max(0.0));
        }
        (attacker.worth() - target.worth() - before, [attacker, target])
    }
}
