//! The shipped open data, projected on to a map's sheet.

use std::collections::{BTreeMap, BTreeSet};

use flate2::read::GzDecoder;
use geo::{
    BooleanOps, BoundingRect, Coord, Densify, Euclidean, Geometry, Intersects, LineString,
    MapCoords, MultiLineString, MultiPolygon, Polygon, Rect, Translate,
};
use geojson::{Feature, FeatureCollection};

use super::grid::{Grid, ShapeNumber};
use crate::atlas::{Areas, LAST_LATITUDE, LonLat, MapFrame};
use crate::model::{Text, unknown};

/// The edges of the finer data, in degrees.
pub(super) const WEST: f64 = -12.0;
pub(super) const EAST: f64 = 50.0;
pub(super) const SOUTH: f64 = 27.0;
pub(super) const NORTH: f64 = 66.0;
/// Land that is cut off to the east or south is carried on this far, to the corners of the sheet.
const OVERRUN: f64 = 18.0;
/// A height is stored this many metres up, so that depths fit.
const DATUM: f32 = 10_000.0;

/// How far beyond the sheet the world's land is kept, in degrees.
const BEYOND_SHEET: f64 = 2.0;

/// Gives the bytes of a file in the shipped `geo` folder.
pub type GeoFiles = fn(&str) -> &'static [u8];

/// Whether the finer data has a point.
pub fn is_covered((lon, lat): LonLat) -> bool {
    (WEST..=EAST).contains(&lon) && (SOUTH..=NORTH).contains(&lat)
}

/// An area code in a plan that the data does not have.
#[derive(Debug)]
pub struct UnknownArea {
    pub code: Text,
    pub cause: String,
}

pub(super) struct OpenData {
    pub frame: MapFrame,
    pub data: GeoFiles,
}

fn features(data: GeoFiles, name: &str) -> Vec<Feature> {
    let text = std::io::read_to_string(GzDecoder::new(data(&format!("{name}.geojson.gz"))));
    let parsed = text.expect("shipped data is gzip").parse::<FeatureCollection>();
    parsed.expect("shipped data is GeoJSON").features
}

/// The world's "land", "lakes" or "rivers", in degrees. One that crosses longitude 180 runs on past it.
pub fn world<T: TryFrom<Geometry>>(data: GeoFiles, name: &str) -> Vec<T> {
    let shape = |feature: Feature| Geometry::try_from(&feature.geometry?.value).ok();
    let shapes = features(data, &format!("world/{name}")).into_iter().filter_map(shape);
    shapes.filter_map(|shape| shape.try_into().ok()).collect()
}

fn code<'f>(feature: &'f Feature, property: &str) -> &'f str {
    feature.property(property).and_then(|value| value.as_str()).unwrap_or_default()
}

impl OpenData {
    fn features(&self, name: &str) -> Vec<Feature> {
        features(self.data, name)
    }

    /// The degrees that hold the sheet: as they are, and a whole turn to either side.
    fn windows(&self) -> [Rect; 3] {
        let (x, y) = self.frame.half_size();
        let rim = Euclidean.densify(Rect::new((-x, -y), (x, y)).to_polygon().exterior(), x / 8.0);
        let rim: LineString = rim.coords().map(|at| self.frame.unproject(at.x_y())).collect();
        let bounds = rim.bounding_rect().expect("a sheet has corners");
        let centre = self.frame.centre.0;
        let corner = |at: Coord, more: f64| Coord {
            x: (at.x + more).clamp(centre - 179.0, centre + 179.0),
            y: (at.y + more).clamp(-LAST_LATITUDE, LAST_LATITUDE),
        };
        let window =
            Rect::new(corner(bounds.min(), -BEYOND_SHEET), corner(bounds.max(), BEYOND_SHEET));
        [-360.0, 0.0, 360.0].map(|turn| window.translate(turn, 0.0))
    }

    fn on_sheet(&self, at: Coord) -> Coord {
        self.frame.project(at.x_y()).into()
    }

    /// The world's "land" or "lakes", as far as they lie near the sheet.
    pub fn world_polygons(&self, name: &str) -> Vec<Polygon> {
        let windows = self.windows();
        let mut near = Vec::new();
        for patch in world::<Polygon>(self.data, name) {
            let bounds = patch.bounding_rect();
            for window in windows.iter().filter(|it| bounds.is_some_and(|own| own.intersects(*it)))
            {
                // A straight cut becomes a curve on the sheet.
                let cut = Euclidean.densify(&patch.intersection(&window.to_polygon()), 0.5);
                near.extend(cut.map_coords(|at| self.on_sheet(at)));
            }
        }
        near
    }

    pub fn world_rivers(&self) -> MultiLineString {
        let courses = MultiLineString(world(self.data, "rivers"));
        let near = self.windows().map(|window| window.to_polygon().clip(&courses, false));
        near.into_iter().flatten().map(|course| course.map_coords(|at| self.on_sheet(at))).collect()
    }

