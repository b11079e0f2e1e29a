//! Finding things by their names as people type them.

use std::collections::HashMap;

use super::key;
use crate::engine::Board;
use crate::model::{
    Character, Commander, Dummy, Id, Leader, NationId, PieceId, Power, PowerId, Province,
    ProvinceId, Seat, SeatId, Unknown, nearest,
};
use crate::report::{Misreading, words};

/// Words that may stand before a general's name.
const TITLES: [&str; 22] = [
    "marshal",
    "marshall",
    "marechal",
    "field",
    "general",
    "gen",
    "lieutenant",
    "lt",
    "major",
    "colonel",
    "admiral",
    "emperor",
    "king",
    "prince",
    "archduke",
    "duke",
    "count",
    "baron",
    "lord",
    "sir",
    "tsar",
    "czar",
];
const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

/// Things of one kind.
pub struct Names<T> {
    what: &'static str,
    /// Each with all that it is called: its name first, and its id last.
    all: Vec<(T, Vec<String>)>,
    /// The places in `all` of those that have each name, as it is compared.
    by_name: HashMap<String, Vec<usize>>,
    /// The same for a part of a name, which serves only if nothing has it in full.
    by_nickname: HashMap<String, Vec<usize>>,
}

fn roman(word: &str) -> Option<String> {
    let digits =
        ["st", "nd", "rd", "th"].iter().find_map(|it| word.strip_suffix(it)).unwrap_or(word);
    let spelt = ORDINALS.iter().position(|it| *it == word).map(|place| place + 1);
    let number = digits.parse::<usize>().ok().or(spelt).filter(|it| (1..40).contains(it))?;
    let units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number % 10];
    Some("x".repeat(number / 10) + units)
}

pub(super) fn is_numeral(word: &str) -> bool {
    roman(word).is_some() || word.chars().all(|letter| "ivx".contains(letter))
}

/// A name as it is compared, so that "1st Corps" is "I Corps" and "Ney’s Corps" is "Ney Corps".
fn plain(name: &str) -> String {
    let name = key(&format!("{} ", deunicode::deunicode(name)).to_lowercase().replace("'s ", " "));
    let word = |word: &str| match word {
        "saint" => "st".into(),
        "korps" => "corps".into(),
        _ => roman(word).unwrap_or(word.into()),
    };
    name.split('-').filter(|word| *word != "the").map(word).collect::<Vec<_>>().join("-")
}

fn enter(index: &mut HashMap<String, Vec<usize>>, name: &str, place: usize) {
    let places = index.entry(plain(name)).or_default();
    if !places.contains(&place) {
        places.push(place);
    }
}

fn last_word(name: &str) -> String {
    name.rsplit(' ').next().unwrap_or(name).into()
}

impl<T: Copy + PartialEq> Names<T> {
    pub fn of(what: &'static str, all: impl Iterator<Item = (T, Vec<String>)>) -> Self {
        let all: Vec<_> = all.collect();
        let mut by_name = HashMap::new();
        for (place, (_, names)) in all.iter().enumerate() {
            names.iter().for_each(|name| enter(&mut by_name, name, place));
        }
        Self { what, all, by_name, by_nickname: HashMap::new() }
    }

    fn with_nicknames(mut self, nicknames: impl Fn(T) -> Vec<String>) -> Self {
        for (place, (thing, _)) in self.all.iter().enumerate() {
            nicknames(*thing).iter().for_each(|name| enter(&mut self.by_nickname, name, place));
        }
        self
    }

    /// All that go by a name. An id is only ever one thing's.
    pub fn matching(&self, typed: &str) -> Vec<T> {
        self.bearers(typed).into_iter().map(|(thing, _)| *thing).collect()
    }

    fn bearers(&self, typed: &str) -> Vec<&(T, Vec<String>)> {
        let wanted = plain(typed);
        let mut name = &*wanted;
        let places = loop {
            let found = self.by_name.get(name).or(self.by_nickname.get(name));
            match name.split_once('-') {
                Some((title, rest)) if found.is_none() && TITLES.contains(&title) => name = rest,
                _ => break found.filter(|_| !name.is_empty()),
            }
        };
        let bearers: Vec<_> = places.into_iter().flatten().map(|place| &self.all[*place]).collect();
        let id = typed.trim().to_lowercase();
        let by_id = bearers.iter().find(|(_, names)| names.last() == Some(&id));
        by_id.map_or(bearers.clone(), |only| vec![*only])
    }

