//! Each nation's character, its roster of corps, and the counters that stand for them.

use std::collections::BTreeMap;

use crate::model::{
    ByType, Character, Formation, Formations, Manpower, Name, NationId, Reserve, Text, slug_of,
};
use crate::scenario::checker::Checker;
use crate::scenario::opening::Position;
use crate::scenario::powers::states::{StatesContext, StatesInPlay, check_troops};
use crate::scenario::schema::ScenarioFile;
use crate::scenario::schema::factors::ArmiesFile;

const MOST_FORMATIONS: usize = 200;

/// A nation, as the set-up fills it in.
pub struct NationalArmy {
    pub slug: Text,
    pub character: Character,
    pub formations: Formations,
    pub reserve: Reserve,
    /// The places in the roster of the corps that are set up, in the order of their counters.
    pub raised: Vec<usize>,
}

pub fn enrol(
    checker: &mut Checker,
    root: &ScenarioFile,
    theatre: &StatesInPlay,
    armies: &ArmiesFile,
    realm: &StatesContext,
    position: &mut Position,
) -> BTreeMap<NationId, NationalArmy> {
    checker.ids("roster for", armies.rosters.iter().map(|roster| &roster.nation));
    armies.rosters.iter().for_each(|roster| _ = realm.cast.nations.find(checker, &roster.nation));
    let powers = root.powers.iter().map(|it| {
        (&it.id, it.adjective.as_ref().unwrap_or(&it.name), ByType::default(), it.manpower)
    });
    let states = theatre.states.iter().map(|it| (&it.id, &it.adjective, it.morale, Manpower(0)));
    let others = root.nations.iter().map(|it| (&it.id, &it.name, ByType::default(), Manpower(0)));

    let mut nations = BTreeMap::new();
    for (slug, adjective, morale, manpower) in powers.chain(states).chain(others) {
        let Some(nation) = realm.cast.nations.get(slug) else { continue };
        checker.name(adjective);
        let entry = armies.rosters.iter().find(|roster| roster.nation == *slug);
        let character = Character {
            article: theatre.states.iter().any(|state| state.article && state.id == *slug),
            adjective: (**adjective).clone(),
            capital: theatre.capitals.get(&***slug).and_then(|city| realm.land.provinces.get(city)),
            morale: entry
                .map(|it| it.morale)
                .filter(|own| *own != ByType::default())
                .unwrap_or(morale),
            traits: entry.map(|it| it.traits).unwrap_or_default(),
        };

        let mut roster: Vec<Formation> = Vec::new();
        for class in entry.iter().flat_map(|entry| &entry.corps) {
            check_troops(checker, &class.room);
            if !class.yearly.is_empty() {
                checker.count(
                    "places in `yearly`",
                    &class.class,
                    class.yearly.len(),
                    class.names.len()..=class.names.len(),
                );
            }
            for (place, name) in class.names.iter().enumerate() {
                checker.name(name);
                if roster.iter().any(|it| slug_of(&it.name) == slug_of(name))
                    || roster.len() == MOST_FORMATIONS
                {
                    checker.fault(
                        name,
                        format!(
                            "a roster has at most {MOST_FORMATIONS} corps, each with its own name"
                        ),
                    );
                    break;
                }
                let name = (**name).clone();
                let shift = class.shift.unwrap_or(u8::MAX);
                roster.push(Formation {
                    name,
                    class: (*class.class).clone(),
                    room: *class.room,
                    shift,
                    levy: class.levy || class.partisan || !class.yearly.is_empty(),
                    yearly: class
                        .yearly
                        .get(place)
                        .and_then(|at| realm.land.provinces.find(checker, at)),
                    partisan: class.partisan,
                    homebound: class.homebound,
                });
            }
        }
        let counter = |number| {
            let name = Name {
                slug: format!("{}-{number}", **slug).into(),
                text: format!("{} corps", **adjective).into(),
            };
            position.name(checker, slug, name).into()
        };
        let formations = Formations {
            counters: (1..=roster.len()).map(counter).collect(),
            roster: roster.into(),
        };
        position.put(nation, character.clone());
        position.put(nation, formations.clone());
        let reserve = Reserve { manpower, ..Reserve::default() };
        nations.insert(
            nation,
            NationalArmy { slug: slug.clone(), character, formations, reserve, raised: Vec::new() },
        );
    }
    nations
}
