//! Each month a power receives what it has built, and places its troops, corps and leaders.

use bevy::ecs::prelude::In;

use super::{held, room_for};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Corps, Factors, Fleet, Happening, Holder, NationId, Order, Piece, PieceId, PowerId, ProvinceId,
    Purchase, Question, Ratings, Refusal, Reserve, Stage, Troops, Viewer, require,
};
use crate::rules::{forces, leaders, naval, pieces, rising};

/// How many home cities the listed orders name. Any other can be typed or clicked.
const CITIES_LISTED: usize = 3;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Reinforce, reinforce);
    book.question(Question::Reinforce, QuestionRules { candidates, check }, obey);
}

fn reinforce(mut journal: Journal) {
    let board = journal.board();
    let power = journal.power();
    if journal.frame().step == 0 {
        board.nations_of(power).for_each(|nation| deliver(&mut journal, power, nation));
        return journal.next_step();
    }
    let ask = Ask::of(board, power, Question::Reinforce);
    let known = board.seen_by(Viewer::Seat(ask.seat));
    let placeable = |order: &Order| *order != Order::Pass && check(known, ask, order).is_ok();
    if candidates(known, ask).iter().any(placeable) {
        journal.ask(ask.seat, Question::Reinforce, ask.prompt.subject);
    } else {
        journal.finish();
    }
}

fn deliver(journal: &mut Journal, power: PowerId, nation: NationId) {
    let board = journal.board();
    let mut reserve = board.the::<Reserve>(nation).clone();
    let due: Vec<_> =
        reserve.queue.extract_if(.., |delivery| delivery.due <= board.month()).collect();
    let mut troops = Troops::default();
    let mut corps = 0;
    for &delivery in &due {
        match (delivery.what, delivery.port) {
            (_, Some(port)) => {
                naval::deliver(journal, board.piece_for(power, nation), port, delivery)
            }
            (Purchase::Corps, _) => corps += delivery.count,
            (Purchase::Troops(kind), _) => {
                troops = troops + Troops::of(kind, Factors(delivery.count.into()))
            }
            _ => reserve.fleets = reserve.fleets.saturating_add(delivery.count),
        }
    }
    if corps > 0 || !troops.is_empty() {
        journal.tell(Happening::Delivered { nation, troops, corps });
    }
    if !due.is_empty() {
        journal.note().put(
            nation,
            Reserve { troops: reserve.troops + troops, corps: reserve.corps + corps, ..reserve },
        );
    }
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let power = ask.power();
    let mut orders = Vec::new();
    for nation in board.nations_of(power) {
        let reserve = board.the::<Reserve>(nation);
        let from = Holder::Reserve(nation);
        if reserve.troops.is_empty() && reserve.corps == 0 {
            continue;
        }
        let corps = board.owned::<Corps>(power).filter(|(it, _)| board.nation_of(*it) == nation);
        let takes =
            |to| room_for(board, power, to, held(board, from)).ok().filter(|it| !it.is_empty());
        let cities: Vec<_> = forces::home_cities(board, power, nation).collect();
        let roomy = cities.iter().map(|at| Holder::City(*at)).filter(|to| takes(*to).is_some());
        for to in corps.map(|(corps, _)| Holder::Piece(corps)).chain(roomy.take(CITIES_LISTED)) {
            orders.extend(takes(to).map(|troops| Order::Transfer { from, to, troops }));
        }
        for (formation, _) in forces::idle_formations(board, nation).filter(|_| reserve.corps > 0) {
            let manned = |at: &&ProvinceId| {
                !reserve.troops.is_empty() || board.pieces_in(**at).next().is_some()
            };
            let places = cities.iter().filter(manned).take(CITIES_LISTED);
            orders.extend(places.map(|&at| Order::Raise { nation, formation, at }));
        }
    }
    for piece in leaders::unplaced(board, power) {
        orders.extend(postings(board, piece).into_iter().map(|to| Order::Place { piece, to }));
    }
    orders.extend(rising::revolts(board, power).take(CITIES_LISTED).map(Order::Revolt));
    orders.push(Order::Pass);
    orders
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    if let Order::Revolt(at) = *order {
        return rising::check_revolt(board, ask.power(), at).map(drop);
    }
    let Order::Place { piece, to } = *order else { return super::check(board, ask, order) };
    require(
        leaders::unplaced(board, ask.power()).any(|it| it == piece),
        Refusal::NotWaiting(piece),
    )?;
    require(postings(board, piece).contains(&to), Refusal::NoCommandThere(to))
}

fn obey(In(answer): In<Answer>, mut journal: Journal) {
    match answer.order {
        Order::Revolt(at) => rising::revolt(&mut journal, answer.ask.power(), at),
        _ => super::obey(&mut journal, answer),
    }
}

/// Where a leader can take up his command: with a fleet or an army that is not in the enemy's
/// grip, or failing any army, in a home city. A lesser state's general joins its own corps.
pub fn postings(board: Board, leader: PieceId) -> Vec<ProvinceId> {
    let Piece { power, side, nation, .. } = *board.the(leader);
    let mut places = if board.the::<Ratings>(leader).admiral {
        board.owned::<Fleet>(power).map(|(_, at)| at).collect()
    } else if nation == power.nation() {
        pieces::camps(board, power)
    } else {
        let corps = board.owned::<Corps>(power);
        corps.filter(|(it, _)| board.nation_of(*it) == nation).map(|(_, at)| at).collect()
    };
    places.sort();
    places.dedup();
    places.retain(|at| !board.has_enemy_of(side, *at));
    if places.is_empty() {
        places.extend(forces::home_cities(board, power, nation).next());
    }
    places
}
