//! A designer's list of towns.

use super::key;
use super::spreadsheet::{SheetRow, Spreadsheet};
use crate::report::Misreading;
use crate::scenario::survey::ListedTown;

/// The likeliest first.
const NAME: [&str; 4] = ["name", "town", "city", "place"];
/// A column of degrees west or south has them without their sign.
const ACROSS: [&str; 2] = ["lon", "lon west"];
const UP: [&str; 2] = ["lat", "lat south"];

const LONGITUDE: [&str; 10] = [
    "lon",
    "longitude",
    "long",
    "lng",
    "x",
    "lange",
    "laenge",
    "langengrad",
    "longitud",
    "longitudine",
];
const LATITUDE: [&str; 7] =
    ["lat", "latitude", "y", "breite", "breitengrad", "latitud", "latitudine"];
/// Words that may stand beside "name" or "town" in the heading of the names.
const OF_A_NAME: [&str; 4] = ["of", "the", "s", "or"];

/// What a heading such as "Latitude (N)" is the heading of.
fn column_of(heading: &str) -> Option<&'static str> {
    let key = key(heading);
    let words: Vec<_> = key.split('-').collect();
    let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
    let is_of_names = words.iter().all(|word| NAME.contains(word) || OF_A_NAME.contains(word));
    match (has(&LONGITUDE), has(&LATITUDE)) {
        _ if is_of_names => NAME.into_iter().find(|name| words.contains(name)),
        _ if words.len() > 4 => None,
        (true, false) => Some(ACROSS[usize::from(has(&["w", "west"]) && !has(&["e", "east"]))]),
        (false, true) => Some(UP[usize::from(has(&["s", "south"]) && !has(&["n", "north"]))]),
        _ => None,
    }
}

/// "-8.6", "8,6 W" or "8°36′W". `letters` are those of its two directions, the negative one last.
fn degrees(text: &str, letters: [char; 2], is_reversed: bool) -> Option<f64> {
    let text = text.replace(',', ".").replace(['−', '–'], "-").to_uppercase();
    let letter = letters.iter().position(|it| text.starts_with(*it) || text.ends_with(*it));
    let parts = text.trim_matches(letters).split(['°', 'º', '′', '″', '\'', '"', '’', '”', ' ']);
    let parts = parts.filter(|part| !part.is_empty()).map(|part| part.parse::<f64>().ok());
    let parts: Vec<_> = parts.collect::<Option<_>>()?;
    let (whole, fractions) = parts.split_first()?;
    let is_sound = whole.is_finite()
        && fractions.len() <= 2
        && fractions.iter().all(|it| (0.0..60.0).contains(it));
    let size = whole.abs()
        + fractions.iter().zip([60.0, 3600.0]).map(|(part, per)| part / per).sum::<f64>();
    let is_negative = whole.is_sign_negative() || letter.map_or(is_reversed, |it| it == 1);
    is_sound.then_some(if is_negative { -size } else { size })
}

fn number(
    row: &SheetRow,
    columns: [&str; 2],
    letters: [char; 2],
) -> Result<Option<f64>, Misreading> {
    let Some(place) = columns.iter().position(|it| !row.text(it).is_empty()) else {
        return Ok(None);
    };
    let number = degrees(row.text(columns[place]), letters, place == 1);
    number.map(Some).ok_or_else(|| row.bad_cell(columns[place], "not a number like 12.5"))
}

/// Positions under headings that are not understood must not be passed over for the gazetteer's.
fn unread_positions(sheet: &Spreadsheet, name: &str) -> Vec<String> {
    let fractions = |cell: &str| {
        let bytes = cell.as_bytes().windows(3);
        let points = bytes.filter(|it| {
            it[0].is_ascii_digit() && b".,".contains(&it[1]) && it[2].is_ascii_digit()
        });
        points.count().max(cell.matches('°').count())
    };
    let columns = sheet.columns_beside(name).into_iter();
    let counted = columns
        .map(|(heading, cells)| (heading, cells.into_iter().map(fractions).max().unwrap_or(0)));
    let likely: Vec<_> = counted.filter(|(_, count)| *count > 0).collect();
    let is_a_pair = likely.iter().map(|(_, count)| count).sum::<usize>() >= 2;
    likely.into_iter().filter(|_| is_a_pair).map(|(heading, _)| heading.into()).collect()
}

/// A spreadsheet with a column of names, and perhaps of positions, or else a name to a line.
pub fn read(sheet: &Spreadsheet) -> Result<Vec<ListedTown>, Misreading> {
    let known = [&NAME[..], &ACROSS, &UP].concat();
    let sheet = &sheet.with_headings(column_of);
    let Some(name) = NAME.into_iter().find(|name| sheet.has_columns(&[name])) else {
        let no_header = Misreading::NoHeader("name, and may have lon and lat".into());
        let names = sheet.single_column().ok_or(no_header)?.into_iter();
        return Ok(names
            .map(|(row, name)| ListedTown { row, name: name.into(), at: None })
            .collect());
    };
    let listed = |row: &SheetRow| match (
        row.text(name),
        number(row, ACROSS, ['E', 'W'])?,
        number(row, UP, ['N', 'S'])?,
    ) {
        ("", ..) => Err(row.fault(Misreading::Nameless)),
        (_, Some(_), None) | (_, None, Some(_)) => Err(row.fault(Misreading::HalfAPosition)),
        (name, across, up) => {
            Ok(ListedTown { row: row.number, name: name.into(), at: across.zip(up) })
        }
    };
    let towns: Vec<_> =
        sheet.rows(&known, &[name])?.iter().map(listed).collect::<Result<_, _>>()?;
    let unread = unread_positions(sheet, name);
    match towns.iter().all(|town| town.at.is_none()) && !unread.is_empty() {
        true => Err(Misreading::UnreadPositions(unread)),
        false => Ok(towns),
    }
}
