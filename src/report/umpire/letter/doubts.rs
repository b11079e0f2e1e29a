//! Talk that cannot safely be passed over, as it may change the meaning of an order beside it.

use super::reading::{Passage, Sense, begins_with_any, has_any};
use crate::report::Misreading;
use crate::report::umpire::key;
use crate::report::umpire::phrases::Phrasebook;

/// Before an order, these show that it may not be meant as it stands.
pub const DOUBTS: &str = "no not never dont wont cant last old previous earlier next later were \
    cancel ignore if unless when after otherwise else message tell suggest maybe option";
/// After an order, these begin a condition on it.
const CONDITIONS: &str = "if unless only but provided except otherwise else";
const CORRECTIONS: &str = "scratch ignore disregard cancel forget belay";
/// Talk that has one of these is addressed to the umpire.
pub const TO_THE_UMPIRE: &str = "you your me questions luck";
/// In characters: a line this long may have been broken by a mail program.
const WRAPPED: usize = 55;
/// In words.
const LONGEST_AFTERTHOUGHT: usize = 10;

/// Whether talk leads into the order that follows it, and casts doubt on that.
fn governs(talk: &str, is_next_to_it: bool) -> bool {
    let last_sentence = talk.rsplit(". ").next().unwrap_or(talk);
    let runs_on = is_next_to_it && talk.len() >= WRAPPED && talk.ends_with(char::is_alphanumeric);
    let is_a_condition =
        begins_with_any(last_sentence, "if unless") && !has_any(talk, TO_THE_UMPIRE);
    (talk.ends_with(':') || runs_on || is_a_condition) && has_any(last_sentence, DOUBTS)
}

/// Whether talk qualifies or corrects the order before it.
fn qualifies(book: &Phrasebook, talk: &str, is_next_to_it: bool) -> bool {
    let is_short = key(talk).split('-').count() <= LONGEST_AFTERTHOUGHT;
    let is_a_goal = |(_, before): (_, String)| !["in", "at", "from", "of"].contains(&&*before);
    let is_a_condition = begins_with_any(talk, CONDITIONS) && !has_any(talk, TO_THE_UMPIRE);
    let corrects = (has_any(talk, CORRECTIONS) && !has_any(talk, TO_THE_UMPIRE))
        || key(talk).contains("make-that");
    let names_a_goal = book.place_in(talk).is_some_and(is_a_goal) && !book.names_a_country(talk);
    (is_short && corrects) || (is_next_to_it && (is_a_condition || (is_short && names_a_goal)))
}

/// Makes a fault of each such passage.
pub fn raise(book: &Phrasebook, passages: &mut [Passage]) {
    let is_order = |passage: &&Passage| matches!(passage.sense, Sense::Order(_));
    let mut last_order = None;
    for place in 0..passages.len() {
        let Passage { line, ref text, ref sense } = passages[place];
        let next_order = passages.get(place + 1).filter(is_order).map(|it| it.line);
        let follows = place > 0 && is_order(&&passages[place - 1]);
        let doubted = match sense {
            Sense::Order(_) => {
                last_order = Some(line);
                None
            }
            Sense::Talk if !text.starts_with('#') => {
                next_order.filter(|order| governs(text, *order == line + 1)).or_else(|| {
                    last_order.filter(|order| qualifies(book, text, follows && line <= order + 1))
                })
            }
            _ => None,
        };
        if let Some(order) = doubted {
            passages[place].sense = Sense::Fault(Misreading::MayQualify(order));
        }
    }
}
