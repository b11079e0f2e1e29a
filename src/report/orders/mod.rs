//! The notation, refusals and news of each way of giving orders.

pub mod in_turn;
pub mod operations;
pub mod written;
