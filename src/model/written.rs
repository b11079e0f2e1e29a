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
        let value = raw.into_rust().map_err(|error| {
            D::Error::custom(format!("{text} does not fit here: {}", error.code))
        })?;
        Ok(Self { value, address: text.as_ptr().addr() })
    }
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
