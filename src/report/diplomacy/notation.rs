//! Political orders as text: `declare naples`, `demand cede tyrol`.

use crate::engine::Board;
use crate::model::{
    Act, CampaignPoints, Career, Character, Clause, Deal, Diplomacy, Location, Measure, Money,
    Policy, Power, PowerId, Province, Region, Term, unknown,
};
use crate::report::Misreading;
use crate::report::notation::find;
use crate::report::orders::in_turn::notation::number;

/// Each verb, with how it is used.
pub const VERBS: [(&str, &str); 20] = [
    ("declare", "declare POWER|STATE"),
    ("summon", "summon ALLY ENEMY"),
    ("offer", "offer POWER alliance|peace|settlement"),
    ("surrender", "surrender POWER [without TERM]"),
    ("break", "break POWER"),
    ("free", "free STATE"),
    ("adopt", "adopt POWER access|supply|combine|embargo|search"),
    ("repeal", "repeal POWER access|supply|combine|embargo|search"),
    ("lend", "lend POWER MONEY"),
    ("decree", "decree tax|conscript|largesse|furlough"),
    ("subtract", "subtract POWER"),
    ("cede", "cede REGION POWER"),
    ("create", "create STATE"),
    ("bid", "bid POWER POINTS"),
    ("drop", "drop ORDER, for one that is planned"),
    ("demand", "demand peace POWER, or at the peace table demand TERM [REGION|PIECE]"),
    ("waive", "waive TERM [REGION|PIECE]"),
    ("hulk-at", "hulk-at PORT"),
    ("accept", "accept"),
    ("refuse", "refuse"),
];

const DEALS: [(&str, Deal); 3] =
    [("alliance", Deal::Alliance), ("peace", Deal::Peace), ("settlement", Deal::Settlement)];

/// The lesser clauses, and the harsh ones, by their numbers.
const TERMS: [[&str; 9]; 2] = [
    [
        "disband",
        "truce",
        "indemnity",
        "auxiliary",
        "marriage",
        "embargo",
        "cede",
        "immunity",
        "liability",
    ],
    [
        "dismiss",
        "long-truce",
        "tribute",
        "annex",
        "access",
        "exile",
        "share",
        "dissolve",
        "restore",
    ],
];

fn clause_word(Clause { harsh, number }: Clause) -> &'static str {
    TERMS[usize::from(harsh)].get(usize::from(number).wrapping_sub(1)).copied().unwrap_or_default()
}

pub fn write_act(board: Board, act: Act) -> String {
    let slug = |power: PowerId| board.slug(power);
    match act {
        Act::War(nation) => format!("declare {}", board.slug(nation)),
        Act::Call { ally, against } => format!("summon {} {}", slug(ally), slug(against)),
        Act::Offer(to, deal) => format!(
            "offer {} {}",
            slug(to),
            DEALS.iter().find(|it| it.1 == deal).map_or("", |it| it.0)
        ),
        Act::Surrender { to, struck: None } => format!("surrender {}", slug(to)),
        Act::Surrender { to, struck: Some(number) } => format!(
            "surrender {} without {}",
            slug(to),
            clause_word(Clause { harsh: false, number })
        ),
        Act::Demand(of) => format!("demand peace {}", slug(of)),
        Act::Break(with) => format!("break {}", slug(with)),
        Act::Free(state) => format!("free {}", board.slug(state)),
        Act::Adopt(to, policy) => format!("adopt {} {}", slug(to), policy.word()),
        Act::Repeal(to, policy) => format!("repeal {} {}", slug(to), policy.word()),
        Act::Lend(to, money) => format!("lend {} {money}", slug(to)),
        Act::Measure(measure) => format!("decree {}", measure.word()),
        Act::Subtract(from) => format!("subtract {}", slug(from)),
        Act::Cede(region, to) => format!("cede {} {}", board.slug(region), slug(to)),
        Act::Create(state) => format!("create {}", board.slug(state)),
        Act::Bid(on, points) => format!("bid {} {points}", slug(on)),
    }
}

pub fn write_term(board: Board, term: Term) -> String {
    let word = clause_word(term.clause());
    match term {
        Term::Cede(region) | Term::Annex(region) => format!("{word} {}", board.slug(region)),
        Term::Dismiss(piece) | Term::Exile(piece) => format!("{word} {}", board.slug(piece)),
        _ => word.into(),
    }
}

