//! Who stands with whom.

use bevy_egui::egui::{
    Align, Align2, Color32, Grid, Layout, Rect, RichText, Sense, Ui, pos2, vec2,
};

use crate::app::theme::{self, ACCENT, CONTROL, FOE, GOOD, MUTED, PAPER, RAISED, WARNING};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{
    Allegiance, Assailed, Ceded, Dominant, Policies, Power, PowerId, Tie, Unplayed,
};
use crate::report::diplomacy::wars;
use crate::report::forces::factors;
use crate::report::{self, words};
use crate::rules::diplomacy::{self, Attitude};

const ALLIED: Color32 = Color32::from_rgb(0x3A, 0x66, 0xB8);
/// The points that fill half of a bar.
const FULL_BAR: f32 = 100.0;

/// A click on a row or a column chooses its power.
pub(super) fn show(ui: &mut Ui, board: Board, own: Option<PowerId>, chosen: &mut PowerId) {
    widgets::section(ui, "Who stands with whom");
    widgets::scrolling(ui, 240.0, |ui| {
        Grid::new("matrix").spacing([2.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
            ui.label("");
            for power in board.ids::<Power>() {
                ui.vertical_centered(|ui| {
                    widgets::flag(ui, board, power, 15.0).on_hover_text(board.name(power))
                });
            }
            ui.end_row();
            for power in board.ids::<Power>() {
                ui.allocate_ui_with_layout(
                    vec2(146.0, 27.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_width(146.0);
                        ui.spacing_mut().button_padding.y = 0.0;
                        widgets::flag(ui, board, power, 13.0);
                        ui.selectable_value(chosen, power, board.name(power));
                    },
                );
                for other in board.ids::<Power>() {
                    if cell(ui, board, power, other) {
                        *chosen = other;
                    }
                }
                ui.end_row();
            }
        });
        dossier(ui, board, own, *chosen);
    });
}

fn cell(ui: &mut Ui, board: Board, power: PowerId, other: PowerId) -> bool {
    let (fill, text) = match () {
        _ if power == other => (Color32::TRANSPARENT, ""),
        _ if board.are_enemies(power, other) => (FOE, "War"),
        _ if board.are_allies(power, other) => (ALLIED, "Ally"),
        _ if board.bond(power, Tie::Truce, other.nation()).is_some() => (CONTROL, "Truce"),
        _ => (RAISED, ""),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(43.0, 27.0), Sense::click());
    ui.painter().rect_filled(rect, 3.0, fill);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        theme::regular(14.5),
        if fill == CONTROL { MUTED } else { PAPER },
    );
    let about = |ui: &mut Ui| {
        let name = board.name(power);
        let others = board.name(other);
        if board.are_enemies(power, other) {
            let score = wars::score(diplomacy::war_score(board, power, other));
            ui.label(format!("War score of {name} against {others}: {score}"));
        }
        let attitude = wars::attitude(&Attitude::of(board, power, other));
        ui.label(format!("Attitude of {name} to {others}: {attitude}"));
    };
    if power == other { response } else { response.on_hover_ui(about) }.clicked()
}

/// What a court thinks of the viewer, and how any war between them stands.
fn dealings(ui: &mut Ui, board: Board, own: PowerId, court: PowerId) {
    ui.columns_const(|[left, right]| {
        let attitude = Attitude::of(board, court, own);
        let parts = attitude.0.iter().map(|(it, points)| (wars::feeling(*it).1, *points));
        account(left, &format!("It is {}", wars::temper(&attitude)), parts.collect());
        if board.are_enemies(own, court) {
            let parts = diplomacy::war_score(board, own, court).0;
            let parts = parts.map(|(it, points)| (wars::part(it).1, points));
            account(right, "Your war score", parts.into());
        }
    });
}

/// A sum, on a bar that runs both ways from nothing, over each of its parts.
fn account(ui: &mut Ui, title: &str, parts: Vec<(&str, i32)>) {
    let total: i32 = parts.iter().map(|(_, points)| points).sum();
    let colour = |points: i32| if points < 0 { WARNING } else { GOOD };
    let entry = |ui: &mut Ui, name: RichText, points: i32| {
        ui.horizontal(|ui| {
            ui.label(name);
            widgets::right(ui, |ui| {
                ui.colored_label(
                    colour(points),
                    if points == 0 { "0".into() } else { words::signed(points) },
                )
            });
        });
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    entry(ui, strong(title, 16.5).color(ACCENT), total);
    let track = widgets::bar(ui, 0.0, CONTROL, CONTROL).rect;
    let end = track.center().x + track.width() / 2.0 * (total as f32 / FULL_BAR).clamp(-1.0, 1.0);
    let filled = Rect::from_two_pos(track.center_top(), pos2(end, track.bottom()));
    ui.painter().rect_filled(filled.shrink2(vec2(0.0, 1.5)), 0.0, colour(total));
    ui.painter().vline(track.center().x, track.y_range(), (1.0, PAPER));
    for (name, points) in parts.into_iter().filter(|(_, points)| *points != 0) {
        entry(ui, RichText::new(name).size(15.5), points);
    }
}

fn dossier(ui: &mut Ui, board: Board, own: Option<PowerId>, power: PowerId) {
    widgets::section(ui, board.name(power));
    let status = if board.get::<Dominant>(power).is_some() { ". A dominant power" } else { "" };
    ui.label(format!("Standing: {}{status}", factors::standing(board, power)));
    if board.get::<Unplayed>(power).is_some() {
        let patron = board
            .favourite(power)
            .map_or("has no patron".into(), |it| format!("favours its patron, {}", board.name(it)));
        ui.label(aside(format!("Unplayed, and {patron}")).color(ACCENT));
    }
    if let Some(own) = own.filter(|own| *own != power) {
        dealings(ui, board, own, power);
    }
    if own.is_none_or(|own| !board.are_enemies(own, power)) {
        wars::scores(board, power).into_iter().for_each(|line| _ = ui.label(line));
    }
    let states = |free| {
        words::list(
            board
                .all::<Allegiance>()
                .filter(|(_, it)| **it == Allegiance { to: power, free })
                .map(|it| board.name(it.0)),
        )
    };
    let ceded = words::list(
        board.all::<Ceded>().filter(|(_, it)| it.0 == power).map(|it| board.name(it.0)),
    );
    let attacked = words::list(
        board
            .all::<Assailed>()
            .filter(|(_, war)| war.by.contains(&power))
            .map(|it| board.name(it.0)),
    );
    let policies = words::list(
        board
            .the::<Policies>(power)
            .0
            .iter()
            .map(|(to, it)| report::diplomacy::policy(board, *it, *to)),
    );
    for (title, names) in [
        ("Free states", states(true)),
        ("Conquests", states(false)),
        ("Ceded to it", ceded),
        ("Attacking", attacked),
        ("Policy", policies),
    ] {
        if !names.is_empty() {
            ui.label(format!("{title}: {names}"));
        }
    }
    report::diplomacy::bonds(board, power).into_iter().for_each(|bond| _ = ui.label(aside(bond)));
}
