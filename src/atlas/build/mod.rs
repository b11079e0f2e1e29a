//! The map builder. It paints each province's modern areas on a grid, traces the lines between
//! them, and cuts the result to the real coast. The same plan always gives the same files.
//!
//! Going through a grid lets sources whose edges disagree share one set of borders.

mod grid;
mod open_data;
mod relief;
mod trace;

use std::collections::BTreeMap;

use geo::{
    Area, BooleanOps, BoundingRect, Centroid, ChaikinSmoothing, Contains, Coord, Distance,
    Euclidean, Intersects, LineString, MultiLineString, MultiPolygon, Point, Polygon, Rect,
    Simplify,
};

use self::grid::Grid;
use self::open_data::OpenData;
pub use self::open_data::UnknownArea;
use super::{Border, Geometry, Line, Plan, River, Shape};

/// Islands and lakes smaller than this are left out, in square kilometres.
const SMALLEST_PATCH: f64 = 8.0;
/// How far a drawn line may stray from its source, in kilometres.
const TOLERANCE: f64 = 0.12;

pub struct Built {
    pub geometry: Geometry,
    /// A JPEG.
    pub relief: Vec<u8>,
}

/// `data` gives the bytes of a file in the shipped `geo` folder.
pub fn build(plan: &Plan, data: &dyn Fn(&str) -> Vec<u8>) -> Result<Built, Vec<UnknownArea>> {
    let frame = *plan.frame;
    let (x, y) = frame.half_size();
    let sheet = Rect::new((-x, -y), (x, y));
    let open = OpenData { frame, data };

    let mut grid = Grid::over(sheet);
    for (label, area) in open.areas(plan)? {
        grid.paint(label, &area);
    }
    grid.fill_gaps();
    let arcs = trace::arcs(&grid);

    let on_sheet = |name| -> MultiPolygon {
        let patches = open.polygons(name).into_iter().filter(|patch| {
            patch.bounding_rect().is_some_and(|bounds| bounds.intersects(&sheet))
                && patch.unsigned_area() >= SMALLEST_PATCH
        });
        patches.map(|patch| patch.chaikin_smoothing(2).simplify(TOLERANCE)).collect()
    };
    let (whole_land, sheet) = (on_sheet("land"), sheet.to_polygon());
    let land = whole_land.intersection(&sheet);
    let rings =
        |patch: &Polygon| [std::slice::from_ref(patch.exterior()), patch.interiors()].concat();
    let coast = sheet.clip(&whole_land.iter().flat_map(rings).collect(), false);

    let ids: Vec<String> = plan.shapes().map(|(id, _)| id.to_string()).collect();
    let shapes = (0..).zip(&ids).map(|(label, id)| {
        let mut patches = trace::outline(&arcs, label).intersection(&land);
        patches.0.retain(|patch| patch.unsigned_area() >= 1.0);
        let polygons = patches.iter().map(|patch| lines(rings(patch))).collect();
        Shape { id: id.clone(), anchor: roomiest_spot(&patches), polygons }
    });

    let mut shared = BTreeMap::<_, Vec<LineString>>::new();
    for arc in &arcs {
        if let (Some(left), Some(right)) = (arc.left, arc.right) {
            shared.entry((left.min(right), left.max(right))).or_default().push(arc.line.clone());
        }
    }
    let borders = shared.into_iter().map(|((one, other), arcs)| Border {
        between: (ids[usize::from(one)].clone(), ids[usize::from(other)].clone()),
        lines: lines(land.clip(&MultiLineString(arcs), false)),
    });

    let mut rivers = Vec::new();
    for (rank, courses) in open.rivers() {
        let courses = land.clip(&courses.chaikin_smoothing(2).simplify(TOLERANCE), false);
        rivers.extend(lines(courses).into_iter().map(|line| River { rank, line }));
    }
    let lakes = on_sheet("lakes").intersection(&land);
    let geometry = Geometry {
        frame,
        shapes: shapes.collect(),
        borders: borders.filter(|border| !border.lines.is_empty()).collect(),
        coast: lines(coast),
        lakes: lines(lakes.iter().map(|lake| lake.exterior().clone())),
        rivers,
    };
    Ok(Built { geometry, relief: relief::shade(frame, &data("relief.jpg")) })
}

fn lines(strings: impl IntoIterator<Item = LineString>) -> Vec<Line> {
    strings.into_iter().map(Line).collect()
}

/// Far from the edge of the largest patch, and for choice near its middle.
fn roomiest_spot(patches: &MultiPolygon) -> (i16, i16) {
    let largest = patches.iter().max_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()));
    let Some(patch) = largest.map(|patch| patch.simplify(2.0)) else { return (0, 0) };
    let Some((bounds, middle)) = patch.bounding_rect().zip(patch.centroid()) else { return (0, 0) };
    let steps = |from: f64, to: f64| (from as i16..=to as i16).step_by(3);
    let (min, max) = (bounds.min(), bounds.max());
    let spots = steps(min.x, max.x).flat_map(|x| steps(min.y, max.y).map(move |y| (x, y)));
    let room = |(x, y): (i16, i16)| {
        let spot = Point(Coord { x: x.into(), y: y.into() });
        let room =
            || Euclidean.distance(&spot, patch.exterior()) - Euclidean.distance(spot, middle) / 3.0;
        patch.contains(&spot).then(|| (room(), (x, y)))
    };
    spots.filter_map(room).max_by(|a, b| a.0.total_cmp(&b.0)).map_or((0, 0), |(_, spot)| spot)
}
