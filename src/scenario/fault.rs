//! Faults in a scenario's files, each with its file, line, column and cause.

use std::fmt::{self, Display};

use super::Origin;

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
    pub(super) fn new(
        file: String,
        text: &str,
        (line, column): (usize, usize),
        cause: String,
    ) -> Self {
        let letters = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().chars();
        let indent = letters.clone().take_while(|letter| letter.is_whitespace()).count();
        let before = column.saturating_sub(1);
        let skipped = indent.max(before.saturating_sub(QUOTED)).min(before);
        let shown = letters.skip(skipped).take(2 * QUOTED);
        let quote = shown.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        Self { file, line, column, cause, quote: (quote, before - skipped) }
    }

    pub(super) fn at_byte(file: String, bytes: &[u8], offset: usize, cause: String) -> Self {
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
