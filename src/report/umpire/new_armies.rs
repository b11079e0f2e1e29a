//! A designer's order of battle, with a row for each unit.

use super::key;
use super::spreadsheet::{SheetRow, Spreadsheet};
use crate::model::Arm;
use crate::report::Misreading;
use crate::scenario::draft::{ListedCommand, ListedUnit};

/// Each column, with the other headings that it goes by.
const COLUMNS: [(&str, &[&str]); 10] = [
    ("side", &["seat", "power", "army", "nation", "country", "player"]),
    ("command", &["corps", "formation"]),
    ("commander", &["general", "leader"]),
    ("place", &["at", "town", "location", "position", "province", "start"]),
    ("rating", &[]),
    ("unit", &["name", "unit-name", "regiment"]),
    ("type", &["arm", "kind"]),
    ("figures", &["strength", "men", "size"]),
    ("grade", &["morale", "quality"]),
    ("ace", &[]),
];
const NEEDED: [&str; 6] = ["side", "command", "place", "unit", "type", "figures"];
/// These are often written once for a command, or once for an army.
const OF_A_COMMAND: [&str; 4] = ["command", "commander", "place", "rating"];

const ARMS: [(Arm, &[&str]); 4] = [
    (Arm::Infantry, &["infantry", "inf", "foot"]),
    (Arm::Cavalry, &["cavalry", "cav", "horse"]),
    (Arm::Artillery, &["artillery", "art", "arty", "guns"]),
    (Arm::Engineers, &["engineers", "engineer", "eng", "sappers"]),
];

fn column_of(heading: &str) -> Option<&'static str> {
    let key = key(heading);
    COLUMNS.iter().find(|(name, others)| *name == key || others.contains(&&*key)).map(|it| it.0)
}

fn unit(row: &SheetRow) -> Result<ListedUnit, Misreading> {
    // "Horse artillery" is artillery.
    let kind = key(row.text("type"));
    let arm = ARMS.iter().rfind(|(_, words)| kind.split('-').any(|word| words.contains(&word)));
    let no_arm = || row.bad_cell("type", "not infantry, cavalry, artillery or engineers");
    if row.text("unit").is_empty() {
        return Err(row.fault(Misreading::Nameless));
    }
    Ok(ListedUnit {
        row: row.number,
        name: row.text("unit").into(),
        arm: arm.ok_or_else(no_arm)?.0,
        figures: row.number("figures")?.ok_or_else(|| row.bad_cell("figures", "not a number"))?,
        grade: row.text("grade").into(),
        ace: row.number("ace")?,
    })
}

pub fn read(sheet: &Spreadsheet) -> Result<Vec<ListedCommand>, Misreading> {
    let rows = sheet.with_headings(column_of).rows(&COLUMNS.map(|it| it.0), &NEEDED)?;
    let mut commands = Vec::<ListedCommand>::new();
    let mut above = None::<SheetRow>;
    for mut row in rows.into_iter().filter(|row| !row.is_total("type")) {
        if let Some(above) = &above {
            row.fill_from(above, "side");
            let is_same = |column| {
                row.text(column).is_empty() || key(row.text(column)) == key(above.text(column))
            };
            if is_same("side") && is_same("command") {
                OF_A_COMMAND.iter().for_each(|column| _ = row.fill_from(above, column));
            }
        }
        // A row may only head the units beneath it.
        if ["unit", "type", "figures"].iter().any(|column| !row.text(column).is_empty()) {
            add(&mut commands, &row)?;
        }
        above = Some(row);
    }
    if commands.is_empty() { Err(Misreading::NoUnits) } else { Ok(commands) }
}

fn add(commands: &mut Vec<ListedCommand>, row: &SheetRow) -> Result<(), Misreading> {
    let [side, name, place] = ["side", "command", "place"].map(|column| row.text(column));
    let is_its = |it: &&mut ListedCommand| key(&it.seat) == key(side) && key(&it.name) == key(name);
    if let Some(command) = commands.iter_mut().find(is_its) {
        if !place.is_empty() && key(place) != key(&command.place) {
            return Err(row.bad_cell("place", "not where the rest of its command is"));
        }
        command.units.push(unit(row)?);
        return Ok(());
    }
    if let Some(column) = NEEDED[..3].iter().find(|column| row.text(column).is_empty()) {
        return Err(row.bad_cell(column, "empty, and each command needs one"));
    }
    let commander = Some(row.text("commander")).filter(|it| !it.is_empty());
    commands.push(ListedCommand {
        row: row.number,
        seat: side.into(),
        name: name.into(),
        commander: commander.unwrap_or(side).into(),
        place: place.into(),
        rating: row.number("rating")?,
        units: vec![unit(row)?],
    });
    Ok(())
}
