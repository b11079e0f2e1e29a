//! The numbers of a campaign, exactly as its tables file spells them.

mod blocks;
mod factors;
mod figures;
mod regimes;

pub use blocks::*;
pub use factors::*;
pub use figures::*;
pub use regimes::*;

/// Declares tables that refuse unknown fields.
macro_rules! tables {
    ($($table:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        $table
    )*};
}

// Tables of other mechanics are declared with it too.
pub(super) use tables;
