//! The real window, driven by mouse and keys under Xvfb. `cargo test --test window`

mod clubs;
mod computer;
mod desk;
mod editor;
mod keeping;
mod land;
mod newcomer;
mod news;
mod playback;
mod politics;
mod regimes;
#[path = "../scenes/mod.rs"]
mod scenes;
mod screen;
mod sea;
mod tactics;
mod waterloo;

use std::path::Path;
use std::sync::Mutex;

use bivouac::internals::engine::Record;
use bivouac::internals::model::*;
use bivouac::internals::scenario::{self, Origin, Scenario, Settings};

use crate::screen::{Screen, copy};

/// Software rendering wants every core, so the tests take turns.
static DISPLAY: Mutex<()> = Mutex::new(());

fn with_screen(test: impl FnOnce(&mut Screen)) {
    let _turn = DISPLAY.lock();
    test(&mut Screen::new());
}

/// Yorck and Blücher in the Rhineland, facing Ney in Lorraine.
const FORCES: &str = r#"(
leaders: [(id: "blucher", name: "Blücher", seat: "prussia", at: "rhineland", orders: 20)],
commands: [
    (id: "yorck", name: "I Corps", commander: "Yorck", rating: 100, seat: "prussia", at: "rhineland", units: [
        (name: "Musketeers", arm: Infantry, figures: 12, grade: "line", ace: 10),
    ]),
    (id: "ney", name: "III Corps", commander: "Ney", rating: 100, seat: "france-east", at: "lorraine", units: [
        (name: "Fusiliers", arm: Infantry, figures: 12, grade: "line", ace: 12),
        (name: "Sappers", arm: Engineers, figures: 4, grade: "line", ace: 12),
    ]),
])"#;

/// Writes a small scenario, and returns a seed that gives Prussia its first card.
fn duel(screen: &Screen) -> u64 {
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/scenarios/france-1813"),
        &screen.path("duel"),
    );
    std::fs::write(screen.path("duel/forces.ron"), FORCES).unwrap();
    let scenario = Scenario::load(&Origin::File(screen.path("duel/scenario.ron"))).unwrap();
    let prussia_first = |seed: &u64| {
        let view = scenario.start(*seed, &Settings::new()).unwrap().view(Viewer::Umpire);
        view.board().slug(view.prompt().unwrap().0) == "prussia"
    };
    (0..).find(prussia_first).unwrap()
}

/// Saves an edit as many editors do: to another file, renamed over the first.
fn edit(screen: &Screen, file: &str, old: &str, new: &str) {
    let text = std::fs::read_to_string(screen.path(file)).unwrap();
    assert!(text.contains(old));
    std::fs::write(screen.path("duel/.swap"), text.replacen(old, new, 1)).unwrap();
    std::fs::rename(screen.path("duel/.swap"), screen.path(file)).unwrap();
}

