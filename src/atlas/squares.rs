//! A map of squares, which is typed as rows of letters and needs no drawing.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::{Atlas, Border, Line, ProvincePlan, River, Shape};
use crate::model::{At, Terrain, Text};

/// A column and a row, from the north-west.
pub type Square = (u8, u8);

/// Each letter of a row, with its terrain.
pub const SQUARE_LETTERS: [(char, Terrain); 6] = [
    ('.', Terrain::Clear),
    ('F', Terrain::Forest),
    ('H', Terrain::Mountain),
    ('M', Terrain::Marsh),
    ('D', Terrain::Desert),
    ('~', Terrain::Sea),
];

/// Its columns are lettered from A to Z, and then from AA.
pub const MOST_SQUARES_ACROSS: usize = 52;

/// The id of the land that lies around the squares. No province can have it.
const MARGIN: &str = "(margin)";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squares {
    /// The side of each.
    pub kilometres: At<u16>,
    pub rows: Vec<Text>,
    #[serde(default)]
    pub diagonals: bool,
    #[serde(default)]
    pub towns: Vec<SquareTown>,
    /// Each lists the squares whose south-east corners it runs between.
    #[serde(default)]
    pub rivers: Vec<Vec<Text>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SquareTown {
    pub id: Text,
    pub name: Text,
    pub square: Text,
    #[serde(default = "one_spire")]
    pub spires: At<u8>,
    #[serde(default)]
    pub capital: bool,
    #[serde(default)]
    pub fortress: At<u8>,
}

fn one_spire() -> At<u8> {
    1.into()
}

/// "d4".
pub fn square_id((column, row): Square) -> String {
    let letter = char::from(b'a' + column % 26);
    format!("{}{letter}{}", if column < 26 { "" } else { "a" }, u16::from(row) + 1)
}

/// A column and a row that may lie just off the north or west edge: "a0" is above "a1".
pub fn read_square(text: &str) -> Option<(i16, i16)> {
    let text = text.to_ascii_lowercase();
    let (letters, number) = text.split_at(text.find(|it: char| it.is_ascii_digit())?);
    let column = match *letters.as_bytes() {
        [] => -1,
        [only @ b'a'..=b'z'] => i16::from(only - b'a'),
        [b'a', second @ b'a'..=b'z'] => 26 + i16::from(second - b'a'),
        _ => return None,
    };
    Some((column, i16::from(number.parse::<u8>().ok()?) - 1))
}

/// Each point from one to another, both included. None unless they share a line or a diagonal.
pub fn straight_run(from: (i16, i16), to: (i16, i16), diagonals: bool) -> Option<Vec<(i16, i16)>> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let is_straight = across == 0 || down == 0 || (diagonals && across.abs() == down.abs());
    let point = |step| (from.0 + step * across.signum(), from.1 + step * down.signum());
    is_straight.then(|| (0..=across.abs().max(down.abs())).map(point).collect())
}

impl Squares {
    /// Each row's letters, less the spaces that may part them.
    pub fn letters(&self) -> Vec<Vec<char>> {
        let letters = |row: &Text| {
            row.chars().filter(|it| !it.is_whitespace()).map(|it| it.to_ascii_uppercase()).collect()
        };
        self.rows.iter().map(letters).collect()
    }

    /// The squares that are dry land.
    pub fn terrain(&self) -> BTreeMap<Square, Terrain> {
        let mut all = BTreeMap::new();
        for (row, letters) in (0..=u8::MAX).zip(self.letters()) {
            for (column, letter) in (0..=u8::MAX).zip(letters) {
                let terrain = SQUARE_LETTERS.iter().find(|it| it.0 == letter).map(|it| it.1);
                all.extend(terrain.filter(|it| *it != Terrain::Sea).map(|it| ((column, row), it)));
            }
        }
        all
    }

    /// By a town's id, or by its column and row.
    pub fn find(&self, name: &str) -> Option<(i16, i16)> {
        let town = self.towns.iter().find(|town| **town.id == *name);
        read_square(town.map_or(name, |town| &town.square))
    }

    /// In columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.letters().first().map_or(0, Vec::len), self.rows.len())
    }

    /// The middle of a square, in kilometres from the sheet's centre.
    pub fn centre(&self, (column, row): (i16, i16)) -> (f64, f64) {
        self.point(self.size(), (f64::from(column) + 0.5, f64::from(row) + 0.5))
    }

    /// The square of dry land at such a point.
    pub fn at(&self, (x, y): (f64, f64)) -> Option<Square> {
        let side = f64::from(*self.kilometres);
        let (west, north) = self.point(self.size(), (0.0, 0.0));
        let [column, row] =
            [x - west, north - y].map(|km| u8::try_from((km / side).floor() as i32));
        column.ok().zip(row.ok()).filter(|square| self.terrain().contains_key(square))
    }

    /// Each point of a road or a river that is given by its ends and corners.
    pub fn course(&self, points: &[Text], diagonals: bool) -> Vec<(i16, i16)> {
        let legs = points
            .windows(2)
            .filter_map(|ends| straight_run(self.find(&ends[0])?, self.find(&ends[1])?, diagonals));
        let mut all: Vec<_> = legs.flatten().collect();
        all.dedup();
        all
    }

    /// A point in kilometres from the sheet's centre, by squares from the north-west corner.
    fn point(&self, size: (usize, usize), (across, down): (f64, f64)) -> (f64, f64) {
        let side = f64::from(*self.kilometres);
        ((across - size.0 as f64 / 2.0) * side, (size.1 as f64 / 2.0 - down) * side)
    }
}

