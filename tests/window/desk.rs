//! Campaigns run to their end by mouse, as an umpire would.

use std::path::Path;

use crate::screen::{Screen, copy};
use crate::{duel, edit, with_screen};

fn march(screen: &Screen, from: &str, to: &str) {
    screen.click(&format!("No orders yet at {from}"));
    screen.click_at(screen.province(to));
    screen.expect_gone(&format!("No orders yet at {from}"));
}

fn seal(screen: &Screen) {
    screen.click("Hold the rest");
    screen.click("Seal the orders");
}

#[test]
fn the_four_seasons_are_written_built_queued_fought_and_won() {
    with_screen(|screen| {
        copy(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/scenarios/four-seasons"),
            &screen.path("duel"),
        );
        for (old, new) in [
            ("turns: 20", "turns: 3"),
            ("third-player\", on: true", "third-player\", on: false"),
            ("fourth-player\", on: true", "fourth-player\", on: false"),
        ] {
            edit(screen, "duel/scenario.ron", old, new);
        }
        screen.launch(&["play", "duel"], 1);
        screen.click("One a seat");
        screen.click("Begin");

        screen.click("Raise the curtain");
        march(screen, "Nordhausen", "Erfurt");
        seal(screen);
        screen.click("Raise the curtain");
        march(screen, "Ingolstadt", "Nuremberg");
        seal(screen);

        // Bavaria, who is at the screen, builds first.
        screen.click_at(screen.spots("At Munich")[1]);
        screen.expect("Bavaria’s IV Corps is raised at Munich");
        screen.click("Nuremberg");
        screen.click_at(screen.spots("2 for an elite and a militia")[0]);
        screen.expect("Elite infantry");
        screen.click("Done");
        screen.click("End builds");
        screen.click("End builds");

        march(screen, "Erfurt", "Coburg");
        seal(screen);
        screen.click("Raise the curtain");
        march(screen, "Nuremberg", "Coburg");
        seal(screen);
        screen.click("Fight at the table");
        screen.click("Write the sheets");
        let battles = screen.desk().join("battles");
        assert!(battles.join("coburg-bavaria.html").exists());
        let form = battles.join("coburg-result.csv");
        let filled = std::fs::read_to_string(&form).unwrap().replacen(",,,\n", ",,,yes\n", 1);
        std::fs::write(&form, &filled).unwrap();
        screen.click("Write the sheets");
        screen.expect("coburg-result.csv is left alone, as it has been filled in");
        assert_eq!(std::fs::read_to_string(&form).unwrap(), filled);
        screen.click("Leave it in the queue");

        screen.expect("Summer 1806");
        screen.click("Desk");
        screen.click("A night is over");
        screen.expect("1 of 2 nights played");
        screen.click("Enter its result");
        screen.click_at(screen.spots("Held the field")[0]);
        screen.click_at(*screen.spots("+").last().unwrap());
        screen.click("Enter the result");
        screen.expect("Brunswick wins the battle of Coburg");
        screen.click("Let it stand");
        screen.click("Carry on");
        screen.expect("No battle is waiting.");
        screen.click("Close");
        seal(screen);
        screen.click("Raise the curtain");
        seal(screen);
        screen.expect("Brunswick wins the campaign");
    });
}

#[test]
fn the_umpire_of_1813_rules_posts_a_letter_rolls_by_hand_and_sees_it_to_the_end() {
    with_screen(|screen| {
        let seed = duel(screen);
        edit(screen, "duel/scenario.ron", "turns: 12", "turns: 1");
        screen.launch(&["play", "duel"], seed);
        screen.click("One a side");
        screen.click("Begin");

        screen.click("Desk");
        screen.click("Rulings");
        screen.click("Points");
        screen.click("A house rule");
        screen.click("So ruled");
        screen.expect("The umpire gives France +1 to its points");
        screen.click("Forces");
        screen.click("Write the orders of battle");
        screen.expect("Read prussia.csv");
        let roster = screen.desk().join("forces/prussia.csv");
        edit(screen, roster.to_str().unwrap(), "Musketeers", "Our Own Fusiliers");
        screen.click("Read prussia.csv");
        screen.expect("1 command changed.");

        screen.click("Roll the dice at the table");
        screen.click("Mail");
        screen.click_containing("Paste a letter here");
        screen.write("Seat: prussia\rYork to Alsace");
        screen.click("Read this letter");
        screen.expect("did you mean \"Yorck\"?");
        screen.click("Go back");
        let letters = screen.desk().join("letters");
        std::fs::create_dir_all(&letters).unwrap();
        std::fs::write(letters.join("prussia.txt"), "Yorck to Alsace").unwrap();
        screen.click("Mail");
        screen.click("Read every letter in the folder");
        screen.expect("Yorck marches to Alsace");
        screen.click("Post");
        screen.expect("Roll a d100");
        screen.click("That is the roll");
        screen.expect("Yorck marches into Alsace");

        // Prussia's letter is a secret all round, so the curtain falls whenever the side changes.
        screen.expect("Raise the curtain");
        screen.settle();
        while !screen.shows("wins the campaign") {
            screen.click(if screen.shows("Raise the curtain") {
                "Raise the curtain"
            } else {
                "End card"
            });
            screen.settle();
        }
        screen.expect("France wins the campaign");
    });
}

#[test]
fn from_his_own_seat_the_umpire_writes_the_reports_posts_the_letters_and_goes_on_without_the_late()
{
    with_screen(|screen| {
        screen.launch(&["play", "waterloo-1815"], 1);
        screen.click("One a seat");
        screen.click("Begin");
        screen.click("I am the umpire");
        screen.expect("Who has answered");
        screen.click("Write everyone’s reports");
        screen.expect("france.html");
        assert!(screen.desk().join("reports/prussia.html").exists());

        let letters = screen.desk().join("letters");
        std::fs::create_dir_all(&letters).unwrap();
        std::fs::write(letters.join("france.txt"), "Hello,\nNapoleon and Drouot to Thuin").unwrap();
        std::fs::write(letters.join("britain.txt"), "All hold").unwrap();
        screen.click("Desk");
        screen.click("Mail");
        screen.click("Read every letter in the folder");
        screen.expect("Drouot marches to Thuin");
        screen.click("Post");
        screen.expect("Late: the map waits");
        screen.click("Go without");
        screen.click("Post");
        screen.expect("Report 2.");

        screen.click("Leave the umpire’s seat");
        screen.expect("Raise the curtain");
    });
}
