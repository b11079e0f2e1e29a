//! Checks the ground, units and cards of the hex field, and the levy that makes a field from the map.

use crate::model::{Arm, Call, Feature, FieldTables, Id, Levy, Site};
use crate::scenario::checker::Checker;
use crate::scenario::opening::IdTable;
use crate::scenario::vocabulary::KnownWords;

pub(super) const MOST_IN_HAND: u8 = 8;
const MOST_ROWS: usize = 100;

pub(super) fn check(checker: &mut Checker, file: &str, tables: &FieldTables) {
    let FieldTables { ground, units, cards, .. } = tables;
    checker.ids("kind of ground", ground.iter().map(|row| &row.id));
    checker.ids("kind of unit", units.iter().map(|row| &row.id));
    checker.ids("card", cards.iter().map(|row| &row.id));
    for (what, count) in [("ground", ground.len()), ("units", units.len()), ("cards", cards.len())]
    {
        checker.count(
            &format!("rows of `{what}`"),
            &checker.field(file, what),
            count,
            1..=MOST_ROWS,
        );
    }
    let names = ground.iter().map(|it| &it.name).chain(units.iter().map(|it| &it.name));
    names.chain(cards.iter().map(|it| &it.name)).for_each(|name| checker.name(name));
    for (place, row) in ground.iter().enumerate() {
        if row.letter.is_whitespace() || ground[..place].iter().any(|it| it.letter == row.letter) {
            checker.fault(&row.letter, "each kind of ground needs a letter of its own");
        }

        if place == 0 && row.is(Feature::Impassable) {
            checker.fault(
                &row.id,
                "the first kind of ground is the open field, so it cannot be impassable",
            );
        }
    }
    for row in units {
        checker.count("ranges in `guns`", &row.id, row.guns.len(), 0..=8);
        checker.count("letters in a mark", &row.mark, row.mark.chars().count(), 0..=5);
        if row.moves.0 > row.moves.1 {
            checker
                .fault(&row.moves, "a unit moves no further when it fights than when it does not");
        }
        if *row.arm == Arm::Engineers {
            checker.fault(&row.arm, "a unit on the field is of infantry, cavalry or artillery");
        }
    }
    for row in cards {
        let orders = match *row.orders {
            Call::Sections(left, centre, right) => {
                [left, centre, right].map(usize::from).iter().sum()
            }
            Call::Of(_, count) | Call::Any(count) | Call::Led(count) => count.into(),
            Call::FirstStrike => 1,
        };
        checker.count("orders on a card", &row.orders, orders, 1..=30);
    }
    let deck = cards.iter().map(|it| usize::from(*it.copies)).sum();
    checker.count(
        "cards in the deck",
        &checker.field(file, "cards"),
        deck,
        2 * usize::from(MOST_IN_HAND) + 2..=1000,
    );
}

pub(super) fn check_levy(
    checker: &mut Checker,
    (armies, file): (&KnownWords, &str),
    tables: &FieldTables,
    levy: &Levy,
) {
    let KnownWords { troops, ships, grades, .. } = armies;
    let known_troops = IdTable::numbered("kind of troops", troops.iter().chain(ships));
    let known_grades = IdTable::numbered("grade", grades.iter());
    let units = IdTable::numbered("kind of unit", tables.units.iter().map(|row| &row.id));
    for row in &levy.troops {
        known_troops.find(checker, &row.troops);
        known_grades.find_all(checker, &row.grades);
        units.find(checker, &row.unit);
    }
    for kind in troops {
        let rows = || levy.troops.iter().filter(|row| row.troops == *kind);
        if let Some(grade) = grades
            .iter()
            .find(|it| !rows().any(|row| row.grades.is_empty() || row.grades.contains(it)))
        {
            checker.fault(
                &checker.field(file, "troops"),
                format!("no row takes {} of the grade \"{}\"", **kind, **grade),
            );
        }
    }
    let ground = IdTable::numbered("kind of ground", tables.ground.iter().map(|row| &row.id));
    let fields = IdTable::numbered("field", armies.fields.iter());
    let works = IdTable::numbered("work", armies.works.iter());
    for row in &levy.scatter {
        match &row.when {
            Site::Field(id) => _ = fields.find(checker, id),
            Site::Work(id) => _ = works.find(checker, id),
            _ => {}
        }
        let is_impassable = |place: Id| tables.ground[usize::from(place.0)].is(Feature::Impassable);
        if ground.find(checker, &row.ground).is_some_and(is_impassable)
            && (row.rows.0 == 1 || row.rows.1 == 9)
        {
            checker.fault(
                &row.rows,
                "the edge rows must be left passable, for the armies to stand on",
            );
        }
        if row.rows.0 > row.rows.1 {
            checker.fault(&row.rows, "the lesser row comes first");
        }
    }
}
