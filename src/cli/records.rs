//! `new`, `show`, `order` and `log`: playing a saved game with no window.

use std::io::Write;
use std::path::Path;

use clap::Args;

use super::{Failure, Opening, SeatedGame, in_file, load_record, load_scenario, refused};
use crate::ai::{Advice, Computer};
use crate::engine::{Foresight, Game, Level, Replay};
use crate::model::*;
use crate::report::{advice, json, notation, position, refusals, stories};
use crate::scenario;

pub(super) fn new(
    scenario: &str,
    path: &Path,
    seed: Option<u64>,
    options: &Opening,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
    let game = options.start(&load_scenario(scenario)?, seed)?;
    game.record().save(path).map_err(in_file(path))?;
    let next = position::prompt(&game.view(Viewer::Public));
    Ok(writeln!(out, "Started {} with seed {seed}. {next}", path.display())?)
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

#[derive(Args, Default)]
pub(super) struct Rolls {
    /// The faces of the first dice that this rolls, in order; 0 leaves one to the program
    #[arg(long, value_name = "N,N...", value_delimiter = ',')]
    dice: Vec<u16>,
}

/// If it is refused, says why.
pub(super) fn perform(game: &mut Game, deed: Deed, rolls: &Rolls) -> Result<(), String> {
    game.perform(deed, &rolls.dice)
        .map_err(|error| refusals::of_play(game.view(Viewer::Umpire).board(), &error))
}

pub(super) fn preview(
    game: &Game,
    deed: Deed,
    viewer: Viewer,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let refuse = |error| refused(refusals::of_play(game.view(viewer).board(), &error));
    let Foresight { news, view } = game.foresee(deed.clone(), viewer).map_err(refuse)?;
    for news in &news {
        writeln!(out, "{}", stories::story(view.board(), news).text())?;
    }
    if let Some(cast) = game.casts(deed, &[]).map_err(refuse)?.first() {
        writeln!(out, "The next die would have {} sides.", cast.sides)?;
    }
    Ok(writeln!(out, "This is a preview: nothing has changed.")?)
}

pub(super) fn order(
    saved: &SeatedGame,
    words: &[String],
    only_preview: bool,
    rolls: &Rolls,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut game, viewer) = saved.open()?;
    let several = words.iter().all(|word| notation::starts_with_verb(word));
    let texts = if several { words.to_vec() } else { vec![words.join(" ")] };
    if texts.len() > 1 && (only_preview || !rolls.dice.is_empty()) {
        return Err(Failure::WrongCall("--preview and --dice take one order at a time".into()));
    }
    let before = game.record().len();
    for text in &texts {
        let (view, so_far) = (game.view(viewer), game.record().len());
        let refuse = |cause| refused(format!("Refused \"{text}\": {cause}"));
        let seat = viewer.seat().or(game.waiting().next());
        let seat =
            seat.ok_or_else(|| refuse(refusals::reason(view.board(), &Refusal::GameOver)))?;
        let deed = Deed::Order(seat, notation::read(view.board(), text).map_err(refuse)?);
        if only_preview {
            return preview(&game, deed, viewer, out);
        }
        game.perform(deed, &rolls.dice)
            .map_err(|error| refuse(refusals::of_play(view.board(), &error)))?;
        // The warning for an order that counts for nothing is for whoever has just typed it.
        let news = game.record().dispatches(so_far..game.record().len(), Viewer::Seat(seat));
        let last = news
            .map_err(in_file(&saved.record))?
            .pop()
            .filter(|it| viewer == Viewer::Umpire && stories::is_warning(&it.what));
        last.iter()
            .for_each(|news| eprintln!("Warning: {}", stories::story(view.board(), news).text()));
    }
    conclude(&game, saved, viewer, before, out)
}

/// Saves the game, and tells what has happened since so many events and what is asked next.
pub(super) fn conclude(
    game: &Game,
    saved: &SeatedGame,
    viewer: Viewer,
    before: usize,
    out: &mut impl Write,
) -> Result<(), Failure> {
    game.record().save(&saved.record).map_err(in_file(&saved.record))?;
    // An umpire's terminal is often in plain sight, so it is told only what everyone may know.
    let viewer = if viewer == Viewer::Umpire { Viewer::Public } else { viewer };
    let (view, record) = (game.view(viewer), game.record());
    for news in record.dispatches(before..record.len(), viewer).map_err(in_file(&saved.record))? {
        writeln!(out, "{}", stories::story(view.board(), &news).text())?;
    }
    Ok(writeln!(out, "{}", position::prompt(&view))?)
}

pub(super) fn advise(saved: &SeatedGame, out: &mut impl Write) -> Result<(), Failure> {
    let (game, viewer) = saved.open()?;
    let view = game.view(viewer);
    let sight = view
        .sight()
        .ok_or_else(|| refused(format!("Nothing is asked. {}", position::prompt(&view))))?;
    let Advice { order, reason } =
        Computer::new(game.record().header.seed).advise(sight, Level::Marshal);
    Ok(writeln!(
        out,
        "{}\n{}",
        notation::write(sight.board, &order),
        advice::reason(sight.board, reason)
    )?)
}

pub(super) fn log(saved: &SeatedGame, as_json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let (game, viewer) = saved.open()?;
    let (view, record) = (game.view(viewer), game.record());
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
