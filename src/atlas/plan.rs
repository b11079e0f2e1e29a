//! A map as people write it: the towns or modern areas that make each province, and what is named on it.

use serde::{Deserialize, Serialize};

use super::Squares;
use crate::model::{At, Colour, Steps, Terrain, Text};

/// Longitude, then latitude, in degrees.
pub type LonLat = (f64, f64);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapPlan {
    pub frame: At<MapFrame>,
    #[serde(default)]
    pub backdrop: Backdrop,
    #[serde(default)]
    pub provinces: Vec<ProvincePlan>,
    /// In place of `provinces`.
    #[serde(default)]
    pub squares: Option<Squares>,
    #[serde(default)]
    pub seas: Vec<SeaPlan>,
    #[serde(default)]
    pub scenery: Vec<Scenery>,
    /// A growing province does not cross the edge of any of these.
    #[serde(default)]
    pub frontiers: Vec<Areas>,
    /// If there are any, they are drawn, and provinces that merely touch are not neighbours.
    #[serde(default)]
    pub roads: Vec<(Text, Text)>,
    /// Roads of named kinds.
    #[serde(default)]
    pub ways: Vec<WayPlan>,
    /// Provinces that touch are neighbours, whatever roads and ways there are.
    #[serde(default)]
    pub open_country: bool,
    /// Pairs of neighbours that are not one step apart.
    #[serde(default)]
    pub lengths: Vec<(Text, Text, At<Steps>)>,
    /// Pairs of provinces joined across water.
    #[serde(default)]
    pub straits: Vec<(Text, Text)>,
    /// Pairs with a river between them, besides those whose border follows one.
    #[serde(default)]
    pub rivers: Vec<(Text, Text)>,
    /// Pairs of provinces that are neighbours though they do not touch.
    #[serde(default)]
    pub links: Vec<(Text, Text)>,
    /// Pairs that touch but cannot be marched between.
    #[serde(default)]
    pub barriers: Vec<(Text, Text)>,
    #[serde(default)]
    pub towns: Vec<Town>,
    #[serde(default)]
    pub captions: Vec<Caption>,
    /// The land is also cut into hexes, this many kilometres across.
    #[serde(default)]
    pub hexes: Option<At<u16>>,
}

/// A kind of road, and where it runs.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WayPlan {
    pub id: Text,
    pub name: Text,
    #[serde(default)]
    pub drawn: RoadStyle,
    #[serde(default = "one_step")]
    pub cost: At<Steps>,
    /// Each lists the places that one road passes through.
    pub through: Vec<Vec<Text>>,
}

fn one_step() -> At<Steps> {
    Steps::ONE.into()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum RoadStyle {
    Track,
    #[default]
    Road,
    Highway,
}

/// What lies beneath the provinces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Backdrop {
    /// The shipped coasts, rivers and hills.
    #[default]
    Geography,
    /// The coasts and great rivers of the whole Earth, less finely, with no hills.
    World,
    /// Sea, wherever no outline is.
    Outlines,
    /// The map's relief file, which is the designer's own picture.
    Picture,
}

/// Rings. One within another is a hole.
pub type Outline = Vec<Vec<LonLat>>;

