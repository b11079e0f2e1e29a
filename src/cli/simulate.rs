//! `simulate`: computer players play whole games.

use std::io::{IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::force::ForceArgs;
use super::records::find_seat;
use super::{Failure, Opening, in_file, is_record, load_record, load_scenario, refused};
use crate::ai::{Bot, Table};
use crate::engine::{Game, Lease, Level, Record};
use crate::model::{Month, Viewer};
use crate::report::balance::Balance;
use crate::report::overwrite::Output;
use crate::report::tally::GamesTally;
use crate::report::{json, stories, words};
use crate::scenario::{self, Scenario};

/// Games played between two printings.
const BATCH: u64 = 64;

#[derive(Args)]
pub(super) struct Simulate {
    #[arg(value_name = "SCENARIO|RECORD")]
    what: String,
    /// Game k, from 0, uses seed N+k [default: 1, or a record's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1")]
    games: NonZero<u64>,
    /// How many to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZero<u8>,
    /// Stop after this month
    #[arg(long, value_name = "YYYY-MM")]
    until: Option<Month>,
    /// Who plays every seat, or one: `ai`, a level (`cadet`, `general`, `marshal`) or `random` [default: ai]
    #[arg(long, value_name = "[SEAT=]PLAYER", value_parser = seated_bot)]
    bot: Vec<(Option<String>, Bot)>,
    #[command(flatten)]
    options: Opening,
    /// Save the game, or the last of several, in this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write the summary as a web page, with a map of where the fighting was
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print a JSON object a game, and no summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: ForceArgs,
}

fn seated_bot(text: &str) -> anyhow::Result<(Option<String>, Bot)> {
    let (seat, name) =
        text.split_once('=').map_or((None, text), |(seat, name)| (Some(seat.into()), name));
    let levels = Level::ALL.map(|level| (level.word(), Bot::Ai(level)));
    let bots = [("ai", Bot::default()), ("random", Bot::Random)].into_iter().chain(levels);
    let found = bots.clone().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let names: Vec<_> = bots.map(|(known, _)| known).collect();
    found
        .map(|(_, bot)| (seat, bot))
        .ok_or(anyhow::anyhow!("the computer players are: {}", names.join(", ")))
}

enum Start {
    Fresh(Scenario),
    /// With the lease on its file, if it is to be played on into that.
    Saved(Record, Mutex<Option<Lease>>),
}

impl Simulate {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if let Some(path) = &self.report {
            self.force.check(path, Output::Page)?;
        }
        let start = if !is_record(&self.what) {
            Start::Fresh(load_scenario(&self.what)?)
        } else if self.options.is_empty() {
            self.load(Path::new(&self.what))?
        } else {
            return Err(Failure::WrongCall("a saved game's options were set when it began".into()));
        };
        let first_seed = self.seed.unwrap_or(match &start {
            Start::Fresh(_) => 1,
            Start::Saved(record, _) => record.header.seed,
        });
        let mut table = Table::default();
        for (seat, bot) in &self.bot {
            match seat {
                Some(seat) => {
                    _ = table
                        .others
                        .insert(find_seat(&self.begin(&start, first_seed)?, seat)?, *bot)
                }
                None => table.usual = *bot,
            }
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.get().into())
            .build()
            .map_err(refused)?;
        let games = self.games.get();
        let mut balance = Balance::default();
        let played = AtomicU64::new(0);
        let is_watched = games > 1 && std::io::stderr().is_terminal();
        for from in (0..games).step_by(BATCH as usize) {
            let play = |k: u64| {
                let game = self.play(&start, &table, first_seed.wrapping_add(k), k + 1 == games);
                if is_watched {
                    eprint!("\rPlayed {} of {games}", played.fetch_add(1, Ordering::Relaxed) + 1);
                }
                game
            };
            let batch: Vec<_> = (from..games.min(from.saturating_add(BATCH))).collect();
            let batch = pool
                .install(|| batch.into_par_iter().with_max_len(1).map(play).collect::<Vec<_>>());
            if is_watched {
                eprintln!();
            }
            for game in batch {
                let (line, its) = game?;
                writeln!(out, "{line}")?;
                balance.add(its);
            }
            out.flush()?;
        }
        self.sum_up(&balance, &self.begin(&start, first_seed)?, out)
    }

    fn load(&self, path: &Path) -> Result<Start, Failure> {
        let is_its_own = |out: &&PathBuf| same_file::is_same_file(out, path).unwrap_or(false);
        let lease = self.record.as_ref().filter(is_its_own).map(|out| Lease::take(out));
        let lease = lease.transpose().map_err(in_file(path))?;
        let mut record = load_record(path)?;
        let is_copy = record.carry_on();
        Ok(Start::Saved(record, Mutex::new(lease.filter(|_| !is_copy))))
    }

    fn save(&self, start: &Start, record: &Record, path: &Path) -> Result<(), Failure> {
        let own = match start {
            Start::Saved(_, lease) => lease.lock().expect("nothing panics with it").take(),
            Start::Fresh(_) => None,
        };
        let lease = own.map_or_else(|| self.force.lease(path, Output::Game(record)), Ok)?;
        record.save(lease).map_err(in_file(path))
    }

    fn sum_up(
        &self,
        balance: &Balance,
        opening: &Game,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let view = opening.view(Viewer::Public);
        if self.games.get() > 1 && !self.json {
            writeln!(out, "\n{}", balance.text(view.board()))?;
        }
        let Some(path) = &self.report else { return Ok(()) };
        let atlas =
            scenario::atlas_of(opening.record().files(*view.board().global())).map_err(refused)?;
        self.force.write(path, Output::Page, balance.page(view.board(), atlas).0.as_bytes())
    }

    fn begin(&self, start: &Start, seed: u64) -> Result<Game, Failure> {
        match start {
            Start::Fresh(scenario) => self.options.start(scenario, seed),
            Start::Saved(record, _) => {
                let mut game = scenario::resume(record.clone());
                if seed != record.header.seed && game.waiting().next().is_some() {
                    game.reseed(seed);
                }
                Ok(game)
            }
        }
    }

    /// Plays one game, and returns its line and its part of the summary.
    fn play(
        &self,
        start: &Start,
        table: &Table,
        seed: u64,
        is_last: bool,
    ) -> Result<(String, Balance), Failure> {
        let began = Instant::now();
        let mut game = self.begin(start, seed)?;
        let mut tally = GamesTally::default();
        tally.catch_up(game.record()).map_err(refused)?;
        // The events that an order has just made are never packed, so reading them cannot fail.
        let count = |game: &Game| drop(tally.catch_up(game.record()));
        let effort = table.play_on(&mut game, seed, self.until, count).map_err(refused)?;
        let seconds = began.elapsed().as_secs_f64();
        let record = game.record();
        if let Some(path) = self.record.as_ref().filter(|_| is_last) {
            self.save(start, record, path)?;
        }

        let view = game.view(Viewer::Umpire);
        let date = game.calendar().date;
        let board = view.board();
        if !self.json {
            let end = if board.is_over() {
                stories::ending(board, board.global()).0
            } else {
                "Undecided".into()
            };
            let battles = words::count(tally.fields.len(), "battle");
            let decisions = words::count(effort.decisions, "decision");
            let line = format!(
                "Seed {seed}: {end}, {}, after {battles} and {decisions}",
                words::date(board, date)
            );
            return Ok((line, Balance::of(board, &tally)));
        }
        let line = json!({
            "seed": seed,
            "date": date,
            "finished": board.is_over(),
            "winners": json::winners(board),
            "scores": json::scores(board),
            "decisions": effort.decisions,
            "battles": tally.fields.len(),
            "tally": tally.json(board),
            "seconds": seconds,
            "slowest_turn_ms": effort.slowest.as_secs_f64() * 1000.0,
            "digest": game.digest().to_string(),
        });
        Ok((line.to_string(), Balance::of(board, &tally)))
    }
}
