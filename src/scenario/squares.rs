//! Checks a map of squares, before it is laid out.

use std::collections::BTreeSet;

use super::checker::Checker;
use crate::atlas::{
    MOST_SQUARES_ACROSS, MapPlan, SQUARE_LETTERS, Squares, read_square, straight_run,
};
use crate::model::Text;

pub(super) fn check(checker: &mut Checker, plan: &MapPlan, squares: &Squares) {
    let near = &squares.kilometres;
    if !(plan.provinces.is_empty() && plan.seas.is_empty() && plan.hexes.is_none()) {
        checker.fault(near, "a map of `squares` has no `provinces`, `seas` or `hexes`");
    }
    let (columns, rows) = squares.size();
    checker.count("rows", near, rows, 1..=MOST_SQUARES_ACROSS);
    checker.count("squares in a row", near, columns, 1..=MOST_SQUARES_ACROSS);
    for (row, letters) in squares.rows.iter().zip(squares.letters()) {
        if letters.len() != columns {
            let cause =
                format!("this row has {} squares, and the first has {columns}", letters.len());
            checker.fault(row, cause);
        }
        if let Some(stray) =
            letters.iter().find(|it| SQUARE_LETTERS.iter().all(|known| known.0 != **it))
        {
            let known = SQUARE_LETTERS.map(|it| it.0.to_string()).join(" ");
            checker.fault(row, format!("\"{stray}\" is no terrain; the letters are {known}"));
        }
    }
    let [wide, high] = [columns, rows].map(|count| count * usize::from(*squares.kilometres));
    let (width, height) = plan.frame.kilometres;
    if wide >= width.into() || high >= height.into() {
        let cause =
            format!("the squares cover {wide} by {high} kilometres, so the frame must be larger");
        checker.fault(&plan.frame, cause);
    }
    if !checker.is_sound() {
        return;
    }

    let land: BTreeSet<(i16, i16)> =
        squares.terrain().keys().map(|(column, row)| ((*column).into(), (*row).into())).collect();
    let mut towns = BTreeSet::new();
    for town in &squares.towns {
        match read_square(&town.square).filter(|it| land.contains(it)) {
            None => checker.fault(&town.square, no_square(&town.square)),
            Some(at) if !towns.insert(at) => checker.fault(&town.square, "this square has a town"),
            Some(_) => {}
        }
    }
    for places in plan.ways.iter().flat_map(|way| &way.through) {
        check_course(checker, squares, places, squares.diagonals, |at| land.contains(&at));
    }
    let is_corner = |(column, row): (i16, i16)| column < columns as i16 && row < rows as i16;
    for corners in &squares.rivers {
        check_course(checker, squares, corners, false, is_corner);
    }
}

fn no_square(name: &str) -> String {
    format!("\"{name}\" is no square of dry land; write its column and row, like \"d4\"")
}

fn check_course(
    checker: &mut Checker,
    squares: &Squares,
    points: &[Text],
    diagonals: bool,
    is_open: impl Fn((i16, i16)) -> bool,
) {
    let find = |name: &Text| squares.find(name).filter(|at| is_open(*at));
    for name in points.iter().filter(|name| find(name).is_none()) {
        checker.fault(name, no_square(name));
    }
    for ends in points.windows(2) {
        let Some((from, to)) = find(&ends[0]).zip(find(&ends[1])) else { continue };
        let cause = match straight_run(from, to, diagonals) {
            None => "is not in a straight line from",
            Some(run) if !run.iter().copied().all(&is_open) => "lies across water from",
            Some(_) => continue,
        };
        checker.fault(&ends[1], format!("\"{}\" {cause} \"{}\"", *ends[1], *ends[0]));
    }
}
