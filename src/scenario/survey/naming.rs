//! Which property of a GeoJSON file names its provinces.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::ImportError;
use super::gazetteer::key;
use crate::model::unknown;

/// A property whose name has one of these in it is likely to be a name, in some language.
const NAME_WORDS: [&str; 12] = [
    "name", "nom", "nazw", "nazev", "naam", "namn", "navn", "nimi", "denom", "title", "label",
    "province",
];

/// A feature's text under a property, in any letter case.
pub(super) fn text(feature: &Json, property: &str) -> Option<String> {
    let all = feature["properties"].as_object()?;
    let in_any_case = || all.iter().find(|it| it.0.eq_ignore_ascii_case(property)).map(|it| it.1);
    let text = match all.get(property).or_else(in_any_case)? {
        Json::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        Json::Number(number) => number.to_string(),
        _ => return None,
    };
    Some(text).filter(|it| !it.is_empty())
}

/// Whether a text reads as a name, and not as a code such as "DE-BW" or "W06000001".
fn is_wordy(text: &str) -> bool {
    let letters = text.chars().filter(|it| it.is_alphabetic()).count();
    let is_code = text.len() <= 5 && !text.chars().any(char::is_lowercase) && text.is_ascii();
    !is_code && 2 * letters > text.chars().count()
}

/// The properties of these features, with the one that is to name them first.
pub(super) fn properties(
    features: &[&Json],
    wanted: Option<&str>,
) -> Result<Vec<String>, ImportError> {
    let mut all = Vec::<String>::new();
    for name in
        features.iter().filter_map(|it| it["properties"].as_object()).flat_map(|it| it.keys())
    {
        if !all.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            all.push(name.clone());
        }
    }
    let values = |property: &str| -> BTreeSet<_> {
        features.iter().filter_map(|feature| text(feature, property)).collect()
    };
    all.retain(|property| !values(property).is_empty());
    let is_wanted = |property: &str| wanted.is_some_and(|it| it.eq_ignore_ascii_case(property));
    if let Some(wanted) = wanted.filter(|_| !all.iter().any(|it| is_wanted(it))) {
        return Err(ImportError::NoProperty(
            unknown("property", wanted, all.iter().map(|it| &**it)),
            all,
        ));
    }
    all.sort_by_cached_key(|property| {
        let values = values(property);
        let is_of_words = 2 * values.iter().filter(|it| is_wordy(it)).count() >= values.len();
        let is_called_a_name = NAME_WORDS.iter().any(|word| key(property).contains(word));
        // Of two that tell about as many features apart, the one that is called a name is better.
        let worth = values.len() * if is_called_a_name { 4 } else { 3 };
        std::cmp::Reverse((is_wanted(property), key(property) == "name", is_of_words, worth))
    });
    Ok(all)
}
