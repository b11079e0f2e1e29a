//! Unusable cards, impetuous cavalry and difficult going, each on and off.

use super::*;

fn no_cavalry() -> Skirmish {
    skirmish("france line g3, france line c3", "spain line g9").card("orders: Of(Cavalry, 4)")
}

#[test]
fn an_unusable_card_orders_any_one_unit() {
    let mut play = no_cavalry().start();
    assert_eq!(
        play.say("play odd; move g3 g4").no("move c3 c4"),
        "This card has no order left for that"
    );
    let mut play = no_cavalry().without("unusable-cards").start();
    assert_eq!(play.say("play odd").no("move g3 g4"), "This card cannot order g3");
}

#[test]
fn an_unusable_card_can_be_changed_at_any_time() {
    let mut play = no_cavalry().start();
    assert_eq!(play.no("discard all"), "All is of use, so it cannot be discarded");
    play.say("play all; discard odd");
    assert_eq!(play.field(|it| (it.hand(ATTACKER).len(), it.hex_battle.discards.len())), (7, 2));
    assert_eq!(play.question(), Some(Question::Manoeuvre));
    let mut play = no_cavalry().without("unusable-cards").start();
    assert_eq!(play.no("discard odd"), "That takes an option which is off in this game");
}

/// Cavalry at g4 has just broken a battery at g5.
fn victorious(skirmish: Skirmish) -> Play {
    let mut play = skirmish.allies_attack().fighting();
    play.dice(&[GUN, FOOT, FOOT]).say("attack g4 g5");
    play
}

fn hussars() -> Skirmish {
    skirmish(
        "britain light-cavalry g4",
        "france foot-artillery g5 blocks:1, france light-cavalry g7",
    )
}

#[test]
fn impetuous_cavalry_must_break_through_and_charge_with_a_die_more() {
    let mut play = victorious(hussars());
    assert_eq!(play.choices(ALLIES), ["advance g6", "advance f6"]);
    assert_eq!(play.say("advance g6").dice_for("g6", "g7"), 4);
    assert!(play.no("pass").starts_with("The cavalry at g6 is impetuous"));
}

#[test]
fn other_cavalry_may_stay_and_so_may_the_british_when_the_rule_or_the_battle_says() {
    let portuguese =
        Skirmish { armies: ["portugal light-cavalry g4", hussars().armies[1]], ..hussars() };
    for calm in [
        portuguese,
        hussars().without("impetuous-cavalry"),
        hussars().with(["", "", "well_in_hand: true,"]),
    ] {
        let mut play = victorious(calm);
        assert_eq!(play.choices(ALLIES).len(), 7);
        assert_eq!(play.say("advance g6").dice_for("g6", "g7"), 3);
        play.say("pass");
    }
}

#[test]
fn impetuous_cavalry_must_take_ground_but_may_ignore_an_enemy_in_bad_going() {
    let mut play = victorious(hussars().on("g7", 'o'));
    assert_eq!((play.choices(ALLIES).len(), play.no("pass").contains("impetuous")), (6, true));
    play.say("advance g6; pass");
}

#[test]
fn the_impetuous_die_does_not_count_against_a_square() {
    let mut play = victorious(Skirmish {
        armies: [hussars().armies[0], "france foot-artillery g5 blocks:1, france line g7"],
        ..hussars()
    });
    play.say("advance g6; attack g6 g7").dice(&[GUN, GUN]).say("square");
    assert_eq!(play.salvos(), [(Manner::Square, 1), (Manner::Melee, 1)]);
}

#[test]
fn cavalry_that_leaves_difficult_going_has_a_die_less_for_that_turn() {
    let copse = skirmish("france light-cavalry g3", "spain foot-artillery g5");
    let charge = |skirmish: Skirmish| skirmish.moving().say("move g3 g4").dice_for("g4", "g5");
    assert_eq!(['w', 't', 'o', 'h'].map(|it| charge(copse.clone().on("g3", it))), [2, 2, 2, 3]);
    assert_eq!(charge(copse.clone().on("g3", 'w').without("difficult-going")), 3);
    let mut play = copse.on("g3", 'w').moving();
    assert_eq!(
        play.say("move g3 g4; pass; pass; play all; pass; pass; play all").dice_for("g4", "g5"),
        3
    );
}
