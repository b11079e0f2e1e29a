//! The tables of a campaign between regimes.

use super::figures;
use crate::model::{FrayTable, RegimeTableSet};
use crate::scenario::cast::KnownIds;
use crate::scenario::checker::Checker;
use crate::scenario::opening::IdTable;

pub fn check(checker: &mut Checker, file: &str, set: &RegimeTableSet, cast: &KnownIds) {
    kinds(checker, file, set, cast);

    let march = &set.march;
    if march.points.0 > march.points.1 {
        checker.fault(
            &march.points,
            "the points with no readiness come first, and cannot be the more",
        );
    }

    combat(checker, file, &set.combat);
}

fn kinds(checker: &mut Checker, file: &str, set: &RegimeTableSet, cast: &KnownIds) {
    checker.ids("kind of unit", set.kinds.iter().map(|row| &row.id));
    checker.count("kinds of unit", &checker.field(file, "kinds"), set.kinds.len(), 1..=60);
    let known = IdTable::numbered("kind of unit", set.kinds.iter().map(|row| &row.id));
    for row in &set.kinds {
        row.plural.iter().chain([&row.name]).for_each(|name| checker.name(name));
        row.replaces.iter().for_each(|it| _ = known.find(checker, it));
        cast.powers.find_all(checker, &row.regimes);
    }
}

fn combat(checker: &mut Checker, file: &str, table: &FrayTable) {
    figures::odds(checker, &table.odds);
    figures::tolls(checker, file, &table.margins);
    let mut months: Vec<_> =
        table.seasons.iter().flat_map(|it| it.months.iter().copied()).collect();
    months.sort();
    if !months.into_iter().eq(1..=12) {
        let cause = "each month from 1 to 12 must be in one season, and in no other";
        checker.fault(&checker.field(file, "seasons"), cause);
    }
    table.seasons.iter().for_each(|season| figures::weather(checker, file, &season.weather));
}
