//! Fleets as pills, in port, on blockade or at sea, and the course that is being plotted.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::counters::ring;
use super::motion::Motion;
use super::{Canvas, Highlights, posts};
use crate::app::theme::{self, ACCENT, FOE, FRAME, INK, PAPER};
use crate::app::widgets::paint_star;
use crate::model::{Berth, Fleet, Neutral, Piece, PieceId, PieceKind, ProvinceId, Ratings};
use crate::rules::{naval, pieces};

/// In points to a kilometre: where fleets that lie idle in port appear.
const IN_PORT: f32 = 0.3;
/// A fleet is drawn no further than this along the coast from its port.
const ALONG_COAST_KM: f32 = 110.0;
const PILL: Vec2 = vec2(42.0, 20.0);
/// The room that "blockading" takes.
const CAPTION: Vec2 = vec2(58.0, 13.0);
const SEA_INK: Color32 = Color32::from_rgb(0x1F, 0x45, 0x5C);

/// One power's fleets in one berth.
pub struct Pill {
    berth: Berth,
    fleets: Vec<PieceId>,
    rect: Rect,
}

impl Pill {
    /// The room that it takes, with its caption.
    pub fn footprint(&self) -> Rect {
        let caption = if matches!(self.berth, Berth::Station(_)) { CAPTION } else { Vec2::ZERO };
        let beneath = self.rect.center_bottom() + vec2(0.0, caption.y / 2.0);
        self.rect.union(Rect::from_center_size(beneath, caption)).expand(1.5)
    }
}

/// Where a course passes through a berth.
pub fn spot(canvas: &Canvas, berth: Berth) -> Pos2 {
    match berth {
        Berth::Station(port) => canvas.off(port, 22.0),
        Berth::Sea(at) | Berth::Port(at) => canvas.town(at),
    }
}

/// Each takes the place by its berth that covers least of what is `taken`, and adds to that.
pub fn lay_out(
    canvas: &Canvas,
    motion: &Motion,
    lit: &Highlights,
    taken: &mut Vec<Rect>,
) -> Vec<Pill> {
    let board = canvas.scene.view.board();
    let mut groups = BTreeMap::<_, Vec<PieceId>>::new();
    for fleet in board
        .ids::<Fleet>()
        .chain(board.ids::<Neutral>())
        .filter(|it| board.kind(*it) == PieceKind::Fleet && board.place(*it).is_some())
    {
        let berth = board.berth(fleet);
        let power = board.get::<Piece>(fleet).map(|it| it.power);
        let wanted = !matches!(berth, Berth::Port(_))
            || lit.idle.contains(&fleet)
            || lit.piece == Some(fleet);
        if wanted || canvas.camera.scale() >= IN_PORT {
            groups.entry((std::cmp::Reverse(berth), power)).or_default().push(fleet);
        }
    }
    let is_afloat = |at: &Pos2| {
        canvas.scene.province_at(canvas.camera.to_map(*at)).is_none_or(|it| board.is_sea(it))
    };
    let place = |((std::cmp::Reverse(berth), _), fleets): (_, Vec<PieceId>)| {
        let places: Vec<_> = match berth {
            Berth::Sea(_) => {
                let beside = [(48.0, 0.0), (-48.0, 0.0), (0.0, 26.0), (48.0, 26.0)];
                let beside = beside.map(|it| spot(canvas, berth) + Vec2::from(it));
                [spot(canvas, berth)]
                    .into_iter()
                    .chain(beside.into_iter().filter(is_afloat))
                    .collect()
            }
            Berth::Station(port) | Berth::Port(port) => {
                let first = if berth == Berth::Port(port) { 36.0 } else { 68.0 };
                let out = [0.0, 14.0, 28.0, 44.0].map(|more| canvas.off(port, first + more));
                // Where the sea is narrow they lie along the coast.
                let along = (out[3] - canvas.town(port)).normalized().rot90();
                let beside = [30.0, -30.0, 56.0, -56.0].map(|points| out[3] + along * points);
                let is_near = |at: &Pos2| {
                    at.distance(out[3]) / canvas.camera.scale() < ALONG_COAST_KM && is_afloat(at)
                };
                out.into_iter().chain(beside.into_iter().filter(is_near)).collect()
            }
        };
        let pill_at = |at: Pos2| Pill {
            berth,
            fleets: fleets.clone(),
            rect: Rect::from_center_size(at.round(), PILL),
        };
        let covered = |pill: &Pill| {
            let overlaps = taken.iter().map(|it| it.intersect(pill.footprint()));
            overlaps.filter(Rect::is_positive).map(|it| it.area().ceil() as u32).sum::<u32>()
        };
        let mut pill = places.into_iter().map(pill_at).min_by_key(covered).expect("it has a place");
        taken.push(pill.footprint());
        if let Some(glide) = motion.glide(pill.fleets[0]) {
            pill.rect = Rect::from_center_size(
                glide.towards(pill.rect.center(), |stop| canvas.town(stop)),
                PILL,
            );
        }
        pill
    };
    groups.into_iter().map(place).collect()
}

