//! "New campaign": a map, a way of playing and the sides, in four steps.

mod choices;
mod globe;
mod preview;
mod source;

use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::theme::{ACCENT, SEA, WARNING};
use super::widgets::{self, Allowed, aside, strong};
use super::{Launch, Next, Pass, Screen, menu, saves};
use crate::report::words;
use crate::scenario::draft::{self, EditError, fresh_id};
use crate::scenario::recipe::Recipe;
use crate::scenario::{Origin, ROOT_FILE};
use preview::Preview;
use source::MapSource;

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(Screen::NewCampaign);
    app.add_systems(OnEnter(Screen::NewCampaign), |mut commands: Commands| {
        commands.insert_resource(NewCampaign::default())
    })
    .add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(is_open));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Step {
    #[default]
    Map,
    Preview,
    Rules,
    Sides,
}

const STEPS: [(Step, &str); 4] = [
    (Step::Map, "Where is it fought?"),
    (Step::Preview, "The map that this makes"),
    (Step::Rules, "How is it played?"),
    (Step::Sides, "Who fights?"),
];

#[derive(Resource, Default)]
struct NewCampaign {
    step: Step,
    source: MapSource,
    drawing: Option<JoinHandle<Result<Preview, String>>>,
    preview: Option<Preview>,
    recipe: Recipe,
    /// The side whose home a click on the map sets.
    chosen_side: usize,
    error: String,
}

impl NewCampaign {
    fn draw(&mut self) {
        let job = self.source.job();
        self.error.clear();
        self.drawing = Some(std::thread::spawn(|| job().map(Preview::of)));
    }

    fn take_drawing(&mut self) {
        let Some(job) = self.drawing.take_if(|job| job.is_finished()) else { return };
        match job.join().unwrap_or(Err("The map could not be drawn.".into())) {
            Ok(preview) => {
                choices::settle_sides(&mut self.recipe, &preview.map);
                self.preview = Some(preview);
                self.step = Step::Preview;
            }
            Err(cause) => {
                self.error = cause;
                self.step = Step::Map;
            }
        }
    }

    /// In a folder of its own, among the designer's scenarios.
    fn write(&self, preview: &Preview) -> Result<Origin, EditError> {
        let shelf = saves::scenarios();
        let folder = shelf.join(fresh_id(&self.recipe.name, |name| shelf.join(name).exists()));
        draft::write_all(&folder, &self.recipe.files(&preview.map, &folder)?)?;
        Ok(Origin::File(folder.join(ROOT_FILE)))
    }

    fn may_go_on(&self) -> Allowed {
        let lack = match self.step {
            _ if self.drawing.is_some() => Some("the map is being drawn".into()),
            Step::Map => self.source.lack().map(String::from),
            Step::Preview | Step::Rules => None,
            Step::Sides => self.recipe.lack(),
        };
        lack.map_or(Ok(()), |lack| Err(words::sentence(&lack) + "."))
    }

    /// The buttons at the foot. Returns where to go next, if anywhere.
    fn footer(&mut self, ui: &mut Ui, place: usize) -> Option<Launch> {
        let allowed = self.may_go_on();
        if !self.error.is_empty() {
            let area = egui::ScrollArea::vertical().id_salt("error").max_height(130.0);
            area.min_scrolled_height(130.0)
                .show(ui, |ui| ui.label(RichText::new(&self.error).color(WARNING)));
        } else if let Err(lack) = &allowed {
            ui.label(aside(lack));
        }
        widgets::footer(ui, |ui| {
            let mut next = None;
            if let Some(preview) = self.preview.as_ref().filter(|_| self.step == Step::Sides) {
                let edits =
                    widgets::offer(ui, widgets::gold("Open it in the editor"), allowed.clone());
                if edits | widgets::offer(ui, widgets::plain("Play it"), allowed) {
                    let open = |origin| {
                        if edits { Launch::edit(origin) } else { Ok(Launch::Scenario(origin)) }
                    };
                    next = self
                        .write(preview)
                        .and_then(open)
                        .map_err(|cause| self.error = cause.to_string())
                        .ok();
                }
            } else if widgets::offer(ui, widgets::gold("Next"), allowed) {
                match self.step {
                    Step::Map => self.draw(),
                    _ => self.step = STEPS[place + 1].0,
                }
            }
            if ui.add(widgets::plain(if place == 0 { "Cancel" } else { "Back" })).clicked() {
                self.error.clear();
                self.drawing = None;
                match place.checked_sub(1) {
                    Some(before) => self.step = STEPS[before].0,
                    None => next = Some(Launch::Menu),
                }
            }
            next
        })
    }

    fn page(&mut self, ui: &mut Ui) {
        let Some(preview) = self.preview.as_ref().filter(|_| self.step != Step::Map) else {
            return self.source.panel(ui);
        };
        match self.step {
            Step::Rules => choices::rules(ui, &mut self.recipe),
            Step::Sides => {
                choices::sides(ui, &mut self.recipe, &preview.map, &mut self.chosen_side)
            }
            _ => {
                let is_changed = self.source.second_thoughts(ui, preview);
                preview.notes(ui);
                if is_changed {
                    self.draw();
                }
            }
        }
    }
}

fn show(
    mut contexts: EguiContexts,
    mut state: ResMut<NewCampaign>,
    mut next: ResMut<Next>,
) -> Result {
    let ctx = &*contexts.ctx_mut()?;
    let state = &mut *state;
    let window = &mut widgets::window(ctx);
    state.take_drawing();
    let place = STEPS.iter().position(|(step, _)| *step == state.step).unwrap_or(0);
    menu::bare_leaf(window, |ui| {
        ui.horizontal(|ui| {
            ui.label(strong("New campaign", 30.0).color(ACCENT));
            widgets::right(ui, |ui| {
                ui.label(aside(format!("Step {} of {}", place + 1, STEPS.len())))
            });
        });
        widgets::section(ui, STEPS[place].1);
        let foot = egui::Panel::bottom("foot").frame(egui::Frame::NONE).show_separator_line(false);
        next.0 = foot.resizable(false).show(ui, |ui| state.footer(ui, place)).inner;
        egui::ScrollArea::vertical()
            .id_salt(place)
            .auto_shrink(false)
            .show(ui, |ui| state.page(ui));
    });
    let rect = window.available_rect_before_wrap();
    window.painter().rect_filled(rect, 0.0, SEA);
    match state.preview.as_mut().filter(|_| state.step != Step::Map) {
        None => state.source.canvas(window, rect),
        Some(preview) => {
            let sides = (state.step == Step::Sides).then_some(&state.recipe);
            let clicked = preview.show(window, rect, sides);
            if let Some(home) = clicked.filter(|_| state.step == Step::Sides) {
                state
                    .recipe
                    .powers
                    .get_mut(state.chosen_side)
                    .into_iter()
                    .for_each(|it| it.home = home);
            }
        }
    }
    if state.drawing.is_some() {
        ctx.request_repaint_after_secs(0.15);
    }
    Ok(())
}
