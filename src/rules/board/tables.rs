//! Reading the tables that a campaign has.

use std::sync::Arc;

use crate::engine::Board;
use crate::model::{
    Arm, BattlePlan, BlockKind, BlockTableSet, BlockTables, CountedIn, EconomyTable, Field,
    LandTableSet, LandTables, LeaderTable, LogisticsTable, MovementTable, PoliticalRules,
    PoliticalSetup, Price, RegimeTableSet, RegimeTables, SeaTableSet, SeaTables, SiegeTable,
    SupplyTable, TableSet, Tables, TacticalRules, TacticalSet, Weather, Work,
};

/// What is known of a kind of block, or of a regime's unit, whatever its rule book.
#[derive(Clone, Copy)]
pub struct KindOfBlock<'w> {
    pub kind: BlockKind,
    pub id: &'w str,
    pub name: &'w str,
    pub plural: &'w str,
    pub arm: Arm,
}

impl<'w> Board<'w> {
    /// A campaign has the tables for one. A list of battles has none, and counts the blocks of its field.
    pub fn counted_in(self) -> CountedIn {
        match () {
            () if self.unit_tables().is_some() => CountedIn::Figures,
            () if self.land_tables().is_some() => CountedIn::Factors,
            () if self.regime_tables().is_some() => CountedIn::Ceh,
            () => CountedIn::Blocks,
        }
    }

    pub fn tables(self) -> &'w TableSet {
        self.unit_tables().expect("the checker asks for the tables that a sequence needs")
    }

    fn unit_tables(self) -> Option<&'w TableSet> {
        self.global::<Tables>().0.as_deref()
    }

    /// The battlefields that a commander may choose.
    pub fn fields(self) -> &'w [Arc<Field>] {
        self.unit_tables().map_or(&[], |it| &it.fields)
    }

    /// What engineers may build on them.
    pub fn works(self) -> &'w [Arc<Work>] {
        self.unit_tables().map_or(&[], |it| &it.works)
    }

    pub fn blocks(self) -> &'w BlockTableSet {
        self.block_tables().expect("the checker asks for the tables that a sequence needs")
    }

    pub(super) fn block_tables(self) -> Option<&'w BlockTableSet> {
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

    pub(super) fn regime_tables(self) -> Option<&'w RegimeTableSet> {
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

    /// Each kind that [`Blocks`] can hold, whichever tables list them.
    pub fn block_kinds(self) -> impl Iterator<Item = KindOfBlock<'w>> + Clone {
        let blocks = self.block_tables().into_iter().flat_map(|it| &it.kinds);
        let blocks = blocks.map(|it| (&it.id, &it.name, &it.name, it.arm));
        let units = self.regime_tables().into_iter().flat_map(|it| &it.kinds).map(|it| {
            let plural = it.plural.as_ref().unwrap_or(&it.name);
            (&it.id, &it.name, plural, it.arm.unwrap_or(Arm::Infantry))
        });
        (0..=u8::MAX).zip(blocks.chain(units)).map(|(place, (id, name, plural, arm))| KindOfBlock {
            kind: BlockKind(place),
            id,
            name,
            plural,
            arm,
        })
    }

    /// Old news may name a kind that an edit has since taken out, which is then nameless.
    pub fn block_kind(self, kind: BlockKind) -> KindOfBlock<'w> {
        let nameless = KindOfBlock { kind, id: "", name: "", plural: "", arm: Arm::Infantry };
        self.block_kinds().nth(kind.0.into()).unwrap_or(nameless)
    }

    pub fn land(self) -> &'w LandTableSet {
        self.land_tables().expect("the checker asks for the tables that a sequence needs")
    }

    fn land_tables(self) -> Option<&'w LandTableSet> {
        self.global::<LandTables>().0.as_deref()
    }

    /// None in a campaign whose corps have no movement points.
    pub fn movement_points(self) -> Option<&'w MovementTable> {
        Some(&self.land_tables()?.movement)
    }

    /// None in a campaign with no chains of depots.
    pub fn depot_chains(self) -> Option<&'w SupplyTable> {
        Some(&self.land_tables()?.supply)
    }

    /// None in a campaign whose cities have no garrisons.
    pub fn sieges(self) -> Option<&'w SiegeTable> {
        Some(&self.land_tables()?.siege)
    }

    /// None in a campaign whose leaders have no careers.
    pub fn careers(self) -> Option<&'w LeaderTable> {
        Some(&self.land_tables()?.leaders)
    }

    /// None in a campaign with no money.
    pub fn economy(self) -> Option<&'w EconomyTable> {
        Some(&self.land_tables()?.economy)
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
