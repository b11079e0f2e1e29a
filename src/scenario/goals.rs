//! Checks the ways to win.

use super::ROOT_FILE;
use super::cast::KnownIds;
use super::opening::{IdTable, Position};
use super::schema::{GoalEntry, ScenarioFile};
use super::triggers::Resolver;
use crate::model::{CampaignPoints, Goal, Goals, ProvinceId};

pub(super) fn set(
    resolver: &mut Resolver,
    root: &ScenarioFile,
    cast: &KnownIds,
    provinces: &IdTable<ProvinceId>,
    position: &mut Position,
) {
    let mut goals = Vec::new();
    for entry in &root.victory {
        let checker = &mut *resolver.checker;
        let (side, goal) = match entry {
            GoalEntry::When { side, text, when } => {
                checker.name(text);
                let when = resolver.condition(side, when);
                (side, Some(Goal::When { text: (**text).clone(), when }))
            }
            GoalEntry::Lead => {
                goals.extend(cast.sides.all().map(|side| (side, Goal::Lead)));
                continue;
            }
            GoalEntry::TieBreak => {
                goals.extend(cast.sides.all().map(|side| (side, Goal::TieBreak)));
                continue;
            }
            GoalEntry::Homes => {
                if root.blocks.is_none() && root.tables.is_none() {
                    let cause = "`Homes` needs `blocks`, or `tables` with `bases` in its `forces`";
                    checker.fault(&checker.field(ROOT_FILE, "victory"), cause);
                }
                goals.extend(cast.sides.all().map(|side| (side, Goal::Homes)));
                continue;
            }
            GoalEntry::Average => {
                if root.regimes.is_none() {
                    checker
                        .fault(&checker.field(ROOT_FILE, "victory"), "`Average` needs `regimes`");
                }
                goals.extend(cast.sides.all().map(|side| (side, Goal::Average)));
                continue;
            }
            GoalEntry::Quota => {
                if root.land.as_ref().is_none_or(|land| land.politics.is_none()) {
                    checker.fault(
                        &checker.field(ROOT_FILE, "victory"),
                        "`Quota` needs `politics` within `land`",
                    );
                }
                goals.extend(cast.sides.all().map(|side| (side, Goal::Quota)));
                continue;
            }
            GoalEntry::Towns { side, provinces: towns, at_end } => {
                checker.count("towns to hold", side, towns.len(), 1..=100);
                let provinces =
                    towns.iter().filter_map(|town| provinces.find(checker, town)).collect();
                (side, Some(Goal::Towns { provinces, at_end: *at_end }))
            }
            GoalEntry::Outlast { side } => (side, Some(Goal::Outlast)),
            GoalEntry::Par { side, points } => (side, Some(Goal::Par(CampaignPoints(**points)))),
            GoalEntry::Hold { side, province, turns } => {
                let found = provinces.find(checker, province);
                let counted = |(_, goal): &(_, Goal)| matches!(goal, Goal::Hold { province, .. } if Some(*province) == found);
                if goals.iter().any(counted) {
                    checker.fault(province, "only one goal may be to hold this province");
                }
                (side, found.map(|province| Goal::Hold { province, turns: **turns }))
            }
        };
        goals.extend(cast.sides.find(resolver.checker, side).zip(goal));
    }
    position.set(Goals(goals.into()));
}
