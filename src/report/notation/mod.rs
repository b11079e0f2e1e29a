//! Orders as text that a person can type: `march ney champagne with napoleon`.

mod write;

pub use write::write;

use super::{blocks, diplomacy, hex_field, land, naval, regimes};
use crate::engine::Board;
use crate::model::*;

/// Each verb, with how it is used.
const VERBS: [(&str, &str); 17] = [
    ("pass", "pass"),
    ("adjourn", "adjourn"),
    ("ride", "ride LEADER PROVINCE"),
    ("march", "march COMMAND PROVINCE [with LEADER]"),
    ("contest", "contest"),
    ("withdraw", "withdraw"),
    ("retreat", "retreat COMMAND PROVINCE"),
    ("dice", "dice"),
    ("table", "table"),
    ("hexes", "hexes"),
    ("field", "field FIELD"),
    ("build", "build WORK"),
    ("objectives", "objectives TEXT; TEXT; TEXT"),
    ("result", "result [attacker:N=1]... [defender:N=1]... [COMMAND.N=LOST]..."),
    ("figures", "figures COMMAND.N"),
    ("morale", "morale COMMAND.N"),
    ("promote", "promote COMMAND.N"),
];

pub(super) const ROLES: [&str; 2] = ["attacker", "defender"];

pub fn starts_with_verb(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    VERBS
        .iter()
        .chain(&land::notation::VERBS)
        .chain(&blocks::notation::VERBS)
        .chain(&regimes::notation::VERBS)
        .chain(&hex_field::notation::VERBS)
        .chain(&naval::notation::VERBS)
        .chain(&diplomacy::notation::VERBS)
        .any(|(verb, _)| first.eq_ignore_ascii_case(verb))
}

/// `ney.3` for the third unit of that command.
pub fn unit(board: Board, UnitId(corps, place): UnitId) -> String {
    format!("{}.{}", board.slug(corps), u32::from(place) + 1)
}

/// `attacker:2` for that side's second token.
pub fn token(side: usize, place: u8) -> String {
    format!("{}:{}", ROLES[side], u32::from(place) + 1)
}

