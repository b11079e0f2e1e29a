//! What a command prints, names or refuses gives away no secret and no die to come.

use std::collections::BTreeSet;

use bivouac::internals::model::*;

use super::*;
use crate::{blocks, land};

const BRITAIN: &str = "great-britain";

/// Austria means to attack Prussia, and only Britain has still to end its diplomacy.
fn plotting() -> Play {
    let mut play = land::begin(&land::europe(), 1, &[]);
    play.order(land::AUSTRIA, "declare prussia");
    for seat in play.waiting().into_iter().filter(|seat| seat != BRITAIN) {
        play.order(&seat, "pass");
    }
    play
}

/// What the last seat is shown of an order beforehand, and when it gives it.
fn previewed_and_given(play: &Play, seat: &str, order: &str) -> (String, String) {
    let shell = Shell::holding(play);
    let by_seat = shell.ok(&format!("order game.bivouac --seat {seat} --preview {order}"));
    assert_eq!(shell.ok(&format!("order game.bivouac --preview {order}")), by_seat);
    (by_seat, shell.ok(&format!("order game.bivouac --seat {seat} {order}")))
}

#[test]
fn a_preview_shows_no_sealed_march_secret_war_or_secret_contest() {
    let mut marching = blocks::facing();
    marching.write(&["move bavaria-i regensburg"]);
    for seat in [blocks::BAVARIA, blocks::BOHEMIA, blocks::NASSAU] {
        marching.order(seat, "pass");
    }
    let mut meeting = even_frontier().start(PRUSSIA, &[]);
    meeting.order(PRUSSIA, "march yorck lorraine").order(PRUSSIA, "withdraw");
    for (play, seat, order, secret) in [
        (marching, blocks::BRUNSWICK, "pass", "Regensburg"),
        (plotting(), BRITAIN, "pass", "Prussia"),
        (meeting, FRANCE, "contest", "recoils"),
    ] {
        let (previewed, given) = previewed_and_given(&play, seat, order);
        assert!(given.contains(secret), "{given}");
        assert!(!previewed.contains(secret), "{previewed}");
    }
}

#[test]
fn a_preview_of_a_table_result_leaves_the_tokens_face_down() {
    let shell = Shell::holding(&at_table());
    shell.write("result.csv", "battle,id,lost,won\nLorraine,attacker:1,,yes\n");
    let previewed = shell.ok("results game.bivouac --from result.csv --preview");
    let given = shell.ok("results game.bivouac --from result.csv");
    assert!(previewed.contains("The Coalition gains A."), "{previewed}");
    assert!(given.contains("wins the battle") && !previewed.contains("wins"), "{previewed}");
}

#[test]
fn a_plan_can_be_taken_back_but_not_the_end_of_diplomacy_that_unveils_the_others() {
    let mut play = plotting();
    let britain = play.seat(BRITAIN);
    assert!(play.order(BRITAIN, "declare turkey").0.undo(britain));
    play.order(BRITAIN, "pass").assert_told("Austria declares war on Prussia");
    assert!(play.0.question(britain).is_some() && !play.0.undo(britain));
}

#[test]
fn a_batch_is_refused_whole_only_until_a_die_is_rolled() {
    let shell = Shell(tempfile::tempdir().unwrap());
    shell.ok("new france-1813 --seed 7 --out game.bivouac");
    let batch = |orders: &[&str]| {
        shell.call(&[&["order", "game.bivouac", "--seat", "bavaria"], orders].concat())
    };
    let (status, out, said) = batch(&["march wrede alsace", "contest"]);
    assert!(status == 1 && said.contains("What came before it has been saved"), "{said}");
    assert!(out.contains("Wrede"), "{out}");
    assert_eq!(shell.game("game.bivouac").record().orders().unwrap().len(), 1);

    let shell = Shell::holding(&blocks::facing());
    let before = shell.bytes("game.bivouac");
    let orders = ["order", "game.bivouac", "--seat", "bavaria", "hold bavaria-i-corps", "contest"];
    assert_eq!(shell.call(&orders).0, 1);
    assert!(shell.bytes("game.bivouac") == before);
}

