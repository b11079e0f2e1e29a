//! Parses a scenario's files and collects what is wrong with them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::description::{Finding, Table, Verdict, judge};
use super::recovery::RecoveringParser;
use super::ron_document::RonDocument;
use super::upgrade::{self, FORMAT};
use super::{Fault, Faults, Origin, ROOT_FILE, Reading, Scenario};
use crate::engine::Files;
use crate::model::{At, LONGEST_NAME, MisfitCause, Text};

/// Placing each takes a reading of its file.
const MOST_FAULTS: usize = 200;

pub(super) struct Checker<'a> {
    pub origin: &'a Origin,
    pub files: &'a Files,
    faults: Vec<Fault>,
    /// How many of them leave the scenario fit to be looked at.
    flaws: usize,
    /// Those of them that the reference's ranges gave.
    out_of_range: Vec<Fault>,
    /// What is likely to be a mistake, and stops nothing.
    pub remarks: Vec<Fault>,
    /// The copies that were parsed in place of files with misspellings, by name.
    mended: Vec<(String, RecoveringParser)>,
    parsed: Vec<String>,
}

pub(super) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// What the reference has to say of a file that is read as this type.
fn findings<T>(text: &str) -> Option<Vec<Finding>> {
    let table = Table::of_type(std::any::type_name::<T>().rsplit("::").next()?)?;
    Some(judge(&RonDocument::parse(text)?, &table.takes()))
}

impl<'a> Checker<'a> {
    pub fn new(origin: &'a Origin, files: &'a Files) -> Self {
        Self {
            origin,
            files,
            faults: Vec::new(),
            flaws: 0,
            out_of_range: Vec::new(),
            remarks: Vec::new(),
            mended: Vec::new(),
            parsed: Vec::new(),
        }
    }

    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    /// Whether any more faults would go unlisted.
    pub fn is_full(&self) -> bool {
        self.faults.len() > MOST_FAULTS
    }

    /// Whether all its faults so far are mere flaws.
    pub fn is_sound(&self) -> bool {
        self.faults.len() == self.flaws
    }

    /// `made` may be missing only where a fault says why.
    pub fn finish<T>(mut self, made: Option<T>) -> Result<T, Faults> {
        self.faults.sort();
        self.faults.dedup();
        made.filter(|_| self.is_clean()).ok_or(Faults(self.faults))
    }

    pub fn finish_reading(self, made: Option<Scenario>) -> Reading {
        let scenario = made.filter(|_| self.is_sound());
        Reading { faults: self.finish(scenario.as_ref()).err(), scenario }
    }

    /// A fault that an editor can still draw and start the scenario with.
    pub fn flaw<T>(&mut self, value: &At<T>, cause: impl Display) {
        self.flaws += usize::from(self.faults.len() < MOST_FAULTS);
        self.fault(value, cause);
    }

    pub fn fault_in_file(&mut self, name: &str, cause: impl Display) {
        self.faults.push(Fault::new(self.origin.label(name), "", (1, 1), cause.to_string()));
    }

