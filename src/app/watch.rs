//! Playback of a record: play, pause, step and a slider.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Margin, RichText, Slider, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::controls::{Action, Keys};
use super::map::{Highlights, MapView};
use super::panels::cabinet::Cabinet;
use super::panels::selection::{self, Selection};
use super::panels::{self, battle_report, dispatches, top_bar};
use super::theme::{FRAME, WARNING};
use super::widgets::{self, aside, strong};
use super::{Launch, Next, Pass, Screen, Step};
use crate::engine::{Board, Dispatch, Record, RecordError, Replay};
use crate::model::{Campaign, Edition, Viewer};
use crate::report::stories;

/// Each with the pieces of news that it shows in a second.
const SPEEDS: [(&str, f32); 3] = [("Slow", 1.2), ("Brisk", 4.0), ("Fast", 30.0)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, run.in_set(Step::Present).run_if(in_state(Screen::Watch))).add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen).run_if(in_state(Screen::Watch)),
    );
}

#[derive(Resource)]
pub struct Playback {
    replay: Replay,
    viewer: Viewer,
    playing: bool,
    speed: usize,
    /// Steps that are due and not yet taken.
    owed: f32,
    /// The position that the map shows.
    presented: Option<usize>,
    fresh: Vec<Dispatch>,
    news: Vec<Dispatch>,
    selection: Selection,
    report: Option<Dispatch>,
    cabinet: Option<Cabinet>,
    error: String,
}

impl Playback {
    pub fn new(record: Record) -> Result<Self, RecordError> {
        let mut replay = Replay::new(record)?;
        replay.seek(usize::MAX)?;
        // A game that is still going keeps its secrets.
        let viewer = if replay.view(Viewer::Public).board().is_over() {
            Viewer::Umpire
        } else {
            Viewer::Public
        };
        replay.seek(0)?;
        Ok(Self {
            replay,
            viewer,
            playing: false,
            speed: 1,
            owed: 0.0,
            presented: None,
            fresh: Vec::new(),
            news: Vec::new(),
            selection: Selection::Nothing,
            report: None,
            cabinet: None,
            error: String::new(),
        })
    }

    fn at_end(&self) -> bool {
        self.replay.position() == self.replay.record().len()
    }

    fn note<T>(&mut self, result: Result<T, RecordError>) -> Option<T> {
        result.map_err(|cause| (self.error, self.playing) = (cause.to_string(), false)).ok()
    }

    /// On to the next piece of news worth a line.
    fn step(&mut self) {
        loop {
            let stepped = self.replay.step(self.viewer);
            let Some(news) = self.note(stepped).flatten() else { return self.playing = false };
            if !stories::is_routine(&news.what) {
                return self.fresh.push(news);
            }
        }
    }

    fn step_back(&mut self) {
        let stepped = self.replay.step_back(self.viewer, |what| !stories::is_routine(what));
        self.note(stepped);
    }

    fn seek(&mut self, position: usize) {
        let sought = self.replay.seek(position);
        self.note(sought);
    }

    fn play_or_pause(&mut self) {
        if self.at_end() {
            self.seek(0);
        }
        (self.playing, self.owed) = (!self.playing, 1.0);
    }
}

fn run(
    mut playback: ResMut<Playback>,
    mut map: ResMut<MapView>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let playback = &mut *playback;
    if playback.playing && playback.report.is_none() {
        playback.owed += time.delta_secs().min(0.25) * SPEEDS[playback.speed].1;
        while playback.owed >= 1.0 {
            playback.owed -= 1.0;
            playback.step();
        }
        redraw.write(RequestRedraw);
    }
    let (replay, position) = (&playback.replay, playback.replay.position());
    if playback.presented.replace(position) != Some(position) {
        let view = replay.view(playback.viewer);
        playback.news = dispatches::latest(replay.record(), position, &view);
        let files = replay.record().files(*view.board().global::<Edition>());
        map.present(view, files, &std::mem::take(&mut playback.fresh));
    }
}

