//! Growing provinces outward from their towns by least cost, so that borders come to rest on
//! rivers and ridges, and sea zones outward from their middles.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use geo::Coord;
use rayon::prelude::*;

use super::grid::{Grid, ShapeNumber};

/// Costs are in metres of level going.
type GrowthCost = u32;

/// Leaving one's own element or frontier: dearer than any journey within it.
const TRESPASS: GrowthCost = 20_000_000;
/// For each metre up or down.
const CLIMB: f32 = 40.0;
/// The height at which a step costs double, in metres.
const THIN_AIR: f32 = 1500.0;
/// The lengths over which noise varies, in kilometres, and by how much it scales a step.
const ROUGHNESS: [(f64, f32); 3] = [(55.0, 0.45), (20.0, 0.5), (8.0, 0.45)];
/// How far a seed is moved to find its element, in cells.
const SNAP: i32 = 12;

/// The lie of the land, cell by cell.
pub(super) struct Country {
    pub dry: Grid,
    /// The rank of the greatest river in each cell.
    pub rivers: Grid,
    /// Growth keeps to cells with its seed's label here.
    pub frontiers: Grid,
    pub metres: Vec<f32>,
    /// What a step into each cell is multiplied by.
    pub going: Vec<f32>,
}

/// A seed's place in its list.
type SeedNumber = u32;

#[derive(Clone, Copy, PartialEq)]
struct Seed {
    label: ShapeNumber,
    place: usize,
    cost: GrowthCost,
}

/// How each cell was reached. It is kept, so that when a seed moves only the cells near it are grown again.
#[derive(Clone, Default)]
pub(super) struct Growth {
    seeds: Vec<Seed>,
    costs: Vec<GrowthCost>,
    sources: Vec<Option<SeedNumber>>,
}

/// The cost of a step, given the places of the seed and of two cells, and the metres between those.
trait Step: Fn(usize, usize, usize, f32) -> GrowthCost {}

impl<F: Fn(usize, usize, usize, f32) -> GrowthCost> Step for F {}

pub(super) fn going(grid: &Grid, metres: &[f32]) -> Vec<f32> {
    let at = |(place, metres): (usize, &f32)| {
        let at = grid.centre_of(place);
        let rough = ROUGHNESS.iter().map(|(km, by)| 1.0 + by * noise(at / *km));
        rough.product::<f32>() * (1.0 + metres / THIN_AIR)
    };
    metres.par_iter().enumerate().map(at).collect()
}

/// What it costs to cross a river of this rank.
fn ford(rank: ShapeNumber) -> GrowthCost {
    match rank {
        0..=6 => 22_000,
        7..=8 => 11_000,
        _ => 0,
    }
}

/// Smooth noise from −1 to 1, made with integers so that it is the same everywhere.
fn noise(at: Coord) -> f32 {
    let corner = |dx: f64, dy: f64| {
        let (x, y) = ((at.x.floor() + dx) as i32 as u32, (at.y.floor() + dy) as i32 as u32);
        let mixed = (x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_mul(0x85EB_CA77)).rotate_left(13);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0xC2B2_AE3D);
        f32::from((mixed >> 16) as u16) / 32768.0 - 1.0
    };
    let mix = |from: f32, to: f32, along: f64| from + (to - from) * (along - along.floor()) as f32;
    let row = |dy| mix(corner(0.0, dy), corner(1.0, dy), at.x);
    mix(row(0.0), row(1.0), at.y)
}

impl Country {
    fn is_dry(&self, place: usize) -> bool {
        self.dry.at(place).is_some()
    }

    /// Labels every cell that `grid` leaves blank. Returns, for each, whether it was out of reach by land.
    pub fn grow_land(
        &self,
        grid: &mut Grid,
        seeds: &[(ShapeNumber, Coord)],
        growth: &mut Growth,
    ) -> Vec<bool> {
        growth.follow(grid, self.sow(seeds, true), |seed, from, to, metres| {
            let at_home =
                |place| self.is_dry(place) && self.frontiers.at(place) == self.frontiers.at(seed);
            if !at_home(to) {
                return metres as GrowthCost + if at_home(from) { TRESPASS } else { 0 };
            }
            let climb = (self.metres[to] - self.metres[from]).abs() * CLIMB;
            (metres * self.going[to] + climb) as GrowthCost + self.rivers.at(to).map_or(0, ford)
        });
        growth.costs.iter().map(|cost| *cost >= TRESPASS).collect()
    }

    /// Returns, for each cell, whether its zone reaches it by water.
    pub fn grow_seas(&self, grid: &mut Grid, seeds: &[(ShapeNumber, Coord)]) -> Vec<bool> {
        let mut growth = Growth::default();
        growth.follow(grid, self.sow(seeds, false), |_, from, to, metres: f32| {
            metres as GrowthCost + if self.is_dry(to) && !self.is_dry(from) { TRESPASS } else { 0 }
        });
        growth.costs.iter().map(|cost| *cost < TRESPASS).collect()
    }

