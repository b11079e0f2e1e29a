//! Spending money and manpower on troops and corps, which arrive months later.

use bevy::ecs::prelude::In;

use super::{check_funds, pay};
use crate::engine::{Answer, Ask, Board, Desk, Journal, Rulebook};
use crate::model::*;
use crate::rules::muster;

/// The stage's step once the power has passed.
const DONE: u16 = 1;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Builds, ask_for_builds);
    book.question(Question::Builds, Desk { candidates, check }, obey);
}

fn ask_for_builds(mut journal: Journal) {
    let (board, power) = (journal.board(), journal.power());
    if journal.frame().step != DONE
        && candidates(board, Ask::of(board, power, Question::Builds)).len() > 1
    {
        return journal.ask_power(power, Question::Builds);
    }
    for nation in
        board.nations_of(power).filter(|it| !board.the::<Character>(*it).traits.saves_manpower)
    {
        journal.amend::<Reserve>(nation, |reserve| reserve.manpower = Manpower(0));
    }
    journal.finish();
}

/// The price of something that a nation's army has a place for.
pub fn price(board: Board<'_>, nation: NationId, what: Purchase) -> Result<&Price, Refusal> {
    let mut regular = board.the::<Formations>(nation).roster.iter().filter(|it| !it.levy);
    let usable = match what {
        Purchase::Troops(TroopType::Infantry | TroopType::Militia) => true,
        Purchase::Troops(kind) => regular.any(|formation| formation.room[kind].0 > 0),
        Purchase::Corps => regular.next().is_some(),
    };
    board.land().price(what).filter(|_| usable).ok_or(Refusal::NotForSale)
}

/// The formations that are neither on the map nor spoken for.
fn corps_left(board: Board, nation: NationId) -> u32 {
    let reserve = board.the::<Reserve>(nation);
    let queued = reserve.queue.iter().filter(|it| it.what == Purchase::Corps).map(|it| it.count);
    let idle =
        muster::idle_formations(board, nation).filter(|(_, it)| !it.levy && !it.room.is_empty());
    (idle.count() as u32).saturating_sub(queued.chain([reserve.corps]).map(u32::from).sum())
}

pub fn most_affordable(board: Board, power: PowerId, nation: NationId, what: Purchase) -> u16 {
    let Ok(price) = price(board, nation, what) else { return 0 };
    let limits = [
        board.the::<Treasury>(power).0.0.checked_div(price.money.0),
        board.the::<Reserve>(nation).manpower.0.checked_div(price.manpower.0),
        (what == Purchase::Corps).then(|| corps_left(board, nation)),
    ];
    limits.into_iter().flatten().fold(MOST_BOUGHT.into(), u32::min) as u16
}

/// In one order.
const MOST_BOUGHT: u16 = 500;

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let mut orders = Vec::new();
    for nation in board.nations_of(ask.power()) {
        for what in board.land().economy.prices.iter().map(|price| price.what) {
            if most_affordable(board, ask.power(), nation, what) > 0 {
                orders.push(Order::Buy { nation, what, count: 1 });
            }
        }
    }
    orders.push(Order::Pass);
    orders
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Buy { nation, what, count } = *order else {
        return require(*order == Order::Pass, ask.irrelevant());
    };
    require(board.commands(ask.power(), nation), Refusal::NotYourNation(nation))?;
    require((1..=MOST_BOUGHT).contains(&count), Refusal::Count { most: MOST_BOUGHT })?;
    let (price, have) = (price(board, nation, what)?, board.the::<Reserve>(nation).manpower);
    require(
        what != Purchase::Corps || corps_left(board, nation) >= count.into(),
        Refusal::RosterFull,
    )?;
    check_funds(board, ask.power(), price.money * count.into())?;
    let cost = price.manpower * count.into();
    require(cost <= have, Refusal::NoManpower { cost, have })
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let Order::Buy { nation, what, count } = order else { return journal.go_to_step(DONE) };
    let price = price(journal.board(), nation, what).expect("it was checked");
    let delivery =
        Delivery { due: journal.board().month().plus((*price.months).into()), what, count };
    journal.tell(Happening::Bought { nation, delivery }).only_for(Audience::of([ask.seat]));
    pay(&mut journal, ask.power(), price.money * count.into());
    journal.amend::<Reserve>(nation, |reserve| {
        reserve.manpower = reserve.manpower - price.manpower * count.into();
        match reserve.queue.iter_mut().find(|it| (it.due, it.what) == (delivery.due, what)) {
            Some(same) => same.count = same.count.saturating_add(count),
            None => reserve.queue.push(delivery),
        }
        reserve.queue.sort_by_key(|it| (it.due, it.what));
    });
}
