//! Scenario files: finding, parsing and checking them, and starting a game from them.
//! The window and the command line share all of it.

mod bases;
mod cast;
mod checker;
mod copy;
pub mod description;
mod diplomacy;
pub mod draft;
mod fault;
mod fog;
mod forces;
mod goals;
mod hex_field;
mod leaders;
mod map;
mod marches;
mod naval;
mod opening;
mod origin;
mod pictures;
mod powers;
mod reach;
pub mod recipe;
mod recovery;
pub mod ron_document;
mod schema;
mod sequence;
mod squares;
pub mod survey;
mod tables;
mod triggers;
mod upgrade;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use copy::{copy, starter};
pub use fault::{Fault, Faults};
pub use map::{atlas_of, geo_file, redraw};
pub use origin::{Origin, ROOT_FILE, read_within_limit, shipped, shipped_ids};

use self::checker::Checker;
use crate::engine::{Files, Game, GameId, Header, PlayError, Record};
use crate::model::{
    Audience, Change, GuidedGame, Lesson, Month, OpeningBriefing, PieceId, Switch, Switches, Veil,
    unknown,
};
use crate::rules;

/// A scenario with no faults.
#[derive(Debug)]
pub struct Scenario {
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub about: Arc<str>,
    /// How long it takes to play, and whom it favours. Either may be empty.
    pub takes: Arc<str>,
    pub favours: Arc<str>,
    pub origin: Origin,
    pub options: Vec<OptionalRule>,
    /// Other months to end with, each with its name.
    pub endings: Vec<(Arc<str>, Month)>,
    pub lessons: Vec<Lesson>,
    pub guided_game: Option<GuidedGame>,
    pub briefings: Vec<OpeningBriefing>,
    pub files: Files,
    /// What in them is likely to be a mistake, though it can be played.
    pub remarks: Vec<Fault>,
    position: Vec<Change>,
    /// Parts of it that are there only while a switch is on.
    optional: Vec<(Switch, Vec<Change>)>,
    /// The switches that are always on.
    rules: Vec<Switch>,
    /// For each piece, who sees its troops when strength is hidden.
    confidants: Vec<(PieceId, Audience)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OptionalRule {
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub about: Arc<str>,
    /// None for one that only triggers test.
    pub switch: Option<Switch>,
    /// Its setting where the players choose none.
    pub on: bool,
}

/// Options that players have set, by id.
pub type Settings = BTreeMap<String, bool>;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{0}")]
    UnknownOption(String),
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// A scenario's files as they were found. With faults there is a scenario only if it is unfinished
/// rather than broken, as when a new town has no road yet.
#[derive(Debug)]
pub struct Reading {
    pub scenario: Option<Scenario>,
    pub faults: Option<Faults>,
}

/// A scenario's files as a game takes them.
fn as_played(files: Files) -> Files {
    pictures::untagged(upgrade::upgraded(files))
}

impl Reading {
    pub fn of(origin: &Origin) -> Self {
        let unread = |faults| Self { scenario: None, faults: Some(faults) };
        origin.read().map_or_else(unread, |files| Self::check(origin, files))
    }

    /// Of files already read. `origin` only names them in faults.
    pub fn check(origin: &Origin, files: Files) -> Self {
        let files = as_played(files);
        let mut checker = Checker::new(origin, &files);
        let scenario = opening::assemble(&mut checker);
        checker.finish_reading(scenario)
    }
}

impl Scenario {
    /// A seat's title and text. With no briefing of its own, it has the scenario's name and description.
    pub fn briefing(&self, seat: &str) -> (Arc<str>, Arc<str>) {
        let own = self.briefings.iter().find(|it| it.seats.iter().any(|id| ***id == *seat));
        match own.or_else(|| self.briefings.iter().find(|it| it.seats.is_empty())) {
            Some(briefing) => ((*briefing.title).clone(), (*briefing.text).clone()),
            None => (self.name.clone(), self.about.clone()),
        }
    }

    pub fn load(origin: &Origin) -> Result<Self, Faults> {
        Self::check(origin, origin.read()?)
    }

    /// Makes a scenario of files already read. `origin` only names them in faults.
    pub fn check(origin: &Origin, files: Files) -> Result<Self, Faults> {
        let files = as_played(files);
        let mut checker = Checker::new(origin, &files);
        let scenario = opening::assemble(&mut checker);
        checker.finish(scenario)
    }

    /// The position before the first stage runs.
    pub fn opening(&self, settings: &Settings) -> Vec<Change> {
        let chosen = (0..)
            .zip(&self.options)
            .filter(|(_, rule)| *settings.get(&*rule.id).unwrap_or(&rule.on));
        let chosen =
            chosen.map(|(place, rule)| rule.switch.into_iter().chain([Switch::Named(place)]));
        let mut switches: Vec<_> = self.rules.iter().copied().chain(chosen.flatten()).collect();
        let can_hide_strength = !self.confidants.is_empty();
        if switches.contains(&Switch::Fog) && can_hide_strength {
            switches.push(Switch::HiddenStrength);
        }
        let mut opening = self.position.clone();
        let wanted = self.optional.iter().filter(|(switch, _)| switches.contains(switch));
        opening.extend(wanted.flat_map(|(_, part)| part.clone()));
        if switches.contains(&Switch::HiddenStrength) {
            let veil =
                |&(corps, seats): &(PieceId, _)| Change::Put(corps.into(), Veil(seats).into());
            opening.extend(self.confidants.iter().map(veil));
        }
        opening.push(Change::Set(Switches(switches).into()));
        opening
    }

    pub fn start(&self, seed: u64, settings: &Settings) -> Result<Game, StartError> {
        let known = self.options.iter().map(|rule| &*rule.id);
        if let Some(stray) = settings.keys().find(|id| !known.clone().any(|known| known == *id)) {
            let all = known.clone().collect::<Vec<_>>().join(", ");
            let cause = format!("{} (the options are: {all})", unknown("option", stray, known));
            return Err(StartError::UnknownOption(cause));
        }
        let setting = |rule: &OptionalRule| {
            (rule.id.to_string(), *settings.get(&*rule.id).unwrap_or(&rule.on))
        };
        let header = Header {
            id: GameId::fresh(),
            is_copy: false,
            scenario: self.id.to_string(),
            origin: self.origin.reference(),
            seed,
            options: self.options.iter().map(setting).collect(),
            players: Vec::new(),
            chores: Vec::new(),
            standing_orders: Vec::new(),
            standing_answers: Vec::new(),
        };
        Ok(Game::start(rules::plugin, header, self.files.clone(), self.opening(settings))?)
    }
}

/// Takes up a saved game, under its own copy of the scenario.
pub fn resume(record: Record) -> Game {
    Game::resume(rules::plugin, record)
}

/// A new game that goes on from the first prompt after so many of a record's events.
pub fn branch(
    record: &Record,
    position: usize,
    seed: u64,
) -> Result<Game, crate::engine::RecordError> {
    Game::branch(rules::plugin, record, position, seed)
}
