//! The field of a battle plan: its woods, hills, water, road and works.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::scatter;
use crate::app::theme::{self, FOE, INK, PAPER, SEA};
use crate::model::Terrain;
use crate::report::battle::plan::{BattlePicture, Cover};
use crate::report::picture::palette::WATER_INK;

const WATER: Color32 = theme::colour(WATER_INK);
const LEAF: Color32 = Color32::from_rgb(0x93, 0xAC, 0x72);
const LEAF_INK: Color32 = Color32::from_rgb(0x55, 0x6E, 0x42);
const EARTH: Color32 = Color32::from_rgb(0x8A, 0x6E, 0x4A);
const SAND: Color32 = Color32::from_rgb(0xF0, 0xDC, 0xA8);
/// The middles of the patches that are clear of the armies, as shares of the plan.
const CORNERS: [[f32; 2]; 4] = [[0.92, 0.16], [0.07, 0.8], [0.07, 0.28], [0.93, 0.74]];

type Sign = fn(&Painter, Pos2);

pub fn draw(painter: &Painter, rect: Rect, plan: &BattlePicture) {
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    let patch = |number: usize, sign: Sign, count: usize| {
        let spot = |item| {
            let [angle, out] = scatter((plan.place, number, item));
            let offset =
                Vec2::angled(angle * std::f32::consts::TAU) * out.sqrt() * vec2(0.07, 0.15);
            rect.lerp_inside(Vec2::from(CORNERS[number]) + offset)
        };
        let mut spots: Vec<_> = (0..count).map(spot).collect();
        spots.sort_by(|a, b| a.y.total_cmp(&b.y));
        spots.into_iter().for_each(|spot| sign(painter, spot));
    };
    let (paper, sign, count, patches): (_, Sign, _, _) = match plan.ground {
        Terrain::Clear => (PAPER, tree, 14, 2),
        Terrain::Forest => (PAPER, tree, 46, 4),
        Terrain::Mountain => (PAPER, peak, 7, 4),
        Terrain::Marsh => (PAPER, reeds, 16, 4),
        Terrain::Desert => (SAND, dune, 7, 4),
        Terrain::Sea => (SEA, wave, 7, 4),
    };
    painter.rect_filled(rect, 0.0, paper);
    (0..patches).for_each(|number| patch(number, sign, count));
    if plan.ground == Terrain::Sea {
        return;
    }

    let [bend, turn] = scatter(plan.place);
    let steps = (0..=40).map(|step| step as f32 / 40.0);
    if plan.has_river {
        let river = steps.clone().map(|x| at(x, 0.54 + 0.025 * (9.0 * x + 6.0 * turn).sin()));
        painter.add(Shape::line(river.collect(), Stroke::new(6.0, WATER.lerp_to_gamma(SEA, 0.5))));
    }
    let road = |y: f32| at(0.42 + 0.16 * bend + 0.025 * (5.0 * y + 6.0 * turn).sin(), y);
    for stroke in [Stroke::new(4.0, EARTH), Stroke::new(2.4, paper)] {
        painter.add(Shape::line(steps.clone().map(road).collect(), stroke));
    }
    for house in 0..9 {
        let offset = (Vec2::from(scatter((plan.place, "house", house))) - Vec2::splat(0.5)) * 22.0;
        painter.rect_filled(Rect::from_center_size(road(0.1) + offset, vec2(5.0, 3.5)), 0.0, FOE);
    }
    let (stroke, depth) = match plan.cover {
        Cover::Open => return,
        Cover::Earthworks => (Stroke::new(2.5, EARTH), 0.025),
        Cover::Walls => (Stroke::new(4.0, INK), 0.05),
    };
    let trace =
        (0..=24).map(|step| at(0.2 + step as f32 / 40.0, 0.43 + depth * f32::from(step % 4 == 2)));
    painter.add(Shape::line(trace.collect(), stroke));
}

fn tree(painter: &Painter, at: Pos2) {
    painter.line_segment([at, at + vec2(0.0, 7.0)], Stroke::new(1.0, EARTH));
    painter.circle(at, 4.5, LEAF, Stroke::new(0.8, LEAF_INK));
}

fn peak(painter: &Painter, at: Pos2) {
    let outline = vec![at + vec2(-15.0, 7.0), at + vec2(0.0, -10.0), at + vec2(15.0, 7.0)];
    painter.add(Shape::convex_polygon(outline.clone(), PAPER, Stroke::NONE));
    painter.add(Shape::line(outline, Stroke::new(1.3, EARTH)));
    for down in [3.0, 6.0, 9.0, 12.0] {
        let ridge = at + vec2(down * 0.88, down - 10.0);
        painter.line_segment([ridge, ridge + vec2(-2.5, 6.0)], Stroke::new(0.8, EARTH));
    }
}

fn reeds(painter: &Painter, at: Pos2) {
    painter.line_segment([at - vec2(7.0, 0.0), at + vec2(7.0, 0.0)], Stroke::new(1.0, WATER));
    for lean in [-3.0, 0.0, 3.0] {
        painter.line_segment([at, at + vec2(lean, -6.0)], Stroke::new(0.9, LEAF_INK));
    }
}

fn ripple(at: Pos2, bends: f32) -> Vec<Pos2> {
    let steps = (-6..=6).map(|step| step as f32);
    steps.map(|step| at + vec2(step * 2.0, -1.8 * (step * bends).cos())).collect()
}

fn dune(painter: &Painter, at: Pos2) {
    painter.add(Shape::line(ripple(at, 0.4), Stroke::new(0.9, EARTH)));
}

fn wave(painter: &Painter, at: Pos2) {
    painter.add(Shape::line(ripple(at, 1.2), Stroke::new(0.9, WATER)));
}
