//! The right-hand panel in play: the prompt, the selection, what needs attention, dispatches,
//! undo, and the gold button.

use bevy_egui::egui::{self, Label, RichText, Sense, Ui, vec2};

use super::dialogs::Dialog;
use super::orders::{Controls, in_turn, standing};
use super::tidings::alarms;
use super::{Session, Turn, counsel, courier, hex_field, own_rules, standing_answers};
use crate::app::controls::Action;
use crate::app::map::MapView;
use crate::app::panels;
use crate::app::panels::selection::{Selection, next_after};
use crate::app::setup::player_name;
use crate::app::theme::{ACCENT, WARNING};
use crate::app::widgets::{self, aside};
use crate::engine::{Board, LONGEST_REST, Player};
use crate::model::{Deck, Order, Prompt, ProvinceId, Question, Seat, SeatId};
use crate::report::{aims, prompts, stories, words};

pub fn show(
    ui: &mut Ui,
    board: Board,
    turn: Option<Turn>,
    session: &mut Session,
    map: &mut MapView,
    pressed: &dyn Fn(Action) -> bool,
) {
    let controls = Controls::of(board, turn);
    let before = session.selection;
    let field = panels::hex_field::in_view(board);
    if let Some((field, turn)) = field.as_ref().zip(turn).filter(|_| pressed(Action::NextPiece)) {
        session.hex_input.next(field, turn);
    }
    if pressed(Action::NextPiece) {
        let idle = turn.map_or(Vec::new(), |turn| controls.waiting(turn));
        session.selection = next_after(&idle, Some(before)).unwrap_or(before);
    }
    session.selection = session.look_at.take().map_or(session.selection, Selection::Province);
    egui::Panel::bottom("buttons").frame(egui::Frame::NONE).show_separator_line(false).show(
        ui,
        |ui| {
            if let Some(notice) = &session.notice
                && !matches!(session.dialog, Some(Dialog::Desk))
            {
                ui.label(notice.text(aside));
            }
            let marching = turn.filter(|_| controls == Controls::InTurn);
            let next_army = marching.and_then(|turn| in_turn::next_army(turn, session));
            // It comes and goes, so it stands above the rest, which would otherwise slide into its place.
            if let Some(turn) = turn.filter(|_| next_army.is_some()) {
                end_early(ui, turn, session);
            }
            if !board.is_over() {
                counsel::show(ui, turn, session);
            }
            if let Some(turn) = turn {
                standing_answers::offer(ui, turn, session);
                rests(ui, turn, session);
            }
            widgets::footer(ui, |ui| buttons(ui, board, (turn, next_army), session, pressed));
        },
    );
    headline(ui, board, turn, session);
    let subject = (session.selection.province(board), turn.map(|turn| turn.prompt.question));
    let is_new_subject = std::mem::replace(&mut session.panel_subject, subject) != subject;
    if let Some(place) = alarms::cards(ui, &session.alarms, is_new_subject) {
        session.selection = Selection::Province(place);
        map.reveal(place);
    }
    let mut area = egui::ScrollArea::vertical().auto_shrink(false);
    if is_new_subject {
        area = area.vertical_scroll_offset(0.0);
    }
    area.show(ui, |ui| {
        if let Some(field) = &field {
            hex_field::panel(ui, field, turn, session);
        } else if board.is_linked() {
            panels::hex_field::battles(ui, board);
        } else {
            controls.panel(ui, board, turn, session);
            turn.into_iter().for_each(|turn| own_rules::panel(ui, turn, session));
            match session.selection.province(board) {
                Some(at) => panels::fog::place(ui, board, at),
                None => panels::fog::last_seen(ui, board, &mut session.selection),
            }
            if let Some(turn) = turn.filter(|_| session.selection == Selection::Nothing) {
                courier::show(ui, turn, session);
                progress(ui, turn);
                standing_answers::list(ui, turn, session);
            }
        }
        session.reports.extend(session.news.show(ui, board));
    });
    if let Some(province) =
        session.selection.province(board).filter(|_| session.selection != before)
    {
        map.reveal(province);
    }
}

