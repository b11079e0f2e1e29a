//! The tables of units of figures.

use std::sync::Arc;

use crate::model::{
    At, ClubRules, DiceTables, Grade, LogisticsTable, OddsRow, ResultsTable, TableSet, Text,
    TollRow, Weather, unknown,
};
use crate::rules::battle::figures::LONGEST_OBJECTIVE;
use crate::scenario::checker::Checker;
use crate::scenario::schema::ScenarioFile;

pub fn check(checker: &mut Checker, file: &str, tables: &TableSet) {
    checker.ids("grade", tables.grades.iter().map(|row| &row.id));
    checker.ids("field", tables.fields.iter().map(|field| &field.id));
    checker.ids("work", tables.works.iter().map(|work| &work.id));
    let names = (tables.grades.iter().map(|row| &row.name))
        .chain(tables.fields.iter().map(|field| &field.name))
        .chain(tables.works.iter().map(|work| &work.name));
    names.for_each(|name| checker.name(name));
    checker.count("grades", &checker.field(file, "grades"), tables.grades.len(), 1..=20);
    checker.count("fields", &checker.field(file, "fields"), tables.fields.len(), 1..=100);
    checker.count("works", &checker.field(file, "works"), tables.works.len(), 0..=12);
    weather(checker, file, &tables.weather);

    grade(checker, tables, &tables.promotion.ceiling);
    objectives(checker, tables);
    dice(checker, file, &tables.dice);

    tables.logistics.iter().for_each(|table| logistics(checker, table));
}

pub(super) fn logistics(checker: &mut Checker, table: &LogisticsTable) {
    checker.within("`depot_limit`", &table.depot_limit, *table.limit..=20);
}

pub fn grade(checker: &mut Checker, tables: &TableSet, id: &Text) -> Option<Grade> {
    let grade = tables.grade(id);
    if grade.is_none() {
        checker.fault(id, unknown("grade", id, tables.grades.iter().map(|row| &**row.id)));
    }
    grade
}

fn objectives(checker: &mut Checker, tables: &TableSet) {
    checker.count("tokens", &tables.tokens, tables.tokens.len(), 1..=6);

    for field in &tables.fields {
        let mut distinct = std::collections::HashSet::new();
        for text in field.features.iter().chain(&tables.written_objectives) {
            checker.name(text);
            if text.contains(';') || text.chars().count() > LONGEST_OBJECTIVE {
                let cause = format!(
                    "an objective has at most {LONGEST_OBJECTIVE} characters, and no semicolon"
                );
                checker.fault(text, cause);
            }
            if !distinct.insert(text.trim().to_lowercase()) {
                checker.fault(text, "this objective is listed twice");
            }
        }
        if distinct.len() < tables.tokens.len() {
            checker.fault(
                &field.id,
                "this field has fewer features and written objectives than tokens",
            );
        }
    }
}

pub(super) fn odds(checker: &mut Checker, rows: &[OddsRow]) {
    for rows in rows.windows(2).filter(|rows| *rows[1].percent <= *rows[0].percent) {
        checker.fault(&rows[1].percent, "each row's percent must be above the one before");
    }
}

fn dice(checker: &mut Checker, file: &str, dice: &DiceTables) {
    checker.count("entries in `luck`", &dice.luck, dice.luck.len(), 0..=100);
    if let Some(table) = &dice.table {
        if !dice.odds.is_empty() || !dice.margins.is_empty() {
            checker.fault(&table.dice, "a `table` takes the place of `odds` and `margins`");
        }
        return results(checker, table);
    }
    odds(checker, &dice.odds);
    if dice.margins.first().is_none_or(|row| *row.margin != 0) {
        checker.fault(&checker.field(file, "margins"), "the first row must be for a margin of 0");
    }
    margins(checker, dice.margins.iter().map(|row| &row.margin));
    for row in &dice.margins {
        let (winner, loser) = *row.points;
        if *row.margin == 0 && winner != loser {
            checker.fault(
                &row.points,
                "a margin of 0 is a tie, so both sides must get the same points",
            );
        } else if winner < loser {
            checker.fault(&row.points, "the winner's points come first, and cannot be the fewer");
        }
    }
}

fn results(checker: &mut Checker, table: &ResultsTable) {
    checker.count("columns", &table.dice, table.columns.len(), 1..=20);
    for pair in table.columns.windows(2).filter(|pair| *pair[1].odds <= *pair[0].odds) {
        checker.fault(&pair[1].odds, "each column's odds must be above the one before");
    }
    for column in &table.columns {
        checker.count("rows", &column.odds, column.rows.len(), 1..=100);
        for pair in column.rows.windows(2).filter(|pair| *pair[1].roll <= *pair[0].roll) {
            checker.fault(&pair[1].roll, "each row's roll must be above the one before");
        }
    }
}

pub(super) fn weather(checker: &mut Checker, file: &str, rows: &[Arc<Weather>]) {
    checker.count("kinds of weather", &checker.field(file, "weather"), rows.len(), 1..=20);
    for row in rows {
        checker.name(&row.name);
    }
    let bare = (1..=12).find(|month| !rows.iter().any(|row| row.comes_in(*month)));
    if let Some((month, first)) = bare.zip(rows.first()) {
        checker.fault(&first.name, format!("no kind of weather comes in month {month}"));
    }
}

pub(super) fn tolls(checker: &mut Checker, file: &str, rows: &[TollRow]) {
    if rows.first().is_none_or(|row| *row.margin != 1) {
        checker.fault(&checker.field(file, "margins"), "the first row must be for a margin of 1");
    }
    margins(checker, rows.iter().map(|row| &row.margin));
}

fn margins<'t>(checker: &mut Checker, rows: impl Iterator<Item = &'t At<u8>>) {
    let mut last = None;
    for margin in rows {
        if last.replace(**margin) >= Some(**margin) {
            checker.fault(margin, "each row's margin must be above the one before");
        }
    }
}

pub fn club(checker: &mut Checker, root: &ScenarioFile) {
    let ClubRules { rounds_in_queue, scale, sheet, .. } = &root.club;
    sheet.notes.iter().for_each(|(heading, _)| checker.name(heading));
    if root.land.is_some() && **rounds_in_queue > 0 {
        checker.fault(
            rounds_in_queue,
            "with `land`, this must be 0: supply and sieges wait for each turn's battles",
        );
    }
    if root.regimes.is_some() && **rounds_in_queue > 0 {
        let cause = "with `regimes`, this must be 0: trivial combats wait for each turn's battles";
        checker.fault(rounds_in_queue, cause);
    }
    for (place, row) in scale.iter().enumerate() {
        checker.name(&row.units);
        if root.land.is_none() || scale[..place].iter().any(|it| it.troops == row.troops) {
            checker.fault(&row.units, "a scale needs `land`, and has one row for a type of troops");
        }
    }
}
