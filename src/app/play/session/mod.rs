//! A game, the people and computers playing it, and what the window remembers about it.

mod focus;
mod keeping;
mod news;

use std::collections::VecDeque;

use bevy::prelude::Resource;

use self::focus::Focus;
use self::keeping::Keeping;
use super::Turn;
use super::ai_thread::{AiThread, Word};
use super::battle::BattleInput;
use super::counsel::Counsel;
use super::dialogs::Dialog;
use super::edits::Edits;
use super::hex_field::HexFieldInput;
use super::hot_seat::HotSeat;
use super::naval::NavalInput;
use super::orders::in_turn::MarchInput;
use super::orders::operations::RegimeInput;
use super::orders::standing;
use super::orders::written::WrittenOrdersInput;
use super::standing_answers;
use super::tidings::Tidings;
use super::umpire::{Pending, UmpireUi};
use crate::ai::{Advice, Reason};
use crate::app::file_dialog::FileChoice;
use crate::app::keeper::{Home, Whereabouts};
use crate::app::panels::cabinet::Cabinet;
use crate::app::panels::dispatches::Dispatches;
use crate::app::panels::selection::Selection;
use crate::app::play::orders::Controls;
use crate::app::preferences::Interruptions;
use crate::app::widgets::Notice;
use crate::app::{saves, setup};
use crate::engine::{Chore, Dispatch, Game, PlayError, Player, Record, RecordError};
use crate::model::{
    Battle, Date, FieldOrder, Intervention, Lesson, Month, Order, ProvinceId, Question, Round,
    Ruling, Seat, SeatId, Text, Viewer,
};
use crate::report::alarms::Alarm;
use crate::report::{refusals, second_thoughts, words};
use crate::rules::battle;
use crate::scenario::{self, Origin, Scenario, Settings, StartError};

/// The most orders that computers give in one frame.
const ORDERS_A_FRAME: usize = 300;

#[derive(Resource)]
pub struct Session {
    pub(super) game: Game,
    pub(super) hot_seat: HotSeat,
    ai_thread: Option<AiThread>,
    pub(super) counsel: Counsel,
    /// Seconds until play goes on.
    rest: f32,
    /// The computers play without resting until a person is next needed.
    hurrying: bool,
    /// That was asked for on the hex field, and ends with its battle.
    pub(super) hurries_battle: bool,
    /// Who has each seat again, when the computer has finished the battle on the field.
    lent_for_battle: Option<Vec<Player>>,
    /// So much moves in a round that play rests only on great battles.
    crowded: bool,

    /// How many of the record's events have been looked at, and the news in those not yet shown.
    told: usize,
    fresh: Vec<Dispatch>,
    stale: bool,
    pub(super) news: Dispatches,
    tidings: Tidings,
    /// Those of the side whose view is shown.
    pub(super) alarms: Vec<Alarm>,
    pub(super) interruptions: Interruptions,
    /// What the player last agreed to give up. He is not asked about the very same again.
    pub(super) accepted_loss: Option<String>,
    /// Read from the whole record when the end is first shown.
    pub(super) great_moments: Option<Vec<(Date, String)>>,
    pub(super) reports: VecDeque<Dispatch>,
    /// Of battles that were reported while one who fought them was looking away.
    unseen_reports: Vec<(Player, Dispatch)>,
    /// Why the computer gave its last order. It is told only for refusing a person's offer.
    pub(super) last_reason: Option<(SeatId, Reason)>,
    /// The last thing done was to take an order back, so no standing answer is given.
    pub(super) has_undone: bool,
    pub(super) selection: Selection,
    /// The provinces that each seat has chosen in this round's moves.
    pub(super) visits: Vec<(Round, SeatId, ProvinceId)>,
    /// The place and the question that the side panel was last about.
    pub(super) panel_subject: (Option<ProvinceId>, Option<Question>),
    /// Whether a leader who could go with the chosen corps does.
    pub(super) attach: bool,
    pub(super) draft: BattleInput,
    pub(super) march_input: MarchInput,
    pub(super) naval_input: NavalInput,
    pub(super) orders_input: WrittenOrdersInput,
    pub(super) regime_input: RegimeInput,
    pub(super) hex_input: HexFieldInput,
    pub(super) cabinet: Cabinet,
    pub(super) desk: UmpireUi,
    /// The file dialog for a copy of the game.
    pub(super) copy_choice: FileChoice,
    pub(super) pending: Option<Pending>,
    /// A province to choose and bring into view.
    pub(super) look_at: Option<ProvinceId>,
    /// The eyes that the map was last turned for, and to what.
    attended: Option<(Viewer, Focus)>,
    pub(super) dialog: Option<Dialog>,
    /// A line for the player, until their next order.
    pub(super) notice: Option<Notice>,
    pub(super) edits: Edits,
    /// Those that are still to be given.
    pub lessons: Vec<Lesson>,
    /// The title of the one on the screen, with the question and the round that it came up at.
    pub(super) lesson_in_hand: Option<(Text, Question, Round)>,

