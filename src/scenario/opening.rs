//! From parsed files to an opening position: names become typed ids, once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::Datelike;

use super::cast::cast;
use super::checker::Checker;
use super::forces::{self, blocks};
use super::powers::states::{self, StatesInPlay};
use super::powers::{aims, regimes};
use super::schema::{ForcesFile, OptionEntry, ScenarioFile};
use super::tables::figures;
use super::triggers::{self, Lexicon, Resolver};
use super::vocabulary::KnownWords;
use super::{OptionalRule, ROOT_FILE, Scenario, hex_field, map, sequence};
use crate::model::{
    AnyFact, At, BlockTables, Calendar, Campaign, CardsInPlay, Change, Date, Deck, Discards, Fact,
    Global, Id, LandTables, MOST_TURNS, Name, Pace, PieceId, PoliticalRules, Refights,
    RegimeTables, Round, SeaTables, Sky, Switch, TableSet, Tables, TacticalRules, Text, Wintry,
    unknown,
};

const MOST_ENTITIES: usize = 30_000;

/// The ids of one kind of thing.
#[derive(Clone)]
pub(super) struct IdTable<T> {
    what: &'static str,
    ids: BTreeMap<Arc<str>, T>,
}

impl IdTable<Id> {
    /// Things that are known by their places in a list.
    pub fn numbered<'t>(what: &'static str, slugs: impl Iterator<Item = &'t Text>) -> Self {
        Self::of(what, slugs.zip((0..=u16::MAX).map(Id)))
    }
}

impl<T: Copy> IdTable<T> {
    pub fn of<'t>(what: &'static str, ids: impl Iterator<Item = (&'t Text, T)>) -> Self {
        Self { what, ids: ids.map(|(slug, id)| ((**slug).clone(), id)).collect() }
    }

    pub fn all(&self) -> impl Iterator<Item = T> + Clone {
        self.ids.values().copied()
    }

    pub fn slug(&self, id: T) -> &str
    where
        T: PartialEq,
    {
        self.ids.iter().find(|(_, known)| **known == id).map_or("", |(slug, _)| slug)
    }

    pub fn get(&self, slug: &str) -> Option<T> {
        self.ids.get(slug).copied()
    }

    pub fn find_all(&self, checker: &mut Checker, slugs: &[Text]) -> Vec<T> {
        slugs.iter().filter_map(|slug| self.find(checker, slug)).collect()
    }

    pub fn find(&self, checker: &mut Checker, slug: &Text) -> Option<T> {
        let found = self.get(slug);
        if found.is_none() && !checker.is_full() {
            checker.fault(slug, unknown(self.what, slug, self.ids.keys().map(|known| &**known)));
        }
        found
    }
}

/// An opening position as it is put together.
#[derive(Default)]
pub(super) struct Position {
    changes: Vec<Change>,
    /// Parts that are there only while a switch is on.
    optional: Vec<(Switch, Vec<Change>)>,
    entities: usize,
}

impl Position {
    pub fn put(&mut self, id: impl Into<Id>, fact: impl Fact) {
        self.changes.push(Change::Put(id.into(), fact.into()));
    }

    pub fn set(&mut self, global: impl Into<Global>) {
        self.changes.push(Change::Set(global.into()));
    }

    /// Takes in a part that names nothing of its own.
    pub fn include(&mut self, part: Self, only_with: Option<Switch>) {
        match only_with {
            Some(switch) => self.optional.push((switch, part.changes)),
            None => self.changes.extend(part.changes),
        }
    }

    /// The corps and leaders that have been named so far.
    pub fn pieces(&self) -> IdTable<PieceId> {
        let facts = self.changes.iter().filter_map(|change| match change {
            Change::Put(id, fact) => Some((*id, fact)),
            _ => None,
        });
        let is_piece =
            |(_, fact): &(_, &AnyFact)| matches!(fact, AnyFact::Corps(_) | AnyFact::Leader(_));
        let pieces: BTreeSet<_> = facts.clone().filter(is_piece).map(|(id, _)| id).collect();
        let ids = facts.filter_map(|(id, fact)| match fact {
            AnyFact::Name(name) if pieces.contains(&id) => Some((name.slug.clone(), id.into())),
            _ => None,
        });
        IdTable { what: "corps or leader", ids: ids.collect() }
    }

