//! An attack between regimes as it is lined up, and its report.

use bevy_egui::egui::{Context, Ui};

use crate::app::panels::forces::regimes::small;
use crate::app::theme::{FOE, FRIEND};
use crate::app::widgets::{self, aside};
use crate::engine::{Board, Dispatch};
use crate::model::{ATTACKER, DEFENDER, RegimeBattle, RegimeBattleReport};
use crate::report::battle::regimes;
use crate::report::forces::factors;
use crate::report::words;
use crate::rules::{battle, forces};

pub fn lines(ui: &mut Ui, lines: Vec<(&str, String)>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (what, how) in lines {
        ui.horizontal_wrapped(|ui| {
            ui.label(aside(what));
            ui.label(small(how));
        });
    }
}

/// A column for each side, under its name and role.
pub fn sides(ui: &mut Ui, board: Board, lineup: &RegimeBattle, each: impl FnMut(&mut Ui, usize)) {
    let titles = [ATTACKER, DEFENDER].map(|side| regimes::heading(board, lineup, side));
    widgets::sides(ui, titles, each);
}

/// The chance by dice, and what makes it.
pub fn odds(ui: &mut Ui, board: Board, lineup: &RegimeBattle) {
    let chance = battle::regimes::chance(board, lineup);
    let added = battle::regimes::modifiers(board, lineup);
    for (line, added) in lineup.lines.iter().zip(added) {
        let size = crate::report::forces::regimes::size(
            board,
            &forces::blocks_of(board, line.pieces.iter().copied()),
        );
        let why = if added.is_empty() {
            String::new()
        } else {
            format!(": {}", words::modifiers(board, &added))
        };
        ui.label(small(format!("{} {size}{why}", factors::adjective(board, line.power.nation()))));
    }
    widgets::bar(ui, chance as f32 / 100.0, FRIEND, FOE);
}

/// Returns whether it was closed.
pub fn report(ctx: &Context, board: Board, news: &Dispatch, combat: &RegimeBattleReport) -> bool {
    let heading = (regimes::verdict(board, combat), vec![regimes::setting(board, combat)]);
    super::report::sheet(ctx, board, news, heading, |ui| {
        // Ties are rolled again, so the last pair decided it.
        let dice = news.rolls.last_chunk::<2>();
        let rows = regimes::rows(board, combat);
        sides(ui, board, &combat.lineup, |ui, side| {
            let told = rows.iter().filter(|row| !row.0.is_empty() && !row.1[side].is_empty());
            lines(ui, told.map(|row| (row.0, row.1[side].clone())).collect());
            dice.into_iter().for_each(|pair| super::blocks::throw(ui, board, &pair[side]));
        });
    })
}
