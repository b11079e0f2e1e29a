//! Every power makes its plans in secret, and then they are carried out together.

use bevy::ecs::prelude::In;

use super::acts::{check_act, possible_acts};
use super::{agenda, treaty, wars};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Act, Agenda, Audience, Bonds, Diplomacy, Order, Plans, Policy, PoliticalNews, PoliticalRefusal,
    Power, PowerId, Prompt, Question, Refusal, Stage, require,
};

/// The stage's steps.
const OPENING: u16 = 0;
const PLANNING: u16 = 1;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Politics, confer);
    book.question(Question::Diplomacy, QuestionRules { candidates, check }, obey);
}

/// Empty for a viewer who may not know.
pub fn plans(board: Board<'_>, power: PowerId) -> &[Act] {
    board.get::<Plans>(board.seat_for(power)).map_or(&[], |plans| &plans.0)
}

/// Takes out every power's plans for a stage, and returns those that can still be carried out.
pub(in crate::rules) fn take_due(journal: &mut Journal, stage: Stage) -> Vec<(PowerId, Act)> {
    let board = journal.board();
    let mut due = Vec::new();
    for power in board.ids::<Power>() {
        let (now, later): (Vec<_>, Vec<_>) =
            plans(board, power).iter().partition(|act| act.stage() == stage);
        for &act in &now {
            match check_act(board, power, act) {
                Ok(()) => due.push((power, act)),
                Err(_) => lapse(journal, power, act),
            }
        }
        if !now.is_empty() {
            journal.note().put(board.seat_for(power), Plans(later));
        }
    }
    due
}

pub(super) fn lapse(journal: &mut Journal, power: PowerId, act: Act) {
    let seat = journal.board().seat_for(power);
    journal.tell(PoliticalNews::Lapsed { power, act }).only_for(Audience::of([seat]));
}

fn confer(mut journal: Journal) {
    let board = journal.board();
    match journal.frame().step {
        OPENING => {
            for (power, _) in board
                .all::<Bonds>()
                .filter(|(power, all)| board.bonds(*power).count() < all.0.len())
            {
                journal.note().put(power, Bonds(board.bonds(power).collect()));
            }
            treaty::return_auxiliaries(&mut journal, |_, until| until <= board.month());
            board.ids::<Power>().for_each(|power| journal.ask_power(power, Question::Diplomacy));
            journal.next_step();
        }
        PLANNING if board.ids::<Prompt>().next().is_some() => {}
        PLANNING => {
            let due = take_due(&mut journal, Stage::Politics);
            let mut matters = wars::declare(&mut journal, &due);
            matters.extend(due.iter().filter_map(|&(power, act)| agenda::matter(power, act)));
            matters.sort_by_key(agenda::rank);
            journal.note().set(Agenda(matters));
            if due.is_empty() { journal.finish() } else { journal.next_step() }
        }
        _ => agenda::proceed(&mut journal),
    }
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let acts = possible_acts(board, ask.power()).into_iter();
    acts.map(|act| Diplomacy::Plan(act).into()).chain([Order::Pass]).collect()
}

/// Whether two acts are about the same thing, so that a power can plan only one of them.
fn clash(one: Act, other: Act) -> bool {
    use Act::*;
    let about = |act| match act {
        War(nation) => Some(nation),
        Offer(to, _) | Surrender { to, .. } | Demand(to) | Break(to) => Some(to.nation()),
        _ => None,
    };
    match (one, other) {
        (Lend(a, _), Lend(b, _)) | (Bid(a, _), Bid(b, _)) => a == b,
        (Cede(a, _), Cede(b, _)) => a == b,
        (Measure(_), Measure(_))
        | (Subtract(_), Subtract(_))
        | (Adopt(_, Policy::Combine), Adopt(_, Policy::Combine)) => true,
        _ => one == other || (about(one).is_some() && about(one) == about(other)),
    }
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let planned = plans(board, ask.power());
    match *order {
        Order::Pass => Ok(()),
        Order::Diplomacy(Diplomacy::Drop(act)) => {
            require(planned.contains(&act), PoliticalRefusal::NotPlanned)
        }
        Order::Diplomacy(Diplomacy::Plan(act)) => {
            check_act(board, ask.power(), act)?;
            require(
                !planned.iter().any(|other| clash(act, *other)),
                PoliticalRefusal::AlreadyPlanned,
            )
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let mut planned = plans(journal.board(), ask.power()).to_vec();
    match order {
        Order::Diplomacy(Diplomacy::Plan(act)) => planned.push(act),
        Order::Diplomacy(Diplomacy::Drop(act)) => planned.retain(|other| *other != act),
        _ => return,
    }
    journal.note().put(ask.seat, Plans(planned));
    journal.ask_power(ask.power(), Question::Diplomacy);
}
