//! Cruising against trade, searching as a stack, straits, and hulks that change hands.

use super::*;

#[test]
fn a_squadron_that_stays_on_a_trade_lane_takes_prizes_from_the_trader() {
    let purses = |zone: &str| {
        let mut play = begin(&navies(r#"Fleet("brest", 10)"#, ""), 1, &[]);
        play.at_sea(FRANCE, &format!("sail {F1} {zone}"));
        play.at_start_of("1796-08").until(FRANCE, Question::Sail);
        [FRANCE, BRITAIN].map(|power| play.money(power))
    };
    assert_eq!(["celtic-sea", "irish-sea"].map(purses), [[38.0, 22.0], [30.0, 30.0]]);
}

#[test]
fn a_stack_has_one_search_of_a_zone_however_it_is_split() {
    let british = r#"Fleet("plymouth", 20), Fleet("plymouth", 20)"#;
    let mut play = afloat(&navies(r#"Fleet("brest", 10)"#, british), &[]);
    play.unopposed(FRANCE, &format!("sail {F1} bay-of-biscay"), &[]);
    play.unopposed(BRITAIN, &format!("sail {B1} bay-of-biscay attack"), &[6]);
    play.assert_told("searches in vain");
    let second = play.refusal(BRITAIN, "sail great-britain-fleet-2 bay-of-biscay attack");
    assert!(second.contains("one search"), "{second}");
}

#[test]
fn a_stack_has_one_roll_to_intercept_however_it_is_split() {
    let british = r#"Fleet("plymouth", 20), Fleet("plymouth", 20)"#;
    let mut play = afloat(&navies(r#"Fleet("brest", 10)"#, british), &[]);
    play.at_sea(FRANCE, &format!("sail {F1} english-channel"));
    play.dice(&[6]).order(BRITAIN, &format!("intercept {B1}")).assert_told("misses");
    assert!(!play.is_asked(BRITAIN, Question::Intercept));
}

#[test]
fn an_enemy_fleet_closes_a_strait() {
    let french = r#"Corps("I Corps", "messina", (infantry: 10))"#;
    let crosses = |order: &str| {
        let mut play = afloat(&navies(french, r#"Fleet("malta", 10)"#), &[]);
        play.order(BRITAIN, order).until(FRANCE, Question::Move);
        play.try_order(FRANCE, "move france-1 reggio").is_ok()
    };
    assert_eq!([crosses("pass"), crosses(&format!("sail {B1} tyrrhenian-sea"))], [true, false]);
}

#[test]
fn hulks_pass_only_to_an_ally_and_are_fitted_out_in_his_port_only_by_his_leave() {
    let mut play =
        begin(&navies(r#"Fleet("brest", 5), Hulks("brest", 3)"#, "").with_spain(), 1, &[]);
    let refusal =
        play.until(FRANCE, Question::Sail).refusal(FRANCE, "hand-over france-hulks-brest russia");
    assert_eq!(refusal, "Russia is not an ally");
    play.order(FRANCE, "hand-over france-hulks-brest spain");
    assert_eq!(
        ["france-hulks-brest", "spain-hulks-brest"].map(|it| play.troops(it)),
        ["", "3 hulks"]
    );
    let refusal = play.until(SPAIN, Question::Builds).refusal(SPAIN, "buy spain refit 1 brest");
    assert!(refusal.contains("leave"), "{refusal}");
    play.until(FRANCE, Question::Diplomacy).order(FRANCE, "adopt spain access");
    play.until(SPAIN, Question::Builds).order(SPAIN, "buy spain refit 1 brest");
}

#[test]
fn the_loser_picks_the_port_for_a_fleet_that_a_peace_cuts_down() {
    let mut play = begin(&navies("", r#"Fleet("plymouth", 10)"#), 1, &["hulking"]);
    play.order(BRITAIN, "surrender france").until(FRANCE, Question::Terms);
    play.order(FRANCE, &format!("demand dismiss {B1}")).order(FRANCE, "accept");
    play.order(BRITAIN, "hulk-at portsmouth");
    assert_eq!(play.troops("great-britain-hulks-portsmouth"), "10 hulks");
}

#[test]
fn the_hulks_of_a_conquest_belong_to_its_master() {
    let mut play = begin(
        &staged(&[
            ("venetia", r#"Hulks("venice", 4)"#),
            (FRANCE, r#"Garrisons(["venice"], (infantry: 1))"#),
        ]),
        1,
        &[],
    );
    play.at_start_of("1796-10").assert_told("France conquers Venetia");
    assert_eq!(play.troops("france-hulks-venice"), "4 hulks");
}
