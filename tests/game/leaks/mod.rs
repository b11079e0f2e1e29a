//! In every scenario, changing what a seat cannot see changes nothing that it is shown or does.

mod foresight;

use bivouac::internals::ai::{Computer, RandomPlayer};
use bivouac::internals::engine::{Board, Game, Level, View};
use bivouac::internals::model::*;
use bivouac::internals::report::{json, prompts, stories};
use bivouac::internals::scenario::{OptionalRule, Origin, Scenario, Settings, shipped_ids};

/// Every shipped scenario with all its other options on.
fn with_and_without_fog() -> Vec<(&'static str, Scenario, Settings)> {
    let mut all = Vec::new();
    for (id, has_fog) in shipped_ids().into_iter().flat_map(|id| [(id, false), (id, true)]) {
        let scenario = Scenario::load(&Origin::Shipped(id.into())).unwrap();
        let is_fog = |rule: &OptionalRule| rule.switch == Some(Switch::Fog);
        let setting = |rule: &OptionalRule| (rule.id.to_string(), has_fog || !is_fog(rule));
        let settings = scenario.options.iter().map(setting).collect();
        if !has_fog || scenario.options.iter().any(is_fog) {
            all.push((id, scenario, settings));
        }
    }
    all
}

/// Each carrier of a fact that is hidden gets the next one's, and the last loses its own.
fn shuffle<T: Fact>(truth: Board, known: Board, changes: &mut Vec<Change>) {
    let hidden: Vec<_> = truth.all::<T>().filter(|(id, _)| !known.has::<T>(*id)).collect();
    changes.extend(
        hidden.windows(2).map(|pair| Change::Put(pair[0].0.into(), pair[1].1.clone().into())),
    );
    changes.extend(hidden.last().map(|(id, _)| Change::Remove((*id).into(), T::KIND)));
}

/// Every army that a seat cannot see goes to some other place that the seat cannot see into, and the
/// stores that it cannot see are gone.
fn move_unseen(truth: Board, known: Board) -> Vec<Change> {
    let mut changes = Vec::new();
    let is_dark = |at: &ProvinceId| !known.sees(*at) && !truth.is_sea(*at);
    let mut taken = Vec::new();
    for from in truth.ids::<Province>().filter(is_dark) {
        let army: Vec<_> = truth.pieces_in(from).filter(|it| !known.sees(*it)).collect();
        let is_tied = |it: &PieceId| {
            truth.has::<Inside>(*it)
                || truth.has::<Aboard>(*it)
                || truth.has::<Attack>(*it)
                || truth.has::<Retiring>(*it)
        };
        let is_free = |to: &ProvinceId| {
            is_dark(to) && !taken.contains(to) && truth.pieces_in(*to).next().is_none()
        };
        let to = truth.neighbours(from).find(is_free);
        if let Some(to) = to.filter(|_| !army.is_empty() && !army.iter().any(is_tied)) {
            changes.extend(army.iter().map(|it| Change::Put((*it).into(), Location(to).into())));
            taken.push(to);
        }
        changes.extend(
            truth.has::<Stores>(from).then(|| Change::Remove(from.into(), FactKind::Stores)),
        );
    }
    changes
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
        MailedOrders,
        Dummy,
        Foiled,
        HeldStance,
        Tags,
        Choices,
        OffersTaken,
        HeldCards,
        SentOrders,
        Correspondence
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
    let recipes = ("every recipe", crate::clubs::medley::draft().check().unwrap(), Settings::new());
    for (id, scenario, all_on) in with_and_without_fog().into_iter().chain([recipes]) {
        let (mut game, mut random, mut secrets) =
            (scenario.start(3, &all_on).unwrap(), RandomPlayer::new(3), 0);
        let mut moved = 0;
        for step in 0..600 {
            let Some(seat) = game.waiting().next() else { break };
            if step % 23 == 0 {
                let (truth, known) = (game.view(Viewer::Umpire), game.view(Viewer::Seat(seat)));
                let mut changes = other_secrets(truth.board(), known.board());
                secrets += changes.len() - 1;
                let marches = move_unseen(truth.board(), known.board());
                moved += marches.len();
                changes.extend(marches);
                let other = truth.amended(changes, Viewer::Umpire);
                assert!(shown(&game, &truth) == shown(&game, &other), "{id}, step {step}");
                let [own, others] = [known, other.amended([], Viewer::Seat(seat))]
                    .map(|it| json::position(id, &it, None));
                assert!(own == others, "{id}, step {step}");
            }
            game.give(seat, random.choose(game.choices(seat))).unwrap();
        }
        assert_eq!(moved > 0, game.has_fog(), "{id} had {moved} unseen pieces to move");
        // The regimes' strengths are open, even in fog.
        assert_eq!(secrets == 0, id == "regimes-1805", "{id} had {secrets} secrets to change");
    }
}