#[test]
fn a_typed_die_never_picks_a_card() {
    let shell = Shell::with_game("");
    shell.spares("game.bivouac", "order game.bivouac --dice 20 pass", "Too many dice");
    let opening = shell.bytes("game.bivouac");
    let seat = Play(shell.game("game.bivouac")).waiting().remove(0);
    shell.ok("order game.bivouac pass");
    let drawn = shell.show("")["digest"].clone();
    for face in 1..=6 {
        // What is rolled after the card is not the seat's to know, so it is not refused.
        shell.write("game.bivouac", &opening);
        let said = shell.ok(&format!("order game.bivouac --seat {seat} --dice {face} pass"));
        assert!(said.contains("1 result fitted no roll"), "{said}");
        assert_eq!(shell.show("")["digest"], drawn);
    }
}

#[test]
fn a_refusal_of_the_umpires_dice_is_the_same_whatever_dice_are_to_come() {
    let mut play = land::war(
        r#"Corps("I Corps", "brescia", (infantry: 10))"#,
        r#"Leader("wurmser", "verona"), Corps("I Corps", "verona", (infantry: 10))"#,
    );
    play.order(land::FRANCE, "move france-1 verona").until(land::FRANCE, Question::Plan);
    play.order(land::AUSTRIA, "plan withdraw");
    let france = play.seat(land::FRANCE);
    let intervention = Intervention::Order(france, play.0.choices(france).remove(0));
    let (mut rolled, mut refusals) = (BTreeSet::new(), BTreeSet::new());
    for seed in 100..120 {
        play.0.reseed(seed);
        rolled.insert(play.0.dice_for(intervention.clone(), &[]).unwrap().len());
        refusals.insert(play.attempt(intervention.clone(), &[0; 60]).unwrap_err());
    }
    assert!(rolled.len() > 1 && refusals.len() == 1, "{rolled:?}, {refusals:?}");
}

#[test]
fn a_seed_that_the_program_picks_is_long_and_is_in_no_output_or_name() {
    let shell = Shell(tempfile::tempdir().unwrap());
    let mut seeds = Vec::new();
    for _ in 0..3 {
        let mut said = shell.ok("new four-seasons --out game.bivouac --force");
        for line in ["show", "show --json", "log", "log --json", "reports --out .", "order pass"] {
            let (command, flags) = line.split_once(' ').unwrap_or((line, ""));
            said += &shell.ok(&format!("{command} game.bivouac --seat bavaria {flags}"));
        }
        said += &(shell.read("bavaria.txt") + &shell.names_in("").concat());
        let seed = shell.game("game.bivouac").record().header.seed;
        assert!(!said.contains(&seed.to_string()));
        seeds.push(seed);
    }
    assert!(seeds.iter().any(|seed| *seed > u32::MAX.into()), "{seeds:?}");
}

#[test]
fn an_export_of_a_game_in_play_shows_what_everyone_knows_unless_it_is_told_otherwise() {
    let mut play = even_frontier().start(PRUSSIA, &[("fog-of-war", true)]);
    play.order(PRUSSIA, "march yorck alsace");
    let shell = Shell::holding(&play);
    let chronicle = |flags: &str| {
        assert_eq!(shell.run(&format!("export game.bivouac --out game.html {flags}")).0, 0);
        shell.read("game.html")
    };
    let told_as =
        |viewer| play.read(|board| bivouac::internals::report::words::eyes(board, viewer));
    assert!(chronicle("").contains(&told_as(Viewer::Public)));
    assert!(chronicle("--umpire").contains(&told_as(Viewer::Umpire)));
    assert!(chronicle("--seat prussia").contains(&told_as(Viewer::Seat(play.seat(PRUSSIA)))));
    shell.ok("simulate game.bivouac --record game.bivouac");
    assert!(chronicle("").contains(&told_as(Viewer::Umpire)));
}
