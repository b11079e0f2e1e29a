//! Named units of figures, and the corps that hold them.

use std::collections::BTreeMap;

use crate::model::{
    Audience, Awaited, Bonus, Commander, Condition, Corps, Dummy, Establishment, Figures, Id,
    Leader, Location, MOST_UNITS, Muster, Name, Piece, PieceId, PowerId, ProvinceId, Roster, Seat,
    SideId, Switch, TableSet, Tags, Text, Veil, unknown,
};
use crate::scenario::bases::{Base, Stocks};
use crate::scenario::cast::KnownIds;
use crate::scenario::checker::Checker;
use crate::scenario::map::Land;
use crate::scenario::opening::{IdTable, Position};
use crate::scenario::schema::{CommandEntry, DummyEntry, ForcesFile, LeaderEntry, UnitEntry};
use crate::scenario::tables::figures;

/// Returns each corps with the seats of its side.
pub fn muster(
    checker: &mut Checker,
    forces: &ForcesFile,
    tables: &TableSet,
    cast: &KnownIds,
    land: &Land,
    position: &mut Position,
) -> Vec<(PieceId, Audience)> {
    let commands = forces.commands.iter().map(|entry| (&entry.id, &entry.name));
    let entries = commands.chain(forces.leaders.iter().map(|entry| (&entry.id, &entry.name)));
    let pieces = position.name_all(checker, "command or leader", entries);
    let occupiers = BTreeMap::new();
    let switches = BTreeMap::new();
    let mut placer = FigurePlacer { cast, land, pieces, position, occupiers, switches };

    let mut confidants = Vec::new();
    for entry in &forces.commands {
        checker.name(&entry.commander);
        checker.count("units in a command", &entry.id, entry.units.len(), 1..=MOST_UNITS);
        let units: Vec<_> =
            entry.units.iter().filter_map(|unit| muster_unit(checker, tables, unit)).collect();
        let placed = placer.place(
            checker,
            placer.pieces.get(&entry.id),
            &entry.seat,
            entry.nation.as_ref(),
            entry.at.as_ref(),
        );
        let Some((id, side, province)) = placed else { continue };
        match province {
            Some(province) => _ = placer.occupiers.entry(province).or_insert(side),
            None => placer.position.put(id, Awaited),
        }
        placer.position.put(id, Corps);
        placer
            .position
            .put(id, Commander { name: (*entry.commander).clone(), rating: *entry.rating });
        placer.position.put(id, Roster(units.iter().map(Condition::from).collect()));
        placer.position.put(id, Establishment(units.into()));
        placer.tag(checker, id, &entry.tags);
        confidants.push((id, cast.audience(side)));
    }
    placer.appoint(checker, &forces.leaders);
    checker.ids("dummy", forces.dummies.iter().map(|dummy| &dummy.id));
    forces.dummies.iter().for_each(|dummy| placer.disguise(checker, dummy, &forces.commands));

    checker.ids("base", forces.bases.iter().map(|base| &base.power));
    checker.ids("home", forces.bases.iter().flat_map(|base| &base.homes));
    let mut stocks = Stocks::new();
    for entry in &forces.bases {
        let Some(power) = cast.powers.find(checker, &entry.power) else { continue };
        let base = Base { power, homes: &entry.homes, points: &entry.points };
        base.lay_out(checker, (tables.logistics.as_ref(), land), &mut stocks, position);
    }
    confidants
}

fn muster_unit(checker: &mut Checker, tables: &TableSet, entry: &UnitEntry) -> Option<Muster> {
    checker.name(&entry.name);
    checker.within("a unit's figures", &entry.figures, 1..=tables.largest_unit());
    let grade = figures::grade(checker, tables, &entry.grade)?;
    let name = (*entry.name).clone();
    let figures = Figures(*entry.figures);
    let tags = tags_of(checker, &entry.tags);
    Some(Muster { name, arm: entry.arm, figures, grade, ace: *entry.ace, tags })
}

fn tags_of(checker: &mut Checker, tags: &[Text]) -> Tags {
    checker.ids("tag", tags);
    Tags(tags.iter().map(|tag| ((**tag).clone(), None)).collect())
}

