//! Charts over the timeline, on the same scale of time. A click or a drag goes to that moment.

use bevy_egui::egui::{ComboBox, RichText, Ui, Vec2, vec2};
use egui_plot::{Line, Plot, PlotBounds, VLine};

use super::Playback;
use super::timeline::MARGINS;
use crate::app::theme::{self, PAPER};
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::{Power, PowerId};
use crate::report::history::{Statistic, Time};
use crate::report::words;

pub(super) struct Charts(Statistic);

impl Default for Charts {
    fn default() -> Self {
        Self(Statistic::Strength)
    }
}

impl Charts {
    pub fn show(&mut self, ui: &mut Ui, board: Board, playback: &mut Playback) {
        let history = playback.history();
        let now = playback.time();
        let series = history.series(board, self.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 1.0);
            self.choose(ui, board);
            widgets::right(ui, |ui| {
                for it in series.iter().rev() {
                    let value =
                        it.values[now as usize].map_or("?".into(), |value| format!("{value:.0}"));
                    ui.label(
                        RichText::new(format!("{} {value}", it.name))
                            .size(14.5)
                            .color(theme::colour(it.colour)),
                    );
                }
            });
        });
        let most = series
            .iter()
            .flat_map(|it| it.values.iter().flatten())
            .fold(1.0, |most: f64, it| most.max(*it));
        let plot = Plot::new("history").height(140.0).width(ui.available_width() - MARGINS.1);
        let plot = plot
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false);
        let plot = plot
            .show_axes([false, true])
            .show_grid([false, true])
            .show_x(false)
            .show_y(false)
            .show_background(false);
        let shown =
            plot.y_axis_min_width(MARGINS.0).set_margin_fraction(Vec2::ZERO).show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max(
                    [0.0, 0.0],
                    [history.length().max(1.0).into(), most * 1.08],
                ));
                for (series, stretch) in series
                    .iter()
                    .flat_map(|it| it.stretches().into_iter().map(move |run| (it, run)))
                {
                    plot.line(
                        Line::new(&series.name, stretch)
                            .width(2.0)
                            .color(theme::colour(series.colour))
                            .allow_hover(false),
                    );
                }
                plot.vline(VLine::new("", now).color(PAPER).width(1.0).allow_hover(false));
            });
        if let Some(pointer) = shown.response.interact_pointer_pos() {
            playback
                .jump(history.position_at(shown.transform.value_from_position(pointer).x as Time));
        }
    }

    fn choose(&mut self, ui: &mut Ui, board: Board) {
        for measure in Statistic::all(board) {
            let (name, unit) = measure.words(board);
            let chosen = ui.selectable_label(name == self.0.words(board).0, name);
            if chosen.on_hover_text(words::sentence(&unit)).clicked() {
                self.0 = measure;
            }
        }
        let Statistic::Losses(whose) = &mut self.0 else {
            if ui.available_width() > 800.0 {
                ui.label(aside(self.0.words(board).1).size(14.0));
            }
            return;
        };
        let name = |power: Option<PowerId>| power.map_or("All powers", |it| board.name(it));
        ComboBox::from_id_salt("whose losses").selected_text(name(*whose)).show_ui(ui, |ui| {
            for power in [None].into_iter().chain(board.ids::<Power>().map(Some)) {
                ui.selectable_value(whose, power, name(power));
            }
        });
    }
}
