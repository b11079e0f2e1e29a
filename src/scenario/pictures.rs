//! A designer's own picture of a map.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};

use crate::atlas::RELIEF_FILE;
use crate::engine::Files;

/// The longest edge that is read, in pixels.
pub(super) const LARGEST_PICTURE: u32 = 12_000;

fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(LARGEST_PICTURE);
    limits.max_image_height = Some(LARGEST_PICTURE);
    reader.limits(limits);
    reader.into_decoder()
}

/// Turned the way that its camera says is up.
pub(super) fn upright(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub(super) fn jpeg(picture: DynamicImage) -> Vec<u8> {
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, 88);
    encoder.encode_image(&picture.into_rgb8()).expect("a colour picture encodes");
    jpeg
}

fn has_tags(bytes: &[u8]) -> ImageResult<bool> {
    let mut decoder = decoder(bytes)?;
    let tags = [decoder.exif_metadata()?, decoder.xmp_metadata()?, decoder.iptc_metadata()?];
    Ok(tags.iter().any(Option::is_some))
}

/// A photograph's tags say which way is up, and may say where it was taken. Saves and exports get
/// the picture upright and without them.
pub(super) fn untagged(mut files: Files) -> Files {
    for (_, file) in files.iter_mut().filter(|(name, _)| name.ends_with(RELIEF_FILE)) {
        if has_tags(file).unwrap_or(false)
            && let Ok(picture) = upright(file)
        {
            *file = Arc::new(jpeg(picture).into());
        }
    }
    files
}
