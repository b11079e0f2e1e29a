//! Written orders, carried out together.

use bivouac::internals::report::json;

use super::*;

/// Every order in which some things can be taken.
fn permutations<T: Copy>(all: &[T]) -> Vec<Vec<T>> {
    if all.is_empty() {
        return vec![Vec::new()];
    }
    let starting = |first: usize| {
        let rest = permutations(&[&all[..first], &all[first + 1..]].concat());
        rest.into_iter().map(move |rest| [vec![all[first]], rest].concat())
    };
    (0..all.len()).flat_map(starting).collect()
}

/// The game that these orders lead to, which must be the same in whatever order they are written and sealed.
#[track_caller]
fn in_any_order(corps: &[(&str, &str, &str)], orders: &[&str]) -> Play {
    let scenario = staged(4, corps).check().unwrap();
    let sealings = permutations(&[BAVARIA, BRUNSWICK, BOHEMIA, NASSAU]);
    let writings = permutations(orders);
    let play = |(sealing, writing): (&Vec<&str>, &Vec<&str>)| {
        let mut play = Play(scenario.start(1, &Default::default()).unwrap());
        play.write(writing);
        sealing.iter().for_each(|seat| _ = play.order(seat, "pass"));
        play
    };
    let mut games: Vec<_> = sealings.iter().zip(writings.iter().cycle()).map(play).collect();
    assert!(
        writings.len() <= games.len()
            && games.iter().all(|it| it.0.digest() == games[0].0.digest())
    );
    games.remove(0)
}

#[test]
fn everyone_writes_at_once_and_nothing_moves_until_the_last_has_sealed() {
    let mut play = facing();
    assert_eq!(play.waiting(), [BRUNSWICK, BAVARIA, BOHEMIA, NASSAU]);
    play.write(&["move bavaria-i regensburg"])
        .order(BAVARIA, "pass")
        .order(BRUNSWICK, "pass")
        .order(BOHEMIA, "pass");
    assert_eq!(play.town_of("bavaria-i"), "nuremberg");
    assert_eq!(play.order(NASSAU, "pass").town_of("bavaria-i"), "regensburg");
    assert_eq!(play.owner("regensburg"), BAVARIA);
}

#[test]
fn written_orders_change_nothing_that_another_seat_sees() {
    let [one, other] = ["move bavaria-i coburg", "hold bavaria-i"].map(|order| {
        let mut play = facing();
        play.write(&[order]).order(BAVARIA, "pass");
        [BRUNSWICK, BAVARIA].map(|seat| {
            (json::position("", &play.view(seat), None), play.log(Viewer::Seat(play.seat(seat))))
        })
    });
    assert_eq!(one[0], other[0]);
    assert_ne!(one[1], other[1]);
}

#[test]
fn an_illegal_move_is_taken_with_a_warning_and_counts_as_no_orders() {
    let mut play = facing();
    play.write(&["hold brunswick-i", "move brunswick-i munich", "move bavaria-i coburg"]);
    let warning = "Brunswick’s I Corps cannot move to Munich";
    let warned =
        |seat| play.log(Viewer::Seat(play.seat(seat))).iter().any(|line| line.starts_with(warning));
    assert_eq!([warned(BRUNSWICK), warned(BAVARIA)], [true, false]);
    assert_eq!(play.seal().town_of("brunswick-i"), "erfurt");
    assert_eq!(
        play.refusal(BAVARIA, "hold brunswick-i-corps"),
        "Brunswick’s I Corps takes orders from Brunswick"
    );
}

#[test]
fn friends_swap_places_and_any_number_share_a_town() {
    let corps = [
        (BAVARIA, "infantry", "nuremberg"),
        (BAVARIA, "infantry", "coburg"),
        (BAVARIA, "cavalry", "hof"),
    ];
    let play = in_any_order(
        &corps,
        &["move bavaria-i coburg", "move bavaria-ii nuremberg", "move bavaria-iii coburg"],
    );
    assert_eq!(
        ["bavaria-i", "bavaria-ii", "bavaria-iii"].map(|it| play.town_of(it)),
        ["coburg", "nuremberg", "coburg"]
    );
}

#[test]
fn a_chain_of_enemies_each_follow_the_next_and_never_meet() {
    let corps = [
        (BAVARIA, "infantry", "nuremberg"),
        (BRUNSWICK, "infantry", "coburg"),
        (BOHEMIA, "infantry", "hof"),
        (NASSAU, "infantry", "regensburg"),
    ];
    let ring = [
        "move bavaria-i coburg",
        "move brunswick-i hof",
        "move bohemia-i regensburg",
        "move nassau-i nuremberg",
    ];
    let play = in_any_order(&corps, &ring);
    assert_eq!(
        ["bavaria-i", "brunswick-i", "bohemia-i", "nassau-i"].map(|it| play.town_of(it)),
        ["coburg", "hof", "regensburg", "nuremberg"]
    );
    assert_eq!((play.question(), play.0.calendar().turn), (Some(Question::Orders), 2));
}

