//! What a new entry starts as, so that the scenario still works when it is added.

use super::ids::UNNAMED;
use super::{Edit, EditError, KnownIds, fresh_id};
use crate::engine::Files;
use crate::model::Colour;
use crate::scenario::description::{self, IdRole, Part, Takes, Word, Wording};
use crate::scenario::recipe::{POWER_COLOURS, starting_text, wash_for};
use crate::scenario::ron_document::{RonDocument, Value, quoted};

/// Numbers that a new entry is of more use with than with 1, by the name of the field.
const USUAL: [(&str, f64); 8] = [
    ("rating", 85.0),
    ("figures", 16.0),
    ("ace", 10.0),
    ("most", 5.0),
    ("orders", 10.0),
    ("points", 10.0),
    ("sides", 6.0),
    ("width", 25.0),
];
/// Lists that are a fault while they are empty.
const NEVER_EMPTY: [&str; 6] = ["flag", "colours", "units", "homes", "provinces", "order"];

pub struct Blanks<'b> {
    pub known: &'b KnownIds,
    pub root: &'b RonDocument,
    pub files: &'b Files,
}

impl Blanks<'_> {
    pub fn value(&self, name: &str, takes: &Takes) -> String {
        let noun = takes.noun();
        description::blank(name, takes, &mut |name, takes| self.fitting(&noun, name, takes))
    }

    pub fn word(&self, word: &Word) -> String {
        word.blank(&mut |name, takes| self.fitting("entry", name, takes))
    }

    /// A word in place of a value. If it can hold such a value, as `Not` can a condition, it holds that one.
    pub fn word_around(&self, word: &Word, takes: &Takes, old: Value) -> String {
        let mut old = Some(old.outdented());
        word.blank(&mut |name, part| match part {
            _ if part == takes => old.take(),
            Takes::List(item) if **item == *takes => old.take().map(|old| format!("[{old}]")),
            _ => self.fitting("entry", name, part),
        })
    }

    /// A second of an entry, with an id of its own.
    pub fn copy(&self, value: Value, takes: &Takes) -> String {
        let text = value.outdented();
        let id = takes.parts_of(value).into_iter().find(|(_, part)| part.name == "id");
        let renamed = id.and_then(|(step, part)| {
            RonDocument::parse(&text)?.set(&[step], &self.value("id", &part.takes))
        });
        renamed.unwrap_or(text)
    }

    /// An optional field starts as what it stood for, where the reference says that, and a list with one item.
    pub fn field(&self, part: &Part) -> String {
        let text = &part.about.text;
        let stated = [" by default", ", the default"]
            .iter()
            .find_map(|phrase| text[..text.find(phrase)?].rsplit(' ').next());
        match (&part.takes, stated) {
            // It is added in order to change it.
            (Takes::Flag, stated) => (stated != Some("true")).to_string(),
            (Takes::Number(range), Some(stated))
                if stated.parse().is_ok_and(|it| range.holds(it)) =>
            {
                stated.into()
            }
            (Takes::List(item), _) if item.words().is_none() => {
                format!("[{}]", self.value(&part.name, item))
            }
            (takes, _) => self.value(&part.name, takes),
        }
    }

    /// The first that no power has.
    fn colour(&self) -> Colour {
        let is_free =
            |colour: &Colour| !self.root.root().text().contains(&format!("counter: \"{colour}\""));
        POWER_COLOURS.into_iter().find(is_free).unwrap_or(POWER_COLOURS[0])
    }

    fn fitting(&self, noun: &str, name: &str, takes: &Takes) -> Option<String> {
        match takes {
            Takes::Id(field) if field.role == IdRole::Defines => {
                let kind = &field.kinds[0];
                Some(quoted(&fresh_id(&format!("{UNNAMED}{kind}"), |id| self.known.has(kind, id))))
            }
            Takes::Id(field) => {
                // Most troops are of a middling grade.
                let all: Vec<_> = self.known.fitting(field).collect();
                let place = if name == "grade" { all.len() / 2 } else { 0 };
                all.get(place).map(|known| quoted(&known.id))
            }
            Takes::Text(Wording::Name) if name == "name" => Some(quoted(&format!("New {noun}"))),
            Takes::Text(Wording::Colour) if name == "wash" => {
                Some(quoted(&wash_for(self.colour()).to_string()))
            }
            Takes::Text(Wording::Colour) => Some(quoted(&self.colour().to_string())),
            Takes::Text(Wording::Month) => {
                Some(quoted(self.root.root().field("start")?.string()?.get(..7)?))
            }
            Takes::Text(Wording::Path) => {
                let stem = format!("{noun} {name}").replace("entry", "");
                let stem = fresh_id(&stem, |stem| self.files.contains_key(&*format!("{stem}.ron")));
                Some(quoted(&format!("{stem}.ron")))
            }
            Takes::Number(range) => {
                USUAL.iter().find(|it| it.0 == name && range.holds(it.1)).map(|it| it.1.to_string())
            }
            Takes::List(item) if NEVER_EMPTY.contains(&name) => {
                Some(format!("[{}]", self.value("", item)))
            }
            _ => None,
        }
    }
}

impl Edit {
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Begins each file that the main one names and that is not there yet.
    pub(super) fn begin_files(&mut self) -> Result<(), EditError> {
        let root = self.root()?;
        for (file, table) in self.described() {
            if self.files.contains_key(&file) || self.origin.read_file(&file).is_ok() {
                continue;
            }
            let text = starting_text(&table.type_name, root.blocks.is_some());
            let blank = || description::blank("", &table.takes(), &mut |_, _| None) + "\n";
            self.put(&file, text.unwrap_or_else(blank).into());
        }
        Ok(())
    }
}
