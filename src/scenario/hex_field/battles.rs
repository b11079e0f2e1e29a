//! Checks a campaign's list of battles, and lays out the ground and the armies of each.

use super::schema::{ArmyEntry, BattleEntry};
use crate::model::{
    ATTACKER, Army, At, BattlePlan, DEFENDER, Facing, Feature, FieldTables, GroundKind, Hex,
    HexTerrain, Id, ProvinceId, Role, Spot, Stand, StandKind,
};
use crate::scenario::cast::KnownIds;
use crate::scenario::checker::Checker;
use crate::scenario::opening::IdTable;

pub(super) struct BattleReader<'a, 'c> {
    pub checker: &'a mut Checker<'c>,
    pub cast: &'a KnownIds,
    pub provinces: &'a IdTable<ProvinceId>,
    pub tables: &'a FieldTables,
    pub units: IdTable<Id>,
}

impl BattleReader<'_, '_> {
    /// Returns nothing only after a fault.
    pub fn plan_all(&mut self, entries: &[BattleEntry]) -> Option<Vec<BattlePlan>> {
        let plans: Vec<_> = entries.iter().map(|entry| self.plan(entry)).collect();
        let plans: Vec<_> = plans.into_iter().collect::<Option<_>>()?;
        for (pair, later) in plans.windows(2).zip(entries.iter().skip(1)) {
            if pair[1].date < pair[0].date {
                self.checker.fault(
                    &later.date,
                    format!("this is before {}, which is listed ahead of it", pair[0].name),
                );
            }
        }
        Some(plans)
    }

    fn plan(&mut self, entry: &BattleEntry) -> Option<BattlePlan> {
        self.checker.name(&entry.name);
        let hex_terrain = self.hex_terrain(entry);
        let mut stands = Vec::new();
        let [attacker, defender] = [(ATTACKER, &entry.attacker), (DEFENDER, &entry.defender)]
            .map(|(side, army)| self.army(side, army, &hex_terrain, &mut stands));
        let date = entry.date.parse().ok();
        if date.is_none() {
            self.checker.fault(&entry.date, "write a date as \"YYYY-MM-DD\", like \"1808-07-19\"");
        }
        let at = self.provinces.find(self.checker, &entry.at)?;
        let armies = [attacker?, defender?];
        let [first, second] =
            armies.each_ref().map(|army| self.cast.seat.get(&army.seat).map(|it| it.side));
        if !self.cast.wars.contains(&(first?, second?)) {
            self.checker.fault(&entry.defender.seat, "the two seats of a battle must be at war");
        }
        for (side, army) in [(ATTACKER, &entry.attacker), (DEFENDER, &entry.defender)] {
            let most = stands.iter().filter(|it| it.side != side).count() + army.prizes.len();
            self.checker.within("the banners needed", &army.banners, 1..=most.clamp(1, 100) as u8);
        }
        Some(BattlePlan {
            id: (*entry.id).clone(),
            name: (*entry.name).clone(),
            about: (*entry.about).clone(),
            date: date?,
            first: usize::from(entry.defender_first),
            well_in_hand: entry.well_in_hand,
            at,
            armies,
            hex_terrain,
            stands,
        })
    }

