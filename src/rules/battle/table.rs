//! Choosing how a battle is settled, and a battle at the table: hidden objectives go out, and
//! a checked result comes back.

use std::sync::Arc;

use bevy::ecs::prelude::In;

use super::verdict::{Fought, deliver};
use super::{ask_commanders, at_hand, commanders, dice, forces, forget, hexes};
use crate::engine::{Answer, Ask, Board, Desk, Journal, Rulebook};
use crate::model::*;
use crate::rules::desk;

/// In characters.
pub const LONGEST_OBJECTIVE: usize = 80;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Method, choose_method).stage(Stage::Fight, fight);
    book.question(Question::Method, Desk { candidates: methods, check: check_method }, obey);
    let objectives = Desk { candidates: sample_objectives, check: check_objectives };
    book.question(Question::Objectives, objectives, obey);
    book.question(Question::Result, Desk { candidates: sample_results, check: check_result }, obey);
}

fn choose_method(mut journal: Journal) {
    let (board, (_, battle)) = (journal.board(), at_hand(&journal));
    if offered(board).count() < 2
        || (board.block_tables().is_some() && board.is_sea(battle.province))
    {
        journal.finish();
    } else if !board.is_linked()
        && desk::is_lopsided(board, forces(board, battle).each_ref().map(Vec::as_slice))
    {
        journal.tell(DeskNews::Lopsided(battle.province));
        forget::<Method>(&mut journal);
        journal.finish();
    } else if ask_commanders::<Method>(&mut journal, Question::Method).is_some() {
        journal.finish();
    }
}

/// A battle goes to the table if either commander wants it there. The first who does enters the result.
pub fn host(board: Board, battle: &Battle) -> Option<SeatId> {
    commanders(board, battle).into_iter().find(|seat| board.get(*seat) == Some(&Method::Table))
}

/// Failing the table, it goes to the hex field if either commander wants it there.
pub fn is_on_hexes(board: Board, battle: &Battle) -> bool {
    let wants = |seat: SeatId| board.get(seat) == Some(&Method::Hexes);
    host(board, battle).is_none() && commanders(board, battle).into_iter().any(wants)
}

fn fight(mut journal: Journal) {
    let (board, (id, battle)) = (journal.board(), at_hand(&journal));
    if desk::await_result(&mut journal, id) {
        return;
    }
    if is_on_hexes(board, battle) {
        let Some(fought) = hexes::fight(&mut journal) else { return };
        deliver(&mut journal, fought);
        return clear_table(&mut journal);
    }
    let Some(host) = host(board, battle) else { return fight_by_dice(&mut journal) };
    let Some(objectives) = ask_commanders::<Objectives>(&mut journal, Question::Objectives) else {
        return;
    };
    let face_down = objectives.map(|side| side.0.iter().map(|aim| aim.text.clone()).collect());
    let event = journal.tell(Happening::TokensPlaced { province: battle.province });
    event.put(id, Tokens(face_down));
    let commanders = commanders(board, battle);
    for (seat, objectives) in commanders.into_iter().zip(objectives) {
        let mut briefs = board.get::<Briefs>(seat).cloned().unwrap_or_default();
        briefs.0.push((id, objectives.clone()));
        event.put(seat, briefs).remove::<Objectives>(seat);
    }
    forget::<Method>(&mut journal);
    desk::book(&mut journal, id, commanders, (host, Question::Result));
}

/// A side's objectives in a battle at the table, with their values. None where the viewer may not know.
pub fn objectives(board: Board<'_>, id: BattleId, side: usize) -> Option<&[Objective]> {
    let briefs = board.get::<Briefs>(board.get::<Fixture>(id)?.commanders[side])?;
    briefs.0.iter().find(|(battle, _)| *battle == id).map(|(_, objectives)| &objectives.0[..])
}

fn fight_by_dice(journal: &mut Journal) {
    dice::fight(journal);
    clear_table(journal);
}

fn clear_table(journal: &mut Journal) {
    let (id, _) = at_hand(journal);
    forget::<Method>(journal);
    for seat in journal.board().get::<Fixture>(id).into_iter().flat_map(|it| it.commanders) {
        let mut briefs =
            journal.latest::<Briefs>(seat).expect("its commanders were briefed").clone();
        briefs.0.retain(|(battle, _)| *battle != id);
        // Even an empty list is a secret, for which the curtain would fall.
        match briefs.0.is_empty() {
            true => journal.note().remove::<Briefs>(seat),
            false => journal.note().put(seat, briefs),
        };
    }
    journal.finish();
}

fn offered(board: Board) -> impl Iterator<Item = Method> {
    let has_field = board.tactics().is_some() && board.is_on(Switch::HexBattles);
    let all = [
        (Method::Dice, !board.is_linked()),
        (Method::Table, board.is_on(Switch::TableBattles)),
        (Method::Hexes, board.is_linked() || has_field),
    ];
    all.into_iter().filter(|it| it.1).map(|it| it.0)
}

