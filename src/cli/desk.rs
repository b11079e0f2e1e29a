//! The umpire's commands: `queue`, `sheets`, `results`, `forces`, `reports`, `post` and `rule`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::records::{Rolls, conclude, perform, preview};
use super::{Failure, SeatedGame, in_file, refused};
use crate::ai;
use crate::engine::{Game, replace_file};
use crate::model::*;
use crate::report::desk::{self, Paper, forces, letter, results, rulings};

#[derive(Subcommand)]
pub(super) enum Paperwork {
    /// Lists the battles that wait for the table
    Queue { record: PathBuf },
    /// Writes each side's sheet, and a form for the result, for every battle in the queue
    Sheets {
        #[command(flatten)]
        game: SeatedGame,
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
    },
    /// Enters a battle's result from its filled-in form, or lists the battles fought
    Results {
        #[command(flatten)]
        game: SeatedGame,
        #[command(flatten)]
        file: Spreadsheet,
        /// Say what the result would lead to, and change nothing
        #[arg(long, conflicts_with = "out")]
        preview: bool,
        #[command(flatten)]
        rolls: Rolls,
    },
    /// Writes the orders of battle, or fields those in a file
    Forces {
        #[command(flatten)]
        game: SeatedGame,
        #[command(flatten)]
        file: Spreadsheet,
        /// For the log
        #[arg(long, value_name = "TEXT", default_value = forces::REASON)]
        reason: String,
    },
    /// Writes a report for each seat, holding only what it may know
    Reports {
        #[command(flatten)]
        game: SeatedGame,
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
    },
    /// Reads players' letters, and plays on as far as they allow
    Post {
        #[command(flatten)]
        game: SeatedGame,
        /// Text files. Each has a line "Seat: NAME", or is named for its seat
        #[arg(value_name = "LETTER", required = true)]
        letters: Vec<PathBuf>,
        #[command(flatten)]
        rolls: Rolls,
    },
    /// Changes the game as its umpire
    #[command(after_help = format!("Rulings:\n  {}", rulings::USAGE.join("\n  ")))]
    Rule {
        record: PathBuf,
        #[arg(required = true, allow_negative_numbers = true)]
        ruling: Vec<String>,
        /// Why, for the log
        #[arg(long, value_name = "TEXT")]
        reason: String,
        #[command(flatten)]
        rolls: Rolls,
    },
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub(super) struct Spreadsheet {
    /// A CSV file to read
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// A CSV file to write
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Spreadsheet {
    /// Writes the file and returns nothing, or returns the file to read with its text.
    fn exchange(
        &self,
        text: impl FnOnce() -> Result<String, Failure>,
        out: &mut impl Write,
    ) -> Result<Option<(&Path, String)>, Failure> {
        if let Some(path) = &self.out {
            replace_file(path, text()?.as_bytes()).map_err(in_file(path))?;
            writeln!(out, "Wrote {}", path.display())?;
        }
        self.from
            .as_deref()
            .map(|path| Ok((path, desk::take_in(path).map_err(in_file(path))?)))
            .transpose()
    }
}

fn hand_out(papers: &[Paper], folder: &Path, out: &mut impl Write) -> Result<(), Failure> {
    desk::hand_out(papers, folder).map_err(refused)?;
    Ok(papers
        .iter()
        .try_for_each(|paper| writeln!(out, "Wrote {}", folder.join(&paper.name).display()))?)
}

/// Lets the computer play its seats, saves, and tells what has happened since so many events.
fn carry_on(
    mut game: Game,
    saved: &SeatedGame,
    since: usize,
    out: &mut impl Write,
) -> Result<(), Failure> {
    ai::play_own_seats(&mut game).map_err(refused)?;
    conclude(&game, saved, Viewer::Public, since, out)
}

impl Paperwork {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Queue { record } => {
                let view = SeatedGame { record, seat: None }.open()?.0.view(Viewer::Public);
                let lines: Vec<_> = view
                    .board()
                    .ids::<Fixture>()
                    .map(|id| desk::queued(view.board(), id) + ".")
                    .collect();
                Ok(writeln!(
                    out,
                    "{}",
                    if lines.is_empty() {
                        "No battle is waiting.".into()
                    } else {
                        lines.join("\n")
                    }
                )?)
            }
            Self::Sheets { game, out: folder } => {
                let (game, viewer) = game.open()?;
                match &desk::sheets(&game, viewer.seat())[..] {
                    [] => Err(refused(
                        "no such battle is waiting for the table; `bivouac queue` lists those that are",
                    )),
                    papers => hand_out(papers, &folder, out),
                }
            }
            Self::Reports { game: saved, out: folder } => {
                let (game, viewer) = saved.open()?;
                hand_out(
                    &desk::reports(&game, viewer.seat()).map_err(in_file(&saved.record))?,
                    &folder,
                    out,
                )
            }
            Self::Results { game, file, preview, rolls } => {
                enter_result(&game, &file, preview, &rolls, out)
            }
            Self::Forces { game, file, reason } => field(&game, &file, &reason, out),
            Self::Post { game, letters, rolls } => post(&game, &letters, &rolls, out),
            Self::Rule { record, ruling, reason, rolls } => {
                rule(&SeatedGame { record, seat: None }, &ruling.join(" "), &reason, &rolls, out)
            }
        }
    }
}

