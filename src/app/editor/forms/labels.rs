//! The words on a form, made from those in the files.

use super::Field;
use crate::report::words;
use crate::scenario::description::Takes;
use crate::scenario::draft::KnownIds;
use crate::scenario::ron_document::Value;

/// The fields that an entry goes by, the best first.
const TITLES: [&str; 4] = ["name", "title", "text", "id"];
const PARTS_IN_A_SUMMARY: usize = 3;

/// "turn_name" and "TurnName" are both "Turn name".
pub(super) fn label(name: &str) -> String {
    let mut label = String::new();
    for letter in name.chars() {
        label.extend((letter.is_uppercase() && !label.is_empty()).then_some(' '));
        label.extend(if letter == '_' { ' ' } else { letter }.to_lowercase());
    }
    words::sentence(&label)
}

/// "a power", or "an option".
pub(super) fn one(takes: &Takes) -> String {
    let noun = takes.noun();
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o']);
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// What an id is the id of.
pub(super) fn name_of(takes: &Takes, id: &str, known: &KnownIds) -> String {
    let Takes::Id(field) = takes else { return id.into() };
    known.fitting(field).find(|it| it.id == id).map_or(id, |it| &it.name).into()
}

fn brief(value: Value, takes: &Takes, known: &KnownIds) -> String {
    match (value.string(), takes, takes.word_of(value)) {
        (Some(text), ..) => name_of(takes, &text, known),
        (_, Takes::List(item), _) if matches!(**item, Takes::Id(_)) => value
            .parts()
            .take(8)
            .map(|(_, it)| brief(it, item, known))
            .collect::<Vec<_>>()
            .join(", "),
        (.., Some(word)) => label(&word.name),
        _ if value.parts().len() == 0 && !value.is_list() => value.text().into(),
        _ => String::new(),
    }
}

/// An entry in one line.
pub(super) fn summary(Field { value, takes, .. }: Field, known: &KnownIds) -> String {
    let text = |name: &str| value.field(name)?.string().filter(|it| !it.is_empty());
    if let Some(title) = TITLES.into_iter().find_map(text) {
        return text("commander").map_or(title.clone(), |name| format!("{name}’s {title}"));
    }
    let parts = takes.parts_of(value);
    let shown = value.parts().filter_map(|(step, value)| {
        let (_, part) = parts.iter().find(|it| it.0 == step)?;
        let brief =
            Some(brief(value, &part.takes, known)).filter(|it| !it.is_empty() && it != "()")?;
        let is_bare = matches!(part.takes, Takes::Number(_) | Takes::Flag);
        Some(if is_bare { format!("{} {brief}", part.name.replace('_', " ")) } else { brief })
    });
    let shown: Vec<_> = shown.take(PARTS_IN_A_SUMMARY).collect();
    if shown.is_empty() { label(&takes.noun()) } else { shown.join(" · ") }
}
