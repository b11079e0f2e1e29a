//! Passing one screen between people, behind a curtain when a secret is at stake.

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Context, vec2};

use crate::app::setup::player_name;
use crate::app::theme::{ACCENT, FRAME};
use crate::app::widgets::{self, aside, strong};
use crate::engine::{Board, Game};
use crate::model::{Question, Seat, SeatId, Viewer};
use crate::report::{stories, words};

#[derive(Default)]
pub struct HotSeat {
    /// The umpire has the screen, and sees all. It stays with him, whoever is asked.
    is_umpires: bool,
    /// The seat whose view is on screen.
    showing: Option<SeatId>,
    /// The seat that the curtain is down for.
    awaited: Option<SeatId>,
    /// Something has happened since that seat's last order.
    has_recap: bool,
    /// On the hex field between people: the question at which the hand on screen was turned up.
    hand_up: Option<Question>,
    /// The curtain is only a warning to look away, as its seat had the screen already. It then rises by
    /// itself, when these seconds have run out.
    countdown: Option<f32>,
    /// When the curtain was first drawn.
    fell_at: Option<Instant>,
}

/// The last player may press Enter once too often, so for this long it does not raise the curtain.
const DEAF_TO_ENTER: Duration = Duration::from_secs(1);
const WARNING_SECONDS: f32 = 3.0;

/// Whether the answer is picked from a hand of cards.
fn needs_hand(question: Question) -> bool {
    matches!(question, Question::Command | Question::Discard)
}

pub enum Curtain {
    Down,
    Raised,
    /// Raised on what has happened since this seat's last order.
    Recap(SeatId),
    /// Raised by the umpire, for himself.
    Umpire,
}

impl HotSeat {
    pub fn eyes(&self) -> Viewer {
        let unseated = if self.is_umpires { Viewer::Umpire } else { Viewer::Public };
        self.showing.map_or(unseated, Viewer::Seat)
    }

    pub fn is_umpires(&self) -> bool {
        self.is_umpires
    }

    pub fn give_to_umpire(&mut self, is_umpires: bool) {
        *self = Self { is_umpires, ..Self::default() };
    }

    /// Takes the screen from whichever player has it.
    pub fn clear(&mut self) {
        self.give_to_umpire(self.is_umpires);
    }

    pub fn is_hand_up(&self) -> bool {
        self.hand_up.is_some()
    }

    /// Drops the curtain, to rise on the cards of the seat at the screen.
    pub fn turn_up_hand(&mut self) {
        self.awaited = self.showing.take();
        self.has_recap = false;
        self.countdown = Some(WARNING_SECONDS);
    }

    /// Lays down a hand that was turned up only for a look. Returns whether there was one.
    pub fn end_look(&mut self) -> bool {
        self.hand_up.take_if(|question| !needs_hand(*question)).is_some()
    }

    /// Lays a hand face down, unless its seat is still choosing from it.
    pub fn lower_hand(&mut self, game: &Game) {
        let asked = self.showing.and_then(|seat| game.question(seat));
        self.hand_up.take_if(|question| !needs_hand(*question) || asked != Some(*question));
    }

