//! A first plan for a map, from a list of towns, from GeoJSON or from a picture.

mod picture;
mod polygons;
mod towns;
mod trouble;

pub use towns::{ListedTown, MapBounds};
pub use trouble::ImportError;

use super::draft::{Address, Edit, EditError, LinkKind, fresh_id, point, rings};
use super::opening::IdTable;
use super::ron_document::quoted;
use super::{ROOT_FILE, atlas_of, reach};
use crate::atlas::{Backdrop, LonLat, MapFrame, Outline};
use crate::model::{Id, LONGEST_NAME, ProvinceId};

const MOST_PLACES: usize = 2000;
/// The room around the places, as a share of the map's size.
const MARGIN: f64 = 0.12;
/// The towns of the starter's two armies, as its files name them.
const CAMPS: [&[&str]; 2] = [&["charleroi"], &["brussels", "nivelles"]];

struct ImportedPlace {
    id: String,
    name: String,
    at: LonLat,
    outline: Outline,
}

pub struct MapImport {
    frame: MapFrame,
    backdrop: Backdrop,
    places: Vec<ImportedPlace>,
    /// As a JPEG.
    pub(super) picture: Option<Vec<u8>>,
    /// Kilometres across each, for a map that is played on hexes.
    pub hexes: Option<u16>,
}

impl MapImport {
    fn new(
        frame: MapFrame,
        backdrop: Backdrop,
        found: Vec<(String, LonLat, Outline)>,
    ) -> Result<Self, ImportError> {
        if !(2..=MOST_PLACES).contains(&found.len()) {
            return Err(ImportError::Places(found.len()));
        }
        if frame.kilometres.0.max(frame.kilometres.1) > 8000 {
            return Err(ImportError::TooWide);
        }
        let mut places = Vec::<ImportedPlace>::new();
        for (name, at, outline) in found {
            let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
            if name.chars().count() > LONGEST_NAME {
                return Err(ImportError::LongName(name));
            }
            let id = fresh_id(&name, |id| id == "beyond" || places.iter().any(|it| it.id == id));
            places.push(ImportedPlace { id, name, at, outline });
        }
        Ok(Self { frame, backdrop, places, picture: None, hexes: None })
    }

    fn distance(&self, a: usize, b: usize) -> u64 {
        let [a, b] = [a, b].map(|it| self.frame.project(self.places[it].at));
        ((a.0 - b.0).hypot(a.1 - b.1) * 1000.0) as u64
    }

    /// The shortest pairs that would make one of these groups of places.
    fn joins(&self, mut groups: Vec<Vec<usize>>) -> Vec<[&str; 2]> {
        let mut joined = groups.remove(0);
        let mut joins = Vec::new();
        // For each group, its nearest pair with those joined so far.
        let mut nearest = vec![(u64::MAX, 0, 0); groups.len()];
        while !groups.is_empty() {
            for (group, best) in groups.iter().zip(&mut nearest) {
                let pairs = joined.iter().flat_map(|a| group.iter().map(move |b| (*a, *b)));
                *best = pairs.map(|(a, b)| (self.distance(a, b), a, b)).fold(*best, Ord::min);
            }
            let next = (0..groups.len()).min_by_key(|it| nearest[*it]).unwrap_or_default();
            let (_, a, b) = nearest.remove(next);
            joins.push([a, b].map(|it| &*self.places[it].id));
            joined = groups.remove(next);
        }
        joins
    }

    /// The text of a `map.ron`.
    pub(super) fn plan(&self) -> String {
        let MapFrame { centre, parallels, kilometres } = self.frame;
        let mut lines = vec![format!(
            "frame: (centre: {centre:?}, parallels: {parallels:?}, kilometres: {kilometres:?}),"
        )];
        lines.extend(
            (self.backdrop != Backdrop::Geography)
                .then(|| format!("backdrop: {:?},", self.backdrop)),
        );
        lines.extend(self.hexes.map(|kilometres| format!("hexes: {kilometres},")));
        lines.push("provinces: [".into());
        for ImportedPlace { id, name, at, outline } in &self.places {
            let shape = if outline.is_empty() {
                String::new()
            } else {
                format!(", outline: {}", rings(outline))
            };
            let entry = format!(
                "(id: \"{id}\", name: {}, at: {}, spires: 2{shape}),",
                quoted(name),
                point(*at)
            );
            lines.extend(entry.lines().map(|line| format!("    {line}")));
        }
        lines.push("],".into());
        if self.backdrop == Backdrop::Geography && !self.places[0].outline.is_empty() {
            lines.push(r##"scenery: [(id: "beyond", wash: "#E4DAC0", rest: true)],"##.into());
        }
        if self.picture.is_some() && self.hexes.is_none() {
            let roads = self.joins((0..self.places.len()).map(|it| vec![it]).collect());
            lines.push("roads: [".into());
            lines.extend(roads.iter().map(|[a, b]| format!("    (\"{a}\", \"{b}\"),")));
            lines.push("],".into());
        }
        let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
        let head = "// Positions are (longitude, latitude). `bivouac edit` draws the map again as they change; without it,\n// run `bivouac atlas` on this folder.";
        format!("{head}\n(\n{body})\n")
    }
}

/// Joins a new map's islands to its mainland, and sets the starter's armies at its two far ends.
pub(super) fn settle(edit: &mut Edit, survey: &MapImport, name: &str) -> Result<(), EditError> {
    let atlas = atlas_of(&edit.files)?;
    let numbers = (0..=u16::MAX).map(|it| ProvinceId::from(Id(it)));
    let names =
        IdTable::of("province", atlas.plan.provinces.iter().map(|it| &it.id).zip(numbers.clone()));
    let all: Vec<_> = numbers.take(survey.places.len()).collect();
    let islands = reach::islands(&all, &reach::roads(&atlas, &names), |_, _| true);
    let islands: Vec<Vec<_>> = islands
        .iter()
        .map(|it| it.iter().map(|at| usize::from(Id::from(*at).0)).collect())
        .collect();
    let furthest = |from| islands[0].iter().copied().max_by_key(|to| survey.distance(from, *to));
    let first = furthest(islands[0][0]).unwrap_or_default();
    let second = furthest(first).filter(|it| *it != first).unwrap_or(usize::from(first == 0));
    for [a, b] in survey.joins(islands) {
        edit.link(a, b, LinkKind::Strait)?;
    }

    let root = Address::of(ROOT_FILE);
    let camps = [first, second].map(|it| &survey.places[it]);
    for file in edit.root()?.forces.iter().map(|it| &***it).chain([ROOT_FILE]) {
        let text = String::from_utf8_lossy(&edit.files[file]).into_owned();
        let moved =
            |part| CAMPS.iter().position(|it| it.contains(&part)).map_or(part, |it| &camps[it].id);
        edit.put(file, text.split('"').map(moved).collect::<Vec<_>>().join("\"").into());
    }
    let about = format!("France marches from {} on {}.", camps[0].name, camps[1].name);
    edit.set(&root.field("name"), &quoted(&name.chars().take(LONGEST_NAME).collect::<String>()))?;
    edit.set(&root.field("about"), &quoted(&about))?;
    edit.set(&root.field("turns"), "20")?;
    edit.choose(&root.field("hexes"), &survey.hexes.is_some().to_string(), "false")
}
