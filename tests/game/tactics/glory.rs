//! Captures, the award of glory, and its seven uses, each with a counter to spend and without.

use bivouac::internals::rules::hex_field::awards;

use super::*;

const NO_GLORY: &str = "There is no glory left to spend";
const GLORIOUS: [&str; 3] = ["glory: 2,", "glory: 2,", ""];

/// French infantry breaks a unit of one block, takes its ground, and rolls these for its colours.
fn storm(attacker: &'static str, defenders: &'static str, faces: [u16; 2], then: &str) -> Play {
    let mut play = Skirmish { banners: 3, ..skirmish(attacker, defenders) }
        .with(["prizes: [\"a1\", \"b1\"],", "prizes: [\"a1\"],", ""])
        .fighting();
    let dice = usize::from(play.dice_for("g4", "g5"));
    play.dice(&vec![SABRE; dice]).say("attack g4 g5").dice(&faces).say(then);
    play
}

#[test]
fn a_trophy_takes_two_flags_on_two_dice() {
    let pairs = (1..=6).flat_map(|one| (1..=6).map(move |other| [one, other]));
    let taken = pairs.filter(|faces| {
        storm("france line g4", "britain line g5 blocks:1", *faces, "advance g5")
            .army(ATTACKER)
            .trophies
            == 1
    });
    assert_eq!(taken.collect::<Vec<_>>(), [[FLAG, FLAG]]);
}

#[test]
fn only_british_and_french_colours_are_trophies_and_only_by_taking_ground() {
    let trophies =
        |defender, then| storm("france line g4", defender, [FLAG; 2], then).army(ATTACKER).trophies;
    assert_eq!(trophies("britain guards g5 blocks:1", "advance g5"), 1);
    assert_eq!(trophies("france grenadiers g5 blocks:1", "advance g5"), 1);
    assert_eq!(trophies("britain line g5 blocks:1", "pass"), 0);
    for none in [
        "britain light g5 blocks:1",
        "britain rifles g5 blocks:1",
        "britain militia g5 blocks:1",
        "britain foot-artillery g5 blocks:1",
        "spain line g5 blocks:1",
        "portugal line g5 blocks:1",
    ] {
        assert_eq!(trophies(none, "advance g5"), 0, "{none}");
    }
}

#[test]
fn a_trophy_makes_its_captors_as_good_as_grenadiers_and_no_better() {
    for captor in ["switzerland line g4", "switzerland grenadiers g4"] {
        let play =
            storm(captor, "britain line g5 blocks:1, britain line g6", [FLAG; 2], "advance g5");
        play.field(|it| {
            let [id, target] = ["g5", "g6"].map(|at| it.unit_at(at.parse().unwrap()).unwrap());
            assert!(it[id].trophy);
            assert_eq!(
                (it.volley(id, target, Manner::Melee).total(), it.steadiness(id).total()),
                (5, 1)
            );
        });
    }
}

#[test]
fn a_spanish_general_hit_in_melee_is_captured_on_either_flag() {
    let captives = |defenders, from: &'static str, faces: [u16; 2]| {
        let mut play = skirmish(from, defenders).fighting();
        play.dice(&[FOOT, GUN, GUN, GUN, SABRE, SABRE, faces[0], faces[1], GUN, GUN, GUN]);
        assert_eq!(play.say(&format!("attack {} g5", &from[from.len() - 2..])).banners(), [1, 0]);
        play.army(ATTACKER).captives
    };
    let (spanish, pairs) = (
        "spain line g5, spain leader g5",
        (1..=6).flat_map(|one| (1..=6).map(move |other| [one, other])),
    );
    assert_eq!(pairs.map(|faces| captives(spanish, "switzerland line g4", faces)).sum::<u8>(), 11);
    assert_eq!(captives(spanish, "switzerland line g3", [FLAG; 2]), 0);
    assert_eq!(captives("spain line g5, britain leader g5", "switzerland line g4", [FLAG; 2]), 0);
}

#[test]
fn glory_is_two_for_victory_one_for_defeat_and_one_for_a_rout_or_a_capture() {
    let play = skirmish("france line g4", "spain line g9").start();
    let table = play.field(|it| it.rules.tables.glory.clone());
    let award = |goal, lost: u8, trophies, captives| {
        let army = Army { goal, ..play.army(ATTACKER) };
        awards(
            &table,
            ATTACKER,
            [goal, lost],
            &[Army { captives, ..army.clone() }, Army { trophies, ..army }],
        )
    };
    assert_eq!(
        [award(5, 2, 0, 0), award(5, 3, 0, 0), award(6, 2, 0, 0), award(6, 3, 0, 0)],
        [[3, 1], [2, 1], [3, 1], [2, 1]]
    );
    assert_eq!(award(6, 5, 2, 1), [3, 3]);
}

#[test]
fn glory_replaces_a_card_before_one_is_played() {
    let field = skirmish("france line g4", "spain line g9");
    let mut play = field.clone().with(GLORIOUS).start();
    play.say("glory replace odd");
    assert_eq!(
        play.field(|it| (
            it.hand(ATTACKER).len(),
            it.hex_battle.discards.clone(),
            it.hex_battle.armies[ATTACKER].glory
        )),
        (8, vec![CardKind(1)], 1)
    );
    assert!(
        play.say("play all").no("glory replace odd").starts_with("That order does not fit now")
    );
    assert_eq!(field.start().no("glory replace odd"), NO_GLORY);
}

