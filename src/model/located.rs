//! Values that remember where in a scenario file they were written.

use std::ops::Deref;

use ron::value::RawValue;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value and the address of its text, which the checker turns into a file, line and column.
/// The address takes no part in comparing or saving.
#[derive(Clone, Copy, Debug, Default)]
pub struct At<T> {
    value: T,
    address: usize,
}

impl<T> At<T> {
    pub fn address(&self) -> usize {
        self.address
    }

    /// Another value, written in the same place.
    pub fn with<U>(&self, value: U) -> At<U> {
        At { value, address: self.address }
    }
}

impl At<()> {
    /// The place of some text in a file, with no value.
    pub fn text(text: &[u8]) -> Self {
        Self { value: (), address: text.as_ptr().addr() }
    }
}

impl<T> From<T> for At<T> {
    fn from(value: T) -> Self {
        Self { value, address: 0 }
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for At<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Serialize> Serialize for At<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return T::deserialize(deserializer).map(Self::from);
        }
        let raw = <&RawValue>::deserialize(deserializer)?.trim();
        let text = raw.get_ron();
        let value =
            dialect().from_str(text).map_err(|error| D::Error::custom(misfit(text, &error)))?;
        Ok(Self { value, address: text.as_ptr().addr() })
    }
}

/// RON as scenarios are written in it, where an optional value needs no `Some`.
pub fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// Sets an address before a cause, as the parser carries an error out of a value only as text.
const PLACED: char = '\u{1}';

/// What is wrong within a value's own text, and where.
fn misfit(text: &str, error: &ron::error::SpannedError) -> String {
    let (line, column) = (error.span.start.line, error.span.start.col);
    let (place, cause) = match explain(&error.code) {
        (Some(inner), cause) => (inner, cause),
        (None, cause) if text.ends_with([')', ']']) || misspelling(&cause).is_some() => {
            let line = text.split_inclusive('\n').nth(line.saturating_sub(1)).unwrap_or(text);
            let start = line.char_indices().nth(column.saturating_sub(1)).map_or(0, |(at, _)| at);
            (At::text(&line.as_bytes()[start..]), cause)
        }
        (None, cause) => (At::text(text.as_bytes()), format!("{text} does not fit here: {cause}")),
    };
    format!("{}{PLACED}{cause}", place.address)
}

/// The parser's complaint, without the names of Rust types where it has them, and its place
/// if that is within an [`At`].
pub fn explain(error: &ron::Error) -> (Option<At<()>>, String) {
    let stray =
        |what, found: &str, expected: &[&str]| match nearest(found, expected.iter().copied()) {
            Some(near) => format!("unknown {what} `{found}`; did you mean `{near}`?"),
            None => format!("unknown {what} `{found}`; expected one of: {}", expected.join(", ")),
        };
    let cause = match error {
        ron::Error::NoSuchStructField { expected, found, .. } => stray("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => stray("word", found, expected),
        ron::Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        ron::Error::DuplicateStructField { field, .. } => {
            format!("the field `{field}` is given twice")
        }
        ron::Error::ExpectedComma => "a comma is missing before this".into(),
        ron::Error::ExpectedString | ron::Error::UnexpectedChar('“' | '”' | '„' | '‘' | '’') => {
            "expected text within straight double quotes".into()
        }
        ron::Error::ExpectedStringEnd => "the quotation marks are never closed".into(),
        ron::Error::ExpectedArray => "expected a list, within `[` and `]`".into(),
        ron::Error::ExpectedBoolean => "expected `true` or `false`".into(),
        ron::Error::ExpectedMapColon => "expected a `:` after the field's name".into(),
        ron::Error::Eof => "the file ends too soon; is a `)` or a `]` missing?".into(),
        ron::Error::ExpectedNamedStructLike(_) => "expected an opening `(`".into(),
        ron::Error::ExceededRecursionLimit => "this is nested too deeply".into(),
        other => other.to_string(),
    };
    let placed = cause.split_once(PLACED).and_then(|(at, cause)| Some((at.parse().ok()?, cause)));
    placed.map_or((None, cause.clone()), |(address, cause)| {
        (Some(At { value: (), address }), cause.into())
    })
}

/// The stray field or word that a cause from [`explain`] names, and what was likely meant.
pub fn misspelling(cause: &str) -> Option<(&str, Option<&str>)> {
    let rest = cause.strip_prefix("unknown field `").or(cause.strip_prefix("unknown word `"))?;
    let (found, rest) = rest.split_once('`')?;
    Some((found, rest.strip_prefix("; did you mean `").and_then(|it| it.strip_suffix("`?"))))
}

/// Written text: a name, or a reference to an id.
pub type Text = At<std::sync::Arc<str>>;

/// A name as it is typed in an order: `XII Corps` is `xii-corps`.
pub fn slug_of(name: &str) -> String {
    let name = name.replace(['’', '\''], "");
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// The known word most like a mistyped one, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// "there is no `what` called ...", with a suggestion where one is close.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(typed, known) {
        Some(near) => format!("there is no {what} \"{typed}\"; did you mean \"{near}\"?"),
        None => format!("there is no {what} \"{typed}\""),
    }
}
