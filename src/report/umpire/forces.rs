//! Orders of battle, out to a spreadsheet and back. Each command's rows bear a stamp of what they said
//! when they were written, which tells an edit from a file that play has left behind.

use std::collections::BTreeMap;

use super::names::Names;
use super::spreadsheet::{self, SheetRow, Spreadsheet};
use super::{Entry, entries, key};
use crate::engine::Board;
use crate::model::{
    Arm, Block, Blocks, Complement, Condition, Corps, Factors, Figures, Grade, Headquarters,
    LONGEST_NAME, MOST_BLOCKS, Muster, Piece, PieceId, Quality, Ruling, SeatId, TroopType, Troops,
};
use crate::report::forces::{factors, vocabulary};
use crate::report::misreading::STALE_ROWS_CURE;
use crate::report::{Misreading, refusals, words};
use crate::rules::forces::ratings;
use crate::rules::umpire;

/// For the log.
pub const REASON: &str = "Fielded from a spreadsheet";

const COLUMNS: [&str; 10] =
    ["seat", "command", "title", "place", "unit", "type", "grade", "strength", "ace", "stamp"];

fn commands(board: Board<'_>, seat: Option<SeatId>) -> impl Iterator<Item = PieceId> + Clone {
    let placed = board
        .ids::<Piece>()
        .filter(move |it| board.place(*it).is_some() && umpire::complement(board, *it).is_some());
    placed.filter(move |it| {
        (board.has::<Corps>(*it) || board.has::<Headquarters>(*it))
            && seat.is_none_or(|seat| board.seat_of(*it) == seat)
    })
}

/// What a row says of its unit, however a spreadsheet has spelt it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct UnitKey(String);

impl UnitKey {
    fn new(words: [&str; 3], numbers: [Option<u32>; 2]) -> Self {
        let words = words.map(key).join(" ");
        let numbers = numbers.map(|it| it.unwrap_or(0).to_string()).join(" ");
        Self(format!("{words} {numbers}"))
    }

    fn of_entry(entry: &Entry) -> Self {
        Self::new([&entry.name, &entry.kind, &entry.grade], [Some(entry.count), entry.ace])
    }

    fn of_row(row: &SheetRow) -> Self {
        let words = ["unit", "type", "grade"].map(|column| row.text(column));
        Self::new(words, ["strength", "ace"].map(|column| row.number(column).ok().flatten()))
    }
}

/// Of one command's lines, in any order. Its first letter keeps a spreadsheet from taking it for a number.
fn stamp(lines: impl Iterator<Item = UnitKey>) -> String {
    let mut lines: Vec<_> = lines.collect();
    lines.sort();
    let mut hasher = blake3::Hasher::new();
    for UnitKey(line) in lines {
        hasher.update(line.as_bytes()).update(b"\n");
    }
    format!("s{}", &hasher.finalize().to_hex()[..8])
}

fn stamp_now(board: Board, piece: PieceId) -> String {
    stamp(entries(board, piece).iter().map(UnitKey::of_entry))
}

fn stamp_of_rows(rows: &[&SheetRow]) -> String {
    stamp(rows.iter().map(|row| UnitKey::of_row(row)))
}

fn bears(rows: &[&SheetRow], stamp: &str) -> bool {
    rows.iter().any(|row| row.text("stamp").eq_ignore_ascii_case(stamp))
}

/// Of one seat, or of all.
pub fn write(board: Board, seat: Option<SeatId>) -> String {
    let mut rows = Vec::new();
    for piece in commands(board, seat) {
        let stamp = stamp_now(board, piece);
        rows.extend(entries(board, piece).into_iter().map(|entry| {
            vec![
                board.slug(board.seat_of(piece)).into(),
                board.slug(piece).into(),
                words::piece(board, piece),
                board.name(board.position(piece)).into(),
                entry.name,
                entry.kind,
                entry.grade,
                entry.count.to_string(),
                entry.ace.map(|ace| ace.to_string()).unwrap_or_default(),
                stamp.clone(),
            ]
        }));
    }
    spreadsheet::write(&COLUMNS, rows)
}

