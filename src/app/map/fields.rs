//! The smooth fields that the sheet is shaded by, in one picture: relief, and the distances from
//! the coast and from a frontier. Edges come from the meshes, so these can be coarse.

use bevy_egui::egui::{Pos2, Vec2, pos2, vec2};
use geo::Simplify;
use image::{GrayImage, Luma, Rgba, RgbaImage};

use super::chart::point;
use crate::atlas::{Atlas, Line};

/// How far out from the coast the ripples go, and how far in from a frontier its wash.
const COAST_KM: f32 = 30.0;
const FRONTIER_KM: f32 = 42.0;
const COAST: usize = 1;
const FRONTIER: usize = 2;

#[derive(Clone)]
pub struct Fields {
    pub picture: RgbaImage,
    sheet_km: Vec2,
    /// It is the designer's own picture instead.
    is_own: bool,
}

impl Fields {
    pub fn new(atlas: &Atlas) -> Self {
        let (width, height) = atlas.geometry.frame.kilometres;
        let sheet_km = vec2(width.into(), height.into());
        let relief = match image::load_from_memory(&atlas.relief) {
            Ok(own) if atlas.is_picture() => {
                return Self { picture: own.into_rgba8(), sheet_km, is_own: true };
            }
            relief => relief.map(|relief| relief.into_luma8()),
        };
        let relief = relief.unwrap_or_else(|_| GrayImage::from_pixel(1024, 1024, Luma([128])));
        let picture = RgbaImage::from_fn(relief.width(), relief.height(), |x, y| {
            Rgba([relief[(x, y)][0], 255, 255, 255])
        });
        let mut fields = Self { picture, sheet_km, is_own: false };
        fields.measure(COAST, COAST_KM, &atlas.geometry.coast);
        fields
    }

    pub fn with_frontiers<'a>(&self, frontiers: impl IntoIterator<Item = &'a Line>) -> Self {
        let mut fields = self.clone();
        if !self.is_own {
            fields.measure(FRONTIER, FRONTIER_KM, frontiers);
        }
        fields
    }

    /// Lowers a channel to the distance from the nearest of these lines, where 255 is `reach_km`.
    fn measure<'a>(
        &mut self,
        channel: usize,
        reach_km: f32,
        lines: impl IntoIterator<Item = &'a Line>,
    ) {
        let (width, height) = self.picture.dimensions();
        let size = vec2(width as f32, height as f32);
        let to_pixels = |km: Pos2| {
            pos2(0.5 + km.x / self.sheet_km.x, 0.5 - km.y / self.sheet_km.y).to_vec2() * size
                - Vec2::splat(0.5)
        };
        let reach = reach_km * size.x / self.sheet_km.x;
        let pixels: &mut [u8] = &mut self.picture;
        for line in lines {
            for piece in line.0.simplify(f64::from(reach_km) / 40.0).lines() {
                let from = to_pixels(point(&piece.start));
                let to = to_pixels(point(&piece.end));
                let low = from.min(to) - Vec2::splat(reach);
                let high = (from.max(to) + Vec2::splat(reach + 1.0)).min(size);
                let run = to - from;
                let inverse = 1.0 / (to - from).length_sq().max(1e-6);
                for y in low.y as usize..high.y as usize {
                    for x in low.x as usize..high.x as usize {
                        let (dx, dy) = (x as f32 - from.x, y as f32 - from.y);
                        let along = ((dx * run.x + dy * run.y) * inverse).clamp(0.0, 1.0);
                        let off_x = dx - along * run.x;
                        let off_y = dy - along * run.y;
                        let value = &mut pixels[(y * width as usize + x) * 4 + channel];
                        *value = (*value)
                            .min(((off_x * off_x + off_y * off_y).sqrt() * 255.0 / reach) as u8);
                    }
                }
            }
        }
    }
}
