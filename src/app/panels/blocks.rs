//! Armies counted in blocks: a headquarters, a battle as it is laid out, and its report.

use bevy_egui::egui::{Context, Label, RichText, Ui};

use crate::app::theme::{ACCENT, CONTROL, FOE, MUTED};
use crate::app::widgets::{self, aside, strong};
use crate::engine::{Board, Dispatch};
use crate::model::*;
use crate::report::blocks::{self, battle};
use crate::report::words;

/// Its name, rating and blocks, and the orders written for it where the viewer may know them.
pub fn headquarters(ui: &mut Ui, board: Board, hq: PieceId) {
    let errand =
        board.get::<Dispositions>(board.seat_of(hq)).and_then(|written| written.errand(hq));
    ui.horizontal(|ui| {
        widgets::flag(ui, board, board.power_of(hq), 10.0)
            .on_hover_text(board.name(board.power_of(hq)));
        ui.label(strong(board.name(hq), 16.5));
        let rating = RichText::new(format!("Rating {}", board.the::<Headquarters>(hq).rating));
        ui.label(rating.size(14.5).color(MUTED));
        if let Some(errand) = errand {
            let order = aside(words::sentence(&blocks::errand(board, errand))).color(ACCENT);
            widgets::right(ui, |ui| ui.add(Label::new(order).truncate()));
        }
    });
    if board.has::<Corps>(hq) {
        ui.label(RichText::new(words::sentence(&blocks::strength(board, hq))).size(14.5));
        let pace = crate::rules::movement::roads::pace(board, hq);
        let pace = (pace > 1 && board.has::<Blocks>(hq)).then(|| format!("Pace {pace}"));
        let notes: Vec<_> =
            pace.into_iter().chain(words::gauges(board, Bearer::Corps, hq)).collect();
        if !notes.is_empty() {
            ui.label(aside(notes.join(" · ")).size(14.5));
        }
    }
}

/// How one side takes the field.
pub fn wing(ui: &mut Ui, board: Board, wing: &Wing) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (what, how) in battle::orders_of_the_day(board, wing) {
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
    let title = |wing: &Wing| format!("{}, {}", board.name(wing.power), battle::role(wing));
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
    widgets::dialog(ctx, "battle report", 640.0, |ui| {
        ui.label(strong(battle::verdict(board, combat), 25.0).color(ACCENT));
        let method = words::sentence(words::method(combat.method));
        ui.label(aside(
            [&*words::date(board, news.date), &method, &combat.block_battle.weather.name]
                .join(" · "),
        ));
        // Ties are rolled again, so the last pair decided it.
        let dice = news.rolls.last_chunk::<2>();
        sides(ui, board, &combat.block_battle, |ui, side| {
            let (engaged, lost) = (&combat.engaged[side], &combat.lost[side]);
            ui.label(aside(words::list(
                combat.block_battle.wings[side].hqs().map(|hq| board.name(hq)),
            )));
            ui.label(words::sentence(&blocks::blocks(board, engaged)));
            widgets::bar(ui, lost.total() as f32 / engaged.total().max(1) as f32, FOE, CONTROL);
            ui.label(strong(format!("Lost {}", blocks::blocks(board, lost)), 16.5));
            dice.into_iter().for_each(|pair| throw(ui, board, &pair[side]));
        });
        widgets::footer(ui, |ui| ui.add(widgets::gold("Carry on")).clicked())
    })
}
