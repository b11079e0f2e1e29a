//! The opening forces, winter builds, and reorganising.

use super::*;

/// The first winter's build, with Bavaria's I Corps at Regensburg and three build towns in its hands.
fn winter() -> Play {
    let mut play = begin(&staged(1, &[(BAVARIA, "infantry", "regensburg")]), 1, &[]);
    play.rule("owner coburg bavaria").rule("owner ulm bavaria").seal();
    assert!(play.is_asked(BAVARIA, Question::Recruit));
    play
}

#[test]
fn each_player_starts_with_an_army_hq_three_corps_and_two_points() {
    for (options, players) in
        [(&[][..], 4), (&["no-fourth-player"], 3), (&["no-third-player", "no-fourth-player"], 2)]
    {
        assert_eq!(begin(&shipped(), 1, options).waiting().len(), players);
    }
    let play = begin(&shipped(), 1, &[]);
    assert_eq!(
        ["bavaria-army-hq", "bavaria-i", "bavaria-iii"].map(|it| play.rating(it)),
        [4, 3, 3]
    );
    assert_eq!(play.blocks("bavaria-ii"), "3 infantry, 1 hussar and 1 artillery");
    assert_eq!(
        play.blocks("bavaria-iii"),
        "1 hussar, 1 dragoon, 1 cuirassier and 1 horse artillery"
    );
    assert_eq!(["munich", "ingolstadt"].map(|at| play.stock(BAVARIA, at).points), [1, 1]);
}

#[test]
fn only_winter_has_a_build() {
    let mut play = spring(&[], &[]);
    let asked = [(); 4].map(|()| play.seal().question().unwrap());
    assert_eq!(asked, [Question::Orders, Question::Orders, Question::Orders, Question::Recruit]);
}

#[test]
fn each_build_town_gives_a_corps_and_a_point_at_home_and_one_corps_may_be_cavalry() {
    let mut play = winter();
    assert_eq!(
        play.refusal(BAVARIA, "raise infantry regensburg"),
        "Regensburg is not a home that you hold, clear of the enemy"
    );
    play.order(BAVARIA, "raise cavalry munich");
    assert_eq!(
        play.refusal(BAVARIA, "raise cavalry munich"),
        "Only 1 cavalry corps may be raised in a build"
    );
    play.order(BAVARIA, "raise infantry munich").order(BAVARIA, "raise infantry munich");
    assert_eq!(
        play.refusal(BAVARIA, "raise infantry munich"),
        "You have raised a corps for every build town"
    );
    (0..3).for_each(|_| _ = play.order(BAVARIA, "stock munich"));
    assert_eq!(
        play.refusal(BAVARIA, "stock munich"),
        "You have placed a logistics point for every build town"
    );
    assert_eq!(
        (
            play.town_of("bavaria-iv"),
            play.rating("bavaria-iv"),
            play.stock(BAVARIA, "munich").points
        ),
        ("munich".into(), 3, 3)
    );
}

#[test]
fn two_regulars_make_an_elite_and_a_militia_and_one_makes_two_militia() {
    let mut play = winter();
    play.write(&["combine bavaria-i infantry", "split bavaria-i hussar"]);
    assert_eq!(
        play.blocks("bavaria-i"),
        "1 militia infantry, 1 infantry, 1 elite infantry, 2 militia hussar and 1 artillery"
    );
    assert!(play.refusal(BAVARIA, "combine bavaria-i-corps infantry").contains("has only"));
    assert!(play.refusal(BAVARIA, "split bavaria-i-corps hussar").contains("has only"));
    assert!(
        facing()
            .refusal(BAVARIA, "split bavaria-i-corps hussar")
            .starts_with("That order does not fit now")
    );
}

#[test]
fn a_new_headquarters_is_rated_three_or_four_with_an_elite_block() {
    let mut play = winter();
    play.write(&["combine bavaria-i infantry", "assign bavaria-i new elite-infantry=1 hussar=1"]);
    play.write(&["split bavaria-i artillery", "assign bavaria-i new militia-artillery=2"]);
    assert_eq!(["bavaria-i", "bavaria-ii", "bavaria-iii"].map(|it| play.rating(it)), [3, 4, 3]);
}

#[test]
fn a_headquarters_has_two_blocks_or_is_closed_and_a_new_one_can_march_at_once() {
    let mut play = spring(
        &[(BAVARIA, "infantry", "ulm"), (BAVARIA, "cavalry", "ulm"), (BAVARIA, "cavalry", "hof")],
        &[],
    );
    for (order, reason) in [
        (
            "bavaria-i-corps new infantry=1",
            "Bavaria’s IV Corps must have at least 2 blocks, or none",
        ),
        (
            "bavaria-i-corps bavaria-ii-corps infantry=3 hussar=1",
            "Bavaria’s I Corps must have at least 2 blocks, or none",
        ),
    ] {
        assert_eq!(play.refusal(BAVARIA, &format!("assign {order}")), reason);
    }
    assert!(
        play.try_order(BAVARIA, "assign bavaria-i-corps bavaria-iii-corps infantry=1").is_err()
    );
    play.write(&[
        "assign bavaria-i new infantry=2",
        "move bavaria-iv heilbronn",
        "assign bavaria-i bavaria-ii infantry=1 hussar=1 artillery=1",
    ])
    .seal();
    assert_eq!(
        ["bavaria-i", "bavaria-ii", "bavaria-iv"].map(|it| play.town_of(it)),
        ["", "ulm", "heilbronn"]
    );
}

#[test]
fn of_those_who_are_level_at_the_end_the_one_with_most_troops_wins() {
    for (goals, winners) in [("Lead, TieBreak", vec!["bavaria"]), ("Lead", vec![])] {
        let draft = shipped()
            .edit("scenario.ron", "turns: 20", "turns: 1")
            .edit("scenario.ron", "Lead, TieBreak", goals)
            .edit(
                "scenario.ron",
                "Holdings,\n        InMonths(months: [1], stages: [Recruiting]),",
                "Holdings,",
            );
        let mut play = Play(draft.check().unwrap().start(1, &Default::default()).unwrap());
        let corps = play.read(|board| {
            let bavaria = board.find::<Power>("bavaria").unwrap();
            board.owned::<Corps>(bavaria).next().unwrap().0
        });
        let blocks = play.read(|board| board.the::<Blocks>(corps).clone());
        let more = blocks + &Blocks::regular(BlockKind(0), 1);
        play.0.tamper(vec![Change::Put(corps.into(), more.into())]);
        assert!(play.seal().read(|board| board.is_over()));
        assert_eq!(
            play.read(bivouac::internals::report::json::winners),
            serde_json::json!(winners)
        );
    }
}
