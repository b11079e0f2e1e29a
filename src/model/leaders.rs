//! Leaders' ratings and careers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Factors, Id, Month, NationId, PieceId, When};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratings {
    pub nation: NationId,
    pub strategic: u8,
    pub tactical: u8,
    /// The corps that he leads without penalty.
    pub leads: u8,
    /// 0 for A, the most senior.
    pub seniority: u8,
    /// He adds 1 in pursuit.
    pub star: bool,
    pub mortal: bool,
    pub admiral: bool,
    /// The factors of his nation's infantry whose morale he can raise.
    pub inspires: Factors,
    /// He is in service for as long as this holds.
    pub serves: Arc<When<Id>>,
    /// He arrives in disgrace, and must be recalled.
    pub in_disgrace: bool,
    /// While this holds, recalling him costs nothing.
    pub pardoned: Option<Arc<When<Id>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Service {
    /// His time has not come, or has passed.
    #[default]
    Absent,
    /// On the map, or ready to be placed.
    Serving,
    Wounded {
        until: Month,
    },
    /// A prisoner, until he is exchanged.
    Captive {
        until: Month,
    },
    Removed,
    Dead,
}

impl Service {
    /// He holds his command, though he may be away from it for a time.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Serving | Self::Wounded { .. } | Self::Captive { .. })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Career {
    pub service: Service,
    /// Field battles won in command.
    pub victories: u16,
    /// If he has failed to win a battle since the triggers last ran, the standing that it cost.
    pub setback: Option<u8>,
    pub post: Option<Id>,
    /// Corps that he has learnt to lead, beyond his rating.
    pub learnt: u8,
    /// The times that a peace has removed him.
    pub exiles: u8,
}

/// On a leader.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank {
    pub stars: u8,
    /// A percentage.
    pub staff: u8,
    /// Among his regime's leaders, from 0 for the most experienced.
    pub seniority: u8,
}

impl Rank {
    pub const CORPS: u8 = 3;
    pub const ARMY: u8 = 4;
    pub const CHIEF: u8 = 5;
}

/// On a leader: the corps that he commands, and goes everywhere with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post(pub PieceId);

/// On the officer who may be promoted once this leader is dead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Understudy(pub PieceId);
