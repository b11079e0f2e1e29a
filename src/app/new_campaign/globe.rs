//! The world, on which a box is dragged and its towns are ticked.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use std::sync::LazyLock;

use bevy_egui::egui::emath::TSTransform;
use bevy_egui::egui::{
    Button, Mesh, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, Slider, Stroke,
    StrokeKind, Ui, Vec2, pos2, vec2,
};
use geo::{Coord, LineString};

use super::preview::{mesh, paint_mesh, paint_name};
use crate::app::theme::{self, ACCENT, FOE, FRIEND, INK, PAPER, SEA};
use crate::app::widgets::aside;
use crate::atlas::build::world;
use crate::atlas::{LonLat, kilometres_between};
use crate::scenario::geo_file;
use crate::scenario::survey::{KnownTown, ListedTown, MapBounds, known_towns};

/// Points on the screen to a degree.
const SCALES: std::ops::RangeInclusive<f32> = 2.0..=800.0;
const LAST_LATITUDE: f64 = 80.0;
/// The most towns of a box that are offered, and that are named on the map besides those ticked.
const MOST_OFFERED: usize = 200;
const MOST_NAMED: usize = 70;
const USUALLY_TICKED: usize = 18;
/// How much of the view a box fills once it has been dragged.
const BOX_SHARE: f32 = 0.8;
/// On each side of a box, as a share of its size.
const MARGIN: f64 = 0.03;
/// In points.
const SMALLEST_BOX: f32 = 12.0;
const GRIP: f32 = 9.0;

struct Earth {
    land: Mesh,
    lakes: Mesh,
    rivers: Vec<Vec<Pos2>>,
}

static EARTH: LazyLock<Earth> = LazyLock::new(|| {
    let [land, lakes] =
        ["land", "lakes"].map(|name| mesh(world(geo_file, name).into_iter(), mercator));
    let course = |river: LineString| river.into_iter().map(mercator).collect();
    Earth { land, lakes, rivers: world(geo_file, "rivers").into_iter().map(course).collect() }
});

/// In degrees of the equator, with north up. A box of longitude and latitude is upright on it.
fn mercator(Coord { x, y }: Coord) -> Pos2 {
    let north = (FRAC_PI_4 + y.to_radians() / 2.0).tan().ln().to_degrees();
    pos2(x as f32, -north as f32)
}

fn on_globe(at: Pos2) -> LonLat {
    let lat = (2.0 * f64::from(-at.y).to_radians().exp().atan() - FRAC_PI_2).to_degrees();
    (f64::from(at.x).clamp(-180.0, 180.0), lat.clamp(-LAST_LATITUDE, LAST_LATITUDE))
}

pub(super) struct Globe {
    centre: Pos2,
    scale: f32,
    pub bounds: Option<MapBounds>,
    /// The towns in the box, the most important first, each with whether it is ticked.
    towns: Vec<(&'static KnownTown, bool)>,
    /// Their places there as they are listed: those that were ticked for the designer, and then the rest.
    listing: Vec<usize>,
}

impl Default for Globe {
    fn default() -> Self {
        Self {
            centre: mercator(Coord { x: 12.0, y: 48.0 }),
            scale: 18.0,
            bounds: None,
            towns: Vec::new(),
            listing: Vec::new(),
        }
    }
}

impl Globe {
    pub fn ticked(&self) -> Vec<ListedTown> {
        let ticked = self.towns.iter().filter(|(_, is_ticked)| *is_ticked);
        let listed = |(row, (town, _)): (usize, &(&KnownTown, bool))| ListedTown {
            row,
            name: town.name.clone(),
            at: Some(town.at),
        };
        (1..).zip(ticked).map(listed).collect()
    }

    /// The box, with room for a town at its very edge.
    pub fn sheet(&self) -> Option<MapBounds> {
        let MapBounds((west, south), (east, north)) = self.bounds?;
        let across = (east - west) * MARGIN;
        let down = (north - south) * MARGIN;
        Some(MapBounds((west - across, south - down), (east + across, north + down)))
    }

    /// Ticks so many of the most important towns, keeping them apart as far as it can.
    fn tick(&mut self, count: usize) {
        let Some(MapBounds(from, to)) = self.bounds else { return };
        let mut gap = kilometres_between(from, to) / (count as f64).sqrt() / 2.0;
        self.towns.iter_mut().for_each(|(_, is_ticked)| *is_ticked = false);
        let mut ticked = Vec::<LonLat>::new();
        while ticked.len() < count.min(self.towns.len()) && gap > 0.1 {
            for (town, is_ticked) in &mut self.towns {
                if ticked.len() < count
                    && ticked.iter().all(|it| kilometres_between(*it, town.at) > gap)
                {
                    ticked.push(town.at);
                    *is_ticked = true;
                }
            }
            gap *= 0.8;
        }
        self.listing = (0..self.towns.len()).collect();
        self.listing.sort_by_cached_key(|place| {
            let (town, is_ticked) = self.towns[*place];
            (!is_ticked, deunicode::deunicode(&town.name))
        });
    }

    fn enclose(&mut self, bounds: MapBounds) {
        let within = known_towns().iter().filter(|town| bounds.holds(town.at));
        self.towns = within.take(MOST_OFFERED).map(|town| (town, false)).collect();
        self.bounds = Some(bounds);
        self.tick(USUALLY_TICKED);
    }

