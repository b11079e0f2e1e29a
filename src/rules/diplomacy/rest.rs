//! Passing in advance, until something concerns a power.

use crate::engine::{Ask, AutoPass, Board, Rulebook};
use crate::model::{
    Corps, Fleet, Month, Order, Owner, Precedence, Province, Question, Reserve, Resting, Seat,
    SeatId, Side, Yard,
};
use crate::rules::{leaders, naval, pieces};

pub(super) fn plugin(book: &mut Rulebook) {
    book.auto_pass(AutoPass { outlook, answer });
}

fn outlook(board: Board, seat: SeatId, until: Month) -> Resting {
    let Seat { power, side } = *board.the(seat);
    let camps = pieces::camps(board, power);
    let enemies = board
        .ids::<Corps>()
        .filter(|it| board.at_war(side, board.side_of(*it)))
        .filter_map(|it| board.place(it));
    let near =
        enemies.flat_map(|at| board.the::<Province>(at).neighbours.iter().copied().chain([at]));
    let mut threatened: Vec<_> =
        near.filter(|at| board.get(*at) == Some(&Owner(power)) || camps.contains(at)).collect();
    threatened.extend(
        board
            .owned::<Fleet>(power)
            .map(|(_, at)| at)
            .filter(|at| !naval::blockaders(board, side, *at).is_empty()),
    );
    threatened.sort();
    threatened.dedup();
    let reserves = board.nations_of(power).map(|nation| board.the::<Reserve>(nation));
    let laid_up = board.owned::<Yard>(power).map(|(yard, _)| board.troops(yard).ship.0);
    let ready = reserves
        .map(|it| it.troops.total().0 + u32::from(it.corps) + u32::from(it.fleets))
        .chain(laid_up);
    Resting {
        until,
        relations: board.the::<Side>(side).clone(),
        provinces: board.all::<Owner>().filter(|(_, owner)| owner.0 == power).count(),
        threatened,
        ready: ready.sum::<u32>() + leaders::unplaced(board, power).count() as u32,
    }
}

/// Nothing moves, its corps are fed as far as its money goes, and it keeps its place in the order.
fn answer(board: Board, ask: Ask, before: &Resting) -> Option<Order> {
    let now = outlook(board, ask.seat, before.until);
    let undisturbed = ask.prompt.question.is_routine()
        && board.month() < before.until
        && now.relations == before.relations
        && now.provinces >= before.provinces
        && now.ready <= before.ready
        && now.threatened.iter().all(|at| before.threatened.contains(at));
    undisturbed.then(|| match ask.prompt.question {
        Question::Supply => Order::FeedAll,
        Question::Precedence => {
            Order::Precede(board.get::<Precedence>(ask.power()).map_or(0, |place| place.0))
        }
        _ => Order::Pass,
    })
}
