//! Towns within the shipped geography. One with no position is looked up by its name.

use std::str::FromStr;

use flate2::read::GzDecoder;

use super::{MARGIN, MapImport};
use crate::atlas::build::is_covered;
use crate::atlas::{Backdrop, LonLat, MapFrame};
use crate::model::{nearest, slug_of};
use crate::scenario::shipped;

const BEYOND_DATA: &str =
    "is outside the shipped geography, which has longitudes -12 to 50 and latitudes 27 to 66";

/// A row of a list of places.
pub struct ListedTown {
    pub row: usize,
    pub name: String,
    pub at: Option<(f64, f64)>,
}

/// The south-west corner, then the north-east.
#[derive(Clone, Copy, Debug)]
pub struct MapBounds(LonLat, LonLat);

impl FromStr for MapBounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let edges: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        match edges.as_deref() {
            Ok(&[west, south, east, north]) if west < east && south < north => {
                let bounds = Self((west, south), (east, north));
                (is_covered(bounds.0) && is_covered(bounds.1))
                    .then_some(bounds)
                    .ok_or(format!("this {BEYOND_DATA}"))
            }
            _ => Err("write WEST,SOUTH,EAST,NORTH in degrees, like 10.5,47.5,17,49.5".into()),
        }
    }
}

impl MapBounds {
    fn holds(self, (lon, lat): LonLat) -> bool {
        (self.0.0..=self.1.0).contains(&lon) && (self.0.1..=self.1.1).contains(&lat)
    }
}

fn key(name: &str) -> String {
    slug_of(&deunicode::deunicode(name))
}

/// Each town's usual names, its other ones, and its position.
fn gazetteer() -> Vec<([Vec<String>; 2], LonLat)> {
    let packed = shipped("geo/towns.csv.gz").expect("the open data is shipped");
    let rows = csv::Reader::from_reader(GzDecoder::new(packed)).into_deserialize();
    let town = |(names, others, lon, lat): (String, String, f64, f64)| {
        (
            [names, others]
                .map(|all| all.split('|').map(key).filter(|it| !it.is_empty()).collect()),
            (lon, lat),
        )
    };
    rows.map(|row| town(row.expect("the shipped towns are CSV"))).collect()
}

impl MapImport {
    pub fn of_towns(listed: Vec<ListedTown>, bounds: Option<MapBounds>) -> Result<Self, String> {
        let mut known = gazetteer();
        known.retain(|(_, at)| bounds.is_none_or(|it| it.holds(*at)));
        let look_up = |name: &str| {
            let wanted = key(name);
            let called =
                |rank: usize| known.iter().filter(|it| it.0[rank].contains(&wanted)).collect();
            match &[0, 1]
                .map(called)
                .into_iter()
                .find(|it: &Vec<_>| !it.is_empty())
                .unwrap_or_default()[..]
            {
                [(_, at)] => Ok(*at),
                [] => {
                    let near =
                        nearest(&wanted, known.iter().flat_map(|it| &it.0[0]).map(|it| &**it));
                    let near = near
                        .map(|it| format!("; did you mean \"{it}\"? If not, give"))
                        .unwrap_or(", so give".into());
                    Err(format!("is not a town that is known here{near} its `lon` and `lat`"))
                }
                _ => Err("is the name of several towns, so give its `lon` and `lat`, or a `--box`"
                    .into()),
            }
        };
        let (mut found, mut faults) = (Vec::<(String, LonLat, _)>::new(), Vec::new());
        for ListedTown { row, name, at } in listed {
            let placed = at.map_or_else(|| look_up(&name), Ok).and_then(|at| match () {
                () if !is_covered(at) => {
                    Err(format!("{BEYOND_DATA}; are `lon` and `lat` the right way round?"))
                }
                () if bounds.is_some_and(|it| !it.holds(at)) => Err("is outside the box".into()),
                () => match found.iter().find(|it| it.1 == at) {
                    Some(twin) => Err(format!("is in the same place as \"{}\"", twin.0)),
                    None => Ok(at),
                },
            });
            match placed {
                Ok(at) => found.push((name, at, Vec::new())),
                Err(cause) => faults.push(format!("row {row}: \"{name}\" {cause}")),
            }
        }
        if !faults.is_empty() {
            return Err(faults.join("\n"));
        }
        let frame = match bounds {
            Some(MapBounds((west, south), (east, north))) => {
                let edge = |lon| [(lon, south), (lon, north)];
                MapFrame::around([west, (west + east) / 2.0, east].map(edge).as_flattened(), 0.0)
            }
            None => MapFrame::around(&found.iter().map(|it| it.1).collect::<Vec<_>>(), MARGIN),
        };
        Self::new(frame, Backdrop::Geography, found)
    }
}
