//! The deck of command cards. A seat has a card for each of its corps; on each it may ride one
//! leader and then order one corps.

use bevy::ecs::prelude::{In, Query, Res, With};

use super::initiative;
use super::orders_test;
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Acted, Corps, Deck, Flaw, Happening, Leader, Location, Moment, Order, Piece, PieceId,
    ProvinceId, Question, Refusal, Seat, SeatId, Stage, Steps, Underway, require,
};
use crate::rules::fog::couriers;
use crate::rules::movement::{self, roads, stepwise};
use crate::rules::triggers::offers;
use crate::rules::{bans, battle, leaders, marches, moments};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::CommandCards, turn_cards);
    book.question(Question::Card, QuestionRules { candidates, check }, obey);
}

type OnMap = (With<Corps>, With<Location>);

fn turn_cards(mut journal: Journal, deck: Res<Deck>, corps: Query<&Piece, OnMap>) {
    let board = journal.board();
    let frame = journal.frame();
    if moments::run_pending(&mut journal) {
        return;
    }
    if let Some(rest) = stepwise::take_up(&mut journal) {
        march_on(&mut journal, rest);
    } else if frame.step == 0 {
        let in_play = |piece: &&Piece| frame.subject.is_none_or(|only| only == piece.power.into());
        let mut pile: Vec<_> = corps.iter().filter(in_play).map(|piece| piece.seat).collect();
        pile.sort();
        let cards = pile.len() as u16;
        let order = initiative::roll(&mut journal, &pile);
        journal.tell(Happening::Dealt { cards }).set(Deck { pile, order, ..Deck::default() });
        journal.next_step();
    } else if let Some(seat) = deck.card {
        if can_move(board, seat) {
            journal.ask(seat, Question::Card, None);
        } else {
            journal.note().set(spent(&deck));
        }
    } else if deck.pile.is_empty() {
        journal.finish();
    } else {
        let (due, order) = initiative::next_cards(board, &deck);
        let draw = journal.roll_among(due.len());
        let mut pile = deck.pile.clone();
        let seat = pile.remove(due[draw.face()]);
        let idle = !can_move(board, seat);
        let deck = Deck { pile, card: (!idle).then_some(seat), rider: None, order };
        journal.tell(Happening::CardDrawn { seat, idle }).rolled([draw]).set(deck);
        if !idle {
            journal.ask(seat, Question::Card, None);
        }
    }
}

fn spent(deck: &Deck) -> Deck {
    Deck { card: None, rider: None, ..deck.clone() }
}

/// Where a seat's piece stands, if it has not acted this round and is not locked in a battle.
pub fn free_to_act(board: Board, seat: SeatId, piece: PieceId) -> Result<ProvinceId, Refusal> {
    let owner = board.get::<Piece>(piece).ok_or(Refusal::NoSuch("piece"))?;
    require(owner.seat == seat, Refusal::NotYours(piece))?;
    let place = board.place(piece).ok_or(Refusal::OffMap(piece))?;
    require(board.battle_in(place).is_none(), Refusal::Engaged(piece))?;
    let acted = board.get::<Acted>(piece).is_some_and(|acted| acted.0 == board.round());
    require(!acted, Refusal::AlreadyActed(piece))?;
    Ok(place)
}

/// A seat's corps and leaders that could still be ordered this round, with where they stand.
pub fn idle_pieces(board: Board, seat: SeatId) -> impl Iterator<Item = (PieceId, ProvinceId)> {
    let place = move |piece| Some((piece, free_to_act(board, seat, piece).ok()?));
    board.ids::<Piece>().filter_map(place)
}

