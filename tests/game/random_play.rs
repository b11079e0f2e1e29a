//! Seeded random play of every shipped scenario. A new one joins by being shipped.

use std::collections::HashSet;

use bivouac::engine::{Board, Game, Record, Replay};
use bivouac::model::*;
use bivouac::report::{json, notation, position};
use bivouac::rules::battle;
use bivouac::scenario::{self, Origin, Scenario, Settings, shipped_ids};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A game that takes more orders than this has run away.
const MOST_ORDERS: usize = 200_000;

struct Fuzzer {
    random: Xoshiro256PlusPlus,
    /// One prompt in this many gets the slow checks.
    care: u32,
    asked: HashSet<Question>,
}

impl Fuzzer {
    fn play(&mut self, scenario: &Scenario, seed: u64) -> Game {
        let settings: Settings = scenario
            .options
            .iter()
            .map(|rule| (rule.id.to_string(), self.random.random()))
            .collect();
        let mut game = scenario.start(seed, &settings).unwrap();
        let mut marks = Vec::new();
        for _ in 0..MOST_ORDERS {
            let waiting: Vec<_> = game.waiting().collect();
            let Some(&seat) = waiting.choose(&mut self.random) else {
                assert!(
                    game.view(Viewer::Public).board().is_over(),
                    "seed {seed}: nobody is asked"
                );
                check_playback(&game, marks);
                return game;
            };
            let choices = game.choices(seat);
            let mut order = choices
                .choose(&mut self.random)
                .unwrap_or_else(|| panic!("seed {seed}: a dead end"))
                .clone();
            if matches!(order, Order::Result(_)) {
                order = self.table_result(game.view(Viewer::Seat(seat)).board(), seat);
            }
            if self.random.random_ratio(1, self.care) {
                marks.push((game.record().len(), game.digest()));
                game = self.examine(game, seat, &choices);
            }
            game.give(seat, order).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
        panic!("seed {seed} ran away");
    }

    fn table_result(&mut self, board: Board, seat: SeatId) -> Order {
        let fight = board.the::<Battle>(board.the::<Prompt>(seat).battle().unwrap());
        let tokens = board.tables().tokens.len() as u8;
        let gained = [(); 2].map(|()| (0..tokens).filter(|_| self.random.random()).collect());
        let units = battle::units_of(board, &battle::forces(board, fight).concat());
        let losses = units
            .iter()
            .map(|unit| (unit.id, Figures(self.random.random_range(0..=unit.now.figures.0))));
        Order::Result(Box::new(TableResult { gained, losses: losses.collect() }))
    }

    /// Returns the game as saved and loaded again, for play to go on with.
    fn examine(&mut self, game: Game, seat: SeatId, choices: &[Order]) -> Game {
        let (view, digest) = (game.view(Viewer::Seat(seat)), game.digest());
        self.asked.insert(view.board().the::<Prompt>(seat).question);
        assert_eq!(view.choices(), choices, "legal orders use only what the seat knows");
        assert!(position::position(&view).contains(&notation::write(view.board(), &choices[0])));
        check_position(game.view(Viewer::Umpire).board());

        let loaded = scenario::resume(Record::from_bytes(&game.record().to_bytes()).unwrap());
        assert_eq!(
            (loaded.digest(), loaded.choices(seat), loaded.can_undo(seat)),
            (digest, choices.to_vec(), game.can_undo(seat))
        );
        for order in choices {
            assert_eq!(
                notation::read(view.board(), &notation::write(view.board(), order)).as_ref(),
                Ok(order)
            );
            let mut trial = scenario::resume(game.record().clone());
            trial.give(seat, order.clone()).expect("every offered order is accepted");
            let rolled = trial
                .record()
                .dispatches(game.record().len()..trial.record().len(), Viewer::Umpire)
                .unwrap();
            if trial.undo(seat) {
                assert!(rolled.iter().all(|news| news.rolls.is_empty()), "undo crossed a roll");
                assert_eq!(trial.digest(), digest);
            }
        }
        loaded
    }
}

fn check_position(board: Board) {
    for (piece, Location(province)) in board.all::<Location>() {
        assert!(board.the::<Province>(*province).admits(board.side_of(piece)));
        assert!(board.muster_roll(piece).all(|unit| unit.now.figures <= unit.muster.figures));
        assert_ne!(board.figures(piece), Some(Figures(0)), "an empty corps is on the map");
    }
}

/// Playback passes through the states that play did, in any order, and ends on the same digest.
fn check_playback(game: &Game, marks: Vec<(usize, bivouac::engine::Digest)>) {
    let mut replay = Replay::new(Record::from_bytes(&game.record().to_bytes()).unwrap()).unwrap();
    let end = game.view(Viewer::Umpire);
    while let Some(news) = replay.step(Viewer::Umpire).unwrap() {
        assert!(json::log_line(end.board(), 1, &news)["text"].as_str().unwrap().len() > 5);
    }
    assert_eq!(replay.digest(), game.digest());
    for (position, digest) in marks.into_iter().rev() {
        replay.seek(position).unwrap();
        assert_eq!(replay.digest(), digest);
    }
}

fn scenarios() -> impl Iterator<Item = Scenario> {
    assert!(!shipped_ids().is_empty());
    shipped_ids().into_iter().map(|id| Scenario::load(&Origin::Shipped(id.into())).unwrap())
}

fn fuzzer(seed: u64, care: u32) -> Fuzzer {
    Fuzzer { random: Xoshiro256PlusPlus::seed_from_u64(seed), care, asked: HashSet::new() }
}

#[test]
fn random_games_end_with_no_panic_dead_end_or_runaway() {
    for scenario in scenarios() {
        for seed in 0..150 {
            fuzzer(seed, u32::MAX).play(&scenario, seed);
        }
    }
}

#[test]
fn every_offered_order_is_accepted_and_saving_at_any_prompt_changes_nothing() {
    let mut asked = HashSet::new();
    for scenario in scenarios() {
        for seed in 0..12 {
            let mut careful = fuzzer(seed, 20);
            let game = careful.play(&scenario, seed);
            asked.extend(careful.asked);

            // The same orders, given with no saving between them, make the same game.
            let mut unbroken = scenario.start(seed, &game.record().header.options).unwrap();
            for (seat, order) in game.record().orders().unwrap() {
                unbroken.give(seat, order).unwrap();
            }
            assert_eq!(unbroken.digest(), game.digest());
        }
    }
    assert!(asked.len() >= 9, "only these questions were examined: {asked:?}");
}
