//! Small measures of the land's polygons.

use geo::{
    Area, BoundingRect, Centroid, Contains, Coord, Distance, Euclidean, LineString, MultiPolygon,
    Point, Polygon, Rect, Simplify,
};

use crate::atlas::{Line, Shape};

/// Wider than any edge of the coast is long, in kilometres.
const MARGIN: f64 = 120.0;

pub(super) fn lines(strings: impl IntoIterator<Item = LineString>) -> Vec<Line> {
    strings.into_iter().map(Line).collect()
}

pub(super) fn shape(id: &str, patches: &MultiPolygon) -> Shape {
    let polygons = patches.iter().map(|patch| lines(rings(patch))).collect();
    Shape { id: id.into(), anchor: roomiest_spot(patches), polygons }
}

pub(super) fn rings(patch: &Polygon) -> Vec<LineString> {
    [std::slice::from_ref(patch.exterior()), patch.interiors()].concat()
}

/// The land as it is within some bounds, with little of its detail beyond them. Cutting each
/// province against a whole continent would take minutes.
pub(super) fn near(land: &MultiPolygon, bounds: Option<Rect>) -> MultiPolygon {
    let Some(bounds) = bounds else { return MultiPolygon(Vec::new()) };
    let margin = Coord { x: MARGIN, y: MARGIN };
    let min = bounds.min() - margin;
    let max = bounds.max() + margin;
    let beyond = |at: &Coord| [at.x < min.x, at.x > max.x, at.y < min.y, at.y > max.y];
    let trimmed = |ring: LineString| {
        let runs = ring.0.chunk_by(|a, b| beyond(a) == beyond(b) && beyond(a).contains(&true));
        let mut points: Vec<_> = runs.flat_map(|run| [run[0], run[run.len() - 1]]).collect();
        points.dedup();
        (points.len() > 3).then(|| Polygon::new(LineString(points), Vec::new()))
    };
    land.iter().flat_map(rings).filter_map(trimmed).collect()
}

/// Far from the edge of the largest patch, and for choice near its middle.
pub(super) fn roomiest_spot(patches: &MultiPolygon) -> (i16, i16) {
    let largest = patches.iter().max_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()));
    let Some(patch) = largest.map(|patch| patch.simplify(2.0)) else { return (0, 0) };
    let Some((bounds, middle)) = patch.bounding_rect().zip(patch.centroid()) else { return (0, 0) };
    let move_state = ((bounds.width() * bounds.height()).sqrt() as usize / 100).max(3);
    let steps = |from: f64, to: f64| (from as i16..=to as i16).step_by(move_state);
    let min = bounds.min();
    let max = bounds.max();
    let spots = steps(min.x, max.x).flat_map(|x| steps(min.y, max.y).map(move |y| (x, y)));
    let room = |(x, y): (i16, i16)| {
        let spot = Point(Coord { x: x.into(), y: y.into() });
        let room =
            || Euclidean.distance(&spot, patch.exterior()) - Euclidean.distance(spot, middle) / 3.0;
        patch.contains(&spot).then(|| (room(), (x, y)))
    };
    let best = spots.filter_map(room).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or((middle.x() as i16, middle.y() as i16), |(_, spot)| spot)
}
