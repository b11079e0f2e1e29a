//! Names on the map. Each takes the first spot that is clear of counters and of more important
//! names, or is left out until the map is closer.

use std::sync::Arc;

use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align2, Color32, FontId, Galley, Pos2, Rect, Stroke, TextFormat, Vec2, vec2,
};

use super::{Canvas, counters, posts};
use crate::app::sketching;
use crate::app::theme::{self, INK, PAPER};
use crate::atlas::{CaptionStyle, LonLat, square_id};
use crate::model::{Province, ProvinceId};
use crate::report::picture::signs;

const SEA_INK: Color32 = theme::colour(crate::report::picture::palette::SEA_INK);
const FAINT_INK: Color32 = Color32::from_rgb(0x76, 0x68, 0x55);
const STATE_INK: Color32 = Color32::from_rgb(0x33, 0x28, 0x20);
const COUNTRY_INK: Color32 = Color32::from_rgb(0x4A, 0x3E, 0x32);
/// Added eight times over. Paint would leave a grey fringe; light does not.
const HALO: Color32 = Color32::from_rgb_additive(136, 128, 104);
const CAPITAL: Color32 = Color32::from_rgb(0xB4, 0x30, 0x2C);
/// In points to a kilometre: where the chief towns appear, and the lesser ones.
const CHIEF_TOWNS: f32 = 0.68;
const LESSER_TOWNS: f32 = 1.0;

/// On a map of towns: where a place appears, by its spires, and where sea zones are named.
const BY_SPIRES: [f32; 6] = [0.52, 0.42, 0.33, 0.25, 0.0, 0.0];
/// A map with no more has room for them all, however wide it is.
const FEW_PLACES: usize = 60;
const SEA_ZONES: f32 = 0.3;

struct Typesetter<'a> {
    canvas: &'a Canvas<'a>,
    taken: Vec<Rect>,
}

type TownLabel<'a> = (&'a str, LonLat, bool);

pub fn draw(canvas: &Canvas, counters: Vec<Rect>) {
    let chart = &canvas.scene.chart;
    let board = canvas.scene.view.board();
    let scale = canvas.camera.scale();
    let plan = &chart.atlas.plan;
    let mut setter = Typesetter { canvas, taken: counters };
    // Sizes go in whole steps, as each one fills the font atlas afresh.
    let grow = (scale.log2() * 2.2 + 1.6).clamp(0.0, 7.0).round();
    if chart.of_towns {
        setter.map_of_towns(grow);
        setter.squares();
        return plan.towns.iter().for_each(|it| setter.town((&it.name, *it.at, false), grow));
    }
    let chief_towns =
        plan.provinces.iter().filter_map(|it| Some((&***it.town.as_ref()?, *it.at, it.capital)));
    chief_towns.clone().filter(|town| town.2).for_each(|town| setter.town(town, grow));

    let mut provinces: Vec<_> =
        board.ids::<Province>().filter_map(|id| Some((id, chart.patch(board.slug(id))?))).collect();
    // A small province has fewer spots to choose from, so it chooses first.
    provinces.sort_by(|a, b| a.1.bounds.area().total_cmp(&b.1.bounds.area()));
    for (id, patch) in provinces {
        let name = board.name(id);
        let anchor = canvas.spot(id);
        let capitals =
            setter.set(&name.to_uppercase(), theme::bold(10.5 + grow), 0.8 + grow * 0.45, INK);
        let compact = setter.set(name, theme::bold(12.0 + grow), 0.0, INK);
        let galley = if scale < CHIEF_TOWNS { compact } else { capitals };
        let rows = [
            19.0, 0.0, 24.0, 28.0, -30.0, -36.0, 12.0, -12.0, 36.0, -44.0, -24.0, 46.0, 58.0, -58.0,
        ];
        let mut spots: Vec<_> = [0.0, -14.0, 14.0, -30.0, 30.0, -52.0, 52.0]
            .iter()
            .flat_map(|x| rows.map(|y| vec2(*x, y)))
            .collect();
        spots.sort_by_key(|spot| (spot.x.abs() * 1.5 + spot.y.abs() - spot.y * 0.1) as i32);
        let within = |spot: &Pos2| patch.contains(canvas.camera.to_map(*spot));
        let spots = spots.into_iter().map(|offset| anchor + offset);
        // Failing a spot within it, one hard by its counter will do.
        let has_room =
            setter.place(galley, spots.clone().filter(within).chain(spots.take(34)), true);
        // Over another's land, a line says which it names.
        if let Some(name) = setter.taken.last().filter(|name| has_room && !within(&name.center())) {
            canvas.painter.line_segment([anchor, name.clamp(anchor)], Stroke::new(1.2, INK));
        }
    }

    setter.captions(17.0 + grow, FAINT_INK);
    let lesser =
        plan.towns.iter().filter(|_| scale >= LESSER_TOWNS).map(|it| (&**it.name, *it.at, false));
    let towns = chief_towns.filter(|town| !town.2 && scale >= CHIEF_TOWNS).chain(lesser);
    towns.for_each(|town| setter.town(town, grow));
}