    fn sow(&self, seeds: &[(ShapeNumber, Coord)], on_land: bool) -> Vec<Seed> {
        let seed = |&(label, at): &(ShapeNumber, Coord)| {
            let near = self.dry.around(at, SNAP).find(|place| self.is_dry(*place) == on_land);
            let place = near.or(self.dry.around(at, 0).next())?;
            Some(Seed { label, place, cost: if near.is_some() { 0 } else { TRESPASS } })
        };
        seeds.iter().filter_map(seed).collect()
    }
}

fn share_a_cell(seeds: &[Seed]) -> bool {
    seeds.iter().map(|seed| seed.place).collect::<BTreeSet<_>>().len() < seeds.len()
}

impl Growth {
    /// Labels the blank cells of a grid, which must be painted as it was the last time. The result
    /// is the same as if all had been grown afresh.
    fn follow(&mut self, grid: &mut Grid, seeds: Vec<Seed>, step: impl Step) {
        if self.seeds.len() != seeds.len() || share_a_cell(&self.seeds) || share_a_cell(&seeds) {
            *self = Self::default();
        }
        let has_moved = |(number, seed)| self.seeds.get(number) != Some(seed);
        let moved: Vec<bool> = seeds.iter().enumerate().map(has_moved).collect();
        if self.seeds.is_empty() {
            self.costs = grid.places().map(|place| untouched(grid, place)).collect();
            self.sources = vec![None; self.costs.len()];
        }
        let mut unsettled = moved.clone();
        let trodden = seeds.iter().zip(&moved).filter(|(_, moved)| **moved);
        let mut disturbed: BTreeSet<_> =
            trodden.filter_map(|(seed, _)| self.sources[seed.place]).collect();
        self.seeds = seeds;
        *self = loop {
            disturbed.iter().for_each(|seed| unsettled[*seed as usize] = true);
            match self.regrown(grid, &unsettled, &moved, &step) {
                Ok(grown) => break grown,
                Err(others) => disturbed = others,
            }
        };
        for (place, source) in self.sources.iter().enumerate() {
            source.iter().for_each(|seed| grid.set(place, self.seeds[*seed as usize].label));
        }
    }

    /// With the cells of the unsettled seeds grown again, or else the other seeds that would lose cells by it.
    fn regrown(
        &self,
        grid: &Grid,
        unsettled: &[bool],
        moved: &[bool],
        step: &impl Step,
    ) -> Result<Self, BTreeSet<SeedNumber>> {
        let is_open = |place: usize| match self.sources[place] {
            Some(seed) => unsettled[seed as usize],
            None => self.costs[place] == GrowthCost::MAX,
        };
        let mut new = self.clone();
        let mut rim = BTreeSet::new();
        for place in grid.places().filter(|place| is_open(*place)) {
            new.costs[place] = untouched(grid, place);
            if new.sources[place].take().is_some() {
                let around =
                    grid.steps_from(place).map(|(next, _)| next).filter(|it| !is_open(*it));
                rim.extend(
                    around.filter_map(|at| Some((self.costs[at], at as u32, self.sources[at]?))),
                );
            }
        }
        let mut front: BinaryHeap<_> = rim.into_iter().map(Reverse).collect();
        for (number, seed) in (0..).zip(&self.seeds).filter(|it| unsettled[it.0 as usize]) {
            new.costs[seed.place] = seed.cost;
            new.sources[seed.place] = Some(number);
            front.push(Reverse((seed.cost, seed.place as u32, number)));
        }
        let metres = grid.cell_km as f32 * 1000.0;
        let mut disturbed = BTreeSet::new();
        while let Some(Reverse((cost, from, seed))) = front.pop() {
            let from = from as usize;
            if cost > new.costs[from] {
                continue;
            }
            let start = self.seeds[seed as usize].place;
            let is_as_before = || {
                !moved[seed as usize]
                    && (self.costs[from], self.sources[from]) == (cost, Some(seed))
            };
            for (to, cells) in grid.steps_from(from) {
                // No step is free, so this spares working most of them out.
                if new.costs[to] <= cost {
                    continue;
                }
                // What lies beyond goes to whoever is nearest to it, however far they have come.
                let total = match step(start, from, to, cells * metres) {
                    step if step >= TRESPASS && cost < TRESPASS => step,
                    step => cost.saturating_add(step),
                };
                if total <= new.costs[to] && !is_open(to) {
                    disturbed.extend(self.sources[to].filter(|_| !is_as_before()));
                } else if total < new.costs[to] {
                    new.costs[to] = total;
                    new.sources[to] = Some(seed);
                    front.push(Reverse((total, to as u32, seed)));
                }
            }
        }
        if disturbed.is_empty() { Ok(new) } else { Err(disturbed) }
    }
}

/// Nothing grows over a cell that is painted.
fn untouched(grid: &Grid, place: usize) -> GrowthCost {
    grid.at(place).map_or(GrowthCost::MAX, |_| 0)
}
