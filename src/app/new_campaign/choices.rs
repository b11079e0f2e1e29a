//! Choosing how a new campaign is played, and who plays it.

use bevy_egui::egui::{ComboBox, Label, Slider, TextEdit, Ui};
use chrono::{Datelike, Month};

use crate::app::theme::{FRAME, RAISED};
use crate::app::widgets::{self, aside, strong};
use crate::model::{Date, LONGEST_NAME};
use crate::scenario::recipe::{Counting, Moving, NewPower, POWER_COLOURS, Recipe};
use crate::scenario::survey::NewMap;

/// What a side is called until it is named, by its colour.
const COLOUR_NAMES: [&str; 8] =
    ["Blue", "Red", "Green", "Gold", "Purple", "Black", "Azure", "Orange"];

const COUNTING: [(Counting, &str, &str); 2] = [
    (
        Counting::NamedUnits,
        "Named units",
        "Each corps lists its divisions, with their figures and morale, as on a wargames table.",
    ),
    (
        Counting::Blocks,
        "Blocks",
        "Each corps is a few blocks of foot, horse and guns. It is the quickest to set up.",
    ),
];
const MOVING: [(Moving, &str, &str); 3] = [
    (
        Moving::WrittenOrders,
        "Written orders",
        "All write their orders in secret, and then all march at once.",
    ),
    (
        Moving::Cards,
        "By cards",
        "Each corps moves when its card is turned up, so nobody knows who is next.",
    ),
    (Moving::InTurn, "In turn", "One side moves and fights, and then the next."),
];
const TURNS: [(u16, &str); 4] =
    [(1, "a day"), (3, "three days"), (7, "a week"), (14, "a fortnight")];

fn explain(ui: &mut Ui, about: &str) {
    ui.add_space(-4.0);
    ui.indent(about, |ui| ui.add(Label::new(aside(about).size(14.0)).wrap()));
}

fn one_of<T: PartialEq + Copy>(ui: &mut Ui, title: &str, chosen: &mut T, all: &[(T, &str, &str)]) {
    ui.label(strong(title, 17.0));
    for (value, name, about) in all {
        ui.radio_value(chosen, *value, *name);
        explain(ui, about);
    }
}

pub(super) fn rules(ui: &mut Ui, recipe: &mut Recipe) {
    ui.visuals_mut().indent_has_left_vline = false;
    ui.spacing_mut().item_spacing.y = 3.0;
    one_of(ui, "Armies are counted in", &mut recipe.counting, &COUNTING);
    one_of(ui, "They move by", &mut recipe.moving, &MOVING);
    ui.label(strong("With", 17.0));
    for (is_on, name, about) in [
        (
            &mut recipe.has_fog,
            "Fog of war",
            "Each player sees only what is near his own troops and towns.",
        ),
        (
            &mut recipe.has_supply,
            "Supply",
            "Baggage follows the armies, and a corps far from it wastes away.",
        ),
        (
            &mut recipe.has_table_battles,
            "Battles at the table",
            "Besides the dice, players may fight with their own miniatures.",
        ),
        (
            &mut recipe.has_hex_battles,
            "Battles on the screen",
            "Or they may fight by command cards, on a field of hexes.",
        ),
    ] {
        ui.checkbox(is_on, name);
        explain(ui, about);
    }
}

fn calendar(ui: &mut Ui, recipe: &mut Recipe) {
    let mut year = recipe.start.year();
    let mut month = recipe.start.month();
    let name = |month: u32| Month::try_from(month as u8).map_or("", |it| it.name());
    ui.spacing_mut().slider_width = 130.0;
    ui.horizontal(|ui| {
        ui.label("It begins in");
        ComboBox::from_id_salt("month").selected_text(name(month)).height(340.0).show_ui(
            ui,
            |ui| {
                (1..=12).for_each(|it| _ = ui.selectable_value(&mut month, it, name(it)));
            },
        );
        ui.add(Slider::new(&mut year, 1700..=1900));
    });
    recipe.start = Date::from_ymd_opt(year, month, 1).unwrap_or(recipe.start);
    ui.horizontal(|ui| {
        ui.add(Slider::new(&mut recipe.turns, 2..=60));
        ui.label("turns of");
        let shown = TURNS.iter().find(|it| it.0 == recipe.days_a_turn).map_or("", |it| it.1);
        ComboBox::from_id_salt("turn").selected_text(shown).show_ui(ui, |ui| {
            TURNS.iter().for_each(|(days, name)| {
                _ = ui.selectable_value(&mut recipe.days_a_turn, *days, *name)
            });
        });
    });
}

fn add_side(recipe: &mut Recipe, map: &NewMap) {
    let homes: Vec<_> = recipe.powers.iter().map(|power| power.home).collect();
    let is_free = |place: &usize| recipe.powers.iter().all(|it| it.colour != POWER_COLOURS[*place]);
    let place = (0..POWER_COLOURS.len()).find(is_free).unwrap_or(0);
    let new =
        |home| NewPower { name: COLOUR_NAMES[place].into(), colour: POWER_COLOURS[place], home };
    recipe.powers.extend(map.far_apart(&homes, 1).into_iter().map(new));
}

/// Gives the sides homes on a map that has just been drawn, and sees that there are two.
pub(super) fn settle_sides(recipe: &mut Recipe, map: &NewMap) {
    let homes = map.far_apart(&[], recipe.powers.len());
    recipe.powers.truncate(homes.len());
    recipe.powers.iter_mut().zip(homes).for_each(|(power, home)| power.home = home);
    (recipe.powers.len()..2).for_each(|_| add_side(recipe, map));
}

pub(super) fn sides(ui: &mut Ui, recipe: &mut Recipe, map: &NewMap, chosen: &mut usize) {
    ui.label("The campaign’s name");
    widgets::name_field(
        ui,
        TextEdit::singleline(&mut recipe.name)
            .char_limit(LONGEST_NAME)
            .desired_width(f32::INFINITY),
    );
    calendar(ui, recipe);
    ui.add_space(6.0);
    ui.label(aside("Name each side. Click a side and then the map to move its home."));
    let can_spare = recipe.powers.len() > 2;
    let mut removed = None;
    for (place, power) in recipe.powers.iter_mut().enumerate() {
        let is_chosen = place == *chosen;
        let tile = widgets::tile(ui, if is_chosen { RAISED } else { FRAME }, is_chosen, |ui| {
            ui.horizontal(|ui| {
                widgets::colour(ui, &mut power.colour);
                let name = TextEdit::singleline(&mut power.name)
                    .char_limit(LONGEST_NAME)
                    .desired_width(150.0);
                if widgets::name_field(ui, name).has_focus() {
                    *chosen = place;
                }
                widgets::right(ui, |ui| {
                    if can_spare && ui.small_button("×").on_hover_text("Remove this side").clicked()
                    {
                        removed = Some(place);
                    }
                    ui.add(Label::new(format!("at {}", map.places[power.home].name)).truncate());
                });
            });
        });
        if tile.clicked() {
            *chosen = place;
        }
    }
    removed.into_iter().for_each(|place| _ = recipe.powers.remove(place));
    let has_room = recipe.powers.len() < POWER_COLOURS.len().min(map.places.len());
    if has_room && ui.add(widgets::plain("Add a side")).clicked() {
        add_side(recipe, map);
        *chosen = recipe.powers.len() - 1;
    }
    ui.label(aside(
        "Each starts with three corps and the towns near its home, and is at war with the rest. Whoever holds the most at the end wins. The editor can change all of that.",
    ));
}
