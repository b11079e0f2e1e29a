//! Every power writes its orders at once, and in secret. One that breaks a rule is taken with a
//! warning, and counts as No Orders.

use bevy::ecs::prelude::In;

use super::{commands, convoy_flaw, march_flaw, routes, staff, stock, stores};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::*;
use crate::rules::muster;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::WrittenOrders, collect);
    book.question(Question::Orders, QuestionRules { candidates, check }, obey);
}

fn collect(mut journal: Journal) {
    let board = journal.board();
    if journal.frame().step == 0 {
        stores::plunder(&mut journal);
        return journal.next_step();
    }
    // While anyone is writing, nobody's orders are looked at, so the writer can still undo.
    if board.ids::<Prompt>().next().is_some() {
        return;
    }
    let sealed = |power| is_sealed(board, board.seat_for(power));
    let writing =
        board.ids::<Power>().filter(|it| commands(board, *it).next().is_some() && !sealed(*it));
    let mut writing = writing.peekable();
    if writing.peek().is_none() {
        journal.finish();
    }
    writing.for_each(|power| journal.ask_power(power, Question::Orders));
}

pub fn is_sealed(board: Board, seat: SeatId) -> bool {
    board.get::<Dispositions>(seat).is_some_and(|it| it.sealed)
}

/// Gives a seat back its sealed orders, if they have not been carried out.
pub fn unseal(journal: &mut Journal, seat: SeatId) {
    journal.amend_unseen::<Dispositions>(seat, |written| written.sealed = false);
}

fn written(board: Board, seat: SeatId) -> Dispositions {
    board.get(seat).cloned().unwrap_or_default()
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let (power, written) = (ask.power(), written(board, ask.seat));
    let roads = |at| board.the::<Province>(at).neighbours.iter().copied();
    let mut orders: Vec<Order> = Vec::new();
    for (hq, _) in commands(board, power).filter(|(_, at)| board.battle_in(*at).is_none()) {
        let marches =
            routes(board, hq, 0).into_iter().filter_map(|mut it| it.pop()).map(Errand::Move);
        let errands = marches.chain([Errand::Hold, Errand::NoOrders]);
        let fresh = errands.filter(|it| written.errand(hq) != Some(*it));
        orders.extend(fresh.map(|errand| Order::from(BlockOrder::Write { hq, errand })));
    }
    for from in board.ids::<Stores>().filter(|at| stock(board, power, *at) != Stock::default()) {
        let open = roads(from)
            .filter(|to| convoy_flaw(board, power, &written.convoys, (from, *to)).is_none());
        orders.extend(open.map(|to| Order::from(BlockOrder::Convoy { from, to })));
        orders.push(Order::Depot(from));
    }
    orders.extend(
        written.convoys.iter().map(|&(from, to)| Order::from(BlockOrder::Halt { from, to })),
    );
    orders.extend(staff::samples(board, power).into_iter().map(Order::from));
    orders.push(Order::Pass);
    orders
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    match order {
        Order::Pass | Order::Blocks(BlockOrder::Convoy { .. }) => Ok(()),
        Order::Depot(at) => stores::check_depot(board, ask.power(), *at),
        Order::Blocks(BlockOrder::Write { hq, .. }) => {
            require(board.has::<Headquarters>(*hq), Refusal::NoSuch("headquarters"))?;
            muster::own(board, ask.power(), *hq).map(drop)
        }
        Order::Blocks(BlockOrder::Halt { from, to }) => require(
            written(board, ask.seat).convoys.contains(&(*from, *to)),
            BlockRefusal::NoConvoy,
        ),
        Order::Blocks(order @ BlockOrder::Assign { .. }) => staff::check(board, ask.power(), order),
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let board = journal.board();
    let seat = ask.seat;
    let power = ask.power();
    let (mut written, mut warning) = (written(board, seat), None);
    match order {
        Order::Depot(at) => stores::build_depot(&mut journal, power, at),
        Order::Blocks(BlockOrder::Write { hq, errand }) => {
            if let Errand::Move(to) = errand {
                warning =
                    march_flaw(board, hq, to).map(|flaw| BlockNews::VoidMarch { hq, to, flaw });
            }
            written.errands.retain(|it| it.0 != hq);
            written.errands.push((hq, if warning.is_some() { Errand::NoOrders } else { errand }));
            written.errands.sort_by_key(|it| it.0);
        }
        Order::Blocks(BlockOrder::Convoy { from, to }) => {
            let flaw = convoy_flaw(board, power, &written.convoys, (from, to));
            warning = flaw.map(|flaw| BlockNews::VoidConvoy { from, to, flaw });
            written.convoys.extend(flaw.is_none().then_some((from, to)));
            written.convoys.sort();
        }
        Order::Blocks(BlockOrder::Halt { from, to }) => {
            written.convoys.retain(|it| *it != (from, to))
        }
        Order::Blocks(order) => {
            staff::obey(&mut journal, seat, order);
            written.errands.retain(|(hq, _)| !journal.has_removed::<Location>(*hq));
        }
        _ => {
            journal.tell(BlockNews::Sealed(seat));
            written.sealed = true;
        }
    }
    warning.into_iter().for_each(|news| _ = journal.tell(news).only_for(Audience::of([seat])));
    if !written.sealed {
        journal.ask_power(power, Question::Orders);
    }
    journal.note().put(seat, written);
}
