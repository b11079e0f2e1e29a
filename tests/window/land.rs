//! The land war of 1796, by mouse.

use crate::screen::Screen;
use crate::with_screen;

pub const GOLD: [&str; 12] = [
    "Carry on",
    "Raise the curtain",
    "Pay the strongest corps first",
    "End land moves",
    "End reinforcements",
    "Pay for all that you can",
    "Keep up the siege",
    "End builds",
    "End set-up",
    "End diplomacy",
    "End naval moves",
    "Move first",
];

/// Presses the gold button until this text is shown.
pub fn carry_on_until(screen: &Screen, text: &str) {
    press_until(screen, &GOLD, text);
}

pub fn press_until(screen: &Screen, buttons: &[&str], text: &str) {
    for _ in 0..200 {
        screen.settle();
        if screen.shows(text) {
            return;
        }
        let gold = buttons.iter().find(|gold| screen.shows(gold));
        screen.click_unless_gone(gold.unwrap_or_else(|| panic!("stuck at {:?}", screen.texts())));
    }
    panic!("\"{text}\" never came; on screen: {:?}", screen.texts());
}

#[test]
fn two_people_play_the_siege_of_mantua_to_its_end() {
    with_screen(|screen| {
        screen.launch(&["play", "italy-1796"], 3);
        screen.click("One a side");
        screen.click("Begin");

        carry_on_until(screen, "Wurmser at Salzburg has not moved");
        screen.click("Wurmser at Salzburg has not moved");
        screen.click("Forced march");
        screen.point(screen.province("Trent"));
        screen.expect("4 of 4 moves: mountain 2, mountain 2");
        screen.expect("Supply: Salzburg depot, 4 money");
        screen.click_at(screen.province("Trent"));
        screen.expect("Wurmser marches to Trent");
        screen.click_at(screen.province("Trent"));
        screen.click("Build depot");
        screen.click("Leave garrison");
        screen.expect("1 inf · 1 mil");
        screen.click("Transfer troops");
        screen.click("From");
        screen.click_at(screen.spots("To")[0]);
        screen.click("All that fit");
        screen.click("Transfer");
        screen.expect_gone("1 inf · 1 mil");
        screen.click("End land moves");
        screen.click("Pay 0.5");

        carry_on_until(screen, "Bonaparte at Mantua has not moved");
        screen.click("Cabinet");
        screen.expect("Home taxes");
        screen.click("Armies");
        screen.expect("Augereau’s Corps");
        assert!(!screen.shows("Melas"), "the enemy's corps are not named");
        screen.click("Back to the map");
        screen.key("Tab");
        screen.point(screen.province("Trent"));
        screen.expect("Enemy: 2 corps, strength unknown");
        screen.expect("in 10 to win");
        screen.click_at(screen.province("Trent"));
        carry_on_until(screen, "Your plan");
        screen.click("Outflank");
        carry_on_until(screen, "Your plan");
        screen.click("Hold");
        screen.expect("Bonaparte wins the battle of Trent");
        screen.expect("Round 1");

        carry_on_until(screen, "Austria: 5 infantry, 1 cavalry and 1 corps");
        screen.click("Raise Davidovich’s Corps at Salzburg");
        carry_on_until(screen, "lost if not spent");
        screen.click_at(screen.spots("+1")[0]);
        screen.expect("On order: 1 militia in October 1796");

        press_until(
            screen,
            &[&GOLD[..3], &["Pass 3 months"], &GOLD[3..]].concat(),
            "Austria wins the campaign",
        );
        screen.click("Watch it back");
        screen.key("space");
        screen.expect("Wurmser marches to Trent");
    });
}

#[test]
fn in_europe_a_player_rearranges_the_set_up_and_changes_the_maps_colours() {
    with_screen(|screen| {
        screen.launch(&["play", "europe-1796"], 1);
        screen.click("Rearrange the set-up");
        screen.click("Begin");
        screen.expect("End set-up");
        screen.click("Hoche");
        screen.click_at(screen.province("Bordeaux"));
        screen.expect("Hoche is posted to Bordeaux");

        screen.key("Home");
        let (x, y) = screen.province("Kaluga");
        let green = |screen: &Screen| screen.pixel((x + 9, y + 9));
        let political = green(screen);
        screen.click("Forage");
        screen.expect("Forage value");
        screen.until("Russia changes colour", |screen| green(screen)[0] > political[0] + 15);
    });
}
