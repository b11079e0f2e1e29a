//! Regimes: their pieces, their standings and coffers, an attack as it is lined up, and its report.

use std::cmp::Reverse;

use bevy_egui::egui::{self, Context, Grid, Label, RichText, Ui};

use crate::app::theme::{ACCENT, CONTROL, FOE, FRAME, FRIEND, MUTED, RAISED, WARNING};
use crate::app::widgets::{self, aside, strong};
use crate::engine::{Board, Dispatch};
use crate::model::*;
use crate::report::regimes::{self as prose, battle};
use crate::report::{blocks, land, words};
use crate::rules::battle::regimes;
use crate::rules::forces::{self, units};
use crate::rules::powers::realms;
use crate::rules::{leaders, supply};

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(14.5)
}

/// A tile for each piece in a place. A leader who has a corps is on its tile. Returns one that was clicked.
pub fn pieces(ui: &mut Ui, board: Board, at: ProvinceId, picked: &[PieceId]) -> Option<PieceId> {
    let mut all: Vec<_> = board.pieces_in(at).filter(|it| !board.has::<Post>(*it)).collect();
    all.sort_by_key(|it| (board.has::<Fleet>(*it), board.has::<Corps>(*it)));
    let clicked = |&piece: &PieceId| {
        let chosen = picked.contains(&piece);
        widgets::tile(ui, if chosen { RAISED } else { FRAME }, chosen, |ui| tile(ui, board, piece))
            .clicked()
    };
    all.into_iter().filter(clicked).last()
}

fn tile(ui: &mut Ui, board: Board, piece: PieceId) {
    let (fitness, units) = (board.the::<Fitness>(piece), board.get::<Blocks>(piece));
    let leader = leaders::chief_of(board, piece).or(units.is_none().then_some(piece));
    let name = if leader.is_some() { prose::title(board, piece) } else { board.name(piece).into() };
    ui.horizontal(|ui| {
        widgets::flag(ui, board, board.nation_of(piece), 10.0)
            .on_hover_text(board.name(board.power_of(piece)));
        widgets::right(ui, |ui| {
            units.into_iter().for_each(|it| _ = ui.label(strong(prose::size(board, it), 15.5)));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(strong(words::sentence(&name), 16.5)).truncate())
            });
        });
    });
    leader.into_iter().for_each(|it| _ = ui.label(small(prose::rank(board, it)).color(MUTED)));
    let Some(units) = units else { return };
    ui.label(small(blocks::blocks(board, units)));
    let cargo = board.has::<Fleet>(piece).then(|| {
        format!(
            " · carries {} of {} CEH",
            units::load(board, piece),
            units::capacity(board.regimes(), units)
        )
    });
    ui.label(
        small(format!(
            "{} AP · readiness {}{}",
            fitness.points,
            fitness.readiness,
            cargo.unwrap_or_default()
        ))
        .color(MUTED),
    );
    widgets::bar(ui, fitness.readiness.0 as f32 / FULL_READINESS.0 as f32, FRIEND, CONTROL);
    let notes = [
        board.get::<Attack>(piece).map(|on| format!("Attacks {}", words::place(board, on.0))),
        board.get::<Aboard>(piece).map(|on| format!("On board the {}", board.name(on.0))),
        (!supply::is_in_supply(board, piece))
            .then(|| "Too far from a friendly town to be supplied".into()),
    ];
    notes.into_iter().flatten().for_each(|note| _ = ui.label(small(note).color(WARNING)));
}

/// For the top bar, from the right.
pub fn summary(ui: &mut Ui, board: Board, power: Option<PowerId>) {
    let Some(power) = power else {
        ui.label("Standings").on_hover_ui(|ui| standings(ui, board));
        return;
    };
    let coffers = board.the::<Coffers>(power);
    ui.label(format!("VP {}", board.the::<Score>(power).0)).on_hover_ui(|ui| standings(ui, board));
    let text = format!("Production {}  ·  PP {}  ·", coffers.output, coffers.points);
    ui.label(text).on_hover_ui(|ui| lines(ui, prose::summary(board, power)));
}

pub fn standings(ui: &mut Ui, board: Board) {
    let mut powers: Vec<_> = realms::living(board).collect();
    powers.sort_by_key(|it| Reverse(board.the::<Tenure>(*it).average()));
    Grid::new("standings").spacing([14.0, 1.0]).min_col_width(44.0).show(ui, |ui| {
        ["", "Average", "Now", "At start", "CEH", "At war with"]
            .into_iter()
            .for_each(|it| _ = ui.label(aside(it)));
        ui.end_row();
        for &power in &powers {
            let tenure = board.the::<Tenure>(power);
            ui.horizontal(|ui| {
                widgets::flag(ui, board, power, 11.0);
                ui.label(board.name(power));
            });
            ui.label(strong(tenure.average().to_string(), 16.5));
            let army = units::ceh(board, board.owned::<Corps>(power).map(|it| it.0));
            [board.the::<Score>(power).0.0, tenure.start.0, army.0]
                .into_iter()
                .for_each(|it| _ = ui.label(it.to_string()));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let enemies = powers.iter().filter(|it| board.are_enemies(power, **it));
                enemies.for_each(|it| {
                    _ = widgets::flag(ui, board, *it, 10.0).on_hover_text(board.name(*it))
                });
            });
            ui.end_row();
        }
    });
    let goal = board.global::<Goals>().0.first().map(|it| words::goal(board, &it.1));
    goal.into_iter().for_each(|goal| _ = ui.label(aside(format!("To win: {goal}"))));
}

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
    let titles = [ATTACKER, DEFENDER].map(|side| battle::heading(board, lineup, side));
    widgets::sides(ui, titles, each);
}

/// The chance by dice, and what makes it.
pub fn odds(ui: &mut Ui, board: Board, lineup: &RegimeBattle) {
    let (chance, added) = (regimes::chance(board, lineup), regimes::modifiers(board, lineup));
    for (line, added) in lineup.lines.iter().zip(added) {
        let size = prose::size(board, &forces::blocks_of(board, line.pieces.iter().copied()));
        let why = if added.is_empty() {
            String::new()
        } else {
            format!(": {}", words::modifiers(board, &added))
        };
        ui.label(small(format!("{} {size}{why}", land::adjective(board, line.power.nation()))));
    }
    widgets::bar(ui, chance as f32 / 100.0, FRIEND, FOE);
}

/// Returns whether it was closed.
pub fn report(ctx: &Context, board: Board, news: &Dispatch, combat: &RegimeBattleReport) -> bool {
    widgets::dialog(ctx, "battle report", 640.0, |ui| {
        ui.label(strong(battle::verdict(board, combat), 25.0).color(ACCENT));
        ui.label(aside(format!(
            "{} · {}",
            words::date(board, news.date),
            battle::setting(board, combat)
        )));
        // Ties are rolled again, so the last pair decided it.
        let (dice, rows) = (news.rolls.last_chunk::<2>(), battle::rows(board, combat));
        sides(ui, board, &combat.lineup, |ui, side| {
            let told = rows.iter().filter(|row| !row.0.is_empty() && !row.1[side].is_empty());
            lines(ui, told.map(|row| (row.0, row.1[side].clone())).collect());
            let [engaged, lost] =
                [&combat.engaged, &combat.lost].map(|it| board.regimes().ceh(&it[side]).0 as f32);
            widgets::bar(ui, lost / engaged.max(1.0), FOE, CONTROL);
            dice.into_iter().for_each(|pair| super::blocks::throw(ui, board, &pair[side]));
        });
        widgets::footer(ui, |ui| ui.add(widgets::gold("Carry on")).clicked())
    })
}
