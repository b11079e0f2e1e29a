//! From a labelled grid to smooth lines. Each line is traced once and shared by the shapes on its
//! two sides, so that they meet with no gap.

use std::collections::{BTreeMap, HashSet};

use geo::{ChaikinSmoothing, Coord, LineString, MultiLineString, MultiPolygon, Polygon, Simplify};

use rayon::prelude::*;

use super::grid::{Grid, ShapeNumber};

/// The corner at the bottom left of the cell with the same numbers.
type LatticeCorner = (i32, i32);
type Heading = (i32, i32);

const HEADINGS: [Heading; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A border from one junction to the next, or a closed loop.
pub(super) struct Arc {
    pub left: Option<ShapeNumber>,
    pub right: Option<ShapeNumber>,
    pub line: LineString,
    ends: [LatticeCorner; 2],
}

/// The labels to the left and right of one step.
fn hands(grid: &Grid, (x, y): LatticeCorner, heading: Heading) -> [Option<ShapeNumber>; 2] {
    let cells = match heading {
        (1, 0) => [(x, y), (x, y - 1)],
        (0, 1) => [(x - 1, y), (x, y)],
        (-1, 0) => [(x - 1, y - 1), (x - 1, y)],
        _ => [(x, y - 1), (x - 1, y - 1)],
    };
    cells.map(|(x, y)| grid.label(x, y))
}

/// The ways in which a border leaves a corner.
fn ways(grid: &Grid, corner: LatticeCorner) -> impl Iterator<Item = Heading> {
    HEADINGS.into_iter().filter(move |heading| {
        let [left, right] = hands(grid, corner, *heading);
        left != right
    })
}

pub(super) fn arcs(grid: &Grid) -> Vec<Arc> {
    let along = |y| {
        let is_within = move |x: &i32| {
            let here = grid.label(*x, y);
            [(x - 1, y), (*x, y - 1), (x - 1, y - 1)].iter().all(|&(x, y)| grid.label(x, y) == here)
        };
        (0..=grid.width).filter(move |x| !is_within(x)).map(move |x| (x, y))
    };
    let on_border: Vec<_> = (0..=grid.height).into_par_iter().flat_map_iter(along).collect();
    let is_junction = |corner: &LatticeCorner| ways(grid, *corner).count() > 2;
    let (junctions, others): (Vec<_>, Vec<_>) = on_border.into_iter().partition(is_junction);

    let mut arcs = Vec::new();
    let mut walked = HashSet::new();
    for start in junctions.into_iter().chain(others) {
        for first in ways(grid, start) {
            let mut path = vec![start];
            let mut at = start;
            let mut heading = first;
            while walked.insert((at, heading)) {
                at = (at.0 + heading.0, at.1 + heading.1);
                let back = (-heading.0, -heading.1);
                walked.insert((at, back));
                path.push(at);
                if at == start || is_junction(&at) {
                    let [left, right] = hands(grid, start, first);
                    arcs.push(Arc { left, right, line: smooth(grid, &path), ends: [start, at] });
                    break;
                }
                heading = ways(grid, at).find(|way| *way != back).expect("a border goes on");
            }
        }
    }
    arcs
}

/// Irons out the grid's steps, keeping both ends where they are.
fn smooth(grid: &Grid, path: &[LatticeCorner]) -> LineString {
    let corner = |&(x, y): &LatticeCorner| grid.on_sheet(Coord { x: x.into(), y: y.into() });
    let mut points: Vec<Coord> = path.iter().map(corner).collect();
    for _ in 0..5 {
        let before = points.clone();
        for (point, near) in points[1..].iter_mut().zip(before.windows(3)) {
            *point = (near[0] + near[1] * 2.0 + near[2]) / 4.0;
        }
    }
    let line = LineString(points).simplify(grid.cell_km / 4.0);
    // Rounding the long, straight rim of the sheet would cut its corners off.
    let on_rim =
        |(x, y): &LatticeCorner| [0, grid.width].contains(x) || [0, grid.height].contains(y);
    if path.iter().all(on_rim) { line } else { line.chaikin_smoothing(1) }
}

/// The lines between each pair of labels, which are given by their ids.
pub(super) fn borders(arcs: &[Arc], ids: &[String]) -> Vec<((String, String), MultiLineString)> {
    let mut shared = BTreeMap::<_, Vec<LineString>>::new();
    for arc in arcs {
        if let (Some(left), Some(right)) = (arc.left, arc.right) {
            shared.entry((left.min(right), left.max(right))).or_default().push(arc.line.clone());
        }
    }
    let id = |label: ShapeNumber| ids[usize::from(label)].clone();
    let named = |((one, other), arcs)| ((id(one), id(other)), MultiLineString(arcs));
    shared.into_iter().map(named).collect()
}

/// The rings around one label, each as a polygon. A ring within another is a hole.
pub(super) fn outline(arcs: &[Arc], label: ShapeNumber) -> MultiPolygon {
    let mut edges = Vec::new();
    for arc in arcs {
        if arc.left == Some(label) {
            edges.push((arc.ends, arc.line.0.clone()));
        } else if arc.right == Some(label) {
            edges.push(([arc.ends[1], arc.ends[0]], arc.line.0.iter().rev().copied().collect()));
        }
    }
    let mut rings = Vec::new();
    while let Some(([start, mut end], mut ring)) = edges.pop() {
        while end != start {
            let next = edges.iter().position(|(ends, _)| ends[0] == end);
            let (ends, more) = edges.remove(next.expect("the border of an area closes"));
            ring.extend(&more[1..]);
            end = ends[1];
        }
        rings.push(Polygon::new(LineString(ring), Vec::new()));
    }
    MultiPolygon(rings)
}
