//! A campaign in play: it runs its stages until a seat must decide, and takes checked orders.

use super::journal::{Fresh, commit};
use super::players::StandingAnswer;
use super::record::StandingOrder;
use super::{
    Answer, Ask, Board, Chore, Digest, Files, GameId, Header, Level, Mechanic, Player, Record,
    RecordError, Rulebook, SeatView, View, state,
};
use crate::model::{
    Agenda, Audience, Calendar, Campaign, Change, Correspondence, Dice, Edition, Event, Frame,
    Global, Happening, LastTurn, MOST_TURNS, Month, Order, Outcome, Pace, Prompt, Question,
    Refusal, Resting, Seat, SeatId, Stack, Threshold, Unplayed, Viewer,
};

/// Far more stage runs than any real campaign makes between two prompts.
const MOST_RUNS: u32 = 200_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error("the order was refused: {0:?}")]
    Refused(Refusal),
    #[error("the sequence of play ran {MOST_RUNS} stages without asking anyone anything")]
    Runaway,
    #[error("{0}")]
    Record(String),
}

pub struct Game {
    pub(super) mechanics: Mechanic,
    pub(super) book: Rulebook,
    pub(super) record: Record,
    /// Orders taken back, the latest last.
    pub(super) undone: Vec<(SeatId, Order)>,
}

impl Game {
    /// Starts from a scenario's opening position and plays up to the first prompt.
    pub fn start(
        mechanics: Mechanic,
        header: Header,
        files: Files,
        mut opening: Vec<Change>,
    ) -> Result<Self, PlayError> {
        opening.extend(Self::bookkeeping(header.seed).map(Change::Set));
        let mut game = Self::resume(mechanics, Record::new(header, files, opening));
        game.run()?;
        Ok(game)
    }

    /// The part of an opening position that is the engine's, not the scenario's.
    pub(super) fn bookkeeping(seed: u64) -> [Global; 7] {
        let stack = Stack(vec![Frame::TURN]);
        [
            stack.into(),
            Edition(0).into(),
            Outcome::Undecided.into(),
            Dice::seeded(seed).into(),
            Agenda::default().into(),
            LastTurn(None).into(),
            Threshold::default().into(),
        ]
    }

    /// Takes up a record where it ends, by its recorded changes alone.
    pub fn resume(mechanics: Mechanic, record: Record) -> Self {
        let mut game =
            Self { mechanics, book: Rulebook::new(mechanics), record, undone: Vec::new() };
        game.book.world.init_resource::<Fresh>();
        game.rebuild();
        game
    }

    /// A new game that goes on from a moment of a record, with dice of its own.
    pub fn branch(
        mechanics: Mechanic,
        record: &Record,
        position: usize,
        seed: u64,
    ) -> Result<Self, RecordError> {
        let mut game = Self::resume(mechanics, record.cut(position)?);
        game.record.header =
            Header { id: GameId::fresh(), is_copy: false, seed, ..record.header.clone() };
        game.reseed(seed);
        Ok(game)
    }

    pub(super) fn rebuild(&mut self) {
        state::restore(&mut self.book.world, self.record.open.snapshot.iter().cloned());
        state::replay(&mut self.book.world, &self.record.open.events);
    }

    pub(super) fn board(&self) -> Board<'_> {
        Board::of(&self.book.world)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The rules say whether the computer's powers then count as unplayed.
    pub fn set_players(&mut self, players: Vec<Player>) {
        let board = self.board();
        let has_people = players.iter().any(Player::is_person);
        let attended = (self.book.set_up_rules().marks_unplayed)(board, has_people);
        let unplayed =
            board.ids::<Seat>().zip(&players).map(|(seat, it)| (seat, attended && !it.is_person()));
        let event = self.mark_unplayed(unplayed);
        self.record.header.players = players;
        self.agree(event);
    }

    /// For a run among computers, which leaves the record's players as they are.
    pub fn set_unplayed(&mut self, is_computer: impl Fn(SeatId) -> bool) {
        let is_marked = (self.book.set_up_rules().marks_unplayed)(self.board(), false);
        let seats = self.board().ids::<Seat>().filter(|_| is_marked);
        self.agree(self.mark_unplayed(seats.map(|seat| (seat, is_computer(seat)))));
    }

    fn mark_unplayed(&self, seats: impl Iterator<Item = (SeatId, bool)>) -> Event {
        let board = self.board();
        let mut event = Event::new(Happening::Agreed);
        for (seat, unplayed) in seats {
            let power = board.the::<Seat>(seat).power;
            match (unplayed, board.get::<Unplayed>(power)) {
                (true, None) => _ = event.put(power, Unplayed),
                (false, Some(_)) => _ = event.remove::<Unplayed>(power),
                _ => {}
            }
        }
        event
    }