fn headline(ui: &mut Ui, board: Board, turn: Option<Turn>, session: &Session) {
    let waiting = board.ids::<Prompt>().next();
    let text = match (turn, waiting) {
        (Some(turn), _) => prompts::question(board, turn.seat, turn.prompt),
        (None, Some(seat)) => match session.game.record().header.player(seat) {
            Player::Computer(_) => format!("The computer is playing {}.", board.name(seat)),
            person => format!("{} is next: {}.", board.name(seat), player_name(person)),
        },
        (None, None) => format!("{}.", stories::ending(board, board.global()).0),
    };
    ui.label(RichText::new(text).size(16.5).color(ACCENT));
    let deck = board.global::<Deck>();
    if deck.card.is_some() {
        let header = &session.game.record().header;
        let own = turn.map(|turn| {
            let is_own = |seat: &&SeatId| header.player(**seat) == header.player(turn.seat);
            deck.pile.iter().filter(is_own).count()
        });
        let own = own.map_or(String::new(), |own| format!(", {own} of them yours"));
        ui.label(aside(format!("{} left this round{own}", words::count(deck.pile.len(), "card"))))
            .on_hover_ui(|ui| {
                for cards in deck.pile.chunk_by(PartialEq::eq) {
                    ui.label(format!("{}: {}", board.name(cards[0]), cards.len()));
                }
                ui.label(aside("Battles are fought when the cards are spent."));
            });
    }
}

/// How far the seat has got with those of its aims that can be counted, and its place in the race.
fn progress(ui: &mut Ui, turn: Turn) {
    let board = turn.board();
    let side = board.the::<Seat>(turn.seat).side;
    list_aims(ui, "Your aims", aims::counted(board, side));
    if let Some((_, mut aims)) = aims::perils(board, side) {
        aims.retain(|aim| !aim.progress.is_empty());
        if let Some(first) = aims.first_mut() {
            first.text = words::sentence(first.text.trim_start_matches("Or "));
        }
        list_aims(ui, "The enemy’s", aims);
    }
}

fn list_aims(ui: &mut Ui, heading: &str, aims: Vec<aims::GoalProgress>) {
    if !aims.is_empty() {
        widgets::section(ui, heading);
    }
    for aim in aims {
        let row = egui::Layout::right_to_left(egui::Align::Min);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), row, |ui| {
            ui.label(aside(aim.progress));
            ui.vertical(|ui| ui.add(Label::new(RichText::new(aim.text).size(15.5)).wrap()));
        });
        ui.add_space(-4.0);
    }
}

/// Lines that each choose something when clicked.
pub fn attention(ui: &mut Ui, lines: Vec<(String, Selection)>, selection: &mut Selection) {
    for (place, (text, subject)) in lines.into_iter().enumerate() {
        if place == 0 {
            widgets::section(ui, "Needs attention");
        }
        ui.horizontal(|ui| {
            let (dot, _) = ui.allocate_exact_size(vec2(8.0, 18.0), Sense::hover());
            ui.painter().circle_filled(dot.center(), 3.5, WARNING);
            if ui
                .add(Label::new(RichText::new(text).size(16.0)).sense(Sense::CLICK).truncate())
                .clicked()
            {
                *selection = subject;
            }
        });
        ui.add_space(-4.0);
    }
}

/// Passing in advance, for the questions that come every month.
fn rests(ui: &mut Ui, turn: Turn, session: &mut Session) {
    let orders = [1, LONGEST_REST].map(Order::Rest);
    if turn.allows(&orders[0]).is_err() {
        return;
    }
    let standing_orders = standing::of(session, turn.board(), turn.power());
    let is_marching = standing_orders.iter().any(|order| order.to.is_some());
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 26.0);
    ui.add_space(4.0);
    ui.horizontal(|ui| for order in orders {
        let button = egui::Button::new(prompts::label(turn.board(), turn.seat, &order)).min_size(size);
        let about = "Nothing more moves, and your corps are fed. You are asked again if a war begins or ends, the enemy comes near, new troops arrive or there is something to decide.";
        let button = ui.add_enabled(!is_marching, button).on_hover_text(about);
        if button.on_disabled_hover_text("An army is on a long march, and would stand still.").clicked() {
            session.selection = Selection::Nothing;
            session.give(turn, order);
        }
    });
    ui.add_space(-8.0);
}

