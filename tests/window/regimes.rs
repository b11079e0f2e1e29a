//! A regime's cards, builds and a third-party battle, by mouse.

use crate::with_screen;

#[test]
fn france_builds_declares_war_and_wins_verona_at_the_table() {
    with_screen(|screen| {
        screen.launch(&["play", "regimes-1805"], 1);
        screen.click("Begin");
        screen.click("Production");
        screen.click("Build for 100");
        screen.expect("413 in hand");
        screen.click("Cards");
        screen.click_containing("Into the Field");
        screen.click("Austria");
        screen.click_containing("Declare war on Austria");
        screen.click("Close");

        screen.click("Masséna’s X Corps faces the enemy");
        screen.point(screen.province("Verona"));
        screen.expect("Third-party battle");
        screen.click_at(screen.province("Verona"));
        screen.expect("Call off");
        screen.click("End turn");
        screen.click("Fight at the table");
        screen.click_at(screen.spots("Held the field")[0]);
        screen.click_containing("The victory was strategic");
        screen.click("Enter the result");
        // The leaders' dice are rolled before the town falls, so the preview stops short of that.
        screen.expect("France wins a strategic victory at Verona");
        assert!(!screen.shows("France takes Verona"));
        screen.click("Let it stand");
        screen.expect("France takes Verona");
    });
}
