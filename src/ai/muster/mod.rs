//! Placing new troops, and keeping corps full.

pub mod factors;
pub mod recruiting;
pub mod units;
