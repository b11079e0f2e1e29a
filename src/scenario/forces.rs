//! Checks the orders of battle and puts their pieces on the map.

use std::collections::BTreeMap;

use super::cast::Cast;
use super::checker::Checker;
use super::map::Land;
use super::opening::{Names, Position};
use super::schema::{ForcesFile, UnitEntry};
use crate::model::*;

/// Returns each corps with the seats of its side.
pub(super) fn muster(
    checker: &mut Checker,
    forces: &ForcesFile,
    tables: &TableSet,
    cast: &Cast,
    land: &Land,
    position: &mut Position,
) -> Vec<(PieceId, Audience)> {
    let commands = forces.commands.iter().map(|entry| (&entry.id, &entry.name));
    let entries = commands.chain(forces.leaders.iter().map(|entry| (&entry.id, &entry.name)));
    let pieces = position.name_all(checker, "command or leader", entries);
    let mut placer = Placer { cast, land, pieces, position, occupiers: BTreeMap::new() };

    let mut confidants = Vec::new();
    for entry in &forces.commands {
        checker.name(&entry.commander);
        checker.within("a commander's rating", &entry.rating, 1..=100);
        checker.count("units in a command", &entry.id, entry.units.len(), 1..=MOST_UNITS);
        let units: Vec<_> =
            entry.units.iter().filter_map(|unit| muster_unit(checker, tables, unit)).collect();
        let placed =
            placer.place(checker, &entry.id, &entry.seat, entry.nation.as_ref(), &entry.at);
        let Some((id, side, province)) = placed else { continue };
        placer.occupiers.entry(province).or_insert(side);
        placer.position.put(id, Corps);
        placer
            .position
            .put(id, Commander { name: (*entry.commander).clone(), rating: *entry.rating });
        placer.position.put(id, Roster(units.iter().map(Condition::from).collect()));
        placer.position.put(id, Establishment(units.into()));
        confidants.push((id, cast.audience(side)));
    }
    for entry in &forces.leaders {
        checker.within("a leader's bonus to orders", &entry.orders, 0..=100);
        if let Some((id, ..)) = placer.place(checker, &entry.id, &entry.seat, None, &entry.at) {
            placer.position.put(id, Leader);
            placer.position.put(id, Bonus { orders: *entry.orders, battle: entry.battle });
        }
    }
    confidants
}

fn muster_unit(checker: &mut Checker, tables: &TableSet, entry: &UnitEntry) -> Option<Muster> {
    checker.name(&entry.name);
    checker.within("a unit's figures", &entry.figures, 1..=MOST_FIGURES);
    checker.within("an ACE rating", &entry.ace, 1..=100);
    let grade = super::tables::grade(checker, tables, &entry.grade)?;
    let (name, figures) = ((*entry.name).clone(), Figures(*entry.figures));
    Some(Muster { name, arm: entry.arm, figures, grade, ace: *entry.ace })
}

struct Placer<'a> {
    cast: &'a Cast,
    land: &'a Land,
    pieces: Names<PieceId>,
    position: &'a mut Position,
    /// The side whose corps start in each province.
    occupiers: BTreeMap<ProvinceId, SideId>,
}

impl Placer<'_> {
    fn place(
        &mut self,
        checker: &mut Checker,
        id: &Text,
        seat: &Text,
        nation: Option<&Text>,
        at: &Text,
    ) -> Option<(PieceId, SideId, ProvinceId)> {
        let nation = nation.and_then(|nation| self.cast.nations.find(checker, nation));
        let seat = self.cast.seats.find(checker, seat);
        let province = self.land.provinces.find(checker, at);
        let id = self.pieces.get(id)?;
        let seat = seat?;
        let province = province?;
        let Seat { power, side } = *self.cast.seat.get(&seat)?;
        if !self.land.facts[&province].admits(side) {
            checker.fault(at, format!("\"{}\" is another side's entry area", **at));
            return None;
        } else if self.occupiers.get(&province).is_some_and(|there| *there != side) {
            checker.fault(at, format!("an enemy command already starts in \"{}\"", **at));
        }
        let nation = nation.unwrap_or(Id::from(power).into());
        self.position.put(id, Piece { seat, power, side, nation });
        self.position.put(id, Location(province));
        Some((id, side, province))
    }
}
