//! Names every corps, fleet and leader that a regime can have, and places those that it starts with.

use std::collections::BTreeMap;

use crate::model::{
    Auxiliary, Blocks, Corps, FULL_READINESS, Fitness, Fleet, Leader, Location, Name, Piece,
    PieceId, Post, PowerId, ProvinceId, Rank, Seat, Terrain, Text, Understudy,
};
use crate::scenario::checker::Checker;
use crate::scenario::opening::{IdTable, Position};
use crate::scenario::powers::regimes::RegimesContext;
use crate::scenario::schema::regimes::{
    BodyEntry, MinorEntry, OfficerEntry, RegimeEntry, RegimesFile, Units,
};

struct UnitPlacer<'a, 'c> {
    checker: &'a mut Checker<'c>,
    realm: &'a RegimesContext<'a>,
    position: &'a mut Position,
    /// Whose corps stand in each hex.
    camps: BTreeMap<ProvinceId, PowerId>,
    slugs: Vec<Text>,
}

pub fn muster(
    checker: &mut Checker,
    file: &RegimesFile,
    realm: &RegimesContext,
    position: &mut Position,
) {
    let mut muster =
        UnitPlacer { checker, realm, position, camps: BTreeMap::new(), slugs: Vec::new() };
    let whose = |entry: &RegimeEntry| {
        let power = realm.cast.powers.get(&entry.power)?;
        let (&seat, &Seat { side, .. }) = realm.cast.seat.iter().find(|it| it.1.power == power)?;
        Some(Piece { seat, power, side, nation: power.nation() })
    };
    for (entry, piece) in file.regimes.iter().filter_map(|it| Some((it, whose(it)?))) {
        muster.regime(entry, piece);
    }
    // Until it is raised, a minor corps is in the first regime's keeping.
    if let Some(keeper) = file.regimes.iter().find_map(whose) {
        file.minors.iter().for_each(|entry| muster.minor(entry, keeper));
    }
    muster.checker.ids("piece", &muster.slugs);
}

fn roman(number: u8) -> String {
    let tens = ["", "X", "XX", "XXX", "XL", "L", "LX"];
    let units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    [tens[usize::from(number / 10)], units[usize::from(number % 10)]].concat()
}

impl UnitPlacer<'_, '_> {
    fn enrol(&mut self, near: &Text, (slug, name): (String, String), whose: Piece) -> PieceId {
        self.slugs.push(near.with(slug.as_str().into()));
        let id =
            self.position.name(self.checker, near, Name { slug: slug.into(), text: name.into() });
        self.position.put(id, whose);
        id.into()
    }

    fn place(&mut self, piece: PieceId, at: ProvinceId) {
        let points = self.realm.tables.march.points_at(FULL_READINESS);
        self.position.put(piece, Location(at));
        self.position.put(piece, Fitness { readiness: FULL_READINESS, points, moved: false });
    }

    fn units(&mut self, near: &Text, units: &Units, ships: bool) -> Blocks {
        let tables = self.realm.tables;
        let mut all = Blocks::default();
        for (written, count) in units {
            let Some(kind) = self.realm.kinds.find(self.checker, written) else { continue };
            if tables.row(kind).is_ship() != ships {
                self.checker.fault(written, "ships belong in a fleet, and troops in a corps");
            }
            all = all + &Blocks::regular(kind, **count);
        }
        let size = tables.ceh(&all).0.max(units.len() as u32) as usize;
        self.checker.count("CEH", near, size, 1..=tables.room(&all).0 as usize);
        all
    }

    /// Returns where it stands.
    fn body(
        &mut self,
        (piece, whose): (PieceId, Piece),
        entry: &BodyEntry,
        ships: bool,
    ) -> Option<ProvinceId> {
        let blocks = self.units(&entry.at, &entry.units, ships);
        let at = self.realm.land.provinces.find(self.checker, &entry.at)?;
        let province = &self.realm.land.facts[&at];
        let own = self.realm.owner(at) == Some(whose.power);
        let is_sea = province.terrain == Terrain::Sea;
        let cause = match ships {
            true if entry.leader.is_some() => Some("a fleet has no `leader`"),
            true if is_sea || (own && province.port) => None,
            true => Some("a fleet starts at sea, or in a port of its own regime"),
            false if is_sea || (province.spires > 0 && !own) => {
                Some("a corps starts on land, and in no town but its own regime’s")
            }
            false => (*self.camps.entry(at).or_insert(whose.power) != whose.power)
                .then_some("another regime’s corps already starts here"),
        };
        cause.into_iter().for_each(|cause| self.checker.fault(&entry.at, cause));
        self.place(piece, at);
        self.position.put(piece, blocks);
        Some(at)
    }

