//! Whole games.

use bivouac::internals::ai::Reason;
use bivouac::internals::engine::{Chore, Game, Player};
use bivouac::internals::report::advice;
use bivouac::internals::scenario::{Origin, Scenario, Settings, shipped_ids};

use super::*;
use crate::audit;

fn load(id: &str) -> Scenario {
    Scenario::load(&Origin::Shipped(id.into())).unwrap()
}

/// In how many games a side wins, with one player in its seats and another in the rest.
/// The side's score in each game that it won.
fn victories(
    scenario: &Scenario,
    side: &str,
    (own, other): (Bot, Bot),
    games: u64,
) -> Vec<Option<Score>> {
    let won = |seed: u64| {
        let mut game = scenario.start(seed, &Settings::new()).unwrap();
        let view = game.view(Viewer::Public);
        let (power, side) =
            (view.board().find::<Power>(side), view.board().find::<Side>(side).unwrap());
        let table = Table {
            usual: other,
            others: view.board().seats_of(side).map(|seat| (seat, own)).collect(),
        };
        table.play_on(&mut game, seed, None, |_| {}).unwrap();
        let end = game.view(Viewer::Public);
        matches!(end.board().global(), Outcome::Won(winner, _) if *winner == side)
            .then(|| power.and_then(|it| end.board().get::<Score>(it)).cloned())
    };
    (1..=games).filter_map(won).collect()
}

fn wins(scenario: &Scenario, side: &str, bots: (Bot, Bot), games: u64) -> u64 {
    victories(scenario, side, bots, games).len() as u64
}

#[test]
fn it_beats_random_play_from_either_side() {
    for (id, sides) in [("france-1813", ["empire", "coalition"]), ("italy-1796", [FRANCE, AUSTRIA])]
    {
        for side in sides {
            let won = wins(&load(id), side, (Bot::default(), Bot::Random), 20);
            assert!(won >= 19, "{side} won {won} of 20 in {id}");
        }
    }
}

#[test]
fn it_beats_three_random_players_of_the_four_seasons_from_any_corner() {
    let scenario = load("four-seasons");
    let won = ["brunswick", "bavaria", "bohemia", "nassau"]
        .map(|side| wins(&scenario, side, (Bot::default(), Bot::Random), 10));
    assert!(won.iter().sum::<u64>() >= 36, "{won:?}");
}

#[test]
fn as_france_it_beats_thirteen_random_regimes() {
    // France starts ahead with 132 points and wins even by random play, so it must also gain half as much again.
    let scores = victories(&load("regimes-1805"), FRANCE, (Bot::default(), Bot::Random), 10);
    assert!(scores.iter().flatten().filter(|score| score.0.0 >= 198).count() >= 9, "{scores:?}");
}

#[test]
fn the_regimes_among_computers_use_every_kind_of_order_and_keep_the_position_sound() {
    let mut game = load("regimes-1805").start(1, &Settings::new()).unwrap();
    let mut orders = 0;
    let watch = |game: &Game| {
        orders += 1;
        let Some(seat_view) = game.waiting().next().and_then(|seat| game.seat_view(seat)) else {
            return;
        };
        for (piece, at) in seat_view.board.all::<Location>().filter(|_| orders % 20 == 0) {
            crate::random_play::check_regimes_piece(
                seat_view.board,
                seat_view.board.regimes(),
                piece,
                at.0,
            );
        }
    };
    Table::default().play_on(&mut game, 1, None, watch).unwrap();
    let (play, view) = (
        Play(bivouac::internals::scenario::resume(game.record().clone())),
        game.view(Viewer::Public),
    );
    let news = play.news(Viewer::Public);
    let kinds: std::collections::HashSet<_> = news
        .iter()
        .map(|it| bivouac::internals::report::stories::story(view.board(), it).kind)
        .collect();
    for kind in [
        "war",
        "peace",
        "card",
        "battle",
        "conquest",
        "build",
        "raised",
        "embark",
        "sail",
        "promotion",
        "levy",
    ] {
        assert!(kinds.contains(kind), "no {kind} came up");
    }
    assert_eq!(game.calendar().turn, 72);
}

#[test]
fn each_level_beats_the_one_below() {
    let italy = load("italy-1796");
    // A marshal's games take far longer, so he plays fewer and must win more of them.
    for (pair, (games, least)) in Level::ALL.windows(2).zip([(50, 60), (8, 12)]) {
        let won = [FRANCE, AUSTRIA]
            .map(|side| wins(&italy, side, (Bot::Ai(pair[1]), Bot::Ai(pair[0])), games));
        assert!(won[0] + won[1] >= least, "{pair:?}: {won:?}");
    }
}

