//! A battle on the hex field and one on the players' own board, by mouse.

use std::path::Path;

use crate::screen::copy;
use crate::{edit, with_screen};

/// A great regiment at g3, two hexes from the last block of a battalion.
const BATTLE: &str = r#"name: "Bailén", about: "", date: "1808-07-19", at: "bailen",
    field: [".............", "............", ".............", "............", ".............",
        "............", ".............", "............", "............."],
    attacker: (seat: "france", banners: 1, cards: 1, leaders: [("Lasalle", "france", "g3")],
        units: [(nation: "france", kind: "guard-cavalry", at: ["g3"], blocks: 8)]),
    defender: (seat: "allies", banners: 1, cards: 1, leaders: [("Cuesta", "spain", "g5")],
        units: [(nation: "spain", kind: "line", at: ["g5"], blocks: 1)])"#;

#[test]
fn two_people_fight_on_the_screen_then_on_their_own_board_and_watch_it_back() {
    with_screen(|screen| {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        copy(&assets.join("scenarios/peninsula-1808"), &screen.path("duel"));
        let tables = std::fs::read_to_string(assets.join("rules/hex-field.ron")).unwrap();
        let (before, after) =
            (tables.split_once("cards: [").unwrap().0, tables.split_once("leader_move").unwrap().1);
        let deck = r#"(id: "forward", name: "Forward", copies: 20, orders: Any(2))"#;
        std::fs::write(
            screen.path("duel/field.ron"),
            format!("{before}cards: [{deck}], leader_move{after}"),
        )
        .unwrap();
        let battles = format!(r#"(battles: [(id: "one", {BATTLE}), (id: "two", {BATTLE})])"#);
        std::fs::write(screen.path("duel/battles.ron"), battles).unwrap();
        edit(screen, "duel/scenario.ron", "shipped:rules/hex-field.ron", "field.ron");
        edit(screen, "duel/scenario.ron", "turns: 9", "turns: 2");

        screen.launch(&["play", "duel"], 1);
        screen.click("One a side");
        screen.click("Begin");
        screen.click("Fight on screen");
        screen.click("Fight on screen");
        screen.expect("Everyone else, look away.");
        assert!(!screen.shows("Forward"), "the curtain covers the hand");
        screen.click_now("Raise the curtain");
        screen.click("Forward");

        // Each leader's tag lies behind his unit, so the two are 4.24 radii apart.
        let ((x, near), (_, far)) = (screen.spots("Lasalle")[0], screen.spots("Cuesta")[0]);
        screen.click("Lasalle");
        screen.click_at((x + (near - far) / 5, (near + far) / 2));
        screen.expect("at g3 moves to g4");
        screen.click("End moves");
        screen.point((x, far));
        screen.expect("9 dice, each hitting 3 times in 6");
        screen.expect("A further flag drives it to");
        screen.click_at((x, far));
        screen.expect("Form square");
        // A look at the hand out of turn is behind a curtain too, which rises by itself.
        screen.click("Allies: turn up your cards");
        screen.expect("Your cards turn up in");
        screen.expect("Form square");
        assert!(!screen.shows("turn up your cards"));
        screen.click("Stand");
        screen.click("Advance to g5");
        screen.expect("Bailén goes to France");
        screen.click("Carry on");

        screen.expect("3 glory");
        screen.click("Use our own board");
        screen.click_at(screen.spots("Spend")[0]);
        screen.expect("2 glory");
        screen.click_at(screen.spots("+")[0]);
        screen.click("France 1, Allies 0");
        screen.click("Carry on");
        screen.expect("The campaign goes to France");
        screen.click("Watch it back");
        (0..4).for_each(|_| screen.click("Step on"));
        screen.expect("at g3 moves to g4");
        screen.expect("night falls after");
    });
}

#[test]
fn the_computer_finishes_a_battle_and_gives_the_seat_back() {
    with_screen(|screen| {
        screen.launch(&["play", "peninsula-1808"], 1);
        screen.click("Begin");
        screen.click("Fight on screen");
        screen.click("Hand over");
        screen.click("Let the computer finish this battle");
        screen.expect("Skip ahead");
        screen.key("Return");
        screen.expect("Glory for the next battle");
        screen.click("Carry on");
        screen.expect("Hand over");
    });
}
