//! The `.bivouac` file: a signature line with the format version, then MessagePack with named
//! fields. The bulky parts are compressed one by one; a hash at the end covers everything.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::packed::Packed;
use super::record::{Chunk, Header, Record, Sealed};
use super::upgrade::{self, RecordFormat};
use super::{Lease, read_at_most, write_new};

pub const EXTENSION: &str = "bivouac";
pub const SIGNATURE: &str = "bivouac record ";
/// In megabytes: the file, and all its copies of the scenario unpacked.
const LARGEST_RECORD: u64 = 200;
const LARGEST_CONTENTS: u64 = 200;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("this is not a Bivouac saved game")]
    Foreign,
    #[error("this game was saved in format {}, and this Bivouac reads up to format {}", .0.0, RecordFormat::PRESENT.0)]
    Version(RecordFormat),
    #[error("the saved game is cut off or damaged: {0}")]
    Damaged(String),
    #[error("the saved game is too large: {0} over {1} MB")]
    Large(&'static str, u64),
    #[error("nothing was saved, as the file would not open again ({0})")]
    Unloadable(Box<RecordError>),
}

pub(super) fn damaged(cause: impl ToString) -> RecordError {
    RecordError::Damaged(cause.to_string())
}

/// The hash that ends a record's file, and so tells one state of it from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum([u8; blake3::OUT_LEN]);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.last_chunk().copied().unwrap_or_default())
    }

    /// Reads nothing else of the file.
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let start = file.metadata()?.len().saturating_sub(blake3::OUT_LEN as u64);
        file.seek(SeekFrom::Start(start))?;
        let mut end = Vec::new();
        file.read_to_end(&mut end)?;
        Ok(Self::of(&end))
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    header: Header,
    /// Each distinct file once.
    contents: Vec<Packed<Arc<ByteBuf>>>,
    /// For each edition, the place in `contents` of each of its files.
    editions: Vec<BTreeMap<Arc<str>, usize>>,
    sealed: Vec<Sealed>,
    open: Packed<Chunk>,
}

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut distinct: Vec<&Arc<ByteBuf>> = Vec::new();
        let mut place_of = |content| {
            distinct.iter().position(|known| *known == content).unwrap_or_else(|| {
                distinct.push(content);
                distinct.len() - 1
            })
        };
        let editions = (self.editions.iter())
            .map(|files| files.iter().map(|(name, file)| (name.clone(), place_of(file))).collect())
            .collect();
        let stored = Stored {
            header: self.header.clone(),
            contents: distinct.into_iter().map(Packed::of).collect(),
            editions,
            sealed: self.sealed.clone(),
            open: Packed::of(&self.open),
        };
        let mut bytes = format!("{SIGNATURE}{}\n", RecordFormat::PRESENT.0).into_bytes();
        rmp_serde::encode::write_named(&mut bytes, &stored).expect("a record serialises");
        bytes.extend(blake3::hash(&bytes).as_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        if bytes.len() as u64 > LARGEST_RECORD << 20 {
            return Err(RecordError::Large("it is", LARGEST_RECORD));
        }
        let rest = bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or(RecordError::Foreign)?;
        let line = rest.split(|byte| *byte == b'\n').next().unwrap_or_default();
        let number = String::from_utf8_lossy(line).parse();
        let format = RecordFormat(number.map_err(|_| damaged("it has no version"))?);
        if format > RecordFormat::PRESENT {
            return Err(RecordError::Version(format));
        }
        let (hashed, _) = (bytes.split_last_chunk())
            .filter(|(hashed, hash)| blake3::hash(hashed) == **hash)
            .ok_or_else(|| damaged("its checksum does not match"))?;
        let body = hashed.get(SIGNATURE.len() + line.len() + 1..).unwrap_or_default();
        let stored: Stored = upgrade::read_file(body, format)?;

        let mut contents = Vec::new();
        let mut size = 0;
        for packed in &stored.contents {
            let file = packed.unpack()?;
            size += file.len() as u64;
            if size > LARGEST_CONTENTS << 20 {
                return Err(RecordError::Large("its scenario's files are", LARGEST_CONTENTS));
            }
            contents.push(file);
        }
        let file = |(name, place): (Arc<str>, usize)| Some((name, contents.get(place)?.clone()));
        let editions = (stored.editions.into_iter())
            .map(|files| files.into_iter().map(file).collect())
            .collect::<Option<Vec<_>>>()
            .filter(|editions| !editions.is_empty())
            .ok_or_else(|| damaged("its scenario's files are missing"))?;
        let open = Chunk::unpack(&stored.open, format)?;
        Ok(Self { header: stored.header, editions, sealed: stored.sealed, open })
    }

    /// The bytes to save. They have been read back, so that what cannot be loaded is never saved.
    pub fn to_checked_bytes(&self) -> Result<Vec<u8>, RecordError> {
        let bytes = self.to_bytes();
        let unloadable = |cause| RecordError::Unloadable(Box::new(cause));
        Self::from_bytes(&bytes).map_err(unloadable)?;
        self.sealed.iter().try_for_each(|sealed| sealed.chunk.try_out()).map_err(unloadable)?;
        Ok(bytes)
    }

    pub fn load(path: &Path) -> Result<Self, RecordError> {
        Ok(Self::load_with_checksum(path)?.0)
    }

    pub fn load_with_checksum(path: &Path) -> Result<(Self, Checksum), RecordError> {
        let bytes = read_at_most(File::open(path)?, LARGEST_RECORD)?;
        let bytes = bytes.ok_or(RecordError::Large("it is", LARGEST_RECORD))?;
        Ok((Self::from_bytes(&bytes)?, Checksum::of(&bytes)))
    }

    pub fn save(&self, lease: Lease) -> Result<(), RecordError> {
        Ok(lease.replace(&self.to_checked_bytes()?)?)
    }

    /// Saves it under the first of the names, numbered from 1, that no file has yet. Returns that name.
    pub fn save_new(&self, name: impl Fn(u32) -> PathBuf) -> Result<PathBuf, RecordError> {
        Ok(write_new(name, &self.to_checked_bytes()?)?)
    }
}
