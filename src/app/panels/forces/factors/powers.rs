//! Treasuries, standing and the goals of the campaign.

use std::collections::BTreeSet;

use bevy_egui::egui::{Grid, Ui};

use crate::app::panels::cabinet::ledger;
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::{Goal, Goals, Power, PowerId, Score, Side, SideId, Standing, Treasury};
use crate::report::forces::factors;
use crate::report::words;
use crate::rules::{politics, victory};

/// For the top bar, which is laid out from the right.
pub fn summary(ui: &mut Ui, board: Board, power: PowerId) {
    let towns: BTreeSet<_> = victory::objectives(board).collect();
    let held = towns
        .iter()
        .filter(|town| victory::holder_to_be(board, **town) == Some(board.side(power)))
        .count();
    let progress = match towns.len() {
        0 => format!("Victory {}", board.the::<Score>(power).0),
        all => format!("Towns {held} of {all}"),
    };
    ui.label(progress).on_hover_ui(|ui| standings(ui, board));
    ui.add_space(6.0);
    let pays = words::count(politics::prestige(board, power), "victory point");
    let place = factors::standing(board, power);
    ui.label(format!("Standing {}", board.the::<Standing>(power).0))
        .on_hover_text(format!("Its box on the track is {place}. Battles, fortresses and conquests move it. It now pays {pays} a quarter. To be a dominant power takes land as well: see Victory in the cabinet."));
    ui.add_space(6.0);
    ui.label(format!("Money {}", board.the::<Treasury>(power).0))
        .on_hover_ui(|ui| ledger::brief(ui, board, power));
}

pub fn standings(ui: &mut Ui, board: Board) {
    ui.set_min_width(430.0);
    widgets::section(ui, "The powers");
    Grid::new("powers").spacing([16.0, 0.0]).show(ui, |ui| {
        let goals = &board.global::<Goals>().0;
        let is_scored =
            goals.iter().any(|(_, goal)| matches!(goal, Goal::Lead | Goal::Quota | Goal::Par(_)));
        for heading in ["", if is_scored { "Victory" } else { "" }, "Standing", "At war with"] {
            ui.label(aside(heading));
        }
        ui.end_row();
        for power in board.ids::<Power>() {
            ui.horizontal(|ui| {
                widgets::flag(ui, board, power, 11.0);
                ui.label(board.name(power));
            });
            let target = victory::race(board, power)
                .map_or(String::new(), |race| format!(" of {}", race.target));
            let score = format!("{}{target}", board.the::<Score>(power).0);
            ui.label(if is_scored { &score } else { "" });
            ui.label(factors::standing(board, power));
            ui.label(words::list(
                board.the::<Side>(board.side(power)).wars.iter().map(|side| board.name(*side)),
            ));
            ui.end_row();
        }
    });
    widgets::section(ui, "To win");
    let goal = |(side, goal): &(SideId, Goal)| match goal {
        Goal::Lead | Goal::TieBreak | Goal::Quota => words::goal(board, goal),
        _ => format!("{}: {}", words::sentence(board.name(*side)), words::goal(board, goal)),
    };
    let mut goals: Vec<_> = board.global::<Goals>().0.iter().map(goal).collect();
    goals.dedup();
    goals.into_iter().for_each(|goal| _ = ui.label(goal));
}
