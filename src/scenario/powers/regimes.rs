//! Checks the files of a campaign between regimes, and lays out its towns and constitutions.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{
    At, BlockKind, ByType, CampaignPoints, Character, Coffers, Constitution, Grant, Irregulars,
    PowerId, Privilege, ProvinceId, Regime, RegimeTableSet, RegimeTables, Summons, Switch, Tenure,
    Terrain, Text, Township, Traits,
};
use crate::scenario::ROOT_FILE;
use crate::scenario::cast::KnownIds;
use crate::scenario::checker::Checker;
use crate::scenario::forces::units;
use crate::scenario::map::Land;
use crate::scenario::opening::{IdTable, Position};
use crate::scenario::schema::ScenarioFile;
use crate::scenario::schema::regimes::{PrivilegeEntry, RegimeEntry, RegimesFile, TradeEntry};
use crate::scenario::tables::regimes::{self};
use crate::scenario::vocabulary::KnownWords;

/// What the forces file is checked against.
pub struct RegimesContext<'a> {
    pub cast: &'a KnownIds,
    pub land: &'a Land,
    pub tables: &'a RegimeTableSet,
    pub kinds: IdTable<BlockKind>,
}

impl RegimesContext<'_> {
    pub fn town(&self, checker: &mut Checker, written: &Text) -> Option<ProvinceId> {
        let at = self.land.provinces.find(checker, written)?;
        if self.land.facts[&at].spires == 0 {
            checker.fault(written, format!("there is no town in \"{}\"", **written));
        }
        Some(at)
    }

    pub fn owner(&self, at: ProvinceId) -> Option<PowerId> {
        self.land.owners.get(&at).map(|it| it.0)
    }
}

pub fn open(
    checker: &mut Checker,
    root: &ScenarioFile,
    (tables_file, forces_file): (&Text, &Text),
    (cast, land): (&KnownIds, &mut Land),
    position: &mut Position,
) -> Option<KnownWords> {
    let set = checker.parse(tables_file);
    let file = checker.parse(forces_file);
    let (set, file): (RegimeTableSet, RegimesFile) = (set?, file?);
    regimes::check(checker, tables_file, &set, cast);
    check_root(checker, root, &file);
    if !checker.is_clean() {
        return None;
    }
    let capitals: Vec<_> =
        file.regimes.iter().filter_map(|it| land.provinces.get(&it.capital)).collect();
    for (at, province) in land.facts.iter_mut().filter(|(_, it)| it.terrain != Terrain::Sea) {
        let crown = if capitals.contains(at) { set.production.capital_points } else { 0 };
        province.worth =
            province.worth + CampaignPoints(u32::from(province.spires) + u32::from(crown));
        province.winter = province.position[1] >= i32::from(*set.winter.north_of) * 1000;
    }
    let kinds = IdTable::of("kind of unit", set.rows().map(|(kind, row)| (&row.id, kind)));
    let realm = RegimesContext { cast, land, tables: &set, kinds };
    townships(checker, &file.trade, &realm, position);
    for entry in &file.regimes {
        constitute(checker, root, entry, &realm, position);
    }
    units::muster(checker, &file, &realm, position);
    let vocabulary = KnownWords::of_regimes(&set);
    position.set(RegimeTables(Some(Arc::new(set))));
    Some(vocabulary)
}

fn check_root(checker: &mut Checker, root: &ScenarioFile, file: &RegimesFile) {
    let near = checker.field(ROOT_FILE, "regimes");
    let switches = root.options.iter().filter_map(|it| it.switch).chain(root.rules.iter().copied());
    let is_apart = root.seats.is_none()
        && root.alliances.is_empty()
        && root.powers.iter().all(|it| it.side.is_none());
    for (holds, cause) in [
        (root.hexes, "`regimes` needs `hexes: true`"),
        (
            is_apart,
            "a regime is a side and a seat of its own, so leave out `side`, `seats` and `alliances`",
        ),
        (
            switches.clone().all(|it| it != Switch::HiddenStrength),
            "`regimes` has no `HiddenStrength`",
        ),
    ] {
        if !holds {
            checker.fault(&near, cause);
        }
    }
    checker.ids("regime", file.regimes.iter().map(|it| &it.power));
    let has_pars = file.regimes.iter().any(|it| it.par.is_some());
    for entry in file.regimes.iter().filter(|it| has_pars && it.par.is_none()) {
        checker.fault(&entry.power, "this regime needs a `par`, as others have one");
    }
    for power in
        root.powers.iter().filter(|power| file.regimes.iter().all(|it| it.power != power.id))
    {
        checker
            .fault(&power.id, "this power needs an entry under `regimes` in the file of `forces`");
    }
}

