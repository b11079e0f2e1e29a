//! The dialogs of a game: its menu, saving, loading, changing players, and the end.

use bevy_egui::egui::text::CCursorRange;
use bevy_egui::egui::{Context, RichText, TextEdit, Ui, vec2};

use super::orders::Controls;
use super::tidings::alarms;
use super::tidings::briefing::{self, SeatBriefing};
use super::tidings::gazette::{self, Issue};
use super::{Session, Turn, diplomacy, finale, umpire};
use crate::app::controls::{Action, Keys};
use crate::app::map::MapView;
use crate::app::overlay::{self, Wanted};
use crate::app::panels::hex_field;
use crate::app::saves::{self, Picked, Picker};
use crate::app::theme::WARNING;
use crate::app::watch::Playback;
use crate::app::widgets::{self, Notice, aside, strong};
use crate::app::{Launch, setup};
use crate::engine::{Board, Chore, Level, Player, View, numbered};
use crate::model::{Order, Question, SeatId, Viewer};
use crate::report::alarms::Alarm;
use crate::report::{prompts, words};

pub enum Dialog {
    Menu,
    SaveCopy {
        name: String,
        error: String,
    },
    Load(Picker),
    Players(Vec<Player>, Vec<(SeatId, Chore)>),
    Cabinet,
    Desk,
    End,
    Briefing(SeatBriefing),
    Gazette(Box<Issue>),
    Alarms(Vec<Alarm>),
    /// The gold button's order, and what it would give up.
    SecondThoughts(Order, String),
}

impl Dialog {
    pub fn players(session: &Session) -> Self {
        let header = &session.game.record().header;
        Self::Players(header.players.clone(), header.chores.clone())
    }

    pub fn save_copy(session: &Session) -> Self {
        let name = format!(
            "Copy of {} {}",
            saves::title(session.game.record()),
            session.game.calendar().date
        );
        Self::SaveCopy { name, error: String::new() }
    }
}

/// What a dialog leads to.
pub(super) enum Then {
    Stay,
    Close,
    Open(Dialog),
    Leave(Launch),
}

pub fn show(
    ctx: &Context,
    view: &View,
    turn: Option<Turn>,
    session: &mut Session,
    map: &MapView,
    keys: &Keys,
) -> Option<Launch> {
    let board = view.board();
    let mut dialog = session.dialog.take()?;
    let entered = keys.just_pressed(&Action::Confirm);
    let then = match &mut dialog {
        _ if keys.just_pressed(&Action::Cancel) => Then::Close,
        Dialog::Briefing(briefing) => briefing::show(ctx, board, briefing, entered),
        Dialog::Gazette(issue) => gazette::show(ctx, issue, session, map, entered),
        Dialog::Alarms(new) => alarms::dialog(ctx, new, session, entered),
        Dialog::SecondThoughts(order, loss) => match turn {
            Some(turn) => widgets::dialog(ctx, "second thoughts", 460.0, |ui| {
                second_thoughts(ui, turn, session, order, loss)
            }),
            None => Then::Close,
        },
        Dialog::Menu => widgets::dialog(ctx, "menu", 280.0, |ui| menu(ui, session)),
        Dialog::SaveCopy { name, error } => {
            widgets::dialog(ctx, "save", 480.0, |ui| save_copy(ui, session, name, error, entered))
        }
        Dialog::Players(players, chores) => {
            widgets::dialog(ctx, "players", 420.0, |ui| reseat(ui, board, session, players, chores))
        }
        Dialog::Cabinet => {
            let turn = turn.filter(|turn| turn.prompt.question == Question::Diplomacy);
            let was_typing = ctx.egui_wants_keyboard_input();
            let mut order = None;
            let header = &session.game.record().header;
            let closed = session.cabinet.show(ctx, view, &mut session.look_at, |ui, other| {
                let is_computer = !header.player(board.seat_for(other)).is_person();
                order = diplomacy::acts(ui, view, turn, other, is_computer)
            });
            turn.zip(order).into_iter().for_each(|(turn, order)| session.give(turn, order));
            // Enter in one of its fields only finishes the number.
            if closed || (entered && !was_typing) { Then::Close } else { Then::Stay }
        }
        Dialog::Desk if umpire::show(ctx, view, session) => Then::Close,
        Dialog::Desk => Then::Stay,
        Dialog::End => widgets::dialog(ctx, "end", 620.0, |ui| finale::show(ui, board, session)),
        Dialog::Load(picker) => match picker.show(ctx, entered) {
            Picked::NotYet => Then::Stay,
            Picked::Cancelled => Then::Close,
            Picked::Open(launch) => Then::Leave(launch),
        },
    };
    match then {
        Then::Stay => session.dialog = session.dialog.take().or(Some(dialog)),
        Then::Open(next) => session.dialog = Some(next),
        // Something else may be waiting to be read.
        Then::Close => session.touch(),
        Then::Leave(launch) => return Some(launch),
    }
    None
}

