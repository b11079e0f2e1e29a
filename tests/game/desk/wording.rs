//! Everyday wording, and what is done with a line that is no order.

use super::*;
use crate::blocks::{self, BAVARIA};
use crate::land;

/// What each line of a letter was taken for, without the line itself.
fn meanings(play: &mut Play, seat: &str, letter: &str) -> Vec<String> {
    let receipt = play.try_post(seat, letter).unwrap_or_else(|fault| panic!("{letter}: {fault}"));
    let meaning = |line: &str| Some(line.rsplit_once("\": ")?.1.trim_end_matches('.').to_owned());
    receipt.lines().filter_map(meaning).filter(|it| !it.starts_with("passed over")).collect()
}

fn bavaria() -> Play {
    land::begin(&blocks::shipped(), 1, &[])
}

#[test]
fn a_march_is_understood_however_it_is_put() {
    let mut play = bavaria();
    for line in [
        "I Corps - Ulm",
        "I Corps – Ulm",
        "I Corps: Ulm",
        "I Corps\tUlm",
        "I Corps => Ulm",
        "I Corps from Munich to Ulm",
        "I Corps (Munich) to Ulm",
        "I Corps: Munich - Ulm",
        "I Corps marches on Ulm",
        "I Corps heads for Ulm",
        "I Corps is to advance towards Ulm.",
        "First Corps will move into Ulm",
        "1. Corps to Ulm",
        "1.\tI Corps to Ulm",
        "a) I Corps to Ulm",
        "•\t*I Corps* to Ulm, please",
        "Please send my 1st corps to Ulm this turn",
        "I would like I Corps to go to Ulm",
        "Thanks, but this time I Corps to Ulm.",
        "Orders: I Corps to Ulm",
        "Hi Sam, I Corps takes Ulm. See you on Friday!",
        "I Corps\nto Ulm",
        "Regards,\nSam\nP.S. I Corps to Ulm",
    ] {
        assert_eq!(meanings(&mut play, BAVARIA, line), ["I Corps marches to Ulm"], "{line}");
    }
    for line in [
        "I Corps stays put",
        "I Corps remains at Munich",
        "Hold I Corps",
        "I Corps does not move",
        "I Corps is to stand fast",
    ] {
        assert_eq!(meanings(&mut play, BAVARIA, line), ["I Corps holds Munich"], "{line}");
    }
    for line in [
        "I Corps to Ulm, II Corps to Nuremberg",
        "I Corps to Ulm and II Corps to Nuremberg",
        "I Corps to Ulm. II Corps to Nuremberg.",
    ] {
        let both = ["I Corps marches to Ulm", "II Corps marches to Nuremberg"];
        assert_eq!(meanings(&mut play, BAVARIA, line), both, "{line}");
    }
}

#[test]
fn a_general_goes_by_his_title_and_may_stay_or_sign_the_letter() {
    let mut play = land::begin(&Draft::shipped(), 7, &[]);
    for (letter, meaning) in [
        ("Marshal Ney to Burgundy", "Ney marches to Burgundy"),
        ("Ney’s corps falls back on Burgundy\nYours,\nNapoleon", "Ney marches to Burgundy"),
        ("The Young Guard holds\nNapoleon", "Ney stays where it is"),
    ] {
        let mut play = Play(bivouac::internals::scenario::resume(play.0.record().clone()));
        assert_eq!(meanings(&mut play, "france-east", letter), [meaning], "{letter}");
    }
    assert_eq!(meanings(&mut play, "britain", "No orders").len(), 1);
}

#[test]
fn talk_is_passed_over_and_is_never_taken_for_an_order() {
    for talk in [
        "Good evening",
        "Many thanks",
        "Sam",
        "Get Outlook for iOS",
        "Sent from my iPhone",
        "Sorry for the delay, I was away all of last week and only got home on Sunday.",
        "Call me",
        "Can we play on Thursday?",
        "The table is booked for Friday",
        "-----",
        "# I Corps to Landshut",
    ] {
        let mut play = bavaria();
        let receipt = play.try_post(BAVARIA, &format!("{talk}\nI Corps to Ulm\n{talk}")).unwrap();
        assert_eq!(receipt.matches(&format!("\"{talk}\": passed over.")).count(), 2, "{receipt}");
        assert_eq!(play.seal().town_of("bavaria-i"), "ulm");
    }
}

#[test]
fn a_line_that_names_a_command_and_is_no_order_is_a_fault_with_a_form_that_works() {
    let mut play = bavaria();
    for line in [
        "I Corps should not go to Ulm",
        "I Corps to Ulm next turn",
        "I Corps to Ulm or Landshut",
        "Can I Corps reach Ulm?",
        "Last turn: I Corps to Ulm",
        "I Corps from Landshut to Ulm",
        "I Corps does something clever",
    ] {
        let fault = play.try_post(BAVARIA, &format!("II Corps holds\n{line}")).unwrap_err();
        let form = fault.split("Write it like \"").nth(1).and_then(|it| it.split('"').next());
        assert!(fault.starts_with("line 2"), "{fault}");
        bavaria().post(BAVARIA, form.unwrap_or_else(|| panic!("{fault}")));
    }
    for (line, fault) in
        [("I will go to Ulm", "no command is named"), ("IX Corps to Ulm", "there is no command")]
    {
        assert!(play.try_post(BAVARIA, line).unwrap_err().contains(fault), "{line}");
    }
}

#[test]
fn an_impossible_order_is_refused_when_it_is_posted() {
    let mut play = bavaria();
    for (line, fault) in [
        ("II Corps to Regensburg", "no road leads straight there; II Corps can reach"),
        ("Convoy from Munich to Ulm", "baggage does not move in this season"),
        ("Raise an infantry corps at Coburg", "Coburg is not a home"),
    ] {
        let refusal = play.try_post(BAVARIA, line).unwrap_err();
        assert!(refusal.contains(fault), "{refusal}");
    }
    let mut play = theatre().start(FRANCE, &[]);
    for (letter, fault) in [
        ("Yorck to Maine", "Maine does not border Rhineland"),
        ("Yorck to Alsace\nYorck to Lorraine", "line 2 gives Yorck another order"),
        ("Objectives: the mill", "name 3 objectives"),
    ] {
        let refusal = play.try_post(PRUSSIA, letter).unwrap_err();
        assert!(refusal.contains(fault), "{refusal}");
    }
}