    /// Something about the game's file that must be read before play goes on.
    pub(super) alert: Option<String>,
    pub(super) keeping: Keeping,
}

impl Session {
    fn new(mut game: Game, whereabouts: Whereabouts) -> Self {
        let view = game.view(Viewer::Public);
        if game.record().header.players.len() != view.board().ids::<Seat>().count() {
            game.set_players(setup::seating(view.board(), |side, _| Some(side)));
        }
        let told = game.record().len();
        Self {
            hot_seat: HotSeat::default(),
            ai_thread: None,
            counsel: Counsel::default(),
            rest: 0.0,
            hurrying: false,
            hurries_battle: false,
            lent_for_battle: None,
            crowded: Controls::usual(view.board()) == Controls::Operations,
            told,
            fresh: Vec::new(),
            stale: true,
            news: Dispatches::default(),
            tidings: Tidings::from_now_on(game.record()),
            alarms: Vec::new(),
            interruptions: Interruptions::default(),
            accepted_loss: None,
            great_moments: None,
            reports: VecDeque::new(),
            unseen_reports: Vec::new(),
            last_reason: None,
            has_undone: false,
            selection: Selection::Nothing,
            visits: Vec::new(),
            panel_subject: (None, None),
            attach: true,
            draft: BattleInput::default(),
            march_input: MarchInput::default(),
            naval_input: NavalInput::default(),
            orders_input: WrittenOrdersInput::default(),
            regime_input: RegimeInput::default(),
            hex_input: HexFieldInput::default(),
            cabinet: Cabinet::default(),
            desk: UmpireUi::default(),
            copy_choice: Default::default(),
            pending: None,
            look_at: None,
            attended: None,
            dialog: view.board().is_over().then_some(Dialog::End),
            notice: None,
            edits: Edits::new(false),
            lessons: Vec::new(),
            lesson_in_hand: None,
            alert: None,
            keeping: Keeping::new(game.record(), whereabouts),
            game,
        }
    }

    pub fn begin(
        scenario: &Scenario,
        settings: &Settings,
        players: Vec<Player>,
        end: Option<Month>,
    ) -> Result<Self, StartError> {
        let mut game = scenario.start(setup::seed(), settings)?;
        game.set_players(players);
        end.into_iter().for_each(|last| _ = game.set_end(last));
        let tidings = Tidings::for_new_game(scenario, game.view(Viewer::Public).board());
        Ok(Self { edits: Edits::new(true), tidings, ..Self::unsaved(game) })
    }

    fn unsaved(game: Game) -> Self {
        let name = saves::path_for(&saves::title(game.record()));
        Self::new(game, Whereabouts::Like(name))
    }

    /// As the first side, against the computer.
    pub fn solo(scenario: &Scenario, settings: &Settings) -> Result<Self, StartError> {
        let opening = scenario.start(0, settings)?.view(Viewer::Public);
        Self::begin(
            scenario,
            settings,
            setup::seating(opening.board(), |side, _| (side == 0).then_some(0)),
            None,
        )
    }

    /// A new game from a moment of a record. It opens by asking who plays.
    pub fn branch(record: &Record, position: usize) -> Result<Self, RecordError> {
        // The players have seen the record's dice.
        let seed = Some(setup::seed()).filter(|it| *it != record.header.seed);
        let game = scenario::branch(record, position, seed.unwrap_or(record.header.seed ^ 1))?;
        let mut session = Self::unsaved(game);
        session.dialog = Some(Dialog::players(&session));
        Ok(session)
    }

    /// A game that was never set up in the window gets one person to a side.
    pub fn resumed(mut record: Record, home: Home) -> Self {
        if !record.carry_on() {
            return Self::new(scenario::resume(record), Whereabouts::At(home));
        }
        let name = saves::path_for(&saves::title(&record));
        let beside = home.path.with_file_name(name.file_name().unwrap_or_default());
        let mut session = Self::new(scenario::resume(record), Whereabouts::Like(beside));
        session.notice =
            Some(Notice::Done("This copy stays as it is. Play goes on in a new file.".into()));
        session
    }

