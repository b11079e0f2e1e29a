//! The commands that open the window. They refuse what they can before it opens.

use std::path::Path;

use super::{Failure, SeatedGame, in_file, is_record, refused};
use crate::app::{self, Launch};
use crate::scenario::Origin;

pub(super) fn menu() -> Result<(), Failure> {
    app::run(Launch::Menu).map_err(refused)
}

pub(super) fn play(what: &str, as_umpire: bool) -> Result<(), Failure> {
    let mut launch = if is_record(what) {
        Launch::resume(Path::new(what)).map_err(in_file(Path::new(what)))?
    } else {
        Launch::Scenario(Origin::find(what).map_err(refused)?)
    };
    match &mut launch {
        _ if !as_umpire => {}
        Launch::Play(session) => session.seat_the_umpire(true),
        _ => return Err(Failure::WrongCall("--umpire takes a saved game".into())),
    }
    app::run(launch).map_err(refused)
}

pub(super) fn watch(saved: &SeatedGame) -> Result<(), Failure> {
    let (game, viewer) = saved.open()?;
    let launch = Launch::watch_as(game.record().clone(), viewer.seat());
    app::run(launch.map_err(in_file(&saved.record))?).map_err(refused)
}

pub(super) fn edit(scenario: &str) -> Result<(), Failure> {
    app::run(Launch::edit(Origin::find(scenario).map_err(refused)?).map_err(refused)?)
        .map_err(refused)
}
