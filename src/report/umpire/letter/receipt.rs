//! Accounting for every line of a letter.

use std::fmt;

use super::compose::Outcome;
use super::lines::{LetterLine, Source};
use super::reading::{Passage, Sense};
use crate::report::{Misreading, TextPlace};

/// A longer run of quoted lines is listed as one.
const MOST_QUOTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Understood,
    PassedOver,
    /// Passed over too, as it is not the player's own.
    Quoted,
    Fault,
}

pub struct ReceiptLine {
    /// "Line 4", "Lines 9 to 40".
    pub place: String,
    pub text: String,
    pub verdict: Verdict,
    pub meaning: String,
}

pub struct Receipt {
    pub heading: String,
    pub lines: Vec<ReceiptLine>,
}

impl fmt::Display for ReceiptLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stop = if self.meaning.ends_with(['.', '?']) { "" } else { "." };
        write!(f, "{}, \"{}\": {}{stop}", self.place, self.text, self.meaning)
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.heading)?;
        self.lines.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

fn entry(number: usize, text: &str, verdict: Verdict, meaning: &str) -> (usize, ReceiptLine) {
    let text = text.replace(char::is_control, " ");
    (
        number,
        ReceiptLine { place: format!("Line {number}"), text, verdict, meaning: meaning.into() },
    )
}

/// In the letter's order, and then its faults by themselves.
pub(super) fn lines(
    all: &[LetterLine],
    passages: &[Passage],
    outcomes: Vec<Outcome>,
    attachments: &[String],
) -> (Vec<ReceiptLine>, Vec<Misreading>) {
    let mut entries = Vec::new();
    let mut faults = Vec::new();
    for (passage, outcome) in passages.iter().zip(outcomes) {
        let (verdict, meaning) = match (&passage.sense, &outcome) {
            (Sense::Fault(cause), _) | (_, Err(cause)) => {
                faults.push(cause.clone().at(TextPlace::Order(passage.line, passage.text.clone())));
                (Verdict::Fault, format!("a fault: {cause}"))
            }
            (Sense::Talk, _) => (Verdict::PassedOver, "passed over".into()),
            (Sense::Label, _) => (Verdict::Understood, "noted".into()),
            (_, Ok(meanings)) if meanings.is_empty() => {
                (Verdict::Understood, "Every command has an order of its own".into())
            }
            (_, Ok(meanings)) => (Verdict::Understood, meanings.join(". ")),
        };
        entries.push(entry(passage.line, &passage.text, verdict, &meaning));
    }
    let is_read = |line: &LetterLine| passages.iter().any(|passage| passage.line == line.number);
    for run in all.chunk_by(|one, other| one.source == other.source) {
        let meaning = match run[0].source {
            Source::Own => continue,
            Source::Forwarded if run.iter().any(is_read) => continue,
            Source::Header => "passed over, as a header",
            Source::Quoted | Source::Forwarded => "passed over, as earlier mail",
        };
        let quoted = |line: &LetterLine| entry(line.number, line.text, Verdict::Quoted, meaning);
        match run {
            [first, .., last] if run.len() > MOST_QUOTED => {
                let (number, line) = quoted(first);
                let place = format!("Lines {number} to {}", last.number);
                entries
                    .push((number, ReceiptLine { place, text: line.text.clone() + " …", ..line }));
            }
            _ => entries.extend(run.iter().map(quoted)),
        }
    }
    entries.sort_by_key(|(number, _)| *number);
    let attached = attachments.iter().map(|name| ReceiptLine {
        place: "Attachment".into(),
        ..entry(0, name, Verdict::PassedOver, "passed over").1
    });
    (entries.into_iter().map(|(_, line)| line).chain(attached).collect(), faults)
}
