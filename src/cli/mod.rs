//! The subcommands. Results go to standard output and errors to standard error. The exit status
//! is 0 when done, 1 when the input was refused and 2 when the call was wrong.

mod export;
mod force;
mod init;
mod odds;
mod order;
mod post;
mod records;
mod scenarios;
mod simulate;
mod sitting;
mod umpire;
mod window;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::crash;
use crate::engine::{EXTENSION, Game, Player, Record};
use crate::model::{Day, Id, MOST_TURNS, Month, Seat, SeatId, Viewer};
use crate::scenario::{Origin, Scenario, Settings};
use export::ExportArgs;
use odds::OddsArgs;

/// A Napoleonic strategic map game. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "bivouac", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Opens the window on a scenario or a saved game
    Play {
        #[arg(value_name = "SCENARIO|RECORD")]
        what: String,
        /// Take the umpire's seat at a saved game
        #[arg(long)]
        umpire: bool,
    },
    /// Opens the window to play a saved game back
    Watch {
        #[command(flatten)]
        game: SeatedGame,
    },
    /// Makes a map, an animation or a chronicle of a saved game
    Export(ExportArgs),
    /// Lists the scenarios
    List,
    /// Writes a scenario of your own, ready to play and to edit
    Init(init::Init),
    /// Opens the editor on a scenario
    Edit { scenario: String },
    /// Reports every fault in these scenarios
    Check {
        #[arg(value_name = "SCENARIO", required = true)]
        scenarios: Vec<String>,
    },
    /// Starts a game and saves it at the first prompt
    New(records::New),
    /// Shows the position and what is being asked
    Show {
        #[command(flatten)]
        game: SeatedGame,
        /// Show the position at the end of this month or day
        #[arg(long, value_name = "YYYY-MM[-DD]")]
        date: Option<Day>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Answers a prompt and saves the game
    Order(order::Orders),
    #[command(flatten)]
    Desk(umpire::Paperwork),
    /// Says what the computer would answer, and why
    Advise {
        #[command(flatten)]
        game: SeatedGame,
    },
    /// Prints the events
    Log {
        #[command(flatten)]
        game: SeatedGame,
        /// Print a JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Has computer players play on to the end
    Simulate(simulate::Simulate),
    /// Forecasts a field battle, both sides playing well
    Odds(OddsArgs),
    /// Redraws a map's shapes and relief from its map.ron
    Atlas {
        #[arg(value_name = "MAP_FOLDER")]
        folder: PathBuf,
    },
}

#[derive(Args)]
struct SeatedGame {
    record: PathBuf,
    /// Act as this seat, and see only what it may know
    #[arg(long)]
    seat: Option<String>,
}

#[derive(Args)]
struct Options {
    /// Sets an optional rule; `list` names them
    #[arg(long = "option", value_name = "NAME=on|off", value_parser = setting)]
    settings: Vec<(String, bool)>,
}

impl Options {
    fn settings(&self) -> Settings {
        self.settings.iter().cloned().collect()
    }
}

/// What is settled as a game begins.
#[derive(Args)]
struct Opening {
    #[command(flatten)]
    options: Options,
    /// Ends a monthly campaign after this month instead of its own last
    #[arg(long, value_name = "YYYY-MM")]
    end: Option<Month>,
    /// Leaves a seat to the computer, so that its power takes a patron
    #[arg(long, value_name = "SEAT")]
    unplayed: Vec<String>,
}

impl Opening {
    fn is_empty(&self) -> bool {
        self.options.settings.is_empty() && self.end.is_none() && self.unplayed.is_empty()
    }

    fn start(&self, scenario: &Scenario, seed: u64) -> Result<Game, Failure> {
        let mut game = scenario.start(seed, &self.options.settings()).map_err(refused)?;
        if self.end.is_some_and(|last| !game.set_end(last)) {
            return Err(refused(format!(
                "--end takes a month of a monthly campaign, from its first to its {MOST_TURNS}th"
            )));
        }
        if !self.unplayed.is_empty() {
            let unplayed = self
                .unplayed
                .iter()
                .map(|slug| records::find_seat(&game, slug))
                .collect::<Result<Vec<_>, _>>()?;
            let view = game.view(Viewer::Public);
            let player = |seat: SeatId| {
                if unplayed.contains(&seat) {
                    Player::default()
                } else {
                    Player::Person(Id::from(seat).0 as u8)
                }
            };
            game.set_players(view.board().ids::<Seat>().map(player).collect());
        }
        Ok(game)
    }
}

fn setting(text: &str) -> Result<(String, bool), &'static str> {
    match text.to_lowercase().split_once('=') {
        Some((name, "on")) => Ok((name.into(), true)),
        Some((name, "off")) => Ok((name.into(), false)),
        _ => Err("write NAME=on or NAME=off"),
    }
}

