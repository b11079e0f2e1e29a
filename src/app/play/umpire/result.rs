//! The form for the result of a battle at the table, however the campaign counts.

use bevy_egui::egui::{Button, Context, Rect, RichText, Ui, vec2};

use super::{Pending, battles};
use crate::app::panels::battle::{blocks, regimes};
use crate::app::panels::forces;
use crate::app::play::battle::{Form, card};
use crate::app::play::{Session, Turn};
use crate::app::theme::{ACCENT, WARNING};
use crate::app::widgets::{self, Notice, aside, strong};
use crate::engine::Board;
use crate::model::{
    ATTACKER, Battle, BattleId, BlockBattle, DEFENDER, FactorBattle, Intervention, Method, Order,
    RegimeBattle, Roster, TableBattle, Tokens, Viewer,
};
use crate::report::forces::vocabulary;
use crate::report::umpire::results::Returns;
use crate::report::umpire::{self, Camp};
use crate::report::{battle, words};
use crate::rules::battle::figures;
use crate::rules::forces::TroopKind;

const WIDTH: f32 = 860.0;
const NO_WINNER: &str = "Say who held the field.";

fn title(board: Board, id: BattleId) -> String {
    format!("Result of the battle of {}", board.name(board.the::<Battle>(id).province))
}

/// For the seat that is asked. Returns any other order than a result, which is previewed first.
pub fn form(ctx: &Context, map: Rect, turn: Turn, session: &mut Session) -> Vec<Order> {
    let board = turn.board();
    let mut form = Form::new(turn, false);
    let id = form.battle();
    card(ctx, map, turn, (&title(board, id), WIDTH), |ui| {
        let order = fields(ui, board, id, session);
        widgets::footer(ui, |ui| {
            let allowed = order.as_ref().map_or(Err(NO_WINNER.into()), |order| turn.allows(order));
            if let (true, Some(order)) =
                (widgets::offer(ui, widgets::gold("Enter the result"), allowed), order)
            {
                Pending::preview(session, Intervention::Order(turn.seat, order));
            }
            form.offer_as(ui, widgets::plain("Use the dice instead"), Order::Settle(Method::Dice));
            form.offer(ui, widgets::plain, Order::Adjourn);
            if ui.add(widgets::plain("Write the sheets")).clicked() {
                battles::print_sheets(session);
            }
            if let Some(own) = [ATTACKER, DEFENDER]
                .into_iter()
                .find_map(|side| figures::objectives(board, id, side))
            {
                let values: Vec<_> =
                    own.iter().map(|aim| format!("{}: {}", aim.text, aim.points)).collect();
                ui.label(aside(format!("Point here for the tokens of {}", board.name(turn.seat))))
                    .on_hover_text(values.join("\n"));
            }
        });
    });
    form.orders
}

/// For the umpire, about any battle in the queue.
pub fn dialog(ctx: &Context, id: BattleId, session: &mut Session) {
    let view = session.game.view(Viewer::Umpire);
    widgets::dialog(ctx, "result", WIDTH, |ui| {
        ui.label(strong(title(view.board(), id), 22.0).color(ACCENT));
        let order = fields(ui, view.board(), id, session);
        if let Some(Notice::Trouble(cause)) = &session.notice {
            ui.label(RichText::new(cause).color(WARNING));
        }
        widgets::footer(ui, |ui| {
            let allowed = order.as_ref().map(drop).ok_or(NO_WINNER.into());
            if let (true, Some(order)) =
                (widgets::offer(ui, widgets::gold("Enter the result"), allowed), order)
            {
                Pending::preview(session, Intervention::Result(id, order));
            }
            if ui.add(widgets::plain("Back")).clicked() {
                session.desk.entering = None;
            }
        });
    });
}

