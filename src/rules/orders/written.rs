//! Every seat writes its orders at once, and in secret. One that breaks a rule is taken with a
//! warning, and counts as No Orders.

use bevy::ecs::prelude::In;

use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Audience, BlockNews, BlockOrder, BlockRefusal, Dispositions, Errand, Flaw, Location,
    MOST_WAYPOINTS, MarchManner, Order, Piece, PieceId, Prompt, ProvinceId, Question, Refusal,
    Seat, SeatId, SentOrders, Stage, Stock, Stores, require,
};
use crate::rules::fog::couriers;
use crate::rules::forces::headquarters;
use crate::rules::marches::{self, convoy_flaw, order_flaw, routes};
use crate::rules::supply::stores::{self, stock};
use crate::rules::triggers::offers;
use crate::rules::{bans, supply};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::WrittenOrders, collect);
    book.question(Question::Orders, QuestionRules { candidates, check }, obey);
}

fn collect(mut journal: Journal) {
    let board = journal.board();
    if journal.frame().step == 0 {
        // What is left of the last orders, if a stage that would have used them up was passed over.
        for (seat, _) in board.all::<Dispositions>().filter(|(_, it)| it.moves_made > 0) {
            journal.note().remove::<Dispositions>(seat);
        }
        stores::plunder(&mut journal);
        super::kept_orders::open_lists(&mut journal);
        return journal.next_step();
    }
    // While anyone is writing, nobody's orders are looked at, so the writer can still undo.
    if board.ids::<Prompt>().next().is_some() {
        return;
    }
    let is_writing =
        |seat: &SeatId| pieces(board, *seat).next().is_some() && !is_sealed(board, *seat);
    let mut writing = board.ids::<Seat>().filter(is_writing).peekable();
    if writing.peek().is_none() {
        journal.finish();
    }
    writing.for_each(|seat| ask(&mut journal, seat));
}

pub(in crate::rules) fn ask(journal: &mut Journal, seat: SeatId) {
    let power = journal.board().the::<Seat>(seat).power;
    journal.ask(seat, Question::Orders, Some(power.into()));
}

/// A seat's corps and leaders on the map, with where they stand.
pub(super) fn pieces(
    board: Board,
    seat: SeatId,
) -> impl Iterator<Item = (PieceId, ProvinceId)> + Clone {
    let own = board.owned::<Piece>(board.the::<Seat>(seat).power);
    own.filter(move |(piece, _)| board.seat_of(*piece) == seat)
}

/// Those that marches can be written for. Where armies move by cards there are none.
pub fn marchers(board: Board, seat: SeatId) -> impl Iterator<Item = (PieceId, ProvinceId)> + Clone {
    let is_written = board.lists(Stage::Marches);
    pieces(board, seat).filter(move |(_, at)| is_written && board.battle_in(*at).is_none())
}

/// Those of them that have nothing written, less any that may neither march nor fall back, or have earlier orders.
pub fn unordered(board: Board, seat: SeatId) -> impl Iterator<Item = (PieceId, ProvinceId)> {
    let written = board.get::<Dispositions>(seat);
    let is_rooted =
        move |piece| bans::on_withdrawal(board, piece) && marches::is_rooted(board, piece);
    let has_earlier_orders = move |piece| {
        let sent = board.get::<SentOrders>(seat);
        marches::keeps_orders(board, piece) && sent.is_some_and(|it| it.to(piece).next().is_some())
    };
    marchers(board, seat).filter(move |(piece, _)| {
        written.is_none_or(|it| it.errand(*piece).is_none())
            && !is_rooted(*piece)
            && !board.is_shut_in(*piece)
            && !has_earlier_orders(*piece)
    })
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
    let power = ask.power();
    let written = written(board, ask.seat);
    let mut orders: Vec<Order> = Vec::new();
    for (hq, _) in marchers(board, ask.seat) {
        let marches = routes(board, hq).into_iter().map(|road| Errand::Move(road.end()));
        for errand in marches.chain([Errand::Hold, Errand::NoOrders]) {
            let others = marches::stances_for(board, hq, errand).skip(1);
            let stances = [None].into_iter().chain(others.map(|row| Some((*row.id).clone())));
            let manners = stances.map(|stance| MarchManner { via: Vec::new(), stance });
            let is_fresh = |manner: &MarchManner| {
                written.errand(hq) != Some(errand) || written.manner(hq) != *manner
            };
            let fresh = manners.filter(is_fresh);
            orders
                .extend(fresh.map(|manner| Order::from(BlockOrder::Write { hq, errand, manner })));
        }
    }
    for from in board.ids::<Stores>().filter(|at| stock(board, power, *at) != Stock::default()) {
        let open = supply::convoy_reach(board, power, from)
            .into_iter()
            .filter(|to| convoy_flaw(board, power, &written.convoys, (from, *to)).is_none());
        orders.extend(open.map(|to| Order::from(BlockOrder::Convoy { from, to })));
        orders.push(Order::Depot(from));
    }
    orders.extend(
        written.convoys.iter().map(|&(from, to)| Order::from(BlockOrder::Halt { from, to })),
    );
    orders.extend(headquarters::samples(board, power).into_iter().map(Order::from));
    orders.extend(offers::orders(board, ask.seat));
    orders.push(Order::Pass);
    orders
}