    /// Gives a name the next id.
    pub fn name<T>(&mut self, checker: &mut Checker, written: &At<T>, name: Name) -> Id {
        if self.entities == MOST_ENTITIES {
            checker.fault(written, format!("a scenario may name at most {MOST_ENTITIES} things"));
        }
        let id = Id(self.entities.min(MOST_ENTITIES) as u16);
        self.entities += 1;
        self.put(id, name);
        id
    }

    /// Gives the next ids to these pairs of slug and name.
    pub fn name_all<'t, T: From<Id>>(
        &mut self,
        checker: &mut Checker,
        what: &'static str,
        entries: impl Iterator<Item = (&'t Text, &'t Text)> + Clone,
    ) -> IdTable<T> {
        checker.ids(what, entries.clone().map(|(slug, _)| slug));
        let mut ids = BTreeMap::new();
        for (slug, name) in entries {
            checker.name(name);
            let id =
                self.name(checker, slug, Name { slug: (**slug).clone(), text: (**name).clone() });
            ids.insert((**slug).clone(), id.into());
        }
        IdTable { what, ids }
    }
}

/// Returns nothing only after a fault.
pub(super) fn assemble(checker: &mut Checker) -> Option<Scenario> {
    let scenario = put_together(checker);
    if scenario.is_none() {
        checker.skim_the_rest();
    }
    scenario
}

