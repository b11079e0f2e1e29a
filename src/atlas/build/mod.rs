//! The map builder. It paints provinces' modern areas on a grid or grows them from their towns,
//! traces the lines between them, and cuts the result to the real coast. The same plan always
//! gives the same files.
//!
//! Going through a grid lets sources whose edges disagree share one set of borders.

mod grid;
mod ground;
mod grow;
mod hexes;
mod land;
mod lattice;
mod open_data;
mod relief;
mod seas;
mod trace;

use std::collections::HashMap;
use std::hash::Hash;

use geo::{
    Area, BooleanOps, BoundingRect, Coord, Densify, Euclidean, MultiLineString, MultiPolygon, Rect,
};
use rayon::prelude::*;

pub use open_data::{GeoFiles, UnknownArea, is_covered, world};

use self::grid::{Grid, ShapeNumber};
use self::ground::Ground;
use self::grow::{Country, Growth};
use self::hexes::HexLayout;
use self::land::{lines, near, shape};
use self::seas::Seas;
use super::{Backdrop, Border, Geometry, Hexes, Line, LonLat, MapFrame, MapPlan, Shape};

/// The share of a border that must follow a river for it to be a crossing.
const RIVER_SHARE: f64 = 0.4;
/// Gaps of up to twice so many cells between outlines are closed.
const SLIVER: u32 = 2;

pub struct Built {
    pub geometry: Geometry,
    /// A JPEG, unless the map has a picture of its own.
    pub relief: Option<Vec<u8>>,
    /// If the plan asks for them.
    pub hexes: Option<Hexes>,
}

impl Built {
    /// Each by its name in a map's folder.
    pub fn files(self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        use super::{GEOMETRY_FILE, HEXES_FILE, RELIEF_FILE, to_ron};
        let hexes = self.hexes.map(|hexes| (HEXES_FILE, to_ron(&hexes).into_bytes()));
        [(GEOMETRY_FILE, to_ron(&self.geometry).into_bytes())]
            .into_iter()
            .chain(self.relief.map(|relief| (RELIEF_FILE, relief)))
            .chain(hexes)
    }
}

/// The finest detail that a sheet is drawn with, in kilometres.
pub fn grain(frame: MapFrame) -> f64 {
    let (x, y) = frame.half_size();
    grid::cell_km(Rect::new((-x, -y), (x, y)))
}

/// It keeps what it has worked out, so that a plan with one town moved is quick to build again.
#[derive(Default)]
pub struct MapBuilder(Option<Sheet>);

/// The work that has been done on one ground.
struct Sheet {
    ground: Ground,
    growth: Growth,
    seas: Option<Seas>,
    /// Each as it was traced, and as it was then cut to the coast.
    shapes: HashMap<String, (MultiPolygon, Shape)>,
    borders: HashMap<(String, String), (MultiLineString, Border)>,
}

impl MapBuilder {
    pub fn build(&mut self, plan: &MapPlan, data: GeoFiles) -> Result<Built, Vec<UnknownArea>> {
        if plan.squares.is_some() {
            return Ok(blank_sheet(plan));
        }
        let sheet = match self.0.take().filter(|sheet| sheet.ground.fits(plan)) {
            Some(sheet) => sheet,
            None => Sheet {
                ground: Ground::survey(plan, data)?,
                growth: Growth::default(),
                seas: None,
                shapes: HashMap::new(),
                borders: HashMap::new(),
            },
        };
        Ok(self.0.insert(sheet).draw(plan))
    }
}

fn sown(plan: &MapPlan, points: Vec<(usize, LonLat)>) -> Vec<(ShapeNumber, Coord)> {
    let seed = |(label, at)| (label as ShapeNumber, plan.frame.project(at).into());
    points.into_iter().map(seed).collect()
}

/// Cuts each traced line or outline, unless it is as it was the last time.
fn cut_all<K: Clone + Eq + Hash + Sync, T: PartialEq + Sync, Cut: Clone + Send + Sync>(
    known: &mut HashMap<K, (T, Cut)>,
    traced: Vec<(K, T)>,
    cut: impl Fn(&K, &T) -> Cut + Sync,
) -> Vec<Cut> {
    let each = |(key, line): &(K, T)| match known.get(key) {
        Some((before, cut)) if before == line => cut.clone(),
        _ => cut(key, line),
    };
    let all: Vec<Cut> = traced.par_iter().map(each).collect();
    let kept = traced.into_iter().zip(all.clone());
    *known = kept.map(|((key, line), cut)| (key, (line, cut))).collect();
    all
}

