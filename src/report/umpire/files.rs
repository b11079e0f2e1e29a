//! Taking in the files that players send.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::engine::read_at_most;
use crate::report::Misreading;

/// The most that a text or a spreadsheet may hold, in megabytes.
pub(super) const LARGEST_PAPER: u64 = 2;

pub(super) fn bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>, Misreading> {
    read_at_most(std::fs::File::open(path)?, megabytes)?.ok_or(Misreading::TooLarge(megabytes))
}

pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn decode(bytes: &[u8]) -> Result<String, Misreading> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few accents tell it little, so it is told to expect western Europe's.
    let text = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes).0;
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(Misreading::NotText);
    }
    Ok(with_plain_line_ends(&text))
}

/// The text of a file.
pub fn take_in(path: &Path) -> Result<String, Misreading> {
    decode(&bytes(path, LARGEST_PAPER)?)
}
