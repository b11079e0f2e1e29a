//! Owning provinces, campaign points and the end.

use bivouac::internals::model::*;
use bivouac::internals::report::{json, stories};

use crate::support::*;

fn invasion(at: &str) -> Draft {
    Draft::with(&[], &[command("yorck", PRUSSIA, at), command("ney", FRANCE, "brittany")])
}

fn ending(play: &Play) -> (u16, String) {
    let (who, how) = play.read(|board| stories::ending(board, board.global()));
    (play.0.calendar().turn, format!("{who}. {how}"))
}

#[test]
fn a_province_changes_hands_at_the_end_of_the_round_and_stays_so_when_left() {
    let mut play = invasion("rhineland").start(PRUSSIA, &[]);
    assert_eq!(play.order(PRUSSIA, "march yorck lorraine").owner("lorraine"), "france");
    assert_eq!(play.end_round().owner("lorraine"), PRUSSIA);
    assert_eq!(
        play.on_card(PRUSSIA, "march yorck rhineland").end_round().owner("lorraine"),
        PRUSSIA
    );
}

#[test]
fn allies_do_not_take_provinces_from_each_other_and_the_larger_force_takes_a_new_one() {
    let russians =
        [command("sacken", "russia", "lorraine"), command("langeron", "russia", "lorraine")];
    let prussians = [command("yorck", PRUSSIA, "lorraine"), command("kleist", PRUSSIA, "swabia")];
    let mut play = Draft::with(&[], &[prussians, russians].concat()).start(PRUSSIA, &[]);
    play.end_round();
    assert_eq!([play.owner("lorraine"), play.owner("swabia")], ["russia", "bavaria"]);
}

#[test]
fn each_province_pays_a_point_a_week_and_entry_areas_pay_nothing() {
    let mut play = invasion("lorraine").start(PRUSSIA, &[]);
    assert_eq!(play.end_round().read(json::scores)["france"], 0);
    let scores = play.end_round().read(json::scores);
    assert_eq!([&scores["france"], &scores["prussia"], &scores["austria"]], [35, 1, 0]);
}

#[test]
fn france_wins_if_twelve_weeks_pass_and_then_no_order_is_taken() {
    let mut play = invasion("rhineland").start(PRUSSIA, &[]);
    play.pass_while(|_| true);
    assert_eq!(
        ending(&play),
        (12, "France wins the campaign. Goal met: Hold out to the end of week 12".into())
    );
    assert_eq!(play.read(json::scores)["france"], 12 * 36);
    assert_eq!(play.refusal(FRANCE, "pass"), "The campaign is over");
}

#[test]
fn the_coalition_wins_on_reaching_its_par() {
    let draft = invasion("lorraine");
    let par =
        draft.text("scenario.ron").lines().find(|line| line.contains("Par(")).unwrap().to_owned();
    let mut play = draft
        .edit("scenario.ron", &par, r#"Par(side: "coalition", points: 5),"#)
        .start(PRUSSIA, &[]);
    assert_eq!(
        ending(play.pass_while(|_| true)),
        (5, "The Coalition wins the campaign. Goal met: Reach 5 campaign points".into())
    );
}

#[test]
fn holding_paris_at_the_end_of_two_weeks_running_wins() {
    let (week, told) = ending(invasion("ile-de-france").start(PRUSSIA, &[]).pass_while(|_| true));
    assert_eq!(
        (week, &*told),
        (
            2,
            "The Coalition wins the campaign. Goal met: Hold Île-de-France at the end of 2 weeks running"
        )
    );
}

#[test]
fn losing_paris_for_a_week_starts_the_count_again() {
    let draft = Draft::with(
        &[],
        &[command("yorck", PRUSSIA, "ile-de-france"), command("ney", FRANCE, "normandy")],
    );
    let mut play = draft.start(PRUSSIA, &[]);
    let mut round = |seat, order| {
        let before = play.0.calendar().round;
        play.on_card(seat, order).pass_while(|play| play.0.calendar().round == before);
    };
    round(PRUSSIA, "pass");
    round(PRUSSIA, "march yorck champagne");
    round(FRANCE, "march ney ile-de-france");
    round(FRANCE, "march ney normandy");
    round(PRUSSIA, "march yorck ile-de-france");
    assert_eq!(ending(play.pass_while(|_| true)).0, 4);
}

#[test]
fn a_campaign_in_which_no_goal_is_reached_is_drawn() {
    let mut play = invasion("rhineland")
        .edit("scenario.ron", r#"Outlast(side: "empire"),"#, "")
        .start(PRUSSIA, &[]);
    assert_eq!(
        play.pass_while(|_| true).read(|board| board.global::<Outcome>().clone()),
        Outcome::Drawn
    );
}
