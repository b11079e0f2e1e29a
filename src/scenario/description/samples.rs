//! Values as RON: examples of the right form, and blanks for a designer to fill in.

use super::{IdRole, IdUse, Part, Takes, Word, Wording};
use crate::scenario::ron_document::quoted;

/// Gives the text of a value where it has a better one than the usual. It is told the field's name.
pub type Filler<'f> = &'f mut dyn FnMut(&str, &Takes) -> Option<String>;

/// The least that can be written: no optional field, and empty lists.
pub fn blank(name: &str, takes: &Takes, filler: Filler) -> String {
    if let Some(text) = filler(name, takes) {
        return text;
    }
    match takes {
        Takes::Flag => "false".into(),
        Takes::Number(range) => 1.0_f64.clamp(range.least, range.most).to_string(),
        Takes::Text(wording) => text(*wording).into(),
        Takes::Id(id) => quoted(&placeholder(id)),
        Takes::List(_) => "[]".into(),
        Takes::Group(parts) => bracketed(parts, false, filler),
        Takes::Table(_) => match takes.words() {
            Some(words) => {
                let simplest = words.iter().find(|word| word.parts.is_empty());
                simplest.unwrap_or(&words[0]).blank(filler)
            }
            None => bracketed(takes.fields().unwrap_or_default(), true, filler),
        },
    }
}

fn text(wording: Wording) -> &'static str {
    match wording {
        Wording::Name => "\"A name\"",
        Wording::Prose => "\"Some words\"",
        Wording::Code | Wording::Hex => "\"a1\"",
        Wording::Colour => "\"#274796\"",
        Wording::Month => "\"1805-09\"",
        Wording::Date => "\"1805-09-25\"",
        Wording::Path => "\"file.ron\"",
        Wording::Letter => "'x'",
    }
}

fn placeholder(id: &IdUse) -> String {
    let kind = id.kinds[0].replace(' ', "-");
    if id.role == IdRole::Defines { format!("new-{kind}") } else { kind }
}

fn bracketed(parts: &[Part], is_named: bool, filler: Filler) -> String {
    let written = |part: &Part| {
        let value = blank(&part.name, &part.takes, filler);
        if is_named { format!("{}: {value}", part.name) } else { value }
    };
    let required: Vec<_> = parts.iter().filter(|part| !part.is_optional).map(written).collect();
    format!("({})", required.join(", "))
}

impl Word {
    pub fn blank(&self, filler: Filler) -> String {
        match self.parts.is_empty() {
            true => self.name.clone(),
            false => self.name.clone() + &bracketed(&self.parts, self.is_named, filler),
        }
    }
}

/// A list of simple things is shown with one in it.
fn with_an_item(_: &str, takes: &Takes) -> Option<String> {
    let Takes::List(item) = takes else { return None };
    let has_a_plain_word = item.words().is_some_and(|all| all.iter().any(|it| it.parts.is_empty()));
    Some(if item.table().is_some() && !has_a_plain_word {
        "[…]".into()
    } else {
        format!("[{}]", example(item))
    })
}

pub(super) fn example(takes: &Takes) -> String {
    blank("", takes, &mut with_an_item)
}

pub(super) fn example_of_word(word: &Word) -> String {
    word.blank(&mut with_an_item)
}
