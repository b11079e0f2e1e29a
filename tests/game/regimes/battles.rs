//! Trivial combats and third-party battles, on both sides of each threshold.

use super::*;

#[test]
fn a_defence_of_49_ceh_is_a_trivial_combat_and_one_of_50_is_a_third_party_battle() {
    let mut trivial = facing("militia=49").start();
    trivial.assail("france-1", lane(2)).order(FRANCE, "pass");
    assert_eq!(trivial.waiting(), [BRITAIN]);
    assert!(
        matches!(&trivial.frays()[..], [combat] if !combat.lineup.pitched && combat.lineup.weather.is_none())
    );

    assert!(trivial.told(" back near "), "a hex of open country is not its town");

    let mut pitched = facing("militia=50").start();
    pitched.assail("france-1", lane(2)).order(FRANCE, "pass");
    assert_eq!(pitched.question(), Some(Question::Method));
    assert!(pitched.lineup().pitched && pitched.frays().is_empty());
}

#[test]
fn the_threshold_is_of_all_the_defenders_together() {
    let mut play = facing("militia=25").unled(AUSTRIA, lane(2), "militia=25").start();
    play.assail("france-1", lane(2)).order(FRANCE, "pass");
    assert!(play.lineup().pitched);
}

#[test]
fn a_third_party_battle_takes_90_action_points_and_89_will_not_do() {
    let with = |points: u8| {
        facing("militia=50").edit("tables.ron", "(50, 100)", &format!("(50, {points})")).start()
    };
    assert_says(
        with(89).refusal(FRANCE, &format!("attack france-1 {}", lane(2))),
        "takes 90 action points, and ney’s I Corps has 89",
    );
    with(90).assail("france-1", lane(2));
}

#[test]
fn a_corps_that_has_marched_can_still_fight_a_trivial_combat_but_no_battle() {
    let arrive = |mack| {
        let mut play = world()
            .led(FRANCE, "ney", lane(0), "infantry=30")
            .led(AUSTRIA, "mack", lane(2), mack)
            .campaign();
        assert_says(
            play.refusal(FRANCE, &format!("attack france-1 {}", lane(2))),
            "does not border",
        );
        play.order(FRANCE, &format!("move france-1 {}", lane(1)));
        play.try_order(FRANCE, &format!("attack france-1 {}", lane(2)))
    };
    assert_eq!(arrive("militia=49"), Ok(()));
    assert_says(arrive("militia=50").unwrap_err(), "90 action points");
}

#[test]
fn two_hundred_ceh_may_attack_and_201_may_not_from_however_many_hexes() {
    let with = |last| {
        let army = facing("militia=50").led(FRANCE, "soult", lane(1), "infantry=40").led(
            FRANCE,
            "davout",
            lane(3),
            last,
        );
        let mut play = army.start();
        play.assail("france-1 france-2", lane(2));
        play.try_order(FRANCE, &format!("attack france-3 {}", lane(2)))
    };
    assert_eq!(with("militia=60"), Ok(()));
    assert_says(
        with("militia=61").unwrap_err(),
        "At most 200 CEH may attack in a third-party battle, and this would make 201",
    );
}

#[test]
fn corps_without_leaders_are_left_out_of_a_battle_on_both_sides() {
    let army = facing("militia=50").unled(FRANCE, lane(1), "infantry=9").unled(
        AUSTRIA,
        lane(2),
        "infantry=9",
    );
    let mut play = army.start();
    assert_says(play.refusal(FRANCE, &format!("attack france-2 {}", lane(2))), "without a leader");
    play.assail("france-1 france-2", lane(2)).at_table();
    assert_eq!(
        play.lineup().lines.map(|line| play.slugs(&line.pieces)),
        [["france-1"], ["austria-1"]]
    );
    assert_says(play.refusal(FRANCE, "result attacker austria-2=2"), "is not in this battle");
    play.order(FRANCE, "result attacker strategic");
    assert_eq!(play.place("austria-2"), play.place("austria-1"));
    assert_ne!(play.place("austria-2").unwrap(), lane(2));
    play.assert_in("france-2", lane(1));
}

#[test]
fn a_large_defence_with_no_leader_at_all_is_a_trivial_combat() {
    let mut play =
        world().unled(FRANCE, lane(1), "infantry=30").unled(AUSTRIA, lane(2), "militia=80").start();
    play.assail("france-1", lane(2)).order(FRANCE, "pass");
    assert!(!play.frays()[0].lineup.pitched);
}

