//! An event, as a line of the log.

use serde_json::{Map, Value, json};

use super::{by_block, merge, number, slugs};
use crate::engine::{Board, Dispatch};
use crate::model::{
    ATTACKER, BlockNews, DEFENDER, Happening, Party, Peace, PoliticalNews, RegimeNews, Roll,
    SeaNews, SideReport, Squadron, UmpireNews, Verdict,
};
use crate::report::{battle, diplomacy, hex_field, stories, words};

pub fn log_line(board: Board, step: usize, dispatch: &Dispatch) -> Value {
    let mut story = stories::story(board, dispatch);
    if let Happening::Regime(RegimeNews::Fought(combat)) = &dispatch.what {
        story.headline = battle::regimes::verdict_by_town(board, combat);
    }
    let roll = |roll: &Roll| {
        let modifiers = roll
            .modifiers
            .iter()
            .map(|it| json!({ "why": words::why(board, &it.why), "by": it.by }));
        let mut fields = Map::from_iter([
            ("sides".into(), roll.sides.into()),
            ("value".into(), roll.value.into()),
            ("modifiers".into(), modifiers.collect()),
        ]);
        if let Some((target, success)) = roll.target.zip(roll.success()) {
            fields.extend([("target".into(), target.into()), ("success".into(), success.into())]);
        }
        fields
    };
    let mut line = json!({
        "step": step,
        "date": dispatch.date,
        "kind": story.kind,
        "text": story.text(),
        "rolls": dispatch.rolls.iter().map(roll).collect::<Value>(),
    });
    match &dispatch.what {
        Happening::Battle(report) => {
            let side = |side: &SideReport| {
                json!({
                    "side": board.slug(side.side),
                    "figures": side.figures,
                    "lost": side.lost,
                    "points": side.points,
                    "force_factor": number(side.force_factor),
                    "final_points": number(side.final_points),
                })
            };
            line["province"] = board.slug(report.battle.province).into();
            line["winner"] = report.winner.map(|side| board.slug(side)).into();
            line["sides"] = report.sides.iter().map(side).collect();
        }
        Happening::Fought(fight) => {
            let side = |party: &Party| {
                json!({
                    "side": board.slug(party.power),
                    "leader": party.leader.map(|leader| board.slug(leader)),
                    "plan": party.plan.as_ref().map(|plan| &plan.id),
                    "troops": party.engaged,
                    "lost": party.fortunes.lost,
                })
            };
            let won = (0..2).find(|side| fight.verdict == Some(Verdict::Won(*side)));
            line["province"] = board.slug(fight.province).into();
            line["winner"] = won.map(|side| board.slug(fight.parties[side].power)).into();
            line["sides"] = fight.parties.iter().map(side).collect();
        }
        Happening::Blocks(BlockNews::Fought(combat)) => {
            let power = |side: usize| board.slug(combat.block_battle.wings[side].power);
            let side = |side| json!({ "side": power(side), "troops": by_block(board, &combat.engaged[side]), "lost": combat.lost[side].total() });
            line["province"] = board.slug(combat.block_battle.province).into();
            (line["winner"], line["decisive"]) =
                (power(combat.winner).into(), combat.decisive.into());
            line["sides"] = [ATTACKER, DEFENDER].map(side).into();
        }
        Happening::Tactics(news) => {
            merge(&mut line, hex_field::json::news(board, news));
        }
        Happening::Desk(UmpireNews::Ruled { reason, .. }) => {
            line["reason"] = json!(reason);
        }
        Happening::Sea(SeaNews::Fought(battle)) => {
            let side = |side: &Squadron| json!({ "side": board.slug(side.powers[0]), "leader": side.admiral.map(|it| board.slug(it)), "troops": side.engaged, "lost": side.lost });
            line["province"] = board.slug(battle.berth.province()).into();
            line["winner"] =
                battle.winner.map(|side| board.slug(battle.sides[side].powers[0])).into();
            line["sides"] = battle.sides.iter().map(side).collect();
        }
        Happening::Sea(SeaNews::Tally { nation, at, lost, gained, .. }) => {
            line["nation"] = board.slug(*nation).into();
            line["province"] = board.slug(*at).into();
            (line["lost"], line["gained"]) = (json!(lost), json!(gained));
        }
        Happening::Politics(PoliticalNews::War { by, on }) => {
            (line["by"], line["on"]) = (board.slug(*by).into(), board.slug(*on).into());
        }
        Happening::Politics(PoliticalNews::Peace { treaty, .. }) => {
            let won = matches!(treaty.kind, Peace::Conditional { .. } | Peace::Unconditional);
            line["powers"] = slugs(board, [treaty.victor, treaty.loser]);
            line["winner"] = won.then(|| board.slug(treaty.victor)).into();
            line["terms"] = treaty
                .terms
                .iter()
                .map(|term| diplomacy::notation::write_term(board, *term))
                .collect();
        }
        _ => {}
    }
    line
}
