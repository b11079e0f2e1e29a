//! The scenario editor. It changes the files and nothing else: the map follows them by hot reload,
//! just as it follows a text editor.

mod balance;
mod bar;
mod forces;
mod forms;
mod links;
mod paint;
mod places;
mod shapes;

use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Painter, Pos2, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::controls::{Action, Keys};
use super::map::{Highlights, MapCamera, MapView, Scene};
use super::panels::faults;
use super::source::Source;
use super::theme::{FRAME, MUTED, RAISED, WARNING};
use super::widgets::{self, aside};
use super::{Next, Pass, Screen, Step, saves};
use crate::atlas::{LonLat, MapPlan};
use crate::model::{ProvinceId, Viewer};
use crate::report::words;
use crate::scenario::draft::{self, Address, Draft, Drawn, Edit, EditError, LinkKind};
use crate::scenario::{self, Fault, Faults, Origin, ROOT_FILE, Settings};
use balance::BalanceDialog;
use forces::ForcesTool;
use forms::Forms;
use paint::PaintTool;
use places::PlacesTool;
use shapes::ShapesTool;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow.in_set(Step::Present).run_if(in_state(Screen::Edit)))
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Pass::Screen).run_if(in_state(Screen::Edit)),
        );
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tool {
    #[default]
    Places,
    Links,
    Shapes,
    Paint,
    Forces,
    Forms,
}

#[derive(Resource)]
pub struct Editor {
    draft: Draft,
    tool: Tool,
    /// The reading of the files that the map shows.
    shown: u64,
    /// As last read. None while its text has a fault.
    plan: Option<std::sync::Arc<MapPlan>>,
    /// Its file.
    map: Option<Address>,
    /// The id of the chosen province.
    chosen: Option<String>,
    drawing: Option<JoinHandle<Result<Drawn, Faults>>>,
    /// The files have changed since the shapes were last compared with them.
    is_stirred: bool,
    /// It has saved a change that the map has not been told of.
    has_saved: bool,
    notice: String,
    places: PlacesTool,
    shapes: ShapesTool,
    paint: PaintTool,
    forces: ForcesTool,
    link_kind: LinkKind,
    forms: Forms,
    balance: Option<BalanceDialog>,
}

/// What is kept of the editor that was last closed.
#[derive(Resource)]
pub struct LeftEditor(Draft);

/// The map as the tools see it in one frame.
struct EditorCanvas<'a> {
    scene: &'a Scene,
    plan: &'a MapPlan,
    camera: &'a MapCamera,
    painter: Painter,
    /// Where the pointer is, if it is over the map.
    at: Option<Pos2>,
    province: Option<ProvinceId>,
    /// Where the left button has just gone down on the map.
    pressed: Option<Pos2>,
    released: bool,
    clicked: bool,
    cancelled: bool,
}

impl EditorCanvas<'_> {
    fn to_screen(&self, at: LonLat) -> Pos2 {
        let (x, y) = self.plan.frame.project(at);
        self.camera.to_screen(egui::pos2(x as f32, y as f32))
    }

    fn to_globe(&self, point: Pos2) -> LonLat {
        let km = self.camera.to_map(point);
        self.plan.frame.unproject((km.x.into(), km.y.into()))
    }

    /// The id in the plan of the province under the pointer.
    fn planned(&self) -> Option<String> {
        Some(planned(self.scene, self.province?).into())
    }
}

/// A province's id in the plan. For a hex, that of the province it was cut from.
fn planned(scene: &Scene, id: ProvinceId) -> &str {
    let board = scene.view.board();
    let atlas = scene.atlas();
    let cells = atlas.plan.provinces.iter().map_while(|it| it.cell.as_ref());
    cells
        .into_iter()
        .find(|cell| cell.id == board.slug(id))
        .map_or(board.slug(id), |cell| &cell.near)
}

impl Editor {
    /// A scenario that is built into the program is copied first, or its earlier copy opened.
    pub fn open(mut origin: Origin) -> Result<Self, EditError> {
        let mut notice = String::new();
        if origin.on_disk(ROOT_FILE).is_none() {
            let id = format!("my-{}", origin.short_name());
            let folder = saves::scenarios().join(&id);
            if !folder.exists() {
                draft::write_all(&folder, &scenario::copy(&origin, &folder, &id)?)?;
            }
            notice = format!("This is your own copy, in {}", folder.display());
            origin = Origin::File(folder.join(ROOT_FILE));
        }
        let draft = Draft::open(origin)?;
        if let Some(rehearsal) = draft.rehearsal() {
            std::thread::spawn(|| rehearsal.run());
        }
        Ok(Self {
            draft,
            map: None,
            link_kind: LinkKind::default(),
            tool: Tool::default(),
            shown: 0,
            plan: None,
            chosen: None,
            drawing: None,
            is_stirred: true,
            has_saved: false,
            notice,
            places: default(),
            shapes: default(),
            paint: default(),
            forces: default(),
            forms: default(),
            balance: None,
        })
    }

