//! Spreadsheets as people save them, and CSV that is safe for them to open.

use std::io::Cursor;
use std::path::Path;

use calamine::{Reader, SheetVisible};
use csv::ReaderBuilder;

use super::{files, key};
use crate::model::nearest;
use crate::report::{Misreading, TextPlace};

/// A cell that starts with one of these would be run as a formula.
const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];
/// Those of the files that are taken for spreadsheets.
pub const ENDINGS: [&str; 6] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods"];
/// The most in one sheet of a workbook, from its first cell to its last.
const MOST_CELLS: usize = 1_000_000;
/// Each stands for the cell above.
const DITTO: [&str; 11] =
    ["\"", "''", "〃", "“", "”", "„", "-\"-", "ditto", "do.", "idem", "as above"];
const TOTAL: [&str; 5] = ["total", "totals", "subtotal", "sum", "summe"];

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

    /// Gives an empty cell what another row has in that column. Returns whether it did.
    pub fn fill_from(&mut self, other: &Self, column: &'static str) -> bool {
        let is_filled = self.text(column).is_empty() && !other.text(column).is_empty();
        if is_filled {
            self.cells.retain(|it| it.0 != column);
            self.cells.push((column, other.text(column).into()));
        }
        is_filled
    }

    /// Whether it adds up other rows. Every real row has something else under `column`.
    pub fn is_total(&self, column: &str) -> bool {
        let says_total = |text: &str| key(text).split('-').any(|word| TOTAL.contains(&word));
        let is_real = !self.text(column).is_empty() && !says_total(self.text(column));
        !is_real && self.cells.iter().any(|it| says_total(&it.1))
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

/// One way of reading a file: a sheet of a workbook, or a text cut at one kind of separator.
#[derive(Clone)]
struct Grid {
    sheet: Option<String>,
    separator: Option<char>,
    /// Each with its number.
    rows: Vec<(usize, Vec<String>)>,
}

pub struct Spreadsheet(Vec<Grid>);

/// A quotation mark that is a whole cell is a ditto mark, and opens nothing.
fn with_dittos_quoted(text: &str, separator: char) -> String {
    let mut quoted = String::new();
    let mut is_open = false;
    for cell in text.split_inclusive([separator, '\n']) {
        let inner = cell.trim_end_matches([separator, '\n']);
        if !is_open && inner.trim() == "\"" {
            quoted += "\"\"\"\"";
            quoted += &cell[inner.len()..];
            continue;
        }
        is_open ^= (is_open || inner.starts_with('"')) && inner.matches('"').count() % 2 == 1;
        quoted += cell;
    }
    quoted
}

impl Grid {
    /// Its row numbers count the empty lines that the reader passes over.
    fn of_text(text: &str, separator: char) -> Self {
        let text = with_dittos_quoted(text, separator);
        let mut reader = ReaderBuilder::new()
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let rows = reader.records().flatten().map(|record| {
            let (line, byte) =
                record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let passed = text[byte..].chars().take_while(|it| ['\r', '\n'].contains(it));
            (
                line + passed.filter(|it| *it == '\n').count(),
                record.iter().map(Into::into).collect(),
            )
        });
        Self { sheet: None, separator: Some(separator), rows: rows.collect() }
    }

    /// The place of the row that names most of these columns, and how many it names.
    fn header(&self, needed: &[&str]) -> (usize, usize) {
        let named = |(_, cells): &(usize, Vec<String>)| {
            let names: Vec<_> = cells.iter().map(|cell| key(cell)).collect();
            needed.iter().filter(|it| names.contains(&key(it))).count()
        };
        let rows = self.rows.iter().map(named).enumerate();
        rows.min_by_key(|(_, named)| std::cmp::Reverse(*named)).unwrap_or_default()
    }

    /// Whether a cell holds what were meant for further rows, after a quotation mark that was left open.
    fn has_swallowed_rows(&self, cell: &str, columns: usize) -> bool {
        let is_a_row = |line: &str| {
            self.separator
                .is_some_and(|it| line.matches(it).count() + 1 >= columns.div_ceil(2).max(3))
        };
        cell.lines().skip(1).any(is_a_row)
    }
}

impl Spreadsheet {
    pub fn open(path: &Path) -> Result<Self, Misreading> {
        let bytes = files::bytes(path, files::LARGEST_PAPER)?;
        match path
            .extension()
            .is_some_and(|it| WORKBOOKS.iter().any(|end| it.eq_ignore_ascii_case(end)))
        {
            true => Self::of_workbook(bytes),
            false => Ok(Self::of_text(&files::decode(&bytes)?)),
        }
    }

    pub fn of_text(text: &str) -> Self {
        Self([',', ';', '\t'].map(|separator| Grid::of_text(text, separator)).into())
    }

    fn of_workbook(bytes: Vec<u8>) -> Result<Self, Misreading> {
        let unread = |cause: calamine::Error| Misreading::NoWorkbook(cause.to_string());
        let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unread)?;
        let mut grids = Vec::new();
        for sheet in book.sheets_metadata().to_vec() {
            if sheet.visible != SheetVisible::Visible {
                continue;
            }
            let range = book.worksheet_range(&sheet.name).map_err(unread)?;
            if range.height() * range.width() > MOST_CELLS {
                return Err(Misreading::TooLong {
                    whole: "a sheet",
                    most: MOST_CELLS,
                    parts: "cells",
                });
            }
            let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
            let rows = range.rows().map(|row| row.iter().map(ToString::to_string).collect());
            grids.push(Grid {
                sheet: Some(sheet.name),
                separator: None,
                rows: (first..).zip(rows).collect(),
            });
        }
        Ok(Self(grids))
    }

    /// With each heading that stands for a known column in that column's own words. Of two that
    /// stand for the same, one that has those words already is taken, and the other is a note.
    pub fn with_headings(&self, column_of: impl Fn(&str) -> Option<&'static str>) -> Self {
        let mut grids = self.0.clone();
        for grid in &mut grids {
            let known = |cells: &[String]| cells.iter().filter_map(|cell| column_of(cell)).count();
            let header =
                grid.rows.iter_mut().min_by_key(|(_, cells)| std::cmp::Reverse(known(cells)));
            let Some((_, cells)) = header else { continue };
            let written: Vec<_> = cells.iter().map(|cell| key(cell)).collect();
            for cell in cells {
                if let Some(column) = column_of(cell).filter(|it| !written.contains(&key(it))) {
                    *cell = column.into();
                }
            }
        }
        Self(grids)
    }

    /// The other headings in the row that names a column, each with the cells beneath it.
    pub fn columns_beside(&self, column: &str) -> Vec<(&str, Vec<&str>)> {
        let Some(grid) = self.0.iter().find(|grid| grid.header(&[column]).1 == 1) else {
            return Vec::new();
        };
        let rows = &grid.rows[grid.header(&[column]).0..];
        let others = rows[0].1.iter().enumerate().filter(|(_, heading)| key(heading) != column);
        let beneath =
            |place: usize| rows[1..].iter().filter_map(|row| Some(&**row.1.get(place)?)).collect();
        others.map(|(place, heading)| (&**heading, beneath(place))).collect()
    }

    /// Whether any row names all these columns.
    pub fn has_columns(&self, columns: &[&str]) -> bool {
        self.0.iter().any(|grid| grid.header(columns).1 == columns.len())
    }

    /// Each cell with its row, if there is only one column.
    pub fn single_column(&self) -> Option<Vec<(usize, &str)>> {
        let rows = |grid: &'_ Grid| grid.rows.iter().all(|(_, cells)| cells.len() == 1);
        let cells = self.0.first()?.rows.iter().map(|(number, cells)| (*number, cells[0].trim()));
        self.0.iter().all(rows).then(|| cells.filter(|it| !it.1.is_empty()).collect())
    }

    /// The rows under the first that names all the `needed` columns. Columns that are not `known` are notes.
    pub fn rows(
        &self,
        known: &[&'static str],
        needed: &[&str],
    ) -> Result<Vec<SheetRow>, Misreading> {
        let mut grids: Vec<_> = self.0.iter().map(|grid| (grid, grid.header(needed))).collect();
        grids.sort_by_key(|(_, (_, named))| std::cmp::Reverse(*named));
        let whole = grids.iter().filter(|(_, (_, named))| *named == needed.len());
        let sheets: Vec<_> = whole.filter_map(|(grid, _)| grid.sheet.clone()).collect();
        let (grid, place) = match grids[..] {
            _ if sheets.len() > 1 => return Err(Misreading::SeveralSheets(sheets)),
            [(grid, (place, 1..)), ..] => (grid, place),
            _ => return Err(Misreading::NoHeader(needed.join(", "))),
        };
        let (line, header) = &grid.rows[place];
        let columns =
            columns(header, known, needed).map_err(|cause| cause.at(TextPlace::Row(*line)))?;
        let mut rows = Vec::<SheetRow>::new();
        for (number, cells) in &grid.rows[place + 1..] {
            let cell = |(column, cell): (&Option<&'static str>, &String)| {
                Some((
                    (*column)?,
                    plain(
                        cell,
                        rows.last().map_or("", |above| above.text(column.unwrap_or_default())),
                    ),
                ))
            };
            let row = SheetRow {
                number: *number,
                cells: columns.iter().zip(cells).filter_map(cell).collect(),
            };
            if row.cells.iter().any(|it| it.1.contains('\n'))
                || cells.iter().any(|cell| grid.has_swallowed_rows(cell, columns.len()))
            {
                return Err(row.fault(Misreading::OpenQuote));
            } else if cells.iter().skip(columns.len()).any(|cell| !cell.trim().is_empty()) {
                return Err(row.fault(Misreading::ExtraCells));
            } else if row.cells.iter().any(|it| !it.1.is_empty()) {
                rows.push(row);
            }
        }
        Ok(rows)
    }
}

/// What a cell means: the cell above for a ditto mark, and a name without the mark that kept it from being a formula.
fn plain(cell: &str, above: &str) -> String {
    let cell = cell.trim();
    if DITTO.contains(&&*cell.to_lowercase()) {
        return above.into();
    }
    let name = cell.strip_prefix('\'');
    name.filter(|rest| rest.trim_start_matches([' ', '\'']).starts_with(FORMULA))
        .unwrap_or(cell)
        .into()
}

/// For each cell of a header, the known column that it names.
fn columns(
    header: &[String],
    known: &[&'static str],
    needed: &[&str],
) -> Result<Vec<Option<&'static str>>, Misreading> {
    let names: Vec<_> = header.iter().map(|cell| key(cell)).collect();
    let unknown =
        names.iter().map(String::as_str).filter(|name| known.iter().all(|it| key(it) != *name));
    let missing =
        needed.iter().filter(|it| !names.contains(&key(it))).map(|missing| {
            match nearest(missing, unknown.clone()) {
                Some(near) => Misreading::MisspeltColumn(missing.to_string(), near.into()),
                None => Misreading::NoColumn(missing.to_string()),
            }
        });
    let twice = known.iter().filter(|it| names.iter().filter(|name| **name == key(it)).count() > 1);
    let faults: Vec<_> = missing.chain(twice.map(|it| Misreading::ColumnTwice(it))).collect();
    if !faults.is_empty() {
        return Err(Misreading::Several(faults));
    }
    Ok(names.iter().map(|name| known.iter().copied().find(|it| key(it) == *name)).collect())
}