/// The sheet: a Lambert conformal conic projection, cut to a rectangle about its centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapFrame {
    pub centre: LonLat,
    pub parallels: (f64, f64),
    pub kilometres: (u16, u16),
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProvincePlan {
    pub id: Text,
    pub name: Text,
    /// Where its town is.
    pub at: At<LonLat>,
    /// The town's name, if the province is not named for it.
    #[serde(default)]
    pub town: Option<Text>,
    #[serde(default)]
    pub capital: bool,
    /// Where its pieces stand, if not on its roomiest spot.
    #[serde(default)]
    pub stand: Option<LonLat>,
    /// With none and no outline, it is grown from its town and from the points in `also`.
    #[serde(default)]
    pub areas: Areas,
    /// Laid over all areas, and over the outlines before it.
    #[serde(default)]
    pub outline: At<Outline>,
    /// In place of those on land that it touches.
    #[serde(default)]
    pub neighbours: Option<Vec<Text>>,
    #[serde(default)]
    pub also: Vec<LonLat>,
    #[serde(default)]
    pub region: Option<Text>,
    #[serde(default)]
    pub terrain: Terrain,
    #[serde(default)]
    pub forage: At<u8>,
    #[serde(default)]
    pub spires: At<u8>,
    #[serde(default)]
    pub fortress: At<u8>,
    #[serde(default)]
    pub port: bool,
    /// On a map that has been turned into hexes.
    #[serde(skip)]
    pub cell: Option<super::Cell>,
    /// On a map of squares: its column and its row.
    #[serde(skip)]
    pub square: Option<(u8, u8)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeaPlan {
    pub id: Text,
    pub name: Text,
    pub at: At<LonLat>,
    /// Where its fleets and its name are drawn, if not at `at`.
    #[serde(default)]
    pub stand: Option<LonLat>,
    /// Its name takes no "the".
    #[serde(default)]
    pub bare: bool,
    #[serde(default)]
    pub also: Vec<LonLat>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    pub id: Text,
    pub wash: Colour,
    #[serde(default)]
    pub areas: Areas,
    /// Where it is grown from.
    #[serde(default)]
    pub points: Vec<LonLat>,
    /// It is all the land that no area or outline covers, on a map where nothing is grown.
    #[serde(default)]
    pub rest: bool,
}

/// Modern areas by their codes, largest kind first. A smaller kind overrides a larger.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Areas {
    pub countries: Vec<Text>,
    pub regions: Vec<Text>,
    pub departments: Vec<Text>,
    pub arrondissements: Vec<Text>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Town {
    pub name: Text,
    pub at: At<LonLat>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    pub text: Text,
    pub at: At<LonLat>,
    pub style: CaptionStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum CaptionStyle {
    Sea,
    Land,
}

impl Areas {
    /// Its codes alone, to be compared with those of another reading of the plan.
    pub fn codes(&self) -> [Vec<String>; 4] {
        [&self.countries, &self.regions, &self.departments, &self.arrondissements]
            .map(|codes| codes.iter().map(|code| code.to_string()).collect())
    }
}

impl ProvincePlan {
    pub fn is_grown(&self) -> bool {
        self.areas == Areas::default() && self.outline.is_empty()
    }
}

impl MapPlan {
    /// Whether only roads and ways join its places.
    pub fn is_of_nodes(&self) -> bool {
        let has_roads = !self.roads.is_empty() || !self.ways.is_empty();
        has_roads && !self.open_country && self.squares.is_none()
    }

    /// Each step of each way.
    pub fn stretches(&self) -> impl Iterator<Item = (&WayPlan, &Text, &Text)> {
        self.ways.iter().flat_map(|way| {
            let steps = way.through.iter().flat_map(|places| places.windows(2));
            steps.map(move |ends| (way, &ends[0], &ends[1]))
        })
    }

    /// The points that land is grown from, each with its place among [`Self::shapes`].
    pub fn land_seeds(&self) -> Vec<(usize, LonLat)> {
        let towns = self.provinces.iter().map(|it| match it.is_grown() {
            true => [&[*it.at], &it.also[..]].concat(),
            false => Vec::new(),
        });
        numbered(towns.chain(self.scenery.iter().map(|land| land.points.clone())))
    }

    pub fn sea_seeds(&self) -> Vec<(usize, LonLat)> {
        numbered(self.seas.iter().map(|sea| [&[*sea.at], &sea.also[..]].concat()))
    }

    /// All the land that gets a shape: the provinces, then the scenery.
    pub fn shapes(&self) -> impl Iterator<Item = (&Text, &Areas)> + Clone {
        let provinces = self.provinces.iter().map(|province| (&province.id, &province.areas));
        provinces.chain(self.scenery.iter().map(|land| (&land.id, &land.areas)))
    }
}

fn numbered(lists: impl Iterator<Item = Vec<LonLat>>) -> Vec<(usize, LonLat)> {
    lists
        .enumerate()
        .flat_map(|(place, list)| list.into_iter().map(move |at| (place, at)))
        .collect()
}
