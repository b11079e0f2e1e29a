//! Values that remember where in a scenario file they were written.

use std::ops::Deref;

use ron::value::RawValue;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Misfit;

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
        let misfit = |error| D::Error::custom(Misfit::within(text, &error).packed());
        let value = dialect().from_str(text).map_err(misfit)?;
        Ok(Self { value, address: text.as_ptr().addr() })
    }
}

/// RON as scenarios are written in it, where an optional value needs no `Some`.
pub fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// Written text: a name, or a reference to an id.
pub type Text = At<std::sync::Arc<str>>;
