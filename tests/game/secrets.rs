//! What a seat may not know is not in its view or its log.

use bivouac::internals::model::*;
use bivouac::internals::report::json;
use bivouac::internals::rules::battle::forecast;

use crate::support::*;

const FOG: [(&str, bool); 1] = [("fog-of-war", true)];

/// All that a seat is shown.
fn seen_by(play: &Play, seat: &str) -> (String, Vec<String>) {
    (
        json::position("", &play.view(seat), None).to_string(),
        play.log(Viewer::Seat(play.seat(seat))),
    )
}

#[test]
fn a_declaration_is_hidden_until_both_are_in() {
    let [contested, withdrawn] =
        ["contest", "withdraw"].map(|stance| {
            let mut play = even_frontier().start(PRUSSIA, &[]);
            play.order(PRUSSIA, "march yorck lorraine").order(PRUSSIA, stance);
            assert_eq!(play.view(FRANCE).board().all::<Stance>().count(), 0);
            assert_eq!(play.view(PRUSSIA).board().all::<Stance>().count(), 1);
            assert!(play.0.has_secret_between(
                Viewer::Seat(play.seat(FRANCE)),
                Viewer::Seat(play.seat(PRUSSIA))
            ));
            play
        });
    assert_eq!(seen_by(&contested, FRANCE), seen_by(&withdrawn, FRANCE));
    assert_ne!(seen_by(&contested, PRUSSIA), seen_by(&withdrawn, PRUSSIA));
}

#[test]
fn the_enemy_sees_the_objectives_but_not_their_values() {
    let [one, other] = ["Bridge; Ford; Town", "Town; Bridge; Ford"].map(|objectives| {
        let mut play = even_frontier().start(PRUSSIA, &[]);
        play.attack().order(PRUSSIA, "dice").order(FRANCE, "table").order(FRANCE, "field river");
        play.order(PRUSSIA, &format!("objectives {objectives}"))
            .order(FRANCE, "objectives X; Y; Z");
        assert_eq!(play.view(FRANCE).board().get::<Briefs>(play.seat(PRUSSIA)), None);
        assert!(!play.0.can_undo(play.seat(FRANCE)), "France has now seen the enemy's tokens");
        play
    });
    assert_eq!(seen_by(&one, FRANCE), seen_by(&other, FRANCE));
    assert!(seen_by(&one, FRANCE).0.contains("The Coalition gained: Bridge"));
}

#[test]
fn in_fog_the_enemys_strength_changes_nothing_that_a_seat_sees_or_forecasts() {
    let [weak, strong] = [1, 9].map(|battalions| {
        let play = frontier(&[battalion()], &vec![battalion(); battalions]).start(PRUSSIA, &FOG);
        let view = play.view(PRUSSIA);
        let board = view.board();
        let (yorck, lorraine) =
            (board.find::<Corps>("yorck").unwrap(), board.find::<Province>("lorraine").unwrap());
        (
            seen_by(&play, PRUSSIA),
            forecast(board, board.side_of(yorck), lorraine, Some(yorck), None).unwrap(),
        )
    });
    assert_eq!(weak, strong);
    assert!(weak.1.estimated);
}

#[test]
fn fog_spares_allies_lifts_for_a_battle_and_then_returns() {
    let mut play = even_frontier().start(PRUSSIA, &FOG);
    let ney_to = |play: &Play, seat| {
        let view = play.view(seat);
        view.board().figures(view.board().find::<Corps>("ney").unwrap())
    };
    assert_eq!([ney_to(&play, PRUSSIA), ney_to(&play, "france-south")], [None, Some(Figures(24))]);
    assert_eq!(ney_to(play.attack(), PRUSSIA), Some(Figures(24)));
    assert_eq!(ney_to(play.lay_table().order(PRUSSIA, "result"), PRUSSIA), None);
}

#[test]
fn with_no_fog_there_is_no_secret_between_cards_or_after_a_battle_at_the_table() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    let [france, prussia] = [FRANCE, PRUSSIA].map(|seat| Viewer::Seat(play.seat(seat)));
    assert!(!play.0.has_secret_between(france, prussia));
    assert!(play.attack().lay_table().0.has_secret_between(france, prussia));
    assert!(!play.order(PRUSSIA, "result").0.has_secret_between(france, prussia));
}
