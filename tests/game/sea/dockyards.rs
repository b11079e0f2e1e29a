//! Building, fitting out, rot, upkeep, and ships out of commission or under another flag.

use bivouac::internals::report;
use bivouac::internals::report::forces::factors;

use super::*;

const BREST: &str = r#"Fleet("brest", 20), Hulks("brest", 3)"#;
const YARD: &str = "france-hulks-brest";

fn builds(french: &str, options: &[&str]) -> Play {
    let mut play = begin(&navies(french, ""), 1, options);
    play.until(FRANCE, Question::Builds);
    play
}

#[test]
fn ships_hulks_and_refits_cost_their_price_and_come_after_their_months() {
    let mut play = builds(BREST, &["no-prizes"]);
    let before = play.money(FRANCE);
    assert_eq!(
        play.refusal(FRANCE, "buy france ship 1"),
        "Name a port for ships, hulks and refits, and for nothing else"
    );
    assert_eq!(
        play.refusal(FRANCE, "buy france ship 1 genoa"),
        "Genoa is not an open home port of France"
    );
    for work in ["ship 1", "hulk 4", "refit 2"] {
        play.order(FRANCE, &format!("buy france {work} brest"));
    }
    assert_eq!(
        play.refusal(FRANCE, "buy france refit 2 brest"),
        "There are not that many idle hulks in Brest"
    );
    assert_eq!(before - play.money(FRANCE), 10.0 + 24.0 + 8.0);
    let afloat = ["1797-02", "1797-03", "1797-05", "1797-06", "1797-08", "1797-09"].map(|month| {
        play.until_month(month).until(FRANCE, Question::Sail);
        format!("{}, {}", play.troops(F1), play.troops(YARD))
    });
    assert_eq!(
        afloat,
        [
            "20 ships, 3 hulks",
            "22 ships, 1 hulk",
            "22 ships, 1 hulk",
            "22 ships, 5 hulks",
            "22 ships, 5 hulks",
            "23 ships, 5 hulks"
        ]
    );
}

#[test]
fn without_the_option_hulks_are_neither_built_nor_fitted_out() {
    let mut play = builds(BREST, &["no-refits"]);
    for work in ["hulk", "refit"] {
        assert_eq!(
            play.refusal(FRANCE, &format!("buy france {work} 1 brest")),
            "That army has no place for those"
        );
    }
}

