//! Map geometry: the plan that people write, the shapes built from it, and finding a point in them.

pub mod build;
mod geometry;
mod plan;
mod projection;

use std::sync::Arc;

pub use geometry::*;
pub use plan::*;
use serde_bytes::ByteBuf;

pub const PLAN_FILE: &str = "map.ron";
pub const GEOMETRY_FILE: &str = "geometry.ron";
pub const RELIEF_FILE: &str = "relief.jpg";

/// All that it takes to draw a map.
#[derive(Debug)]
pub struct Atlas {
    pub plan: MapPlan,
    pub geometry: Geometry,
    /// A grey JPEG over the whole frame, in which mid-grey is level ground.
    pub relief: Arc<ByteBuf>,
}
