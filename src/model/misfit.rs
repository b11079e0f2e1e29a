//! Why some RON does not fit the type that it is read as, in a designer's words.

use serde::{Deserialize, Serialize};

use super::nearest;

#[derive(Serialize, Deserialize)]
pub struct Misfit {
    /// Of the text at fault, if that is within an [`At`](super::At).
    pub address: Option<usize>,
    pub cause: MisfitCause,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum MisfitCause {
    /// `what` is "field" or "word".
    #[error("unknown {what} `{found}`; {}", advice(meant, expected))]
    Stray { what: String, found: String, meant: Option<String>, expected: String },
    #[error("the field `{0}` is given twice")]
    Twice(String),
    #[error("{0}")]
    Other(String),
}

fn advice(meant: &Option<String>, expected: &str) -> String {
    match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected one of: {expected}"),
    }
}

impl Misfit {
    pub fn of(error: &ron::Error) -> Self {
        let unpacked = serde_json::from_str(&error.to_string());
        unpacked.unwrap_or_else(|_| Self { address: None, cause: MisfitCause::of(error) })
    }

    /// The parser carries an error out of a value only as text.
    pub(super) fn packed(&self) -> String {
        serde_json::to_string(self).expect("it is only text and numbers")
    }

    /// What is wrong within a value's own text.
    pub(super) fn within(text: &str, error: &ron::error::SpannedError) -> Self {
        let Self { address, cause } = Self::of(&error.code);
        let at = |text: &str| Some(text.as_ptr().addr());
        if address.is_some() {
            Self { address, cause }
        } else if text.ends_with([')', ']']) || cause.is_stray() {
            let line = error.span.start.line;
            let column = error.span.start.col;
            let line = text.split_inclusive('\n').nth(line.saturating_sub(1)).unwrap_or(text);
            let start = line.char_indices().nth(column.saturating_sub(1)).map_or(0, |(at, _)| at);
            Self { address: at(&line[start..]), cause }
        } else {
            let cause = MisfitCause::Other(format!("{text} does not fit here: {cause}"));
            Self { address: at(text), cause }
        }
    }
}

impl MisfitCause {
    pub fn is_stray(&self) -> bool {
        matches!(self, Self::Stray { .. })
    }

    /// The parser's complaint, without the names of Rust types where it has them.
    fn of(error: &ron::Error) -> Self {
        use ron::Error::*;
        let stray = |what: &str, found: &str, expected: &[&str]| Self::Stray {
            what: what.into(),
            found: found.into(),
            meant: nearest(found, expected.iter().copied()).map(Into::into),
            expected: expected.join(", "),
        };
        let words = match error {
            NoSuchStructField { expected, found, .. } => return stray("field", found, expected),
            NoSuchEnumVariant { expected, found, .. } => return stray("word", found, expected),
            DuplicateStructField { field, .. } => return Self::Twice(field.to_string()),
            MissingStructField { field, .. } => &format!("the field `{field}` is missing"),
            ExpectedComma => "a comma is missing before this",
            ExpectedString | UnexpectedChar('“' | '”' | '„' | '‘' | '’') => {
                "expected text within straight double quotes"
            }
            ExpectedStringEnd => "the quotation marks are never closed",
            ExpectedArray => "expected a list, within `[` and `]`",
            ExpectedBoolean => "expected `true` or `false`",
            ExpectedMapColon => "expected a `:` after the field's name",
            Eof => "the file ends too soon; is a `)` or a `]` missing?",
            ExpectedNamedStructLike(_) => "expected an opening `(`",
            ExceededRecursionLimit => "this is nested too deeply",
            other => &other.to_string(),
        };
        Self::Other(words.into())
    }
}
