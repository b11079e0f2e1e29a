//! The sheet as two meshes, one of ground and one of ink, so that it is drawn in two calls.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use bevy_egui::egui::{Color32, Pos2, Rgba, Vec2};
use geo::{Polygon, Simplify};

use super::Scene;
use super::chart::{Chart, Triangles, point};
use super::modes::Mode;
use crate::app::theme::{self, INK, PAPER, SEA};
use crate::atlas::{Border, Line, Shape};
use crate::model::*;

const WATER_INK: Color32 = Color32::from_rgb(0x4E, 0x7F, 0xA8);
const COAST_INK: Color32 = Color32::from_rgb(0x45, 0x4E, 0x55);

/// Provinces of the map that a scenario leaves out.
const BEYOND: Color32 = Color32::from_rgb(0xE6, 0xDD, 0xC4);
/// How much paler than its master a conquest or a free state is.
const DEPENDENCY: f32 = 0.24;

/// What the ground shader is told that a triangle is.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Water,
    Scenery,
    Province,
    /// An entry area, or an occupied province.
    Hatched,
}

/// How one shape is painted.
#[derive(Clone, PartialEq)]
pub struct Paint {
    surface: Surface,
    wash: Color32,
    /// The power or neutral state whose colour it has.
    realm: Option<NationId>,
    homeland: Option<NationId>,
    /// Its holder's, where sides are made of several powers.
    side: Option<SideId>,
}

/// How much of their detail the lines keep.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Detail {
    /// In kilometres.
    tolerance: f64,
    least_river: u8,
}

impl Detail {
    /// From points to a kilometre.
    pub fn at(scale: f32) -> Self {
        let (tolerance, least_river) = match scale {
            ..0.4 => (2.6, 7),
            ..1.1 => (0.7, 10),
            _ => (0.0, u8::MAX),
        };
        Self { tolerance, least_river }
    }
}

/// All that the sheet's look takes from a position. The meshes are rebuilt only when it changes.
#[derive(Clone, PartialEq)]
pub struct Politics(BTreeMap<String, Paint>);

fn paint(scene: &Scene, mode: Mode, id: ProvinceId) -> Paint {
    let board = scene.view.board();
    let (province, homeland) = (board.the::<Province>(id), board.homeland(id));
    let owner = board.get::<Owner>(id).map(|owner| owner.0);
    let realm = owner.map(PowerId::nation).or(homeland);
    let mut wash = realm.map_or(PAPER, |nation| theme::colour(board.the::<Colours>(nation).wash));
    if homeland.is_some() && homeland != realm {
        wash = wash.lerp_to_gamma(PAPER, DEPENDENCY);
    }
    let occupied = homeland.is_some() && owner != board.sovereign(id) && mode == Mode::Political;
    let surface = match province.terrain {
        Terrain::Sea => Surface::Water,
        _ if province.entry_for.is_some() || occupied => Surface::Hatched,
        _ => Surface::Province,
    };
    let side = board.holder(id).filter(|_| homeland.is_none());
    Paint { surface, wash: mode.wash(scene, id).unwrap_or(wash), realm, homeland, side }
}

impl Politics {
    pub fn of(scene: &Scene, mode: Mode) -> Self {
        let atlas = &scene.chart.atlas;
        let out_of_play = |id: &String| {
            let scenery = atlas.plan.scenery.iter().find(|land| **land.id == **id);
            let wash = scenery.map_or(BEYOND, |land| theme::colour(land.wash));
            let ashore = scene.chart.patch(id).is_some();
            ashore.then_some(Paint {
                surface: Surface::Scenery,
                wash,
                realm: None,
                homeland: None,
                side: None,
            })
        };
        let painted = atlas.geometry.shapes.iter().filter_map(|Shape { id, .. }| {
            let in_play = scene.provinces.get(&**id).map(|province| paint(scene, mode, *province));
            Some((id.clone(), in_play.or_else(|| out_of_play(id))?))
        });
        Self(painted.collect())
    }

    fn hands(&self, border: &Border) -> Option<[&Paint; 2]> {
        Some([self.0.get(&border.between.0)?, self.0.get(&border.between.1)?])
    }

    /// The lines between different owners.
    pub fn frontiers<'a>(&'a self, chart: &'a Chart) -> impl Iterator<Item = &'a Line> {
        let divides =
            |border: &&Border| self.hands(border).is_some_and(|[a, b]| a.realm != b.realm);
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
            self.0.iter().filter_map(|(id, paint)| Some((paint, chart.patch(id)?)))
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

    pub fn ink(&self, chart: &Chart, detail: Detail) -> Mesh {
        let geometry = &chart.atlas.geometry;
        let mut mesh = Vertices::default();
        let mut stroke = |line: &Line, width, colour: Color32, alpha| {
            let line = line.0.simplify(detail.tolerance);
            let [r, g, b, _] = Rgba::from(colour).to_array();
            mesh.stroke(&line.coords().map(point).collect::<Vec<_>>(), width, [r, g, b, alpha]);
        };
        for river in geometry.rivers.iter().filter(|river| river.rank <= detail.least_river) {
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
                (Surface::Water, _) => {
                    border.lines.iter().for_each(|line| stroke(line, 0.8, WATER_INK, 0.3));
                    continue;
                }
                (Surface::Scenery, Surface::Scenery) if chart.of_towns => continue,
                (Surface::Scenery, Surface::Scenery) => (0.7, 0.45),
                (Surface::Scenery, _) | (_, Surface::Scenery) => (1.1, 0.85),
                _ if a.side != b.side => (1.8, 1.0),
                _ if a.realm != b.realm => (1.25, 0.95),
                _ if a.homeland != b.homeland => (0.9, 0.8),
                _ if chart.of_towns => (0.6, 0.5),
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
