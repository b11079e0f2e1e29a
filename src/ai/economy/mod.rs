//! Spending money, men and production.

pub mod budget;
pub mod purchases;
