//! Whose a letter is.

use super::envelope::Envelope;
use super::lines::{LetterLine, Source, labelled};
use crate::engine::Board;
use crate::model::SeatId;
use crate::report::umpire::key;
use crate::report::umpire::names::Names;
use crate::report::umpire::reports::HEADING;
use crate::report::{Misreading, TextPlace};

/// What a file's name or a subject may hold beside the name of a seat.
const BESIDE_A_SEAT: [&str; 19] = [
    "re",
    "aw",
    "fw",
    "fwd",
    "report",
    "to",
    "orders",
    "order",
    "letter",
    "moves",
    "from",
    "of",
    "for",
    "turn",
    "round",
    "copy",
    "new",
    "revised",
    "correction",
];

/// As in `bavaria-turn-3` or "Re: Report to Bavaria, Spring 1806".
fn in_title(seats: &Names<SeatId>, title: &str) -> Option<SeatId> {
    let words = key(title.split(',').next()?);
    let words = words.split('-').map(|word| word.trim_matches(|it: char| it.is_ascii_digit()));
    let name: Vec<_> =
        words.filter(|word| word.len() > 1 && !BESIDE_A_SEAT.contains(word)).collect();
    seats.get(title).or(seats.get(&name.join(" ")))
}

/// The seat that it names or that was `given`, or else the one in its file's name, its subject or the
/// mail that it quotes.
pub fn of(
    board: Board,
    envelope: &Envelope,
    lines: &[LetterLine],
    given: Option<SeatId>,
) -> Result<SeatId, Misreading> {
    let seats = Names::seats(board);
    let mut sender = given;
    let own = lines.iter().filter(|line| matches!(line.source, Source::Own | Source::Forwarded));
    for line in own {
        let Some(name) = labelled(line.text, &["seat"]) else { continue };
        let here = TextPlace::Line(line.number);
        let seat = seats.find(name).map_err(|cause| cause.at(here.clone()))?;
        if *sender.get_or_insert(seat) != seat {
            return Err(Misreading::OtherSeat(board.name(seat).into()).at(here));
        }
    }
    let by_file = || in_title(&seats, &envelope.name());
    let by_subject = || in_title(&seats, &envelope.subject);
    let by_quotation = |line: &LetterLine| {
        let text = line.text.trim_start_matches(['>', ' ']);
        let title = labelled(text, &["seat", "subject", "betreff", "objet"])
            .or(text.strip_prefix(HEADING))?;
        in_title(&seats, title)
    };
    let found = sender.or_else(by_file).or_else(by_subject);
    found.or_else(|| lines.iter().find_map(by_quotation)).ok_or(Misreading::Unsigned)
}
