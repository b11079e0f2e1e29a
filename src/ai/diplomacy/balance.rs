//! The balance of power, as one seat can tell it.

use crate::ai::mind::{Mind, coins};
use crate::ai::roads::FAR;
use crate::model::*;
use crate::rules::battle::field;
use crate::rules::{politics, victory};

/// Armies further than this from a country, in movement points, count for little there.
const STRIKING_DISTANCE: f32 = 10.0;
/// The share of its other enemies' strength that a power must keep back to face them.
const DISTRACTION: f32 = 0.6;
/// What an ally counts for that has not yet come in.
const RELIANCE: f32 = 0.4;

pub(super) struct Balance<'m> {
    mind: &'m Mind<'m>,
    /// Every corps: whose it is, where, and its factors weighed by their morale and generals.
    corps: Vec<(PowerId, ProvinceId, f32)>,
    /// The power that would win if the campaign ended now.
    pub leader: Option<PowerId>,
}

impl<'m> Balance<'m> {
    pub fn new(mind: &'m Mind) -> Self {
        let board = mind.board;
        let quality = |power| {
            let generals =
                board.owned::<Ratings>(power).map(|(it, _)| board.the::<Ratings>(it).tactical);
            let morale = field::morale_of(board, PowerId::nation(power), TroopType::Infantry).0
                as f32
                / 300.0;
            (power, morale * (0.7 + 0.1 * f32::from(generals.max().unwrap_or(1))))
        };
        let qualities: Vec<_> = board.ids::<Power>().map(quality).collect();
        let weigh = |corps| {
            let (at, power) = (board.place(corps)?, board.power_of(corps));
            let quality = qualities.iter().find(|it| it.0 == power)?.1;
            Some((power, at, field::reckoned(board, corps).total().0 as f32 * quality))
        };
        Self {
            mind,
            corps: board.ids::<Corps>().filter_map(weigh).collect(),
            leader: victory::leader(board),
        }
    }

    pub fn others(&self) -> impl Iterator<Item = PowerId> + Clone {
        self.mind.board.ids::<Power>().filter(|it| *it != self.mind.power)
    }

    pub fn enemies_of(&self, power: PowerId) -> impl Iterator<Item = PowerId> + Clone {
        self.mind.board.ids::<Power>().filter(move |it| self.mind.board.are_enemies(power, *it))
    }

    pub fn allies_of(&self, power: PowerId) -> impl Iterator<Item = PowerId> + Clone {
        self.mind.board.ids::<Power>().filter(move |it| self.mind.board.are_allies(power, *it))
    }

    pub fn army(&self, power: PowerId) -> f32 {
        self.corps.iter().filter(|it| it.0 == power).map(|it| it.2).sum::<f32>() + 1.0
    }

    fn capital(&self, power: PowerId) -> Option<ProvinceId> {
        self.mind.board.the::<Character>(power.nation()).capital
    }

    /// How well one power's armies can get at another, from 0 to 1.
    pub fn reach(&self, power: PowerId, other: PowerId) -> f32 {
        let distance = self
            .capital(power)
            .zip(self.capital(other))
            .map_or(FAR, |(from, to)| self.mind.roads.to(to)[from]);
        if distance == FAR {
            0.15
        } else {
            (1.3 * STRIKING_DISTANCE / f32::from(distance.max(1))).min(1.0)
        }
    }

    pub fn borders(&self, other: PowerId) -> bool {
        let board = self.mind.board;
        let own = board.all::<Owner>().filter(|(_, owner)| owner.0 == self.mind.power);
        own.flat_map(|(at, _)| board.the::<Province>(at).neighbours.iter())
            .any(|next| board.sovereign(*next) == Some(other))
    }

    /// What a power could bring against another, given its other wars.
    fn weight(&self, power: PowerId, against: PowerId) -> f32 {
        let elsewhere = self
            .enemies_of(power)
            .filter(|it| *it != against)
            .map(|it| self.army(it) * self.reach(it, power));
        let own = self.army(power);
        (own - DISTRACTION * elsewhere.sum::<f32>()).max(0.35 * own)
    }

