//! The orders of a naval war as text: `sail france-fleet-1 off:malta attack`.

use crate::engine::Board;
use crate::model::{
    Berth, Character, Factors, Fleet, Location, PieceId, Power, Province, SeaOrder, Watch, unknown,
};
use crate::report::Misreading;
use crate::report::notation::find;
use crate::report::orders::in_turn::notation::number;

/// Each verb, with how it is used.
pub const VERBS: [(&str, &str); 13] = [
    ("sail", "sail FLEET... PORT|ZONE|off:PORT [attack]"),
    ("embark", "embark PIECE FLEET"),
    ("disembark", "disembark PIECE"),
    ("engage", "engage FLEET ask|always|stronger|never"),
    ("gale", "gale PORT ZONE"),
    ("ships", "ships FROM TO N, each a fleet or the first a yard"),
    ("lay-up", "lay-up FLEET N"),
    ("commission", "commission NATION PORT"),
    ("hulk", "hulk FLEET N"),
    ("burn", "burn YARD"),
    ("hand-over", "hand-over YARD ALLY"),
    ("intercept", "intercept FLEET..."),
    ("haven", "haven PORT"),
];

const STATION: &str = "off:";

pub fn write(board: Board, order: &SeaOrder) -> String {
    let all =
        |fleets: &[PieceId]| fleets.iter().map(|it| board.slug(*it)).collect::<Vec<_>>().join(" ");
    match *order {
        SeaOrder::Sail { ref fleets, to, attack } => {
            let off = if matches!(to, Berth::Station(_)) { STATION } else { "" };
            format!(
                "sail {} {off}{}{}",
                all(fleets),
                board.slug(to.province()),
                if attack { " attack" } else { "" }
            )
        }
        SeaOrder::Embark { piece, fleet } => format!("embark {}", all(&[piece, fleet])),
        SeaOrder::Disembark(piece) => format!("disembark {}", board.slug(piece)),
        SeaOrder::Watch(fleet, watch) => format!("engage {} {}", board.slug(fleet), watch.word()),
        SeaOrder::Gale { port, to } => format!("gale {} {}", board.slug(port), board.slug(to)),
        SeaOrder::Shift { from, to: Some(to), ships } => {
            format!("ships {} {ships}", all(&[from, to]))
        }
        SeaOrder::Shift { from, to: None, ships } => format!("lay-up {} {ships}", board.slug(from)),
        SeaOrder::Commission { nation, at } => {
            format!("commission {} {}", board.slug(nation), board.slug(at))
        }
        SeaOrder::Hulk(from, ships) => format!("hulk {} {ships}", board.slug(from)),
        SeaOrder::Burn(yard) => format!("burn {}", board.slug(yard)),
        SeaOrder::Give(yard, to) => format!("hand-over {} {}", board.slug(yard), board.slug(to)),
        SeaOrder::Intercept(ref fleets) => format!("intercept {}", all(fleets)),
        SeaOrder::Haven(port) => format!("haven {}", board.slug(port)),
    }
}

/// None if the words are not shaped like any of these orders.
pub fn read(board: Board, words: &[&str]) -> Result<Option<SeaOrder>, Misreading> {
    let province = |id: &str| find::<Province>(board, "port or sea zone", id);
    let piece = |id: &str| find::<Location>(board, "piece on the map", id);
    let fleets = |words: &[&str]| -> Result<Vec<_>, Misreading> {
        let named = words
            .iter()
            .flat_map(|word| word.split(','))
            .filter(|word| !["", "to", "off"].contains(word));
        named.map(|id| find::<Fleet>(board, "fleet", id)).collect()
    };
    let sail = |named: &[&str], to: &str, attack| -> Result<_, Misreading> {
        let at = province(to.trim_start_matches(STATION))?;
        let to = match to.starts_with(STATION) || named.last() == Some(&"off") {
            true => Berth::Station(at),
            false if board.is_sea(at) => Berth::Sea(at),
            false => Berth::Port(at),
        };
        Ok(SeaOrder::Sail { fleets: fleets(named)?, to, attack })
    };
    Ok(Some(match *words {
        ["sail", ref named @ .., to, "attack"] if !named.is_empty() => sail(named, to, true)?,
        ["sail", ref named @ .., to] if !named.is_empty() => sail(named, to, false)?,
        ["embark", it, fleet] | ["embark", it, "on", fleet] => {
            SeaOrder::Embark { piece: piece(it)?, fleet: piece(fleet)? }
        }
        ["disembark", it] => SeaOrder::Disembark(piece(it)?),
        ["engage", fleet, when] => {
            let watch = Watch::ALL.into_iter().find(|watch| watch.word() == when);
            let watch = watch
                .ok_or_else(|| unknown("standing order", when, Watch::ALL.map(Watch::word)))?;
            SeaOrder::Watch(piece(fleet)?, watch)
        }
        ["gale", port, to] => SeaOrder::Gale { port: province(port)?, to: province(to)? },
        ["ships", from, to, ships] | ["ships", from, "to", to, ships] => SeaOrder::Shift {
            from: piece(from)?,
            to: Some(piece(to)?),
            ships: Factors(number(ships)?),
        },
        ["lay-up", from, ships] => {
            SeaOrder::Shift { from: piece(from)?, to: None, ships: Factors(number(ships)?) }
        }
        ["commission", nation, at] => SeaOrder::Commission {
            nation: find::<Character>(board, "nation", nation)?,
            at: province(at)?,
        },
        ["hulk", from, ships] => SeaOrder::Hulk(piece(from)?, Factors(number(ships)?)),
        ["hand-over", yard, to] | ["hand-over", yard, "to", to] => {
            SeaOrder::Give(piece(yard)?, find::<Power>(board, "power", to)?)
        }
        ["burn", yard] => SeaOrder::Burn(piece(yard)?),
        ["intercept", ref named @ ..] if !named.is_empty() => SeaOrder::Intercept(fleets(named)?),
        ["haven", port] => SeaOrder::Haven(province(port)?),
        _ => return Ok(None),
    }))
}
