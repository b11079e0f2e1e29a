//! The window keeps a campaign in one file, however it ends and whoever else works on that file.

use std::path::Path;
use std::process::Command;

use bivouac::internals::engine::{Lease, Record};
use bivouac::internals::model::*;

use crate::screen::Screen;
use crate::{duel, with_screen};

fn command(screen: &Screen, line: &str) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_bivouac"));
    let ran = screen.furnish(program.args(line.split(' '))).output().unwrap();
    assert!(ran.status.success(), "{line}: {ran:?}");
}

/// Starts `club.bivouac` afresh, and opens the window on it.
fn open_club(screen: &mut Screen, seed: u64) {
    command(screen, &format!("new duel --seed {seed} --out club.bivouac --force"));
    screen.launch(&["play", "club.bivouac"], seed);
}

fn ride(screen: &Screen, to: &str) {
    screen.click("Blücher");
    screen.click_at(screen.province(to));
    screen.expect(&format!("Blücher rides to {to}"));
}

fn has_ride(path: &Path) -> bool {
    let orders = Record::load(path).unwrap().orders().unwrap();
    orders.iter().any(|(_, order)| matches!(order, Order::Ride { .. }))
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_order_is_in_the_file_after_the_window_is_closed_terminated_interrupted_or_killed() {
    with_screen(|screen| {
        let (seed, club) = (duel(screen), screen.path("club.bivouac"));
        for signal in [None, Some("TERM"), Some("INT")] {
            open_club(screen, seed);
            // The save is held up until the program has been told to end.
            let lease = Lease::take(&club).unwrap();
            ride(screen, "Swabia");
            match signal {
                Some(signal) => screen.signal(signal),
                None => screen.close(),
            }
            std::thread::sleep(std::time::Duration::from_millis(500));
            assert!(!has_ride(&club));
            drop(lease);
            assert!(!screen.ended().contains("Vulkan"), "{signal:?}");
            assert!(has_ride(&club), "{signal:?}");
        }
        open_club(screen, seed);
        ride(screen, "Swabia");
        screen.settle();
        screen.signal("KILL");
        screen.ended();
        assert!(has_ride(&club));

        screen.launch(&[], seed);
        screen.click("Continue");
        screen.expect("Blücher rides to Swabia");
        screen.click("Undo");
        screen.click("Menu");
        screen.click("Leave the game");
        screen.expect("Continue");
        assert!(!has_ride(&club));
    });
}

#[test]
fn two_games_with_one_seed_and_a_copy_each_have_a_file_of_their_own() {
    with_screen(|screen| {
        let seed = duel(screen);
        for _ in 0..2 {
            screen.launch(&["play", "duel"], seed);
            screen.click("One a side");
            screen.click("Begin");
            ride(screen, "Swabia");
            screen.settle();
        }
        screen.key("ctrl+s");
        screen.click("Save");
        screen.expect("A copy is kept");
        let copy = screen.save_file("Copy of france-1813 1813-12-21");
        let kept = std::fs::read(&copy).unwrap();

        screen.launch(&["play", copy.to_str().unwrap()], seed);
        screen.expect("This copy stays as it is");
        screen.click("End card");
        screen.close();
        screen.ended();
        assert!(std::fs::read(&copy).unwrap() == kept);
        let names =
            ["Copy of france-1813 1813-12-21", "france-1813 (2)", "france-1813 (3)", "france-1813"];
        let names = names.map(|name| format!("{name}.bivouac"));
        assert_eq!(names_in(&screen.path("bivouac/saves")), names);
    });
}

#[test]
fn the_window_takes_in_a_letter_posted_beside_it_or_says_that_it_cannot() {
    with_screen(|screen| {
        let (seed, club) = (duel(screen), screen.path("club.bivouac"));
        open_club(screen, seed);
        command(screen, "rule club.bivouac points prussia 3 --reason Gallantry");
        screen.expect("Another program has changed the game");
        ride(screen, "Swabia");
        screen.settle();
        std::fs::write(screen.path("prussia.txt"), "Yorck to Alsace").unwrap();
        command(screen, "post club.bivouac prussia.txt");
        screen.until("the letter is taken in", |screen| {
            screen.shows("Yorck marches into Alsace") || screen.shows("Raise the curtain")
        });
        let events = Record::load(&club).unwrap().events().unwrap();
        let has = |wanted: fn(&Happening) -> bool| events.iter().any(|it| wanted(&it.what));
        assert!(
            has_ride(&club) && has(|it| matches!(it, Happening::Desk(UmpireNews::Ruled { .. })))
        );
        assert!(has(|it| matches!(it, Happening::Marched { .. })));

        // An order and another program's change cross, and each is kept.
        open_club(screen, seed);
        std::fs::copy(&club, screen.path("other.bivouac")).unwrap();
        command(screen, "order other.bivouac pass");
        let other = std::fs::read(screen.path("other.bivouac")).unwrap();
        let lease = Lease::take(&club).unwrap();
        ride(screen, "Swabia");
        lease.replace(&other).unwrap();
        screen.expect("this game goes on in “club (2)”");
        assert!(std::fs::read(&club).unwrap() == other);
        assert!(has_ride(&screen.path("club (2).bivouac")));
    });
}
