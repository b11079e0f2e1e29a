//! Before a game: who plays each seat, and under which options.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::controls::{Action, Keys};
use super::map::MapView;
use super::panels::faults;
use super::play::Session;
use super::source::Source;
use super::theme::WARNING;
use super::widgets::{self, aside, strong};
use super::{Launch, Next, Pass, Screen, Step, menu};
use crate::engine::{Board, Level, Player};
use crate::model::{Campaign, Dice, MOST_TURNS, Month, Pace, Seat, Side, Viewer};
use crate::report::forces::factors;
use crate::report::words;
use crate::scenario::{Scenario, Settings};

pub(super) fn plugin(app: &mut App) {
    let previewing = in_state(Screen::Setup).or_else(in_state(Screen::Menu));
    app.init_resource::<Setup>()
        .add_systems(OnEnter(Screen::Setup), |mut setup: ResMut<Setup>| *setup = Setup::default())
        .add_systems(OnExit(Screen::Setup), |mut setup: ResMut<Setup>| setup.settings.clear())
        .add_systems(Update, preview.in_set(Step::Present).run_if(previewing))
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Pass::Screen).run_if(in_state(Screen::Setup)),
        );
}

#[derive(Resource, Default)]
struct Setup {
    players: Vec<Player>,
    settings: Settings,
    end: Option<Month>,
    /// The reading of the files that the map shows.
    previewed: u64,
    /// The options that it shows, as they can change who takes the field.
    shown: Settings,
    error: String,
}

/// Puts the opening position on the map whenever the files have been read.
fn preview(source: Res<Source>, mut setup: ResMut<Setup>, mut map: ResMut<MapView>) {
    if (setup.previewed == source.readings && setup.shown == setup.settings)
        || (source.scenario().is_none() && source.faults().is_none())
    {
        return;
    }
    let known = |id: &String| {
        source.scenario().is_none_or(|it| it.options.iter().any(|rule| *rule.id == **id))
    };
    setup.settings.retain(|id, _| known(id));
    (setup.previewed, setup.shown) = (source.readings, setup.settings.clone());
    let started = source.scenario().map(|scenario| scenario.start(0, &setup.settings));
    setup.error = started
        .as_ref()
        .and_then(|game| game.as_ref().err())
        .map(ToString::to_string)
        .unwrap_or_default();
    let Some((scenario, Ok(game))) = source.scenario().zip(started) else { return map.clear() };
    let view = game.view(Viewer::Public);
    if setup.players.len() != view.board().ids::<Seat>().count() {
        setup.players = seating(view.board(), |side, _| (side == 0).then_some(0));
    }
    map.present(view, &scenario.files, &[]);
}

/// Seats people by the number of each seat's side and its own number. The rest are the computer's.
pub(super) fn seating(board: Board, person: impl Fn(u8, u8) -> Option<u8>) -> Vec<Player> {
    let side =
        |seat: &Seat| board.ids::<Side>().take_while(|side| *side != seat.side).count() as u8;
    let seats = (0..).zip(board.all::<Seat>());
    seats
        .map(|(number, (_, seat))| {
            person(side(seat), number).map_or(Player::default(), Player::Person)
        })
        .collect()
}

/// For the dice of a new game: `BIVOUAC_SEED`, if that is set.
pub(super) fn seed() -> u64 {
    let set = std::env::var("BIVOUAC_SEED").ok().and_then(|seed| seed.parse().ok());
    set.unwrap_or_else(Dice::secret_seed)
}

pub(super) fn player_name(player: Player) -> String {
    match player {
        Player::Person(number) => format!("Player {}", u32::from(number) + 1),
        Player::Computer(Level::Cadet) => "Computer: cadet (easy)".into(),
        Player::Computer(Level::General) => "Computer: general".into(),
        Player::Computer(Level::Marshal) => "Computer: marshal (hard)".into(),
    }
}

fn show(
    mut contexts: EguiContexts,
    (mut setup, mut map, mut next): (ResMut<Setup>, ResMut<MapView>, ResMut<Next>),
    source: Res<Source>,
    keys: Single<&Keys>,
) -> Result {
    let ctx = &*contexts.ctx_mut()?;
    let had_list_open = egui::Popup::is_any_open(ctx);
    let scene = map.scene().filter(|_| setup.previewed == source.readings);
    let ready = source.scenario().zip(scene.as_ref());
    menu::leaf(&mut widgets::window(ctx), &mut map, |ui| {
        egui::Panel::bottom("begin").frame(egui::Frame::NONE).show_separator_line(false).show(
            ui,
            |ui| {
                widgets::footer(ui, |ui| {
                    let allowed = ready.map(drop).ok_or("The scenario has not loaded.".into());
                    let begin = widgets::offer(ui, widgets::gold("Begin"), allowed)
                        || keys.just_pressed(&Action::Confirm);
                    if let Some((scenario, _)) = ready.filter(|_| begin) {
                        match Session::begin(
                            scenario,
                            &setup.settings,
                            setup.players.clone(),
                            setup.end,
                        ) {
                            Ok(session) => next.0 = Some(Launch::Play(Box::new(session))),
                            Err(cause) => setup.error = cause.to_string(),
                        }
                    }
                    if ui.add(widgets::plain("Back")).clicked()
                        || (keys.just_pressed(&Action::Cancel) && !had_list_open)
                    {
                        next.0 = Some(Launch::Menu);
                    }
                    if let Some(origin) =
                        source.origin.clone().filter(|_| ui.add(widgets::plain("Edit")).clicked())
                    {
                        next.0 = Launch::edit(origin)
                            .map_err(|cause| setup.error = cause.to_string())
                            .ok();
                    }
                });
            },
        );
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(408.0));
            if let Some(found) = source.faults() {
                ui.label(strong("This scenario has faults", 24.0));
                ui.label(aside("Mend them and save: it will load by itself."));
                faults::show(ui, found);
            } else if let Some((scenario, scene)) = ready {
                ui.label(strong(&*scenario.name, 25.0));
                prospect(ui, scenario, scene.view.board());
                seats(ui, scene.view.board(), &mut setup.players);
                length(ui, scenario, scene.view.board(), &mut setup.end);
                options(ui, scenario, &mut setup.settings);
            } else if setup.error.is_empty() {
                ui.label(aside("Unrolling the map…"));
            }
            ui.label(RichText::new(words::sentence(&setup.error)).color(WARNING));
        });
    });
    Ok(())
}

