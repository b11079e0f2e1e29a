//! Mechanics that mix: any way of counting with any way of ordering and of fighting that makes sense.

mod faults;
mod pairings;
mod waterloo;

use bivouac::internals::model::*;
use bivouac::internals::scenario::{Origin, Settings};

use crate::support::{Draft, Play};

const ROOT: &str = "scenario.ron";
const HEX_TABLES: &str = "shipped:rules/hex-field.ron";

fn shipped(id: &str) -> Draft {
    Draft(Origin::Shipped(id.into()).read().unwrap())
}

fn begin(draft: &Draft, seed: u64) -> Play {
    let scenario = draft.check().unwrap_or_else(|faults| panic!("{faults}"));
    Play(scenario.start(seed, &Settings::new()).unwrap())
}

#[derive(Clone, Copy, Debug)]
enum Counted {
    Figures,
    Blocks,
}

#[derive(Clone, Copy, Debug)]
enum Ordered {
    Cards,
    Written,
}

/// A trigger for each moment that movement and battle announce, and one for each effect on troops.
fn triggers(recruit: &str, at: &str, power: &str) -> String {
    format!(
        r#"gauges: [(id: "dash", name: "dash", of: Power, start: 1, most: 2, in_battle: [(at_least: 1, by: 1)])],
        triggers: [
            (id: "on-battle", on: Battle, text: "Heard: battle"),
            (id: "on-victory", on: Victory, text: "Heard: victory"),
            (id: "on-defeat", on: Defeat, text: "Heard: defeat"),
            (id: "on-capture", on: Capture, text: "Heard: capture"),
            (id: "on-loss", on: Loss, text: "Heard: loss"),
            (id: "on-foot", on: EachCorps, when: All([Marched, Has("infantry"), Not(Fired("on-foot"))]),
                text: "Heard: marched", then: [Lose(2)]),
            (id: "help", text: "Heard: help", then: [For("{power}", [At("{at}", [Raise("{recruit}")])])]),
        ],"#
    )
}

/// Gives a scenario a hex field, on which all these troops stand as line.
fn with_hex_field(draft: Draft, troops: &[&str]) -> Draft {
    let rows = troops.iter().map(|it| format!(r#"(troops: "{it}", unit: "line", strength: 40),"#));
    let levy = format!(
        "(peoples: [], levy: (troops: [{}], scatter: [], most_units: 5, banners: (40, 2), cards: 4, toll: 50))",
        rows.collect::<String>()
    );
    let tactics = format!(r#"tactics: (tables: "{HEX_TABLES}", campaign: "hexes.ron"), start:"#);
    let tables = shipped("waterloo-1815").text(HEX_TABLES);
    draft.put("hexes.ron", levy).put(HEX_TABLES, tables).edit(ROOT, "start:", &tactics)
}

const LEADERS: &str = r#"leaders: [
    (id: "klingspor", name: "Klingspor", seat: "sweden", at: "abo", orders: 10, battle: 1),
    (id: "kamensky", name: "Kamensky", seat: "russia", at: "fredrikshamn", orders: 20, battle: 1),
]"#;

fn named_forces() -> String {
    let command = |(id, seat, at): (&str, &str, &str)| {
        let at = if at.is_empty() { String::new() } else { format!(r#"at: "{at}","#) };
        format!(
            r#"(id: "{id}", name: "Division", commander: "{id}", rating: 85, seat: "{seat}", {at} units: [
                (name: "Foot", arm: Infantry, figures: 24, grade: "line", ace: 10),
                (name: "Guns", arm: Artillery, figures: 4, grade: "line", ace: 10),
            ]),"#
        )
    };
    let commands = [
        ("adlercreutz", "sweden", "abo"),
        ("doebeln", "sweden", "helsingfors"),
        ("puke", "sweden", "aland-sea"),
        ("moore", "britain", "stockholm"),
        ("bagration", "russia", "fredrikshamn"),
        ("tuchkov", "russia", "fredrikshamn"),
        ("barclay", "russia", "fredrikshamn"),
        ("khanykov", "russia", "gulf-of-finland"),
        ("division", "russia", ""),
    ];
    format!(
        r#"({LEADERS}, commands: [{}], bases: [
            (power: "sweden", homes: ["stockholm"], points: ["abo"]),
            (power: "russia", homes: ["viborg"], points: ["fredrikshamn", "viborg"]),
        ])"#,
        commands.map(command).concat()
    )
}

fn forces_in_blocks() -> String {
    format!(
        r#"({LEADERS}, armies: [
            (power: "sweden", homes: ["stockholm"], at: "abo", points: ["abo"],
                corps: [("division", "abo"), ("division", "helsingfors"), ("fleet", "aland-sea")]),
            (power: "britain", homes: ["gavle"], at: "stockholm", corps: [("division", "stockholm")]),
            (power: "russia", homes: ["viborg"], at: "fredrikshamn", points: ["fredrikshamn", "viborg"], corps: [
                ("division", "fredrikshamn"), ("division", "fredrikshamn"), ("division", "fredrikshamn"),
                ("fleet", "gulf-of-finland"),
            ]),
        ])"#
    )
}

/// On the map of Finland, with stores, weather, leaders, fleets and two seats on a side.
fn small_war(counted: Counted, ordered: Ordered) -> Draft {
    let (key, moving) = (
        match counted {
            Counted::Figures => "tables",
            Counted::Blocks => "blocks",
        },
        match ordered {
            Ordered::Cards => "CommandCards",
            Ordered::Written => "Marches",
        },
    );
    let flag = r##"flag: [Bands(["#FFFFFF"])]"##;
    let root = format!(
        r##"(format: 1, id: "mixture", name: "A mixture", map: "map", forces: "forces.ron", {key}: "tables.ron",
        start: "1808-05-01", turns: 8, turn_name: "Week",
        sequence: [Weather, WrittenOrders, Convoys, {moving}, History, Battles, Control, Holdings, Victory, Advance(Days(7))],
        victory: [Lead], rules: [TableBattles, HexBattles, HiddenStrength],
        sides: [(id: "allies", name: "the Allies")],
        powers: [
            (id: "sweden", name: "Sweden", side: "allies", counter: "#2A5CB0", wash: "#F3CF6B", {flag}),
            (id: "britain", name: "Britain", side: "allies", counter: "#B02E2A", wash: "#E59580", {flag}),
            (id: "russia", name: "Russia", counter: "#2C6B3F", wash: "#98BE7E", temperament: (boldness: 100), {flag}),
        ],
        territory: [
            (owner: "sweden"),
            (owner: "sweden", worth: 3, provinces: ["helsingfors", "abo", "tavastehus", "st-michel"]),
            (owner: "russia", worth: 1, provinces: ["fredrikshamn", "viborg", "st-petersburg"]),
        ],
    )"##
    );
    let draft = shipped("finland-1808").put(ROOT, root);
    let draft = match counted {
        Counted::Figures => {
            let draft = draft.put("forces.ron", named_forces());
            let draft = draft.put("tables.ron", shipped("waterloo-1815").text("tables.ron"));
            with_hex_field(draft, &Arm::ALL.map(Arm::word))
        }
        Counted::Blocks => {
            let draft = draft.put("forces.ron", forces_in_blocks());
            with_hex_field(draft, &["infantry", "jager", "artillery"])
        }
    };
    draft.edit(ROOT, "victory:", &(triggers("division", "viborg", "russia") + "victory:"))
}
