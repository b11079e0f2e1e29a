//! The numbers of a war between armies counted in factors, as its tables file spells them.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::tables;
use crate::model::{
    ATTACKER, At, ByType, Factors, Manpower, Money, Month, Morale, OddsRow, Purchase, Standing,
    Terrain, Text,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LandTables(pub Option<Arc<LandTableSet>>);

tables! {
    pub struct LandTableSet {
        pub movement: MovementTable,
        pub supply: SupplyTable,
        /// Earliest first.
        pub eras: At<Vec<Era>>,
        pub morale: MoraleTable,
        pub leaders: LeaderTable,
        pub battle: BattleTable,
        pub siege: SiegeTable,
        pub economy: EconomyTable,
        pub standing: StandingTable,
    }

    pub struct MovementTable {
        pub foot: At<u8>,
        /// Also a leader's, riding alone.
        pub mounted: At<u8>,
        pub forced_march: At<u8>,
        /// Terrain that costs `rough_cost` to enter. The rest costs 1.
        pub rough: Vec<Terrain>,
        pub rough_cost: At<u8>,
        pub strait: At<u8>,
        /// Only when crossing into an enemy corps.
        pub river: At<u8>,
        /// The odds to one at which a lone corps is overrun.
        pub overrun: At<u8>,
        pub garrison_per_spire: At<u8>,
        pub depot_garrison: At<u8>,
        /// After a forced march a corps loses a factor on a d6 of this or less.
        #[serde(default)]
        pub straggle: u8,
    }

    pub struct SupplyTable {
        pub depot_cost: Money,
        pub depots: u8,
        /// The longest link of a chain, in provinces.
        pub link: At<u8>,
        /// For one corps, by its distance from the depot, from 0.
        pub costs: At<Vec<Money>>,
        pub winter_months: Vec<u8>,
        pub winter_cost_times: u8,
        pub forage: ForageTable,
        /// A besieged city adds 1 to its roll for each this many factors.
        pub mouths: At<u8>,
        /// Away from home, enemy fortresses and enemy corps next door close a road to supply.
        #[serde(default)]
        pub harried: bool,
    }

    /// Modifiers to a forage roll.
    pub struct ForageTable {
        pub most_for_others: u8,
        pub forced_march: i8,
        pub winter: i8,
        pub at_home: i8,
        pub most_for_rest: u8,
        /// Away from home, with an enemy corps next door.
        #[serde(default)]
        pub enemy_near: i8,
    }

    pub struct Era {
        pub from: Month,
        /// Added to forage rolls.
        pub forage: i8,
        /// The corps that one depot can feed, under the optional rule.
        pub depot_feeds: u8,
        /// The factors that can inflict losses in a round, under the optional rule.
        pub firing: Factors,
        /// Of those, how many do so fully for each corps that the commander can lead.
        pub firing_per_corps_led: Factors,
    }

    pub struct MoraleTable {
        pub usual: ByType<Morale>,
        /// Added to the infantry of a dominant power.
        pub dominant: Morale,
        /// What an inspiring leader raises infantry to.
        pub inspired: Morale,
    }

    pub struct LeaderTable {
        pub leaderless: (u8, u8),
        /// On two dice, after a battle.
        pub hit_on: u8,
        /// On one die. Less gives the months that he is away.
        pub killed_on: u8,
        /// In political points.
        pub recall: u8,
        /// The strategic rating of cavalry alone, under the optional rules.
        pub cavalry_strategic: u8,
        #[serde(default)]
        pub capture: Option<Capture>,
    }

    /// The risk to a leader who is left alone with the enemy.
    pub struct Capture {
        /// He is taken on a d6 of this or less.
        pub on: u8,
        /// Until he is exchanged.
        pub months: u8,
    }

    pub struct Plan {
        pub id: Text,
        pub name: Text,
        pub about: Text,
        /// From the second round it rolls to bring in a flanking force.
        #[serde(default)]
        pub flanks: bool,
        /// Before each round it rolls to get away.
        #[serde(default)]
        pub withdraws: bool,
    }

    /// What a blow does, for each modified die from `lowest_die` up.
    pub struct Strike {
        pub percent: At<Vec<u8>>,
        pub morale: At<Vec<Morale>>,
    }

    pub struct BattleTable {
        pub attacks: Vec<Arc<Plan>>,
        pub defences: Vec<Arc<Plan>>,
        /// By attack, then by defence.
        pub clashes: At<Vec<Vec<Levels>>>,
        pub trivial: At<Levels>,
        pub assault: At<Levels>,
        /// By level, from 0.
        pub strikes: Vec<Strike>,
        pub lowest_die: i8,
        /// The levels that a flanking force adds.
        pub flank: u8,
        /// By the gap in tactical ratings, from 0: the better commander's modifier, and the worse's.
        pub commanders: At<Vec<(i8, i8)>>,
        pub odds: Vec<OddsRow>,
        pub double_cavalry: i8,
        /// The attacker's modifier, and the defender's.
        pub terrain: Vec<(Terrain, i8, i8)>,
        /// To the attacker's first blow.
        pub crossing: i8,
        pub most_days: At<u8>,
        /// The percentage of lost morale that a night gives back.
        pub recovery: At<u8>,
        /// For shifts from 1.
        pub commitments: Vec<CommitmentRow>,
        /// By modified die from 1: the loser's losses, as a percentage of the pursuing cavalry.
        pub pursuit: At<Vec<u8>>,
        /// The percentage of a broken army that is lost besides.
        pub stragglers: At<u8>,
        pub most_stakes: u8,
        /// Under the optional rules, the most that unled troops inflict, and troops of low morale.
        pub unled_percent: u8,
        pub low_morale_percent: Vec<(Morale, u8)>,
        /// To the die of a defender in a prepared position.
        #[serde(default)]
        pub prepared: i8,
        /// To the die of a defender in his own country.
        #[serde(default)]
        pub at_home: i8,
        /// The percentage of an army that is lost in refusing battle.
        #[serde(default)]
        pub rearguard: u8,
        /// The percentage of a broken army that is lost besides, if it has no line of supply.
        #[serde(default)]
        pub cut_off: u8,
        #[serde(default)]
        pub guns: Option<Guns>,
        /// Towards the odds, a side counts at most this for each corps that its commander can lead.
        #[serde(default)]
        pub handled: Option<Factors>,
        /// Against more than this percentage of its own factors, a side does less harm to morale.
        #[serde(default)]
        pub overmatched: Option<u16>,
        /// Added to the rating that a withdrawal needs, once a round has been fought.
        #[serde(default)]
        pub disengaging: u8,
        /// The percentage of a defeat's standing, rounded down, that refusing battle costs.
        #[serde(default)]
        pub flight: u8,
    }

    /// A modifier for having at least so much artillery.
    pub struct Guns {
        pub least: Factors,
        pub bonus: i8,
    }

    pub struct CommitmentRow {
        /// The least that must be there to commit.
        pub guard: Factors,
        pub cavalry: Factors,
        /// By a d6.
        pub losses: (u8, u8, u8, u8, u8, u8),
    }

    /// The modified die at or below which the garrison sallies, and at or above which the rest happen.
    pub struct SiegeTable {
        pub sortie: i8,
        pub breach: i8,
        pub surrender: i8,
        /// The die gains 1 for each this many months.
        pub months_a_step: At<u8>,
        #[serde(default)]
        pub guns: Option<Guns>,
        /// The factors within that make a city as hard to breach as a fortress of level 1, 2 and so on.
        #[serde(default)]
        pub earthworks: Vec<Factors>,
    }

    pub struct Price {
        pub what: Purchase,
        pub money: Money,
        pub manpower: Manpower,
        pub months: At<u8>,
    }

    pub struct EconomyTable {
        pub prices: Vec<Price>,
        /// For each corps, depot and fleet.
        pub upkeep: Money,
        pub free_state_times: u8,
        pub dominant_money: Money,
        /// Each quarter, for each factor or ship on the map that is not of a levy.
        #[serde(default)]
        pub pay: ByType<Money>,
        /// The percentage of unpaid troops that desert: in their own land, and abroad.
        #[serde(default)]
        pub desertion: (u8, u8),
        /// The percentage of its money that a free state keeps from its master.
        #[serde(default)]
        pub free_state_keeps: u8,
        #[serde(default)]
        pub waste: Option<Waste>,
    }

    /// Each quarter a treasury loses a percentage of what it has above a sum.
    pub struct Waste {
        pub above: Money,
        pub percent: u8,
    }

    pub struct StandingRow {
        pub name: Text,
        /// For each of its boxes.
        pub points: At<Vec<u8>>,
        pub drift: At<Vec<i8>>,
    }

    pub struct StandingTable {
        /// Lowest first.
        pub rows: Vec<StandingRow>,
        pub dominant_points: u8,
        pub trespass: i8,
        pub conquest: i8,
        pub state_lost: i8,
        pub capital_occupied: i8,
        pub fortress: i8,
    }
}

/// The level at which the attacker strikes in each of a day's three rounds, then the defender's.
pub type Levels = ((u8, u8, u8), (u8, u8, u8));

impl LandTableSet {
    pub fn era(&self, month: Month) -> &Era {
        self.eras.iter().rfind(|era| era.from <= month).unwrap_or(&self.eras[0])
    }
}

impl BattleTable {
    pub fn plans(&self, side: usize) -> &[Arc<Plan>] {
        if side == ATTACKER { &self.attacks } else { &self.defences }
    }
}

impl Guns {
    pub fn bonus_for(&self, artillery: Factors) -> i32 {
        if artillery >= self.least { self.bonus.into() } else { 0 }
    }
}

impl StandingTable {
    /// Each box from the lowest, as its row and its place in that row.
    pub fn boxes(&self) -> impl Iterator<Item = (&StandingRow, usize)> {
        self.rows.iter().flat_map(|row| (0..row.points.len()).map(move |place| (row, place)))
    }

    pub fn at(&self, standing: Standing) -> (&StandingRow, usize) {
        self.boxes().take(standing.0.max(1).into()).last().expect("the checker asks for a box")
    }
}
