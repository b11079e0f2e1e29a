//! Reading records of earlier formats. Each step rewrites what one format saved as the next would have
//! saved it, on bare MessagePack, so that no old type has to be kept.
//!
//! A header is upgraded as its record is loaded. A sealed chunk keeps its format, and is upgraded each
//! time that it is opened, so a long campaign loads as quickly as ever.

use rmpv::Value;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::save::{RecordError, damaged};
use crate::model::Audience;

/// A version of the record's format, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RecordFormat(pub u32);

impl RecordFormat {
    pub const FIRST: Self = Self(1);
    pub const PRESENT: Self = Self(STEPS.len() as u32 + 1);
}

/// Rewrites a part of a record. None if the part is not as its format says.
type Rewrite = fn(&mut Value) -> Option<()>;

/// What turns one format into the next.
struct UpgradeStep {
    /// For the whole file, whose chunks are still packed.
    file: Rewrite,
    chunk: Rewrite,
}

/// The first leads from format 1 to format 2.
const STEPS: [UpgradeStep; 1] = [UpgradeStep { file: name_game_and_formats, chunk: bar_undo }];

pub(super) fn read_file<T: DeserializeOwned>(
    bytes: &[u8],
    format: RecordFormat,
) -> Result<T, RecordError> {
    read(bytes, format, |step| step.file)
}

pub(super) fn read_chunk<T: DeserializeOwned>(
    bytes: &[u8],
    format: RecordFormat,
) -> Result<T, RecordError> {
    read(bytes, format, |step| step.chunk)
}

fn read<T: DeserializeOwned>(
    mut bytes: &[u8],
    format: RecordFormat,
    rewrite_of: fn(&UpgradeStep) -> Rewrite,
) -> Result<T, RecordError> {
    if format == RecordFormat::PRESENT {
        return rmp_serde::from_slice(bytes).map_err(damaged);
    }
    if !(RecordFormat::FIRST..RecordFormat::PRESENT).contains(&format) {
        return Err(RecordError::Version(format));
    }
    let mut value = rmpv::decode::read_value(&mut bytes).map_err(damaged)?;
    for step in &STEPS[format.0 as usize - 1..] {
        rewrite_of(step)(&mut value).ok_or_else(|| damaged("a part of it is missing"))?;
    }
    let mut upgraded = Vec::new();
    rmpv::encode::write_value(&mut upgraded, &value).expect("writing to memory succeeds");
    rmp_serde::from_slice(&upgraded).map_err(damaged)
}

fn field<'v>(value: &'v mut Value, name: &str) -> Option<&'v mut Value> {
    let Value::Map(fields) = value else { return None };
    fields.iter_mut().find(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value)
}

fn items(value: &mut Value) -> Option<&mut Vec<Value>> {
    if let Value::Array(items) = value { Some(items) } else { None }
}

fn add_field(value: &mut Value, name: &str, new: impl Into<Value>) -> Option<()> {
    let Value::Map(fields) = value else { return None };
    fields.push((name.into(), new.into()));
    Some(())
}

/// Format 1 had no game ids. One that follows from the seed is the same each time the file is read, and
/// is too short to give the seed away.
fn name_game_and_formats(file: &mut Value) -> Option<()> {
    let header = field(file, "header")?;
    let seed = field(header, "seed")?.as_u64()?;
    let [first, second, ..] = *blake3::hash(&seed.to_le_bytes()).as_bytes();
    add_field(header, "id", u16::from_le_bytes([first, second]))?;
    add_field(header, "is_copy", false)?;
    for sealed in items(field(file, "sealed")?)? {
        add_field(sealed, "format", RecordFormat::FIRST.0)?;
    }
    Some(())
}

/// Format 1 did not note which events unveiled a secret, so Undo may cross none of them.
fn bar_undo(chunk: &mut Value) -> Option<()> {
    match items(field(chunk, "events")?)?.last_mut() {
        Some(last) => add_field(last, "foreseen_by", Audience::NOBODY.bits()),
        None => Some(()),
    }
}
