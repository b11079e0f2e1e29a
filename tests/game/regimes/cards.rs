//! War, peace, gifts, joining, sleeping and victory.

use super::*;

fn at_war(play: &Play, one: &str, other: &str) -> bool {
    play.read(|board| board.are_enemies(power(board, one), power(board, other)))
}

#[test]
fn only_the_regime_that_is_ahead_makes_peace_and_the_other_may_declare_war_at_once() {
    let mut play = world().start();
    assert!(!at_war(play.order(FRANCE, "peace austria"), AUSTRIA, FRANCE));
    assert!(at_war(play.turn_of(AUSTRIA).order(AUSTRIA, "war france"), FRANCE, AUSTRIA));
    assert_says(play.refusal(AUSTRIA, "peace france"), "more victory points than France");
}

#[test]
fn a_war_that_undoes_a_forced_peace_costs_nothing() {
    let mut play = world().start();
    let before =
        play.order(FRANCE, "peace austria").turn_of(AUSTRIA).fact::<Coffers>(AUSTRIA).points;
    assert_eq!(play.order(AUSTRIA, "war france").fact::<Coffers>(AUSTRIA).points, before);
}

#[test]
fn regimes_that_are_level_cannot_make_peace() {
    let mut play = world().start();
    let lead = play.fact::<Score>(FRANCE).0 - play.fact::<Score>(AUSTRIA).0;
    play.rule(&format!("points austria {lead}")).refusal(FRANCE, "peace austria");
    play.rule("points france 1").order(FRANCE, "peace austria");
}

#[test]
fn supply_and_units_are_given_only_to_a_regime_that_holds_its_capital_and_points_to_any() {
    let mut play =
        world().unled(FRANCE, "paris", "guards=5").fleet(FRANCE, "brest", "frigates=3").start();
    let before = [FRANCE, "spain"].map(|it| play.fact::<Coffers>(it));
    for gift in ["supply 50", "pp 7", "france-1 guards=2", "france-fleet-1 frigates=3"] {
        play.order(FRANCE, &format!("give spain {gift}"));
    }
    let [ours, theirs] = [FRANCE, "spain"].map(|it| play.fact::<Coffers>(it));
    assert_eq!(
        (ours.supply + Rations(50), theirs.supply - Rations(50)),
        (before[0].supply, before[1].supply)
    );
    assert_eq!((ours.points.0 + 7, theirs.points.0 - 7), (before[0].points.0, before[1].points.0));
    assert_eq!(
        [FRANCE, "spain"].map(|it| ["guards", "frigates"].map(|kind| play.count(it, kind))),
        [[3, 0], [2, 3]]
    );
    play.assert_in("spain-1", "madrid");
    assert_says(play.refusal(FRANCE, "give spain supply 9999"), "in stock");

    play.rule("owner madrid portugal").order(FRANCE, "give spain pp 1");
    for gift in ["supply 1", "france-1 guards=1"] {
        assert_says(
            play.refusal(FRANCE, &format!("give spain {gift}")),
            "Spain does not hold its capital",
        );
    }
}

#[test]
fn joining_takes_a_second_card_and_is_for_good() {
    let mut play =
        world().war("holland", BRITAIN).led("holland", "daendels", "breda", "infantry=5").start();
    play.turn_of("holland").order("holland", "join france");
    assert_eq!((play.question(), play.owner("breda")), (Some(Question::Union), "holland".into()));
    play.order("holland", "pass").refusal("holland", "confirm");
    let points = play.fact::<Coffers>(FRANCE).points + play.fact::<Coffers>("holland").points;
    play.order("holland", "join france").order("holland", "confirm");
    assert_eq!((play.waiting(), play.owner("breda")), (vec![FRANCE.into()], FRANCE.into()));
    assert!(play.fact::<Coffers>(FRANCE).points > points && !at_war(&play, FRANCE, BRITAIN));
    assert_says(play.refusal(FRANCE, "war holland"), "still in the game");
    play.order(FRANCE, "relieve daendels").turn_of("naples").order("naples", "pass");
    assert_eq!(play.waiting(), [FRANCE]);
}

#[test]
fn a_sleeping_regime_is_skipped_until_it_is_woken_or_attacked() {
    assert_says(world().start().refusal(FRANCE, "sleep great-britain"), "option which is off");
    for rousing in ["wake great-britain", "war great-britain"] {
        let mut play = begin(&world().0, &[("sleep-cards", true)]);
        assert_says(play.refusal(FRANCE, "sleep austria"), "not by an enemy");
        assert_eq!(
            play.order(FRANCE, "sleep great-britain").order(FRANCE, "pass").waiting(),
            [AUSTRIA]
        );
        assert_eq!(
            play.turn_of(FRANCE).order(FRANCE, rousing).order(FRANCE, "pass").waiting(),
            [BRITAIN]
        );
    }
}

fn without_pars(World(draft): World) -> World {
    let forces = draft.text("forces.ron");
    let bare = forces.split(" par: ").enumerate().map(|(place, part)| match place {
        0 => part,
        _ => part.split_once(',').unwrap().1,
    });
    World(draft.put("forces.ron", bare.collect::<String>()))
}

#[test]
fn a_small_regime_that_doubles_its_par_beats_a_great_one_that_makes_its_own() {
    let mut play = world().edit("scenario.ron", "turns: 72", "turns: 3").start();
    play.turn_of(FRANCE).turn_of(FRANCE).rule("points portugal 60");
    play.turn_of("holland").order("holland", "pass");
    assert!(play.fact::<Tenure>("portugal").total < play.fact::<Tenure>(FRANCE).total);
    let winners = play.read(bivouac::internals::report::json::winners);
    assert_eq!(winners, serde_json::json!(["portugal"]));
}

#[test]
fn one_par_calls_for_them_all() {
    let draft = without_pars(world()).edit(
        "forces.ron",
        r#"capital: "paris","#,
        r#"capital: "paris", par: 100,"#,
    );
    let faults = draft.0.check().unwrap_err().to_string();
    assert!(faults.contains("this regime needs a `par`, as others have one"), "{faults}");
}

#[test]
fn with_no_pars_the_highest_average_wins_and_not_the_highest_at_the_end() {
    for (gain, winner) in [(150, FRANCE), (900, "portugal")] {
        let short = without_pars(world()).edit("scenario.ron", "turns: 72", "turns: 3");
        let mut play = short.start();
        play.turn_of(FRANCE).turn_of(FRANCE).rule(&format!("points portugal {gain}"));
        play.turn_of("holland").order("holland", "pass");
        assert!(play.fact::<Score>("portugal").0 > play.fact::<Score>(FRANCE).0);
        let tenure = play.fact::<Tenure>("portugal");
        assert_eq!(tenure.average(), Hundredths::whole(tenure.start.0 + gain / 3));
        assert_eq!(
            play.read(bivouac::internals::report::json::winners),
            serde_json::json!([winner])
        );
    }
}