    /// The one thing that goes by a name. Unlike [`Self::find`], it spends no time on a miss.
    pub fn get(&self, typed: &str) -> Option<T> {
        match self.bearers(typed)[..] {
            [(only, _)] => Some(*only),
            _ => None,
        }
    }

    pub fn find(&self, typed: &str) -> Result<T, Misreading> {
        let wanted = plain(typed);
        match &self.bearers(typed)[..] {
            _ if wanted.is_empty() => Err(Misreading::Unnamed(self.what)),
            [(only, _)] => Ok(*only),
            [] => {
                let mut known: Vec<_> = self.by_name.keys().map(String::as_str).collect();
                known.sort();
                let spelt = |near| {
                    let names = &self.all[self.by_name[near][0]].1;
                    names
                        .iter()
                        .rfind(|name| plain(name) == near && names.last() != Some(name))
                        .or(names.last())
                        .cloned()
                };
                let near = nearest(&wanted, known).and_then(spelt);
                Err(Unknown { what: self.what.into(), typed: typed.trim().into(), near }.into())
            }
            several => {
                let ids: Vec<_> = several.iter().filter_map(|it| it.1.last().cloned()).collect();
                Err(Misreading::Ambiguous { typed: typed.trim().into(), ids })
            }
        }
    }

    /// The first of a thing's names that nothing else has.
    pub fn own_name(&self, thing: T) -> Option<&str> {
        let (_, names) = self.all.iter().find(|it| it.0 == thing)?;
        names.iter().map(String::as_str).find(|name| self.get(name) == Some(thing))
    }
}

impl<T: Copy + PartialEq + Into<Id>> Names<T> {
    pub fn named(board: Board, what: &'static str, ids: impl Iterator<Item = T>) -> Self {
        Self::of(what, ids.map(|id| (id, vec![board.name(id).into(), board.slug(id).into()])))
    }
}

impl Names<SeatId> {
    pub fn seats(board: Board) -> Self {
        let power = |seat| board.name(board.the::<Seat>(seat).power).to_owned();
        Self::named(board, "seat", board.ids::<Seat>())
            .with_nicknames(|seat| vec![last_word(board.name(seat)), power(seat)])
    }
}

impl Names<PowerId> {
    pub fn powers(board: Board) -> Self {
        Self::named(board, "power", board.ids::<Power>())
            .with_nicknames(|power| vec![last_word(board.name(power))])
    }
}

impl Names<NationId> {
    pub fn nations(board: Board) -> Self {
        Self::named(board, "country", board.ids::<Character>())
            .with_nicknames(|nation| vec![last_word(board.name(nation))])
    }
}

impl Names<ProvinceId> {
    pub fn places(board: Board) -> Self {
        Self::named(board, "place", board.ids::<Province>())
    }
}

impl Names<PieceId> {
    /// Each by its own name, its commander's, or both, and with its country's before it.
    pub fn pieces(board: Board, pieces: impl Iterator<Item = PieceId>) -> Self {
        let own = |piece| match board.has::<Dummy>(piece) {
            true => words::short(board, piece),
            false => board.formation(piece).map_or(board.name(piece), |it| &it.name),
        };
        let names = |piece| {
            let nation = board.nation_of(piece);
            let short = words::short(board, piece);
            let mut names = vec![short.into(), words::piece(board, piece), own(piece).into()];
            let adjective = board.get::<Character>(nation).map(|it| &*it.adjective);
            let countries = adjective.into_iter().chain([board.name(nation)]);
            names.extend(countries.map(|country| format!("{country} {}", own(piece))));
            names.push(board.slug(piece).into());
            (piece, names)
        };
        let nicknames = |piece| {
            let bare = own(piece).strip_suffix(" Corps").unwrap_or(own(piece));
            let short = words::short(board, piece);
            let mut nicknames = vec![bare.into(), format!("{bare} Corps"), format!("Corps {bare}")];
            // "Canto" for "Canto d’Irles’s Corps", and "Guard" for "Imperial Guard".
            let parts =
                [bare.split(' ').next().filter(|_| bare.ends_with("’s")), bare.rsplit(' ').next()];
            nicknames.extend(
                parts.into_iter().flatten().filter(|part| *part != "Army").map(String::from),
            );
            if board.has::<Leader>(piece) || board.has::<Commander>(piece) {
                nicknames.push(last_word(short));
                nicknames.extend(["corps", "army", "command"].map(|it| format!("{short} {it}")));
            }
            nicknames
        };
        Self::of("command", pieces.map(names)).with_nicknames(nicknames)
    }
}
