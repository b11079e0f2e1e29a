//! The page that a seat begins with.

use bivouac::internals::report::aims::{aims, perils};
use bivouac::internals::scenario::{Origin, Scenario, Settings, shipped_ids};

use super::*;

#[test]
fn every_seat_of_every_shipped_campaign_has_a_briefing_and_an_aim() {
    for id in shipped_ids() {
        let scenario = Scenario::load(&Origin::Shipped(id.into())).unwrap();
        let view = scenario.start(1, &Settings::new()).unwrap().view(Viewer::Public);
        let board = view.board();
        for (seat, Seat { side, .. }) in board.all::<Seat>() {
            let slug = board.slug(seat);
            assert_ne!(scenario.briefing(slug).1, scenario.about, "{slug} in {id}");
            assert!(!aims(board, *side).is_empty(), "{slug} in {id}");
        }
    }
}

#[test]
fn a_seat_has_its_own_briefing_or_else_the_one_for_all() {
    let scenario = Draft::shipped().check().unwrap();
    let titles = ["france-south", "bavaria"].map(|seat| scenario.briefing(seat).0.to_string());
    assert_eq!(titles, ["The country in danger", "On to Paris"]);
}

#[test]
fn a_briefing_for_an_unknown_seat_is_a_fault() {
    let draft = Draft::shipped().edit(
        "scenario.ron",
        r#"(seats: ["france-east", "france-south"], title"#,
        r#"(seats: ["france-est"], title"#,
    );
    let faults = draft.check().err().unwrap().to_string();
    assert!(faults.contains("did you mean \"france-east\"?"), "{faults}");
}

#[test]
fn a_side_is_told_how_it_would_lose() {
    let scenario = Scenario::load(&Origin::Shipped("france-1813".into())).unwrap();
    let view = scenario.start(1, &Settings::new()).unwrap().view(Viewer::Public);
    let board = view.board();
    let france = board.the::<Seat>(board.find::<Seat>("france-east").unwrap()).side;
    let (enemy, aims) = perils(board, france).unwrap();
    assert_eq!(enemy, "the Coalition");
    assert!(aims.iter().any(|aim| aim.text.contains("each 245 campaign points")), "{aims:?}");
}

#[test]
fn a_town_is_counted_for_whoever_would_hold_it_as_the_month_ends() {
    let italy = Scenario::load(&Origin::Shipped("italy-1796".into())).unwrap();
    let mut play = Play(italy.start(1, &Settings::new()).unwrap());
    let progress = |play: &Play| {
        play.read(|board| aims(board, board.find::<Side>(FRANCE).unwrap())[0].progress.clone())
    };
    assert_eq!(progress(play.until(FRANCE, Question::Move)), "1 of 4 held");
    assert_eq!(progress(play.order(FRANCE, "move france-1 verona")), "2 of 4 held");
}