    fn regime(&mut self, entry: &RegimeEntry, whose: Piece) {
        let table = &self.realm.tables.formations;
        let near = &entry.power;
        self.checker.count("corps", near, entry.corps.len(), 0..=(*table.corps).into());
        self.checker.count("fleets", near, entry.fleets.len(), 0..=(*table.fleets).into());
        self.checker.count("leaders", near, entry.leaders.len(), 0..=100);
        let leaders: Vec<_> = (0..=u8::MAX)
            .zip(&entry.leaders)
            .map(|(place, it)| (&it.id, self.leader(it, place, whose)))
            .collect();
        let known = IdTable::of("leader of this regime", leaders.iter().copied());
        let mut posted = Vec::new();
        for number in 1..=*table.corps {
            let name = (format!("{}-{number}", **near), format!("{} Corps", roman(number)));
            let corps = self.enrol(near, name, whose);
            self.position.put(corps, Corps);
            let Some(body) = entry.corps.get(usize::from(number - 1)) else { continue };
            let at = self.body((corps, whose), body, false);
            let written = body.leader.as_ref();
            if let Some((leader, at)) = written.and_then(|it| known.find(self.checker, it)).zip(at)
            {
                self.place(leader, at);
                self.position.put(leader, Post(corps));
                posted.push(leader);
            }
        }
        for (officer, (_, leader)) in entry.leaders.iter().zip(&leaders) {
            if posted.iter().filter(|it| *it == leader).count() + officer.at.iter().count() != 1 {
                self.checker
                    .fault(&officer.id, "a leader has either an `at`, or one corps that names him");
            }
        }
        for number in 1..=*table.fleets {
            let name = (format!("{}-fleet-{number}", **near), format!("{} Fleet", roman(number)));
            let fleet = self.enrol(near, name, whose);
            self.position.put(fleet, Fleet);
            entry
                .fleets
                .get(usize::from(number - 1))
                .into_iter()
                .for_each(|body| _ = self.body((fleet, whose), body, true));
        }
    }

    /// With the officer who would replace him.
    fn leader(&mut self, entry: &OfficerEntry, seniority: u8, whose: Piece) -> PieceId {
        self.checker.name(&entry.name);
        let leader = self.enrol(&entry.id, (entry.id.to_string(), entry.name.to_string()), whose);
        let name = (format!("{}-successor", *entry.id), format!("{}’s successor", *entry.name));
        let successor = self.enrol(&entry.name, name, whose);
        let promoted = Rank {
            stars: Rank::CORPS,
            staff: *self.realm.tables.staff.promoted,
            seniority: u8::MAX,
        };
        for (piece, rank) in [
            (leader, Rank { stars: *entry.stars, staff: *entry.staff, seniority }),
            (successor, promoted),
        ] {
            self.position.put(piece, Leader);
            self.position.put(piece, rank);
        }
        self.position.put(successor, Understudy(leader));
        if let Some((written, at)) = entry
            .at
            .as_ref()
            .and_then(|it| Some((it, self.realm.land.provinces.find(self.checker, it)?)))
        {
            if self.realm.land.facts[&at].terrain == Terrain::Sea {
                self.checker.fault(written, "a leader starts on land");
            }
            self.place(leader, at);
        }
        leader
    }

    fn minor(&mut self, entry: &MinorEntry, keeper: Piece) {
        self.checker.name(&entry.name);
        self.checker.count("towns", &entry.id, entry.towns.len(), 1..=10);
        let nation =
            self.realm.cast.nations.find(self.checker, &entry.nation).unwrap_or(keeper.nation);
        let corps = self.enrol(
            &entry.id,
            (entry.id.to_string(), entry.name.to_string()),
            Piece { nation, ..keeper },
        );
        let towns = entry.towns.iter().filter_map(|it| self.realm.town(self.checker, it)).collect();
        let blocks = self.units(&entry.id, &entry.units, false);
        self.position.put(corps, Corps);
        self.position.put(corps, Auxiliary { towns, blocks });
    }
}
