//! The keys that a campaign between regimes adds to the JSON of a position.

use serde_json::{Value, json};

use super::by_block;
use crate::engine::Board;
use crate::model::{
    Attack, Coffers, Commission, Constitution, Fitness, Footing, PieceId, Plot, Post, PowerId,
    Province, ProvinceId, Rank, Regime, Tenure, Township,
};
use crate::report::forces::factors;
use crate::rules::powers::realms;
use crate::rules::{economy, leaders, supply};

pub fn power(board: Board, id: PowerId) -> Value {
    let regime = board.the::<Regime>(id);
    let coffers = board.the::<Coffers>(id);
    let tenure = board.the::<Tenure>(id);
    let made = economy::production(board, id);
    let build = |it: &Commission| json!({ "due": it.ready, "at": board.slug(it.at), "units": by_block(board, &it.blocks) });
    json!({
        "capital": board.slug(realms::capital(board, id)),
        "footing": if regime.footing == Footing::Field { "field" } else { "garrison" },
        "forced_march": regime.forced,
        "advantage": realms::has_advantage(board, id),
        "asleep": regime.asleep,
        "joined": regime.heir.map(|it| board.slug(it)),
        "production": coffers.output,
        "supply": coffers.supply,
        "political_points": coffers.points,
        "output": made.output(),
        "productivity": { "base": made.productivity, "trade": made.trade, "tribute": made.tribute, "piracy": made.piracy },
        "supply_needed": supply::need(board, id).1,
        "builds": coffers.building.iter().map(build).collect::<Value>(),
        "starting_score": tenure.start,
        "par": board.the::<Constitution>(id).par,
        "average_score": f64::from(tenure.average().0) / 100.0,
    })
}

pub fn hex(board: Board, id: ProvinceId) -> Value {
    let province = board.the::<Province>(id);
    let town = board.get::<Township>(id);
    let Some(Plot { hex, town: district }) = province.plot else { return json!({}) };
    json!({
        "hex": hex,
        "district": board.slug(district),
        "terrain": factors::terrain(province.terrain),
        "winter": province.winter,
        "spires": province.spires,
        "fortress": province.fortress,
        "port": province.port,
        "trade": town.map_or(0, |it| it.trade),
        "home": town.and_then(|it| it.home).map(|it| board.slug(it)),
    })
}

pub fn piece(board: Board, id: PieceId) -> Value {
    let fitness = board.the::<Fitness>(id);
    match board.get::<Rank>(id) {
        Some(rank) => json!({
            "action_points": fitness.points,
            "stars": rank.stars,
            "staff": rank.staff,
            "commands": board.get::<Post>(id).map(|it| board.slug(it.0)),
            "army_leader": leaders::is_army_leader(board, id),
        }),
        None => json!({
            "troops": by_block(board, board.the(id)),
            "ceh": board.strength(id),
            "readiness": fitness.readiness,
            "action_points": fitness.points,
            "leader": leaders::chief_of(board, id).map(|it| board.slug(it)),
            "attacks": board.get::<Attack>(id).map(|it| board.slug(it.0)),
        }),
    }
}
