//! `new`, `show`, `advise` and `log`: starting a saved game and reading it, with no window.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::force::ForceArgs;
use super::{Failure, Opening, SeatedGame, in_file, load_record, load_scenario, refused};
use crate::ai::{self, Advice, Computer};
use crate::engine::{Game, Level, Replay};
use crate::model::{Calendar, Day, Dice, Seat, SeatId, Viewer};
use crate::report::overwrite::Output;
use crate::report::{advice, json, notation, position, stories};
use crate::scenario;

#[derive(Args)]
pub(super) struct New {
    scenario: String,
    /// The file to save the game in
    #[arg(long, value_name = "RECORD")]
    out: PathBuf,
    /// Seeds the dice, which whoever knows it can foretell; secret and random if left out
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: Opening,
    #[command(flatten)]
    force: ForceArgs,
}

impl New {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let seed = self.seed.unwrap_or_else(Dice::secret_seed);
        let mut game = self.options.start(&load_scenario(&self.scenario)?, seed)?;
        if game.record().header.players.iter().any(|player| player.is_person()) {
            ai::play_own_seats(&mut game).map_err(refused)?;
        }
        let lease = self.force.lease(&self.out, Output::Game(game.record()))?;
        game.record().save(lease).map_err(in_file(&self.out))?;
        let seeded = self.seed.map(|seed| format!(" with seed {seed}")).unwrap_or_default();
        let next = position::prompt(&game.view(Viewer::Public));
        Ok(writeln!(out, "Started {}{seeded}. {next}", self.out.display())?)
    }
}

pub(super) fn find_seat(game: &Game, slug: &str) -> Result<SeatId, Failure> {
    let view = game.view(Viewer::Public);
    let board = view.board();
    notation::find::<Seat>(board, "seat", &slug.to_lowercase()).map_err(|cause| {
        let seats: Vec<_> = board.ids::<Seat>().map(|seat| board.slug(seat)).collect();
        refused(format!("{cause} (the seats are: {})", seats.join(", ")))
    })
}

impl SeatedGame {
    pub(super) fn open(&self) -> Result<(Game, Viewer), Failure> {
        let game = scenario::resume(load_record(&self.record)?);
        let seat = self.seat.as_ref().map(|slug| find_seat(&game, slug)).transpose()?;
        Ok((game, seat.map_or(Viewer::Umpire, Viewer::Seat)))
    }

    /// The number of events up to the end of a day, or of all.
    pub(super) fn through(&self, game: &Game, day: Option<Day>) -> Result<usize, Failure> {
        let Some(Day(last)) = day else { return Ok(game.record().len()) };
        let replay = Replay::new(game.record().clone()).map_err(in_file(&self.record))?;
        let start = replay.board(Viewer::Public).global::<Calendar>().date;
        if last < start {
            return Err(refused(format!("the campaign began later, in {}", start.format("%Y-%m"))));
        }
        game.record().through(last).map_err(in_file(&self.record))
    }
}

pub(super) fn show(
    saved: &SeatedGame,
    day: Option<Day>,
    as_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (game, viewer) = saved.open()?;
    let (view, digest) = match saved.through(&game, day)? {
        end if end == game.record().len() => (game.view(viewer), game.digest()),
        end => {
            let mut replay = Replay::new(game.record().clone()).map_err(in_file(&saved.record))?;
            replay.seek(end).map_err(in_file(&saved.record))?;
            (replay.view(viewer), replay.digest())
        }
    };
    if as_json {
        let digest = (viewer == Viewer::Umpire).then_some(digest);
        writeln!(out, "{}", json::position(&game.record().header.scenario, &view, digest))?;
    } else {
        writeln!(out, "{}", position::position(&view))?;
    }
    Ok(())
}

pub(super) fn advise(saved: &SeatedGame, out: &mut impl Write) -> Result<(), Failure> {
    let (game, viewer) = saved.open()?;
    let view = game.view(viewer);
    let seat_view = view
        .seat_view()
        .ok_or_else(|| refused(format!("Nothing is asked. {}", position::prompt(&view))))?;
    let Advice { order, reason } =
        Computer::new(game.record().header.seed).advise(seat_view, Level::Marshal);
    Ok(writeln!(
        out,
        "{}\n{}",
        notation::write(seat_view.board, &order),
        advice::reason(seat_view.board, reason)
    )?)
}

pub(super) fn log(saved: &SeatedGame, as_json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let (game, viewer) = saved.open()?;
    let view = game.view(viewer);
    let record = game.record();
    let news = record.dispatches(0..record.len(), viewer).map_err(in_file(&saved.record))?;
    for (step, news) in (1..).zip(&news) {
        if as_json {
            writeln!(out, "{}", json::log_line(view.board(), step, news))?;
        } else {
            writeln!(
                out,
                "{step:5}  {}  {}",
                news.date,
                stories::story(view.board(), news).text()
            )?;
        }
    }
    Ok(())
}
