//! Each thing that one stand could do with its turn, and what would follow from that alone.

use std::rc::Rc;

use super::blow::{Blow, Ranks, Slot};
use crate::ai::context::best;
use crate::ai::hex_field::merit::{fitness, ground};
use crate::ai::hex_field::plan::{Step, try_steps};
use crate::model::{CardKind, Doings, Spot, StandId};
use crate::rules::hex_field::HexBoard;

/// In banners for each hex: what an attacker gains by closing, a leader by keeping up, and a spent unit by
/// keeping away.
const KEENNESS: f32 = 0.05;
const LEADING: f32 = 0.01;
const SHELTER: f32 = 0.017;
/// In hexes: a spent unit is safe from an enemy who is so far off.
const SAFE: u8 = 5;
/// An attack that would gain the enemy less is not feared.
const LEAST_THREAT: f32 = 0.03;

/// What it means for a stand to end the turn in a hex.
pub struct Foothold {
    pub at: Spot,
    pub ground: f32,
    /// What each enemy could do to it there.
    pub threats: Vec<Blow>,
    /// The best attack that it could make from there in its next turn.
    pub prospect: Option<Blow>,
    /// The cards in hand that could then order it.
    pub callers: Vec<CardKind>,
}

pub struct Duty {
    pub step: Step,
    pub foothold: Rc<Foothold>,
    pub blow: Option<Blow>,
}

/// Works out duties for the side whose turn it is. Footholds are the same under any card, so it keeps them.
pub struct Surveyor<'w> {
    pub ranks: Ranks,
    pub own: Vec<Slot>,
    pub enemies: Vec<Slot>,
    /// The field as the next turn will find it.
    later: HexBoard<'w>,
    /// By slot and then by hex.
    footholds: Vec<Option<Rc<Foothold>>>,
}

impl<'w> Surveyor<'w> {
    pub fn new(field: &HexBoard<'w>) -> Self {
        let ranks = Ranks::of(field);
        let is_own = |slot: &Slot| field[ranks.ids[*slot]].side == field.hex_battle.active;
        let (own, enemies) = (0..ranks.ids.len()).partition(is_own);
        let mut later = field.clone();
        later.hex_battle.command = None;
        ranks.ids.iter().for_each(|id| later[*id].doings = Doings::default());
        let footholds = vec![None; ranks.ids.len() * Spot::PLACES];
        Self { ranks, own, enemies, later, footholds }
    }

    /// The first is to do nothing. The field is left as it was.
    pub fn duties(&mut self, field: &mut HexBoard, slot: Slot, can_move: bool) -> Vec<Duty> {
        let id = self.ranks.ids[slot];
        let mut duties = self.after(field, slot, Step::Stay);
        if field.check_called(id).is_err() {
            duties.truncate(1);
        } else if can_move {
            try_steps(field, id, |field, step| duties.extend(self.after(field, slot, step)));
        }
        duties
    }

    /// With a step taken: to do no more, and to make each attack.
    fn after(&mut self, field: &HexBoard, slot: Slot, step: Step) -> Vec<Duty> {
        let foothold = self.foothold(slot, field.spot(self.ranks.ids[slot]));
        let blows = self.enemies.iter().filter_map(|on| self.ranks.blow(field, slot, *on));
        let blows = [None].into_iter().chain(blows.map(Some));
        blows.map(|blow| Duty { step, foothold: foothold.clone(), blow }).collect()
    }

    fn foothold(&mut self, slot: Slot, at: Spot) -> Rc<Foothold> {
        let Self { ranks, enemies, later, footholds, .. } = self;
        let survey = || {
            let id = ranks.ids[slot];
            let from = later.spot(id);
            let party: Vec<_> = later.escort(id).into_iter().chain([id]).collect();
            party.iter().for_each(|it| later.relocate(*it, Some(at)));
            let threats = enemies.iter().filter_map(|by| ranks.menace(later, *by, slot));
            let threats = threats.filter(|it| it.gain > LEAST_THREAT).collect();
            let prospects = enemies.iter().filter_map(|on| ranks.menace(later, slot, *on));
            let prospect = best(prospects, |it| it.gain).filter(|it| it.gain > 0.0);
            let mut callers = later.hand(later[id].side).to_vec();
            callers.retain(|card| later.answers(*later.rules.card(*card).orders, id));
            let ground = ground(later, id, KEENNESS) + distance_kept(later, id);
            party.iter().for_each(|it| later.relocate(*it, Some(from)));
            Rc::new(Foothold { at, ground, threats, prospect, callers })
        };
        footholds[slot * Spot::PLACES + at.index()].get_or_insert_with(survey).clone()
    }
}

/// A leader belongs near the enemy, and a unit with a block or two left far from him.
fn distance_kept(field: &HexBoard, id: StandId) -> f32 {
    let gaps = field.units(1 - field[id].side).map(|it| it.1.distance(field.spot(id)));
    let gap = gaps.min().unwrap_or(0);
    match fitness(field, id) {
        Some(fitness) => SHELTER * (1.0 - 2.0 * fitness).max(0.0) * f32::from(gap.min(SAFE)),
        None => -LEADING * f32::from(gap),
    }
}
