//! Players' letters: what each line was taken for, and what is then posted.

mod compose;
mod doubts;
mod envelope;
mod lines;
pub(super) mod meaning;
mod overlaps;
mod reading;
mod receipt;
mod sender;

use std::sync::Arc;

pub use envelope::{ENDINGS, Envelope, open_all};
pub use receipt::{Receipt, Verdict};

use self::compose::Composer;
use self::lines::{LetterLine, Source, labelled};
use self::meaning::Interpreter;
use self::reading::{LineReader, Passage, Sense};
use super::phrases::{Phrase, Phrasebook};
use super::reports::HEADING;
use crate::engine::{Board, Game};
use crate::model::{
    Date, Happening, Intervention, Letter, Postmark, Purport, Question, Round, SeatId, UmpireNews,
    Viewer,
};
use crate::report::{Misreading, TextPlace, words};
use crate::rules::umpire;

const MOST_LINES: usize = 2000;
/// A line may hold several, and "All hold" is one for each command.
const MOST_ORDERS: usize = 10_000;

#[derive(Clone, Copy, Default)]
pub struct Postage {
    /// Whose the letters are, if the umpire says.
    pub seat: Option<SeatId>,
    /// Even those that have been posted before, or that are older than one that has, are posted.
    pub again: bool,
}

/// Letters that have been read, and not yet posted.
#[derive(Default)]
pub struct Mailbag {
    letters: Vec<Letter>,
    pub receipts: Vec<Receipt>,
    /// Some have been left out, as they were posted before or have been overtaken.
    pub has_old_letters: bool,
    faults: Vec<Misreading>,
}

/// A letter that has been posted, or that is about to be.
struct Earlier {
    seat: SeatId,
    postmark: Postmark,
    /// None if it is in the same bag.
    date: Option<Date>,
}

fn hash(text: &str) -> u64 {
    u64::from_le_bytes(*blake3::hash(text.as_bytes()).as_bytes().first_chunk().expect("it has 32"))
}

impl Mailbag {
    /// Each letter is read from the view of whoever sent it. They are taken in the order given, except that
    /// those with dates of their own are put in order among themselves.
    pub fn read(game: &Game, envelopes: &[Envelope], postage: Postage) -> Self {
        let mut dated: Vec<_> = envelopes.iter().filter(|it| it.sent.is_some()).collect();
        dated.sort_by_key(|envelope| std::cmp::Reverse(envelope.sent));
        dated.chunk_by_mut(|one, other| one.sent == other.sent).for_each(<[_]>::reverse);
        let in_order = envelopes.iter().map(|it| it.sent.and_then(|_| dated.pop()).unwrap_or(it));
        let mut bag = Self::default();
        let mut earlier = posted(game).unwrap_or_else(|cause| {
            bag.faults.push(cause);
            Vec::new()
        });
        for envelope in in_order {
            if let Err(cause) = bag.take(game, envelope, postage, &mut earlier) {
                bag.faults.push(envelope.blame(cause));
            }
        }
        bag
    }

    /// For players whom the umpire goes on without.
    pub fn add_silence(&mut self, game: &Game, seat: SeatId) {
        let view = game.view(Viewer::Seat(seat));
        let has_written = umpire::has_written(view.board(), seat)
            || self.letters.iter().any(|it| it.seat == seat && it.purport != Purport::Answers);
        let told = "The umpire went on without a letter from you.";
        self.letters.push(Letter {
            seat,
            postmark: Postmark::default(),
            purport: Purport::Moves,
            is_reply: true,
            lines: Vec::new(),
            standing: Vec::new(),
            read_back: vec![told.into()],
        });
        let what =
            if has_written { "Its staff answers for it" } else { "It has no orders this round" };
        let heading = format!("{} has not answered. {what}.", view.board().name(seat));
        self.receipts.push(Receipt { heading, lines: Vec::new() });
    }

