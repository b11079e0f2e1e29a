//! Why no map can be made from a designer's towns, polygons or picture.

use super::MOST_PLACES;
use super::picture::LARGEST;
use crate::model::LONGEST_NAME;

const BEYOND_DATA: &str =
    "is outside the shipped geography, which has longitudes -12 to 50 and latitudes 27 to 66";

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("a map takes from 2 to {MOST_PLACES} places, and this has {0}")]
    Places(usize),
    #[error("the map would be over 8000 kilometres across")]
    TooWide,
    #[error("the name \"{0}\" is over {LONGEST_NAME} characters long")]
    LongName(String),
    #[error("write WEST,SOUTH,EAST,NORTH in degrees, like 10.5,47.5,17,49.5")]
    NotABox,
    #[error("this {BEYOND_DATA}")]
    BoxBeyondData,
    #[error("{}", .0.iter().map(Unplaced::to_string).collect::<Vec<_>>().join("\n"))]
    Towns(Vec<Unplaced>),
    #[error("the picture must be a JPEG or a PNG of up to {LARGEST} pixels each way: {0}")]
    Picture(#[from] image::ImageError),
    #[error("this is not JSON: {0}")]
    NotJson(#[from] serde_json::Error),
    #[error("this is not GeoJSON: {0}")]
    NotGeoJson(Box<geojson::Error>),
    #[error("feature {0}: {1}")]
    Feature(usize, Box<geojson::Error>),
    #[error(
        "feature {0}: ({1}, {2}) is not a longitude and a latitude from 0 to 85 north; save the layer as EPSG:4326 (WGS 84)"
    )]
    Projected(usize, f64, f64),
    #[error("it has no polygons")]
    NoPolygons,
    #[error("\"{0}\" encloses nothing")]
    Hollow(String),
}

#[derive(Debug, thiserror::Error)]
#[error("row {row}: \"{name}\" {why}")]
pub struct Unplaced {
    pub(super) row: usize,
    pub(super) name: String,
    pub(super) why: WhyUnplaced,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum WhyUnplaced {
    #[error("is not a town that is known here, so give its `lon` and `lat`")]
    Unknown,
    #[error(
        "is not a town that is known here; did you mean \"{0}\"? If not, give its `lon` and `lat`"
    )]
    Misspelt(String),
    #[error("is the name of several towns, so give its `lon` and `lat`, or a `--box`")]
    Ambiguous,
    #[error("{BEYOND_DATA}; are `lon` and `lat` the right way round?")]
    BeyondData,
    #[error("is outside the box")]
    OutsideBox,
    #[error("is in the same place as \"{0}\"")]
    OnTopOf(String),
    #[error("needs an `x` under {0} and a `y` under {1}, in pixels from the top left")]
    OffPicture(f64, f64),
}
