//! Falling back, whether to decline a battle or after one.

use bevy::ecs::prelude::In;

use super::{arrive, came_from, check_step};
use crate::engine::{Answer, Ask, Board, Desk, Journal, Rulebook};
use crate::model::*;
use crate::rules::leaders;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Retreat, fall_back);
    book.question(Question::Retreat, Desk { candidates, check }, obey);
}

/// The way it came this round, if that is open; otherwise a neighbour clear of the enemy, which
/// must be friendly unless armies retreat together.
pub fn retreat_roads(board: Board, corps: PieceId) -> Vec<ProvinceId> {
    let (side, from) = (board.side_of(corps), board.the::<Location>(corps).0);
    let open = |to: &ProvinceId| {
        check_step(board, side, from, *to).is_ok() && !board.has_enemy_of(side, *to)
    };
    if let Some(back) = came_from(board, corps).filter(open) {
        return vec![back];
    }
    let neighbours = board.the::<Province>(from).neighbours.iter().copied();
    if board.is_on(Switch::ArmyRetreats) {
        let enemies = board.in_field(from).filter(|it| board.at_war(side, board.side_of(*it)));
        let barred = |to: &ProvinceId| enemies.clone().any(|it| came_from(board, it) == Some(*to));
        let roads = neighbours.filter(|to| open(to) && !barred(to));
        if board.is_on(Switch::RetreatsHomeward) {
            let homeward = |to: &_| {
                (steps_home(board, board.power_of(corps), *to), board.holder(*to) != Some(side))
            };
            return roads.min_by_key(homeward).into_iter().collect();
        }
        return roads.collect();
    }
    neighbours.filter(|to| board.holder(*to) == Some(side)).filter(open).collect()
}

/// To the nearest of a power's homes.
fn steps_home(board: Board, power: PowerId, from: ProvinceId) -> usize {
    let (mut seen, mut ring, mut steps) = (vec![from], vec![from], 0);
    while !ring.is_empty() && ring.iter().all(|at| board.get(*at) != Some(&HomeOf(power))) {
        ring = ring
            .iter()
            .flat_map(|at| board.the::<Province>(*at).neighbours.iter().copied())
            .collect();
        ring.sort();
        ring.dedup();
        ring.retain(|at| !seen.contains(at));
        seen.extend(&ring);
        steps += 1;
    }
    steps
}

fn fall_back(mut journal: Journal) {
    let board = journal.board();
    let Some((corps, retiring)) = board.all::<Retiring>().next() else {
        leaders::escape(&mut journal);
        return journal.finish();
    };
    match (&retreat_roads(board, corps)[..], retiring) {
        ([], Retiring::Unbeaten) => {
            journal.note().remove::<Retiring>(corps);
        }
        ([], Retiring::Beaten) => {
            let province = board.the::<Location>(corps).0;
            let event = journal.tell(Happening::Surrendered { corps, province });
            event.remove::<Retiring>(corps).remove::<Location>(corps);
        }
        (&[to], _) => retreat(&mut journal, corps, to),
        _ => journal.ask(board.seat_of(corps), Question::Retreat, Some(corps.into())),
    }
}

fn retreat(journal: &mut Journal, corps: PieceId, to: ProvinceId) {
    let board = journal.board();
    let from = board.the::<Location>(corps).0;
    if board.is_on(Switch::ArmyRetreats) {
        return retreat_together(journal, board.seat_of(corps), from, to);
    }
    let event = journal.tell(Happening::Retreated { corps, from, to });
    event.remove::<Retiring>(corps).put(corps, Acted(board.round()));
    arrive(board, event, corps, leaders::following(board, corps), to);
}

/// Every retiring corps of a seat that can take this road does, and the last take the leaders.
fn retreat_together(journal: &mut Journal, seat: SeatId, from: ProvinceId, to: ProvinceId) {
    let board = journal.board();
    let own = |piece: &PieceId| board.seat_of(*piece) == seat;
    let goes = |corps: &PieceId| {
        board.has::<Retiring>(*corps) && retreat_roads(board, *corps).contains(&to)
    };
    let (corps, staying): (Vec<_>, Vec<_>) = board.in_field(from).filter(own).partition(goes);
    let generals: Vec<_> =
        leaders::generals_in(board, from).filter(|it| own(it) && staying.is_empty()).collect();
    let army = leaders::column(board, &[&corps[..], &generals].concat());
    let event = journal.tell(Happening::FellBack { army, from, to });
    for corps in corps {
        arrive(board, event.remove::<Retiring>(corps), corps, generals.iter().copied(), to);
    }
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let corps = ask.prompt.subject.expect("a retreat is of a corps").into();
    retreat_roads(board, corps).into_iter().map(|to| Order::Retreat { corps, to }).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Retreat { corps, to } = *order else { return Err(ask.irrelevant()) };
    require(ask.prompt.subject == Some(corps.into()), Refusal::NotRetiring(corps))?;
    require(retreat_roads(board, corps).contains(&to), Refusal::NoRetreatThere(to))
}

fn obey(In(answer): In<Answer>, mut journal: Journal) {
    if let Order::Retreat { corps, to } = answer.order {
        retreat(&mut journal, corps, to);
    }
}
