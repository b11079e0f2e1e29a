//! Designing a scenario by mouse, beside a text editor, and playing it from there.

use crate::screen::Screen;
use crate::{edit, with_screen};

/// Waits until a file has some text, and the map has followed it.
#[track_caller]
fn saved(screen: &Screen, file: &str, text: &str) {
    let has = |screen: &Screen| std::fs::read_to_string(screen.path(file)).unwrap().contains(text);
    screen.until(&format!("{file} has {text}"), has);
    screen.settle();
}

#[test]
fn a_designer_adds_a_town_to_the_danube_and_plays_a_forced_march_through_it() {
    const MAP: &str = "duel/map/map.ron";
    with_screen(|screen| {
        let example = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples/danube-1809");
        crate::screen::copy(example.as_ref(), &screen.path("duel"));
        screen.launch(&["edit", "duel"], 1);
        screen.click("New province");
        let (x, y) = screen.province("Freising");
        screen.click_at((x, y - 45));
        screen.expect("Its name");
        screen.write("Mainburg");
        screen.key("Return");
        screen.expect("no road leads from \"donauworth\" to \"mainburg\"");

        screen.click("Links");
        for end in ["Abensberg", "Freising"] {
            screen.click_at(screen.province("Mainburg"));
            screen.click_at(screen.province(end));
            saved(screen, MAP, &format!("(\"mainburg\", \"{}\")", end.to_lowercase()));
        }
        screen.expect("Saved, with no faults.");
        screen.click("Paint");
        screen.click("France");
        screen.drag(screen.province("Mainburg"), screen.province("Freising"));
        saved(screen, "duel/scenario.ron", "\"mainburg\", \"freising\"]");
        screen.click("Undo");
        saved(screen, "duel/scenario.ron", "\"neumarkt\"]");

        edit(screen, MAP, "name: \"Mainburg\"", "name: \"Au\"");
        screen.expect_gone("Mainburg");
        screen.click("Places");
        let (x, y) = screen.province("Au");
        screen.drag((x, y), (x - 20, y));
        screen.until("the town has moved", |it| (it.province("Au").0 - (x - 20)).abs() <= 1);
        screen.click("Shapes");
        screen.click("Give it corners to drag");
        saved(screen, MAP, "outline: [[");

        screen.click("Forces");
        screen.click_at(screen.province("Hemau"));
        screen.click("Infantry");
        screen.click_at(screen.province("Au"));
        saved(screen, "duel/forces.ron", "(\"infantry\", \"mainburg\")");
        screen.click("Values");
        screen.click("10");
        ["End", "BackSpace", "BackSpace"].into_iter().for_each(|key| screen.key(key));
        screen.write("2");
        screen.key("Return");
        saved(screen, "duel/scenario.ron", "turns: 2,");

        screen.click("Balance");
        screen.expect("40 of 40 games");
        screen.expect("always 2");
        screen.click("Close");
        screen.click("Play");
        screen.click("No orders yet at Regensburg");
        screen.point(screen.province("Freising"));
        screen.expect("A forced march for I Corps");
        screen.click_at(screen.province("Freising"));
        screen.click("Seal the orders");
        screen.expect("France’s I Corps marches to Freising");
        screen.expect("France’s I Corps is worn by its forced march");
        screen.click("Menu");
        screen.click("Leave the game");
        screen.expect("Saved, with no faults.");
    });
}
