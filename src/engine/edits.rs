//! Bringing edited scenario files into a running game.

use std::sync::Arc;

use super::{Files, Game, RecordError, state};
use crate::model::*;

/// What an edit to the scenario's files did to a running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revised {
    /// The game now plays under the new files' tables, names and shapes.
    pub applied: bool,
    /// The set-up or sequence differs too, which only a restart can bring in.
    pub needs_restart: bool,
}

impl Game {
    /// Brings edited scenario files into the game, given the opening position that they describe.
    pub fn revise(&mut self, files: &Files, opening: &[Change]) -> Result<Revised, RecordError> {
        let engines = Self::bookkeeping(self.record.header.seed).map(Change::Set);
        let first = self.record.chunk(0)?;
        let is_opening = |part: &&Change| {
            !engines.contains(part) && !matches!(part, Change::Set(Global::Dice(_)))
        };
        let first: Vec<_> = first.snapshot.iter().filter(is_opening).collect();
        let stays = |change: &&Change| change.on_edit() == OnEdit::Stays;
        let needs_restart = !first.iter().copied().filter(stays).eq(opening.iter().filter(stays));
        if !first.iter().filter_map(|part| outline(part)).eq(opening.iter().filter_map(outline)) {
            return Ok(Revised { applied: false, needs_restart: true });
        }
        let old = self.record.files(*self.board().global());
        let edited = files.iter().filter(|(name, file)| old.get(*name) != Some(file));
        let edited: Vec<_> = edited.map(|(name, _)| name.clone()).collect();
        if edited.is_empty() {
            return Ok(Revised { applied: true, needs_restart });
        }

        let mut event = Event::new(Happening::Reloaded { files: edited });
        let followed =
            opening.iter().filter(|change| !stays(change) && !state::has(&self.book.world, change));
        let followed = followed
            .filter(|change| self.fits_roster(change) && !names_a_passer_by(change, opening));
        event.changes.extend(followed.cloned());
        event.set(Edition(self.record.editions.len() as u16));
        self.record.editions.push(files.clone());
        self.interject(event);
        self.undone.clear();
        let applied = self.drop_dead_prompts().is_ok();
        Ok(Revised { applied, needs_restart })
    }

    /// Losses are counted against a corps' units as they were mustered, so those cannot be
    /// added, removed or resized in play.
    fn fits_roster(&self, change: &Change) -> bool {
        let Change::Put(corps, AnyFact::Establishment(edited)) = change else { return true };
        let present = self.board().muster_roll((*corps).into()).map(|unit| unit.muster.figures);
        !self.board().has::<Fielded>((*corps).into())
            && present.eq(edited.0.iter().map(|unit| unit.figures))
    }
}

/// Garrisons, depots and fleets come and go, and others take their ids, so they keep their names.
fn names_a_passer_by(change: &Change, opening: &[Change]) -> bool {
    let Change::Put(id, AnyFact::Name(_)) = change else { return false };
    let passing = |fact: &AnyFact| {
        matches!(
            fact,
            AnyFact::Garrison(_) | AnyFact::Depot(_) | AnyFact::Fleet(_) | AnyFact::Yard(_)
        )
    };
    opening.iter().any(|it| matches!(it, Change::Put(on, fact) if on == id && passing(fact)))
}

/// What gives ids and grades their meaning. Facts can pass only between positions that have the
/// same outline.
#[derive(PartialEq)]
enum Outline<'a> {
    Entity(Id, &'a str),
    Corps(Id),
    Grades(Vec<Arc<str>>),
    Factors,
    /// The kinds, and the corps that can be raised.
    Blocks(Vec<Arc<str>>, usize),
    /// The kinds, each with whether it is a ship.
    Regimes(Vec<(Arc<str>, bool)>),
    Fleets,
    Politics,
    /// The kinds of ground, of unit and of card, and the listed battles.
    Tactics([Vec<Arc<str>>; 4]),
}

fn outline(change: &Change) -> Option<Outline<'_>> {
    match change {
        Change::Put(id, AnyFact::Name(name)) => Some(Outline::Entity(*id, &name.slug)),
        Change::Put(id, AnyFact::Corps(_)) => Some(Outline::Corps(*id)),
        Change::Set(Global::LandTables(LandTables(Some(_)))) => Some(Outline::Factors),
        Change::Set(Global::BlockTables(BlockTables(Some(tables)))) => {
            let kinds = tables.kinds.iter().map(|row| (*row.id).clone());
            Some(Outline::Blocks(kinds.collect(), tables.corps.len()))
        }
        Change::Set(Global::RegimeTables(RegimeTables(Some(tables)))) => {
            let kinds = tables.kinds.iter().map(|row| ((*row.id).clone(), row.is_ship()));
            Some(Outline::Regimes(kinds.collect()))
        }
        Change::Set(Global::TacticalRules(TacticalRules(Some(rules)))) => Some(Outline::Tactics([
            rules.tables.ground.iter().map(|row| (*row.id).clone()).collect(),
            rules.tables.units.iter().map(|row| (*row.id).clone()).collect(),
            rules.tables.cards.iter().map(|row| (*row.id).clone()).collect(),
            rules.battles.iter().map(|plan| plan.id.clone()).collect(),
        ])),
        Change::Set(Global::SeaTables(SeaTables(Some(_)))) => Some(Outline::Fleets),
        Change::Set(Global::PoliticalRules(PoliticalRules(Some(_)))) => Some(Outline::Politics),
        Change::Set(Global::Tables(Tables(Some(tables)))) => {
            Some(Outline::Grades(tables.grades.iter().map(|row| (*row.id).clone()).collect()))
        }
        _ => None,
    }
}
