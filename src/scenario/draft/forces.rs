//! Where a scenario's forces start, however its files count them.

use super::{Address, Blanks, Edit, EditError, fresh_id};
use crate::scenario::ROOT_FILE;
use crate::scenario::description::Takes;
use crate::scenario::ron_document::{PathStep, RonDocument, Value, quoted};

/// One entry that stands somewhere on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct EditedForce {
    pub name: String,
    /// The id of its seat, power or nation.
    pub owner: String,
    /// The id of its province.
    pub at: String,
    pub entry: Address,
    /// The way from its entry to its place.
    place: PathStep,
    /// It is an item of a list, and not a field of an army.
    pub is_listed: bool,
}

/// A force that can be added.
#[derive(Clone, Debug, PartialEq)]
pub struct Recruit {
    pub name: String,
    list: Address,
    text: String,
    place: PathStep,
}

fn field(name: &str) -> PathStep {
    PathStep::Field(name.into())
}

fn word(value: Value, step: &PathStep) -> Option<String> {
    value.parts().find(|(its, _)| its == step)?.1.string()
}

/// The items of a list that is a field of a value.
fn items<'s>(
    at: &Address,
    value: Value<'s>,
    list: &str,
) -> impl Iterator<Item = (Address, Value<'s>)> + use<'s> {
    let at = at.field(list);
    value.field(list).into_iter().flat_map(Value::parts).map(move |(step, it)| (at.then(step), it))
}

fn force(
    (entry, value): (Address, Value),
    owner: Option<String>,
    name: Option<String>,
    place: PathStep,
) -> Option<EditedForce> {
    Some(EditedForce {
        name: name?,
        owner: owner?,
        at: word(value, &place)?,
        entry,
        place,
        is_listed: true,
    })
}

/// Those of one file, which is known by its lists.
fn forces_in(file: &Address, root: Value) -> Vec<EditedForce> {
    let mut forces = Vec::new();
    let name = |it: Value| word(it, &field("name"));
    for it in items(file, root, "leaders").chain(items(file, root, "commands")) {
        let commander = word(it.1, &field("commander")).map(|it| format!(" ({it})"));
        let name = name(it.1).map(|name| name + &commander.unwrap_or_default());
        forces.extend(force(it.clone(), word(it.1, &field("seat")), name, field("at")));
    }
    for (at, army) in items(file, root, "armies") {
        let power = || word(army, &field("power"));
        let staff =
            force((at.clone(), army), power(), Some("Army headquarters".into()), field("at"));
        forces.extend(staff.map(|it| EditedForce { is_listed: false, ..it }));
        for it in items(&at, army, "corps") {
            forces.extend(force(
                it.clone(),
                power(),
                word(it.1, &PathStep::Item(0)),
                PathStep::Item(1),
            ));
        }
    }
    for (at, regime) in items(file, root, "regimes") {
        for (list, kind) in [("leaders", ""), ("corps", "Corps"), ("fleets", "Fleet")] {
            for it in items(&at, regime, list) {
                let led = word(it.1, &field("leader")).map(|it| format!("{kind} of {it}"));
                let name = name(it.1).or(led).or(Some(kind.into()));
                forces.extend(force(it, word(regime, &field("power")), name, field("at")));
            }
        }
    }
    for (at, group) in items(file, root, "set_up") {
        for it in items(&at, group, "pieces") {
            let (name, place) = match it.1.word() {
                Some("Leader" | "Corps" | "Besieged") => (word(it.1, &PathStep::Item(0)), 1),
                Some(kind @ ("Depot" | "Fleet" | "Hulks")) => (Some(kind.into()), 0),
                _ => continue,
            };
            forces.extend(force(it, word(group, &field("nation")), name, PathStep::Item(place)));
        }
    }
    forces
}

impl Edit {
    fn army_files(&self) -> Result<Vec<(Address, RonDocument)>, EditError> {
        let root = self.root()?;
        let files = root.forces.iter().chain(root.land.iter().flat_map(|land| &land.armies));
        files.map(|file| Ok((Address::of(file), self.document(file)?))).collect()
    }

    pub fn forces(&self) -> Result<Vec<EditedForce>, EditError> {
        Ok(self.army_files()?.iter().flat_map(|(file, it)| forces_in(file, it.root())).collect())
    }

    pub fn move_force(&mut self, force: &EditedForce, to: &str) -> Result<(), EditError> {
        self.set(&force.entry.then(force.place.clone()), &quoted(to))
    }

    pub fn has_named_units(&self) -> bool {
        self.root().is_ok_and(|root| root.tables.is_some())
    }

    /// A blank command and a blank leader for each seat, or with blocks an army for each power that has none.
    fn blank_recruits(&self, forces: &[EditedForce]) -> Result<Vec<Recruit>, EditError> {
        let root = self.root()?;
        let (kind, lists) = match (&root.tables, &root.blocks) {
            (Some(_), _) => ("seat", &["commands", "leaders"][..]),
            (_, Some(_)) => ("power", &["armies"][..]),
            _ => return Ok(Vec::new()),
        };
        let file = self.described().into_iter().find(|it| root.forces.as_deref() == Some(&it.0));
        let Some((file, table)) = file else { return Ok(Vec::new()) };
        let known = self.known_ids();
        let blanks = Blanks { known: &known, root: &self.document(ROOT_FILE)?, files: &self.files };
        let has_army = |id: &str| forces.iter().any(|it| it.owner == id && !it.is_listed);
        let mut recruits = Vec::new();
        for owner in known.of_kind(kind).filter(|it| !has_army(&it.id)) {
            for list in
                table.takes().fields().into_iter().flatten().filter(|it| lists.contains(&&*it.name))
            {
                let Takes::List(entry) = &list.takes else { continue };
                let blank = RonDocument::parse(&blanks.value("", entry));
                let owned = blank.and_then(|it| it.set(&[field(kind)], &quoted(&owner.id)));
                let led = |text: String| {
                    let document = RonDocument::parse(&text)
                        .filter(|it| it.root().field("commander").is_some());
                    document
                        .and_then(|it| it.set(&[field("commander")], &quoted(&owner.name)))
                        .unwrap_or(text)
                };
                recruits.extend(owned.map(led).map(|text| Recruit {
                    name: format!("{}: a new {}", owner.name, entry.noun()),
                    list: Address::of(&file).field(&list.name),
                    text,
                    place: field("at"),
                }));
            }
        }
        Ok(recruits)
    }

    /// Blank ones, and for blocks each kind of corps for each army. Otherwise, one like each that is there already.
    pub fn recruits(&self) -> Result<Vec<Recruit>, EditError> {
        let files = self.army_files()?;
        let forces = self.forces()?;
        let known = &self.known_ids();
        if let Some(tables) = &self.root()?.blocks {
            let tables = self.parse::<crate::model::BlockTableSet>(tables)?;
            let armies = forces.iter().filter(|it| !it.is_listed);
            let each = armies.flat_map(|army| {
                tables.corps.iter().map(move |row| Recruit {
                    name: format!("{}: {}", known.name_of(&army.owner), *row.name),
                    list: army.entry.field("corps"),
                    text: format!("({}, \"\")", quoted(&row.id)),
                    place: PathStep::Item(1),
                })
            });
            return Ok([self.blank_recruits(&forces)?, each.collect()].concat());
        }
        let mut recruits: Vec<_> = forces
            .iter()
            .filter_map(|it| like(it, known.name_of(&it.owner), &files, &forces))
            .collect();
        recruits.sort_by(|a, b| a.name.cmp(&b.name));
        recruits.dedup_by(|a, b| a.name == b.name);
        Ok([self.blank_recruits(&forces)?, recruits].concat())
    }

    /// Returns its entry. A new army has its home there.
    pub fn add_force(&mut self, recruit: &Recruit, at: &str) -> Result<Address, EditError> {
        let placed = RonDocument::parse(&recruit.text)
            .and_then(|it| it.set(std::slice::from_ref(&recruit.place), &quoted(at)));
        self.push(&recruit.list, &placed.expect("a recruit is a value with a place"))?;
        let document = self.document(&recruit.list.file)?;
        let count = document.get(&recruit.list.path).map_or(1, |list| list.parts().len());
        let entry = recruit.list.item(count - 1);
        if document.get(&entry.field("homes").path).is_some() {
            self.set(&entry.field("homes").item(0), &quoted(at))?;
        }
        Ok(entry)
    }
}

/// A copy of a force, with none of what must be its alone.
fn like(
    force: &EditedForce,
    owner: &str,
    files: &[(Address, RonDocument)],
    all: &[EditedForce],
) -> Option<Recruit> {
    let (_, document) = files.iter().find(|it| it.0.file == force.entry.file)?;
    let (value, (_, list)) = (document.get(&force.entry.path)?, force.entry.path.split_last()?);
    let copy = RonDocument::parse(&value.outdented())?;
    let (name, text) = match (value.word()?, word(value, &field("id"))) {
        ("Leader" | "Besieged", _) => return None,
        ("Corps", _) => {
            let name = spare_name(force, files, all)?;
            (name.clone(), copy.set(&[PathStep::Item(0)], &quoted(&name))?)
        }
        (_, Some(id)) => {
            let is_taken = |id: &str| document.root().text().contains(&quoted(id));
            (
                format!("another {}", force.name),
                copy.set(&[field("id")], &quoted(&fresh_id(&id, is_taken)))?,
            )
        }
        _ => {
            let unled = copy.remove(&[field("leader")]);
            (
                format!("another {} as at {}", force.name, force.at),
                unled.unwrap_or(copy.root().text().into()),
            )
        }
    };
    let list = Address { file: force.entry.file.clone(), path: list.into() };
    Some(Recruit { name: format!("{owner}: {name}"), list, text, place: force.place.clone() })
}

/// The next formation of a corps' class that its nation has not set up.
fn spare_name(
    corps: &EditedForce,
    files: &[(Address, RonDocument)],
    all: &[EditedForce],
) -> Option<String> {
    let rosters = files.iter().flat_map(|(file, it)| items(file, it.root(), "rosters"));
    let own = rosters.filter(|it| word(it.1, &field("nation")).as_ref() == Some(&corps.owner));
    let classes = own.flat_map(|(at, it)| items(&at, it, "corps"));
    let mut names = classes.filter_map(|(_, it)| it.field("names")?.read::<Vec<String>>());
    let is_free = |name: &String| all.iter().all(|it| it.owner != corps.owner || it.name != *name);
    names.find(|names| names.contains(&corps.name))?.into_iter().find(is_free)
}
