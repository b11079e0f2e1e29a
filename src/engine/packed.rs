//! The parts of a record, each compressed by itself.

use std::io;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::read_at_most;
use super::save::{RecordError, damaged};

/// In megabytes, unpacked.
const LARGEST_PART: u64 = 100;
/// Zstandard's quickest usual level, as every game packs its record as it goes.
const PACKING: i32 = 1;

/// A value kept compressed until it is wanted.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(super) struct Packed<T> {
    bytes: Arc<ByteBuf>,
    /// It was packed here, and is not yet known to unpack.
    #[serde(skip)]
    is_untried: Arc<AtomicBool>,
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
        Self { bytes: Arc::new(bytes.into()), is_untried: Arc::new(true.into()), of: PhantomData }
    }

    /// As MessagePack.
    pub fn plain(&self) -> Result<Vec<u8>, RecordError> {
        zstd::Decoder::with_buffer(&self.bytes[..])
            .and_then(|unpacker| read_at_most(unpacker, LARGEST_PART))
            .map_err(damaged)?
            .ok_or(RecordError::Large("a part of it unpacks to", LARGEST_PART))
    }

    pub fn unpack(&self) -> Result<T, RecordError> {
        rmp_serde::from_slice(&self.plain()?).map_err(damaged)
    }

    /// Makes sure that it unpacks. That is done only once for it and all its copies.
    pub fn try_out(&self) -> Result<(), RecordError> {
        if self.is_untried.load(Ordering::Relaxed) {
            self.unpack()?;
            self.is_untried.store(false, Ordering::Relaxed);
        }
        Ok(())
    }
}

impl<T> PartialEq for Packed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}