pub fn write(board: Board, order: Diplomacy) -> String {
    match order {
        Diplomacy::Plan(act) => write_act(board, act),
        Diplomacy::Drop(act) => format!("drop {}", write_act(board, act)),
        Diplomacy::Demand(term) => format!("demand {}", write_term(board, term)),
        Diplomacy::Waive(term) => format!("waive {}", write_term(board, term)),
        Diplomacy::Port(port) => format!("hulk-at {}", board.slug(port)),
        Diplomacy::Accept => "accept".into(),
        Diplomacy::Refuse => "refuse".into(),
    }
}

/// None if the words are not shaped like any of these orders.
pub fn read(board: Board, words: &[&str]) -> Result<Option<Diplomacy>, Misreading> {
    Ok(match *words {
        ["accept"] => Some(Diplomacy::Accept),
        ["refuse"] => Some(Diplomacy::Refuse),
        ["hulk-at", port] => Some(Diplomacy::Port(find::<Province>(board, "port", port)?)),
        ["demand", "peace", ..] => read_act(board, words)?.map(Diplomacy::Plan),
        ["demand", ref term @ ..] => read_term(board, term)?.map(Diplomacy::Demand),
        ["waive", ref term @ ..] => read_term(board, term)?.map(Diplomacy::Waive),
        ["drop", ref act @ ..] => read_act(board, act)?.map(Diplomacy::Drop),
        _ => read_act(board, words)?.map(Diplomacy::Plan),
    })
}

fn pick<T: Copy, const N: usize>(
    what: &str,
    word: &str,
    known: [(&str, T); N],
) -> Result<T, Misreading> {
    known
        .iter()
        .find(|it| it.0 == word)
        .map(|it| it.1)
        .ok_or_else(|| unknown(what, word, known.map(|it| it.0)).into())
}

fn read_act(board: Board, words: &[&str]) -> Result<Option<Act>, Misreading> {
    let (power, nation) = (
        |id| find::<Power>(board, "power", id),
        |id| find::<Character>(board, "power or state", id),
    );
    let policy = |word| pick("policy", word, Policy::ALL.map(|it| (it.word(), it)));
    Ok(Some(match *words {
        ["declare", on] | ["declare", "war", on] | ["declare", "war", "on", on] => {
            Act::War(nation(on)?)
        }
        ["summon", ally, against] => Act::Call { ally: power(ally)?, against: power(against)? },
        ["offer", to, deal] => Act::Offer(power(to)?, pick("offer", deal, DEALS)?),
        ["surrender", to] => Act::Surrender { to: power(to)?, struck: None },
        ["surrender", to, "without", term] => {
            let numbered: [_; 9] = std::array::from_fn(|place| (TERMS[0][place], place as u8 + 1));
            Act::Surrender { to: power(to)?, struck: Some(pick("lesser term", term, numbered)?) }
        }
        ["demand", "peace", of] | ["demand", "peace", "of" | "from", of] => Act::Demand(power(of)?),
        ["break", with] => Act::Break(power(with)?),
        ["free", state] => Act::Free(nation(state)?),
        ["adopt", to, word] => Act::Adopt(power(to)?, policy(word)?),
        ["repeal", to, word] => Act::Repeal(power(to)?, policy(word)?),
        ["lend", to, sum] => {
            let money = sum.parse::<f64>().ok().and_then(|sum| Money::try_from(sum).ok());
            Act::Lend(
                power(to)?,
                money
                    .ok_or(Misreading::IsNot(sum.to_string(), "a sum of money, like 10 or 2.5"))?,
            )
        }
        ["decree", word] => {
            Act::Measure(pick("decree", word, Measure::ALL.map(|it| (it.word(), it)))?)
        }
        ["subtract", from] => Act::Subtract(power(from)?),
        ["cede", region, to] | ["cede", region, "to", to] => {
            Act::Cede(find::<Region>(board, "region", region)?, power(to)?)
        }
        ["create", state] => Act::Create(nation(state)?),
        ["bid", on, points] => Act::Bid(power(on)?, CampaignPoints(number(points)?)),
        _ => return Ok(None),
    }))
}

fn read_term(board: Board, words: &[&str]) -> Result<Option<Term>, Misreading> {
    let region = |id| find::<Region>(board, "region", id);
    Ok(match *words {
        ["cede", id] => Some(Term::Cede(region(id)?)),
        ["annex", id] => Some(Term::Annex(region(id)?)),
        ["dismiss", id] => Some(Term::Dismiss(find::<Location>(board, "piece on the map", id)?)),
        ["exile", id] => Some(Term::Exile(find::<Career>(board, "leader", id)?)),
        [word, ..] if !TERMS.as_flattened().contains(&word) => {
            return Err(unknown("term", word, TERMS.into_iter().flatten()).into());
        }
        [word] => Term::PLAIN.into_iter().find(|term| clause_word(term.clause()) == word),
        _ => None,
    })
}
