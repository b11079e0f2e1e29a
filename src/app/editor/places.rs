//! Adding, moving and removing towns and labels.

use bevy_egui::egui::{Align2, Key, Pos2, Stroke, TextEdit, Ui, vec2};

use super::{Editor, EditorCanvas, forms, shapes};
use crate::app::theme::{self, ACCENT, INK, PAPER};
use crate::app::widgets::{self, aside, strong};
use crate::atlas::{LonLat, MapPlan};
use crate::scenario::draft::Address;

/// How near to a handle the pointer must be, in points.
pub(super) const GRIP: f32 = 9.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Town,
    Label,
}

/// Where an entry is in the plan: the fields that lead to its list, and its place there.
type Listing = (&'static [&'static str], usize);

/// An entry of the plan that has a position.
#[derive(Clone, Copy)]
pub(super) struct PlaceMark<'p> {
    listing: Listing,
    pub name: &'p str,
    at: LonLat,
    /// None for a label.
    pub id: Option<&'p str>,
}

#[derive(Default)]
pub(super) struct PlacesTool {
    adding: Option<Kind>,
    /// Where the new one goes, and its name so far.
    naming: Option<(LonLat, String)>,
    dragged: Option<Listing>,
    /// A chosen label.
    other: Option<Listing>,
}

fn marks(plan: &MapPlan) -> Vec<PlaceMark<'_>> {
    fn listed<'p>(
        list: &'static [&'static str],
        all: impl Iterator<Item = (&'p str, LonLat, Option<&'p str>)>,
    ) -> Vec<PlaceMark<'p>> {
        let mark = |(place, (name, at, id))| PlaceMark { listing: (list, place), name, at, id };
        all.enumerate().map(mark).collect()
    }
    let in_squares = plan.squares.iter().flat_map(|squares| {
        squares.towns.iter().map(|town| {
            let centre = squares.centre(squares.find(&town.id).unwrap_or_default());
            (&**town.name, plan.frame.unproject(centre), Some(&**town.id))
        })
    });
    [
        listed(
            &["provinces"],
            plan.provinces.iter().map(|it| (&**it.name, *it.at, Some(&**it.id))),
        ),
        listed(&["seas"], plan.seas.iter().map(|it| (&**it.name, *it.at, Some(&**it.id)))),
        listed(&["squares", "towns"], in_squares),
        listed(&["towns"], plan.towns.iter().map(|it| (&**it.name, *it.at, None))),
        listed(&["captions"], plan.captions.iter().map(|it| (&**it.text, *it.at, None))),
    ]
    .concat()
}

fn entry(map: Address, (list, place): Listing) -> Address {
    list.iter().fold(map, |at, field| at.field(field)).item(place)
}

fn is_chosen(editor: &Editor, mark: &PlaceMark) -> bool {
    mark.id.map_or(editor.places.other == Some(mark.listing), |id| {
        editor.chosen.as_deref() == Some(id)
    })
}

pub(super) fn mark_at<'e>(canvas: &EditorCanvas<'e>, at: Pos2) -> Option<PlaceMark<'e>> {
    let near =
        marks(canvas.plan).into_iter().map(|mark| (canvas.to_screen(mark.at).distance(at), mark));
    near.filter(|it| it.0 < GRIP).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// Where a place's town is on the screen, or the middle of a square.
pub(super) fn spot(canvas: &EditorCanvas, id: &str) -> Option<Pos2> {
    let town = marks(canvas.plan).into_iter().find(|mark| mark.id == Some(id));
    let square = || Some(canvas.camera.to_screen(canvas.scene.anchor(canvas.scene.province(id)?)));
    town.map(|mark| canvas.to_screen(mark.at)).or_else(square)
}

/// It is small if it has less than `room` points to the next.
pub(super) fn handle(canvas: &EditorCanvas, at: Pos2, is_lit: bool, room: f32) {
    let is_lit = is_lit || canvas.at.is_some_and(|it| it.distance(at) < GRIP);
    let (radius, fill) = if is_lit { (6.5, ACCENT) } else { ((room / 7.0).clamp(1.6, 4.5), PAPER) };
    canvas.painter.circle(at, radius, fill, Stroke::new(radius / 3.0, INK));
}

pub(super) fn label(canvas: &EditorCanvas, at: Pos2, name: &str) {
    let galley = canvas.painter.layout_no_wrap(name.into(), theme::regular(15.0), INK);
    let room = Align2::LEFT_CENTER.anchor_size(at + vec2(12.0, 0.0), galley.size());
    canvas.painter.rect_filled(room.expand2(vec2(3.0, 0.0)), 3.0, PAPER);
    canvas.painter.galley(room.min, galley, INK);
}

