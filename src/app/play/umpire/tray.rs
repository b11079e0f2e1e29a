//! Where a game's papers are written, and picking files to read.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{TextEdit, Ui};

use crate::app::play::Session;
use crate::app::play::orders::in_turn::small;
use crate::app::saves;
use crate::app::widgets::{self, Notice, aside};
use crate::report::umpire::{self, Handled, Paper};
use crate::report::{Misreading, TextPlace, words};

/// One of the game's folders, beside the saves.
pub fn folder(session: &Session, name: &str) -> PathBuf {
    let record = session.game.record();
    let game = format!("{} {}", saves::title(record), record.header.id);
    saves::folder().with_file_name("desk").join(game).join(name)
}

/// Writes papers, and says where they are.
pub fn hand_out(session: &mut Session, name: &str, papers: anyhow::Result<Vec<Paper>>) {
    let folder = folder(session, name);
    // The papers are of no use unless their game can be found again.
    session.give_a_file();
    session.notice = Some(Notice::of(papers.and_then(|papers| {
        let mut written = Vec::new();
        let mut lines = Vec::new();
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        for handled in umpire::hand_out(&papers, &folder, false)? {
            match handled {
                Handled::Written(path) => written.push(name(&path)),
                Handled::SetAside(path) => {
                    lines.push(format!("An earlier battle’s form is now {}.", name(&path)))
                }
                Handled::Left(path, why) => lines.push(format!(
                    "{} is left alone, as {why}. Move it away to get a fresh one.",
                    name(&path)
                )),
            }
        }
        if !written.is_empty() {
            lines.insert(0, format!("Wrote {} in {}", words::list(written), folder.display()));
        }
        Ok(lines.join("\n"))
    })));
}

/// The files in one of the folders that have one of these endings, in order.
pub fn files(session: &Session, name: &str, endings: &[&str]) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder(session, name)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.extension().is_some_and(|it| endings.iter().any(|end| it.eq_ignore_ascii_case(end)))
    });
    paths.sort();
    paths
}

/// Lists those files, with a field for any other. Returns one that is to be read.
pub fn pick(ui: &mut Ui, session: &mut Session, name: &str, endings: &[&str]) -> Option<PathBuf> {
    let folder = folder(session, name);
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.label(aside(format!("From {}", folder.display())));
        if ui.add(small("Copy the path")).clicked() {
            // It is made now, so that there is somewhere to paste it.
            let made = std::fs::create_dir_all(&folder)
                .map_err(|cause| format!("{}: {cause}", folder.display()));
            session.notice = made.err().map(Notice::Trouble);
            ui.ctx().copy_text(folder.display().to_string());
        }
    });
    ui.horizontal_wrapped(|ui| {
        for path in files(session, name, endings) {
            if ui
                .add(small(format!("Read {}", path.file_name().unwrap_or_default().display())))
                .clicked()
            {
                picked = Some(path);
            }
        }
    });
    ui.horizontal(|ui| {
        let typed = &mut session.desk.path;
        ui.add(
            TextEdit::singleline(typed)
                .hint_text("Or type the path of a file")
                .desired_width(460.0),
        );
        let path = typed.trim().trim_matches('"');
        if widgets::offer(
            ui,
            small("Read that file"),
            if path.is_empty() { Err("Type a path first.".into()) } else { Ok(()) },
        ) {
            picked = Some(path.into());
        }
    });
    picked
}

/// Reads a file's text, with its name before any fault.
pub fn read<T>(
    path: &Path,
    read: impl FnOnce(&str) -> Result<T, Misreading>,
) -> Result<T, Misreading> {
    let file = TextPlace::File(path.file_name().unwrap_or_default().display().to_string());
    umpire::take_in(path).and_then(|text| read(&text)).map_err(|cause| cause.at(file))
}
