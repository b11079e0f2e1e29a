//! What an umpire does to a game: results out of turn, rulings and letters.

use std::collections::BTreeSet;

use super::journal::commit;
use super::table_dice::TableDice;
use super::{Answer, Ask, Game, PlayError, Player};
use crate::model::{
    Amendment, Correspondence, Dice, Event, Happening, Id, Intervention, MailedOrders, Order,
    Prompt, Refusal, Ruling, Seat, SeatId, TableBattle, UmpireRefusal, Viewer,
};

impl Game {
    /// A copy to try something on.
    pub(super) fn trial(&self) -> Self {
        Self::resume(self.mechanics, self.record.clone())
    }

    /// Whether an intervention may be done, and if not, why.
    pub fn allows(&self, intervention: &Intervention) -> Result<(), Refusal> {
        match intervention {
            Intervention::Order(seat, order) => {
                self.book.questions.check(self.board(), *seat, order).map(drop)
            }
            _ => (self.book.umpire_rules().check)(self.board(), intervention),
        }
    }

    pub(super) fn enact(&mut self, mut intervention: Intervention) -> Result<(), PlayError> {
        if let Intervention::Rule(Ruling::Absent { excused, .. }, _) = &mut intervention {
            let players = self.board().ids::<Seat>().zip(&self.record.header.players);
            excused.extend(players.filter(|it| !it.1.is_person()).map(|it| it.0));
        }
        self.allows(&intervention).map_err(PlayError::Refused)?;
        match intervention {
            Intervention::Order(seat, order) => return self.give(seat, order),
            Intervention::Result(battle, order) => {
                let host = self.board().the::<TableBattle>(battle).host;
                // On a copy, as the result can be judged only once its battle is at hand.
                let mut resumed = self.trial();
                if let Some(table) = self.book.world.remove_resource::<TableDice>() {
                    resumed.book.world.insert_resource(table);
                }
                resumed.book.enact(Intervention::Result(battle, order.clone()));
                resumed.file_events();
                resumed.give(host, order)?;
                *self = resumed;
                return Ok(());
            }
            Intervention::Rule(Ruling::Back { step }, _) => self.go_back(step)?,
            _ if self.record.is_due_for_sealing() => self.seal(),
            _ => {}
        }
        self.undone.clear();
        self.book.enact(intervention.clone());
        self.file_events();
        if let Intervention::Rule(Ruling::Seat { seat, person }, _) = intervention {
            self.hand_over(seat, person.map_or(Player::default(), Player::Person));
        }
        if self.open_mail() {
            return self.run();
        }
        self.file_events();
        self.drop_dead_prompts()
    }

    fn hand_over(&mut self, seat: SeatId, to: Player) {
        let header = &self.record.header;
        let player = |other: SeatId| match () {
            () if other == seat => to,
            () if header.players.is_empty() => Player::Person(Id::from(other).0 as u8),
            () => header.player(other),
        };
        self.set_players(self.board().ids::<Seat>().map(player).collect());
    }

    /// The dice to come are new ones, as the players have seen the old.
    fn go_back(&mut self, step: u32) -> Result<(), PlayError> {
        let events = self.record.events().map_err(|cause| PlayError::Record(cause.to_string()))?;
        let told = (0..).zip(&events).filter(|(_, event)| event.is_news_to(Viewer::Umpire));
        let place = step.checked_sub(1).and_then(|step| told.clone().nth(step as usize));
        let earlier = place.map(|(place, _)| self.record.before(place + 1)).transpose();
        let earlier = earlier.map_err(|cause| PlayError::Record(cause.to_string()))?.flatten();
        let refusal = PlayError::Refused(UmpireRefusal::NoSuchStep(told.count()).into());
        let seed = self.book.world.resource::<Dice>().seed.wrapping_add(events.len() as u64);
        self.record = earlier.ok_or(refusal)?;
        self.rebuild();
        self.set_players(self.record.header.players.clone());
        self.reseed(seed);
        Ok(())
    }

    /// Answers one prompt from a seat's letters. Returns whether it did.
    pub(super) fn open_mail(&mut self) -> bool {
        let umpire_rules = self.book.umpire_rules();
        for seat in self.board().ids::<MailedOrders>().collect::<Vec<_>>() {
            let bag = self.board().the::<MailedOrders>(seat);
            if bag.round != self.board().round() {
                let lapsed = (umpire_rules.lapse)(seat, bag);
                commit(&mut self.book.world, lapsed);
            }
        }
        let board = self.board();
        let writers = board.ids::<MailedOrders>().chain(board.ids::<Correspondence>());
        for seat in writers.collect::<BTreeSet<_>>() {
            let board = self.board();
            let questions = &self.book.questions;
            let Some(&prompt) = board.get::<Prompt>(seat) else { continue };
            let ask = Ask { seat, prompt };
            let known = board.seen_by(Viewer::Seat(seat));
            let judge = |order: &Order| questions.check(board, seat, order).map(drop);
            if let Some((order, reply)) = (umpire_rules.read_letters)(known, ask, &judge) {
                let mut event = Event::new(Happening::Bookkeeping);
                if let Some(reply) = reply {
                    event.amend(Amendment::Replied(seat, reply));
                }
                self.obey_in_secret(event, Answer { ask, order });
                return true;
            }
        }
        false
    }
}