pub fn under(pills: &[Pill], at: Pos2) -> Option<Vec<PieceId>> {
    pills
        .iter()
        .rev()
        .find(|pill| pill.rect.expand(2.0).contains(at))
        .map(|pill| pill.fleets.clone())
}

pub fn draw(canvas: &Canvas, pills: &[Pill], lit: &Highlights) {
    let board = canvas.scene.view.board();
    let painter = &canvas.painter;
    for Pill { berth, fleets, rect } in
        pills.iter().filter(|pill| painter.clip_rect().intersects(pill.rect))
    {
        let fill = posts::colour(canvas, fleets[0]);
        if let Berth::Station(port) = *berth {
            let town = canvas.town(port);
            let is_home = board.holder(port) == board.get::<Piece>(fleets[0]).map(|it| it.side);
            painter.extend(Shape::dashed_line(
                &[town + (rect.center() - town).normalized() * 12.0, rect.center()],
                Stroke::new(1.2, FOE),
                3.0,
                3.0,
            ));
            painter.text(
                rect.center_bottom() + vec2(0.0, 7.0),
                Align2::CENTER_CENTER,
                if is_home { "on station" } else { "blockading" },
                theme::italic(14.0),
                FOE,
            );
        }
        painter.rect_filled(rect.translate(vec2(1.0, 2.0)), 10.0, Color32::from_black_alpha(70));
        if fleets.len() > 1 {
            painter.rect(
                rect.translate(Vec2::splat(2.5)),
                10.0,
                fill,
                Stroke::new(1.0, INK),
                StrokeKind::Inside,
            );
        }
        ring(painter, lit, *rect, 10.0, fleets);
        painter.rect(*rect, 10.0, fill, Stroke::new(1.0, INK), StrokeKind::Inside);
        let keel = rect.left_center() + vec2(12.0, 0.0);
        let print = theme::print_on(fill);
        let parts: [&[(f32, f32)]; 3] = [
            &[(-6.0, 3.0), (6.0, 3.0), (4.0, 6.0), (-4.0, 6.0)],
            &[(0.7, -6.5), (5.2, 2.0), (0.7, 2.0)],
            &[(-0.7, -4.5), (-0.7, 2.0), (-4.7, 2.0)],
        ];
        for part in parts {
            painter.add(Shape::convex_polygon(
                part.iter().map(|(x, y)| keel + vec2(*x, *y)).collect(),
                print,
                Stroke::NONE,
            ));
        }
        let ships: u32 = fleets.iter().filter_map(|fleet| board.strength(*fleet)).sum();
        painter.text(
            rect.right_center() - vec2(13.0, 0.0),
            Align2::CENTER_CENTER,
            ships,
            theme::bold(if ships > 99 { 11.5 } else { 14.5 }),
            print,
        );
        let mut aboard = fleets.iter().flat_map(|fleet| pieces::passengers(board, *fleet));
        if let Some(admiral) =
            aboard.find(|it| board.get::<Ratings>(*it).is_some_and(|it| it.admiral))
        {
            let name = painter.layout_no_wrap(board.name(admiral).into(), theme::bold(11.5), PAPER);
            let tag = Rect::from_center_size(
                rect.center_top() - vec2(0.0, 7.0),
                vec2(name.size().x + 19.0, 13.0),
            );
            painter.rect_filled(tag, 8.0, FRAME);
            paint_star(painter, tag.left_center() + vec2(7.5, 0.3), 4.8, ACCENT);
            painter.galley(
                tag.right_center() - vec2(name.size().x + 4.5, name.size().y / 2.0),
                name,
                PAPER,
            );
        }
    }
}

