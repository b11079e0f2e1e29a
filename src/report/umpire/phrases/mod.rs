//! One order as a person would write it: "I Corps to Champagne", "contest if stronger, else withdraw".

mod marches;
pub(super) mod standing;
pub(super) mod wording;

pub use wording::Term;

use self::wording::{GOING, split, trim};
use super::names::{Names, is_numeral};
use crate::engine::Board;
use crate::model::{
    Character, FollowUp, Id, Instruction, NationId, Order, Piece, PieceId, Province, ProvinceId,
    Proviso, SeatId, Stage, StandingChange,
};
use crate::report::{Misreading, diplomacy, notation, prompts, words};

/// Words that an order in the notation means the same without.
const FILLERS: [&str; 11] = ["please", "a", "an", "one", "at", "in", "from", "by", "for", ",", "."];
/// The most words in a name.
const LONGEST: usize = 6;

pub struct Phrasebook<'w> {
    board: Board<'w>,
    seat: SeatId,
    /// Its pieces on the map.
    own: Vec<PieceId>,
    pieces: Names<PieceId>,
    places: Names<ProvinceId>,
    nations: Names<NationId>,
    /// Answers to its prompt, and their places by the words that they are shown in.
    choices: Vec<Order>,
    labels: Names<usize>,
}

/// What some words were taken for.
#[derive(Clone, Debug, PartialEq)]
pub enum Phrase {
    Orders {
        /// One for each piece that is named, or one for them all where they move as one.
        lines: Vec<Instruction>,
        term: Term,
        /// The pieces that it names. Any others go with their general or with "all", unless another line names them.
        named: Vec<PieceId>,
    },
    Standing(Vec<StandingChange>),
    /// The end of what the seat has to say to the question before it.
    Pass,
    NoOrders,
}

/// What one half of an order asks for.
#[derive(Default)]
struct LetterClause {
    orders: Vec<Order>,
    company: Vec<PieceId>,
    at: Option<ProvinceId>,
    named: Vec<PieceId>,
}

impl From<Order> for LetterClause {
    fn from(order: Order) -> Self {
        Self { orders: vec![order], ..Self::default() }
    }
}

