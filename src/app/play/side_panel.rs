//! The right-hand panel in play: the prompt, the selection, what needs attention, dispatches,
//! undo, and the gold button.

use bevy_egui::egui::{self, Label, RichText, Sense, Ui, vec2};

use super::dialogs::Dialog;
use super::hot_seat::player;
use super::{Session, Turn, moves};
use crate::app::controls::Action;
use crate::app::map::MapView;
use crate::app::panels::dispatches;
use crate::app::panels::selection::{self, Selection, next_after};
use crate::app::setup::player_name;
use crate::app::theme::{ACCENT, WARNING};
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::*;
use crate::report::{prompts, stories, words};

pub fn show(
    ui: &mut Ui,
    board: Board,
    turn: Option<Turn>,
    session: &mut Session,
    map: &mut MapView,
    pressed: &dyn Fn(Action) -> bool,
) {
    let idle = turn.map(moves::movable).unwrap_or_default();
    let before = session.selection;
    if pressed(Action::NextPiece) {
        session.selection = next_after(&idle, before.piece()).map_or(before, Selection::Piece);
    }
    egui::Panel::bottom("buttons").frame(egui::Frame::NONE).show_separator_line(false).show(
        ui,
        |ui| {
            match &session.notice {
                Some(Ok(news)) => drop(ui.label(aside(news).color(ACCENT))),
                Some(Err(trouble)) => drop(ui.label(aside(trouble).color(WARNING))),
                None => {}
            }
            widgets::footer(ui, |ui| buttons(ui, board, turn, session, pressed));
        },
    );
    headline(ui, board, turn, session);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        selection::show(ui, board, &mut session.selection, |ui, corps| {
            if let Some(leader) = turn.and_then(|turn| moves::escort(turn, corps)) {
                let label = format!(
                    "Take {} along (+{} to obey)",
                    board.name(leader),
                    board.the::<Leader>(leader).orders
                );
                ui.checkbox(&mut session.attach, label);
            }
        });
        attention(ui, board, &idle, &mut session.selection);
        session.reports.extend(dispatches::show(ui, board, &session.news));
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
        (None, Some(seat)) => {
            format!("{} is next: {}.", board.name(seat), player_name(&player(&session.game, seat)))
        }
        (None, None) => format!("{}.", stories::ending(board, *board.global()).0),
    };
    ui.label(RichText::new(text).size(16.5).color(ACCENT));
    let deck = board.global::<Deck>();
    if deck.card.is_some() {
        let own = turn.map(|turn| deck.pile.iter().filter(|seat| **seat == turn.seat).count());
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

fn attention(ui: &mut Ui, board: Board, idle: &[PieceId], selection: &mut Selection) {
    let unmoved = idle.iter().filter_map(|&piece| {
        let text =
            format!("{} waits in {}", words::short(board, piece), board.name(board.place(piece)?));
        Some((text, Selection::Piece(piece)))
    });
    let battles = board.all::<Battle>().map(|(_, battle)| {
        (
            format!("Armies face each other in {}", board.name(battle.province)),
            Selection::Province(battle.province),
        )
    });
    for (place, (text, subject)) in unmoved.chain(battles).enumerate() {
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

fn buttons(
    ui: &mut Ui,
    board: Board,
    turn: Option<Turn>,
    session: &mut Session,
    pressed: &dyn Fn(Action) -> bool,
) {
    let size = vec2(ui.available_width() - 84.0, 34.0);
    let mut gold = |label: &str, allowed: Result<(), String>| {
        let entered = allowed.is_ok() && pressed(Action::Confirm);
        let style = if allowed.is_ok() { widgets::gold } else { widgets::plain };
        widgets::offer(ui, style(label).min_size(size), allowed) || entered
    };
    match turn {
        Some(turn) => {
            let on_card = turn.prompt.question == Question::Card;
            if gold(
                "End card",
                if on_card {
                    Ok(())
                } else {
                    Err(prompts::question(board, turn.seat, turn.prompt))
                },
            ) {
                session.selection = Selection::Nothing;
                session.give(turn, Order::Pass);
            }
        }
        None if board.is_over() => {
            session.dialog =
                gold("Final standings", Ok(())).then_some(Dialog::End).or(session.dialog.take())
        }
        None if gold("Skip ahead", Ok(())) => session.hurry(),
        None => {}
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
