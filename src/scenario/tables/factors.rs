//! The tables of a war in factors.

use super::figures;
use crate::model::{BattleTable, LandTableSet, Price, Purchase};
use crate::scenario::checker::Checker;

pub fn check(checker: &mut Checker, file: &str, tables: &LandTableSet) {
    let LandTableSet { supply, battle, standing, .. } = tables;
    checker.count("entries in `costs`", &supply.costs, supply.costs.len(), 1..=7);
    checker.count("eras", &tables.eras, tables.eras.len(), 1..=100);
    if !tables.eras.is_sorted_by_key(|era| era.from) {
        checker.fault(&tables.eras, "list the eras from the earliest");
    }
    prices(checker, &tables.economy.prices, false);
    checker.count("boxes", &checker.field(file, "rows"), standing.boxes().count(), 1..=200);
    for row in &standing.rows {
        checker.name(&row.name);
        checker.count(
            "entries in `drift`",
            &row.drift,
            row.drift.len(),
            row.points.len()..=row.points.len(),
        );
    }

    battles(checker, file, battle);
}

pub fn prices(checker: &mut Checker, prices: &[Price], naval: bool) {
    for price in prices {
        if price.money.0 == 0 && price.manpower.0 == 0 {
            checker.fault(&price.months, "a build must cost money or manpower");
        } else if naval != (price.what.needs_port() || price.what == Purchase::Fleet) {
            checker.fault(&price.months, "ships, hulks, refits and fleets are priced in the sea's tables, and the rest in the land's");
        }
    }
}

fn battles(checker: &mut Checker, file: &str, battle: &BattleTable) {
    for (plans, field) in [(&battle.attacks, "attacks"), (&battle.defences, "defences")] {
        checker.ids("plan", plans.iter().map(|plan| &plan.id));
        plans.iter().for_each(|plan| checker.name(&plan.name));
        let fighting = plans.iter().filter(|plan| !plan.withdraws).count();
        checker.count("plans that stand and fight", &checker.field(file, field), fighting, 1..=12);
    }
    for plan in battle.attacks.iter().filter(|plan| plan.withdraws) {
        checker.fault(&plan.id, "only a defence can withdraw");
    }
    let attacks = battle.attacks.len();
    let defences = battle.defences.len();
    if battle.clashes.len() != attacks || battle.clashes.iter().any(|row| row.len() != defences) {
        checker.fault(
            &battle.clashes,
            format!("`clashes` needs {attacks} rows of {defences}: a row for each attack"),
        );
    }
    checker.count(
        "levels in `strikes`",
        &checker.field(file, "strikes"),
        battle.strikes.len(),
        1..=20,
    );
    let columns = battle.strikes.first().map_or(1, |row| row.percent.len().max(1));
    for row in &battle.strikes {
        checker.count("entries in this row", &row.percent, row.percent.len(), columns..=columns);
        checker.count("entries in this row", &row.morale, row.morale.len(), columns..=columns);
    }
    checker.count("entries in `commanders`", &battle.commanders, battle.commanders.len(), 1..=21);
    checker.count("entries in `pursuit`", &battle.pursuit, battle.pursuit.len(), 1..=20);
    figures::odds(checker, &battle.odds);
}
