//! The towns of the world that can be found by name.

use std::fmt;
use std::sync::LazyLock;

use flate2::read::GzDecoder;

use crate::atlas::LonLat;
use crate::model::slug_of;
use crate::scenario::geo_file;

/// A town that has a name of the period is ranked as if it were at least this large, in thousands.
const HISTORIC: u32 = 150;

#[derive(Debug)]
pub struct KnownTown {
    /// That of the period, where one is known.
    pub name: String,
    pub at: LonLat,
    pub country: String,
    /// Its usual names and then its others, as they are compared.
    keys: [Vec<String>; 2],
    weight: u32,
}

pub(super) fn key(name: &str) -> String {
    slug_of(&deunicode::deunicode(name))
}

/// The most important first.
pub fn known_towns() -> &'static [KnownTown] {
    static TOWNS: LazyLock<Vec<KnownTown>> = LazyLock::new(|| {
        let rows = csv::Reader::from_reader(GzDecoder::new(geo_file("towns.csv.gz")));
        let rows = rows.into_deserialize().map(|row| row.expect("the shipped towns are CSV"));
        let mut towns: Vec<_> = rows.map(KnownTown::of).collect();
        towns.sort_by_key(|town| std::cmp::Reverse(town.weight));
        towns
    });
    &TOWNS
}

/// Those of a name. Other names count only where none has it for its usual one.
pub(super) fn called(name: &str, among: &[&'static KnownTown]) -> Vec<&'static KnownTown> {
    let wanted = key(name);
    let by = |rank: usize| -> Vec<_> {
        among.iter().copied().filter(|town| town.keys[rank].contains(&wanted)).collect()
    };
    Some(by(0)).filter(|usual| !usual.is_empty()).unwrap_or_else(|| by(1))
}

/// One whose name is a slip of the pen away.
pub(super) fn misspelt(name: &str, among: &[&'static KnownTown]) -> Option<&'static KnownTown> {
    let wanted = key(name);
    let slips = |town: &KnownTown| {
        town.keys[0].iter().map(|known| strsim::damerau_levenshtein(known, &wanted)).min()
    };
    let nearest = among.iter().filter_map(|town| Some((slips(town)?, *town))).min_by_key(|it| it.0);
    nearest.filter(|(slips, _)| *slips <= wanted.len().div_ceil(4)).map(|(_, town)| town)
}

impl KnownTown {
    fn of(row: (String, String, f64, f64, String, u32)) -> Self {
        let (names, others, lon, lat, country, thousands) = row;
        let keys = |all: &str| all.split('|').map(key).filter(|it| !it.is_empty()).collect();
        Self {
            name: names.rsplit('|').next().unwrap_or_default().into(),
            at: (lon, lat),
            country,
            keys: [keys(&names), keys(&others)],
            weight: thousands + if names.contains('|') { HISTORIC } else { 0 },
        }
    }
}

impl fmt::Display for KnownTown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, country, at: (lon, lat), .. } = self;
        write!(f, "{name} in {country} (lon {lon:.2}, lat {lat:.2})")
    }
}
