//! `order`: answering prompts, and previews of what would follow.

use std::io::Write;

use clap::Args;

use super::sitting::Sitting;
use super::{Failure, SeatedGame, refused};
use crate::engine::Game;
use crate::model::{Intervention, Order, Refusal, SeatId, Viewer};
use crate::report::{Misreading, notation, refusals, stories, umpire};

#[derive(Args)]
pub(super) struct Orders {
    #[command(flatten)]
    game: SeatedGame,
    /// One order, as `show` lists it, or several in quotes
    #[arg(required = true)]
    order: Vec<String>,
    /// Say what one order would lead to, up to the first die or secret, and change nothing
    #[arg(long)]
    preview: bool,
    #[command(flatten)]
    rolls: Rolls,
}

#[derive(Args, Default)]
pub(super) struct Rolls {
    /// The faces of the first dice that this rolls, in order; 0 leaves one to the program
    #[arg(long, value_name = "N,N...", value_delimiter = ',')]
    dice: Vec<u16>,
}

impl Sitting {
    /// If it is refused, says why.
    pub fn perform(&mut self, intervention: Intervention, rolls: &Rolls) -> Result<(), Misreading> {
        let done = self.game.perform(intervention, &rolls.dice, self.viewer);
        let in_words = |error| refusals::of_play(self.game.view(self.viewer).board(), &error);
        done.map_err(in_words).map_err(Misreading::Refused)
    }
}

pub(super) fn preview(
    game: &Game,
    intervention: Intervention,
    viewer: Viewer,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let refuse = |error| refused(refusals::of_play(game.view(viewer).board(), &error));
    let seen = game.foresee(intervention.clone(), viewer).map_err(refuse)?;
    for story in umpire::preview(&intervention, &seen) {
        writeln!(out, "{}", story.text())?;
    }
    if let Some(die) = seen.next_die {
        writeln!(out, "The next die would have {} sides.", die.sides)?;
    }
    Ok(writeln!(out, "This is a preview, as far as the next die or secret: nothing has changed.")?)
}

/// An order, with the seat that gives it: the viewer's own, or else the first that is waiting.
fn read(game: &Game, viewer: Viewer, text: &str) -> Result<(SeatId, Order), Misreading> {
    let view = game.view(viewer);
    let seat = viewer.seat().or(game.waiting().next());
    let seat = seat
        .ok_or_else(|| Misreading::Refused(refusals::reason(view.board(), &Refusal::GameOver)))?;
    Ok((seat, notation::read(view.board(), text)?))
}

fn refusal(text: &str, cause: &Misreading) -> String {
    format!("Refused \"{text}\": {cause}")
}

impl Orders {
    /// The words are one order unless each is an order by itself, as `plan hold` is not.
    fn texts(&self, game: &Game, viewer: Viewer) -> Result<Vec<String>, Failure> {
        let whole = self.order.join(" ");
        let is_cut_short =
            read(game, viewer, &self.order[0]).is_err() && read(game, viewer, &whole).is_ok();
        if is_cut_short || !self.order.iter().all(|word| notation::starts_with_verb(word)) {
            return Ok(vec![whole]);
        }
        if self.order.len() > 1 && (self.preview || !self.rolls.dice.is_empty()) {
            return Err(Failure::WrongCall("--preview and --dice take one order at a time".into()));
        }
        Ok(self.order.clone())
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        if self.preview {
            let (game, viewer) = self.game.open()?;
            let text = &self.texts(&game, viewer)?[0];
            let (seat, order) =
                read(&game, viewer, text).map_err(|cause| refused(refusal(text, &cause)))?;
            return preview(&game, Intervention::Order(seat, order), viewer, out);
        }
        let mut sitting = self.game.sit()?;
        let is_asked = |seat| sitting.game.question(seat).is_some();
        // Once a die has been rolled or a secret shown, a refusal could tell of it, so play must stand.
        let mut must_stand = false;
        if !sitting.viewer.seat().is_some_and(is_asked) {
            must_stand = let_computer_play(&mut sitting)?;
        }
        for text in self.texts(&sitting.game, sitting.viewer)? {
            match self.give(&mut sitting, &text) {
                Ok(was_foreseeable) => must_stand |= !was_foreseeable,
                Err(cause) if must_stand => {
                    sitting.conclude("", out)?;
                    let why = "What came before it has been saved, as it rolled a die or unveiled a secret.";
                    return Err(refused(format!("{}\n{why}", refusal(&text, &cause))));
                }
                Err(cause) => return Err(refused(refusal(&text, &cause))),
            }
            must_stand |= let_computer_play(&mut sitting)?;
        }
        sitting.conclude("", out)
    }

    /// Returns whether its seat could have worked out all that followed.
    fn give(&self, sitting: &mut Sitting, text: &str) -> Result<bool, Misreading> {
        let (seat, order) = read(&sitting.game, sitting.viewer, text)?;
        let before = sitting.game.record().len();
        sitting.perform(Intervention::Order(seat, order), &self.rolls)?;

        // The warning for an order that counts for nothing is for whoever has just typed it.
        let game = &sitting.game;
        let own = Viewer::Seat(seat);
        let news = game.record().dispatches(before..game.record().len(), own).unwrap_or_default();
        if let Some(last) = news.last().filter(|it| stories::is_warning(&it.what))
            && sitting.viewer == Viewer::Umpire
        {
            eprintln!("Warning: {}", stories::story(game.view(own).board(), last).text());
        }
        Ok(game.is_foreseeable_since(before, own))
    }
}

/// Returns whether it did anything.
fn let_computer_play(sitting: &mut Sitting) -> Result<bool, Failure> {
    let before = sitting.game.record().len();
    sitting.let_computer_play()?;
    Ok(sitting.game.record().len() > before)
}
