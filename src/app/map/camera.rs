//! Panning and zooming. The camera moves once a frame, before anything is drawn, so that Bevy's
//! sheet and egui's counters never part company.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::{
    App, IntoScheduleConfigs, MessageWriter, Real, Res, ResMut, Single, State, Time, Update,
};
use bevy::window::RequestRedraw;
use bevy_egui::egui::{Context, PointerButton, Pos2, Rect, Response, Vec2, vec2};

use super::{MapView, Scene};
use crate::app::controls::{Action, Keys};
use crate::app::{Screen, Step};

/// In points to a kilometre.
const CLOSEST: f32 = 5.0;
/// The scales between which armies and fleets on a map of towns are comfortably played.
pub(super) const ON_LAND: (f32, f32) = (0.56, 0.8);
pub(super) const ON_HEXES: (f32, f32) = (0.66, 0.95);
pub(super) const AT_SEA: (f32, f32) = (0.31, 0.45);
pub(super) const AT_TABLE: (f32, f32) = (0.2, 0.56);
/// In points a second.
const PAN_SPEED: f32 = 700.0;
const ZOOM_PER_NOTCH: f32 = 1.2;
/// The director's camera covers about two thirds of its way in this many seconds.
const DRIFT_SECONDS: f32 = 0.7;
/// The kilometres that it leaves around the action.
const ELBOW_ROOM: f32 = 190.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, aim.in_set(Step::Draw));
}

#[derive(Default)]
pub struct MapCamera {
    /// The point of the sheet at the middle of the window, in kilometres.
    centre: Pos2,
    /// Points to a kilometre. Zero until the camera is first placed.
    scale: f32,
    /// Whether the player has moved it. If not, it keeps the whole campaign in view.
    moved: bool,
    /// All that is in play was asked for, even if the sheet then does not fill the window.
    whole: bool,
    /// As egui last saw them.
    seen: Option<WindowLayout>,
    drag: Vec2,
    /// The left button is dragging something else.
    pub is_held: bool,
    /// Animation is turned down: nothing glides or flares, and the director cuts.
    pub is_calm: bool,
    /// A point to bring into view, and the width at the left that a form hides.
    reveal: Option<(Pos2, f32)>,
    attend: Option<(Rect, (f32, f32))>,
    /// The map has not been laid out since that was asked for, and may have moved in the window.
    awaits_layout: bool,
    /// What the director wants shown, in kilometres, until the camera has got there.
    shot: Option<Rect>,
    /// The viewer has panned or zoomed since this was last asked.
    handled: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct WindowLayout {
    window: Rect,
    /// The part of the window that no panel covers.
    open: Rect,
    pixels_per_point: f32,
    pointer: Option<Pos2>,
}

const FLIP: Vec2 = vec2(1.0, -1.0);

impl MapCamera {
    /// One that stands still, and shows a part of the sheet in a part of the window.
    pub(super) fn framing(km: Rect, open: Rect, pixels_per_point: f32) -> Self {
        Self {
            centre: km.center(),
            scale: (open.size() / km.size()).min_elem(),
            seen: Some(WindowLayout { window: open, open, pixels_per_point, pointer: None }),
            ..Self::default()
        }
    }

    fn middle(&self) -> Pos2 {
        self.seen.map_or(Pos2::ZERO, |seen| seen.window.center())
    }

    pub fn to_screen(&self, km: Pos2) -> Pos2 {
        self.middle() + (km - self.centre) * FLIP * self.scale
    }

    pub fn to_map(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.middle()) * FLIP / self.scale
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The point of the sheet at the middle of the window, in kilometres.
    pub(super) fn centre(&self) -> Pos2 {
        self.centre
    }

    /// The part of the sheet that lies under the window and so many points beyond it.
    pub(super) fn shown(&self, beyond: f32) -> Rect {
        let window = self.seen.map_or(Rect::ZERO, |seen| seen.window).expand(beyond);
        Rect::from_two_pos(self.to_map(window.min), self.to_map(window.max))
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.seen.map_or(1.0, |seen| seen.pixels_per_point)
    }

    pub fn is_placed(&self) -> bool {
        self.scale > 0.0
    }

    pub(super) fn reframe(&mut self) {
        (self.moved, self.whole, self.shot, self.handled) = (false, false, None, false);
    }

    /// Until it is moved, it shows every province, even if that leaves margins.
    pub fn take_in_all(&mut self) {
        self.whole = true;
    }

    /// Whether the viewer has panned or zoomed since this was last asked.
    pub fn was_handled(&mut self) -> bool {
        std::mem::take(&mut self.handled)
    }

    /// It keeps still for as long as the action is well framed.
    pub(super) fn direct(&mut self, action: Rect) {
        let Some(seen) = self.seen else { return };
        let shot = action.expand(ELBOW_ROOM);
        let corners = [seen.open.min, seen.open.max];
        let shown = Rect::from_points(&corners.map(|it| self.to_map(it)));
        let framed = shown.contains_rect(action.expand(ELBOW_ROOM / 3.0))
            && (shown.size() / shot.size()).min_elem() < 2.6;
        if !framed {
            self.shot = Some(shot);
        }
    }

    fn drift(&mut self, seen: WindowLayout, furthest: f32, seconds: f32) {
        let Some(shot) = self.shot.filter(|_| self.is_placed()) else { return };
        let scale = (seen.open.size() / shot.size()).min_elem().min(ON_LAND.1).max(furthest);
        let here = self.to_map(seen.open.center());
        let share = 1.0 - (-seconds / DRIFT_SECONDS).exp();
        let share = if self.is_calm { 1.0 } else { share };
        self.scale *= (scale / self.scale).powf(share);
        self.pin(here.lerp(shot.center(), share), seen.open.center());
        self.moved = true;
    }

