//! The hex field: which card to play, how to answer an attack, and what to spend glory on.

mod foresight;
mod merit;
mod plan;

use self::merit::{attack, harm, standing};
use self::plan::{Step, Task, plan};
use super::context::{AiContext, best};
use super::{Advice, Reason};
use crate::model::{
    Boon, Call, CardKind, Doings, FieldOrder, Manner, Order, Question, Spoil, Spot, StandId,
};
use crate::rules::hex_field::HexBoard;

/// A card that promises less than this is worth a counter of glory to be rid of.
const POOR_HAND: f32 = 0.1;
/// In banners: the choice of cards that scouting brings.
const SCOUTING: f32 = 0.05;

pub(super) fn answer(ai: &AiContext) -> Vec<Advice> {
    let field = &HexBoard::of(ai.board).expect("this question is asked on the field");
    let side = field.side_of(ai.seat_view.ask.seat).expect("only the commanders are asked");
    let glory = |boon| Reason::Glory.so(FieldOrder::Spend(boon));
    let mut advice = match ai.seat_view.ask.prompt.question {
        Question::Militia => {
            let billets = ai.seat_view.choices().into_iter().filter_map(|order| match order {
                Order::Tactics(FieldOrder::Spend(Boon::Militia(at))) => Some(at),
                _ => None,
            });
            let forward = best(billets, |at| f32::from(at.depth(side)));
            forward
                .filter(|_| field.hex_battle.armies[side].glory > 1)
                .map(Boon::Militia)
                .map(glory)
                .into_iter()
                .collect()
        }
        Question::Command => command(ai, field, side),
        Question::Ambush if field.orders_left() >= 3 => vec![Reason::Spoil.so(FieldOrder::Ambush)],
        Question::Manoeuvre => manoeuvre(ai, field, side),
        Question::Strike => strike(ai, field, side),
        Question::Receive => receive(field),
        Question::Bravery => {
            let (id, flags) = field.flagged().expect("a unit has flags to take");
            let costly = field.flight(id, flags * field.stride(id)).short > 0;
            (costly || (flags == 1 && field[id].blocks > 2))
                .then(|| glory(Boon::Bravery))
                .into_iter()
                .collect()
        }
        Question::Follow => follow(ai, field),
        Question::Scouting => vec![Reason::Spoil.so(FieldOrder::Rouse)],
        Question::Patrol => vec![glory(Boon::Patrol)],
        Question::Discard => {
            let worst = best(field.hand(side).iter().copied(), |card| -keeping(ai, field, *card));
            worst.map(|card| Reason::PoorCard.so(FieldOrder::Discard(card))).into_iter().collect()
        }
        _ => Vec::new(),
    };
    let content = match ai.seat_view.ask.prompt.question {
        Question::Manoeuvre => Reason::WellPlaced,
        Question::Strike => Reason::NoGoodAttack,
        Question::Receive => Reason::StandFirm,
        _ => Reason::NothingBetter,
    };
    advice.push(content.so(Order::Pass));
    advice
}

/// What a card would gain if it were played now.
fn promise(ai: &AiContext, field: &HexBoard, card: CardKind) -> f32 {
    let mut trial = field.clone();
    trial
        .roll_call()
        .map(|it| it.0)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| trial[id].doings = Doings::default());
    trial.hex_battle.command = Some(trial.command(card));
    plan(ai, &trial).iter().map(|task| task.gain).sum::<f32>()
}

fn scouting(field: &HexBoard, card: CardKind) -> f32 {
    if field.rules.card(card).scouts { SCOUTING } else { 0.0 }
}

fn keeping(ai: &AiContext, field: &HexBoard, card: CardKind) -> f32 {
    match *field.rules.card(card).orders {
        Call::FirstStrike => 1.0,
        _ => promise(ai, field, card) + scouting(field, card),
    }
}

fn command(ai: &AiContext, field: &HexBoard, side: usize) -> Vec<Advice> {
    let mut hand = field.hand(side).to_vec();
    let army = &field.hex_battle.armies[side];
    hand.dedup();
    let gains = match ai.skill.looks_ahead() {
        true => foresight::promises(field, &hand),
        false => hand.iter().map(|card| promise(ai, field, *card)).collect(),
    };
    let promises =
        hand.iter().zip(gains).map(|(card, gain)| (*card, gain + scouting(field, *card)));
    let is_kept = |card| *field.rules.card(card).orders == Call::FirstStrike;
    let Some((card, most)) = best(promises, |it| it.1 - f32::from(is_kept(it.0))) else {
        return Vec::new();
    };
    // With nothing of use in the whole deck, it would draw for ever.
    let can_draw_better = field.rules.cards().any(|(it, row)| {
        *row.copies > 0 && !is_kept(it) && !hand.contains(&it) && !field.is_unusable(side, it)
    });
    let useless = hand.iter().filter(|it| can_draw_better && field.is_unusable(side, **it));
    let mut advice: Vec<_> =
        useless.map(|it| Reason::PoorCard.so(FieldOrder::Discard(*it))).collect();
    let replace = (most < POOR_HAND).then_some(Boon::Replace(card));
    let glory_kept = if ai.skill.resourceful { 0 } else { 2 };
    let guerrillas = (army.glory > glory_kept).then_some(Boon::Guerrillas);
    advice.extend(
        replace.into_iter().chain(guerrillas).map(|it| Reason::Glory.so(FieldOrder::Spend(it))),
    );
    advice.push(Reason::BestCard.so(FieldOrder::Play(card)));
    advice
}

