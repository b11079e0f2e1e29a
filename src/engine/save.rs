//! The `.bivouac` file: a signature line with the format version, then MessagePack with named
//! fields. The bulky parts are compressed one by one; a hash at the end covers everything.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::record::{Chunk, Header, Record, Sealed};

pub const EXTENSION: &str = "bivouac";
const SIGNATURE: &str = "bivouac record ";
const VERSION: u32 = 1;
/// In megabytes: the file, any one part of it unpacked, and all its copies of the scenario unpacked.
const LARGEST_RECORD: u64 = 200;
const LARGEST_PART: u64 = 100;
const LARGEST_CONTENTS: u64 = 200;
/// Zstandard's quickest usual level, as every game packs its record as it goes.
const PACKING: i32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("this is not a Bivouac saved game")]
    Foreign,
    #[error("this game was saved in format {0}, and this Bivouac reads format {VERSION}")]
    Version(u32),
    #[error("the saved game is cut off or damaged: {0}")]
    Damaged(String),
    #[error("the saved game is too large: {0} over {1} MB")]
    Large(&'static str, u64),
}

/// A value kept compressed until it is wanted.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(super) struct Packed<T> {
    bytes: Arc<ByteBuf>,
    #[serde(skip)]
    of: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn of(value: &T) -> Self {
        let pack = || -> Result<_, Box<dyn std::error::Error>> {
            let mut packer = io::BufWriter::new(zstd::Encoder::new(Vec::new(), PACKING)?);
            rmp_serde::encode::write_named(&mut packer, value)?;
            Ok(packer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?)
        };
        let bytes = pack().expect("state serialises, and writing to memory succeeds");
        Self { bytes: Arc::new(bytes.into()), of: PhantomData }
    }

    pub fn unpack(&self) -> Result<T, RecordError> {
        let plain = zstd::Decoder::with_buffer(&self.bytes[..])
            .and_then(|unpacker| read_at_most(unpacker, LARGEST_PART))
            .map_err(damaged)?
            .ok_or(RecordError::Large("a part of it unpacks to", LARGEST_PART))?;
        rmp_serde::from_slice(&plain).map_err(damaged)
    }
}

fn damaged(cause: impl ToString) -> RecordError {
    RecordError::Damaged(cause.to_string())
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
        let mut bytes = format!("{SIGNATURE}{VERSION}\n").into_bytes();
        rmp_serde::encode::write_named(&mut bytes, &stored).expect("a record serialises");
        bytes.extend(blake3::hash(&bytes).as_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        let rest = bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or(RecordError::Foreign)?;
        let line = rest.split(|byte| *byte == b'\n').next().unwrap_or_default();
        match String::from_utf8_lossy(line).parse().map_err(|_| damaged("it has no version"))? {
            VERSION => {}
            other => return Err(RecordError::Version(other)),
        }
        let (hashed, _) = (bytes.split_last_chunk())
            .filter(|(hashed, hash)| blake3::hash(hashed) == **hash)
            .ok_or_else(|| damaged("its checksum does not match"))?;
        let body = hashed.get(SIGNATURE.len() + line.len() + 1..).unwrap_or_default();
        let stored: Stored = rmp_serde::from_slice(body).map_err(damaged)?;

        let (mut contents, mut size) = (Vec::new(), 0);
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
        let open = stored.open.unpack()?.whole()?;
        Ok(Self { header: stored.header, editions, sealed: stored.sealed, open })
    }

    pub fn load(path: &Path) -> Result<Self, RecordError> {
        let bytes = read_at_most(std::fs::File::open(path)?, LARGEST_RECORD)?;
        Self::from_bytes(&bytes.ok_or(RecordError::Large("it is", LARGEST_RECORD))?)
    }

    pub fn save(&self, path: &Path) -> Result<(), RecordError> {
        Ok(replace_file(path, &self.to_bytes())?)
    }

    /// Saves it as the first of these files, once each that is there has moved one along. Nothing
    /// moves unless the new one has been written whole.
    pub fn save_rotating(&self, paths: &[PathBuf]) -> Result<(), RecordError> {
        let draft = write_beside(&paths[0], &self.to_bytes())?;
        for pair in paths.windows(2).rev().filter(|pair| pair[0].exists()) {
            std::fs::rename(&pair[0], &pair[1])?;
        }
        Ok(draft.persist(&paths[0]).map(drop).map_err(|failure| failure.error)?)
    }

    /// Saves it under a name like this one that no file has yet, and returns that.
    pub fn keep_beside(&self, path: &Path) -> Result<PathBuf, RecordError> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut copies = (1..)
            .map(|number| path.with_file_name(format!("{stem}-abandoned-{number}.{EXTENSION}")));
        let copy = copies.find(|copy| !copy.exists()).expect("some number is free");
        self.save(&copy).map(|()| copy)
    }
}

/// None if there are more megabytes than that.
pub fn read_at_most(source: impl Read, megabytes: u64) -> io::Result<Option<Vec<u8>>> {
    let (mut bytes, most) = (Vec::new(), megabytes << 20);
    source.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

/// Replaces a file whole or not at all.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_beside(path, bytes)?.persist(path).map(drop).map_err(|failure| failure.error)
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Created as any file is, so that it gets the user's usual permissions.
    let mut draft = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |draft| std::fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
