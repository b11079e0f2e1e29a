//! A map that is grown from towns. One with no position is looked up by its name.

use std::str::FromStr;

use geo::Rect;

use super::gazetteer::{KnownTown, called, known_towns, misspelt};
use super::trouble::{ImportError, Unplaced, WhyUnplaced};
use super::{ImportNote, MARGIN, MapImport};
use crate::atlas::build::is_covered;
use crate::atlas::{Backdrop, LonLat, MapFrame, is_on_globe, kilometres_between, longitude_near};

/// Towns further apart than this are not taken to be of one campaign, in kilometres.
const FAR: f64 = 2500.0;
/// Nor is a town that far from a position the one that is meant.
const NEAR: f64 = 30.0;

/// A row of a list of places.
pub struct ListedTown {
    pub row: usize,
    pub name: String,
    pub at: Option<(f64, f64)>,
}

/// The south-west corner, then the north-east.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapBounds(pub LonLat, pub LonLat);

impl FromStr for MapBounds {
    type Err = ImportError;

    fn from_str(text: &str) -> Result<Self, ImportError> {
        let edges: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        let Ok(&[west, south, east, north]) = edges.as_deref() else {
            return Err(ImportError::NotABox);
        };
        let crosses_180 = west > 90.0 && east < -90.0;
        let east = if crosses_180 { east + 360.0 } else { east };
        let corners = [(west, south), (east, north)];
        let is_a_box = west < east && south < north && corners.into_iter().all(is_on_globe);
        is_a_box.then_some(Self(corners[0], corners[1])).ok_or(ImportError::NotABox)
    }
}

impl MapBounds {
    pub fn holds(self, (lon, lat): LonLat) -> bool {
        let lon = longitude_near(lon, self.rect().center().x);
        (self.0.0..=self.1.0).contains(&lon) && (self.0.1..=self.1.1).contains(&lat)
    }

    pub(super) fn rect(self) -> Rect {
        Rect::new(self.0, self.1)
    }

    /// The ends and the middle of its north and south edges.
    pub(super) fn rim(self) -> Vec<LonLat> {
        let Self((west, south), (east, north)) = self;
        [west, (west + east) / 2.0, east].map(|lon| [(lon, south), (lon, north)]).concat()
    }
}

/// The towns that a list's names may mean: those of Europe, unless it plainly lies elsewhere.
fn within_reach(listed: &[ListedTown], bounds: Option<MapBounds>) -> Vec<&'static KnownTown> {
    let all = known_towns().iter();
    if let Some(bounds) = bounds {
        return all.filter(|town| bounds.holds(town.at)).collect();
    }
    let world: Vec<_> = all.clone().collect();
    let europe: Vec<_> = all.clone().filter(|town| is_covered(town.at)).collect();
    let abroad = listed.iter().filter_map(|town| match town.at {
        Some(at) => (!is_covered(at)).then(|| vec![at]),
        None if !called(&town.name, &europe).is_empty() => None,
        None => Some(called(&town.name, &world).iter().map(|it| it.at).collect()),
    });
    // The name that leaves the least doubt says where the rest are.
    match abroad.filter(|places| !places.is_empty()).min_by_key(Vec::len) {
        Some(places) => {
            let is_near = |at| places.iter().any(|it| kilometres_between(*it, at) < FAR);
            all.filter(|town| is_near(town.at)).collect()
        }
        None => europe,
    }
}

fn look_up(name: &str, among: &[&'static KnownTown]) -> Result<&'static KnownTown, WhyUnplaced> {
    match called(name, among)[..] {
        [town] => Ok(town),
        [] => Err(match misspelt(name, among) {
            Some(town) => WhyUnplaced::Misspelt(town.name.clone()),
            None => WhyUnplaced::Unknown,
        }),
        ref several => {
            Err(WhyUnplaced::Ambiguous(several.iter().map(|it| it.to_string()).collect()))
        }
    }
}

/// Whether a position would be the town's own, or among the others, if it were read the other way round.
fn seems_swapped(name: &str, at: LonLat, listed: &[ListedTown]) -> bool {
    let swapped = (at.1, at.0);
    let others = listed.iter().filter_map(|town| town.at).filter(|other| *other != at);
    let gap = |from| others.clone().map(|to| kilometres_between(from, to)).fold(f64::MAX, f64::min);
    let there = known_towns().iter().filter(|town| (town.at.1 - swapped.1).abs() < 1.0);
    let there: Vec<_> = there.filter(|town| kilometres_between(town.at, swapped) < NEAR).collect();
    let is_known_there =
        kilometres_between(at, swapped) > 3.0 * NEAR && !called(name, &there).is_empty();
    is_known_there || (gap(at) > FAR && gap(swapped) < FAR / 4.0)
}

impl MapImport {
    pub fn of_towns(
        listed: Vec<ListedTown>,
        bounds: Option<MapBounds>,
    ) -> Result<Self, ImportError> {
        if listed.len() > super::MOST_PLACES {
            return Err(ImportError::Places(listed.len()));
        }
        let known = within_reach(&listed, bounds);
        let mut found = Vec::<(String, LonLat, _)>::new();
        let mut notes = Vec::new();
        let mut faults = Vec::new();
        for ListedTown { row, name, at } in &listed {
            let placed = match *at {
                Some(at) if !is_on_globe(at) => Err(WhyUnplaced::OffGlobe),
                Some(at) if seems_swapped(name, at, &listed) => Err(WhyUnplaced::Swapped),
                Some(at) if bounds.is_some_and(|it| !it.holds(at)) => Err(WhyUnplaced::OutsideBox),
                Some(at) => Ok(at),
                None => look_up(name, &known).map(|town| {
                    notes.push(ImportNote::LookedUp(name.clone(), town.to_string()));
                    town.at
                }),
            };
            let placed = placed.and_then(|at| match found.iter().find(|it| it.1 == at) {
                Some(twin) => Err(WhyUnplaced::OnTopOf(twin.0.clone())),
                None => Ok(at),
            });
            match placed {
                Ok(at) => found.push((name.clone(), at, Vec::new())),
                Err(why) => faults.push(Unplaced { row: *row, name: name.clone(), why }),
            }
        }
        if !faults.is_empty() {
            return Err(ImportError::Towns(faults));
        }
        let (points, margin) = match bounds {
            Some(bounds) => (bounds.rim(), 0.0),
            None => (found.iter().map(|it| it.1).collect(), MARGIN),
        };
        let is_fine = points.iter().copied().all(is_covered);
        let backdrop = if is_fine { Backdrop::Geography } else { Backdrop::World };
        let mut import = Self::new(MapFrame::around(&points, margin), backdrop, found)?;
        import.notes.extend(notes);
        import.notes.extend((!is_fine).then_some(ImportNote::CoarseGround));
        Ok(import)
    }
}
