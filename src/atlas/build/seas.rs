//! Sea zones, and the coasts that they wash.

use std::collections::{BTreeMap, BTreeSet};

use geo::{BooleanOps, Coord, Simplify};

use super::grid::{Grid, ShapeNumber};
use super::ground::Ground;
use super::land::{lines, shape};
use super::trace;
use crate::atlas::{Border, Shape};

/// How far the line between two sea zones is straightened, in kilometres.
const SEA_TOLERANCE: f64 = 9.0;
/// The cells of coast that make a province a sea zone's neighbour.
pub(super) const SHORTEST_SHORE: usize = 3;

pub(super) struct Seas {
    names: Vec<String>,
    seeds: Vec<(ShapeNumber, Coord)>,
    pub shapes: Vec<Shape>,
    pub borders: Vec<Border>,
    /// Each cell of land beside the water, with the zone there, once for each of its wet sides.
    beaches: Vec<(usize, ShapeNumber)>,
}

impl Seas {
    pub fn fit(&self, names: &[String], seeds: &[(ShapeNumber, Coord)]) -> bool {
        self.names == names && self.seeds == seeds
    }

    pub fn grow(ground: &Ground, names: Vec<String>, seeds: Vec<(ShapeNumber, Coord)>) -> Self {
        let sheet = ground.bounds.to_polygon();
        let mut zones = Grid::over(ground.bounds);
        let afloat = ground.country.grow_seas(&mut zones, &seeds);
        let mut arcs = trace::arcs(&zones);
        arcs.iter_mut().for_each(|arc| arc.line = arc.line.simplify(SEA_TOLERANCE));
        let whole = |(label, id): (_, &String)| {
            shape(id, &trace::outline(&arcs, label).intersection(&sheet))
        };
        let shapes = (0..).zip(&names).map(whole).collect();

        let steps = |from: usize| zones.steps_from(from).take(2).map(move |(to, _)| (from, to));
        let open_water =
            zones.places().flat_map(steps).filter(|(from, to)| afloat[*from] && afloat[*to]);
        let meetings = open_water.map(|(from, to)| (zones.at(from), zones.at(to)));
        let joined: BTreeSet<_> = meetings.filter(|(one, other)| one != other).collect();
        arcs.retain(|arc| {
            joined.contains(&(arc.left, arc.right)) || joined.contains(&(arc.right, arc.left))
        });
        let borders = trace::borders(&arcs, &names).into_iter().map(|(between, line)| {
            let wet = ground.land.clip(&sheet.clip(&line, false), true);
            Border { between, river: false, lines: lines(wet) }
        });
        let borders = borders.filter(|border| !border.lines.is_empty()).collect();

        let mut beaches = Vec::new();
        for place in zones.places().filter(|place| ground.country.dry.at(*place).is_some()) {
            let wet = zones.steps_from(place).take(4).filter(|(next, _)| afloat[*next]);
            beaches.extend(wet.filter_map(|(next, _)| Some((place, zones.at(next)?))));
        }
        Self { names, seeds, shapes, borders, beaches }
    }

    /// Pairs of a shape on land and a zone that washes it.
    pub fn shores(&self, grid: &Grid, ids: &[String]) -> Vec<(String, String)> {
        let mut coast = BTreeMap::<_, usize>::new();
        for (land, zone) in
            self.beaches.iter().filter_map(|(at, zone)| Some((grid.at(*at)?, *zone)))
        {
            *coast.entry((usize::from(land), usize::from(zone))).or_default() += 1;
        }
        let long = coast.into_iter().filter(|(_, cells)| *cells >= SHORTEST_SHORE);
        long.map(|((land, zone), _)| (ids[land].clone(), self.names[zone].clone())).collect()
    }

    /// Points of the coast, each with its zone.
    pub fn beaches(&self, grid: &Grid) -> Vec<(Coord, String)> {
        let beach = |&(at, zone): &(usize, ShapeNumber)| {
            (grid.centre_of(at), self.names[usize::from(zone)].clone())
        };
        self.beaches.iter().map(beach).collect()
    }
}
