//! A scanned map, with nodes placed on it by their pixels.

use image::{Rgba, RgbaImage, imageops};

use super::towns::ListedTown;
use super::trouble::{ImportError, Unplaced, WhyUnplaced};
use super::{MapImport, invented_frame};
use crate::atlas::Backdrop;
use crate::scenario::pictures::{jpeg, upright};

/// The longest edge that is kept, in pixels.
const KEPT: u32 = 3000;
/// A picture has no place on the globe, so it is given a sheet with this longer edge, in kilometres.
const SHEET_KM: f64 = 900.0;

impl MapImport {
    /// With no places listed it has two, to be moved and added to in the editor.
    pub fn of_picture(bytes: &[u8], listed: Vec<ListedTown>) -> Result<Self, ImportError> {
        let picture = upright(bytes)?;
        let width = f64::from(picture.width());
        let height = f64::from(picture.height());
        let pixel_km = SHEET_KM / width.max(height);
        let kilometres = |pixels: f64| (pixels * pixel_km).ceil() as u16;
        let frame = invented_frame((kilometres(width), kilometres(height)));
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
        Ok(Self {
            picture: Some(jpeg(paper.into())),
            ..Self::new(frame, Backdrop::Picture, places)?
        })
    }
}
