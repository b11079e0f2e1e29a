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

/// Types over all that a field holds.
fn retype(screen: &Screen, old: &str, new: &str) {
    screen.click(old);
    screen.write(new);
    screen.key("Return");
}

/// Picks a word from a list that drops down, which is too long to show at once.
fn pick(screen: &Screen, list: &str, word: &str) {
    screen.click(list);
    screen.expect("Type to find");
    screen.write(&word.to_lowercase());
    screen.click(word);
}

#[test]
fn a_newcomer_makes_a_campaign_of_three_powers_by_mouse_and_meets_his_own_rule_in_play() {
    let file = |name: &str| format!("bivouac/scenarios/saxony/{name}");
    with_screen(|screen| {
        screen.launch(&[], 1);
        screen.click("New campaign");
        screen.expect("Drag a box on the map.");
        screen.settle();
        screen.drag((850, 235), (965, 305));
        screen.click("Next");
        screen.expect("roads are proposed");
        screen.click("Next");
        screen.click("Fog of war");
        screen.click("Next");
        screen.click("Add a side");
        for (colour, name) in [("Blue", "Prussia"), ("Red", "Saxony"), ("Green", "Austria")] {
            retype(screen, colour, name);
        }
        retype(screen, "My campaign", "Saxony");
        screen.click("Open it in the editor");
        screen.expect("Saved, with no faults.");

        screen.click("Links");
        screen.click_at(screen.province("Leipzig"));
        screen.click_at(screen.province("Cottbus"));
        saved(screen, &file("map/map.ron"), "(\"leipzig\", \"cottbus\")");

        screen.click("Forces");
        screen.click_at(screen.province("Eger"));
        screen.click("I Corps (Austria)");
        screen.point((930, 420));
        (0..12).for_each(|_| screen.wheel_down());
        screen.click("1st Division");
        screen.settle();
        (0..12).for_each(|_| screen.wheel_up());
        retype(screen, "1st Division", "Deutschmeister");
        saved(screen, &file("forces.ron"), "(name: \"Deutschmeister\", arm: Infantry");

        for button in ["Campaign", "Own rules", "+ Triggers", "+ Text", "+ On", "+ When", "+ Then"]
        {
            screen.click(button);
        }
        retype(screen, "Some words", "{corps} leaves stragglers");
        pick(screen, "History", "Each corps");
        screen.click_at(screen.spots("Always")[0]);
        screen.write("marched");
        screen.click("Marched");
        pick(screen, "Add an effect", "Lose");
        saved(screen, &file("scenario.ron"), "on: EachCorps, when: Marched, then: [Lose(1)]");

        screen.click("Balance");
        screen.expect("40 of 40 games");
        screen.click("Close");
        screen.click("Play");
        screen.click("No orders yet at Wolfsburg");
        screen.click_at(screen.province("Magdeburg"));
        screen.click("Seal the orders");
        screen.expect("I Corps leaves stragglers");
    });
}

#[test]
fn a_designer_adds_a_town_to_the_danube_and_plays_a_forced_march_through_it() {
    const MAP: &str = "duel/map/map.ron";
    with_screen(|screen| {
        let example = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/examples/danube-1809");
        crate::screen::copy(example.as_ref(), &screen.path("duel"));
        screen.launch(&["edit", "duel"], 1);
        screen.click("New town");
        let (x, y) = screen.province("Freising");
        screen.click_at((x, y - 45));
        screen.expect("Its name");
        screen.write("Mainburg");
        screen.key("Return");
        screen.expect("No road leads from \"donauworth\" to \"mainburg\"");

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
        screen.click("Campaign");
        screen.point((760, 420));
        (0..6).for_each(|_| screen.wheel_down());
        retype(screen, "10", "2");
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
