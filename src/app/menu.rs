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
use crate::engine::{Level, Player};
use crate::model::{Seat, Side, Switch, Viewer};
use crate::scenario::{Faults, Origin, Scenario, Settings, shipped_ids};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
        commands.insert_resource(Menu::new())
    })
    .add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(in_state(Screen::Menu)));
}

/// What a click on a campaign would do.
#[derive(Clone, Copy, PartialEq)]
enum MenuMode {
    Play,
    Watch,
    Learn,
}

struct MenuEntry {
    origin: Origin,
    name: Arc<str>,
    about: Arc<str>,
}

#[derive(Resource)]
struct Menu {
    campaigns: Vec<MenuEntry>,
    guided_games: Vec<MenuEntry>,
    mode: MenuMode,
    /// The one last pointed at.
    described: usize,
    latest: Option<PathBuf>,
    picker: Option<Picker>,
    error: String,
}

impl Menu {
    fn new() -> Self {
        let folders = [PathBuf::from("."), saves::scenarios()];
        let own = folders.iter().flat_map(|folder| Origin::within(folder));
        let shipped = shipped_ids().into_iter().map(|id| Origin::Shipped(id.into()));
        let mut campaigns = Vec::new();
        let mut guided_games = Vec::new();
        for origin in own.chain(shipped) {
            let scenario = Scenario::load(&origin);
            let entry = campaign(origin, scenario.as_ref());
            guided_games.extend(scenario.ok().and_then(|it| guided_game(&it, &entry)));
            campaigns.push(entry);
        }
        guided_games.sort_by_key(|entry| entry.name.clone());
        Self {
            campaigns,
            guided_games,
            mode: MenuMode::Play,
            described: 0,
            latest: saves::list().into_iter().next().map(|(path, _)| path),
            picker: None,
            error: String::new(),
        }
    }

    /// A second press of a mode's button leaves it.
    fn switch(&mut self, mode: MenuMode) {
        self.mode = if self.mode == mode { MenuMode::Play } else { mode };
        self.described = 0;
    }
}

fn campaign(origin: Origin, scenario: Result<&Scenario, &Faults>) -> MenuEntry {
    let (name, about) = match (scenario, &origin) {
        (Ok(scenario), Origin::Shipped(_)) => (scenario.name.clone(), scenario.about.clone()),
        // A copy has the name of its original until that is changed.
        (Ok(scenario), _) => {
            (format!("{} ({})", scenario.name, origin.short_name()).into(), scenario.about.clone())
        }
        (Err(faults), _) => {
            let first = &faults.0[0];
            let about = format!("Line {}: {}. Open it to see them all.", first.line, first.cause);
            (format!("{} (has faults)", origin.short_name()).into(), about.into())
        }
    };
    MenuEntry { origin, name, about }
}

/// A designer's own goes by its name among the campaigns, so that it can be told from its original.
fn guided_game(scenario: &Scenario, campaign: &MenuEntry) -> Option<MenuEntry> {
    let is_shipped = matches!(campaign.origin, Origin::Shipped(_));
    let guided = scenario.guided_game.as_ref();
    (!scenario.lessons.is_empty()).then(|| MenuEntry {
        origin: campaign.origin.clone(),
        name: guided.filter(|_| is_shipped).map_or(&campaign.name, |it| &*it.name).clone(),
        about: guided.map_or(&campaign.about, |it| &*it.about).clone(),
    })
}

/// A new game among computers, to be watched as it is played.
fn spectacle(origin: &Origin) -> Result<Launch, Box<dyn std::error::Error>> {
    let mut game = Scenario::load(origin)?.start(setup::seed(), &Settings::new())?;
    game.set_players(setup::seating(game.view(Viewer::Public).board(), |_, _| None));
    Ok(Launch::Watch(Box::new(Playback::live(&game)?)))
}

