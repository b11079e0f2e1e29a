//! Bringing everyday wording down to the few words that orders are read from.

/// Verbs of marching.
pub const GOING: [&str; 35] = [
    "march",
    "marches",
    "marching",
    "move",
    "moves",
    "moving",
    "go",
    "goes",
    "going",
    "ride",
    "rides",
    "advance",
    "advances",
    "send",
    "head",
    "heads",
    "proceed",
    "proceeds",
    "continue",
    "continues",
    "return",
    "returns",
    "make",
    "makes",
    "push",
    "pushes",
    "retreat",
    "retreats",
    "withdraw",
    "withdraws",
    "retire",
    "retires",
    "fall",
    "falls",
    "back",
];
/// Verbs of marching that need no "to" before the place.
const TAKING: [&str; 12] = [
    "attack", "attacks", "take", "takes", "occupy", "occupies", "enter", "enters", "seize",
    "seizes", "invade", "invades",
];
pub const STAYING: [&str; 16] = [
    "hold", "holds", "stay", "stays", "remain", "remains", "wait", "waits", "rest", "rests",
    "stand", "stands", "halt", "halts", "defend", "defends",
];
/// What may follow one of those and add nothing.
pub const AS_IT_IS: [&str; 22] = [
    "put",
    "fast",
    "firm",
    "still",
    "position",
    "positions",
    "ground",
    "place",
    "its",
    "his",
    "their",
    "where",
    "it",
    "he",
    "they",
    "is",
    "are",
    "there",
    "here",
    "in",
    "at",
    "reserve",
];
/// What may stand either side of a command's name and add nothing.
pub const AROUND_A_NAME: [&str; 29] = [
    "will", "shall", "should", "must", "is", "are", "can", "have", "let", "order", "ordered",
    "tell", "my", "our", "both", "also", "now", "then", "on", "up", "over", "down", "forward",
    "straight", "north", "south", "east", "west", "please",
];
/// What may open an order and add nothing.
const COURTESIES: [&str; 30] = [
    ",",
    ".",
    "please",
    "kindly",
    "thanks",
    "ok",
    "okay",
    "so",
    "well",
    "but",
    "also",
    "and",
    "then",
    "now",
    "finally",
    "lastly",
    "meanwhile",
    "actually",
    "sorry",
    "correction",
    "instead",
    "ps",
    "p.s",
    "ill",
    "id",
    "im",
    "will",
    "shall",
    "would",
    "yes",
];
/// After "I", these show that it is the writer and not his first corps.
const FIRST_PERSON: [&str; 22] = [
    "will", "shall", "would", "am", "want", "wish", "order", "move", "march", "go", "send", "pass",
    "contest", "withdraw", "hold", "stand", "have", "declare", "offer", "accept", "refuse",
    "fight",
];
const ROUNDS: [&str; 7] = ["turn", "round", "time", "week", "month", "season", "winter"];
/// Each run of words, with what it comes to.
const SYNONYMS: [(&[&str], &[&str]); 28] = [
    (&["as", "well"], &[]),
    (&["forced", "march"], &["forced"]),
    (&["build", "a", "depot"], &["depot"]),
    (&["build", "depot"], &["depot"]),
    (&["recruit"], &["raise"]),
    (&["declare", "war", "on"], &["declare"]),
    (&["stands", "and", "fights"], &["fights"]),
    (&["stand", "and", "fight"], &["fight"]),
    (&["does", "not", "move"], &["holds"]),
    (&["doesnt", "move"], &["holds"]),
    (&["do", "not", "move"], &["hold"]),
    (&["no", "move"], &["holds"]),
    (&["digs", "in"], &["holds"]),
    (&["sits", "tight"], &["holds"]),
    (&["together", "with"], &["with"]),
    (&["along", "with"], &["with"]),
    (&["accompanied", "by"], &["with"]),
    (&["led", "by"], &["with"]),
    (&["by", "way", "of"], &["via"]),
    (&["by", "forced", "march"], &["forced"]),
    (&["force", "marches"], &["forced", "marches"]),
    (&["force-marches"], &["forced", "marches"]),
    (&["or", "else"], &["else"]),
    (&["if", "not", ","], &["else"]),
    (&["only", "if"], &["if"]),
    (&["everyone", "else"], &["all"]),
    (&["everybody", "else"], &["all"]),
    (&["everything", "else"], &["all"]),
];

