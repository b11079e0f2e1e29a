//! Cards, moves, fire and melee.

use super::*;

#[test]
fn the_field_is_thirteen_by_nine_in_three_sections() {
    assert_eq!(Spot::all().count(), 5 * 13 + 4 * 12);
    let sections = |at: &str, side| at.parse::<Spot>().unwrap().sections(side);
    assert_eq!(
        ["d1", "d2", "e1", "i1", "i2", "j1"].map(|at| sections(at, ATTACKER)),
        [0..=0, 0..=1, 1..=1, 1..=1, 1..=2, 2..=2]
    );
    assert_eq!(sections("a9", DEFENDER), 2..=2);
    assert!("m2".parse::<Spot>().is_err() && "M1".parse::<Spot>().is_ok());
    assert_eq!(Face::ALL.iter().filter(|it| **it == Face::Flag).count(), 1);
}

#[test]
fn a_section_card_orders_so_many_there_and_a_hex_on_the_line_counts_in_either() {
    let mut play =
        skirmish("france line a3, france line b3, france line d2, france line g3", "spain line g9")
            .card("orders: Sections(1, 1, 0)")
            .start();
    assert_eq!(play.say("play odd").no("move m1 l2"), "This card cannot order m1");
    assert_eq!(play.say("move a3 a4").no("move b3 b4"), "This card has no order left for that");
    assert_eq!(play.say("move d2 d3").no("move g3 g4"), "This card has no order left for that");
    assert_eq!(play.no("move a4 a5"), "A4 has already moved");
}

#[test]
fn a_hand_is_hidden_from_the_enemy_and_made_up_after_each_turn() {
    let mut play = skirmish("france line g3", "spain line g9").start();
    let hands = |play: &Play, seat| {
        let view = play.view(seat);
        let field = HexBoard::of(view.board()).unwrap();
        [ATTACKER, DEFENDER].map(|side| field.hand(side).len())
    };
    assert_eq!([hands(&play, FRANCE), hands(&play, ALLIES)], [[8, 0], [0, 8]]);
    assert_eq!(hands(play.say("play all"), FRANCE), [7, 0]);
    assert_eq!(hands(play.say("pass"), FRANCE), [8, 0]);
    assert!(
        play.log(Viewer::Seat(play.seat(ALLIES))).iter().all(|line| !line.contains("for France"))
    );
}

#[test]
fn a_scouting_card_draws_two_and_discards_one() {
    let mut play =
        skirmish("france line g3", "spain line g9").card("orders: Any(1), scouts: true").start();
    play.say("play odd; pass");
    assert_eq!(
        (play.question(), play.field(|it| it.hand(ATTACKER).len())),
        (Some(Question::Discard), 9)
    );
    play.say("discard all");
    assert_eq!(
        (play.waiting(), play.field(|it| it.hand(ATTACKER).len())),
        (vec![ALLIES.to_string()], 8)
    );
}

#[test]
fn ground_and_other_units_stop_a_move_and_a_leader_goes_with_his_unit() {
    let ground =
        skirmish("france light-cavalry a3, france leader a3, france line b3", "spain line g9");
    let mut play = ground.on("a4", 'w').on("a2", 'r').moving();
    for to in ["a5", "a2", "c3"] {
        assert_eq!(play.no(&format!("move a3 {to}")), format!("There is no way to {to}"));
    }
    assert!(play.say("move a3 a4").has_leader("a4"));
}

#[test]
fn infantry_fires_a_die_a_block_and_half_after_moving() {
    let mut play = skirmish(
        "france line g3 blocks:3, spain line c3 blocks:3, britain line k4, france line i2",
        "portugal line g6, portugal line c6, portugal line k6",
    )
    .moving();
    play.say("move g3 g4; move c3 c4; move i2 i4");
    // Most round up, raw troops round down, and steady British volleys add one.
    assert_eq!(
        [play.dice_for("g4", "g6"), play.dice_for("c4", "c6"), play.dice_for("k4", "k6")],
        [2, 1, 5]
    );
    play.say("pass");
    assert_eq!(play.no("attack c4 g6"), "G6 is out of range");
    // A sabre does not hit at a distance.
    assert_eq!(play.dice(&[FOOT, SABRE]).say("attack g4 g6").blocks_at("g6"), 3);
    assert_eq!(play.no("attack g4 g6"), "G4 has already fought");
}

