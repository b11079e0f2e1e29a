//! A learner who does what the guided game's cards say, and has a cadet's judgement in all else.

use bivouac::internals::engine::{Board, SeatView};
use bivouac::internals::rules::{pieces, powers};
use bivouac::internals::scenario::{Origin, Scenario, Settings};

use super::scripts::march;
use super::*;

const GAMES: u64 = 100;

fn town(board: Board, id: &str) -> ProvinceId {
    board.find::<Province>(id).unwrap()
}

/// "Hold on to the siege", and then "The way to win".
fn goal(board: Board, france: PowerId) -> ProvinceId {
    let is_safe = |at| {
        powers::occupier(board, at) == Some(france) && !board.has_enemy_of(board.side(france), at)
    };
    let mut towns = ["milan", "mantua"].map(|id| town(board, id)).into_iter();
    towns.find(|at| !is_safe(*at)).unwrap_or(town(board, "verona"))
}

/// "Garrisons".
fn garrison(seat_view: SeatView, at: ProvinceId) -> Option<Order> {
    let board = seat_view.board;
    let is_wanted = ["milan", "mantua", "verona"].iter().any(|id| town(board, id) == at);
    let order = |corps| Order::Transfer {
        from: Holder::Piece(corps),
        to: Holder::City(at),
        troops: Troops::of(TroopType::Infantry, Factors(1)),
    };
    let mut orders = board.corps_in(at).map(order);
    orders.find(|it| is_wanted && board.in_city(at).next().is_none() && seat_view.allows(it))
}

fn by_the_cards(seat_view: SeatView) -> Option<Order> {
    let board = seat_view.board;
    let france = seat_view.ask.power();
    match seat_view.ask.prompt.question {
        Question::Assault => Some(Order::Assault),
        Question::Move => {
            let camp = board.place(board.find::<Piece>("napoleon")?)?;
            let attack = || march(seat_view, camp, goal(board, france), false);
            let mut camps = pieces::camps(board, france).into_iter();
            let gather = || camps.find_map(|from| march(seat_view, from, camp, false));
            Some(garrison(seat_view, camp).or_else(attack).or_else(gather).unwrap_or(Order::Pass))
        }
        _ => None,
    }
}

#[test]
fn following_the_cards_wins_most_guided_games() {
    let italy = Scenario::load(&Origin::Shipped("italy-1796".into())).unwrap();
    let is_won = |&seed: &u64| {
        let mut play = Play(italy.start(seed, &Settings::new()).unwrap());
        let (learner, mut computer) = (play.seat(FRANCE), Computer::new(seed));
        while let Some(seat) = { play.0.waiting().next() } {
            let seat_view = play.0.seat_view(seat).unwrap();
            let taught = (seat == learner).then(|| by_the_cards(seat_view)).flatten();
            let order = taught.unwrap_or_else(|| computer.advise(seat_view, Level::Cadet).order);
            play.0.give(seat, order).unwrap();
        }
        play.read(|board| {
            matches!(board.global(), Outcome::Won(side, _) if *side == board.the::<Seat>(learner).side)
        })
    };
    let wins = (1..=GAMES).filter(is_won).count() as u64;
    println!("the learner wins {wins} of {GAMES}");
    assert!(3 * wins >= 2 * GAMES);
}