fn enter_result(
    saved: &SeatedGame,
    file: &Spreadsheet,
    only_preview: bool,
    rolls: &Rolls,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut game, viewer) = saved.open()?;
    let (view, before) = (game.view(viewer), game.record().len());
    let history = || {
        Ok(results::history(
            view.board(),
            &game.record().dispatches(0..before, viewer).map_err(in_file(&saved.record))?,
        ))
    };
    let Some((path, text)) = file.exchange(history, out)? else { return Ok(()) };
    let (battle, order) = results::read(view.board(), &text).map_err(in_file(path))?;
    if only_preview {
        return preview(&game, Deed::Result(battle, order), viewer, out);
    }
    perform(&mut game, Deed::Result(battle, order), rolls).map_err(in_file(path))?;
    carry_on(game, saved, before, out)
}

fn field(
    saved: &SeatedGame,
    file: &Spreadsheet,
    reason: &str,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut game, viewer) = saved.open()?;
    let (view, before) = (game.view(viewer), game.record().len());
    let Some((path, text)) =
        file.exchange(|| Ok(forces::write(view.board(), viewer.seat())), out)?
    else {
        return Ok(());
    };
    let changes = forces::read(view.board(), viewer.seat(), &text).map_err(in_file(path))?;
    writeln!(out, "{} changed.", crate::report::words::count(changes.len(), "command"))?;
    for ruling in changes {
        perform(&mut game, Deed::Rule(ruling, reason.into()), &Rolls::default())
            .map_err(in_file(path))?;
    }
    conclude(&game, saved, Viewer::Public, before, out)
}

fn post(
    saved: &SeatedGame,
    paths: &[PathBuf],
    rolls: &Rolls,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut game, viewer) = saved.open()?;
    let (public, before) = (game.view(Viewer::Public), game.record().len());
    let letters = letter::gather(&game, paths, viewer.seat()).map_err(refused)?;
    let (deed, receipts) = letter::post(public.board(), letters);
    perform(&mut game, deed, rolls).map_err(refused)?;
    writeln!(out, "{receipts}")?;
    ai::play_own_seats(&mut game).map_err(refused)?;
    conclude(&game, saved, viewer, before, out)
}

fn rule(
    saved: &SeatedGame,
    text: &str,
    reason: &str,
    rolls: &Rolls,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut game, _) = saved.open()?;
    let refuse = |cause| refused(format!("Refused \"{text}\": {cause}"));
    let (ruling, old) = (
        rulings::read(game.view(Viewer::Umpire).board(), text).map_err(refuse)?,
        game.record().clone(),
    );
    let goes_back = matches!(ruling, Ruling::Back { .. });
    perform(&mut game, Deed::Rule(ruling, reason.into()), rolls).map_err(refuse)?;
    if !goes_back {
        return carry_on(game, saved, old.len(), out);
    }
    let copy = old.keep_beside(&saved.record).map_err(in_file(&saved.record))?;
    writeln!(out, "The game as it stood is kept in {}", copy.display())?;
    conclude(&game, saved, Viewer::Public, game.record().len().saturating_sub(1), out)
}
