//! A scenario's main file and its forces, as people write them.

pub mod factors;
pub mod regimes;

use serde::Deserialize;

use super::hex_field::schema::TacticsEntry;
use crate::atlas::{GEOMETRY_FILE, HEXES_FILE, PLAN_FILE, RELIEF_FILE};
use crate::model::{
    Arm, At, Ban, ClubRules, Colour, Device, FogTable, Gauge, GuidedGame, Influence, Lesson,
    Manpower, MarchingTable, Money, Month, OpeningBriefing, StageEntry, Switch, Temperament, Text,
    Trigger, When,
};
use factors::LandEntry;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    #[expect(dead_code, reason = "it is judged before the rest is read")]
    pub format: u16,
    pub id: Text,
    pub name: Text,
    #[serde(default)]
    pub about: Text,
    /// How long it takes to play, and whom it favours, for set-up to say.
    #[serde(default)]
    pub takes: Text,
    #[serde(default)]
    pub favours: Text,
    pub map: Text,
    /// It is played on the map's hexes, in place of its provinces.
    #[serde(default)]
    pub hexes: bool,
    /// For a campaign between units of figures.
    #[serde(default)]
    pub forces: Option<Text>,
    #[serde(default)]
    pub tables: Option<Text>,
    /// In place of `tables`, for armies counted in blocks.
    #[serde(default)]
    pub blocks: Option<Text>,
    /// In place of `tables`, for regimes on a map of hexes.
    #[serde(default)]
    pub regimes: Option<Text>,
    /// For battles on the hex field. With no other armies, the campaign is its list of battles.
    #[serde(default)]
    pub tactics: Option<TacticsEntry>,
    #[serde(default)]
    pub club: ClubRules,
    /// It applies while `Fog` is on.
    #[serde(default)]
    pub fog: FogTable,
    #[serde(default)]
    pub marches: MarchingTable<Text>,
    /// For a war between armies counted in factors.
    #[serde(default)]
    pub land: Option<LandEntry>,
    pub start: Text,
    pub turns: At<u16>,
    pub turn_name: Text,
    /// Other months to end with that set-up offers, each with its name.
    #[serde(default)]
    pub endings: Vec<(Text, Month)>,
    #[serde(default)]
    pub sides: Vec<SideEntry>,
    pub powers: Vec<PowerEntry>,
    #[serde(default)]
    pub nations: Vec<NationEntry>,
    /// One for each power, if left out.
    #[serde(default)]
    pub seats: Option<Vec<SeatEntry>>,
    /// Pairs of sides. All are at war with each other, if left out.
    #[serde(default)]
    pub wars: Option<Vec<(Text, Text)>>,
    #[serde(default)]
    pub alliances: Vec<(Text, Text)>,
    /// Switches that are always on.
    #[serde(default)]
    pub rules: Vec<Switch>,
    /// Later entries override earlier ones.
    #[serde(default)]
    pub territory: Vec<Territory>,
    #[serde(default)]
    pub options: Vec<OptionEntry>,
    pub sequence: Vec<At<StageEntry>>,
    pub victory: Vec<GoalEntry>,
    #[serde(default)]
    pub gauges: Vec<Gauge>,
    #[serde(default)]
    pub triggers: Vec<Trigger<Text>>,
    #[serde(default)]
    pub bans: Vec<Ban<Text>>,
    #[serde(default)]
    pub in_battle: Vec<Influence<Text>>,
    #[serde(default)]
    pub lessons: Vec<Lesson>,
    #[serde(default)]
    pub guided_game: Option<GuidedGame>,
    #[serde(default)]
    pub briefings: Vec<OpeningBriefing>,
}

impl ScenarioFile {
    /// It has a hex field, and no armies on its map.
    pub fn is_linked(&self) -> bool {
        let armies = [&self.forces, &self.tables, &self.blocks, &self.regimes];
        self.tactics.is_some() && self.land.is_none() && armies.iter().all(|it| it.is_none())
    }

    pub fn map_file(&self, file: &str) -> String {
        format!("{}/{file}", self.map.trim_end_matches('/'))
    }

    /// The files that it names outside the map, each with the type that it is read as.
    fn named_files(&self) -> Vec<(&Text, &'static str)> {
        let forces = match self {
            Self { blocks: Some(_), .. } => "BlockArmiesFile",
            Self { regimes: Some(_), .. } => "RegimesFile",
            _ => "ForcesFile",
        };
        let tactics = self.tactics.as_ref();
        let land = self.land.as_ref();
        let mut files = vec![
            (self.forces.as_ref(), forces),
            (self.tables.as_ref(), "TableSet"),
            (self.blocks.as_ref(), "BlockTableSet"),
            (self.regimes.as_ref(), "RegimeTableSet"),
            (tactics.map(|it| &it.tables), "FieldTables"),
            (tactics.map(|it| &it.campaign), "CampaignFile"),
            (land.map(|it| &it.tables), "LandTableSet"),
            (land.map(|it| &it.states), "StatesFile"),
        ];
        files.extend(land.iter().flat_map(|it| &it.armies).map(|it| (Some(it), "ArmiesFile")));
        files.push((land.and_then(|it| it.politics.as_ref()), "PoliticsFile"));
        files.push((land.and_then(|it| Some(&it.sea.as_ref()?.tables)), "SeaTableSet"));
        files.into_iter().filter_map(|(file, kind)| Some((file?, kind))).collect()
    }

