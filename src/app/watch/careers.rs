//! Choosing a corps or a leader, and telling its career.

use std::cmp::Reverse;

use bevy_egui::egui::{TextEdit, Ui};

use super::{Playback, log};
use crate::app::map::MapView;
use crate::app::theme::RAISED;
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::report::history::{History, ServiceRecord};

/// The most that are listed.
const LISTED: usize = 30;

#[derive(Default)]
pub(super) struct Careers {
    name: String,
    /// Its place among the history's.
    chosen: Option<usize>,
}

impl Careers {
    pub fn chosen<'a>(&self, history: &'a History) -> Option<&'a ServiceRecord> {
        history.careers.get(self.chosen?)
    }

    /// Returns whether one was chosen.
    pub fn put_down(&mut self) -> bool {
        self.chosen.take().is_some()
    }

    fn choose(&mut self, career: usize, playback: &mut Playback, map: &mut MapView) {
        (self.chosen, playback.directed) = (Some(career), false);
        map.direct(playback.history().careers[career].places());
    }

    /// A button for each of these. Returns whether one was pressed.
    pub fn offer(
        &mut self,
        ui: &mut Ui,
        careers: &[usize],
        playback: &mut Playback,
        map: &mut MapView,
    ) -> bool {
        let mut pressed = None;
        for &career in careers {
            let button = ui
                .small_button(format!("The career of {}", playback.history().careers[career].name));
            pressed = button.clicked().then_some(career).or(pressed);
        }
        pressed.map(|career| self.choose(career, playback, map)).is_some()
    }

    /// Returns the position of a battle that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        board: Board,
        playback: &mut Playback,
        map: &mut MapView,
    ) -> Option<usize> {
        let history = playback.history();
        let heading = |ui: &mut Ui, career: &ServiceRecord, size| {
            ui.horizontal(|ui| {
                widgets::flag(ui, board, career.nation, 11.0);
                ui.label(strong(&career.name, size));
            });
            ui.label(aside(history.summary(board, career)).size(14.0));
        };
        if let Some(career) = self.chosen(history) {
            heading(ui, career, 22.0);
            ui.label("The band is as wide as the army was strong. Retreats are in black, and what is still to come is pale.");
            return log::list(ui, board, &history.battles_of(career).collect::<Vec<_>>());
        }
        ui.add(
            TextEdit::singleline(&mut self.name)
                .hint_text("A leader or a corps")
                .desired_width(f32::INFINITY),
        );
        let mut found: Vec<_> =
            history.careers.iter().enumerate().filter(|it| it.1.answers_to(&self.name)).collect();
        found.sort_by_cached_key(|(_, it)| Reverse((it.is_leader, it.legs().count())));
        let mut clicked = None;
        for (place, career) in found.into_iter().take(LISTED) {
            clicked = widgets::tile(ui, RAISED, false, |ui| heading(ui, career, 17.0))
                .clicked()
                .then_some(place)
                .or(clicked);
        }
        clicked.into_iter().for_each(|career| self.choose(career, playback, map));
        None
    }
}
