//! The `scenario.ron` of a new campaign.

use super::{Counting, Founded, Moving, Recipe, WHITE, wash_for};
use crate::scenario::ron_document::quoted;
use crate::scenario::survey::NewMap;
use crate::scenario::upgrade::FORMAT;

/// The points for holding a power's home. Any other town has 1.
const HOME_WORTH: u8 = 4;

fn list<'i>(ids: impl IntoIterator<Item = &'i String>) -> String {
    let ids: Vec<_> = ids.into_iter().map(|id| quoted(id)).collect();
    let lines: Vec<_> = ids.chunks(8).map(|line| line.join(", ")).collect();
    format!("[{}]", lines.join(",\n            "))
}

/// A field with an item to a line, under its comment. One with no items is left out.
fn section(comment: &str, field: &str, items: &[String]) -> String {
    let lines: String = items.iter().map(|item| format!("        {item},\n")).collect();
    match items {
        [] => String::new(),
        _ => format!("\n    // {comment}\n    {field}: [\n{lines}    ],\n"),
    }
}

fn sequence(recipe: &Recipe, powers: &[Founded]) -> Vec<String> {
    let mut stages = vec!["FirstTurn([Holdings])", "Weather"];
    if recipe.moving == Moving::WrittenOrders || recipe.has_supply {
        stages.push("WrittenOrders");
    }
    stages.extend(recipe.has_supply.then_some("Convoys"));
    let order = list(powers.iter().map(|power| &power.id));
    let in_turn = format!("EachPower(order: {order}, stages: [CommandCards, Battles, Control])");
    stages.extend(match recipe.moving {
        Moving::WrittenOrders => vec!["Marches", "Battles", "Control"],
        Moving::Cards => vec!["CommandCards", "Battles", "Control"],
        Moving::InTurn => vec![&*in_turn],
    });
    let advance = format!("Advance(Days({}))", recipe.days_a_turn);
    stages.extend(["History", "Holdings", "Victory", &advance]);
    stages.into_iter().map(String::from).collect()
}

fn options(recipe: &Recipe) -> Vec<String> {
    let all = [
        (
            recipe.has_fog,
            "fog",
            "Fog",
            "Fog of war",
            "Each player sees only what is near his own troops and towns.",
        ),
        (
            recipe.has_table_battles,
            "table-battles",
            "TableBattles",
            "Battles at the table",
            "Either commander may take a battle to a real table instead of the dice.",
        ),
        (
            recipe.has_hex_battles,
            "hex-battles",
            "HexBattles",
            "Battles on the screen",
            "Either commander may fight a battle out by command cards, on a field of hexes.",
        ),
    ];
    let option = |(_, id, switch, name, about)| {
        format!(
            "(id: \"{id}\", switch: {switch}, on: true, name: \"{name}\",\n            about: \"{about}\")"
        )
    };
    all.into_iter().filter(|option| option.0).map(option).collect()
}

fn hunger(recipe: &Recipe, map: &NewMap) -> Vec<String> {
    let steps = if map.atlas.is_grid() { 6 } else { 3 };
    let loss = match recipe.counting {
        Counting::NamedUnits => "Per(Percent(5, Strength), Lose(1))",
        Counting::Blocks => "Roll(at_most: 1, then: [Lose(1)])",
    };
    let trigger = format!(
        "(id: \"hunger\", on: EachCorps, when: Not(Supplied({steps})), text: \"{{corps}} goes hungry\",\n            then: [{loss}])"
    );
    Vec::from_iter(recipe.has_supply.then_some(trigger))
}

fn territory(powers: &[Founded], map: &NewMap) -> Vec<String> {
    let worth = if map.atlas.is_grid() { "" } else { "worth: 1, " };
    let mut claims = Vec::from_iter((!map.atlas.is_grid()).then(|| "(worth: 1)".into()));
    for Founded { id, home, places, .. } in powers {
        if !places.is_empty() {
            claims.push(format!("(owner: \"{id}\", {worth}provinces: {})", list(places)));
        }
        claims.push(format!("(owner: \"{id}\", worth: {HOME_WORTH}, provinces: [\"{home}\"])"));
    }
    claims
}

fn power(Founded { id, power, .. }: &Founded) -> String {
    let colour = power.colour;
    format!(
        "(id: \"{id}\", name: {}, counter: \"{colour}\", wash: \"{}\", temperament: (boldness: 100),\n            flag: [Bands([\"{colour}\", \"{WHITE}\", \"{colour}\"])])",
        quoted(power.name.trim()),
        wash_for(colour),
    )
}

pub(super) fn text(recipe: &Recipe, id: &str, powers: &[Founded], map: &NewMap) -> String {
    let Recipe { start, turns, .. } = recipe;
    let name = quoted(recipe.name.trim());
    let tables = if recipe.counting == Counting::Blocks { "blocks" } else { "tables" };
    let tactics = match recipe.has_hex_battles {
        true => "\n    tactics: (tables: \"hex-field.ron\", campaign: \"hex-battles.ron\"),",
        false => "",
    };
    let turn_name = match recipe.days_a_turn {
        1 => "Day",
        7 => "Week",
        14 => "Fortnight",
        _ => "Turn",
    };
    let sections = [
        section("The stages of one turn, in order.", "sequence", &sequence(recipe, powers)),
        section("Tested in this order.", "victory", &["Lead".into(), "TieBreak".into()]),
        section("Players choose these as a game begins.", "options", &options(recipe)),
        section(
            "Each is a side and a seat.",
            "powers",
            &powers.iter().map(power).collect::<Vec<_>>(),
        ),
        section("A later entry overrides an earlier one.", "territory", &territory(powers, map)),
        section("The campaign's own rules.", "triggers", &hunger(recipe, map)),
    ];
    let sections = sections.concat();
    format!(
        r#"// `bivouac edit` on this folder has a form for all that is here. `bivouac check` names any mistake.
(
    format: {FORMAT},
    id: "{id}",
    name: {name},
    about: "The side whose towns are worth the most at the end wins.",

    map: "map",
    forces: "forces.ron",
    {tables}: "tables.ron",{tactics}

    start: "{start}",
    turns: {turns},
    turn_name: "{turn_name}",

    rules: [ArmyRetreats, RetreatsHomeward],
{sections})
"#
    )
}