impl Sheet {
    /// Gives every cell to a province or to scenery.
    fn share_out(&mut self, plan: &MapPlan) -> Grid {
        let mut grid = self.ground.painted.clone();
        let seeds = sown(plan, plan.land_seeds());
        if !seeds.is_empty() {
            let remote = self.ground.country.grow_land(&mut grid, &seeds, &mut self.growth);
            // Nothing grows from an outline, but what lies off its shore is its own.
            if plan.provinces.iter().any(|it| !it.outline.is_empty()) {
                grid.relabel(|place| remote[place], None);
                grid.fill_gaps();
            }
        } else if let Some(rest) = plan.scenery.iter().position(|land| land.rest) {
            grid.spread(SLIVER);
            grid.relabel(|_| false, Some((plan.provinces.len() + rest) as ShapeNumber));
        } else {
            grid.fill_gaps();
        }
        grid
    }

    fn draw(&mut self, plan: &MapPlan) -> Built {
        let grid = self.share_out(plan);
        let ground = &self.ground;
        let land = &ground.land;
        let ids: Vec<String> = plan.shapes().map(|(id, _)| id.to_string()).collect();
        let arcs = trace::arcs(&grid);
        let outlines =
            (0..).zip(&ids).map(|(label, id)| (id.clone(), trace::outline(&arcs, label)));
        let mut shapes = cut_all(&mut self.shapes, outlines.collect(), |id, outline| {
            let mut patches = outline.intersection(&near(land, outline.bounding_rect()));
            patches.0.retain(|patch| patch.unsigned_area() >= 1.0);
            shape(id, &patches)
        });
        let mut borders =
            cut_all(&mut self.borders, trace::borders(&arcs, &ids), |between, line| {
                let lines = lines(near(land, line.bounding_rect()).clip(line, false));
                Border {
                    between: between.clone(),
                    river: follows_river(&ground.country, &lines),
                    lines,
                }
            });
        borders.retain(|border| !border.lines.is_empty());

        let names: Vec<String> = plan.seas.iter().map(|sea| sea.id.to_string()).collect();
        let seeds = sown(plan, plan.sea_seeds());
        let known = self.seas.take().filter(|seas| seas.fit(&names, &seeds));
        self.seas = known.or_else(|| (!names.is_empty()).then(|| Seas::grow(ground, names, seeds)));
        let seas = self.seas.iter();
        shapes.extend(seas.clone().flat_map(|seas| seas.shapes.clone()));
        borders.extend(seas.clone().flat_map(|seas| seas.borders.clone()));
        let geometry = Geometry {
            frame: *plan.frame,
            shapes,
            borders,
            shores: seas.clone().flat_map(|seas| seas.shores(&grid, &ids)).collect(),
            coast: ground.coast.clone(),
            lakes: ground.lakes.clone(),
            rivers: ground.rivers.clone(),
        };
        let hexes = plan.hexes.map(|kilometres| {
            let beaches: &Vec<_> = &seas.flat_map(|seas| seas.beaches(&grid)).collect();
            let metres = &ground.country.metres;
            HexLayout { plan, geometry: &geometry, land, grid: &grid, metres, beaches }
                .cut(*kilometres)
        });
        Built { geometry, relief: ground.relief.clone(), hexes }
    }
}

/// For a map of squares, whose shapes are laid as it is read.
fn blank_sheet(plan: &MapPlan) -> Built {
    let frame = *plan.frame;
    let geometry = Geometry {
        frame,
        shapes: Vec::new(),
        borders: Vec::new(),
        shores: Vec::new(),
        coast: Vec::new(),
        lakes: Vec::new(),
        rivers: Vec::new(),
    };
    let relief = (plan.backdrop != Backdrop::Picture).then(|| relief::level(frame));
    Built { geometry, relief, hexes: None }
}

fn follows_river(country: &Country, lines: &[Line]) -> bool {
    let rivers = &country.rivers;
    let points = lines.iter().flat_map(|line| Euclidean.densify(&line.0, rivers.cell_km).0);
    let wet: Vec<_> =
        points.map(|at| rivers.around(at, 2).any(|place| rivers.at(place).is_some())).collect();
    wet.iter().filter(|wet| **wet).count() as f64 >= wet.len() as f64 * RIVER_SHARE
}
