//! What a new campaign's map is made from.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align2, ComboBox, Rect, Slider, Ui};

use super::globe::Globe;
use super::preview::Preview;
use crate::app::file_dialog::{self, FileChoice};
use crate::app::theme::{self, INK};
use crate::app::widgets::{self, aside};
use crate::atlas::{Backdrop, MOST_SQUARES_ACROSS};
use crate::report::umpire::{Spreadsheet, places, spreadsheet};
use crate::report::words;
use crate::scenario::read_within_limit;
use crate::scenario::survey::{ImportNote, MapImport, NewMap, PolygonChoices};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Towns,
    List,
    Polygons,
    Picture,
    Grid,
}

/// Each with its name, what it is, and the endings of its files.
const KINDS: [(Kind, &str, &str, &[&str]); 5] = [
    (
        Kind::Towns,
        "The world",
        "Drag a box on the map, and tick its towns. The wheel zooms, and the right button drags the map.",
        &[],
    ),
    (
        Kind::List,
        "My towns",
        "A spreadsheet or a text file with a town to a row. One with no latitude and longitude is looked up by its name.",
        &["txt"],
    ),
    (
        Kind::Polygons,
        "GeoJSON",
        "A file of provinces, as QGIS, geojson.io and public collections of maps have them.",
        &["geojson", "json"],
    ),
    (
        Kind::Picture,
        "A picture",
        "A scan or a drawing, as JPEG or PNG. Its towns and roads are then placed on it in the editor.",
        &["jpg", "jpeg", "png"],
    ),
    (
        Kind::Grid,
        "A grid",
        "Squares of open country. Forests, mountains, towns, roads and rivers are then put on it in the editor.",
        &[],
    ),
];

#[derive(Clone, Copy)]
struct GridSize {
    columns: u8,
    rows: u8,
    kilometres: u16,
}

pub(super) struct MapSource {
    kind: Kind,
    globe: Globe,
    /// With what it was chosen as.
    file: Option<(Kind, PathBuf)>,
    choice: FileChoice,
    polygons: PolygonChoices,
    /// Polygons are cut to the box on the globe.
    is_boxed: bool,
    /// Left alone, towns get roads and polygons do not.
    has_roads: Option<bool>,
    grid: GridSize,
}

/// A map, with the properties that could name its provinces.
pub(super) type Drawn = (NewMap, Vec<String>);

impl Default for MapSource {
    fn default() -> Self {
        Self {
            kind: Kind::Towns,
            globe: Globe::default(),
            file: None,
            choice: FileChoice::default(),
            polygons: PolygonChoices::default(),
            is_boxed: false,
            has_roads: None,
            grid: GridSize { columns: 9, rows: 7, kilometres: 10 },
        }
    }
}

fn endings(kind: Kind) -> Vec<&'static str> {
    let own = KINDS.iter().find(|it| it.0 == kind).map_or(&[][..], |it| it.3);
    [own, if kind == Kind::List { &spreadsheet::ENDINGS } else { &[] }].concat()
}

