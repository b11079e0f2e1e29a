//! The grid of a battlefield, 13 hexes by 9, and the ways that a unit can face on it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::{ATTACKER, BadValue, Hex};

/// A hex of the field, written from `a1` at the attacker's left hand to `m9`. Even-numbered rows lie
/// half a hex to the right, and end at `l`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Spot(u8);

/// A side of a hex, counted clockwise from the upper right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way(u8);

/// A corner of a hex, written as the hour of a clock that it points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Facing(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Front,
    Flank,
    Rear,
}

impl Spot {
    pub const COLUMNS: i16 = 13;
    pub const ROWS: i16 = 9;
    /// The length of a list that has a place for each [`Self::index`].
    pub const PLACES: usize = (Self::COLUMNS * Self::ROWS) as usize;

    /// Rows are counted from the top. None off the field.
    pub fn at(Hex(column, row): Hex) -> Option<Self> {
        let inside = (0..Self::ROWS).contains(&row) && (0..Self::width(row)).contains(&column);
        inside.then(|| Self((row * Self::COLUMNS + column) as u8))
    }

    pub fn width(row: i16) -> i16 {
        Self::COLUMNS - (row & 1)
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let row = |row| (0..Self::COLUMNS).filter_map(move |column| Self::at(Hex(column, row)));
        (0..Self::ROWS).flat_map(row)
    }

    pub fn hex(self) -> Hex {
        Hex(i16::from(self.0) % Self::COLUMNS, i16::from(self.0) / Self::COLUMNS)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn distance(self, other: Self) -> u8 {
        self.hex().distance(other.hex()) as u8
    }

    pub fn step(self, way: Way) -> Option<Self> {
        let Hex(column, row) = self.hex();
        let odd = row & 1;
        let (across, down) =
            [(odd, -1), (1, 0), (odd, 1), (odd - 1, 1), (-1, 0), (odd - 1, -1)][usize::from(way.0)];
        Self::at(Hex(column + across, row + down))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        Way::ALL.into_iter().filter_map(move |way| self.step(way))
    }

    /// The side that leads most directly to another hex.
    pub fn way_to(self, other: Self) -> Way {
        let ways = Way::ALL.into_iter();
        let nearest =
            ways.min_by_key(|way| self.step(*way).map_or(u8::MAX, |it| it.distance(other)));
        nearest.expect("a hex has six sides")
    }

    /// In half hexes from the left edge.
    pub fn across(self) -> i16 {
        2 * self.hex().0 + (self.hex().1 & 1)
    }

    /// The rows between it and a side's own edge.
    pub fn depth(self, side: usize) -> i16 {
        if side == ATTACKER { Self::ROWS - 1 - self.hex().1 } else { self.hex().1 }
    }

    /// Of a side's left, centre and right, counted from 0. A hex on a dividing line is in two.
    pub fn sections(self, side: usize) -> RangeInclusive<usize> {
        let width = 2 * (Self::COLUMNS - 1);
        let across = if side == ATTACKER { self.across() } else { width - self.across() };
        let passed =
            |reached: &dyn Fn(&i16) -> bool| Self::DIVIDES.into_iter().filter(reached).count();
        passed(&|line| across > *line)..=passed(&|line| across >= *line)
    }

    /// The lines between the sections, in half hexes from the left edge.
    pub const DIVIDES: [i16; 2] = [7, 17];

    /// The hexes that lie between it and another, as a line a hair to one side of the true one passes
    /// through them. None is off the field.
    pub fn line_to(self, other: Self, leftward: bool) -> impl Iterator<Item = Option<Self>> {
        const FINE: i32 = 100;
        let cube = |Hex(column, row): Hex| {
            let slant = i32::from(column) - i32::from(row) / 2;
            [slant, row.into(), -slant - i32::from(row)]
        };
        let from = cube(self.hex());
        let to = cube(other.hex());
        let steps = i32::from(self.distance(other));
        let whole = steps * FINE;
        let hair = if leftward { [1, 2, -3] } else { [-1, -2, 3] };
        (1..steps).map(move |step| {
            let exact =
                [0, 1, 2].map(|it| from[it] * whole + (to[it] - from[it]) * step * FINE + hair[it]);
            let mut near = exact.map(|it| (it + whole / 2).div_euclid(whole));
            let worst = (0..3).max_by_key(|it| (near[*it] * whole - exact[*it]).abs());
            let excess: i32 = near.iter().sum();
            near[worst.expect("there are three axes")] -= excess;
            Self::at(Hex((near[0] + near[1].div_euclid(2)) as i16, near[1] as i16))
        })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Hex(column, row) = self.hex();
        write!(f, "{}{}", char::from(b'a' + column as u8), Self::ROWS - row)
    }
}

impl FromStr for Spot {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let read = match *text.trim().to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'z', row @ b'1'..=b'9'] => {
                Self::at(Hex((column - b'a').into(), Self::ROWS - i16::from(row - b'0')))
            }
            _ => None,
        };
        read.ok_or_else(|| BadValue::Hex(text.into()))
    }
}

impl TryFrom<String> for Spot {
    type Error = BadValue;

    fn try_from(text: String) -> Result<Self, BadValue> {
        text.parse()
    }
}

impl From<Spot> for String {
    fn from(spot: Spot) -> Self {
        spot.to_string()
    }
}

impl Way {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The three sides that are furthest from this one.
    pub fn away(self) -> [Self; 3] {
        [3, 2, 4].map(|turn| Self((self.0 + turn) % 6))
    }
}

impl Facing {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// Away from a side's own edge.
    pub fn onward(side: usize) -> Self {
        Self(if side == ATTACKER { 0 } else { 3 })
    }

    pub fn aspect(self, way: Way) -> Aspect {
        match (way.0 + 6 - self.0) % 6 {
            0 | 5 => Aspect::Front,
            1 | 4 => Aspect::Flank,
            _ => Aspect::Rear,
        }
    }

    pub fn rear(self) -> [Way; 2] {
        [2, 3].map(|turn| Way((self.0 + turn) % 6))
    }

    /// In sixths of a turn, the shorter way round.
    pub fn angle_to(self, other: Self) -> u8 {
        self.0.abs_diff(other.0).min(6 - self.0.abs_diff(other.0))
    }

    pub fn hour(self) -> u8 {
        if self.0 == 0 { 12 } else { 2 * self.0 }
    }
}

impl TryFrom<u8> for Facing {
    type Error = BadValue;

    fn try_from(hour: u8) -> Result<Self, BadValue> {
        let facing = Self::ALL.into_iter().find(|it| it.hour() == hour);
        facing.ok_or(BadValue::Facing(hour))
    }
}

impl From<Facing> for u8 {
    fn from(facing: Facing) -> Self {
        facing.hour()
    }
}
