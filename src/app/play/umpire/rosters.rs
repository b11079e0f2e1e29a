//! Orders of battle, out to spreadsheets and back.

use bevy_egui::egui::Ui;

use super::tray;
use crate::app::play::Session;
use crate::app::widgets::{self, Notice, aside};
use crate::engine::Board;
use crate::model::{Intervention, Seat, Viewer};
use crate::report::Misreading;
use crate::report::umpire::{Paper, PaperKind, Spreadsheet, forces, spreadsheet};

const FOLDER: &str = "forces";

pub fn show(ui: &mut Ui, board: Board, session: &mut Session) {
    widgets::section(ui, "Out to a spreadsheet");
    ui.label(aside("A file for each seat, with a row for each of its units."));
    if ui.add(widgets::plain("Write the orders of battle")).clicked() {
        let all = session.game.view(Viewer::Umpire);
        let paper = |seat| Paper {
            name: format!("{}.csv", board.slug(seat)),
            text: forces::write(all.board(), Some(seat)),
            kind: PaperKind::Forces,
        };
        tray::hand_out(session, FOLDER, Ok(board.ids::<Seat>().map(paper).collect()));
    }
    widgets::section(ui, "In from a spreadsheet");
    ui.label(aside("Each command that the file names gets the rows listed for it. Each change stands in the log."));
    tray::pick(ui, session, FOLDER, &spreadsheet::ENDINGS);
}

pub fn field(session: &mut Session, sheet: &Spreadsheet) -> Result<(), Misreading> {
    let all = session.game.view(Viewer::Umpire);
    let revision = forces::read(all.board(), None, sheet)?;
    session.notice = Some(Notice::Done(revision.summary(all.board())));
    for ruling in revision.rulings {
        session.perform(Intervention::Rule(ruling, forces::REASON.into()), &[]);
    }
    Ok(())
}
