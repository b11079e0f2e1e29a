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
        ("Yorck to Alsace\nYorck to Lorraine", "line 2 gives yorck another order"),
        ("Yorck to Alsace with Blucher\nBlucher to Swabia", "line 1 gives blucher another order"),
        ("Objectives: the mill", "name 3 objectives"),
    ] {
        let refusal = play.try_post(PRUSSIA, letter).unwrap_err();
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[test]
fn words_that_may_change_an_order_beside_them_are_a_fault_and_not_talk() {
    let mut play = bavaria();
    for letter in [
        "If Bohemia attacks:\nII Corps to Munich",
        "Next turn:\nI Corps to Ulm",
        "Last turn I ordered:\n\nI Corps to Ulm",
        "Message for Nassau:\nI Corps to Ulm",
        "I have thought long and hard about it and have decided that I will not send\nII Corps to Nuremberg",
        "II Corps to Nuremberg. But only if it is empty.",
        "II Corps to Nuremberg\nunless the enemy is there",
        "I Corps to Ulm. No wait, Landshut.",
        "I Corps to Ulm\n\nActually, make that Landshut.",
        "I Corps to Ulm\nScratch that last one.",
    ] {
        let fault = play.try_post(BAVARIA, letter).unwrap_err();
        assert!(fault.contains("it may change the order on line"), "{letter}: {fault}");
    }
    assert!(play.try_post(BAVARIA, "I Corps to Ulm\nThe others follow.").is_err());
    play.post(BAVARIA, "Here are my orders:\nI Corps to Ulm\nIf you have questions, call me");
    play.post(BAVARIA, "Ignore my last email.\nII Corps to Nuremberg").finish_round();
    assert_eq!([play.town_of("bavaria-i"), play.town_of("bavaria-ii")], ["munich", "nuremberg"]);
}

#[test]
fn a_general_leaves_behind_the_corps_that_have_orders_of_their_own() {
    let french = r#"Leader("napoleon", "milan"), Corps("I Corps", "milan", (infantry: 10)), Corps("II Corps", "milan", (infantry: 5))"#;
    for (letter, stays) in [
        ("Napoleon to Brescia\nII Corps holds", true),
        ("II Corps to Lodi\nNapoleon to Brescia", false),
        ("Napoleon to Brescia\nII Corps to Lodi\nThe rest hold", false),
    ] {
        let mut play = land::war(french, r#"Corps("I Corps", "vienna", (infantry: 9))"#);
        play.post(land::FRANCE, letter).assert_in("napoleon", "brescia");
        play.assert_in("france-1", "brescia");
        play.assert_in("france-2", if stays { "milan" } else { "lodi" });
    }
}

#[test]
fn politics_is_understood_in_the_reports_words_and_in_a_players() {
    let mut play = land::begin(&land::europe(), 1, &[]);
    for (line, meaning) in [
        ("I declare war on Bavaria", "Declare war on Bavaria"),
        ("Offer peace to Austria", "Austria"),
        ("Create the Cisalpine Republic", "Create the Cisalpine Republic"),
    ] {
        let mut play = Play(bivouac::internals::scenario::resume(play.0.record().clone()));
        let read = meanings(&mut play, land::FRANCE, line);
        assert!(read.len() == 1 && read[0].contains(meaning), "{read:?}");
    }
    assert!(play.try_post(land::FRANCE, "No orders\nAlly with Spain").is_err());
}
