//! Drawing a province corner by corner, and dragging its corners about.

use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Ui};
use geo::InteriorPoint;

use super::places::{GRIP, handle, name_field};
use super::{Editor, EditorCanvas};
use crate::app::map::Scene;
use crate::app::theme::{ACCENT, INK};
use crate::app::widgets::{self, aside, strong};
use crate::atlas::{LonLat, MapPlan, Outline, ProvincePlan, circle};
use crate::scenario::draft::editable;

/// The reach of a new province's first outline, as a share of the map's width.
const FOOTHOLD: f64 = 0.015;

/// A ring of an outline, and a corner of it.
type Corner = (usize, usize);

#[derive(Default)]
pub(super) struct ShapesTool {
    /// The corners so far of a shape that is being drawn.
    sketch: Option<Vec<LonLat>>,
    /// Once it is closed, the name of the new province.
    name: Option<String>,
    /// With whether it is a new one, which goes before that corner.
    dragged: Option<(Corner, bool)>,
}

/// A small outline about a new town, on a map where it would have no room to grow.
pub(super) fn foothold(plan: &MapPlan, at: LonLat) -> Outline {
    if plan.provinces.iter().any(ProvincePlan::is_grown) {
        return Outline::new();
    }
    circle(*plan.frame, at, f64::from(plan.frame.kilometres.0) * FOOTHOLD)
}

fn chosen<'p>(editor: &Editor, plan: &'p MapPlan) -> Option<&'p ProvincePlan> {
    plan.provinces.iter().find(|it| editor.chosen.as_deref() == Some(&it.id))
}

fn trace(canvas: &EditorCanvas, corners: &[Pos2], is_closed: bool) {
    let closing = corners.first().filter(|_| is_closed);
    let line: Vec<_> = corners.iter().chain(closing).copied().collect();
    for (width, colour) in [(4.0, Color32::WHITE), (1.8, INK)] {
        canvas.painter.extend(
            line.windows(2)
                .map(|it| Shape::line_segment([it[0], it[1]], Stroke::new(width, colour))),
        );
    }
}

/// Returns whether it holds the mouse.
pub(super) fn work(editor: &mut Editor, canvas: &EditorCanvas) -> bool {
    if editor.shapes.sketch.is_some() {
        sketch(editor, canvas);
        return false;
    }
    let was_dragging = editor.shapes.dragged.is_some();
    let handled = chosen(editor, canvas.plan).is_some_and(|it| reshape(editor, canvas, it));
    if canvas.clicked && !handled && !was_dragging {
        editor.chosen = canvas.planned();
    }
    editor.shapes.dragged.is_some()
}

fn sketch(editor: &mut Editor, canvas: &EditorCanvas) {
    let (is_named, Some(corners)) = (editor.shapes.name.is_some(), &mut editor.shapes.sketch)
    else {
        return;
    };
    let points: Vec<_> = corners.iter().map(|it| canvas.to_screen(*it)).collect();
    trace(canvas, &[&points[..], canvas.at.filter(|_| !is_named).as_slice()].concat(), is_named);
    points.iter().for_each(|at| handle(canvas, *at, false, f32::MAX));
    match canvas.at.filter(|_| canvas.clicked && !is_named) {
        _ if canvas.cancelled && !is_named => _ = corners.pop(),
        Some(at) if points.len() >= 3 && at.distance(points[0]) < GRIP => {
            let outline = vec![corners.clone()];
            match editor.chosen.clone() {
                Some(id) => {
                    editor.change(|edit| edit.set_outline(&id, &outline));
                    editor.shapes = ShapesTool::default();
                }
                None => editor.shapes.name = Some(String::new()),
            }
        }
        // A corner that is set on another province's is shared with it.
        Some(at) => {
            let mut others =
                canvas.plan.provinces.iter().flat_map(|it| it.outline.iter().flatten().copied());
            corners.push(
                others
                    .find(|it| canvas.to_screen(*it).distance(at) < GRIP)
                    .unwrap_or(canvas.to_globe(at)),
            );
        }
        None => {}
    }
}

