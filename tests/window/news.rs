//! The briefing, the gazette, second thoughts, the courts, long marches and battle plans, by mouse.

use crate::land::{GOLD, carry_on_until, press_until};
use crate::with_screen;

#[test]
fn a_player_is_briefed_reads_the_gazette_and_is_asked_before_he_gives_something_up() {
    with_screen(|screen| {
        screen.forget_settings();
        screen.launch(&["play", "italy-1796"], 3);
        screen.click("Begin");
        screen.expect("Take Mantua");
        screen.expect("Or hold Mantua, Milan and Verona when the campaign ends");
        screen.snapshot("briefing");
        screen.click("Take command");
        screen.expect("The road to Milan is open. Wurmser, with 2 corps, is at Brixen");
        screen.click("To the map");
        screen.click("Gazette");
        screen.expect("The first gazette comes out when this turn is over");

        let through_news = [&["To the map", "Do it anyway"], &GOLD[..]].concat();
        press_until(screen, &through_news, "End builds");
        screen.click("End builds");
        screen.expect("Manpower that is not spent now is lost");
        screen.key("Return");
        screen.click("Go back");
        screen.expect("lost if not spent");
        screen.click("End builds");
        screen.click("Do it anyway");
        carry_on_until(screen, "October 1796");

        if !screen.shows("THE GAZETTE") {
            press_until(screen, &through_news, "End land moves");
            screen.click("Gazette");
        }
        screen.expect("Number 3");
        screen.click("‹ Earlier");
        screen.expect("Number 2");
        screen.snapshot("gazette");
        screen.click("Watch the month");
        screen.click("To the game");
        screen.expect("October 1796");
    });
}

#[test]
fn a_player_sounds_out_a_court_marches_for_two_months_and_sees_why_he_lost_a_battle() {
    with_screen(|screen| {
        screen.launch(&["play", "europe-1796"], 3);
        screen.click("Begin");
        screen.click("Open the diplomacy screen");
        screen.click("Prussia");
        screen.expect("An old rival");
        screen.expect("Likely to refuse: it thinks too ill of you");
        screen.snapshot("court");
        screen.click_containing("Offer Prussia an alliance");
        screen.click("Back to the map");

        screen.click("End diplomacy");
        screen.expect("Our envoy reports that it thinks too ill of you");

        let buttons = [&["Let them pass"], &GOLD[..]].concat();
        press_until(screen, &buttons, "Always keep this place");
        screen.click("Always keep this place");
        press_until(screen, &buttons, "End land moves");
        screen.snapshot("map");
        screen.click("Next army: Hoche");
        screen.expect("Hold here");
        screen.key("Escape");
        screen.click("X Corps at Lorient has not moved");
        screen.click("Hold here");
        screen.expect_gone("X Corps at Lorient has not moved");
        screen.expect("holds at Lorient");
        screen.click("Hoche at Brest has not moved");
        screen.expect("Hoche commands");
        screen.point(screen.province("Lyon"));
        screen.expect("March on Lyon: 2 months");
        screen.click_at(screen.province("Lyon"));
        screen.expect("Hoche marches to Tours");

        screen.click("Moreau at Strasbourg has not moved");
        screen.click_at(screen.province("Freiburg"));
        press_until(screen, &buttons, "Your plan");
        screen.snapshot("plans");
        screen.click("Outflank");
        screen.expect("What told for Charles: the plan (Cordon against Outflank");
        screen.key("space");
        screen.expect("The end of the battle");
        screen.snapshot("battle");
        let unasked: Vec<_> = buttons.into_iter().filter(|it| *it != "Move first").collect();
        press_until(screen, &unasked, "End land moves");
        screen.expect("Hoche marches to Lyon");
        assert!(!screen.shows("X Corps at Lorient has not moved"), "it still holds");
    });
}
