//! Each side picks a plan in secret, or asks for the table; and a result comes back from it.

use bevy::ecs::prelude::In;

use super::fight::try_to_withdraw;
use super::{role_of, standing, take_losses};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::*;
use crate::rules::battle::{ask_both, forget};
use crate::rules::{movement, muster, umpire};

pub(super) fn plugin(book: &mut Rulebook) {
    book.question(Question::Plan, QuestionRules { candidates, check }, obey);
    book.question(
        Question::Outcome,
        QuestionRules { candidates: outcomes, check: check_outcome },
        enter_outcome,
    );
}

pub(super) fn seats(board: Board, fight: &FactorBattle) -> [SeatId; 2] {
    fight.parties.each_ref().map(|party| board.seat_for(party.power))
}

/// Asks for both plans, and once they are in, shows them.
pub(super) fn settle(journal: &mut Journal, id: BattleId, mut fight: FactorBattle) {
    let (board, seats) = (journal.board(), seats(journal.board(), &fight));
    let Some(intents) = ask_both::<Intent>(journal, seats, Question::Plan) else { return };
    for (side, intent) in intents.into_iter().enumerate() {
        let plans = board.land().battle.plans(side);
        let chosen = plans.iter().find(|plan| *intent == Intent::Plan((*plan.id).clone()));
        fight.parties[side].plan = chosen.or(plans.first()).cloned();
    }
    forget::<Intent>(journal);
    let wants_table = intents.iter().position(|intent| **intent == Intent::Table);
    if *intents[DEFENDER] == Intent::Shelter {
        fight.verdict = Some(Verdict::Sheltered);
    } else if let Some(host) = wants_table.filter(|_| !try_to_withdraw(journal, &mut fight)) {
        fight.at_table = true;
        umpire::book(journal, id, seats, (seats[host], Question::Outcome));
    }
    let told = Happening::DrawnUp { at: fight.province, at_table: fight.at_table };
    journal.tell(told).put(id, fight);
}

/// Whether every one of these corps has a road to fall back by.
pub(super) fn can_leave(board: Board, party: &Party) -> bool {
    standing(board, party).iter().all(|corps| movement::can_retreat(board, *corps))
}

/// Whether these corps could all retire within the city's walls.
pub(super) fn check_shelter(
    board: Board,
    at: ProvinceId,
    corps: &[PieceId],
) -> Result<(), Refusal> {
    let power = board.power_of(corps[0]);
    require(corps.iter().all(|it| board.power_of(*it) == power), Refusal::CityHeld(at))?;
    for &piece in corps {
        muster::check_billet(board, power, board.nation_of(piece), at)?;
    }
    let room = muster::city_room(board, power, at)?;
    require(board.troops_of(corps).total() <= room, Refusal::CityTooSmall(room))
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let plans = board.land().battle.plans(role_of(board, board.the(ask.battle()), ask.seat)).iter();
    let plans = plans.map(|plan| Order::Plan((*plan.id).clone()));
    plans.chain([Order::Shelter, Order::Settle(Method::Table)]).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let fight = board.the::<FactorBattle>(ask.battle());
    let side = role_of(board, fight, ask.seat);
    match order {
        Order::Plan(id) => {
            let plan = board.land().battle.plans(side).iter().find(|plan| *plan.id == *id);
            let plan = plan.ok_or(Refusal::NoSuch("plan for this side"))?;
            require(!plan.withdraws || can_leave(board, &fight.parties[side]), Refusal::Cornered)
        }
        Order::Shelter if side == DEFENDER => {
            check_shelter(board, fight.province, &fight.parties[side].pieces)
        }
        Order::Settle(Method::Table) => {
            require(board.is_on(Switch::TableBattles), Refusal::NoTable)?;
            let forces = fight.parties.each_ref().map(|party| &party.pieces[..]);
            require(!umpire::is_lopsided(board, forces), UmpireRefusal::Lopsided)
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let intent = match order {
        Order::Plan(id) => Intent::Plan(id),
        Order::Shelter => Intent::Shelter,
        _ => Intent::Table,
    };
    journal.note().put(ask.seat, intent);
}

fn outcomes(_: Board, _: Ask) -> Vec<Order> {
    let won_by =
        |winner| Order::Outcome(Box::new(FieldResult { winner, ..FieldResult::default() }));
    vec![
        won_by(Some(ATTACKER)),
        won_by(Some(DEFENDER)),
        won_by(None),
        Order::Settle(Method::Dice),
        Order::Adjourn,
    ]
}

fn check_outcome(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let result = match order {
        Order::Settle(Method::Dice) => return Ok(()),
        Order::Adjourn => return umpire::check_adjournment(board, ask),
        Order::Outcome(result) => result,
        _ => return Err(ask.irrelevant()),
    };
    require(result.winner.is_none_or(|side| side <= DEFENDER), Refusal::NoSuch("side"))?;
    for (side, party) in board.the::<FactorBattle>(ask.battle()).parties.iter().enumerate() {
        let (present, lost) = (board.troops_of(&party.pieces), result.losses[side]);
        require((lost - present).is_empty(), Refusal::LostMoreThan(party.power, present))?;
        require(
            lost != present || result.winner == Some(1 - side),
            Refusal::NobodyLeft(party.power),
        )?;
    }
    Ok(())
}

fn enter_outcome(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    if order == Order::Adjourn {
        return umpire::adjourn(&mut journal, ask.battle());
    }
    let mut fight = journal.board().the::<FactorBattle>(ask.battle()).clone();
    if let Order::Outcome(result) = order {
        fight.verdict = Some(result.winner.map_or(Verdict::Drawn([true, false]), Verdict::Won));
        for (party, lost) in fight.parties.iter_mut().zip(result.losses) {
            party.fortunes.lost = lost.total();
            take_losses(&mut journal, &party.pieces, lost);
        }
    } else {
        fight.at_table = false;
    }
    fight.parties.iter_mut().for_each(|party| party.plan = None);
    journal.note().put(ask.battle(), fight).remove::<TableBattle>(ask.battle());
}