#[test]
fn two_people_move_fight_at_the_table_save_load_and_watch() {
    with_screen(|screen| {
        let seed = duel(screen);
        screen.launch(&["play", "duel"], seed);
        screen.click("One a side");
        screen.click("Begin");

        // A ride, taken back, given again and taken back.
        screen.click("Blücher");
        screen.click_at(screen.province("Swabia"));
        screen.expect("Blücher rides to Swabia");
        screen.key("ctrl+z");
        screen.expect_gone("Blücher rides to Swabia");
        screen.key("ctrl+y");
        screen.expect("Blücher rides to Swabia");
        screen.click("Undo");
        screen.expect_gone("Blücher rides to Swabia");

        screen.key("Tab");
        screen.expect("Musketeers");
        screen.point(screen.province("Lorraine"));
        screen.expect("Attack into Lorraine");
        screen.click_at(screen.province("Lorraine"));
        screen.click("Contest");
        screen.expect("Raise the curtain");
        assert!(!screen.shows("Lorraine"), "the curtain covers everything");
        std::thread::sleep(std::time::Duration::from_millis(1100));
        screen.key("Return");
        screen.click("Contest");

        screen.click("Fight at the table");
        screen.click("River line");
        screen.click("Redoubt");
        screen.expect("average ACE 10 · force factor 1.2");
        screen.click("Lay the tokens");
        screen.click("Raise the curtain");
        screen.click("Lay the tokens");
        screen.click("Raise the curtain");

        // The attacker, on the left, gains all three objectives, and Ney's fusiliers lose four.
        for objective in ["Hold the bridge", "Hold the ford", "Hold the town"] {
            screen.click_at(screen.spots(objective)[0]);
        }
        let more = screen.spots("+")[1];
        (0..4).for_each(|_| screen.click_at(more));
        screen.click("Enter the result");
        screen.click("Let it stand");
        screen.expect("8.4");
        screen.click("Carry on");
        screen.click("12 figures, Conscript");
        screen.click("Re-form the units");
        screen.click("Promote");
        screen.expect("must fall back");
        screen.click_at(screen.province("Champagne"));
        screen.expect("Prussia takes Lorraine");

        screen.settle();
        screen.key("ctrl+s");
        screen.expect("Save a copy");
        screen.settle();

        screen.write("sad wars");
        screen.key("Return");
        screen.expect("A copy is kept as “sad wars”");
        let saved = scenario::resume(Record::load(&screen.save_file("sad wars")).unwrap());
        let view = saved.view(Viewer::Umpire);
        let board = view.board();
        let [ney, yorck] = ["ney", "yorck"].map(|corps| board.find::<Corps>(corps).unwrap());
        let grade =
            |corps| board.tables().grade_name(board.unit(UnitId(corps, 0)).unwrap().now.grade);
        assert_eq!(
            [grade(ney), grade(yorck), board.name(board.place(ney).unwrap())],
            ["Conscript", "Veteran", "Champagne"]
        );
        let campaign = Record::load(&screen.save_file("france-1813")).unwrap();
        assert_eq!(scenario::resume(campaign).digest(), saved.digest());

        screen.launch(&[], seed);
        screen.click("Load a game");
        screen.click("sad wars");
        screen.expect("24 December 1813");
        screen.expect("Prussia takes Lorraine");
        screen.key("Escape");
        screen.click("Leave the game");

        screen.click("Watch a game");
        screen.click("sad wars");
        screen.expect("21 December 1813");
        screen.key("Right");
        screen.expect("A new round");
        screen.click("Step on");
        screen.expect("Yorck marches into Lorraine");
        screen.key("Left");
        screen.expect_gone("Yorck marches into Lorraine");
        screen.key("space");
        screen.expect("Prussia takes Lorraine");
        let (x, y) = screen.spots("Play")[0];
        screen.drag((x + 600, y - 42), (x, y - 42));
        screen.expect_gone("Yorck marches into Lorraine");
    });
}

#[test]
fn continue_passes_over_a_save_that_was_cut_off() {
    with_screen(|screen| {
        let scenario = Scenario::load(&Origin::Shipped("danube-1809".into())).unwrap();
        let whole = scenario.start(1, &Settings::new()).unwrap().record().to_bytes();
        std::fs::create_dir_all(screen.path("bivouac/saves")).unwrap();
        std::fs::write(screen.save_file("Tuesday"), &whole).unwrap();
        let tuesday = std::fs::File::options().write(true).open(screen.save_file("Tuesday"));
        tuesday.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        std::fs::write(screen.save_file("Friday"), &whole[..whole.len() / 2]).unwrap();
        screen.launch(&[], 1);
        screen.click("Continue");
        screen.click("Raise the curtain");
        screen.expect("“Friday” cannot be opened: the saved game is cut off or damaged");
        screen.expect("Day 1 of 10");
    });
}

