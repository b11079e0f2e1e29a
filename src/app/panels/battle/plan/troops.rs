//! The lines on a battle plan: the attacker below and the defender above, block by block or ship by ship.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{PlanMoment, scatter};
use crate::app::theme::{self, FOE, INK, PAPER};
use crate::engine::Board;
use crate::model::{ATTACKER, Colours, DEFENDER, Terrain};
use crate::report::battle::plan::{BattlePicture, Demeanour};

/// The most blocks in an army. Each stands for as many men as it must, and alike on both sides.
const MOST_BLOCKS: u32 = 36;
/// Blocks stand in two ranks, and this many files to a division.
const FILES: u32 = 3;
/// As shares of the plan's width: a file, and the gap between divisions.
const FILE: f32 = 0.031;
const INTERVAL: f32 = 0.016;
/// One part in so many of an army makes its flanking force.
const FLANKERS: u32 = 4;

/// How far from the middle of the field an army stands, as a share of the plan's height.
fn distance(demeanour: Demeanour) -> f32 {
    match demeanour {
        Demeanour::Routed => 0.38,
        Demeanour::Retiring => 0.35,
        Demeanour::DrawnUp => 0.26,
        Demeanour::Engaged => 0.11,
        Demeanour::Victorious => 0.03,
    }
}

/// The place of a block in a line of so many, from the line's middle: across, and then its rank.
fn station(block: u32, blocks: u32) -> Vec2 {
    let across = |file: u32| file as f32 * FILE + (file / FILES) as f32 * INTERVAL;
    let last = blocks.saturating_sub(1) / 2;
    vec2(across(block / 2) - across(last) / 2.0, (block % 2) as f32)
}

pub fn draw(painter: &Painter, rect: Rect, board: Board, plan: &BattlePicture, moment: PlanMoment) {
    let greatest = plan.armies.iter().map(|army| army.engaged).max().unwrap_or(0);
    let men = greatest.div_ceil(MOST_BLOCKS).max(1);
    smoke(painter, rect, moment);
    for side in [ATTACKER, DEFENDER] {
        let fill = theme::colour(board.the::<Colours>(plan.armies[side].nation).counter);
        line(painter, rect, plan, moment, side, (men, fill));
    }
}

/// `men` is what a block stands for.
fn line(
    painter: &Painter,
    rect: Rect,
    plan: &BattlePicture,
    moment: PlanMoment,
    side: usize,
    (men, fill): (u32, Color32),
) {
    let army = &plan.armies[side];
    let blocks = army.engaged.div_ceil(men);
    let flankers = if army.flanks { blocks / FLANKERS } else { 0 };
    let main = blocks - flankers;
    // Towards its own rear, down the plan.
    let back = if side == ATTACKER { 1.0 } else { -1.0 };
    let size = vec2(rect.width() * FILE - 1.5, 8.5);
    let front = |distance: f32| rect.center() + vec2(0.0, back * distance * rect.height());
    let now = front(moment.between(|phase| distance(phase.sides[side].demeanour)));
    let rout = moment.between(|phase| f32::from(phase.sides[side].demeanour == Demeanour::Routed));
    let disorder = (1.0 - moment.morale(side).unwrap_or(1.0)) * 0.3 + rout;
    let flanked = moment.between(|phase| f32::from(phase.sides[side].has_flanked)) * (1.0 - rout);

    let mut fallen: Vec<_> = (0..blocks).collect();
    fallen.sort_by(|a, b| scatter((side, a))[0].total_cmp(&scatter((side, b))[0]));
    fallen.truncate((moment.lost(side) / men as f32).round() as usize);
    for block in 0..blocks {
        let has_fallen = fallen.contains(&block);
        // The fallen lie where the lines met.
        let is_over = !moment.to.is_firing() && has_fallen;
        let middle = if is_over { front(distance(Demeanour::Engaged)) } else { now };
        let (middle, turn, place) = match block.checked_sub(main) {
            None => (middle, 0.0, station(block, main)),
            Some(flanker) => {
                let waiting = front(0.4) + vec2(back * 0.27 * rect.width(), 0.0);
                let striking = front(-0.08) + vec2(back * 0.35 * rect.width(), 0.0);
                (waiting.lerp(striking, flanked), -flanked, station(flanker, flankers))
            }
        };
        let offset =
            Rot2::from_angle(turn) * vec2(place.x * rect.width(), back * place.y * (size.y + 2.5));
        let stray = (Vec2::from(scatter((block, side))) - Vec2::splat(0.5))
            * disorder
            * f32::from(!has_fallen);
        let pose = (middle + offset + stray * 20.0, Rot2::from_angle(turn + stray.x * 1.2));
        let is_mounted = block >= blocks.saturating_sub(army.mounted.div_ceil(men));
        counter(painter, plan.ground, pose, size, (!has_fallen).then_some(fill), is_mounted);
    }
}

/// With no fill, it has fallen.
fn counter(
    painter: &Painter,
    ground: Terrain,
    (at, turn): (Pos2, Rot2),
    size: Vec2,
    fill: Option<Color32>,
    is_mounted: bool,
) {
    let outline = |corners: &[[f32; 2]]| -> Vec<Pos2> {
        corners.iter().map(|corner| at + turn * (Vec2::from(corner) * size / 2.0)).collect()
    };
    let shape = match ground {
        Terrain::Sea => outline(&[[-1.0, -0.5], [0.3, -0.8], [1.0, 0.0], [0.3, 0.8], [-1.0, 0.5]]),
        _ => outline(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]),
    };
    let Some(fill) = fill else {
        let closed = [&shape[..], &shape[..1]].concat();
        painter.extend(Shape::dashed_line(&closed, Stroke::new(0.9, FOE), 2.5, 2.0));
        return;
    };
    painter.add(Shape::convex_polygon(shape, fill, Stroke::new(0.9, INK)));
    if ground == Terrain::Sea {
        for mast in [-0.5, 0.2] {
            painter
                .add(Shape::line(outline(&[[mast, -1.1], [mast, 1.1]]), Stroke::new(1.6, PAPER)));
        }
    } else if is_mounted {
        let half = outline(&[[-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]);
        painter.add(Shape::convex_polygon(half, theme::print_on(fill), Stroke::new(0.9, INK)));
    }
}

fn smoke(painter: &Painter, rect: Rect, moment: PlanMoment) {
    let thickness = moment.between(|phase| f32::from(phase.is_firing()));
    for puff in (0..36).filter(|_| thickness > 0.0) {
        let [across, down] = scatter(("smoke", puff));
        let drift = 0.01 * (moment.along * std::f32::consts::PI).sin();
        let at = rect.lerp_inside(vec2(0.24 + 0.52 * across + drift, 0.46 + 0.08 * down));
        painter.circle_filled(
            at,
            (4.0 + 6.0 * down) * thickness,
            theme::thinned(Color32::WHITE, 0.6),
        );
    }
}
