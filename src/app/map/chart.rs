//! An atlas made ready to draw: its shapes cut into triangles, and its still fields worked out.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_egui::egui::{Pos2, Rect, pos2, vec2};
use geo::{Contains, Coord, LineString, Polygon, Simplify, TriangulateEarcut};

use super::fields::Fields;
use crate::atlas::{Atlas, LonLat};

/// How far an outline that is redrawn every frame may stray, in kilometres.
const ROUGH: f64 = 0.3;

pub struct Chart {
    pub atlas: Atlas,
    pub shapes: Arc<Shapes>,
    /// Where each province's pieces stand.
    pub anchors: HashMap<Arc<str>, Pos2>,
}

/// The slow part, which outlives any edit that leaves the geometry alone.
pub struct Shapes {
    patches: HashMap<String, Patch>,
    pub fields: Fields,
}

/// One shape.
pub struct Patch {
    pub bounds: Rect,
    pub fill: Triangles,
    pub outlines: Vec<Polygon>,
}

#[derive(Default)]
pub struct Triangles {
    pub corners: Vec<Pos2>,
    pub indices: Vec<u32>,
}

pub fn point(at: &Coord) -> Pos2 {
    pos2(at.x as f32, at.y as f32)
}

impl Triangles {
    pub fn of(polygons: impl IntoIterator<Item = Polygon>) -> Self {
        let mut all = Self::default();
        for polygon in polygons.into_iter().filter(|polygon| polygon.exterior().0.len() > 3) {
            let (cut, first) = (polygon.earcut_triangles_raw(), all.corners.len());
            all.corners
                .extend(cut.vertices.chunks_exact(2).map(|xy| pos2(xy[0] as f32, xy[1] as f32)));
            all.indices.extend(cut.triangle_indices.iter().map(|index| (first + index) as u32));
        }
        all
    }
}

impl Chart {
    pub fn new(atlas: Atlas, before: Option<&Self>) -> Self {
        let same = before
            .filter(|old| old.atlas.geometry == atlas.geometry && old.atlas.relief == atlas.relief);
        let shapes = same.map(|old| old.shapes.clone()).unwrap_or_else(|| {
            let patches = atlas.geometry.shapes.iter().map(|shape| {
                let fill = Triangles::of(shape.outlines());
                let patch = Patch {
                    bounds: Rect::from_points(&fill.corners),
                    outlines: shape.outlines().map(|outline| outline.simplify(ROUGH)).collect(),
                    fill,
                };
                (shape.id.clone(), patch)
            });
            Arc::new(Shapes { patches: patches.collect(), fields: Fields::new(&atlas) })
        });
        let anchors = atlas.plan.provinces.iter().filter_map(|province| {
            let (x, y) = atlas.geometry.shape(&province.id)?.anchor;
            let chosen = province.stand.map(|at| atlas.geometry.frame.project(at));
            Some(((*province.id).clone(), point(&chosen.unwrap_or((x.into(), y.into())).into())))
        });
        Self { anchors: anchors.collect(), atlas, shapes }
    }

    pub fn patch(&self, id: &str) -> Option<&Patch> {
        self.shapes.patches.get(id)
    }

    pub fn sheet(&self) -> Rect {
        let (width, height) = self.atlas.geometry.frame.kilometres;
        Rect::from_center_size(Pos2::ZERO, vec2(width.into(), height.into()))
    }

    /// The part of the sheet that is in play.
    pub fn theatre(&self) -> Rect {
        let patches =
            self.atlas.plan.provinces.iter().filter_map(|province| self.patch(&province.id));
        patches.map(|patch| patch.bounds).reduce(|all, one| all.union(one)).unwrap_or(self.sheet())
    }

    pub fn project(&self, at: LonLat) -> Pos2 {
        point(&self.atlas.geometry.frame.project(at).into())
    }

    /// The id of the province at a point.
    pub fn shape_at(&self, km: Pos2) -> Option<&str> {
        let mut ids = self.atlas.plan.provinces.iter().map(|province| &**province.id);
        ids.find(|id| self.patch(id).is_some_and(|patch| patch.contains(km)))
    }
}

impl Patch {
    pub fn contains(&self, km: Pos2) -> bool {
        let at = Coord { x: f64::from(km.x), y: f64::from(km.y) };
        self.bounds.contains(km) && self.outlines.iter().any(|outline| outline.contains(&at))
    }

    pub fn rings(&self) -> impl Iterator<Item = &LineString> {
        self.outlines
            .iter()
            .flat_map(|outline| [outline.exterior()].into_iter().chain(outline.interiors()))
    }
}