pub(super) struct FigurePlacer<'a> {
    pub cast: &'a KnownIds,
    pub land: &'a Land,
    pub pieces: IdTable<PieceId>,
    pub position: &'a mut Position,
    /// The side whose corps start in each province.
    pub occupiers: BTreeMap<ProvinceId, SideId>,
    /// What must be on for a power to take the field.
    pub switches: BTreeMap<PowerId, Option<Switch>>,
}

impl FigurePlacer<'_> {
    pub fn appoint(&mut self, checker: &mut Checker, leaders: &[LeaderEntry]) {
        for entry in leaders {
            if let Some((id, ..)) = self.place(
                checker,
                self.pieces.get(&entry.id),
                &entry.seat,
                None,
                entry.at.as_ref(),
            ) {
                if entry.at.is_none() {
                    self.position.put(id, Awaited);
                }
                self.position.put(id, Leader);
                self.position.put(
                    id,
                    Bonus {
                        orders: *entry.orders,
                        battle: entry.battle,
                        rank: entry.rank,
                        envoy: entry.envoy,
                    },
                );
                self.tag(checker, id, &entry.tags);
            }
        }
    }

    fn tag(&mut self, checker: &mut Checker, piece: PieceId, tags: &[Text]) {
        let tags = tags_of(checker, tags);
        if !tags.is_empty() {
            self.position.put(piece, tags);
        }
    }

    /// All that an enemy can read of a dummy is copied from the command that it passes for.
    fn disguise(&mut self, checker: &mut Checker, entry: &DummyEntry, commands: &[CommandEntry]) {
        let Some(model) = commands.iter().find(|it| it.id == entry.like) else {
            let known = commands.iter().map(|it| &**it.id);
            return checker.fault(&entry.like, unknown("command", &entry.like, known));
        };
        // A seat or a nation that is misspelt has been told of already.
        let is_known = self.cast.seats.get(&model.seat).is_some()
            && model.nation.as_ref().is_none_or(|it| self.cast.nations.get(it).is_some());
        let Some(like) = self.pieces.get(&model.id).filter(|_| is_known) else { return };
        checker.name(&entry.name);
        if self.pieces.get(&entry.id).is_some() {
            checker.fault(&entry.id, "a command or a leader already has this id");
        }
        let name = |id: &Text, name: &Text| Name { slug: (**id).clone(), text: (**name).clone() };
        let id = self.position.name(checker, &entry.id, name(&model.id, &model.name));

        let always = std::mem::take(self.position);
        let placed = self.place(
            checker,
            Some(id.into()),
            &model.seat,
            model.nation.as_ref(),
            Some(&entry.at),
        );
        let mut in_fog = std::mem::replace(self.position, always);
        let Some((id, side, _)) = placed else { return };
        in_fog.put(id, Dummy { like, name: name(&entry.id, &entry.name) });
        in_fog.put(id, Corps);
        in_fog.put(id, Commander { name: (*model.commander).clone(), rating: *model.rating });
        in_fog.put(id, Roster(Vec::new()));
        in_fog.put(id, Establishment([].into()));
        in_fog.put(id, Veil(self.cast.audience(side)));
        self.position.include(in_fog, Some(Switch::Fog));
    }

    fn place(
        &mut self,
        checker: &mut Checker,
        id: Option<PieceId>,
        seat: &Text,
        nation: Option<&Text>,
        at: Option<&Text>,
    ) -> Option<(PieceId, SideId, Option<ProvinceId>)> {
        let nation = nation.and_then(|nation| self.cast.nations.find(checker, nation));
        let seat = self.cast.seats.find(checker, seat);
        let province = at.map(|at| self.land.provinces.find(checker, at));
        let id = id?;
        let seat = seat?;
        let Seat { power, side } = *self.cast.seat.get(&seat)?;
        let nation = nation.unwrap_or(Id::from(power).into());
        self.position.put(id, Piece { seat, power, side, nation });
        let Some((at, province)) = at.zip(province) else { return Some((id, side, None)) };
        let province = province?;
        if !self.land.facts[&province].admits(side) {
            checker.fault(at, format!("\"{}\" is another side's entry area", **at));
            return None;
        } else if self.occupiers.get(&province).is_some_and(|there| *there != side) {
            checker.fault(at, format!("another side’s command already starts in \"{}\"", **at));
        }
        let mut start = Position::default();
        start.put(id, Location(province));
        self.position.include(start, self.switches.get(&power).copied().flatten());
        Some((id, side, Some(province)))
    }
}
