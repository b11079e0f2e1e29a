//! A map as people write it: which modern areas make each province, and what is named on it.

use serde::{Deserialize, Serialize};

use crate::model::{At, Colour, Text};

/// Longitude, then latitude, in degrees.
pub type LonLat = (f64, f64);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub frame: At<MapFrame>,
    pub provinces: Vec<ProvincePlan>,
    #[serde(default)]
    pub scenery: Vec<Scenery>,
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
}

/// The sheet: a Lambert conformal conic projection, cut to a rectangle about its centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapFrame {
    pub centre: LonLat,
    pub parallels: (f64, f64),
    pub kilometres: (u16, u16),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProvincePlan {
    pub id: Text,
    pub name: Text,
    pub town: Town,
    /// Where its pieces stand, if not on its roomiest spot.
    #[serde(default)]
    pub stand: Option<LonLat>,
    pub areas: Areas,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    pub id: Text,
    pub wash: Colour,
    pub areas: Areas,
}

/// Modern areas by their codes, largest kind first. A smaller kind overrides a larger.
#[derive(Debug, Default, Deserialize)]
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
    #[serde(default)]
    pub capital: bool,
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

impl Plan {
    /// Everything that gets a shape: the provinces, then the scenery.
    pub fn shapes(&self) -> impl Iterator<Item = (&Text, &Areas)> + Clone {
        let provinces = self.provinces.iter().map(|province| (&province.id, &province.areas));
        provinces.chain(self.scenery.iter().map(|land| (&land.id, &land.areas)))
    }
}
