//! Puts the pieces on the map, and checks that the rules could have left them so.

use std::collections::BTreeMap;

use super::rosters::NationalArmy;
use crate::model::{
    Aboard, At, Audience, Career, Corps, Delivery, Depot, Factors, Fleet, Formed, Garrison, Inside,
    Location, NationId, Neutral, Owner, Piece, PieceId, PieceKind, Province, ProvinceId, Service,
    SetUpArea, Terrain, Text, TroopType, Troops, Yard, slug_of, unknown,
};
use crate::rules::naval::fleet_name;
use crate::rules::pieces;
use crate::scenario::checker::Checker;
use crate::scenario::leaders::Leaders;
use crate::scenario::opening::Position;
use crate::scenario::powers::states::{StatesContext, check_troops};
use crate::scenario::schema::factors::{Group, Placement, Within};

/// A piece that has been placed.
struct Stood {
    id: PieceId,
    kind: PieceKind,
    owner: Option<Piece>,
    nation: NationId,
    at: ProvinceId,
    inside: bool,
    troops: Troops,
}

struct FactorPlacer<'a, 'c> {
    checker: &'a mut Checker<'c>,
    realm: &'a StatesContext<'a>,
    position: &'a mut Position,
    leaders: &'a Leaders,
    stood: Vec<Stood>,
    confidants: Vec<(PieceId, Audience)>,
}

pub fn place(
    checker: &mut Checker,
    groups: &[Group],
    realm: &StatesContext,
    (nations, leaders): (&mut BTreeMap<NationId, NationalArmy>, &Leaders),
    position: &mut Position,
) -> Vec<(PieceId, Audience)> {
    let mut placer = FactorPlacer {
        checker,
        realm,
        position,
        leaders,
        stood: Vec::new(),
        confidants: Vec::new(),
    };
    for (number, group) in (0..=u16::MAX).zip(groups) {
        let nation = realm.cast.nations.find(placer.checker, &group.nation);
        let Some((nation, army)) = nation.and_then(|id| Some((id, nations.get_mut(&id)?))) else {
            continue;
        };
        if realm.allegiances.get(&nation).is_some_and(|allegiance| !allegiance.free) {
            placer.checker.fault(&group.nation, "a conquered state has no forces");
        }
        let set_up_area = placer.set_up_area(nation, number, group);
        for placement in &group.pieces {
            for piece in placer.put(nation, army, placement) {
                set_up_area
                    .iter()
                    .for_each(|set_up_area| placer.position.put(piece, set_up_area.clone()));
            }
        }
    }
    placer.occupy();
    placer.confidants
}

impl FactorPlacer<'_, '_> {
    fn find(&mut self, slug: &Text) -> Option<ProvinceId> {
        let found = self.realm.land.provinces.find(self.checker, slug)?;
        let ashore = self.realm.land.facts[&found].terrain != Terrain::Sea;
        if !ashore {
            self.checker.fault(slug, "pieces are set up on land or in port, not at sea");
        }
        ashore.then_some(found)
    }

    fn home(&self, nations: &[NationId], wanted: fn(&Province) -> bool) -> Vec<ProvinceId> {
        let own = self.realm.homelands.iter().filter(|(_, nation)| nations.contains(nation));
        own.map(|(at, _)| *at).filter(|at| wanted(&self.realm.land.facts[at])).collect()
    }

    fn set_up_area(&mut self, nation: NationId, number: u16, group: &Group) -> Option<SetUpArea> {
        let provinces = match group.within.as_ref()? {
            Within::Home => self.home(&[nation], |_| true),
            Within::HomeCities => self.home(&[nation], |it| it.spires > 0),
            Within::HomePorts => self.home(&[nation], |it| it.port),
            Within::Places(listed) => listed.iter().filter_map(|at| self.find(at)).collect(),
        };
        self.realm.owner(nation)?;
        Some(SetUpArea { group: number, provinces: provinces.into(), open: group.open })
    }

