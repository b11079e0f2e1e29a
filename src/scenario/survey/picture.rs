//! A scanned map, with nodes placed on it by their pixels.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader, Rgba, RgbaImage, imageops};

use super::MapImport;
use super::towns::ListedTown;
use super::trouble::{ImportError, Unplaced, WhyUnplaced};
use crate::atlas::{Backdrop, MapFrame};

/// The longest edge that is read, and the longest that is kept, in pixels.
pub(super) const LARGEST: u32 = 12_000;
const KEPT: u32 = 3000;
/// A picture has no place on the globe, so it is given a sheet with this longer edge, in kilometres.
const SHEET_KM: f64 = 900.0;

fn decode(bytes: &[u8]) -> image::ImageResult<DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LARGEST), Some(LARGEST));
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    DynamicImage::from_decoder(decoder).map(|mut picture| {
        picture.apply_orientation(orientation);
        picture
    })
}

impl MapImport {
    /// With no places listed it has two, to be moved and added to in the editor.
    pub fn of_picture(bytes: &[u8], listed: Vec<ListedTown>) -> Result<Self, ImportError> {
        let picture = decode(bytes)?;
        let width = f64::from(picture.width());
        let height = f64::from(picture.height());
        let pixel_km = SHEET_KM / width.max(height);
        let kilometres = (
            (width * pixel_km).ceil().max(50.0) as u16,
            (height * pixel_km).ceil().max(50.0) as u16,
        );
        let frame = MapFrame { centre: (0.0, 45.0), parallels: (43.0, 47.0), kilometres };
        let at = |x: f64, y: f64| {
            frame.unproject(((x - width / 2.0) * pixel_km, (height / 2.0 - y) * pixel_km))
        };
        let place = |ListedTown { row, name, at: pixel }| match pixel {
            Some((x, y)) if (0.0..width).contains(&x) && (0.0..height).contains(&y) => {
                Ok((name, at(x + 0.5, y + 0.5), Vec::new()))
            }
            _ => {
                let why = WhyUnplaced::OffPicture(width, height);
                Err(ImportError::Towns(vec![Unplaced { row, name, why }]))
            }
        };
        let mut places = listed.into_iter().map(place).collect::<Result<Vec<_>, _>>()?;
        if places.is_empty() {
            places.extend(
                [("West", 0.3), ("East", 0.7)]
                    .map(|(name, x)| (name.into(), at(x * width, height / 2.0), Vec::new())),
            );
        }
        let kept =
            if width.max(height) > KEPT.into() { picture.thumbnail(KEPT, KEPT) } else { picture };
        let mut paper = RgbaImage::from_pixel(kept.width(), kept.height(), Rgba([255; 4]));
        imageops::overlay(&mut paper, &kept, 0, 0);
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 88)
            .encode_image(&DynamicImage::from(paper).into_rgb8())
            .expect("a colour picture encodes");
        Ok(Self { picture: Some(jpeg), ..Self::new(frame, Backdrop::Picture, places)? })
    }
}
