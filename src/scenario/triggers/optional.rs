//! Checks the triggers that players fire: offers and cards.

use super::{ARMIES, Resolver};
use crate::model::{Amount, Bearer, Gauge, Moment, Text, Trigger, When};

impl Resolver<'_, '_> {
    pub(super) fn check_optional(&mut self, trigger: &Trigger<Text>) {
        use Moment::*;
        if !trigger.is_optional() {
            return;
        }
        let near = trigger.offered_to.as_ref().unwrap_or(&trigger.id);
        let ways = [trigger.offered, trigger.offered_to.is_some(), trigger.card.is_some()];
        if ways.into_iter().filter(|it| *it).count() > 1 {
            self.checker
                .fault(near, "a trigger has only one of `offered`, `offered_to` and `card`");
        }
        if trigger.text.is_empty() {
            self.checker.fault(near, "a trigger that is offered needs a `text` for its button");
        }
        if let Some(power) = &trigger.offered_to {
            if trigger.on != History {
                self.checker.fault(power, "a trigger that is offered cannot also have `on`");
            }
            return self.check_offer(power, None, &trigger.when);
        }
        self.requires("an offer or a card", !self.root.is_linked(), ARMIES);
        if !matches!(
            trigger.on,
            History | EachCorps | EachLeader | EachProvince | EachPower | EachSeat
        ) {
            self.checker
                .fault(near, "an offer or a card can only be `on` one of the `Each` moments");
        }
        self.scope.push(Bearer::Power);
        if let Some(card) = &trigger.card {
            self.is_card = true;
            self.checker.ids("deck", [&card.deck]);
            self.checker.name(&card.name);
        }
    }

    pub(super) fn deck(&mut self, deck: &Text) -> Text {
        let cards = self.lexicon.triggers.iter().filter_map(|it| it.card.as_ref());
        self.among("deck", deck, cards.map(|card| &**card.deck));
        deck.clone()
    }

    pub(super) fn lasting_card(&mut self, id: &Text) -> Text {
        let lasts = |it: &&Trigger<Text>| it.card.as_ref().is_some_and(|card| card.lasts > 0);
        let cards = self.lexicon.triggers.iter().filter(lasts);
        self.among("card that `lasts`", id, cards.map(|it| &**it.id));
        id.clone()
    }

    /// A power is offered a trigger by what it can see, so the offer cannot hang on another's secret.
    fn check_offer(&mut self, offered_to: &Text, about: Option<&Text>, when: &When<Text>) {
        match when {
            When::All(parts) | When::Any(parts) => {
                parts.iter().for_each(|part| self.check_offer(offered_to, about, part))
            }
            When::Not(part) | When::At(_, part) => self.check_offer(offered_to, about, part),
            When::For(power, part) => self.check_offer(offered_to, Some(power), part),
            When::AtLeast(Amount::Gauge(id), _) => {
                let is_own = |gauge: &Gauge| gauge.of == Bearer::Power && about == Some(offered_to);
                if self.root.gauges.iter().any(|it| it.id == *id && it.private && !is_own(it)) {
                    let cause =
                        "the only private gauges that an offer can test are its own power's";
                    self.checker.fault(id, cause);
                }
            }
            _ => {}
        }
    }
}
