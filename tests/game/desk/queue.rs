//! Battles that wait for the table, and play that goes on around them.

use bivouac::internals::engine::Record;
use bivouac::internals::report::{stories, umpire};
use bivouac::internals::scenario;

use super::*;
use crate::blocks::{self, BAVARIA, BRUNSWICK};

#[test]
fn play_goes_on_around_a_queued_battle_whose_armies_are_held_fast() {
    let mut play = at_table(&[]);
    play.order(PRUSSIA, "adjourn")
        .on_card(PRUSSIA, "march kleist alsace")
        .assert_in("kleist", "alsace");
    play.end_round().pass_while(|it| it.waiting() != [PRUSSIA]);
    assert_eq!(
        play.refusal(PRUSSIA, "march yorck champagne"),
        "Yorck’s Corps is committed to a battle"
    );
    assert_eq!(
        play.refusal(PRUSSIA, "march kleist lorraine"),
        "The battle of Lorraine must be settled first"
    );
    assert_eq!(play.owner("lorraine"), "france");
}

#[test]
fn the_queue_survives_a_save_and_a_result_comes_in_out_of_turn() {
    let mut play = at_table(&[]);
    play.order(PRUSSIA, "adjourn");
    let mut play = Play(scenario::resume(Record::from_bytes(&play.0.record().to_bytes()).unwrap()));
    let (asked, line) = (play.waiting(), play.read(|board| umpire::queued(board, play.queue()[0])));
    assert_eq!(
        line,
        "Lorraine: Prussia against France (East); 0 of 2 nights played; the result is due by the end of the next round"
    );
    play.attempt(play.result("result defender:3=1"), &[]).unwrap();
    play.assert_in("yorck", "rhineland");
    assert_eq!(
        (play.queue().len(), play.question(), play.waiting()),
        (0, Some(Question::Card), asked)
    );
}

#[test]
fn the_map_waits_once_the_result_is_due() {
    let mut play = at_table(&[]);
    play.order(PRUSSIA, "adjourn").end_round();
    assert_eq!(play.question(), Some(Question::Card));
    assert_eq!(play.end_round().question(), Some(Question::Result));
    assert!(
        play.refusal(PRUSSIA, "adjourn")
            .starts_with("The campaign cannot go on without the result at Lorraine")
    );
}

#[test]
fn a_queued_battle_can_go_to_the_dice() {
    let mut play = at_table(&[]);
    play.order(PRUSSIA, "adjourn");
    play.attempt(play.result("dice"), &[]).unwrap();
    assert_eq!(play.battle().0.method, Method::Dice);
}

#[test]
fn odds_of_three_to_one_go_to_the_dice_unasked_unless_the_umpire_says_otherwise() {
    for (figures, ruling, asked) in
        [(35, "", true), (36, "", false), (36, "threshold off", true), (24, "threshold 2:1", false)]
    {
        let mut play =
            frontier(&[unit("Infantry", figures, "line", 10)], &[battalion()]).start(PRUSSIA, &[]);
        (!ruling.is_empty()).then(|| play.rule(ruling));
        assert_eq!(play.attack().question() == Some(Question::Method), asked, "{figures} {ruling}");
        assert_eq!(play.told("goes to the dice"), !asked);
    }
}

#[test]
fn a_battle_has_two_nights_and_a_third_by_agreement_and_then_its_result_is_due() {
    let mut play = at_table(&[]);
    play.rule("night lorraine").rule("night lorraine");
    assert_eq!(
        play.try_rule("night lorraine"),
        Err("It has had its 2 nights; enter the result as it stands".into())
    );
    assert!(play.try_order(PRUSSIA, "adjourn").is_err());
    play.rule("extra-night lorraine").order(PRUSSIA, "adjourn").rule("night lorraine");
    assert_eq!(
        play.try_rule("extra-night lorraine"),
        Err("It has already been given its extra night".into())
    );
}

#[test]
fn a_stand_in_is_drawn_by_lot_from_those_with_no_part_in_the_battle() {
    let mut drawn = std::collections::BTreeSet::new();
    for face in 1..=3 {
        let mut play = at_table(&[]);
        assert_eq!(
            play.try_rule("absent russia lorraine"),
            Err("Russia does not command in that battle".into())
        );
        play.dice(&[face]).rule("absent prussia lorraine");
        let stand_in = play
            .read(|board| board.the::<TableBattle>(play.queue()[0]).stand_ins[ATTACKER])
            .unwrap();
        assert!(![PRUSSIA, FRANCE].map(|it| play.seat(it)).contains(&stand_in));
        assert!(
            umpire::sheets(&play.0, Some(stand_in))[0].text.contains("standing in for Prussia")
        );
        drawn.insert(stand_in);
    }
    assert_eq!(drawn.len(), 3);
}

#[test]
fn a_preview_tells_the_consequences_and_changes_nothing() {
    let mut play = blocks::facing();
    play.join_battle().take_to_table();
    let (before, intervention) =
        (play.0.digest(), play.result("result attacker brunswick-i-corps.infantry=1"));
    let seen = play.0.foresee(intervention, Viewer::Public).unwrap();
    let told: Vec<_> =
        seen.news.iter().map(|it| stories::story(seen.view.board(), it).text()).collect();
    assert!(
        told.iter().any(|it| it.contains("Bavaria wins the battle of Coburg"))
            && told.iter().any(|it| it.contains("Erfurt")),
        "{told:?}"
    );
    assert_eq!(play.0.digest(), before);
}

#[test]
fn a_queued_result_is_previewed_though_orders_have_been_sealed_since() {
    let corps = [(BAVARIA, "infantry", "nuremberg"), (BRUNSWICK, "infantry", "coburg")];
    let mut play = blocks::spring(&corps, &[]);
    play.join_battle().take_to_table().order(BAVARIA, "adjourn").order(BAVARIA, "pass");
    let intervention = play.result("result attacker brunswick-i-corps.infantry=1");
    let seen = play.0.foresee(intervention.clone(), Viewer::Public).unwrap();
    let told = umpire::preview(&intervention, &seen);
    assert!(told[0].headline.contains("Bavaria wins the battle of Coburg"), "{told:?}");
}

#[test]
fn written_orders_cannot_enter_or_leave_a_town_whose_battle_is_queued() {
    let mut play = blocks::spring(
        &[
            (BAVARIA, "infantry", "nuremberg"),
            (BAVARIA, "infantry", "hof"),
            (BRUNSWICK, "infantry", "coburg"),
        ],
        &[],
    );
    play.join_battle().take_to_table().order(BAVARIA, "adjourn");
    play.write(&["move bavaria-ii coburg", "move brunswick-i erfurt", "move bavaria-army-hq ulm"])
        .seal();
    assert_eq!(
        ["bavaria-ii", "brunswick-i", "bavaria-army-hq"].map(|it| play.town_of(it)),
        ["hof", "coburg", "ulm"]
    );
    assert!(play.is_asked(BAVARIA, Question::Combat));
}