    pub(super) fn reveal(&mut self, km: Pos2, hidden: f32) {
        self.reveal = Some((km, hidden));
    }

    pub(super) fn attend(&mut self, km: Rect, scales: (f32, f32)) {
        (self.attend, self.awaits_layout) = (Some((km, scales)), true);
    }

    /// Notes the layout and the pointer, for the next frame to act on.
    pub(super) fn sense(&mut self, ctx: &Context, map: &Response) {
        let window = ctx.viewport_rect();
        let pixels_per_point = ctx.pixels_per_point();
        let seen =
            WindowLayout { window, open: map.rect, pixels_per_point, pointer: map.hover_pos() };
        let resized =
            self.seen.is_none_or(|old| WindowLayout { pointer: seen.pointer, ..old } != seen);
        if !(self.is_held && map.dragged_by(PointerButton::Primary)) {
            self.drag += map.drag_delta();
        }
        if std::mem::take(&mut self.awaits_layout) || resized || self.drag != Vec2::ZERO {
            ctx.request_repaint();
        }
        self.seen = Some(seen);
    }

    /// Puts a point of the sheet under a point of the screen.
    fn pin(&mut self, km: Pos2, point: Pos2) {
        self.centre += km - self.to_map(point);
    }

    fn steer(&mut self, scene: &Scene, seen: WindowLayout, pan: Vec2, zoom: f32, seconds: f32) {
        let sheet = scene.chart.sheet();
        let theatre = scene.theatre();
        let fits = (seen.open.size() / (theatre.size() * 1.03)).min_elem();
        let covers = (seen.open.size() / sheet.size()).max_elem();
        let pan = pan + std::mem::take(&mut self.drag);
        if pan != Vec2::ZERO || zoom != 1.0 {
            (self.moved, self.handled, self.shot) = (true, true, None);
        }
        let before = (self.centre, self.scale);
        self.drift(seen, covers.min(fits), seconds);
        if self.moved && self.is_placed() {
            let pivot = seen.pointer.unwrap_or(seen.open.center());
            let held = self.to_map(pivot);
            self.scale = (self.scale * zoom).min(CLOSEST.max(fits * 4.0)).max(covers.min(fits));
            self.pin(held, pivot + pan);
        } else {
            self.scale = if self.whole { fits } else { fits.max(covers) };
            self.pin(theatre.center(), seen.open.center());
        }
        if let Some((km, (furthest, nearest))) = self.attend.take_if(|_| !self.awaits_layout) {
            self.scale = (seen.open.size() / km.expand(110.0).size())
                .min_elem()
                .clamp(furthest, nearest.max(fits * 1.6))
                .max(covers);
            self.pin(km.center(), seen.open.center());
            self.moved = true;
        }
        if let Some((km, hidden)) = self.reveal.take_if(|_| !self.awaits_layout) {
            let left = (seen.open.left() + hidden).min(seen.open.right() - 120.0);
            let clear = seen.open.with_min_x(left);
            if !clear.shrink(30.0).contains(self.to_screen(km)) {
                self.pin(km, clear.center());
                self.moved |= hidden > 0.0;
            }
        }
        let slack = (sheet.size() - seen.open.size() / self.scale).max(Vec2::ZERO);
        let kept =
            Rect::from_center_size(sheet.center(), slack).clamp(self.to_map(seen.open.center()));
        self.pin(kept, seen.open.center());
        let stirred = self.centre.distance(before.0) * self.scale
            + 500.0 * (self.scale / before.1).ln().abs();
        self.shot = self.shot.filter(|_| stirred >= 12.0 * seconds);
    }
}

pub(super) fn aim(
    mut map: ResMut<MapView>,
    (keys, scroll): (Single<&Keys>, Res<AccumulatedMouseScroll>),
    (time, screen): (Res<Time<Real>>, Res<State<Screen>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some((scene, seen)) = map.scene().zip(map.camera.seen) else { return };
    // In playback the left and right arrows step instead.
    let stepping = **screen == Screen::Watch
        && (keys.pressed(&Action::StepBack) || keys.pressed(&Action::StepOn));
    let held = |action| f32::from(u8::from(keys.pressed(&action) && !stepping));
    let push = vec2(
        held(Action::PanLeft) - held(Action::PanRight),
        held(Action::PanUp) - held(Action::PanDown),
    );
    let seconds = time.delta_secs().min(0.1);
    let per_notch = if scroll.unit == MouseScrollUnit::Line {
        1.0
    } else {
        MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
    };
    let wheel = seen.pointer.map_or(0.0, |_| keys.value(&Action::Zoom) / per_notch);
    let notches = wheel + (held(Action::ZoomIn) - held(Action::ZoomOut)) * seconds * 8.0;
    if push != Vec2::ZERO || notches != 0.0 {
        redraw.write(RequestRedraw);
    }
    if keys.just_pressed(&Action::WholeMap) {
        map.camera.reframe();
        (map.camera.whole, map.camera.handled) = (true, true);
    }
    let camera = &mut map.camera;
    camera.steer(&scene, seen, push * PAN_SPEED * seconds, ZOOM_PER_NOTCH.powf(notches), seconds);
    if camera.shot.is_some() {
        redraw.write(RequestRedraw);
    }
}