#[test]
fn bravery_ignores_one_flag_once_in_a_turn() {
    let field = skirmish("switzerland line g4, switzerland line f4", "poland line g5");
    let mut play = field.clone().with(GLORIOUS).fighting();
    play.dice(&[FLAG, GUN, GUN, GUN]).say("attack g4 g5").dice(&[GUN; 4]).say("glory bravery");
    assert_eq!((play.blocks_at("g5"), play.salvos().len(), play.army(DEFENDER).glory), (4, 2, 1));
    play.dice(&[FLAG, GUN, GUN, GUN]).say("attack f4 g5");
    assert_eq!((play.blocks_at("g5"), play.question()), (0, Some(Question::Follow)));
    assert_eq!(
        field.fighting().dice(&[FLAG, GUN, GUN, GUN]).say("attack g4 g5").blocks_at("g5"),
        0
    );
}

#[test]
fn a_heroic_unit_has_a_die_more_in_melee_for_one_turn() {
    let field =
        skirmish("switzerland line g4, france foot-artillery c3, france line k3", "poland line g5");
    let mut play = field.clone().with(GLORIOUS).moving();
    assert_eq!(play.no("glory heroic c3"), "Artillery cannot be heroic");
    assert_eq!(play.say("glory heroic g4").dice_for("g4", "g5"), 5);
    assert_eq!(play.no("glory heroic g4"), "Glory has already been spent on g4 in this turn");
    assert_eq!(
        play.say("move k3 k4").no("glory heroic k4"),
        "That must be bought before anything moves"
    );
    // Nor can it be brave in the same turn: the flag that is rolled back at it drives it off unasked.
    play.say("pass").dice(&[GUN, GUN, GUN, GUN, GUN, FLAG, GUN, GUN, GUN]).say("attack g4 g5");
    assert_eq!((play.blocks_at("g4"), play.army(ATTACKER).glory), (0, 1));
    assert_eq!(field.moving().no("glory heroic g4"), NO_GLORY);

    let mut play = field.with(GLORIOUS).moving();
    assert_eq!(
        play.say("glory heroic g4; pass; pass; play all; pass; pass; play all")
            .dice_for("g4", "g5"),
        4
    );
}

#[test]
fn glory_orders_a_leader_but_not_his_unit() {
    let field = skirmish("france line g3, france leader g3, france line c3", "spain line g9")
        .card("orders: Sections(1, 0, 0)");
    let mut play = field.clone().with(GLORIOUS).start();
    assert_eq!(play.say("play odd").no("ride g3 d3"), "This card cannot order g3");
    assert_eq!(play.say("glory leader g3").no("move g3 g4"), "This card cannot order g3");
    assert!(play.say("ride g3 d3; move c3 c4").has_leader("d3"));
    assert_eq!(field.start().say("play odd").no("glory leader g3"), NO_GLORY);
}

#[test]
fn a_patrol_costs_a_glory_and_scatters_the_guerrillas_that_scouting_roused() {
    let hills = skirmish("spain line g3", "france line g9")
        .allies_attack()
        .card("orders: Any(1), scouts: true");
    let mut play = hills.clone().with(["guerrillas: 0,", "glory: 1,", ""]).start();
    play.say("play odd; pass; rouse; glory patrol");
    assert_eq!(
        (play.army(ATTACKER).guerrillas, play.army(DEFENDER).glory, play.question()),
        (Some(0), 0, Some(Question::Command))
    );
    let mut play = hills.with(["guerrillas: 0,", "", ""]).start();
    play.say("play odd; pass; rouse");
    assert_eq!(
        (play.army(ATTACKER).guerrillas, play.question()),
        (Some(1), Some(Question::Command))
    );
}

#[test]
fn glory_buys_guerrillas_only_where_there_are_any() {
    let hills = skirmish("spain line g3", "france line g9").allies_attack();
    let mut play = hills.clone().with(["guerrillas: 0, glory: 1,", "", ""]).start();
    assert_eq!(play.say("glory guerrillas").army(ATTACKER).guerrillas, Some(1));
    assert_eq!(play.no("glory guerrillas"), NO_GLORY);
    assert_eq!(
        hills.with(GLORIOUS).start().no("glory guerrillas"),
        "There are no such guerrillas in this battle"
    );
}

#[test]
fn glory_raises_one_ordenanca_behind_the_portuguese_or_on_the_edge() {
    let field = skirmish("france line g3", "portugal line g6, britain line c6");
    let mut play = field.clone().with(GLORIOUS).start();
    let billets = play.choices(ALLIES);
    // The edge has 13 hexes, of which one is taken, and two hexes lie behind g6.
    assert_eq!((billets.len(), billets.contains(&"glory militia h7".into())), (1 + 12 + 2, true));
    for wrong in ["c7", "f6", "g5", "a9"] {
        assert!(
            play.no(&format!("glory militia {wrong}")).contains("is not an empty hex on your edge")
        );
    }
    assert_eq!(
        (play.say("glory militia g7").blocks_at("g7"), play.army(DEFENDER).glory, play.question()),
        (3, 1, Some(Question::Command))
    );
    assert_eq!(field.start().question(), Some(Question::Command));
    assert_eq!(
        skirmish("france line g3", "britain line c6").with(GLORIOUS).start().question(),
        Some(Question::Command)
    );
}
