//! Going through a letter's own lines: each part of each is an order, a fault, or talk to pass over.

use super::doubts::{self, DOUBTS, TO_THE_UMPIRE};
use super::lines::{LetterLine, labelled, unnumbered};
use crate::engine::Board;
use crate::model::{PieceId, Prompt, Question};
use crate::report::umpire::key;
use crate::report::umpire::names::is_numeral;
use crate::report::umpire::phrases::{Phrase, Phrasebook, wording};
use crate::report::{Misreading, notation};
use crate::rules::umpire::vetting;

/// In characters.
const LONGEST_ORDER: usize = 400;
/// The most commas and "and"s at which a sentence is tried as several orders.
const MOST_JOINTS: usize = 24;
/// In words: more than this, with none of the seat's commands among them, is only talk.
const LONGEST_ATTEMPT: usize = 8;

/// How many more lines an order may run to, as the cells of a table do.
const MOST_SEQUELS: usize = 2;

const GREETINGS: &str = "dear hi hello hey good evening morning";
const FAREWELLS: &str = "regards best cheers thanks thank yours sincerely servant wishes signed vive \
    faithfully";
/// A line that begins with one of these may be the rest of the line above.
const SEQUELS: &str = "else otherwise if with via through to forced";
/// A short sentence with one of these is likely to be meant for an order.
const MARTIAL: &str = "contest withdraw retreat fight dice declare declares ally forced raise recruit \
    convoy depot garrison sortie sorties follow follows infantry cavalry artillery";
/// The mark that draws a stroke through a letter.
const STRUCK_OUT: char = '\u{336}';
const ABBREVIATIONS: [&str; 7] = ["st", "gen", "lt", "col", "maj", "mr", "p-s"];

pub enum Sense {
    Order(Phrase),
    /// A line like "Seat: Bavaria".
    Label,
    Talk,
    Fault(Misreading),
}

/// A line, or one of its sentences.
pub struct Passage {
    pub line: usize,
    pub text: String,
    pub sense: Sense,
}

pub struct LineReader<'a, 'w> {
    pub board: Board<'w>,
    pub book: &'a Phrasebook<'w>,
}

/// `words` have spaces between them.
pub fn has_any(text: &str, words: &str) -> bool {
    key(text).split('-').any(|word| words.split(' ').any(|it| it == word))
}

pub fn begins_with_any(text: &str, words: &str) -> bool {
    key(text).split('-').next().is_some_and(|word| has_any(word, words))
}