/// A province that the map does not have yet is named beside its handle.
pub(super) fn handles(editor: &Editor, canvas: &EditorCanvas, all: bool) {
    let (width, height) = canvas.plan.frame.kilometres;
    let each = f32::from(width) * f32::from(height) / canvas.plan.provinces.len().max(1) as f32;
    let room = each.sqrt() * canvas.camera.scale() / 2.0;
    for mark in marks(canvas.plan).into_iter().filter(|mark| all || mark.id.is_some()) {
        let is_dragged = editor.places.dragged == Some(mark.listing);
        let at = canvas.at.filter(|_| is_dragged).unwrap_or(canvas.to_screen(mark.at));
        handle(canvas, at, is_chosen(editor, &mark), room);
        let atlas = canvas.scene.atlas();
        let is_new = |id| atlas.geometry.shape(id).is_none() && !atlas.is_grid();
        if is_dragged || mark.id.is_some_and(is_new) {
            label(canvas, at, mark.name);
        }
    }
}

/// Returns whether it holds the mouse.
pub(super) fn work(editor: &mut Editor, canvas: &EditorCanvas) -> bool {
    handles(editor, canvas, true);
    editor
        .places
        .naming
        .iter()
        .for_each(|(at, _)| handle(canvas, canvas.to_screen(*at), true, 0.0));
    if canvas.cancelled {
        editor.put_down();
    } else if editor.places.adding.is_some() {
        if let Some(at) = canvas.at.filter(|_| canvas.clicked) {
            let name = editor.places.naming.take().map(|it| it.1);
            editor.places.naming = Some((canvas.to_globe(at), name.unwrap_or_default()));
        }
    } else if let Some(mark) = canvas.pressed.and_then(|at| mark_at(canvas, at)) {
        editor.places.dragged = Some(mark.listing);
        editor.places.other = mark.id.is_none().then_some(mark.listing);
        editor.chosen = mark.id.map(String::from);
    } else if canvas.clicked && editor.places.dragged.is_none() {
        (editor.chosen, editor.places.other) = (canvas.planned(), None);
    }
    if let Some(listing) = editor.places.dragged.take_if(|_| canvas.released)
        && let Some(to) = canvas.at.filter(|_| !canvas.clicked).map(|at| canvas.to_globe(at))
    {
        editor.change(|edit| edit.shift(&entry(edit.map()?, listing), to));
    }
    editor.places.dragged.is_some()
}

/// A field for the name of something new. Returns whether it was entered.
pub(super) fn name_field(ui: &mut Ui, name: &mut String) -> bool {
    let field =
        ui.add(TextEdit::singleline(name).hint_text("Its name").desired_width(f32::INFINITY));
    let entered = field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
    if !field.has_focus() && !entered {
        field.request_focus();
    }
    let allowed = if name.trim().is_empty() { Err("Give it a name.".into()) } else { Ok(()) };
    widgets::offer(ui, widgets::gold("Add it"), allowed) || entered
}

pub(super) fn panel(ui: &mut Ui, editor: &mut Editor) {
    widgets::section(ui, "Places");
    ui.horizontal(|ui| {
        for (kind, name, about) in [
            (Kind::Town, "New town", "A place that armies can stand in, with its own land."),
            (Kind::Label, "New label", "A name on the map, which plays no part."),
        ] {
            let is_on = editor.places.adding == Some(kind);
            if ui.add(widgets::plain(name).selected(is_on)).on_hover_text(about).clicked() {
                editor.put_down();
                editor.places.adding = (!is_on).then_some(kind);
            }
        }
    });
    let Some(kind) = editor.places.adding else { return chosen(ui, editor) };
    let Some((at, name)) = &mut editor.places.naming else {
        return drop(ui.label(aside("Click where it goes.")));
    };
    if name_field(ui, name) {
        let at = *at;
        let name = name.clone();
        let added = editor.change(|edit| match kind {
            Kind::Town => {
                edit.add_province(&name, at, &shapes::foothold(&edit.plan()?, at)).map(Some)
            }
            Kind::Label => edit.add_label(&name, at).map(|()| None),
        });
        if let Some(id) = added {
            editor.put_down();
            editor.chosen = id;
        }
    }
}

fn chosen(ui: &mut Ui, editor: &mut Editor) {
    let Some((plan, map)) = editor.plan.clone().zip(editor.map.clone()) else { return };
    let Some(mark) = marks(&plan).into_iter().find(|mark| is_chosen(editor, mark)) else {
        return drop(ui.label(aside("Drag a dot to move it, or click it to change it.")));
    };
    let entry = entry(map, mark.listing);
    ui.add_space(6.0);
    let is_removed = ui.horizontal(|ui| {
        ui.label(strong(mark.name, 22.0));
        widgets::right(ui, |ui| ui.button("Remove it").clicked())
    });
    // Its position and its shape are dragged on the map.
    forms::entry(ui, editor, &entry, &|field| !["at", "outline", "square"].contains(&field));
    if is_removed.inner && editor.change(|edit| edit.remove_entry(&entry)).is_some() {
        editor.put_down();
    }
}
