//! Towns within the shipped geography. One with no position is looked up by its name.

use std::str::FromStr;

use flate2::read::GzDecoder;

use super::trouble::{ImportError, Unplaced, WhyUnplaced};
use super::{MARGIN, MapImport};
use crate::atlas::build::is_covered;
use crate::atlas::{Backdrop, LonLat, MapFrame};
use crate::model::{nearest, slug_of};
use crate::scenario::shipped;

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
    type Err = ImportError;

    fn from_str(text: &str) -> Result<Self, ImportError> {
        let edges: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        match edges.as_deref() {
            Ok(&[west, south, east, north]) if west < east && south < north => {
                let bounds = Self((west, south), (east, north));
                (is_covered(bounds.0) && is_covered(bounds.1))
                    .then_some(bounds)
                    .ok_or(ImportError::BoxBeyondData)
            }
            _ => Err(ImportError::NotABox),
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
    pub fn of_towns(
        listed: Vec<ListedTown>,
        bounds: Option<MapBounds>,
    ) -> Result<Self, ImportError> {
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
                    Err(near.map_or(WhyUnplaced::Unknown, |it| WhyUnplaced::Misspelt(it.into())))
                }
                _ => Err(WhyUnplaced::Ambiguous),
            }
        };
        let mut found = Vec::<(String, LonLat, _)>::new();
        let mut faults = Vec::new();
        for ListedTown { row, name, at } in listed {
            let placed = at.map_or_else(|| look_up(&name), Ok).and_then(|at| match () {
                () if !is_covered(at) => Err(WhyUnplaced::BeyondData),
                () if bounds.is_some_and(|it| !it.holds(at)) => Err(WhyUnplaced::OutsideBox),
                () => match found.iter().find(|it| it.1 == at) {
                    Some(twin) => Err(WhyUnplaced::OnTopOf(twin.0.clone())),
                    None => Ok(at),
                },
            });
            match placed {
                Ok(at) => found.push((name, at, Vec::new())),
                Err(why) => faults.push(Unplaced { row, name, why }),
            }
        }
        if !faults.is_empty() {
            return Err(ImportError::Towns(faults));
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
