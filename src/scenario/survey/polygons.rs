//! Provinces from GeoJSON polygons. A point within one is its town.

use geo::{
    BoundingRect, Contains, CoordsIter, Geometry, InteriorPoint, LineString, MultiPolygon, Point,
    Simplify,
};
use geojson::{Feature, GeoJson};

use super::{ImportError, MARGIN, MapImport};
use crate::atlas::build::is_covered;
use crate::atlas::{Backdrop, LonLat, MapFrame};

/// The properties that may hold a name, in any case, the likeliest first.
const NAMES: [&str; 9] =
    ["name", "name_2", "name_1", "name_en", "title", "label", "province", "nom", "id"];
/// How far an outline may stray from its source, as a share of the map's size.
const TOLERANCE: f64 = 0.0004;

fn name(feature: &Feature) -> Option<String> {
    NAMES.iter().find_map(|wanted| {
        let (_, value) =
            feature.properties_iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))?;
        Some(value.as_str()?.split_whitespace().collect::<Vec<_>>().join(" "))
            .filter(|it| !it.is_empty())
    })
}

fn patches(geometry: Geometry) -> Vec<geo::Polygon> {
    match geometry {
        Geometry::Polygon(patch) => vec![patch],
        Geometry::MultiPolygon(all) => all.0,
        Geometry::GeometryCollection(all) => all.into_iter().flat_map(patches).collect(),
        _ => Vec::new(),
    }
}

impl MapImport {
    /// With `own_coast`, or beyond the shipped geography, all that the polygons leave out is sea.
    pub fn of_geojson(text: &str, own_coast: bool) -> Result<Self, ImportError> {
        let json: serde_json::Value = serde_json::from_str(text)?;
        let features = match GeoJson::from_json_value(json)
            .map_err(|cause| ImportError::NotGeoJson(cause.into()))?
        {
            GeoJson::FeatureCollection(all) => all.features,
            GeoJson::Feature(one) => vec![one],
            GeoJson::Geometry(one) => vec![one.into()],
        };
        let mut shapes = Vec::<(String, MultiPolygon)>::new();
        let mut towns = Vec::<Point>::new();
        for (number, feature) in (1..).zip(&features) {
            let Some(geometry) = feature.geometry.as_ref() else { continue };
            let geometry: Geometry = Geometry::try_from(&geometry.value)
                .map_err(|cause| ImportError::Feature(number, cause.into()))?;
            if let Some(at) = geometry
                .coords_iter()
                .find(|at| at.x.abs() > 180.0 || !(0.0..=85.0).contains(&at.y))
            {
                return Err(ImportError::Projected(number, at.x, at.y));
            }
            towns.extend(Point::try_from(geometry.clone()));
            let name = name(feature).unwrap_or(format!("Province {number}"));
            let patches = patches(geometry);
            match shapes.iter_mut().find(|it| it.0 == name) {
                Some((_, all)) => all.0.extend(patches),
                None => {
                    shapes.extend((!patches.is_empty()).then_some((name, MultiPolygon(patches))))
                }
            }
        }
        let corners: Vec<LonLat> =
            shapes.iter().flat_map(|it| it.1.coords_iter()).map(Into::into).collect();
        let bounds =
            LineString::from(corners.clone()).bounding_rect().ok_or(ImportError::NoPolygons)?;
        let tolerance = bounds.width().max(bounds.height()) * TOLERANCE;
        let place = |(name, shape): (String, MultiPolygon)| {
            let town =
                towns.iter().copied().find(|it| shape.contains(it)).or(shape.interior_point());
            let town = town.ok_or_else(|| ImportError::Hollow(name.clone()))?;
            let simple = shape.simplify(tolerance);
            let rings =
                simple.iter().flat_map(|it| [it.exterior()].into_iter().chain(it.interiors()));
            let rings =
                rings.map(|ring| ring.coords().skip(1).map(|at| at.x_y()).collect::<Vec<_>>());
            Ok((name, town.x_y(), rings.filter(|ring| ring.len() >= 3).collect()))
        };
        let is_real = !own_coast && corners.iter().copied().all(is_covered);
        let backdrop = if is_real { Backdrop::Geography } else { Backdrop::Outlines };
        let places = shapes.into_iter().map(place).collect::<Result<_, ImportError>>()?;
        Self::new(MapFrame::around(&corners, MARGIN / 3.0), backdrop, places)
    }
}