/// Returns the result as it is filled in, unless it still lacks a winner.
fn fields(ui: &mut Ui, board: Board, id: BattleId, session: &mut Session) -> Option<Order> {
    let key = (board.the::<TableBattle>(id).round.0, board.the::<Battle>(id).province);
    let returns = session.desk.returns.entry(key).or_default();
    widgets::facts(ui, &umpire::conditions(board, id));
    widgets::scrolling(ui, 260.0, |ui| {
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.columns(2, |columns| {
            for (side, (ui, camp)) in columns.iter_mut().zip(umpire::camps(board, id)).enumerate() {
                ui.spacing_mut().item_spacing.x = 8.0;
                ui.vertical(|ui| {
                    widgets::section(
                        ui,
                        &format!("{}, {}", words::sentence(board.name(camp.side)), camp.role),
                    );
                    ui.label(aside(format!("In command: {}", camp.commander(board))));
                    claims(ui, board, id, side, returns);
                    losses(ui, board, &camp, side, returns);
                    if let Some(block_battle) = board.get::<BlockBattle>(id) {
                        ui.add_space(6.0);
                        blocks::wing(ui, board, &block_battle.wings[side]);
                    }
                    if let Some(lineup) = board.get::<RegimeBattle>(id) {
                        ui.add_space(6.0);
                        regimes::lines(ui, battle::regimes::orders_of_the_day(board, lineup, side));
                    }
                });
            }
        });
    });
    if board.has::<FactorBattle>(id) {
        ui.label(aside(
            "Count the pursuit too. If neither side held the field, the battle is drawn.",
        ));
    }
    if board.has::<RegimeBattle>(id) {
        ui.checkbox(
            &mut returns.strategic,
            "The victory was strategic. Only then does a beaten defender withdraw",
        );
    }
    if board.has::<BlockBattle>(id) {
        ui.label(aside(
            "If neither side held the field, the battle is drawn, and the attacker falls back.",
        ));
    }
    let needs_winner = board.has::<RegimeBattle>(id);
    (returns.winner.is_some() || !needs_winner).then(|| returns.order(board, id))
}

fn claims(ui: &mut Ui, board: Board, id: BattleId, side: usize, returns: &mut Returns) {
    let Some(Tokens(tokens)) = board.get(id) else {
        let held = returns.winner == Some(side);
        if ui
            .add(Button::new("Held the field").selected(held).min_size(vec2(140.0, 28.0)))
            .clicked()
        {
            returns.winner = (!held).then_some(side);
        }
        return;
    };
    ui.label(strong("Objectives gained", 15.5));
    let ticked = |&(place, text): &(u8, &std::sync::Arc<str>)| {
        let mut gained = returns.gained[side].contains(&place);
        ui.checkbox(&mut gained, &**text);
        gained
    };
    returns.gained[side] =
        (0..).zip(&tokens[side]).filter(ticked).map(|(place, _)| place).collect();
}

fn losses(ui: &mut Ui, board: Board, camp: &Camp, side: usize, returns: &mut Returns) {
    for &piece in &camp.pieces {
        let entries = umpire::entries(board, piece);
        if board.has::<Roster>(piece) {
            forces::figures::table(
                ui,
                board,
                piece,
                (96.0, &words::sentence(&format!("{} lost", words::plural(words::measure(board))))),
                |ui, unit| {
                    widgets::counter(
                        ui,
                        returns.lost(side, piece, TroopKind::Unit(unit.id.1)),
                        unit.now.figures.0,
                    );
                },
            );
        } else if vocabulary(board).loses_as_a_whole {
            let name = format!("CEH lost by {}", words::piece(board, piece));
            widgets::stepper(
                ui,
                &name,
                returns.lost(side, piece, TroopKind::Ceh),
                board.strength(piece).unwrap_or(0),
            );
        } else if !entries.is_empty() {
            ui.horizontal(|ui| {
                ui.label(strong(words::piece(board, piece), 15.5));
                widgets::right(ui, |ui| ui.label(aside("Lost").size(13.0)));
            });
            for entry in entries {
                let (name, present) = entry.on_table(board);
                widgets::stepper(
                    ui,
                    &words::sentence(&name),
                    returns.lost(side, piece, entry.item),
                    present,
                );
                ui.add_space(-6.0);
            }
            ui.add_space(4.0);
        }
    }
}