/// How long it takes and whom it favours.
fn prospect(ui: &mut Ui, scenario: &Scenario, board: Board) {
    let turn = board.global::<Campaign>().turn_name.to_lowercase();
    let turns = words::count(board.last_turn(), &turn);
    let length = match &*scenario.takes {
        "" => turns,
        takes => format!("{turns}: {takes}"),
    };
    let parts = [&length, &*scenario.favours].into_iter().filter(|it| !it.is_empty());
    let sentences = parts.map(|it| format!("{}.", words::sentence(it.trim_end_matches('.'))));
    ui.label(aside(sentences.collect::<Vec<_>>().join(" ")));
}

/// The table of who plays what. Giving two seats to one player merges them.
pub(super) fn seats(ui: &mut Ui, board: Board, players: &mut Vec<Player>) {
    widgets::section(ui, "Who plays");
    ui.horizontal(|ui| {
        type Seating = fn(u8, u8) -> Option<u8>;
        let ways: [(&str, &str, Seating); 4] = [
            ("Solo", "You take the first side, and the computer the rest.", |side, _| {
                (side == 0).then_some(0)
            }),
            ("One a side", "One person for each side.", |side, _| Some(side)),
            ("One a seat", "One person for each seat.", |_, seat| Some(seat)),
            ("Nobody", "Watch the computer play every seat.", |_, _| None),
        ];
        for (name, about, way) in ways {
            let seated = seating(board, way);
            if ui.add(Button::new(name).selected(*players == seated)).on_hover_text(about).clicked()
            {
                *players = seated;
            }
        }
    });
    ui.add_space(4.0);
    let people = players.len() as u8;
    let usual = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 28.0);
    for ((id, seat), player) in
        board.all::<Seat>().zip(players).filter(|it| board.takes_part(it.0.1.power))
    {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 29.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                widgets::flag(ui, board, seat.power, 14.0);
                ui.label(board.name(id));
                widgets::right(ui, |ui| {
                    let choice =
                        egui::ComboBox::from_id_salt(board.slug(id)).width(228.0).height(400.0);
                    choice.selected_text(player_name(*player)).show_ui(ui, |ui| {
                        for option in Level::ALL
                            .map(Player::Computer)
                            .into_iter()
                            .chain((0..people).map(Player::Person))
                        {
                            let name = player_name(option);
                            ui.selectable_value(player, option, name);
                        }
                    });
                });
            },
        );
    }
    ui.spacing_mut().interact_size.y = usual;
    ui.label(aside("One player may take several seats."));
}

fn length(ui: &mut Ui, scenario: &Scenario, board: Board, end: &mut Option<Month>) {
    if board.global::<Campaign>().pace != Pace::Months || scenario.endings.is_empty() {
        *end = None;
        return;
    }
    widgets::section(ui, "How long");
    ui.horizontal_wrapped(|ui| {
        let named = scenario.endings.iter().map(|(name, last)| (&**name, Some(*last)));
        for (name, last) in [("The whole campaign", None)].into_iter().chain(named) {
            if ui.add(Button::new(name).selected(*end == last)).clicked() {
                *end = last;
            }
        }
    });
    let first = board.month();
    let before = end.unwrap_or(board.last_month()).since(first) as u16;
    let mut months = before;
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = 230.0;
        let longest = (board.last_turn() + board.last_turn() / 4).min(MOST_TURNS) - 1;
        ui.add(egui::Slider::new(&mut months, 0..=longest).show_value(false));
        ui.label(format!("To {}", factors::month(first.plus(months.into()))));
    });
    if months != before {
        *end = Some(first.plus(months.into()));
    }
}

fn options(ui: &mut Ui, scenario: &Scenario, settings: &mut Settings) {
    if !scenario.options.is_empty() {
        widgets::section(ui, "Options");
    }
    for rule in &scenario.options {
        let mut on = settings.get(&*rule.id).copied().unwrap_or(rule.on);
        if ui.checkbox(&mut on, &*rule.name).changed() {
            settings.insert(rule.id.to_string(), on);
        }
        ui.add_space(-4.0);
        ui.label(aside(&*rule.about));
    }
}
