//! Rulings as text that an umpire can type, and as the log tells them.

use super::names::Names;
use super::recount;
use crate::engine::Board;
use crate::model::{
    BadValue, Bearer, Complement, Corps, Figures, Gauges, Id, Leader, Piece, Relation, Ruling,
    Seat, Threshold, unknown,
};
use crate::report::Misreading;
use crate::report::forces::{blocks, factors, vocabulary};

use crate::report::orders::in_turn::notation::number;
use crate::report::words::{self, count, signed};

pub const USAGE: [&str; 15] = [
    "move PIECE PROVINCE",
    "strength PIECE WHAT=N..., where WHAT is a unit’s number, a type of troops or a block",
    "rating HQ N",
    "stock POWER TOWN N",
    "points POWER [-]N",
    "money POWER N",
    "owner PROVINCE POWER",
    "gauge GAUGE BEARER N",
    "treaty POWER POWER war|peace|alliance",
    "seat SEAT computer|PLAYER-NUMBER",
    "back LOG-STEP",
    "threshold ODDS|off",
    "absent SEAT BATTLE",
    "night BATTLE",
    "extra-night BATTLE",
];

fn decimal<T: TryFrom<f64, Error = BadValue>>(word: &str) -> Result<T, Misreading> {
    let number = word.parse::<f64>().map_err(|_| Misreading::IsNot(word.into(), "a number"))?;
    Ok(number.try_into()?)
}

/// Two names that follow one another, with or without a word between them. The fault is the second's,
/// if there is any way to read the first.
fn pair<A, B>(
    words: &[&str],
    first: impl Fn(&[&str]) -> Result<A, Misreading>,
    second: impl Fn(&[&str]) -> Result<B, Misreading>,
) -> Result<(A, B), Misreading> {
    let is_link = |word: &&str| ["to", "and", "at", "from", "with", "of"].contains(word);
    let mut cause = None;
    for cut in (1..words.len()).rev() {
        let Ok(one) = first(&words[..cut]) else { continue };
        let rest = &words[cut..];
        match second(&rest[usize::from(rest.len() > 1 && is_link(&rest[0]))..]) {
            Ok(other) => return Ok((one, other)),
            Err(fault) => _ = cause.get_or_insert(fault),
        }
    }
    let cut = words.iter().rposition(is_link).unwrap_or(words.len() - 1);
    Err(cause.or_else(|| first(&words[..cut]).err()).unwrap_or(Misreading::Empty))
}

/// Anything in it may go by its name or by its id.
pub fn read(board: Board, text: &str) -> Result<Ruling, Misreading> {
    let lower = text.to_lowercase();
    let words: Vec<_> = lower.split_whitespace().filter(|word| *word != "to").collect();
    let on_map = board.ids::<Piece>().filter(|piece| board.place(*piece).is_some());
    let pieces = Names::pieces(board, on_map);
    let places = Names::places(board);
    let place = |name: &[&str]| places.find(&name.join(" "));
    let seat = |name: &[&str]| Names::seats(board).find(&name.join(" "));
    let power = |name: &[&str]| Names::powers(board).find(&name.join(" "));
    let piece = |name: &[&str]| {
        let name = name.join(" ");
        board.find::<Piece>(&name).map_or_else(|| pieces.find(&name), Ok)
    };
    let counted = |field: &&str| {
        let (what, count) =
            field.split_once('=').ok_or(Misreading::IsNot(field.to_string(), "WHAT=NUMBER"))?;
        Ok(((vocabulary(board).read_part)(board, what)?, number(count)?))
    };
    let two = |names: &[&str]| names.len() > 1;
    Ok(match words[..] {
        ["move", ref names @ ..] if two(names) => {
            let (piece, to) = pair(names, piece, place)?;
            Ruling::Move { piece, to }
        }
        ["strength", ref rest @ ..] if two(rest) => {
            let first_count = rest.iter().position(|word| word.contains('='));
            let (name, fields) = rest.split_at(first_count.unwrap_or(rest.len() - 1));
            let counts = fields.iter().map(counted).collect::<Result<Vec<_>, Misreading>>()?;
            Ruling::Strength { piece: piece(name)?, to: recount(board, piece(name)?, &counts)? }
        }
        ["rating", ref hq @ .., to] if !hq.is_empty() => {
            Ruling::Rating { hq: piece(hq)?, to: number(to)? }
        }
        ["stock", ref names @ .., points] if two(names) => {
            let (power, at) = pair(names, power, place)?;
            Ruling::Stock { power, at, points: number(points)? }
        }
        ["points", ref of @ .., by] if !of.is_empty() => {
            Ruling::Points { power: power(of)?, by: number(by)? }
        }
        ["money", ref of @ .., to] if !of.is_empty() => {
            Ruling::Money { power: power(of)?, to: decimal(to)? }
        }
        ["owner", ref names @ ..] if two(names) => {
            let (at, to) = pair(names, place, power)?;
            Ruling::Owner { at, to }
        }
        ["gauge", ref names @ .., to] if two(names) => {
            let all = &board.global::<Gauges>().0;
            let rows = all
                .iter()
                .enumerate()
                .map(|(row, it)| (row, vec![it.name.to_string(), it.id.to_string()]));
            let gauges = Names::of("gauge", rows);
            let row = |name: &[&str]| gauges.find(&name.join(" "));
            let gauge = &all[pair(names, row, |_| Ok(()))?.0];
            let bearer = |name: &[&str]| match gauge.of {
                Bearer::Corps => piece(name).map(Id::from),
                Bearer::Power => power(name).map(Id::from),
                Bearer::Province => place(name).map(Id::from),
                Bearer::Seat => seat(name).map(Id::from),
            };
            Ruling::Gauge {
                gauge: (*gauge.id).clone(),
                of: pair(names, row, bearer)?.1,
                to: number(to)?,
            }
        }
        ["treaty", ref names @ .., word] if two(names) => {
            let relation = Relation::ALL.into_iter().find(|it| it.word() == word);
            let relation = relation
                .ok_or_else(|| unknown("treaty", word, Relation::ALL.map(Relation::word)))?;
            Ruling::Treaty { powers: pair(names, power, power)?.into(), relation }
        }
        ["seat", ref name @ .., "computer"] => Ruling::Seat { seat: seat(name)?, person: None },
        ["seat", ref name @ .., "player", player] | ["seat", ref name @ .., player]
            if !name.is_empty() =>
        {
            let person = number::<u8>(player)?
                .checked_sub(1)
                .filter(|it| usize::from(*it) < board.ids::<Seat>().count());
            Ruling::Seat {
                seat: seat(name)?,
                person: Some(person.ok_or(Misreading::NoSuchPlayer)?),
            }
        }
        ["back", step] => Ruling::Back { step: number(step)? },
        ["threshold", "off"] => Ruling::Threshold(Threshold::Never),
        ["threshold", odds] | ["threshold", odds, "1"] => {
            Ruling::Threshold(Threshold::At(decimal(odds.trim_end_matches(":1"))?))
        }
        ["absent", ref names @ ..] if two(names) => {
            let (seat, at) = pair(names, seat, place)?;
            Ruling::Absent { seat, at, excused: Vec::new() }
        }
        ["night", ref at @ ..] if !at.is_empty() => Ruling::Night(place(at)?),
        ["extra-night", ref at @ ..] | ["extra", "night", ref at @ ..] if !at.is_empty() => {
            Ruling::ExtraNight(place(at)?)
        }
        _ => {
            let first = words.first().copied().unwrap_or_default();
            let verb = |usage: &&'static str| usage.split(' ').next().unwrap_or_default();
            return Err(match USAGE.iter().find(|usage| verb(usage) == first) {
                Some(usage) => Misreading::RulingUsage(usage),
                None => Misreading::NoSuchRuling(
                    unknown("ruling", first, USAGE.iter().map(verb)),
                    USAGE.each_ref().map(verb).join(", "),
                ),
            });
        }
    })
}

