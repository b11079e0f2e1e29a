//! CSV, as spreadsheets save it and as it is safe for them to open.

use csv::{ReaderBuilder, StringRecord};

use super::key;
use crate::model::nearest;
use crate::report::{Misreading, TextPlace};

/// A cell that starts with one of these would be run as a formula.
const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// With the mark that makes a spreadsheet read it as UTF-8.
pub fn write(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let inert = |cell: String| {
        if cell.trim_start_matches([' ', '\'']).starts_with(FORMULA) {
            format!("'{cell}")
        } else {
            cell
        }
    };
    let header = header.iter().map(ToString::to_string).collect();
    for row in [header].into_iter().chain(rows) {
        csv.write_record(row.into_iter().map(inert)).expect("each row has a cell for each column");
    }
    String::from_utf8(csv.into_inner().expect("writing to memory succeeds"))
        .expect("it was all text")
}

/// Whether a file begins with this header, however it is spelt, with no title and no column of notes.
pub fn has_plain_header(text: &str, header: &[&str]) -> bool {
    text.lines().next().map(key) == Some(header.join("-"))
}

pub struct SheetRow {
    /// As a spreadsheet numbers it.
    pub number: usize,
    cells: Vec<(&'static str, String)>,
}

impl SheetRow {
    /// Empty if the file has no such column.
    pub fn text(&self, column: &str) -> &str {
        self.cells.iter().find(|it| it.0 == column).map_or("", |it| &it.1)
    }

    pub fn fault(&self, cause: Misreading) -> Misreading {
        cause.at(TextPlace::Row(self.number))
    }

    /// `verdict` follows "is".
    pub fn bad_cell(&self, column: &str, verdict: &'static str) -> Misreading {
        let text = self.text(column).into();
        self.fault(Misreading::Cell { text, column: column.into(), verdict })
    }

    /// None for an empty cell or a dash. A cell that is formatted to show decimals may have noughts for them.
    pub fn number(&self, column: &str) -> Result<Option<u32>, Misreading> {
        let text = self.text(column);
        let whole =
            text.split_once(['.', ',']).filter(|(_, decimals)| ["0", "00"].contains(decimals));
        let number =
            (!["", "-"].contains(&text)).then(|| whole.map_or(text, |it| it.0).parse()).transpose();
        number.map_err(|_| self.bad_cell(column, "not a whole number from 0 up"))
    }
}

/// Records with their row numbers, which count the empty lines that the reader passes over.
fn records(text: &str, separator: u8) -> Vec<(usize, StringRecord)> {
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let numbered = reader.records().flatten().map(|record| {
        let (line, byte) =
            record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let passed = text[byte..].chars().take_while(|it| ['\r', '\n'].contains(it));
        (line + passed.filter(|it| *it == '\n').count(), record)
    });
    numbered.collect()
}

/// The rows under the first that names all the `needed` columns. Columns that are not `known` are notes.
pub fn read(
    text: &str,
    known: &[&'static str],
    needed: &[&str],
) -> Result<Vec<SheetRow>, Misreading> {
    let names = |record: &StringRecord| record.iter().map(key).collect::<Vec<_>>();
    let named =
        |record: &StringRecord| needed.iter().filter(|it| names(record).contains(&key(it))).count();
    let readings = [b',', b';', b'\t'].map(|separator| records(text, separator));
    let headers = readings.iter().flat_map(|all| (0..all.len()).map(move |place| &all[place..]));
    let from_header = headers
        .min_by_key(|rest| std::cmp::Reverse(named(&rest[0].1)))
        .filter(|rest| named(&rest[0].1) > 0);
    let Some([(line, header), body @ ..]) = from_header else {
        return Err(Misreading::NoHeader(needed.join(", ")));
    };
    let header = names(header);
    if let Some(missing) = needed.iter().find(|it| !header.contains(&key(it))) {
        let cause = match nearest(missing, header.iter().map(String::as_str)) {
            Some(near) => Misreading::MisspeltColumn(missing.to_string(), near.into()),
            None => Misreading::NoColumn(missing.to_string()),
        };
        return Err(cause.at(TextPlace::Row(*line)));
    }
    if let Some(twice) =
        known.iter().find(|it| header.iter().filter(|name| **name == key(it)).count() > 1)
    {
        return Err(Misreading::ColumnTwice(twice).at(TextPlace::Row(*line)));
    }
    let columns: Vec<_> =
        header.iter().map(|name| known.iter().find(|it| key(it) == *name)).collect();
    let row = |(number, record): &(usize, StringRecord)| {
        let plain = |cell: &str| {
            cell.strip_prefix('\'')
                .filter(|rest| rest.trim_start_matches([' ', '\'']).starts_with(FORMULA))
                .unwrap_or(cell)
                .to_owned()
        };
        let cells = columns
            .iter()
            .zip(record)
            .filter_map(|(column, cell)| Some((*(*column)?, plain(cell.trim()))));
        let row = SheetRow { number: *number, cells: cells.collect() };
        match () {
            () if row.cells.iter().any(|it| it.1.contains('\n')) => {
                Err(row.fault(Misreading::OpenQuote))
            }
            () if record.iter().skip(columns.len()).any(|cell| !cell.trim().is_empty()) => {
                Err(row.fault(Misreading::ExtraCells))
            }
            () => Ok(row),
        }
    };
    let rows = body.iter().map(row).collect::<Result<Vec<_>, _>>()?;
    Ok(rows.into_iter().filter(|row| row.cells.iter().any(|it| !it.1.is_empty())).collect())
}
