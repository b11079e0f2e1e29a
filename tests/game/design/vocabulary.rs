//! Conditions and effects that the examples do not use.

use bivouac::internals::model::*;

use super::examples::staged;
use super::shipped;
use crate::land::begin;
use crate::support::Play;

/// Finland with these triggers in place of its own.
fn with(triggers: &str, corps: [&str; 2]) -> Play {
    let draft = staged("finland-1808", corps);
    let root = draft.text("scenario.ron").split("triggers: [").next().unwrap().to_owned();
    begin(
        &draft.put("scenario.ron", format!("{root} triggers: [{triggers}])")),
        1,
        &["no-table-battles"],
    )
}

fn score(play: &Play, power: &str) -> u32 {
    play.read(|board| board.the::<Score>(board.find::<Power>(power).unwrap()).0.0)
}

#[test]
fn each_condition_picks_the_corps_that_it_should() {
    // The Swedish division holds Åbo, the Russian has marched to Alavo, and the fleet is at sea.
    for (when, wanted) in [
        (r#"Of("russia")"#, "Alavo"),
        (r#"In(["abo", "vasa"])"#, "Åbo"),
        ("On(Forest)", "Alavo"),
        ("Friendly", "Åbo Alavo"),
        (r#"Has("ship")"#, "Åland Sea"),
        ("Marched", "Alavo"),
        ("AtLeast(Strength, 5)", "Åbo Alavo"),
        ("AtLeast(Spires, 3)", "Åbo"),
        ("AtLeast(Holdings, 11)", "Åbo Åland Sea"),
        ("AtLeast(Points, 11)", "Åbo Åland Sea"),
        ("AtLeast(Fortress, 1)", ""),
        ("AtLeast(Turn, 2)", ""),
        (r#"At("abo", Friendly)"#, "Åbo Åland Sea"),
        (r#"Holds("russia", "alavo")"#, "Åbo Åland Sea Alavo"),
    ] {
        let trigger = format!(r#"(id: "t", on: EachCorps, when: {when}, text: "@{{place}}")"#);
        let mut play = with(&trigger, ["division abo fleet aland-sea", "division kuopio"]);
        let log = play.day(&["move russia-i-corps alavo"], &[]).log(Viewer::Public);
        let places: Vec<_> =
            log.iter().filter_map(|line| line.strip_prefix('@')?.strip_suffix('.')).collect();
        assert_eq!(places.join(" "), wanted, "{when}");
    }
}

#[test]
fn a_trigger_raises_corps_stocks_a_town_takes_it_and_awards_points_once() {
    let effects = r#"Raise("division"), Raise("fleet"), Stock(3), Take, Award(5)"#;
    let mut play =
        with(&format!(r#"(id: "t", then: [For("russia", [At("vasa", [{effects}])])])"#), ["", ""]);
    play.day(&[], &[]).day(&[], &[]).assert_in("russia-i-corps", "vasa");
    play.assert_in("russia-i-fleet", "gulf-of-bothnia");
    assert_eq!((play.place("russia-ii-corps"), play.stock("russia", "vasa").points), (None, 1));
    assert_eq!((play.owner("vasa"), score(&play, "russia")), ("russia".into(), 10 + 2 + 5));
}

#[test]
fn a_gauge_keeps_within_its_bounds_and_a_later_trigger_sees_an_earlier_ones_work() {
    let triggers = r#"(id: "a", on: EachPower, then: [If(when: Of("sweden"), then: [Set("will", 99)], otherwise: [Add(gauge: "will", by: -99)])]),
        (id: "b", on: EachPower, when: AtLeast(Gauge("will"), 12), text: "{power} is eager")"#;
    let mut play = with(triggers, ["", ""]);
    play.day(&[], &[]);
    assert_eq!([play.gauge("will", "sweden"), play.gauge("will", "russia")], [12, 0]);
    assert!(play.told("Sweden is eager") && !play.told("Russia is eager"));
}

#[test]
fn a_battle_and_a_capture_raise_their_moments_in_turn() {
    let triggers = ["Victory", "Defeat", "Battle", "Capture", "Loss"].map(|on| {
        format!(r#"(id: "{}", on: {on}, text: "@{on} {{power}} {{place}}"),"#, on.to_lowercase())
    });
    let mut play = with(&triggers.concat(), ["division helsingfors", "division fredrikshamn"]);
    let log = play
        .day(&["hold sweden-i-corps", "move russia-i-corps helsingfors"], &[1, 6, 1])
        .log(Viewer::Public);
    let told: Vec<_> = log
        .iter()
        .filter_map(|line| line.strip_prefix('@')?.strip_suffix(" Helsingfors."))
        .collect();
    assert_eq!(
        told,
        [
            "Victory Russia",
            "Defeat Sweden",
            "Battle Russia",
            "Battle Sweden",
            "Capture Russia",
            "Loss Sweden"
        ]
    );
}

#[test]
fn a_corps_that_wastes_below_its_least_is_broken_up() {
    let mut play = with(
        r#"(id: "t", on: EachCorps, then: [Lose(2), Lose(2), Lose(2)])"#,
        ["division abo", ""],
    );
    assert_eq!(play.day(&[], &[]).place("sweden-i-corps"), None);
}

#[test]
fn gauges_and_triggers_mix_with_the_stages_of_other_kinds_of_campaign() {
    let more = r#"gauges: [(id: "unrest", name: "unrest", of: Power, most: 99)],
        triggers: [(id: "billets", on: EachCorps, when: Of("france"), then: [Add(gauge: "unrest", by: 1)])],
        victory: [When(side: "SIDE", text: "Tire the country", when: For("france", AtLeast(Gauge("unrest"), 1))),"#;
    for (id, side) in
        [("france-1813", "empire"), ("italy-1796", "france"), ("regimes-1805", "france")]
    {
        let draft = shipped(id).edit("scenario.ron", "victory: [", &more.replace("SIDE", side));
        let play = begin(
            &draft.edit("scenario.ron", "sequence: [", "sequence: [History, Victory,"),
            1,
            &[],
        );
        let corps =
            play.read(|board| board.owned::<Corps>(board.find::<Power>("france").unwrap()).count());
        assert!(corps > 0 && play.gauge("unrest", "france") == corps as i16, "{id}");
        assert!(
            play.read(|board| matches!(board.global(), Outcome::Won(_, Goal::When { .. }))),
            "{id}"
        );
    }
}