#[test]
fn a_line_of_sight_along_an_edge_is_blocked_only_from_both_sides() {
    let guns = skirmish(
        "france foot-artillery g3, france line m7",
        "spain line g5, spain line j3, spain line l7",
    );
    assert_eq!(guns.clone().on("f4", 'w').fighting().dice_for("g3", "g5"), 3);
    assert_eq!(
        guns.clone().on("f4", 'w').on("g4", 'h').fighting().no("attack g3 g5"),
        "There is no line of sight to g5"
    );
    assert_eq!(
        guns.clone().on("i3", 't').fighting().no("attack g3 j3"),
        "There is no line of sight to j3"
    );
    assert_eq!(guns.on("g3", 'h').on("h3", 'h').on("j3", 'h').fighting().dice_for("g3", "j3"), 2);
}

#[test]
fn a_defender_who_stands_strikes_back_with_what_he_has_left() {
    let mut play = skirmish("france line g4", "portugal line g5").fighting();
    play.dice(&[FOOT, SABRE, GUN, HORSE, GUN, FOOT, GUN]).say("attack g4 g5");
    assert_eq!(play.salvos(), [(Manner::Melee, 5), (Manner::Back, 2)]);
    assert_eq!([play.blocks_at("g4"), play.blocks_at("g5")], [3, 2]);
}

#[test]
fn cover_takes_away_dice_and_line_cannot_fight_on_entering_woods() {
    let melee = skirmish(
        "switzerland line g4, france light c3, france line e3",
        "spain line g5, spain line d5",
    );
    assert_eq!(
        ['.', 'h', 'w', 't'].map(|it| melee.clone().on("g5", it).fighting().dice_for("g4", "g5")),
        [4, 3, 3, 2]
    );
    let mut play = melee.on("c4", 'w').on("d4", 'w').moving();
    play.say("move c3 c4; move e3 d4; pass");
    assert_eq!(play.dice_for("c4", "d5"), 5);
    assert_eq!(play.no("attack d4 d5"), "D4 cannot fight in the turn that it enters this ground");
}

#[test]
fn a_flag_drives_a_unit_back_and_the_victor_may_take_its_ground() {
    let mut play = skirmish("switzerland line g4", "portugal line g5").fighting();
    play.dice(&[FLAG, GUN, GUN, GUN]).say("attack g4 g5");
    assert_eq!((play.blocks_at("f6") + play.blocks_at("g6"), play.salvos().len()), (4, 1));
    assert_eq!(play.choices(FRANCE), ["pass", "advance g5"]);
    assert_eq!(play.say("advance g5").blocks_at("g5"), 4);
}

#[test]
fn a_leader_and_two_friends_each_ignore_a_flag_and_no_room_costs_blocks() {
    let mut play = skirmish(
        "switzerland line g8",
        "spain line g9, spain leader g9, spain line f9, spain line h9",
    )
    .fighting();
    // The third flag is two hexes for raw infantry, and it is on its own edge.
    play.dice(&[FLAG, FLAG, FLAG, GUN, GUN, GUN]).say("attack g8 g9");
    assert_eq!(play.blocks_at("g9"), 2);
}

#[test]
fn a_square_fires_first_and_its_flag_turns_the_charge() {
    let charge = skirmish("france guard-cavalry g4", "britain line g5");
    let mut play = charge.fighting();
    play.say("attack g4 g5").dice(&[GUN, SABRE]).say("square");
    assert_eq!(
        (play.salvos(), play.blocks_at("g5")),
        (vec![(Manner::Square, 1), (Manner::Melee, 1)], 3)
    );
    assert_eq!(
        play.say("play all").no("reform g5"),
        "G5 cannot come out of square beside enemy cavalry"
    );
    assert_eq!(play.no("move g5 g6"), "G5 is in square");

    let mut play = charge.fighting();
    play.say("attack g4 g5").dice(&[FLAG]).say("square");
    assert_eq!((play.salvos().len(), play.blocks_at("g4")), (1, 0));
    play.say("play all; reform g5; face g5 4; move g5 g6");
}

