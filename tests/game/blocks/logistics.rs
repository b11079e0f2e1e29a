//! Logistics points, baggage and depots.

use super::*;

fn points<const N: usize>(play: &Play, towns: [&str; N]) -> [u8; N] {
    towns.map(|at| play.stock(BAVARIA, at).points)
}

#[test]
fn a_town_holds_one_point_and_a_depot_three() {
    let mut play = facing();
    play.rule("stock bavaria munich 3").rule("stock bavaria ulm 1");
    assert_eq!(
        play.try_rule("stock bavaria munich 4"),
        Err("Munich has no room for so many logistics points".into())
    );
    play.order(BAVARIA, "convoy munich ulm").order(BAVARIA, "convoy munich landshut").seal();
    assert_eq!(points(&play, ["munich", "ulm", "landshut"]), [2, 1, 1]);
    play.assert_told("No convoy goes from Munich to Ulm. There is no room");
}

#[test]
fn every_point_may_move_at_once_but_only_one_on_a_road() {
    let mut play = facing();
    play.rule("stock bavaria munich 3").rule("stock bavaria ulm 1");
    for road in ["munich ulm", "munich ulm", "ulm heilbronn", "munich ingolstadt", "ulm ingolstadt"]
    {
        play.order(BAVARIA, &format!("convoy {road}"));
    }
    play.assert_told("Only one convoy may use a road");
    play.assert_told("There is no logistics point left to send");
    assert_eq!(points(play.seal(), ["munich", "ulm", "heilbronn", "ingolstadt"]), [1; 4]);
}

#[test]
fn baggage_does_not_move_in_winter() {
    let mut play = begin(&staged(1, &[]), 1, &[]);
    play.rule("stock bavaria munich 1").order(BAVARIA, "convoy munich ulm").seal();
    play.assert_told("Baggage does not move in this season");
    assert_eq!(points(&play, ["munich", "ulm"]), [1, 0]);
}

#[test]
fn a_point_becomes_a_depot_anywhere() {
    let mut play = facing();
    assert_eq!(
        play.refusal(BAVARIA, "depot ulm"),
        "A depot takes a logistics point, and you have none at Ulm"
    );
    assert_eq!(play.refusal(BAVARIA, "depot munich"), "You already have a depot at Munich");
    play.rule("stock bavaria ulm 1").order(BAVARIA, "depot ulm");
    assert_eq!(play.stock(BAVARIA, "ulm"), Stock { points: 0, booty: 0, depot: true });
    play.rule("stock bavaria munich 1")
        .rule("stock bavaria ingolstadt 1")
        .rule("stock bavaria heilbronn 1");
    ["munich", "ingolstadt", "heilbronn"]
        .into_iter()
        .for_each(|from| _ = play.order(BAVARIA, &format!("convoy {from} ulm")));
    assert_eq!(points(play.seal(), ["ulm"]), [3]);
}

/// Bavaria starts a turn on Brunswick's full depot at Hof.
fn plundering(own: u8) -> Play {
    let mut play = spring(&[(BAVARIA, "infantry", "regensburg")], &[]);
    play.rule("stock brunswick hof 1").order(BRUNSWICK, "depot hof").rule("stock brunswick hof 3");
    play.rule(&format!("stock bavaria hof {own}")).write(&["move bavaria-i hof"]).seal();
    assert_eq!(play.stock(BRUNSWICK, "hof"), Stock::default());
    play
}

#[test]
fn an_army_on_enemy_stores_keeps_one_may_send_one_away_and_destroys_the_rest() {
    let mut play = plundering(0);
    play.assert_told(
        "1 point kept, 1 point to be sent away, 1 point destroyed and the depot razed",
    );
    assert_eq!(
        points(play.order(BAVARIA, "convoy hof regensburg").seal(), ["hof", "regensburg"]),
        [1, 1]
    );
}

#[test]
fn one_that_has_a_point_keeps_none_and_booty_that_is_not_sent_away_is_burnt() {
    let mut play = plundering(1);
    play.seal().assert_told("Bavaria burns its booty at Hof");
    assert_eq!(play.stock(BAVARIA, "hof"), Stock { points: 1, booty: 0, depot: false });
}

#[test]
fn a_battle_uses_a_point_as_three_trains_and_an_army_without_one_fights_at_a_loss() {
    let mut play = facing();
    play.rule("stock bavaria nuremberg 1").order(BAVARIA, "convoy nuremberg coburg").join_battle();
    assert_eq!(
        (play.block_battle().wings.map(|it| it.trains), points(&play, ["coburg"])),
        ([3, 0], [0])
    );
    play.order(BAVARIA, "dice").dice(&[6, 1]).order(BRUNSWICK, "dice");
    let fought = play
        .news(Viewer::Public)
        .into_iter()
        .find(|it| matches!(it.what, Happening::Blocks(BlockNews::Fought(_))));
    let short = |roll: &Roll| roll.modifiers.contains(&Modifier { why: Why::NoTrains, by: -1 });
    assert_eq!(fought.unwrap().rolls.iter().map(short).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn with_no_depots_a_town_holds_one_point_unless_several_march_in_with_armies() {
    let draft = staged(4, &[(BAVARIA, "infantry", "nuremberg"), (BAVARIA, "infantry", "hof")]);
    let settings = [("no-depots".to_owned(), true)].into();
    let mut play = Play(draft.check().unwrap().start(1, &settings).unwrap());
    assert!(play.try_rule("stock bavaria munich 2").is_err());
    for from in ["nuremberg", "hof", "erfurt"] {
        play.rule(&format!("stock bavaria {from} 1"))
            .order(BAVARIA, &format!("convoy {from} coburg"));
    }
    assert_eq!(
        play.refusal(BAVARIA, "depot hof"),
        "That takes an option which is off in this game"
    );
    play.write(&["move bavaria-i coburg", "move bavaria-ii coburg"]).seal();
    assert_eq!(points(&play, ["coburg", "erfurt"]), [2, 1]);
}
