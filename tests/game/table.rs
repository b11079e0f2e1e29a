//! Battles at the table: objectives, the force factor, generalship and promotions.

use bivouac::internals::model::*;

use crate::support::*;

fn at_table(draft: &Draft) -> Play {
    let mut play = draft.start(PRUSSIA, &[]);
    play.attack().lay_table();
    play
}

fn generalship(play: &Play, seat: &str) -> Hundredths {
    play.read(|board| board.the::<Generalship>(play.seat(seat)).0)
}

#[test]
fn ace_10_against_12_gives_force_factors_of_1_2_and_1() {
    let of_ace = |ace| unit("Infantry", 12, "line", ace);
    let mut play = at_table(&frontier(&[of_ace(8), of_ace(12)], &[of_ace(12)]));
    play.order(PRUSSIA, "result attacker:1=1 defender:1=1 defender:3=1");
    let [yorck, ney] = play.battle().0.sides;
    assert_eq!([yorck.ace, ney.ace].map(|ace| ace.to_string()), ["10", "12"]);
    assert_eq!(
        [yorck.force_factor, ney.force_factor].map(|factor| factor.to_string()),
        ["1.2", "1"]
    );
    assert_eq!([yorck.final_points, ney.final_points], [Hundredths(480), Hundredths(500)]);
    assert_eq!(
        [generalship(&play, PRUSSIA), generalship(&play, FRANCE)],
        [Hundredths(480), Hundredths(500)]
    );
}

#[test]
fn objective_points_decide_the_winner_before_the_force_factor() {
    let mut play = at_table(&frontier(
        &[unit("Infantry", 12, "line", 5)],
        &[unit("Infantry", 12, "line", 20)],
    ));
    play.order(PRUSSIA, "result attacker:3=1 defender:2=1");
    assert_eq!(play.battle().0.winner, Some(play.battle().0.battle.sides[DEFENDER]));
}

#[test]
fn the_defender_wins_a_tie_and_the_attacker_retires_the_way_it_came() {
    let mut play = at_table(&even_frontier());
    play.order(PRUSSIA, "result attacker:3=1 defender:3=1").assert_in("yorck", "rhineland");
    assert_eq!(play.owner("lorraine"), "france");
}

#[test]
fn tokens_keep_their_values_whatever_order_they_are_listed_in() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack().order(PRUSSIA, "table").order(FRANCE, "table").order(FRANCE, "field river");
    play.order(PRUSSIA, "objectives Town; Ford; Bridge").order(FRANCE, "objectives X; Y; Z");
    // Face down they read Bridge, Ford, Town.
    play.order(PRUSSIA, "result attacker:1=1 attacker:2=1");
    assert_eq!(play.battle().0.sides[ATTACKER].points, 1 + 2);
}

#[test]
fn objectives_must_be_three_different_short_lines() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.attack().order(PRUSSIA, "table").order(FRANCE, "dice").order(FRANCE, "field river");
    assert_eq!(play.refusal(FRANCE, "objectives A; B"), "Name 3 objectives, one for each token");
    assert_eq!(
        play.refusal(FRANCE, "objectives Ford; B; ford"),
        "Each token needs an objective of its own"
    );
    assert_eq!(
        play.refusal(FRANCE, "objectives A; ; C"),
        "An objective is 1 to 80 characters, with no semicolon"
    );
}

#[test]
fn the_result_form_refuses_the_impossible() {
    let bystander = command("victor", FRANCE, "brittany");
    let forces =
        [command("yorck", PRUSSIA, "rhineland"), command("ney", FRANCE, "lorraine"), bystander];
    let mut play = at_table(&Draft::with(&[], &forces));
    for (result, reason) in [
        ("ney.1=13", "Infantry (ney) has only 12 figures"),
        ("victor.1=1", "Infantry (victor) is not in this battle"),
        ("ney.3=1", "There is no such unit"),
        ("attacker:4=1", "There is no such objective"),
        ("ney.1=1 ney.1=2", "\"ney.1\" is given twice"),
        ("ney.1=1 ney.01=2", "Infantry (ney) is listed twice"),
        ("ney.1=-1", "\"ney.1=-1\" is not NAME=NUMBER, with a whole number"),
    ] {
        assert_eq!(play.refusal(PRUSSIA, &format!("result {result}")), reason);
    }
}

#[test]
fn a_battle_sent_to_the_table_can_still_be_given_to_the_dice() {
    assert_eq!(at_table(&even_frontier()).order(PRUSSIA, "dice").battle().0.method, Method::Dice);
}

#[test]
fn a_promotion_costs_two_final_points_and_leaves_generalship_alone() {
    let yorck = [battalion(), battalion(), unit("Infantry", 12, "grenadier", 10), battalion()];
    let mut play = at_table(&frontier(&yorck, &[battalion(), battalion()]));
    play.order(PRUSSIA, "result attacker:1=1 attacker:3=1").order(PRUSSIA, "promote yorck.1");
    assert_eq!(
        play.refusal(PRUSSIA, "promote yorck.1"),
        "Infantry (yorck) has had its one promotion for this battle"
    );
    assert_eq!(
        play.refusal(PRUSSIA, "promote yorck.3"),
        "Infantry (yorck) cannot be promoted above Grenadier"
    );
    assert_eq!(
        play.refusal(PRUSSIA, "promote ney.1"),
        "Ney’s Corps takes orders from France (East)"
    );
    // Five points buy two promotions, and the odd one is lost.
    assert_eq!(play.order(PRUSSIA, "promote yorck.2").question(), Some(Question::Retreat));
    assert_eq!(
        [1, 2, 4].map(|number| play.condition("yorck", number).1),
        ["Veteran", "Veteran", "Line"]
    );
    assert_eq!(generalship(&play, PRUSSIA), Hundredths(500));
}

#[test]
fn the_loser_promotes_too_and_the_force_factor_can_pay_for_it() {
    let mut play = at_table(&frontier(&[unit("Infantry", 12, "elite", 5)], &[battalion()]));
    play.order(PRUSSIA, "result attacker:3=1 defender:3=1").order(PRUSSIA, "promote yorck.1");
    assert_eq!(play.condition("yorck", 1).1, "Grenadier");
}

#[test]
fn each_seat_on_the_field_lays_its_own_tokens_and_gains_by_them() {
    let corps = [
        command("yorck", PRUSSIA, "rhineland"),
        command("ney", FRANCE, "lorraine"),
        command("soult", "france-south", "lorraine"),
    ];
    let mut play = Draft::with(&[], &corps).start(PRUSSIA, &[]);
    play.attack().lay_table().order("france-south", "objectives P; Q; R");
    play.order(PRUSSIA, "result defender:1=1 defender:6=1");
    assert_eq!(
        [FRANCE, "france-south"].map(|seat| generalship(&play, seat)),
        [Hundredths(400), Hundredths(100)]
    );
}
