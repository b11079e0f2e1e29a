//! Withdraw or contest, who defends, and retreats.

use bivouac::internals::model::*;

use crate::support::*;

fn in_contact() -> Play {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    play.order(PRUSSIA, "march yorck lorraine");
    play
}

fn battles(play: &Play) -> Vec<Battle> {
    play.read(|board| board.all::<Battle>().map(|(_, battle)| *battle).collect())
}

#[test]
fn both_sides_are_asked_at_once_and_the_order_of_their_answers_is_nothing() {
    assert_eq!(in_contact().waiting(), [FRANCE, PRUSSIA]);
    for (french, prussian) in
        [("contest", "contest"), ("contest", "withdraw"), ("withdraw", "contest")]
    {
        let one_way = in_contact().order(FRANCE, french).order(PRUSSIA, prussian).0.digest();
        assert_eq!(one_way, in_contact().order(PRUSSIA, prussian).order(FRANCE, french).0.digest());
    }
}

#[test]
fn a_mover_who_withdraws_goes_back_the_way_it_came() {
    let mut play = in_contact();
    play.order(PRUSSIA, "withdraw").order(FRANCE, "contest");
    play.assert_in("yorck", "rhineland");
    play.assert_in("ney", "lorraine");
    assert_eq!(battles(&play), []);
}

#[test]
fn a_holder_who_withdraws_picks_a_friendly_neighbour_and_has_had_its_move() {
    let mut play = in_contact();
    play.order(PRUSSIA, "contest").order(FRANCE, "withdraw");
    assert_eq!(
        play.choices(FRANCE),
        ["retreat ney champagne", "retreat ney alsace", "retreat ney franche-comte"]
    );
    assert_eq!(
        play.refusal(FRANCE, "retreat ney rhineland"),
        "Rhineland is not a friendly neighbour clear of the enemy"
    );
    play.order(FRANCE, "retreat ney champagne").assert_in("ney", "champagne");
    assert!(
        play.log(Viewer::Public)
            .contains(&"A card for France (East). It has nothing left to move.".to_owned())
    );
    assert_eq!(play.owner("lorraine"), PRUSSIA);
}

#[test]
fn when_both_withdraw_the_province_is_left_empty_and_keeps_its_owner() {
    let mut play = in_contact();
    play.order(PRUSSIA, "withdraw").order(FRANCE, "withdraw").order(FRANCE, "retreat ney alsace");
    play.assert_in("yorck", "rhineland");
    assert_eq!((play.0.calendar().round, play.owner("lorraine")), (Round(2), "france".into()));
}

/// Ney in Alsace, with the Coalition in both its French neighbours.
fn cornered() -> Play {
    let ring = [command("kleist", PRUSSIA, "lorraine"), command("bulow", PRUSSIA, "franche-comte")];
    let forces =
        [&ring[..], &[command("yorck", PRUSSIA, "rhineland"), command("ney", FRANCE, "alsace")]]
            .concat();
    let mut play =
        Draft::with(&[leader("napoleon", FRANCE, "alsace", 0, 0)], &forces).start(PRUSSIA, &[]);
    play.order(PRUSSIA, "march yorck alsace");
    play
}

#[test]
fn a_command_with_nowhere_to_withdraw_must_contest() {
    let mut play = cornered();
    assert_eq!(play.waiting(), [PRUSSIA]);
    assert_eq!(battles(play.order(PRUSSIA, "contest")).len(), 1);
}

#[test]
fn a_beaten_command_with_no_road_surrenders_and_loses_its_card() {
    let mut play = cornered();
    play.order(PRUSSIA, "contest").end_round().lay_table().order(PRUSSIA, "result attacker:3=1");
    assert_eq!(
        (play.place("ney"), play.place("napoleon"), play.owner("alsace")),
        (None, None, PRUSSIA.into())
    );
    assert!(
        play.log(Viewer::Public).contains(&"A new round. 3 command cards shuffled.".to_owned())
    );
}

#[test]
fn a_side_that_stood_in_the_province_defends_and_chooses_the_field() {
    let mut play = even_frontier().start(PRUSSIA, &[]);
    assert!(!battles(play.attack())[0].meeting);
    play.order(PRUSSIA, "dice").order(FRANCE, "dice");
    assert_eq!((play.waiting(), play.question()), (vec![FRANCE.into()], Some(Question::Field)));
}

/// Ney, who has engineers, and Yorck both march into Lorraine.
fn meeting() -> Play {
    let ney = command_of(
        "ney",
        FRANCE,
        "champagne",
        100,
        &[battalion(), unit("Engineers", 4, "line", 10)],
    );
    let mut play =
        Draft::with(&[], &[ney, command("yorck", PRUSSIA, "rhineland")]).start(FRANCE, &[]);
    play.order(FRANCE, "march ney lorraine").attack();
    play
}

#[test]
fn a_meeting_engagement_has_a_field_drawn_by_lot_and_no_works() {
    let mut play = meeting();
    assert!(battles(&play)[0].meeting);
    play.order(PRUSSIA, "table").dice(&[4]).order(FRANCE, "table");
    assert_eq!(play.question(), Some(Question::Objectives));
    assert!(
        play.log(Viewer::Public)
            .contains(&"The field in Lorraine: Forest defile. Drawn by lot.".to_owned())
    );
}

#[test]
fn a_tied_meeting_sends_both_back() {
    let mut play = meeting();
    play.lay_table().order(PRUSSIA, "result attacker:3=1 defender:3=1");
    assert_eq!(play.battle().0.winner, None);
    play.assert_in("ney", "champagne");
    play.assert_in("yorck", "rhineland");
}

#[test]
fn a_battle_locks_its_commands_and_a_later_card_reinforces_it() {
    let forces = [
        command("ney", FRANCE, "lorraine"),
        command("victor", FRANCE, "alsace"),
        command("yorck", PRUSSIA, "rhineland"),
    ];
    let mut play = Draft::with(&[], &forces).start(PRUSSIA, &[]);
    play.order(PRUSSIA, "march yorck lorraine").order(PRUSSIA, "contest").order(FRANCE, "contest");
    assert_eq!(play.refusal(FRANCE, "march ney champagne"), "Ney’s Corps is committed to a battle");
    play.order(FRANCE, "march victor lorraine").lay_table().order(PRUSSIA, "result");
    let (report, _) = play.battle();
    assert_eq!((report.battle.meeting, report.sides[DEFENDER].figures), (false, Figures(48)));
}

#[test]
fn a_beaten_command_takes_its_leader_back_with_it() {
    let forces = [command("ney", FRANCE, "lorraine"), command("yorck", PRUSSIA, "rhineland")];
    let mut play =
        Draft::with(&[leader("napoleon", FRANCE, "lorraine", 0, 0)], &forces).start(PRUSSIA, &[]);
    play.attack()
        .lay_table()
        .order(PRUSSIA, "result attacker:3=1")
        .order(FRANCE, "retreat ney alsace");
    play.assert_in("napoleon", "alsace");
}