/// Whether an old file holds no work that a new one lacks: each command in it is either as it was
/// written, or as the new file has it.
pub(in crate::report) fn adds_nothing(old: &str, new: &str) -> bool {
    let read = |text| Spreadsheet::of_text(text).rows(&COLUMNS, &["command"]);
    let (Ok(old_rows), Ok(new_rows)) = (read(old), read(new)) else { return false };
    let mut by_command = BTreeMap::<_, Vec<&SheetRow>>::new();
    for row in &old_rows {
        by_command.entry(row.text("command")).or_default().push(row);
    }
    let is_spare = |rows: &Vec<&SheetRow>| {
        let stamp = stamp_of_rows(rows);
        let is_now = |row: &SheetRow| {
            row.text("command") == rows[0].text("command") && bears(&[row], &stamp)
        };
        bears(rows, &stamp) || new_rows.iter().any(is_now)
    };
    spreadsheet::has_plain_header(old, &COLUMNS) && by_command.values().all(is_spare)
}

/// What a file asks for.
pub struct Revision {
    /// One for each command whose rows differ from what it has.
    pub rulings: Vec<Ruling>,
    /// The commands that play has changed since their rows were written, and that nobody has edited.
    left_behind: Vec<PieceId>,
    /// What was taken for granted, and each edit that cannot be applied.
    remarks: Vec<String>,
}

impl Revision {
    pub fn summary(&self, board: Board) -> String {
        let mut changed = format!("{} changed.", words::count(self.rulings.len(), "command"));
        if !self.left_behind.is_empty() {
            let names = words::list(self.left_behind.iter().map(|it| words::piece(board, *it)));
            changed += &format!(
                " The file is out of date for {names}, so those rows were passed over; {STALE_ROWS_CURE}."
            );
        }
        [&[changed][..], &self.remarks].concat().join("\n")
    }
}

/// The rows that list troops, with each blank that stands for the cell above filled in.
fn troop_rows(
    board: Board,
    sheet: &Spreadsheet,
    remarks: &mut Vec<String>,
) -> Result<Vec<SheetRow>, Misreading> {
    let needed = vocabulary(board).roster_columns;
    // Where units have names, each must also have these.
    let alike: &[_] = if needed.contains(&"unit") { &["type", "grade", "ace"] } else { &[] };
    let mut rows = Vec::<SheetRow>::new();
    for mut row in sheet.rows(&COLUMNS, needed)? {
        if row.is_total("type") {
            remarks.push(format!("Row {} is passed over, as a total.", row.number));
            continue;
        }
        if let Some(above) = rows.last() {
            row.fill_from(above, "command");
            if row.text("command") == above.text("command") {
                row.fill_from(above, "seat");
                let filled = alike.iter().filter(|column| row.fill_from(above, column));
                let filled = words::list(filled.map(|column| format!("\"{column}\"")));
                if !filled.is_empty() {
                    remarks
                        .push(format!("Row {} takes its {filled} from the row above.", row.number));
                }
            }
        }
        rows.push(row);
    }
    let is_heading =
        |row: &SheetRow| ["unit", "type", "strength"].iter().all(|it| row.text(it).is_empty());
    rows.retain(|row| !is_heading(row));
    Ok(rows)
}

