//! Edits to a scenario's files, brought into a running game.

use bivouac::internals::engine::{Record, Replay, Revised};
use bivouac::internals::model::*;
use bivouac::internals::scenario;

use crate::support::*;

const APPLIED: Revised = Revised { applied: true, needs_restart: false };

fn revise(play: &mut Play, edited: &Draft) -> Revised {
    let scenario = edited.check().unwrap();
    let opening = scenario.opening(&play.0.record().header.options);
    play.0.revise(&scenario.files, &opening).unwrap()
}

fn alsace(board: bivouac::internals::engine::Board) -> String {
    board.name(board.find::<Province>("alsace").unwrap()).into()
}

fn under_way() -> Play {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.order(PRUSSIA, "march yorck alsace").end_round();
    play
}

#[test]
fn a_changed_name_applies_keeps_the_position_and_stands_in_the_record() {
    let mut play = under_way();
    let before = play.0.record().len();
    let edited = even_frontier().edit("map/map.ron", r#"name: "Alsace""#, r#"name: "Elsass""#);
    assert_eq!(revise(&mut play, &edited), APPLIED);
    assert_eq!((play.read(alsace), play.owner("alsace")), ("Elsass".into(), PRUSSIA.into()));
    play.assert_in("yorck", "alsace");
    assert_eq!(
        play.log(Viewer::Public).last().unwrap(),
        "The scenario is edited. Changed: map/map.ron."
    );

    let record = Record::from_bytes(&play.0.record().to_bytes()).unwrap();
    assert_eq!(scenario::resume(record.clone()).digest(), play.0.digest());
    assert_eq!(
        (record.files(Edition(0)), record.files(Edition(1))),
        (&even_frontier().0, &edited.0)
    );
    let mut replay = Replay::new(record).unwrap();
    replay.seek(before).unwrap();
    assert_eq!(alsace(replay.view(Viewer::Public).board()), "Alsace");
}

#[test]
fn changed_ratings_and_tables_rule_the_next_roll() {
    let mut play = under_way();
    let edited = even_frontier().edit("forces.ron", "rating: 100", "rating: 10").edit(
        "tables.ron",
        "[4, 2, 1]",
        "[9, 2, 1]",
    );
    assert_eq!(revise(&mut play, &edited), APPLIED);
    play.pass_while(|play| play.waiting() != [PRUSSIA])
        .dice(&[11])
        .order(PRUSSIA, "march yorck lorraine");
    play.assert_in("yorck", "alsace");
    play.end_round()
        .pass_while(|play| play.waiting() != [PRUSSIA])
        .dice(&[10])
        .attack()
        .lay_table();
    assert_eq!(play.order(PRUSSIA, "result attacker:1=1").battle().0.sides[ATTACKER].points, 9);
}

#[test]
fn unchanged_files_leave_no_trace() {
    let mut play = under_way();
    let before = play.0.digest();
    assert_eq!((revise(&mut play, &even_frontier()), play.0.digest()), (APPLIED, before));
}

#[test]
fn a_changed_set_up_or_sequence_asks_for_a_restart_and_moves_nothing() {
    for (file, old, new) in [
        ("forces.ron", r#"at: "lorraine""#, r#"at: "brittany""#),
        ("forces.ron", "figures: 12", "figures: 6"),
        ("scenario.ron", "times: 2", "times: 3"),
        ("scenario.ron", "1813-12-21", "1814-01-01"),
    ] {
        let mut play = under_way();
        let edited =
            even_frontier().edit(file, old, new).edit("map/map.ron", r#""Alsace""#, r#""Elsass""#);
        assert_eq!(
            revise(&mut play, &edited),
            Revised { applied: true, needs_restart: true },
            "{new}"
        );
        play.assert_in("ney", "lorraine");
        assert_eq!((play.read(alsace), play.condition("yorck", 1).0), ("Elsass".into(), 12));
        assert_eq!(play.end_round().0.calendar().date.to_string(), "1813-12-28");
    }
}

#[test]
fn nothing_applies_once_the_ids_no_longer_line_up() {
    let mut play = under_way();
    let before = play.0.digest();
    let edited = even_frontier().edit(
        "forces.ron",
        "commands: [",
        &format!("commands: [{},", command("new", FRANCE, "maine")),
    );
    assert_eq!(
        (revise(&mut play, &edited), play.0.digest()),
        (Revised { applied: false, needs_restart: true }, before)
    );
}

#[test]
fn undo_stops_at_a_reload() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack()
        .lay_table()
        .order(PRUSSIA, "result ney.1=4 ney.2=4")
        .order(FRANCE, "figures ney.1");
    assert!(play.0.can_undo(play.seat(FRANCE)));
    revise(&mut play, &even_frontier().edit("tables.ron", "cost: 2", "cost: 3"));
    assert!(!play.0.can_undo(play.seat(FRANCE)));
}

#[test]
fn an_edit_that_closes_every_road_leaves_no_dead_end() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack().lay_table().order(PRUSSIA, "result attacker:3=1");
    assert_eq!(play.question(), Some(Question::Retreat));
    let walls = r#"barriers: [("lorraine", "alsace"), ("lorraine", "champagne"), ("lorraine", "franche-comte")], captions: ["#;
    assert_eq!(
        revise(&mut play, &even_frontier().edit("map/map.ron", "captions: [", walls)),
        APPLIED
    );
    assert_eq!((play.place("ney"), play.question()), (None, Some(Question::Card)));
}