    fn projected(&self, feature: &Feature) -> Option<Geometry> {
        let shape = Geometry::try_from(&feature.geometry.as_ref()?.value).ok()?;
        let is_area = matches!(shape, Geometry::Polygon(_) | Geometry::MultiPolygon(_));
        let overrun = if is_area { OVERRUN } else { 0.0 };
        Some(shape.map_coords(|Coord { x, y }| {
            let lon = if x >= EAST { x + overrun } else { x };
            self.frame.project((lon, if y <= SOUTH { y - overrun } else { y })).into()
        }))
    }

    fn patches(&self, feature: &Feature) -> Vec<Polygon> {
        match self.projected(feature) {
            Some(Geometry::Polygon(patch)) => vec![patch],
            Some(Geometry::MultiPolygon(patches)) => patches.0,
            _ => Vec::new(),
        }
    }

    pub fn polygons(&self, name: &str, near: Rect) -> Vec<Polygon> {
        let features = self.features(name);
        // A small lake that the edge of the data cuts would be carried on as a streak.
        let is_streak = |feature: &&Feature| {
            let shape =
                feature.geometry.as_ref().and_then(|it| Geometry::<f64>::try_from(&it.value).ok());
            let bounds = shape.and_then(|it| it.bounding_rect());
            name == "lakes" && bounds.is_some_and(|it| it.max().x >= EAST && it.height() < 3.0)
        };
        let patches = features.iter().filter(|it| !is_streak(it)).flat_map(|it| self.patches(it));
        patches
            .filter(|patch| patch.bounding_rect().is_some_and(|it| it.intersects(&near)))
            .collect()
    }

    /// For each cell, in metres above the sea.
    pub fn heights(&self, grid: &Grid) -> Vec<f32> {
        let picture = image::load_from_memory((self.data)("elevation.png"));
        let picture = picture.expect("the shipped heights are a PNG").into_luma16();
        let height = |place| {
            let (lon, lat) = self.frame.unproject(grid.centre_of(place).into());
            let across = (lon - WEST) / (EAST - WEST);
            let down = (NORTH - lat) / (NORTH - SOUTH);
            let sample = image::imageops::sample_bilinear(&picture, across as f32, down as f32);
            sample.map_or(0.0, |stored| (f32::from(stored[0]) - DATUM).max(0.0))
        };
        grid.places().map(height).collect()
    }

    /// By rank.
    pub fn rivers(&self) -> BTreeMap<u8, MultiLineString> {
        let mut rivers = BTreeMap::new();
        for feature in self.features("rivers") {
            let rank = feature.property("rank").and_then(|rank| rank.as_u64()).unwrap_or(12);
            let courses = rivers.entry(rank as u8).or_insert(MultiLineString(Vec::new()));
            match self.projected(&feature) {
                Some(Geometry::LineString(course)) => courses.0.push(course),
                Some(Geometry::MultiLineString(more)) => courses.0.extend(more),
                _ => {}
            }
        }
        rivers
    }

    /// Each area that is named, with the number of its set, in painting order.
    pub fn areas<'p>(
        &self,
        sets: impl Iterator<Item = &'p Areas> + Clone,
    ) -> Result<Vec<(ShapeNumber, MultiPolygon)>, Vec<UnknownArea>> {
        type Codes = fn(&Areas) -> &Vec<Text>;
        if sets.clone().all(|areas| *areas == Areas::default()) {
            return Ok(Vec::new());
        }
        let regions = self.features("regions");
        let arrondissements = self.features("arrondissements");
        let kinds: [(&str, &[Feature], &str, Codes); 4] = [
            ("country", &regions, "country", |areas| &areas.countries),
            ("region", &regions, "iso", |areas| &areas.regions),
            ("department", &arrondissements, "department", |areas| &areas.departments),
            ("arrondissement", &arrondissements, "code", |areas| &areas.arrondissements),
        ];
        let mut found = Vec::new();
        let mut missing = Vec::new();
        for (kind, features, property, codes) in kinds {
            for (label, areas) in (0..).zip(sets.clone()) {
                for wanted in codes(areas) {
                    let named = features.iter().filter(|area| code(area, property) == &***wanted);
                    let patches: MultiPolygon = named.flat_map(|area| self.patches(area)).collect();
                    if patches.0.is_empty() {
                        let known: BTreeSet<_> =
                            features.iter().map(|area| code(area, property)).collect();
                        let cause = unknown(kind, wanted, known).to_string();
                        missing.push(UnknownArea { code: wanted.clone(), cause });
                    }
                    found.push((label, patches));
                }
            }
        }
        if missing.is_empty() { Ok(found) } else { Err(missing) }
    }
}
