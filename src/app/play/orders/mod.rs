//! Each way of giving orders: on the map, in the side panel, and on forms.

pub mod cards;
pub mod in_turn;
pub mod operations;
pub mod written;