impl MapSource {
    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|(kind, _)| *kind == self.kind).map(|(_, path)| path)
    }

    fn has_roads(&self) -> bool {
        self.has_roads.unwrap_or(self.kind != Kind::Polygons)
    }

    pub fn lack(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Towns if self.globe.bounds.is_none() => Some("drag a box on the map"),
            Kind::Towns => (self.globe.ticked().len() < 2).then_some("tick two towns or more"),
            Kind::Grid => None,
            _ => self.path().is_none().then_some("choose a file"),
        }
    }

    /// The work of reading and drawing it.
    pub fn job(&self) -> impl FnOnce() -> Result<Drawn, String> + Send + use<> {
        let Self { kind, grid, .. } = *self;
        let path = self.path().cloned().unwrap_or_default();
        let towns = self.globe.ticked();
        let sheet = self.globe.sheet();
        let polygons = PolygonChoices {
            bounds: self.globe.bounds.filter(|_| self.is_boxed),
            ..self.polygons.clone()
        };
        let has_roads = self.has_roads();
        let file = path.file_name().map(|name| format!("{}: ", name.display()));
        let draw = move || -> anyhow::Result<Drawn> {
            let mut import = match kind {
                Kind::Towns => MapImport::of_towns(towns, sheet)?,
                Kind::List => MapImport::of_towns(places::read(&Spreadsheet::open(&path)?)?, None)?,
                Kind::Polygons => MapImport::of_geojson(&read_within_limit(&path)?, &polygons)?,
                Kind::Picture => MapImport::of_picture(&read_within_limit(&path)?, Vec::new())?,
                Kind::Grid => {
                    return Ok((
                        NewMap::of_squares(grid.columns, grid.rows, grid.kilometres)?,
                        Vec::new(),
                    ));
                }
            };
            import.has_roads = has_roads;
            let properties = import.name_properties.clone();
            Ok((import.draw()?, properties))
        };
        || {
            draw().map_err(|cause| match file {
                Some(file) => format!("{file}{cause}"),
                None => words::sentence(&cause.to_string()),
            })
        }
    }

    /// A file that is dropped says by its ending what it is.
    fn take_files(&mut self, ui: &Ui) {
        let chosen = self.choice.take(ui.ctx()).pop();
        let Some(path) = chosen.or(file_dialog::dropped(ui.ctx()).pop()) else { return };
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let kind = KINDS.iter().map(|it| it.0).find(|kind| endings(*kind).contains(&&*ending));
        self.kind = kind.unwrap_or(self.kind);
        self.file = Some((self.kind, path));
        self.polygons = PolygonChoices::default();
    }

    pub fn panel(&mut self, ui: &mut Ui) {
        self.take_files(ui);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 7.0;
            for (kind, name, ..) in KINDS {
                if ui
                    .add(
                        widgets::plain(name)
                            .min_size(egui::vec2(60.0, 30.0))
                            .selected(self.kind == kind),
                    )
                    .clicked()
                {
                    self.kind = kind;
                }
            }
        });
        let Some((_, name, about, _)) = KINDS.iter().find(|it| it.0 == self.kind) else { return };
        ui.label(aside(*about));
        ui.add_space(4.0);
        match self.kind {
            Kind::Towns => self.globe.towns(ui),
            Kind::Grid => {
                let most = MOST_SQUARES_ACROSS as u8;
                ui.spacing_mut().slider_width = 200.0;
                ui.add(Slider::new(&mut self.grid.columns, 2..=most).text("squares across"));
                ui.add(Slider::new(&mut self.grid.rows, 2..=most).text("squares down"));
                ui.add(Slider::new(&mut self.grid.kilometres, 2..=100).text("km to a square"));
            }
            kind => {
                ui.horizontal(|ui| {
                    if ui.add(widgets::plain("Choose a file…")).clicked() {
                        self.choice.ask_for_one(file_dialog::dialog("A map", name, &endings(kind)));
                    }
                    let name = self.path().and_then(|path| path.file_name());
                    ui.label(
                        name.map_or("Or drop it on the window.".into(), |it| it.to_string_lossy()),
                    );
                });
                if kind == Kind::Polygons {
                    ui.checkbox(
                        &mut self.is_boxed,
                        "Only the part within a box, dragged on the map",
                    );
                }
            }
        }
    }

    /// What can be changed once the map has been seen. Returns whether it must be drawn again.
    pub fn second_thoughts(&mut self, ui: &mut Ui, preview: &Preview) -> bool {
        let before = (self.polygons.clone(), self.has_roads());
        if let Some(used) = preview.properties.first() {
            ui.horizontal(|ui| {
                ui.label("Name the provinces by");
                ComboBox::from_id_salt("property").selected_text(used).height(340.0).show_ui(
                    ui,
                    |ui| {
                        for property in &preview.properties {
                            ui.selectable_value(
                                &mut self.polygons.name_from,
                                Some(property.clone()),
                                property,
                            );
                        }
                    },
                );
            });
        }
        let has_merged = preview.map.notes.iter().any(|it| matches!(it, ImportNote::Merged(..)));
        if self.kind == Kind::Polygons && (has_merged || self.polygons.keeps_apart) {
            ui.checkbox(&mut self.polygons.keeps_apart, "Keep provinces of one name apart");
        }
        let has_a_choice =
            preview.map.atlas.plan.backdrop == Backdrop::Geography || self.polygons.own_coast;
        if self.kind == Kind::Polygons && has_a_choice {
            ui.checkbox(&mut self.polygons.own_coast, "All that the provinces leave out is sea");
        }
        if ![Kind::Grid, Kind::Picture].contains(&self.kind) {
            let mut has_roads = self.has_roads();
            let tick = ui.checkbox(&mut has_roads, "Armies keep to roads");
            if tick.on_hover_text("Otherwise they may cross any border.").changed() {
                self.has_roads = Some(has_roads);
            }
        }
        before != (self.polygons.clone(), self.has_roads())
    }

    pub fn canvas(&mut self, window: &mut Ui, rect: Rect) {
        if self.kind == Kind::Towns || (self.kind == Kind::Polygons && self.is_boxed) {
            return self.globe.show(window, rect, self.kind == Kind::Towns);
        }
        let words = "“Next” shows the map before anything is written.";
        window.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            words,
            theme::italic(20.0),
            INK,
        );
    }
}
