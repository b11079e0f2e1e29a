//! A grid over the sheet, each cell labelled with the shape that it belongs to.

use std::collections::VecDeque;

use geo::{Coord, Densify, Euclidean, LineString, LinesIter, MultiPolygon, Rect};

/// A shape's place in the plan.
pub(super) type ShapeNumber = u16;

/// The most cells along the sheet's longer edge.
const CELLS: f64 = 2600.0;
/// The map data has no finer detail than this, so a small sheet needs fewer cells.
const LEAST_CELL_KM: f64 = 0.35;
/// Cells beyond each edge, so that smoothing the outermost lines stays off the sheet.
const MARGIN: f64 = 16.0;

#[derive(Clone)]
pub(super) struct Grid {
    pub width: i32,
    pub height: i32,
    origin: Coord,
    pub cell_km: f64,
    cells: Vec<Option<ShapeNumber>>,
}

pub(super) fn cell_km(sheet: Rect) -> f64 {
    (sheet.width().max(sheet.height()) / CELLS).max(LEAST_CELL_KM)
}

impl Grid {
    pub fn over(sheet: Rect) -> Self {
        let cell_km = cell_km(sheet);
        let cells_in = |km: f64| (km / cell_km + 2.0 * MARGIN).ceil() as i32;
        let width = cells_in(sheet.width());
        let height = cells_in(sheet.height());
        let origin = sheet.min() - Coord { x: MARGIN, y: MARGIN } * cell_km;
        Self { width, height, origin, cell_km, cells: vec![None; (width * height) as usize] }
    }

    fn place(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then_some((y * self.width + x) as usize)
    }

    /// None outside the grid.
    pub fn label(&self, x: i32, y: i32) -> Option<ShapeNumber> {
        self.cells[self.place(x, y)?]
    }

    pub fn places(&self) -> std::ops::Range<usize> {
        0..self.cells.len()
    }

    pub fn at(&self, place: usize) -> Option<ShapeNumber> {
        self.cells[place]
    }

    pub fn set(&mut self, place: usize, label: ShapeNumber) {
        self.cells[place] = Some(label);
    }

    fn cell(&self, place: usize) -> (i32, i32) {
        (place as i32 % self.width, place as i32 / self.width)
    }

    pub fn centre_of(&self, place: usize) -> Coord {
        let (x, y) = self.cell(place);
        self.on_sheet(Coord { x: f64::from(x) + 0.5, y: f64::from(y) + 0.5 })
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(self.origin, self.centre_of(self.cells.len() - 1))
    }

    /// The cells around one, the four square to it first, each with its distance in cells.
    pub fn steps_from(&self, place: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let ((x, y), (width, height)) = (self.cell(place), (self.width, self.height));
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        ways.into_iter().filter_map(move |(dx, dy): (i32, i32)| {
            let inside = (0..width).contains(&(x + dx)) && (0..height).contains(&(y + dy));
            let cells = if dx * dy == 0 { 1.0 } else { std::f32::consts::SQRT_2 };
            inside.then_some((((y + dy) * width + x + dx) as usize, cells))
        })
    }

    /// The cells up to `reach` from a point, nearest first.
    pub fn around(&self, point: Coord, reach: i32) -> impl Iterator<Item = usize> + use<> {
        let Coord { x, y } = (point - self.origin) / self.cell_km;
        let square = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy)));
        let mut offsets: Vec<_> = square.collect();
        offsets.sort_by_key(|(dx, dy)| dx * dx + dy * dy);
        let place = |(dx, dy)| self.place(x.floor() as i32 + dx, y.floor() as i32 + dy);
        offsets.into_iter().filter_map(place).collect::<Vec<_>>().into_iter()
    }

    /// Labels the cells along a line, leaving no gap that a diagonal step could pass through.
    pub fn draw(&mut self, label: ShapeNumber, line: &LineString) {
        for step in Euclidean.densify(line, self.cell_km / 2.0).lines() {
            for point in [step.start, Coord { x: step.start.x, y: step.end.y }] {
                self.around(point, 0).for_each(|place| self.set(place, label));
            }
        }
    }

    /// From cells to kilometres.
    pub fn on_sheet(&self, point: Coord) -> Coord {
        self.origin + point * self.cell_km
    }

    /// Labels the cells whose centres lie in an area.
    pub fn paint(&mut self, label: ShapeNumber, area: &MultiPolygon) {
        let to_cells = |point| (point - self.origin) / self.cell_km - Coord { x: 0.5, y: 0.5 };
        let mut crossings = Vec::new();
        for edge in area.lines_iter() {
            let (a, b): (Coord, Coord) = (to_cells(edge.start), to_cells(edge.end));
            for row in a.y.min(b.y).ceil() as i32..a.y.max(b.y).ceil() as i32 {
                let x = a.x + (f64::from(row) - a.y) / (b.y - a.y) * (b.x - a.x);
                crossings.push((row, x.ceil() as i32));
            }
        }
        crossings.sort_unstable();
        for span in crossings.chunks_exact(2) {
            for x in span[0].1..span[1].1 {
                if let Some(place) = self.place(x, span[0].0) {
                    self.cells[place] = Some(label);
                }
            }
        }
    }

    /// Gives every unlabelled cell, the sea's too, to the nearest shape.
    pub fn fill_gaps(&mut self) {
        self.spread(u32::MAX);
    }

    /// Gives every cell that has no label, or is not wanted with the one it has, this one.
    pub fn relabel(&mut self, unwanted: impl Fn(usize) -> bool, label: Option<ShapeNumber>) {
        for (place, cell) in self.cells.iter_mut().enumerate() {
            *cell = cell.filter(|_| !unwanted(place)).or(label);
        }
    }

    /// Widens every shape into unlabelled cells, by up to so many.
    pub fn spread(&mut self, reach: u32) {
        let all = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        let mut front: VecDeque<_> =
            all.filter(|&(x, y)| self.label(x, y).is_some()).map(|(x, y)| (x, y, 0)).collect();
        while let Some((x, y, far)) = front.pop_front().filter(|it| it.2 < reach) {
            for (next_x, next_y) in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] {
                if let Some(place) =
                    self.place(next_x, next_y).filter(|at| self.cells[*at].is_none())
                {
                    self.cells[place] = self.label(x, y);
                    front.push_back((next_x, next_y, far + 1));
                }
            }
        }
    }
}