/// The condition that some words begin with, and the words after it. Being attacked is no condition, as
/// nobody is asked about contact otherwise.
fn proviso<'a>(words: &'a [&'a str]) -> Result<(Option<Proviso>, &'a [&'a str]), Misreading> {
    let is_subject = |word: &&&str| {
        ["i", "am", "im", "we", "are", "it", "he", "is", "the", "enemy", "they"].contains(word)
    };
    let (subject, rest) = words.split_at(words.iter().take_while(is_subject).count());
    let theirs = subject.iter().any(|word| ["enemy", "they"].contains(word));
    let proviso = match (rest.first().copied().unwrap_or_default(), theirs) {
        ("stronger", false) | ("weaker" | "outnumbered", true) => Some(Proviso::Stronger),
        ("weaker" | "outnumbered", false) | ("stronger", true) => Some(Proviso::Weaker),
        ("clear" | "empty" | "undefended" | "unoccupied", false) => Some(Proviso::Clear),
        ("attacked", false) => None,
        _ => return Err(Misreading::NoSuchCondition),
    };
    let rest = &rest[1..];
    let compared =
        rest.iter().take_while(|word| ["than", "the", "enemy", "them"].contains(word)).count();
    Ok((proviso, trim(&rest[if rest.first() == Some(&"than") { compared } else { 0 }..])))
}

/// "Contest unless weaker" is "withdraw if weaker, else contest".
fn without_unless(words: Vec<&str>) -> Vec<&str> {
    match words[..] {
        [stance @ ("contest" | "fight" | "stand" | "withdraw"), "unless", ref condition @ ..] => {
            let other = if stance == "withdraw" { "contest" } else { "withdraw" };
            [&[other, "if"], condition, &["else", stance]].concat()
        }
        _ => words,
    }
}

impl<'w> Phrasebook<'w> {
    pub fn new(board: Board<'w>, seat: SeatId) -> Self {
        let own =
            board.all::<Piece>().filter(|(id, it)| it.seat == seat && board.place(*id).is_some());
        let own: Vec<_> = own.map(|(id, _)| id).collect();
        let pieces = Names::pieces(board, own.iter().copied());
        let (places, nations) = (Names::places(board), Names::nations(board));
        let labels = Names::of("answer", std::iter::empty());
        Self { board, seat, own, pieces, places, nations, choices: Vec::new(), labels }
    }

    /// It will also know the answers to the seat's prompt by their labels, with or without what those go on to say.
    pub fn with_choices(mut self, mut choices: Vec<Order>) -> Self {
        choices
            .retain(|order| order.destination().is_none() && !matches!(order, Order::Declare(_)));
        let labelled = choices.iter().enumerate().map(|(place, order)| {
            let label = prompts::label(self.board, self.seat, order);
            let start = label.split([':', '(']).next().unwrap_or_default();
            // A label may begin with a command's name, which is no order by itself.
            let start = Some(start.to_owned()).filter(|it| self.pieces.matching(it).is_empty());
            (place, start.into_iter().chain([label]).collect())
        });
        self.labels = Names::of("answer", labelled);
        self.choices = choices;
        self
    }

    pub fn read(&self, text: &str) -> Result<Phrase, Misreading> {
        let line = |order| Instruction::plain(text, order);
        if let Some(order) = self.with_free_text(text).or_else(|| self.by_label(text).map(Ok)) {
            let mut line = line(order?);
            line.company = line.marchers().into();
            return Ok(match line.order {
                Order::Pass => Phrase::Pass,
                _ => Phrase::Orders {
                    named: line.company.clone(),
                    lines: vec![line],
                    term: Term::Unsaid,
                },
            });
        }
        let words = wording::words_of(text);
        let (words, term) = wording::simplified(&words);
        match words[..] {
            [] => return Err(Misreading::Empty),
            [.., last] if last.ends_with('?') => return Err(Misreading::IsQuestion),
            ["pass"] => return Ok(Phrase::Pass),
            ["no", "orders" | "moves"]
            | ["no", "other" | "further" | "more", "orders"]
            | ["have", "no", "orders"]
            | ["nothing"]
            | ["cancel" | "scrap", "my" | "all" | "those", .., "orders"]
            | [
                "ignore" | "disregard" | "cancel",
                "my",
                "last" | "previous" | "earlier" | "first",
                "email" | "e-mail" | "mail" | "letter" | "message" | "orders",
            ]
            | ["cancel", "orders" | "everything"] => return Ok(Phrase::NoOrders),
            _ => {}
        }
        if let Some(changes) = standing::changes(self.board, &words) {
            return changes.map(Phrase::Standing);
        }
        let words = without_unless(words);
        let (words, other) = split(&words, &["else", "otherwise"])
            .map_or((&words[..], None), |(first, other)| (first, Some(other)));
        let condition = match split(words, &["if", "when"]) {
            None => None,
            Some((before, condition)) => Some(match proviso(condition)? {
                (proviso, after) if before.is_empty() => (after, proviso),
                (proviso, []) => (before, proviso),
                (_, after) => return Err(Misreading::AfterCondition(after.join(" "))),
            }),
        };
        let (words, proviso) = condition.unwrap_or((words, None));
        if other.is_some() && proviso.is_none() {
            return Err(Misreading::LoneElse);
        }
        let LetterClause { orders, company, at, mut named } = self.clause(words, &[])?;
        let goes_nowhere =
            |order: &Order| order.destination().is_none() && FollowUp::of_order(order).is_none();
        let is_of_contact = matches!(orders[..], [Order::Declare(_)]);
        match proviso {
            None if condition.is_some() && !is_of_contact => {
                return Err(Misreading::NoSuchCondition);
            }
            Some(_) if orders.iter().all(goes_nowhere) => return Err(Misreading::IdleCondition),
            _ => {}
        }
        if company.is_empty() {
            named.extend(orders.iter().flat_map(|order| line(order.clone()).marchers().to_vec()));
        }
        let mut others = self.other_half(other, &orders, &company)?.into_iter();
        let complete = |order| {
            let mut line = Instruction { at, proviso, company: company.clone(), ..line(order) };
            if company.is_empty() {
                line.company = line.marchers().into();
            }
            Instruction { otherwise: others.next(), ..line }
        };
        Ok(Phrase::Orders { lines: orders.into_iter().map(complete).collect(), term, named })
    }

    /// The order that a prompt's list or a form shows in these words.
    fn by_label(&self, text: &str) -> Option<Order> {
        let place = self.labels.get(text).filter(|_| !text.ends_with('?'))?;
        Some(self.choices[place].clone())
    }

    /// A courier's message or a list of objectives, whose words are the player's own.
    fn with_free_text(&self, text: &str) -> Option<Result<Order, Misreading>> {
        if notation::message(text).is_some() {
            return Some(notation::read(self.board, text));
        }
        let list =
            text.split_once([' ', ':']).filter(|it| it.0.eq_ignore_ascii_case("objectives"))?.1;
        let list = list.trim_start_matches([' ', ':']);
        let list = if list.contains(';') { list.into() } else { list.replace(',', ";") };
        Some(notation::read(self.board, &format!("objectives {}", list.trim_end_matches('.'))))
    }

    /// Whether a text is one whose stops and commas do not end an order.
    pub fn takes_whole(&self, text: &str) -> bool {
        self.with_free_text(text).is_some()
    }

    /// An order in place of each of the first half's, or none if the commands are then to stay.
    fn other_half(
        &self,
        words: Option<&[&str]>,
        first: &[Order],
        company: &[PieceId],
    ) -> Result<Vec<Order>, Misreading> {
        let Some(words) = words else { return Ok(Vec::new()) };
        let other = self.clause(words, company)?;
        let kinds = |orders: &[Order]| orders.iter().map(FollowUp::of_order).collect::<Vec<_>>();
        match other.orders[..] {
            _ if !other.company.is_empty() && other.company != company => {
                Err(Misreading::UnlikeHalves)
            }
            [Order::Pass] if !company.is_empty() => Ok(Vec::new()),
            _ if kinds(&other.orders) != kinds(first) => Err(Misreading::UnlikeHalves),
            _ => Ok(other.orders),
        }
    }

    /// `implied` are the pieces that it is about if it names none.
    fn clause(&self, words: &[&str], implied: &[PieceId]) -> Result<LetterClause, Misreading> {
        if let Some(clause) = self.in_a_stance(words, implied) {
            return clause;
        }
        let answer = self.answer(words);
        if let Some(Ok((order, at))) = answer {
            return Ok(LetterClause { at, ..order.into() });
        }
        let first = words.first().copied().unwrap_or_default();
        let is_listed = notation::starts_with_verb(first);
        let is_everyday = [&GOING[..], &marches::BAGGAGE, &["hold"]].concat().contains(&first);
        let as_listed = || self.as_listed(words).map(LetterClause::from);
        // Only under command cards is "march" the notation's own word.
        let is_foreign = |clause: &LetterClause| {
            matches!(clause.orders[0], Order::March { .. } | Order::Ride { .. })
                && !self.board.lists(Stage::CommandCards)
        };
        let everyday = || self.to_commands(words, implied);
        let tries = match is_listed && !is_everyday {
            true => [Some(as_listed()), everyday()],
            false => {
                [everyday(), Some(as_listed()).filter(|it| !it.as_ref().is_ok_and(is_foreign))]
            }
        };
        let mut cause = answer.and_then(Result::err);
        for tried in tries.into_iter().flatten() {
            match tried {
                Ok(clause) => return Ok(clause),
                Err(fault) => _ = cause.get_or_insert(fault),
            }
        }
        self.without_a_verb(words).ok_or(cause.unwrap_or(Misreading::Empty))
    }

    /// In the notation that prompts are listed in, where names may stand for ids.
    fn as_listed(&self, words: &[&str]) -> Result<Order, Misreading> {
        let as_typed = notation::read(self.board, &words.join(" "));
        if as_typed.is_ok() || !words.first().is_some_and(|verb| notation::starts_with_verb(verb)) {
            return as_typed;
        }
        let reworded = match *words {
            ["offer", what @ ("peace" | "alliance"), "to", ref power @ ..]
            | ["offer", "an", what @ "alliance", "to", ref power @ ..] => {
                [&["offer"], power, &[what]].concat()
            }
            ["build", ref what @ ..] if self.board.lists(Stage::Recruiting) => {
                [&["raise"], what].concat()
            }
            _ => words.to_vec(),
        };
        let is_political = diplomacy::notation::VERBS.iter().any(|(verb, _)| *verb == words[0]);
        let mut words = &reworded[..];
        let mut listed = Vec::new();
        while let [first, ..] = *words {
            let slug = |length: usize| {
                let name = words.get(..length).filter(|it| !listed.is_empty() && it[0] != "the")?;
                let name = name.join(" ");
                let nation = self.nations.get(&name).map(Id::from);
                let piece = self.pieces.get(&name).map(Id::from);
                let place = self.places.get(&name).map(Id::from);
                let id = if is_political { nation.or(place) } else { piece.or(place).or(nation) }?;
                Some((length, self.board.slug(id)))
            };
            let named = (1..=LONGEST)
                .rev()
                .find_map(slug)
                .filter(|it| it.0 > 1 || first.parse::<u32>().is_err());
            let (length, word) = named.unwrap_or((1, first));
            listed.extend((!FILLERS.contains(&word) && word != "the").then_some(word));
            words = &words[length..];
        }
        notation::read(self.board, &listed.join(" "))
    }

    /// The first of the seat's commands that a text names. A bare numeral is not taken for one.
    pub fn command_in(&self, text: &str) -> Option<PieceId> {
        let words = wording::words_of(text);
        let runs = runs(&words).filter(|run| run.iter().any(|word| is_telling(word)));
        runs.flat_map(|run| self.pieces.matching(&run.join(" "))).next()
    }

    pub fn names_a_country(&self, text: &str) -> bool {
        runs(&wording::words_of(text)).any(|run| self.nations.get(&run.join(" ")).is_some())
    }

    /// The last place that a text names, with the word before it.
    pub fn place_in(&self, text: &str) -> Option<(ProvinceId, String)> {
        let words = [vec![String::new()], wording::words_of(text)].concat();
        let named = |run: &[String]| {
            let (before, name) = run.split_first()?;
            Some((self.places.get(&name.join(" "))?, before.clone()))
        };
        runs(&words).filter(|run| run.get(1).is_some_and(|it| it != "the")).filter_map(named).last()
    }

    /// Whether a text is a command's name and no more, as a signature may be.
    pub fn is_a_name(&self, text: &str) -> bool {
        !self.pieces.matching(text).is_empty()
    }

    /// What a letter should call a piece, to be sure of being understood.
    pub fn name_of(&self, piece: PieceId) -> &str {
        self.pieces.own_name(piece).unwrap_or(self.board.slug(piece))
    }

    pub fn place_name(&self, at: ProvinceId) -> &str {
        let name = self.board.name(at);
        if self.places.get(name) == Some(at) { name } else { self.board.slug(at) }
    }

    /// An order in the notation, with names for its ids.
    pub fn in_names(&self, order: &Order) -> String {
        let board = self.board;
        let listed = notation::write(board, order);
        let named = |(place, word): (usize, &str)| {
            let piece = board.find::<Piece>(word).map(|it| self.name_of(it));
            let name = piece.or(board.find::<Province>(word).map(|at| self.place_name(at)));
            let name = name.or(board.find::<Character>(word).map(|nation| board.name(nation)));
            name.filter(|_| place > 0).unwrap_or(word).to_owned()
        };
        words::sentence(&listed.split(' ').enumerate().map(named).collect::<Vec<_>>().join(" "))
    }

    /// A line that is read back as an order: in names, if those serve.
    pub fn line_for(&self, order: &Order) -> String {
        let named = self.in_names(order);
        match self.read(&named) {
            Ok(Phrase::Orders { lines, .. }) if lines.iter().map(|it| &it.order).eq([order]) => {
                named
            }
            _ => notation::write(self.board, order),
        }
    }
}

fn is_telling(word: &str) -> bool {
    word.contains(char::is_alphabetic) && word != "the" && !is_numeral(word)
}

/// Every run of words that is short enough for a name.
fn runs(words: &[String]) -> impl Iterator<Item = &[String]> {
    let from = move |start: usize| {
        (1..=LONGEST).filter_map(move |length| words.get(start..start + length))
    };
    (0..words.len()).flat_map(from)
}