fn show(
    mut contexts: EguiContexts,
    (mut playback, mut map, mut next): (ResMut<Playback>, ResMut<MapView>, ResMut<Next>),
    keys: Single<&Keys>,
) -> Result {
    let (ctx, playback) = (&*contexts.ctx_mut()?, &mut *playback);
    let Some(scene) = map.scene() else { return Ok(()) };
    let (board, window) = (scene.view.board(), &mut widgets::window(ctx));
    let cancelled = keys.just_pressed(&Action::Cancel);
    let buttons: &[_] =
        if board.land_tables().is_some() { &["Leave", "Cabinet"] } else { &["Leave"] };
    let clicked = top_bar::show(window, board, None, "Playback", buttons);
    if clicked == Some("Leave")
        || (cancelled && playback.report.is_none() && playback.cabinet.is_none())
    {
        next.0 = Some(Launch::Back);
    }
    panels::side(window, |ui| side_panel(ui, board, playback));
    let frame = egui::Frame::new().fill(FRAME).inner_margin(Margin::symmetric(14, 10));
    egui::Panel::bottom("transport").frame(frame).show(window, |ui| transport(ui, playback, &keys));

    let province = playback.selection.province(board);
    let pointer =
        map.show(window, &Highlights { piece: playback.selection.piece(), province, ..default() });
    if pointer.clicked {
        playback.selection.click(&pointer, &[]);
    }
    let closed = |report: &mut Dispatch| {
        battle_report::show(ctx, board, report) || cancelled || keys.just_pressed(&Action::Confirm)
    };
    playback.report.take_if(closed);
    playback
        .cabinet
        .take_if(|cabinet| cabinet.show(ctx, &scene.view, &mut None, |_, _| {}) || cancelled);
    if clicked == Some("Cabinet") {
        playback.cabinet = Some(Cabinet::default());
    }
    if playback.playing || playback.presented != Some(playback.replay.position()) {
        ctx.request_repaint();
    }
    Ok(())
}

fn side_panel(ui: &mut Ui, board: Board, playback: &mut Playback) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(strong(&*board.global::<Campaign>().name, 19.0));
        let eyes = match playback.viewer {
            Viewer::Umpire => "As the umpire saw it",
            _ => "The game is still going, so its secrets are kept",
        };
        ui.label(aside(eyes));
        if !playback.error.is_empty() {
            ui.label(RichText::new(&playback.error).color(WARNING));
        }
        selection::show(ui, board, &mut playback.selection, |_, _| {});
        playback.report = dispatches::show(ui, board, &playback.news).or(playback.report.take());
    });
}

fn transport(ui: &mut Ui, playback: &mut Playback, keys: &Keys) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 34.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            let pressed = |action| keys.just_pressed(&action) && playback.report.is_none();
            let [toggle, back, on] =
                [Action::PlayPause, Action::StepBack, Action::StepOn].map(pressed);
            let button = widgets::gold(if playback.playing { "Pause" } else { "Play" })
                .min_size(vec2(84.0, 34.0));
            if ui.add(button).on_hover_text("Space").clicked() || toggle {
                playback.play_or_pause();
            }
            if ui.add(widgets::plain("Step back")).on_hover_text("Left arrow").clicked() || back {
                playback.playing = false;
                playback.step_back();
            }
            if ui.add(widgets::plain("Step on")).on_hover_text("Right arrow").clicked() || on {
                playback.playing = false;
                playback.step();
            }
            widgets::right(ui, |ui| {
                if ui
                    .add(widgets::plain(SPEEDS[playback.speed].0))
                    .on_hover_text("The speed. Click to change it.")
                    .clicked()
                {
                    playback.speed = (playback.speed + 1) % SPEEDS.len();
                }
                let (mut position, end) =
                    (playback.replay.position(), playback.replay.record().len());
                ui.spacing_mut().slider_width = ui.available_width() - 8.0;
                if ui
                    .add(Slider::new(&mut position, 0..=end).show_value(false).smart_aim(false))
                    .changed()
                {
                    playback.seek(position);
                }
            });
        },
    );
}