/// Reads an order in any letter case. Whether it is legal is for the rules to say.
pub fn read(board: Board, text: &str) -> Result<Order, String> {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let corps = |id| find::<Corps>(board, "command", id);
    let leader = |id| find::<Leader>(board, "leader", id);
    let province = |id| find::<Province>(board, "province", id);
    let take_loss = |id, option| Ok(Order::TakeLoss { unit: read_unit(board, id)?, option });
    let listed = |what, id: &str, known: Vec<&Text>| match known
        .iter()
        .copied()
        .find(|known| known.as_ref() == id)
    {
        Some(known) => Ok((**known).clone()),
        None => Err(unknown(what, id, known.iter().map(|known| &****known))),
    };
    let (tables, hex_battle) = (board.unit_tables().into_iter(), board.ids::<HexBattle>().next());
    if let Some(order) =
        hex_battle.map_or(Ok(None), |_| hex_field::notation::read(board, &words))?
    {
        return Ok(order.into());
    }
    if let Some(order) =
        board.land_tables().map_or(Ok(None), |_| land::notation::read(board, &words))?
    {
        return Ok(order);
    }
    if let Some(order) =
        board.sea_tables().map_or(Ok(None), |_| naval::notation::read(board, &words))?
    {
        return Ok(order.into());
    }
    if let Some(order) =
        board.politics().map_or(Ok(None), |_| diplomacy::notation::read(board, &words))?
    {
        return Ok(order.into());
    }
    if let Some(order) =
        board.block_tables().map_or(Ok(None), |_| blocks::notation::read(board, &words))?
    {
        return Ok(order);
    }
    if let Some(order) =
        board.regime_tables().map_or(Ok(None), |_| regimes::notation::read(board, &words))?
    {
        return Ok(order);
    }
    let regime_verbs =
        regimes::notation::VERBS.into_iter().filter(|_| board.regime_tables().is_some());
    let block_verbs =
        blocks::notation::VERBS.into_iter().filter(|_| board.block_tables().is_some());
    let political_verbs =
        diplomacy::notation::VERBS.into_iter().filter(|_| board.politics().is_some());
    let sea_verbs = naval::notation::VERBS.into_iter().filter(|_| board.sea_tables().is_some());
    let land_verbs = land::notation::VERBS.into_iter().filter(|_| board.land_tables().is_some());
    let verbs = hex_field::notation::VERBS
        .into_iter()
        .filter(|_| hex_battle.is_some())
        .chain(block_verbs)
        .chain(regime_verbs)
        .chain(VERBS)
        .chain(land_verbs)
        .chain(sea_verbs)
        .chain(political_verbs);
    match words[..] {
        ["pass"] => Ok(Order::Pass),
        ["adjourn"] => Ok(Order::Adjourn),
        ["rest", months] => land::notation::number(months).map(Order::Rest),
        ["ride", who, to] | ["ride", who, "to", to] => {
            Ok(Order::Ride { leader: leader(who)?, to: province(to)? })
        }
        ["march", who, to] | ["march", who, "to", to] => {
            Ok(Order::March { corps: corps(who)?, to: province(to)?, with: None })
        }
        ["march", who, to, "with", with] | ["march", who, "to", to, "with", with] => {
            Ok(Order::March { corps: corps(who)?, to: province(to)?, with: Some(leader(with)?) })
        }
        ["contest"] => Ok(Order::Declare(Stance::Contest)),
        ["withdraw"] => Ok(Order::Declare(Stance::Withdraw)),
        ["retreat", who, to] | ["retreat", who, "to", to] => {
            Ok(Order::Retreat { corps: corps(who)?, to: province(to)? })
        }
        ["dice"] => Ok(Order::Settle(Method::Dice)),
        ["hexes"] => Ok(Order::Settle(Method::Hexes)),
        ["table"] => Ok(Order::Settle(Method::Table)),
        ["field", id] => {
            listed("field", id, tables.flat_map(|it| &it.fields).map(|it| &it.id).collect())
                .map(Order::Field)
        }
        ["build", id] if board.regime_tables().is_none() => {
            listed("work", id, tables.flat_map(|it| &it.works).map(|it| &it.id).collect())
                .map(Order::Build)
        }
        ["objectives", _, ..] => {
            let (_, texts) = text.trim().split_once(char::is_whitespace).unwrap_or_default();
            Ok(Order::Objectives(
                texts.trim_end_matches(';').split(';').map(|text| text.trim().into()).collect(),
            ))
        }
        ["result", ref fields @ ..] if board.block_kinds().next().is_none() => {
            read_result(board, fields)
        }
        ["figures", id] => take_loss(id, LossOption::Figures),
        ["morale", id] => take_loss(id, LossOption::Morale),
        ["promote", id] => read_unit(board, id).map(Order::Promote),
        [] => Err("the order is empty".into()),
        [first, ..] => Err(match verbs.clone().find(|(verb, _)| *verb == first) {
            Some((_, usage)) => format!("write that order as: {usage}"),
            None => unknown("order", first, verbs.map(|(verb, _)| verb)),
        }),
    }
}

/// The carrier of a fact that has this id.
pub fn find<T: Fact>(board: Board, what: &str, slug: &str) -> Result<T::Of, String> {
    board
        .find::<T>(slug)
        .ok_or_else(|| unknown(what, slug, board.ids::<T>().map(|id| board.slug(id))))
}

fn read_place(number: &str) -> Option<u8> {
    number.parse::<u8>().ok()?.checked_sub(1)
}

fn read_unit(board: Board, text: &str) -> Result<UnitId, String> {
    let parts = text.split_once('.').and_then(|(corps, number)| Some((corps, read_place(number)?)));
    let (corps, place) =
        parts.ok_or(format!("\"{text}\" is not a unit; write COMMAND.N, counting from 1"))?;
    Ok(UnitId(find::<Corps>(board, "command", corps)?, place))
}

fn read_result(board: Board, fields: &[&str]) -> Result<Order, String> {
    let mut result = TableResult::default();
    for (place, field) in fields.iter().enumerate() {
        let parts =
            field.split_once('=').and_then(|(name, value)| Some((name, value.parse().ok()?)));
        let (name, value) =
            parts.ok_or(format!("\"{field}\" is not NAME=NUMBER, with a whole number"))?;
        if fields[..place].iter().any(|earlier| earlier.split('=').next() == Some(name)) {
            return Err(format!("\"{name}\" is given twice"));
        }
        let Some((role, number)) = name.split_once(':') else {
            result.losses.push((read_unit(board, name)?, Figures(value)));
            continue;
        };
        let side = ROLES
            .iter()
            .position(|known| *known == role)
            .ok_or_else(|| unknown("side", role, ROLES))?;
        match (read_place(number), value) {
            (Some(_), 0) => {}
            (Some(token), 1) => result.gained[side].push(token),
            _ => {
                return Err(format!(
                    "\"{field}\": count tokens from 1, and give 1 for gained or 0 for not"
                ));
            }
        }
    }
    Ok(Order::Result(Box::new(result)))
}