/// Only a click gives the order, as Enter may have been pressed once too often.
fn second_thoughts(
    ui: &mut Ui,
    turn: Turn,
    session: &mut Session,
    order: &Order,
    loss: &str,
) -> Then {
    let label = prompts::label(turn.board(), turn.seat, order);
    ui.label(strong(format!("{label}?"), 24.0));
    ui.label(loss);
    widgets::footer(ui, |ui| {
        let back = ui.add(widgets::gold("Go back")).clicked();
        let goes_on = ui.add(widgets::plain("Do it anyway")).clicked();
        if goes_on {
            session.accepted_loss = Some(loss.to_owned());
            session.give_usual(turn, order.clone());
        }
        if back || goes_on { Then::Close } else { Then::Stay }
    })
}

pub(super) fn watch(session: &mut Session) -> Then {
    let playback = Playback::new(session.game.record().clone(), session.hot_seat.eyes().seat());
    let playback = playback.map_err(|cause| {
        session.notice = Some(Notice::Trouble(words::sentence(&cause.to_string())))
    });
    playback.map_or(Then::Close, |playback| Then::Leave(Launch::Watch(Box::new(playback))))
}

fn menu(ui: &mut Ui, session: &mut Session) -> Then {
    ui.spacing_mut().item_spacing.y = 7.0;
    let wide = vec2(ui.available_width(), 34.0);
    let mut then = if ui.add_sized(wide, widgets::gold("Back to the game")).clicked() {
        Then::Close
    } else {
        Then::Stay
    };
    type MenuAction = fn(&mut Session) -> Then;
    let entries: [(&str, MenuAction); 5] = [
        ("Save a copy", |session| Then::Open(Dialog::save_copy(session))),
        ("Load a game", |_| Then::Open(Dialog::Load(Picker::to_play()))),
        ("Change players", |session| Then::Open(Dialog::players(session))),
        ("Watch it so far", watch),
        ("Leave the game", |_| Then::Leave(Launch::Menu)),
    ];
    for (label, wanted) in [("The rules", Wanted::Rules), ("Settings", Wanted::Settings)] {
        if ui.add_sized(wide, widgets::plain(label)).clicked() {
            overlay::open(ui.ctx(), wanted);
            then = Then::Close;
        }
    }
    for (label, entry) in entries {
        if ui.add_sized(wide, widgets::plain(label)).clicked() {
            then = entry(session);
        }
    }
    match &session.keeping.path {
        Some(path) => {
            let saved =
                format!("The game saves itself after every order, as “{}”.", saves::name_of(path));
            ui.label(aside(saved)).on_hover_text(path.display().to_string())
        }
        None => ui.label(aside("The game saves itself after every order.")),
    };
    then
}

/// Only a click closes it, as Enter may be on its way to the next order.
pub fn alert(ctx: &Context, session: &mut Session) {
    let is_read = widgets::dialog(ctx, "alert", 480.0, |ui| {
        ui.label(strong("The game has a new file", 24.0).color(WARNING));
        ui.label(session.alert.as_deref().unwrap_or_default());
        if let Some(path) = &session.keeping.path {
            ui.label(aside(path.display().to_string()));
        }
        widgets::footer(ui, |ui| ui.add(widgets::gold("Play on")).clicked())
    });
    if is_read {
        session.alert = None;
        session.touch();
    }
}

