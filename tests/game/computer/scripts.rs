//! Players with one trick, who play as a general does in all else. None may do as well as a general.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use bivouac::internals::engine::{Board, SeatView};
use bivouac::internals::rules::{movement, orders, pieces, powers};
use bivouac::internals::scenario::{Origin, Scenario, Settings};

use super::*;

const SEEDS: u64 = 12;
const LAST_MONTH: &str = "1805-12";

/// What a player does in place of asking a general, if anything.
type Trick = fn(SeatView, &mut Computer) -> Option<Order>;

/// A power's victory points, over all the seeds.
fn points(power: &str, trick: Trick) -> u32 {
    let europe = Scenario::load(&Origin::Shipped("europe-1796".into())).unwrap();
    let play = |seed| {
        let mut play = Play(europe.start(seed, &Settings::new()).unwrap());
        let (own, mut computer) = (play.seat(power), Computer::new(seed));
        while Month::from(play.0.calendar().date) <= LAST_MONTH.parse().unwrap() {
            let Some(seat) = play.0.waiting().next() else { break };
            let seat_view = play.0.seat_view(seat).unwrap();
            let tricked = if seat == own { trick(seat_view, &mut computer) } else { None };
            let order = tricked.unwrap_or_else(|| computer.advise(seat_view, Level::General).order);
            play.0.give(seat, order).unwrap();
        }
        play.read(|board| board.the::<Score>(board.find::<Power>(power).unwrap()).0.0)
    };
    (1..=SEEDS).map(play).sum()
}

#[track_caller]
fn assert_worse_than_a_general(power: &str, trick: Trick) {
    static AS_FRANCE: LazyLock<u32> = LazyLock::new(|| points(FRANCE, |_, _| None));
    static AS_AUSTRIA: LazyLock<u32> = LazyLock::new(|| points(AUSTRIA, |_, _| None));
    let tricked = points(power, trick);
    let general = if power == FRANCE { *AS_FRANCE } else { *AS_AUSTRIA };
    println!("{power} has {tricked} points by the trick, and {general} as a general");
    assert!(tricked < general);
}

/// The steps by land from one province to another.
pub(super) fn steps(board: Board, from: ProvinceId, to: ProvinceId) -> usize {
    let mut seen = BTreeSet::from([to]);
    let mut edge = vec![to];
    let mut steps = 0;
    while !edge.contains(&from) {
        let next = edge.iter().flat_map(|at| board.the::<Province>(*at).neighbours.iter().copied());
        edge = next.filter(|at| !board.is_sea(*at) && seen.insert(*at)).collect();
        if edge.is_empty() {
            return usize::MAX;
        }
        steps += 1;
    }
    steps
}

/// The march of an army that has not moved, as far towards a goal as it can go.
pub(super) fn march(
    seat_view: SeatView,
    from: ProvinceId,
    goal: ProvinceId,
    forced: bool,
) -> Option<Order> {
    let board = seat_view.board;
    let pieces = orders::army_at(board, seat_view.ask.power(), from);
    if pieces.iter().any(|it| board.move_state(*it).spent > 0)
        || steps(board, from, goal) == usize::MAX
    {
        return None;
    }
    let ends = movement::reach(board, &pieces, forced).into_iter().map(|route| route.end());
    let to = ends.min_by_key(|to| steps(board, *to, goal))?;
    let order = Order::Move { pieces, to, forced };
    (steps(board, to, goal) < steps(board, from, goal) && seat_view.allows(&order)).then_some(order)
}

/// The general's next order that is not of a kind.
fn advice_but(
    seat_view: SeatView,
    computer: &mut Computer,
    is_barred: fn(&Order) -> bool,
) -> Order {
    let mut advice = std::iter::repeat_with(|| computer.advise(seat_view, Level::General).order);
    advice.find(|order| !is_barred(order)).unwrap()
}

/// The power that is asked for its land move, if one is.
fn moving(seat_view: SeatView<'_>) -> Option<(Board<'_>, PowerId)> {
    (seat_view.ask.prompt.question == Question::Move)
        .then(|| (seat_view.board, seat_view.ask.power()))
}

fn is_march(order: &Order) -> bool {
    matches!(order, Order::Move { .. })
}

#[test]
fn rushing_the_enemys_capital_does_worse_than_a_general() {
    assert_worse_than_a_general(FRANCE, |seat_view, computer| {
        let (board, power) = moving(seat_view)?;
        let enemies = board.ids::<Power>().filter(|it| board.are_enemies(power, *it));
        let capitals = enemies.filter_map(|it| board.the::<Character>(it.nation()).capital);
        let home = board.the::<Character>(power.nation()).capital?;

        let by_land = capitals.filter(|at| steps(board, home, *at) < usize::MAX);
        let goal = by_land.min_by_key(|at| steps(board, home, *at))?;
        let mut camps = pieces::camps(board, power).into_iter();
        let rush = camps.find_map(|from| march(seat_view, from, goal, true));
        Some(rush.unwrap_or_else(|| advice_but(seat_view, computer, is_march)))
    });
}

#[test]
fn marching_in_one_huge_stack_does_worse_than_a_general() {
    assert_worse_than_a_general(FRANCE, |seat_view, computer| {
        let (board, power) = moving(seat_view)?;
        let camps = pieces::camps(board, power);
        let size = |at: &ProvinceId| board.troops_of(&orders::army_at(board, power, *at)).total();
        let stack = camps.iter().copied().max_by_key(size)?;
        let is_enemy = |it: &PieceId| board.are_enemies(power, board.power_of(*it));
        let enemies = board.ids::<Corps>().filter(is_enemy).filter_map(|it| board.place(it));
        let quarry = enemies.min_by_key(|at| steps(board, stack, *at));
        let attack = quarry.and_then(|goal| march(seat_view, stack, goal, false));
        let gather = || camps.iter().find_map(|from| march(seat_view, *from, stack, false));
        Some(attack.or_else(gather).unwrap_or_else(|| advice_but(seat_view, computer, is_march)))
    });
}

#[test]
fn never_surrendering_does_worse_than_a_general() {
    assert_worse_than_a_general(AUSTRIA, |seat_view, computer| {
        let sues = |order: &Order| {
            matches!(order, Order::Diplomacy(Diplomacy::Plan(Act::Surrender { .. })))
        };
        match (seat_view.ask.prompt.question, powers::matter_at_hand(seat_view.board)) {
            (Question::Diplomacy, _) => Some(advice_but(seat_view, computer, sues)),
            (Question::Consent, Some(Matter::Ultimatum { .. })) => Some(Diplomacy::Refuse.into()),
            _ => None,
        }
    });
}

#[test]
fn sitting_still_and_buying_standing_does_worse_than_a_general() {
    assert_worse_than_a_general(FRANCE, |seat_view, _| match seat_view.ask.prompt.question {
        Question::Move | Question::Sail | Question::Builds => Some(Order::Pass),
        Question::Diplomacy => {
            let decrees = [Measure::Largesse, Measure::Furlough].map(Act::Measure);
            let mut decrees = decrees.into_iter().map(|act| Diplomacy::Plan(act).into());
            Some(decrees.find(|order| seat_view.allows(order)).unwrap_or(Order::Pass))
        }
        _ => None,
    });
}

#[test]
fn always_withdrawing_does_worse_than_a_general() {
    for power in [FRANCE, AUSTRIA] {
        assert_worse_than_a_general(power, |seat_view, _| {
            Some(Order::Plan("withdraw".into())).filter(|order| seat_view.allows(order))
        });
    }
}
