//! A scenario's main file and its forces, as people write them.

use serde::Deserialize;

use crate::atlas::{GEOMETRY_FILE, PLAN_FILE, RELIEF_FILE};
use crate::model::*;

/// The version of the scenario format that this program reads.
pub(super) const FORMAT: u16 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    pub format: At<u16>,
    pub id: Text,
    pub name: Text,
    #[serde(default)]
    pub about: Text,
    pub map: Text,
    pub forces: Text,
    pub tables: Text,
    pub start: Text,
    pub turns: At<u16>,
    pub turn_name: Text,
    pub sides: Vec<SideEntry>,
    pub powers: Vec<PowerEntry>,
    #[serde(default)]
    pub nations: Vec<NationEntry>,
    pub seats: Vec<SeatEntry>,
    /// Later entries override earlier ones.
    pub territory: Vec<Territory>,
    #[serde(default)]
    pub options: Vec<OptionEntry>,
    pub sequence: Vec<StageEntry>,
    pub victory: Vec<GoalEntry>,
}

impl ScenarioFile {
    pub fn map_file(&self, file: &str) -> String {
        format!("{}/{file}", self.map.trim_end_matches('/'))
    }

    /// The other files, each with where it was asked for.
    pub fn includes(&self) -> Vec<(String, &Text)> {
        let map =
            [PLAN_FILE, GEOMETRY_FILE, RELIEF_FILE].map(|file| (self.map_file(file), &self.map));
        [&self.forces, &self.tables]
            .map(|file| (file.to_string(), file))
            .into_iter()
            .chain(map)
            .collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SideEntry {
    pub id: Text,
    pub name: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PowerEntry {
    pub id: Text,
    pub name: Text,
    pub side: Text,
    pub counter: Colour,
    pub wash: Colour,
    pub flag: Vec<Device>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NationEntry {
    pub id: Text,
    pub name: Text,
    pub counter: Colour,
    pub flag: Vec<Device>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatEntry {
    pub id: Text,
    pub name: Text,
    pub power: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Territory {
    /// Every province, if left out.
    #[serde(default)]
    pub provinces: Option<Vec<Text>>,
    pub owner: Text,
    #[serde(default)]
    pub worth: u8,
    /// Closed to every side but the owner's.
    #[serde(default)]
    pub entry_area: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OptionEntry {
    pub id: Text,
    pub name: Text,
    pub about: Text,
    pub switch: Switch,
    pub on: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum StageEntry {
    Repeat { times: At<u16>, stages: Vec<StageEntry> },
    EachPower { order: Vec<Text>, stages: Vec<StageEntry> },
    InMonths { months: Vec<At<u8>>, stages: Vec<StageEntry> },
    Advance(Span),
    CommandCards,
    Battles,
    Control,
    Score,
    Victory,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum GoalEntry {
    Hold { side: Text, province: Text, turns: At<u16> },
    Par { side: Text, points: At<u32> },
    Outlast { side: Text },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ForcesFile {
    #[serde(default)]
    pub leaders: Vec<LeaderEntry>,
    pub commands: Vec<CommandEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LeaderEntry {
    pub id: Text,
    pub name: Text,
    pub seat: Text,
    pub at: Text,
    pub orders: At<u8>,
    #[serde(default)]
    pub battle: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CommandEntry {
    pub id: Text,
    pub name: Text,
    pub commander: Text,
    pub rating: At<u8>,
    pub seat: Text,
    /// The seat's own power, if left out.
    #[serde(default)]
    pub nation: Option<Text>,
    pub at: Text,
    pub units: Vec<UnitEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitEntry {
    pub name: Text,
    pub arm: Arm,
    pub figures: At<u32>,
    pub grade: Text,
    pub ace: At<u8>,
}