fn save_copy(
    ui: &mut Ui,
    session: &mut Session,
    name: &mut String,
    error: &mut String,
    entered: bool,
) -> Then {
    ui.label(strong("Save a copy", 24.0));
    ui.label(aside("The game saves itself after every order. A copy keeps this moment for good."));
    if let Some(path) = session.copy_choice.take(ui.ctx()).pop() {
        *name = path.display().to_string();
    }
    let mut field = TextEdit::singleline(name).desired_width(f32::INFINITY).show(ui);
    if !field.response.has_focus() && !ui.input(|input| input.pointer.any_down()) {
        field.response.request_focus();
        // Typing replaces the name that is offered.
        field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
        field.state.store(ui.ctx(), field.response.id);
    }
    let path = saves::path_for(name);
    let free = (1..).map(|number| numbered(&path, number)).find(|it| !it.exists());
    ui.label(aside(format!("As {}", free.unwrap_or_default().display())));
    if !error.is_empty() {
        ui.label(RichText::new(&*error).color(WARNING));
    }
    widgets::footer(ui, |ui| {
        let named =
            if name.trim().is_empty() { Err("Give the copy a name.".into()) } else { Ok(()) };
        let entered = entered && named.is_ok();
        let save = widgets::offer(ui, widgets::gold("Save"), named) || entered;
        let saved =
            save && session.save_copy(&path).map_err(|cause| *error = cause.to_string()).is_ok();
        let is_cancelled = ui.add(widgets::plain("Cancel")).clicked();
        if ui.add(widgets::plain("Browse…")).clicked() {
            session.copy_choice.ask_where_to_save(saves::dialog("Save a copy"), &path);
        }
        if is_cancelled || saved { Then::Close } else { Then::Stay }
    })
}

fn reseat(
    ui: &mut Ui,
    board: Board,
    session: &mut Session,
    players: &mut Vec<Player>,
    chores: &mut Vec<(SeatId, Chore)>,
) -> Then {
    if stand_in(ui, board, session) {
        return Then::Close;
    }
    widgets::scrolling(ui, 220.0, |ui| {
        setup::seats(ui, board, players);
        if let (Viewer::Seat(seat), Controls::InTurn) =
            (session.hot_seat.eyes(), Controls::usual(board))
        {
            hand_over(ui, board, seat, chores);
        }
    });
    widgets::footer(ui, |ui| {
        let done = ui.add(widgets::gold("Take these seats")).clicked();
        if done {
            session.game.set_chores(chores.clone());
            session.reseat(players.clone(), false);
        }
        if ui.add(widgets::plain("Cancel")).clicked() || done { Then::Close } else { Then::Stay }
    })
}

/// A button that has the computer take over from the person at the screen. Returns whether it did.
fn stand_in(ui: &mut Ui, board: Board, session: &mut Session) -> bool {
    let header = &session.game.record().header;
    let person = session.hot_seat.eyes().seat().map(|seat| header.player(seat));
    let Some(person) = person.filter(|player| player.is_person()) else { return false };
    let is_on_field = hex_field::in_view(board).is_some();
    let label = match is_on_field {
        true => "Let the computer finish this battle",
        false => "Let the computer play on for me",
    };
    let is_pressed = ui.add_sized([ui.available_width(), 34.0], widgets::plain(label)).clicked();
    if is_pressed {
        let computer = Player::Computer(Level::General);
        let relieved = |player: &Player| if *player == person { computer } else { *player };
        session.reseat(header.players.iter().map(relieved).collect(), is_on_field);
    }
    is_pressed
}

fn hand_over(ui: &mut Ui, board: Board, seat: SeatId, chores: &mut Vec<(SeatId, Chore)>) {
    widgets::section(ui, &format!("The computer’s chores for {}", board.name(seat)));
    for chore in
        Chore::ALL.into_iter().filter(|it| *it != Chore::Navy || board.sea_tables().is_some())
    {
        let label = match chore {
            Chore::Supply => "Supply: depots and feeding",
            Chore::Builds => "Builds and reinforcements",
            Chore::Navy => "The navy",
        };
        let mut handed = chores.contains(&(seat, chore));
        if ui.checkbox(&mut handed, label).changed() {
            chores.retain(|it| *it != (seat, chore));
            chores.extend(handed.then_some((seat, chore)));
        }
    }
}
