//! Every shipped scenario on one core: played at random, listing the legal orders at every decision,
//! by each level of computer player, and in playback.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bivouac::internals::ai::{Bot, Table};
use bivouac::internals::engine::{Level, Record, Replay};
use bivouac::internals::model::{Edition, Viewer};
use bivouac::internals::report::history::History;
use bivouac::internals::scenario::draft::{self, Draft, Edit};
use bivouac::internals::scenario::{self, Origin, ROOT_FILE, Scenario, Settings};

use crate::{ROUNDS, median, peak_megabytes, time};

const SEEKS: usize = 100;
/// A round is as many whole games as make about this many decisions.
const DECISIONS_A_ROUND: u64 = 30_000;

pub fn report(id: &str) {
    let load = || Scenario::load(&Origin::Shipped(id.into())).expect("a shipped scenario loads");
    let scenario = load();
    // Setting a game up and keeping its record are both counted.
    let play = |seed| {
        let mut game = scenario.start(seed, &Settings::new()).expect("it starts");
        let effort = Table::of(Bot::Random)
            .play_on(&mut game, seed, None, |_| {})
            .expect("it plays to its end");
        (game, effort.decisions)
    };
    let length = play(1).1;
    let (games, mut decisions) = (DECISIONS_A_ROUND.div_ceil(length), 0);
    let seconds = time(|| decisions = (0..games).map(|seed| play(seed).1).sum()).as_secs_f64();
    println!("{id}: median of {ROUNDS} rounds");
    println!("  {:9.1} games a second", games as f64 / seconds);
    println!("  {:9.0} decisions a second", decisions as f64 / seconds);
    println!("  {:9} decisions a game", decisions / games);

    println!("  {:9.1?} to load and check the scenario", time(load));
    println!("  {:9.1?} to take an edit into a running game", reload(&scenario));
    for level in Level::ALL {
        let play = |seed| {
            let (began, mut game) =
                (Instant::now(), scenario.start(seed, &Settings::new()).expect("it starts"));
            let effort = Table::of(Bot::Ai(level)).play_on(&mut game, seed, None, |_| {});
            (began.elapsed(), effort.expect("it plays to its end").slowest)
        };
        let (games, stages): (Vec<_>, Vec<_>) = (1..=ROUNDS as u64).map(play).unzip();
        let slowest = stages.into_iter().max().expect("games were played");
        println!(
            "  {:9.2?} for a game among {}s, and {slowest:.1?} for the slowest stage of any",
            median(games.into_iter()),
            level.word()
        );
    }
    println!("  {:9} MB at the peak of a game among generals", peak_megabytes(id));
    let mut game = scenario.start(1, &Settings::new()).expect("it starts");
    Table::default().play_on(&mut game, 1, None, |_| {}).expect("it plays to its end");
    playback(game.record());
}

/// All that the window does between noticing a saved file and having the new map and position to draw.
fn reload(scenario: &Scenario) -> Duration {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let files = scenario::copy(&scenario.origin, folder.path(), "copy").expect("it can be copied");
    draft::write_all(folder.path(), &files).expect("it can be written");
    let origin = Origin::File(folder.path().join(ROOT_FILE));
    let mut game =
        Scenario::load(&origin).expect("it loads").start(1, &Settings::new()).expect("it starts");
    let (mut draft, mut edits) = (Draft::open(origin.clone()).expect("it opens"), 0..);
    median((0..ROUNDS).map(|_| {
        let name = format!("\"Edit {}\"", edits.next().unwrap_or_default());
        let first = |edit: &Edit| edit.map().map(|it| it.field("provinces").item(0).field("name"));
        draft.change(|edit| edit.set(&first(edit)?, &name)).expect("it can be edited");
        let began = Instant::now();
        let edited = Scenario::load(&origin).expect("it loads");
        let revised = game.revise(&edited.files, &edited.opening(&Settings::new()));
        assert!(revised.is_ok_and(|it| it.applied));
        black_box((
            origin.folders(),
            scenario::atlas_of(&edited.files).ok(),
            game.view(Viewer::Public),
        ));
        began.elapsed()
    }))
}

/// Of a whole game among generals.
fn playback(record: &Record) {
    let (saved, events) = (record.to_bytes(), record.len());
    let open = || Record::from_bytes(&saved).expect("it was just saved");
    let watch = || {
        let record = open();
        let atlas = scenario::atlas_of(record.files(Edition(0))).expect("it has a map");
        let history = History::of(&record, Viewer::Umpire, usize::MAX).expect("it reads");
        (atlas, history, Replay::new(record).map(|replay| replay.view(Viewer::Umpire)))
    };
    println!(
        "  {:9.1?} to pack it: {events} events, {} kB",
        time(|| record.to_bytes()),
        saved.len() / 1000
    );
    println!("  {:9.1?} to open it for play", time(|| scenario::resume(open())));
    println!("  {:9.1?} to open it for playback, with its map and its whole history", time(watch));
    let mut replay = Replay::new(open()).expect("it reads");
    // Each starts from half the record away.
    let seeks = (0..SEEKS).map(|number| {
        let position = number * events / (SEEKS - 1);
        median((0..ROUNDS).map(|_| {
            replay.seek((position + events / 2) % events).expect("it reads");
            let began = Instant::now();
            black_box(replay.seek(position).map(|()| replay.view(Viewer::Umpire)))
                .expect("it reads");
            began.elapsed()
        }))
    });
    println!(
        "  {:9.1?} for the slowest of {SEEKS} seeks, with its view",
        seeks.max().unwrap_or_default()
    );
}
