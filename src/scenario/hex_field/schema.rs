//! What a campaign brings to the hex field, as people write it.

use serde::Deserialize;

use crate::model::{At, Facing, Levy, Spot, Text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::scenario) struct TacticsEntry {
    /// The ground, units and cards.
    pub tables: Text,
    pub campaign: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CampaignFile {
    #[serde(default)]
    pub peoples: Vec<PeopleEntry>,
    #[serde(default)]
    pub battles: Vec<BattleEntry>,
    #[serde(default)]
    pub levy: Option<Levy>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PeopleEntry {
    pub nation: Text,
    pub adjective: Text,
    #[serde(default)]
    pub volleys: At<u8>,
    #[serde(default)]
    pub columns: At<u8>,
    #[serde(default)]
    pub raw: bool,
    #[serde(default)]
    pub impetuous: bool,
    #[serde(default)]
    pub trophies: bool,
    #[serde(default)]
    pub captives: bool,
    #[serde(default)]
    pub militia: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BattleEntry {
    pub id: Text,
    pub name: Text,
    pub about: Text,
    pub date: Text,
    pub at: Text,
    /// From the defender's edge to the attacker's.
    pub field: Vec<Text>,
    pub attacker: ArmyEntry,
    pub defender: ArmyEntry,
    #[serde(default)]
    pub defender_first: bool,
    #[serde(default)]
    pub well_in_hand: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmyEntry {
    pub seat: Text,
    pub banners: At<u8>,
    pub cards: At<u8>,
    /// Away from its own edge, if left out.
    #[serde(default)]
    pub facing: Option<At<Facing>>,
    #[serde(default)]
    pub prizes: Vec<At<Spot>>,
    /// Its first counters. If left out, it can have none.
    #[serde(default)]
    pub guerrillas: Option<At<u8>>,
    /// Besides what it earned in the battle before.
    #[serde(default)]
    pub glory: At<u8>,
    /// Each is a name, a nation and a hex.
    #[serde(default)]
    pub leaders: Vec<(Text, Text, At<Spot>)>,
    pub units: Vec<UnitsEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitsEntry {
    pub nation: Text,
    pub kind: Text,
    /// There is one in each.
    pub at: Vec<At<Spot>>,
    #[serde(default)]
    pub blocks: Option<At<u8>>,
    #[serde(default)]
    pub facing: Option<At<Facing>>,
}