#[test]
fn work_in_a_dockyard_is_announced_only_when_every_power_has_built() {
    let mut play = builds(BREST, &[]);
    play.order(FRANCE, "buy france hulk 2 toulon").until(BRITAIN, Question::Builds);
    let known = |play: &Play| {
        bivouac::internals::report::json::position("", &play.view(BRITAIN), None)["powers"][0]["builds"]
            .to_string()
    };
    assert_eq!(known(&play), "[]");
    play.until_month("1796-10");
    assert_eq!(known(&play), r#"[{"due":"1797-06","what":"hulk","count":2,"port":"toulon"}]"#);
    assert!(
        play.log(Viewer::Public)
            .contains(&"France starts work on 2 hulks at Toulon. Ready in June 1797.".into())
    );
}

#[test]
fn an_idle_hulk_rots_on_a_six_in_december_and_only_under_the_option() {
    for (options, left) in [(&[][..], "2 hulks"), (&["no-prizes"], "3 hulks")] {
        let mut play = builds(BREST, options);
        play.order(FRANCE, "buy france refit 1 brest").until_month("1796-12");
        assert_eq!(play.troops(YARD), "3 hulks");
        assert_eq!(play.dice(&[6, 5, 6]).until_month("1797-01").troops(YARD), left);
    }
}

#[test]
fn work_in_a_port_that_has_fallen_is_lost() {
    let french = r#"Building("toulon", "1796-07", Troops(Ship), 2)"#;
    let play = begin(&navies(french, r#"Garrisons(["toulon"], (infantry: 1))"#), 1, &[])
        .until_month("1796-08")
        .log(Viewer::Public);
    assert!(play.contains(&"France loses its work on 2 ships at Toulon.".into()));
}

#[test]
fn new_ships_with_no_fleet_are_hulked_unless_they_may_be_laid_up() {
    let draft = navies(r#"Building("brest", "1796-07", Troops(Ship), 2)"#, "");
    for (options, left) in [(&[][..], "2 hulks"), (&["laid-up-ships"], "2 ships")] {
        assert_eq!(begin(&draft, 1, options).until_month("1796-08").troops(YARD), left);
    }
}

#[test]
fn a_fleet_is_laid_up_under_the_option_and_commissioned_again_with_a_new_counter() {
    let lay_up = format!("lay-up {F1} 20");
    let mut play = begin(&navies(BREST, ""), 1, &[]);
    assert_eq!(
        play.until(FRANCE, Question::Sail).refusal(FRANCE, &lay_up),
        "That takes an option which is off in this game"
    );
    let mut play = begin(&navies(BREST, ""), 1, &["laid-up-ships"]);
    play.at_sea(FRANCE, &lay_up);
    assert_eq!([F1, YARD].map(|it| play.troops(it)), ["", "20 ships · 3 hulks"]);
    play.until(FRANCE, Question::Builds);
    assert_eq!(
        play.refusal(FRANCE, "buy france fleet 7"),
        "The nation has no more such counters to raise"
    );
    play.order(FRANCE, "buy france fleet 1").at_sea(FRANCE, "commission france brest");
    assert_eq!([F1, YARD].map(|it| play.troops(it)), ["20 ships", "3 hulks"]);
    assert!(play.refusal(FRANCE, "commission france brest").starts_with("No fleet is ready"));
}

#[test]
fn ships_are_cut_down_only_under_the_option() {
    let order = format!("hulk {F1} 5");
    begin(&navies(BREST, ""), 1, &[]).until(FRANCE, Question::Sail).refusal(FRANCE, &order);
    let mut play = begin(&navies(BREST, ""), 1, &["hulking"]);
    play.at_sea(FRANCE, &order);
    assert_eq!([F1, YARD].map(|it| play.troops(it)), ["15 ships", "8 hulks"]);
}

#[test]
fn a_fleet_at_sea_costs_five_and_its_pay_and_if_unpaid_is_laid_up_in_the_nearest_port() {
    let draft = navies(r#"Fleet("brest", 20)"#, r#"Garrisons(["paris"], (infantry: 1))"#);
    for (money, options, fleet, yard) in [
        (8, &[][..], "20 ships", ""),
        (7, &[], "", "20 hulks"),
        (7, &["laid-up-ships"], "", "20 ships"),
    ] {
        let mut play = begin(&draft.clone().with_french_money(money), 1, options);
        play.at_sea(FRANCE, &format!("sail {F1} gulf-of-lion")).until_month("1796-10");
        let laid_up = play.read(|board| {
            board.ids::<Yard>().map(|it| factors::brief(board.troops(it))).collect::<String>()
        });
        assert_eq!(
            (&*play.troops(F1), &*laid_up, play.money(FRANCE)),
            (fleet, yard, f64::from(money % 8))
        );
    }
}

#[test]
fn nations_share_a_fleet_only_under_the_option_and_each_can_take_its_own_back() {
    let draft =
        staged(&[(FRANCE, r#"Fleet("cadiz", 18)"#), (SPAIN, r#"Fleet("cadiz", 15)"#)]).with_spain();
    let lend = format!("ships spain-fleet-1 {F1} 10");
    let mut play = begin(&draft, 1, &[]);
    assert_eq!(
        play.until(SPAIN, Question::Sail).refusal(SPAIN, &lend),
        "Two nations’ ships cannot share a fleet in this game"
    );
    let mut play = begin(&draft, 1, &["mixed-fleets"]);
    play.at_sea(SPAIN, &lend);
    assert_eq!(
        play.refusal(SPAIN, &format!("ships {F1} spain-fleet-1 11")),
        "You have not that many ships there"
    );
    play.order(SPAIN, &format!("ships {F1} spain-fleet-1 4"));
    assert_eq!(
        play.read(|board| report::naval::manifest(board, board.find::<Fleet>(F1).unwrap())),
        "24 ships, 6 of them Spanish"
    );
}

#[test]
fn a_power_may_form_more_fleets_as_it_sets_up() {
    let mut play = begin(&europe(), 1, &["free-set-up"]);
    assert_eq!(
        play.refusal(FRANCE, "commission france toulon"),
        "The set-up does not allow that at Toulon"
    );
    play.order(FRANCE, "commission france brest")
        .order(FRANCE, "transfer france-fleet-2 france-fleet-5 ship=9")
        .order(FRANCE, "place france-fleet-5 cherbourg");
    assert_eq!(
        (play.troops("france-fleet-5"), play.berth("france-fleet-5")),
        ("10 ships".into(), "at Cherbourg".into())
    );
}

/// France stands in Lisbon, and so conquers Portugal at the end of August.
fn lisbon(options: &[&str], blockaded: bool) -> Play {
    let french = r#"Corps("I Corps", "coimbra", (infantry: 15)), Fleet("brest", 20)"#;
    let draft = staged(&[(FRANCE, french), ("portugal", r#"Fleet("lisbon", 9)"#)]).edit(
        "scenario.ron",
        "free_states: [",
        r#"free_states: [("great-britain", ["portugal"]), "#,
    );
    let mut play = begin(&draft, 1, options);
    if blockaded {
        play.unopposed(BRITAIN, "sail portugal-fleet-1 ushant", &[]).unopposed(
            FRANCE,
            &format!("sail {F1} off:lisbon"),
            &[],
        );
    }
    play.until(FRANCE, Question::Move).order(FRANCE, "move france-1 lisbon");
    play.until_month("1796-09");
    play
}

#[test]
fn portugals_fleet_flees_to_brazil_and_half_of_it_serves_britain_six_months_later() {
    let mut play = lisbon(&["brazil"], false);
    play.assert_told("The Portuguese government sails for Brazil");
    assert_eq!(
        play.until_month("1797-01").until(FRANCE, Question::Sail).berth("portugal-fleet-1"),
        "gone"
    );
    play.until_month("1797-02").until(BRITAIN, Question::Sail);
    assert_eq!(play.troops("portugal-fleet-1"), "4 ships");
    play.unopposed(BRITAIN, "sail portugal-fleet-1 dogger-bank", &[]);
}

#[test]
fn without_the_option_or_with_lisbon_blockaded_it_passes_to_the_conqueror() {
    for mut play in [lisbon(&[], false), lisbon(&["brazil"], true)] {
        assert!(!play.told("Brazil"));
        play.at_sea(FRANCE, "sail portugal-fleet-1 gulf-of-cadiz");
    }
}
