//! Orders as a person would type them in an email.

use super::*;
use crate::blocks::{self, BAVARIA, BRUNSWICK};
use crate::land;

#[test]
fn one_letter_from_each_player_carries_a_whole_round() {
    let mut play = theatre().start(FRANCE, &[]);
    let round = play.0.calendar().round;
    let letter = "Subject: orders\n\nDear umpire,\n\n1. YORCK to lorraine with Blücher.\n2. Kleist marches to Alsace\nContest; dice\n\nRegards,\nPrussia\n> Yorck to Paris";
    let receipt = play.try_post(PRUSSIA, letter).unwrap();
    assert_eq!(
        receipt.lines().collect::<Vec<_>>(),
        [
            "Prussia: 4 orders.",
            "  Line 1, \"Subject: orders\": passed over, as a header.",
            "  Line 3, \"Dear umpire,\": passed over.",
            "  Line 5, \"YORCK to lorraine with Blücher.\": Yorck marches to Lorraine with blucher.",
            "  Line 6, \"Kleist marches to Alsace\": Kleist marches to Alsace.",
            "  Line 7, \"Contest\": Contest, from now on.",
            "  Line 7, \"dice\": Settle battles by dice, from now on.",
            "  Line 9, \"Regards,\": passed over.",
            "  Line 10, \"Prussia\": passed over.",
            "  Line 11, \"> Yorck to Paris\": passed over, as earlier mail.",
        ]
    );
    play.post(FRANCE, "withdraw\nVictor to Maine");
    while play.question() == Some(Question::Card) && play.0.calendar().round == round {
        let idle = play.waiting().remove(0);
        assert!(![PRUSSIA, FRANCE].contains(&&*idle));
        play.post(&idle, "no orders");
    }
    for (piece, at) in
        [("yorck", "lorraine"), ("blucher", "lorraine"), ("kleist", "alsace"), ("victor", "maine")]
    {
        play.assert_in(piece, at);
    }
    assert_ne!((play.place("ney").unwrap(), play.0.calendar().round), ("lorraine".into(), round));
}

#[test]
fn contest_if_stronger_else_withdraw() {
    for (figures, stays) in [(13, true), (12, false)] {
        let mut play =
            frontier(&[battalion()], &[unit("Infantry", figures, "line", 10)]).start(PRUSSIA, &[]);
        play.post(FRANCE, "Contest if stronger, else withdraw")
            .post(PRUSSIA, "Yorck to Lorraine\ncontest");
        assert_eq!(play.place("ney").unwrap() == "lorraine", stays);
    }
}

#[test]
fn a_condition_is_judged_by_what_the_seat_may_know() {
    let mut play = frontier(&[battalion()], &[unit("Infantry", 30, "line", 10)])
        .start(PRUSSIA, &[("fog-of-war", true)]);
    play.post(FRANCE, "contest if stronger, otherwise withdraw")
        .post(PRUSSIA, "Yorck to Lorraine\ncontest");
    assert_ne!(play.place("ney").unwrap(), "lorraine");
}

#[test]
fn names_are_forgiven_their_case_accents_and_numerals_and_near_ones_are_suggested() {
    let corps = [
        (BAVARIA, "infantry", "heilbronn"),
        (BAVARIA, "infantry", "nuremberg"),
        (BRUNSWICK, "infantry", "coburg"),
    ];
    for line in [
        "I Corps to Würzburg",
        "i corps -> WURZBURG.",
        "The 1st Corps marches to wurzburg",
        "move bavaria-i-corps wurzburg",
        "- I: to Wurzburg if clear, else hold",
    ] {
        let mut play = blocks::spring(&corps, &[]);
        assert_eq!(play.post(BAVARIA, line).seal().town_of("bavaria-i"), "wurzburg", "{line}");
    }
    let mut play = blocks::spring(&corps, &[]);
    assert_eq!(
        play.try_post(BAVARIA, "I Corps to Wurtzburg\nII Corps holds\nII Corps to Hof if it rains"),
        Err("line 1, \"I Corps to Wurtzburg\": there is no place \"wurtzburg\"; did you mean \"Würzburg\"? \
             Write it like \"I Corps to Ulm\" or \"I Corps holds\", or begin the line with # if it is no order\n\
             line 3, \"II Corps to Hof if it rains\": a condition is \"if stronger\", \"if weaker\" or \"if clear\". \
             Write it like \"II Corps to Ingolstadt\" or \"II Corps holds\", or begin the line with # if it is no order"
            .into())
    );
    assert_eq!(
        play.post(BAVARIA, "II Corps to Coburg if clear, else hold").seal().town_of("bavaria-ii"),
        "nuremberg"
    );
}

#[test]
fn a_second_letter_amends_orders_that_are_sealed() {
    let mut play = blocks::facing();
    play.post(BAVARIA, "I Corps to Coburg").post(BAVARIA, "I Corps to Regensburg");
    assert_eq!(play.seal().town_of("bavaria-i"), "regensburg");
}

#[test]
fn a_letter_must_say_whose_it_is_and_cannot_command_anothers_troops() {
    let mut play = theatre().start(PRUSSIA, &[]);
    assert!(
        play.try_post("letter", "pass").unwrap_err().starts_with("it does not say whose it is")
    );
    assert!(
        play.try_post("letter", "Seat: prussia\nNey to Champagne")
            .unwrap_err()
            .contains("there is no command \"ney\"")
    );
    assert!(
        play.try_post(PRUSSIA, &"pass\n".repeat(2001)).unwrap_err().contains("at most 2000 lines")
    );
}

#[test]
fn a_leaders_name_stands_for_his_army_in_a_campaign_in_factors() {
    let french = r#"Leader("napoleon", "milan"), Corps("I Corps", "milan", (infantry: 10))"#;
    let mut play = land::war(french, r#"Corps("I Corps", "vienna", (infantry: 9))"#);
    let name = play.read(|board| board.name(board.find::<Leader>("napoleon").unwrap()).to_owned());
    play.post(land::FRANCE, &format!("{name} to Brescia")).assert_in("napoleon", "brescia");
    assert_eq!(
        play.read(|board| board.corps_in(board.find::<Province>("brescia").unwrap()).count()),
        1
    );
}
