//! The umpire's changes, and dice rolled by hand.

use bivouac::internals::engine::{Player, Replay};
use bivouac::internals::report::notation;

use super::*;
use crate::land;

#[test]
fn each_change_stands_in_the_log_with_its_reason_and_plays_back() {
    let mut play = theatre().start(PRUSSIA, &[]);
    play.rule("move victor to maine")
        .rule("strength victor 2=5")
        .rule("points prussia 7")
        .rule("owner alsace prussia");
    play.rule("seat prussia computer").assert_in("victor", "maine");
    assert_eq!((play.condition("victor", 2).0, play.owner("alsace")), (5, PRUSSIA.into()));
    assert_eq!(play.read(|board| board.the::<Score>(board.find::<Power>(PRUSSIA).unwrap()).0.0), 7);
    assert_eq!(play.0.record().header.player(play.seat(PRUSSIA)), Player::default());
    let log = play.log(Viewer::Public);
    assert_eq!(
        log.iter()
            .filter(|it| it.starts_with("The umpire") && it.ends_with("Reason: A test."))
            .count(),
        5,
        "{log:#?}"
    );
    let mut replay = Replay::new(play.0.record().clone()).unwrap();
    replay.seek(play.0.record().len()).unwrap();
    assert_eq!(replay.digest(), play.0.digest());
}

#[test]
fn a_ruling_takes_names() {
    let mut play = land::begin(&crate::blocks::shipped(), 1, &[]);
    play.rule("move Bavaria’s I Corps to Würzburg").assert_in("bavaria-i-corps", "wurzburg");
    play.rule("move Nassau 1st Corps Ulm").assert_in("nassau-i-corps", "ulm");
    assert!(play.try_rule("move I Corps to Ulm").unwrap_err().contains("could be"));
    assert!(
        play.try_rule("move Nassau I Corps to Ulmm").unwrap_err().contains("did you mean \"Ulm\"")
    );

    let mut play = land::begin(&Draft::shipped(), 1, &[]);
    play.rule("move Marshal Ney to Île-de-France").assert_in("ney", "ile-de-france");
    play.rule("owner Franche-Comté to Britain");
    assert_eq!(play.owner("franche-comte"), "great-britain");
}

#[test]
fn a_ruling_needs_a_reason_and_cannot_break_the_position() {
    let mut play = at_table(&[]);
    let points =
        Ruling::Points { power: play.read(|board| board.find::<Power>(PRUSSIA).unwrap()), by: 1 };
    assert!(
        play.attempt(Intervention::Rule(points, " ".into()), &[])
            .unwrap_err()
            .starts_with("A ruling needs a reason")
    );
    for (ruling, reason) in [
        ("move ney maine", "Ney’s Corps is committed to a battle"),
        ("move victor lorraine", "The battle of Lorraine must be settled first"),
        ("move victor swabia", "Victor’s Corps cannot stand in Swabia"),
        ("strength ney 1=0 2=0", "Ney’s Corps is committed to a battle"),
        ("points prussia", "write that ruling as: points POWER [-]N"),
    ] {
        assert_eq!(play.try_rule(ruling), Err(reason.into()));
    }
}

#[test]
fn in_factors_it_sets_troops_within_a_corps_room_and_a_treasury() {
    let mut play = land::war(
        r#"Corps("I Corps", "milan", (infantry: 10))"#,
        r#"Corps("I Corps", "vienna", (infantry: 9))"#,
    );
    let corps = play.read(|board| {
        board
            .slug(board.corps_in(board.find::<Province>("milan").unwrap()).next().unwrap())
            .to_owned()
    });
    assert!(play.try_rule(&format!("strength {corps} infantry=500")).is_err());
    play.rule(&format!("strength {corps} infantry=4 cavalry=1")).rule("money france 12.5");
    assert_eq!((play.factors(land::FRANCE), play.money(land::FRANCE)), (5, 12.5));
}

#[test]
fn going_back_restores_the_position_and_says_so() {
    let mut play = theatre().start(PRUSSIA, &[]);
    play.attack().order(PRUSSIA, "dice").order(FRANCE, "dice");
    let step = play
        .log(Viewer::Umpire)
        .iter()
        .position(|it| it.contains("marches into Lorraine"))
        .unwrap()
        + 1;
    play.rule(&format!("back {step}")).assert_in("yorck", "rhineland");
    assert_eq!((play.waiting(), play.question()), (vec![PRUSSIA.into()], Some(Question::Card)));
    assert!(play.told("The umpire takes the game back") && !play.told("marches into Lorraine"));
    assert!(play.try_rule("back 9999").unwrap_err().starts_with("Give a step of the log"));
}

#[test]
fn dice_rolled_at_the_table_are_typed_in_and_checked() {
    let draft = Draft::with(
        &[],
        &[
            command_of("yorck", PRUSSIA, "rhineland", 50, &[battalion()]),
            command("ney", FRANCE, "maine"),
        ],
    );
    for (face, at) in [(50, "alsace"), (51, "rhineland")] {
        let mut play = draft.start(PRUSSIA, &[]);
        let march = Intervention::Order(
            play.seat(PRUSSIA),
            play.read(|board| notation::read(board, "march yorck alsace").unwrap()),
        );
        assert_eq!(play.0.dice_for(march.clone(), &[]).unwrap()[0].sides, 100);
        assert_eq!(
            play.attempt(march.clone(), &[101]),
            Err("Die number 1 has only 100 sides".into())
        );
        assert!(play.attempt(march.clone(), &[1; 40]).unwrap_err().starts_with("Too many dice"));
        play.attempt(march, &[face]).unwrap();
        play.assert_in("yorck", at);
        play.assert_told("Dice are rolled at the table");
    }
}

#[test]
fn a_province_that_is_ruled_to_a_power_stays_its_own_even_under_siege() {
    let french = r#"Corps("I Corps", "mantua", (infantry: 10))"#;
    let mut play = land::war(french, r#"Besieged("I Corps", "mantua", (infantry: 4))"#);
    play.rule("owner mantua france").rule("owner vienna spain");
    assert_eq!(play.factors(land::AUSTRIA), 0, "the besieged have laid down their arms");
    play.rule("move france-1 lyon").until_month("1796-10");
    assert_eq!([play.owner("mantua"), play.owner("vienna")], ["france", "spain"]);
}

#[test]
fn an_enemy_takes_a_province_that_was_ruled_to_a_power_as_it_would_any_other() {
    let french = r#"Corps("I Corps", "paris", (infantry: 10))"#;
    let mut play = land::war(french, r#"Corps("I Corps", "trent", (infantry: 10))"#);
    play.rule("owner trent france").until_month("1796-08");
    assert_eq!(play.owner("trent"), "austria");
    play.rule("move austria-1 vienna").until_month("1796-10");
    assert_eq!(play.owner("trent"), "austria");
}
