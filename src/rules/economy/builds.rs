//! Spending money and manpower on troops, ships and counters, which arrive months later.

use bevy::ecs::prelude::In;

use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Account, Audience, Character, Delivery, Formations, Happening, Manpower, NationId, Order,
    PowerId, Price, Province, ProvinceId, Purchase, Question, Refusal, Reserve, Stage, Switch,
    Treasury, TroopType, Yard, require,
};
use crate::rules::{forces, naval, powers};

/// The stage's step once the power has passed.
const DONE: u16 = 1;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Builds, ask_for_builds);
    book.question(Question::Builds, QuestionRules { candidates, check }, obey);
}

fn ask_for_builds(mut journal: Journal) {
    let board = journal.board();
    let power = journal.power();
    if journal.frame().step != DONE && purchases(board, power).next().is_some() {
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
        Purchase::Troops(TroopType::Hulk) | Purchase::Refit if !board.is_on(Switch::Refits) => {
            false
        }
        Purchase::Troops(TroopType::Ship | TroopType::Hulk) | Purchase::Refit | Purchase::Fleet => {
            true
        }
        Purchase::Troops(kind) => regular.any(|formation| formation.room[kind].0 > 0),
        Purchase::Corps => regular.next().is_some(),
    };
    board.prices().find(|price| price.what == what && usable).ok_or(Refusal::NotForSale)
}

/// Whether something that is bought now would be delivered before the campaign is over.
pub fn comes_in_time(board: Board, what: Purchase) -> bool {
    let due = |price: &Price| board.month().plus((*price.months).into());
    board.prices().any(|price| price.what == what && due(price) <= board.last_month())
}

/// The corps or fleets that are neither on the map nor spoken for. None for what has no limit.
fn counters_left(board: Board, nation: NationId, what: Purchase) -> Option<u32> {
    let reserve = board.the::<Reserve>(nation);
    let (idle, ready) = match what {
        Purchase::Corps => (
            forces::idle_formations(board, nation)
                .filter(|(_, it)| !it.levy && !it.room.is_empty())
                .count(),
            reserve.corps,
        ),
        Purchase::Fleet => {
            let has_port = |_: &usize| {
                board.home_provinces(nation).into_iter().any(|at| board.the::<Province>(at).port)
            };
            let left = Some(naval::fleets_left(board, nation))
                .filter(|left| *left > reserve.fleets.into());
            (left.filter(has_port).unwrap_or(0), reserve.fleets)
        }
        _ => return None,
    };
    let queued = reserve.queue.iter().filter(|it| it.what == what).map(|it| it.count);
    Some((idle as u32).saturating_sub(queued.chain([ready]).map(u32::from).sum()))
}

/// The ports in which a nation could have this work done, likeliest first.
pub fn dockyards(
    board: Board,
    power: PowerId,
    nation: NationId,
    what: Purchase,
) -> Vec<ProvinceId> {
    if what != Purchase::Refit {
        return naval::home_ports(board, power, nation);
    }
    let yards = board.owned::<Yard>(power).filter(|(yard, _)| board.nation_of(*yard) == nation);
    yards
        .map(|(_, port)| port)
        .filter(|port| naval::idle_hulks(board, power, nation, *port).0 > 0)
        .filter(|port| naval::may_refit(board, power, *port))
        .collect()
}

pub fn most_affordable(board: Board, power: PowerId, nation: NationId, what: Purchase) -> u16 {
    let Ok(price) = price(board, nation, what) else { return 0 };
    let limits = [
        board.the::<Treasury>(power).0.0.checked_div(price.money.0),
        board.the::<Reserve>(nation).manpower.0.checked_div(price.manpower.0),
    ];
    let paid = limits.into_iter().flatten().fold(MOST_BOUGHT.into(), u32::min);
    let left = (paid > 0).then(|| counters_left(board, nation, what)).flatten();
    left.map_or(paid, |left| left.min(paid)) as u16
}

/// In one order.
const MOST_BOUGHT: u16 = 500;

/// One of each thing that a power could buy.
fn purchases(board: Board<'_>, power: PowerId) -> impl Iterator<Item = Order> {
    board.nations_of(power).flat_map(move |nation| {
        let likeliest = move |what| dockyards(board, power, nation, what).first().copied();
        // Every keel is laid in the same port, and finding it takes a search.
        let mut slipway = None;
        let affordable = move |what: &Purchase| most_affordable(board, power, nation, *what) > 0;
        board.prices().map(|price| price.what).filter(affordable).filter_map(move |what| {
            let port = match what {
                Purchase::Refit => Some(likeliest(what)?),
                _ if what.needs_port() => Some((*slipway.get_or_insert_with(|| likeliest(what)))?),
                _ => None,
            };
            Some(Order::Buy { nation, what, count: 1, port })
        })
    })
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    purchases(board, ask.power()).chain([Order::Pass]).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Buy { nation, what, count, port } = *order else {
        return require(*order == Order::Pass, ask.irrelevant());
    };
    require(board.commands(ask.power(), nation), Refusal::NotYourNation(nation))?;
    require((1..=MOST_BOUGHT).contains(&count), Refusal::Count { most: MOST_BOUGHT })?;
    let price = price(board, nation, what)?;
    let have = board.the::<Reserve>(nation).manpower;
    require(
        counters_left(board, nation, what).is_none_or(|left| left >= count.into()),
        Refusal::RosterFull,
    )?;
    naval::check_work(
        board,
        ask.power(),
        nation,
        Delivery { due: board.month(), what, count, port },
    )?;
    powers::check_funds(board, ask.power(), price.money * count.into())?;
    let cost = price.manpower * count.into();
    require(cost <= have, Refusal::NoManpower { cost, have })
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let Order::Buy { nation, what, count, port } = order else { return journal.go_to_step(DONE) };
    let price = price(journal.board(), nation, what).expect("it was checked");
    let delivery =
        Delivery { due: journal.board().month().plus((*price.months).into()), what, count, port };
    journal.tell(Happening::Bought { nation, delivery }).only_for(Audience::of([ask.seat]));
    powers::pay(&mut journal, ask.power(), Account::Builds, price.money * count.into());
    journal.amend::<Reserve>(nation, |reserve| {
        reserve.manpower = reserve.manpower - price.manpower * count.into()
    });
    if port.is_some() {
        return naval::order_work(&mut journal, ask.power(), nation, delivery);
    }
    journal.amend::<Reserve>(nation, |reserve| {
        match reserve.queue.iter_mut().find(|it| (it.due, it.what) == (delivery.due, what)) {
            Some(same) => same.count = same.count.saturating_add(count),
            None => reserve.queue.push(delivery),
        }
        reserve.queue.sort_by_key(|it| (it.due, it.what));
    });
}
