//! The stages that give the sequence of play its shape: groups of stages, and the calendar.

use bevy::ecs::prelude::Res;
use chrono::Datelike;

use crate::engine::{Journal, Rulebook};
use crate::model::{Calendar, Frame, Happening, Outcome, Sequence, Stage, Terms};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Group, run_group).stage(Stage::Advance, advance_calendar);
}

fn run_group(mut journal: Journal, sequence: Res<Sequence>, calendar: Res<Calendar>) {
    let frame = journal.frame();
    let group = journal.listed();
    let step = usize::from(frame.step);
    let pass = step / group.children.len();
    let place = step % group.children.len();
    let due = match &group.terms {
        Terms::Times(times) => pass < usize::from(*times),
        Terms::Powers(powers) | Terms::PowersByChoice { powers, .. } => pass < powers.len(),
        Terms::FirstTurn => pass == 0 && calendar.turn == 1,
        // Judged on entry only, as a stage within may advance the calendar.
        Terms::Months(months) if step == 0 => months.contains(&(calendar.date.month() as u8)),
        _ => pass == 0,
    };
    if due {
        let subject = match &group.terms {
            Terms::Powers(_) | Terms::PowersByChoice { .. } => {
                Some(journal.board().turn_order(&group.terms)[pass].into())
            }
            _ => frame.subject,
        };
        let listing = group.children[place];
        journal.next_step();
        let stage = sequence.get(listing).stage;
        journal.frames().push(Frame { stage, listing, step: 0, subject });
    } else if frame.listing != Frame::TURN.listing {
        journal.finish();
    } else if calendar.turn < journal.board().last_turn() {
        journal.note().set(Calendar { turn: calendar.turn + 1, ..*calendar });
        *journal.frames() = vec![Frame::TURN];
    } else {
        journal.tell(Happening::Ended(Outcome::Drawn)).set(Outcome::Drawn);
    }
}

fn advance_calendar(mut journal: Journal, calendar: Res<Calendar>) {
    if let Terms::Span(span) = journal.listed().terms {
        journal.note().set(calendar.advanced(span));
    }
    journal.finish();
}