impl Typesetter<'_> {
    /// Cities first, the greatest before the rest; then the names of states and seas.
    fn map_of_towns(&mut self, grow: f32) {
        let canvas = self.canvas;
        let scale = self.canvas.camera.scale();
        let scene = canvas.scene;
        let board = canvas.scene.view.board();
        let in_play = scene
            .chart
            .atlas
            .plan
            .provinces
            .iter()
            .filter(|it| !scene.chart.is_grid || *it.spires > 0)
            .filter_map(|it| Some((*scene.provinces.get(&*it.id)?, it)));
        let mut places: Vec<_> = in_play
            .filter(|(id, _)| canvas.painter.clip_rect().contains(canvas.town(*id)))
            .collect();
        let manned = |id: ProvinceId| scale >= BY_SPIRES[2] && board.corps_in(id).next().is_some();
        let has_few = scene.provinces.len() <= FEW_PLACES;
        places.retain(|(id, it)| {
            has_few
                || it.capital
                || manned(*id)
                || scale >= BY_SPIRES[usize::from(*it.spires).min(5)]
        });
        places.sort_by_key(|(id, it)| {
            std::cmp::Reverse((it.capital, manned(*id), *it.spires + *it.fortress))
        });
        for (id, it) in &places {
            posts::town(canvas, *id, it.capital);
            self.taken.push(Rect::from_center_size(canvas.town(*id), Vec2::splat(6.0)));
        }
        let great = places.partition_point(|(id, it)| it.capital || manned(*id));
        for (place, (id, it)) in places.iter().enumerate() {
            if place == great {
                self.captions((scale.log2() * 4.0 + 21.0).clamp(11.0, 24.0).round(), STATE_INK);
            }
            let size = if scale < BY_SPIRES[2] { 11.5 } else { 13.0 + (grow * 0.7).round() };
            let (font, ink) = match *it.spires {
                _ if it.capital => (theme::bold(size + 2.0), INK),
                0 => (theme::italic(size), COUNTRY_INK),
                _ => (theme::regular(size + f32::from(*it.spires / 4)), INK),
            };
            let is_under_counter = scene.chart.is_grid && manned(*id);
            let room = if is_under_counter { 16.0 } else { posts::town_radius(canvas, *id) };
            self.beside(canvas.town(*id), room, self.set(board.name(*id), font, 0.0, ink));
        }
        let seas = scene.chart.atlas.plan.seas.iter().filter(|_| scale >= SEA_ZONES);
        for (sea, at) in seas.map(|sea| {
            (sea, canvas.camera.to_screen(scene.chart.project(sea.stand.unwrap_or(*sea.at))))
        }) {
            if canvas.painter.clip_rect().contains(at) {
                self.place(
                    self.set(&sea.name, theme::italic(15.0 + grow), 0.5, SEA_INK),
                    [at, at + vec2(0.0, 22.0)],
                    false,
                );
            }
        }
    }

    /// Each square's column and row, in its corner, where there is room.
    fn squares(&mut self) {
        const SMALLEST_LETTERED: f32 = 30.0;
        let canvas = self.canvas;
        let Some(side) = counters::square_side(canvas).filter(|it| *it >= SMALLEST_LETTERED) else {
            return;
        };
        for (id, province) in canvas.scene.view.board().all::<Province>() {
            let Some(square) = province.square else { continue };
            let corner = canvas.town(id) - Vec2::splat(side / 2.0 - 2.5);
            let text = square_id(square).to_uppercase();
            canvas.painter.text(corner, Align2::LEFT_TOP, text, theme::italic(11.0), COUNTRY_INK);
        }
    }

    fn captions(&mut self, size: f32, land_ink: Color32) {
        let chart = &self.canvas.scene.chart;
        let camera = self.canvas.camera;
        let zones_are_named = !chart.atlas.plan.seas.is_empty() && camera.scale() >= SEA_ZONES;
        for caption in &chart.atlas.plan.captions {
            let galley = match caption.style {
                CaptionStyle::Sea if zones_are_named => continue,
                CaptionStyle::Sea => {
                    self.set(&caption.text, theme::italic(size.max(14.0)), 0.8, SEA_INK)
                }
                CaptionStyle::Land => self.set(
                    &caption.text.to_uppercase(),
                    theme::regular(size),
                    size * 0.7 - 5.0,
                    land_ink,
                ),
            };
            let at = camera.to_screen(chart.project(*caption.at));
            self.place(
                galley,
                [0.0, -10.0, 10.0, -20.0, 20.0].map(|down| at + vec2(0.0, down)),
                false,
            );
        }
    }

    /// Sets a name beside a mark of this radius. Returns whether there was room.
    fn beside(&mut self, at: Pos2, radius: f32, galley: Arc<Galley>) -> bool {
        let reach = galley.size() * vec2(0.5, 0.4) + Vec2::splat(radius) + vec2(3.0, 0.5);
        let ways = [
            Vec2::DOWN,
            Vec2::RIGHT,
            Vec2::LEFT,
            Vec2::UP,
            vec2(0.0, 1.4),
            vec2(0.7, 1.0),
            vec2(-0.7, 1.0),
        ];
        if self.place(galley.clone(), ways.map(|way| at + way * reach), true) {
            return true;
        }
        let further = [vec2(1.4, 0.0), vec2(-1.6, 0.0), vec2(-2.0, -0.6), vec2(0.0, 2.2)];
        let has_room = self.place(galley, further.map(|way| at + way * reach), true);
        // From so far off, a line says which town it names.
        if let Some(name) = self.taken.last().filter(|_| has_room) {
            self.canvas.painter.line_segment([at, name.clamp(at)], Stroke::new(0.8, INK));
        }
        has_room
    }

    fn set(
        &self,
        text: &str,
        font_id: FontId,
        extra_letter_spacing: f32,
        color: Color32,
    ) -> Arc<Galley> {
        let format = TextFormat { font_id, extra_letter_spacing, color, ..TextFormat::default() };
        self.canvas.painter.layout_job(LayoutJob::single_section(text.into(), format))
    }

    fn is_clear(&self, room: Rect) -> bool {
        self.canvas.painter.clip_rect().contains_rect(room)
            && !self.taken.iter().any(|taken| taken.intersects(room))
    }

    /// Centres text on the first clear spot. Returns whether there was one.
    fn place(
        &mut self,
        galley: Arc<Galley>,
        spots: impl IntoIterator<Item = Pos2>,
        halo: bool,
    ) -> bool {
        let room =
            |spot| Rect::from_center_size(spot, galley.size() * vec2(1.0, 0.72) + vec2(5.0, 0.0));
        let Some(spot) = spots.into_iter().find(|spot| self.is_clear(room(*spot))) else {
            return false;
        };
        self.taken.push(room(spot));
        let painter = &self.canvas.painter;
        let corner = (spot - galley.size() / 2.0).round();
        let around = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
        for offset in around.into_iter().filter(|_| halo) {
            let glow = TextShape::new(corner + Vec2::from(offset), galley.clone(), PAPER);
            painter.add(glow.with_override_text_color(HALO));
        }
        painter.galley(corner, galley, INK);
        true
    }

    fn town(&mut self, (name, at, capital): TownLabel, grow: f32) {
        let at = self.canvas.camera.to_screen(self.canvas.scene.chart.project(at));
        let (font, radius, fill) = match capital {
            true => (theme::bold(15.0 + grow), 4.0, CAPITAL),
            false => (theme::regular(12.5 + (grow * 0.6).round()), 2.4, PAPER),
        };
        let radius = if self.canvas.is_engraved() { radius * 2.0 } else { radius };
        let dot = Rect::from_center_size(at, Vec2::splat(radius * 2.0));
        // A capital is named even when a counter stands on it.
        let room = match self.is_clear(dot) {
            true => radius,
            false if capital => 20.0,
            false => return,
        };
        if self.beside(at, room, self.set(name, font, 0.0, INK)) {
            if self.canvas.is_engraved() {
                let plan = signs::town(name, if capital { 3 } else { 1 }, false);
                sketching::paint(&self.canvas.painter, at, posts::town_size(self.canvas), plan);
            } else {
                self.canvas.painter.circle(at, radius, fill, Stroke::new(1.0, INK));
            }
            self.taken.push(dot);
        }
    }
}