/// The sentences of a line.
fn sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (place, stop) in line.match_indices(['.', '!', '?', ';']) {
        let last_word = key(line[start..place].rsplit(' ').next().unwrap_or_default());
        let is_short_form = ABBREVIATIONS.contains(&&*last_word) || is_numeral(&last_word);
        let ends =
            line[place + 1..].starts_with(char::is_whitespace) && !(stop == "." && is_short_form);
        if ends || stop == ";" {
            sentences.push(line[start..place + usize::from(stop != ";")].trim());
            start = place + 1;
        }
    }
    sentences.push(line[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// "Hi Sam," or "My orders for the spring:", and what follows it.
fn lead_in(sentence: &str) -> Option<(&str, &str)> {
    let (before, after) = sentence.split_at(sentence.find([':', ','])? + 1);
    let is_greeting = begins_with_any(before, GREETINGS) && before.split(' ').count() <= 4;
    let is_heading = before.ends_with(':') && has_any(before, "orders order moves turn");
    ((is_greeting || is_heading) && !has_any(before, DOUBTS)).then(|| (before, after.trim()))
}

impl LineReader<'_, '_> {
    pub fn read(&self, lines: &[LetterLine]) -> Vec<Passage> {
        let mut passages = Vec::new();
        let mut is_signing = false;
        let mut rest = lines;
        while let [line, after @ ..] = rest {
            rest = after;
            let mut parts = self.parts(line.text);
            let join = |count| Some((count, self.joined(line.text, &parts, after.get(..count)?)?));
            if let Some((count, joined)) = (1..=MOST_SEQUELS).find_map(join) {
                parts = joined;
                rest = &after[count..];
            }
            if let [(text, sense @ Sense::Fault(_))] = &mut parts[..]
                && self.is_signature(text, is_signing, rest.is_empty())
            {
                *sense = Sense::Talk;
            }
            let is_talk = parts.iter().all(|part| matches!(part.1, Sense::Talk));
            let is_farewell = line.text == "--" || has_any(line.text, FAREWELLS);
            is_signing = is_talk && (is_signing || is_farewell);
            let passage = |(text, sense)| Passage { line: line.number, text, sense };
            passages.extend(parts.into_iter().map(passage));
        }
        doubts::raise(self.book, &mut passages);
        passages
    }

    /// A player may sign with the name of one of his generals.
    fn is_signature(&self, text: &str, follows_a_farewell: bool, is_last: bool) -> bool {
        let words = wording::words_of(text);
        let has_verb = |word: &String| {
            word == "to" || wording::GOING.contains(&&**word) || wording::STAYING.contains(&&**word)
        };
        let is_person = self.book.is_a_name(text) && !has_any(text, "corps");
        let is_signed = follows_a_farewell || begins_with_any(text, FAREWELLS);
        let is_bare = words.len() <= LONGEST_ATTEMPT && !words.iter().any(has_verb);
        (is_last && is_person) || (is_signed && is_bare && !has_any(text, "corps"))
    }

    /// Lines as one, if a mail program or the writer has broken an order between them.
    fn joined(
        &self,
        line: &str,
        alone: &[(String, Sense)],
        next: &[LetterLine],
    ) -> Option<Vec<(String, Sense)>> {
        let is_order = |part: &(String, Sense)| matches!(part.1, Sense::Order(_));
        let is_fault = |part: &(String, Sense)| matches!(part.1, Sense::Fault(_));
        let may_go_on = match alone.last()? {
            last if is_fault(last) => true,
            last => {
                is_order(last)
                    && begins_with_any(next[0].text, SEQUELS)
                    && !self.book.takes_whole(line)
            }
        };
        if !may_go_on || next.iter().any(|line| self.parts(line.text).iter().all(is_order)) {
            return None;
        }
        let sequel: Vec<_> = next.iter().map(|line| unnumbered(line.text)).collect();
        let joined = self.parts(&format!("{line} {}", sequel.join(" ")));
        (joined.last().is_some_and(is_order) && !joined.iter().any(is_fault)).then_some(joined)
    }

    fn parts(&self, line: &str) -> Vec<(String, Sense)> {
        let whole = |sense| vec![(line.to_owned(), sense)];
        let text = unnumbered(line);
        if labelled(line, &["seat", "report"]).is_some() {
            return whole(Sense::Label);
        } else if line.contains(STRUCK_OUT) {
            return whole(Sense::Fault(Misreading::StruckOut));
        } else if line.starts_with('#') || !text.contains(char::is_alphanumeric) {
            return whole(Sense::Talk);
        }
        let sentences = if self.book.takes_whole(text) { vec![text] } else { sentences(text) };
        let parts: Vec<_> = sentences.into_iter().flat_map(|it| self.sentence(it)).collect();
        if parts.iter().all(|part| matches!(part.1, Sense::Talk)) {
            whole(Sense::Talk)
        } else {
            parts
        }
    }

    fn sentence(&self, text: &str) -> Vec<(String, Sense)> {
        if text.chars().count() > LONGEST_ORDER {
            let too_long =
                Misreading::TooLong { whole: "an order", most: LONGEST_ORDER, parts: "characters" };
            let start: String = text.chars().take(40).collect();
            return vec![(start + "…", Sense::Fault(too_long))];
        }
        let cause = match self.book.read(text) {
            Ok(phrase) => return vec![(text.into(), Sense::Order(phrase))],
            Err(cause) => cause,
        };
        if let Some((before, after)) =
            lead_in(text).filter(|it| self.book.command_in(it.0).is_none())
        {
            let after = if after.is_empty() { Vec::new() } else { self.sentence(after) };
            return [(before.into(), Sense::Talk)].into_iter().chain(after).collect();
        }
        self.several(text).unwrap_or_else(|| vec![(text.into(), self.judge(text, cause))])
    }

    /// "I Corps to Ulm, and II Corps holds". Each order is as long as leaves the rest to be read.
    fn several(&self, text: &str) -> Option<Vec<(String, Sense)>> {
        let joints = [", ", ". ", " and ", " while ", " & ", " / "].into_iter();
        let mut cuts: Vec<_> = joints.flat_map(|joint| text.match_indices(joint)).collect();
        cuts.sort();
        if cuts.is_empty() || cuts.len() > MOST_JOINTS {
            return None;
        }
        let starts: Vec<_> =
            [0].into_iter().chain(cuts.iter().map(|(at, joint)| at + joint.len())).collect();
        let ends: Vec<_> = cuts.iter().map(|it| it.0).chain([text.len()]).collect();
        // For each start, the orders that the text comes to from there on.
        let mut from: Vec<Option<Vec<(&str, Phrase)>>> = vec![None; starts.len()];
        from.push(Some(Vec::new()));
        for first in (0..starts.len()).rev() {
            from[first] = (first..ends.len()).rev().find_map(|last| {
                let rest = from[last + 1].as_ref()?;
                let part = text.get(starts[first]..ends[last])?.trim_matches([',', ' ']);
                Some([vec![(part, self.book.read(part).ok()?)], rest.clone()].concat())
            });
        }
        let orders = from.swap_remove(0)?.into_iter();
        Some(orders.map(|(part, phrase)| (part.into(), Sense::Order(phrase))).collect())
    }

    /// What is to be made of a sentence that is no order. It is a fault if it looks meant for one.
    fn judge(&self, text: &str, cause: Misreading) -> Sense {
        use Misreading::*;
        if let Some(command) = self.book.command_in(text) {
            let is_telling = match &cause {
                Unknown(name) => name.what != "order" && name.what != "command",
                Empty | OrderUsage(_) => false,
                _ => true,
            };
            let cause =
                if is_telling { cause } else { NoOrderFor(self.book.name_of(command).into()) };
            return Sense::Fault(WithForm(cause.into(), self.example(command, text)));
        }
        let words = wording::words_of(text);
        let (simple, _) = wording::simplified(&words);
        let has_verb = simple.first().is_some_and(|it| notation::starts_with_verb(it));
        let place = self.book.place_in(&simple.join(" "));
        let is_attempt = match &cause {
            _ if self.book.takes_whole(text) => true,
            _ if simple.len() > LONGEST_ATTEMPT => has_verb && place.is_some(),
            IsQuestion | Empty => false,
            NoSuchQuestion(..) | WrittenWithdrawal | Ambiguous { .. } => true,
            NoSuchCondition | AfterCondition(_) | LoneElse | UnlikeHalves if has_verb => true,
            Unknown(name)
                if name.near.is_some() && name.typed.len() > 3 && name.what != "order" =>
            {
                true
            }
            Unnamed(_) => simple.first().is_some_and(|it| wording::STAYING.contains(it)),
            _ => false,
        };
        let names_a_goal = place.is_some_and(|(_, before)| before == "to" || has_verb);
        let is_martial = (has_any(text, MARTIAL) && !has_any(text, TO_THE_UMPIRE))
            || (has_verb && self.book.names_a_country(text));
        let has_no_verb = matches!(&cause, Unknown(name) if name.what == "order");
        match () {
            () if is_attempt => Sense::Fault(cause),
            () if cause == IsQuestion => Sense::Talk,
            () if names_a_goal && simple.len() <= LONGEST_ATTEMPT => Sense::Fault(cause),
            () if !is_martial || simple.len() > LONGEST_ATTEMPT + 2 => Sense::Talk,
            () if has_no_verb => Sense::Fault(LikeAnOrder),
            () => Sense::Fault(cause),
        }
    }

    /// Orders that a command could be given, to the place in a text if it can get there.
    fn example(&self, command: PieceId, text: &str) -> String {
        let name = self.book.name_of(command);
        if self
            .board
            .get::<Prompt>(self.board.seat_of(command))
            .is_some_and(|it| it.question == Question::Stance)
        {
            return "\"Contest\" or \"Withdraw\"".into();
        }
        let reach: Vec<_> =
            vetting::reach(self.board, &[command]).into_iter().map(|it| it.0).collect();
        let meant = self.book.place_in(text).map(|it| it.0).filter(|at| reach.contains(at));
        let march = meant.or(reach.first().copied());
        let march = march.map(|to| format!("\"{name} to {}\" or ", self.book.place_name(to)));
        format!("{}\"{name} holds\"", march.unwrap_or_default())
    }
}