    fn put(
        &mut self,
        nation: NationId,
        army: &mut NationalArmy,
        placement: &Placement,
    ) -> Vec<PieceId> {
        let afloat = |kind, count: &At<u32>| count.with(Troops::of(kind, Factors(**count)));
        let local = |placer: &mut Self, kind, at: &Text, troops: &At<Troops>| {
            let province = placer.find(at)?;
            placer.local(nation, army, kind, &at.with(province), troops)
        };
        match placement {
            Placement::Leader(id, at) => self.leader(nation, id, at).into_iter().collect(),
            Placement::Depot(at, troops) => {
                local(self, PieceKind::Depot, at, troops).into_iter().collect()
            }
            Placement::Fleet(at, ships) => {
                match self.realm.sea {
                    Some(sea) => self.checker.within(
                        "a fleet's ships",
                        ships,
                        1..=(*sea.fleets.ships).into(),
                    ),
                    None => self.checker.fault(ships, "a fleet needs `sea` within `land`"),
                }
                local(self, PieceKind::Fleet, at, &afloat(TroopType::Ship, ships))
                    .into_iter()
                    .collect()
            }
            Placement::Hulks(at, hulks) => {
                local(self, PieceKind::Hulks, at, &afloat(TroopType::Hulk, hulks))
                    .into_iter()
                    .collect()
            }
            Placement::Garrisons(places, troops) => places
                .iter()
                .filter_map(|at| local(self, PieceKind::Garrison, at, troops))
                .collect(),
            Placement::EveryCity { of, but, troops } => {
                let of: Vec<_> = of
                    .iter()
                    .filter_map(|it| self.realm.cast.nations.find(self.checker, it))
                    .collect();
                let but: Vec<_> = but.iter().filter_map(|at| self.find(at)).collect();
                let cities =
                    self.home(&of, |it| it.spires > 0).into_iter().filter(|at| !but.contains(at));
                cities
                    .filter_map(|at| {
                        self.local(nation, army, PieceKind::Garrison, &troops.with(at), troops)
                    })
                    .collect()
            }
            Placement::Corps(name, at, troops) | Placement::Besieged(name, at, troops) => {
                let inside = matches!(placement, Placement::Besieged(..));
                self.corps(nation, army, (name, at, troops), inside).into_iter().collect()
            }
            Placement::Due(due, what, count) | Placement::Building(_, due, what, count) => {
                let port =
                    if let Placement::Building(at, ..) = placement { self.find(at) } else { None };
                if what.needs_port()
                    != port.is_some_and(|at| {
                        self.realm.land.facts[&at].port && self.realm.sea.is_some()
                    })
                {
                    self.checker.fault(what, "ships, hulks and refits need `sea`, and are `Building` in a port; the rest is `Due`");
                }
                army.reserve.queue.push(Delivery { due: *due, what: **what, count: *count, port });
                army.reserve.queue.sort_by_key(|it| (it.due, it.what));
                Vec::new()
            }
        }
    }

    fn leader(&mut self, nation: NationId, slug: &Text, at: &Text) -> Option<PieceId> {
        let (id, at) = self.leaders.ids.find(self.checker, slug).zip(self.find(at))?;
        let owner =
            self.realm.owner(nation).filter(|_| self.leaders.nations.get(&id) == Some(&nation));
        if owner.is_none() {
            self.checker.fault(slug, "this leader is another nation's, or his state is neutral");
        }
        self.position.put(id, owner?);
        let fleets = self
            .stood
            .iter()
            .filter(|it| (it.kind, it.nation, it.at) == (PieceKind::Fleet, nation, at));
        if let Some(fleet) = fleets
            .min_by_key(|it| std::cmp::Reverse(it.troops.ship))
            .filter(|_| self.leaders.admirals.contains(&id))
        {
            self.position.put(id, Aboard(fleet.id));
        }
        self.position.put(id, Location(at));
        self.position.put(id, Career { service: Service::Serving, ..Career::default() });
        Some(id)
    }

    fn corps(
        &mut self,
        nation: NationId,
        army: &mut NationalArmy,
        (name, at, troops): (&Text, &Text, &At<Troops>),
        inside: bool,
    ) -> Option<PieceId> {
        let roster = &army.formations.roster;
        let Some(place) = roster.iter().position(|it| slug_of(&it.name) == slug_of(name)) else {
            self.checker.fault(name, unknown("corps", name, roster.iter().map(|it| &*it.name)));
            return None;
        };
        if army.raised.contains(&place) {
            self.checker.fault(name, "this corps is already set up");
            return None;
        }
        if roster[place].room.fill(Troops::default(), **troops) != **troops {
            let room: Vec<_> = roster[place]
                .room
                .each()
                .map(|(kind, most)| format!("{}: {most}", kind.word()))
                .collect();
            self.checker
                .fault(troops, format!("{} has room for only ({})", **name, room.join(", ")));
        }
        let (id, at) = (army.formations.counters[army.raised.len()], at.with(self.find(at)?));
        army.raised.push(place);
        if self.stand(id, (nation, PieceKind::Corps), &at, troops, inside) {
            self.position.put(id, Corps);
        }
        self.position.put(id, Formed(place as u8));
        if inside {
            self.position.put(id, Inside);
        }
        Some(id)
    }