    /// The other files that people write, each with the type that it is read as.
    pub fn written_files(&self) -> Vec<(String, &'static str)> {
        let named = self.named_files().into_iter().map(|(file, kind)| (file.to_string(), kind));
        named.chain([(self.map_file(PLAN_FILE), "MapPlan")]).collect()
    }

    /// The other files, each with where it was asked for.
    pub fn includes(&self) -> Vec<(String, &Text)> {
        let map =
            [PLAN_FILE, GEOMETRY_FILE, RELIEF_FILE].map(|file| (self.map_file(file), &self.map));
        let hexes = self.hexes.then(|| (self.map_file(HEXES_FILE), &self.map));
        let files = self.named_files().into_iter().map(|(file, _)| (file.to_string(), file));
        files.chain(map).chain(hexes).collect()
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
    /// A side of its own, with its id, if left out.
    #[serde(default)]
    pub side: Option<Text>,
    pub counter: Colour,
    pub wash: Colour,
    pub flag: Vec<Device>,
    #[serde(default)]
    pub adjective: Option<Text>,
    #[serde(default)]
    pub money: Money,
    #[serde(default)]
    pub manpower: Manpower,
    /// Its box on the political track, counted from the lowest.
    #[serde(default)]
    pub standing: Option<At<u8>>,
    #[serde(default)]
    pub dominant: bool,
    #[serde(default)]
    pub temperament: Temperament,
    #[serde(default)]
    pub aims: AimsEntry,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct AimsEntry {
    pub rivals: Vec<Text>,
    pub friends: Vec<Text>,
    pub covets: Vec<Text>,
    pub guards: Vec<Text>,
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
    /// Every province, if this and `regions` are left out. On hexes, a town brings its district.
    #[serde(default)]
    pub provinces: Option<Vec<Text>>,
    /// As the map names them.
    #[serde(default)]
    pub regions: Vec<Text>,
    /// Its people are not the owner's own.
    #[serde(default)]
    pub foreign: bool,
    /// Nobody, if left out.
    #[serde(default)]
    pub owner: Option<Text>,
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
    #[serde(default)]
    pub switch: Option<Switch>,
    pub on: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum GoalEntry {
    Hold {
        side: Text,
        province: Text,
        turns: At<u16>,
    },
    Par {
        side: Text,
        points: At<u32>,
    },
    Outlast {
        side: Text,
    },
    Towns {
        side: Text,
        provinces: Vec<Text>,
        #[serde(default)]
        at_end: bool,
    },
    When {
        side: Text,
        text: Text,
        when: When<Text>,
    },
    /// For every side.
    Lead,
    /// For every side.
    TieBreak,
    /// For every side, by the quotas in the file of `politics`.
    Quota,
    /// For every side.
    Homes,
    /// For every side.
    Average,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ForcesFile {
    #[serde(default)]
    pub leaders: Vec<LeaderEntry>,
    pub commands: Vec<CommandEntry>,
    #[serde(default)]
    pub bases: Vec<BaseEntry>,
    /// They are on the map only while `Fog` is on.
    #[serde(default)]
    pub dummies: Vec<DummyEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DummyEntry {
    pub id: Text,
    pub name: Text,
    /// The command that it passes for.
    pub like: Text,
    pub at: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BaseEntry {
    pub power: Text,
    #[serde(default)]
    pub homes: Vec<Text>,
    /// A logistics point lies in each of these.
    #[serde(default)]
    pub points: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LeaderEntry {
    pub id: Text,
    pub name: Text,
    pub seat: Text,
    /// He waits for a trigger to bring him on, if left out.
    #[serde(default)]
    pub at: Option<Text>,
    pub orders: At<u8>,
    #[serde(default)]
    pub battle: u8,
    #[serde(default)]
    pub rank: u8,
    #[serde(default)]
    pub envoy: bool,
    #[serde(default)]
    pub tags: Vec<Text>,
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
    /// It waits for a trigger to bring it on, if left out.
    #[serde(default)]
    pub at: Option<Text>,
    #[serde(default)]
    pub tags: Vec<Text>,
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
    #[serde(default)]
    pub tags: Vec<Text>,
}