    /// Hands these chores to the computer, and takes back any others.
    pub fn set_chores(&mut self, chores: Vec<(SeatId, Chore)>) {
        self.record.header.chores = chores;
    }

    pub fn standing_orders(&mut self) -> &mut Vec<StandingOrder> {
        &mut self.record.header.standing_orders
    }

    pub fn standing_answers(&mut self) -> &mut Vec<(SeatId, StandingAnswer)> {
        &mut self.record.header.standing_answers
    }

    /// Ends a monthly campaign after another month than its own last. Returns whether it could, as the
    /// month must not have passed.
    pub fn set_end(&mut self, last: Month) -> bool {
        let board = self.board();
        let mut event = Event::new(Happening::Agreed);
        let turn = u16::try_from(u32::from(self.calendar().turn) + last.since(board.month())).ok();
        let turn = turn.filter(|turn| {
            *turn <= MOST_TURNS
                && last >= board.month()
                && board.global::<Campaign>().pace == Pace::Months
        });
        turn.into_iter().for_each(|turn| _ = event.set(LastTurn(Some(turn))));
        self.agree(event);
        turn.is_some()
    }

    fn agree(&mut self, event: Event) {
        if !event.changes.is_empty() {
            self.interject(event);
        }
    }

    /// Records something that comes from outside the rules, so that nobody could foresee it.
    pub(super) fn interject(&mut self, event: Event) {
        commit(&mut self.book.world, Event { foreseen_by: Audience::NOBODY, ..event });
        self.file_events();
    }

    pub fn view(&self, viewer: Viewer) -> View {
        View::of(&self.book.world, viewer, Some(self.book.questions.clone()))
    }

