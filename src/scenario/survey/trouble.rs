//! Why no map can be made from a designer's towns, polygons or picture.

use super::{MOST_PLACES, WIDEST_KM};
use crate::atlas::MOST_SQUARES_ACROSS;
use crate::model::Unknown;
use crate::scenario::Faults;
use crate::scenario::draft::EditError;
use crate::scenario::pictures::LARGEST_PICTURE;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("a map takes from 2 to {MOST_PLACES} places, and this has {0}")]
    Places(usize),
    #[error("the map would be over {WIDEST_KM} kilometres across; choose a part of it with a box")]
    TooWide,
    #[error("write WEST,SOUTH,EAST,NORTH in degrees, like 10.5,47.5,17,49.5")]
    NotABox,
    #[error("a grid has from 2 to {MOST_SQUARES_ACROSS} squares each way")]
    NotAGrid,
    #[error("{}", .0.iter().map(Unplaced::to_string).collect::<Vec<_>>().join("\n"))]
    Towns(Vec<Unplaced>),
    #[error("\"{0}\" gets no land, as it lies far out at sea or on top of another town")]
    Landless(String),
    #[error("the picture must be a JPEG or a PNG of up to {LARGEST_PICTURE} pixels each way: {0}")]
    Picture(#[from] image::ImageError),
    #[error("this is not JSON: {0}")]
    NotJson(#[from] serde_json::Error),
    #[error("this is not GeoJSON, which has a list of `features`; export the layer as GeoJSON")]
    NotGeoJson,
    #[error("feature {0}: {1}")]
    Feature(usize, Box<geojson::Error>),
    #[error(
        "feature {0}: ({1}, {2}) is not a longitude and a latitude; save the layer as EPSG:4326 (WGS 84)"
    )]
    Projected(usize, f64, f64),
    #[error("it has no polygons")]
    NoPolygons,
    #[error("{0} (it has: {all})", all = .1.join(", "))]
    NoProperty(Unknown, Vec<String>),
    #[error("{}", .0.0.iter().map(|fault| &*fault.cause).collect::<Vec<_>>().join("\n"))]
    Undrawn(Faults),
}

/// The file at fault has not been written, so its lines are not named.
impl From<Faults> for ImportError {
    fn from(faults: Faults) -> Self {
        Self::Undrawn(faults)
    }
}

impl From<EditError> for ImportError {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Faulty(faults) => faults.into(),
            EditError::Refused(cause) => unreachable!("a new plan can be added to: {cause}"),
        }
    }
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
    #[error("could be {}; give its `lon` and `lat`, or a box", .0.join(", or "))]
    Ambiguous(Vec<String>),
    #[error("is off the globe; `lat` runs from -85 to 85, and `lon` from -180 to 180")]
    OffGlobe,
    #[error("is far from where it seems to belong; are `lon` and `lat` the right way round?")]
    Swapped,
    #[error("is outside the box")]
    OutsideBox,
    #[error("is in the same place as \"{0}\"")]
    OnTopOf(String),
    #[error("needs an `x` under {0} and a `y` under {1}, in pixels from the top left")]
    OffPicture(f64, f64),
}
