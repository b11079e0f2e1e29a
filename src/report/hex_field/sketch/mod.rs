//! The field as a list of plain shapes, which the window paints and a chronicle writes as SVG.
//! Lengths are in hexes' radii, from the middle of the field.

mod figures;
mod ground;

use std::ops::{Add, Mul, Sub};

use maud::{Markup, html};

pub use figures::{die, stand};
pub use ground::ground;

use crate::engine::Board;
use crate::model::{ATTACKER, Colour, Facing, HexTerrain, Spot, Stand};

const ROOT_THREE: f32 = 1.732_050_8;
/// The field's width and height.
pub const SIZE: Point = Point(Spot::COLUMNS as f32 * ROOT_THREE, 1.5 * Spot::ROWS as f32 + 0.5);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f32, pub f32);

/// A width and a colour.
pub type Pen = (f32, Colour);

pub enum Mark {
    /// Convex.
    Shape(Vec<Point>, Colour, Option<Pen>),
    Line(Vec<Point>, Pen),
    Disc(Point, f32, Colour, Option<Pen>),
    /// Centred, at this height.
    Text(Point, String, f32, Colour),
}

/// Which way up the field lies: with this side's edge at the foot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint(pub usize);

impl Viewpoint {
    pub fn turn(self, point: Point) -> Point {
        point * if self.0 == ATTACKER { 1.0 } else { -1.0 }
    }

    pub fn centre(self, at: Spot) -> Point {
        let across = at.across() - (Spot::COLUMNS - 1);
        let down = at.hex().1 - Spot::ROWS / 2;
        self.turn(Point(f32::from(across) * ROOT_THREE / 2.0, f32::from(down) * 1.5))
    }

    /// From a hex's centre to the corner that is faced.
    pub fn corner(self, facing: Facing) -> Point {
        self.turn(Point::at_hour(facing.hour().into()))
    }
}

impl Point {
    pub fn at_hour(hour: f32) -> Self {
        let (across, up) = (hour * std::f32::consts::PI / 6.0).sin_cos();
        Self(across, -up)
    }

    /// Clockwise, in hours.
    pub fn turned(self, hours: f32) -> Self {
        let (sin, cos) = (hours * std::f32::consts::PI / 6.0).sin_cos();
        Self(self.0 * cos - self.1 * sin, self.0 * sin + self.1 * cos)
    }

    pub fn length(self) -> f32 {
        self.0.hypot(self.1)
    }

    /// The corners of a hex about it.
    pub fn hexagon(self, radius: f32) -> Vec<Self> {
        Facing::ALL.map(|it| self + Self::at_hour(it.hour().into()) * radius).into()
    }

    /// Those of a box about it.
    fn oblong(self, wide: f32, high: f32) -> Vec<Self> {
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(x, y)| self + Self(x * wide, y * high))
            .into()
    }

    /// These offsets from it, scaled.
    fn figure(self, scale: f32, offsets: &[(f32, f32)]) -> Vec<Self> {
        offsets.iter().map(|&(x, y)| self + Self(x, y) * scale).collect()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, by: f32) -> Self {
        Self(self.0 * by, self.1 * by)
    }
}

/// A whole field, with the attacker at the foot.
pub fn whole(board: Board, hex_terrain: &HexTerrain, stands: &[Stand]) -> Vec<Mark> {
    let view = Viewpoint(ATTACKER);
    let mut marks = ground(super::rules(board), hex_terrain, Viewpoint(ATTACKER));
    let mut stands: Vec<_> = stands.iter().filter_map(|it| Some((it, it.at?))).collect();
    stands.sort_by_key(|it| it.0.kind().is_none());
    let unit_at = |at| stands.iter().find(|it| it.1 == at && it.0.kind().is_some()).map(|it| it.0);
    marks.extend(
        stands.iter().flat_map(|&(it, at)| stand(board, (it, unit_at(at)), view, view.centre(at))),
    );
    marks
}

pub fn svg(marks: &[Mark]) -> Markup {
    const SCALE: f32 = 100.0;
    let whole = |length: f32| (length * SCALE).round();
    let points = |all: &[Point]| {
        all.iter().map(|it| format!("{},{} ", whole(it.0), whole(it.1))).collect::<String>()
    };
    let width = |pen: &Option<Pen>| pen.map(|it| whole(it.0));
    let ink = |pen: &Option<Pen>| pen.map(|it| it.1);
    let frame =
        [-SIZE.0 / 2.0, -SIZE.1 / 2.0, SIZE.0, SIZE.1].map(|it| whole(it).to_string()).join(" ");
    html! {
        svg viewBox=(frame) role="img" aria-label="The field" text-anchor="middle" font-weight="700" {
            @for mark in marks {
                @match mark {
                    Mark::Shape(all, fill, pen) => polygon points=(points(all)) fill=(fill) stroke=[ink(pen)] stroke-width=[width(pen)] {},
                    Mark::Line(all, pen) => polyline points=(points(all)) fill="none" stroke=(pen.1) stroke-width=(whole(pen.0)) {},
                    Mark::Disc(at, radius, fill, pen) => circle cx=(whole(at.0)) cy=(whole(at.1)) r=(whole(*radius)) fill=(fill) stroke=[ink(pen)] stroke-width=[width(pen)] {},
                    Mark::Text(at, words, size, fill) => text x=(whole(at.0)) y=(whole(at.1 + size * 0.3)) font-size=(whole(*size)) fill=(fill) { (words) },
                }
            }
        }
    }
}
