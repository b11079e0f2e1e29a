//! The battle screen while a person has something to decide on it.

use bevy_egui::egui::{Label, RichText, Ui};

use super::Form;
use crate::app::panels::battle;
use crate::app::theme::{MUTED, RAISED};
use crate::app::widgets::{self, strong};
use crate::model::{DEFENDER, FactorBattle, Method, Order, Province, Question, Stance, Switch};
use crate::report::prompts;
use crate::rules::battle::factors;

pub fn show(ui: &mut Ui, form: &mut Form, fight: &FactorBattle) {
    battle::factors::show(ui, form.turn.board(), fight, 330.0);
    match form.turn.prompt.question {
        Question::Plan => plans(ui, form, fight),
        Question::NextDay => widgets::footer(ui, |ui| {
            form.offer(ui, widgets::gold, Order::Declare(Stance::Contest));
            form.offer(ui, widgets::plain, Order::Declare(Stance::Withdraw));
        }),
        _ => {
            ui.horizontal_wrapped(|ui| {
                for order in form.turn.choices.iter().filter(|order| **order != Order::Pass) {
                    let about = match order {
                        Order::Call(_) => "They come on a d6 at or under their leader’s strategic rating.",
                        _ => "It shakes the enemy more this round, at a cost in its own men. If he stands, you lose the battle.",
                    };
                    let label = prompts::label(form.turn.board(), form.turn.seat, order);
                    if ui.add(widgets::plain(&label)).on_hover_text(about).clicked() {
                        form.orders.push(order.clone());
                    }
                }
            });
        }
    }
}

fn plans(ui: &mut Ui, form: &mut Form, fight: &FactorBattle) {
    let board = form.turn.board();
    let side = factors::role_of(board, fight, form.turn.seat);
    widgets::section(ui, "Your plan");
    widgets::scrolling(ui, 390.0, |ui| {
        for pair in board.land().battle.plans(side).chunks(2) {
            ui.columns(2, |columns| {
                for (plan, ui) in pair.iter().zip(columns) {
                    let order = Order::Plan((*plan.id).clone());
                    let allowed = form.turn.allows(&order);
                    let contents = |ui: &mut Ui| {
                        ui.set_min_height(58.0);
                        ui.vertical(|ui| {
                            ui.label(strong(&**plan.name, 17.0));
                            let about = allowed.clone().err().unwrap_or(plan.about.to_string());
                            ui.add(Label::new(RichText::new(about).size(14.0).color(MUTED)).wrap());
                        });
                    };
                    if ui
                        .add_enabled_ui(allowed.is_ok(), |ui| {
                            widgets::tile(ui, RAISED, false, contents)
                        })
                        .inner
                        .clicked()
                    {
                        form.orders.push(order);
                    }
                }
            });
        }
    });
    widgets::footer(ui, |ui| {
        if board.is_on(Switch::TableBattles) {
            form.offer(ui, widgets::plain, Order::Settle(Method::Table));
        }
        if form.turn.allows(&Order::Settle(Method::Hexes)).is_ok() {
            form.offer(ui, widgets::plain, Order::Settle(Method::Hexes));
        }
        if side == DEFENDER && board.the::<Province>(fight.province).spires > 0 {
            form.offer(ui, widgets::plain, Order::Shelter);
        }
    });
}