/// Its goals are conditions on a gauge, which no Rust knows of.
#[test]
fn a_marshal_beats_a_general_at_a_designers_own_goals() {
    let finland = load("finland-1808");
    let bots = (Bot::Ai(Level::Marshal), Bot::default());
    let won = ["russia", "sweden"].map(|side| wins(&finland, side, bots, 4));
    assert!(won[0] + won[1] >= 7, "{won:?}");
}

#[test]
fn a_marshal_beats_a_general_on_the_hex_field() {
    let peninsula = load("peninsula-1808");
    let bots = (Bot::Ai(Level::Marshal), Bot::default());
    let won = [FRANCE, "allies"].map(|side| wins(&peninsula, side, bots, 10));
    assert!(won[0] + won[1] >= 14, "{won:?}");
}

#[test]
fn under_fog_a_marshals_horse_scouts_and_screens() {
    let patrols = |level, fog: bool| {
        let mut game = load("waterloo-1815").start(1, &[("fog".into(), fog)].into()).unwrap();
        let mut computer = Computer::new(1);
        let mut done = [false; 2];
        while let Some(seat) = game.waiting().min() {
            let advice = computer.advise(game.seat_view(seat).unwrap(), level);
            done[0] |= matches!(advice.reason, Reason::Scout(_));
            done[1] |= matches!(advice.reason, Reason::Screen(_));
            game.give(seat, advice.order).unwrap();
        }
        done
    };
    assert_eq!(patrols(Level::Marshal, true), [true, true]);
    assert_eq!(patrols(Level::Marshal, false), [false, false]);
    assert_eq!(patrols(Level::General, true), [false, false]);
}

#[test]
fn among_the_regimes_british_raids_do_not_keep_france_from_making_war() {
    let regimes = load("regimes-1805");
    let declares = |&seed: &u64| {
        let mut game = regimes.start(seed, &Settings::new()).unwrap();
        let france = game.view(Viewer::Public).board().find::<Seat>(FRANCE).unwrap();
        let mut computer = Computer::new(seed);
        while let Some(seat) = game.waiting().min() {
            let order = computer.advise(game.seat_view(seat).unwrap(), Level::General).order;
            let is_war = matches!(order, Order::Regime(RegimeOrder::Play(Card::War(_))));
            // Britain has landed by then.
            if is_war && seat == france && game.calendar().turn > 3 {
                return true;
            }
            game.give(seat, order).unwrap();
        }
        false
    };
    assert!((1..=6).filter(declares).count() >= 4);
}

#[test]
fn among_the_regimes_a_marshal_forces_the_march_near_the_enemy_and_a_general_does_not() {
    let regimes = load("regimes-1805");
    let hurries = |level| {
        let mut game = regimes.start(1, &Settings::new()).unwrap();
        let france = game.view(Viewer::Public).board().find::<Seat>(FRANCE).unwrap();
        let mut computer = Computer::new(1);
        while let Some(seat) = game.waiting().min().filter(|_| game.calendar().turn <= 18) {
            let level = if seat == france { level } else { Level::General };
            let advice = computer.advise(game.seat_view(seat).unwrap(), level);
            game.give(seat, advice.order).unwrap();
            if advice.reason == Reason::Outmarch {
                return true;
            }
        }
        false
    };
    assert_eq!([Level::General, Level::Marshal].map(hurries), [false, true]);
}

#[test]
fn between_generals_either_side_can_win_and_few_games_are_drawn() {
    let sides = [
        ("italy-1796", [FRANCE, AUSTRIA]),
        ("waterloo-1815", [FRANCE, "coalition"]),
        ("danube-1809", [FRANCE, AUSTRIA]),
        ("finland-1808", ["russia", "sweden"]),
    ];
    for (id, sides) in sides {
        let won = sides.map(|side| wins(&load(id), side, Default::default(), 100));
        assert!(won.iter().all(|won| (35..=65).contains(won)), "{id}: {won:?}");
        assert!(won[0] + won[1] >= 90, "{id}: {won:?}");
    }
}

