//! Faults in a scenario's files, each with its file, line, column and cause.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use super::Origin;
use crate::engine::Files;
use crate::model::{At, LONGEST_NAME, Text, dialect, explain};

/// How much of a long line is quoted on either side of a fault, in characters.
const QUOTED: usize = 70;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// The line, and how many of its characters come before the fault.
    pub quote: (String, usize),
}

impl Fault {
    fn new(file: String, text: &str, (line, column): (usize, usize), cause: String) -> Self {
        let letters = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().chars();
        let indent = letters.clone().take_while(|letter| letter.is_whitespace()).count();
        let before = column.saturating_sub(1);
        let skipped = indent.max(before.saturating_sub(QUOTED)).min(before);
        let shown = letters.skip(skipped).take(2 * QUOTED);
        let quote = shown.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        Self { file, line, column, cause, quote: (quote, before - skipped) }
    }

    fn at_byte(file: String, bytes: &[u8], offset: usize, cause: String) -> Self {
        let before = String::from_utf8_lossy(&bytes[..offset]);
        let line_so_far = before.rsplit('\n').next().unwrap_or_default();
        let place = (before.matches('\n').count() + 1, line_so_far.chars().count() + 1);
        Self::new(file, &String::from_utf8_lossy(bytes), place, cause)
    }

    pub fn place(&self) -> String {
        format!("{}:{}:{}", self.file, self.line, self.column)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.cause)?;
        let (line, before) = &self.quote;
        if line.is_empty() { Ok(()) } else { write!(f, "\n    {line}\n    {:before$}^", "") }
    }
}

/// At least one fault, in file and line order.
#[derive(Clone, Debug, PartialEq)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn unreadable(origin: &Origin, name: &str, cause: &dyn Display) -> Self {
        Self(vec![Fault::new(
            origin.label(name),
            "",
            (1, 1),
            format!("cannot read this file: {cause}"),
        )])
    }
}

impl Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n").fmt(f)
    }
}

impl std::error::Error for Faults {}

/// Parses a scenario's files and collects what is wrong with them.
pub(super) struct Checker<'a> {
    pub origin: &'a Origin,
    pub files: &'a Files,
    faults: Vec<Fault>,
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

impl<'a> Checker<'a> {
    pub fn new(origin: &'a Origin, files: &'a Files) -> Self {
        Self { origin, files, faults: Vec::new() }
    }

    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    /// `made` may be missing only where a fault says why.
    pub fn finish<T>(mut self, made: Option<T>) -> Result<T, Faults> {
        self.faults.sort();
        self.faults.dedup();
        made.filter(|_| self.is_clean()).ok_or(Faults(self.faults))
    }

    pub fn fault_in_file(&mut self, name: &str, cause: impl Display) {
        self.faults.push(Fault::new(self.origin.label(name), "", (1, 1), cause.to_string()));
    }

    pub fn parse<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let Some(bytes) = self.files.get(name).map(|file| without_mark(file)) else {
            self.fault_in_file(name, "this file is missing");
            return None;
        };
        let file = self.origin.label(name);
        let parsed = match std::str::from_utf8(bytes) {
            Ok(text) => dialect().from_str(text).map_err(|error| {
                match (explain(&error.code), error.span.start) {
                    ((Some(at), cause), _) => Fault::at_byte(
                        file,
                        bytes,
                        at.address().wrapping_sub(bytes.as_ptr().addr()).min(bytes.len()),
                        cause,
                    ),
                    ((None, cause), place) => {
                        Fault::new(file, text, (place.line, place.col), cause)
                    }
                }
            }),
            Err(error) => {
                let cause = "this is not UTF-8 text; save the file again as UTF-8".into();
                Err(Fault::at_byte(file, bytes, error.valid_up_to(), cause))
            }
        };
        parsed.map_err(|fault| self.faults.push(fault)).ok()
    }

    pub fn fault<T>(&mut self, value: &At<T>, cause: impl Display) {
        let holds =
            |(name, file): (&'a std::sync::Arc<str>, &'a std::sync::Arc<serde_bytes::ByteBuf>)| {
                let bytes = without_mark(file);
                let offset = value.address().checked_sub(bytes.as_ptr().addr())?;
                (offset < bytes.len()).then_some((name, bytes, offset))
            };
        match self.files.iter().find_map(holds) {
            Some((name, bytes, offset)) => {
                self.faults.push(Fault::at_byte(
                    self.origin.label(name),
                    bytes,
                    offset,
                    cause.to_string(),
                ));
            }
            // A default was never written anywhere.
            None => self.fault_in_file(super::ROOT_FILE, cause),
        }
    }

    /// Where a file gives a field, for faults in a whole list.
    pub fn field(&self, file: &str, field: &str) -> At<()> {
        let text = self.files.get(file).and_then(|file| std::str::from_utf8(file).ok());
        let code = text.unwrap_or_default().lines().filter_map(|line| line.split("//").next());
        let found = code.filter_map(|line| line.get(line.find(&format!("{field}:"))?..)).next();
        found.map_or(At::default(), |text| At::text(text.as_bytes()))
    }

    pub fn within<T: PartialOrd + Display>(
        &mut self,
        what: &str,
        value: &At<T>,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(value) {
            let (least, most) = (range.start(), range.end());
            self.fault(value, format!("{what} must be from {least} to {most}, not {}", **value));
        }
    }

    /// Checks the length of a list, placing any fault at `near`.
    pub fn count<T>(
        &mut self,
        what: &str,
        near: &At<T>,
        count: usize,
        range: RangeInclusive<usize>,
    ) {
        if !range.contains(&count) {
            let (least, most) = (range.start(), range.end());
            self.fault(near, format!("there must be from {least} to {most} {what}, not {count}"));
        }
    }

    /// Checks text that will be shown as a name.
    pub fn name(&mut self, name: &Text) {
        let length = name.trim().chars().count();
        if !(1..=LONGEST_NAME).contains(&length) || name.contains(char::is_control) {
            self.fault(name, format!("a name must be one line of 1 to {LONGEST_NAME} characters"));
        }
    }

    /// Checks that ids are slugs, and that none is used twice.
    pub fn ids<'t>(&mut self, what: &str, ids: impl IntoIterator<Item = &'t Text>) {
        let mut seen = std::collections::HashSet::new();
        for id in ids {
            let is_slug = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
            if id.is_empty() || !id.chars().all(is_slug) {
                let cause = "is not an id: use lower-case letters, digits and hyphens";
                self.fault(id, format!("\"{}\" {cause}", **id));
            } else if !seen.insert(&**id) {
                self.fault(id, format!("there is already a {what} \"{}\"", **id));
            }
        }
    }
}
