//! Passing one screen between people, behind a curtain when a secret is at stake.

use bevy_egui::egui::{self, Context, vec2};

use crate::app::setup::player_name;
use crate::app::theme::{ACCENT, FRAME};
use crate::app::widgets::{self, aside, strong};
use crate::engine::{Board, Game};
use crate::model::*;
use crate::report::{stories, words};

#[derive(Default)]
pub struct HotSeat {
    /// The seat whose view is on screen.
    showing: Option<SeatId>,
    /// The seat that the curtain is down for.
    awaited: Option<SeatId>,
    /// Something has happened since that seat's last order.
    has_recap: bool,
}

pub enum Curtain {
    Down,
    Raised,
    /// Raised on what has happened since this seat's last order.
    Recap(SeatId),
}

impl HotSeat {
    pub fn eyes(&self) -> Viewer {
        self.showing.map_or(Viewer::Public, Viewer::Seat)
    }

    /// Turns to the next seat that a person must answer for. Returns whether anything changed.
    pub fn hand_over(&mut self, game: &Game) -> bool {
        let header = &game.record().header;
        let here = self.showing.map(|seat| header.player(seat));
        // Whoever is at the screen answers first.
        let distance =
            |seat: &SeatId| (Some(*seat) != self.showing, Some(header.player(*seat)) != here);
        let Some(next) = game.waiting().min_by_key(distance) else { return false };
        if [self.showing, self.awaited].contains(&Some(next)) {
            return false;
        }
        let person = header.player(next);
        let company = header.players.iter().any(|other| other.is_person() && *other != person);
        // The field is in plain view, and its cards lie face down.
        let on_field = game.question(next).is_some_and(Question::is_tactical);
        let secret = || {
            let asked_in_secret = game
                .view(Viewer::Seat(next))
                .prompt()
                .is_some_and(|(_, it)| it.question.is_secret());
            asked_in_secret || game.has_secret_between(self.eyes(), Viewer::Seat(next))
        };
        (self.showing, self.awaited) =
            match company && !on_field && here != Some(person) && secret() {
                true => (None, Some(next)),
                false => (Some(next), None),
            };
        let record = game.record();
        let news = self.awaited.map(|seat| {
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
        let (mut raised, mut recap) = (entered, false);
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
                ui.label(
                    aside("What comes next is for your eyes alone. Everyone else, look away.")
                        .size(18.0),
                );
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
        });
        if raised || recap {
            self.showing = self.awaited.take();
        }
        Some(match (recap, raised) {
            (true, _) => Curtain::Recap(seat),
            (_, true) => Curtain::Raised,
            _ => Curtain::Down,
        })
    }
}