    /// Goes on from an earlier visit to the same scenario, so that its changes can still be undone.
    pub fn recall(&mut self, earlier: LeftEditor) {
        if earlier.0.origin() == self.draft.origin() {
            self.draft = earlier.0;
        }
    }

    pub fn leave(self) -> LeftEditor {
        LeftEditor(self.draft)
    }

    pub fn origin(&self) -> Origin {
        self.draft.origin().clone()
    }

    /// Does something to the draft, and says why if it cannot be done.
    fn attempt<T>(
        &mut self,
        intervention: impl FnOnce(&mut Draft) -> Result<T, EditError>,
    ) -> Option<T> {
        let done = intervention(&mut self.draft);
        self.notice = done
            .as_ref()
            .err()
            .map(|cause| match cause {
                EditError::Faulty(faults) => format!("That cannot be done: {}", faults.0[0].cause),
                EditError::Refused(cause) => words::sentence(cause),
            })
            .unwrap_or_default();
        self.has_saved = true;
        self.read_again();
        done.ok()
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Edit) -> Result<T, EditError>) -> Option<T> {
        self.attempt(|draft| draft.change(change))
    }

    fn read_again(&mut self) {
        let look = self.draft.look();
        (self.plan, self.is_stirred) = (look.plan().ok().map(Into::into), true);
        self.forces.read(&look);
        self.map = look.map().ok();
        self.forms.forget();
    }

    fn put_down(&mut self) {
        (self.places, self.shapes, self.chosen) = default();
        self.forces.put_down();
    }

    /// Keeps the shapes in step with the plan.
    fn draw(&mut self) {
        if let Some(job) = self.drawing.take_if(|job| job.is_finished()) {
            let notice = std::mem::take(&mut self.notice);
            match job.join() {
                Ok(Ok(drawn)) => _ = self.attempt(|draft| draft.take_drawing(drawn)),
                Ok(Err(faults)) => self.notice = faults.to_string(),
                Err(_) => self.notice = "The map could not be drawn.".into(),
            }
            self.notice =
                if self.notice.is_empty() { notice } else { std::mem::take(&mut self.notice) };
        }
        if self.drawing.is_none() && std::mem::take(&mut self.is_stirred) {
            self.drawing = self.draft.drawing().map(|job| std::thread::spawn(|| job.run()));
        }
    }
}

fn follow(source: Res<Source>, mut editor: ResMut<Editor>, mut map: ResMut<MapView>) {
    if std::mem::replace(&mut editor.shown, source.readings) != source.readings {
        // If it cannot, the reading has the same faults to show.
        _ = editor.draft.catch_up();
        editor.read_again();
        match source.unfinished().map(|it| (it.start(0, &Settings::new()), it)) {
            Some((Ok(game), it)) => {
                map.present(game.view(Viewer::Umpire), &it.files, &[]);
                map.camera.take_in_all();
            }
            Some((Err(cause), _)) => editor.notice = words::sentence(&cause.to_string()),
            None if editor.paint.is_unread() => map.clear(),
            None => {}
        }
        if let Some(scene) = map.scene().filter(|_| source.unfinished().is_some()) {
            let editor = &mut *editor;
            editor.paint.read(&scene, &editor.draft.look());
            editor.forms.read(&scene);
        }
    }
    editor.draw();
}

fn show(
    mut contexts: EguiContexts,
    (mut editor, mut map, mut next): (ResMut<Editor>, ResMut<MapView>, ResMut<Next>),
    source: Res<Source>,
    keys: Single<&Keys>,
) -> Result {
    let ctx = &*contexts.ctx_mut()?;
    let editor = &mut *editor;
    let window = &mut widgets::window(ctx);
    let scene = map.scene().filter(|_| !editor.paint.is_unread());
    next.0 = bar::show(window, editor, &source, &keys);
    side_panel(window, editor, scene.as_deref(), &source);
    if let Some((scene, plan)) = scene.as_deref().zip(editor.plan.clone()) {
        work(window, editor, &mut map, (scene, &plan));
    } else {
        map.show(window, &Highlights::default());
    }
    let cancelled = keys.just_pressed(&Action::Cancel);
    forms::settle(ctx, editor, cancelled);
    if editor.balance.as_mut().is_some_and(|it| it.show(ctx) || cancelled) {
        editor.balance = None;
    } else if cancelled {
        editor.put_down();
    }
    if std::mem::take(&mut editor.has_saved) {
        source.disturb();
        ctx.request_repaint();
    }
    if editor.drawing.is_some() {
        ctx.request_repaint_after_secs(0.15);
    }
    Ok(())
}

