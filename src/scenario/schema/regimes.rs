//! The forces file of a campaign between regimes, as people write it.

use serde::Deserialize;

use crate::model::{At, Output, PoliticalPoints, Rations, Text};

/// How many of each kind.
pub type Units = Vec<(Text, At<u16>)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegimesFile {
    pub regimes: Vec<RegimeEntry>,
    #[serde(default)]
    pub trade: TradeEntry,
    #[serde(default)]
    pub minors: Vec<MinorEntry>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TradeEntry {
    /// The value of a port that is not listed.
    pub usual: u8,
    pub ports: Vec<(Text, u8)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegimeEntry {
    pub power: Text,
    pub capital: Text,
    #[serde(default)]
    pub major: bool,
    #[serde(default)]
    pub par: Option<At<u32>>,
    /// 100, if left out.
    #[serde(default)]
    pub productivity: Option<At<u16>>,
    #[serde(default)]
    pub revenue: At<Output>,
    #[serde(default)]
    pub supply: Rations,
    #[serde(default)]
    pub points: PoliticalPoints,
    #[serde(default)]
    pub privileges: Vec<PrivilegeEntry>,
    /// The most experienced first.
    #[serde(default)]
    pub leaders: Vec<OfficerEntry>,
    #[serde(default)]
    pub corps: Vec<BodyEntry>,
    #[serde(default)]
    pub fleets: Vec<BodyEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum PrivilegeEntry {
    Trade,
    Tribute(Text),
    Piracy {
        kind: Text,
        #[serde(default)]
        unless_with: Option<Text>,
    },
    Host {
        kind: Text,
        limit: At<u16>,
        band: At<u16>,
        months: Vec<At<u8>>,
        towns: Vec<Text>,
        #[serde(default)]
        unless_with: Option<Text>,
    },
    Partisans {
        kind: Text,
        limit: At<u16>,
        band: At<u16>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OfficerEntry {
    pub id: Text,
    pub name: Text,
    pub stars: At<u8>,
    pub staff: At<u8>,
    /// Left out for one who commands a corps.
    #[serde(default)]
    pub at: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyEntry {
    pub at: Text,
    #[serde(default)]
    pub leader: Option<Text>,
    pub units: Units,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MinorEntry {
    pub id: Text,
    pub name: Text,
    pub nation: Text,
    pub towns: Vec<Text>,
    pub units: Units,
}
