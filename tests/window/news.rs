//! The briefing, the gazette and the gold button's second thoughts, by mouse.

use crate::land::{GOLD, carry_on_until, press_until};
use crate::with_screen;

#[test]
fn a_player_is_briefed_reads_the_gazette_and_is_asked_before_he_gives_something_up() {
    with_screen(|screen| {
        screen.forget_settings();
        screen.launch(&["play", "italy-1796"], 3);
        screen.click("Begin");
        screen.expect("Take Mantua");
        screen.expect("Hold Mantua, Milan and Verona when the campaign ends");
        screen.click("Take command");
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
        screen.click("Watch the month");
        screen.click("To the game");
        screen.expect("October 1796");
    });
}
