//! Checks the file of a campaign with diplomacy and trade, and binds its powers as they begin.

use serde::Deserialize;

use super::checker::Checker;
use super::opening::{IdTable, Position};
use super::powers::states::StatesContext;
use super::schema::ScenarioFile;
use crate::model::{
    At, Bond, Bonds, Convoy, Hundredths, Money, Month, Morale, Must, Patron, PoliticalSetup,
    PoliticalTableSet, Profile, Text, Tie, Trigger, Union,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PoliticsFile {
    tables: At<PoliticalTableSet>,
    #[serde(default)]
    trader: Option<Text>,
    powers: At<Vec<ProfileEntry>>,
    /// Each is a state, and the powers that have a modifier for it.
    #[serde(default)]
    leanings: Vec<(Text, Vec<(Text, i8)>)>,
    #[serde(default)]
    pub unions: Vec<UnionEntry>,
    #[serde(default)]
    lanes: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileEntry {
    power: Text,
    quota: (At<f64>, At<f64>),
    #[serde(default)]
    must: Must,
    #[serde(default)]
    american_trade: Money,
    #[serde(default)]
    second_capital: Option<Text>,
    #[serde(default)]
    convoy: Option<Convoy>,
    #[serde(default)]
    weds_after: Option<Text>,
    #[serde(default)]
    patron: Option<Text>,
    #[serde(default)]
    sphere: Vec<Text>,
    /// Each is a month, and the powers and states that it may not attack until then.
    #[serde(default)]
    truces: Vec<(Month, Vec<Text>)>,
    #[serde(default)]
    never_weds: bool,
    #[serde(default)]
    par: Option<Money>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnionEntry {
    pub state: Text,
    pub needs: Vec<Text>,
    #[serde(default)]
    takes: Vec<Text>,
    #[serde(default)]
    plain: Vec<Text>,
    #[serde(default)]
    without: Vec<Text>,
    #[serde(default)]
    lost: Vec<Text>,
    #[serde(default)]
    by: Option<Text>,
    #[serde(default)]
    after: Option<Text>,
    #[serde(default)]
    before: Option<Text>,
    #[serde(default)]
    points: i8,
    #[serde(default)]
    resents: Vec<Text>,
    #[serde(default)]
    sullen: (Morale, u8),
}

fn find_any<T: Copy>(checker: &mut Checker, names: &IdTable<T>, slug: &Option<Text>) -> Option<T> {
    names.find(checker, slug.as_ref()?)
}

pub(super) fn draw_up(
    checker: &mut Checker,
    root: &ScenarioFile,
    file: &PoliticsFile,
    (realm, triggers): (&StatesContext, &[Trigger<Text>]),
    position: &mut Position,
) -> PoliticalSetup {
    let cast = realm.cast;
    let land = realm.land;
    let triggers = IdTable::of("trigger", triggers.iter().map(|it| (&it.id, &it.id)));
    let trigger =
        |checker: &mut Checker, slug| find_any(checker, &triggers, slug).map(|id| (**id).clone());
    if root.seats.is_some() || !root.sides.is_empty() {
        checker.fault(&root.id, "with `politics`, each power is its own seat and side, so leave out `seats` and `sides`");
    }
    check_tables(checker, &file.tables);
    checker.ids("entry for", file.powers.iter().map(|it| &it.power));
    for power in
        root.powers.iter().filter(|power| file.powers.iter().all(|it| it.power != power.id))
    {
        checker.fault(&file.powers, format!("\"{}\" needs an entry here", *power.id));
    }

    let mut profiles = Vec::new();
    let mut spheres = Vec::new();
    for entry in file.powers.iter() {
        let Some(power) = cast.powers.find(checker, &entry.power) else { continue };
        let quota = |points: &At<f64>| Hundredths((**points * 100.0).round() as u32);
        let quota = (quota(&entry.quota.0), quota(&entry.quota.1));
        let patron = find_any(checker, &cast.powers, &entry.patron);
        if let Some(patron) = patron {
            if patron == power {
                checker.fault(&entry.power, "a power cannot be its own patron");
            }
            position.put(power, Patron(patron));
        }
        let mut bonds = Vec::new();
        for (until, with) in &entry.truces {
            bonds.extend(cast.nations.find_all(checker, with).into_iter().map(|with| Bond {
                tie: Tie::Truce,
                with,
                until: Some(*until),
            }));
        }
        position.put(power, Bonds(bonds));
        spheres.extend(
            cast.nations.find_all(checker, &entry.sphere).into_iter().map(|state| (state, power)),
        );
        profiles.push(Profile {
            power,
            quota,
            must: entry.must,
            american_trade: entry.american_trade,
            second_capital: find_any(checker, &land.provinces, &entry.second_capital),
            convoy: entry.convoy,
            weds_after: trigger(checker, &entry.weds_after),
            never_weds: entry.never_weds,
            par: entry.par,
            patron,
        });
    }

    let mut leanings = Vec::new();
    for (state, powers) in &file.leanings {
        let state = cast.nations.find(checker, state);
        leanings.extend(
            powers
                .iter()
                .filter_map(|(power, by)| Some((state?, cast.powers.find(checker, power)?, *by))),
        );
    }

    checker.ids("new state", file.unions.iter().map(|it| &it.state));
    let mut unions = Vec::new();
    for entry in &file.unions {
        checker.count("regions in `needs`", &entry.state, entry.needs.len(), 1..=100);
        checker.ids("region", entry.needs.iter().chain(&entry.takes));
        if cast.powers.get(&entry.state).is_some() {
            checker.fault(&entry.state, "this is a power, and only a lesser state can be created");
        }
        let Some(state) = cast.nations.find(checker, &entry.state) else { continue };
        let [needs, takes, plain, without, lost] =
            [&entry.needs, &entry.takes, &entry.plain, &entry.without, &entry.lost]
                .map(|slugs| land.regions.find_all(checker, slugs));
        unions.push(Union {
            state,
            needs,
            takes,
            plain,
            without,
            lost,
            by: find_any(checker, &cast.powers, &entry.by),
            after: trigger(checker, &entry.after),
            before: trigger(checker, &entry.before),
            points: entry.points,
            resents: cast.powers.find_all(checker, &entry.resents),
            sullen: entry.sullen,
        });
    }
    let trader = find_any(checker, &cast.powers, &file.trader);
    let lanes = land.provinces.find_all(checker, &file.lanes);
    PoliticalSetup {
        tables: (*file.tables).clone(),
        trader,
        profiles,
        unions,
        leanings,
        spheres,
        lanes,
    }
}

fn check_tables(checker: &mut Checker, tables: &At<PoliticalTableSet>) {
    let war = &tables.war;
    if war.demand == 0 || ![war.demand, war.compel, war.crush].is_sorted() {
        checker.fault(tables, "in `war`, `demand`, `compel` and `crush` must rise from 1 or more");
    }
}
