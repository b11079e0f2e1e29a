//! Drawing and reshaping provinces.

use geo::{Area, BooleanOps, BoundingRect, Buffer, Intersects, MultiPolygon, Simplify};

use super::edit::refused;
use super::{Address, Edit, EditError};
use crate::atlas::{Geometry, LonLat, Outline};

const CORNERS_A_LINE: usize = 6;
/// How far a shape may stray as it is made fit to drag, as a share of its size.
const ROUGHNESS: f64 = 0.02;

/// To about a hundred metres.
pub fn point((lon, lat): LonLat) -> String {
    let [lon, lat] = [lon, lat].map(|degrees| (degrees * 1000.0).round() / 1000.0 + 0.0);
    format!("({lon:?}, {lat:?})")
}

pub(in crate::scenario) fn rings(outline: &Outline) -> String {
    let ring = |ring: &Vec<LonLat>| {
        let line = |corners: &[LonLat]| {
            corners.iter().map(|it| point(*it) + ",").collect::<Vec<_>>().join(" ")
        };
        let lines: String =
            ring.chunks(CORNERS_A_LINE).map(|it| format!("\n    {}", line(it))).collect();
        format!("[{lines}\n]")
    };
    format!("[{}]", outline.iter().map(ring).collect::<Vec<_>>().join(", "))
}

/// A drawn shape, with few enough corners to drag. Where it has a coast it runs out to sea, so that
/// the real coast is kept.
pub fn editable(geometry: &Geometry, id: &str, is_sea: impl Fn(&str) -> bool) -> Outline {
    let own: MultiPolygon = geometry.shape(id).iter().flat_map(|it| it.outlines()).collect();
    let slack = own.unsigned_area().sqrt() * ROUGHNESS;
    let wide = own.simplify(slack).buffer(slack * 3.0);
    let others = geometry.shapes.iter().filter(|it| it.id != id && !is_sea(&it.id));
    let is_near = |it: &geo::Polygon| {
        it.bounding_rect().zip(wide.bounding_rect()).is_some_and(|(a, b)| a.intersects(&b))
    };
    let others: MultiPolygon = others.flat_map(|it| it.outlines()).filter(is_near).collect();
    let patches = wide.difference(&others).into_iter().filter(|it| it.intersects(&own));
    let ring = |patch: geo::Polygon| {
        let corners = patch.simplify(slack).exterior().0.clone().into_iter().skip(1);
        corners.map(|at| geometry.frame.unproject(at.into())).collect::<Vec<_>>()
    };
    patches.map(ring).filter(|ring| ring.len() >= 3).collect()
}

impl Edit {
    /// It is then drawn from this alone.
    pub fn set_outline(&mut self, id: &str, outline: &Outline) -> Result<(), EditError> {
        let entry = self.province(id)?;
        self.set(&entry.field("outline"), &rings(outline))?;
        let has_areas = self.document(&entry.file)?.get(&entry.field("areas").path).is_some();
        if has_areas { self.remove(&entry.field("areas")) } else { Ok(()) }
    }

    fn ring(&self, id: &str, ring: usize) -> Result<Address, EditError> {
        Ok(self.province(id)?.field("outline").item(ring))
    }

    /// In every outline that has it, so that neighbours keep their common border.
    pub fn move_corner(&mut self, from: LonLat, to: LonLat) -> Result<(), EditError> {
        let provinces = self.map()?.field("provinces");
        for (place, province) in self.plan()?.provinces.iter().enumerate() {
            for (ring, corners) in province.outline.iter().enumerate() {
                for (corner, _) in
                    corners.iter().enumerate().filter(|it| point(*it.1) == point(from))
                {
                    self.set(
                        &provinces.item(place).field("outline").item(ring).item(corner),
                        &point(to),
                    )?;
                }
            }
        }
        Ok(())
    }

    pub fn add_corner(
        &mut self,
        id: &str,
        (ring, before): (usize, usize),
        at: LonLat,
    ) -> Result<(), EditError> {
        self.insert(&self.ring(id, ring)?, before, &point(at))
    }

    pub fn remove_corner(
        &mut self,
        id: &str,
        (ring, corner): (usize, usize),
    ) -> Result<(), EditError> {
        let ring = self.ring(id, ring)?;
        if self.document(&ring.file)?.get(&ring.path).is_some_and(|it| it.parts().len() <= 3) {
            return refused("a shape needs at least three corners");
        }
        self.remove(&ring.item(corner))
    }
}
