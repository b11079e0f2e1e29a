//! Facing, on and off. Row 1 is the attacker's edge, and 12 o'clock is away from it.

use super::*;

fn hour(play: &Play, at: &str) -> u8 {
    play.unit_at(at).unwrap().facing.hour()
}

#[test]
fn turning_takes_an_order_but_is_not_moving() {
    let guns = skirmish("france foot-artillery g3, france line c3", "spain line g5")
        .card("orders: Any(1)");
    let mut play = guns.start();
    assert_eq!(
        play.say("play odd; face g3 2").no("move c3 c4"),
        "This card has no order left for that"
    );
    assert_eq!((hour(&play, "g3"), play.say("pass").dice_for("g3", "g5")), (2, 3));
    assert!(play.no("face g3 12").starts_with("Once the fighting begins"));
    assert_eq!(
        guns.without("facing").moving().no("face g3 2"),
        "That takes an option which is off in this game"
    );
}

#[test]
fn a_unit_that_moves_into_contact_must_have_the_enemy_to_its_front() {
    let mut play = skirmish("france line g4", "spain line h5").moving();
    // It starts in contact, and so may turn as it likes.
    play.say("face g4 6; move g4 g5");
    assert_eq!(hour(&play, "g5"), 2);
    assert_eq!(
        play.say("face g5 4").no("face g5 12"),
        "A unit that moves into contact must have the enemy to its front"
    );
}

#[test]
fn two_enemies_must_both_be_to_the_front_if_they_can_be() {
    let mut play = skirmish("france line f4", "spain line h5, spain line g6").moving();
    assert_eq!(hour(play.say("move f4 g5"), "g5"), 2);
    assert!(play.choices(FRANCE).iter().all(|it| !it.starts_with("face g5")));
    let mut play = skirmish("france line f4", "spain line h5, spain line f5").moving();
    assert_eq!(
        play.say("move f4 g5")
            .choices(FRANCE)
            .iter()
            .filter(|it| it.starts_with("face g5"))
            .count(),
        3
    );
}

#[test]
fn a_unit_may_turn_as_it_takes_ground() {
    let mut play = skirmish("switzerland line g4", "spain line g5 blocks:1").fighting();
    play.dice(&[FOOT, GUN, GUN, GUN]).say("attack g4 g5; advance g5; face g5 8");
    assert_eq!(hour(&play, "g5"), 8);
}

#[test]
fn guns_cannot_fire_through_their_rear() {
    let guns = skirmish("france foot-artillery g5", "spain line g3, spain line i5, spain line h3");
    let mut play = guns.fighting();
    assert_eq!(
        ["g3", "h3"].map(|at| play.no(&format!("attack g5 {at}"))),
        ["There is no line of sight to g3", "There is no line of sight to h3"]
    );
    assert_eq!(play.dice_for("g5", "i5"), 3);
    assert_eq!(guns.without("facing").fighting().dice_for("g5", "g3"), 3);
}

#[test]
fn guns_taken_from_behind_suffer_a_die_more_unless_the_attacker_came_by_their_flank() {
    // The battery faces 6, so g6 and f6 are behind it, and f5 and h5 on its flanks.
    let charge = |from: &'static str, off| {
        let mut play = skirmish(from, "spain foot-artillery g5").without(off).moving();
        play.say(&format!("move {} g6", &from[from.len() - 2..])).dice_for("g6", "g5")
    };
    assert_eq!(charge("france light-cavalry i7", "unusable-cards"), 4);
    assert_eq!(charge("france light-cavalry h5", "unusable-cards"), 3);
    // Heavy cavalry has no way there but through the flank; light cavalry rides round it.
    assert_eq!(charge("france heavy-cavalry h4", "unusable-cards"), 4);
    assert_eq!(charge("france light-cavalry h4", "unusable-cards"), 4);
    assert_eq!(charge("france light-cavalry i7", "facing"), 3);
}

#[test]
fn guns_have_a_die_less_in_a_melee_to_their_rear() {
    let guns = skirmish("france foot-artillery g5", "spain line g4, spain line h5");
    assert_eq!(["g4", "h5"].map(|at| guns.fighting().dice_for("g5", at)), [3, 4]);
    assert_eq!(guns.without("facing").fighting().dice_for("g5", "g4"), 4);
}

#[test]
fn a_unit_attacked_from_its_rear_cannot_strike_first() {
    let rear = skirmish("france light-cavalry g6", "spain line g5").card("orders: FirstStrike");
    assert_eq!(
        rear.fighting().say("attack g6 g5").no("forestall"),
        "A unit that is attacked from its rear cannot strike first"
    );
    rear.without("facing").fighting().say("attack g6 g5; forestall");
}

#[test]
fn a_unit_retreats_through_its_rear_and_keeps_its_facing() {
    // Facing 10, its rear is to h5 and g4.
    let sideways =
        skirmish("switzerland line f5", "portugal line g5 facing:10").on("g4", 'r').on("f6", 'r');
    let mut play = sideways.fighting();
    assert_eq!(hour(play.dice(&[FLAG, GUN, GUN, GUN]).say("attack f5 g5"), "h5"), 10);
    let mut play = sideways.without("facing").fighting();
    assert_eq!(play.dice(&[FLAG, GUN, GUN, GUN]).say("attack f5 g5").blocks_at("g6"), 4);
}

#[test]
fn cavalry_retires_through_its_rear() {
    let sideways = skirmish("france line f5", "spain light-cavalry g5 facing:10");
    let row = |mut play: Play| {
        play.say("attack f5 g5").dice(&[GUN; 4]).say("retire");
        play.field(|it| it.units(DEFENDER).map(|(_, at)| at.depth(ATTACKER) + 1).min().unwrap())
    };
    assert!(row(sideways.fighting()) <= 5);
    assert_eq!(row(sideways.without("facing").fighting()), 7);
}

#[test]
fn a_lone_leader_flees_from_his_attacker_and_not_towards_his_edge() {
    let alone =
        skirmish("switzerland line g6", "britain leader g5, britain line f3, britain line f7");
    assert!(alone.fighting().dice(&[GUN; 4]).say("attack g6 g5").has_leader("f3"));
    assert!(
        alone.without("facing").fighting().dice(&[GUN; 4]).say("attack g6 g5").has_leader("f7")
    );
}
