//! The sheet as two meshes, one of ground and one of ink, so that it is drawn in two calls.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use bevy_egui::egui::{Color32, Pos2, Rgba, Vec2};
use geo::{Polygon, Simplify};

use super::Scene;
use super::chart::{Chart, Triangles, point};
use crate::app::theme::{self, INK, PAPER, SEA};
use crate::atlas::{Border, Line};
use crate::model::*;

const WATER_INK: Color32 = Color32::from_rgb(0x4E, 0x7F, 0xA8);
const COAST_INK: Color32 = Color32::from_rgb(0x45, 0x4E, 0x55);

/// What the ground shader is told that a triangle is.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Water,
    Scenery,
    Province,
    EntryArea,
}

/// How one shape is painted.
#[derive(Clone, PartialEq)]
pub struct Paint {
    id: String,
    surface: Surface,
    wash: Color32,
    owner: Option<PowerId>,
    side: Option<SideId>,
}

/// All that the sheet's look takes from a position. The meshes are rebuilt only when it changes.
#[derive(Clone, PartialEq)]
pub struct Politics(Vec<Paint>);

impl Politics {
    pub fn of(scene: &Scene) -> Self {
        let (board, plan) = (scene.view.board(), &scene.chart.atlas.plan);
        let paint = |id: &String| {
            let province = board.find::<Province>(id);
            let owner =
                province.and_then(|province| board.get::<Owner>(province)).map(|owner| owner.0);
            let scenery = plan.scenery.iter().find(|land| **land.id == **id).map(|land| land.wash);
            let wash =
                owner.map(|power| board.the::<Colours>(Id::from(power).into()).wash).or(scenery);
            let surface = match province.map(|province| board.the::<Province>(province).entry_for) {
                None => Surface::Scenery,
                Some(None) => Surface::Province,
                Some(Some(_)) => Surface::EntryArea,
            };
            let side = province.and_then(|province| board.holder(province));
            Paint { id: id.clone(), surface, wash: wash.map_or(PAPER, theme::colour), owner, side }
        };
        Self(scene.chart.atlas.geometry.shapes.iter().map(|shape| paint(&shape.id)).collect())
    }

    fn hands(&self, border: &Border) -> Option<[&Paint; 2]> {
        let paint = |id: &String| self.0.iter().find(|paint| paint.id == *id);
        Some([paint(&border.between.0)?, paint(&border.between.1)?])
    }

    /// The lines between different owners.
    pub fn frontiers<'a>(&'a self, chart: &'a Chart) -> impl Iterator<Item = &'a Line> {
        let divides =
            |border: &&Border| self.hands(border).is_some_and(|[a, b]| a.owner != b.owner);
        chart.atlas.geometry.borders.iter().filter(divides).flat_map(|border| &border.lines)
    }

    pub fn ground(&self, chart: &Chart) -> Mesh {
        let mut mesh = Vertices::default();
        let sheet = chart.sheet();
        let corners =
            vec![sheet.left_top(), sheet.right_top(), sheet.right_bottom(), sheet.left_bottom()];
        let lakes = chart
            .atlas
            .geometry
            .lakes
            .iter()
            .map(|shore| Polygon::new(shore.0.clone(), Vec::new()));
        // Nearest first, so that what is hidden is never shaded.
        mesh.fill(&Triangles::of(lakes), 2.0, SEA, Surface::Water);
        for (paint, patch) in
            self.0.iter().filter_map(|paint| Some((paint, chart.patch(&paint.id)?)))
        {
            mesh.fill(&patch.fill, 1.0, paint.wash, paint.surface);
        }
        mesh.fill(
            &Triangles { corners, indices: vec![0, 1, 2, 0, 2, 3] },
            0.0,
            SEA,
            Surface::Water,
        );
        mesh.finish()
    }

    /// From `afar`, lines are simpler and the least rivers are left out.
    pub fn ink(&self, chart: &Chart, afar: bool) -> Mesh {
        let geometry = &chart.atlas.geometry;
        let mut mesh = Vertices::default();
        let mut stroke = |line: &Line, width, colour: Color32, alpha| {
            let line = if afar { line.0.simplify(0.7) } else { line.0.clone() };
            let [r, g, b, _] = Rgba::from(colour).to_array();
            mesh.stroke(&line.coords().map(point).collect::<Vec<_>>(), width, [r, g, b, alpha]);
        };
        for river in geometry.rivers.iter().filter(|river| !afar || river.rank <= 10) {
            let (width, alpha) = match river.rank {
                0..=6 => (1.2, 0.9),
                7..=9 => (0.9, 0.8),
                _ => (0.6, 0.6),
            };
            stroke(&river.line, width, WATER_INK, alpha);
        }
        geometry.lakes.iter().for_each(|shore| stroke(shore, 0.7, WATER_INK, 0.9));
        for (border, [a, b]) in
            geometry.borders.iter().filter_map(|border| Some((border, self.hands(border)?)))
        {
            let (width, alpha) = match (a.surface, b.surface) {
                (Surface::Scenery, Surface::Scenery) => (0.7, 0.45),
                (Surface::Scenery, _) | (_, Surface::Scenery) => (1.1, 0.85),
                _ if a.side != b.side => (1.8, 1.0),
                _ if a.owner != b.owner => (1.2, 0.9),
                _ => (0.9, 0.78),
            };
            border.lines.iter().for_each(|line| stroke(line, width, INK, alpha));
        }
        geometry.coast.iter().for_each(|coast| stroke(coast, 0.9, COAST_INK, 0.95));
        mesh.finish()
    }
}

#[derive(Default)]
struct Vertices {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Vertices {
    fn fill(&mut self, triangles: &Triangles, height: f32, wash: Color32, surface: Surface) {
        let first = self.positions.len() as u32;
        let [r, g, b, _] = wash.to_normalized_gamma_f32();
        self.positions.extend(triangles.corners.iter().map(|corner| [corner.x, corner.y, height]));
        self.normals.resize(self.positions.len(), [0.0, 0.0, 1.0]);
        self.colours.resize(self.positions.len(), [r, g, b, f32::from(surface as u8)]);
        self.indices.extend(triangles.indices.iter().map(|index| first + index));
    }

    /// A strip of no width, which the ink shader widens along the normals.
    fn stroke(&mut self, points: &[Pos2], width: f32, colour: [f32; 4]) {
        for (place, at) in points.iter().enumerate() {
            let before = (*at - points[place.saturating_sub(1)]).normalized();
            let after = (points[(place + 1).min(points.len() - 1)] - *at).normalized();
            let along: Vec2 = (before + after).normalized();
            let mitre = 1.0 / along.dot(before).max(along.dot(after)).max(0.7);
            let out = along.rot90() * mitre;
            let next = self.positions.len() as u32;
            self.positions.extend([[at.x, at.y, 3.0]; 2]);
            self.normals.extend([[out.x, out.y, width], [-out.x, -out.y, -width]]);
            self.colours.extend([colour; 2]);
            if place > 0 {
                self.indices.extend([next - 2, next - 1, next, next - 1, next + 1, next]);
            }
        }
    }

    fn finish(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
