//! Orders of battle, out to a spreadsheet and back.

use std::collections::BTreeMap;

use super::names::Names;
use super::spreadsheet::{self, Row};
use super::{entries, key};
use crate::engine::Board;
use crate::model::*;
use crate::report::{land, words};
use crate::rules::{battle, desk};

/// For the log.
pub const REASON: &str = "Fielded from a spreadsheet";

const COLUMNS: [&str; 9] =
    ["seat", "command", "title", "place", "unit", "type", "grade", "strength", "ace"];

fn commands(board: Board<'_>, seat: Option<SeatId>) -> impl Iterator<Item = PieceId> + Clone {
    let placed = board
        .ids::<Piece>()
        .filter(move |it| board.place(*it).is_some() && desk::complement(board, *it).is_some());
    placed.filter(move |it| {
        (board.has::<Corps>(*it) || board.has::<Headquarters>(*it))
            && seat.is_none_or(|seat| board.seat_of(*it) == seat)
    })
}

/// Of one seat, or of all.
pub fn write(board: Board, seat: Option<SeatId>) -> String {
    let rows = commands(board, seat).flat_map(|piece| entries(board, piece)).map(|entry| {
        let piece = entry.piece;
        vec![
            board.slug(board.seat_of(piece)).into(),
            board.slug(piece).into(),
            words::piece(board, piece),
            board.name(board.the::<Location>(piece).0).into(),
            entry.name,
            entry.kind,
            entry.grade,
            entry.count.to_string(),
            entry.ace.map(|ace| ace.to_string()).unwrap_or_default(),
        ]
    });
    spreadsheet::write(&COLUMNS, rows)
}

/// A ruling for each command whose rows differ from what it has.
/// A command that the file leaves out stays as it is.
pub fn read(board: Board, seat: Option<SeatId>, text: &str) -> Result<Vec<Ruling>, String> {
    let needed: &[_] = match board.unit_tables() {
        Some(_) => &["command", "unit", "type", "grade", "strength", "ace"],
        None if board.block_tables().is_some() => &["command", "type", "grade", "strength"],
        None => &["command", "type", "strength"],
    };
    let rows = spreadsheet::read(text, &COLUMNS, needed)?;
    let mut listed = BTreeMap::<PieceId, Vec<&Row>>::new();
    for row in &rows {
        let owner = Names::seats(board).find(row.text("seat")).ok();
        let all = Names::pieces(board, commands(board, seat.or(owner)));
        listed
            .entry(all.find(row.text("command")).map_err(|cause| row.fault(cause))?)
            .or_default()
            .push(row);
    }
    if listed.is_empty() {
        return Err("there are no rows under the header".into());
    }
    let mut rulings = Vec::new();
    for (piece, rows) in listed {
        let before = desk::complement(board, piece).expect("a command has troops");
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
        if to != serving(before) {
            let ruling = Ruling::Strength { piece, to };
            desk::check_ruling(board, &ruling).map_err(|refusal| {
                rows[0].fault(crate::report::refusals::reason(board, &refusal))
            })?;
            rulings.push(ruling);
        }
    }
    Ok(rulings)
}

fn within(row: &Row, column: &str, range: std::ops::RangeInclusive<u32>) -> Result<u32, String> {
    let number = row.number(column)?.filter(|number| range.contains(number));
    number.ok_or_else(|| {
        row.fault(format!("\"{column}\" must be from {} to {}", range.start(), range.end()))
    })
}

fn pick<T: Copy + PartialEq>(
    row: &Row,
    column: &'static str,
    known: impl Iterator<Item = (T, Vec<String>)>,
) -> Result<T, String> {
    Names::of(column, known).find(row.text(column)).map_err(|cause| row.fault(cause))
}

/// A unit that is listed as it stands keeps its account of losses.
fn units(board: Board, corps: PieceId, rows: &[&Row]) -> Result<Vec<(Muster, Condition)>, String> {
    let (tables, mut serving) = (board.tables(), board.units(corps).collect::<Vec<_>>());
    let mut units = Vec::new();
    for row in rows {
        let grades = (0..)
            .zip(&tables.grades)
            .map(|(place, it)| (Grade(place), vec![it.name.to_string(), it.id.to_string()]));
        let muster = Muster {
            name: row.text("unit").into(),
            arm: pick(row, "type", Arm::ALL.into_iter().map(|arm| (arm, vec![arm.word().into()])))?,
            grade: pick(row, "grade", grades)?,
            figures: Figures(within(row, "strength", 0..=MOST_FIGURES)?),
            ace: within(row, "ace", 1..=100)? as u8,
        };
        if !(1..=LONGEST_NAME).contains(&muster.name.chars().count())
            || muster.name.contains(char::is_control)
        {
            return Err(row.fault(format!(
                "a unit’s name must be one line of 1 to {LONGEST_NAME} characters"
            )));
        }
        let same = serving.iter().position(|it| {
            let now = (
                key(&it.muster.name),
                it.muster.arm,
                it.now.grade,
                it.now.figures,
                battle::ace(tables, it),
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

fn troops(row: &Row) -> Result<Troops, String> {
    let kind =
        pick(row, "type", TroopType::ALL.iter().map(|kind| (*kind, vec![land::kind(*kind)])))?;
    Ok(Troops::of(kind, Factors(within(row, "strength", 0..=1000)?)))
}

fn blocks(board: Board, row: &Row) -> Result<Blocks, String> {
    let kinds = board.block_kinds().map(|(kind, id, name)| (kind, vec![name.into(), id.into()]));
    let quality = match row.text("grade") {
        "" => Quality::Regular,
        _ => pick(row, "grade", Quality::ALL.into_iter().map(|it| (it, vec![it.word().into()])))?,
    };
    Ok(Blocks::of(
        Block(pick(row, "type", kinds)?, quality),
        within(row, "strength", 0..=MOST_BLOCKS.into())? as u16,
    ))
}
