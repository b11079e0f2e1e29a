//! A designer's list of towns.

use super::spreadsheet::{SheetRow, Spreadsheet};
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
pub fn read(sheet: &Spreadsheet) -> Result<Vec<ListedTown>, Misreading> {
    let known = [&NAME[..], &ACROSS, &UP].concat();
    let Some(name) = NAME.into_iter().find(|name| sheet.has_columns(&[name])) else {
        let no_header = Misreading::NoHeader("name, and may have lon and lat".into());
        let names = sheet.single_column().ok_or(no_header)?.into_iter();
        return Ok(names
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
    sheet.rows(&known, &[name])?.iter().map(listed).collect()
}
