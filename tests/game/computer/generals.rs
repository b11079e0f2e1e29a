//! Which general commands which army.

use super::*;

#[test]
fn its_best_general_leaves_a_small_command_for_the_main_army() {
    let main = ["I", "II", "III"].map(|name| corps(name, "paris", 15)).concat();
    let french = main + &corps("IV", "rouen", 3) + r#"Leader("napoleon", "rouen")"#;
    let mut play = war(&french, "");
    play.hand_over(FRANCE, Question::Move);
    assert_eq!(play.place("napoleon"), play.place("france-1"));
}

#[test]
fn a_general_does_not_ride_across_europe_for_a_command() {
    let rides = |army_at: &str| {
        let army = ["I", "II", "III"].map(|name| corps(name, army_at, 15)).concat();
        let mut play = war(&(army + r#"Leader("napoleon", "rouen")"#), "");
        play.hand_over(FRANCE, Question::Move);
        play.place("napoleon").unwrap() != "rouen"
    };
    assert_eq!(["lyon", "damascus"].map(rides), [true, false]);
}

#[test]
fn its_best_general_changes_places_with_a_lesser_one_who_has_a_far_greater_army() {
    let main = ["I", "II", "III"].map(|name| corps(name, "paris", 15)).concat();
    let small = ["V", "VI"].map(|name| corps(name, "rouen", 10)).concat();
    let generals = r#"Leader("napoleon", "rouen"), Leader("moreau", "paris")"#;
    let draft = staged(&[(FRANCE, &format!("{main} {small} {generals}"))]);
    let mut play = opened(&draft.edit(ROOT, WARS, "wars: []"), &[]);
    play.hand_over(FRANCE, Question::Move);
    assert_eq!(play.place("napoleon"), play.place("france-1"));
}

#[test]
fn a_general_leaves_an_army_that_is_far_from_the_war() {
    let main = ["I", "II", "III"].map(|name| corps(name, "paris", 15)).concat();
    let far = ["IV", "V"].map(|name| corps(name, "damascus", 12)).concat();
    let mut play = war(&format!(r#"{main} {far} Leader("napoleon", "damascus")"#), "");
    play.hand_over(FRANCE, Question::Move);
    assert_ne!(play.place("napoleon"), play.place("france-4"));
}

#[test]
fn a_general_with_no_troops_passes_close_by_the_enemy_to_reach_his_army() {
    let main = ["I", "II", "III"].map(|name| corps(name, "paris", 15)).concat();
    let mut play = war(&(main + r#"Leader("napoleon", "aalborg")"#), &corps("I", "luneburg", 10));
    play.hand_over(FRANCE, Question::Move);
    assert!(!["aalborg", "fredericia"].contains(&&*play.place("napoleon").unwrap()));
}
