//! In every scenario, changing what a seat cannot see changes nothing that it is shown or does.

mod foresight;

use bivouac::internals::ai::{Computer, RandomPlayer};
use bivouac::internals::engine::{Board, Game, Level, View};
use bivouac::internals::model::*;
use bivouac::internals::report::{json, prompts, stories};
use bivouac::internals::scenario::{Origin, Scenario, shipped_ids};

/// Each carrier of a fact that is hidden gets the next one's, and the last loses its own.
fn shuffle<T: Fact>(truth: Board, known: Board, changes: &mut Vec<Change>) {
    let hidden: Vec<_> = truth.all::<T>().filter(|(id, _)| !known.has::<T>(*id)).collect();
    changes.extend(
        hidden.windows(2).map(|pair| Change::Put(pair[0].0.into(), pair[1].1.clone().into())),
    );
    changes.extend(hidden.last().map(|(id, _)| Change::Remove((*id).into(), T::KIND)));
}

/// Other secrets than the true ones, and other dice to come.
fn other_secrets(truth: Board, known: Board) -> Vec<Change> {
    let mut changes = vec![Change::Set(Dice { seed: 99, rolled: 7, script: vec![6] }.into())];
    macro_rules! shuffle_all {
        ($($fact:ident),*) => {
            $(shuffle::<$fact>(truth, known, &mut changes);)*
            let veiled = FactKind::ALL.iter().filter(|it| it.secrecy() == Secrecy::Veiled);
            assert_eq!(veiled.count(), [$(stringify!($fact)),*].len(), "a kind of secret is left out");
        };
    }
    shuffle_all!(
        Stance,
        Underway,
        Objectives,
        Establishment,
        Roster,
        Intent,
        Troops,
        Formed,
        MoveState,
        SetUpArea,
        Watches,
        Course,
        Slips,
        Plans,
        Resting,
        Blocks,
        Dispositions,
        Vanguard,
        Cards,
        Briefs,
        MailedOrders
    );
    changes
}

/// The legal orders with their labels, the latest news, and the computer's order with its forecast.
/// All are worked out on a world that holds the secrets.
fn shown(game: &Game, truth: &View) -> impl PartialEq + use<> {
    let seat_view = truth.seat_view().unwrap();
    let (board, seat, record) = (seat_view.board, seat_view.ask.seat, game.record());
    let labelled = |order: Order| (prompts::label(board, seat, &order), order);
    let news = record.dispatches(record.len().saturating_sub(40)..record.len(), Viewer::Seat(seat));
    (
        seat_view.choices().into_iter().map(labelled).collect::<Vec<_>>(),
        news.unwrap().iter().map(|it| stories::story(board, it)).collect::<Vec<_>>(),
        Computer::new(1).advise(seat_view, Level::Marshal),
    )
}

#[test]
fn other_secrets_leave_a_seats_view_log_orders_forecasts_and_advice_the_same() {
    for id in shipped_ids() {
        let scenario = Scenario::load(&Origin::Shipped(id.into())).unwrap();
        let all_on = scenario.options.iter().map(|rule| (rule.id.to_string(), true)).collect();
        let (mut game, mut random, mut secrets) =
            (scenario.start(3, &all_on).unwrap(), RandomPlayer::new(3), 0);
        for step in 0..600 {
            let Some(seat) = game.waiting().next() else { break };
            if step % 23 == 0 {
                let (truth, known) = (game.view(Viewer::Umpire), game.view(Viewer::Seat(seat)));
                let changes = other_secrets(truth.board(), known.board());
                secrets += changes.len() - 1;
                let other = truth.amended(changes, Viewer::Umpire);
                assert!(shown(&game, &truth) == shown(&game, &other), "{id}, step {step}");
                let [own, others] = [known, other.amended([], Viewer::Seat(seat))]
                    .map(|it| json::position(id, &it, None));
                assert!(own == others, "{id}, step {step}");
            }
            game.give(seat, random.choose(game.choices(seat))).unwrap();
        }
        // The regimes play with everything in the open but the dice to come.
        assert_eq!(secrets == 0, id == "regimes-1805", "{id} had {secrets} secrets to change");
    }
}
