//! A RON file as it was written. Its values can be found, and changed one at a time with every other
//! byte, comment and order kept.

mod lexer;
mod splice;

use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::model::dialect;

/// RON allows this before any name.
const RAW: &str = "r#";

/// One step into a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PathStep {
    Field(String),
    Item(usize),
}

#[derive(Debug)]
struct Node {
    span: Range<usize>,
    /// Where its bracket opens, after any word. None for a value with no parts.
    open: Option<usize>,
    items: Vec<RonItem>,
}

#[derive(Debug)]
struct RonItem {
    name: Option<Range<usize>>,
    value: Node,
    /// From its name to its comma, where it has them.
    span: Range<usize>,
}

#[derive(Debug)]
pub struct RonDocument {
    text: String,
    root: Node,
}

/// A value within a document.
#[derive(Clone, Copy)]
pub struct Value<'s> {
    text: &'s str,
    node: &'s Node,
}

impl RonDocument {
    /// None unless the text is one value, with its brackets and quotation marks closed.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self { root: lexer::parse(text)?, text: text.into() })
    }

    pub fn root(&self) -> Value<'_> {
        Value { text: &self.text, node: &self.root }
    }

    pub fn get(&self, path: &[PathStep]) -> Option<Value<'_>> {
        path.iter().try_fold(self.root(), Value::at)
    }

    /// The whole of the field whose name starts here.
    pub(super) fn field_at(&self, offset: usize) -> Option<Range<usize>> {
        let mut node = &self.root;
        loop {
            let item = node.items.iter().find(|item| item.span.contains(&offset))?;
            if item.name.as_ref().is_some_and(|name| name.start == offset) {
                return Some(item.span.clone());
            }
            node = &item.value;
        }
    }
}

impl<'s> Value<'s> {
    /// As it is written.
    pub fn text(self) -> &'s str {
        &self.text[self.node.span.clone()]
    }

    /// How many bytes into the document it starts.
    pub fn start(self) -> usize {
        self.node.span.start
    }

    pub fn span(self) -> Range<usize> {
        self.node.span.clone()
    }

    /// As it is written, less the indent of the line that it starts on, to be written elsewhere.
    pub fn outdented(self) -> String {
        let line = self.text[..self.node.span.start].rsplit('\n').next().unwrap_or_default();
        self.text().replace(&format!("\n{}", &line[..line.len() - line.trim_start().len()]), "\n")
    }

    pub fn read<T: DeserializeOwned>(self) -> Option<T> {
        dialect().from_str(self.text()).ok()
    }

    pub fn string(self) -> Option<String> {
        self.read()
    }

    pub fn number(self) -> Option<f64> {
        let as_ron = || match self.read()? {
            ron::Value::Number(number) => Some(number.into_f64()),
            _ => None,
        };
        self.text().parse().ok().or_else(as_ron)
    }

    pub fn is_list(self) -> bool {
        self.text().starts_with('[')
    }

    /// What comes before its bracket, if it has one: `Corps` in `Corps("I", "ulm")`.
    pub fn word(self) -> Option<&'s str> {
        Some(self.text[self.node.span.start..self.node.open?].trim().trim_start_matches(RAW))
    }

    fn name_of(self, item: &RonItem) -> Option<&'s str> {
        Some(self.text[item.name.clone()?].trim_start_matches(RAW))
    }

    fn place(self, step: &PathStep) -> Option<usize> {
        let named = |name: &str, item: &RonItem| self.name_of(item) == Some(name);
        match step {
            PathStep::Field(name) => self.node.items.iter().position(|item| named(name, item)),
            PathStep::Item(place) => (*place < self.node.items.len()).then_some(*place),
        }
    }

    /// A `Some` around it is passed through, as it need not be written.
    fn part(self, place: usize) -> Self {
        let part = Self { node: &self.node.items[place].value, ..self };
        if part.word() == Some("Some") && part.node.items.len() == 1 { part.part(0) } else { part }
    }

    pub fn at(self, step: &PathStep) -> Option<Self> {
        Some(self.part(self.place(step)?))
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.at(&PathStep::Field(name.into()))
    }

    pub fn parts(
        self,
    ) -> impl DoubleEndedIterator<Item = (PathStep, Self)> + ExactSizeIterator + Clone {
        self.node.items.iter().enumerate().map(move |(place, item)| {
            let name = self.name_of(item).map(|name| PathStep::Field(name.into()));
            (name.unwrap_or(PathStep::Item(place)), self.part(place))
        })
    }
}

/// Text as RON writes it.
pub fn quoted(text: &str) -> String {
    let inner: String = text.chars().filter(|it| !it.is_control() || *it == '\n').collect();
    format!("\"{}\"", inner.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
