//! The tables of a campaign between regimes.

use super::figures;
use crate::model::{
    Ceh, FULL_READINESS, FormationTable, FrayTable, MOST_BLOCKS, Output, Rations, Readiness,
    ReadinessTable, RegimeTableSet,
};
use crate::scenario::cast::KnownIds;
use crate::scenario::checker::Checker;
use crate::scenario::opening::IdTable;

/// Of any amount, so that no sum of them overflows.
pub const MOST: u32 = 10_000;

pub fn check(checker: &mut Checker, file: &str, set: &RegimeTableSet, cast: &KnownIds) {
    kinds(checker, file, set, cast);
    let FormationTable { corps, fleets, corps_ceh, fleet_ceh } = &set.formations;
    checker.within("`corps`", corps, 1..=60);
    checker.within("`fleets`", fleets, 0..=60);
    for most in [corps_ceh, fleet_ceh] {
        checker.within("the CEH of a corps or fleet", most, Ceh(1)..=Ceh(MOST_BLOCKS.into()));
    }
    let march = &set.march;
    if march.points.0 > march.points.1 {
        checker.fault(
            &march.points,
            "the points with no readiness come first, and cannot be the more",
        );
    }
    checker.within("`leader_pace`", &march.leader_pace, 1..=250);
    for percent in [&march.in_garrison, &march.forced, &set.provision.winter] {
        checker.within("this percentage", percent, 1..=1000);
    }
    let ReadinessTable { recruits, rest, hunger, forced_march, winter, victory, defeat, attrition } =
        &set.readiness;
    for change in [recruits, rest, hunger, forced_march, winter, victory, defeat] {
        checker.within("readiness", change, Readiness(0)..=FULL_READINESS);
    }
    let production = &set.production;
    let staff = &set.staff;
    let chances = set.winter.months.iter().map(|it| &it.1);
    let percents = [attrition, &set.provision.garrison, &production.foreign, &production.minors];
    for percent in percents.into_iter().chain([&staff.promoted, &staff.per_hex]).chain(chances) {
        checker.within("this percentage", percent, 0..=100);
    }
    checker.within("`per_output`", &set.provision.per_output, Rations(1)..=Rations(MOST));
    for rate in [&production.per_spire, &production.earns_point, &production.point_buys] {
        checker.within("this rate of production", rate, Output(1)..=Output(MOST));
    }
    checker.within("`capital`", &production.capital, Output(0)..=Output(MOST));
    checker.within("`north_of`", &set.winter.north_of, 0..=90);
    set.winter.months.iter().for_each(|it| checker.within("a month", &it.0, 1..=12));
    combat(checker, file, &set.combat);
}

fn kinds(checker: &mut Checker, file: &str, set: &RegimeTableSet, cast: &KnownIds) {
    checker.ids("kind of unit", set.kinds.iter().map(|row| &row.id));
    checker.count("kinds of unit", &checker.field(file, "kinds"), set.kinds.len(), 1..=60);
    let known = IdTable::numbered("kind of unit", set.kinds.iter().map(|row| &row.id));
    for row in &set.kinds {
        row.plural.iter().chain([&row.name]).for_each(|name| checker.name(name));
        checker.within("a unit’s CEH", &row.ceh, Ceh(1)..=Ceh(20));
        checker.within("`pace`", &row.pace, 1..=250);
        checker.within("`supply`", &row.supply, Rations(0)..=Rations(100));
        checker.within("`cargo`", &row.cargo, Ceh(0)..=Ceh(100));
        row.cost.iter().for_each(|it| checker.within("`cost`", it, Output(1)..=Output(MOST)));
        row.replaces.iter().for_each(|it| _ = known.find(checker, it));
        cast.powers.find_all(checker, &row.regimes);
    }
}

fn combat(checker: &mut Checker, file: &str, table: &FrayTable) {
    checker.within("the sides of the battle die", &table.sides, 2..=100);
    checker.within("`staff_step`", &table.staff_step, 1..=100);
    checker.within("`overrun`", &table.overrun, 1..=100);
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