/// A guided game, with every battle fought on the map, and cadets for the learner's enemies.
fn lesson(origin: &Origin) -> Result<Launch, Box<dyn std::error::Error>> {
    let scenario = Scenario::load(origin)?;
    let away = scenario
        .options
        .iter()
        .filter(|it| matches!(it.switch, Some(Switch::TableBattles | Switch::HexBattles)));
    let settings = away.map(|it| (it.id.to_string(), false)).collect();
    let mut session = match &scenario.guided_game {
        Some(guided) => {
            let opening = scenario.start(0, &settings)?.view(Viewer::Public);
            let board = opening.board();
            let learner = board.find::<Seat>(&guided.seat).map(|it| board.the::<Seat>(it).side);
            let side = board.ids::<Side>().position(|side| Some(side) == learner);
            let mut players = setup::seating(board, |it, _| (Some(it.into()) == side).then_some(0));
            for (player, (_, seat)) in players.iter_mut().zip(board.all::<Seat>()) {
                if learner.is_some_and(|learner| board.at_war(learner, seat.side)) {
                    *player = Player::Computer(Level::Cadet);
                }
            }
            Session::begin(&scenario, &settings, players, guided.until)?
        }
        None => Session::solo(&scenario, &settings)?,
    };
    session.lessons = scenario.lessons;
    Ok(Launch::Play(Box::new(session)))
}

/// The dark leaf at the left of the menu and the set-up, with the map beside it.
pub(super) fn leaf(window: &mut Ui, map: &mut MapView, contents: impl FnOnce(&mut Ui)) {
    bare_leaf(window, contents);
    map.show(window, &Highlights::default());
}

pub(super) fn bare_leaf(window: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(FRAME).inner_margin(Margin::symmetric(30, 20));
    let panel =
        egui::Panel::left("leaf").exact_size(470.0).resizable(false).show_separator_line(false);
    let edge = panel.frame(frame).show(window, contents).response.rect;
    window.painter().vline(edge.right() - 0.5, edge.y_range(), egui::Stroke::new(1.0, ACCENT));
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
        let (title, entries) = match menu.mode {
            MenuMode::Play => ("Begin a campaign", &menu.campaigns),
            MenuMode::Watch => ("Which campaign shall the computer play?", &menu.campaigns),
            MenuMode::Learn => ("Which guided game?", &menu.guided_games),
        };
        widgets::section(ui, title);
        widgets::scrolling(ui, if menu.latest.is_some() { 500.0 } else { 455.0 }, |ui| {
            for (number, MenuEntry { origin, name, .. }) in entries.iter().enumerate() {
                let tile = widgets::tile(ui, RAISED, number == menu.described, |ui| {
                    ui.add(egui::Label::new(strong(&**name, 21.0)).truncate());
                });
                if tile.hovered() {
                    menu.described = number;
                }
                if tile.clicked() {
                    let launch = match menu.mode {
                        MenuMode::Play => Ok(Launch::Scenario(origin.clone())),
                        MenuMode::Watch => spectacle(origin),
                        MenuMode::Learn => lesson(origin),
                    };
                    next.0 = launch.map_err(|cause| menu.error = cause.to_string()).ok();
                }
            }
        });
        ui.add_space(4.0);
        ui.vertical(|ui| {
            // As tall for one campaign as for another, so that the buttons stay where they are.
            ui.set_min_height(86.0);
            ui.label(RichText::new(&*entries[menu.described].about).size(15.5).color(MUTED));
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
            let modes =
                [(MenuMode::Learn, "Learn to play"), (MenuMode::Watch, "Watch the computer play")];
            for (mode, label) in modes {
                if ui.add_sized(half, widgets::plain(label).selected(menu.mode == mode)).clicked() {
                    menu.switch(mode);
                }
            }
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
            let quarter = vec2((half.x - ui.spacing().item_spacing.x) / 2.0, half.y);
            let about = "Design a campaign of your own, on a map of anywhere.";
            if ui.add_sized(half, widgets::plain("New campaign")).on_hover_text(about).clicked() {
                next.0 = Some(Launch::NewCampaign);
            }
            if ui.add_sized(quarter, widgets::plain("Settings")).clicked() {
                overlay::open(ctx, Wanted::Settings);
            }
            if ui.add_sized(quarter, widgets::plain("Quit")).clicked() {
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
