//! The keys that the hex field adds to the JSON of a position and of a log.

use serde_json::{Value, json};

use super::{face, rules};
use crate::engine::Board;
use crate::model::{Battle, CardKind, Cards, Decision, FieldNews, Role, Salvo, Spot};
use crate::rules::hex_field::HexBoard;

pub fn field(field: &HexBoard) -> Value {
    let board = field.board;
    let hex_battle = &field.hex_battle;
    let card = |it: &CardKind| &**field.rules.card(*it).id;
    let armies = hex_battle.armies.iter().enumerate().map(|(side, army)| {
        json!({
            "seat": board.slug(army.seat),
            "banners": field.banners(side),
            "banners_needed": army.goal,
            "prizes": army.prizes,
            "glory": army.glory,
            "guerrillas": army.guerrillas,
            "trophies": army.trophies,
            "generals_captured": army.captives,
            "hand": board.get::<Cards>(army.seat).map(|it| it.0.iter().map(card).collect::<Value>()),
        })
    });
    let stands = field.roll_call().filter(|it| it.1.at.is_some()).map(|(id, stand)| {
        let mut json = json!({ "hex": stand.at, "seat": board.slug(field.seat(stand.side)), "nation": board.slug(stand.nation) });
        match (&stand.role, field.row(id)) {
            (_, Some(row)) => {
                (json["kind"], json["arm"]) = (json!(row.id), row.arm.word().into());
                (json["blocks"], json["facing"]) = (stand.blocks.into(), json!(stand.facing));
                (json["square"], json["trophy"]) = (stand.square.into(), stand.trophy.into());
            }
            (Role::Leader(name), _) => (json["kind"], json["name"]) = ("leader".into(), json!(name)),
            _ => {}
        }
        json
    });
    json!({
        "battle": field.plan().map(|it| &it.id),
        "province": board.slug(board.the::<Battle>(field.id).province),
        "deployed": field.deployed,
        "turn": hex_battle.turn,
        "to_move": board.slug(field.seat(hex_battle.active)),
        "card": hex_battle.command.map(|it| card(&it.card)),
        "discards": hex_battle.discards.iter().map(card).collect::<Value>(),
        "armies": armies.collect::<Value>(),
        "ground": Spot::all().map(|at| (at.to_string(), json!(field.ground(at).id))).collect::<Value>(),
        "units": stands.collect::<Value>(),
    })
}

pub fn decision(board: Board, decision: &Decision) -> Value {
    let sides = decision.armies.iter().enumerate().map(|(side, army)| {
        json!({
            "side": board.slug(decision.battle.sides[side]),
            "banners": decision.banners[side],
            "trophies": army.trophies,
            "generals_captured": army.captives,
            "glory": decision.glory[side],
        })
    });
    json!({
        "battle": decision.plan.map(|it| &rules(board).battles[usize::from(it)].id),
        "province": board.slug(decision.battle.province),
        "winner": board.slug(decision.battle.sides[decision.winner]),
        "sides": sides.collect::<Value>(),
    })
}

/// What a line of the log has besides its text.
pub fn news(board: Board, news: &FieldNews) -> Value {
    match news {
        FieldNews::Decided(end) => decision(board, &end.0),
        FieldNews::Struck(Salvo { by, on, faces, .. }) => json!({
            "from": by.at,
            "to": on.at,
            "faces": faces.iter().map(|it| face(it.0)).collect::<Value>(),
            "hits": faces.iter().filter(|it| it.1).count(),
        }),
        _ => json!({}),
    }
}