    fn local(
        &mut self,
        nation: NationId,
        army: &NationalArmy,
        kind: PieceKind,
        at: &At<ProvinceId>,
        troops: &At<Troops>,
    ) -> Option<PieceId> {
        let province = self.realm.land.provinces.slug(**at);
        let mut name = pieces::local_name(kind, &army.slug, &army.character.adjective, province);
        let like =
            |it: &&Stood| it.kind == kind && (it.nation == nation || kind == PieceKind::Garrison);
        let here = self.stood.iter().filter(like).any(|it| it.at == **at);
        let all = self.stood.iter().filter(like).count();
        let most_depots = army.character.traits.depots.unwrap_or(self.realm.tables.supply.depots);
        let fault = match kind {
            PieceKind::Fleet | PieceKind::Hulks if !self.realm.land.facts[at].port => {
                Some(format!("\"{province}\" has no port"))
            }
            PieceKind::Fleet => {
                let most =
                    army.character.traits.fleets.or(self.realm.sea.map(|sea| sea.fleets.most));
                most.filter(|most| all >= usize::from(*most)).map(|most| {
                    format!("this nation has only {most} fleet{}", if most == 1 { "" } else { "s" })
                })
            }
            _ if here => Some(format!("\"{province}\" has its {} already", kind.word())),
            PieceKind::Hulks => None,
            _ if !troops.is_all(TroopType::is_foot) => {
                Some("only foot can stand in a garrison".into())
            }
            PieceKind::Depot if all >= most_depots.into() => {
                Some(format!("this nation has only {most_depots} depots"))
            }
            PieceKind::Depot
                if troops.total().0 > (*self.realm.tables.movement.depot_garrison).into() =>
            {
                Some(format!(
                    "a depot holds only {} factors",
                    *self.realm.tables.movement.depot_garrison
                ))
            }
            _ if self.realm.owner(nation).is_none() => {
                Some("a neutral state's troops are set up as corps".into())
            }
            _ => None,
        };
        if let Some(cause) = fault {
            self.checker.fault(at, cause);
            return None;
        }
        if kind == PieceKind::Fleet {
            name = fleet_name(&army.slug, &army.character.adjective, all + 1);
        }
        let id = self.position.name(self.checker, at, name).into();
        let commanded = self.stand(id, (nation, kind), at, troops, kind == PieceKind::Garrison);
        match kind {
            PieceKind::Hulks => self.position.put(id, Yard),
            _ if !commanded => {}
            PieceKind::Garrison => self.position.put(id, Garrison),
            PieceKind::Depot => self.position.put(id, Depot::default()),
            _ => self.position.put(id, Fleet),
        }
        Some(id)
    }

    /// Returns whether a power commands the piece.
    fn stand(
        &mut self,
        id: PieceId,
        (nation, kind): (NationId, PieceKind),
        at: &At<ProvinceId>,
        troops: &At<Troops>,
        inside: bool,
    ) -> bool {
        let owner = self.realm.owner(nation);
        let cast = self.realm.cast;
        check_troops(self.checker, troops);
        if troops.is_empty() && kind != PieceKind::Depot {
            self.checker.fault(troops, "only a depot may be set up with no troops");
        }
        let with = self.stood.iter().filter(|it| it.at == **at && it.inside == inside);
        let hostile = |it: &Stood| {
            owner.zip(it.owner).is_some_and(|(a, b)| cast.wars.contains(&(a.side, b.side)))
        };
        let is_army = |kind| matches!(kind, PieceKind::Corps | PieceKind::Garrison);
        let room = u32::from(self.realm.land.facts[at].spires)
            * u32::from(*self.realm.tables.movement.garrison_per_spire);
        if is_army(kind) && with.clone().any(|it| is_army(it.kind) && hostile(it)) {
            self.checker.fault(at, "an enemy is already set up here");
        } else if inside && (with.map(|it| it.troops).sum::<Troops>() + **troops).total().0 > room {
            let city = self.realm.land.provinces.slug(**at);
            self.checker
                .fault(at, format!("\"{city}\" has room within its walls for {room} factors"));
        } else if inside && owner.is_none() {
            self.checker.fault(at, "a neutral state cannot be besieged");
        }
        self.stood.push(Stood { id, kind, owner, nation, at: **at, inside, troops: **troops });
        self.position.put(id, Location(**at));
        self.position.put(id, **troops);
        let Some(owner) = owner else {
            self.position.put(id, Neutral(nation));
            return false;
        };
        self.position.put(id, owner);
        if !matches!(kind, PieceKind::Fleet | PieceKind::Hulks) {
            self.confidants.push((id, cast.audience(owner.side)));
        }
        true
    }

    /// A province is its sovereign's, unless an enemy holds its city.
    fn occupy(&mut self) {
        for (&at, &nation) in &self.realm.homelands {
            let Some(sovereign) =
                self.realm.patron(nation).and_then(|power| self.realm.owner(power.nation()))
            else {
                continue;
            };
            let within =
                self.stood.iter().filter(|it| it.at == at && it.inside).find_map(|it| it.owner);
            let enemy =
                within.filter(|it| self.realm.cast.wars.contains(&(it.side, sovereign.side)));
            self.position.put(at, Owner(enemy.unwrap_or(sovereign).power));
        }
    }
}