    /// The list to tick.
    pub fn towns(&mut self, ui: &mut Ui) {
        if self.bounds.is_some() && self.towns.len() < 2 {
            return drop(ui.label(aside(
                "Too few towns are known there. Drag a larger box, or bring a list of your own.",
            )));
        } else if self.bounds.is_none() {
            return;
        }
        let mut count = self.towns.iter().filter(|(_, is_ticked)| *is_ticked).count();
        ui.spacing_mut().slider_width = 240.0;
        let slider = Slider::new(&mut count, 0..=self.towns.len()).text("towns");
        if ui.add(slider).changed() {
            self.tick(count);
        }
        ui.columns(2, |columns| {
            for (row, place) in self.listing.iter().enumerate() {
                let (town, is_ticked) = &mut self.towns[*place];
                columns[row % 2].checkbox(is_ticked, &town.name);
            }
        });
    }

    fn view(&self, rect: Rect) -> TSTransform {
        TSTransform::new(rect.center().to_vec2() - self.centre.to_vec2() * self.scale, self.scale)
    }

    /// The point that is `off` the middle of the screen stays where it is.
    fn zoom(&mut self, by: f32, off: Vec2) {
        let scale = (self.scale * by).clamp(*SCALES.start(), *SCALES.end());
        self.centre += off / self.scale - off / scale;
        self.scale = scale;
    }

    /// Comes near enough to the box for its towns to be told apart.
    fn approach(&mut self, rect: Rect) {
        let Some(MapBounds(from, to)) = self.bounds else { return };
        let part = Rect::from_two_pos(mercator(from.into()), mercator(to.into()));
        let scale = (rect.size() / part.size()).min_elem() * BOX_SHARE;
        self.centre = part.center();
        self.scale = scale.clamp(*SCALES.start(), *SCALES.end());
    }

    fn steer(&mut self, window: &mut Ui, rect: Rect, map: &Response) {
        if map.drag_stopped_by(PointerButton::Primary) {
            self.approach(rect);
            window.ctx().request_repaint();
        }
        if map.dragged_by(PointerButton::Secondary) || map.dragged_by(PointerButton::Middle) {
            self.centre -= map.drag_delta() / self.scale;
        }
        if let Some(at) = map.hover_pos() {
            self.zoom(
                (window.input(|it| it.smooth_scroll_delta.y) * 0.006).exp(),
                at - rect.center(),
            );
        }
        for (place, (sign, by)) in [("+", 1.6), ("−", 1.0 / 1.6)].into_iter().enumerate() {
            let corner = rect.right_top() + vec2(-48.0, 12.0 + 40.0 * place as f32);
            if window
                .put(Rect::from_min_size(corner, Vec2::splat(34.0)), Button::new(sign))
                .clicked()
            {
                self.zoom(by, Vec2::ZERO);
            }
        }
        self.centre = self.centre.clamp(pos2(-180.0, -120.0), pos2(180.0, 80.0));
    }

    fn paint_towns(&self, painter: &Painter, view: TSTransform) {
        let spot = |town: &KnownTown| view * mercator(town.at.into());
        let mut taken = Vec::new();
        for (town, is_ticked) in &self.towns {
            let (radius, fill) = if *is_ticked { (4.5, FOE) } else { (2.2, PAPER) };
            painter.circle(spot(town), radius, fill, Stroke::new(1.0, INK));
            if *is_ticked {
                paint_name(painter, spot(town), &town.name, &mut taken);
            }
        }
        let is_ticked =
            |town: &KnownTown| self.towns.iter().any(|it| it.1 && std::ptr::eq(it.0, town));
        let in_sight = known_towns().iter().filter(|town| painter.clip_rect().contains(spot(town)));
        for town in in_sight.take(MOST_NAMED).filter(|town| !is_ticked(town)) {
            if paint_name(painter, spot(town), &town.name, &mut taken) {
                painter.circle(spot(town), 2.2, PAPER, Stroke::new(1.0, INK));
            }
        }
    }

    pub fn show(&mut self, window: &mut Ui, rect: Rect, has_towns: bool) {
        let map = window.allocate_rect(rect, Sense::click_and_drag());
        let painter = window.painter_at(rect);
        let view = self.view(rect);
        paint_mesh(&painter, &EARTH.land, view, PAPER);
        paint_mesh(&painter, &EARTH.lakes, view, SEA);
        for river in
            EARTH.rivers.iter().filter(|river| river.iter().any(|at| rect.contains(view * *at)))
        {
            painter.add(Shape::line(
                river.iter().map(|at| view * *at).collect(),
                Stroke::new(0.8, FRIEND),
            ));
        }

        let pressed = window
            .input(|it| it.pointer.press_origin())
            .filter(|_| map.dragged_by(PointerButton::Primary));
        let dragged =
            pressed.zip(map.interact_pointer_pos()).map(|(from, to)| Rect::from_two_pos(from, to));
        if let Some(dragged) = dragged.filter(|it| it.size().min_elem() > SMALLEST_BOX) {
            let [from, to] = [dragged.left_bottom(), dragged.right_top()]
                .map(|at| on_globe(view.inverse() * at));
            self.enclose(MapBounds(from, to));
        }
        if let Some(MapBounds(from, to)) = self.bounds {
            let [from, to] = [from, to].map(|at| view * mercator(at.into()));
            let edge = Stroke::new(2.0, INK);
            painter.rect(
                Rect::from_two_pos(from, to),
                0.0,
                theme::thinned(ACCENT, 0.18),
                edge,
                StrokeKind::Middle,
            );
        }
        if has_towns {
            self.paint_towns(&painter, view);
        }
        if let Some(at) = map.interact_pointer_pos().filter(|_| map.clicked()) {
            let gap = |town: &KnownTown| (view * mercator(town.at.into())).distance(at);
            let nearest = self
                .towns
                .iter_mut()
                .filter(|it| gap(it.0) < GRIP)
                .min_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
            nearest.into_iter().for_each(|(_, is_ticked)| *is_ticked ^= true);
        }
        self.steer(window, rect, &map);
    }
}
