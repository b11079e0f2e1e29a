//! The orders of a regime as text: `move france-4 ulm`, `give austria supply 50`.

use crate::engine::Board;
use crate::model::{
    Auxiliary, Block, Blocks, Card, Ceh, Corps, DEFENDER, Fleet, Footing, FrayResult, Gift, Order,
    Piece, PieceId, PoliticalPoints, Power, PowerId, Province, Quality, Rations, RegimeOrder,
};
use crate::report::Misreading;
use crate::report::notation::{ROLES, find};
use crate::report::orders::in_turn::notation::number;
use crate::report::orders::written::notation::{read_blocks, read_kind, write_block, write_blocks};
use crate::rules::forces::units;

/// Each verb, with how it is used.
pub const VERBS: [(&str, &str); 23] = [
    ("move", "move PIECE... PLACE"),
    ("attack", "attack PIECE... PLACE"),
    ("call-off", "call-off PLACE"),
    ("embark", "embark PIECE FLEET"),
    ("assign", "assign PIECE PIECE|new KIND=N..."),
    ("appoint", "appoint LEADER CORPS"),
    ("relieve", "relieve LEADER"),
    ("promote", "promote CORPS"),
    ("build", "build KIND N TOWN"),
    ("buy", "buy KIND N"),
    ("stockpile", "stockpile N"),
    ("raise", "raise MINOR-CORPS"),
    ("garrison", "garrison"),
    ("field", "field"),
    ("forced-march", "forced-march"),
    ("war", "war REGIME"),
    ("peace", "peace REGIME"),
    ("give", "give REGIME supply N, give REGIME pp N, or give REGIME PIECE KIND=N..."),
    ("join", "join REGIME"),
    ("confirm", "confirm"),
    ("sleep", "sleep REGIME"),
    ("wake", "wake REGIME"),
    ("result", "result attacker|defender [strategic] [CORPS=CEH]..."),
];

pub fn usage(verbs: &[&str]) -> String {
    let wanted = VERBS.iter().filter(|(verb, _)| verbs.contains(verb));
    wanted.map(|(_, usage)| *usage).collect::<Vec<_>>().join(" | ")
}

fn write_card(board: Board, card: &Card) -> String {
    let on = |verb: &str, power: &PowerId| format!("{verb} {}", board.slug(*power));
    match card {
        Card::Footing(Footing::Garrison) => "garrison".into(),
        Card::Footing(Footing::Field) => "field".into(),
        Card::ForcedMarch => "forced-march".into(),
        Card::War(other) => on("war", other),
        Card::Peace(other) => on("peace", other),
        Card::Join(other) => on("join", other),
        Card::Sleep(other) => on("sleep", other),
        Card::Wake(other) => on("wake", other),
        Card::Give(other, Gift::Supply(supply)) => format!("{} supply {supply}", on("give", other)),
        Card::Give(other, Gift::Points(points)) => format!("{} pp {points}", on("give", other)),
        Card::Give(other, Gift::Units(from, units)) => {
            format!("{} {}{}", on("give", other), board.slug(*from), write_blocks(board, "", units))
        }
    }
}

pub fn write(board: Board, order: &RegimeOrder) -> String {
    use RegimeOrder::*;
    let slug = |it: PieceId| board.slug(it);
    let kind_of = |kind| write_block(board, Block(kind, Quality::Regular));
    match *order {
        Play(ref card) => write_card(board, card),
        Confirm => "confirm".into(),
        Build { kind, count, at } => format!("build {} {count} {}", kind_of(kind), board.slug(at)),
        Purchase { kind, count } => format!("buy {} {count}", kind_of(kind)),
        Stockpile(supply) => format!("stockpile {supply}"),
        Raise(corps) => format!("raise {}", slug(corps)),
        Assign { from, to, ref blocks } => {
            format!("assign {} {}{}", slug(from), slug(to), write_blocks(board, "", blocks))
        }
        Appoint { leader, corps: Some(corps) } => {
            format!("appoint {} {}", slug(leader), slug(corps))
        }
        Appoint { leader, corps: None } => format!("relieve {}", slug(leader)),
        Promote(corps) => format!("promote {}", slug(corps)),
        Embark { piece, fleet } => format!("embark {} {}", slug(piece), slug(fleet)),
        CallOff(at) => format!("call-off {}", board.slug(at)),
        Result(FrayResult { winner, strategic, ref losses }) => {
            let losses: String =
                losses.iter().map(|(corps, lost)| format!(" {}={lost}", slug(*corps))).collect();
            format!(
                "result {}{}{losses}",
                ROLES[winner.min(DEFENDER)],
                if strategic { " strategic" } else { "" }
            )
        }
    }
}

