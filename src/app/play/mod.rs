//! A game in the window.

mod ai_thread;
mod battle;
mod controller;
mod counsel;
mod courier;
mod dialogs;
mod diplomacy;
mod edits;
mod finale;
mod guide;
mod hex_field;
mod hot_seat;
mod naval;
mod orders;
mod own_rules;
mod session;
mod side_panel;
mod standing_answers;
mod tidings;
mod transfer;
mod umpire;

use bevy::prelude::*;
use bevy::window::{ExitSystems, RequestRedraw};
use bevy::winit::EventLoopProxyWrapper;
use bevy_egui::egui::Context;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

pub use session::Session;

use self::dialogs::Dialog;
use self::hot_seat::Curtain;
use self::orders::Controls;
use super::controls::{Action, Keys};
use super::map::MapView;
use super::panels::battle::report;
use super::panels::selection::Selection;
use super::panels::{self, top_bar};
use super::preferences::Preferences;
use super::source::Source;
use super::watch::Playback;
use super::{Launch, Next, Pass, Screen, Step, widgets};
use crate::app::widgets::Notice;
use crate::engine::{Board, View};
use crate::model::{
    Battle, Order, PowerId, Prompt, ProvinceId, Question, SeaBattle, Seat, SeatId, Voyage,
};
use crate::report::refusals;

pub(super) fn plugin(app: &mut App) {
    let playing = in_state(Screen::Play);
    app.add_systems(
        Update,
        (edits::take_in, advance).chain().in_set(Step::Advance).run_if(playing.clone()),
    )
    .add_systems(Update, present.in_set(Step::Present).run_if(playing.clone()))
    .add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(playing))
    .add_systems(
        Last,
        save_on_exit
            .after(ExitSystems)
            .run_if(on_message::<AppExit>.and_then(resource_exists::<Session>)),
    );
}

/// The decision in front of the person at the screen, seen through their seat's view.
#[derive(Clone, Copy)]
struct Turn<'a> {
    view: &'a View,
    seat: SeatId,
    prompt: Prompt,
    /// The legal orders that can be listed.
    choices: &'a [Order],
}

impl<'a> Turn<'a> {
    fn board(self) -> Board<'a> {
        self.view.board()
    }

    fn power(self) -> PowerId {
        self.board().the::<Seat>(self.seat).power
    }

    /// The province that the question is about, if it is about one.
    fn place(self) -> Option<ProvinceId> {
        let board = self.board();
        let subject = self.prompt.subject?;
        match self.prompt.question {
            Question::Assault => Some(subject.into()),
            Question::Retreat => board.place(subject.into()),
            Question::Intercept | Question::Evade => {
                board.place(board.the::<Voyage>(subject.into()).fleets[0])
            }
            Question::Chase | Question::Flee | Question::Haven => {
                Some(board.the::<SeaBattle>(subject.into()).berth.province())
            }
            _ => Some(board.the::<Battle>(self.prompt.battle()?).province),
        }
    }

    /// Whether an order is legal, and if not, the reason in words.
    fn allows(self, order: &Order) -> widgets::Allowed {
        self.view
            .check(self.seat, order)
            .map_err(|refusal| format!("{}.", refusals::reason(self.board(), &refusal)))
    }
}

fn advance(
    mut session: ResMut<Session>,
    time: Res<Time<Real>>,
    window: Res<EventLoopProxyWrapper>,
    mut frames_owed: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    session.keeping.keeper.wake(&window);
    // Letters that have not been drawn before reach the screen a frame or two late.
    *frames_owed = if session.hear_keeper() { 2 } else { frames_owed.saturating_sub(1) };
    if session.advance(time.delta_secs().min(0.25)) || *frames_owed > 0 {
        redraw.write(RequestRedraw);
    }
}

fn present(mut session: ResMut<Session>, mut map: ResMut<MapView>, preferences: Res<Preferences>) {
    session.interruptions = preferences.interruptions;
    session.present(&mut map);
}

/// People's orders are saved already, but the computer's latest may not be.
fn save_on_exit(mut session: ResMut<Session>) {
    session.keep();
}

