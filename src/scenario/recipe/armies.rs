//! The forces that a new campaign starts with: the same for every power, for its designer to change.

use super::{Counting, Founded, Recipe};
use crate::model::LONGEST_NAME;
use crate::scenario::ron_document::quoted;

/// Its name, its arm and its figures.
type NewUnit = (&'static str, &'static str, u8);

/// Each with its name. Corps of one size would never have the odds to attack each other.
const COMMANDS: [(&str, &[NewUnit]); 3] = [
    (
        "I Corps",
        &[
            ("1st Division", "Infantry", 30),
            ("2nd Division", "Infantry", 30),
            ("1st Battery", "Artillery", 5),
        ],
    ),
    (
        "II Corps",
        &[
            ("3rd Division", "Infantry", 16),
            ("4th Division", "Infantry", 16),
            ("2nd Battery", "Artillery", 5),
        ],
    ),
    ("Cavalry", &[("Hussars", "Cavalry", 10), ("Dragoons", "Cavalry", 10)]),
];

/// A kind of corps for the tables of blocks, which is the strongest for the same reason.
pub(super) const RESERVE: &str = r#"(id: "reserve", name: "reserve corps", most: 1, blocks: [("hussar", 1), ("infantry", 5), ("artillery", 2)])"#;

/// Where each of a power's three corps starts: at home, and in the two places nearest to it.
fn stations<'f>(power: &'f Founded) -> impl Iterator<Item = &'f String> {
    [&power.home].into_iter().chain(&power.places).chain([&power.home; 2]).take(COMMANDS.len())
}

fn points(recipe: &Recipe, home: &str) -> String {
    if recipe.has_supply { format!(", points: [\"{home}\", \"{home}\"]") } else { String::new() }
}

fn army_of_blocks(recipe: &Recipe, power: &Founded) -> String {
    let Founded { id, home, .. } = power;
    let kinds = ["reserve", "infantry", "cavalry"].iter().zip(stations(power));
    let corps: Vec<_> = kinds.map(|(kind, at)| format!("(\"{kind}\", \"{at}\")")).collect();
    format!(
        "        (power: \"{id}\", homes: [\"{home}\"], at: \"{home}\"{},\n            corps: [{}]),\n",
        points(recipe, home),
        corps.join(", ")
    )
}

/// Until a designer names their generals, they go by their power, as "Saxony's I Corps".
fn commands(power: &Founded) -> String {
    let seat = &power.id;
    let commander = quoted(power.power.name.trim());
    let mut text = String::new();
    for (number, ((name, units), at)) in (1..).zip(COMMANDS.iter().zip(stations(power))) {
        text += &format!(
            "        (id: \"{seat}-{number}\", name: \"{name}\", commander: {commander}, rating: 90, seat: \"{seat}\", at: \"{at}\", units: [\n"
        );
        for (name, arm, figures) in *units {
            text += &format!(
                "            (name: \"{name}\", arm: {arm}, figures: {figures}, grade: \"line\", ace: 11),\n"
            );
        }
        text += "        ]),\n";
    }
    text
}

fn leader(Founded { id, power, home, .. }: &Founded) -> String {
    let name: String =
        format!("General of {}", power.name.trim()).chars().take(LONGEST_NAME).collect();
    format!(
        "        (id: \"{id}-general\", name: {}, seat: \"{id}\", at: \"{home}\", orders: 10, battle: 1),\n",
        quoted(&name)
    )
}

pub(super) fn text(recipe: &Recipe, powers: &[Founded]) -> String {
    let section = |field: &str, entry: &dyn Fn(&Founded) -> String| {
        format!("    {field}: [\n{}    ],\n", powers.iter().map(entry).collect::<String>())
    };
    let base = |Founded { id, home, .. }: &Founded| {
        format!("        (power: \"{id}\", homes: [\"{home}\"]{}),\n", points(recipe, home))
    };
    let sections = match recipe.counting {
        Counting::Blocks => vec![section("armies", &|power| army_of_blocks(recipe, power))],
        Counting::NamedUnits => {
            vec![
                section("leaders", &leader),
                section("commands", &commands),
                section("bases", &base),
            ]
        }
    };
    format!("// The forces as a game begins.\n(\n{})\n", sections.join("\n"))
}
