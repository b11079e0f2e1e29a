//! What an umpire does to a game: results out of turn, rulings, letters, dice rolled by hand, and
//! trying any of them first.

use super::journal::{Casts, commit};
use super::{Answer, Ask, Dispatch, Game, PlayError, Player, View};
use crate::model::*;

/// What a deed would lead to, up to the first die.
pub struct Foresight {
    pub news: Vec<Dispatch>,
    /// For naming what the news speaks of.
    pub view: View,
}

impl Game {
    /// Does a deed and plays on to the next prompt, with the first dice showing these faces. A nought
    /// leaves that die to the program. A refused deed changes nothing.
    pub fn perform(&mut self, deed: Deed, faces: &[u16]) -> Result<(), PlayError> {
        if !faces.is_empty() {
            let casts = self.casts(deed.clone(), faces)?;
            let refused = |refusal: DeskRefusal| Err(PlayError::Refused(refusal.into()));
            let dice = (1..).zip(casts.iter().zip(faces));
            if let Some((die, (cast, _))) = dice.clone().find(|(_, it)| *it.1 > it.0.sides) {
                return refused(DeskRefusal::Face { die, sides: cast.sides });
            } else if casts.len() < faces.len() {
                return refused(DeskRefusal::SpareDice { rolled: casts.len() });
            }
            self.type_dice(faces);
        }
        self.enact(deed)
    }

    /// The dice that a deed would roll, were the first to show these faces.
    pub fn casts(&self, deed: Deed, faces: &[u16]) -> Result<Vec<Cast>, PlayError> {
        let mut trial = self.trial();
        trial.type_dice(faces);
        trial.book.world.init_resource::<Casts>();
        trial.enact(deed)?;
        Ok(trial.book.world.remove_resource::<Casts>().unwrap_or_default().0)
    }

    /// What a viewer would be told of a deed, until a die is rolled or a battle is closed.
    pub fn foresee(&self, deed: Deed, viewer: Viewer) -> Result<Foresight, PlayError> {
        let mut trial = self.trial();
        // Other seats' letters are their secret, and so is what they would lead to.
        let mut unposted = Event::new(Happening::Bookkeeping);
        self.board().ids::<Postbag>().for_each(|seat| _ = unposted.remove::<Postbag>(seat));
        commit(&mut trial.book.world, unposted);
        trial.file_events();
        trial.seal();
        trial.enact(deed)?;
        let closes = |change: &Change| matches!(change, Change::Despawn(id) if self.board().has::<Battle>((*id).into()));
        let certain = |event: &&Event| event.rolls.is_empty() && !event.changes.iter().any(closes);
        let events = trial.record.open.events.iter().take_while(certain);
        let news = events.filter_map(|event| Dispatch::of(event, viewer)).collect();
        Ok(Foresight { news, view: trial.view(viewer) })
    }

    fn trial(&self) -> Self {
        Self::resume(self.mechanics, self.record.clone())
    }

    fn type_dice(&mut self, faces: &[u16]) {
        let typed = faces.iter().filter(|face| **face > 0).count();
        let mut event =
            Event::new(DeskNews::DiceTyped(typed.try_into().unwrap_or(u16::MAX)).into());
        event.set(Dice { script: faces.to_vec(), ..*self.book.world.resource::<Dice>() });
        commit(&mut self.book.world, event);
        self.file_events();
    }

    /// Whether a deed may be done, and if not, why.
    pub fn allows(&self, deed: &Deed) -> Result<(), Refusal> {
        match deed {
            Deed::Order(seat, order) => self.book.desks.check(self.board(), *seat, order).map(drop),
            _ => (self.book.office().check)(self.board(), deed),
        }
    }

    fn enact(&mut self, mut deed: Deed) -> Result<(), PlayError> {
        if let Deed::Rule(Ruling::Absent { excused, .. }, _) = &mut deed {
            let players = self.board().ids::<Seat>().zip(&self.record.header.players);
            excused.extend(players.filter(|it| !it.1.is_person()).map(|it| it.0));
        }
        self.allows(&deed).map_err(PlayError::Refused)?;
        match deed {
            Deed::Order(seat, order) => return self.give(seat, order),
            Deed::Result(battle, order) => {
                let host = self.board().the::<Fixture>(battle).host;
                // On a copy, as the result can be judged only once its battle is at hand.
                let mut resumed = self.trial();
                if self.book.world.contains_resource::<Casts>() {
                    resumed.book.world.init_resource::<Casts>();
                }
                resumed.book.enact(Deed::Result(battle, order.clone()));
                resumed.file_events();
                resumed.give(host, order)?;
                *self = resumed;
                return Ok(());
            }
            Deed::Rule(Ruling::Back { step }, _) => self.go_back(step)?,
            _ if self.record.is_due_for_sealing() => self.seal(),
            _ => {}
        }
        self.undone.clear();
        self.book.enact(deed.clone());
        self.file_events();
        if let Deed::Rule(Ruling::Seat { seat, person }, _) = deed {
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
        let refusal = PlayError::Refused(DeskRefusal::NoSuchStep(told.count()).into());
        let seed = self.book.world.resource::<Dice>().seed.wrapping_add(events.len() as u64);
        self.record = earlier.ok_or(refusal)?;
        self.rebuild();
        self.set_players(self.record.header.players.clone());
        self.reseed(seed);
        Ok(())
    }

    /// Answers one prompt from a seat's letters. Returns whether it did.
    pub(super) fn open_mail(&mut self) -> bool {
        let office = self.book.office();
        for seat in self.board().ids::<Postbag>().collect::<Vec<_>>() {
            let (board, desks) = (self.board(), &self.book.desks);
            let bag = board.the::<Postbag>(seat);
            if bag.round != board.round() {
                let lapsed = (office.lapse)(seat, bag);
                commit(&mut self.book.world, lapsed);
                continue;
            }
            let Some(&prompt) = board.get::<Prompt>(seat) else { continue };
            let (ask, known) = (Ask { seat, prompt }, board.seen_by(Viewer::Seat(seat)));
            let judge = |order: &Order| desks.check(known, seat, order).map(drop);
            if let Some((order, left)) = (office.clerk)(known, ask, bag, &judge) {
                let mut event = Event::new(Happening::Bookkeeping);
                event.put(seat, left);
                self.obey(event, Answer { ask, order });
                return true;
            }
        }
        false
    }
}