fn can_move(board: Board, seat: SeatId) -> bool {
    let board = board.known_to(seat);
    let may_ride = board.global::<Deck>().rider.is_none();
    idle_pieces(board, seat).any(|(piece, from)| {
        let side = board.side_of(piece);
        let open = |to: &ProvinceId| match board.get::<Leader>(piece) {
            Some(_) => may_ride && roads::check_ride(board, side, from, *to).is_ok(),
            None => roads::check_step(board, side, from, *to).is_ok(),
        };
        roads::ways(board, side, from).iter().any(open)
    })
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let mut orders = Vec::with_capacity(48);
    for (piece, from) in idle_pieces(board, ask.seat) {
        let ways = roads::ways(board, board.side_of(piece), from);
        if board.has::<Leader>(piece) {
            orders.extend(ways.iter().map(|&to| Order::Ride { leader: piece, to }));
            continue;
        }
        let ways = destinations(board, piece);
        let own_leaders = board.leaders_in(from).filter(|id| board.seat_of(*id) == ask.seat);
        for with in std::iter::once(None).chain(own_leaders.map(Some)) {
            orders.extend(ways.iter().map(|&to| Order::March { corps: piece, to, with }));
        }
    }
    orders.extend(offers::orders(board, ask.seat));
    orders.push(Order::Pass);
    orders
}

/// Where a piece on the map might be sent on a card, whether or not each place is open.
pub fn destinations(board: Board, piece: PieceId) -> Vec<ProvinceId> {
    match board.has::<Corps>(piece) && marches::cards_are_paced(board) {
        true => marches::routes(board, piece).iter().map(roads::Road::end).collect(),
        false => roads::ways(board, board.side_of(piece), board.position(piece)),
    }
}

