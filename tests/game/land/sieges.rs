//! Sieges, assaults, relief, prisoners and conquest.

use super::*;

const BESIEGER: &str =
    r#"Corps("I Corps", "mantua", (infantry: 15)), Depot("milan", ()), Depot("mantua", ())"#;
const DEFENDER_WITHIN: &str = r#"Besieged("I Corps", "mantua", (infantry: 8, cavalry: 1))"#;

/// France ends its move and pays for its corps, and the siege die shows this.
fn press(play: &mut Play, dice: &[u16]) {
    play.until(FRANCE, Question::Move).order(FRANCE, "pass");
    play.dice(dice).order(FRANCE, "feed all");
}

/// The siege of an open city of two spires.
fn at_brescia(garrison: u8, dice: &[u16]) -> Play {
    let mut play = war(
        r#"Corps("I Corps", "brescia", (infantry: 15)), Depot("milan", ())"#,
        &format!(r#"Garrisons(["brescia"], (infantry: {garrison}))"#),
    );
    press(&mut play, dice);
    play
}

#[test]
fn the_fortress_comes_off_the_siege_die_and_nothing_or_less_is_a_sortie() {
    let left = |die| {
        let mut play = war(BESIEGER, DEFENDER_WITHIN);
        press(&mut play, &[die]);
        play.factors(FRANCE)
    };
    assert_eq!([3, 4].map(left), [14, 15]);
}

#[test]
fn a_five_makes_a_breach_and_fewer_defenders_than_spires_add_one() {
    let breached = |garrison, die| at_brescia(garrison, &[die]).is_asked(FRANCE, Question::Assault);
    assert_eq!([breached(2, 4), breached(2, 5), breached(1, 4)], [false, true, true]);
}

#[test]
fn two_factors_of_artillery_add_one_to_the_siege_die() {
    let breached = |guns: u8| {
        let french = format!(
            r#"Corps("Artillery", "brescia", (artillery: {guns})),
            Corps("I Corps", "brescia", (infantry: 15)), Depot("milan", ())"#
        );
        let draft =
            staged(&[(FRANCE, &french), (AUSTRIA, r#"Garrisons(["brescia"], (infantry: 2))"#)]);
        let armed = r#"names: ["Artillery"], room: (artillery: 10)"#;
        let mut play = opened(&draft.edit("rosters.ron", r#"names: ["Artillery"]"#, armed), &[]);
        press(&mut play, &[4]);
        play.is_asked(FRANCE, Question::Assault)
    };
    assert_eq!([1, 2].map(breached), [false, true]);
}

#[test]
fn each_two_months_add_one_and_an_eight_brings_surrender() {
    let mut play = at_brescia(4, &[1, 1]);
    for _ in 0..3 {
        press(&mut play, &[1, 1]);
    }
    assert!(!play.told("surrenders"));
    press(&mut play, &[6]);
    play.assert_told("Brescia surrenders to France. Rolled 6, +2 months of siege, making 8");
    let held = play
        .read(|board| board.the::<Prisoners>(board.find::<Power>(FRANCE).unwrap()).0[0].1.total());
    assert_eq!(held, Factors(4));
}

#[test]
fn a_successful_assault_takes_the_garrison_prisoner_and_a_failed_one_leaves_the_siege() {
    let mut play = at_brescia(9, &[6]);
    play.dice(&[6, 1, 6, 1]).order(FRANCE, "assault");
    play.assert_told("France storms Brescia");
    assert_eq!(
        (play.troops("austria-garrison-brescia"), play.standing(FRANCE)),
        (String::new(), 32)
    );

    let mut play = at_brescia(9, &[6]);
    play.dice(&[1, 6, 1, 6]).order(FRANCE, "assault").assert_in("france-1", "brescia");
    play.assert_told("Brescia throws back the assault");
}

#[test]
fn cossacks_within_walls_are_taken_with_the_city() {
    let cossacks = r#"Besieged("Don Cossacks", "brescia", (cossack: 1)), Besieged("Terek Cossacks", "brescia", (cossack: 1)), Besieged("Black Sea Cossacks", "brescia", (cossack: 1))"#;
    let french = r#"Corps("I Corps", "brescia", (infantry: 15)), Depot("milan", ())"#;
    let draft = staged(&[(FRANCE, french), ("russia", cossacks)]);
    let mut play =
        opened(&draft.edit("scenario.ron", "wars: [", r#"wars: [("france", "russia"), "#), &[]);
    press(&mut play, &[6]);
    play.dice(&[6, 1, 6, 1]).order(FRANCE, "assault");
    play.assert_told("lays down its arms at Brescia");
    assert_eq!(play.factors("russia"), 0);
}

#[test]
fn taking_or_holding_a_fortress_by_storm_is_worth_a_point() {
    let storm = |dice: &[u16]| {
        let mut play = war(
            r#"Corps("I Corps", "verona", (infantry: 15)), Depot("milan", ())"#,
            r#"Garrisons(["verona"], (infantry: 9))"#,
        );
        press(&mut play, &[6]);
        play.dice(dice).order(FRANCE, "assault");
        [play.standing(FRANCE), play.standing(AUSTRIA)]
    };
    assert_eq!([storm(&[6, 1, 6, 1]), storm(&[1, 6, 1, 6])], [[33, 22], [32, 23]]);
}

#[test]
fn a_corps_that_spreads_out_to_forage_cannot_press_the_siege() {
    let mut play = war(BESIEGER, DEFENDER_WITHIN);
    play.order(FRANCE, "pass").order(FRANCE, "forage france-1");
    assert!(
        play.news(Viewer::Public).iter().all(|news| !matches!(news.what, Happening::Siege { .. }))
    );
}

#[test]
fn a_besieged_city_rolls_against_its_spires_with_one_more_for_each_five_factors() {
    let left = |die, options: &[&str]| {
        let mut play = opened(&staged(&[(FRANCE, BESIEGER), (AUSTRIA, DEFENDER_WITHIN)]), options);
        play.until(AUSTRIA, Question::Move).dice(&[die]).order(AUSTRIA, "pass").troops("austria-1")
    };
    assert_eq!(
        [left(3, &[]), left(5, &[]), left(5, &["cavalry-siege"])],
        ["8 inf · 1 cav", "6 inf · 1 cav", "7 inf"]
    );
}

#[test]
fn a_defender_may_retire_into_a_city_that_has_room() {
    let attack = |infantry: u8| {
        let mut play = war(
            r#"Corps("I Corps", "verona", (infantry: 15))"#,
            &format!(r#"Corps("I Corps", "trent", (infantry: {infantry}))"#),
        );
        play.order(FRANCE, "move france-1 trent").until(AUSTRIA, Question::Plan);
        play
    };
    assert_eq!(attack(6).refusal(AUSTRIA, "shelter"), "The city has room for only 5 factors");
    let mut play = attack(5);
    play.order(AUSTRIA, "shelter")
        .dice(&[3])
        .order(FRANCE, "plan assault")
        .assert_told("Trent holds out against France");
    play.until(AUSTRIA, Question::Move);
    assert_eq!(
        play.refusal(AUSTRIA, "move austria-1 brixen"),
        "Trent is besieged; its corps can only sally"
    );
}

#[test]
fn a_relief_is_a_field_battle_that_the_besieged_can_join() {
    let relieve = |winner| {
        let mut play = war(
            BESIEGER,
            &format!(r#"{DEFENDER_WITHIN}, Corps("II Corps", "brescia", (infantry: 10))"#),
        );
        press(&mut play, &[4]);
        play.order(AUSTRIA, "move austria-2 mantua")
            .order(AUSTRIA, "move austria-1 mantua")
            .until(AUSTRIA, Question::Plan);
        play.order(AUSTRIA, "table")
            .order(FRANCE, "table")
            .order(AUSTRIA, &format!("outcome {winner}"));
        assert_eq!(play.fight().parties[ATTACKER].pieces.len(), 2);
        play
    };
    relieve("attacker")
        .order(FRANCE, "retreat france-1 lodi")
        .assert_told("The siege of Mantua is lifted");
    let failed = relieve("defender");
    assert_eq!(
        ["austria-1", "austria-2"].map(|corps| failed.place(corps).unwrap()),
        ["mantua", "brescia"]
    );
    assert!(failed.read(|board| board.is_besieged(board.find::<Province>("mantua").unwrap())));
}

#[test]
fn a_beaten_army_with_no_road_and_no_walls_surrenders() {
    let mut play = war(
        r#"Corps("I Corps", "ajaccio", (infantry: 15))"#,
        r#"Corps("I Corps", "bastia", (infantry: 6))"#,
    );
    play.order(FRANCE, "move france-1 bastia").until(FRANCE, Question::Plan);
    assert_eq!(play.refusal(AUSTRIA, "plan withdraw"), "There is no road to fall back by");
    play.order(FRANCE, "table").order(AUSTRIA, "table").order(FRANCE, "outcome attacker");
    play.assert_told(
        "An Austrian corps lays down its arms at Bastia. France takes 6 infantry prisoner",
    );
}

#[test]
fn mantua_usually_holds_for_months_against_a_besieger_who_storms_every_breach() {
    let scenario = Draft(Origin::Shipped("italy-1796".into()).read().unwrap());
    let months = |seed| {
        let mut play = begin(&scenario, seed, &[]);
        while play.question().is_some() && play.place("austria-3").is_some() {
            match play.question() {
                Some(Question::Assault) => play.order(FRANCE, "assault"),
                Some(Question::Supply) => play.order(&play.waiting()[0], "feed all"),
                _ => play.idle(),
            };
        }
        play.0.calendar().turn
    };
    let mut held: Vec<_> = (0..21).map(months).collect();
    held.sort();
    assert!(held[2] >= 4 && (6..=9).contains(&held[10]), "{held:?}");
}

#[test]
fn a_state_is_conquered_when_its_capital_has_been_held_for_a_month() {
    let mut play = war(r#"Corps("I Corps", "strasbourg", (infantry: 9))"#, "");
    play.order(FRANCE, "move france-1 karlsruhe").until_month("1796-08");
    assert_eq!([play.owner("karlsruhe"), play.owner("freiburg")], [FRANCE, AUSTRIA]);
    play.until_month("1796-09");
    assert_eq!(
        (play.owner("freiburg"), play.standing(FRANCE), play.standing(AUSTRIA)),
        (FRANCE.into(), 33, 21)
    );
}

#[test]
fn a_town_is_held_only_while_troops_stay_in_it() {
    let mut play = war(r#"Corps("I Corps", "brescia", (infantry: 9))"#, "");
    play.until_month("1796-08").until(FRANCE, Question::Move).order(FRANCE, "move france-1 verona");
    play.order(FRANCE, "transfer france-1 verona infantry=1")
        .order(FRANCE, "move france-1 lodi")
        .until_month("1796-09");
    assert_eq!([play.owner("brescia"), play.owner("verona")], [AUSTRIA, FRANCE]);
}