fn townships(
    checker: &mut Checker,
    trade: &TradeEntry,
    realm: &RegimesContext,
    position: &mut Position,
) {
    let facts = &realm.land.facts;
    let mut values = BTreeMap::new();
    checker.ids("port", trade.ports.iter().map(|it| &it.0));
    for (port, value) in &trade.ports {
        match realm.land.provinces.find(checker, port) {
            Some(at) if !facts[&at].port => {
                checker.fault(port, format!("\"{}\" is not a port", **port))
            }
            at => values.extend(at.map(|at| (at, *value))),
        }
    }
    let mut districts = BTreeMap::<_, Vec<_>>::new();
    for (at, plot) in facts.iter().filter_map(|(at, it)| Some((*at, it.plot?))) {
        districts.entry(plot.town).or_default().push(at);
    }
    for (town, district) in districts {
        let home = realm.land.owners.get(&town).filter(|it| it.1).map(|it| it.0);
        let trade = if facts[&town].port { *values.get(&town).unwrap_or(&trade.usual) } else { 0 };
        position.put(town, Township { home, trade, district: district.into() });
    }
}

fn constitute(
    checker: &mut Checker,
    root: &ScenarioFile,
    entry: &RegimeEntry,
    realm: &RegimesContext,
    position: &mut Position,
) {
    let power = realm.cast.powers.find(checker, &entry.power);
    let capital = realm.town(checker, &entry.capital);
    let productivity = entry.productivity.unwrap_or(100.into());
    let privileges =
        entry.privileges.iter().filter_map(|it| privilege(checker, it, realm)).collect();
    let Some((power, listed)) = power.zip(root.powers.iter().find(|it| it.id == entry.power))
    else {
        return;
    };
    let adjective = (**listed.adjective.as_ref().unwrap_or(&listed.name)).clone();
    let held = realm.land.facts.iter().filter(|(at, _)| realm.owner(**at) == Some(power));
    let revenue = *entry.revenue;
    let major = entry.major;
    position.put(
        power,
        Character {
            article: false,
            adjective,
            capital,
            morale: ByType::default(),
            traits: Traits::default(),
        },
    );
    let par = entry.par.as_ref().map(|par| CampaignPoints(**par));
    let productivity = *productivity;
    position.put(power, Constitution { productivity, revenue, major, privileges, par });
    position.put(power, Regime::default());
    position
        .put(power, Coffers { supply: entry.supply, points: entry.points, ..Coffers::default() });
    position.put(power, Tenure { start: held.map(|(_, it)| it.worth).sum(), ..Tenure::default() });
}

fn privilege(
    checker: &mut Checker,
    entry: &PrivilegeEntry,
    realm: &RegimesContext,
) -> Option<Privilege> {
    let irregulars =
        |checker: &mut Checker, written: &Text, limit: &At<u16>, band: &At<u16>, summons| {
            let kind = realm.kinds.find(checker, written)?;
            let row = realm.tables.row(kind);
            if row.is_ship() {
                checker.fault(written, "irregulars are troops, not ships");
            }
            checker.within(
                "`band`",
                band,
                1..=(realm.tables.formations.corps_ceh.0 / row.ceh.0) as u16,
            );
            Some(Grant::Irregulars(Irregulars { kind, limit: **limit, band: **band, summons }))
        };
    let (grant, unless_with) = match entry {
        PrivilegeEntry::Trade => (Grant::Trade, None),
        PrivilegeEntry::Tribute(vassal) => {
            (Grant::Tribute(realm.cast.powers.find(checker, vassal)?), Some(vassal))
        }
        PrivilegeEntry::Piracy { kind, unless_with } => {
            (Grant::Piracy(realm.kinds.find(checker, kind)?), unless_with.as_ref())
        }
        PrivilegeEntry::Host { kind, limit, band, months, towns, unless_with } => {
            let towns = towns.iter().filter_map(|it| realm.town(checker, it)).collect();
            let summons = Summons::Seasons(months.iter().map(|it| **it).collect(), towns);
            (irregulars(checker, kind, limit, band, summons)?, unless_with.as_ref())
        }
        PrivilegeEntry::Partisans { kind, limit, band } => {
            (irregulars(checker, kind, limit, band, Summons::Occupation)?, None)
        }
    };
    Some(Privilege {
        grant,
        unless_with: unless_with.and_then(|it| realm.cast.powers.find(checker, it)),
    })
}