#[test]
fn edits_show_in_a_running_game_and_a_broken_file_does_no_harm() {
    with_screen(|screen| {
        let seed = duel(screen);
        edit(screen, "duel/forces.ron", "at: \"lorraine\"", "at: \"loraine\"");
        screen.launch(&["play", "duel"], seed);
        screen.expect("duel/forces.ron:7:92");
        screen.expect("did you mean \"lorraine\"?");
        edit(screen, "duel/forces.ron", "loraine", "lorraine");
        screen.click("One a side");
        screen.key("Return");
        screen.click("Yorck waits in Rhineland");
        screen.click_at(screen.province("Alsace"));
        screen.expect("Yorck marches into Alsace");

        // The window is asleep, and only the file's change can wake it.
        screen.settle();
        edit(screen, "duel/map/map.ron", "\"Alsace\"", "\"Elsass\"");
        screen.expect("Yorck marches into Elsass");
        edit(screen, "duel/tables.ron", "ace_per_grade: 2,", "ace_per_grade: 2");
        screen.expect("duel/tables.ron:16:5");
        screen.click("End card");
        screen.expect("Prussia takes Elsass");
        edit(screen, "duel/tables.ron", "ace_per_grade: 2", "ace_per_grade: 2,");
        screen.expect_gone("have faults");

        std::fs::rename(screen.path("duel/scenario.ron"), screen.path("duel/aside")).unwrap();
        screen.expect("cannot read this file");
        std::fs::rename(screen.path("duel/aside"), screen.path("duel/scenario.ron")).unwrap();
        screen.expect_gone("have faults");

        // Bevy's sheet follows too: France turns from blue to red.
        let (x, y) = screen.province("Brittany");
        let redder = |screen: &Screen| {
            screen
                .pixel((x, y - 16))
                .map(i32::from)
                .split_first()
                .is_some_and(|(red, rest)| *red > rest[1] + 40)
        };
        assert!(!redder(screen));
        edit(screen, "duel/scenario.ron", "#8FA5D2", "#E02010");
        screen.until("France is red", redder);

        // A loaded game keeps its own copy until it is told to follow the files.
        screen.key("Escape");
        screen.click("Leave the game");
        screen.expect("Continue");
        edit(screen, "duel/map/map.ron", "\"Elsass\"", "\"Alsatia\"");
        screen.click("Continue");
        screen.expect("Prussia takes Elsass");
        screen.click("Follow the files");
        screen.expect("Prussia takes Alsatia");

        edit(screen, "duel/forces.ron", "at: \"lorraine\"", "at: \"maine\"");
        screen.click("Restart");
        screen.expect("21 December 1813");
        screen.click("End card");
        screen.expect("Ney waits in Maine");
    });
}

#[test]
fn from_the_menu_the_map_pans_and_zooms_and_computers_play_to_the_end_screen() {
    with_screen(|screen| {
        screen.launch(&[], 1);
        screen.click("The Campaign for France, 1813");
        screen.expect("Computer: general");
        screen.click("Begin");
        screen.expect("Your card");

        let (berry, maine) = (screen.province("Berry"), screen.province("Maine"));
        screen.point(berry);
        (0..3).for_each(|_| screen.wheel_up());
        let (held, spread) = (screen.province("Berry"), screen.province("Maine"));
        assert!(
            (held.0 - berry.0).abs() <= 2 && (held.1 - berry.1).abs() <= 2,
            "the zoom is about the pointer"
        );
        assert!(spread.0 < maine.0 - 20);
        screen.drag(held, (held.0 + 60, held.1));
        assert!((screen.province("Berry").0 - held.0 - 60).abs() <= 2);
        screen.key("s");
        assert!(screen.province("Berry").1 < held.1);
        screen.key("Home");
        assert_eq!(screen.province("Berry"), berry);

        screen.click("Menu");
        screen.click("Change players");
        screen.click("Nobody");
        screen.click("Take these seats");
        screen.expect("Skip to the end");
        screen.key("Return");
        screen.expect("wins the campaign");
        screen.click("Watch it back");
        screen.expect("As the umpire saw it");
    });
}
