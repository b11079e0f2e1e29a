//! One change to a scenario's files, made value by value.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::EditError;
use crate::atlas::{MapPlan, PLAN_FILE};
use crate::engine::Files;
use crate::scenario::checker::Checker;
use crate::scenario::origin::SHIPPED;
use crate::scenario::ron_document::{PathStep, RonDocument, quoted};
use crate::scenario::schema::ScenarioFile;
use crate::scenario::{Faults, Origin, ROOT_FILE};

/// Where a value is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub file: Arc<str>,
    pub path: Vec<PathStep>,
}

impl Address {
    pub fn of(file: &str) -> Self {
        Self { file: file.into(), path: Vec::new() }
    }

    pub fn then(&self, step: PathStep) -> Self {
        Self { file: self.file.clone(), path: [&self.path[..], &[step]].concat() }
    }

    pub fn field(&self, name: &str) -> Self {
        self.then(PathStep::Field(name.into()))
    }

    pub fn item(&self, place: usize) -> Self {
        self.then(PathStep::Item(place))
    }
}

pub struct Edit {
    pub(super) origin: Origin,
    pub(in crate::scenario) files: Files,
}

pub(super) fn refused<T>(cause: impl ToString) -> Result<T, EditError> {
    Err(EditError::Refused(cause.to_string()))
}

impl Edit {
    pub(in crate::scenario) fn of(origin: &Origin, files: &Files) -> Self {
        Self { origin: origin.clone(), files: files.clone() }
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, file: &str) -> Result<T, Faults> {
        let mut checker = Checker::new(&self.origin, &self.files);
        let parsed = checker.read(file);
        parsed.map_or_else(|| checker.finish(None), Ok)
    }

    pub(in crate::scenario) fn root(&self) -> Result<ScenarioFile, Faults> {
        self.parse(ROOT_FILE)
    }

    pub fn map(&self) -> Result<Address, Faults> {
        Ok(Address::of(&self.root()?.map_file(PLAN_FILE)))
    }

    pub fn plan(&self) -> Result<MapPlan, Faults> {
        self.parse(&self.map()?.file)
    }

    pub fn document(&self, file: &str) -> Result<RonDocument, EditError> {
        let text = self.files.get(file).and_then(|bytes| std::str::from_utf8(bytes).ok());
        text.and_then(RonDocument::parse)
            .map_or_else(|| refused(format!("{file} has a fault in its text")), Ok)
    }

    fn rewrite(
        &mut self,
        at: &Address,
        change: impl FnOnce(&RonDocument) -> Option<String>,
    ) -> Result<(), EditError> {
        let Some(text) = change(&self.document(&at.file)?) else {
            return refused(format!("that is no longer in {}", at.file));
        };
        self.put(&at.file, text.into());
        Ok(())
    }

    pub(in crate::scenario) fn put(&mut self, file: &str, bytes: Vec<u8>) {
        self.files.insert(file.into(), Arc::new(bytes.into()));
    }

    /// `value` is RON.
    pub fn set(&mut self, at: &Address, value: &str) -> Result<(), EditError> {
        if RonDocument::parse(value).is_none_or(|it| it.root().text() != value) {
            return refused(format!("`{value}` is not one value; text goes within double quotes"));
        }
        self.rewrite(at, |document| document.set(&at.path, value))
    }

    pub fn insert(&mut self, list: &Address, before: usize, value: &str) -> Result<(), EditError> {
        self.rewrite(list, |document| document.insert(&list.path, before, value))
    }

    pub fn push(&mut self, list: &Address, value: &str) -> Result<(), EditError> {
        self.insert(list, usize::MAX, value)
    }

    /// A new list is written in one go, several to a line, as it may be long.
    pub fn push_all(&mut self, list: &Address, values: Vec<String>) -> Result<(), EditError> {
        if values.len() < 2 || self.document(&list.file)?.get(&list.path).is_some() {
            return values.iter().try_for_each(|value| self.push(list, value));
        }
        let lines: String =
            values.chunks(3).map(|it| format!("    {},\n", it.join(", "))).collect();
        self.set(list, &format!("[\n{lines}]"))
    }

    pub fn reorder(&mut self, list: &Address, from: usize, to: usize) -> Result<(), EditError> {
        self.rewrite(list, |document| document.reorder(&list.path, from, to))
    }

    pub fn remove(&mut self, at: &Address) -> Result<(), EditError> {
        self.rewrite(at, |document| document.remove(&at.path))
    }

    /// Gives a field a value. One that is not written stays so if that is what it stands for.
    pub fn choose(&mut self, at: &Address, value: &str, default: &str) -> Result<(), EditError> {
        let is_written = self.document(&at.file)?.get(&at.path).is_some();
        if is_written || value != default { self.set(at, value) } else { Ok(()) }
    }

    /// Removes the items of a list that are unwanted, and returns whether there were any.
    pub(super) fn strike(
        &mut self,
        list: &Address,
        unwanted: impl Fn(crate::scenario::ron_document::Value) -> bool,
    ) -> Result<bool, EditError> {
        let document = self.document(&list.file)?;
        let items = document.get(&list.path).into_iter().flat_map(|it| it.parts().rev());
        let steps: Vec<_> = items.filter(|(_, it)| unwanted(*it)).map(|(step, _)| step).collect();
        steps.iter().try_for_each(|step| self.remove(&list.then(step.clone())))?;
        Ok(!steps.is_empty())
    }

    /// A shipped file that a designer's scenario has borrowed becomes its own when it is changed.
    pub(in crate::scenario) fn adopt(&mut self, before: &Files) -> Result<(), EditError> {
        let is_borrowed =
            |name: &str| name.starts_with(SHIPPED) && matches!(self.origin, Origin::File(_));
        let changed = self
            .files
            .iter()
            .filter(|(name, it)| is_borrowed(name) && before.get(*name) != Some(it));
        let changed: Vec<_> = changed.map(|(name, _)| name.clone()).collect();
        let includes = if changed.is_empty() { return Ok(()) } else { self.root()? };
        let includes = includes.includes();
        let mut references: Vec<_> = includes
            .iter()
            .filter(|it| changed.iter().any(|name| **name == *it.0))
            .map(|it| it.1)
            .collect();
        references.dedup();
        for reference in references {
            let last =
                reference.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
            let mut names = (1..).map(|n| if n == 1 { last.into() } else { format!("{n}-{last}") });
            let is_free = |name: &String| {
                self.files.keys().all(|it| it.split('/').next() != Some(name))
                    && self.origin.on_disk(name).is_none_or(|it| !it.exists())
            };
            let own = names.find(is_free).expect("some name is free");
            for (name, _) in includes.iter().filter(|it| it.1 == reference) {
                let moved = name.replacen(reference.trim_end_matches('/'), &own, 1);
                let file = self.files.remove(&**name);
                self.files.extend(file.map(|file| (moved.into(), file)));
            }
            let root = String::from_utf8_lossy(&self.files[ROOT_FILE]);
            let root = root.replace(&quoted(reference), &quoted(&own));
            self.put(ROOT_FILE, root.into());
        }
        Ok(())
    }
}
