//! Advice, chores and handing a seat over, by mouse.

use super::with_screen;

#[test]
fn a_player_takes_advice_hands_over_a_chore_and_then_the_seat() {
    with_screen(|screen| {
        screen.launch(&["play", "italy-1796"], 3);
        screen.click("One a side");
        screen.click("Begin");
        screen.click("Raise the curtain");
        screen.click("Advise me");
        screen.click("No, thank you");
        screen.click("Advise me");
        screen.click("Do so");
        screen.expect("Advise me");

        screen.click("Hand over");
        screen.click("Supply: depots and feeding");
        screen.click("Player 1");
        screen.click("Computer: marshal (hard)");
        screen.click("Take these seats");
        screen.expect("End land moves");
    });
}