fn manoeuvre(ai: &AiContext, field: &HexBoard, side: usize) -> Vec<Advice> {
    let tasks = if ai.skill.looks_ahead() { foresight::tasks(field) } else { plan(ai, field) };
    let glory = |boon| Reason::Glory.so(FieldOrder::Spend(boon));
    let heroes = tasks
        .iter()
        .filter(|task| task.melee)
        .take(1)
        .map(|task| glory(Boon::Heroic(field.spot(task.id))));
    let is_idle = |id| field.row(id).is_none() && field.check_called(id).is_err();
    let strays = field.stands(side).filter(|(id, at)| is_idle(*id) && field.unit_at(*at).is_none());
    let mut advice: Vec<_> = strays.map(|(_, at)| glory(Boon::Leader(at))).chain(heroes).collect();
    for &Task { id, step, .. } in &tasks {
        let at = field.spot(id);
        advice.push(Reason::Position.so(match step {
            Step::To(to) if field.row(id).is_none() => FieldOrder::Ride(at, to),
            Step::To(to) => FieldOrder::March(at, to),
            Step::Reform => FieldOrder::Reform(at),
            Step::Stay => FieldOrder::Face(at, field.best_facing(id)),
        }));
    }
    advice
}

/// Cavalry that has broken through goes first, as its chance would pass.
fn strike(ai: &AiContext, field: &HexBoard, side: usize) -> Vec<Advice> {
    let advice = |(from, at)| Reason::BestAttack.so(FieldOrder::Attack(from, at));
    if ai.skill.looks_ahead() && field.units(side).all(|it| !field[it.0].doings.charging) {
        return foresight::next_attack(field).map(advice).into_iter().collect();
    }
    let able = field.units(side).filter(|it| field.check_called(it.0).is_ok());
    let mut attacks: Vec<_> =
        able.filter_map(|(id, from)| Some((id, from, attack(field, id)?))).collect();
    let is_bound = |id: StandId| field[id].doings.charging && field.is_impetuous(id);
    let urgency =
        |it: &(StandId, Spot, (Spot, f32))| it.2.1 + 10.0 * f32::from(field[it.0].doings.charging);
    attacks.sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));
    let worthwhile = attacks.iter().filter(|(id, _, (_, worth))| *worth > 0.0 || is_bound(*id));
    worthwhile.map(|&(_, from, (at, _))| advice((from, at))).collect()
}

fn receive(field: &HexBoard) -> Vec<Advice> {
    let [attacker, id] = field.hex_attack().stands;
    let threat = harm(field, attacker, id, Manner::Melee);
    let reply = harm(field, id, attacker, Manner::Back);
    let answers = [
        (FieldOrder::Square, field.volley(attacker, id, Manner::Melee).total() > 1),
        (FieldOrder::Forestall, reply > 0.25),
        (FieldOrder::Retire, threat > reply),
    ];
    answers.into_iter().filter(|it| it.1).map(|it| Reason::Safer.so(it.0)).collect()
}

fn follow(ai: &AiContext, field: &HexBoard) -> Vec<Advice> {
    let [id, beaten] = field.hex_attack().stands;
    let standing = |field: &HexBoard| standing(ai, field, id);
    let trophy =
        if field[beaten].blocks == 0 && field.bears(beaten, Spoil::Trophy) { 0.05 } else { 0.0 };
    let merit = |to: Spot| {
        let mut trial = field.clone();
        trial.press_on(to);
        standing(&trial) + attack(&trial, id).map_or(0.0, |it| it.1.max(0.0)) + trophy
    };
    let advances =
        field.advances().into_iter().map(|to| (merit(to), FieldOrder::Advance(to).into()));
    let mut all: Vec<(f32, Order)> =
        [(standing(field), Order::Pass)].into_iter().chain(advances).collect();
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    all.into_iter().map(|(_, order)| Reason::Position.so(order)).collect()
}