    /// None for a seat that holds no prompt.
    pub fn seat_view(&self, seat: SeatId) -> Option<SeatView<'_>> {
        SeatView::of(self.board(), seat, &self.book.questions)
    }

    pub fn digest(&self) -> Digest {
        state::digest(&self.book.world)
    }

    pub fn calendar(&self) -> Calendar {
        *self.board().global()
    }

    /// The seats that hold a prompt. None, once the campaign is over.
    pub fn waiting(&self) -> impl Iterator<Item = SeatId> + '_ {
        self.board().ids::<Prompt>()
    }

    /// The first waiting seat that the computer is to answer for, and at what level.
    pub fn computer_waiting(&self) -> Option<(SeatId, Level)> {
        self.waiting().find_map(|seat| Some((seat, self.computer_for(seat)?)))
    }

    /// The level at which the computer answers what a seat is being asked: as its player, for a chore, or
    /// as the staff of one who plays by mail.
    pub fn computer_for(&self, seat: SeatId) -> Option<Level> {
        let prompt = *self.board().get::<Prompt>(seat)?;
        let is_left_to_staff = self.book.umpire_rules().is_left_to_staff;
        let as_staff = || is_left_to_staff(self.board(), Ask { seat, prompt }).then(Level::default);
        self.record.header.computer_for(seat, prompt.question).or_else(as_staff)
    }

    pub fn question(&self, seat: SeatId) -> Option<Question> {
        self.board().get::<Prompt>(seat).map(|prompt| prompt.question)
    }

    /// The same orders as [`View::choices`] gives, without the cost of making a view.
    pub fn choices(&self, seat: SeatId) -> Vec<Order> {
        self.book.questions.choices(self.board(), seat)
    }

    /// Whether one of these viewers knows something that the other may not.
    pub fn has_secret_between(&self, one: Viewer, other: Viewer) -> bool {
        state::snapshot(&self.book.world, one) != state::snapshot(&self.book.world, other)
    }

    /// Carries out an order and plays on to the next prompt. A refused order changes nothing.
    pub fn give(&mut self, seat: SeatId, order: Order) -> Result<(), PlayError> {
        self.carry_out(seat, order)?;
        self.undone.clear();
        Ok(())
    }

    fn carry_out(&mut self, seat: SeatId, order: Order) -> Result<(), PlayError> {
        let ask =
            self.book.questions.check(self.board(), seat, &order).map_err(PlayError::Refused)?;
        if self.record.is_due_for_sealing() && self.undo_point(seat).is_none() {
            self.seal();
        }
        let mut event = Event::new(Happening::Order { seat, order: order.clone() });
        event.only_for(Audience::of([seat]));
        if let Some(by_mail) = self.board().get::<Correspondence>(seat)
            && !by_mail.is_in_person
            && ask.prompt.question.is_for_marches()
        {
            event.put(seat, Correspondence { is_in_person: true, ..by_mail.clone() });
        }
        if let (Order::Rest(months), Some(auto_pass)) = (&order, self.book.auto_pass) {
            event.put(
                seat,
                (auto_pass.outlook)(
                    self.board().known_to(seat),
                    seat,
                    self.board().month().plus((*months).into()),
                ),
            );
            commit(&mut self.book.world, event);
        } else {
            self.obey(event, Answer { ask, order });
        }
        self.run()
    }

    pub(super) fn seal(&mut self) {
        self.record.seal(state::snapshot(&self.book.world, Viewer::Umpire));
    }

    /// For an answer that a seat left in advance, which no other could know of.
    pub(super) fn obey_in_secret(&mut self, event: Event, answer: Answer) {
        let witnesses = self.board().witnesses();
        witnesses.narrow(self.board().confidants(answer.ask.seat));
        self.obey(Event { foreseen_by: witnesses.remaining(), ..event }, answer);
    }

    pub(super) fn obey(&mut self, mut event: Event, answer: Answer) {
        if let Some(foiled) = self.foil(&answer) {
            commit(&mut self.book.world, event);
            return commit(&mut self.book.world, foiled);
        }
        event.remove::<Prompt>(answer.ask.seat);
        commit(&mut self.book.world, event);
        self.book.obey(answer);
    }

    /// Answers for the seats that have passed in advance, or wakes them.
    fn auto_pass(&mut self) {
        let Some(auto_pass) = self.book.auto_pass else { return };
        for seat in self.board().ids::<Resting>().collect::<Vec<_>>() {
            let Some(&prompt) =
                self.board().get::<Prompt>(seat).filter(|it| !it.question.is_in_passing())
            else {
                continue;
            };
            let ask = Ask { seat, prompt };
            let mut event = Event::new(Happening::Bookkeeping);
            match (auto_pass.answer)(self.board().known_to(seat), ask, self.board().the(seat)) {
                Some(order) => self.obey_in_secret(event, Answer { ask, order }),
                None => {
                    event.remove::<Resting>(seat);
                    commit(&mut self.book.world, event);
                }
            }
        }
    }

    pub(super) fn run(&mut self) -> Result<(), PlayError> {
        for _ in 0..MOST_RUNS {
            self.make_discoveries();
            let frame = self.board().global::<Stack>().0.last().copied();
            self.book.run(frame.expect("the turn is always on the stack").stage);
            self.auto_pass();
            if self.board().is_over() || (!self.open_mail() && self.waiting().next().is_some()) {
                self.file_events();
                return Ok(());
            }
        }
        self.book.world.resource_mut::<Fresh>().0.clear();
        self.rebuild();
        Err(PlayError::Runaway)
    }

    pub(super) fn file_events(&mut self) {
        self.dismiss_witnesses();
        self.record.open.events.append(&mut self.book.world.resource_mut::<Fresh>().0);
    }

    pub fn can_undo(&self, seat: SeatId) -> bool {
        self.undo_point(seat).is_some()
    }

    /// Returns whether there was an order to take back.
    pub fn undo(&mut self, seat: SeatId) -> bool {
        let Some(place) = self.undo_point(seat) else { return false };
        let taken_back = self.record.open.events.drain(place..).next();
        if let Some(Happening::Order { seat, order }) = taken_back.map(|event| event.what) {
            self.undone.push((seat, order));
        }
        self.rebuild();
        true
    }

    /// Gives again the order that this seat last took back. Returns whether there was one.
    pub fn redo(&mut self, seat: SeatId) -> bool {
        let undone = self.undone.pop_if(|(by, _)| *by == seat);
        undone.is_some_and(|(seat, order)| self.carry_out(seat, order).is_ok())
    }

    /// Makes the next dice show these faces.
    #[cfg(feature = "internals")]
    pub fn script_dice(&mut self, faces: &[u16]) {
        let dice = self.book.world.resource::<Dice>();
        self.change_dice(Dice { script: faces.to_vec(), ..*dice });
    }

    /// Changes the position behind the rules' back.
    #[cfg(feature = "internals")]
    pub fn tamper(&mut self, changes: Vec<Change>) {
        self.interject(Event { changes, ..Event::new(Happening::Bookkeeping) });
    }

    /// Plays on with other dice than the record's own.
    pub fn reseed(&mut self, seed: u64) {
        self.change_dice(Dice::seeded(seed));
    }

    fn change_dice(&mut self, dice: Dice) {
        let mut event = Event::new(Happening::DiceChanged);
        event.set(dice);
        self.interject(event);
    }

    /// An edit or a ruling can take away every answer to a prompt, as by closing a road. Its stage thinks again.
    pub(super) fn drop_dead_prompts(&mut self) -> Result<(), PlayError> {
        let mut event = Event::new(Happening::Bookkeeping);
        for seat in self.waiting().filter(|seat| self.choices(*seat).is_empty()) {
            event.remove::<Prompt>(seat);
        }
        if event.changes.is_empty() {
            return Ok(());
        }
        commit(&mut self.book.world, event);
        self.run()
    }
}
