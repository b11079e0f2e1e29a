//! The JSON of the command line. Its keys are a contract: add to them, never respell them.

use serde_json::{Map, Value, json};

use super::form::{Form, FormField};
use super::{notation, prompts, stories, words};
use crate::engine::{Board, Digest, Dispatch, View};
use crate::model::*;
use crate::rules::battle;

/// `digest` is for the umpire's view alone.
pub fn position(scenario: &str, view: &View, digest: Option<Digest>) -> Value {
    let board = view.board();
    let seats = board.all::<Seat>().map(|(id, seat)| {
        json!({
            "id": board.slug(id),
            "name": board.name(id),
            "powers": [board.slug(seat.power)],
            "generalship": number(board.the::<Generalship>(id).0),
        })
    });
    let battles = board.all::<Battle>().map(|(_, battle)| {
        let sides = battle.sides.map(|side| board.slug(side));
        json!({ "province": board.slug(battle.province), "sides": sides, "meeting": battle.meeting })
    });
    let mut position = json!({
        "scenario": scenario,
        "date": board.global::<Calendar>().date,
        "turn": board.global::<Calendar>().turn,
        "stage": words::stage(words::listed_stage(board)).map_or("calendar", |(id, _)| id),
        "seats": seats.collect::<Value>(),
        "powers": board.ids::<Power>().map(|id| power(board, id)).collect::<Value>(),
        "provinces": board.ids::<Province>().map(|id| province(board, id)).collect::<Value>(),
        "pieces": board.ids::<Location>().map(|id| piece(board, id)).collect::<Value>(),
        "battles": battles.collect::<Value>(),
        "waiting": slugs(board, board.ids::<Prompt>()),
        "prompt": view.prompt().map(|(seat, asked)| prompt(view, seat, asked)),
        "outcome": board.is_over().then(|| json!({ "winners": winners(board) })),
    });
    if let Some(digest) = digest {
        position["digest"] = digest.to_string().into();
    }
    position
}

fn slugs(board: Board, ids: impl IntoIterator<Item = impl Into<Id>>) -> Value {
    ids.into_iter().map(|id| board.slug(id)).collect()
}

fn number(amount: Hundredths) -> f64 {
    f64::from(amount.0) / 100.0
}

/// The powers of the winning side.
pub fn winners(board: Board) -> Value {
    match board.global::<Outcome>() {
        Outcome::Won(side, _) => slugs(board, board.powers_of(*side)),
        _ => json!([]),
    }
}

pub fn scores(board: Board) -> Value {
    board.all::<Score>().map(|(power, score)| (board.slug(power), score.0.0)).collect()
}

fn power(board: Board, id: PowerId) -> Value {
    let side = board.the::<Power>(id).side;
    let enemies = board.all::<Power>().filter(|(_, other)| other.side != side).map(|(id, _)| id);
    json!({
        "id": board.slug(id),
        "name": board.name(id),
        "side": board.slug(side),
        "score": board.the::<Score>(id).0,
        "wars": slugs(board, enemies),
        "allies": slugs(board, board.powers_of(side).filter(|other| *other != id)),
    })
}

fn province(board: Board, id: ProvinceId) -> Value {
    let province = board.the::<Province>(id);
    let [lon, lat] = province.position.map(|thousandths| f64::from(thousandths) / 1000.0);
    json!({
        "id": board.slug(id),
        "name": board.name(id),
        "kind": "land",
        "owner": board.get::<Owner>(id).map(|owner| board.slug(owner.0)),
        "neighbours": slugs(board, province.neighbours.iter().copied()),
        "lon": lon,
        "lat": lat,
        "worth": province.worth,
        "entry_for": province.entry_for.map(|side| board.slug(side)),
    })
}

fn piece(board: Board, id: PieceId) -> Value {
    let (owner, corps) = (board.the::<Piece>(id), board.get::<Corps>(id));
    let of_arm = |arm| {
        board.units(id).filter(|unit| unit.muster.arm == arm).map(|unit| unit.now.figures.0).sum()
    };
    let troops = Arm::ALL
        .into_iter()
        .map(|arm| (arm.word(), of_arm(arm)))
        .filter(|(_, count): &(_, u32)| *count > 0);
    let units = board.units(id).map(|unit| {
        json!({
            "id": notation::unit(board, unit.id),
            "name": unit.muster.name,
            "arm": unit.muster.arm.word(),
            "figures": unit.now.figures,
            "original": unit.muster.figures,
            "lost": unit.now.lost,
            "grade": board.tables().grades.get(usize::from(unit.now.grade.0)).map(|row| &row.id),
            "ace": battle::ace(board.tables(), &unit),
        })
    });
    let known = corps.is_none() || board.figures(id).is_some();
    let mut piece = json!({
        "id": board.slug(id),
        "kind": if corps.is_some() { "corps" } else { "leader" },
        "name": board.name(id),
        "seat": board.slug(owner.seat),
        "power": board.slug(owner.power),
        "nation": board.slug(owner.nation),
        "province": board.place(id).map(|place| board.slug(place)),
        "troops": known.then(|| troops.collect::<Value>()),
    });
    if let Some(corps) = corps {
        piece["commander"] = json!(corps.commander);
        piece["rating"] = corps.rating.into();
        piece["units"] = json!(known.then(|| units.collect::<Value>()));
    }
    piece
}

fn prompt(view: &View, seat: SeatId, asked: Prompt) -> Value {
    let board = view.board();
    let choice = |order: &Order| json!({ "order": notation::write(board, order), "label": prompts::label(board, asked.question, order) });
    let mut prompt = json!({
        "seat": board.slug(seat),
        "text": prompts::question(board, seat, asked),
        "choices": view.choices().iter().map(choice).collect::<Value>(),
    });
    if let Some(form) = Form::for_prompt(board, asked) {
        let field = |field: &FormField| json!({ "name": field.name, "label": field.label, "kind": form.kind, "min": field.min, "max": field.max });
        prompt["form"] = json!({ "order": form.usage, "fields": form.fields.iter().map(field).collect::<Value>() });
    }
    prompt
}

pub fn log_line(board: Board, step: usize, dispatch: &Dispatch) -> Value {
    let story = stories::story(board, dispatch);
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
    if let Happening::Battle(report) = &dispatch.what {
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
    line
}