/// What the umpire does, to follow "The umpire".
pub fn describe(board: Board, ruling: &Ruling) -> String {
    // Garrisons and depots pass, and others take their ids.
    let who = |piece| {
        if board.has::<Corps>(piece) || board.has::<Leader>(piece) {
            words::piece(board, piece)
        } else {
            "a fleet, garrison or depot".into()
        }
    };
    match *ruling {
        Ruling::Move { piece, to } => {
            format!("moves {} to {}", who(piece), words::place(board, to))
        }
        Ruling::Strength { piece, ref to } => {
            let strength = match to {
                Complement::Troops(troops) => factors::troops(*troops),
                Complement::Blocks(all) => blocks::blocks(board, all),
                Complement::Units(units) => {
                    let figures = units.iter().map(|it| it.1.figures).filter(|it| it.0 > 0);
                    format!(
                        "{} in {}",
                        words::troops(board, figures.clone().sum::<Figures>()),
                        count(figures.count(), "unit")
                    )
                }
            };
            format!("sets {} at {strength}", who(piece))
        }
        Ruling::Rating { hq, to } => format!("rates {} at {to}", who(hq)),
        Ruling::Stock { power, at, points } => format!(
            "leaves {} {} at {}",
            board.name(power),
            count(points, "logistics point"),
            board.name(at)
        ),
        Ruling::Points { power, by } => {
            format!("gives {} {} to its points", board.name(power), signed(by.into()))
        }
        Ruling::Money { power, to } => {
            format!("sets the treasury of {} at {to}", board.name(power))
        }
        Ruling::Owner { at, to } => format!("gives {} to {}", board.name(at), board.name(to)),
        Ruling::Gauge { ref gauge, of, to } => {
            let row = board.global::<Gauges>().0.iter().find(|it| *it.id == *gauge);
            let bearer =
                if board.has::<Corps>(of.into()) { who(of.into()) } else { board.name(of).into() };
            format!("sets the {} of {bearer} at {to}", row.map_or(gauge, |row| &row.name))
        }
        Ruling::Treaty { powers, relation } => {
            let [one, other] = powers.map(|power| board.name(power));
            format!("declares {} between {one} and {other}", relation.word())
        }
        Ruling::Seat { seat, person } => {
            format!(
                "hands {} to {}",
                board.name(seat),
                person.map_or("the computer".into(), |it| format!("player {}", u32::from(it) + 1))
            )
        }
        Ruling::Back { step } => format!("takes the game back to before step {step} of the log"),
        Ruling::Threshold(Threshold::At(odds)) => {
            format!("sends battles of {odds} to 1 or worse to the dice")
        }
        Ruling::Threshold(Threshold::Never) => "lets any battle go to the table".into(),
        Ruling::Threshold(Threshold::AsWritten) => {
            "restores the scenario’s odds for lopsided battles".into()
        }
        Ruling::Absent { at, seat, .. } => {
            format!("finds {} absent from the battle of {}", board.name(seat), board.name(at))
        }
        Ruling::Night(at) => format!("closes a night’s play at {}", board.name(at)),
        Ruling::ExtraNight(at) => format!("allows the battle of {} one more night", board.name(at)),
    }
}
