//! Laying and taking away roads, borders, rivers and straits.

use bevy_egui::egui::{Color32, Shape, Stroke, Ui};

use super::places::{handles, label, mark_at, spot};
use super::{Editor, EditorCanvas};
use crate::app::map::Scene;
use crate::app::theme::{ACCENT, FOE, FRIEND, INK};
use crate::app::widgets::{self, aside, strong};
use crate::atlas::MapPlan;
use crate::model::{Crossing, Province};
use crate::report::words;
use crate::scenario::draft::{LinkKind, is_listed};

/// Each kind with its name, and what a click does where there is none and where there is one.
const KINDS: [(LinkKind, &str, [&str; 2]); 4] = [
    (LinkKind::Road, "A road", ["Lay a road", "Take the road away"]),
    (LinkKind::Land, "A border to cross", ["Join them", "Part them"]),
    (LinkKind::River, "A river", ["Put a river between", "Take the river away"]),
    (LinkKind::Strait, "A strait", ["Join them by a strait", "Take the strait away"]),
];

fn is_possible(plan: &MapPlan, kind: LinkKind) -> bool {
    match kind {
        LinkKind::Road | LinkKind::River => true,
        LinkKind::Land => plan.squares.is_none() && (!plan.is_of_nodes() || !plan.seas.is_empty()),
        LinkKind::Strait => plan.squares.is_none(),
    }
}

fn is_linked(canvas: &EditorCanvas, a: &str, b: &str, kind: LinkKind) -> bool {
    let scene = canvas.scene;
    let are_neighbours = |(a, b)| scene.view.board().the::<Province>(a).neighbours.contains(&b);
    match kind {
        LinkKind::Land => scene.province(a).zip(scene.province(b)).is_some_and(are_neighbours),
        _ => is_listed(canvas.plan, a, b, kind),
    }
}

/// Draws each way between neighbours that the map itself does not.
fn show_ways(editor: &Editor, canvas: &EditorCanvas) {
    let board = canvas.scene.view.board();
    for (from, province) in board.all::<Province>() {
        let ways = province.neighbours.iter().zip(&*province.crossings);
        for (to, crossing) in ways.filter(|(to, _)| from < **to) {
            let ends = [from, *to].map(|it| {
                let [lon, lat] =
                    board.the::<Province>(it).position.map(|it| f64::from(it) / 1000.0);
                canvas.to_screen((lon, lat))
            });
            let is_wet = board.is_sea(from) || board.is_sea(*to);
            let is_chosen =
                [from, *to].iter().any(|it| editor.chosen.as_deref() == Some(board.slug(*it)));
            let water = Stroke::new(2.2, FRIEND);
            match crossing {
                _ if is_wet && !is_chosen => {}
                Crossing::Land if canvas.plan.is_of_nodes() && !is_wet => {}
                Crossing::Land => _ = canvas.painter.line_segment(ends, Stroke::new(0.9, INK)),
                Crossing::River => _ = canvas.painter.line_segment(ends, water),
                Crossing::Strait => {
                    canvas.painter.extend(Shape::dashed_line(&ends, water, 6.0, 4.0))
                }
            }
        }
    }
}

/// One click picks a place, and the next links it to another or takes that link away.
pub(super) fn work(editor: &mut Editor, canvas: &EditorCanvas) -> bool {
    if !canvas.scene.atlas().is_grid() {
        show_ways(editor, canvas);
    }
    let kind = editor.link_kind;
    let named = canvas.at.and_then(|at| mark_at(canvas, at)?.id).map(String::from);
    let under = named.or_else(|| canvas.planned());
    let pair = editor.chosen.clone().zip(under.clone()).filter(|(a, b)| a != b);
    if let Some((a, b)) = &pair
        && let Some((from, to)) = spot(canvas, a).zip(spot(canvas, b))
    {
        let is_linked = is_linked(canvas, a, b, kind);
        let verbs = KINDS.iter().find(|it| it.0 == kind).map(|it| it.2).unwrap_or_default();
        canvas.painter.line_segment([from, to], Stroke::new(6.0, Color32::WHITE));
        canvas
            .painter
            .line_segment([from, to], Stroke::new(3.5, if is_linked { FOE } else { ACCENT }));
        label(canvas, from.lerp(to, 0.5), verbs[usize::from(is_linked)]);
    }
    handles(editor, canvas, false);
    let only_a_name = canvas.at.and_then(|at| mark_at(canvas, at)).filter(|it| it.id.is_none());
    match (pair, only_a_name) {
        _ if canvas.cancelled => editor.chosen = None,
        _ if !canvas.clicked => {}
        (_, Some(mark)) => {
            editor.notice = format!(
                "{} is only a label. “New town” makes a place that can be linked.",
                mark.name
            );
        }
        (Some((a, b)), _) => {
            let is_linked = is_linked(canvas, &a, &b, kind);
            editor.change(|edit| {
                if is_linked { edit.unlink(&a, &b, kind) } else { edit.link(&a, &b, kind) }
            });
            editor.chosen = None;
        }
        (None, _) => editor.chosen = under.filter(|_| editor.chosen.is_none()),
    }
    false
}

fn roads(ui: &mut Ui, editor: &mut Editor, plan: &MapPlan) {
    ui.add_space(6.0);
    let mut keeps = plan.is_of_nodes();
    if !plan.roads.is_empty() || !plan.ways.is_empty() {
        let about = "Otherwise they may cross any border, and a road is only drawn.";
        if ui.checkbox(&mut keeps, "Armies keep to the roads").on_hover_text(about).changed() {
            editor.change(|edit| edit.keep_to_roads(keeps));
        }
    }
    let about = "Joins each town to those near it. Armies then keep to the roads.";
    if ui.add(widgets::plain("Propose roads")).on_hover_text(about).clicked()
        && let Some(laid) = editor.change(|edit| edit.propose_roads())
    {
        editor.notice = format!("Laid {}.", words::count(laid, "road"));
    }
}

pub(super) fn panel(ui: &mut Ui, editor: &mut Editor, scene: &Scene) {
    widgets::section(ui, "Links");
    let Some(plan) = editor.plan.clone() else { return };
    if scene.atlas().is_of_hexes() {
        editor.link_kind = LinkKind::Land;
        return drop(ui.label(aside("This scenario is played on hexes, each of which joins those beside it. Links count only between seas.")));
    }
    ui.label(aside(match plan.squares {
        Some(_) => "Click one square and then another. A road runs through them, and a river along their south and east sides. Do the same again to take it away.",
        None => "Click one place and then another to link them. Do the same again to take the link away.",
    }));
    if !is_possible(&plan, editor.link_kind) {
        editor.link_kind = LinkKind::Road;
    }
    for (kind, name, _) in KINDS.into_iter().filter(|it| is_possible(&plan, it.0)) {
        if ui.radio_value(&mut editor.link_kind, kind, name).changed() {
            editor.chosen = None;
        }
    }
    if plan.squares.is_none() {
        roads(ui, editor, &plan);
    }
    let Some(at) = editor.chosen.as_deref().and_then(|id| scene.province(id)) else { return };
    let board = scene.view.board();
    ui.add_space(6.0);
    ui.label(strong(board.name(at), 22.0));
    let neighbours =
        words::list(board.the::<Province>(at).neighbours.iter().map(|it| board.name(*it)));
    ui.label(if neighbours.is_empty() {
        "Joined to nothing".into()
    } else {
        format!("Joined to {neighbours}")
    });
}
