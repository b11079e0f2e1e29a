//! Command cards: whom each can order, and drawing and discarding them.

use super::HexBoard;
use crate::engine::Journal;
use crate::model::{
    ATTACKER, Audience, Call, CardKind, CardRow, Command, DEFENDER, FieldNews, FieldRefusal,
    Refusal, StandId, Switch, require,
};

impl<'w> HexBoard<'w> {
    /// The card in play, where its bonuses and limits hold for a side.
    pub fn card_for(&self, side: usize) -> Option<&'w CardRow> {
        let command =
            self.hex_battle.command.filter(|it| !it.makeshift && side == self.hex_battle.active);
        command.map(|it| self.rules.card(it.card))
    }

    /// Whom the card in play orders.
    pub fn call(&self) -> Option<Call> {
        let call = |it: Command| {
            if it.makeshift { Call::Any(1) } else { *self.rules.card(it.card).orders }
        };
        self.hex_battle.command.map(call)
    }

    /// By where everyone stood as the turn began.
    pub fn answers(&self, call: Call, id: StandId) -> bool {
        let Some(at) = self[id].origin() else { return false };
        let side = self[id].side;
        match call {
            Call::Sections(left, centre, right) => {
                at.sections(side).any(|it| [left, centre, right][it] > 0)
            }
            Call::Of(arm, _) => self.arm(id) == Some(arm),
            Call::Any(_) => true,
            Call::Led(_) => self.roll_call().any(|(_, it)| {
                it.side == side
                    && it.kind().is_none()
                    && it.origin().is_some_and(|his| his.distance(at) <= 1)
            }),
            Call::FirstStrike => false,
        }
    }

    /// It could order nobody. One that strikes first is kept for the enemy's turn.
    pub fn is_unusable(&self, side: usize, card: CardKind) -> bool {
        let call = *self.rules.card(card).orders;
        call != Call::FirstStrike && !self.stands(side).any(|(id, _)| self.answers(call, id))
    }

    /// What playing a card would put in force.
    pub fn command(&self, card: CardKind) -> Command {
        let makeshift = self.board.is_on(Switch::UnusableCards)
            && self.is_unusable(self.hex_battle.active, card);
        Command { card, makeshift }
    }

    fn ordered(&self) -> impl Iterator<Item = StandId> + Clone {
        self.roll_call().filter(|it| it.1.doings.ordered).map(|it| it.0)
    }

    pub fn orders_left(&self) -> usize {
        let all = match self.call() {
            Some(Call::Sections(left, centre, right)) => left + centre + right,
            Some(Call::Of(_, count) | Call::Any(count) | Call::Led(count)) => count,
            Some(Call::FirstStrike) | None => 0,
        };
        usize::from(all).saturating_sub(self.ordered().count())
    }

    pub(super) fn is_activated(&self, id: StandId) -> bool {
        self[id].kind().is_none() && self[id].doings.glorified
    }

    /// Whether one of the moving side's stands has an order, or could be given one.
    pub fn check_called(&self, id: StandId) -> Result<(), Refusal> {
        if self[id].doings.ordered || self.is_activated(id) {
            return Ok(());
        }
        let call = self.call().filter(|call| self.answers(*call, id));
        let call = call.ok_or(FieldRefusal::NotCalled(self.spot(id)))?;
        require(self.orders_left() > 0, FieldRefusal::OrdersSpent)?;
        let Call::Sections(left, centre, right) = call else { return Ok(()) };
        // One on a dividing line can count in either section, so each run of sections is counted whole.
        let fits = [0..=0, 1..=1, 2..=2, 0..=1, 1..=2].into_iter().all(|run| {
            let origins = self.ordered().chain([id]).filter_map(|it| self[it].origin());
            let within =
                origins.filter(|at| at.sections(self[id].side).all(|it| run.contains(&it)));
            within.count() <= run.clone().map(|it| usize::from([left, centre, right][it])).sum()
        });
        require(fits, FieldRefusal::OrdersSpent)
    }

    pub fn take_order(&mut self, id: StandId) {
        self[id].doings.ordered = !self.is_activated(id);
    }

    pub(super) fn check_held(&self, side: usize, card: CardKind) -> Result<(), Refusal> {
        require(self.rules.cards().any(|it| it.0 == card), Refusal::NoSuch("card"))?;
        require(self.hand(side).contains(&card), FieldRefusal::NotHeld(card))
    }

    pub(super) fn give_up(&mut self, side: usize, card: CardKind) {
        let place = self.hand(side).iter().position(|it| *it == card).expect("it is held");
        self.hand_mut(side).remove(place);
        self.hex_battle.discards.push(card);
    }

    pub(super) fn discard(&mut self, journal: &mut Journal, side: usize, card: CardKind) {
        self.give_up(side, card);
        self.tell(journal, FieldNews::Discarded { seat: self.seat(side), card });
    }

    /// The cards that are neither held nor discarded. Each draw takes one by lot, so it has no order to hide.
    fn deck(&self) -> Vec<CardKind> {
        let left = |(card, row): (CardKind, &CardRow)| {
            let held = self.hand(ATTACKER).iter().chain(self.hand(DEFENDER));
            let out = held.chain(&self.hex_battle.discards).filter(|it| **it == card);
            std::iter::repeat_n(card, usize::from(*row.copies).saturating_sub(out.count()))
        };
        self.rules.cards().flat_map(left).collect()
    }

    pub(super) fn draw(&mut self, journal: &mut Journal, side: usize, count: usize) {
        let mut cards = Vec::new();
        let mut rolls = Vec::new();
        for _ in 0..count {
            if self.deck().is_empty() {
                self.hex_battle.discards.clear();
            }
            let deck = self.deck();
            let Some(roll) = (!deck.is_empty()).then(|| journal.roll_among(deck.len())) else {
                break;
            };
            cards.push(deck[roll.face()]);
            self.hand_mut(side).push(deck[roll.face()]);
            rolls.push(roll);
        }
        self.hand_mut(side).sort();
        if !cards.is_empty() {
            let seat = self.seat(side);
            self.tell(journal, FieldNews::Drew { seat, cards })
                .rolled(rolls)
                .only_for(Audience::of([seat]));
        }
    }

    /// Both hands are made up, as the enemy may have struck first.
    pub(super) fn refill(&mut self, journal: &mut Journal) {
        for side in [self.hex_battle.active, 1 - self.hex_battle.active] {
            let hand = usize::from(self.hex_battle.armies[side].hand);
            self.draw(journal, side, hand.saturating_sub(self.hand(side).len()));
        }
    }
}
