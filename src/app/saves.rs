//! Where saved games live, and choosing one.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::anyhow;
use bevy_egui::egui::{Context, RichText, TextEdit};
use chrono::{DateTime, Local};

use super::file_dialog::{self, FileChoice};
use super::theme::{RAISED, WARNING};
use super::widgets::{self, aside, strong};
use super::{Launch, OpenError};
use crate::engine::{EXTENSION, Record, numbered, replace_file};

/// The platform's usual place for a program's data.
pub fn folder() -> PathBuf {
    let home = directories::ProjectDirs::from("", "", "Bivouac");
    home.map_or(PathBuf::new(), |home| home.data_dir().to_owned()).join("saves")
}

/// Where a designer's scenarios can be kept.
pub fn scenarios() -> PathBuf {
    folder().with_file_name("scenarios")
}

/// The file that a typed name means: in the saves folder, unless it is a whole path.
pub fn path_for(name: &str) -> PathBuf {
    let path = folder().join(name.trim());
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION)) {
        path
    } else {
        path.with_added_extension(EXTENSION)
    }
}

/// Keeps the present moment under this name, or the first like it that is free. Returns that, or a
/// message for the player.
pub fn save_copy(record: &Record, path: &Path) -> anyhow::Result<PathBuf> {
    let made = if path.starts_with(folder()) { std::fs::create_dir_all(folder()) } else { Ok(()) };
    let save = |()| record.to_copy().save_new(|number| numbered(path, number));
    let saved = made.map_err(Into::into).and_then(save);
    saved.map_err(|cause| anyhow!("Could not save {}: {cause}", path.display()))
}

/// The newest game that is whole, with a word on any newer that are not. Failing that, the newest copy.
pub fn recover() -> anyhow::Result<Launch> {
    let mut damaged = Vec::new();
    let mut copy = None;
    for (path, _) in list() {
        match Launch::resume(&path) {
            Ok(Launch::Play(mut session)) => {
                if let Some(first) = damaged.first() {
                    session.warn(format!("{first}. This is “{}” instead.", name_of(&path)));
                }
                if !session.is_homeless() {
                    return Ok(Launch::Play(session));
                }
                copy.get_or_insert(Launch::Play(session));
            }
            Ok(launch) => return Ok(launch),
            Err(cause) => damaged.push(format!("“{}” cannot be opened: {cause}", name_of(&path))),
        }
    }
    copy.ok_or(anyhow!(damaged.into_iter().next().unwrap_or("No game has been saved yet.".into())))
}

/// The start of the names of a game's files.
pub fn title(record: &Record) -> String {
    record.header.scenario.replace(std::path::is_separator, "-")
}

/// Lists the games that have been played in files outside the saves folder, a path to a line.
fn register() -> PathBuf {
    folder().with_file_name("saved-elsewhere.txt")
}

fn saved_elsewhere() -> Vec<PathBuf> {
    std::fs::read_to_string(register()).unwrap_or_default().lines().map(PathBuf::from).collect()
}

/// Has a game offered with the others, wherever it is. It is safe in its file even if this fails.
pub fn remember(path: &Path) {
    let mut known = saved_elsewhere();
    if path.parent() == Some(&folder()) || known.iter().any(|it| it == path) {
        return;
    }
    known.push(path.into());
    let lines: String = known.iter().map(|it| format!("{}\n", it.display())).collect();
    _ = std::fs::create_dir_all(folder())
        .and_then(|()| replace_file(&register(), lines.as_bytes()));
}

pub fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The saved games, newest first.
pub fn list() -> Vec<(PathBuf, SystemTime)> {
    let entries = std::fs::read_dir(folder()).into_iter().flatten().flatten();
    let is_save = |path: &PathBuf| path.extension().is_some_and(|ending| ending == EXTENSION);
    let paths = entries.map(|entry| entry.path()).filter(is_save).chain(saved_elsewhere());
    let dated = |path: PathBuf| {
        let when = path.metadata().ok()?.modified().ok()?;
        Some((path, when))
    };
    let mut saves: Vec<_> = paths.filter_map(dated).collect();
    saves.sort_by_key(|(_, when)| std::cmp::Reverse(*when));
    saves
}

pub fn dialog(title: &str) -> rfd::FileDialog {
    file_dialog::dialog(title, "Saved games", &[EXTENSION])
}

/// A dialog that picks a saved game and opens it.
pub struct Picker {
    title: &'static str,
    open: fn(&Path) -> Result<Launch, OpenError>,
    saves: Vec<(PathBuf, SystemTime)>,
    typed: String,
    choice: FileChoice,
    error: String,
}

pub enum Picked {
    NotYet,
    Cancelled,
    Open(Launch),
}

impl Picker {
    pub fn to_play() -> Self {
        Self {
            title: "Load a game",
            open: Launch::resume,
            saves: list(),
            typed: String::new(),
            choice: FileChoice::default(),
            error: String::new(),
        }
    }

    pub fn to_watch() -> Self {
        Self { title: "Watch a game", open: Launch::watch, ..Self::to_play() }
    }

    fn try_open(&mut self, path: &Path) -> Picked {
        let opened =
            (self.open)(path).map_err(|cause| self.error = format!("{}: {cause}", path.display()));
        opened.map_or(Picked::NotYet, Picked::Open)
    }

    pub fn show(&mut self, ctx: &Context, entered: bool) -> Picked {
        let mut wanted = self.choice.take(ctx).pop();
        let cancelled = widgets::dialog(ctx, "saves", 520.0, |ui| {
            ui.label(strong(self.title, 24.0));
            ui.label(aside(format!("In {}", folder().display())));
            widgets::scrolling(ui, 330.0, |ui| {
                for (path, when) in &self.saves {
                    let when =
                        DateTime::<Local>::from(*when).format("%-d %b %Y, %H:%M").to_string();
                    let row = widgets::tile(ui, RAISED, false, |ui| {
                        ui.horizontal(|ui| {
                            match path.starts_with(folder()) {
                                true => ui.label(name_of(path)),
                                false => ui
                                    .label(name_of(path))
                                    .on_hover_text(path.display().to_string()),
                            };
                            widgets::right(ui, |ui| ui.label(aside(when)));
                        });
                    });
                    wanted = row.clicked().then(|| path.clone()).or(wanted.take());
                }
                if self.saves.is_empty() {
                    ui.label("No game has been saved yet.");
                }
            });
            ui.add_space(6.0);
            ui.add(
                TextEdit::singleline(&mut self.typed)
                    .hint_text("Or type the path of a file")
                    .desired_width(f32::INFINITY),
            );
            if !self.error.is_empty() {
                ui.label(RichText::new(&self.error).color(WARNING));
            }
            widgets::footer(ui, |ui| {
                let named = if self.typed.trim().is_empty() {
                    Err("Click a game, or type a path.".into())
                } else {
                    Ok(())
                };
                if (entered && named.is_ok()) | widgets::offer(ui, widgets::gold("Open"), named) {
                    let typed = PathBuf::from(self.typed.trim());
                    wanted = Some(if typed.is_file() { typed } else { path_for(&self.typed) });
                }
                let is_cancelled = ui.add(widgets::plain("Cancel")).clicked();
                if ui.add(widgets::plain("Browse…")).clicked() {
                    self.choice
                        .ask_for_one(file_dialog::starting_near(dialog(self.title), &folder()));
                }
                is_cancelled
            })
        });
        match wanted {
            Some(path) => self.try_open(&path),
            None if cancelled => Picked::Cancelled,
            None => Picked::NotYet,
        }
    }
}
