//! Names on the map. Each takes the first spot that is clear of counters and of more important
//! names, or is left out until the map is closer.

use std::sync::Arc;

use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, FontId, Galley, Pos2, Rect, Stroke, TextFormat, Vec2, vec2};

use super::Canvas;
use crate::app::theme::{self, INK, PAPER};
use crate::atlas::{CaptionStyle, Town};
use crate::model::Province;

const SEA_INK: Color32 = Color32::from_rgb(0x3B, 0x5C, 0x6B);
const FAINT_INK: Color32 = Color32::from_rgb(0x76, 0x68, 0x55);
/// Added eight times over. Paint would leave a grey fringe; light does not.
const HALO: Color32 = Color32::from_rgb_additive(84, 79, 64);
const CAPITAL: Color32 = Color32::from_rgb(0xB4, 0x30, 0x2C);
/// In points to a kilometre: where the chief towns appear, and the lesser ones.
const CHIEF_TOWNS: f32 = 0.68;
const LESSER_TOWNS: f32 = 1.0;

struct Typesetter<'a> {
    canvas: &'a Canvas<'a>,
    taken: Vec<Rect>,
}

pub fn draw(canvas: &Canvas, counters: Vec<Rect>) {
    let (chart, board, scale) =
        (&canvas.scene.chart, canvas.scene.view.board(), canvas.camera.scale());
    let plan = &chart.atlas.plan;
    let mut setter = Typesetter { canvas, taken: counters };
    // Sizes go in whole steps, as each one fills the font atlas afresh.
    let grow = (scale.log2() * 2.2 + 1.6).clamp(0.0, 7.0).round();
    let chief_towns = plan.provinces.iter().map(|province| &province.town);
    chief_towns.clone().filter(|town| town.capital).for_each(|town| setter.town(town, grow));

    let mut provinces: Vec<_> =
        board.ids::<Province>().filter_map(|id| Some((id, chart.patch(board.slug(id))?))).collect();
    // A small province has fewer spots to choose from, so it chooses first.
    provinces.sort_by(|a, b| a.1.bounds.area().total_cmp(&b.1.bounds.area()));
    for (id, patch) in provinces {
        let (name, anchor) = (board.name(id), canvas.spot(id));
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
        setter.place(galley, spots.clone().filter(within).chain(spots.take(34)), true);
    }

    for caption in &plan.captions {
        let galley = match caption.style {
            CaptionStyle::Sea => {
                setter.set(&caption.text, theme::italic(17.0 + grow), 0.8, SEA_INK)
            }
            CaptionStyle::Land => setter.set(
                &caption.text.to_uppercase(),
                theme::regular(17.0 + grow),
                7.0 + grow,
                FAINT_INK,
            ),
        };
        setter.place(galley, [canvas.camera.to_screen(chart.project(*caption.at))], false);
    }
    let towns = chief_towns.filter(|town| !town.capital && scale >= CHIEF_TOWNS);
    towns
        .chain(plan.towns.iter().filter(|_| scale >= LESSER_TOWNS))
        .for_each(|town| setter.town(town, grow));
}

impl Typesetter<'_> {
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
        let (painter, corner) = (&self.canvas.painter, (spot - galley.size() / 2.0).round());
        let around = [
            (-1.0, -1.0),
            (1.0, -1.0),
            (-1.0, 1.0),
            (1.0, 1.0),
            (0.0, -1.0),
            (0.0, 1.0),
            (-1.0, 0.0),
            (1.0, 0.0),
        ];
        for offset in around.into_iter().filter(|_| halo) {
            let glow = TextShape::new(corner + Vec2::from(offset), galley.clone(), PAPER);
            painter.add(glow.with_override_text_color(HALO));
        }
        painter.galley(corner, galley, INK);
        true
    }

    fn town(&mut self, town: &Town, grow: f32) {
        let at = self.canvas.camera.to_screen(self.canvas.scene.chart.project(*town.at));
        let (font, radius, fill) = match town.capital {
            true => (theme::bold(15.0 + grow), 4.0, CAPITAL),
            false => (theme::regular(12.5 + (grow * 0.6).round()), 2.4, PAPER),
        };
        let dot = Rect::from_center_size(at, Vec2::splat(radius * 2.0));
        if !self.is_clear(dot) {
            return;
        }
        let galley = self.set(&town.name, font, 0.0, INK);
        let reach = galley.size() * vec2(0.5, 0.4) + Vec2::splat(radius) + vec2(3.0, 0.5);
        let spots = [Vec2::DOWN, Vec2::RIGHT, Vec2::LEFT, Vec2::UP].map(|way| at + way * reach);
        if self.place(galley, spots, true) {
            self.canvas.painter.circle(at, radius, fill, Stroke::new(1.0, INK));
            self.taken.push(dot);
        }
    }
}
