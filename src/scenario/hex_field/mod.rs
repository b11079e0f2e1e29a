//! Checks what a campaign brings to the hex field.

mod battles;
pub(super) mod schema;
mod tables;

use std::sync::Arc;

use self::schema::{CampaignFile, PeopleEntry, TacticsEntry};
use super::cast::KnownIds;
use super::checker::Checker;
use super::opening::{IdTable, Position};
use super::schema::ScenarioFile;
use super::vocabulary::KnownWords;
use crate::model::{
    FieldTables, Id, NationId, People, ProvinceId, StandKind, TacticalRules, TacticalSet,
};

/// Returns nothing only after a fault.
pub(super) fn open(
    checker: &mut Checker,
    (root, entry): (&ScenarioFile, &TacticsEntry),
    (cast, provinces, armies): (&KnownIds, &IdTable<ProvinceId>, &KnownWords),
    position: &mut Position,
) -> Option<()> {
    let tables = checker.parse(&entry.tables);
    let file = checker.parse(&entry.campaign);
    let (tables, file): (FieldTables, CampaignFile) = (tables?, file?);
    tables::check(checker, &entry.tables, &tables);
    let units = IdTable::numbered("kind of unit", tables.units.iter().map(|row| &row.id));
    checker.ids("people", file.peoples.iter().map(|it| &it.nation));
    let peoples = file.peoples.iter().filter_map(|it| people(checker, it, cast, &units)).collect();

    file.peoples.iter().for_each(|it| checker.name(&it.adjective));
    let adjective =
        |it: &PeopleEntry| Some((cast.nations.get(&it.nation)?, (*it.adjective).clone()));
    let adjectives = file.peoples.iter().filter_map(adjective).collect();

    match (!root.is_linked(), &file.levy) {
        (true, Some(levy)) if file.battles.is_empty() => {
            tables::check_levy(checker, (armies, &entry.campaign), &tables, levy)
        }
        (true, _) => checker.fault(
            &entry.campaign,
            "with armies on the map, this file needs a `levy` and no `battles`",
        ),
        (false, Some(_)) => checker
            .fault(&checker.field(&entry.campaign, "levy"), "a `levy` needs armies on the map"),
        (false, None) => {
            let written = checker.field(&entry.campaign, "battles");
            checker.count("battles", &written, file.battles.len(), 1..=200);
            if usize::from(*root.turns) != file.battles.len() {
                checker.fault(
                    &root.turns,
                    format!("each turn is a battle, and {} are listed", file.battles.len()),
                );
            }
        }
    }
    checker.ids("battle", file.battles.iter().map(|it| &it.id));
    let mut planner = battles::BattleReader { checker, cast, provinces, tables: &tables, units };
    let battles = planner.plan_all(&file.battles)?;
    position.set(TacticalRules(Some(Arc::new(TacticalSet {
        tables,
        peoples,
        adjectives,
        battles,
        levy: file.levy,
    }))));
    Some(())
}

fn people(
    checker: &mut Checker,
    entry: &PeopleEntry,
    cast: &KnownIds,
    units: &IdTable<Id>,
) -> Option<(NationId, People)> {
    let PeopleEntry { volleys, columns, raw, impetuous, trophies, captives, .. } = *entry;
    let militia = entry
        .militia
        .as_ref()
        .and_then(|id| units.find(checker, id))
        .map(|it| StandKind(it.0 as u8));
    let people = People {
        volleys: *volleys,
        columns: *columns,
        raw,
        impetuous,
        trophies,
        captives,
        militia,
    };
    Some((cast.nations.find(checker, &entry.nation)?, people))
}
