//! Checks what a land war needs for fleets: their tables, restless regions and refuges.

use super::cast::KnownIds;
use super::checker::Checker;
use super::map::Land;
use super::opening::Position;
use super::schema::factors::SeaEntry;
use super::tables::factors::prices;
use crate::model::{Refuge, SeaTableSet, Unrest};

/// Returns nothing only after a fault.
pub(super) fn open(
    checker: &mut Checker,
    entry: &SeaEntry,
    (cast, land): (&KnownIds, &Land),
    position: &mut Position,
) -> Option<SeaTableSet> {
    for unrest in &entry.unrest {
        let friends =
            unrest.friends.iter().filter_map(|it| cast.powers.find(checker, it)).collect();
        let revolt = unrest.revolt.as_ref().and_then(|(power, until)| {
            if !unrest.friends.contains(power) {
                checker.fault(power, "only one of the region's `friends` can raise a revolt");
            }
            Some((cast.powers.get(power)?, *until))
        });
        if let Some(region) = land.regions.find(checker, &unrest.region) {
            position.put(region, Unrest { friends, revolt });
        }
    }
    for refuge in &entry.refuges {
        checker.name(&refuge.name);
        let state = cast.nations.find(checker, &refuge.state);
        let protector = cast.powers.find(checker, &refuge.protector);
        if let Some((state, protector)) = state.zip(protector) {
            position.put(
                state,
                Refuge { name: (*refuge.name).clone(), protector, months: *refuge.months },
            );
        }
    }
    checker.parse(&entry.tables).inspect(|tables| check(checker, tables))
}

fn check(checker: &mut Checker, SeaTableSet { fleets, search, battle, yards }: &SeaTableSet) {
    checker.within("a fleet's ships", &fleets.ships_unstacked, *fleets.ships..=255);
    checker.count("rows in `finding`", &search.finding, search.finding.len(), 1..=20);
    if !search.finding.is_sorted_by_key(|(points, _)| *points) {
        checker.fault(&search.finding, "list the rows from the fewest movement points");
    }
    checker.count("entries in `broadside`", &battle.broadside, battle.broadside.len(), 1..=20);
    checker.count("entries in `guns`", &battle.guns, battle.guns.len(), 1..=4);
    prices(checker, &yards.prices, true);
}