#[derive(Debug)]
enum Failure {
    Refused(String),
    WrongCall(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn refused(cause: impl ToString) -> Failure {
    Failure::Refused(cause.to_string())
}

/// Refuses for a cause that lies in a file.
fn in_file<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Failure {
    move |cause| refused(format!("{}: {cause}", path.display()))
}

fn load_scenario(reference: &str) -> Result<Scenario, Failure> {
    Scenario::load(&Origin::find(reference).map_err(refused)?).map_err(refused)
}

fn load_record(path: &Path) -> Result<Record, Failure> {
    Record::load(path).map_err(in_file(path))
}

/// Tells a `RECORD` from a `SCENARIO`, which is an id, a folder or a `.ron` file.
fn is_record(reference: &str) -> bool {
    let path = Path::new(reference);
    let ends = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    ends(EXTENSION) || (path.is_file() && !ends("ron"))
}

const CRASHED: &str = "Bivouac cannot go on. Either a saved game has been altered so that it \
    contradicts itself, or this is a fault in Bivouac. What was saved before is unharmed.";

/// Runs the `bivouac` command on this process's arguments, and takes over its panic hook.
pub fn main() -> ExitCode {
    crash::hush();
    let out = &mut io::BufWriter::new(io::stdout());
    let done = crash::caught(|| run(Cli::parse().command, out))
        .unwrap_or_else(|cause| Err(refused(format!("{CRASHED}\nThe cause: {cause}"))));
    let (status, message) = match done.and(out.flush().map_err(Failure::Output)) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading, `head` say, has seen enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => (1, format!("cannot write the output: {error}")),
        Err(Failure::Refused(cause)) => (1, cause),
        Err(Failure::WrongCall(cause)) => (2, cause),
    };
    eprintln!("{message}");
    ExitCode::from(status)
}

fn run(command: Option<CliCommand>, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        None => window::menu(),
        Some(CliCommand::Play { what, umpire }) => window::play(&what, umpire),
        Some(CliCommand::Watch { game }) => window::watch(&game),
        Some(CliCommand::Edit { scenario }) => window::edit(&scenario),
        Some(CliCommand::List) => scenarios::list(out),
        Some(CliCommand::Init(init)) => init.run(out),
        Some(CliCommand::Check { scenarios }) => scenarios::check(&scenarios, out),
        Some(CliCommand::Atlas { folder }) => scenarios::atlas(&folder, out),
        Some(CliCommand::New(new)) => new.run(out),
        Some(CliCommand::Show { game, date, json }) => records::show(&game, date, json, out),
        Some(CliCommand::Order(orders)) => orders.run(out),
        Some(CliCommand::Desk(paperwork)) => paperwork.run(out),
        Some(CliCommand::Advise { game }) => records::advise(&game, out),
        Some(CliCommand::Log { game, json }) => records::log(&game, json, out),
        Some(CliCommand::Export(export)) => export.run(out),
        Some(CliCommand::Odds(odds)) => odds.run(out),
        Some(CliCommand::Simulate(simulate)) => simulate.run(out),
    }
}