/// How long an order is meant to last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Unsaid,
    Always,
    ThisRound,
}

/// In small plain letters, with each comma and full stop as a word, and no other marks.
pub fn words_of(text: &str) -> Vec<String> {
    let mut text = deunicode::deunicode(&text.replace(['→', '⇒', '➔', '➡'], " to ")).to_lowercase();
    text.push(' ');
    for arrow in ["-->", "->", "=>", " > "] {
        text = text.replace(arrow, " to ");
    }
    for mark in ["'s ", ": ", "--", " - ", " = "] {
        text = text.replace(mark, " ");
    }
    let text = text.replace(['\'', '"', '*', '!'], "").replace(['(', ')'], " ");
    let text = text.replace(',', " , ").replace(". ", " . ");
    text.split_whitespace().map(Into::into).collect()
}

/// The words before and after the first of some others.
pub fn split<'a>(words: &'a [&'a str], at: &[&str]) -> Option<(&'a [&'a str], &'a [&'a str])> {
    let place = words.iter().position(|word| at.contains(word))?;
    Some((trim(&words[..place]), trim(&words[place + 1..])))
}

pub fn trim<'s, 'w>(mut words: &'s [&'w str]) -> &'s [&'w str] {
    while let ["," | "." | "then" | "please", rest @ ..]
    | [rest @ .., "," | "." | "please" | "thanks" | "instead" | "too" | "again"] = words
    {
        words = rest;
    }
    words
}

/// Without its courtesies, and with one word for each meaning.
pub fn simplified(words: &[String]) -> (Vec<&str>, Term) {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let mut term = Term::Unsaid;
    let mut simple: Vec<&str> = Vec::new();
    let mut rest = &words[..];
    while let [word, after @ ..] = rest {
        if let Some((run, meaning)) = SYNONYMS.iter().find(|(run, _)| rest.starts_with(run)) {
            simple.extend_from_slice(meaning);
            rest = &rest[run.len()..];
            continue;
        }
        let is_first = simple.is_empty();
        let follows_a_march = simple.len() > 1
            && simple.last().is_some_and(|it| GOING.contains(it))
            || simple.iter().rev().skip(1).any(|it| GOING.contains(it)) && !simple.contains(&"to");
        rest = match rest {
            ["for", "this", round, after @ ..] | ["this", round, after @ ..]
                if ROUNDS.contains(round) =>
            {
                term = Term::ThisRound;
                after.strip_prefix(&["only"]).unwrap_or(after)
            }
            ["from", "now", "on", after @ ..]
            | ["until", "further", "notice", after @ ..]
            | ["standing", "order" | "orders", after @ ..] => {
                term = Term::Always;
                after
            }
            ["always", after @ ..] if !simple.contains(&"engage") => {
                term = Term::Always;
                after
            }
            ["i" | "we", verb, ..] if is_first && FIRST_PERSON.contains(verb) => after,
            ["thank", "you", after @ ..]
            | ["right" | "next" | "no", ",", after @ ..]
            | ["like" | "want" | "wish", "to", after @ ..]
            | ["like" | "want" | "am", after @ ..]
                if is_first =>
            {
                after
            }
            _ if is_first && COURTESIES.contains(word) => after,
            // "Is to march", "is to hold".
            ["to", verb, ..] if [&GOING[..], &STAYING, &TAKING].concat().contains(verb) => after,
            ["on", "to", ..] => after,
            ["towards" | "toward" | "onto" | "into", ..] => {
                simple.push("to");
                after
            }
            ["on" | "upon" | "for" | "against", _, ..] if follows_a_march => {
                simple.push("to");
                after
            }
            _ => {
                simple.push(word);
                after
            }
        };
    }
    (trim(&simple).to_vec(), term)
}

/// Who marches, and where to: the words either side of "to", or of a verb that needs none.
pub fn around_the_verb<'a>(words: &'a [&'a str]) -> Option<(&'a [&'a str], &'a [&'a str])> {
    split(words, &["to"]).or_else(|| split(words, &TAKING).filter(|(who, _)| !who.is_empty()))
}
