//! Each side picks a plan in secret, or asks for the table or the hex field.

use bevy::ecs::prelude::In;

use super::fight::try_to_withdraw;
use super::{role_of, standing};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    BattleId, DEFENDER, FactorBattle, Happening, Intent, Method, Order, Party, PieceId, ProvinceId,
    Question, Refusal, SeatId, UmpireRefusal, Verdict, require,
};
use crate::rules::battle::{ask_both, forget, queue, retreat, settlement};
use crate::rules::forces;

pub(super) fn plugin(book: &mut Rulebook) {
    book.question(Question::Plan, QuestionRules { candidates, check }, obey);
}

pub(super) fn seats(board: Board, fight: &FactorBattle) -> [SeatId; 2] {
    fight.parties.each_ref().map(|party| board.seat_for(party.power))
}

/// Asks for both plans, and once they are in, shows them.
pub(super) fn settle(journal: &mut Journal, id: BattleId, mut fight: FactorBattle) {
    let board = journal.board();
    let seats = seats(journal.board(), &fight);
    let Some(intents) = ask_both::<Intent>(journal, seats, Question::Plan) else { return };
    for (side, intent) in intents.into_iter().enumerate() {
        let plans = board.land().battle.plans(side);
        let chosen = plans.iter().find(|plan| *intent == Intent::Plan((*plan.id).clone()));
        fight.parties[side].plan = chosen.or(plans.first()).cloned();
    }
    forget::<Intent>(journal);
    let wants_table = intents.iter().position(|intent| **intent == Intent::Table);
    let spurns_dice = wants_table.is_some() || intents.contains(&&Intent::Hexes);
    if *intents[DEFENDER] == Intent::Shelter {
        fight.verdict = Some(Verdict::Sheltered);
    } else if spurns_dice && !try_to_withdraw(journal, &mut fight) {
        fight.at_table = true;
        match wants_table {
            Some(host) => queue::book(journal, id, seats, (seats[host], Question::Outcome)),
            None => fight.on_hexes = true,
        }
    }
    let told = Happening::DrawnUp { at: fight.province, at_table: fight.method() == Method::Table };
    journal.tell(told).put(id, fight);
}

/// Whether every one of these corps has a road to fall back by.
pub(super) fn can_leave(board: Board, party: &Party) -> bool {
    standing(board, party).iter().all(|corps| retreat::can_retreat(board, *corps))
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
        forces::check_billet(board, power, board.nation_of(piece), at)?;
    }
    let room = forces::city_room(board, power, at)?;
    require(board.troops_of(corps).total() <= room, Refusal::CityTooSmall(room))
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let plans = board.land().battle.plans(role_of(board, board.the(ask.battle()), ask.seat)).iter();
    let plans = plans.map(|plan| Order::Plan((*plan.id).clone()));
    let elsewhere = [Method::Table, Method::Hexes].map(Order::Settle);
    plans.chain([Order::Shelter]).chain(elsewhere).collect()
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
        &Order::Settle(method @ (Method::Table | Method::Hexes)) => {
            let refusal = if method == Method::Table { Refusal::NoTable } else { ask.irrelevant() };
            require(settlement::offered(board, ask.battle()).any(|it| it == method), refusal)?;
            let forces = fight.parties.each_ref().map(|party| &party.pieces[..]);
            require(!queue::is_lopsided(board, forces), UmpireRefusal::Lopsided)
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let intent = match order {
        Order::Plan(id) => Intent::Plan(id),
        Order::Shelter => Intent::Shelter,
        Order::Settle(Method::Hexes) => Intent::Hexes,
        _ => Intent::Table,
    };
    journal.note().put(ask.seat, intent);
}
