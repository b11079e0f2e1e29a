//! Checks the sequence of play and flattens it for the stage stack.

use super::ROOT_FILE;
use super::fault::Checker;
use super::opening::{Cast, Position};
use super::schema::{ScenarioFile, StageEntry};
use crate::model::*;

const MOST_STAGES: usize = 500;

pub(super) fn list(
    checker: &mut Checker,
    root: &ScenarioFile,
    cast: &Cast,
    position: &mut Position,
) {
    let written = checker.field(ROOT_FILE, "sequence");
    let mut lister = Lister { checker, cast, stages: Vec::new() };
    lister.group(Terms::None, &root.sequence, &written);
    let Lister { stages, .. } = lister;
    checker.count("stages in the sequence", &written, stages.len() - 1, 0..=MOST_STAGES);

    let lacks = |wanted| stages.iter().all(|listed| listed.stage != wanted);
    for (stage, needs, why) in [
        (Stage::CommandCards, Stage::Battles, "`Battles`, or armies that meet would never fight"),
        (Stage::CommandCards, Stage::Advance, "`Advance`, or no piece could move a second time"),
    ] {
        if !lacks(stage) && lacks(needs) {
            checker.fault(&written, format!("a sequence with `{stage:?}` needs {why}"));
        }
    }
    if !root.victory.is_empty() && lacks(Stage::Victory) {
        checker.fault(&written, "the sequence needs `Victory`, or its goals are never tested");
    }
    position.set(Sequence { stages: stages.into() });
}

struct Lister<'a, 'c> {
    checker: &'a mut Checker<'c>,
    cast: &'a Cast,
    stages: Vec<Listed>,
}

impl Lister<'_, '_> {
    fn add(&mut self, stage: Stage, terms: Terms) -> Listing {
        self.stages.push(Listed { stage, terms, children: Vec::new() });
        Listing((self.stages.len() - 1) as u16)
    }

    fn group<T>(&mut self, terms: Terms, entries: &[StageEntry], near: &At<T>) -> Listing {
        self.checker.count("stages in a list", near, entries.len(), 1..=100);
        let (place, listing) = (self.stages.len(), self.add(Stage::Group, terms));
        self.stages[place].children = entries.iter().map(|entry| self.entry(entry)).collect();
        listing
    }

    fn entry(&mut self, entry: &StageEntry) -> Listing {
        match entry {
            StageEntry::Repeat { times, stages } => {
                self.checker.within("`times`", times, 1..=100);
                self.group(Terms::Times(**times), stages, times)
            }
            StageEntry::EachPower { order, stages } => {
                let near = order.first().cloned().unwrap_or_default();
                self.checker.count("powers in `order`", &near, order.len(), 1..=100);
                let powers =
                    order.iter().filter_map(|power| self.cast.powers.find(self.checker, power));
                let terms = Terms::Powers(powers.collect());
                self.group(terms, stages, &near)
            }
            StageEntry::InMonths { months, stages } => {
                months.iter().for_each(|month| self.checker.within("a month", month, 1..=12));
                let near = months.first().copied().unwrap_or_default();
                self.group(
                    Terms::Months(months.iter().map(|month| **month).collect()),
                    stages,
                    &near,
                )
            }
            StageEntry::Advance(span) => self.add(Stage::Advance, Terms::Span(*span)),
            StageEntry::CommandCards => self.add(Stage::CommandCards, Terms::None),
            StageEntry::Battles => self.add(Stage::Battles, Terms::None),
            StageEntry::Control => self.add(Stage::Control, Terms::None),
            StageEntry::Score => self.add(Stage::Score, Terms::None),
            StageEntry::Victory => self.add(Stage::Victory, Terms::None),
        }
    }
}