pub(in crate::rules) fn check_march(
    board: Board,
    corps: PieceId,
    to: ProvinceId,
) -> Result<(), Refusal> {
    let from = board.position(corps);
    require(!board.is_shut_in(corps), Refusal::ShutIn(corps))?;
    if !marches::cards_are_paced(board) {
        roads::check_step(board, board.side_of(corps), from, to)?;
        bans::check_path(board, &[corps], &[from, to])?;
    } else if let Some(flaw) = marches::march_flaw(board, corps, Steps::NONE, &[to]) {
        return Err(match flaw {
            Flaw::Forbidden(ban, about) => Refusal::Forbidden(ban, about),
            _ => Refusal::OutOfReach(to),
        });
    }
    require(marches::has_room(board, corps, to), Refusal::Crowded(to))
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let side = board.the::<Seat>(ask.seat).side;
    let rider = || board.global::<Deck>().rider;
    match *order {
        Order::Pass => Ok(()),
        Order::Send { to, ref text } => couriers::check_message(board, ask.seat, to, text),
        Order::Ride { leader, to } => {
            board.get::<Leader>(leader).ok_or(Refusal::NoSuch("leader"))?;
            let from = free_to_act(board, ask.seat, leader)?;
            require(rider().is_none(), Refusal::OneLeaderACard)?;
            match leaders::is_envoy(board, leader) {
                true => roads::check_step(board, side, from, to)?,
                false => roads::check_ride(board, side, from, to)?,
            }
            bans::check_path(board, &[leader], &[from, to])
        }
        Order::Invoke(_) | Order::InvokeFor(..) => offers::check(board, ask.seat, order),
        Order::March { corps, to, with } => {
            board.get::<Corps>(corps).ok_or(Refusal::NoSuch("command"))?;
            let from = free_to_act(board, ask.seat, corps)?;
            if let Some(leader) = with {
                board.get::<Leader>(leader).ok_or(Refusal::NoSuch("leader"))?;
                // Riding up and attaching are one act.
                if rider() != with {
                    free_to_act(board, ask.seat, leader)?;
                    require(rider().is_none(), Refusal::OneLeaderACard)?;
                }
                require(board.place(leader) == Some(from), Refusal::LeaderElsewhere(leader))?;
            }
            check_march(board, corps, to)
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal, deck: Res<Deck>) {
    let board = journal.board();
    let acted = Acted(board.round());
    match order {
        Order::Send { to, text } => couriers::send(&mut journal, ask.seat, to, text),
        Order::Invoke(_) | Order::InvokeFor(..) => offers::take(&mut journal, ask.seat, &order),
        Order::Ride { leader, to } => {
            let from = board.position(leader);
            let event = journal.tell(Happening::Rode { leader, from, to });
            event.put(leader, Location(to)).put(leader, acted);
            event.set(Deck { rider: Some(leader), ..deck.clone() });
        }
        Order::March { corps, to, with } => {
            let roll = orders_test(board, corps, with).take(&mut journal);
            let passed = roll.success() == Some(true);
            let from = board.position(corps);
            let is_one_step =
                !marches::cards_are_paced(board) && !moments::listens_for(board, Moment::SetOut);
            let event = journal.tell(match (passed, is_one_step) {
                (true, true) => Happening::Marched { corps, from, to, with },
                (true, false) => Happening::Bookkeeping,
                (false, _) => Happening::FailedOrders { corps, to },
            });
            event.rolled([roll]).set(spent(&deck));
            for piece in with.into_iter().chain([corps]) {
                event.put(piece, acted);
            }
            if passed && is_one_step {
                movement::arrive(board, event, corps, with, to);
                battle::meet(&mut journal, board.side_of(corps), to);
            } else if passed {
                set_out(&mut journal, corps, with, to);
            }
        }
        _ => {
            journal.tell(Happening::Passed { seat: ask.seat }).set(spent(&deck));
        }
    }
}

/// Begins a march that is made a step at a time, to as far as any march dice allow.
fn set_out(journal: &mut Journal, corps: PieceId, with: Option<PieceId>, to: ProvinceId) {
    let board = journal.board();
    let seat = board.seat_of(corps);
    let allowed = marches::roll_pace(journal, corps).unwrap_or(roads::ENDLESS);
    let path = path_to(board.known_to(seat), corps, to).filter(|_| allowed > Steps::NONE);
    let Some(path) = path else { return };
    let to = path[marches::affordable(board, corps, &path, allowed)];
    let pieces = [corps].into_iter().chain(with).collect();
    let first_step = marches::step_cost(board, corps, path[0], path[1]);
    let left = Some(allowed.min(marches::allowance(board, corps)).max(first_step));
    journal.note().put(seat, Underway { pieces, to, forced: false, left });
    let about = moments::about_step(board, corps, path[0], path[1]);
    moments::announce(journal, [(Moment::SetOut, about)]);
}

fn path_to(board: Board, corps: PieceId, to: ProvinceId) -> Option<Vec<ProvinceId>> {
    match marches::cards_are_paced(board) {
        true => marches::way_to(board, corps, to).map(|road| road.path),
        false => Some(vec![board.position(corps), to]),
    }
}

/// Takes its next step. It ends at the enemy, short of a place that has no room, and when its pace is spent.
fn march_on(journal: &mut Journal, rest: Underway) {
    let board = journal.board();
    let Some(&corps) = rest.pieces.first().filter(|it| board.has::<Corps>(**it)) else { return };
    let path = path_to(board.known_to(board.seat_of(corps)), corps, rest.to);
    let Some(&[from, to, ..]) = path.as_deref() else { return };
    if !marches::has_room(board, corps, to) || bans::on_step(board, corps, from, to).is_some() {
        return;
    }
    let cost = marches::step_cost(board, corps, from, to);
    if rest.left.is_some_and(|left| left < cost) {
        return;
    }
    let rest = Underway { left: rest.left.map(|left| left - cost), ..rest };
    let army = leaders::column(board, &rest.pieces);
    let event = journal.tell(Happening::Moved { army, path: vec![from, to] });
    movement::arrive(board, event, corps, rest.pieces[1..].iter().copied(), to);
    let side = board.side_of(corps);
    if to != rest.to && !board.has_enemy_of(side, to) {
        stepwise::pause(journal, rest, to);
    }
    battle::meet(journal, side, to);
}