fn by_command<'r>(
    board: Board,
    seat: Option<SeatId>,
    rows: &'r [SheetRow],
) -> Result<BTreeMap<PieceId, Vec<&'r SheetRow>>, Misreading> {
    let seats = Names::seats(board);
    let mut names = BTreeMap::new();
    let mut listed = BTreeMap::<PieceId, Vec<&SheetRow>>::new();
    for row in rows {
        let owner = Some(row.text("seat")).filter(|it| !it.is_empty()).map(|it| seats.find(it));
        let owner = owner.transpose().map_err(|cause| row.fault(cause))?;
        if let Some(other) = owner.filter(|owner| seat.is_some_and(|seat| seat != *owner)) {
            return Err(row.fault(Misreading::OthersRow(board.name(other).into())));
        }
        let owner = seat.or(owner);
        let names =
            names.entry(owner).or_insert_with(|| Names::pieces(board, commands(board, owner)));
        let piece = names.find(row.text("command")).map_err(|cause| match cause {
            Misreading::Unknown(name) if name.near.is_none() => Misreading::NewCommand(name),
            cause => cause,
        });
        listed.entry(piece.map_err(|cause| row.fault(cause))?).or_default().push(row);
    }
    Ok(listed)
}

/// What a command's rows say that a spreadsheet cannot change, each once.
fn unapplied(board: Board, piece: PieceId, rows: &[&SheetRow]) -> Vec<String> {
    let name = words::piece(board, piece);
    let at = board.position(piece);
    let needed = vocabulary(board).roster_columns;
    let titles = Names::pieces(board, [piece].into_iter());
    let has_no_part = |column| !needed.contains(&column);
    let mut remarks = Vec::new();
    let mut told = Vec::new();
    for row in rows {
        let unit = key(row.text("unit"));
        let is_of_its_type = unit.ends_with(&key(row.text("type")));
        for column in ["place", "title", "unit", "grade", "ace"] {
            let text = row.text(column);
            let why = match column {
                _ if text.is_empty() || told.contains(&(column, text)) => continue,
                "place" if ![key(board.name(at)), board.slug(at).into()].contains(&key(text)) => {
                    format!(
                        "{name} stands at {}; the ruling \"move {name} to {text}\" would move it",
                        board.name(at)
                    )
                }
                "title" if titles.get(text).is_none() => format!("{name} keeps its name"),
                "unit" if has_no_part(column) && !is_of_its_type => {
                    "troops have no names in this campaign, and go by their \"type\"".into()
                }
                "grade" | "ace" if has_no_part(column) => {
                    "troops have none in this campaign".into()
                }
                _ => continue,
            };
            told.push((column, text));
            remarks.push(format!(
                "Row {}: \"{text}\" under \"{column}\" is not applied: {why}.",
                row.number
            ));
        }
    }
    remarks
}

/// A command that the file leaves out stays as it is.
pub fn read(
    board: Board,
    seat: Option<SeatId>,
    sheet: &Spreadsheet,
) -> Result<Revision, Misreading> {
    let mut revision =
        Revision { rulings: Vec::new(), left_behind: Vec::new(), remarks: Vec::new() };
    let rows = troop_rows(board, sheet, &mut revision.remarks)?;
    if rows.is_empty() {
        return Err(Misreading::NoRows);
    }
    for (piece, rows) in by_command(board, seat, &rows)? {
        revision.remarks.extend(unapplied(board, piece, &rows));
        let before = umpire::complement(board, piece).expect("a command has troops");
        let to = match &before {
            Complement::Units(_) => Complement::Units(units(board, piece, &rows)?),
            Complement::Troops(_) => {
                Complement::Troops(rows.iter().map(|row| troops(row)).sum::<Result<_, _>>()?)
            }
            Complement::Blocks(_) => {
                Complement::Blocks(rows.iter().map(|row| blocks(board, row)).sum::<Result<_, _>>()?)
            }
        };
        let serving = |all: Complement| match all {
            Complement::Units(units) => {
                Complement::Units(units.into_iter().filter(|it| it.1.figures.0 > 0).collect())
            }
            other => other,
        };
        if to == serving(before) {
            continue;
        }
        let is_stamped = rows.iter().any(|row| !row.text("stamp").is_empty());
        if is_stamped && !bears(&rows, &stamp_now(board, piece)) {
            if !bears(&rows, &stamp_of_rows(&rows)) {
                return Err(rows[0].fault(Misreading::Outdated(words::piece(board, piece))));
            }
            revision.left_behind.push(piece);
            continue;
        }
        let ruling = Ruling::Strength { piece, to };
        umpire::check_ruling(board, &ruling).map_err(|refusal| {
            rows[0].fault(Misreading::Refused(refusals::reason(board, &refusal)))
        })?;
        revision.rulings.push(ruling);
    }
    Ok(revision)
}

