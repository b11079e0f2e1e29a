//! The nine battles, on the screen and on the players' own board.

use bivouac::internals::ai::{Bot, Table};
use bivouac::internals::engine::Level;

use super::*;

fn campaign(seed: u64) -> Play {
    Play(shipped().check().unwrap().start(seed, &Settings::new()).unwrap())
}

fn scores(play: &Play) -> Vec<u32> {
    play.read(|board| board.all::<Score>().map(|it| it.1.0.0).collect())
}

#[test]
fn the_nine_battles_come_in_the_order_and_on_the_days_of_the_source() {
    let (mut play, mut met) = (campaign(0), Vec::new());
    while play.question().is_some() {
        met.push(format!(
            "{} {}",
            play.field(|it| it.plan().unwrap().id.clone()),
            play.0.calendar().date.format("%m-%d")
        ));
        play.say("table; hexes; banners france=3 allies=2");
    }
    let listed = [
        "bailen 07-19",
        "rolica-1 08-17",
        "rolica-2 08-17",
        "vimeiro 08-21",
        "zornoza 10-31",
        "gamonal 11-10",
        "espinosa 11-10",
        "somosierra 11-30",
        "sahagun 12-21",
    ];
    assert_eq!((met, scores(&play)), (listed.map(String::from).into(), vec![27, 18]));
    assert!(play.log(Viewer::Public).last().unwrap().starts_with("The campaign goes to France"));
}

#[test]
fn at_the_players_own_board_it_keeps_the_glory_rolls_for_captures_and_takes_the_result() {
    let mut play = campaign(0);
    play.say("table; table");
    assert_eq!(play.no("spend france heroic"), "There is no glory left to spend");
    assert_eq!(play.no("capture france trophy"), "The enemy has no trophy to lose");
    assert_eq!(play.no("capture allies general"), "The enemy has no general who can be captured");
    play.dice(&[FLAG, FLAG, FLAG, FOOT, FLAG, FOOT])
        .say("capture allies trophy; capture allies trophy; capture france general");
    assert!(play.no("banners france=7 allies=0").starts_with("The battle ends as soon as"));
    assert!(play.no("banners france=6 allies=6").starts_with("The battle ends as soon as"));
    play.say("Banners Allies=6 France=2");

    // The Allies attack at Roliça with 2 for the victory, 1 for the rout and 1 for the eagle.
    assert_eq!(
        ([play.army(ATTACKER).glory, play.army(DEFENDER).glory], scores(&play)),
        ([4, 2], vec![2, 6])
    );
    play.say("table; table; spend allies militia; spend france bravery");
    assert_eq!(play.no("spend allies militia"), "This army has no militia to raise");
    assert_eq!(play.no("spend france patrol"), "There are no such guerrillas in this battle");
    // What was not spent is lost.
    play.say("banners allies=3 france=5");
    assert_eq!([play.army(ATTACKER).glory, play.army(DEFENDER).glory], [1, 2]);
    assert_eq!(play.say("table; table; hexes").question(), Some(Question::Militia));
}

#[test]
fn a_battle_ends_with_its_last_banner_and_its_glory_goes_to_the_next() {
    let mut play = skirmish(
        "france foot-artillery g3, france foot-artillery c3",
        "spain line g5 blocks:1, spain line c5 blocks:1",
    )
    .fighting();
    play.dice(&[FOOT; 6]).say("attack g3 g5; attack c3 c5");
    assert_eq!((play.field(|it| it.hex_battle.plan), scores(&play)), (Some(1), vec![2, 0]));
    assert_eq!(
        ([play.army(ATTACKER).glory, play.army(DEFENDER).glory], play.blocks_at("g5")),
        ([3, 1], 1)
    );
}

#[test]
fn an_edit_to_a_field_shows_in_the_battle_that_is_being_fought() {
    let field = skirmish("switzerland line g4", "spain line g5");
    let (mut play, edited) = (field.fighting(), field.on("g5", 't').draft().check().unwrap());
    let opening = edited.opening(&play.0.record().header.options);
    let revised = play.0.revise(&edited.files, &opening).unwrap();
    assert_eq!(
        (revised.applied, revised.needs_restart, play.dice_for("g4", "g5")),
        (true, false, 2)
    );
}

#[test]
fn the_computer_beats_random_play_in_ninety_battles_of_a_hundred() {
    let battles = (0..12).flat_map(|seed| {
        let mut play = campaign(seed);
        let seat = play.seat([FRANCE, ALLIES][seed as usize % 2]);
        let table = Table { usual: Bot::Random, others: [(seat, Bot::Ai(Level::General))].into() };
        table.play_on(&mut play.0, seed, None, |_| {}).unwrap();
        let fought = play.read(|board| board.global::<Refights>().0.clone());
        fought.into_iter().map(move |it| it.armies[it.winner].seat == seat)
    });
    let won: Vec<_> = battles.take(100).collect();
    assert!(won.len() == 100 && won.iter().filter(|it| **it).count() >= 90, "{won:?}");
}
