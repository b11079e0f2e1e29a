//! The land as a regime sees it this month: where it may march, and where the enemy stands.

use std::collections::BTreeMap;

use super::weight;
use crate::ai::context::AiContext;
use crate::ai::roads::{ByProvince, FAR};
use crate::model::{Ceh, Corps, PieceId, Province, ProvinceId, Township};
use crate::rules::battle::regimes;
use crate::rules::forces::units;
use crate::rules::movement::hexes::Marchers;
use crate::rules::powers::realms;

/// An enemy's corps in one hex.
pub struct Foe {
    pub at: ProvinceId,
    pub ceh: Ceh,
    pub pitched: bool,
    /// With the ground that it stands on.
    pub defence: f32,
    /// Of as much of it as may attack at once.
    pub menace: f32,
}

pub struct Situation<'m, 'w> {
    ai: &'m AiContext<'w>,
    /// None for a hex that cannot be marched through.
    tolls: ByProvince<Option<u8>>,
    pub foes: Vec<Foe>,
}

/// The share of so many CEH that may take part in one attack.
pub(super) fn usable(ai: &AiContext, ceh: Ceh) -> f32 {
    (ai.board.regimes().combat.battle.0 as f32 / ceh.0.max(1) as f32).min(1.0)
}

impl<'m, 'w> Situation<'m, 'w> {
    pub fn of(ai: &'m AiContext<'w>) -> Self {
        let board = ai.board;
        let tables = ai.board.regimes();
        let mut tolls = ByProvince::new(board, None);
        for (town, Township { district, .. }) in board.all::<Township>() {
            let host = realms::owner(board, town);
            let is_prize = host.is_none_or(|it| board.are_enemies(ai.power, it));
            if is_prize || host.is_some_and(|it| realms::are_comrades(board, ai.power, it)) {
                for &at in district.iter().filter(|at| !is_prize || **at != town) {
                    let cost = tables.march.ground.of(board.the::<Province>(at).terrain);
                    tolls[at] = Some((cost / 10).saturating_sub(1));
                }
            }
        }
        // A peace may have left it in a country that it can only march out of.
        for (_, at) in
            super::corps(ai).filter(|it| !board.has::<Township>(it.1)).collect::<Vec<_>>()
        {
            let host = realms::owner(board, at).filter(|_| tolls[at].is_none());
            let towns = host.into_iter().flat_map(|host| realms::towns_of(board, host));
            towns
                .flat_map(|it| board.the::<Township>(it).district.iter())
                .for_each(|at| tolls[*at] = Some(3));
        }
        let mut camps = BTreeMap::<_, Vec<_>>::new();
        for corps in board.ids::<Corps>().filter(|it| !board.is_aboard(*it)) {
            if let Some(at) = board.place(corps).filter(|_| ai.is_hostile(board.side_of(corps))) {
                camps.entry(at).or_default().push(corps);
                tolls[at] = None;
            }
        }
        let foe = |(at, corps): (ProvinceId, Vec<PieceId>)| {
            let field = board.the::<Province>(at);
            let ceh = units::ceh(board, corps.iter().copied());
            let ground = tables.combat.ground.of(field.terrain) + field.fortress;
            let strength = weight(ai, corps.iter().copied());
            Foe {
                at,
                ceh,
                pitched: regimes::is_pitched(board, &corps),
                defence: strength * (1.0 + 0.2 * f32::from(ground)),
                menace: strength * usable(ai, ceh),
            }
        };
        Self { ai, tolls, foes: camps.into_iter().map(foe).collect() }
    }

    /// About a tenth of the action points from a place to each other.
    pub fn from(&self, at: ProvinceId) -> ByProvince<u8> {
        self.ai.roads.paying(at, |at| self.tolls[at])
    }

    /// Whether an enemy who is stronger than this could attack a hex next month.
    pub fn is_exposed(&self, at: ProvinceId, strength: f32) -> bool {
        let beside =
            self.foes.iter().filter(|it| realms::distance(self.ai.board, it.at, at) <= Some(1));
        self.ai.skill.wary && beside.map(|it| it.menace).sum::<f32>() > 1.3 * strength
    }

    /// The furthest that a party can safely get along the road to a goal. `chart` is from its place.
    pub fn stage(
        &self,
        party: &Marchers,
        chart: &ByProvince<u8>,
        goal: ProvinceId,
        strength: f32,
    ) -> Option<ProvinceId> {
        let board = self.ai.board;
        let nearer = |at: &ProvinceId| {
            let beside = board.the::<Province>(*at).neighbours.iter().copied();
            let open = beside.filter(|it| self.tolls[*it].is_some() || *it == party.at);
            open.min_by_key(|it| chart[*it].saturating_add(self.tolls[*it].unwrap_or(0)))
                .filter(|it| chart[*it] < chart[*at])
        };
        let reach = party.reach();
        let mut road = std::iter::successors(Some(goal).filter(|it| chart[*it] < FAR), nearer);
        road.find(|at| reach.contains_key(at) && !self.is_exposed(*at, strength))
    }
}
