//! Long letters and long lists of triggers cost in proportion to their length.

use bivouac::internals::scenario::Origin;

use super::*;
use crate::{blocks, land};

/// What a record's events come to in memory, as it is unpacked.
fn weight(play: &Play) -> usize {
    rmp_serde::to_vec_named(&play.0.record().events().unwrap()).unwrap().len()
}

#[test]
fn a_long_letter_is_recorded_once_and_its_game_opens_again() {
    let [short, long] = [100, 400].map(|lines| {
        let mut play = land::begin(&blocks::shipped(), 1, &[]);
        weight(play.post(blocks::BAVARIA, &"All hold\n".repeat(lines)))
    });
    assert!(long < 5 * short, "{short} bytes, and {long}");

    let shell = Shell::playing("four-seasons", "");
    shell.write("bavaria.txt", "All hold\n".repeat(400));
    shell.ok("post game.bivouac bavaria.txt");
    assert_eq!(shell.show("")["waiting"].as_array().unwrap().len(), 3);
    shell.write("bavaria.txt", "All hold; All hold\n".repeat(2000));
    shell.spares("game.bivouac", "post game.bivouac bavaria.txt", "at most 10000 orders");
}

#[test]
fn an_order_behind_many_lines_that_do_not_fit_is_still_carried_out() {
    let mut play = blocks::facing();
    let letter = "Table\n".repeat(300) + "I Corps to Hof\nI Corps to Regensburg";
    assert_eq!(play.post(blocks::BAVARIA, &letter).seal().town_of("bavaria-i"), "regensburg");
}

#[test]
fn each_trigger_that_fires_is_recorded_once() {
    let [few, many] = [100, 1000].map(|count| {
        // Each waits for the one before, which is the checker's longest task too.
        let link = |n: u32| format!(r#"(id: "t{}", when: Fired("t{n}")),"#, n + 1);
        let chain: String = (0..count).map(link).collect();
        let draft = Draft(Origin::Shipped("danube-1809".into()).read().unwrap());
        let triggers = format!(r#"triggers: [(id: "t0"), {chain}"#);
        let mut play = land::begin(&draft.edit("scenario.ron", "triggers: [", &triggers), 1, &[]);
        play.seal().seal();
        let last = format!("t{count}");
        assert!(play.read(|it| it.global::<bivouac::internals::model::Fired>().0.contains(&*last)));
        weight(&play)
    });
    assert!(many < 11 * few, "{few} bytes, and {many}");
}