#[test]
fn battles_are_fought_before_trivial_combats_whichever_was_declared_first() {
    let army = facing("militia=50").unled(FRANCE, lane(1), "infantry=9").unled(
        AUSTRIA,
        lane(0),
        "militia=3",
    );
    let mut play = army.start();
    play.assail("france-2", lane(0)).assail("france-1", lane(2)).turn_of(BRITAIN);
    assert_eq!(play.frays().iter().map(|it| it.lineup.pitched).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn the_defender_withdraws_only_after_a_strategic_loss() {
    for (result, withdraws) in [
        ("attacker", false),
        ("attacker strategic", true),
        ("defender", false),
        ("defender strategic", false),
    ] {
        let mut play = facing("infantry=30").start();
        play.assail("france-1", lane(2)).at_table().order(FRANCE, &format!("result {result}"));
        assert_eq!(play.place("austria-1").unwrap() != lane(2), withdraws, "{result}");
        assert_eq!(play.place("mack"), play.place("austria-1"));
        play.assert_in("france-1", lane(if withdraws { 2 } else { 1 }));
    }
}

#[test]
fn by_dice_a_margin_of_three_is_strategic_and_one_of_two_is_not() {
    for (die, strategic) in [(7, false), (8, true)] {
        let mut play = facing("infantry=30").start();
        play.assail("france-1", lane(2)).order(FRANCE, "pass").order(FRANCE, "dice");
        play.dice(&[die, 5, 100, 100]).order(AUSTRIA, "dice");
        assert_eq!((play.frays()[0].winner, play.frays()[0].strategic), (ATTACKER, strategic));
        assert_eq!(
            [play.ceh("france-1"), play.ceh("austria-1")],
            if strategic { [54, 50] } else { [52, 52] }
        );
    }
}

#[test]
fn losses_are_entered_in_ceh_and_spread_over_the_arms() {
    let mut play = facing("infantry=20 light-cavalry=5 artillery=5").start();
    play.assail("france-1", lane(2)).at_table();
    assert_says(play.refusal(FRANCE, "result attacker austria-1=61"), "has only 60 CEH");
    assert_says(play.refusal(FRANCE, "result attacker france-1=60"), "must have a unit left");
    play.order(FRANCE, "result attacker france-1=5 austria-1=12");
    assert_eq!(
        ["infantry", "light-cavalry", "artillery"].map(|kind| play.count(AUSTRIA, kind)),
        [16, 4, 4]
    );
    assert_eq!(play.ceh("france-1"), 54, "half a unit is rounded up");
}

#[test]
fn a_beaten_defender_with_no_way_out_surrenders_and_its_leader_is_lost() {
    let siege = world().war(FRANCE, BRITAIN).led(BRITAIN, "fox", "malta", "militia=5");
    let mut play = siege
        .fleet(FRANCE, "strait-of-sicily", "transports=20")
        .unled(FRANCE, "toulon", "infantry=40")
        .start();
    let shore = play.read(|board| {
        board
            .slug(board.the::<Province>(board.find::<Province>("malta").unwrap()).neighbours[0])
            .to_owned()
    });
    play.rule("move france-fleet-1 toulon").order(FRANCE, "embark france-1 france-fleet-1");
    play.rule(&format!("move france-fleet-1 {shore}")).turn_of(FRANCE);
    play.assail("france-1", "malta").dice(&[10, 1]).order(FRANCE, "pass");
    assert_eq!((play.place("great-britain-1"), play.place("fox")), (None, None));
    assert_eq!(play.owner("malta"), FRANCE);
    assert!(play.log(Viewer::Public).iter().any(|line| line.contains("surrenders at Malta")));
}

#[test]
fn an_attack_can_be_called_off_and_peace_calls_it_off() {
    let mut play = facing("militia=9").start();
    play.assail("france-1", lane(2));
    assert_says(
        play.refusal(FRANCE, &format!("move france-1 {}", lane(0))),
        "committed to a battle",
    );
    play.order(FRANCE, &format!("call-off {}", lane(2)))
        .assail("france-1", lane(2))
        .order(FRANCE, "peace austria");
    play.order(FRANCE, &format!("move france-1 {}", lane(0))).turn_of(BRITAIN);
    assert!(play.frays().is_empty());
}

#[test]
fn each_band_of_each_seasons_weather_begins_and_ends_where_the_table_says() {
    let spring = [(1, "Fine"), (50, "Fine"), (51, "Fog"), (70, "Fog"), (71, "Rain"), (100, "Rain")];
    let summer = [(1, "Fine"), (90, "Fine"), (91, "Rain"), (100, "Rain")];
    let autumn = [(1, "Fine"), (50, "Fine"), (51, "Fog"), (80, "Fog"), (81, "Rain"), (100, "Rain")];
    let winter = [(1, "Fine"), (40, "Fine"), (41, "Fog"), (70, "Fog"), (71, "Snow"), (100, "Snow")];
    let seasons: [&[_]; 4] = [&winter, &spring, &summer, &autumn];
    let mut year =
        facing("militia=50").month(1).edit("tables.ron", "attrition: 10", "attrition: 0").start();
    for month in 1..=12 {
        for &(roll, weather) in seasons[month % 12 / 3] {
            let mut play = Play(bivouac::internals::scenario::resume(year.0.record().clone()));
            play.assail("france-1", lane(2)).dice(&[roll]).order(FRANCE, "pass");
            assert_eq!(
                &**play.lineup().weather.unwrap().name,
                weather,
                "month {month}, roll {roll}"
            );
        }
        year.turn_of(FRANCE);
    }
}
