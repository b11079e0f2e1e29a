//! A learner who does what the guided game's cards say, and has a cadet's judgement in all else.

use bivouac::internals::engine::{Board, SeatView};
use bivouac::internals::rules::{movement, orders, pieces, powers};
use bivouac::internals::scenario::{Origin, Scenario, Settings};

use super::scripts::march;
use super::*;

const GAMES: u64 = 100;

fn town(board: Board, id: &str) -> ProvinceId {
    board.find::<Province>(id).unwrap()
}

/// "Strike, and come back", and then "The way to win".
fn goal(board: Board, france: PowerId, camp: ProvinceId) -> ProvinceId {
    let side = board.side(france);
    let is_held = |at| powers::occupier(board, at) == Some(france) && !board.is_besieged(at);
    let has_army = |at: &ProvinceId| {
        board.in_field(*at).any(|it| board.has::<Corps>(it) && board.side_of(it) != side)
    };
    let reach = movement::reach(board, &orders::army_at(board, france, camp), false);
    let mut places = [town(board, "milan")].into_iter().chain(reach.iter().map(|it| it.end()));
    let is_first_month = board.global::<Calendar>().turn == 1;
    let mut towns = ["milan", "mantua", "verona", "trent"].map(|id| town(board, id)).into_iter();
    let enemy = places.find(has_army).filter(|_| !is_first_month);
    enemy.or(towns.find(|at| !is_held(*at))).unwrap_or(camp)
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
            let attack = || march(seat_view, camp, goal(board, france, camp), false);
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
