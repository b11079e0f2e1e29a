//! Battles by dice, and the ground that they are fought on.

use bivouac::internals::model::*;
use bivouac::internals::report::words;
use bivouac::internals::rules::battle::forecast;

use crate::support::*;

const DICE_ONLY: [(&str, bool); 2] = [("table-battles", false), ("hex-battles", false)];
const CLEAR: u16 = 1;
const FOG: u16 = 6;

fn sappers() -> String {
    unit("Engineers", 4, "line", 10)
}

/// Fights on a field with these works. The dice are the weather's, each side's, then each unit's.
fn fight(draft: &Draft, field: &str, works: &[&str], dice: &[u16]) -> Play {
    let mut play = draft.start(PRUSSIA, &DICE_ONLY);
    play.attack().dice(dice).order(FRANCE, &format!("field {field}"));
    for work in works {
        play.order(FRANCE, work);
    }
    play
}

fn modifiers(play: &Play) -> [String; 2] {
    let rolls = play.battle().1;
    [ATTACKER, DEFENDER]
        .map(|side| play.read(|board| words::modifiers(board, &rolls[side].modifiers)))
}

#[test]
fn the_margin_awards_the_objectives() {
    let points = [(5, 5), (6, 5), (8, 5), (10, 5), (10, 2), (1, 4)].map(|(attacker, defender)| {
        let play = fight(&even_frontier(), "plain", &[], &[CLEAR, attacker, defender]);
        play.battle().0.sides.map(|side| side.points)
    });
    assert_eq!(points, [[3, 3], [4, 3], [5, 2], [6, 1], [7, 0], [2, 5]]);
}

#[test]
fn each_unit_rolls_for_its_share_of_the_losses() {
    // A margin of 8 costs the winner 6% and the loser 36%; the faces give 0, 200, 80 and 200% of that.
    let play = fight(&even_frontier(), "plain", &[], &[CLEAR, 10, 2, 1, 6, 3, 6]);
    assert_eq!(play.battle().0.sides.map(|side| side.lost), [Figures(1), Figures(3 + 9)]);
    assert_eq!(play.condition("ney", 2).0, 0);
}

#[test]
fn strength_the_leader_and_the_field_are_named_modifiers() {
    let yorck = command_of(
        "yorck",
        PRUSSIA,
        "rhineland",
        100,
        &[battalion(), battalion(), battalion(), battalion()],
    );
    let draft = Draft::with(
        &[leader("napoleon", FRANCE, "lorraine", 0, 3)],
        &[yorck, command("ney", FRANCE, "lorraine")],
    );
    assert_eq!(
        modifiers(&fight(&draft, "ridge", &[], &[])),
        ["+4 strength", "+3 napoleon, +1 Long ridge"]
    );
}

#[test]
fn a_river_costs_the_attacker_unless_it_has_engineers() {
    assert_eq!(
        modifiers(&fight(&even_frontier(), "river", &[], &[]))[ATTACKER],
        "−2 unbridged river"
    );
    let bridging = frontier(&[battalion(), battalion(), sappers()], &[battalion(), battalion()]);
    assert_eq!(modifiers(&fight(&bridging, "river", &[], &[]))[ATTACKER], "");
}

#[test]
fn the_defender_raises_one_work_for_each_unit_of_engineers() {
    let draft =
        frontier(&[battalion(), sappers(), sappers()], &[battalion(), sappers(), sappers()]);
    let mut play = fight(&draft, "plain", &["build redoubt"], &[]);
    assert_eq!(play.refusal(FRANCE, "build redoubt"), "That work is already built");
    play.order(FRANCE, "build abatis");
    assert_eq!(
        (play.battle().0.ground.works.len(), modifiers(&play)),
        (2, ["".into(), "+1 Redoubt".into()])
    );
}

#[test]
fn ground_works_and_weather_change_what_cavalry_and_guns_are_worth() {
    // Eight horsemen at 3 are worth twelve foot at 2.
    let horse = frontier(&[unit("Cavalry", 8, "line", 10)], &[battalion()]);
    assert_eq!(modifiers(&fight(&horse, "plain", &[], &[CLEAR])), ["+2 strength", ""]);
    assert_eq!(
        modifiers(&fight(&horse, "forest", &[], &[CLEAR])),
        ["", "+5 strength, +1 Forest defile"]
    );
    // Against an abatis the 360 of the plain is 72, and the defender has 280.
    let dug_in = frontier(&[unit("Cavalry", 8, "line", 10)], &[battalion(), sappers()]);
    assert_eq!(
        modifiers(&fight(&dug_in, "plain", &["build abatis"], &[CLEAR])),
        ["", "+6 strength"]
    );
    // Four guns on the plain are 240, and half that in fog.
    let guns = frontier(&[unit("Artillery", 4, "line", 10)], &[battalion()]);
    assert_eq!(modifiers(&fight(&guns, "plain", &[], &[CLEAR])), ["", ""]);
    assert_eq!(modifiers(&fight(&guns, "plain", &[], &[FOG])), ["", "+4 strength"]);
}

#[test]
fn a_change_of_grade_moves_a_units_ace_rating() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack().lay_table().order(PRUSSIA, "result ney.1=8").order(FRANCE, "morale ney.1");
    play.attack().lay_table().order(PRUSSIA, "result");
    assert_eq!(play.battle().0.sides[DEFENDER].ace, Hundredths::whole((6 + 10) / 2));
}

#[test]
fn the_forecast_counts_the_dice_against_the_defenders_best_ground() {
    // Behind a river the attacker must beat the other d10 by 3: 28 pairs of the 100.
    let play = even_frontier().start(PRUSSIA, &[]);
    let view = play.view(PRUSSIA);
    let board = view.board();
    let (yorck, lorraine) =
        (board.find::<Corps>("yorck").unwrap(), board.find::<Province>("lorraine").unwrap());
    let forecast = forecast(board, board.side_of(yorck), lorraine, Some(yorck), None).unwrap();
    assert_eq!((forecast.wins, forecast.estimated), (28, false));
}
