//! Moves glide and battles flare.

use bevy_egui::egui::Context;

use crate::engine::Dispatch;
use crate::model::*;
use crate::report::stories;

const GLIDE_SECONDS: f32 = 0.35;
const FLARE_SECONDS: f32 = 0.9;

/// Each has how far through it is, from 0 to 1.
#[derive(Default)]
pub struct Motion {
    glides: Vec<(PieceId, ProvinceId, f32)>,
    flares: Vec<(ProvinceId, f32)>,
}

impl Motion {
    pub fn follow(&mut self, news: &[Dispatch]) {
        for news in news {
            self.flares.extend(stories::battlefield(&news.what).map(|province| (province, 0.0)));
            let (movers, from): (Vec<_>, _) = match news.what {
                Happening::Marched { corps, with, from, .. } => {
                    ([corps].into_iter().chain(with).collect(), from)
                }
                Happening::Retreated { corps: piece, from, .. }
                | Happening::Rode { leader: piece, from, .. }
                | Happening::Escaped { leader: piece, from, .. } => (vec![piece], from),
                Happening::Moved { ref army, ref path } => (army.pieces.clone(), path[0]),
                Happening::FellBack { ref army, from, .. } => (army.pieces.clone(), from),
                Happening::Sea(SeaNews::Sailed { ref fleets, ref path, .. }) => {
                    (fleets.clone(), path[0].province())
                }
                _ => continue,
            };
            self.glides.retain(|(piece, ..)| !movers.contains(piece));
            self.glides.extend(movers.into_iter().map(|piece| (piece, from, 0.0)));
        }
    }

    pub fn tick(&mut self, ctx: &Context, skip: bool) {
        let seconds =
            if skip { f32::INFINITY } else { ctx.input(|input| input.stable_dt).min(0.15) };
        let run = |through: &mut f32, length: f32| {
            *through += seconds / length;
            *through < 1.0
        };
        self.glides.retain_mut(|(_, _, through)| run(through, GLIDE_SECONDS));
        self.flares.retain_mut(|(_, through)| run(through, FLARE_SECONDS));
        if !self.glides.is_empty() || !self.flares.is_empty() {
            ctx.request_repaint();
        }
    }

    /// Where a piece is gliding from, and the share of the way that is left.
    pub fn glide(&self, piece: PieceId) -> Option<(ProvinceId, f32)> {
        let (_, from, through) = self.glides.iter().find(|(moving, ..)| *moving == piece)?;
        Some((*from, 1.0 - through * through * (3.0 - 2.0 * through)))
    }

    pub fn flares(&self) -> &[(ProvinceId, f32)] {
        &self.flares
    }
}
