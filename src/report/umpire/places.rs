//! A designer's list of towns.

use super::spreadsheet::{self, SheetRow};
use crate::report::Misreading;
use crate::scenario::survey::ListedTown;

const NAME: [&str; 4] = ["name", "town", "city", "place"];
const ACROSS: [&str; 5] = ["lon", "longitude", "long", "lng", "x"];
const UP: [&str; 3] = ["lat", "latitude", "y"];

fn number(row: &SheetRow, columns: &[&str]) -> Result<Option<f64>, Misreading> {
    let Some(column) = columns.iter().find(|it| !row.text(it).is_empty()) else { return Ok(None) };
    let text = row.text(column);
    let number =
        text.replace(',', ".").replace('−', "-").parse().ok().filter(|it: &f64| it.is_finite());
    number.map(Some).ok_or_else(|| row.bad_cell(column, "not a number like 12.5"))
}

/// A spreadsheet with a column of names, and perhaps of positions, or else a name to a line.
pub fn read(text: &str) -> Result<Vec<ListedTown>, Misreading> {
    let known = [&NAME[..], &ACROSS, &UP].concat();
    let cells = || text.split(['\n', ',', ';', '\t']).map(super::key);
    let Some(name) = NAME.into_iter().find(|name| cells().any(|cell| cell == *name)) else {
        if text.contains([',', ';', '\t']) {
            return Err(Misreading::NoHeader("name, and may have lon and lat".into()));
        }
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        return Ok(lines
            .map(|(row, name)| ListedTown { row, name: name.into(), at: None })
            .collect());
    };
    let listed = |row: &SheetRow| match (row.text(name), number(row, &ACROSS)?, number(row, &UP)?) {
        ("", ..) => Err(row.fault(Misreading::Nameless)),
        (_, Some(_), None) | (_, None, Some(_)) => Err(row.fault(Misreading::HalfAPosition)),
        (name, across, up) => {
            Ok(ListedTown { row: row.number, name: name.into(), at: across.zip(up) })
        }
    };
    spreadsheet::read(text, &known, &[name])?.iter().map(listed).collect()
}
