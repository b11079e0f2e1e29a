//! Telling a player's own lines from headers and from the earlier mail that he quotes.

use crate::report::umpire::key;
use crate::report::umpire::reports::{ENDING, HEADING};

/// The labels of a mail's headers, in the languages that clubs write in.
const HEADERS: [&str; 29] = [
    "from",
    "to",
    "cc",
    "bcc",
    "date",
    "sent",
    "subject",
    "reply-to",
    "importance",
    "attachments",
    "von",
    "an",
    "gesendet",
    "datum",
    "betreff",
    "de",
    "a",
    "envoye",
    "objet",
    "para",
    "enviado",
    "asunto",
    "da",
    "inviato",
    "oggetto",
    "van",
    "aan",
    "verzonden",
    "onderwerp",
];
/// As in "On Monday, Sam wrote:".
const WROTE: [&str; 10] = [
    "wrote", "writes", "schrieb", "ecrit", "escribio", "scritto", "schreef", "skrev", "napisal",
    "escreveu",
];
const ON: [&str; 7] = ["on", "am", "le", "el", "il", "op", "em"];
const ORIGINAL: [&str; 6] =
    ["original", "ursprungliche", "dorigine", "originale", "oorspronkelijk", "reply"];
const FORWARDED: [&str; 5] =
    ["forwarded", "weitergeleitete", "transfere", "reenviado", "inoltrato"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Own,
    Header,
    Quoted,
    /// It is the letter, if whoever sent it on has written no orders above it.
    Forwarded,
}

#[derive(Clone, Copy, Debug)]
pub struct LetterLine<'t> {
    /// From 1.
    pub number: usize,
    pub text: &'t str,
    pub source: Source,
}

/// What follows a label like "Seat:".
pub fn labelled<'t>(line: &'t str, labels: &[&str]) -> Option<&'t str> {
    let (label, rest) = line.split_once(':')?;
    labels.contains(&&*key(label)).then(|| rest.trim())
}

fn has_word(line: &str, words: &[&str]) -> bool {
    key(line).split('-').any(|word| words.contains(&word))
}

fn is_header(line: &str) -> bool {
    labelled(line, &HEADERS).is_some()
}

/// How many of these lines say who wrote what follows: none, one, or two if it is wrapped.
fn attribution(lines: &[(usize, &str)]) -> usize {
    let says_who = |text: &str| text.ends_with(':') && has_word(text, &WROTE);
    let opens = |text: &str| text.split(' ').next().is_some_and(|word| ON.contains(&&*key(word)));
    match lines {
        [(_, first), ..] if says_who(first) => 1,
        [(_, first), (_, second), ..] if opens(first) && says_who(&format!("{first} {second}")) => {
            2
        }
        _ => 0,
    }
}

/// The lines that are not empty.
pub fn sort(text: &str) -> Vec<LetterLine<'_>> {
    let all: Vec<_> =
        (1..).zip(text.lines().map(str::trim)).filter(|it| !it.1.is_empty()).collect();
    let mut sorted = Vec::<LetterLine>::new();
    // What a line is, unless it shows itself to be something else.
    let mut usual = Source::Own;
    // Headers here are the letter's own, and not those of an earlier one.
    let mut is_at_top = true;
    let mut rest = &all[..];
    while let [(_, line), after @ ..] = rest {
        let is_banner = |words| {
            (line.starts_with("--") || key(line).starts_with("begin")) && has_word(line, words)
        };
        let headers = rest.iter().take_while(|it| is_header(it.1)).count();
        let report = || after.iter().position(|it| it.1.starts_with(ENDING));
        let (count, source) =
            match (attribution(rest), line.starts_with(HEADING).then(report).flatten()) {
                _ if line.starts_with('>') => (1, Source::Quoted),
                // A report has an end, so whatever is written below it is the player's.
                (_, Some(length)) => {
                    usual = Source::Own;
                    (length + 2, Source::Quoted)
                }
                _ if usual == Source::Quoted => (1, Source::Quoted),
                _ if is_banner(&FORWARDED) => {
                    (usual, is_at_top) = (Source::Forwarded, true);
                    (1, Source::Header)
                }
                _ if headers > 0 && is_at_top => (headers, Source::Header),
                _ if headers > 1 || is_banner(&ORIGINAL) => {
                    usual = Source::Quoted;
                    (1, Source::Quoted)
                }
                (count @ 1.., _) => {
                    if rest.get(count).is_some_and(|next| !next.1.starts_with('>')) {
                        usual = Source::Quoted;
                    }
                    (count, Source::Quoted)
                }
                _ => {
                    is_at_top &= labelled(line, &["seat"]).is_some();
                    (1, usual)
                }
            };
        sorted.extend(rest[..count].iter().map(|&(number, text)| LetterLine {
            number,
            text,
            source,
        }));
        rest = &rest[count..];
    }
    sorted
}

/// Without the bullet or the number that a list has given it.
pub fn unnumbered(line: &str) -> &str {
    let line =
        line.trim_start_matches(['-', '*', '•', '·', '–', '—', '◦', '▪', '\u{f0b7}', ' ', '\t']);
    let Some((mark, rest)) = line.trim_start_matches('(').split_once(['.', ')', '\t']) else {
        return line;
    };
    let is_number = mark.parse::<u8>().is_ok();
    let is_letter = (mark.len() == 1 || mark.chars().all(|it| "ivx".contains(it)))
        && mark.chars().all(|it| it.is_ascii_lowercase());
    let is_part_of_a_name =
        ["corps", "korps", "s"].iter().any(|it| key(rest).split('-').next() == Some(it));
    if (is_number || is_letter) && !is_part_of_a_name { rest.trim() } else { line }
}
