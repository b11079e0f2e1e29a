//! Painting provinces with an owner, a region, a terrain or a worth.

use std::collections::BTreeSet;

use bevy_egui::egui::ecolor::HsvaGamma;
use bevy_egui::egui::{Color32, Pos2, Sense, TextEdit, Ui, vec2};

use super::{Editor, EditorCanvas, planned};
use crate::app::map::{Scene, TERRAINS, Tints};
use crate::app::theme::{self, PAPER};
use crate::app::widgets::{self, aside};
use crate::model::{Colours, Id, Power, Province, ProvinceId, Region, Terrain, slug_of};
use crate::report::forces::factors;
use crate::report::words;
use crate::scenario::draft::{Edit, EditError};

const MOST_WORTH: u8 = 6;

#[derive(Clone, PartialEq)]
enum Brush {
    Owner(Option<String>),
    Region(String),
    Terrain(Terrain),
    Worth(u8),
}

/// In points.
const STROKE_STEP: f32 = 6.0;

/// The brushes of one kind, each with its name and colour, and the map in those colours.
struct Palette {
    name: &'static str,
    brushes: Vec<(Brush, String, Color32)>,
    tints: Tints,
}

#[derive(Default)]
pub(super) struct PaintTool {
    palettes: Vec<Palette>,
    open: usize,
    brush: Option<Brush>,
    /// Regions need no more than a name, except where nations own them.
    new_region: Option<String>,
    /// The provinces that the button has been held over.
    pub stroke: Vec<ProvinceId>,
    is_down: bool,
    /// Where the pointer was in the last frame of a stroke.
    last: Option<Pos2>,
}

/// Neighbours in a list get hues that are far apart.
fn hue(place: usize) -> Color32 {
    HsvaGamma {
        h: (place as f32 * 0.618).fract(),
        s: 0.4 + 0.15 * (place % 3) as f32,
        v: 0.88,
        a: 1.0,
    }
    .into()
}

impl PaintTool {
    /// Whether the scenario has yet to be on the map.
    pub fn is_unread(&self) -> bool {
        self.palettes.is_empty()
    }

    pub fn tints(&self) -> Option<&Tints> {
        Some(&self.palettes.get(self.open)?.tints)
    }

    pub fn read(&mut self, scene: &Scene, files: &Edit) {
        let board = scene.view.board();
        let plan = &scene.atlas().plan;
        let of_nations = files.is_of_nations();
        let palette = |name,
                       brushes: Vec<(Brush, String, Color32)>,
                       brush_of: &dyn Fn(
            &crate::atlas::ProvincePlan,
            ProvinceId,
        ) -> Option<Brush>| {
            let tint = |entry: &crate::atlas::ProvincePlan| {
                let id = scene.province(&entry.id)?;
                let brush = brush_of(entry, id)?;
                Some((id, brushes.iter().find(|it| it.0 == brush).map_or(PAPER, |it| it.2)))
            };
            Palette { name, tints: plan.provinces.iter().filter_map(tint).collect(), brushes }
        };
        let owners = board
            .all::<Colours>()
            .filter(|(id, _)| of_nations || board.has::<Power>(Id::from(*id).into()));
        let owners = owners.map(|(id, it)| {
            (
                Brush::Owner(Some(board.slug(id).into())),
                board.name(id).into(),
                theme::colour(it.wash),
            )
        });
        let nobody = (!of_nations).then(|| (Brush::Owner(None), "Nobody".into(), PAPER));
        let drawn = plan.provinces.iter().filter_map(|it| Some(&***it.region.as_ref()?));
        let regions: BTreeSet<_> =
            drawn.chain(board.ids::<Region>().map(|it| board.slug(it))).collect();
        let regions = regions
            .into_iter()
            .enumerate()
            .map(|(place, id)| (Brush::Region(id.into()), id.into(), hue(place)));
        let terrains = TERRAINS
            .map(|(it, wash)| (Brush::Terrain(it), words::sentence(factors::terrain(it)), wash));
        let gold = |worth| {
            PAPER.lerp_to_gamma(
                Color32::from_rgb(0xC2, 0x5A, 0x10),
                (f32::from(worth) / f32::from(MOST_WORTH)).sqrt(),
            )
        };
        let worths =
            (0..=MOST_WORTH).map(|it| (Brush::Worth(it), words::count(it, "point"), gold(it)));
        self.palettes = vec![
            palette("Owner", owners.chain(nobody).collect(), &|_, _| None),
            palette("Region", regions.collect(), &|it, _| {
                Some(Brush::Region(it.region.as_ref().map(|it| it.to_string()).unwrap_or_default()))
            }),
            palette("Terrain", terrains.into(), &|it, _| Some(Brush::Terrain(it.terrain))),
        ];
        self.palettes.retain(|palette| palette.name != "Region" || plan.squares.is_none());
        let worth = |_: &_, id| {
            Some(Brush::Worth(board.the::<Province>(id).worth.0.min(MOST_WORTH.into()) as u8))
        };
        self.palettes.extend((!of_nations).then(|| palette("Worth", worths.collect(), &worth)));
        self.new_region = (!of_nations).then(|| self.new_region.take().unwrap_or_default());
    }
}

