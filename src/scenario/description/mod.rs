//! What a designer may write in each file: every field and word, what it takes, and what it means.
//!
//! The tables of `docs/reference` are the one description of that. They are read here, and from them
//! come the editor's forms, the ranges that the checker holds numbers to, the right form in a
//! message, and the references that a new id is carried to.

mod judging;
mod pages;
mod samples;
mod walk;

use std::fmt;

pub use judging::{Finding, Verdict, judge};
pub use samples::blank;
pub use walk::{Visit, walk};

use super::ron_document::{PathStep, Value};

/// The kind of value that a field takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Takes {
    Flag,
    Number(NumberRange),
    Text(Wording),
    Id(IdUse),
    List(Box<Takes>),
    /// Values within one pair of brackets, known by their places.
    Group(Vec<Part>),
    /// A table of the reference, by its page and heading.
    Table(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRange {
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
    /// The rules cope with a number beyond it, so one is only remarked on.
    pub is_advice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wording {
    /// One line.
    Name,
    Prose,
    /// Letters or digits that are not read as words.
    Code,
    Colour,
    Month,
    Date,
    Path,
    Letter,
    Hex,
}

/// Text by which one entry refers to another.
#[derive(Clone, Debug, PartialEq)]
pub struct IdUse {
    pub role: IdRole,
    /// What it may be the id of, such as "province". The first kind that has it counts.
    pub kinds: Vec<String>,
    /// The thing goes by its name, and has no id.
    pub is_name: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IdRole {
    Defines,
    Refers,
    /// It is defined by being used, as a tag is.
    Any,
}

/// A field, or a place within brackets.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub name: String,
    pub takes: Takes,
    pub is_optional: bool,
    pub about: Meaning,
}

/// One of the words that a value may be, such as a stage or a condition.
#[derive(Debug)]
pub struct Word {
    pub name: String,
    pub parts: Vec<Part>,
    /// Its parts are written with their names.
    pub is_named: bool,
    pub about: Meaning,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meaning {
    /// As plain text.
    pub text: String,
    /// Fields of the main file, such as `land.sea`. It is of no use without one of them.
    pub needs: Vec<String>,
}

#[derive(Debug)]
pub enum Rows {
    Fields(Vec<Part>),
    Words(Vec<Word>),
}

#[derive(Debug)]
pub struct Table {
    /// That of the type which it describes.
    pub type_name: String,
    /// What one is called, such as "power".
    pub noun: String,
    pub rows: Rows,
    key: String,
}

impl Table {
    pub fn all() -> &'static [Self] {
        &pages::TABLES
    }

    /// None for a file that only the map builder writes.
    pub fn of_type(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|table| table.type_name == name)
    }

    pub fn takes(&self) -> Takes {
        Takes::Table(self.key.clone())
    }
}

impl Takes {
    pub fn table(&self) -> Option<&'static Table> {
        let Self::Table(key) = self else { return None };
        pages::table(key)
    }

    pub fn fields(&self) -> Option<&'static [Part]> {
        match &self.table()?.rows {
            Rows::Fields(fields) => Some(fields),
            Rows::Words(_) => None,
        }
    }

    pub fn words(&self) -> Option<&'static [Word]> {
        match &self.table()?.rows {
            Rows::Words(words) => Some(words),
            Rows::Fields(_) => None,
        }
    }

    /// The word that a value is written with.
    pub fn word_of(&self, value: Value) -> Option<&'static Word> {
        let written = value.word().unwrap_or(value.text());
        self.words()?.iter().find(|word| word.name == written)
    }

    /// What one is called.
    pub fn noun(&self) -> String {
        match self {
            Self::Id(id) => id.kinds[0].clone(),
            Self::Table(_) => self.table().map_or("entry", |table| &table.noun).into(),
            Self::Text(Wording::Colour) => "colour".into(),
            Self::Text(Wording::Month) => "month".into(),
            Self::Text(Wording::Hex) => "hex".into(),
            Self::Text(Wording::Path) => "file".into(),
            Self::Text(Wording::Name) => "name".into(),
            Self::Text(_) => "line".into(),
            Self::Number(_) => "number".into(),
            Self::List(_) => "list".into(),
            Self::Flag | Self::Group(_) => "row".into(),
        }
    }

    /// The parts that a value of this kind has, each with the step to it. A list has none.
    pub fn parts_of(&self, value: Value) -> Vec<(PathStep, &Part)> {
        match (self, self.fields(), self.word_of(value)) {
            (Self::Group(parts), ..) => steps(parts, false),
            (_, Some(fields), _) => steps(fields, true),
            (.., Some(word)) => steps(&word.parts, word.is_named),
            _ => Vec::new(),
        }
    }
}

fn steps(parts: &[Part], is_named: bool) -> Vec<(PathStep, &Part)> {
    let step = |place, part: &Part| match is_named {
        true => PathStep::Field(part.name.clone()),
        false => PathStep::Item(place),
    };
    parts.iter().enumerate().map(|(place, part)| (step(place, part), part)).collect()
}

impl NumberRange {
    pub fn holds(self, number: f64) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl fmt::Display for NumberRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "from {} to {}", self.least, self.most)
    }
}

impl Meaning {
    /// Whether it is of any use in the scenario that has this main file.
    pub fn suits(&self, root: Value) -> bool {
        let has = |need: &String| need.split('.').try_fold(root, Value::field).is_some();
        self.needs.is_empty() || self.needs.iter().any(has)
    }
}
