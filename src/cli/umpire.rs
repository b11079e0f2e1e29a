//! The umpire's commands: `queue`, `sheets`, `results`, `forces`, `reports` and `rule`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::force::{ADVICE, ForceArgs};
use super::order::{Rolls, preview};
use super::{Failure, SeatedGame, in_file, post, refused};
use crate::engine::{EXTENSION, Game};
use crate::model::{Intervention, Ruling, TableBattle, Viewer};
use crate::report::Misreading;
use crate::report::overwrite::Occupant;
use crate::report::umpire::{
    self, Handled, Paper, PaperKind, Spreadsheet, forces, results, rulings,
};

#[derive(Subcommand)]
pub(super) enum Paperwork {
    /// Lists the battles that wait for the table
    Queue { record: PathBuf },
    /// Writes each side's sheet, and a form for the result, for every battle in the queue
    Sheets {
        #[command(flatten)]
        game: SeatedGame,
        #[command(flatten)]
        tray: Tray,
    },
    /// Enters a battle's result from its filled-in form, or lists the battles fought
    Results {
        #[command(flatten)]
        game: SeatedGame,
        #[command(flatten)]
        file: SheetFile,
        #[command(flatten)]
        force: ForceArgs,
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
        file: SheetFile,
        #[command(flatten)]
        force: ForceArgs,
        /// For the log
        #[arg(long, value_name = "TEXT", default_value = forces::REASON)]
        reason: String,
    },
    /// Writes a report for each seat, as a web page and as text, holding only what it may know
    Reports {
        #[command(flatten)]
        game: SeatedGame,
        #[command(flatten)]
        tray: Tray,
    },
    /// Reads players' letters, and plays on as far as they allow
    Post(post::Letters),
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
pub(super) struct SheetFile {
    /// A spreadsheet to read: CSV, Excel or OpenDocument
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// A CSV file to write
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Tray {
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceArgs,
}

impl Tray {
    fn hand_out(&self, papers: &[Paper], out: &mut impl Write) -> Result<(), Failure> {
        let mut blocked = Vec::new();
        for handled in umpire::hand_out(papers, &self.out, self.force.is_given).map_err(refused)? {
            match handled {
                // The form is there, which is what was asked for.
                Handled::Left(_, Occupant::FilledForm) => writeln!(out, "{handled}")?,
                Handled::Left(path, why) => {
                    blocked.push(format!("{}: {why}. {ADVICE}", path.display()))
                }
                _ => writeln!(out, "{handled}")?,
            }
        }
        if blocked.is_empty() { Ok(()) } else { Err(refused(blocked.join("\n"))) }
    }
}

impl SheetFile {
    /// The file to read, with what it holds. None if one is to be written.
    fn read(&self) -> Result<Option<(&Path, Spreadsheet)>, Failure> {
        let Some(path) = &self.from else { return Ok(None) };
        Ok(Some((path, Spreadsheet::open(path).map_err(in_file(path))?)))
    }

