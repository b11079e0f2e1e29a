//! The dialog that exports a map, an animation or a chronicle. The work is done on another thread.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use bevy_egui::egui::{Context, ProgressBar, RichText, TextEdit};

use super::Playback;
use crate::app::file_dialog::{self, FileChoice};
use crate::app::saves;
use crate::app::theme::ACCENT;
use crate::app::widgets::{self, Notice, aside, strong};
use crate::engine::{Board, replace_file};
use crate::model::Viewer;
use crate::report::export::{Export, ExportFormat};
use crate::report::overwrite::Output;
use crate::report::words;

type ExportJob = (JoinHandle<Notice>, Arc<Mutex<f32>>);

pub(super) struct ExportDialog {
    format: ExportFormat,
    name: String,
    choice: FileChoice,
    /// An animation or a chronicle stops at the present moment.
    stops_here: bool,
    /// Of a game that people are still playing, it shows what the watcher's seat knows.
    shows_secrets: bool,
    /// With the share of it that is done.
    job: Option<ExportJob>,
    outcome: Option<Notice>,
}

fn folder() -> PathBuf {
    saves::folder().with_file_name("exports")
}

impl ExportDialog {
    pub fn new(playback: &Playback) -> Self {
        Self {
            format: ExportFormat::Html,
            name: saves::title(playback.record()),
            choice: FileChoice::default(),
            stops_here: false,
            shows_secrets: playback.eyes.contains(&Viewer::Umpire),
            job: None,
            outcome: None,
        }
    }

    fn viewer(&self, playback: &Playback) -> Viewer {
        if self.shows_secrets { playback.viewer } else { Viewer::Public }
    }

    fn path(&self) -> PathBuf {
        let path = folder().join(self.name.trim());
        match ExportFormat::of(&path) {
            Ok(_) => path.with_extension(self.format.ending()),
            Err(_) => path.with_added_extension(self.format.ending()),
        }
    }

    fn is_a_map(&self) -> bool {
        matches!(self.format, ExportFormat::Png | ExportFormat::Svg)
    }

    fn begin(&mut self, playback: &Playback) {
        let end = if self.stops_here || self.is_a_map() { playback.position() } else { usize::MAX };
        let export =
            Export { format: self.format, viewer: self.viewer(playback), end, width: None };
        let record = playback.record().clone();
        let path = self.path();
        let done = Arc::new(Mutex::new(0.0));
        let told = done.clone();
        let work = move || {
            let write = || -> Result<(), Box<dyn std::error::Error>> {
                path.starts_with(folder())
                    .then(|| std::fs::create_dir_all(folder()))
                    .transpose()?;
                Output::Page.may_replace(&path)?;
                let bytes = export
                    .of(&record, |share| told.lock().into_iter().for_each(|mut it| *it = share))?;
                Ok(replace_file(&path, &bytes)?)
            };
            match write() {
                Ok(()) => Notice::Done(format!("Wrote {}", path.display())),
                Err(cause) => {
                    Notice::Trouble(format!("Could not write {}: {cause}", path.display()))
                }
            }
        };
        (self.job, self.outcome) = (Some((std::thread::spawn(work), done)), None);
    }

    /// Returns whether it was closed. An export that is under way is then finished unseen.
    pub fn show(
        &mut self,
        ctx: &Context,
        board: Board,
        playback: &Playback,
        entered: bool,
    ) -> bool {
        if let Some((job, _)) = self.job.take_if(|(job, _)| job.is_finished()) {
            self.outcome = Some(job.join().unwrap_or(Notice::trouble("The export failed.")));
        }
        widgets::dialog(ctx, "export", 500.0, |ui| {
            ui.label(strong("Export", 24.0));
            ui.label(aside(words::eyes(board, self.viewer(playback))));
            if let Some(seat) =
                playback.viewer.seat().filter(|_| !playback.eyes.contains(&Viewer::Umpire))
            {
                let label = format!("Show what only {} knows", board.name(seat));
                ui.checkbox(&mut self.shows_secrets, label);
            }
            for (format, name) in [
                (ExportFormat::Html, "A chronicle, with maps, charts and battle reports (.html)"),
                (ExportFormat::Gif, "An animation (.gif)"),
                (ExportFormat::Png, "The map as it is now (.png)"),
                (ExportFormat::Svg, "The same as a drawing (.svg)"),
            ] {
                ui.radio_value(&mut self.format, format, name);
            }
            ui.add_enabled_ui(!self.is_a_map(), |ui| {
                ui.checkbox(&mut self.stops_here, format!("Stop at {}", words::today(board)))
            });
            let chosen = self.choice.take(ctx).pop();
            chosen.iter().for_each(|path| self.name = path.display().to_string());
            let field = ui.add(TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY));
            if field.changed() || chosen.is_some() {
                self.format = ExportFormat::of(self.name.trim().as_ref()).unwrap_or(self.format);
            }
            ui.label(aside(format!("As {}", self.path().display())));
            match (&self.job, &self.outcome) {
                (Some((_, done)), _) => {
                    ui.add(
                        ProgressBar::new(done.lock().map_or(0.0, |it| *it))
                            .fill(ACCENT)
                            .desired_height(10.0),
                    );
                    ctx.request_repaint_after_secs(0.2);
                }
                (_, Some(notice)) => _ = ui.label(notice.text(RichText::new)),
                _ => {}
            }
            widgets::footer(ui, |ui| {
                let allowed = match () {
                    () if self.job.is_some() => Err("An export is under way.".into()),
                    () if self.name.trim().is_empty() => Err("Give the file a name.".into()),
                    () if !playback.is_whole() => {
                        Err("The record is still being made or read.".into())
                    }
                    () => Ok(()),
                };
                let replaces = self.path().exists();
                let entered = entered && allowed.is_ok() && !replaces;
                if widgets::offer(
                    ui,
                    widgets::gold(if replaces { "Replace that file" } else { "Write it" }),
                    allowed,
                ) || entered
                {
                    self.begin(playback);
                    ctx.request_repaint();
                }
                let is_closed = ui.add(widgets::plain("Close")).clicked();
                if ui.add(widgets::plain("Browse…")).clicked() {
                    let dialog = file_dialog::dialog("Export", "Exports", &[self.format.ending()]);
                    self.choice.ask_where_to_save(dialog, &self.path());
                }
                is_closed
            })
        })
    }
}