    fn hex_terrain(&mut self, entry: &BattleEntry) -> HexTerrain {
        let mut hex_terrain = [GroundKind::default(); Spot::PLACES];
        if entry.field.len() != Spot::ROWS as usize {
            self.checker.fault(
                &entry.id,
                format!("a field has {} rows, not {}", Spot::ROWS, entry.field.len()),
            );
        }
        for (row, text) in (0..Spot::ROWS).zip(&entry.field) {
            let letters: Vec<_> = text.chars().filter(|it| !it.is_whitespace()).collect();
            if letters.len() != Spot::width(row) as usize {
                let cause = format!(
                    "row {} has {} hexes, not {}",
                    Spot::ROWS - row,
                    Spot::width(row),
                    letters.len()
                );
                self.checker.fault(text, cause);
            }
            for (at, letter) in (0..).map_while(|column| Spot::at(Hex(column, row))).zip(letters) {
                let ground = &self.tables.ground;
                let like = || ground.iter().position(|it| it.letter.eq_ignore_ascii_case(&letter));
                match ground.iter().position(|it| *it.letter == letter).or_else(like) {
                    Some(kind) => hex_terrain[at.index()] = GroundKind(kind as u8),
                    None => {
                        let known: Vec<_> =
                            ground.iter().map(|it| format!("{} {}", *it.letter, *it.id)).collect();
                        let cause = format!(
                            "no ground has the letter '{letter}', at {at}; there are: {}",
                            known.join(", ")
                        );
                        self.checker.fault(text, cause);
                    }
                }
            }
        }
        HexTerrain(hex_terrain.into())
    }

    fn army(
        &mut self,
        side: usize,
        entry: &ArmyEntry,
        hex_terrain: &HexTerrain,
        stands: &mut Vec<Stand>,
    ) -> Option<Army> {
        let front = entry.facing.map_or(Facing::onward(side), |it| *it);
        self.checker.count(
            "units",
            &entry.seat,
            entry.units.iter().map(|it| it.at.len()).sum(),
            1..=50,
        );
        for units in &entry.units {
            let nation = self.cast.nations.find(self.checker, &units.nation);
            let Some((nation, kind)) = nation.zip(self.units.find(self.checker, &units.kind))
            else {
                continue;
            };
            let blocks = units.blocks.unwrap_or(self.tables.units[usize::from(kind.0)].blocks);
            for at in &units.at {
                let stand =
                    Stand::new(side, nation, Role::Unit(StandKind(kind.0 as u8)), **at, *blocks);
                self.place(
                    at,
                    Stand { facing: units.facing.map_or(front, |it| *it), ..stand },
                    hex_terrain,
                    stands,
                );
            }
        }
        for (name, nation, at) in &entry.leaders {
            self.checker.name(name);
            if let Some(nation) = self.cast.nations.find(self.checker, nation) {
                self.place(
                    at,
                    Stand::new(side, nation, Role::Leader((**name).clone()), **at, 1),
                    hex_terrain,
                    stands,
                );
            }
        }
        for (place, at) in entry.prizes.iter().enumerate() {
            if self.is_impassable(hex_terrain, **at) || entry.prizes[..place].contains(at) {
                self.checker.fault(at, format!("{} is impassable, or is a prize already", **at));
            }
        }
        Some(Army {
            seat: self.cast.seats.find(self.checker, &entry.seat)?,
            goal: *entry.banners,
            hand: *entry.cards,
            front,
            prizes: entry.prizes.iter().map(|it| **it).collect(),
            guerrillas: entry.guerrillas.map(|it| *it),
            glory: *entry.glory,
            raised_militia: false,
            trophies: 0,
            captives: 0,
        })
    }

    fn is_impassable(&self, hex_terrain: &HexTerrain, at: Spot) -> bool {
        self.tables
            .ground
            .get(usize::from(hex_terrain.0[at.index()].0))
            .is_some_and(|it| it.is(Feature::Impassable))
    }

    fn place(
        &mut self,
        at: &At<Spot>,
        stand: Stand,
        hex_terrain: &HexTerrain,
        stands: &mut Vec<Stand>,
    ) {
        let clashes = |other: &Stand| {
            other.at == stand.at
                && (other.side != stand.side || other.kind().is_some() == stand.kind().is_some())
        };
        if self.is_impassable(hex_terrain, **at) {
            self.checker.fault(at, format!("{} is impassable", **at));
        } else if stands.iter().any(clashes) {
            self.checker.fault(
                at,
                format!("{} is taken; a hex holds one unit and one leader, of one side", **at),
            );
        }
        stands.push(stand);
    }
}
