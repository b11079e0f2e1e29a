//! The timeline: a row of marks for wars, battles, treaties and deaths, over a track to scrub along.

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::Playback;
use crate::app::theme::{self, ACCENT, CONTROL, FOE, FRIEND, MUTED, PAPER, RULE, WARNING};
use crate::app::widgets::{aside, strong};
use crate::engine::Board;
use crate::report::history::{Time, TimelineMark};
use crate::report::words;

/// The room at either end, which the charts leave too, so that they line up with it.
pub(super) const MARGINS: (f32, f32) = (52.0, 14.0);
/// How near the pointer must be to a mark, in points.
const REACH: f32 = 5.0;

/// Returns the position of a mark that was clicked.
pub(super) fn show(ui: &mut Ui, board: Board, playback: &mut Playback) -> Option<usize> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 50.0), Sense::click_and_drag());
    let history = playback.history();
    let painter = ui.painter();
    let left = rect.left() + MARGINS.0;
    let right = rect.right() - MARGINS.1;
    let level = rect.top() + 28.0;
    let x = |time: Time| left + (right - left) * time / history.length().max(1.0);
    let time = |at: Pos2| ((at.x - left) / (right - left)).clamp(0.0, 1.0) * history.length();

    let track = |to: f32| Rect::from_x_y_ranges(left..=to, level - 2.0..=level + 2.0);
    painter.rect_filled(track(right), 2.0, CONTROL);
    painter.rect_filled(track(x(playback.time())), 2.0, ACCENT);
    let mut clear = f32::MIN;
    for (time, name) in history.milestones() {
        painter.vline(x(time), level + 2.0..=level + 7.0, Stroke::new(1.0, RULE));
        if x(time) > clear && x(time) < right - 20.0 {
            let name = painter.text(
                pos2(x(time), level + 5.0),
                Align2::CENTER_TOP,
                name,
                theme::regular(13.5),
                MUTED,
            );
            clear = name.right() + name.width() / 2.0 + 8.0;
        }
    }
    let marked = history.lines.iter().filter_map(|line| {
        let rise = if line.mark? == TimelineMark::Battle { 10.0 } else { 22.0 };
        Some((line, line.mark?, pos2(x(history.time_at(line.position)), level - rise)))
    });
    let marked: Vec<_> = marked.collect();
    marked.iter().for_each(|(_, mark, at)| paint(painter, *mark, *at));
    painter.circle(pos2(x(playback.time()), level), 6.5, PAPER, Stroke::new(1.5, ACCENT));

    let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
    let near =
        marked.iter().filter(|it| it.2.distance(pointer) < REACH + 1.0 && !response.dragged());
    let nearest =
        near.min_by(|a, b| a.2.distance(pointer).total_cmp(&b.2.distance(pointer))).map(|it| it.0);
    let chosen = nearest.map(|line| line.position);
    let scrubbed = history.position_at(time(pointer));
    let date =
        nearest.map_or(history.samples[time(pointer) as usize].calendar.date, |line| line.date);
    response.clone().on_hover_ui_at_pointer(|ui| {
        nearest.into_iter().for_each(|line| _ = ui.label(strong(&line.story.headline, 17.0)));
        ui.label(aside(words::date(board, date)));
    });
    if response.dragged() || (response.clicked() && chosen.is_none()) {
        playback.jump(scrubbed);
    }
    chosen.filter(|_| response.clicked())
}

fn paint(painter: &Painter, mark: TimelineMark, at: Pos2) {
    let polygon = |corners: &[(f32, f32)], fill| {
        Shape::convex_polygon(
            corners.iter().map(|(x, y)| at + vec2(*x, *y)).collect(),
            fill,
            Stroke::NONE,
        )
    };
    match mark {
        TimelineMark::War => {
            _ = painter.add(polygon(&[(-4.0, -4.0), (4.0, -4.0), (0.0, 4.5)], WARNING))
        }
        TimelineMark::Treaty => {
            _ = painter.add(polygon(&[(0.0, -4.5), (4.0, 0.0), (0.0, 4.5), (-4.0, 0.0)], FRIEND))
        }
        TimelineMark::Battle => _ = painter.circle(at, 3.4, FOE, Stroke::new(0.6, theme::FRAME)),
        TimelineMark::Death => {
            painter.vline(at.x, at.y - 5.0..=at.y + 5.0, Stroke::new(1.6, PAPER));
            painter.hline(at.x - 3.0..=at.x + 3.0, at.y - 1.8, Stroke::new(1.6, PAPER));
        }
    }
}

/// What each mark means.
pub(super) fn key(ui: &mut Ui, playback: &Playback) {
    let marks = [
        (TimelineMark::War, "War"),
        (TimelineMark::Treaty, "Peace"),
        (TimelineMark::Battle, "Battle"),
        (TimelineMark::Death, "Death"),
    ];
    ui.spacing_mut().item_spacing.x = 3.0;
    for (mark, name) in marks
        .into_iter()
        .filter(|it| playback.history().lines.iter().any(|line| line.mark == Some(it.0)))
    {
        let (rect, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
        paint(ui.painter(), mark, rect.center());
        ui.label(aside(name).size(13.5));
    }
}
