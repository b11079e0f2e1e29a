//! Putting the right general at the head of each army.

pub mod generals;
pub mod staff;
