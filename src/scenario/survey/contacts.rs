//! Which of a designer's polygons share a border.

use std::collections::{BTreeMap, BTreeSet};

use geo::{Coord, CoordsIter, LinesIter, MultiPolygon, Point};
use rstar::RTree;
use rstar::primitives::GeomWithData;

/// Edges that are this near touch, in degrees. It is about ten metres.
const TOUCHING: f64 = 1e-4;

/// Pairs, by their places in the list. Two that meet only at a corner are not one.
pub(super) fn touching(shapes: &[&MultiPolygon]) -> BTreeSet<[usize; 2]> {
    let edges = shapes.iter().enumerate().flat_map(|(place, shape)| {
        shape.lines_iter().map(move |edge| GeomWithData::new(edge, place))
    });
    let edges = RTree::bulk_load(edges.collect());
    let mut first_met = BTreeMap::<[usize; 2], Coord>::new();
    let mut pairs = BTreeSet::new();
    for (own, shape) in shapes.iter().enumerate() {
        for corner in shape.coords_iter() {
            let near = edges.locate_within_distance(Point(corner), TOUCHING * TOUCHING);
            for other in near.map(|edge| edge.data).filter(|other| *other != own) {
                let pair = [own.min(other), own.max(other)];
                let apart = *first_met.entry(pair).or_insert(corner) - corner;
                pairs.extend((apart.x.hypot(apart.y) > 3.0 * TOUCHING).then_some(pair));
            }
        }
    }
    pairs
}
