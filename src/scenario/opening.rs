//! From parsed files to an opening position: names become typed ids, once.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::Datelike;

use super::fault::Checker;
use super::schema::*;
use super::{OptionalRule, ROOT_FILE, Scenario, forces, map, sequence, tables};
use crate::model::*;

const MOST_ENTITIES: usize = 30_000;

/// The ids of one kind of thing.
pub(super) struct Names<T> {
    what: &'static str,
    ids: BTreeMap<Arc<str>, T>,
}

impl<T: Copy> Names<T> {
    pub fn get(&self, slug: &str) -> Option<T> {
        self.ids.get(slug).copied()
    }

    pub fn find(&self, checker: &mut Checker, slug: &Text) -> Option<T> {
        let found = self.get(slug);
        if found.is_none() {
            checker.fault(slug, unknown(self.what, slug, self.ids.keys().map(|known| &**known)));
        }
        found
    }
}

/// An opening position as it is put together.
#[derive(Default)]
pub(super) struct Position {
    changes: Vec<Change>,
    entities: usize,
}

impl Position {
    pub fn put(&mut self, id: impl Into<Id>, fact: impl Fact) {
        self.changes.push(Change::Put(id.into(), fact.into()));
    }

    pub fn set(&mut self, global: impl Into<Global>) {
        self.changes.push(Change::Set(global.into()));
    }

    /// Gives the next ids to these pairs of slug and name.
    pub fn name_all<'t, T: From<Id>>(
        &mut self,
        checker: &mut Checker,
        what: &'static str,
        entries: impl Iterator<Item = (&'t Text, &'t Text)> + Clone,
    ) -> Names<T> {
        checker.ids(what, entries.clone().map(|(slug, _)| slug));
        let mut ids = BTreeMap::new();
        for (slug, name) in entries {
            checker.name(name);
            if self.entities == MOST_ENTITIES {
                checker.fault(slug, format!("a scenario may name at most {MOST_ENTITIES} things"));
                break;
            }
            let id = Id(self.entities as u16);
            self.entities += 1;
            self.put(id, Name { slug: (**slug).clone(), text: (**name).clone() });
            ids.insert((**slug).clone(), id.into());
        }
        Names { what, ids }
    }
}

/// Who plays, as the rest of the files refer to them.
pub(super) struct Cast {
    pub seats: Names<SeatId>,
    pub sides: Names<SideId>,
    pub powers: Names<PowerId>,
    pub nations: Names<NationId>,
    pub side_of: BTreeMap<PowerId, SideId>,
    pub seat: BTreeMap<SeatId, Seat>,
}

/// Returns nothing only after a fault.
pub(super) fn assemble(checker: &mut Checker) -> Option<Scenario> {
    let root: ScenarioFile = checker.parse(ROOT_FILE)?;
    if *root.format != FORMAT {
        let cause = format!(
            "this file is in format {}, and this Bivouac reads format {FORMAT}",
            *root.format
        );
        checker.fault(&root.format, cause);
        return None;
    }
    let table_set: Option<TableSet> = checker.parse(&root.tables);
    let forces: Option<ForcesFile> = checker.parse(&root.forces);
    let atlas = map::parse(checker, &root);

    let mut position = Position::default();
    let cast = cast(checker, &root, &mut position);
    sequence::list(checker, &root, &cast, &mut position);
    let options = options(checker, &root);
    if let Some(table_set) = &table_set {
        tables::check(checker, &root.tables, table_set);
    }
    let atlas = atlas?;
    let land = map::place(checker, &root, &atlas, &cast, &mut position);
    goals(checker, &root, &cast, &land.provinces, &mut position);
    let table_set = table_set?;
    let confidants = forces::muster(checker, &forces?, &table_set, &cast, &land, &mut position);

    checker.ids("scenario", [&root.id]);
    checker.name(&root.name);
    checker.name(&root.turn_name);
    checker.within("the number of turns", &root.turns, 1..=1000);
    let (name, turn_name) = ((*root.name).clone(), (*root.turn_name).clone());
    position.set(Campaign { name: name.clone(), turn_name, turns: *root.turns });
    let date = root.start.parse().ok().filter(|date: &Date| (1000..=2999).contains(&date.year()));
    match date {
        Some(date) => position.set(Calendar { date, hour: 0, turn: 1, round: Round(1) }),
        None => checker.fault(&root.start, "write a date as \"YYYY-MM-DD\", like \"1813-12-21\""),
    }
    position.set(Tables(Arc::new(table_set)));
    position.set(Deck::default());
    Some(Scenario {
        id: (*root.id).clone(),
        name,
        about: (*root.about).clone(),
        origin: checker.origin.clone(),
        options,
        files: checker.files.clone(),
        position: position.changes,
        confidants,
    })
}

