//! The first screen.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::controls::{Action, Keys};
use super::map::{Highlights, MapView};
use super::overlay::{self, Wanted};
use super::play::Session;
use super::saves::{self, Picked, Picker};
use super::theme::{ACCENT, FRAME, MUTED, RAISED, WARNING};
use super::watch::Playback;
use super::widgets::{self, aside, strong};
use super::{Launch, Next, Pass, Screen, setup};
use crate::model::{Switch, Viewer};
use crate::scenario::{Origin, Scenario, Settings, shipped_ids};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
        commands.insert_resource(Menu::new())
    })
    .add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(in_state(Screen::Menu)));
}

#[derive(Resource)]
struct Menu {
    /// Each with its name and what it is about.
    scenarios: Vec<(Origin, Arc<str>, Arc<str>)>,
    /// The one last pointed at.
    described: usize,
    /// The first shipped one that has lessons.
    taught: Option<Origin>,
    latest: Option<PathBuf>,
    picker: Option<Picker>,
    /// The campaigns are listed for the computer to play.
    spectating: bool,
    error: String,
}

impl Menu {
    fn new() -> Self {
        let mut taught = None;
        let entry = |origin: Origin| match (Scenario::load(&origin), &origin) {
            (Ok(scenario), Origin::Shipped(_)) => {
                taught = taught.take().or((!scenario.lessons.is_empty()).then(|| origin.clone()));
                (origin, scenario.name, scenario.about)
            }
            // A copy has the name of its original until that is changed.
            (Ok(scenario), _) => {
                let name = format!("{} ({})", scenario.name, origin.short_name());
                (origin, name.into(), scenario.about)
            }
            (Err(faults), _) => {
                let name = format!("{} (has faults)", origin.short_name());
                let first = &faults.0[0];
                (
                    origin,
                    name.into(),
                    format!("Line {}: {}. Open it to see them all.", first.line, first.cause)
                        .into(),
                )
            }
        };
        let folders = [PathBuf::from("."), saves::scenarios()];
        let own = folders.iter().flat_map(|folder| Origin::within(folder));
        let shipped = shipped_ids().into_iter().map(|id| Origin::Shipped(id.into()));
        let latest = saves::list().into_iter().next().map(|(path, _)| path);
        Self {
            scenarios: own.chain(shipped).map(entry).collect(),
            described: 0,
            taught,
            latest,
            picker: None,
            spectating: false,
            error: String::new(),
        }
    }
}

/// A new game among computers, to be watched as it is played.
fn spectacle(origin: &Origin) -> Result<Launch, Box<dyn std::error::Error>> {
    let mut game = Scenario::load(origin)?.start(setup::seed(), &Settings::new())?;
    game.set_players(setup::seating(game.view(Viewer::Public).board(), |_, _| None));
    Ok(Launch::Watch(Box::new(Playback::live(&game)?)))
}

/// A guided game as the first side, with every battle fought on the map.
fn lesson(origin: &Origin) -> Result<Launch, Box<dyn std::error::Error>> {
    let scenario = Scenario::load(origin)?;
    let away = scenario
        .options
        .iter()
        .filter(|it| matches!(it.switch, Some(Switch::TableBattles | Switch::HexBattles)));
    let mut session =
        Session::solo(&scenario, &away.map(|it| (it.id.to_string(), false)).collect())?;
    session.lessons = scenario.lessons;
    Ok(Launch::Play(Box::new(session)))
}

/// The dark leaf at the left of the menu and the set-up, with the map beside it.
pub(super) fn leaf(window: &mut Ui, map: &mut MapView, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(FRAME).inner_margin(Margin::symmetric(30, 20));
    let panel =
        egui::Panel::left("leaf").exact_size(470.0).resizable(false).show_separator_line(false);
    let edge = panel.frame(frame).show(window, contents).response.rect;
    window.painter().vline(edge.right() - 0.5, edge.y_range(), egui::Stroke::new(1.0, ACCENT));
    map.show(window, &Highlights::default());
}