    /// Turns to the next seat that a person must answer for. Returns whether anything changed.
    pub fn hand_over(&mut self, game: &Game) -> bool {
        let header = &game.record().header;
        let here = self.showing.map(|seat| header.player(seat));
        // Whoever is at the screen answers first.
        let distance =
            |seat: &SeatId| (Some(*seat) != self.showing, Some(header.player(*seat)) != here);
        let next = game.waiting().min_by_key(distance).filter(|_| !self.is_umpires);
        let Some(next) = next else { return false };
        let person = header.player(next);
        let company = header.players.iter().any(|other| other.is_person() && *other != person);
        let wants_hand = company && game.question(next).is_some_and(needs_hand);
        if self.awaited == Some(next) {
            return false;
        }
        if self.showing == Some(next) && (self.is_hand_up() || !wants_hand) {
            return false;
        }
        self.hand_up = None;
        self.countdown = None;
        if wants_hand && here == Some(person) {
            self.showing = Some(next);
            self.turn_up_hand();
            return true;
        }
        // The field is in plain view, with the cards face down.
        let on_field = !wants_hand && game.question(next).is_some_and(Question::is_tactical);
        let secret = || {
            let asked_in_secret = game
                .view(Viewer::Seat(next))
                .prompt()
                .is_some_and(|(_, it)| it.question.is_secret());
            wants_hand
                || asked_in_secret
                || game.has_secret_between(self.eyes(), Viewer::Seat(next))
        };
        (self.showing, self.awaited) =
            match company && !on_field && here != Some(person) && secret() {
                true => (None, Some(next)),
                false => (Some(next), None),
            };
        let record = game.record();
        // Both sides have watched all that happened on the field.
        let news = self.awaited.filter(|_| !wants_hand).map(|seat| {
            record.dispatches(record.after_order_of(seat)?..record.len(), Viewer::Seat(seat))
        });
        self.has_recap =
            news.into_iter().flatten().flatten().any(|news| !stories::is_routine(&news.what));
        true
    }

    /// If the curtain is down, draws it in place of everything else and says if it was just raised.
    pub fn curtain(
        &mut self,
        ctx: &Context,
        board: Board,
        game: &Game,
        entered: bool,
    ) -> Option<Curtain> {
        let seat = self.awaited?;
        let window = &mut widgets::window(ctx);
        let is_settled = self.fell_at.get_or_insert_with(Instant::now).elapsed() > DEAF_TO_ENTER;
        let mut raised = entered && is_settled;
        let mut recap = false;
        let mut is_umpire = false;
        if let Some(seconds) = &mut self.countdown {
            *seconds -= ctx.input(|input| input.unstable_dt).min(0.25);
            raised |= *seconds <= 0.0;
            ctx.request_repaint();
        }
        let warning = match self.countdown {
            Some(seconds) => format!(
                "Your cards turn up in {}. Everyone else, look away.",
                seconds.ceil().max(1.0)
            ),
            None => "What comes next is for your eyes alone. Everyone else, look away.".into(),
        };
        egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(FRAME)).show(window, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(ui.available_height() * 0.24);
                widgets::flag(ui, board, board.the::<Seat>(seat).power, 76.0);
                ui.add_space(18.0);
                ui.label(strong(board.name(seat), 44.0));
                let date = words::today(board);
                ui.label(
                    strong(
                        format!("{} · {date}", player_name(game.record().header.player(seat))),
                        20.0,
                    )
                    .color(ACCENT),
                );
                ui.add_space(8.0);
                ui.label(aside(warning).size(18.0));
                ui.add_space(22.0);
                raised |= ui
                    .add(widgets::gold("Raise the curtain").min_size(vec2(220.0, 42.0)))
                    .clicked();
                ui.add_space(6.0);
                recap = self.has_recap
                    && ui
                        .add(widgets::plain("See what you missed").min_size(vec2(220.0, 36.0)))
                        .clicked();
            });
            ui.with_layout(egui::Layout::bottom_up(egui::Align::Center), |ui| {
                ui.add_space(20.0);
                is_umpire = self.countdown.is_none()
                    && ui.add(egui::Button::new(aside("I am the umpire")).frame(false)).clicked();
            });
        });
        if is_umpire {
            return Some(Curtain::Umpire);
        }
        if raised || recap {
            self.showing = self.awaited.take();
            self.fell_at = None;
            let was_asked_for = self.countdown.take().is_some();
            self.hand_up = game.question(seat).filter(|it| was_asked_for || needs_hand(*it));
        }
        Some(match (recap, raised) {
            (true, _) => Curtain::Recap(seat),
            (_, true) => Curtain::Raised,
            _ => Curtain::Down,
        })
    }
}