fn wide((column, row): Square) -> (i16, i16) {
    (column.into(), row.into())
}

impl Atlas {
    /// Makes provinces and shapes of the plan's squares, which have been checked.
    pub fn lay_squares(&mut self) {
        let Self { plan, geometry, .. } = self;
        let Some(squares) = &plan.squares else { return };
        let size = squares.size();
        let terrain = squares.terrain();
        let town_in = |at| squares.towns.iter().find(|it| read_square(&it.square) == Some(at));
        let id_of = |square: Square| match town_in(wide(square)) {
            Some(town) => town.id.clone(),
            None => squares.rows[usize::from(square.1)].with(square_id(square).into()),
        };
        let ids: BTreeMap<_, _> = terrain.keys().map(|it| (wide(*it), id_of(*it))).collect();
        let corner = |(column, row): (i16, i16)| squares.point(size, (column.into(), row.into()));
        let line = |corners: &[(i16, i16)]| Line(corners.iter().copied().map(corner).collect());

        let mut around = vec![(1, 0), (0, 1), (-1, 0), (0, -1)];
        if squares.diagonals {
            around.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]);
        }
        (geometry.shapes, geometry.borders, geometry.coast) = Default::default();
        for (&square, &terrain) in &terrain {
            let (x, y) = wide(square);
            let id = &ids[&(x, y)];
            let town = town_in((x, y));
            let centre = squares.point(size, (f64::from(x) + 0.5, f64::from(y) + 0.5));
            let reference = Arc::from(square_id(square).to_uppercase());
            let beside =
                around.iter().filter_map(|(across, down)| ids.get(&(x + across, y + down)));
            plan.provinces.push(ProvincePlan {
                id: id.clone(),
                name: town.map_or(id.with(reference), |it| it.name.clone()),
                at: id.with(plan.frame.unproject(centre)),
                capital: town.is_some_and(|it| it.capital),
                neighbours: Some(beside.cloned().collect()),
                terrain,
                spires: town.map(|it| it.spires).unwrap_or_default(),
                fortress: town.map(|it| it.fortress).unwrap_or_default(),
                square: Some(square),
                ..ProvincePlan::default()
            });
            let ring = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y), (x, y)];
            let anchor = (centre.0 as i16, centre.1 as i16);
            geometry.shapes.push(Shape {
                id: id.to_string(),
                anchor,
                polygons: vec![vec![line(&ring)]],
            });
            let across_each_side = [(x - 1, y), (x, y + 1), (x + 1, y), (x, y - 1)];
            for (side, next) in ring.windows(2).zip(across_each_side) {
                let is_on_grid =
                    (0..size.0 as i16).contains(&next.0) && (0..size.1 as i16).contains(&next.1);
                let other = match ids.get(&next) {
                    Some(_) if next < (x, y) => continue,
                    Some(other) => other.to_string(),
                    None if is_on_grid => {
                        geometry.coast.push(line(side));
                        continue;
                    }
                    None => MARGIN.into(),
                };
                let between = (id.to_string(), other);
                geometry.borders.push(Border { between, river: false, lines: vec![line(side)] });
            }
        }
        let (east, north) = plan.frame.half_size();
        let sheet =
            [(-east, north), (-east, -north), (east, -north), (east, north), (-east, north)];
        let (columns, rows) = (size.0 as i16, size.1 as i16);
        let grid = line(&[(0, 0), (columns, 0), (columns, rows), (0, rows), (0, 0)]);
        let polygons = vec![vec![Line(sheet.into_iter().collect()), grid]];
        geometry.shapes.push(Shape { id: MARGIN.into(), anchor: (0, 0), polygons });

        geometry.rivers.clear();
        for river in &squares.rivers {
            let corners: Vec<_> =
                squares.course(river, false).iter().map(|(x, y)| (x + 1, y + 1)).collect();
            geometry.rivers.push(River { rank: 0, line: line(&corners) });
            for ends in corners.windows(2) {
                let crossed =
                    crossings(ends[0].min(ends[1]), ends[0].0 == ends[1].0, squares.diagonals);
                let pair = |(one, other)| Some((ids.get(&one)?.clone(), ids.get(&other)?.clone()));
                plan.rivers.extend(crossed.into_iter().filter_map(pair));
            }
        }
        for places in plan.ways.iter_mut().flat_map(|way| &mut way.through) {
            let passed = squares.course(places, squares.diagonals);
            *places = passed.iter().filter_map(|it| ids.get(it)).cloned().collect();
        }
    }
}

/// The pairs of squares that one side of a square parts, given its north or west end.
fn crossings(
    (x, y): (i16, i16),
    runs_south: bool,
    diagonals: bool,
) -> Vec<((i16, i16), (i16, i16))> {
    let slants: &[i16] = if diagonals { &[0, -1, 1] } else { &[0] };
    let pairs = slants.iter().flat_map(|slant| match runs_south {
        true => [((x - 1, y), (x, y + slant)), ((x - 1, y + slant), (x, y))],
        false => [((x, y - 1), (x + slant, y)), ((x + slant, y - 1), (x, y))],
    });
    pairs.collect()
}
