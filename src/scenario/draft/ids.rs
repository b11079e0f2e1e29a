//! The ids that a scenario's files give, and carrying a new one to every reference.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::edit::refused;
use super::{Address, Edit, EditError, fresh_id};
use crate::atlas::GEOMETRY_FILE;
use crate::model::{Arm, Quality, TroopType};
use crate::scenario::ROOT_FILE;
use crate::scenario::description::{IdRole, IdUse, Part, Table, Takes, Visit, walk};
use crate::scenario::ron_document::{PathStep, quoted};

/// Begins the id of an entry that has just been added. It follows the first name that the entry is given.
pub(super) const UNNAMED: &str = "new-";

/// The fields of a file that hold a designer's own rules.
const RULES: [&str; 3] = ["triggers", "bans", "in_battle"];

#[derive(Clone, Debug)]
pub struct KnownId {
    /// Such as "province".
    pub kind: String,
    pub id: String,
    pub name: String,
    /// None for one that is not written as an id anywhere.
    given_at: Option<Address>,
}

#[derive(Clone, Debug, Default)]
pub struct KnownIds(Vec<KnownId>);

impl KnownIds {
    pub fn has(&self, kind: &str, id: &str) -> bool {
        self.0.iter().any(|known| known.kind == kind && known.id == id)
    }

    /// That of the first thing to have an id, or else the id itself.
    pub fn name_of<'k>(&'k self, id: &'k str) -> &'k str {
        self.0.iter().find(|known| known.id == id).map_or(id, |known| &known.name)
    }

    /// Those that a field can be given.
    pub fn fitting<'k>(&'k self, field: &'k IdUse) -> impl Iterator<Item = &'k KnownId> + Clone {
        field.kinds.iter().flat_map(|kind| self.of_kind(kind))
    }

    pub fn of_kind<'k>(&'k self, kind: &'k str) -> impl Iterator<Item = &'k KnownId> + Clone {
        self.0.iter().filter(move |known| known.kind == kind)
    }

    pub fn add(&mut self, kind: &str, id: &str, name: &str) {
        if !self.has(kind, id) {
            self.imply([(kind, id, name)].into_iter());
        }
    }

    /// Adds those that are not known yet, each as its kind, its id and its name.
    pub fn imply<'i>(&mut self, more: impl Iterator<Item = (&'i str, &'i str, &'i str)>) {
        let known: HashSet<_> = self.0.iter().map(|it| (it.kind.clone(), it.id.clone())).collect();
        let new = more.filter(|(kind, id, _)| !known.contains(&(kind.to_string(), id.to_string())));
        self.0.extend(new.map(|(kind, id, name)| KnownId {
            kind: kind.into(),
            id: id.into(),
            name: name.into(),
            given_at: None,
        }));
    }

    /// The kind that a reference is to.
    fn kind_of<'u>(&self, field: &'u IdUse, id: &str) -> &'u str {
        field.kinds.iter().find(|kind| self.has(kind, id)).unwrap_or(&field.kinds[0])
    }
}

impl Edit {
    /// The files that people write, the main one first, each with its description.
    pub fn described(&self) -> Vec<(Arc<str>, &'static Table)> {
        let named = self.root().map(|root| root.written_files()).unwrap_or_default();
        let files = [(ROOT_FILE.to_owned(), "ScenarioFile")].into_iter().chain(named);
        files.filter_map(|(file, kind)| Some((file.into(), Table::of_type(kind)?))).collect()
    }

    /// Visits each id of one file, with its text.
    fn each_id(&self, file: &str, table: &Table, mut visitor: impl FnMut(Visit, &IdUse, String)) {
        let Ok(document) = self.document(file) else { return };
        walk(document.root(), &table.takes(), &mut |visit| {
            if let Takes::Id(field) = visit.takes
                && let Some(id) = visit.value.string()
            {
                visitor(visit, field, id);
            }
        });
    }

