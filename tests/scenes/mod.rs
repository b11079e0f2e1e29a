//! Three campaigns at sea and a peace, as set-ups with scripted dice. They are played both by typed orders
//! and by mouse.

use std::sync::Arc;

use bivouac::internals::engine::{Game, Player};
use bivouac::internals::model::{Seat, Viewer};
use bivouac::internals::report::notation;
use bivouac::internals::scenario::{Origin, Scenario};

fn scene(
    start: &str,
    set_up: &str,
    edits: &[(&str, &str)],
    options: &[&str],
    dice: &[u16],
) -> Game {
    let mut files = Origin::Shipped("europe-1796".into()).read().unwrap();
    let root = String::from_utf8(files["scenario.ron"].to_vec())
        .unwrap()
        .replace("1796-07-01", start)
        .replace("1801-12", "1811-12");
    let politics = String::from_utf8(files["politics.ron"].to_vec()).unwrap();
    let edited = |text: String| edits.iter().fold(text, |text, (old, new)| text.replace(old, new));
    for (name, text) in [
        ("scenario.ron", edited(root)),
        ("politics.ron", edited(politics)),
        ("set-up.ron", format!("(set_up: [{set_up}])")),
        ("leaders.ron", LEADERS.into()),
    ] {
        files.insert(name.into(), Arc::new(text.into_bytes().into()));
    }
    let scenario = Scenario::check(&Origin::File("nowhere/scenario.ron".into()), files)
        .unwrap_or_else(|faults| panic!("{faults}"));
    let mut game =
        scenario.start(1, &options.iter().map(|id| (id.to_string(), true)).collect()).unwrap();
    game.set_players(vec![Player::Person(0); 7]);
    game.script_dice(dice);
    game
}

/// Saves each month a click for every power.
const NO_POLITICS: (&str, &str) = ("Politics,", "");

const LEADERS: &str = r#"(leaders: [
    (id: "napoleon", name: "Napoleon", nation: "france", ratings: "5.5.3.C", serves: All([From("1798-01"), Before("1799-01")])),
    (id: "hoche", name: "Hoche", nation: "france", ratings: "4.4.3.C", serves: Before("1797-09")),
    (id: "nelson", name: "Nelson", nation: "great-britain", mortal: true, serves: From("1798-01")),
], triggers: [(id: "empire", when: From("1804-12"))])"#;

/// September 1796, the last month: Austria has sued for peace, and France is about to make its plans.
pub fn campo_formio() -> Game {
    let edits = [
        ("turns: 228", "turns: 1"),
        // One more state is to make France dominant.
        ("dominion: 17", "dominion: 8"),
        // The scene has no armies to enter any land with.
        ("within_reach: true", "within_reach: false"),
    ];
    let mut game = scene("1796-09-01", "", &edits, &[], &[]);
    let view = game.view(Viewer::Public);
    let austria = view.board().find::<Seat>("austria").unwrap();
    game.give(austria, notation::read(view.board(), "surrender france").unwrap()).unwrap();
    game
}

pub fn egypt() -> Game {
    let set_up = r#"
        (nation: "france", pieces: [Fleet("toulon", 13), Leader("napoleon", "toulon"), Corps("I Corps", "toulon", (infantry: 15, cavalry: 2))]),
        (nation: "great-britain", pieces: [Fleet("gibraltar", 14), Leader("nelson", "gibraltar")])"#;
    let dice: [&[u16]; 6] = [
        // Nelson misses them in three zones, and the army forages on Malta.
        &[3, 5, 4, 1],
        // He searches in vain, misses them twice more, and the army forages at Alexandria.
        &[4, 6, 3, 1],
        // He finds them, they fail to slip away, and he has the wind gauge.
        &[2, 5, 4, 3],
        // His broadside and its four fates, then theirs and its one.
        &[6, 2, 3, 4, 5, 2, 1],
        // Three prizes and a cripple make for port, and he is unhurt.
        &[6, 6, 6, 6],
        &[2, 3],
    ];
    scene("1798-04-01", set_up, &[NO_POLITICS], &[], &dice.concat())
}

pub fn ireland() -> Game {
    let set_up = r#"
        (nation: "france", pieces: [Fleet("brest", 17), Leader("hoche", "brest"), Corps("IX Corps", "brest", (infantry: 7))]),
        (nation: "great-britain", pieces: [Fleet("plymouth", 30)])"#;
    // A gale, two interceptions that fail, and four rebels.
    scene("1796-11-01", set_up, &[NO_POLITICS], &[], &[6, 4, 5, 4])
}

pub fn trafalgar() -> Game {
    let set_up = r#"
        (nation: "france", pieces: [Fleet("cadiz", 18)]),
        (nation: "spain", pieces: [Fleet("cadiz", 15)]),
        (nation: "great-britain", pieces: [Fleet("gibraltar", 27), Leader("nelson", "gibraltar")])"#;
    let edits = [
        NO_POLITICS,
        ("wars: [", r#"wars: [("spain", "great-britain"), "#),
        ("alliances: [", r#"alliances: [("france", "spain"), "#),
    ];
    let dice: [&[u16]; 5] = [
        // Nelson intercepts, and has the wind gauge.
        &[3, 4, 3],
        // His broadside and its seven fates, then theirs and its one.
        &[6, 2, 3, 4, 2, 1, 5, 3, 1, 2],
        // He gives chase, and they get away.
        &[2],
        // His six hulks make for port, then their one.
        &[1, 2, 3, 4, 5, 6, 1],
        // He is hit, and killed.
        &[6, 6, 6],
    ];
    scene(
        "1805-10-01",
        set_up,
        &edits,
        &["mixed-fleets", "single-fleets", "days-at-sea"],
        &dice.concat(),
    )
}
