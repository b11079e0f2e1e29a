//! Where a game's papers are written, and taking in files: from a folder, a dialog or a drop.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Context, Ui};

use super::{Pending, UmpireTab, mail, rosters};
use crate::app::play::Session;
use crate::app::play::dialogs::Dialog;
use crate::app::play::orders::in_turn::small;
use crate::app::widgets::{Notice, aside};
use crate::app::{file_dialog, saves};
use crate::model::{Intervention, Viewer};
use crate::report::umpire::{self, Handled, Paper, Spreadsheet, letter, results, spreadsheet};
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
    paths.retain(|path| ends_in(path, endings));
    paths.sort();
    paths
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|it| endings.iter().any(|end| it.eq_ignore_ascii_case(end)))
}

/// Lists those files, each to be read, with a dialog for any others.
pub fn pick(ui: &mut Ui, session: &mut Session, name: &str, endings: &[&str]) {
    let folder = folder(session, name);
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
                read(session, &[path]);
            }
        }
    });
    ui.horizontal(|ui| {
        if ui.add(small("Choose files…")).clicked() {
            choose(session);
        }
        ui.label(aside("Or drop them on the window."));
    });
}

pub fn choose(session: &mut Session) {
    let endings = [&letter::ENDINGS[..], &spreadsheet::ENDINGS].concat();
    let title = "Letters, results or orders of battle";
    let dialog = file_dialog::dialog(title, "Letters and spreadsheets", &endings);
    session.desk.choosing.ask_for_several(dialog);
}

/// Reads files that have been chosen, or dropped on the desk or on the umpire's seat.
pub fn take_in_files(ctx: &Context, session: &mut Session) {
    let mut paths = session.desk.choosing.take(ctx);
    if session.hot_seat.is_umpires() || matches!(session.dialog, Some(Dialog::Desk)) {
        paths.extend(file_dialog::dropped(ctx));
    }
    if !paths.is_empty() {
        read(session, &paths);
    }
}

/// Any number of letters, or else one spreadsheet, as each is answered with a page of its own.
pub fn read(session: &mut Session, paths: &[PathBuf]) {
    session.dialog = Some(Dialog::Desk);
    session.notice = None;
    let done = match paths {
        [path] if ends_in(path, &spreadsheet::ENDINGS) => {
            let file = TextPlace::File(path.file_name().unwrap_or_default().display().to_string());
            read_spreadsheet(session, path).map_err(|cause| cause.at(file))
        }
        _ if paths.iter().any(|path| ends_in(path, &spreadsheet::ENDINGS)) => {
            Err(Misreading::OneSheetAtATime)
        }
        _ => {
            session.desk.tab = UmpireTab::Mail;
            letter::open_all(paths).map(|letters| mail::read(session, letters))
        }
    };
    done.unwrap_or_else(|cause| session.notice = Some(Notice::trouble(cause)));
}

fn read_spreadsheet(session: &mut Session, path: &Path) -> Result<(), Misreading> {
    let sheet = Spreadsheet::open(path)?;
    if !results::is_form(&sheet) {
        session.desk.tab = UmpireTab::Forces;
        return rosters::field(session, &sheet);
    }
    session.desk.tab = UmpireTab::Battles;
    let (battle, order) = results::read(session.game.view(Viewer::Umpire).board(), &sheet)?;
    Pending::preview(session, Intervention::Result(battle, order));
    Ok(())
}