    pub fn known_ids(&self) -> KnownIds {
        let mut known = KnownIds::default();
        let mut used = Vec::new();
        let root = self.root().ok();
        let has_seats = root.as_ref().is_some_and(|root| root.seats.is_some());
        for (file, table) in self.described() {
            self.each_id(&file, table, |visit, field, id| {
                let kind = &field.kinds[0];
                if field.role != IdRole::Defines {
                    return used.extend((field.role == IdRole::Any).then(|| (kind.clone(), id)));
                }
                let beside = |name| visit.within?.0.field(name)?.string();
                let mut kinds = vec![&**kind];
                // A power is its own side and its own seat, unless the file says otherwise.
                kinds.extend((kind == "power" && beside("side").is_none()).then_some("side"));
                kinds.extend((kind == "power" && !has_seats).then_some("seat"));
                let commander =
                    beside("commander").map(|it| format!("{it}’s ")).unwrap_or_default();
                known.0.extend(kinds.into_iter().map(|kind| KnownId {
                    kind: kind.into(),
                    id: id.clone(),
                    name: beside("name").map_or(id.clone(), |name| format!("{commander}{name}")),
                    given_at: Some(Address { file: file.clone(), path: visit.path.into() }),
                }));
            });
        }
        used.iter().for_each(|(kind, id)| known.add(kind, id, id));
        let (kind, words): (_, Vec<_>) = match root {
            Some(root) if root.tables.is_some() => ("troops", Arm::ALL.map(Arm::word).into()),
            Some(root) if root.land.is_some() => {
                ("troops", TroopType::ALL.iter().map(|it| it.word()).collect())
            }
            _ => ("grade", Quality::ALL.map(Quality::word).into()),
        };
        words.into_iter().for_each(|word| known.add(kind, word, word));
        known
    }

    /// Changes the references to one kind of thing, for each id that is given a new one.
    pub(in crate::scenario) fn repoint(
        &mut self,
        kind: &str,
        new_id: impl Fn(&str) -> Option<String>,
    ) -> Result<(), EditError> {
        self.repoint_in(None, kind, new_id)
    }

    /// The same, in one file if it is named.
    pub(super) fn repoint_in(
        &mut self,
        only: Option<&str>,
        kind: &str,
        new_id: impl Fn(&str) -> Option<String>,
    ) -> Result<(), EditError> {
        let known = self.known_ids();
        self.rewrite_references(|file, _, field, id| {
            let is_wanted = only.is_none_or(|only| only == file);
            new_id(id).filter(|_| is_wanted && known.kind_of(field, id) == kind)
        })
    }

    /// `new_id` is told each one's file, its path there, what it may refer to, and its text.
    fn rewrite_references(
        &mut self,
        new_id: impl Fn(&str, &[PathStep], &IdUse, &str) -> Option<String>,
    ) -> Result<(), EditError> {
        for (file, table) in self.described() {
            let mut changes = Vec::new();
            self.each_id(&file, table, |Visit { value, path, .. }, field, id| {
                let new = new_id(&file, path, field, &id).filter(|_| field.role != IdRole::Defines);
                changes.extend(new.map(|new| (value.span(), quoted(&new))));
            });
            if !changes.is_empty() {
                self.put(&file, self.document(&file)?.replaced(changes).into());
            }
        }
        Ok(())
    }

    /// Gives the id at an address a new text, and everything that refers to it too.
    pub fn rename(&mut self, at: &Address, new: &str) -> Result<(), EditError> {
        let known = self.known_ids();
        let given: Vec<_> = known.0.iter().filter(|it| it.given_at.as_ref() == Some(at)).collect();
        let Some(KnownId { id: old, .. }) = given.first() else {
            return self.set(at, &quoted(new));
        };
        let is_given = |kind: &str| given.iter().any(|it| it.kind == kind);
        let files = self.described().into_iter();
        let documents: HashMap<_, _> = files
            .filter_map(|(file, _)| Some((file.clone(), self.document(&file).ok()?)))
            .collect();
        let nation = |file: &str, path: &[PathStep]| {
            documents.get(file)?.get(path.get(..2)?)?.field("nation")?.string()
        };
        // Each nation has an "I Corps" of its own.
        let is_in_reach = |file: &str, path: &[PathStep]| {
            !is_given("formation") || nation(file, path) == nation(&at.file, &at.path)
        };
        let is_a_rival = |other: &&KnownId| {
            let is_near = other.given_at.as_ref().is_none_or(|it| is_in_reach(&it.file, &it.path));
            other.id == new && new != old && is_given(&other.kind) && is_near
        };
        if let Some(taken) = known.0.iter().find(is_a_rival) {
            return refused(format!("there is already a {} \"{new}\"", taken.kind));
        }
        self.rewrite_references(|file, path, field, id| match id.strip_prefix(old)? {
            _ if !is_in_reach(file, path) => None,
            "" => is_given(known.kind_of(field, id)).then(|| new.into()),
            // A headquarters goes by its power's id and its own name.
            rest if rest.starts_with('-')
                && is_given("power")
                && field.kinds.iter().any(|it| it == "piece") =>
            {
                field.kinds.iter().all(|kind| !known.has(kind, id)).then(|| format!("{new}{rest}"))
            }
            _ => None,
        })?;
        // It keeps its shape until the map is next drawn.
        let geometry = self.root()?.map_file(GEOMETRY_FILE);
        if let Some(shapes) = self.files.get(&*geometry).filter(|_| is_given("province")) {
            let renamed = String::from_utf8_lossy(shapes).replace(&quoted(old), &quoted(new));
            self.put(&geometry, renamed.into());
        }
        self.set(at, &quoted(new))
    }

