//! Rearranging the forces that a scenario leaves free, before play begins.

use bevy::ecs::prelude::In;

use super::samples;
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Corps, Happening, Holder, Order, PieceKind, PowerId, ProvinceId, Question, Refusal, SeaOrder,
    SetUpArea, Stage, Switch, TroopType, Troops, require,
};
use crate::rules::{forces, naval, pieces, supply};

/// How many places the listed orders name for a piece. Any other can be typed or clicked.
const PLACES_LISTED: usize = 2;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::SetUp, set_up);
    book.question(Question::SetUp, QuestionRules { candidates, check }, obey);
}

fn set_up(mut journal: Journal) {
    let board = journal.board();
    let power = journal.power();
    if board.is_on(Switch::FreeSetUp) && board.owned::<SetUpArea>(power).next().is_some() {
        journal.ask_power(power, Question::SetUp);
    } else {
        journal.finish();
    }
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let power = ask.power();
    let mut orders = Vec::new();
    let mut corps = Vec::new();
    for (piece, at) in board.owned::<SetUpArea>(power) {
        let SetUpArea { provinces, open, .. } = board.the(piece);
        let places = provinces.iter().map(|&to| Order::Place { piece, to });
        orders.extend(places.filter(|order| check(board, ask, order).is_ok()).take(PLACES_LISTED));
        if board.has::<Corps>(piece) {
            corps.push(Holder::Piece(piece));
            let nation = board.nation_of(piece);
            let idle = forces::idle_formations(board, nation).next().filter(|_| *open);
            let more = idle.map(|(formation, _)| Order::Raise { nation, formation, at });
            let more = more.into_iter().chain([Order::Depot(at)]);
            orders.extend(more.filter(|order| !orders.contains(order)).collect::<Vec<_>>());
        }
    }
    orders.extend(samples(board, power, &corps));
    orders.push(Order::Pass);
    orders
}

/// The set-up area of a group that may have a depot in this province.
fn open_group(board: Board<'_>, power: PowerId, at: ProvinceId) -> Option<&SetUpArea> {
    let mut groups =
        board.owned::<SetUpArea>(power).map(|(piece, _)| board.the::<SetUpArea>(piece));
    groups.find(|set_up_area| set_up_area.open && set_up_area.provinces.contains(&at))
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let power = ask.power();
    match *order {
        Order::Place { piece, to } => {
            let from = pieces::own(board, power, piece)?;
            let allowed =
                board.get::<SetUpArea>(piece).is_some_and(|it| it.provinces.contains(&to));
            require(allowed && from != to, Refusal::OutsideSetUpArea(to))?;
            require(!board.has_enemy_of(board.side(power), to), Refusal::EnemyThere(to))?;
            let kind = board.kind(piece);
            let mut twins = board.pieces_in(to).filter(|other| board.kind(*other) == kind);
            match kind {
                PieceKind::Garrison | PieceKind::Depot | PieceKind::Hulks
                    if twins.next().is_some() =>
                {
                    Err(Refusal::AlreadyThere(to, kind))
                }
                PieceKind::Garrison => {
                    let room = forces::city_room(board, power, to)?;
                    let fits = Troops::of(TroopType::Infantry, room);
                    require(board.troops(piece).total() <= room, Refusal::NoRoom(fits))
                }
                _ => Ok(()),
            }
        }
        Order::Depot(at) => {
            open_group(board, power, at).ok_or(Refusal::OutsideSetUpArea(at))?;
            supply::check_site(board, power, at)
        }
        Order::Abandon(at) => {
            open_group(board, power, at).ok_or(Refusal::OutsideSetUpArea(at))?;
            supply::check_abandon(board, power, at)
        }
        Order::Sea(SeaOrder::Commission { nation, at }) => {
            naval::check_commission(board, ask, nation, at)
        }
        _ => super::check(board, ask, order),
    }
}

fn obey(In(answer): In<Answer>, mut journal: Journal) {
    let board = journal.board();
    let power = answer.ask.power();
    match answer.order {
        Order::Depot(at) => {
            journal.tell(Happening::DepotBuilt { power, at });
            let owner = board.piece_for(power, power.nation());
            let depot = pieces::found(&mut journal, PieceKind::Depot, owner, at, Troops::default());
            journal
                .note()
                .put(depot, open_group(board, power, at).expect("it was checked").clone());
        }
        Order::Abandon(at) => supply::abandon(&mut journal, power, at),
        Order::Sea(SeaOrder::Commission { nation, at }) => {
            naval::commission(&mut journal, answer.ask, nation, at)
        }
        _ => super::obey(&mut journal, answer),
    }
}
