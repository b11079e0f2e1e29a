//! Named units under written orders, by mouse.

use crate::with_screen;

#[test]
fn napoleon_writes_his_orders_and_brings_zieten_to_battle_at_charleroi() {
    with_screen(|screen| {
        screen.launch(&["play", "waterloo-1815"], 1);
        screen.click("One a seat");
        screen.click("Begin");

        screen.click("Raise the curtain");
        screen.click("No orders yet at Beaumont");
        screen.point(screen.province("Charleroi"));
        screen.expect("Attack Charleroi");
        screen.click_at(screen.province("Charleroi"));
        screen.expect("Convoy to Charleroi");
        for is_last in [false, false, true] {
            screen.click("Hold the rest");
            screen.click("Seal the orders");
            if !is_last {
                screen.click("Raise the curtain");
            }
        }
        screen.expect("The battle of Charleroi");
    });
}