fn show(
    mut contexts: EguiContexts,
    (mut session, mut map, mut next): (ResMut<Session>, ResMut<MapView>, ResMut<Next>),
    source: Res<Source>,
    keys: Single<&Keys>,
) -> Result {
    let ctx = &*contexts.ctx_mut()?;
    let session = &mut *session;
    let Some(scene) = map.scene() else { return Ok(()) };
    let view = &scene.view;
    let board = scene.view.board();
    if let Some(curtain) =
        session.hot_seat.curtain(ctx, board, &session.game, keys.just_pressed(&Action::Confirm))
    {
        if let Curtain::Recap(seat) = curtain {
            match Playback::recap(session.game.record().clone(), seat) {
                Ok(recap) => next.0 = Some(Launch::Watch(Box::new(recap))),
                Err(cause) => session.notice = Some(Notice::trouble(cause)),
            }
        }
        if matches!(curtain, Curtain::Umpire) {
            session.seat_the_umpire(true);
        }
        if !matches!(curtain, Curtain::Down) {
            // Where the last player was looking is his own business.
            map.reframe();
            session.forget_focus();
            session.catch_up_on_battles();
            session.touch();
            ctx.request_repaint();
        }
        return Ok(());
    }
    let covered = session.is_covered();
    let pressed = |action| !covered && keys.just_pressed(&action);
    // A regime's many orders are checked one by one, as they are offered.
    let is_ruling = view.prompt().is_some_and(|(_, it)| it.question == Question::Operations);
    let choices = if is_ruling { Vec::new() } else { view.choices() };
    let turn = session.deciding().zip(view.prompt()).map(|(_, (seat, prompt))| Turn {
        view,
        seat,
        prompt,
        choices: &choices,
    });

    let window = &mut widgets::window(ctx);
    let reader = view.viewer().seat();
    let seat = turn.map(|turn| turn.seat).or(reader).or(board.ids::<Prompt>().next());
    let is_umpire = session.hot_seat.is_umpires();
    umpire::take_in_files(ctx, session);
    let controls = Controls::of(board, turn);

    let mut buttons = vec!["Menu", "Desk"];
    buttons.extend(board.economy().map(|_| "Cabinet"));
    buttons.extend(reader.filter(|_| !board.is_linked()).map(|_| "Gazette"));
    let unseated = if is_umpire { "The umpire" } else { "The end" };
    let clicked = top_bar::show(window, board, seat.filter(|_| !is_umpire), unseated, &buttons);
    let mut menu = clicked == Some("Menu");
    match clicked {
        Some("Cabinet") => session.dialog = Some(Dialog::Cabinet),
        Some("Desk") => umpire::open(session),
        Some("Gazette") => {
            let now = session.game.record().len();
            session.dialog = reader.and_then(|seat| tidings::gazette::open(session, seat, now));
        }
        _ => {}
    }
    panels::side(window, |ui| match is_umpire {
        true => umpire::panel(ui, board, session, &mut map),
        false => side_panel::show(ui, board, turn, session, &mut map, &pressed),
    });
    let open = window.available_rect_before_wrap();
    let field = panels::hex_field::in_view(board);
    match &field {
        Some(field) => hex_field::show(window, field, (view.viewer(), turn), session),
        None => controls.map(window, board, turn, session, &mut map),
    }
    if let Some(turn) = turn.filter(|_| session.reports.is_empty()) {
        let place = turn.place().filter(|_| field.is_none());
        battle::keep_clear(ctx, place.and_then(|at| map.on_screen(at)));
        let orders = if board.is_linked() || field.is_some() {
            hex_field::forms(ctx, open, turn, pressed(Action::Confirm))
        } else if own_rules::has_form(turn) {
            own_rules::form(ctx, open, turn)
        } else if turn.prompt.question.is_for_result() {
            umpire::result_form(ctx, open, turn, session)
        } else {
            controls.forms(ctx, open, turn, session, pressed(Action::Confirm))
        };
        orders.into_iter().for_each(|order| session.give(turn, order));
    }
    turn.filter(|_| !covered)
        .into_iter()
        .for_each(|turn| guide::show(window, open, turn, session, &map));
    let launch = edits::banner(ctx, open, session, &source)
        .or(covered.then(|| overlays(ctx, view, turn, session, &map, &keys)).flatten());

    if pressed(Action::Cancel)
        && !session.hot_seat.end_look()
        && !session.regime_input.close()
        && !session.hex_input.put_down()
    {
        menu |= std::mem::take(&mut session.selection) == Selection::Nothing;
    }
    if menu {
        session.dialog = Some(Dialog::Menu);
    }
    if pressed(Action::Save) {
        session.dialog = Some(Dialog::save_copy(session));
    }
    next.0 = launch.and_then(|launch| session.leave_for(launch));
    if session.is_stale() {
        ctx.request_repaint();
    }
    Ok(())
}

/// An alert, or else an intervention that waits to be confirmed, or else a battle's report, or else any open dialog.
fn overlays(
    ctx: &Context,
    view: &View,
    turn: Option<Turn>,
    session: &mut Session,
    map: &MapView,
    keys: &Keys,
) -> Option<Launch> {
    if session.alert.is_some() {
        dialogs::alert(ctx, session);
        return None;
    }
    if session.pending.is_some() {
        umpire::confirm(
            ctx,
            session,
            keys.just_pressed(&Action::Confirm),
            keys.just_pressed(&Action::Cancel),
        );
        return None;
    }
    let Some(report) = session.reports.front() else {
        return dialogs::show(ctx, view, turn, session, map, keys);
    };
    let explained =
        session.last_reason.and_then(|it| diplomacy::refusal::show(ctx, view.board(), report, it));
    if explained.unwrap_or_else(|| report::show(ctx, view.board(), report))
        || keys.just_pressed(&Action::Confirm)
        || keys.just_pressed(&Action::Cancel)
    {
        session.reports.pop_front();
        session.touch();
    }
    None
}