fn methods(board: Board, _: Ask) -> Vec<Order> {
    offered(board).map(Order::Settle).collect()
}

fn check_method(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Settle(method) = *order else { return Err(ask.irrelevant()) };
    require(offered(board).any(|it| it == method), Refusal::NoSuch("way to settle this battle"))
}

/// The features of a battle's field, then the written orders that suit any field.
pub fn suggested_objectives(board: Board, battle: BattleId) -> Vec<Arc<str>> {
    let field = board.get::<Ground>(battle).and_then(|ground| ground.field.as_ref());
    let all =
        field.iter().flat_map(|field| &field.features).chain(&board.tables().written_objectives);
    let mut texts = Vec::new();
    for text in all {
        if !texts.contains(&**text) {
            texts.push((**text).clone());
        }
    }
    texts
}

fn sample_objectives(board: Board, ask: Ask) -> Vec<Order> {
    let texts = suggested_objectives(board, ask.battle());
    let from = |first| texts.iter().cycle().skip(first).take(board.tables().tokens.len());
    (0..texts.len()).map(|first| Order::Objectives(from(first).cloned().collect())).collect()
}

fn check_objectives(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Objectives(texts) = order else { return Err(ask.irrelevant()) };
    let tokens = board.tables().tokens.len();
    require(texts.len() == tokens, Refusal::ObjectiveCount(tokens))?;
    for (place, text) in texts.iter().enumerate() {
        let fits = (1..=LONGEST_OBJECTIVE).contains(&text.trim().chars().count());
        let plain = !text.contains(|letter: char| letter == ';' || letter.is_control());
        require(fits && plain, Refusal::ObjectiveText { longest: LONGEST_OBJECTIVE })?;
        let same = |other: &Arc<str>| other.trim().to_lowercase() == text.trim().to_lowercase();
        require(!texts[..place].iter().any(same), Refusal::ObjectiveRepeated)?;
    }
    Ok(())
}

fn sample_results(_: Board, _: Ask) -> Vec<Order> {
    vec![Order::Result(Box::default()), Order::Settle(Method::Dice), Order::Adjourn]
}

fn check_result(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let result = match order {
        Order::Settle(Method::Dice) => return Ok(()),
        Order::Adjourn => return desk::check_adjournment(board, ask),
        Order::Result(result) => result,
        _ => return Err(ask.irrelevant()),
    };
    for (gained, tokens) in result.gained.iter().zip(&board.the::<Tokens>(ask.battle()).0) {
        let known = gained.iter().all(|place| usize::from(*place) < tokens.len());
        require(known, Refusal::NoSuch("objective"))?;
    }
    let province = board.the::<Battle>(ask.battle()).province;
    for (place, &(id, lost)) in result.losses.iter().enumerate() {
        require(board.place(id.0) == Some(province), Refusal::NotInBattle(id))?;
        let present = board.unit(id).ok_or(Refusal::NoSuch("unit"))?.now.figures;
        require(lost <= present, Refusal::TooManyLost { unit: id, present })?;
        let first = result.losses[..place].iter().all(|(other, _)| *other != id);
        require(first, Refusal::ListedTwice(id))?;
    }
    Ok(())
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let (board, seat) = (journal.board(), ask.seat);
    match order {
        Order::Settle(_) if ask.prompt.question == Question::Result => fight_by_dice(&mut journal),
        Order::Adjourn => desk::adjourn(&mut journal, ask.battle()),
        Order::Settle(method) => {
            journal.note().put(seat, method);
        }
        Order::Objectives(texts) => {
            let valued = texts.iter().zip(board.tables().tokens.iter());
            let mut objectives: Vec<_> = valued
                .map(|(text, &points)| Objective { text: text.trim().into(), points })
                .collect();
            // The order in which they were given would tell their values.
            objectives.sort_by(|a, b| a.text.cmp(&b.text));
            let event =
                journal.tell(Happening::ObjectivesSet { seat, objectives: objectives.clone() });
            event.only_for(Audience::of([seat])).put(seat, Objectives(objectives));
        }
        Order::Result(result) => {
            let objectives = [ATTACKER, DEFENDER].map(|side| {
                let set =
                    (0..).zip(self::objectives(board, ask.battle(), side).unwrap_or_default());
                let gained = |place| result.gained[side].contains(&place);
                set.map(|(place, aim)| (aim.clone(), gained(place))).collect::<Vec<_>>()
            });
            let points = objectives.each_ref().map(|side| {
                side.iter().filter(|(_, gained)| *gained).map(|(aim, _)| aim.points).sum()
            });
            let losses = result.losses.iter().map(|&(unit, lost)| (unit, lost, None)).collect();
            let (method, rolls) = (Method::Table, Vec::new());
            deliver(&mut journal, Fought { method, points, objectives, losses, rolls });
            clear_table(&mut journal);
        }
        _ => {}
    }
}
