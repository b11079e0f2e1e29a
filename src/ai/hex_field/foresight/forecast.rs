//! What a whole turn should come to: its attacks together, the enemy's answer, and the turn after that.

use super::blow::{Blow, Slot, needs_one_banner};
use super::duty::{Duty, Foothold, Surveyor};
use super::odds::Fate;
use crate::ai::context::best;
use crate::model::{Call, CardKind, Spot};
use crate::rules::hex_field::HexBoard;

/// The chance that the enemy's cards let him make his best attack, and how it falls with each further one.
const FIRST_ORDERED: f32 = 0.77;
const NEXT_ORDERED: f32 = 0.78;
/// The targets that each of his units is taken to choose between.
const TARGETS: usize = 2;
/// The share that it counts on of what its best card could do next turn, and of what each other could.
const BEST_CARD: f32 = 0.17;
const OTHER_CARD: f32 = 0.06;

pub struct Forecast<'a, 'w> {
    pub field: &'a HexBoard<'w>,
    pub surveyor: &'a Surveyor<'w>,
    /// The cards that will still be in hand.
    pub kept: &'a [CardKind],
}

/// In the order that they are made: fire first, as it risks nothing, and then the best.
pub fn attacks<'d>(duties: &[&'d Duty]) -> Vec<&'d Blow> {
    let mut blows: Vec<_> = duties.iter().filter_map(|it| it.blow.as_ref()).collect();
    blows.sort_by(|a, b| a.is_melee().cmp(&b.is_melee()).then(b.gain.total_cmp(&a.gain)));
    blows
}

impl Forecast<'_, '_> {
    /// In banners, with one duty for each of the side's stands. `fear` scales the enemy's answer.
    pub fn worth(&self, duties: &[&Duty], fear: f32) -> f32 {
        let Surveyor { ranks, own, enemies, .. } = self.surveyor;
        let mut fates = ranks.fates.clone();
        for blow in attacks(duties) {
            [fates[blow.by], fates[blow.on]] = blow.outcome(&fates, 1.0).1;
        }
        let goes_on = self.chance_of_going_on(&fates);
        answer(duties, &mut fates, fear * goes_on);
        let troops = |slots: &[Slot]| slots.iter().map(|it| fates[*it].worth()).sum::<f32>();
        let ground: f32 = duties.iter().map(|it| it.foothold.ground + it.step.freedom()).sum();
        troops(own) - troops(enemies) + ground + goes_on * self.next_turn(duties, &fates)
    }

    /// That this turn's attacks do not take the last banner.
    fn chance_of_going_on(&self, fates: &[Fate]) -> f32 {
        match needs_one_banner(self.field, self.field.hex_battle.active) {
            true => self.surveyor.enemies.iter().map(|it| fates[*it].survival()).product(),
            false => 1.0,
        }
    }

    /// What the cards in hand could then make of the attacks in prospect.
    fn next_turn(&self, duties: &[&Duty], fates: &[Fate]) -> f32 {
        let prospects = duties.iter().filter_map(|duty| {
            let Blow { by, on, gain, .. } = *duty.foothold.prospect.as_ref()?;
            Some((gain * fates[by].vigour() * fates[on].survival(), &*duty.foothold))
        });
        let mut prospects: Vec<_> = prospects.collect();
        prospects.sort_by(|a, b| b.0.total_cmp(&a.0));
        let by_card: Vec<_> = self.kept.iter().map(|card| self.under(*card, &prospects)).collect();
        let most = by_card.iter().copied().fold(0.0, f32::max);
        BEST_CARD * most + OTHER_CARD * (by_card.iter().sum::<f32>() - most)
    }

    /// The gains that a card has orders for, taken in turn.
    fn under(&self, card: CardKind, prospects: &[(f32, &Foothold)]) -> f32 {
        let call = *self.field.rules.card(card).orders;
        let mut orders = match call {
            Call::Sections(left, centre, right) => [left, centre, right],
            Call::Of(_, count) | Call::Any(count) | Call::Led(count) => [count, 0, 0],
            Call::FirstStrike => return 0.0,
        };
        let mut total = 0.0;
        for (gain, foothold) in prospects.iter().filter(|it| it.1.callers.contains(&card)) {
            let mut sections = match call {
                Call::Sections(..) => foothold.at.sections(self.field.hex_battle.active),
                _ => 0..=0,
            };
            if let Some(section) = sections.find(|it| orders[*it] > 0) {
                orders[section] -= 1;
                total += gain;
            }
        }
        total
    }
}

/// The enemy's cards will let him make only a few attacks, and those will tend to be his best.
fn answer(duties: &[&Duty], fates: &mut [Fate], fear: f32) {
    let mut is_held = [false; Spot::PLACES];
    duties.iter().for_each(|duty| is_held[duty.foothold.at.index()] = true);
    let threats = duties.iter().flat_map(|duty| &duty.foothold.threats);
    let open = threats.filter(|blow| !is_held[blow.from.index()]);
    let mut threats: Vec<_> = open.map(|it| (it.gain * fates[it.by].vigour(), it)).collect();
    threats.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut ordered = fear * FIRST_ORDERED;
    while let Some(by) = threats.first().map(|it| it.1.by) {
        let chance = ordered * fates[by].vigour();
        let choices = threats.iter().filter(|it| it.1.by == by).take(TARGETS);
        let outcomes = choices.map(|(_, blow)| (blow.on, blow.outcome(fates, chance)));
        if let Some((on, (_, after))) = best(outcomes, |(_, (gain, _))| *gain) {
            [fates[by], fates[on]] = after;
        }
        threats.retain(|it| it.1.by != by);
        ordered *= NEXT_ORDERED;
    }
}