fn within(
    row: &SheetRow,
    column: &str,
    range: std::ops::RangeInclusive<u32>,
) -> Result<u32, Misreading> {
    let number = row.number(column)?.filter(|number| range.contains(number));
    number.ok_or_else(|| row.fault(Misreading::Beyond(column.into(), *range.start(), *range.end())))
}

fn pick<T: Copy + PartialEq>(
    row: &SheetRow,
    column: &'static str,
    known: impl Iterator<Item = (T, Vec<String>)>,
) -> Result<T, Misreading> {
    Names::of(column, known).find(row.text(column)).map_err(|cause| row.fault(cause))
}

/// A unit that is listed as it stands keeps its account of losses.
fn units(
    board: Board,
    corps: PieceId,
    rows: &[&SheetRow],
) -> Result<Vec<(Muster, Condition)>, Misreading> {
    let tables = board.tables();
    let mut serving = board.units(corps).collect::<Vec<_>>();
    let mut units = Vec::new();
    for row in rows {
        let grades = (0..)
            .zip(&tables.grades)
            .map(|(place, it)| (Grade(place), vec![it.name.to_string(), it.id.to_string()]));
        let muster = Muster {
            name: row.text("unit").into(),
            arm: pick(row, "type", Arm::ALL.into_iter().map(|arm| (arm, vec![arm.word().into()])))?,
            grade: pick(row, "grade", grades)?,
            figures: Figures(within(row, "strength", 0..=tables.largest_unit())?),
            ace: within(row, "ace", 1..=100)? as u8,
            tags: (serving.iter().find(|it| key(&it.muster.name) == key(row.text("unit"))))
                .map(|namesake| namesake.muster.tags.clone())
                .unwrap_or_default(),
        };
        if !(1..=LONGEST_NAME).contains(&muster.name.chars().count())
            || muster.name.contains(char::is_control)
        {
            return Err(row.fault(Misreading::UnitName));
        }
        let same = serving.iter().position(|it| {
            let now = (
                key(&it.muster.name),
                it.muster.arm,
                it.now.grade,
                it.now.figures,
                ratings::ace(tables, it),
            );
            now == (key(&muster.name), muster.arm, muster.grade, muster.figures, muster.ace.into())
        });
        match same.map(|place| serving.remove(place)) {
            Some(unit) => units.push((unit.muster.clone(), unit.now)),
            None if muster.figures.0 > 0 => units.push((muster.clone(), (&muster).into())),
            None => {}
        }
    }
    Ok(units)
}

fn troops(row: &SheetRow) -> Result<Troops, Misreading> {
    let kind =
        pick(row, "type", TroopType::ALL.iter().map(|kind| (*kind, vec![factors::kind(*kind)])))?;
    Ok(Troops::of(kind, Factors(within(row, "strength", 0..=1000)?)))
}

fn blocks(board: Board, row: &SheetRow) -> Result<Blocks, Misreading> {
    let kinds = board.block_kinds().map(|it| (it.kind, vec![it.name.into(), it.id.into()]));
    let quality = match row.text("grade") {
        "" => Quality::Regular,
        _ => pick(row, "grade", Quality::ALL.into_iter().map(|it| (it, vec![it.word().into()])))?,
    };
    Ok(Blocks::of(
        Block(pick(row, "type", kinds)?, quality),
        within(row, "strength", 0..=MOST_BLOCKS.into())? as u16,
    ))
}
