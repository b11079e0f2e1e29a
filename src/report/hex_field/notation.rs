//! Orders on the hex field as text: `play press-left`, `move c3 c4`, `attack c4 d5`.

use super::rules;
use crate::engine::Board;
use crate::model::{
    ATTACKER, Boon, BoonKind, CardKind, DEFENDER, FieldOrder, HexBattle, Spoil, unknown,
};
use crate::report::Misreading;
use crate::report::notation::ROLES;
use crate::report::orders::in_turn::notation::number;

/// Each verb, with how it is used.
pub const VERBS: [(&str, &str); 17] = [
    ("play", "play CARD"),
    ("discard", "discard CARD"),
    ("move", "move HEX HEX"),
    ("ride", "ride HEX HEX"),
    ("face", "face HEX HOUR"),
    ("reform", "reform HEX"),
    ("attack", "attack HEX HEX"),
    ("square", "square"),
    ("retire", "retire"),
    ("forestall", "forestall"),
    ("advance", "advance HEX"),
    ("rouse", "rouse"),
    ("ambush", "ambush"),
    ("glory", "glory replace CARD|bravery|heroic HEX|leader HEX|patrol|guerrillas|militia HEX"),
    ("spend", "spend SEAT replace|bravery|heroic|leader|patrol|guerrillas|militia"),
    ("capture", "capture SEAT trophy|general"),
    ("banners", "banners SEAT=N SEAT=N"),
];

const BOONS: [&str; 7] =
    ["replace", "bravery", "heroic", "leader", "patrol", "guerrillas", "militia"];
const SPOILS: [(&str, Spoil); 2] = [("trophy", Spoil::Trophy), ("general", Spoil::General)];

/// The commanders of the battle at hand.
fn seats(board: Board<'_>) -> [&str; 2] {
    let hex_battle = board.all::<HexBattle>().next();
    hex_battle.map_or(ROLES, |(_, hex_battle)| {
        hex_battle.armies.each_ref().map(|army| board.slug(army.seat))
    })
}

pub fn write(board: Board, order: FieldOrder) -> String {
    use FieldOrder::*;
    let card = |card| &**rules(board).card(card).id;
    let seat = |side: usize| seats(board)[side.min(DEFENDER)];
    match order {
        Play(it) => format!("play {}", card(it)),
        Discard(it) => format!("discard {}", card(it)),
        March(from, to) => format!("move {from} {to}"),
        Ride(from, to) => format!("ride {from} {to}"),
        Face(at, facing) => format!("face {at} {}", facing.hour()),
        Reform(at) => format!("reform {at}"),
        Attack(from, at) => format!("attack {from} {at}"),
        Square => "square".into(),
        Retire => "retire".into(),
        Forestall => "forestall".into(),
        Advance(to) => format!("advance {to}"),
        Rouse => "rouse".into(),
        Ambush => "ambush".into(),
        Spend(boon) => {
            let object = match boon {
                Boon::Replace(it) => format!(" {}", card(it)),
                Boon::Heroic(at) | Boon::Leader(at) | Boon::Militia(at) => format!(" {at}"),
                _ => String::new(),
            };
            format!("glory {}{object}", BOONS[boon.kind() as usize])
        }
        Note(side, boon) => format!("spend {} {}", seat(side), BOONS[boon as usize]),
        Capture(side, spoil) => format!("capture {} {}", seat(side), SPOILS[spoil as usize].0),
        Banners([first, second]) => {
            format!("banners {}={first} {}={second}", seat(ATTACKER), seat(DEFENDER))
        }
    }
}

/// None if it does not begin with one of these verbs.
pub fn read(board: Board, words: &[&str]) -> Result<Option<FieldOrder>, Misreading> {
    use FieldOrder::*;
    let Some((_, usage)) = VERBS.iter().find(|it| Some(&it.0) == words.first()) else {
        return Ok(None);
    };
    let among = |what, word: &str, known: &[&str]| {
        known
            .iter()
            .position(|it| *it == word)
            .ok_or_else(|| unknown(what, word, known.iter().copied()))
    };
    let cards: Vec<_> = rules(board).cards().map(|it| &**it.1.id).collect();
    let card =
        |words: &[&str]| among("card", &words.join("-"), &cards).map(|it| CardKind(it as u8));
    let side = |word: &str| among("seat in this battle", word, &seats(board));
    Ok(Some(match *words {
        ["play", ref name @ ..] if !name.is_empty() => Play(card(name)?),
        ["discard", ref name @ ..] if !name.is_empty() => Discard(card(name)?),
        ["move", from, to] | ["move", from, "to", to] => March(from.parse()?, to.parse()?),
        ["ride", from, to] | ["ride", from, "to", to] => Ride(from.parse()?, to.parse()?),
        ["face", at, hour] => Face(at.parse()?, number::<u8>(hour)?.try_into()?),
        ["reform", at] => Reform(at.parse()?),
        ["attack", from, at] => Attack(from.parse()?, at.parse()?),
        ["square"] => Square,
        ["retire"] => Retire,
        ["forestall"] => Forestall,
        ["advance", to] | ["advance", "to", to] => Advance(to.parse()?),
        ["rouse"] => Rouse,
        ["ambush"] => Ambush,
        ["glory", "replace", ref name @ ..] if !name.is_empty() => {
            Spend(Boon::Replace(card(name)?))
        }
        ["glory", "bravery"] => Spend(Boon::Bravery),
        ["glory", "heroic", at] => Spend(Boon::Heroic(at.parse()?)),
        ["glory", "leader", at] => Spend(Boon::Leader(at.parse()?)),
        ["glory", "patrol"] => Spend(Boon::Patrol),
        ["glory", "guerrillas"] => Spend(Boon::Guerrillas),
        ["glory", "militia", at] => Spend(Boon::Militia(at.parse()?)),
        ["spend", seat, boon] => {
            Note(side(seat)?, BoonKind::ALL[among("use of glory", boon, &BOONS)?])
        }
        ["capture", seat, spoil] => {
            Capture(side(seat)?, SPOILS[among("capture", spoil, &SPOILS.map(|it| it.0))?].1)
        }
        ["banners", first, second] => {
            let mut banners = [None; 2];
            for field in [first, second] {
                let (seat, won) = field.split_once('=').ok_or(Misreading::OrderUsage(usage))?;
                banners[side(seat)?] = Some(number(won)?);
            }
            let both =
                banners[ATTACKER].zip(banners[DEFENDER]).ok_or(Misreading::HalfTheBanners)?;
            Banners(both.into())
        }
        _ => return Err(Misreading::OrderUsage(usage)),
    }))
}
