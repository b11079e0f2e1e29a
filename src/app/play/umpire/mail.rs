//! Play by mail: reports out, and letters in.

use bevy_egui::egui::{TextEdit, Ui};

use super::tray;
use crate::app::play::Session;
use crate::app::play::orders::in_turn::small;
use crate::app::widgets::{self, Notice, aside};
use crate::engine::Board;
use crate::model::Seat;
use crate::report::Misreading;
use crate::report::umpire::letter::{self, Letter};
use crate::report::umpire::reports;

const FOLDER: &str = "letters";
const ENDINGS: [&str; 1] = ["txt"];

pub fn show(ui: &mut Ui, board: Board, session: &mut Session) {
    widgets::section(ui, "Reports");
    ui.label(aside("Each holds only what its seat may know. Copy one into an email, or write them all as files."));
    ui.horizontal_wrapped(|ui| {
        for seat in board.ids::<Seat>() {
            if ui.add(small(format!("Copy for {}", board.name(seat)))).clicked() {
                let copied = reports(&session.game, Some(seat)).map(|papers| {
                    papers.into_iter().for_each(|paper| ui.ctx().copy_text(paper.text));
                    format!("The report to {} is ready to paste.", board.name(seat))
                });
                session.notice = Some(Notice::of(copied));
            }
        }
        if ui.add(small("Write them all")).clicked() {
            let papers = reports(&session.game, None).map_err(Into::into);
            tray::hand_out(session, "reports", papers);
        }
    });

    widgets::section(ui, "Letters");
    let hint = format!(
        "Paste a letter here. It begins with a line like\nSeat: {}",
        board.ids::<Seat>().next().map_or("", |it| board.name(it))
    );
    ui.add(
        TextEdit::multiline(&mut session.desk.letter)
            .hint_text(hint)
            .desired_rows(4)
            .desired_width(f32::INFINITY),
    );
    let mut letters = None;
    ui.horizontal(|ui| {
        let pasted = if session.desk.letter.trim().is_empty() {
            Err("Paste a letter first.".into())
        } else {
            Ok(())
        };
        if widgets::offer(ui, small("Post this letter"), pasted) {
            let read = letter::receive(&session.game, &session.desk.letter, None, "");
            read.iter().for_each(|_| session.desk.letter.clear());
            letters = Some(read.map(|it| vec![it]));
        }
        let files = tray::files(session, FOLDER, &ENDINGS);
        let some = files.first().map(drop).ok_or("There are no letters in the folder.".into());
        if widgets::offer(ui, small("Post every letter in the folder"), some) {
            letters = Some(letter::gather(&session.game, &files, None));
        }
    });
    let picked = tray::pick(ui, session, FOLDER, &ENDINGS)
        .map(|path| letter::gather(&session.game, &[path], None));
    letters.or(picked).into_iter().for_each(|letters| post(board, session, letters));
}

fn post(board: Board, session: &mut Session, letters: Result<Vec<Letter>, Misreading>) {
    match letters.map(|letters| letter::post(board, letters)) {
        Ok((intervention, receipts)) => {
            session.notice = Some(Notice::Done(receipts));
            session.attempt(intervention);
        }
        Err(faults) => session.notice = Some(Notice::trouble(faults)),
    }
}
