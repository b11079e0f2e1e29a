//! Wars, alliances and treaties.

mod acts;
mod cards;
mod news;
mod score;
mod tables;
mod ties;
mod treaty;

pub use acts::*;
pub use cards::*;
pub use news::*;
pub use score::*;
pub use tables::*;
pub use ties::*;
pub use treaty::*;
