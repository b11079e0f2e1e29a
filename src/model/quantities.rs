//! Quantities, each with its own type. Rules use integers only.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

macro_rules! amounts {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $name {
            type Output = Self;

            /// Stops at nothing left.
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
                amounts.fold(Self(0), Add::add)
            }
        }
    )*};
}

amounts! {
    /// Miniatures on the table.
    Figures,
    /// Points for holding provinces.
    CampaignPoints,
    /// A number to two decimal places: victory points, a force factor, an average ACE rating.
    Hundredths,
}

impl Hundredths {
    pub const ONE: Self = Self(100);

    pub fn whole(number: u32) -> Self {
        Self(number * 100)
    }

    /// `over / under`, to the nearest hundredth.
    pub fn ratio(over: u64, under: u64) -> Self {
        let under = under.max(1);
        Self(u32::try_from((over * 100 + under / 2) / under).unwrap_or(u32::MAX))
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for CampaignPoints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f64::from(self.0) / 100.0).fmt(f)
    }
}

/// A place in the scenario's list of morale grades, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grade(pub u8);

/// A share of a unit's original strength, in parts that every step from a half to a tenth divides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Share(pub u32);

impl Share {
    pub const WHOLE: u32 = 2520;
}