/// Returns whether the pointer is on one of its handles.
fn reshape(editor: &mut Editor, canvas: &EditorCanvas, province: &ProvincePlan) -> bool {
    let mut grips = Vec::new();
    for (ring, corners) in province.outline.iter().enumerate() {
        let mut points: Vec<_> = corners.iter().map(|it| canvas.to_screen(*it)).collect();
        for (corner, at) in points.iter().enumerate() {
            let before = points[(corner + points.len() - 1) % points.len()];
            grips.push((*at, ((ring, corner), false)));
            grips.extend(
                (at.distance(before) > 3.0 * GRIP)
                    .then_some((at.lerp(before, 0.5), ((ring, corner), true))),
            );
        }
        match (editor.shapes.dragged, canvas.at) {
            (Some(((its, corner), false)), Some(at)) if its == ring && corner < points.len() => {
                points[corner] = at
            }
            (Some(((its, corner), true)), Some(at)) if its == ring && corner < points.len() => {
                points.insert(corner, at)
            }
            _ => {}
        }
        trace(canvas, &points, true);
        for (at, next) in points.iter().zip(points.iter().cycle().skip(1)) {
            handle(canvas, *at, false, 2.0 * at.distance(*next));
        }
    }
    for (at, _) in grips.iter().filter(|it| it.1.1) {
        canvas.painter.circle(*at, 2.8, ACCENT, Stroke::new(1.0, INK));
    }
    let grip = |at: Pos2| {
        let near = grips.iter().filter(|it| it.0.distance(at) < GRIP);
        near.min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at))).map(|it| it.1)
    };
    let id = &**province.id;
    let under = canvas.at.and_then(grip);
    editor.shapes.dragged = canvas.pressed.and_then(grip).or(editor.shapes.dragged);
    if let Some((corner, false)) = under.filter(|_| canvas.cancelled) {
        editor.change(|edit| edit.remove_corner(id, corner));
    } else if let Some((corner, is_new)) = editor.shapes.dragged.take_if(|_| canvas.released)
        && let Some(to) = canvas.at.filter(|_| !canvas.clicked).map(|at| canvas.to_globe(at))
        && let Some(&from) = province.outline.get(corner.0).and_then(|ring| ring.get(corner.1))
    {
        editor.change(|edit| {
            if is_new { edit.add_corner(id, corner, to) } else { edit.move_corner(from, to) }
        });
    }
    under.is_some()
}

pub(super) fn panel(ui: &mut Ui, editor: &mut Editor, scene: &Scene) {
    widgets::section(ui, "Shapes");
    if let (Some(corners), Some(name)) = (&editor.shapes.sketch, &mut editor.shapes.name) {
        if name_field(ui, name) {
            let name = name.clone();
            let outline = vec![corners.clone()];
            let middle = geo::Polygon::new(corners.clone().into(), Vec::new()).interior_point();
            let at = middle.map_or(corners[0], |it| it.x_y());
            if let Some(id) = editor.change(|edit| edit.add_province(&name, at, &outline)) {
                (editor.shapes, editor.chosen) = (ShapesTool::default(), Some(id));
            }
        }
        return;
    }
    if editor.shapes.sketch.is_some() {
        return drop(ui.label(aside("Click each corner, and then the first again. A right-click takes one back, and Esc gives up.")));
    }
    if ui.add(widgets::plain("Draw a new province")).clicked() {
        (editor.shapes.sketch, editor.chosen) = (Some(Vec::new()), None);
    }
    let Some(plan) = editor.plan.clone() else { return };
    let Some(province) = chosen(editor, &plan) else {
        ui.label(aside("Or click a province to reshape it."));
        let about = "For towns that were moved in the text while no editor was open.";
        if ui.add(widgets::plain("Draw the whole map again")).on_hover_text(about).clicked() {
            editor.draft.forget_drawings();
            editor.is_stirred = true;
        }
        return;
    };
    ui.add_space(6.0);
    ui.label(strong(&**province.name, 22.0));
    let id = &**province.id;
    let atlas = scene.atlas();
    if !province.outline.is_empty() {
        ui.label(aside(
            "Drag a corner to move it, or a gold dot to make one. A right-click removes a corner.",
        ));
    } else if !atlas.is_grid() && ui.add(widgets::plain("Give it corners to drag")).clicked() {
        editor.change(|edit| {
            edit.set_outline(id, &editable(&atlas.geometry, id, |it| atlas.is_sea(it)))
        });
    }
    if ui.add(widgets::plain("Draw it afresh")).clicked() {
        editor.shapes.sketch = Some(Vec::new());
    }
    if !province.outline.is_empty()
        && plan.provinces.iter().any(ProvincePlan::is_grown)
        && ui.add(widgets::plain("Let it grow from its town")).clicked()
    {
        editor.change(|edit| edit.remove(&edit.province(id)?.field("outline")));
    }
}
