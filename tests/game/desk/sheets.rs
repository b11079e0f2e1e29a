//! Sheets and reports: what they hold, and what they must not.

use bivouac::internals::report::umpire::{Paper, reports, results, sheets};

use super::*;
use crate::blocks::{self, BAVARIA, BRUNSWICK};
use crate::land;

/// All that the desk would hand one seat.
fn papers(play: &Play, seat: &str) -> Vec<(String, String)> {
    let seat = Some(play.seat(seat));
    let all = sheets(&play.0, seat).into_iter().chain(reports(&play.0, seat).unwrap());
    all.map(|Paper { name, text, .. }| (name, text)).collect()
}

#[test]
fn a_sheet_has_the_units_the_ground_the_works_the_river_and_its_own_objectives() {
    let sappers = [battalion(), unit("Engineers", 4, "line", 12)];
    let mut play = frontier(&[battalion()], &sappers).start(PRUSSIA, &[]);
    play.attack()
        .order(PRUSSIA, "table")
        .order(FRANCE, "table")
        .order(FRANCE, "field river")
        .order(FRANCE, "build redoubt");
    play.order(PRUSSIA, "objectives A; B; C").order(FRANCE, "objectives <b>Mill</b>; Y; Z");
    let all = papers(&play, FRANCE);
    assert_eq!(
        all.iter().map(|it| &*it.0).collect::<Vec<_>>(),
        ["lorraine-empire.html", "lorraine-result.csv", "france-east.txt", "france-east.html"]
    );
    for part in [
        "River line",
        "Redoubt",
        "Weather",
        "<td>Engineers</td>",
        "class=\"blank\"",
        "from Rhineland",
        "Sets up first",
        "&lt;b&gt;Mill&lt;/b&gt;: <b>4 points",
        "2 nights",
    ] {
        assert!(all[0].1.contains(part), "no {part}");
    }
}

#[test]
fn the_enemys_token_values_and_hidden_strengths_change_nothing_in_a_seats_papers() {
    let [one, other] = [("A; B; C", 5), ("C; A; B", 9)].map(|(objectives, figures)| {
        let mut play = theatre().start(PRUSSIA, &[("fog-of-war", true)]);
        play.rule(&format!("strength kleist 1={figures}"));
        play.attack().order(PRUSSIA, "table").order(FRANCE, "table").order(FRANCE, "field plain");
        play.order(PRUSSIA, &format!("objectives {objectives}"))
            .order(FRANCE, "objectives X; Y; Z");
        play.post(
            PRUSSIA,
            &format!("Kleist to {}", if figures == 5 { "Alsace" } else { "Rhineland" }),
        );
        [FRANCE, PRUSSIA].map(|seat| papers(&play, seat))
    });
    assert_eq!(one[0], other[0]);
    assert_ne!(one[1][0], other[1][0]);
    assert_ne!(one[1][2], other[1][2]);
}

#[test]
fn written_orders_and_hidden_blocks_change_nothing_in_another_seats_report() {
    let [one, other] = [("coburg", 2), ("regensburg", 7)].map(|(to, blocks)| {
        let mut play = blocks::spring(&[(BAVARIA, "infantry", "nuremberg")], &["fog-of-war"]);
        play.rule(&format!("strength bavaria-i-corps infantry={blocks}"))
            .post(BAVARIA, &format!("I Corps to {to}"));
        [BRUNSWICK, BAVARIA].map(|seat| papers(&play, seat))
    });
    assert_eq!(one[0], other[0]);
    assert_ne!(one[1], other[1]);
}

#[test]
fn the_scale_turns_factors_into_table_units_and_back() {
    let mut play = land::war(
        r#"Corps("I Corps", "milan", (infantry: 10, cavalry: 2))"#,
        r#"Corps("I Corps", "brescia", (infantry: 9))"#,
    );
    let corps = play.read(|board| {
        board
            .slug(board.corps_in(board.find::<Province>("milan").unwrap()).next().unwrap())
            .to_owned()
    });
    play.order(land::FRANCE, &format!("move {corps} brescia"))
        .until(land::FRANCE, Question::Plan)
        .order(land::FRANCE, "table");
    while play.queue().is_empty() {
        play.idle();
    }
    let all = papers(&play, land::FRANCE);
    assert!(all[0].1.contains("<td>10</td><td>30</td>") && all[0].1.contains("Battalions"));
    // Three battalions are a factor, and four regiments.
    let form = format!(
        "battle,id,lost,won\nBrescia,attacker,,yes\nBrescia,{corps}.infantry,8,\nBrescia,{corps}.cavalry,1,"
    );
    let (id, order) = play
        .read(|board| {
            results::read(board, &bivouac::internals::report::umpire::Spreadsheet::of_text(&form))
        })
        .unwrap();
    play.attempt(Intervention::Result(id, order), &[]).unwrap();
    assert_eq!(
        play.read(|board| board
            .troops(board.find::<Corps>(&corps).unwrap())
            .each()
            .map(|it| it.1.0)
            .collect::<Vec<_>>()),
        [7, 2]
    );
}