#[test]
fn cavalry_retires_from_infantry_and_only_its_own_symbol_hits_it() {
    let mut play =
        skirmish("france line g4", "spain light-cavalry g5").on("f6", 'r').on("h7", 'r').fighting();
    play.say("attack g4 g5").dice(&[HORSE, SABRE, SABRE, FLAG]).say("retire");
    assert_eq!((play.blocks_at("g7"), play.question()), (2, Some(Question::Follow)));
}

#[test]
fn cavalry_breaks_through_a_hex_further_and_attacks_once_more() {
    let mut play = skirmish(
        "france light-cavalry g4",
        "spain foot-artillery g5 blocks:1, spain foot-artillery g7 blocks:1, spain foot-artillery g8",
    );
    play.banners = 3;
    let mut play = play.with(["prizes: [],", "prizes: [\"a1\"],", ""]).fighting();
    play.dice(&[GUN, FOOT, FOOT]).say("attack g4 g5; advance g6");
    play.dice(&[GUN, FOOT, FOOT]).say("attack g6 g7");
    assert_eq!(
        (play.banners(), play.choices(FRANCE)),
        ([2, 0], vec!["pass".into(), "advance g7".into()])
    );
    assert_eq!(play.say("advance g7").no("attack g7 g8"), "G7 has already fought");
}

#[test]
fn striking_first_takes_the_place_of_striking_back() {
    let mut play =
        skirmish("switzerland line g4", "portugal line g5").card("orders: FirstStrike").fighting();
    play.say("attack g4 g5").dice(&[FOOT, FOOT, FOOT, GUN, GUN]).say("forestall");
    assert_eq!(play.salvos(), [(Manner::First, 4), (Manner::Melee, 1)]);
    assert_eq!(play.field(|it| it.hand(DEFENDER).len()), 8);
}

#[test]
fn a_leader_falls_on_two_sabres_and_is_a_banner() {
    for (check, banners) in [([SABRE, FLAG], 0), ([SABRE, SABRE], 1)] {
        let mut play =
            skirmish("france foot-artillery g3", "britain line g5, britain leader g5").fighting();
        play.dice(&[FOOT, GUN, GUN, check[0], check[1]]).say("attack g3 g5");
        assert_eq!((play.banners()[ATTACKER], play.has_leader("g5")), (banners, banners == 0));
    }
}

#[test]
fn guerrillas_cost_the_enemy_his_card_unless_a_sabre_is_rolled() {
    let hills = skirmish("france line g3", "spain line g9").with(["", "guerrillas: 1,", ""]);
    for (face, next) in [(FLAG, Question::Command), (SABRE, Question::Manoeuvre)] {
        let mut play = hills.moving();
        play.dice(&[face]).say("ambush");
        assert_eq!((play.question(), play.army(DEFENDER).guerrillas), (Some(next), Some(0)));
    }
}

#[test]
fn a_prize_is_a_banner_while_it_is_held_and_night_ends_a_stalemate() {
    let mut play =
        skirmish("france line g3", "spain line g9").with(["prizes: [\"g4\"],", "", ""]).moving();
    assert_eq!(play.say("move g3 g4").banners(), [1, 0]);
    assert_eq!(play.say("pass; play all; pass; play all; move g4 g3; pass").banners(), [0, 0]);
    for _ in 3..80 {
        let card = play.choices(&play.waiting()[0]).remove(0);
        play.say(&card).say("pass");
    }
    let night = play.read(|board| board.global::<Refights>().0[0].clone());
    assert_eq!((night.turns, night.winner), (80, DEFENDER));
}
