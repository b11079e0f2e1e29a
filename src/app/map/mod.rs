//! The map: its sheet, the camera over it, and the names and pieces on it.

mod camera;
mod chart;
mod counters;
mod fields;
mod labels;
mod marks;
mod meshes;
mod motion;
mod sheet;

use std::sync::Arc;

use bevy::prelude::{App, Resource};
use bevy_egui::egui::{Pos2, Sense, Ui};

pub use self::camera::MapCamera;
use self::chart::Chart;
use self::motion::Motion;
use crate::engine::{Dispatch, Files, View};
use crate::model::*;
use crate::scenario::atlas_of;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapView>().add_plugins((camera::plugin, sheet::plugin));
}

/// A position, and the map to draw it on.
pub struct Scene {
    pub view: View,
    chart: Arc<Chart>,
    files: Files,
}

impl Scene {
    /// Where a province's pieces stand, in kilometres.
    pub fn anchor(&self, province: ProvinceId) -> Pos2 {
        self.chart.anchors.get(self.view.board().slug(province)).copied().unwrap_or_default()
    }

    fn province_at(&self, km: Pos2) -> Option<ProvinceId> {
        self.view.board().find::<Province>(self.chart.shape_at(km)?)
    }
}

#[derive(Resource, Default)]
pub struct MapView {
    scene: Option<Arc<Scene>>,
    pub camera: MapCamera,
    motion: Motion,
}

/// What a screen wants lit on the map.
#[derive(Default)]
pub struct Highlights {
    /// Pieces that are waiting for orders.
    pub idle: Vec<PieceId>,
    pub piece: Option<PieceId>,
    pub province: Option<ProvinceId>,
    /// Where the chosen piece can go.
    pub reach: Vec<ProvinceId>,
}

/// What the pointer is doing on the map.
#[derive(Default)]
pub struct Pointer {
    pub province: Option<ProvinceId>,
    /// The pieces of the counter or tag under it.
    pub pieces: Vec<PieceId>,
    pub clicked: bool,
    pub cancelled: bool,
}

impl MapView {
    pub fn scene(&self) -> Option<Arc<Scene>> {
        self.scene.clone()
    }

    /// Shows a position, on the map in these files. Pieces glide there if `news` led to it.
    pub fn present(&mut self, view: View, files: &Files, news: &[Dispatch]) {
        let old = self.scene.as_ref();
        let same = old.filter(|old| old.files == *files).map(|old| old.chart.clone());
        let redrawn =
            || Some(Arc::new(Chart::new(atlas_of(files).ok()?, old.map(|old| &*old.chart))));
        let Some(chart) = same.or_else(redrawn).or_else(|| old.map(|old| old.chart.clone())) else {
            return;
        };
        self.scene = Some(Arc::new(Scene { view, chart, files: files.clone() }));
        self.motion.follow(news);
    }

    pub fn clear(&mut self) {
        self.scene = None;
    }

    /// Shows the whole campaign again.
    pub fn reframe(&mut self) {
        self.camera.reframe();
        self.motion = Motion::default();
    }

    /// Brings a province on to the screen if it is off it.
    pub fn reveal(&mut self, province: ProvinceId) {
        if let Some(scene) = &self.scene {
            self.camera.reveal(scene.anchor(province));
        }
    }

    /// Draws the map in what is left of the window.
    pub fn show(&mut self, ui: &mut Ui, lit: &Highlights) -> Pointer {
        let rect = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        self.camera.sense(ui.ctx(), &response);
        let Some(scene) = self.scene.as_deref().filter(|_| self.camera.is_placed()) else {
            return Pointer::default();
        };
        self.motion.tick(ui.ctx(), response.clicked());

        let canvas = Canvas { painter: ui.painter_at(rect), scene, camera: &self.camera };
        let stacks = counters::lay_out(&canvas, &self.motion, lit);
        let at = response.hover_pos().filter(|_| !response.dragged());
        let pieces = at.map(|at| counters::under(&stacks, at)).unwrap_or_default();
        let stands_in = pieces.first().and_then(|piece| scene.view.board().place(*piece));
        let province = stands_in.or_else(|| scene.province_at(self.camera.to_map(at?)));

        marks::light_provinces(&canvas, lit, province);
        marks::tracks(&canvas);
        labels::draw(&canvas, stacks.iter().flat_map(counters::Stack::footprint).collect());
        marks::intention(&canvas, lit, province, &stacks);
        counters::draw(&canvas, &stacks, lit);
        marks::battles(&canvas, &stacks, &self.motion);
        Pointer {
            province,
            pieces,
            clicked: response.clicked(),
            cancelled: response.secondary_clicked(),
        }
    }
}

/// What each layer of the map draws with.
struct Canvas<'a> {
    painter: bevy_egui::egui::Painter,
    scene: &'a Scene,
    camera: &'a MapCamera,
}

impl Canvas<'_> {
    fn spot(&self, province: ProvinceId) -> Pos2 {
        self.camera.to_screen(self.scene.anchor(province))
    }
}
