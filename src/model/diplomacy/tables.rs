//! The numbers of politics and trade, and the campaign's own facts about its powers and states.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::model::tables::tables;
use crate::model::{
    At, CampaignPoints, Hundredths, Manpower, Money, Morale, NationId, PowerId, ProvinceId,
    RegionId, WarTable,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PoliticalRules(pub Option<Arc<PoliticalSetup>>);

tables! {
    pub struct PoliticalTableSet {
        pub acts: ActTable,
        pub peace: PeaceTable,
        pub trade: TradeTable,
        /// By row of the political track, from the lowest. Rows beyond these have no trouble.
        pub troubles: Vec<Trouble>,
        /// The lesser states and foreign regions that a power needs to become dominant.
        pub dominion: u8,
        /// The least d6 on which guerrillas rise in an invaded region.
        pub guerrillas: u8,
        #[serde(default)]
        pub war: WarTable,
        #[serde(default)]
        pub growth: Option<Growth>,
    }

    /// Victory points each quarter for holding more land than a power's par, or less.
    pub struct Growth {
        /// A point for each full step of this percentage of par.
        pub percent: At<u8>,
        pub most: u8,
    }

    /// What an unplayed power asks of a patron for one year.
    pub struct Patronage {
        /// The least bid that it takes from one to whom it is indifferent.
        pub price: CampaignPoints,
        /// Each step of this much ill will adds a point to that, and of good will takes one off.
        pub attitude_step: At<u8>,
    }

    /// In political points, unless a field says otherwise.
    pub struct ActTable {
        pub war: i8,
        pub war_on_ally: i8,
        pub war_per_region: i8,
        /// For a power whose sphere has been attacked.
        pub war_for_sphere: i8,
        pub alliance: i8,
        pub broken_alliance: i8,
        pub champion: i8,
        /// Added to the die for a state by a power that is at war with its attacker.
        pub champion_at_war: i8,
        /// What a point of standing yields, and what one costs.
        pub point_yields: (Money, Manpower),
        pub point_costs: (Money, Manpower),
        pub most_bid: CampaignPoints,
        #[serde(default)]
        pub patronage: Option<Patronage>,
        /// For answering a call to a war in which the caller has not just been attacked.
        #[serde(default)]
        pub late_call: i8,
        /// The months for which a broken alliance cannot be made again.
        #[serde(default)]
        pub estrangement: u8,
        /// The box of the track beyond which no decree can lift a power.
        #[serde(default)]
        pub most_bought: Option<u8>,
    }

    /// Pairs are the victor's standing, then the loser's. Spans are in months.
    pub struct PeaceTable {
        pub conditional: (i8, i8),
        pub unconditional: (i8, i8),
        pub settlement: i8,
        pub marriage: i8,
        /// How many clauses a conditional peace has, and an unconditional one.
        pub clauses: (u8, u8),
        /// The usual truce, and those of the two terms.
        pub truces: (u8, u8, u8),
        /// For a lent corps, tribute and a share of trade.
        pub year: u8,
        /// The corps, fleets, and regions or states that one clause can take.
        pub corps: u8,
        pub fleets: u8,
        pub regions: u8,
        /// The least tactical rating of a leader whom a peace can remove.
        pub exile: u8,
        /// A victor can take a region of the loser's own country only if he is in it or next to it.
        #[serde(default)]
        pub within_reach: bool,
    }

    pub struct TradeTable {
        /// What a port pays its holder each quarter, and what it pays the trading power.
        pub port: (Money, Money),
        pub colonies: Money,
        /// The months that a war with America lasts, and the standing that it costs.
        pub american_war: (u8, i8),
        /// What each ship that cruises on a trade lane takes from the trading power in a month.
        #[serde(default)]
        pub prize: Money,
    }

    /// Each is the most that a d6 may show for it to happen.
    pub struct Trouble {
        pub taxes_fail: u8,
        pub state_breaks_away: u8,
    }

    pub struct PoliticalSetup {
        pub tables: PoliticalTableSet,
        /// The power that is dominant at sea, trades with the rest, and can subtract victory points.
        pub trader: Option<PowerId>,
        pub profiles: Vec<Profile>,
        pub unions: Vec<Union>,
        /// A power's modifier to the die for an attacked state.
        pub leanings: Vec<(NationId, PowerId, i8)>,
        /// States that only this power can fully rule.
        pub spheres: Vec<(NationId, PowerId)>,
        /// The sea zones in which the trading power's merchantmen can be taken.
        #[serde(default)]
        pub lanes: Vec<ProvinceId>,
    }

    pub struct Profile {
        pub power: PowerId,
        /// The victory points that it needs for each quarter, and for one as a dominant power.
        pub quota: (Hundredths, Hundredths),
        pub must: Must,
        pub american_trade: Money,
        pub second_capital: Option<ProvinceId>,
        pub convoy: Option<Convoy>,
        /// No royal marriage is made with it until this trigger has fired.
        pub weds_after: Option<Arc<str>>,
        #[serde(default)]
        pub never_weds: bool,
        /// The revenue of the land with which it neither gains nor loses points for growth.
        #[serde(default)]
        pub par: Option<Money>,
        /// The patron that it has when nobody has bid for it.
        #[serde(default)]
        pub patron: Option<PowerId>,
    }

    /// A state that can be made of regions.
    pub struct Union {
        pub state: NationId,
        pub needs: Vec<RegionId>,
        /// They join it if the power has them.
        pub takes: Vec<RegionId>,
        /// Its yield is not doubled for these.
        pub plain: Vec<RegionId>,
        /// The power must not have the first, and the state must have lost the second.
        pub without: Vec<RegionId>,
        pub lost: Vec<RegionId>,
        pub by: Option<PowerId>,
        /// Triggers that must have fired, and must not.
        pub after: Option<Arc<str>>,
        pub before: Option<Arc<str>>,
        pub points: i8,
        pub resents: Vec<PowerId>,
        /// Its infantry's morale under a power that it resents, and for how many months.
        pub sullen: (Morale, u8),
    }
}

/// What a power must be at the end, or lose outright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Must {
    #[default]
    Nothing,
    BeDominant,
    AloneBeDominant,
}

/// Two dice of gold, once a year.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Convoy {
    pub month: At<u8>,
    pub per_pip: Money,
    /// Added to the dice while it is at war with the trading power.
    pub at_war: i8,
    /// Under the optional rule, each spell of this many months with its capital held takes this off.
    pub discontent: (At<u8>, u8),
}

impl PoliticalSetup {
    pub fn profile(&self, power: PowerId) -> Option<&Profile> {
        self.profiles.iter().find(|it| it.power == power)
    }

    pub fn union(&self, state: NationId) -> Option<&Union> {
        self.unions.iter().find(|it| it.state == state)
    }

    pub fn sphere(&self, state: NationId) -> Option<PowerId> {
        self.spheres.iter().find(|it| it.0 == state).map(|it| it.1)
    }
}
