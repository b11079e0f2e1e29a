//! Reading the tables that a campaign has.

use std::sync::Arc;

use crate::engine::Board;
use crate::model::{
    BattlePlan, BlockKind, BlockTableSet, BlockTables, LandTableSet, LandTables, LogisticsTable,
    PoliticalRules, PoliticalSetup, Price, RegimeTableSet, RegimeTables, SeaTableSet, SeaTables,
    TableSet, Tables, TacticalRules, TacticalSet, Weather,
};

impl<'w> Board<'w> {
    pub fn tables(self) -> &'w TableSet {
        self.unit_tables().expect("the checker asks for the tables that a sequence needs")
    }

    /// None in a campaign that counts in factors or in blocks.
    pub fn unit_tables(self) -> Option<&'w TableSet> {
        self.global::<Tables>().0.as_deref()
    }

    pub fn blocks(self) -> &'w BlockTableSet {
        self.block_tables().expect("the checker asks for the tables that a sequence needs")
    }

    /// None in a campaign that counts in figures or in factors.
    pub fn block_tables(self) -> Option<&'w BlockTableSet> {
        self.global::<BlockTables>().0.as_deref()
    }

    /// None in a campaign with no logistics points.
    pub fn logistics(self) -> Option<&'w LogisticsTable> {
        let with_units = || self.unit_tables()?.logistics.as_ref();
        self.block_tables().map(|it| &it.logistics).or_else(with_units)
    }

    pub fn kinds_of_weather(self) -> &'w [Arc<Weather>] {
        self.block_tables().map_or_else(|| &self.tables().weather, |it| &it.weather)
    }

    pub fn regimes(self) -> &'w RegimeTableSet {
        self.regime_tables().expect("the checker asks for the tables that a sequence needs")
    }

    /// None in a campaign that does not count in CEH.
    pub fn regime_tables(self) -> Option<&'w RegimeTableSet> {
        self.global::<RegimeTables>().0.as_deref()
    }

    /// None in a campaign that has no hex field.
    pub fn tactics(self) -> Option<&'w TacticalSet> {
        self.global::<TacticalRules>().0.as_deref()
    }

    /// Empty unless the campaign is a list of battles.
    pub fn linked_battles(self) -> &'w [BattlePlan] {
        self.tactics().map_or(&[], |it| &it.battles)
    }

    pub fn is_linked(self) -> bool {
        !self.linked_battles().is_empty()
    }

    /// The id and name of each kind that [`Blocks`] can hold, whichever tables list them.
    pub fn block_kinds(self) -> impl Iterator<Item = (BlockKind, &'w str, &'w str)> + Clone {
        let blocks = self.block_tables().into_iter().flat_map(|it| &it.kinds);
        let units = self.regime_tables().into_iter().flat_map(|it| &it.kinds);
        let all = blocks.map(|it| (&it.id, &it.name)).chain(units.map(|it| (&it.id, &it.name)));
        (0..=u8::MAX).zip(all).map(|(place, (id, name))| (BlockKind(place), &***id, &***name))
    }

    pub fn land(self) -> &'w LandTableSet {
        self.land_tables().expect("the checker asks for the tables that a sequence needs")
    }

    /// None in a campaign that counts in figures.
    pub fn land_tables(self) -> Option<&'w LandTableSet> {
        self.global::<LandTables>().0.as_deref()
    }

    pub fn sea(self) -> &'w SeaTableSet {
        self.sea_tables().expect("the checker asks for the tables that fleets need")
    }

    /// None in a campaign with no fleets.
    pub fn sea_tables(self) -> Option<&'w SeaTableSet> {
        self.global::<SeaTables>().0.as_deref()
    }

    pub fn prices(self) -> impl Iterator<Item = &'w Price> {
        self.land()
            .economy
            .prices
            .iter()
            .chain(self.sea_tables().into_iter().flat_map(|sea| &sea.yards.prices))
    }

    /// None in a campaign whose wars never change.
    pub fn politics(self) -> Option<&'w PoliticalSetup> {
        self.global::<PoliticalRules>().0.as_deref()
    }

    pub fn political_setup(self) -> &'w PoliticalSetup {
        self.politics().expect("the checker asks for the file that politics needs")
    }
}
