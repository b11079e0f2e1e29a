//! A first plan for a map, from a list of towns, from GeoJSON, from a picture or as a grid.

mod contacts;
mod gazetteer;
mod naming;
mod new_map;
mod notes;
mod picture;
mod polygons;
mod towns;
mod trouble;

pub use gazetteer::{KnownTown, known_towns};
pub use new_map::{NewMap, proposed_roads};
pub use notes::{ImportNote, WhyLeftOut};
pub use polygons::PolygonChoices;
pub use towns::{ListedTown, MapBounds};
pub use trouble::ImportError;

use super::draft::{fresh_id, point, rings};
use super::ron_document::quoted;
use crate::atlas::{Backdrop, LonLat, MapFrame, Outline};
use crate::model::LONGEST_NAME;

const MOST_PLACES: usize = 2000;
const WIDEST_KM: u16 = 8000;
/// The room around the places, as a share of the map's size.
const MARGIN: f64 = 0.12;
/// The id of the land that polygons leave out.
const BEYOND: &str = "beyond";

#[derive(Clone)]
struct ImportedPlace {
    id: String,
    name: String,
    at: LonLat,
    outline: Outline,
}

#[derive(Clone)]
pub struct MapImport {
    frame: MapFrame,
    backdrop: Backdrop,
    places: Vec<ImportedPlace>,
    /// Pairs of ids whose polygons share a border in the designer's file.
    touching: Vec<[String; 2]>,
    /// As a JPEG.
    picture: Option<Vec<u8>>,
    notes: Vec<ImportNote>,
    /// The properties of a GeoJSON file that could name its provinces, the one that does first.
    pub name_properties: Vec<String>,
    /// Kilometres across each, for a map that is played on hexes.
    pub hexes: Option<u16>,
    /// Roads are proposed, and armies keep to them.
    pub has_roads: bool,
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
        if frame.kilometres.0.max(frame.kilometres.1) > WIDEST_KM {
            return Err(ImportError::TooWide);
        }
        let mut places = Vec::<ImportedPlace>::new();
        let mut notes = Vec::new();
        for (name, at, outline) in found {
            let whole = name.split_whitespace().collect::<Vec<_>>().join(" ");
            let name: String = whole.chars().take(LONGEST_NAME).collect();
            notes.extend((name != whole).then_some(ImportNote::Shortened(whole)));
            let id = fresh_id(&name, |id| id == BEYOND || places.iter().any(|it| it.id == id));
            places.push(ImportedPlace { id, name, at, outline });
        }
        Ok(Self {
            frame,
            backdrop,
            places,
            touching: Vec::new(),
            picture: None,
            notes,
            name_properties: Vec::new(),
            hexes: None,
            has_roads: false,
        })
    }

    /// The text of a `map.ron`, with nothing yet to join its places.
    fn plan(&self) -> String {
        let mut lines = Vec::new();
        if self.backdrop != Backdrop::Geography {
            lines.push(format!("backdrop: {:?},", self.backdrop));
        }
        lines.extend(self.hexes.map(|kilometres| format!("hexes: {kilometres},")));
        lines.push("provinces: [".into());
        for ImportedPlace { id, name, at, outline } in &self.places {
            let shape = match outline.is_empty() {
                true => String::new(),
                false => format!(", outline: {}", rings(outline)),
            };
            let entry = format!(
                "(id: \"{id}\", name: {}, at: {}, spires: 2{shape}),",
                quoted(name),
                point(*at)
            );
            lines.extend(entry.lines().map(|line| format!("    {line}")));
        }
        lines.push("],".into());
        if self.backdrop == Backdrop::Geography && self.is_of_polygons() {
            lines.push(format!(r##"scenery: [(id: "{BEYOND}", wash: "#E4DAC0", rest: true)],"##));
        }
        plan_text(self.frame, &lines)
    }

    fn is_of_polygons(&self) -> bool {
        self.places.iter().any(|place| !place.outline.is_empty())
    }
}

fn plan_text(frame: MapFrame, fields: &[String]) -> String {
    let MapFrame { centre, parallels, kilometres } = frame;
    let frame = format!(
        "frame: (centre: {centre:?}, parallels: {parallels:?}, kilometres: {kilometres:?}),"
    );
    let body: String = [&frame].into_iter().chain(fields).map(|it| format!("    {it}\n")).collect();
    let head = "// Positions are (longitude, latitude). `bivouac edit` draws the map again as they change; without it,\n// run `bivouac atlas` on this folder.";
    format!("{head}\n(\n{body})\n")
}

/// The sheet of a map that has no place on the globe.
fn invented_frame(kilometres: (u16, u16)) -> MapFrame {
    let kilometres = (kilometres.0.max(50), kilometres.1.max(50));
    MapFrame { centre: (0.0, 45.0), parallels: (43.0, 47.0), kilometres }
}
