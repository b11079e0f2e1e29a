//! Play by mail: reports out, and letters in.

use bevy_egui::egui::{Context, Label, RichText, TextEdit, Ui};

use super::tray;
use crate::app::play::Session;
use crate::app::play::orders::in_turn::small;
use crate::app::theme::{ACCENT, MUTED, PAPER, WARNING};
use crate::app::widgets::{self, Notice, aside, strong};
use crate::engine::Board;
use crate::model::{Seat, SeatId};
use crate::report::umpire::letter::{self, Envelope, Mailbag, Postage, Receipt, Verdict};
use crate::report::umpire::reports;
use crate::report::words::sentence;

const FOLDER: &str = "letters";
pub const REPORTS: &str = "reports";

/// Letters that have been read, for the umpire to check before they are posted.
pub struct Unposted {
    envelopes: Vec<Envelope>,
    /// A seat that the umpire is going on without.
    silent: Option<SeatId>,
    postage: Postage,
    bag: Mailbag,
    /// The length of the record when they were read.
    read_at: usize,
}

impl Unposted {
    fn new(
        session: &Session,
        envelopes: Vec<Envelope>,
        silent: Option<SeatId>,
        postage: Postage,
    ) -> Self {
        let mut bag = Mailbag::read(&session.game, &envelopes, postage);
        silent.into_iter().for_each(|seat| bag.add_silence(&session.game, seat));
        Self { envelopes, silent, postage, bag, read_at: session.game.record().len() }
    }
}

/// Adds letters to any that wait to be posted.
pub fn read(session: &mut Session, more: Vec<Envelope>) {
    let mut envelopes = session.desk.unposted.take().map_or(Vec::new(), |it| it.envelopes);
    envelopes.retain(|old| more.iter().all(|new| new.path.is_none() || new.path != old.path));
    envelopes.extend(more);
    session.desk.unposted = Some(Unposted::new(session, envelopes, None, Postage::default()));
}

pub fn go_on_without(session: &mut Session, seat: SeatId) {
    super::open(session);
    session.desk.unposted =
        Some(Unposted::new(session, Vec::new(), Some(seat), Postage::default()));
}

pub fn write_reports(session: &mut Session) {
    let papers = reports(&session.game, None).map_err(Into::into);
    tray::hand_out(session, REPORTS, papers);
}

pub fn show(ui: &mut Ui, board: Board, session: &mut Session) {
    widgets::section(ui, "Reports");
    ui.label(aside("Each holds only what its seat may know. Send a player his page, or copy the plain text into an email."));
    ui.horizontal_wrapped(|ui| {
        if ui.add(small("Write everyone’s reports")).clicked() {
            write_reports(session);
        }
        for seat in board.ids::<Seat>() {
            if ui.add(small(format!("Copy for {}", board.name(seat)))).clicked() {
                let copied = reports::text(&session.game, seat).map(|text| {
                    ui.ctx().copy_text(text);
                    format!("The report to {} is ready to paste.", board.name(seat))
                });
                session.notice = Some(Notice::of(copied));
            }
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
    ui.horizontal(|ui| {
        let pasted = if session.desk.letter.trim().is_empty() {
            Err("Paste a letter first.".into())
        } else {
            Ok(())
        };
        if widgets::offer(ui, small("Read this letter"), pasted) {
            match Envelope::pasted(&session.desk.letter) {
                Ok(envelope) => read(session, vec![envelope]),
                Err(cause) => session.notice = Some(Notice::trouble(cause)),
            }
        }
        let files = tray::files(session, FOLDER, &letter::ENDINGS);
        let some = files.first().map(drop).ok_or("There are no letters in the folder.".into());
        if widgets::offer(ui, small("Read every letter in the folder"), some) {
            tray::read(session, &[tray::folder(session, FOLDER)]);
        }
    });
    tray::pick(ui, session, FOLDER, &letter::ENDINGS);
}

/// How the letters were understood, and the button that posts them. Returns whether the desk is to close.
pub fn dialog(ctx: &Context, session: &mut Session) -> bool {
    let Some(mut letters) = session.desk.unposted.take() else { return false };
    let mut postage = letters.postage;
    let intervention = letters.bag.intervention();
    let (is_posted, is_dropped) = widgets::dialog(ctx, "letters", 780.0, |ui| {
        ui.label(strong("How the letters are read", 24.0));
        widgets::scrolling(ui, 230.0, |ui| {
            if let Err(cause) = &intervention {
                ui.label(RichText::new(sentence(&cause.to_string())).color(WARNING));
                ui.label(aside("Nothing is posted while any letter has a fault."));
            }
            letters.bag.receipts.iter().for_each(|it| receipt(ui, it));
        });
        widgets::footer(ui, |ui| {
            let style = if intervention.is_ok() { widgets::gold } else { widgets::plain };
            let allowed =
                intervention.as_ref().map(drop).map_err(|_| "Mend the faults first.".into());
            let is_posted = widgets::offer(ui, style("Post"), allowed);
            let is_dropped = ui.add(widgets::plain("Go back")).clicked();
            if letters.bag.has_old_letters || postage.again {
                ui.checkbox(&mut postage.again, "Post old letters again");
            }
            (is_posted, is_dropped)
        })
    });
    if postage.again != letters.postage.again || letters.read_at != session.game.record().len() {
        letters = Unposted::new(session, letters.envelopes, letters.silent, postage);
    } else if let (true, Ok(intervention)) = (is_posted, intervention) {
        if letters.envelopes.iter().any(|it| it.path.is_none()) {
            session.desk.letter.clear();
        }
        session.notice = Some(Notice::Done("The letters are posted.".into()));
        session.attempt(intervention);
        return true;
    }
    session.desk.unposted = (!is_dropped).then_some(letters);
    is_dropped && session.hot_seat.is_umpires() && session.desk.letter.is_empty()
}

fn receipt(ui: &mut Ui, receipt: &Receipt) {
    ui.add_space(8.0);
    ui.label(strong(&receipt.heading, 17.0).color(ACCENT));
    for line in &receipt.lines {
        let colour = match line.verdict {
            Verdict::Understood => PAPER,
            Verdict::PassedOver | Verdict::Quoted => MUTED,
            Verdict::Fault => WARNING,
        };
        ui.horizontal_top(|ui| {
            let width = ui.available_width();
            let cells = [
                (&line.place, 0.1, MUTED),
                (&line.text, 0.38, colour),
                (&line.meaning, 0.46, colour),
            ];
            for (text, share, colour) in cells {
                let text = RichText::new(text).size(15.0).color(colour);
                widgets::column(ui, width * share, |ui| ui.add(Label::new(text).wrap()));
            }
        });
        ui.add_space(-5.0);
    }
}