    /// Reads a file, and holds its numbers to their ranges.
    pub fn parse<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let is_judged = self.parsed.iter().any(|it| it == name);
        let parsed = self.read(name)?;
        let mended =
            self.mended.iter().rfind(|(file, _)| file == name).map(|(_, copy)| copy.text());
        let written = || std::str::from_utf8(without_mark(&self.files[name])).ok();
        let text = mended.or_else(written).filter(|_| !is_judged).unwrap_or_default();
        let placed = |found: Finding| (At::text(&text.as_bytes()[found.span.start..]), found);
        let all: Vec<_> = findings::<T>(text).into_iter().flatten().map(placed).collect();
        for (place, found) in all {
            match found.verdict {
                Verdict::OutOfRange => {
                    self.fault(&place, found.cause);
                    self.out_of_range.extend(self.faults.last().cloned());
                }
                Verdict::Unusual => self.remark(&place, found.cause),
                Verdict::Misshapen => {}
            }
        }
        Some(parsed)
    }

    pub fn read<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let Some(bytes) = self.files.get(name).map(|file| without_mark(file)) else {
            self.fault_in_file(name, "this file is missing");
            return None;
        };
        let file = self.origin.label(name);
        self.parsed.push(name.into());
        if name == ROOT_FILE
            && let Some(format) = upgrade::format_of(self.files).filter(|it| **it != FORMAT)
        {
            let cause = format!(
                "this file is in format {}, and this Bivouac reads format {FORMAT}",
                *format
            );
            self.fault(&format, cause);
            return None;
        }
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let cause = "this is not UTF-8 text; save the file again as UTF-8".into();
            self.faults.push(Fault::at_byte(file.clone(), bytes, error.valid_up_to(), cause))
        });
        let text = text.ok()?;
        let (parsed, mended, errors) = RecoveringParser::parse(text);
        for (offset, cause) in errors {
            // The parser says what it expected next. The reference can show the whole form.
            let findings = matches!(cause, MisfitCause::Other(_)).then(|| findings::<T>(text));
            let mut findings = findings.flatten().into_iter().flatten();
            let plainer = findings.rfind(|it| (it.span.start..=it.span.end).contains(&offset));
            let (offset, cause) =
                plainer.map_or((offset, cause.to_string()), |it| (it.span.start, it.cause));
            self.faults.push(Fault::at_byte(file.clone(), bytes, offset, cause));
        }
        self.mended.extend(mended.map(|copy| (name.into(), copy)));
        parsed
    }

    /// Finds the syntax faults of the files that an earlier fault has kept from being read.
    pub fn skim_the_rest(&mut self) {
        for name in self.files.keys().filter(|name| name.ends_with(".ron")) {
            if !self.parsed.iter().any(|it| *it == **name) {
                self.parse::<IgnoredAny>(name);
            }
        }
    }

    /// The file that a value was written in, and how far into it.
    fn find<T>(&self, value: &At<T>) -> Option<(&str, usize)> {
        let original = self.files.iter().find_map(|(name, file)| {
            let bytes = without_mark(file);
            let offset = value.address().checked_sub(bytes.as_ptr().addr())?;
            (offset < bytes.len()).then_some((&**name, offset))
        });
        let mut copies = self.mended.iter();
        original
            .or_else(|| copies.find_map(|(name, it)| Some((&**name, it.find(value.address())?))))
    }

    pub fn fault<T>(&mut self, value: &At<T>, cause: impl Display) {
        if self.is_full() {
            return;
        } else if self.faults.len() == MOST_FAULTS {
            let cause = format!("there are over {MOST_FAULTS} faults; only the first are listed");
            return self.fault_in_file(ROOT_FILE, cause);
        }
        self.faults.push(self.placed(value, cause));
    }

    pub fn remark<T>(&mut self, value: &At<T>, cause: impl Display) {
        if self.remarks.len() < MOST_FAULTS {
            self.remarks.push(self.placed(value, cause));
        }
    }

    fn placed<T>(&self, value: &At<T>, cause: impl Display) -> Fault {
        let Some((name, offset)) = self.find(value) else {
            // A default was never written anywhere.
            return Fault::new(self.origin.label(ROOT_FILE), "", (1, 1), cause.to_string());
        };
        let bytes = without_mark(&self.files[name]);
        Fault::at_byte(self.origin.label(name), bytes, offset, cause.to_string())
    }

    /// Where a file gives a field, for faults in a whole list.
    pub fn field(&self, file: &str, field: &str) -> At<()> {
        let text = self.files.get(file).and_then(|file| std::str::from_utf8(file).ok());
        let code = text.unwrap_or_default().lines().filter_map(|line| line.split("//").next());
        let found = code.filter_map(|line| line.get(line.find(&format!("{field}:"))?..)).next();
        found.map_or(At::default(), |text| At::text(text.as_bytes()))
    }

    /// For a range that depends on other values. It speaks in place of the reference's wider one.
    pub fn within<T: PartialOrd + Display>(
        &mut self,
        what: &str,
        value: &At<T>,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(value) {
            let least = range.start();
            let most = range.end();
            if !self.is_full() {
                let place = self.placed(value, "").place();
                self.faults.retain(|it| it.place() != place || !self.out_of_range.contains(it));
            }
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
            let least = range.start();
            let most = range.end();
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