    /// Whether the game has no file of its own yet, as when it was opened from a copy.
    pub fn is_homeless(&self) -> bool {
        self.keeping.path.is_none()
    }

    pub fn warn(&mut self, line: String) {
        self.notice = Some(Notice::Trouble(line));
    }

    /// Where the scenario's files are, if they are still there.
    pub fn origin(&self) -> Option<Origin> {
        Origin::find(&self.game.record().header.origin).ok()
    }

    /// Has the map and panels made afresh.
    pub fn touch(&mut self) {
        self.stale = true;
    }

    pub(super) fn is_stale(&self) -> bool {
        self.stale
    }

    /// The seat that the person at the screen may answer for now.
    pub(super) fn deciding(&self) -> Option<SeatId> {
        let Viewer::Seat(seat) = self.hot_seat.eyes() else { return None };
        let asked = self.game.question(seat).is_some() && self.game.computer_for(seat).is_none();
        (asked && !self.stale && self.ai_thread.is_none()).then_some(seat)
    }

    /// Whether something lies over the game, which waits meanwhile.
    pub(super) fn is_covered(&self) -> bool {
        self.dialog.is_some()
            || self.pending.is_some()
            || self.alert.is_some()
            || !self.reports.is_empty()
    }

    pub(super) fn hurry(&mut self) {
        (self.hurrying, self.rest) = (true, 0.0);
    }

    /// Seats these players. If that is `for_battle`, it lasts only until the field is decided.
    pub(super) fn reseat(&mut self, players: Vec<Player>, for_battle: bool) {
        self.lent_for_battle = for_battle.then(|| self.game.record().header.players.clone());
        self.game.set_players(players);
        self.hot_seat.clear();
        self.catch_up();
    }

    /// Gives the screen to the umpire, or back to the players.
    pub fn seat_the_umpire(&mut self, is_seated: bool) {
        self.hot_seat.give_to_umpire(is_seated);
        self.selection = Selection::Nothing;
        self.notice = None;
        self.forget_focus();
        self.touch();
    }

    /// A commander need not be asked how to settle a battle that the other has sent to the table.
    fn needless_method(&self) -> Option<Intervention> {
        self.game.waiting().find_map(|seat| {
            let view = self.game.seat_view(seat)?;
            Some(Intervention::Order(seat, battle::needless_method(view.board, view.ask)?))
        })
    }

    /// A person who can only stand and take an attack, and has nobody to hide that from.
    fn idle_defender(&self) -> Option<SeatId> {
        let seat = self.game.waiting().next()?;
        let header = &self.game.record().header;
        let alone = header.player(seat).is_person() && !header.has_company() && !self.desk.by_hand;
        let receives = alone
            && self.ai_thread.is_none()
            && self.game.question(seat) == Some(Question::Receive);
        let is_no_answer =
            |it: &Order| matches!(it, Order::Pass | Order::Tactics(FieldOrder::Discard(_)));
        (receives && self.game.choices(seat).iter().all(is_no_answer)).then_some(seat)
    }

    /// Laurels that are won in the campaign's last battle can change nothing.
    fn idle_laurels(&self) -> Option<Intervention> {
        let seat = self.game.seat_view(self.game.waiting().next()?)?;
        let board = seat.board;
        let is_idle = seat.ask.prompt.question == Question::Reward
            && self.game.computer_waiting().is_none()
            && !self.desk.by_hand
            && self.game.calendar().turn == board.last_turn()
            && board.ids::<Battle>().count() == 1;
        let order = is_idle.then(|| seat.choices().into_iter().next())??;
        Some(Intervention::Order(seat.ask.seat, order))
    }

