//! Regimes: their pieces, standings and coffers.

use std::cmp::Reverse;

use bevy_egui::egui::{self, Grid, Label, RichText, Ui};

use crate::app::panels::battle::regimes::lines;
use crate::app::theme::{CONTROL, FRAME, FRIEND, MUTED, RAISED, WARNING};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{
    Aboard, Attack, Blocks, Coffers, Constitution, Corps, FULL_READINESS, Fitness, Fleet, Goals,
    PieceId, Post, PowerId, ProvinceId, Score, Tenure,
};
use crate::report::forces::blocks;
use crate::report::{self, words};
use crate::rules::forces::units;
use crate::rules::powers::realms;
use crate::rules::victory;
use crate::rules::{leaders, supply};

pub fn small(text: impl Into<String>) -> RichText {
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
    let fitness = board.the::<Fitness>(piece);
    let units = board.get::<Blocks>(piece);
    let leader = leaders::chief_of(board, piece).or(units.is_none().then_some(piece));
    let name = if leader.is_some() {
        report::forces::regimes::title(board, piece)
    } else {
        board.name(piece).into()
    };
    ui.horizontal(|ui| {
        widgets::flag(ui, board, board.nation_of(piece), 10.0)
            .on_hover_text(board.name(board.power_of(piece)));
        widgets::right(ui, |ui| {
            units.into_iter().for_each(|it| {
                _ = ui.label(strong(report::forces::regimes::size(board, it), 15.5))
            });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(strong(words::sentence(&name), 16.5)).truncate())
            });
        });
    });
    leader
        .into_iter()
        .for_each(|it| _ = ui.label(small(report::forces::regimes::rank(board, it)).color(MUTED)));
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
    ui.label(text).on_hover_ui(|ui| lines(ui, report::forces::regimes::summary(board, power)));
}

pub fn standings(ui: &mut Ui, board: Board) {
    let mut powers: Vec<_> = realms::living(board).collect();
    powers.sort_by_key(|it| Reverse(victory::regime_merit(board, *it)));
    let has_pars = powers.iter().any(|it| victory::against_par(board, *it).is_some());
    Grid::new("standings").spacing([14.0, 1.0]).min_col_width(44.0).show(ui, |ui| {
        let merit = if has_pars { &["Of par", "Par"][..] } else { &[] };
        for heading in
            [&[""], merit, &["Average", "Now", "At start", "CEH", "At war with"]].concat()
        {
            ui.label(aside(heading));
        }
        ui.end_row();
        for &power in &powers {
            let tenure = board.the::<Tenure>(power);
            ui.horizontal(|ui| {
                widgets::flag(ui, board, power, 11.0);
                ui.label(board.name(power));
            });
            if let Some(par) = board.the::<Constitution>(power).par {
                let share = victory::against_par(board, power).unwrap_or_default();
                ui.label(strong(format!("{}%", share.0 / 100), 16.5));
                ui.label(par.to_string());
            }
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