fn show(
    mut contexts: EguiContexts,
    (mut menu, mut map, mut next): (ResMut<Menu>, ResMut<MapView>, ResMut<Next>),
    keys: Single<&Keys>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let ctx = &*contexts.ctx_mut()?;
    let menu = &mut *menu;
    leaf(&mut widgets::window(ctx), &mut map, |ui| {
        ui.add_space(16.0);
        ui.label(strong("Bivouac", 62.0).color(ACCENT));
        ui.add_space(-12.0);
        ui.label(aside("Napoleonic campaigns, for the map and the table").size(18.0));
        ui.add_space(14.0);
        widgets::section(
            ui,
            if menu.spectating {
                "Which campaign shall the computer play?"
            } else {
                "Begin a campaign"
            },
        );
        widgets::scrolling(ui, if menu.latest.is_some() { 500.0 } else { 455.0 }, |ui| {
            for (number, (origin, name, _)) in menu.scenarios.iter().enumerate() {
                let tile = widgets::tile(ui, RAISED, number == menu.described, |ui| {
                    ui.add(egui::Label::new(strong(&**name, 21.0)).truncate());
                });
                if tile.hovered() {
                    menu.described = number;
                }
                if tile.clicked() && menu.spectating {
                    next.0 = spectacle(origin).map_err(|cause| menu.error = cause.to_string()).ok();
                } else if tile.clicked() {
                    next.0 = Some(Launch::Scenario(origin.clone()));
                }
            }
        });
        ui.add_space(4.0);
        ui.vertical(|ui| {
            // As tall for one campaign as for another, so that the buttons stay where they are.
            ui.set_min_height(86.0);
            ui.label(RichText::new(&*menu.scenarios[menu.described].2).size(15.5).color(MUTED));
        });
        if !menu.error.is_empty() {
            ui.label(RichText::new(&menu.error).color(WARNING));
        }
        ui.spacing_mut().item_spacing.y = 7.0;
        let wide = vec2(ui.available_width(), 36.0);
        if let Some(latest) = &menu.latest
            && ui
                .add_sized(wide, widgets::gold("Continue"))
                .on_hover_text(saves::name_of(latest))
                .clicked()
        {
            next.0 = saves::recover().map_err(|cause| menu.error = cause.to_string()).ok();
        }
        let half = vec2((wide.x - ui.spacing().item_spacing.x) / 2.0, wide.y);
        ui.spacing_mut().button_padding.x = 4.0;
        ui.horizontal(|ui| {
            if let Some(origin) = &menu.taught
                && ui.add_sized(half, widgets::plain("Learn to play")).clicked()
            {
                next.0 = lesson(origin).map_err(|cause| menu.error = cause.to_string()).ok();
            }
            let watch = widgets::plain("Watch the computer play").selected(menu.spectating);
            menu.spectating ^= ui.add_sized(half, watch).clicked();
        });
        ui.horizontal(|ui| {
            if ui.add_sized(half, widgets::plain("Load a game")).clicked() {
                menu.picker = Some(Picker::to_play());
            }
            if ui.add_sized(half, widgets::plain("Watch a game")).clicked() {
                menu.picker = Some(Picker::to_watch());
            }
        });
        ui.horizontal(|ui| {
            if ui.add_sized(half, widgets::plain("Settings")).clicked() {
                overlay::open(ctx, Wanted::Settings);
            }
            if ui.add_sized(half, widgets::plain("Quit")).clicked() {
                exit.write(AppExit::Success);
            }
        });
        ui.with_layout(egui::Layout::bottom_up(egui::Align::Min), |ui| {
            ui.label(
                aside("Map data: Natural Earth, IGN and INSEE, GeoNames. Set in EB Garamond.")
                    .size(13.0),
            );
        });
    });
    let picked = menu.picker.as_mut().map(|it| it.show(ctx, keys.just_pressed(&Action::Confirm)));
    match picked.unwrap_or(Picked::NotYet) {
        Picked::Open(launch) => next.0 = Some(launch),
        Picked::NotYet if !keys.just_pressed(&Action::Cancel) => {}
        _ => menu.picker = None,
    }
    Ok(())
}
