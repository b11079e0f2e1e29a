//! Reading on past a misspelt field or word, so that one check can find every other fault too.
//! The slip is put right, or its field left out, in a copy of the text. It is still a fault.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::ron_document::RonDocument;
use crate::model::{Misfit, MisfitCause, dialect};

/// Each costs one more reading of the file.
const MOST_SLIPS: usize = 25;
/// In bytes, which leaves a long file fewer.
const MOST_READ_AGAIN: usize = 4 << 20;

pub(super) struct RecoveringParser {
    text: String,
    /// In the order made: what was replaced, and the length of what replaced it.
    patches: Vec<(Range<usize>, usize)>,
}

/// An error, with how far into the text it is.
type Slip = (usize, MisfitCause);

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Slip> {
    dialect().from_str(text).map_err(|error| match Misfit::of(&error.code) {
        Misfit { address: Some(address), cause } => {
            (address.wrapping_sub(text.as_ptr().addr()).min(text.len()), cause)
        }
        Misfit { address: None, cause } => {
            let line = error.span.start.line;
            let column = error.span.start.col;
            let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            let along = text[start..].char_indices().nth(column.saturating_sub(1));
            // The parser may still be at the end of the last thing that it understood.
            let rest = along.map_or("", |(along, _)| text[start + along..].trim_start());
            (text.len() - rest.len(), cause)
        }
    })
}

impl RecoveringParser {
    /// What the text holds, the copy that it was read from if it took one, and what is wrong with it.
    pub fn parse<T: DeserializeOwned>(text: &str) -> (Option<T>, Option<Self>, Vec<Slip>) {
        let mut slip = match read(text) {
            Ok(parsed) => return (Some(parsed), None, Vec::new()),
            Err(slip) => slip,
        };
        let mut copy = Self { text: text.into(), patches: Vec::new() };
        let mut slips = Vec::new();
        loop {
            slips.push((copy.original(slip.0), slip.1.clone()));
            let is_spared =
                slips.len() <= MOST_SLIPS && slips.len() * text.len() <= MOST_READ_AGAIN;
            match is_spared.then(|| copy.mend(&slip)).flatten() {
                Some(Ok(parsed)) => return (Some(parsed), Some(copy), slips),
                Some(Err(next)) => slip = next,
                None => return (None, None, slips),
            }
        }
    }

    /// Reads the text again without a slip, if it is one that can be passed over.
    fn mend<T: DeserializeOwned>(&mut self, (at, cause): &Slip) -> Option<Result<T, Slip>> {
        let MisfitCause::Stray { found, meant, .. } = cause else { return None };
        if !self.text[*at..].starts_with(found) {
            return None;
        }
        let Some(mut field) = RonDocument::parse(&self.text)?.field_at(*at) else {
            self.patch(*at..at + found.len(), meant.as_ref()?);
            return Some(read(&self.text));
        };
        if let Some(meant) = meant {
            self.patch(*at..at + found.len(), meant);
            field.end = field.end + meant.len() - found.len();
            let again = read(&self.text);
            let twice = MisfitCause::Twice(meant.clone());
            let guessed_wrong =
                |(at, cause): &Slip| *cause == twice || (field.contains(at) && !cause.is_stray());
            if !again.as_ref().is_err_and(guessed_wrong) {
                return Some(again);
            }
        }
        self.patch(field, "");
        Some(read(&self.text))
    }

    fn patch(&mut self, span: Range<usize>, with: &str) {
        self.text.replace_range(span.clone(), with);
        self.patches.push((span, with.len()));
    }

    fn original(&self, offset: usize) -> usize {
        self.patches.iter().rev().fold(offset, |offset, (span, length)| {
            if offset >= span.start + length {
                offset + span.len() - length
            } else {
                offset.min(span.start)
            }
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// How far into the file a value is, if it was read from this copy.
    pub fn find(&self, address: usize) -> Option<usize> {
        let offset = address.checked_sub(self.text.as_ptr().addr())?;
        (offset < self.text.len()).then(|| self.original(offset))
    }
}
