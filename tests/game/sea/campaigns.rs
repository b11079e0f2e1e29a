//! Egypt, Ireland and Trafalgar, each played through with scripted dice.

use bivouac::internals::report;
use bivouac::internals::report::json;

use super::*;

const INTERCEPT: &str = "intercept great-britain-fleet-1";

#[test]
fn the_egyptian_expedition_takes_malta_and_alexandria_and_nelson_finds_its_fleet() {
    let mut play = Play(scenes::egypt());
    let embark = |play: &mut Play| {
        ["france-1", "napoleon"].map(|it| _ = play.order(FRANCE, &format!("embark {it} {F1}")))
    };
    play.at_sea(BRITAIN, &format!("engage {B1} always"))
        .order(BRITAIN, &format!("sail {B1} sardinian-sea"));
    embark(play.at_sea(FRANCE, &format!("engage {F1} never")));
    play.order(FRANCE, &format!("sail {F1} strait-of-sicily"));
    play.until(FRANCE, Question::Move).order(FRANCE, "move france-1 napoleon malta");

    play.at_sea(BRITAIN, &format!("sail {B1} strait-of-sicily attack"))
        .assert_told("Nelson searches in vain");
    embark(play.at_sea(FRANCE, &format!("sail {F1} malta")));
    play.order(FRANCE, &format!("sail {F1} egyptian-coast"));
    play.until(FRANCE, Question::Move).order(FRANCE, "move france-1 napoleon alexandria");

    play.at_sea(BRITAIN, &format!("sail {B1} egyptian-coast attack"));
    assert_eq!(play.losses(), [1, 4]);
    play.assert_told("Nelson wins the battle of the Egyptian Coast");
    assert_eq!(
        ["napoleon", B1].map(|it| play.berth(it)),
        ["at Alexandria", "in the Egyptian Coast"]
    );
    assert!(play.berth(F1).starts_with("at "));
    let log = play.read(|board| {
        play.news(Viewer::Public).iter().map(|it| json::log_line(board, 0, it)).collect::<Vec<_>>()
    });
    let count = |kind: &str| log.iter().filter(|line| line["kind"] == kind).count();
    assert_eq!(["interception", "naval_finding", "naval_battle"].map(count), [5, 2, 1]);
    let battle = log.iter().find(|line| line["kind"] == "naval_battle").unwrap();
    assert_eq!(
        (battle["winner"].as_str(), battle["rolls"].as_array().unwrap().len()),
        (Some(BRITAIN), 13)
    );
}

#[test]
fn a_gale_lets_hoche_out_of_brest_and_the_irish_rise_for_him() {
    let mut play = Play(scenes::ireland());
    play.at_sea(BRITAIN, &format!("sail {B1} off:brest")).order(FRANCE, "pass");
    play.at_sea(FRANCE, "gale brest english-channel");
    play.order(FRANCE, &format!("embark france-1 {F1}"))
        .order(FRANCE, &format!("embark hoche {F1}"));
    play.order(FRANCE, &format!("sail {F1} celtic-sea"))
        .order(BRITAIN, INTERCEPT)
        .order(BRITAIN, INTERCEPT);
    play.until(FRANCE, Question::Move)
        .order(FRANCE, "move france-1 hoche bantry")
        .assert_in("hoche", "bantry");
    assert_eq!(play.troops("france-1"), "7 inf · 4 mil");
}

#[test]
fn nelson_beats_the_combined_fleet_off_cadiz_and_is_killed() {
    let mut play = Play(scenes::trafalgar());
    play.at_sea(SPAIN, &format!("ships spain-fleet-1 {F1} 15"));
    play.at_sea(FRANCE, &format!("sail {F1} alboran-sea")).order(BRITAIN, INTERCEPT);
    play.order(BRITAIN, "contest")
        .order(FRANCE, "withdraw")
        .order(BRITAIN, "haven gibraltar")
        .order(FRANCE, "haven cadiz");
    assert_eq!(play.losses(), [1, 7]);
    assert_eq!(
        play.read(|board| report::naval::manifest(board, board.find::<Fleet>(F1).unwrap())),
        "26 ships, 12 of them Spanish"
    );
    assert_eq!(
        ["great-britain-hulks-gibraltar", "spain-hulks-cadiz"].map(|it| play.troops(it)),
        ["6 hulks", "1 hulk"]
    );
    assert_eq!([F1, "nelson"].map(|it| play.berth(it)), ["at Cádiz", "gone"]);
    play.assert_told("Nelson is dead");
}
