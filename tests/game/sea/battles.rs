//! The wind gauge, broadsides, the fate of ships, harbours, and what follows a battle.

use bivouac::internals::report;
use bivouac::internals::rules::powers;

use super::*;

/// The French at Brest come out against a British blockade, with these dice.
fn sortie(draft: &Draft, options: &[&str], dice: &[u16]) -> Play {
    let mut play = afloat(draft, options);
    let fleets = |play: &Play, power| {
        play.read(|board| {
            let own = board.owned::<Fleet>(board.find::<Power>(power).unwrap());
            own.map(|(it, _)| board.slug(it)).collect::<Vec<_>>().join(" ")
        })
    };
    play.unopposed(BRITAIN, &format!("sail {} off:brest", fleets(&play, BRITAIN)), &[]);
    play.unopposed(FRANCE, &format!("sail {} off:brest", fleets(&play, FRANCE)), dice);
    play
}

fn even() -> Draft {
    navies(r#"Fleet("brest", 20)"#, r#"Fleet("plymouth", 20)"#)
}

fn with_nelson() -> Draft {
    navies(r#"Fleet("brest", 20)"#, r#"Fleet("plymouth", 20), Leader("nelson", "plymouth")"#)
        .starting("1798-01")
}

/// A side's modifiers to the wind gauge, and to its first broadside.
fn skill(battle: &SeaBattle, of: usize) -> [i32; 2] {
    let Exchange::Wind(wind) = &battle.story[0] else { panic!("the wind comes first") };
    let aim = battle.story.iter().find_map(|it| match it {
        Exchange::Broadside(Broadside { side, roll, .. }) if *side == of => {
            Some(net(&roll.modifiers))
        }
        _ => None,
    });
    [net(&wind[of].modifiers), aim.unwrap()]
}

#[test]
fn every_cell_of_the_broadside_and_fate_tables() {
    afloat(&even(), &[]).read(|board| {
        let table = &board.sea().battle;
        assert_eq!(
            [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|die| naval::broadside(table, Factors(20), die).1.0),
            [1, 1, 2, 2, 3, 3, 4, 5, 5]
        );
        let fates = [1, 2, 3, 4, 5, 6, 7, 8]
            .map(|die| report::naval::battle::fate(naval::fate(table, die)));
        assert_eq!(
            fates,
            ["disabled", "disabled", "captured", "captured", "captured", "sunk", "sunk", "sunk"]
        );
    });
}

#[test]
fn the_side_with_the_wind_gauge_fires_first_and_a_tie_fires_together() {
    // A British 6 takes 25% of 20, or of 16; a French 6 takes 20% of 20, or of 15.
    for (wind, losses) in [([5, 3], [4, 4]), ([3, 3], [5, 3]), ([4, 3], [5, 4])] {
        assert_eq!(
            sortie(&even(), &["no-prizes"], &[wind[0], wind[1], 6, 6]).losses(),
            losses,
            "{wind:?}"
        );
    }
}

#[test]
fn a_point_changes_hands_for_each_beaten_fleet_up_to_three_and_nelson_adds_one() {
    let five = [r#"Fleet("brest", 4)"#; 5].join(", ");
    for (draft, french, british) in [
        (even(), 31, 30),
        (with_nelson(), 31, 31),
        (navies(&five, r#"Fleet("plymouth", 20)"#), 29, 32),
    ] {
        let mut play = sortie(&draft, &["no-prizes"], &[1, 6, 6, 1, 1, 1]);
        assert_eq!(
            (play.action().winner, play.standing(FRANCE), play.standing(BRITAIN)),
            (Some(DEFENDER), french, british)
        );
    }
}

#[test]
fn the_british_and_nelson_add_to_the_wind_gauge_and_only_the_british_to_the_broadside() {
    let battle = sortie(&with_nelson(), &["no-prizes"], &[1, 1, 1, 1, 1, 1]).action();
    assert_eq!([ATTACKER, DEFENDER].map(|side| skill(&battle, side)), [[0, 0], [2, 1]]);
}

#[test]
fn a_squadron_goes_by_the_name_of_the_lesser_state_that_has_most_of_its_ships() {
    for (french, name) in [(5, "Holland lost"), (15, "France lost")] {
        let draft = staged(&[
            (FRANCE, &format!(r#"Fleet("brest", {french})"#)),
            ("holland", r#"Fleet("brest", 15)"#),
            (BRITAIN, r#"Fleet("plymouth", 20)"#),
        ]);
        let mut play = sortie(&draft, &[], &[]);
        let battle = play.action();
        let toll = play.read(|board| report::naval::battle::toll(board, &battle));
        assert!(toll.starts_with(name), "{toll}");
    }
}

#[test]
fn the_dutch_are_experts_only_under_their_option_and_a_mixed_squadron_loses_the_wind_under_its() {
    let dutch = |french| {
        staged(&[
            (FRANCE, french),
            ("holland", r#"Fleet("brest", 15)"#),
            (BRITAIN, r#"Fleet("plymouth", 20)"#),
        ])
    };
    let with = r#"Fleet("brest", 5)"#;
    for (french, options, expected) in [
        ("", &[][..], [0, 0]),
        ("", &["dutch-sailors"], [1, 1]),
        ("", &["dutch-sailors", "strict-wind"], [1, 1]),
        (with, &["dutch-sailors"], [1, 1]),
        (with, &["dutch-sailors", "strict-wind"], [0, 1]),
    ] {
        assert_eq!(
            skill(&sortie(&dutch(french), options, &[]).action(), ATTACKER),
            expected,
            "{french} {options:?}"
        );
    }
}

#[test]
fn austrians_fire_badly_and_lose_the_wind_until_they_have_kept_ten_ships_for_four_years() {
    let fought = |ships: u32, options: &[&str], month| {
        let draft = staged(&[
            (FRANCE, r#"Fleet("ancona", 9)"#),
            (AUSTRIA, &format!(r#"Fleet("trieste", {ships})"#)),
        ]);
        let mut play = begin(&draft, 1, options);
        play.until_month(month).unopposed(AUSTRIA, "sail austria-fleet-1 off:ancona", &[]);
        skill(&play.unopposed(FRANCE, &format!("sail {F1} off:ancona"), &[]).action(), DEFENDER)
    };
    assert_eq!(fought(10, &[], "1800-06"), [0, -1]);
    assert_eq!(fought(10, &["strict-wind"], "1796-07"), [-1, -1]);
    assert_eq!(fought(10, &["naval-tradition"], "1800-05"), [-1, -1]);
    assert_eq!(fought(10, &["naval-tradition", "strict-wind"], "1800-06"), [0, 0]);
    assert_eq!(fought(9, &["naval-tradition"], "1800-06"), [-1, -1]);
}

#[test]
fn ships_that_are_hit_are_disabled_captured_or_sunk_and_each_hulk_rolls_to_get_home() {
    // Five French are hit, and one British. The Channel and a port are two moves from the station.
    let mut play = sortie(&even(), &[], &[1, 6, 6, 2, 3, 5, 5, 6, 1, 1]);
    play.dice(&[1]).order(FRANCE, "haven brest");
    assert_eq!(play.choices(BRITAIN)[..2], ["haven portsmouth", "haven plymouth"]);
    assert_eq!(play.refusal(BRITAIN, "haven hull"), "Hull is not among your nearest open ports");
    play.dice(&[1, 2, 6, 1]).order(BRITAIN, "haven plymouth");
    assert_eq!(
        [F1, "france-hulks-brest", B1, "great-britain-hulks-plymouth"].map(|it| play.troops(it)),
        ["15 ships", "1 hulk", "19 ships", "2 hulks"]
    );

    let mut play = sortie(&even(), &["no-prizes"], &[1, 6, 6, 1]);
    assert_eq!((play.losses(), play.told("hulk")), ([5, 1], false));
}

#[test]
fn nelson_and_a_harbour_each_add_one_to_a_fate_and_a_disabled_hulk_stays_as_it_was() {
    let draft = navies(
        r#"Fleet("brest", 2), Hulks("brest", 4)"#,
        r#"Fleet("plymouth", 20), Leader("nelson", "plymouth")"#,
    );
    let mut play = afloat(&draft.starting("1798-01"), &[]);
    play.unopposed(
        BRITAIN,
        &format!("sail {B1} off:brest attack"),
        &[6, 1, 6, 1, 3, 4, 1, 6, 6, 6, 6, 1, 1],
    )
    .action();
    assert_eq!(
        ["france-hulks-brest", F1, "great-britain-hulks-portsmouth"].map(|it| play.troops(it)),
        ["1 hulk", "", "3 hulks"]
    );

    let mut play = afloat(&navies(r#"Hulks("brest", 4)"#, r#"Fleet("plymouth", 10)"#), &[]);
    play.unopposed(BRITAIN, &format!("sail {B1} off:brest attack"), &[3, 1, 5]);
    assert_eq!(
        (play.losses(), play.troops("france-hulks-brest"), play.standing(BRITAIN)),
        ([0, 1], "3 hulks".into(), 29)
    );
}

#[test]
fn a_garrisoned_ports_guns_fire_first_and_its_fleet_stays_in() {
    let french = r#"Fleet("brest", 20), Garrisons(["brest"], (militia: 1))"#;
    let mut play = afloat(&navies(french, r#"Fleet("plymouth", 28)"#), &["no-prizes"]);
    play.unopposed(BRITAIN, &format!("sail {B1} off:brest attack"), &[6, 6, 1, 6, 1]);
    assert_eq!(play.losses(), [8 + 1, 5]);
    assert_eq!([B1, F1].map(|it| play.berth(it)), ["at Portsmouth", "at Brest"]);
}

#[test]
fn only_thirty_ships_fire_and_the_victor_may_fight_another_day_under_the_option() {
    let draft = navies(r#"Fleet("brest", 30)"#, r#"Fleet("plymouth", 30), Fleet("plymouth", 30)"#);
    assert_eq!(sortie(&draft, &["no-prizes"], &[1, 6, 6, 1]).losses(), [15, 1]);
    let day = || sortie(&draft, &["no-prizes", "days-at-sea"], &[1, 6, 6, 1]);
    assert_eq!(day().order(BRITAIN, "withdraw").losses(), [8, 1]);
    assert_eq!(
        day().order(BRITAIN, "contest").dice(&[3]).order(FRANCE, "withdraw").losses(),
        [8, 1]
    );
    let mut play = day();
    play.order(BRITAIN, "contest")
        .dice(&[4, 1, 6, 6, 1])
        .order(FRANCE, "withdraw")
        .order(BRITAIN, "withdraw");
    assert_eq!((play.losses(), play.standing(FRANCE)), ([16, 2], 31));
}

#[test]
fn the_forecast_is_the_mean_of_real_battles() {
    let mut play = afloat(&even(), &["no-prizes"]);
    play.unopposed(BRITAIN, &format!("sail {B1} off:brest"), &[]).until(FRANCE, Question::Sail);
    let odds = play.read(|board| {
        let [french, british] = [F1, B1].map(|it| [board.find::<Fleet>(it).unwrap()]);
        naval::odds(board, [&french, &british], None)
    });
    let (mut wins, mut lost) = (0, 0);
    // Of the wind gauge only the order matters: 10 falls in 36 for France, 5 ties and 21 for Britain.
    for (wind, weight) in [([6, 1], 10), ([2, 1], 5), ([1, 1], 21)] {
        for fall in 0..36 {
            let mut trial = Play(bivouac::internals::scenario::resume(play.0.record().clone()));
            let battle = trial
                .dice(&[wind[0], wind[1], fall / 6 + 1, fall % 6 + 1])
                .order(FRANCE, &format!("sail {F1} off:brest"))
                .action();
            wins += weight * u32::from(battle.winner == Some(ATTACKER));
            lost += weight * battle.sides[ATTACKER].lost.0;
        }
    }
    assert!(
        (odds.wins[ATTACKER] - wins as f32 / 1296.0).abs() < 1e-3
            && (odds.losses[ATTACKER] - lost as f32 / 1296.0).abs() < 1e-3
    );
}

/// Austrians march into Ancona, where French ships lie.
fn fallen(options: &[&str], blockaded: bool, dice: &[u16]) -> Play {
    let draft = staged(&[
        (FRANCE, r#"Fleet("ancona", 10), Hulks("ancona", 2)"#),
        (AUSTRIA, r#"Corps("I Corps", "rimini", (infantry: 5))"#),
        (BRITAIN, r#"Fleet("venice", 20)"#),
    ]);
    let mut play = begin(&draft, 1, options);
    play.until(AUSTRIA, Question::Diplomacy).order(AUSTRIA, "adopt great-britain access");
    play.until(BRITAIN, Question::Sail);
    if blockaded {
        play.unopposed(BRITAIN, &format!("sail {B1} off:ancona"), &[]);
    }
    play.until(AUSTRIA, Question::Move).dice(dice).order(AUSTRIA, "move austria-1 ancona");
    play
}

#[test]
fn a_fleet_is_forced_out_of_a_fallen_port_and_its_hulks_are_taken() {
    let play = fallen(&[], false, &[]);
    assert_eq!(
        (play.berth(F1), play.troops("austria-hulks-ancona")),
        ("in the Gulf of Venice".into(), "2 hulks".into())
    );
}

#[test]
fn one_that_is_beaten_back_by_the_blockade_is_scuttled_or_under_the_option_taken() {
    let mut play = fallen(&["no-prizes"], true, &[1, 6, 6, 1]);
    assert_eq!((play.losses(), play.berth(F1)), ([10, 0], "gone".into()));
    play.assert_told("France scuttles 5 ships");

    let mut play = fallen(&["no-prizes", "hulking"], true, &[1, 6, 6, 1]);
    play.order(BRITAIN, "haven ancona");
    assert_eq!(play.troops("great-britain-hulks-ancona"), "5 hulks");
    play.at_sea(BRITAIN, "burn great-britain-hulks-ancona")
        .assert_told("Great Britain burns 5 hulks");
}

#[test]
fn under_casualty_dice_each_ship_hits_on_a_d20() {
    // The British have the wind, and fire at 25%: a 5 or less. The French reply with 17 ships.
    let dice = [vec![3, 3, 6], vec![5; 3], vec![6; 17], vec![1], vec![20; 17]].concat();
    assert_eq!(sortie(&even(), &["no-prizes", "casualty-dice"], &dice).losses(), [3, 0]);
}

#[test]
fn a_victory_at_sea_counts_for_two_fifths_in_the_score_of_the_war() {
    let mut play = sortie(&even(), &["no-prizes"], &[1, 6, 6, 1, 1, 1]);
    assert_eq!(play.action().winner, Some(DEFENDER));
    let won = play.read(|board| {
        let [britain, france] = [BRITAIN, FRANCE].map(|it| board.find::<Power>(it).unwrap());
        powers::war_record(board, britain, france).battles
    });
    assert_eq!(won, Hundredths((300 + 20 * 20) * 2 / 5));
}
