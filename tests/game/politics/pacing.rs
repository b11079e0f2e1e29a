//! Passing in advance.

use super::*;

/// Idles for everyone else until a power is asked something, and returns the month and the question.
fn next_question(play: &mut Play, power: &str) -> (String, Question) {
    let seat = play.seat(power);
    while play.0.question(seat).is_none() {
        play.idle();
    }
    (play.0.calendar().date.format("%Y-%m").to_string(), play.0.question(seat).unwrap())
}

#[test]
fn a_quiet_month_takes_one_order_and_a_quarter_two() {
    let mut play = start(&europe());
    assert_eq!(
        next_question(play.order(RUSSIA, "rest 1"), RUSSIA),
        ("1796-08".into(), Question::Diplomacy)
    );
    assert_eq!(
        next_question(play.order(RUSSIA, "rest 3"), RUSSIA),
        ("1796-09".into(), Question::Builds)
    );
    assert!(play.refusal(RUSSIA, "rest 1").contains("does not fit now"));
    assert_eq!(
        next_question(play.order(RUSSIA, "pass"), RUSSIA),
        ("1796-11".into(), Question::Diplomacy)
    );
    assert!(play.account(RUSSIA, Account::Upkeep) < 0.0);
}

#[test]
fn a_resting_power_is_woken_by_a_war_or_by_an_enemy_who_comes_near() {
    let mut play = start(&europe());
    play.order(TURKEY, "rest 3").plan(RUSSIA, "declare turkey");
    assert_eq!(next_question(&mut play, TURKEY).0, "1796-07");

    let mut play = start(&staged(&[
        (FRANCE, r#"Corps("I Corps", "nancy", (infantry: 10))"#),
        (AUSTRIA, r#"Corps("I Corps", "vienna", (infantry: 10))"#),
    ]));
    play.order(AUSTRIA, "rest 3")
        .until(FRANCE, Question::Move)
        .order(FRANCE, "move france-1 freiburg forced");
    assert_eq!(next_question(&mut play, AUSTRIA), ("1796-07".into(), Question::Move));
}
