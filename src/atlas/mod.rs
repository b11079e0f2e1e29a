//! Map geometry: the plan that people write, the shapes built from it, and finding a point in them.

pub mod build;
mod geometry;
mod hexes;
mod plan;
mod projection;
mod squares;

use std::collections::HashMap;
use std::sync::Arc;

use serde_bytes::ByteBuf;

pub use geometry::*;
pub use hexes::*;
pub use plan::*;
pub use projection::*;
pub use squares::*;

use crate::model::Text;

pub const PLAN_FILE: &str = "map.ron";
pub const GEOMETRY_FILE: &str = "geometry.ron";
pub const HEXES_FILE: &str = "hexes.ron";
pub const RELIEF_FILE: &str = "relief.jpg";

/// Whether the map builder writes a scenario's file, and not a person.
pub fn is_built(name: &str) -> bool {
    [GEOMETRY_FILE, RELIEF_FILE, HEXES_FILE].iter().any(|it| name.ends_with(&format!("/{it}")))
}

/// All that it takes to draw a map.
#[derive(Debug)]
pub struct Atlas {
    pub plan: MapPlan,
    pub geometry: Geometry,
    /// A grey JPEG over the whole frame, in which mid-grey is level ground, or the designer's picture.
    pub relief: Arc<ByteBuf>,
}

impl Atlas {
    /// Whether its provinces are named for their towns, and their pieces stand there.
    pub fn is_of_towns(&self) -> bool {
        self.plan.provinces.iter().all(|province| province.town.is_none())
    }

    /// Where the pieces of each province and sea zone stand, in kilometres.
    pub fn anchors(&self) -> impl Iterator<Item = (Arc<str>, (f64, f64))> {
        let of_towns = self.is_of_towns();
        let frame = self.geometry.frame;
        let land = self.plan.provinces.iter().filter_map(move |province| {
            let chosen = province.stand.or(of_towns.then_some(*province.at));
            let roomiest = || {
                let (x, y) = self.geometry.shape(&province.id)?.anchor;
                Some((x.into(), y.into()))
            };
            Some(((*province.id).clone(), chosen.map(|at| frame.project(at)).or_else(roomiest)?))
        });
        let seas = self.plan.seas.iter();
        land.chain(
            seas.map(move |sea| ((*sea.id).clone(), frame.project(sea.stand.unwrap_or(*sea.at)))),
        )
    }

    /// From town to town, in kilometres, the least first.
    pub fn roads(&self) -> Vec<(RoadStyle, Line)> {
        let anchors: HashMap<_, _> = self.anchors().collect();
        let road = |(style, a, b): (RoadStyle, &Text, &Text)| {
            Some((style, Line(vec![*anchors.get(&**a)?, *anchors.get(&**b)?].into())))
        };
        let plain = self.plan.roads.iter().map(|(a, b)| (RoadStyle::Road, a, b));
        let ways = self.plan.stretches().map(|(way, a, b)| (way.drawn, a, b));
        let mut roads: Vec<_> = plain.chain(ways).filter_map(road).collect();
        roads.sort_by_key(|(style, _)| *style);
        roads
    }

    /// Whether its provinces are hexes or squares, which nobody draws one by one.
    pub fn is_grid(&self) -> bool {
        self.is_of_hexes() || self.plan.squares.is_some()
    }

    pub fn is_picture(&self) -> bool {
        self.plan.backdrop == Backdrop::Picture
    }

    pub fn is_sea(&self, id: &str) -> bool {
        self.plan.seas.iter().any(|sea| **sea.id == *id)
    }
}
