//! All of a map that does not depend on where its towns are.

use std::collections::BTreeMap;

use geo::{
    Area, BooleanOps, ChaikinSmoothing, MultiLineString, MultiPolygon, Polygon, Rect, Simplify,
};

use super::grid::{Grid, ShapeNumber};
use super::grow::{Country, going};
use super::land::{lines, rings};
use super::open_data::{GeoFiles, OpenData, UnknownArea};
use super::{SLIVER, relief, trace};
use crate::atlas::{Areas, Backdrop, Line, LonLat, MapPlan, River};

/// On a fine grid, islands and lakes smaller than this are left out, in square kilometres.
const SMALLEST_PATCH: f64 = 8.0;
/// On a fine grid, how far a drawn line may stray from its source, in kilometres.
const TOLERANCE: f64 = 0.12;
/// A town on an island smaller than this grows from the mainland, in square kilometres.
const SMALLEST_FOOTHOLD: f64 = 150.0;
/// The rank of the least river that hinders an army, and of every one in the world's data.
pub(super) const LEAST_RIVER: u8 = 8;
const WORLD_RIVER: u8 = 6;

pub(super) struct Ground {
    /// All in the plan that it depends on.
    key: String,
    pub bounds: Rect,
    /// Cut to the sheet.
    pub land: MultiPolygon,
    pub country: Country,
    /// With the plan's areas and outlines, and nothing grown.
    pub painted: Grid,
    pub coast: Vec<Line>,
    pub lakes: Vec<Line>,
    pub rivers: Vec<River>,
    /// A JPEG, unless the map has a picture of its own.
    pub relief: Option<Vec<u8>>,
}

fn is_flat(plan: &MapPlan) -> bool {
    plan.land_seeds().is_empty() && plan.hexes.is_none()
}

fn key(plan: &MapPlan) -> String {
    let areas = plan.shapes().map(|(_, areas)| areas).enumerate();
    let areas = areas.filter(|(_, areas)| **areas != Areas::default());
    let areas: Vec<_> = areas.map(|(label, areas)| (label, areas.codes())).collect();
    let frontiers: Vec<_> = plan.frontiers.iter().map(Areas::codes).collect();
    format!("{:?}", (*plan.frame, plan.backdrop, is_flat(plan), areas, frontiers, outlines(plan)))
}

impl Ground {
    pub fn fits(&self, plan: &MapPlan) -> bool {
        self.key == key(plan)
    }

    pub fn survey(plan: &MapPlan, data: GeoFiles) -> Result<Self, Vec<UnknownArea>> {
        let frame = *plan.frame;
        let (x, y) = frame.half_size();
        let bounds = Rect::new((-x, -y), (x, y));
        let open = OpenData { frame, data };
        let sheet = bounds.to_polygon();
        let mut painted = Grid::over(bounds);
        let coarseness = painted.cell_km.max(1.0).powi(2);
        let tolerance = TOLERANCE * coarseness;
        let smoothed = |patches: Vec<Polygon>| -> MultiPolygon {
            let large =
                patches.iter().filter(|it| it.unsigned_area() >= SMALLEST_PATCH * coarseness);
            large.map(|patch| patch.chaikin_smoothing(2).simplify(tolerance)).collect()
        };
        let outlines = outlines(plan);
        let bare = |land| ([land, MultiPolygon::empty()], BTreeMap::new());
        let ([whole_land, lakes], courses) = match plan.backdrop {
            Backdrop::Geography => {
                (["land", "lakes"].map(|name| smoothed(open.polygons(name, bounds))), open.rivers())
            }
            Backdrop::World => (
                ["land", "lakes"].map(|name| smoothed(open.world_polygons(name))),
                BTreeMap::from([(WORLD_RIVER, open.world_rivers())]),
            ),
            Backdrop::Picture => bare(painted.bounds().into()),
            Backdrop::Outlines => bare(land_of_outlines(&painted, &outlines)),
        };
        let land = whole_land.intersection(&sheet);
        let country = country(plan, &open, &painted, &whole_land, &courses)?;
        for (label, area) in open.areas(plan.shapes().map(|(_, areas)| areas))? {
            painted.paint(label, &area);
        }
        outlines.iter().for_each(|(label, outline)| painted.paint(*label, outline));

        let mut rivers = Vec::new();
        for (rank, courses) in courses {
            let courses = land.clip(&courses.chaikin_smoothing(2).simplify(tolerance), false);
            rivers.extend(lines(courses).into_iter().map(|line| River { rank, line }));
        }
        let relief = match plan.backdrop {
            Backdrop::Geography => Some(relief::shade(frame, data("relief.jpg"))),
            Backdrop::World | Backdrop::Outlines => Some(relief::level(frame)),
            Backdrop::Picture => None,
        };
        Ok(Self {
            key: key(plan),
            bounds,
            country,
            painted,
            coast: lines(sheet.clip(&whole_land.iter().flat_map(rings).collect(), false)),
            lakes: lines(lakes.intersection(&land).iter().map(|lake| lake.exterior().clone())),
            land,
            rivers,
            relief,
        })
    }
}

fn outlines(plan: &MapPlan) -> Vec<(ShapeNumber, MultiPolygon)> {
    let ring = |ring: &Vec<LonLat>| {
        Polygon::new(ring.iter().map(|at| plan.frame.project(*at)).collect(), Vec::new())
    };
    let drawn = (0..).zip(&plan.provinces).filter(|(_, it)| !it.outline.is_empty());
    drawn.map(|(label, it)| (label, it.outline.iter().map(ring).collect())).collect()
}

fn land_of_outlines(blank: &Grid, outlines: &[(ShapeNumber, MultiPolygon)]) -> MultiPolygon {
    let mut dry = blank.clone();
    outlines.iter().for_each(|(_, outline)| dry.paint(0, outline));
    dry.spread(SLIVER);
    trace::outline(&trace::arcs(&dry), 0).intersection(&blank.bounds().to_polygon())
}

fn country(
    plan: &MapPlan,
    open: &OpenData,
    blank: &Grid,
    land: &MultiPolygon,
    rivers: &BTreeMap<u8, MultiLineString>,
) -> Result<Country, Vec<UnknownArea>> {
    let [mut dry, mut ranks, mut frontiers] = [(); 3].map(|()| blank.clone());
    let footholds = land.iter().filter(|patch| patch.unsigned_area() >= SMALLEST_FOOTHOLD);
    dry.paint(0, &footholds.cloned().collect());
    for (rank, courses) in rivers.range(..=LEAST_RIVER).rev() {
        courses.iter().for_each(|course| ranks.draw((*rank).into(), course));
    }
    if !plan.frontiers.is_empty() {
        // Every known area gets a label, so that only the coast's ragged edge is left to fill.
        for area in open.polygons("regions", blank.bounds()) {
            frontiers.paint(ShapeNumber::MAX, &area.into());
        }
        for (label, area) in open.areas(plan.frontiers.iter())? {
            frontiers.paint(label, &area);
        }
        frontiers.fill_gaps();
    }
    let metres = match plan.backdrop {
        _ if is_flat(plan) => Vec::new(),
        Backdrop::Geography => open.heights(blank),
        _ => vec![0.0; blank.places().len()],
    };
    Ok(Country { dry, rivers: ranks, frontiers, going: going(blank, &metres), metres })
}
