//! Laying a battle out, its result, and the rise of a headquarters.

use bivouac::internals::report::umpire::sheets;

use super::*;

#[test]
fn the_attacker_enters_opposite_the_side_that_the_occupier_came_in_by() {
    let mut play = spring(&[(BRUNSWICK, "infantry", "erfurt"), (BAVARIA, "cavalry", "hof")], &[]);
    play.write(&["move brunswick-i coburg"]).seal().join_battle();
    let wings = play.block_battle().wings;
    assert_eq!(wings.each_ref().map(|it| it.armies[0].edge), [Edge::South, Edge::North]);
    assert_eq!(wings[ATTACKER].deployment, Deployment::Attacking { scouted: true });
}

#[test]
fn the_player_names_the_main_army_whose_scouts_alone_count_and_the_rest_come_on_a_die() {
    for (lead, scouted, late, edge) in [
        ("hof", true, "I Corps (rating 3), from Nuremberg", "south"),
        ("nuremberg", false, "II Corps (rating 3), from Hof", "east"),
    ] {
        let mut play = spring(
            &[
                (BAVARIA, "infantry", "nuremberg"),
                (BAVARIA, "cavalry", "hof"),
                (BRUNSWICK, "infantry", "coburg"),
            ],
            &[],
        );
        play.write(&["move bavaria-ii coburg"]).join_battle();
        assert_eq!(play.choices(BAVARIA), ["lead hof", "lead nuremberg"]);
        assert_eq!(play.refusal(BAVARIA, "lead erfurt"), "No army of yours has come from Erfurt");
        play.dice(&[4]).order(BAVARIA, &format!("lead {lead}"));
        assert_eq!(
            play.block_battle().wings[ATTACKER].deployment,
            Deployment::Attacking { scouted }
        );
        let bavaria = play.seat(BAVARIA);
        let sheet = sheets(&play.take_to_table().0, Some(bavaria)).remove(0).text;
        assert!(sheet.contains(&format!("Turn 4, by the {edge} edge: {late}")), "{sheet}");
        assert!(sheet.contains("Sets up first, anywhere"));
    }
}

#[test]
fn by_dice_the_margin_sets_the_losses_and_the_loser_goes_back_the_way_he_came() {
    let mut play = facing();
    play.join_battle().order(BAVARIA, "dice").dice(&[2, 4]).order(BRUNSWICK, "dice");
    // The occupier's +1 makes a margin of 3: 10% and 30% of five blocks.
    let combat = play.combats().remove(0);
    assert_eq!(
        (combat.winner, combat.lost.map(|it| it.total()), combat.decisive),
        (DEFENDER, [2, 1], false)
    );
    assert_eq!(
        [play.town_of("bavaria-i"), play.blocks("bavaria-i")],
        ["nuremberg", "1 infantry, 1 hussar and 1 artillery"]
    );
}

#[test]
fn a_victory_is_decisive_at_half_the_losers_blocks_or_twice_the_winners_and_three() {
    for (had, lost, cost, decisive) in
        [(4, 2, 2, true), (5, 2, 0, false), (20, 3, 1, true), (20, 3, 2, false), (20, 4, 2, true)]
    {
        let mut play = facing();
        play.rule("threshold off")
            .rule(&format!("strength brunswick-i-corps hussar=0 artillery=0 infantry={had}"));
        let result = format!(
            "result attacker bavaria-i-corps.infantry={cost} brunswick-i-corps.infantry={lost}"
        );
        play.join_battle().take_to_table().order(BAVARIA, &result);
        assert_eq!(
            (play.combats()[0].decisive, play.is_asked(BAVARIA, Question::Reward)),
            (decisive, decisive),
            "{result}"
        );
    }
}

#[test]
fn a_decisive_victory_raises_one_rating_by_one_as_far_as_five() {
    let mut play = facing();
    play.rule("rating bavaria-army-hq 5").rule("rating bavaria-i-corps 4");
    play.join_battle()
        .take_to_table()
        .order(BAVARIA, "result attacker brunswick-i-corps.infantry=3");
    assert_eq!(
        [
            play.rating("bavaria-army-hq"),
            play.rating("bavaria-i"),
            play.rating("brunswick-army-hq")
        ],
        [5, 5, 4]
    );
    let mut play = facing();
    play.join_battle()
        .take_to_table()
        .order(BAVARIA, "result attacker brunswick-i-corps.infantry=3");
    assert_eq!(play.order(BAVARIA, "reward bavaria-army-hq").rating("bavaria-army-hq"), 5);
    assert_eq!((play.rating("bavaria-i"), play.question()), (3, Some(Question::Orders)));
}

#[test]
fn a_remnant_of_one_block_joins_another_corps_or_scatters() {
    let mut play = spring(
        &[
            (BAVARIA, "infantry", "nuremberg"),
            (BAVARIA, "infantry", "nuremberg"),
            (BRUNSWICK, "infantry", "coburg"),
        ],
        &[],
    );
    play.write(&["move bavaria-ii coburg"]).join_battle().take_to_table();
    let losses = ["bavaria", "brunswick"]
        .map(|it| format!("{it}-i-corps.infantry=3 {it}-i-corps.artillery=1"));
    play.order(BAVARIA, &format!("result attacker {}", losses.join(" ")));
    assert_eq!(["bavaria-i", "brunswick-i"].map(|it| play.town_of(it)), ["", ""]);
    assert_eq!(play.blocks("bavaria-ii"), "3 infantry, 2 hussar and 1 artillery");
}

#[test]
fn the_result_form_refuses_the_impossible() {
    let mut play = facing();
    play.join_battle().take_to_table();
    for (result, reason) in [
        (
            "attacker bavaria-i-corps.infantry=4",
            "Bavaria’s I Corps has only 3 infantry, 1 hussar and 1 artillery",
        ),
        (
            "attacker bavaria-i-corps.infantry=2 bavaria-i-corps.infantry=2",
            "Bavaria’s I Corps has only 3 infantry, 1 hussar and 1 artillery",
        ),
        ("attacker nassau-army-hq.infantry=1", "Nassau’s Army HQ is not in this battle"),
        (
            "attacker bavaria-i-corps.infantry=3 bavaria-i-corps.hussar=1 bavaria-i-corps.artillery=1",
            "The winner must have a block left",
        ),
    ] {
        assert_eq!(play.refusal(BAVARIA, &format!("result {result}")), reason);
    }
}

#[test]
fn most_build_towns_win_at_the_end_and_every_enemy_home_wins_at_once() {
    let winner = |play: &Play| {
        play.read(|board| {
            if let Outcome::Won(side, _) = board.global() {
                board.slug(*side).to_owned()
            } else {
                String::new()
            }
        })
    };
    let mut play = begin(
        &staged(4, &[(BOHEMIA, "infantry", "hof")]).edit("scenario.ron", "turns: 20", "turns: 2"),
        1,
        &[],
    );
    assert_eq!(winner(play.write(&["move bohemia-i coburg"]).seal()), "");
    assert_eq!(winner(play.seal()), BOHEMIA);

    let mut play = spring(&[(NASSAU, "infantry", "ulm")], &[]);
    play.rule("owner brunswick nassau").rule("owner prague nassau");
    assert_eq!(winner(play.write(&["move nassau-i munich"]).seal()), NASSAU);
}