    /// Removes a value. A province takes its roads and its claims with it, and a power all that is its own.
    pub fn remove_entry(&mut self, at: &Address) -> Result<(), EditError> {
        let known = self.known_ids();
        let id_at = at.field("id");
        let own: Vec<_> =
            known.0.iter().filter(|it| it.given_at.as_ref() == Some(&id_at)).collect();
        match own.first() {
            Some(it) if it.kind == "province" => self.remove_province(&it.id),
            Some(it) if it.kind == "power" => {
                let is_to_it = |field: &IdUse, id: &str| {
                    own.iter().any(|it| it.id == id && it.kind == known.kind_of(field, id))
                };
                self.remove(at)?;
                while let Some(holder) = self.first_holder(is_to_it) {
                    self.remove(&holder)?;
                }
                Ok(())
            }
            _ => self.remove(at),
        }
    }

    /// The least that can be removed to be rid of the first such reference: an optional field, or an
    /// item of a list. A designer's own rules are left for him to mend, as they would change their meaning.
    fn first_holder(&self, is_unwanted: impl Fn(&IdUse, &str) -> bool) -> Option<Address> {
        self.described().into_iter().find_map(|(file, table)| {
            let mut removable = Vec::<Vec<PathStep>>::new();
            let mut found = None;
            walk(self.document(&file).ok()?.root(), &table.takes(), &mut |visit| {
                let Some((whole, takes)) = visit.within.filter(|_| found.is_none()) else { return };
                removable.retain(|path| visit.path.starts_with(path));
                let is_optional =
                    |(_, part): &(_, &Part)| part.name == visit.name && part.is_optional;
                if whole.is_list() || takes.parts_of(whole).iter().any(is_optional) {
                    removable.push(visit.path.into());
                }
                let is_a_rule =
                    matches!(&visit.path[0], PathStep::Field(it) if RULES.contains(&&**it));
                if let (Takes::Id(field), Some(id)) = (visit.takes, visit.value.string())
                    && field.role == IdRole::Refers
                    && is_unwanted(field, &id)
                    && !is_a_rule
                {
                    found = removable.pop();
                }
            });
            Some(Address { file, path: found? })
        })
    }

    /// Sets a text. If that is the first name of a new entry, its id is made from it.
    pub fn set_text(&mut self, at: &Address, text: &str) -> Result<(), EditError> {
        self.set(at, &quoted(text))?;
        let Some((PathStep::Field(field), entry)) = at.path.split_last() else { return Ok(()) };
        let id_at = Address { file: at.file.clone(), path: entry.into() }.field("id");
        let known = self.known_ids();
        let own = known.0.iter().find(|it| it.given_at.as_ref() == Some(&id_at));
        if field != "name"
            || !own.is_some_and(|it| {
                it.id.starts_with(&format!("{UNNAMED}{}", it.kind.replace(' ', "-")))
            })
        {
            return Ok(());
        }
        self.rename(&id_at, &fresh_id(text, |id| known.0.iter().any(|it| it.id == id)))
    }
}