fn put_together(checker: &mut Checker) -> Option<Scenario> {
    let root: ScenarioFile = checker.parse(ROOT_FILE)?;
    let atlas = map::parse(checker, &root);
    let theatre = root
        .land
        .as_ref()
        .map_or(Some(StatesInPlay::default()), |entry| states::states(checker, entry));
    let units = root.tables.as_ref().zip(root.forces.as_ref());
    let units =
        units.map(|(tables, forces)| (tables, checker.parse(tables), checker.parse(forces)));
    if let Some((file, Some(table_set), _)) = &units {
        figures::check(checker, file, table_set);
    }

    let mut position = Position::default();
    let theatre = theatre?;
    let cast = cast(checker, &root, &theatre, &mut position)?;
    let lacks_logistics = matches!(&units, Some((_, Some(TableSet { logistics: None, .. }), _)));
    let (pace, sequence) = sequence::list(checker, (&root, lacks_logistics), &cast, &mut position);
    let options = options(checker, &root);
    let mut land = map::place(checker, &root, (&atlas?, &theatre), &cast, &mut position);
    let mut lexicon = Lexicon::new(&root);
    aims::instil(checker, &root, &cast, &land, &mut position);
    figures::club(checker, &root);
    let counted_in =
        [root.tables.is_some(), root.blocks.is_some(), root.regimes.is_some(), root.land.is_some()];
    let confidants = match (units, root.blocks.as_ref().zip(root.forces.as_ref()), &root.land) {
        _ if counted_in.into_iter().filter(|it| *it).count() > 1 => {
            return lacks_armies(checker, &root);
        }
        _ if root.is_linked() => Vec::new(),
        (Some((_, table_set, forces)), ..) => {
            let (table_set, forces): (_, ForcesFile) = (table_set?, forces?);
            let confidants =
                forces::figures::muster(checker, &forces, &table_set, &cast, &land, &mut position);
            lexicon.add_commands(&forces.commands);
            lexicon.add_leaders(&forces.leaders);
            lexicon.armies = KnownWords::of_figures(&table_set, lexicon.awaited.concat());
            position.set(Tables(Some(Arc::new(table_set))));
            confidants
        }
        (_, Some(files), _) => {
            blocks::open(checker, &root, files, (&cast, &land), (&mut position, &mut lexicon))?
        }
        (.., Some(entry)) if root.forces.is_none() => states::open(
            checker,
            &root,
            (entry, &theatre),
            (&cast, &land),
            (&mut position, &mut lexicon),
        )?,
        _ => {
            let Some(files) = root.regimes.as_ref().zip(root.forces.as_ref()) else {
                return lacks_armies(checker, &root);
            };
            lexicon.armies =
                regimes::open(checker, &root, files, (&cast, &mut land), &mut position)?;
            Vec::new()
        }
    };
    match &root.tactics {
        Some(entry) => hex_field::open(
            checker,
            (&root, entry),
            (&cast, &land.provinces, &lexicon.armies),
            &mut position,
        )?,
        None => position.set(TacticalRules(None)),
    }
    lexicon.pieces = position.pieces();
    let mut resolver = Resolver::new(checker, &root, (&cast, &land), &lexicon);
    resolver.write(&mut position);
    super::marches::set(&mut resolver, (&root, &sequence), &mut position);
    super::goals::set(&mut resolver, &root, &cast, &land.provinces, &mut position);
    for lesson in &root.lessons {
        checker.name(&lesson.title);
        land.provinces.find_all(checker, lesson.at.as_slice());
    }
    if let Some(guided) = &root.guided_game {
        checker.name(&guided.name);
        cast.seats.find_all(checker, std::slice::from_ref(&guided.seat));
    }
    for briefing in &root.briefings {
        checker.name(&briefing.title);
        cast.seats.find_all(checker, &briefing.seats);
    }
    super::fog::lay(checker, (&root, &sequence), &land, &mut position);
    position.set(Refights::default());
    position.set(Sky::default());
    position.set(Discards::default());
    position.set(CardsInPlay::default());
    land.facts.into_iter().for_each(|(id, province)| position.put(id, province));
    if root.tables.is_none() {
        position.set(Tables(None));
    }
    if root.blocks.is_none() {
        position.set(BlockTables(None));
    }
    if root.regimes.is_none() {
        position.set(RegimeTables(None));
    }
    position.set(Wintry::default());
    position.set(root.club.clone());

    checker.ids("scenario", [&root.id]);
    checker.name(&root.name);
    checker.name(&root.turn_name);
    let name = (*root.name).clone();
    let turn_name = (*root.turn_name).clone();
    position.set(Campaign { name: name.clone(), turn_name, turns: *root.turns, pace });
    let date = root.start.parse().ok().filter(|date: &Date| (1000..=2999).contains(&date.year()));
    match date {
        Some(date) => position.set(Calendar { date, hour: 0, turn: 1, round: Round(1) }),
        None => checker.fault(&root.start, "write a date as \"YYYY-MM-DD\", like \"1813-12-21\""),
    }

    for (name, last) in &root.endings {
        checker.name(name);
        if pace == Pace::Months && date.is_some_and(|start| *last < start.into()) {
            checker
                .fault(name, "an ending cannot be before the start; remove it, or make it later");
        } else if pace != Pace::Months
            || date.is_some_and(|start| last.since(start.into()) >= MOST_TURNS.into())
        {
            checker.fault(
                name,
                format!(
                    "an ending must be within the first {MOST_TURNS} months of a monthly campaign"
                ),
            );
        }
    }
    // A misspelt name or a lost stage would only be told again as a trigger that cannot fire.
    if let Some(start) = date.filter(|_| checker.is_sound()) {
        triggers::find_idle(checker, &root, (&lexicon, &sequence), start);
    }
    position.set(Deck::default());
    if root.land.is_none() {
        position.set(LandTables(None));
        position.set(SeaTables(None));
        position.set(PoliticalRules(None));
    }
    Some(Scenario {
        id: (*root.id).clone(),
        name,
        about: (*root.about).clone(),
        takes: (*root.takes).clone(),
        favours: (*root.favours).clone(),
        origin: checker.origin.clone(),
        options,
        endings: root.endings.iter().map(|(name, last)| ((**name).clone(), *last)).collect(),
        lessons: root.lessons,
        guided_game: root.guided_game,
        briefings: root.briefings,
        files: checker.files.clone(),
        remarks: checker.remarks.clone(),
        position: position.changes,
        optional: position.optional,
        rules: root.rules,
        confidants,
    })
}

fn lacks_armies(checker: &mut Checker, root: &ScenarioFile) -> Option<Scenario> {
    checker.fault(
        &root.id,
        "a scenario needs either `forces` with one of `tables`, `blocks` and `regimes`, or `land`, or `tactics`",
    );
    None
}

fn options(checker: &mut Checker, root: &ScenarioFile) -> Vec<OptionalRule> {
    checker.ids("option", root.options.iter().map(|entry| &entry.id));
    root.options.iter().for_each(|entry| checker.name(&entry.name));
    let rule = |entry: &OptionEntry| OptionalRule {
        id: (*entry.id).clone(),
        name: (*entry.name).clone(),
        about: (*entry.about).clone(),
        switch: entry.switch,
        on: entry.on,
    };
    root.options.iter().map(rule).collect()
}
