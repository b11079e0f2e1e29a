//! The numbers of a campaign between regimes on a map of hexes, as its tables file spells them.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::tables;
use crate::model::{
    ActionPoints, Arm, At, Block, BlockKind, Blocks, Ceh, FULL_READINESS, OddsRow, Output,
    PoliticalPoints, Rations, Readiness, Terrain, Text, TollRow, Weather,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RegimeTables(pub Option<Arc<RegimeTableSet>>);

tables! {
    pub struct RegimeTableSet {
        pub kinds: Vec<UnitRow>,
        pub formations: FormationTable,
        pub march: MarchTable,
        pub readiness: ReadinessTable,
        pub provision: ProvisionTable,
        pub production: ProductionTable,
        pub cards: CardTable,
        pub staff: StaffTable,
        pub winter: WinterTable,
        pub combat: FrayTable,
    }

    pub struct UnitRow {
        pub id: Text,
        pub name: Text,
        #[serde(default)]
        pub plural: Option<Text>,
        /// A kind without one is a ship.
        #[serde(default)]
        pub arm: Option<Arm>,
        pub ceh: At<Ceh>,
        /// In a battle by dice.
        pub worth: u8,
        /// In place of `worth`, against a town.
        #[serde(default)]
        pub siege: Option<u8>,
        /// The percentage chance each month that it sinks a ship off its coast.
        #[serde(default)]
        pub against_ships: u8,
        /// The percentage of a step's cost that it pays.
        pub pace: At<u8>,
        #[serde(default)]
        pub supply: At<Rations>,
        #[serde(default)]
        pub cargo: At<Ceh>,
        /// A kind without one cannot be built.
        #[serde(default)]
        pub cost: Option<At<Output>>,
        /// A better kind that some regimes build in place of another.
        #[serde(default)]
        pub replaces: Option<Text>,
        #[serde(default)]
        pub regimes: Vec<Text>,
    }

    pub struct FormationTable {
        /// How many each regime can have.
        pub corps: At<u8>,
        pub fleets: At<u8>,
        /// The most in one.
        pub corps_ceh: At<Ceh>,
        pub fleet_ceh: At<Ceh>,
    }

    /// Costs are in action points.
    pub struct MarchTable {
        /// What a piece has with no readiness, and with full.
        pub points: At<(u8, u8)>,
        pub ground: ByTerrain,
        pub river: u8,
        pub strait: u8,
        pub landing: u8,
        /// Added beside an enemy corps.
        pub contact: u8,
        pub leader_pace: At<u8>,
        /// Percentages of every cost on land.
        pub in_garrison: At<u16>,
        pub forced: At<u16>,
    }

    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct ByTerrain {
        pub clear: u8,
        pub forest: u8,
        pub mountain: u8,
        pub marsh: u8,
        pub desert: u8,
        pub sea: u8,
    }

    pub struct ReadinessTable {
        /// Of new troops.
        pub recruits: At<Readiness>,
        /// Gained in a month on full supply, and lost in one on none.
        pub rest: At<Readiness>,
        pub hunger: At<Readiness>,
        pub forced_march: At<Readiness>,
        /// Taken off the most that a corps can have in the winter zone.
        pub winter: At<Readiness>,
        pub victory: At<Readiness>,
        pub defeat: At<Readiness>,
        /// The percentage of its CEH that a hungry piece with no readiness loses in a month.
        pub attrition: At<u8>,
    }

    pub struct ProvisionTable {
        /// The supply that one point of production buys.
        pub per_output: At<Rations>,
        /// The percentage that is free in garrison.
        pub garrison: At<u8>,
        /// The percentage needed in the winter zone.
        pub winter: At<u16>,
        /// In hexes from a friendly town.
        pub range: u8,
    }

    pub struct ProductionTable {
        pub per_spire: At<Output>,
        pub capital: At<Output>,
        /// The percentage that a town of another people gives.
        pub foreign: At<u8>,
        /// The production that earns a political point, and the production that one buys.
        pub earns_point: At<Output>,
        pub point_buys: At<Output>,
        /// The months that troops and ships take to build.
        pub months: At<(u8, u8)>,
        /// The percentage of its troops' cost that a minor corps has.
        pub minors: At<u8>,
        /// Victory points for a capital, on top of one for each spire.
        pub capital_points: u8,
    }

    pub struct CardTable {
        pub footing: At<PoliticalPoints>,
        pub forced_march: At<PoliticalPoints>,
        pub war: At<PoliticalPoints>,
    }

    pub struct StaffTable {
        /// The CEH of his own corps that a leader of 3, 4 and 5 stars can influence.
        pub influence: (Ceh, Ceh, Ceh),
        /// The staff bonus of a promoted officer.
        pub promoted: At<u8>,
        /// An army leader always attends within so many hexes.
        pub range: u8,
        /// The percentage that each further hex takes off his chance.
        pub per_hex: At<u8>,
        /// The percentage chance that the winners of a battle lose a leader, and the losers.
        pub peril: At<(u8, u8)>,
    }

    pub struct WinterTable {
        /// The latitude at which the zone begins.
        pub north_of: At<u8>,
        /// Each month that can be wintry, with its percentage chance.
        pub months: Vec<(At<u8>, At<u8>)>,
    }

    pub struct FrayTable {
        /// The largest defence that is a trivial combat, and the action points needed to attack it.
        pub trivial: Ceh,
        pub trivial_points: ActionPoints,
        /// The same for a third-party battle, where the CEH is the attacker's.
        pub battle: Ceh,
        pub battle_points: ActionPoints,
        /// The worth against towns needed to enter an empty one, for each spire and fortress level.
        pub walls: (u16, u16),
        /// Of the die that each side rolls.
        pub sides: At<u8>,
        /// Added to the defender's die, as are a fortress's levels.
        pub ground: ByTerrain,
        /// Taken off the die of an attack that is made wholly over water.
        pub crossing: u8,
        /// The lead in staff bonus that adds one to the die.
        pub staff_step: At<u8>,
        pub odds: Vec<OddsRow>,
        /// Percentages of the enemy's CEH, or of `overrun` times a side's own if that is less.
        pub margins: Vec<TollRow>,
        pub overrun: At<u8>,
        /// The least margin of a strategic victory.
        pub strategic: u8,
        pub seasons: Vec<SeasonRow>,
    }

    pub struct SeasonRow {
        pub months: At<Vec<u8>>,
        pub weather: Vec<Arc<Weather>>,
    }
}

impl ByTerrain {
    pub fn of(self, terrain: Terrain) -> u8 {
        match terrain {
            Terrain::Clear => self.clear,
            Terrain::Forest => self.forest,
            Terrain::Mountain => self.mountain,
            Terrain::Marsh => self.marsh,
            Terrain::Desert => self.desert,
            Terrain::Sea => self.sea,
        }
    }
}

impl MarchTable {
    pub fn points_at(&self, readiness: Readiness) -> ActionPoints {
        let (least, most) = *self.points;
        ActionPoints(u32::from(least) + u32::from(most - least) * readiness.0 / FULL_READINESS.0)
    }
}

impl UnitRow {
    pub fn is_ship(&self) -> bool {
        self.arm.is_none()
    }
}

impl RegimeTableSet {
    pub fn rows(&self) -> impl Iterator<Item = (BlockKind, &UnitRow)> + Clone {
        (0..=u8::MAX).map(BlockKind).zip(&self.kinds)
    }

    pub fn row(&self, kind: BlockKind) -> &UnitRow {
        &self.kinds[usize::from(kind.0)]
    }

    /// The row of each kind that there is, and how many.
    pub fn each(&self, blocks: &Blocks) -> impl Iterator<Item = (&UnitRow, u32)> + Clone {
        blocks.each().map(|(Block(kind, _), count)| (self.row(kind), count.into()))
    }

    pub fn ceh(&self, blocks: &Blocks) -> Ceh {
        self.each(blocks).map(|(row, count)| *row.ceh * count).sum()
    }

    pub fn cost(&self, blocks: &Blocks) -> Output {
        self.each(blocks).filter_map(|(row, count)| Some(*row.cost? * count)).sum()
    }

    pub fn are_ships(&self, blocks: &Blocks) -> bool {
        self.each(blocks).any(|(row, _)| row.is_ship())
    }

    /// The most that the corps or fleet holding these may have.
    pub fn room(&self, blocks: &Blocks) -> Ceh {
        if self.are_ships(blocks) { *self.formations.fleet_ceh } else { *self.formations.corps_ceh }
    }
}