/// None if the words are not shaped like any of these orders.
pub fn read(board: Board, words: &[&str]) -> Result<Option<Order>, Misreading> {
    let place = |id| find::<Province>(board, "place", id);
    let piece = |id| find::<Piece>(board, "piece", id);
    let regime = |id| find::<Power>(board, "regime", id);
    let units =
        |fields: &[&str]| fields.iter().map(|it| read_blocks(board, it)).sum::<Result<Blocks, _>>();
    Ok(Some(match *words {
        ["move" | "attack", ref pieces @ .., "to", to]
        | ["move" | "attack", ref pieces @ .., to]
            if !pieces.is_empty() =>
        {
            let pieces = pieces.iter().map(|it| piece(it)).collect::<Result<_, _>>()?;
            Order::Move { pieces, to: place(to)?, forced: false }
        }
        ["call-off", at] => RegimeOrder::CallOff(place(at)?).into(),
        ["embark", who, fleet] => {
            RegimeOrder::Embark { piece: piece(who)?, fleet: piece(fleet)? }.into()
        }
        ["assign", from, to, ref fields @ ..] => {
            let from = piece(from)?;
            let spare = units::spare(board, board.power_of(from), board.has::<Fleet>(from));
            let to =
                if to == "new" { spare.ok_or(Misreading::NoSpareFormation)? } else { piece(to)? };
            RegimeOrder::Assign { from, to, blocks: units(fields)? }.into()
        }
        ["appoint", leader, corps] => {
            RegimeOrder::Appoint { leader: piece(leader)?, corps: Some(piece(corps)?) }.into()
        }
        ["relieve", leader] => RegimeOrder::Appoint { leader: piece(leader)?, corps: None }.into(),
        ["promote", corps] => RegimeOrder::Promote(piece(corps)?).into(),
        ["build", kind, count, at] => RegimeOrder::Build {
            kind: read_kind(board, kind)?,
            count: number(count)?,
            at: place(at)?,
        }
        .into(),
        ["buy", kind, count] => {
            RegimeOrder::Purchase { kind: read_kind(board, kind)?, count: number(count)? }.into()
        }
        ["stockpile", supply] => RegimeOrder::Stockpile(Rations(number(supply)?)).into(),
        ["raise", corps] => {
            RegimeOrder::Raise(find::<Auxiliary>(board, "minor corps", corps)?).into()
        }
        ["garrison"] => Card::Footing(Footing::Garrison).into(),
        ["field"] => Card::Footing(Footing::Field).into(),
        ["forced-march"] | ["forced", "march"] => Card::ForcedMarch.into(),
        ["war", on] => Card::War(regime(on)?).into(),
        ["peace", with] => Card::Peace(regime(with)?).into(),
        ["join", other] => Card::Join(regime(other)?).into(),
        ["sleep", other] => Card::Sleep(regime(other)?).into(),
        ["wake", other] => Card::Wake(regime(other)?).into(),
        ["confirm"] => RegimeOrder::Confirm.into(),
        ["give", to, "supply", amount] => {
            Card::Give(regime(to)?, Gift::Supply(Rations(number(amount)?))).into()
        }
        ["give", to, "pp", amount] => {
            Card::Give(regime(to)?, Gift::Points(PoliticalPoints(number(amount)?))).into()
        }
        ["give", to, from, ref fields @ ..] if !fields.is_empty() => {
            Card::Give(regime(to)?, Gift::Units(piece(from)?, units(fields)?)).into()
        }
        ["result", winner @ ("attacker" | "defender"), ref rest @ ..] => {
            let loss = |field: &&'_ str| {
                let (corps, lost) = field
                    .split_once('=')
                    .ok_or(Misreading::IsNot(field.to_string(), "CORPS=CEH"))?;
                Ok((find::<Corps>(board, "corps", corps)?, Ceh(number(lost)?)))
            };
            let losses = rest
                .iter()
                .filter(|it| **it != "strategic")
                .map(loss)
                .collect::<Result<_, Misreading>>()?;
            let winner = usize::from(winner == ROLES[DEFENDER]);
            let strategic = rest.contains(&"strategic");
            RegimeOrder::Result(FrayResult { winner, strategic, losses }).into()
        }
        _ => return Ok(None),
    }))
}
