//! The tables of blocks.

use super::figures;
use crate::model::{BlockTableSet, MOST_BLOCKS, Text, slug_of};
use crate::scenario::checker::Checker;
use crate::scenario::opening::IdTable;

pub fn check(checker: &mut Checker, file: &str, tables: &BlockTableSet) {
    let BlockTableSet { kinds, corps, headquarters: staff, logistics, weather, combat } = tables;
    checker.ids("kind of block", kinds.iter().map(|row| &row.id));
    checker.ids("kind of corps", corps.iter().map(|row| &row.id));
    checker.count("kinds of block", &checker.field(file, "kinds"), kinds.len(), 1..=30);
    checker.count("kinds of corps", &checker.field(file, "corps"), corps.len(), 1..=30);
    checker.count("names", &staff.army, staff.names.len(), 1..=100);
    let least = usize::from(kinds.iter().any(|row| row.afloat));
    checker.count("names under `fleets`", &staff.army, staff.fleets.len(), least..=100);
    let names = staff.names.iter().chain(&staff.fleets).chain([&staff.army]);
    let slugs: Vec<Text> =
        names.clone().map(|it| it.with(slug_of(&deunicode::deunicode(it)).into())).collect();
    checker.ids("headquarters", &slugs);
    names
        .chain(kinds.iter().map(|row| &row.name))
        .chain(corps.iter().map(|row| &row.name))
        .for_each(|it| checker.name(it));
    let known = IdTable::numbered("kind of block", kinds.iter().map(|row| &row.id));
    for row in corps {
        row.blocks.iter().for_each(|(kind, _)| _ = known.find(checker, kind));
        let floats = |(kind, _): &(Text, _)| tables.kind(kind).map(|it| tables.row(it).afloat);
        if [true, false].iter().all(|it| row.blocks.iter().any(|part| floats(part) == Some(*it))) {
            checker.fault(&row.id, "a corps cannot have both ships and troops");
        }
        let blocks = row.blocks.iter().map(|(_, count)| usize::from(**count)).sum();
        checker.count(
            "blocks in a corps",
            &row.id,
            blocks,
            (*staff.least_blocks).into()..=MOST_BLOCKS.into(),
        );
    }
    for rating in [&staff.army_rating, &staff.new_rating] {
        checker.within("a rating", rating, 1..=*staff.best_rating);
    }
    figures::logistics(checker, logistics);
    figures::weather(checker, file, weather);
    checker.within("`arrival_die`", &combat.arrival_die, 1..=*combat.turns);
    figures::odds(checker, &combat.odds);
    figures::tolls(checker, file, &combat.margins);
}