fn side_panel(window: &mut Ui, editor: &mut Editor, scene: Option<&Scene>, source: &Source) {
    let frame = egui::Frame::new().fill(FRAME).inner_margin(Margin::symmetric(14, 8));
    let width = if editor.tool == Tool::Forms || scene.is_none() { 540.0 } else { 370.0 };
    let panel =
        egui::Panel::right("tools").exact_size(width).resizable(false).show_separator_line(false);
    panel.frame(frame).show(window, |ui| {
        let foot = egui::Panel::bottom("state").frame(egui::Frame::NONE).show_separator_line(false);
        foot.resizable(false).show(ui, |ui| state(ui, editor, source));
        let Some(scene) = scene.filter(|_| editor.tool != Tool::Forms) else {
            return forms::panel(ui, editor, source.faults().is_some());
        };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match editor.tool {
            Tool::Places => places::panel(ui, editor),
            Tool::Links => links::panel(ui, editor, scene),
            Tool::Shapes => shapes::panel(ui, editor, scene),
            Tool::Paint => paint::panel(ui, editor),
            Tool::Forces => forces::panel(ui, editor, scene),
            Tool::Forms => {}
        });
    });
}

/// Each can be clicked, to open the form that it is on.
fn list_faults(ui: &mut Ui, editor: &mut Editor, faults: &[Fault], colour: egui::Color32) {
    let area = egui::ScrollArea::vertical().id_salt("faults").max_height(120.0);
    area.min_scrolled_height(120.0).show(ui, |ui| {
        for fault in faults {
            let cause = RichText::new(words::sentence(&fault.cause.replace('`', ""))).size(15.0);
            let tile = widgets::tile(ui, RAISED, false, |ui| _ = ui.label(cause.color(colour)));
            if tile.on_hover_text(format!("Click to open its form.\n{}", fault.place())).clicked()
                && let Some(entry) = editor.draft.entry_of(fault)
            {
                forms::show_entry(editor, entry);
            }
        }
    });
}

/// What has just gone wrong, and what is wrong with the files.
fn state(ui: &mut Ui, editor: &mut Editor, source: &Source) {
    ui.separator();
    for line in editor.notice.lines().take(4).chain(source.unwatched.as_deref()) {
        ui.label(RichText::new(line).size(15.0).color(WARNING));
    }
    match (source.faults(), source.scenario()) {
        _ if editor.drawing.is_some() => _ = ui.label(aside("Drawing the map…")),
        // A main file that cannot be read has no forms, so its line is shown.
        (Some(found), _) if editor.map.is_none() => faults::show(ui, found),
        (Some(found), _) => list_faults(ui, editor, &found.0, WARNING),
        (_, Some(scenario)) => {
            ui.label(aside("Saved, with no faults."));
            if !scenario.remarks.is_empty() {
                list_faults(ui, editor, &scenario.remarks, MUTED);
            }
        }
        (None, None) => _ = ui.label(aside("Unrolling the map…")),
    }
}

/// Shows the map, and has the tool at hand work on it.
fn work(
    window: &mut Ui,
    editor: &mut Editor,
    map: &mut MapView,
    (scene, plan): (&Scene, &MapPlan),
) {
    let rect = window.available_rect_before_wrap();
    let board = scene.view.board();
    let chosen = editor.chosen.as_deref().and_then(|id| scene.province(id));
    let lit = Highlights {
        province: chosen.filter(|_| editor.tool != Tool::Paint),
        reach: match (editor.tool, chosen) {
            (Tool::Links, Some(at)) => board.the::<crate::model::Province>(at).neighbours.to_vec(),
            (Tool::Paint, _) => editor.paint.stroke.clone(),
            _ => Vec::new(),
        },
        ..default()
    };
    let tints = editor.paint.tints().filter(|_| editor.tool == Tool::Paint);
    if tints.map_or(!map.tints.is_empty(), |it| *it != map.tints) {
        map.tints = tints.cloned().unwrap_or_default();
        window.ctx().request_repaint();
    }
    let pointer = map.show(window, &lit);
    if !map.camera.is_placed() {
        return;
    }
    let is_over = window.rect_contains_pointer(rect);
    let (at, pressed, released) = window.input(|it| {
        let pressed = it.events.iter().find_map(|event| match *event {
            egui::Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed: true,
                ..
            } => Some(pos),
            _ => None,
        });
        (
            it.pointer.latest_pos().filter(|_| is_over),
            pressed.filter(|_| is_over),
            !it.pointer.primary_down(),
        )
    });
    let canvas = EditorCanvas {
        scene,
        plan,
        camera: &map.camera,
        painter: window.painter_at(rect),
        at,
        province: pointer.province.or_else(|| scene.province_at(map.camera.to_map(at?))),
        pressed,
        released,
        clicked: pointer.clicked,
        cancelled: pointer.cancelled,
    };
    map.camera.is_held = match editor.tool {
        Tool::Places => places::work(editor, &canvas),
        Tool::Links => links::work(editor, &canvas),
        Tool::Shapes => shapes::work(editor, &canvas),
        Tool::Paint => paint::work(editor, &canvas),
        Tool::Forces => forces::work(editor, &canvas),
        Tool::Forms => false,
    };
}
