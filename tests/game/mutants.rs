//! Seeded mutants of what comes from strangers. Each must be refused or played, and never panic.
//! `BIVOUAC_MUTANTS=N` makes N times as many, from other seeds.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bivouac::internals::ai::{Computer, RandomPlayer};
use bivouac::internals::engine::{Game, Level};
use bivouac::internals::model::*;
use bivouac::internals::report::umpire::{forces, letter, places, results, rulings};
use bivouac::internals::report::{notation, refusals, stories};
use bivouac::internals::scenario::ron_document::{PathStep, RonDocument};
use bivouac::internals::scenario::{Origin, Settings, shipped_ids};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::design::scripts::values;
use crate::limits::forge;
use crate::shell::Shell;
use crate::support::Draft;

const NUMBERS: [&str; 12] =
    ["0", "0", "1", "2", "7", "100", "127", "255", "32767", "65535", "4294967295", "-1"];

fn seeds(usual: u64) -> std::ops::Range<u64> {
    let times = std::env::var("BIVOUAC_MUTANTS").map_or(1, |it| it.parse().unwrap());
    usual * (times - 1)..usual * (2 * times - 1)
}

/// Notes what a panic was fed.
fn survive(panics: &mut Vec<String>, what: String, run: impl FnOnce()) {
    println!("{what}");
    if let Err(panic) = catch_unwind(AssertUnwindSafe(run)) {
        let said = panic.downcast_ref::<String>().map(|it| &**it).or(panic.downcast_ref().copied());
        panics.push(format!("{what}: {}", said.unwrap_or_default()));
    }
}

/// A value is made extreme, emptied, swapped for another of its field's, dropped or repeated.
fn mutate(script: &RonDocument, random: &mut Random) -> (String, String) {
    let all = values(script.root());
    // Each field is as likely as another, however many rows have it.
    let field = |path: &[PathStep]| {
        format!(
            "{:?}",
            path.iter().filter(|it| matches!(it, PathStep::Field(_))).collect::<Vec<_>>()
        )
    };
    let fields: std::collections::BTreeSet<_> = all.iter().map(|it| field(&it.0)).collect();
    let chosen = fields.iter().nth(random.random_range(..fields.len())).unwrap();
    let kin: Vec<_> = all.iter().filter(|it| field(&it.0) == *chosen).collect();
    let (path, value) = kin.choose(random).unwrap();
    let new = match value.text() {
        _ if random.random_ratio(1, 6) => {
            return (script.remove(path).unwrap(), format!("{path:?} removed"));
        }
        text if matches!(path.last(), Some(PathStep::Item(_))) && random.random_ratio(1, 5) => {
            format!("{text}, {text}")
        }
        text if text.parse::<f64>().is_ok() => NUMBERS.choose(random).unwrap().to_string(),
        text if text.starts_with('[') && random.random() => "[]".into(),
        text @ ("true" | "false") => (text == "false").to_string(),
        _ => kin.choose(random).unwrap().1.text().into(),
    };
    (script.set(path, &new).unwrap(), format!("{path:?} = {:.80}", new))
}

/// By the computer or at random, telling all that happens.
fn play(game: &mut Game, seed: u64, decisions: usize) {
    let (mut computer, mut random) = (Computer::new(seed), RandomPlayer::new(seed));
    for _ in 0..decisions {
        let Some(seat_view) = game.waiting().next().and_then(|seat| game.seat_view(seat)) else {
            break;
        };
        let seat = seat_view.ask.seat;
        let order = match seed % 2 {
            0 => computer.advise(seat_view, Level::General).order,
            _ => random.choose(seat_view.choices()),
        };
        if game.give(seat, order).is_err() {
            break;
        }
    }
    let (view, record) = (game.view(Viewer::Umpire), game.record());
    record
        .dispatches(0..record.len(), Viewer::Umpire)
        .unwrap()
        .iter()
        .for_each(|it| drop(stories::story(view.board(), it)));
}

#[test]
fn a_mutant_scenario_is_refused_with_a_place_or_else_plays() {
    let (mut panics, mut played, mut refused) = (Vec::new(), 0, 0);
    for id in shipped_ids() {
        let clean = Draft(Origin::Shipped(id.into()).read().unwrap());
        let is_written = |name: &&str| {
            name.ends_with(".ron")
                && !name.ends_with("/geometry.ron")
                && !name.ends_with("/hexes.ron")
        };
        let names: Vec<_> = clean.0.keys().map(|it| &**it).filter(is_written).collect();
        for seed in seeds(12) {
            let random = &mut Random::seed_from_u64(seed);
            let name = *names.choose(random).unwrap();
            let (text, change) = mutate(&RonDocument::parse(&clean.text(name)).unwrap(), random);
            survive(&mut panics, format!("{id} {name} {change}"), || {
                match clean.clone().put(name, text).check() {
                    Ok(scenario) => {
                        scenario
                            .start(seed, &Settings::new())
                            .iter_mut()
                            .for_each(|game| play(game, seed, 600));
                        played += 1;
                    }
                    Err(faults) => {
                        assert!(!faults.0.is_empty() && faults.0.iter().all(|it| it.line > 0));
                        refused += 1;
                    }
                }
            });
        }
    }
    assert!(panics.is_empty(), "{}", panics.join("\n"));
    assert!(played > 10 && refused > 10, "{played} played, {refused} refused");
}

