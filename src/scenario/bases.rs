//! Checks a power's homes and logistics points, and puts them on the map.

use std::collections::BTreeMap;

use super::checker::Checker;
use super::map::Land;
use super::opening::Position;
use crate::model::{
    HomeOf, LogisticsTable, Owner, PowerId, ProvinceId, Stock, Stores, Terrain, Text,
};

/// A sea zone for ships, or a province for anything else.
pub(super) fn site(
    checker: &mut Checker,
    land: &Land,
    written: &Text,
    afloat: bool,
) -> Option<ProvinceId> {
    let at = land.provinces.find(checker, written)?;
    match (land.facts.get(&at)?.terrain == Terrain::Sea, afloat) {
        (true, false) => checker.fault(written, "this is a sea, where only ships can be"),
        (false, true) => checker.fault(written, "ships must start in a sea zone"),
        _ => {}
    }
    Some(at)
}

/// Every power's points are gathered here, as two allies may have some in one place.
pub(super) type Stocks = BTreeMap<ProvinceId, BTreeMap<PowerId, Stock>>;

pub(super) struct Base<'e> {
    pub power: PowerId,
    pub homes: &'e [Text],
    pub points: &'e [Text],
}

impl Base<'_> {
    pub fn lay_out(
        &self,
        checker: &mut Checker,
        (logistics, land): (Option<&LogisticsTable>, &Land),
        stocks: &mut Stocks,
        start: &mut Position,
    ) {
        for home in self.homes.iter().filter_map(|home| site(checker, land, home, false)) {
            start.put(home, HomeOf(self.power));
            start.put(home, Owner(self.power));
        }
        for written in self.points {
            let Some(table) = logistics else {
                return checker.fault(written, "`points` need `logistics` in the tables");
            };
            let Some(at) = site(checker, land, written, false) else { continue };
            let all = stocks.entry(at).or_default();
            let stock = all.entry(self.power).or_default();
            let room = if self.homes.contains(written) { *table.depot_limit } else { *table.limit };
            match stock.points < room {
                true => stock.points += 1,
                false => {
                    checker.fault(written, "there is no room here for another logistics point")
                }
            }
        }
        for (at, all) in stocks.iter().filter(|(_, all)| all.contains_key(&self.power)) {
            start.put(*at, Stores(all.clone().into_iter().collect()));
        }
    }
}