/// Ends the moves, while the gold button still leads from army to army.
fn end_early(ui: &mut Ui, turn: Turn, session: &mut Session) {
    ui.add_space(4.0);
    let label = prompts::label(turn.board(), turn.seat, &Order::Pass);
    if ui.add_sized([ui.available_width(), 26.0], egui::Button::new(label)).clicked() {
        session.give_usual(turn, Order::Pass);
    }
    ui.add_space(-4.0);
}

fn buttons(
    ui: &mut Ui,
    board: Board,
    (turn, next_army): (Option<Turn>, Option<(ProvinceId, String)>),
    session: &mut Session,
    pressed: &dyn Fn(Action) -> bool,
) {
    let size = vec2(ui.available_width() - 84.0, 34.0);
    let has_person = session.game.record().header.players.iter().any(|it| it.is_person());
    let is_on_field = panels::hex_field::in_view(board).is_some();
    let skip = if has_person || is_on_field { "Skip ahead" } else { "Skip to the end" };
    let is_writing = board.has_fog() && ui.ctx().egui_wants_keyboard_input();
    let mut gold = |label: &str, allowed: widgets::Allowed| {
        let entered = allowed.is_ok() && pressed(Action::Confirm) && !is_writing;
        let style = if allowed.is_ok() { widgets::gold } else { widgets::plain };
        widgets::offer(ui, style(label).min_size(size), allowed) || entered
    };
    match (turn, next_army) {
        (_, Some((at, name))) => {
            session.look_at = gold(&format!("Next army: {name}"), Ok(())).then_some(at);
        }
        (Some(turn), _) => {
            let order = match turn.prompt.question.is_tactical() {
                true => session.hex_input.usual_answer(turn),
                false => usual_answer(turn),
            };
            let label = order
                .as_ref()
                .map_or("Choose first".into(), |order| prompts::label(board, turn.seat, order));
            let allowed =
                order.as_ref().map(drop).ok_or(prompts::question(board, turn.seat, turn.prompt));
            if let Some(order) = order.filter(|_| gold(&label, allowed.clone())) {
                session.give_usual(turn, order);
            } else if allowed.is_err() {
                gold(&label, allowed);
            }
        }
        _ if board.is_over() => {
            session.dialog =
                gold("Final standings", Ok(())).then_some(Dialog::End).or(session.dialog.take())
        }
        _ if gold(skip, Ok(())) => {
            session.hurries_battle = is_on_field;
            session.hurry();
        }
        _ => {}
    }

    let seat = turn.map(|turn| turn.seat);
    let why = "Nothing to take back. Undo stops at a die roll, a revealed secret, a reload or a change of seat.";
    let undoable = seat.filter(|seat| session.game.can_undo(*seat));
    let undo = widgets::offer(ui, widgets::plain("Undo"), undoable.map(drop).ok_or(why.into()))
        || pressed(Action::Undo);
    match seat {
        Some(seat) if undo => session.undo(seat),
        Some(seat) if pressed(Action::Redo) => session.redo(seat),
        _ => {}
    }
}

/// What the gold button does. Other questions have forms with gold buttons of their own.
fn usual_answer(turn: Turn) -> Option<Order> {
    use Question::*;
    let board = turn.board();
    match turn.prompt.question {
        Card | Diplomacy | SetUp | Reinforce | Move | Round | Assault | Builds | Sail
        | Intercept | Orders | Recruit | Operations => Some(Order::Pass),
        Supply => Some(Order::FeedAll),
        Precedence => {
            let last = board.get::<crate::model::Precedence>(board.the::<Seat>(turn.seat).power);
            Some(Order::Precede(last.map_or(0, |place| place.0)))
        }
        _ => None,
    }
}
