//! Provinces from GeoJSON polygons. A point within one is its town.

use geo::{
    Area, BooleanOps, BoundingRect, Contains, CoordsIter, Geometry, InteriorPoint, LineString,
    MapCoordsInPlace, MultiPolygon, Point, Polygon, Simplify,
};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::{ImportError, ImportNote, MARGIN, MapBounds, MapImport, WhyLeftOut, contacts, naming};
use crate::atlas::build::is_covered;
use crate::atlas::{
    Backdrop, LAST_LATITUDE, LonLat, MapFrame, Outline, longitude_near, middle_longitude,
};

/// How far an outline may stray from its source, as a share of the map's size.
const TOLERANCE: f64 = 0.0004;

#[derive(Clone, Default, PartialEq)]
pub struct PolygonChoices {
    /// The property that names the provinces. By default, the likeliest.
    pub name_from: Option<String>,
    /// All that the polygons leave out is sea, as it is anyway beyond the finer geography.
    pub own_coast: bool,
    /// Features of one name are numbered, instead of making one province.
    pub keeps_apart: bool,
    /// They are cut to it.
    pub bounds: Option<MapBounds>,
}

struct Feature<'j> {
    /// From 1.
    number: usize,
    json: &'j Json,
    shape: Geometry,
}

fn patches(geometry: &Geometry) -> Vec<Polygon> {
    match geometry {
        Geometry::Polygon(patch) => vec![patch.clone()],
        Geometry::MultiPolygon(all) => all.0.clone(),
        Geometry::GeometryCollection(all) => all.iter().flat_map(patches).collect(),
        _ => Vec::new(),
    }
}

/// Takes out each list that is empty, at any depth, as programs write for a shape that has gone.
fn prune(json: &mut Json) {
    if let Json::Array(items) = json {
        items.iter_mut().for_each(prune);
        items.retain(|item| item.as_array().is_none_or(|it| !it.is_empty()));
    }
}

fn shape_of(number: usize, feature: &Json) -> Result<Geometry, ImportError> {
    let mut json = feature.get("geometry").unwrap_or(feature).clone();
    json.get_mut("coordinates").into_iter().for_each(prune);
    if json["coordinates"].as_array().is_none_or(Vec::is_empty) && json["geometries"].is_null() {
        return Ok(MultiPolygon::empty().into());
    }
    let shape = geojson::Geometry::from_json_value(json).and_then(Geometry::try_from);
    let shape: Geometry = shape.map_err(|cause| ImportError::Feature(number, cause.into()))?;
    let stray = shape.coords_iter().find(|at| at.x.abs() > 360.0 || at.y.abs() > 90.001);
    match stray {
        Some(at) => Err(ImportError::Projected(number, at.x, at.y)),
        None => Ok(shape),
    }
}

/// With longitudes that run on unbroken across the map.
fn features(json: &Json, bounds: Option<MapBounds>) -> Result<Vec<Feature<'_>>, ImportError> {
    let listed = match (json["features"].as_array(), json["type"].as_str()) {
        (Some(listed), _) => &listed[..],
        (None, None | Some("Topology")) => return Err(ImportError::NotGeoJson),
        (None, Some(_)) => std::slice::from_ref(json),
    };
    let read = |(number, json)| Ok(Feature { number, json, shape: shape_of(number, json)? });
    let mut all: Vec<_> = (1..).zip(listed).map(read).collect::<Result<_, ImportError>>()?;
    let corners: Vec<_> =
        all.iter().flat_map(|it| it.shape.coords_iter()).map(Into::into).collect();
    // Only a map of the Pacific needs it, and elsewhere it would tear shapes that are far from the box.
    let middle = bounds.map_or_else(|| middle_longitude(&corners), |it| it.rect().center().x);
    let about = if middle.abs() > 90.0 { 180.0_f64.copysign(middle) } else { 0.0 };
    for feature in &mut all {
        feature.shape.map_coords_in_place(|at| (longitude_near(at.x, about), at.y).into());
    }
    Ok(all)
}

/// What a file has, as it is sorted into provinces and their towns.
#[derive(Default)]
struct Sorting {
    /// By name, each with the number of features that make it.
    provinces: IndexMap<String, (MultiPolygon, usize)>,
    /// Each with what it is called.
    points: Vec<(Point, String)>,
    nameless: usize,
    notes: Vec<ImportNote>,
}

