//! Holding a file's values to their description.

use std::ops::Range;

use super::samples::{example, example_of_word};
use super::{NumberRange, Part, Takes, Visit, Wording, walk};
use crate::scenario::ron_document::{PathStep, RonDocument, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It is not written as such a value is.
    Misshapen,
    OutOfRange,
    /// It is beyond a range that is only advice.
    Unusual,
}

pub struct Finding {
    pub verdict: Verdict,
    /// In bytes.
    pub span: Range<usize>,
    pub cause: String,
}

pub fn judge(document: &RonDocument, takes: &Takes) -> Vec<Finding> {
    let mut findings = Vec::new();
    walk(document.root(), takes, &mut |visit| {
        let found = match (visit.takes, visit.value.number()) {
            (Takes::Number(range), Some(number)) => judge_number(visit, *range, number),
            _ => misshapen(visit).map(|cause| (Verdict::Misshapen, cause)),
        };
        let span = visit.value.span();
        findings.extend(found.map(|(verdict, cause)| Finding { verdict, span, cause }));
    });
    findings
}

/// "`turns`", or "`count` in `Lose`".
fn subject(visit: Visit) -> String {
    match visit.within.and_then(|(value, takes)| takes.word_of(value)) {
        _ if visit.name.is_empty() => "the file".into(),
        Some(word) => format!("`{}` in `{}`", visit.name, word.name),
        None if matches!(visit.within, Some((_, Takes::List(_)))) => {
            format!("each of `{}`", visit.name)
        }
        None if matches!(visit.within, Some((_, Takes::Group(_)))) => {
            format!("`{}` in `{}`", visit.name, visit.outer_name)
        }
        None => format!("`{}`", visit.name),
    }
}

fn judge_number(visit: Visit, range: NumberRange, number: f64) -> Option<(Verdict, String)> {
    let written = visit.value.text();
    let (verdict, rule) = if range.is_whole && written.contains('.') {
        (Verdict::Misshapen, "must be a whole number")
    } else if range.holds(number) {
        return None;
    } else if range.is_advice {
        (Verdict::Unusual, "should be")
    } else {
        (Verdict::OutOfRange, "must be")
    };
    Some((verdict, format!("{} {rule} {range}, not {written}", subject(visit))))
}

/// Whether a value has these parts, with their names or without.
fn has_parts(value: Value, parts: &[Part], is_named: bool) -> bool {
    let mut written = value.parts();
    let is_counted = is_named || written.len() == parts.len();
    is_counted && written.all(|(step, _)| matches!(step, PathStep::Field(_)) == is_named)
}

fn misshapen(visit: Visit) -> Option<String> {
    let Visit { value, takes, .. } = visit;
    let text = value.text();
    let is_bracketed = text.ends_with(')');
    if let Some(word) = takes.word_of(value) {
        let is_right = match word.parts.is_empty() {
            true => !is_bracketed,
            false => is_bracketed && has_parts(value, &word.parts, word.is_named),
        };
        let form = || format!("`{}` is written like this: {}", word.name, example_of_word(word));
        return (!is_right).then(form);
    }
    let (is_right, wanted) = match takes {
        Takes::Flag => {
            let is_right = ["true", "false"].contains(&text);
            return (!is_right).then(|| format!("{} takes `true` or `false`", subject(visit)));
        }
        Takes::Number(range) => (false, format!("a number {range}")),
        Takes::Text(Wording::Letter) => {
            (text.starts_with('\''), "a letter in single quotes".into())
        }
        Takes::Text(_) | Takes::Id(_) => {
            (text.contains('"') && value.word().is_none(), "text in straight double quotes".into())
        }
        Takes::List(_) => (value.is_list(), "a list in square brackets".into()),
        Takes::Group(parts) => {
            let is_right =
                value.word() == Some("") && is_bracketed && has_parts(value, parts, false);
            (is_right, format!("{} values in round brackets", parts.len()))
        }
        Takes::Table(_) => match takes.fields() {
            Some(fields) => (
                is_bracketed && has_parts(value, fields, true),
                "named fields in round brackets".into(),
            ),
            // A word that is only misspelt has a better message of its own.
            None => (text.starts_with(char::is_alphabetic), "a word with no quotes".into()),
        },
    };
    (!is_right).then(|| format!("{} takes {wanted}, like {}", subject(visit), example(takes)))
}
