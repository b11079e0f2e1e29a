//! The shipped open data, projected on to a map's sheet.

use std::collections::{BTreeMap, BTreeSet};

use flate2::read::GzDecoder;
use geo::{Coord, Geometry, MapCoords, MultiLineString, MultiPolygon, Polygon};
use geojson::{Feature, FeatureCollection};

use super::grid::Label;
use crate::atlas::{Areas, MapFrame, Plan};
use crate::model::{Text, unknown};

/// An area code in a plan that the data does not have.
#[derive(Debug)]
pub struct UnknownArea {
    pub code: Text,
    pub cause: String,
}

pub(super) struct OpenData<'a> {
    pub frame: MapFrame,
    pub data: &'a dyn Fn(&str) -> Vec<u8>,
}

fn code<'f>(feature: &'f Feature, property: &str) -> &'f str {
    feature.property(property).and_then(|value| value.as_str()).unwrap_or_default()
}

impl OpenData<'_> {
    fn features(&self, name: &str) -> Vec<Feature> {
        let packed = (self.data)(&format!("{name}.geojson.gz"));
        let text = std::io::read_to_string(GzDecoder::new(&packed[..]));
        let parsed = text.expect("shipped data is gzip").parse::<FeatureCollection>();
        parsed.expect("shipped data is GeoJSON").features
    }

    fn projected(&self, feature: &Feature) -> Option<Geometry> {
        let shape = Geometry::try_from(&feature.geometry.as_ref()?.value).ok()?;
        Some(shape.map_coords(|Coord { x, y }| self.frame.project((x, y)).into()))
    }

    fn patches(&self, feature: &Feature) -> Vec<Polygon> {
        match self.projected(feature) {
            Some(Geometry::Polygon(patch)) => vec![patch],
            Some(Geometry::MultiPolygon(patches)) => patches.0,
            _ => Vec::new(),
        }
    }

    pub fn polygons(&self, name: &str) -> Vec<Polygon> {
        self.features(name).iter().flat_map(|feature| self.patches(feature)).collect()
    }

    /// By rank.
    pub fn rivers(&self) -> BTreeMap<u8, MultiLineString> {
        let mut rivers = BTreeMap::new();
        for feature in self.features("rivers") {
            let rank = feature.property("rank").and_then(|rank| rank.as_u64()).unwrap_or(12);
            let courses = rivers.entry(rank as u8).or_insert(MultiLineString(Vec::new()));
            match self.projected(&feature) {
                Some(Geometry::LineString(course)) => courses.0.push(course),
                Some(Geometry::MultiLineString(more)) => courses.0.extend(more),
                _ => {}
            }
        }
        rivers
    }

    /// Each area that the plan names, with the number of its shape, in painting order.
    pub fn areas(&self, plan: &Plan) -> Result<Vec<(Label, MultiPolygon)>, Vec<UnknownArea>> {
        type Codes = fn(&Areas) -> &Vec<Text>;
        let (regions, arrondissements) =
            (self.features("regions"), self.features("arrondissements"));
        let kinds: [(&str, &[Feature], &str, Codes); 4] = [
            ("country", &regions, "country", |areas| &areas.countries),
            ("region", &regions, "iso", |areas| &areas.regions),
            ("department", &arrondissements, "department", |areas| &areas.departments),
            ("arrondissement", &arrondissements, "code", |areas| &areas.arrondissements),
        ];
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        for (kind, features, property, codes) in kinds {
            for (label, (_, areas)) in (0..).zip(plan.shapes()) {
                for wanted in codes(areas) {
                    let named = features.iter().filter(|area| code(area, property) == &***wanted);
                    let patches: MultiPolygon = named.flat_map(|area| self.patches(area)).collect();
                    if patches.0.is_empty() {
                        let known: BTreeSet<_> =
                            features.iter().map(|area| code(area, property)).collect();
                        let cause = unknown(kind, wanted, known);
                        missing.push(UnknownArea { code: wanted.clone(), cause });
                    }
                    found.push((label, patches));
                }
            }
        }
        if missing.is_empty() { Ok(found) } else { Err(missing) }
    }
}