impl Sorting {
    fn add(&mut self, feature: &Feature, property: Option<&String>, choices: &PolygonChoices) {
        let bounds = choices.bounds;
        let Feature { number, json, shape } = feature;
        let name = property.and_then(|property| naming::text(json, property));
        let called = match &name {
            Some(name) => format!("\"{name}\" (feature {number})"),
            None => format!("feature {number}"),
        };
        if let Geometry::Point(point) = shape {
            return self.points.push((*point, called));
        }
        let mut whole = MultiPolygon(patches(shape));
        whole.0.retain(|patch| patch.unsigned_area() > 0.0);
        let is_cut =
            bounds.is_some_and(|it| !whole.coords_iter().all(|at| it.rect().contains(&at)));
        let kept = match bounds.filter(|_| is_cut) {
            Some(bounds) => whole.intersection(&bounds.rect().to_polygon()),
            None => whole.clone(),
        };
        let why_not = match shape {
            Geometry::LineString(_) | Geometry::MultiLineString(_) => Some(WhyLeftOut::Line),
            _ if whole.0.is_empty() => Some(WhyLeftOut::NoShape),
            _ if kept.0.is_empty() => Some(WhyLeftOut::OutsideBox),
            _ if kept.coords_iter().any(|at| at.y.abs() > LAST_LATITUDE) => Some(WhyLeftOut::Polar),
            _ => None,
        };
        if let Some(why) = why_not {
            return self.notes.push(ImportNote::LeftOut(called, why));
        }
        self.nameless += usize::from(name.is_none());
        let mut name = name.unwrap_or(format!("Province {number}"));
        if choices.keeps_apart && self.provinces.contains_key(&name) {
            let mut numbered = (2..).map(|count| format!("{name} {count}"));
            name = numbered.find(|it| !self.provinces.contains_key(it)).expect("one is free");
            self.notes.push(ImportNote::KeptApart(called, name.clone()));
        }
        self.notes.extend(is_cut.then(|| ImportNote::CutToBox(name.clone())));
        let (all, count) = self.provinces.entry(name).or_insert((MultiPolygon::empty(), 0));
        all.0.extend(kept);
        *count += 1;
    }
}

/// With the number of its patches that are too small to keep.
fn outline(shape: &MultiPolygon, tolerance: f64) -> (Outline, usize) {
    let ring = |ring: &LineString| -> Vec<LonLat> {
        ring.simplify(tolerance).coords().skip(1).map(|at| at.x_y()).collect()
    };
    let is_seen = |patch: &&Polygon| patch.unsigned_area() > tolerance * tolerance;
    let largest = shape.iter().max_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()));
    let kept: Vec<_> = shape.iter().filter(|it| is_seen(it) || Some(*it) == largest).collect();
    let rings = kept.iter().flat_map(|it| [it.exterior()].into_iter().chain(it.interiors()));
    (rings.map(ring).filter(|ring| ring.len() >= 3).collect(), shape.0.len() - kept.len())
}

impl MapImport {
    pub fn of_geojson(bytes: &[u8], choices: &PolygonChoices) -> Result<Self, ImportError> {
        let json: Json = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)?;
        let features = features(&json, choices.bounds)?;
        let areas = features.iter().filter(|it| !patches(&it.shape).is_empty());
        let areas: Vec<_> = areas.map(|it| it.json).collect();
        let properties = naming::properties(&areas, choices.name_from.as_deref())?;
        let mut sorting = Sorting::default();
        features.iter().for_each(|it| sorting.add(it, properties.first(), choices));
        let Sorting { provinces, mut points, nameless, notes: mut left_out } = sorting;

        let shapes: Vec<_> = provinces.values().map(|(shape, _)| shape).collect();
        let corners: LineString = shapes.iter().flat_map(|it| it.coords_iter()).collect();
        let bounds = corners.bounding_rect().ok_or(ImportError::NoPolygons)?;
        let corners: Vec<LonLat> = corners.into_iter().map(Into::into).collect();
        let tolerance = bounds.width().max(bounds.height()) * TOLERANCE;
        let mut islets = 0;
        let mut places = Vec::new();
        for (name, (shape, _)) in &provinces {
            let marked = points.iter().position(|(point, _)| shape.contains(point));
            let town =
                marked.map(|place| points.remove(place).0).or_else(|| shape.interior_point());
            let (outline, dropped) = outline(shape, tolerance);
            islets += dropped;
            places.push((name.clone(), town.expect("it encloses something").x_y(), outline));
        }
        let spare = |(_, called)| ImportNote::LeftOut(called, WhyLeftOut::SparePoint);
        left_out.extend(points.into_iter().map(spare));

        let is_real = !choices.own_coast && corners.iter().copied().all(is_covered);
        let backdrop = if is_real { Backdrop::Geography } else { Backdrop::Outlines };
        let mut import = Self::new(MapFrame::around(&corners, MARGIN / 3.0), backdrop, places)?;
        let ids = |pair: [usize; 2]| pair.map(|place| import.places[place].id.clone());
        import.touching = contacts::touching(&shapes).into_iter().map(ids).collect();

        let merged = provinces.iter().filter(|(_, (_, count))| *count > 1);
        let notes = &mut import.notes;
        let named = properties.split_first();
        notes.extend(named.map(|(first, rest)| ImportNote::NamedBy(first.clone(), rest.into())));
        notes.extend((nameless > 0).then_some(ImportNote::Numbered(nameless)));
        notes.extend(merged.map(|(name, (_, count))| ImportNote::Merged(name.clone(), *count)));
        notes.extend(left_out);
        notes.extend((islets > 0).then_some(ImportNote::Islets(islets)));
        notes.extend((!is_real).then_some(ImportNote::OwnCoast));
        import.name_properties = properties;
        Ok(import)
    }
}
