//! Reading the reference's tables. A fault in them is the program's own, and a test finds it.

use std::collections::HashMap;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser};

use super::{IdRole, IdUse, Meaning, NumberRange, Part, Rows, Table, Takes, Word, Wording};
use crate::model::slug_of;

macro_rules! pages {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../docs/reference/", $name)))),*]
    };
}

const PAGES: [(&str, &str); 9] = pages![
    "scenario.md",
    "map.md",
    "triggers.md",
    "marches.md",
    "units.md",
    "blocks.md",
    "land.md",
    "regimes.md",
    "tactics.md"
];

/// The fields of the main file that decide what else a scenario can use.
const DECIDING: [&str; 7] =
    ["tables", "blocks", "regimes", "tactics", "land", "land.sea", "land.politics"];
const POINT: &str = "(longitude: usually −360.0 to 360, latitude: usually −85.0 to 85)";

pub(super) static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
    let mut reader = Reader::default();
    let mut tables = Vec::new();
    for (page, text) in PAGES {
        reader.page = page;
        tables.extend(reader.tables(text));
    }
    for table in &mut tables {
        table.noun = reader.nouns.remove(&table.key).unwrap_or("file".into());
    }
    tables
});

pub(super) fn table(key: &str) -> Option<&'static Table> {
    static BY_KEY: LazyLock<HashMap<&str, &Table>> =
        LazyLock::new(|| TABLES.iter().map(|table| (&*table.key, table)).collect());
    BY_KEY.get(key).copied()
}

#[derive(Default)]
struct Reader {
    page: &'static str,
    /// For each table, the words of the links to it.
    nouns: HashMap<String, String>,
}

fn cells(line: &str) -> Vec<&str> {
    line.trim().trim_matches('|').split('|').map(str::trim).collect()
}

fn plain(markdown: &str) -> String {
    let text = Parser::new(markdown).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    });
    text.collect()
}

/// Cuts at each comma and space that is not within brackets.
fn items(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ',' if depth == 0 && text[at + 1..].starts_with(' ') => {
                items.push(&text[start..at]);
                start = at + 2;
            }
            _ => {}
        }
    }
    items.extend(Some(&text[start..]).filter(|last| !last.is_empty()));
    items
}

fn needs(markdown: &str) -> Vec<String> {
    let named = markdown.split('`').skip(1).step_by(2);
    let fields = named.flat_map(|name| match name {
        "logistics" => vec!["tables", "blocks"],
        name => Vec::from_iter(DECIDING.contains(&name).then_some(name)),
    });
    fields.map(String::from).collect()
}

fn range(text: &str) -> Option<NumberRange> {
    let bounds = text.strip_prefix("usually ");
    let (least, most) = bounds.unwrap_or(text).split_once(" to ")?;
    let number = |text: &str| text.replace('−', "-").replace(',', "").parse().ok();
    Some(NumberRange {
        least: number(least)?,
        most: number(most)?,
        is_whole: !text.contains('.'),
        is_advice: bounds.is_some(),
    })
}

fn id_use(text: &str) -> Option<IdUse> {
    let (role, rest) = match text.split_once(' ')? {
        ("new", rest) => (IdRole::Defines, rest),
        ("any", rest) => (IdRole::Any, rest),
        _ => (IdRole::Refers, text),
    };
    let (kinds, last) = rest.rsplit_once(' ')?;
    let kinds = kinds.split(" or ").map(String::from).collect();
    ["id", "name"].contains(&last).then_some(IdUse { role, kinds, is_name: last == "name" })
}

impl Reader {
    /// Each follows a heading and a comment that names its type.
    fn tables(&mut self, text: &str) -> Vec<Table> {
        let lines: Vec<_> = text.lines().collect();
        let mut tables = Vec::new();
        for (place, pair) in lines.windows(2).enumerate() {
            let marker = pair[1].strip_prefix("<!-- ").and_then(|it| it.strip_suffix(" -->"));
            let Some(type_name) = marker else { continue };
            let rows = lines[place..].iter().skip_while(|line| !line.starts_with('|'));
            let rows: Vec<_> =
                rows.take_while(|line| line.starts_with('|')).map(|line| cells(line)).collect();
            tables.push(Table {
                type_name: type_name.into(),
                noun: String::new(),
                rows: self.rows(&rows[0], &rows[2..]),
                key: format!("{}#{}", self.page, slug_of(pair[0])),
            });
        }
        tables
    }

