//! A battle between blocks as it is laid out, and its report.

use bevy_egui::egui::{Context, Label, RichText, Ui};

use crate::app::widgets::{self, aside, strong};
use crate::engine::{Board, Dispatch};
use crate::model::{BlockBattle, BlockBattleReport, Roll, Wing};
use crate::report::battle::blocks;
use crate::report::{forces, words};

/// How one side takes the field.
pub fn wing(ui: &mut Ui, board: Board, wing: &Wing) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (what, how) in blocks::orders_of_the_day(board, wing) {
        ui.horizontal_wrapped(|ui| {
            ui.label(aside(what));
            ui.label(RichText::new(how).size(14.5));
        });
    }
}

/// A column for each side, under its name and role.
pub fn sides(
    ui: &mut Ui,
    board: Board,
    block_battle: &BlockBattle,
    each: impl FnMut(&mut Ui, usize),
) {
    let title = |wing: &Wing| format!("{}, {}", board.name(wing.power), blocks::role(wing));
    widgets::sides(ui, block_battle.wings.each_ref().map(title), each);
}

/// A side's die, with all that was added to it.
pub fn throw(ui: &mut Ui, board: Board, roll: &Roll) {
    ui.horizontal(|ui| {
        widgets::die(ui, roll.value, 28.0);
        ui.add(Label::new(aside(words::sentence(&words::roll(board, roll)))).wrap());
    });
}

/// Returns whether it was closed.
pub fn report(ctx: &Context, board: Board, news: &Dispatch, combat: &BlockBattleReport) -> bool {
    let method = words::sentence(words::method(combat.method));
    let setting = vec![method, combat.block_battle.weather.name.to_string()];
    super::report::sheet(ctx, board, news, (blocks::verdict(board, combat), setting), |ui| {
        // Ties are rolled again, so the last pair decided it.
        let dice = news.rolls.last_chunk::<2>();
        sides(ui, board, &combat.block_battle, |ui, side| {
            let engaged = &combat.engaged[side];
            let lost = &combat.lost[side];
            ui.label(aside(words::list(
                combat.block_battle.wings[side].hqs().map(|hq| board.name(hq)),
            )));
            ui.label(words::sentence(&forces::blocks::blocks(board, engaged)));
            ui.label(strong(format!("Lost {}", forces::blocks::blocks(board, lost)), 16.5));
            dice.into_iter().for_each(|pair| throw(ui, board, &pair[side]));
        });
    })
}