fn cast(checker: &mut Checker, root: &ScenarioFile, position: &mut Position) -> Cast {
    checker.count(
        "seats",
        &checker.field(ROOT_FILE, "seats"),
        root.seats.len(),
        1..=Audience::MOST_SEATS,
    );
    let seats = position.name_all(checker, "seat", root.seats.iter().map(|e| (&e.id, &e.name)));
    let sides = position.name_all(checker, "side", root.sides.iter().map(|e| (&e.id, &e.name)));
    let lesser = root.nations.iter().map(|entry| (&entry.id, &entry.name));
    let all = root.powers.iter().map(|entry| (&entry.id, &entry.name)).chain(lesser);
    let nations: Names<NationId> = position.name_all(checker, "power or nation", all);
    let as_power =
        |entry: &PowerEntry| Some(((*entry.id).clone(), Id::from(nations.get(&entry.id)?).into()));
    let powers = Names { what: "power", ids: root.powers.iter().filter_map(as_power).collect() };
    let mut cast =
        Cast { seats, sides, powers, nations, side_of: BTreeMap::new(), seat: BTreeMap::new() };

    for side in cast.sides.ids.values() {
        position.put(*side, Side);
    }
    for entry in &root.powers {
        let side = cast.sides.find(checker, &entry.side);
        let Some((power, side)) = cast.powers.get(&entry.id).zip(side) else { continue };
        cast.side_of.insert(power, side);
        position.put(power, Power { side });
        position.put(power, Score(CampaignPoints(0)));
        position.put(
            power,
            Colours { counter: entry.counter, wash: entry.wash, flag: entry.flag.clone().into() },
        );
    }
    for entry in &root.nations {
        let Some(nation) = cast.nations.get(&entry.id) else { continue };
        position.put(
            nation,
            Colours {
                counter: entry.counter,
                wash: entry.counter,
                flag: entry.flag.clone().into(),
            },
        );
    }
    for entry in &root.seats {
        let Some(power) = cast.powers.find(checker, &entry.power) else { continue };
        let Some((id, &side)) = cast.seats.get(&entry.id).zip(cast.side_of.get(&power)) else {
            continue;
        };
        cast.seat.insert(id, Seat { power, side });
        position.put(id, Seat { power, side });
        position.put(id, Generalship(Hundredths(0)));
        position.put(id, Veil(Audience::of([id])));
    }
    cast
}

fn options(checker: &mut Checker, root: &ScenarioFile) -> Vec<OptionalRule> {
    checker.ids("option", root.options.iter().map(|entry| &entry.id));
    let rule = |entry: &OptionEntry| OptionalRule {
        id: (*entry.id).clone(),
        name: (*entry.name).clone(),
        about: (*entry.about).clone(),
        switch: entry.switch,
        on: entry.on,
    };
    root.options.iter().map(rule).collect()
}

fn goals(
    checker: &mut Checker,
    root: &ScenarioFile,
    cast: &Cast,
    provinces: &Names<ProvinceId>,
    position: &mut Position,
) {
    let mut goals = Vec::new();
    for entry in &root.victory {
        let (side, goal) = match entry {
            GoalEntry::Outlast { side } => (side, Some(Goal::Outlast)),
            GoalEntry::Par { side, points } => {
                checker.within("a par", points, 1..=1_000_000);
                (side, Some(Goal::Par(CampaignPoints(**points))))
            }
            GoalEntry::Hold { side, province, turns } => {
                checker.within("the turns to hold a province", turns, 1..=1000);
                let found = provinces.find(checker, province);
                let counted = |(_, goal): &(_, Goal)| matches!(goal, Goal::Hold { province, .. } if Some(*province) == found);
                if goals.iter().any(counted) {
                    checker.fault(province, "only one goal may be to hold this province");
                }
                (side, found.map(|province| Goal::Hold { province, turns: **turns }))
            }
        };
        goals.extend(cast.sides.find(checker, side).zip(goal));
    }
    position.set(Goals(goals.into()));
}
