//! Moves glide along their roads, and battles flare.

use bevy_egui::egui::{Context, Pos2};

use crate::engine::{Board, Dispatch};
use crate::model::{PieceId, ProvinceId};
use crate::report::history::Journey;
use crate::report::stories;

const GLIDE_SECONDS: f32 = 0.45;
const FLARE_SECONDS: f32 = 0.9;

/// Each has how far through it is, from 0 to 1.
#[derive(Default)]
pub struct Motion {
    glides: Vec<Glide>,
    flares: Vec<(ProvinceId, f32)>,
}

pub struct Glide {
    piece: PieceId,
    pub path: Vec<ProvinceId>,
    through: f32,
}

impl Glide {
    /// Where it has got to, on its way to a point.
    pub fn towards(&self, end: Pos2, spot: impl Fn(ProvinceId) -> Pos2) -> Pos2 {
        let stops: Vec<_> =
            self.path[..self.path.len() - 1].iter().map(|at| spot(*at)).chain([end]).collect();
        let along =
            self.through * self.through * (3.0 - 2.0 * self.through) * (stops.len() - 1) as f32;
        stops
            .get(along as usize..along as usize + 2)
            .map_or(end, |leg| leg[0].lerp(leg[1], along.fract()))
    }
}

impl Motion {
    pub fn follow(&mut self, board: Board, news: &[Dispatch]) {
        for Dispatch { what, .. } in news {
            self.show(Journey::of(board, what).as_ref(), stories::battlefield(what));
        }
    }

    pub fn show(&mut self, journey: Option<&Journey>, battlefield: Option<ProvinceId>) {
        self.flares.extend(battlefield.map(|province| (province, 0.0)));
        let Some(Journey { pieces, path, .. }) = journey else { return };
        self.glides.retain(|glide| !pieces.contains(&glide.piece));
        self.glides.extend(pieces.iter().map(|&piece| Glide {
            piece,
            path: path.clone(),
            through: 0.0,
        }));
    }

    pub fn tick(&mut self, ctx: &Context, skip: bool) {
        let seconds =
            if skip { f32::INFINITY } else { ctx.input(|input| input.stable_dt).min(0.15) };
        let run = |through: &mut f32, length: f32| {
            *through += seconds / length;
            *through < 1.0
        };
        self.glides.retain_mut(|glide| run(&mut glide.through, GLIDE_SECONDS));
        self.flares.retain_mut(|(_, through)| run(through, FLARE_SECONDS));
        if !self.glides.is_empty() || !self.flares.is_empty() {
            ctx.request_repaint();
        }
    }

    pub fn glide(&self, piece: PieceId) -> Option<&Glide> {
        self.glides.iter().find(|glide| glide.piece == piece)
    }

    pub fn flares(&self) -> &[(ProvinceId, f32)] {
        &self.flares
    }
}