#[test]
fn among_the_regimes_britain_goes_on_blockading_landing_and_paying_its_allies() {
    let mut game = load("regimes-1805").start(1, &Settings::new()).unwrap();
    let view = game.view(Viewer::Public);
    let britain = view.board().find::<Seat>(BRITAIN).unwrap();
    let mut computer = Computer::new(1);
    let mut deeds = [0; 3];
    while let Some(seat) = game.waiting().min() {
        let advice = computer.advise(game.seat_view(seat).unwrap(), Level::General);
        let is_gift = matches!(advice.order, Order::Regime(RegimeOrder::Play(Card::Give(..))));
        let is_boarding = matches!(advice.order, Order::Regime(RegimeOrder::Embark { .. }));
        let done = [matches!(advice.reason, Reason::Blockade(_)), is_boarding, is_gift];
        if seat == britain && game.calendar().turn > 12 {
            deeds.iter_mut().zip(done).for_each(|(count, is_done)| *count += u32::from(is_done));
        }
        game.give(seat, advice.order).unwrap();
    }
    assert!(deeds.iter().all(|count| *count >= 3), "after 1805: {deeds:?}");
}

/// A search plays whole rounds from a guess, so a guess that the rules cannot play from would stop the game.
#[test]
fn marshals_play_on_from_their_guesses_under_every_secret() {
    let medley = crate::clubs::medley::draft().check().unwrap();
    let ids = ["italy-1796", "four-seasons", "waterloo-1815", "five-nations", "regimes-1805"];
    for scenario in ids.map(load).into_iter().chain([medley]) {
        let all_on = scenario.options.iter().map(|rule| (rule.id.to_string(), true)).collect();
        let mut game = scenario.start(2, &all_on).unwrap();
        let mut computer = Computer::new(2);
        while let Some(seat) = game.waiting().min().filter(|_| game.calendar().turn < 6) {
            let advice = computer.advise(game.seat_view(seat).unwrap(), Level::Marshal);
            assert_eq!(game.give(seat, advice.order), Ok(()), "{}", scenario.id);
        }
    }
}

/// A seat's sight is the true world with its secrets masked, and its view is a copy without them.
#[test]
fn it_gives_the_same_legal_orders_from_a_copy_that_holds_no_secret() {
    for scenario in shipped_ids().into_iter().map(load) {
        for (level, on) in Level::ALL.into_iter().zip([false, true, true]) {
            let settings = scenario.options.iter().map(|rule| (rule.id.to_string(), on)).collect();
            let mut game = scenario.start(7, &settings).unwrap();
            let [mut masked, mut copied] = [(); 2].map(|()| Computer::new(7));
            for _ in 0..300 {
                let Some(seat) = game.waiting().next() else { break };
                let given = masked.advise(game.seat_view(seat).unwrap(), level);
                let view = game.view(Viewer::Seat(seat));
                assert_eq!(copied.advise(view.seat_view().unwrap(), level), given);
                assert!(advice::reason(view.board(), given.reason).ends_with('.'));
                game.give(seat, given.order).unwrap();
            }
        }
    }
}

#[test]
fn a_sight_hides_what_a_view_does() {
    let play = begin(&europe(), 1, &[]);
    let (seat_view, view) = (play.0.seat_view(play.seat(FRANCE)).unwrap(), play.view(FRANCE));
    assert!(seat_view.board.all::<Troops>().eq(view.board().all::<Troops>()));
    assert!(
        seat_view.board.ids::<Troops>().count() < play.read(|board| board.ids::<Troops>().count())
    );
}

#[test]
fn europe_among_computers_has_wars_peaces_and_battles_with_everything_accounted_for() {
    let europe = load("europe-1796");
    let all_on = europe.options.iter().map(|rule| (rule.id.to_string(), true)).collect();
    let mut kinds = std::collections::HashSet::new();
    for (settings, level, until) in
        [(Settings::new(), Level::General, "1801-12"), (all_on, Level::Marshal, "1798-12")]
    {
        let mut game = europe.start(1, &settings).unwrap();
        Table::of(Bot::Ai(level)).play_on(&mut game, 1, until.parse().ok(), |_| {}).unwrap();
        kinds.extend(audit::audit(&game));
    }
    for kind in ["war_declared", "peace", "battle", "naval_battle", "siege"] {
        assert!(kinds.contains(kind), "no {kind} came up");
    }
}

#[test]
fn a_chore_goes_to_the_computer_and_comes_back_and_is_saved() {
    let mut play = begin(&europe(), 1, &[]);
    play.0.set_players(vec![Player::Person(0); 7]);
    let britain = play.seat(BRITAIN);
    play.0.set_chores(vec![(britain, Chore::Navy)]);
    assert_eq!(play.0.computer_waiting(), None);
    play.until(BRITAIN, Question::Sail);
    let record =
        bivouac::internals::engine::Record::from_bytes(&play.0.record().to_bytes()).unwrap();
    let mut loaded: Game = bivouac::internals::scenario::resume(record);
    assert_eq!(loaded.computer_waiting(), Some((britain, Level::Marshal)));
    loaded.set_chores(Vec::new());
    assert_eq!(loaded.computer_waiting(), None);
}
