//! The land, cut into pieces by a lattice of hexes.

use std::collections::{BTreeMap, HashMap};

use geo::{
    Area, BooleanOps, Coord, Distance, Euclidean, InteriorPoint, LineString, MultiLineString,
    MultiPolygon, Point, Polygon, Rect, coord,
};
use rayon::prelude::*;

use crate::model::Hex;

/// Less land than this is left out, in square kilometres.
const SMALLEST_PIECE: f64 = 1.0;
/// The corners of a hex, clockwise from the top, in half widths and quarter heights from its centre.
const CORNERS: [(i16, i16); 6] = [(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)];

/// Hexes with a point at the top, in rows from the north-west corner of a sheet.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub sheet: Rect,
    pub kilometres: f64,
}

/// One stretch of land within a hex.
pub(super) struct LatticePiece {
    pub hex: Hex,
    pub outline: Polygon,
    pub area: f64,
    pub inside: Point,
}

/// Where two pieces, by their places in the list, meet on the edge of a hex.
pub(super) type Seam = ([usize; 2], LineString);

pub(super) struct Mosaic {
    pub pieces: Vec<LatticePiece>,
    pub seams: Vec<Seam>,
    within: HashMap<Hex, Vec<usize>>,
    lattice: Lattice,
}

impl Lattice {
    fn step(self) -> Coord {
        coord! { x: self.kilometres / 2.0, y: self.kilometres / 12_f64.sqrt() }
    }

    /// From whole numbers, so that neighbours agree on the corners that they share.
    fn point(self, Hex(column, row): Hex, (right, up): (i16, i16)) -> Coord {
        let across = 2 * column + row % 2 + right;
        let down = 3 * row - up;
        coord! {
            x: self.sheet.min().x + f64::from(across) * self.step().x,
            y: self.sheet.max().y - f64::from(down) * self.step().y,
        }
    }

    pub fn centre(self, hex: Hex) -> Coord {
        self.point(hex, (0, 0))
    }

    pub fn corners(self, hex: Hex) -> [Coord; 6] {
        CORNERS.map(|corner| self.point(hex, corner))
    }

    pub fn hex_area(self) -> f64 {
        6.0 * self.step().x * self.step().y
    }

    /// The column and row just past the sheet.
    pub fn end(self) -> Hex {
        let across = self.kilometres;
        let down = 3.0 * self.step().y;
        Hex((self.sheet.width() / across) as i16 + 2, (self.sheet.height() / down) as i16 + 2)
    }

    pub fn cut(self, land: &MultiPolygon) -> Mosaic {
        let rows = (0..self.end().1).into_par_iter().map(|row| self.cut_row(land, row));
        let (pieces, edges): (Vec<Vec<LatticePiece>>, Vec<Vec<_>>) = rows.unzip();
        let pieces: Vec<_> = pieces.into_iter().flatten().collect();
        let mut within = HashMap::<Hex, Vec<usize>>::new();
        pieces.iter().enumerate().for_each(|(id, it)| within.entry(it.hex).or_default().push(id));
        let touching = |hex, line: &LineString| {
            let middle = Point((line.0[0] + *line.0.last()?) / 2.0);
            let gap = |id: &usize| Euclidean.distance(&middle, &pieces[*id].outline);
            within.get(&hex)?.iter().copied().find(|id| gap(id) < 0.05)
        };
        let seam = |([a, b], line): ([Hex; 2], _)| {
            Some(([touching(a, &line)?, touching(b, &line)?], line))
        };
        let seams = edges.into_iter().flatten().filter_map(seam).collect();
        Mosaic { pieces, seams, within, lattice: self }
    }

    /// Its pieces, and the land along each hex's eastern and two southern edges.
    fn cut_row(
        self,
        land: &MultiPolygon,
        row: i16,
    ) -> (Vec<LatticePiece>, Vec<([Hex; 2], LineString)>) {
        let band = Rect::new(
            self.point(Hex(-1, row), (0, 3)),
            self.point(Hex(self.end().0, row), (0, -3)),
        );
        let land = land.intersection(&band.to_polygon());
        let mut pieces = Vec::new();
        let mut edges = Vec::new();
        for hex in (0..self.end().0).map(|column| Hex(column, row)) {
            let corners = self.corners(hex);
            for outline in land.intersection(&Polygon::new(corners.to_vec().into(), Vec::new())) {
                let area = outline.unsigned_area();
                let inside = outline.interior_point().filter(|_| area >= SMALLEST_PIECE);
                pieces.extend(inside.map(|inside| LatticePiece { hex, outline, area, inside }));
            }
            let below = hex.0 + row % 2;
            let others = [Hex(hex.0 + 1, row), Hex(below, row + 1), Hex(below - 1, row + 1)];
            for (other, ends) in others.into_iter().zip(corners[1..].windows(2)) {
                let dry = land.clip(&MultiLineString(vec![ends.to_vec().into()]), false);
                edges.extend(dry.into_iter().map(|line| ([hex, other], line)));
            }
        }
        (pieces, edges)
    }
}

impl Mosaic {
    /// The pieces within about two hexes of a point, the nearest first.
    pub fn around(&self, at: Coord) -> Vec<usize> {
        let corner = self.lattice.centre(Hex(0, 0));
        let step = self.lattice.step();
        let column = (at.x - corner.x) / step.x / 2.0;
        let row = (corner.y - at.y) / step.y / 3.0;
        let span = |middle: f64| middle.round() as i16 - 2..=middle.round() as i16 + 2;
        let hexes = span(row).flat_map(|row| span(column).map(move |column| Hex(column, row)));
        let pieces = hexes.filter_map(|hex| self.within.get(&hex)).flatten();
        let gap = |id: usize| Euclidean.distance(&Point(at), &self.pieces[id].outline);
        let by_gap: BTreeMap<_, _> =
            pieces.map(|&id| (((gap(id) * 100.0) as u32, id), id)).collect();
        by_gap.into_values().collect()
    }
}