pub(in crate::rules) fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    match order {
        Order::Pass | Order::Blocks(BlockOrder::Convoy { .. }) => Ok(()),
        Order::Depot(at) => {
            stores::check_depot(board, ask.power(), *at)?;
            bans::check_depot(board, ask.power(), *at)
        }
        Order::Invoke(_) | Order::InvokeFor(..) => offers::check(board, ask.seat, order),
        Order::Send { to, text } => couriers::check_message(board, ask.seat, *to, text),
        Order::Blocks(BlockOrder::Write { hq, errand, manner }) => {
            require(board.lists(Stage::Marches), ask.irrelevant())?;
            let owner = board.get::<Piece>(*hq).ok_or(Refusal::NoSuch("headquarters"))?;
            require(owner.seat == ask.seat, Refusal::NotYours(*hq))?;
            require(board.place(*hq).is_some(), Refusal::OffMap(*hq))?;
            let most = if matches!(errand, Errand::Move(_)) { MOST_WAYPOINTS } else { 0 };
            require(manner.via.len() <= most, BlockRefusal::TooManyWaypoints)?;
            let fits = marches::stance_for(board, *hq, *errand, manner).is_some();
            require(fits || manner.stance.is_none(), Refusal::NoSuch("stance for that order"))?;
            check_bans(board, *hq, *errand, manner)
        }
        Order::Blocks(BlockOrder::Halt { from, to }) => require(
            written(board, ask.seat).convoys.contains(&(*from, *to)),
            BlockRefusal::NoConvoy,
        ),
        Order::Blocks(order @ BlockOrder::Assign { .. }) => {
            headquarters::check(board, ask.power(), order)
        }
        _ => Err(ask.irrelevant()),
    }
}

/// Refuses a march out of a siege or to a place that a ban closes, and a stance that a ban forbids. Any other that cannot be made is written, and counts for no orders.
fn check_bans(
    board: Board,
    hq: PieceId,
    errand: Errand,
    manner: &MarchManner,
) -> Result<(), Refusal> {
    let is_chosen = manner.stance.is_some() && errand == Errand::Hold;
    if is_chosen && marches::stance_for(board, hq, errand, manner).is_some_and(|it| it.retires) {
        bans::check_withdrawal(board, hq)?;
    }
    let Errand::Move(to) = errand else { return Ok(()) };
    require(!board.is_shut_in(hq), Refusal::ShutIn(hq))?;
    let flaw = || order_flaw(board, hq, &[&manner.via[..], &[to]].concat());
    // Every order that is listed comes this way, so the road is searched only if its last step is in doubt.
    let is_in_doubt = bans::exist(board)
        && board.neighbours(to).any(|from| bans::on_step(board, hq, from, to).is_some());
    match is_in_doubt.then(flaw).flatten() {
        Some(Flaw::Forbidden(ban, about)) => Err(Refusal::Forbidden(ban, about)),
        _ => Ok(()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let seat = ask.seat;
    let board = journal.board().known_to(seat);
    let power = ask.power();
    let mut written = written(board, seat);
    let mut warning = None;
    match order {
        Order::Depot(at) => stores::build_depot(&mut journal, power, at),
        Order::Send { to, text } => couriers::send(&mut journal, seat, to, text),
        Order::Invoke(_) | Order::InvokeFor(..) => {
            offers::take(&mut journal, seat, &order);
            return offers::ask_again(&mut journal, ask);
        }
        Order::Blocks(BlockOrder::Write { hq, errand, manner }) => {
            written.write(hq, errand, manner);
            if let Errand::Move(to) = errand
                && let Some(flaw) = order_flaw(board, hq, &written.stops(hq))
            {
                warning = Some(BlockNews::VoidMarch { hq, to, flaw });
                written.write(hq, Errand::NoOrders, MarchManner::default());
            }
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
            headquarters::obey(&mut journal, seat, order);
            written.errands.retain(|(hq, _)| !journal.has_removed::<Location>(*hq));
        }
        _ => {
            journal.tell(BlockNews::Sealed(seat));
            written.sealed = true;
        }
    }
    warning.into_iter().for_each(|news| _ = journal.tell(news).only_for(Audience::of([seat])));
    if !written.sealed {
        self::ask(&mut journal, seat);
    }
    journal.note().put(seat, written);
}
