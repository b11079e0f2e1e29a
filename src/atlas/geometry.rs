//! The generated shapes of a map, in kilometres east and north of its centre.

use geo::{Coord, LineString, Polygon};
use serde::{Deserialize, Serialize};

use super::MapFrame;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Geometry {
    pub frame: MapFrame,
    pub shapes: Vec<Shape>,
    pub borders: Vec<Border>,
    /// Pairs of a shape on land and a sea zone that washes it.
    #[serde(default)]
    pub shores: Vec<(String, String)>,
    pub coast: Vec<Line>,
    pub lakes: Vec<Line>,
    pub rivers: Vec<River>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// The id of a province or of scenery, or of a sea zone, whose shape runs on beneath the land.
    pub id: String,
    /// The roomiest spot, where pieces stand.
    pub anchor: (i16, i16),
    /// Each is an outer ring, then its holes.
    pub polygons: Vec<Vec<Line>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Border {
    /// The ids of the shapes on either hand.
    pub between: (String, String),
    /// It runs along a great river.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub river: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    /// Lower is greater.
    pub rank: u8,
    pub line: Line,
}

/// Written as x and y steps from each point to the next, in tens of metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<i32>", into = "Vec<i32>")]
pub struct Line(pub LineString);

const STEPS_PER_KM: f64 = 100.0;

impl From<Vec<i32>> for Line {
    fn from(steps: Vec<i32>) -> Self {
        let (mut x, mut y) = (0.0, 0.0);
        let point = |step: &[i32]| {
            (x, y) = (x + f64::from(step[0]), y + f64::from(step[1]));
            Coord { x: x / STEPS_PER_KM, y: y / STEPS_PER_KM }
        };
        Self(steps.chunks_exact(2).map(point).collect())
    }
}

impl From<Line> for Vec<i32> {
    fn from(line: Line) -> Self {
        let mut last = [0, 0];
        let step = |point: &Coord| {
            let here = [point.x, point.y].map(|km| (km * STEPS_PER_KM).round() as i32);
            let from = std::mem::replace(&mut last, here);
            [here[0] - from[0], here[1] - from[1]]
        };
        line.0.coords().flat_map(step).collect()
    }
}

impl Line {
    pub fn kilometres(&self) -> f64 {
        self.0.lines().map(|piece| piece.dx().hypot(piece.dy())).sum()
    }
}

impl Border {
    pub fn kilometres(&self) -> f64 {
        self.lines.iter().map(Line::kilometres).sum()
    }
}

impl Shape {
    pub fn outlines(&self) -> impl Iterator<Item = Polygon> + '_ {
        self.polygons.iter().filter_map(|rings| {
            let (outer, holes) = rings.split_first()?;
            Some(Polygon::new(outer.0.clone(), holes.iter().map(|hole| hole.0.clone()).collect()))
        })
    }
}

/// Provinces that share less border than this only meet at a corner, as do those on a small map that
/// share less than a hundredth of its width.
const SHORTEST_FRONT_KM: f64 = 12.0;

impl Geometry {
    pub fn shape(&self, id: &str) -> Option<&Shape> {
        self.shapes.iter().find(|shape| shape.id == id)
    }

    /// The borders that are long enough to be crossed.
    pub fn fronts(&self) -> impl Iterator<Item = &Border> {
        let shortest = SHORTEST_FRONT_KM.min(f64::from(self.frame.kilometres.0) / 100.0);
        self.borders.iter().filter(move |border| border.kilometres() >= shortest)
    }
}

/// A file that the builder writes, as RON with an item to a line.
pub fn to_ron(built: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).separator("").new_line("\n");
    let body = ron::ser::to_string_pretty(built, style).expect("geometry serialises");
    format!("// Built from map.ron by `bivouac atlas`. Edit that file, not this one.\n{body}\n")
}