#[test]
fn of_enemies_who_swap_the_better_scouts_drive_the_other_back_and_fight_there() {
    let corps = [(BAVARIA, "cavalry", "nuremberg"), (BRUNSWICK, "infantry", "coburg")];
    let play = in_any_order(&corps, &["move bavaria-i coburg", "move brunswick-i nuremberg"]);
    play.assert_told("Bavaria drives Brunswick back to Coburg");
    play.assert_told("scouting of 5 against 3");
    assert_eq!(["bavaria-i", "brunswick-i"].map(|it| play.town_of(it)), ["coburg"; 2]);
    assert_eq!(
        play.block_battle().wings.map(|it| it.deployment),
        [true, false].map(|scouted| Deployment::Meeting { scouted })
    );
}

#[test]
fn hussars_scout_for_three_dragoons_for_two_and_cuirassiers_for_nothing() {
    let mut play = facing();
    play.rule("strength bavaria-i-corps hussar=1 cuirassier=9")
        .rule("strength brunswick-i-corps hussar=0 dragoon=2");
    play.write(&["move bavaria-i coburg", "move brunswick-i nuremberg"])
        .seal()
        .assert_told("scouting of 4 against 3");
    assert_eq!(play.town_of("brunswick-i"), "nuremberg");
}

#[test]
fn with_equal_scouts_foot_and_horse_decide_but_not_guns() {
    let mut play = facing();
    play.rule("strength bavaria-i-corps artillery=5")
        .rule("strength brunswick-i-corps cuirassier=1");
    play.write(&["move bavaria-i coburg", "move brunswick-i nuremberg"]).seal();
    play.assert_told("5 blocks of foot and horse against 4");
    assert_eq!(play.town_of("brunswick-i"), "nuremberg");
}

#[test]
fn when_all_is_equal_the_higher_die_decides_and_a_tie_is_rolled_again() {
    let mut fields = [[3, 3, 6, 1], [3, 3, 1, 6]].map(|dice| {
        let mut play = facing();
        play.write(&["move bavaria-i coburg", "move brunswick-i nuremberg"]).dice(&dice).seal();
        assert_eq!(play.town_of("bavaria-i"), play.town_of("brunswick-i"));
        play.town_of("bavaria-i")
    });
    fields.sort();
    assert_eq!(fields, ["coburg", "nuremberg"]);
}

#[test]
fn of_three_who_meet_the_two_largest_fight_first_and_the_third_fights_the_winner() {
    let corps = [
        (BAVARIA, "infantry", "nuremberg"),
        (BAVARIA, "cavalry", "nuremberg"),
        (BRUNSWICK, "cavalry", "erfurt"),
        (BOHEMIA, "infantry", "hof"),
    ];
    let mut play = in_any_order(
        &corps,
        &[
            "move bavaria-i coburg",
            "move bavaria-ii coburg",
            "move brunswick-i coburg",
            "move bohemia-i coburg",
        ],
    );
    let foes = |play: &Play| {
        play.read(|board| play.block_battle().wings.map(|it| board.slug(it.power).to_owned()))
    };
    assert_eq!(foes(&play), [BAVARIA, BOHEMIA]);
    play.take_to_table().order(BAVARIA, "result attacker");
    assert_eq!(
        (foes(&play), play.town_of("bohemia-i")),
        ([BAVARIA, BRUNSWICK].map(String::from), "hof".into())
    );
    play.take_to_table().order(BAVARIA, "result defender");
    assert_eq!([play.town_of("bavaria-i"), play.owner("coburg")], ["nuremberg", BRUNSWICK]);
}

#[test]
fn an_army_with_no_orders_falls_back_towards_home_without_a_fight() {
    let mut play = facing();
    play.write(&["move bavaria-i coburg"]).seal();
    assert_eq!(
        [play.town_of("brunswick-i"), play.blocks("brunswick-i"), play.owner("coburg")],
        ["erfurt", "3 infantry, 1 hussar and 1 artillery", BAVARIA]
    );
    assert!(play.combats().is_empty());
}

#[test]
fn one_that_cannot_fall_back_is_surprised_and_if_beaten_is_lost() {
    let corps = [
        (BRUNSWICK, "infantry", "ulm"),
        (BAVARIA, "infantry", "munich"),
        (BAVARIA, "infantry", "ingolstadt"),
        (BAVARIA, "infantry", "heilbronn"),
    ];
    let mut play = spring(&corps, &[]);
    play.write(&["move bavaria-i ulm"]).seal();
    assert_eq!(play.block_battle().wings.map(|it| it.surprised), [false, true]);
    assert_eq!(play.take_to_table().order(BAVARIA, "result attacker").town_of("brunswick-i"), "");
}

#[test]
fn an_army_that_holds_stands_and_is_not_surprised() {
    let block_battle = facing().join_battle().block_battle();
    assert_eq!(
        block_battle.wings.map(|it| (it.deployment, it.surprised)),
        [(Deployment::Attacking { scouted: false }, false), (Deployment::Occupying, false)]
    );
}