    fn rows(&mut self, header: &[&str], rows: &[Vec<&str>]) -> Rows {
        let cell = |row: &[&str], headings: &[&str]| {
            let column = header.iter().position(|heading| headings.contains(heading));
            column.map_or(String::new(), |column| row[column].into())
        };
        let mut fields = Vec::new();
        let mut words = Vec::new();
        for row in rows {
            let written = row[0].trim_matches('`');
            let takes = cell(row, &["Takes"]);
            let meaning = row[row.len() - 1];
            if written.starts_with(char::is_lowercase) {
                fields.push(self.field(written, &takes, meaning));
            } else {
                let needs = needs(&cell(row, &["Needs", "For"]));
                words.push(self.word(written, &takes, Meaning { text: plain(meaning), needs }));
            }
        }
        if words.is_empty() { Rows::Fields(fields) } else { Rows::Words(words) }
    }

    /// "Optional, for `land`." says when a field is of use.
    fn field(&mut self, name: &str, takes: &str, meaning: &str) -> Part {
        let terms = meaning.strip_prefix("Optional, ").and_then(|rest| rest.split(". ").next());
        let text = plain(meaning.trim_start_matches("Optional. "));
        Part {
            name: name.into(),
            takes: self.takes(takes),
            is_optional: meaning.starts_with("Optional"),
            about: Meaning { text, needs: needs(terms.unwrap_or_default()) },
        }
    }

    fn word(&mut self, written: &str, takes: &str, about: Meaning) -> Word {
        let (name, labels) = written.split_once('(').unwrap_or((written, ")"));
        let labels = items(&labels[..labels.len() - 1]);
        let part = |(label, takes): (&&str, &str)| {
            let mut names = label.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let required = takes.trim_start_matches("optional ");
            Part {
                name: names.find(|name| !name.is_empty()).unwrap_or_default().into(),
                takes: self.takes(required),
                is_optional: required != takes,
                about: Meaning::default(),
            }
        };
        Word {
            name: name.into(),
            parts: labels.iter().zip(items(takes)).map(part).collect(),
            is_named: written.contains(':'),
            about,
        }
    }

    fn takes(&mut self, text: &str) -> Takes {
        if let Some(item) = text.strip_prefix("list of ") {
            return Takes::List(self.takes(item).into());
        }
        if let Some(parts) = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            return Takes::Group(items(parts).into_iter().map(|it| self.place(it)).collect());
        }
        if let Some((noun, target)) = text.strip_prefix('[').and_then(|it| it.split_once("](")) {
            let (page, heading) = target.split_once('#').expect("a link is to a heading");
            let page = if page.is_empty() { self.page } else { page };
            let key = format!("{page}#{}", slug_of(heading));
            self.nouns.entry(key.clone()).or_insert(noun.into());
            return Takes::Table(key);
        }
        match text {
            "true or false" => Takes::Flag,
            "point" => self.takes(POINT),
            "name" => Takes::Text(Wording::Name),
            "text" => Takes::Text(Wording::Prose),
            "code" => Takes::Text(Wording::Code),
            "colour" => Takes::Text(Wording::Colour),
            "month" => Takes::Text(Wording::Month),
            "date" => Takes::Text(Wording::Date),
            "path" => Takes::Text(Wording::Path),
            "letter" => Takes::Text(Wording::Letter),
            "hex" => Takes::Text(Wording::Hex),
            _ => (range(text).map(Takes::Number).or_else(|| id_use(text).map(Takes::Id)))
                .unwrap_or_else(|| panic!("{} says that a field takes \"{text}\"", self.page)),
        }
    }

    /// One place within brackets, which may have a label.
    fn place(&mut self, text: &str) -> Part {
        let labelled = text.split_once(": ").filter(|(label, _)| !label.contains('('));
        let takes = self.takes(labelled.map_or(text, |(_, takes)| takes));
        let name = match (labelled, &takes) {
            (Some((label, _)), _) => label.into(),
            // The tables are not all read yet.
            (None, Takes::Table(key)) => self.nouns[key].clone(),
            (None, Takes::List(item)) if matches!(**item, Takes::Id(_)) => item.noun() + "s",
            (None, takes) => takes.noun(),
        };
        Part { name, takes, is_optional: false, about: Meaning::default() }
    }
}
