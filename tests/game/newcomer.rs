//! What helps a newcomer: the rules of the moment, the lessons, and colours that can be told apart.

use bivouac::internals::ai::{Bot, Table};
use bivouac::internals::model::*;
use bivouac::internals::report::manual::{self, Passage};
use bivouac::internals::report::picture::legible::{gap, told_apart};
use bivouac::internals::scenario::{Origin, Scenario, Settings, shipped_ids};

fn load(id: &str) -> Scenario {
    Scenario::load(&Origin::Shipped(id.into())).unwrap()
}

#[test]
fn every_question_that_is_asked_opens_a_section_of_the_rules() {
    let mut titles = std::collections::BTreeSet::new();
    for id in shipped_ids() {
        let (mut game, mut asked) = (load(id).start(1, &Settings::new()).unwrap(), Vec::new());
        let until =
            Month::from(game.calendar().date).plus(if id == "regimes-1805" { 3 } else { 36 });
        let look_up = |game: &bivouac::internals::engine::Game| {
            let Some(seat_view) = game.waiting().next().and_then(|seat| game.seat_view(seat))
            else {
                return;
            };
            let now = (
                seat_view.ask.prompt.question,
                bivouac::internals::report::words::listed_stage(seat_view.board),
            );
            if !asked.contains(&now) {
                asked.push(now);
                let (sections, open) = manual::rules(seat_view.board, Some(now.0));
                let section = &sections[open.unwrap_or_else(|| panic!("{id}: {now:?}"))];
                assert!(!section.passages.is_empty());
                titles.insert((id, section.title.clone()));
            }
        };
        Table::of(Bot::Random).play_on(&mut game, 1, Some(until), look_up).unwrap();
    }
    for wanted in [
        ("italy-1796", "Supply"),
        ("europe-1796", "Sailing"),
        ("peninsula-1808", "Fighting"),
        ("four-seasons", "Orders"),
    ] {
        assert!(titles.contains(&(wanted.0, wanted.1.into())), "{wanted:?}");
    }
}

#[test]
fn the_rules_keep_their_tables_and_lose_their_markup() {
    let view = load("italy-1796").start(1, &Settings::new()).unwrap().view(Viewer::Public);
    let passages: Vec<_> =
        manual::rules(view.board(), None).0.into_iter().flat_map(|it| it.passages).collect();
    let is_even =
        |rows: &[Vec<_>]| rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
    assert!(passages.iter().any(|it| matches!(it, Passage::Table(rows) if is_even(rows))));
    assert!(["](", "**", "`", "| "].iter().all(|markup| !format!("{passages:?}").contains(markup)));
}

#[test]
fn with_red_green_colour_blindness_no_two_powers_look_alike() {
    // About 0.02 is the least that anyone notices.
    assert!(gap(Colour([0xB0, 0x60, 0x40]), Colour([0x70, 0x80, 0x40])) < 0.04);
    assert!(gap(Colour([0; 3]), Colour([255; 3])) > 0.99);
    for id in shipped_ids() {
        let view = load(id).start(1, &Settings::new()).unwrap().view(Viewer::Public);
        let all = told_apart(view.board());
        assert_eq!(all[0].1, *view.board().the::<Colours>(all[0].0));
        for (place, (_, one)) in all.iter().enumerate() {
            for (_, other) in &all[..place] {
                let gaps = [gap(one.wash, other.wash), gap(one.counter, other.counter)];
                assert!(gaps.iter().all(|it| *it >= 0.06), "{id}: {gaps:?}");
            }
        }
    }
}