/// The sea zones in reach, each with the room that its ring takes.
pub fn rings(canvas: &Canvas, lit: &Highlights) -> impl Iterator<Item = (ProvinceId, Rect)> {
    let zones = lit
        .courses
        .iter()
        .filter_map(|course| course.last())
        .filter(|end| matches!(end, Berth::Sea(_)));
    zones.map(|zone| {
        (zone.province(), Rect::from_center_size(spot(canvas, *zone), Vec2::splat(16.0)))
    })
}

/// A ring on each berth in reach, and the course to the one under the pointer, with the chance of
/// each interception on the way.
pub fn courses(canvas: &Canvas, pills: &[Pill], lit: &Highlights, hovered: Option<ProvinceId>) {
    let board = canvas.scene.view.board();
    let painter = &canvas.painter;
    for &end in lit.courses.iter().filter_map(|course| course.last()) {
        let (radius, edge) = match end {
            Berth::Sea(_) => (7.0, SEA_INK),
            Berth::Station(_) => (4.5, FOE),
            Berth::Port(_) => (7.0, SEA_INK),
        };
        let fill =
            if matches!(end, Berth::Port(_)) { Color32::TRANSPARENT } else { Color32::WHITE };
        painter.circle(spot(canvas, end), radius, fill, Stroke::new(1.8, edge));
    }
    let plotted =
        lit.courses.iter().find(|course| course.last().map(|end| end.province()) == hovered);
    let Some((course, fleet)) = plotted.zip(lit.piece) else { return };
    let start = pills
        .iter()
        .find(|pill| pill.fleets.contains(&fleet))
        .map_or(spot(canvas, course[0]), |pill| pill.rect.center());
    let points: Vec<_> =
        [start].into_iter().chain(course[1..].iter().map(|berth| spot(canvas, *berth))).collect();
    let fill = posts::colour(canvas, fleet);
    let edge = if fill.intensity() > 0.58 { INK } else { Color32::WHITE };
    painter.add(Shape::line(points.clone(), Stroke::new(6.5, edge)));
    painter.extend(Shape::dashed_line(&points, Stroke::new(3.5, fill), 9.0, 4.0));
    for (berth, &at) in course.iter().zip(&points).skip(1) {
        painter.circle(at, 7.0, fill, Stroke::new(2.0, edge));
        let (Berth::Sea(zone), Some(_)) = (*berth, board.sea_tables()) else { continue };
        let threats = naval::threats(board, board.side_of(fleet), zone);
        if !threats.is_empty() {
            let text = painter.layout_no_wrap(
                format!("{:.0}%", naval::risk(&threats) * 100.0),
                theme::bold(13.5),
                PAPER,
            );
            let tag = Rect::from_center_size(at - vec2(0.0, 20.0), text.size() + vec2(10.0, 0.0));
            painter.rect(tag, 8.0, FOE, Stroke::new(1.0, PAPER), StrokeKind::Outside);
            painter.galley(tag.center() - text.size() / 2.0, text, PAPER);
        }
    }
}