    /// Lets computers move and the screen change hands. Returns whether more is to come unasked.
    pub(super) fn advance(&mut self, seconds: f32) -> bool {
        for _ in 0..ORDERS_A_FRAME {
            if self.is_covered() {
                return false;
            }
            if self.rest > 0.0 {
                self.rest -= seconds;
                return true;
            }
            if let Some(seat) = self.idle_defender() {
                self.perform(Intervention::Order(seat, Order::Pass), &[]);
                continue;
            }
            if self.ai_thread.is_none() && self.game.computer_waiting().is_none() {
                if let Some(answer) = self.idle_laurels().or_else(|| self.needless_method()) {
                    self.perform(answer, &[]);
                    continue;
                }
                if standing_answers::give(self) {
                    continue;
                }
                self.hurrying = false;
                if self.hot_seat.hand_over(&self.game) {
                    (self.selection, self.draft, self.stale) =
                        (Selection::Nothing, BattleInput::default(), true);
                    self.catch_up_on_battles();
                }
                if standing::march_on(self) {
                    continue;
                }
                return false;
            }
            let ai_thread = self
                .ai_thread
                .get_or_insert_with(|| AiThread::new(self.game.record().clone(), None));
            let given = match ai_thread.word() {
                Word::Thinking => return true,
                Word::Done => {
                    (self.ai_thread, self.stale) = (None, true);
                    self.keep();
                    continue;
                }
                Word::Order(seat, Advice { order, reason }) => {
                    self.last_reason = Some((seat, reason));
                    self.game.give(seat, order).map_err(|cause| words::sentence(&cause.to_string()))
                }
                Word::Failed => Err("The computer cannot go on. Take its seat to carry on.".into()),
            };
            if let Err(cause) = given {
                self.notice = Some(Notice::trouble(cause));
                return false;
            }
            self.take_in_news();
            // Play may now stand still behind a report, or be over.
            if self.is_covered() { self.keep() } else { self.keep_now_and_then() }
        }
        true
    }

    /// Gives the gold button's order, or first asks about what it would throw away.
    pub(super) fn give_usual(&mut self, turn: Turn, order: Order) {
        let seat = turn.view.seat_view().filter(|_| self.interruptions.second_thoughts);
        let loss = seat.and_then(|seat| second_thoughts::before(seat, &order));
        match loss.filter(|loss| self.accepted_loss.as_ref() != Some(loss)) {
            Some(loss) => self.dialog = Some(Dialog::SecondThoughts(order, loss)),
            None => {
                self.selection = Selection::Nothing;
                self.give(turn, order);
            }
        }
    }

    /// Gives an order for the person at the screen.
    pub(super) fn give(&mut self, turn: Turn, order: Order) {
        let ends_move = (turn.prompt.question, &order) == (Question::Move, &Order::Pass);
        if ends_move && self.game.record().header.chores.contains(&(turn.seat, Chore::Supply)) {
            self.catch_up();
            self.ai_thread = Some(AiThread::new(self.game.record().clone(), Some(turn.seat)));
            return;
        }
        if matches!(order, Order::Rest(_)) {
            self.hurry();
        }
        self.notice = None;
        self.has_undone = false;
        self.attempt(Intervention::Order(turn.seat, order));
    }

    /// Does an intervention, or first asks for its dice if they are rolled at the table.
    pub(super) fn attempt(&mut self, intervention: Intervention) {
        match self
            .desk
            .by_hand
            .then(|| Pending::dice(self, intervention.clone(), Vec::new()))
            .flatten()
        {
            Some(dice) => self.pending = Some(dice),
            None => self.perform(intervention, &[]),
        }
    }

    pub(super) fn perform(&mut self, intervention: Intervention, faces: &[u16]) {
        let reseats = matches!(
            intervention,
            Intervention::Rule(Ruling::Seat { .. } | Ruling::Back { .. }, _)
        );
        match self.game.perform(intervention, faces, self.hot_seat.eyes()) {
            Err(error) => self.refuse(&error),
            Ok(()) if reseats => {
                // Going back may leave the record as long as it was.
                self.keeping.mark_unsaved();
                self.hot_seat.clear();
                self.desk = UmpireUi::by_hand(self.desk.by_hand);
            }
            Ok(()) => {}
        }
        (self.draft, self.attach) = (BattleInput::default(), true);
        self.catch_up();
    }

    pub(super) fn refuse(&mut self, error: &PlayError) {
        self.notice = Some(Notice::Trouble(refusals::of_play(
            self.game.view(self.hot_seat.eyes()).board(),
            error,
        )));
    }

    pub(super) fn undo(&mut self, seat: SeatId) {
        if self.game.undo(seat) {
            self.has_undone = true;
            self.catch_up();
        }
    }

    pub(super) fn redo(&mut self, seat: SeatId) {
        if self.game.redo(seat) {
            self.catch_up();
        }
    }

    /// Follows a change to the game that the computer did not make, and so has not foreseen.
    pub(super) fn catch_up(&mut self) {
        (self.ai_thread, self.counsel) = (None, Counsel::default());
        self.take_in_news();
        self.keep();
    }
}
