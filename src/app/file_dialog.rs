//! The system's file dialog, on a thread of its own so that the window stays live.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use bevy_egui::egui::Context;
use rfd::FileDialog;

/// How often the window looks to see whether it has closed.
const GLANCE: Duration = Duration::from_millis(200);

/// At most one open dialog.
#[derive(Default)]
pub struct FileChoice(Option<JoinHandle<Vec<PathBuf>>>);

pub fn dialog(title: &str, kind: &str, endings: &[&str]) -> FileDialog {
    // Some systems match endings by their case.
    let capitals = endings.iter().map(|ending| ending.to_uppercase());
    let endings: Vec<_> = endings.iter().map(ToString::to_string).chain(capitals).collect();
    FileDialog::new().set_title(title).add_filter(kind, &endings)
}

/// In a folder, or in the nearest above it if it has not been made yet.
pub fn starting_near(dialog: FileDialog, folder: &Path) -> FileDialog {
    folder.ancestors().find(|it| it.is_dir()).into_iter().fold(dialog, FileDialog::set_directory)
}

/// The files that have just been dropped on the window.
pub fn dropped(ctx: &Context) -> Vec<PathBuf> {
    ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect())
}

impl FileChoice {
    fn begin(&mut self, choose: impl FnOnce() -> Vec<PathBuf> + Send + 'static) {
        self.0.get_or_insert_with(|| std::thread::spawn(choose));
    }

    pub fn ask_for_one(&mut self, dialog: FileDialog) {
        self.begin(|| Vec::from_iter(dialog.pick_file()));
    }

    pub fn ask_for_several(&mut self, dialog: FileDialog) {
        self.begin(|| dialog.pick_files().unwrap_or_default());
    }

    pub fn ask_where_to_save(&mut self, dialog: FileDialog, proposed: &Path) {
        let name = proposed.file_name().unwrap_or_default().to_string_lossy();
        let dialog = starting_near(dialog, &proposed.with_file_name("")).set_file_name(name);
        self.begin(|| Vec::from_iter(dialog.save_file()));
    }

    /// What was chosen, in the frame in which the dialog closes.
    pub fn take(&mut self, ctx: &Context) -> Vec<PathBuf> {
        let closed = self.0.take_if(|dialog| dialog.is_finished());
        if self.0.is_some() {
            ctx.request_repaint_after(GLANCE);
        }
        closed.and_then(|dialog| dialog.join().ok()).unwrap_or_default()
    }
}
