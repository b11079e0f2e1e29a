//! Across the top: whose turn it is, the date, the stages and the points.

use bevy_egui::egui::{self, Button, Color32, Margin, RichText, Stroke, Ui, vec2};

use super::standings;
use crate::app::theme::{ACCENT, FRAME, MUTED};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::*;
use crate::report::words;
use crate::rules::history::gauges;
use crate::rules::victory;

/// The stages that are not running are left out of a window narrower than this.
const ROOMY: f32 = 1240.0;

/// Names a seat, or failing one says `otherwise`. Returns which of `buttons` was pressed.
pub fn show(
    window: &mut Ui,
    board: Board,
    seat: Option<SeatId>,
    otherwise: &str,
    buttons: &[&'static str],
) -> Option<&'static str> {
    let frame = egui::Frame::new().fill(FRAME).inner_margin(Margin::symmetric(14, 0));
    let panel = egui::Panel::top("top").exact_size(46.0).show_separator_line(false).frame(frame);
    let shown = panel.show(window, |ui| {
        let row = ui.horizontal_centered(|ui| {
            let start = ui.cursor().left();
            if let Some(seat) = seat {
                widgets::flag(ui, board, board.the::<Seat>(seat).power, 21.0);
            }
            ui.label(strong(seat.map_or(otherwise, |seat| board.name(seat)), 20.0));
            // Whatever follows keeps its place as the turn passes from seat to seat.
            let (name, date) = if board.global::<Campaign>().pace == Pace::Days {
                (208.0, 170.0)
            } else {
                (166.0, 128.0)
            };
            ui.add_space((start + name - ui.cursor().left()).max(0.0));
            ui.allocate_ui_with_layout(
                vec2(date, 42.0),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ui.set_min_width(date);
                    ui.spacing_mut().item_spacing.y = -4.0;
                    ui.label(strong(words::today(board), 18.0).color(ACCENT));
                    let sky = board.global::<Sky>().0.iter().map(|it| format!(" · {}", *it.name));
                    let turn = words::turn(board) + &sky.collect::<String>();
                    ui.add(egui::Label::new(aside(turn).size(14.0)).truncate());
                },
            );
            stages(ui, board);
            widgets::right(ui, |ui| {
                let clicked =
                    |text: &&str| ui.add(Button::new(*text).min_size(vec2(64.0, 28.0))).clicked();
                let pressed = buttons.iter().copied().filter(clicked).last();
                ui.add_space(6.0);
                let regime = seat
                    .map(|it| board.the::<Seat>(it).power)
                    .filter(|it| board.has::<Regime>(*it));
                match (board.land_tables(), seat) {
                    _ if board.regime_tables().is_some() => {
                        super::regimes::summary(ui, board, regime)
                    }
                    (Some(_), Some(seat)) => {
                        super::land::powers::summary(ui, board, board.the::<Seat>(seat).power)
                    }
                    (Some(_), None) => {
                        _ = ui.label("Standings").on_hover_ui(|ui| standings::show(ui, board))
                    }
                    (None, _) if board.ids::<Side>().count() > 2 => scores(ui, board),
                    (None, _) => {
                        _ = ui.label(points(board)).on_hover_ui(|ui| standings::show(ui, board))
                    }
                }
                pressed
            })
        });
        row.inner
    });
    let edge = shown.response.rect;
    window.painter().hline(edge.x_range(), edge.bottom() - 0.5, Stroke::new(1.0, ACCENT));
    shown.inner
}

fn stages(ui: &mut Ui, board: Board) {
    let running = (!board.is_over()).then(|| words::stage(words::listed_stage(board))).flatten();
    let roomy = ui.ctx().viewport_rect().width() >= ROOMY;
    let mut named = Vec::new();
    for stage in board.global::<Sequence>().stages.iter().map(|listed| listed.stage) {
        let lit = running == words::stage(stage);
        let shown = if running == words::stage(Stage::SetUp)
            || stage == Stage::SetUp
            || (stage == Stage::History && board.land_tables().is_none())
            || (stage == Stage::Victory && board.unit_tables().is_none())
        {
            lit
        } else {
            roomy || lit
        };
        let Some((_, title)) =
            words::stage(stage).filter(|(_, title)| shown && !named.contains(title))
        else {
            continue;
        };
        named.push(title);
        let pill = egui::Frame::new()
            .corner_radius(13)
            .inner_margin(Margin::symmetric(if lit { 11 } else { 3 }, 2));
        ui.allocate_ui(vec2(0.0, 26.0), |ui| {
            let text = if lit {
                strong(title, 16.0).color(FRAME)
            } else {
                RichText::new(title).color(MUTED)
            };
            pill.fill(if lit { ACCENT } else { Color32::TRANSPARENT })
                .show(ui, |ui| ui.add(egui::Label::new(text).extend()));
        });
    }
}

/// "France 72 · the Coalition 10 of 60".
fn points(board: Board) -> String {
    let side = |side| {
        let par = board.global::<Goals>().0.iter().find_map(|goal| match goal {
            (of, Goal::Par(par)) if *of == side => Some(format!(" of {par}")),
            _ => None,
        });
        let name = words::sentence(board.name(side));
        let own = board.powers_of(side).flat_map(|it| gauges::all(board, Bearer::Power, it).next());
        if let Some((gauge, now)) = own.last() {
            return format!("{name} {}, {} {now}", victory::side_score(board, side), *gauge.name);
        }
        format!("{name} {}{}", victory::side_score(board, side), par.unwrap_or_default())
    };
    board.ids::<Side>().map(side).collect::<Vec<_>>().join("  ·  ")
}

/// A flag and a figure for each side, where their names would not fit. Laid out from the right.
fn scores(ui: &mut Ui, board: Board) {
    let playing = |side: &SideId| board.powers_of(*side).any(|power| board.takes_part(power));
    for side in board.ids::<Side>().filter(playing).collect::<Vec<_>>().into_iter().rev() {
        let mut score = ui.label(victory::side_score(board, side).to_string());
        ui.add_space(-3.0);
        board.powers_of(side).for_each(|power| score |= widgets::flag(ui, board, power, 12.0));
        score.on_hover_ui(|ui| standings::show(ui, board));
    }
}
