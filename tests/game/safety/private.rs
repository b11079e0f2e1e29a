//! Gauges and triggers' news that only one side may know.

use bivouac::internals::model::*;
use bivouac::internals::scenario::Origin;
use serde_json::Value;

use super::*;
use crate::land::begin;

fn example(id: &str) -> Draft {
    Draft(Origin::Shipped(id.into()).read().unwrap())
}

fn with_triggers(draft: Draft, triggers: &str) -> Draft {
    draft.edit("scenario.ron", "triggers: [", &format!("triggers: [{triggers},"))
}

/// The things in one of `show`'s lists whose gauges a seat is shown, each by one of its fields.
fn gauged(play: &Play, seat: &str, list: &str, field: &str) -> Vec<Value> {
    let shown = Shell::holding(play).show(&format!("--seat {seat}"));
    let all = shown[list].as_array().unwrap().iter().filter(|it| !it["gauges"].is_null());
    let mut fields: Vec<_> = all.map(|it| it[field].clone()).collect();
    fields.dedup();
    fields
}

fn hears(play: &Play, seat: &str, line: &str) -> bool {
    play.log(Viewer::Seat(play.seat(seat))).iter().any(|it| it.contains(line))
}

#[test]
fn a_hidden_corps_gauges_and_news_are_hidden_with_it() {
    let tiring = r#"(id: "tire", on: EachCorps, when: Of("austria"), text: "{corps} is footsore",
        then: [Set("fatigue", 4)])"#;
    let open = with_triggers(example("danube-1809"), tiring);
    let mut play = begin(&open, 1, &[]);
    assert_eq!(gauged(play.seal(), "france", "pieces", "seat"), ["france", "austria"]);
    assert!(hears(&play, "france", "is footsore"));

    let mut play =
        begin(&open.edit("scenario.ron", "rules: [", "rules: [HiddenStrength, "), 1, &[]);
    assert_eq!(gauged(play.seal(), "france", "pieces", "seat"), ["france"]);
    assert!(hears(&play, "austria", "is footsore") && !hears(&play, "france", "is footsore"));
    let view = play.view("france");
    assert!(view.board().ids::<Readings>().all(|id| view.board().has::<Blocks>(id.into())));
}

fn private_will() -> Draft {
    example("finland-1808").edit("scenario.ron", "of: Power,", "of: Power, private: true,")
}

#[test]
fn a_private_gauge_and_a_private_triggers_lines_go_to_one_side() {
    let plot = r#"(id: "plot", private: true, text: "A plot is hatched",
        then: [For("sweden", [Tell("The court is uneasy"), Set("will", 3)])])"#;
    let mut play = begin(&with_triggers(private_will(), plot), 1, &[]);
    play.seal();
    for seat in ["sweden", "russia"] {
        assert_eq!(gauged(&play, seat, "powers", "id"), [seat]);
        assert_eq!(hears(&play, seat, "The court is uneasy"), seat == "sweden");
        assert!(!hears(&play, seat, "A plot is hatched"));
    }
    play.assert_told("A plot is hatched");
}

#[test]
fn an_offer_cannot_hang_on_anothers_private_gauge() {
    let offer = r#"(id: "offer", text: "Press on", offered_to: "russia",
        when: For("sweden", AtLeast(Gauge("will"), 5)))"#;
    let faults = with_triggers(private_will(), offer).check().unwrap_err().to_string();
    assert!(faults.contains("the only private gauges that an offer can test"), "{faults}");
}
