//! A copy of a campaign for trying things out, made only of what one seat knows.

use std::collections::{BTreeMap, BTreeSet};

use super::journal::commit;
use super::{Answer, Board, Files, Game, Header, Mechanic, PlayError, Record, SeatView, state};
use crate::model::{
    Amendment, AnyFact, Change, Dice, Event, FactKind, Global, GlobalKind, Happening, Id, Order,
    SeatId,
};

/// It has no fog, keeps no record, and can be wound back to where it began.
pub struct Sandbox {
    game: Game,
    facts: BTreeMap<Id, Vec<AnyFact>>,
    globals: Vec<Global>,
}

impl Sandbox {
    /// What the seat does not know is missing from it, until [`Self::begin`] is given a guess.
    pub fn new(mechanics: Mechanic, seat_view: SeatView) -> Self {
        let board = seat_view.board;
        let mut opening = state::snapshot(board.world, board.viewer);
        opening.retain(|change| match change {
            Change::Put(_, fact) => {
                !matches!(fact.kind(), FactKind::Watchers | FactKind::Sightings)
            }
            _ => true,
        });
        let mut facts = BTreeMap::<_, Vec<_>>::new();
        let mut globals = vec![Dice::seeded(0).into()];
        for change in &opening {
            match change {
                Change::Put(id, fact) => facts.entry(*id).or_default().push(fact.clone()),
                Change::Set(global) => globals.push(global.clone()),
                _ => {}
            }
        }
        for kind in GlobalKind::ALL {
            if globals.iter().all(|global| global.kind() != *kind) {
                globals.extend(kind.default());
            }
        }
        opening.extend(globals.iter().cloned().map(Change::Set));
        let game = Game::resume(mechanics, Record::new(Header::default(), Files::new(), opening));
        Self { game, facts, globals }
    }

    /// Goes back to the beginning, with a guess at the secrets.
    pub fn begin(&mut self, guess: Vec<Change>) -> Result<(), PlayError> {
        self.wind_back();
        self.game.interject(Event { changes: guess, ..Event::new(Happening::Bookkeeping) });
        self.game.drop_dead_prompts()
    }

    /// It puts back only what has been changed, which is far less than a whole map.
    fn wind_back(&mut self) {
        let mut entities = BTreeSet::new();
        let mut globals = Vec::new();
        let events = std::mem::take(&mut self.game.record.open.events);
        for change in events.iter().flat_map(|event| &event.changes) {
            entities.extend(change.entity());
            let global = match change {
                Change::Set(global) => Some(global.kind()),
                Change::Amend(Amendment::Fired(_)) => Some(GlobalKind::Fired),
                _ => None,
            };
            globals.extend(global.filter(|kind| !globals.contains(kind)));
        }
        let world = &mut self.game.book.world;
        for id in entities {
            state::apply(world, Change::Despawn(id));
            for fact in self.facts.get(&id).into_iter().flatten() {
                state::apply(world, Change::Put(id, fact.clone()));
            }
        }
        for global in self.globals.iter().filter(|it| globals.contains(&it.kind())) {
            state::apply(world, Change::Set(global.clone()));
        }
    }

    pub fn board(&self) -> Board<'_> {
        self.game.board()
    }

    pub fn seat_view(&self, seat: SeatId) -> Option<SeatView<'_>> {
        self.game.seat_view(seat)
    }

    /// Carries out an order with dice from this seed. Two trials that are given the same seed for the
    /// same occasion have the same luck in it, whatever went before.
    pub fn give(&mut self, seat: SeatId, order: Order, seed: u64) -> Result<(), PlayError> {
        let book = &self.game.book;
        let ask = book.questions.check(self.board(), seat, &order).map_err(PlayError::Refused)?;
        let mut event = Event::new(Happening::Bookkeeping);
        event.set(Dice::seeded(seed));
        commit(&mut self.game.book.world, event);
        self.game.obey(Event::new(Happening::Bookkeeping), Answer { ask, order });
        self.game.run()
    }
}
