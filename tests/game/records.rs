//! Saved games and playback.

use bivouac::internals::ai;
use bivouac::internals::engine::{Lease, Record, Replay};
use bivouac::internals::model::*;
use bivouac::internals::scenario::{self, Settings};

use crate::support::*;

fn played(draft: &Draft, seed: u64) -> Play {
    let mut game = draft.check().unwrap().start(seed, &Settings::new()).unwrap();
    ai::Table::of(ai::Bot::Random).play_on(&mut game, seed, None, |_| {}).unwrap();
    Play(game)
}

fn complaint(bytes: &[u8]) -> String {
    Record::from_bytes(bytes).err().expect("it should be refused").to_string()
}

#[test]
fn a_seed_makes_the_same_game_each_time_and_another_seed_another() {
    let [first, again, other] = [7, 7, 8].map(|seed| played(&Draft::shipped(), seed).0.digest());
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn a_foreign_cut_off_damaged_or_newer_file_is_named_as_such() {
    let good = even_frontier().start(PRUSSIA, &[]).0.record().to_bytes();
    assert_eq!(complaint(b""), "this is not a Bivouac saved game");
    assert_eq!(
        complaint(b"bivouac record 9\n"),
        "this game was saved in format 9, and this Bivouac reads up to format 2"
    );
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for bad in [&flipped[..], &good[..good.len() - 1], &good[..17]] {
        assert_eq!(
            complaint(bad),
            "the saved game is cut off or damaged: its checksum does not match"
        );
    }
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("game.bivouac");
    std::fs::create_dir(&blocked).unwrap();
    let lease = Lease::take(&blocked).unwrap();
    assert!(even_frontier().start(PRUSSIA, &[]).0.record().save(lease).is_err());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_record_of_many_chunks_loads_seeks_and_steps_both_ways() {
    let long = Draft::shipped().edit("scenario.ron", "turns: 12", "turns: 100");
    let goals: Vec<_> = long
        .text("scenario.ron")
        .lines()
        .filter(|line| line.contains(r#"(side: "coalition""#))
        .map(String::from)
        .collect();
    let play =
        played(&goals.iter().fold(long, |draft, goal| draft.edit("scenario.ron", goal, "")), 3);
    let record = Record::from_bytes(&play.0.record().to_bytes()).unwrap();
    assert!(record.len() > 2 * 8192, "{} events", record.len());
    assert_eq!(scenario::resume(record.clone()).digest(), play.0.digest());

    let (mut replay, mut stops) = (Replay::new(record.clone()).unwrap(), Vec::new());
    while let Some(news) = replay.step(Viewer::Public).unwrap() {
        if matches!(news.what, Happening::Dealt { .. }) {
            stops.push((replay.position(), replay.digest()));
        }
    }
    assert_eq!(stops.len(), 200);
    for stop in stops.into_iter().rev() {
        replay.seek(stop.0).unwrap();
        assert_eq!((replay.position(), replay.digest()), stop);
    }
    // Rounds begin every three and a half days from 21 December 1813.
    replay.seek(record.through("1815-02".parse::<Day>().unwrap().0).unwrap()).unwrap();
    assert_eq!(
        replay.view(Viewer::Public).board().global::<Calendar>().date.to_string(),
        "1815-02-28"
    );
}