    /// Its strength over another's in a war between them, with the allies who might come in.
    pub fn odds(&self, other: PowerId) -> f32 {
        let (board, own) = (self.mind.board, self.mind.power);
        let help = |power, against| {
            let willing = self
                .allies_of(power)
                .filter(move |it| *it != against && !board.are_enemies(*it, against));
            willing
                .map(|it| RELIANCE * self.weight(it, against) * self.reach(it, against))
                .sum::<f32>()
        };
        (self.weight(own, other) + help(own, other)) / (self.weight(other, own) + help(other, own))
    }

    /// The strength of a power's corps that are near a place.
    pub fn near(&self, power: PowerId, at: ProvinceId, distance: u8) -> f32 {
        self.corps
            .iter()
            .filter(|it| it.0 == power && self.mind.roads.to(at)[it.1] <= distance)
            .map(|it| it.2)
            .sum()
    }

    /// Whether either of two powers has an army on the other's land.
    pub fn are_engaged(&self, one: PowerId, other: PowerId) -> bool {
        let invades = |by, of| {
            self.corps.iter().any(|it| it.0 == by && self.mind.board.sovereign(it.1) == Some(of))
        };
        invades(one, other) || invades(other, one)
    }

    /// How badly a power stands against an enemy. At 1 it is beaten.
    pub fn plight(&self, power: PowerId, enemy: PowerId) -> f32 {
        let board = self.mind.board;
        let own =
            board.all::<Region>().filter(|(_, it)| board.sovereign(it.capital) == Some(power));
        let (all, lost) = own.fold((1.0, 0.0), |(all, lost), (_, it)| {
            (
                all + coins(it.money),
                lost + coins(it.money)
                    * f32::from(politics::occupier(board, it.capital) == Some(enemy)),
            )
        });
        let capital = self.capital(power).map_or(0.0, |at| match politics::occupier(board, at) {
            Some(holder) if holder == enemy => 0.8,
            _ => 0.45 * (self.near(enemy, at, 2) / (self.near(power, at, 6) + 10.0)).min(1.0),
        });
        let outmatched = (1.0 - self.army(power) / self.army(enemy)).max(0.0)
            * f32::from(self.are_engaged(power, enemy));
        // A raid that it has the strength to drive out is no cause to give in.
        let invaders = self
            .corps
            .iter()
            .filter(|it| board.are_enemies(power, it.0) && board.sovereign(it.1) == Some(power));
        let hopeless =
            (0.25 + 1.3 * invaders.map(|it| it.2).sum::<f32>() / self.army(power)).min(1.0);
        (capital + 2.0 * lost / all) * hopeless + 0.5 * outmatched
    }

    /// How much it holds against another power, from 0.
    pub fn grudge(&self, other: PowerId) -> f32 {
        let (mind, board) = (self.mind, self.mind.board);
        let wronged = board.all::<Region>().any(|(_, it)| {
            it.nation == mind.power.nation() && board.sovereign(it.capital) == Some(other)
        });
        let envied = mind
            .aims
            .covets
            .iter()
            .any(|it| board.sovereign(board.the::<Region>(*it).capital) == Some(other));
        let overmighty = board.has::<Dominant>(other) && board.charter().trader != Some(other);
        let causes = [
            (mind.aims.rivals.contains(&other), 1.0),
            (wronged, 0.8),
            (envied, 0.3),
            (overmighty, 0.7),
        ];
        let friendly = if mind.aims.friends.contains(&other) { 0.3 } else { 1.0 };
        // No friendship outlasts the other's being about to win.
        let elapsed = f32::from(board.global::<Calendar>().turn) / f32::from(board.last_turn());
        let envy = f32::from(self.leader == Some(other)) * (0.2 + 1.6 * elapsed);
        envy + friendly
            * causes.into_iter().map(|(holds, weight)| f32::from(holds) * weight).sum::<f32>()
    }
}
