//! `simulate`: computer players play whole games.

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::records::find_seat;
use super::{Failure, Opening, in_file, is_record, load_record, load_scenario, refused};
use crate::ai;
use crate::engine::{Game, Record};
use crate::model::*;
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
    /// Who plays; `random` is the only computer player
    #[arg(long, value_name = "[SEAT=]random", value_parser = bot)]
    bot: Vec<Bot>,
    #[command(flatten)]
    options: Opening,
    /// Save the game, or the last of several, in this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print a JSON object a game
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Bot {
    seat: Option<String>,
}

fn bot(text: &str) -> Result<Bot, &'static str> {
    let (seat, kind) =
        text.split_once('=').map_or((None, text), |(seat, kind)| (Some(seat.into()), kind));
    kind.eq_ignore_ascii_case("random")
        .then_some(Bot { seat })
        .ok_or("`random` is the only computer player")
}

enum Start {
    Fresh(Scenario),
    Saved(Record),
}

impl Simulate {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let start = if !is_record(&self.what) {
            Start::Fresh(load_scenario(&self.what)?)
        } else if self.options.is_empty() {
            Start::Saved(load_record(Path::new(&self.what))?)
        } else {
            return Err(Failure::WrongCall("a saved game's options were set when it began".into()));
        };
        let first_seed = self.seed.unwrap_or(match &start {
            Start::Fresh(_) => 1,
            Start::Saved(record) => record.header.seed,
        });
        for seat in self.bot.iter().filter_map(|bot| bot.seat.as_ref()) {
            find_seat(&self.begin(&start, first_seed)?, seat)?;
        }

        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.get().into())
            .build()
            .map_err(refused)?;
        let games = self.games.get();
        for from in (0..games).step_by(BATCH as usize) {
            let play = |k: u64| self.play(&start, first_seed.wrapping_add(k), k + 1 == games);
            let batch = from..games.min(from.saturating_add(BATCH));
            for line in pool.install(|| batch.into_par_iter().map(play).collect::<Vec<_>>()) {
                writeln!(out, "{}", line?)?;
            }
            out.flush()?;
        }
        Ok(())
    }

    fn begin(&self, start: &Start, seed: u64) -> Result<Game, Failure> {
        match start {
            Start::Fresh(scenario) => self.options.start(scenario, seed),
            Start::Saved(record) => {
                let mut game = scenario::resume(record.clone());
                if seed != record.header.seed && game.waiting().next().is_some() {
                    game.reseed(seed);
                }
                Ok(game)
            }
        }
    }

    /// Plays one game and returns its line.
    fn play(&self, start: &Start, seed: u64, is_last: bool) -> Result<String, Failure> {
        let began = Instant::now();
        let mut game = self.begin(start, seed)?;
        let effort = ai::play_on(&mut game, seed, self.until).map_err(refused)?;
        let seconds = began.elapsed().as_secs_f64();
        let record = game.record();
        if let Some(path) = self.record.as_ref().filter(|_| is_last) {
            record.save(path).map_err(in_file(path))?;
        }

        let news = record.dispatches(0..record.len(), Viewer::Public).map_err(refused)?;
        let battles = news.iter().filter(|news| stories::battlefield(&news.what).is_some()).count();
        let (view, date) = (game.view(Viewer::Umpire), game.calendar().date);
        let board = view.board();
        if !self.json {
            let end = if board.is_over() {
                stories::ending(board, board.global()).0
            } else {
                "Undecided".into()
            };
            let (battles, decisions) =
                (words::count(battles, "battle"), words::count(effort.decisions, "decision"));
            return Ok(format!(
                "Seed {seed}: {end}, {}, after {battles} and {decisions}",
                words::date(board, date)
            ));
        }
        let line = json!({
            "seed": seed,
            "date": date,
            "finished": board.is_over(),
            "winners": json::winners(board),
            "scores": json::scores(board),
            "decisions": effort.decisions,
            "battles": battles,
            "seconds": seconds,
            "slowest_turn_ms": effort.slowest.as_secs_f64() * 1000.0,
            "digest": game.digest().to_string(),
        });
        Ok(line.to_string())
    }
}
