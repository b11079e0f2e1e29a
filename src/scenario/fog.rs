//! Checks the fog of war, and lays it over the map.

use super::ROOT_FILE;
use super::checker::Checker;
use super::map::Land;
use super::opening::Position;
use super::schema::ScenarioFile;
use crate::model::{Audience, Couriers, Sequence, Stage, Switch, Watchers};

pub(super) fn lay(
    checker: &mut Checker,
    (root, sequence): (&ScenarioFile, &Sequence),
    land: &Land,
    position: &mut Position,
) {
    let table = &root.fog;
    let has_stage = sequence.stages.iter().any(|listed| listed.stage == Stage::Couriers);
    match &table.couriers {
        Some(couriers) if !has_stage => {
            let cause = "the sequence needs `Couriers`, or no courier would ride";
            checker.fault(&couriers.pace, cause);
        }
        None if has_stage => {
            let written = checker.field(ROOT_FILE, "sequence");
            checker.fault(&written, "`Couriers` needs `couriers` within `fog`");
        }
        _ => {}
    }
    let mut switches = root.options.iter().filter_map(|it| it.switch).chain(root.rules.clone());
    if root.is_linked() && switches.any(|it| it == Switch::Fog) {
        checker.fault(&root.id, "`Fog` needs armies on the map");
    }

    let mut fog = Position::default();
    land.facts.keys().for_each(|at| fog.put(*at, Watchers(Audience::NOBODY)));
    position.include(fog, Some(Switch::Fog));
    position.set(table.clone());
    position.set(Couriers::default());
}