    fn write(
        &self,
        kind: PaperKind,
        text: &str,
        force: ForceArgs,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let path = self.out.as_ref().expect("one of the two flags is required");
        if !force.is_given
            && let Err(why @ (Occupant::Work | Occupant::FilledForm)) =
                kind.with(text).may_replace(path)
        {
            return Err(in_file(path)(format!("{why}. To read it, give --from. {ADVICE}")));
        }
        force.write(path, kind.with(text), text.as_bytes())?;
        Ok(writeln!(out, "Wrote {}", path.display())?)
    }
}

impl Paperwork {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Queue { record } => {
                let view = SeatedGame { record, seat: None }.open()?.0.view(Viewer::Public);
                let lines: Vec<_> = view
                    .board()
                    .ids::<TableBattle>()
                    .map(|id| umpire::queued(view.board(), id) + ".")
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
            Self::Sheets { game, tray } => {
                let (game, viewer) = game.open()?;
                match &umpire::sheets(&game, viewer.seat())[..] {
                    [] => Err(refused(
                        "there is no battle to write sheets for; `bivouac queue` lists those that wait",
                    )),
                    papers => tray.hand_out(papers, out),
                }
            }
            Self::Reports { game: saved, tray } => {
                let (game, viewer) = saved.open()?;
                let reports =
                    umpire::reports(&game, viewer.seat()).map_err(in_file(&saved.record))?;
                tray.hand_out(&reports, out)
            }
            Self::Results { game, file, force, preview, rolls } => match file.read()? {
                Some((path, sheet)) if preview => preview_result(&game, path, &sheet, out),
                Some((path, sheet)) => enter_result(&game, path, &sheet, &rolls, out),
                None => file.write(PaperKind::Battles, &battles(&game)?, force, out),
            },
            Self::Forces { game, file, force, reason } => match file.read()? {
                Some((path, sheet)) => field(&game, path, &sheet, &reason, out),
                None => {
                    let (game, viewer) = game.open()?;
                    let text = forces::write(game.view(viewer).board(), viewer.seat());
                    file.write(PaperKind::Forces, &text, force, out)
                }
            },
            Self::Post(letters) => letters.run(out),
            Self::Rule { record, ruling, reason, rolls } => {
                rule(&SeatedGame { record, seat: None }, &ruling.join(" "), &reason, &rolls, out)
            }
        }
    }
}

fn battles(saved: &SeatedGame) -> Result<String, Failure> {
    let (game, viewer) = saved.open()?;
    let news = game.record().dispatches(0..game.record().len(), viewer);
    Ok(results::history(game.view(viewer).board(), &news.map_err(in_file(&saved.record))?))
}

fn read_result(
    game: &Game,
    viewer: Viewer,
    sheet: &Spreadsheet,
) -> Result<Intervention, Misreading> {
    let (battle, order) = results::read(game.view(viewer).board(), sheet)?;
    Ok(Intervention::Result(battle, order))
}

fn preview_result(
    saved: &SeatedGame,
    path: &Path,
    sheet: &Spreadsheet,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (game, viewer) = saved.open()?;
    let intervention = read_result(&game, viewer, sheet).map_err(in_file(path))?;
    preview(&game, intervention, viewer, out)
}

fn enter_result(
    saved: &SeatedGame,
    path: &Path,
    sheet: &Spreadsheet,
    rolls: &Rolls,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut sitting = saved.sit()?;
    let intervention = read_result(&sitting.game, sitting.viewer, sheet).map_err(in_file(path))?;
    sitting.perform(intervention, rolls).map_err(in_file(path))?;
    sitting.let_computer_play()?;
    sitting.viewer = Viewer::Public;
    sitting.conclude("", out)
}

fn field(
    saved: &SeatedGame,
    path: &Path,
    sheet: &Spreadsheet,
    reason: &str,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut sitting = saved.sit()?;
    let view = sitting.game.view(sitting.viewer);
    let revision =
        forces::read(view.board(), sitting.viewer.seat(), sheet).map_err(in_file(path))?;
    let summary = revision.summary(view.board());
    for ruling in revision.rulings {
        let intervention = Intervention::Rule(ruling, reason.into());
        sitting.perform(intervention, &Rolls::default()).map_err(in_file(path))?;
    }
    sitting.viewer = Viewer::Public;
    sitting.conclude(&summary, out)
}

fn rule(
    saved: &SeatedGame,
    text: &str,
    reason: &str,
    rolls: &Rolls,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut sitting = saved.sit()?;
    let refuse = |cause| refused(format!("Refused \"{text}\": {cause}"));
    let ruling = rulings::read(sitting.game.view(Viewer::Umpire).board(), text).map_err(refuse)?;
    let abandoned = matches!(ruling, Ruling::Back { .. }).then(|| sitting.game.record().clone());
    sitting.perform(Intervention::Rule(ruling, reason.into()), rolls).map_err(refuse)?;
    let Some(abandoned) = abandoned else {
        sitting.let_computer_play()?;
        return sitting.conclude("", out);
    };
    let stem = saved.record.file_stem().unwrap_or_default().to_string_lossy();
    let name =
        |number| saved.record.with_file_name(format!("{stem}-abandoned-{number}.{EXTENSION}"));
    let kept = abandoned.save_new(name).map_err(in_file(&saved.record))?;
    sitting.untold = sitting.game.record().len().saturating_sub(1);
    sitting.conclude(&format!("The game as it stood is kept in {}", kept.display()), out)
}