/// Some characters are dropped, doubled or replaced.
fn garble(text: &str, random: &mut Random) -> String {
    const STRAY: [&str; 20] = [
        " ",
        "\n",
        "\"",
        "'",
        "\\",
        ",",
        ";",
        "=",
        "-",
        ".",
        "(",
        "]",
        "/*",
        "//",
        "é",
        "\u{0}",
        "0",
        "255",
        "99999999999999999999",
        ":",
    ];
    let mut letters: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(..letters.len());
        letters[at] = match random.random_range(0..4) {
            0 => String::new(),
            1 => letters[at].repeat(4),
            2 => STRAY.choose(random).unwrap().to_string(),
            _ => letters[at].clone() + STRAY.choose(random).unwrap(),
        };
    }
    letters.concat()
}

#[test]
fn garbled_orders_letters_rulings_and_spreadsheets_are_refused_or_taken() {
    let (mut panics, mut taken) = (Vec::new(), 0);
    for id in shipped_ids() {
        let scenario = Draft(Origin::Shipped(id.into()).read().unwrap()).check().unwrap();
        let mut game = scenario.start(1, &Settings::new()).unwrap();
        for seed in seeds(40) {
            let random = &mut Random::seed_from_u64(seed);
            let Some(seat) = game.waiting().next() else {
                game = scenario.start(seed, &Settings::new()).unwrap();
                continue;
            };
            let view = game.view(Viewer::Seat(seat));
            let (board, choices) = (view.board(), view.choices());
            let typed = garble(&notation::write(board, choices.choose(random).unwrap()), random);
            let sheet = garble(&forces::write(board, Some(seat)), random);
            let sheet = bivouac::internals::report::umpire::Spreadsheet::of_text(&sheet);
            survive(&mut panics, format!("{id} {seed}: {typed:?}"), || {
                drop((
                    letter::Mailbag::read(
                        &game,
                        &[letter::Envelope { text: typed.clone(), ..Default::default() }],
                        letter::Postage { seat: Some(seat), again: false },
                    ),
                    rulings::read(board, &typed),
                ));
                drop((
                    forces::read(board, Some(seat), &sheet),
                    results::read(board, &sheet),
                    places::read(&sheet),
                ));
                if let Ok(order) = notation::read(board, &typed) {
                    taken += usize::from(
                        game.give(seat, order).map_err(|it| refusals::of_play(board, &it)).is_ok(),
                    );
                }
            });
            let waiting = game.waiting().next();
            if let Some(seat) = waiting {
                game.give(seat, RandomPlayer::new(seed).choose(game.choices(seat))).unwrap();
            }
        }
    }
    assert!(panics.is_empty() && taken > 0, "{}", panics.join("\n"));
}

#[test]
fn garbled_ron_is_checked_and_if_it_is_sound_can_be_edited() {
    let (clean, mut panics) =
        (Draft(Origin::Shipped("danube-1809".into()).read().unwrap()), Vec::new());
    for seed in seeds(600) {
        let random = &mut Random::seed_from_u64(seed);
        let name =
            *["scenario.ron", "tables.ron", "forces.ron", "map/map.ron"].choose(random).unwrap();
        let text = garble(&clean.text(name), random);
        survive(&mut panics, format!("{name}, seed {seed}"), || {
            let script = RonDocument::parse(&text);
            assert!(
                clean.clone().put(name, text).check().is_err() || script.is_some(),
                "the editor cannot read it"
            );
            for script in script.iter() {
                let (path, _) = values(script.root()).choose(random).cloned().unwrap();
                let edits =
                    [script.remove(&path), script.insert(&path[..path.len() - 1], usize::MAX, "1")];
                assert!(
                    edits.iter().flatten().all(|it| RonDocument::parse(it).is_some()),
                    "an edit broke it"
                );
            }
        });
    }
    assert!(panics.is_empty(), "{}", panics.join("\n"));
}

/// Each number within a value may be changed, and each row of a list dropped.
fn tamper(value: &mut rmpv::Value, one_in: u32, random: &mut Random) {
    match value {
        rmpv::Value::Array(items) => {
            items.retain(|it| !(it.is_map() && random.random_ratio(1, one_in)));
            items.iter_mut().for_each(|it| tamper(it, one_in, random));
        }
        rmpv::Value::Map(fields) => {
            fields.iter_mut().for_each(|it| tamper(&mut it.1, one_in, random))
        }
        rmpv::Value::Integer(_) if random.random_ratio(1, one_in) => {
            *value = (*[0, 1, 7, 100].choose(random).unwrap()).into()
        }
        _ => {}
    }
}

#[test]
fn a_forged_record_is_refused_or_shown() {
    let (mut shown, mut refused) = (0, 0);
    for id in ["danube-1809", "france-1813", "peninsula-1808"] {
        let shell = Shell::playing(id, "");
        let clean = std::fs::read(shell.path("game.bivouac")).unwrap();
        for seed in seeds(24) {
            let random = &mut Random::seed_from_u64(seed);
            let forged = forge(&clean, |plain| {
                let (mut chunk, mut plain) =
                    (rmpv::decode::read_value(&mut &*plain).unwrap(), Vec::new());
                tamper(&mut chunk, 8 << (seed % 8), random);
                rmpv::encode::write_value(&mut plain, &chunk).unwrap();
                plain
            });
            shell.write("forged.bivouac", forged);
            for command in ["show", "log", "advise"] {
                match shell.run(&format!("{command} forged.bivouac")) {
                    (0, ..) => shown += 1,
                    (1, _, cause)
                        if cause.contains("saved game") && !cause.contains("panicked") =>
                    {
                        refused += 1
                    }
                    (1, _, cause) if command == "advise" && !cause.contains("panicked") => {}
                    other => panic!("{id}, seed {seed}, {command}: {other:?}"),
                }
            }
        }
    }
    assert!(shown > 3 && refused > 3, "{shown} shown, {refused} refused");
}
