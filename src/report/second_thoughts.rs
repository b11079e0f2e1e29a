//! What the usual answer to a question would throw away, to be put to a player before it does.

use super::forces::factors;
use super::words::{self, list, sentence};
use crate::engine::SeatView;
use crate::model::{
    BlockOrder, Character, Holder, Hundredths, Money, Order, Question, Reserve, Treasury,
};
use crate::rules::{economy, leaders, orders, supply};

/// Feeding every corps is queried if it would take more than one part in so many of the treasury.
const DEAR: u32 = 4;

/// None if the order gives up nothing.
pub fn before(seat: SeatView, order: &Order) -> Option<String> {
    match (seat.ask.prompt.question, order) {
        (Question::Reinforce, Order::Pass) => unplaced(seat),
        (Question::Round, Order::Pass) => uncalled(seat),
        (Question::Builds, Order::Pass) => {
            let losses: Vec<_> = unspent(seat).into_iter().chain(hoarded(seat)).collect();
            (!losses.is_empty()).then(|| losses.join(" "))
        }
        (Question::Recruit, Order::Pass) => unraised(seat),
        (Question::Orders, Order::Pass) => unordered(seat),
        (Question::Supply, Order::FeedAll) => dear_bread(seat),
        _ => None,
    }
}

fn unplaced(seat: SeatView) -> Option<String> {
    let board = seat.board;
    let choices = seat.choices();
    let can_place = |nation: &_| {
        choices.iter().any(|order| match order {
            Order::Transfer { from, .. } => *from == Holder::Reserve(*nation),
            Order::Raise { nation: raised, .. } => raised == nation,
            _ => false,
        })
    };
    let reserves = board.nations_of(seat.ask.power()).filter(can_place).map(|nation| {
        let Reserve { troops, corps, .. } = *board.the(nation);
        factors::ready(troops, corps)
    });
    let generals = leaders::unplaced(board, seat.ask.power()).map(|it| board.name(it).to_owned());
    let waiting: Vec<_> = reserves.chain(generals).filter(|it| !it.is_empty()).collect();
    let waiting = sentence(&waiting.join("; "));
    (!waiting.is_empty()).then(|| format!("{waiting} could be placed now, and would wait a month."))
}

fn uncalled(seat: SeatView) -> Option<String> {
    let camp = |order| if let Order::Call(at) = order { Some(seat.board.name(at)) } else { None };
    let camps = list(seat.choices().into_iter().filter_map(camp));
    (!camps.is_empty()).then(|| format!("Your corps at {camps} could be called to the battle."))
}

fn unspent(seat: SeatView) -> Option<String> {
    let board = seat.board;
    let choices = seat.choices();
    let can_enlist = |nation| {
        choices.iter().any(|order| match *order {
            Order::Buy { nation: buyer, what, .. } if buyer == nation => {
                economy::comes_in_time(board, what)
                    && economy::price(board, nation, what).is_ok_and(|price| price.manpower.0 > 0)
            }
            _ => false,
        })
    };
    let lapsing = board.nations_of(seat.ask.power()).filter(|nation| {
        !board.the::<Character>(*nation).traits.saves_manpower && can_enlist(*nation)
    });
    let men = |it| format!("{} in {}", board.the::<Reserve>(it).manpower, board.name(it));
    let men = list(lapsing.map(men));
    (!men.is_empty()).then(|| format!("Manpower that is not spent now is lost: {men}."))
}

fn hoarded(seat: SeatView) -> Option<String> {
    let waste = economy::waste(seat.board, seat.ask.power());
    (waste >= Money(100)).then(|| "Courtiers will waste part of so large a hoard.".into())
}

fn unraised(seat: SeatView) -> Option<String> {
    let what = |order: &Order| match order {
        Order::Blocks(BlockOrder::Raise { .. }) => Some("raise a corps"),
        Order::Blocks(BlockOrder::Stock(_)) => Some("place a logistics point"),
        _ => None,
    };
    let what = seat.choices().iter().filter_map(what).max()?;
    Some(format!("You can still {what}, and the chance is not carried over."))
}

fn unordered(seat: SeatView) -> Option<String> {
    let board = seat.board;
    let idle = orders::unordered(board, seat.ask.seat);
    let idle = list(idle.map(|(piece, _)| words::short(board, piece)));
    (!idle.is_empty()).then(|| {
        format!(
            "Nothing is written for {idle}. With no orders, troops fall back if they are attacked."
        )
    })
}

fn dear_bread(seat: SeatView) -> Option<String> {
    let board = seat.board;
    let power = seat.ask.power();
    let chains = supply::Chains::of(board, power);
    let Treasury(money) = *board.the(power);
    let mut bill = Money(0);
    let mut saved = Hundredths(0);
    for (corps, foraging) in supply::hungry(board, power) {
        let Ok(fed) = supply::check_feed(board, &chains, corps) else { continue };
        if board.power_of(fed.depot) == power && bill + fed.cost <= money {
            bill = bill + fed.cost;
            saved = saved + foraging.expected();
        }
    }
    let saved = f64::from(saved.0) / 100.0;
    (bill * DEAR > money).then(|| {
        format!("That takes about {bill} of your {money} money, to save about {saved:.1} factors.")
    })
}