fn apply(edit: &mut Edit, scene: &Scene, brush: &Brush, at: ProvinceId) -> Result<(), EditError> {
    let board = scene.view.board();
    let id = planned(scene, at);
    // A hex changes hands with its town.
    let town = board.the::<Province>(at).plot.map_or(id, |plot| board.slug(plot.town));
    match brush {
        Brush::Owner(owner) => edit.claim(town, Some(owner.as_deref()), None),
        Brush::Worth(worth) => edit.claim(town, None, Some(*worth)),
        Brush::Region(region) => edit.paint_region(id, region),
        Brush::Terrain(terrain) => edit.paint_terrain(id, *terrain),
    }
}

/// A whole stroke is one change. Returns whether it holds the mouse.
pub(super) fn work(editor: &mut Editor, canvas: &EditorCanvas) -> bool {
    let state = &mut editor.paint;
    let scene = canvas.scene;
    let Some(brush) = state.brush.clone() else { return false };
    state.is_down |= canvas.pressed.is_some();
    let from = canvas.pressed.filter(|_| !canvas.clicked).or(state.last.filter(|_| state.is_down));
    state.last = canvas.at.filter(|_| state.is_down && !canvas.released);
    // A quick hand passes over provinces between one frame and the next.
    let passed = from.zip(canvas.at).into_iter().flat_map(|(from, to)| {
        let steps = (from.distance(to) / STROKE_STEP).ceil() as u16;
        (0..steps).map(move |step| from.lerp(to, f32::from(step) / f32::from(steps)))
    });
    let passed = passed.filter_map(|at| scene.province_at(canvas.camera.to_map(at)));
    for at in passed.chain(canvas.province).filter(|_| state.is_down) {
        if !state.stroke.contains(&at) && !scene.view.board().is_sea(at) {
            state.stroke.push(at);
        }
    }
    state.is_down &= !canvas.released;
    if !state.is_down && !state.stroke.is_empty() {
        let stroke = std::mem::take(&mut state.stroke);
        editor.change(|edit| stroke.iter().try_for_each(|at| apply(edit, scene, &brush, *at)));
    }
    true
}

pub(super) fn panel(ui: &mut Ui, editor: &mut Editor) {
    let state = &mut editor.paint;
    widgets::section(ui, "Paint");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (place, palette) in state.palettes.iter().enumerate() {
            if ui
                .add(
                    widgets::plain(palette.name)
                        .min_size(vec2(60.0, 28.0))
                        .selected(state.open == place),
                )
                .clicked()
            {
                (state.open, state.brush) = (place, None);
            }
        }
    });
    let Some(palette) = state.palettes.get(state.open) else { return };
    ui.label(aside(match (palette.name, &state.new_region) {
        ("Owner", None) => "Pick one, and click a province to give it that whole region or lesser state. The right button drags the map.",
        _ => "Pick one, and click or drag over provinces. The right button drags the map.",
    }));
    if let Some(name) = state.new_region.as_mut().filter(|_| palette.name == "Region")
        && ui
            .add(TextEdit::singleline(name).hint_text("A new region").desired_width(f32::INFINITY))
            .changed()
    {
        state.brush = Some(slug_of(&deunicode::deunicode(name)))
            .filter(|it| !it.is_empty())
            .map(Brush::Region);
    }
    for (brush, name, wash) in &palette.brushes {
        let tile = widgets::tile(ui, theme::RAISED, state.brush.as_ref() == Some(brush), |ui| {
            ui.horizontal(|ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(22.0, 15.0), Sense::hover());
                ui.painter().rect_filled(swatch, 2.0, *wash);
                ui.label(name);
            });
        });
        if tile.clicked() {
            state.brush = Some(brush.clone());
        }
    }
}