    fn take(
        &mut self,
        game: &Game,
        envelope: &Envelope,
        postage: Postage,
        earlier: &mut Vec<Earlier>,
    ) -> Result<(), Misreading> {
        let lines = lines::sort(&envelope.text);
        let of =
            |source| lines.iter().copied().filter(|it| it.source == source).collect::<Vec<_>>();
        let (own, forwarded) = (of(Source::Own), of(Source::Forwarded));
        if own.len() + forwarded.len() > MOST_LINES {
            return Err(Misreading::TooLong {
                whole: "a letter",
                most: MOST_LINES,
                parts: "lines",
            });
        } else if own.is_empty() && envelope.text.starts_with(HEADING) {
            return Err(Misreading::IsReport);
        }
        let seat = sender::of(game.view(Viewer::Public).board(), envelope, &lines, postage.seat)?;
        let view = game.view(Viewer::Seat(seat));
        let board = view.board();
        let from = match &envelope.path {
            Some(path) => {
                format!("{} ({})", board.name(seat), path.file_name().unwrap_or_default().display())
            }
            None => board.name(seat).into(),
        };
        let words: Vec<_> = own.iter().chain(&forwarded).map(|line| line.text).collect();
        let postmark = Postmark {
            words: hash(&words.join("\n")),
            copy: envelope.copy.as_deref().map(hash),
            sent: envelope.sent,
        };
        let before: Vec<_> = earlier.iter().filter(|it| it.seat == seat).collect();
        let stale = staleness(board, postmark, &before)
            .map_or_else(|| for_another_round(board, &own), |it| Ok(Some(it)))?;
        if let Some(why) = stale.filter(|_| !postage.again) {
            self.has_old_letters = true;
            self.receipts.push(Receipt {
                heading: format!("{from}: not posted, as {why}."),
                lines: Vec::new(),
            });
            return Ok(());
        }

        // A regime's orders are too many to list.
        let is_listed = game.question(seat) != Some(Question::Operations);
        let choices = if is_listed { view.choices() } else { Vec::new() };
        let book = Phrasebook::new(board, seat).with_choices(choices);
        let reader = LineReader { board, book: &book };
        let is_meant = |it: &Passage| matches!(it.sense, Sense::Order(_) | Sense::Fault(_));
        let mut passages = reader.read(&own);
        if !passages.iter().any(is_meant) {
            passages.extend(reader.read(&forwarded));
        }
        if count_orders(&passages) > MOST_ORDERS {
            return Err(Misreading::TooLong {
                whole: "a letter",
                most: MOST_ORDERS,
                parts: "orders",
            });
        }
        let interpreter = Interpreter { board, seat, book: &book };
        let (mut letter, outcomes) = Composer::compose(&view, &interpreter, &passages);
        let (told, faults) = receipt::lines(&lines, &passages, outcomes, &envelope.attachments);

        let orders = (letter.lines.len() + letter.standing.len())
            .max(usize::from(passages.iter().any(is_meant)));
        let mut heading = format!("{from}: {}.", words::count(orders, "order"));
        if umpire::has_written(board, seat) || before.iter().any(|it| it.date.is_none()) {
            heading += " It amends an earlier letter, and wins where they differ.";
        } else if let Some(date) =
            before.iter().rfind(|it| it.postmark.words == postmark.words).and_then(|it| it.date)
        {
            heading +=
                &format!(" It has the same words as the letter of {}.", words::date(board, date));
        }
        let own_words = told.iter().filter(|line| line.verdict != Verdict::Quoted);
        letter.read_back = own_words.map(|line| Arc::from(line.to_string())).collect();
        letter.postmark = postmark;
        self.receipts.push(Receipt { heading, lines: told });
        if !faults.is_empty() {
            return Err(Misreading::Several(faults));
        } else if !passages.iter().any(is_meant) {
            let is_quoting = lines.iter().any(|line| line.source == Source::Quoted);
            return Err(Misreading::NoOrders {
                is_quoting,
                has_attachments: !envelope.attachments.is_empty(),
            });
        }
        earlier.push(Earlier { seat, postmark, date: None });
        self.letters.push(letter);
        Ok(())
    }

    /// How each letter was understood.
    pub fn receipts(&self) -> String {
        self.receipts.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    }

    /// What posts them all at once. If any has a fault, none is posted.
    pub fn intervention(&self) -> Result<Intervention, Misreading> {
        if !self.faults.is_empty() {
            return Err(Misreading::Several(self.faults.clone()));
        } else if self.letters.is_empty() {
            return Err(Misreading::NothingNew);
        }
        Ok(Intervention::Post(self.letters.clone()))
    }
}

fn count_orders(passages: &[Passage]) -> usize {
    let count = |passage: &Passage| match &passage.sense {
        Sense::Order(Phrase::Orders { lines, .. }) => lines.len(),
        Sense::Order(_) => 1,
        _ => 0,
    };
    passages.iter().map(count).sum()
}

fn posted(game: &Game) -> Result<Vec<Earlier>, Misreading> {
    let news = game.record().dispatches(0..game.record().len(), Viewer::Umpire);
    let news = news.map_err(|cause| Misreading::Unopened(cause.to_string()))?;
    let letters = news.into_iter().filter_map(|news| match news.what {
        Happening::Desk(UmpireNews::Posted { seat, postmark, .. }) => {
            Some(Earlier { seat, postmark, date: Some(news.date) })
        }
        _ => None,
    });
    Ok(letters.collect())
}

/// Why a letter is not to be posted after its seat's earlier ones.
fn staleness(board: Board, postmark: Postmark, earlier: &[&Earlier]) -> Option<String> {
    let is_same = |it: &&&Earlier| {
        postmark.copy.is_some()
            && (it.postmark.copy, it.postmark.words) == (postmark.copy, postmark.words)
    };
    if let Some(same) = earlier.iter().find(is_same) {
        return Some(match same.date {
            Some(date) => format!("it has been posted already, for {}", words::date(board, date)),
            None => "it is given twice".into(),
        });
    }
    let is_later = |it: &&Earlier| postmark.sent.is_some() && it.postmark.sent > postmark.sent;
    earlier.iter().any(is_later).then(|| "a later letter has been posted".into())
}

/// Why a letter with a line like "Report: 3" is not for this round.
fn for_another_round(board: Board, own: &[LetterLine]) -> Result<Option<String>, Misreading> {
    let number =
        |line: &LetterLine| Some((line.number, labelled(line.text, &["report"])?.parse().ok()?));
    let now = board.round();
    match own.iter().find_map(number) {
        Some((line, round)) if Round(round) > now => {
            Err(Misreading::NoSuchReport(now.0).at(TextPlace::Line(line)))
        }
        Some((_, round)) if Round(round) < now => Ok(Some(format!(
            "it answers report {round}, and the game has gone on to report {}",
            now.0
        ))),
        _ => Ok(None),
    }
}
