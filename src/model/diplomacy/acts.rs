//! What powers do to one another short of fighting: their acts, and the business that those make.

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::model::{
    CampaignPoints, Money, NationId, Order, PieceId, PowerId, ProvinceId, RegionId, Stage, Term,
    Treaty,
};

/// How one power treats another, until it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Policy {
    /// The other's corps may cross its land.
    Access,
    /// Its depots feed the other's corps, at its own cost.
    Supply,
    /// It moves just before the other, and they fight their battles together.
    Combine,
    /// It does not trade with the other.
    Embargo,
    /// It stops the other's trade with America.
    Search,
}

impl Policy {
    pub const ALL: [Self; 5] =
        [Self::Access, Self::Supply, Self::Combine, Self::Embargo, Self::Search];

    pub fn word(self) -> &'static str {
        match self {
            Self::Access => "access",
            Self::Supply => "supply",
            Self::Combine => "combine",
            Self::Embargo => "embargo",
            Self::Search => "search",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Policies(pub Vec<(PowerId, Policy)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    Alliance,
    /// An informal peace, with no terms.
    Peace,
    /// A formal peace without victory.
    Settlement,
}

/// Money or manpower, had for a point of standing or given for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Tax,
    Conscript,
    Largesse,
    Furlough,
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::Tax, Self::Conscript, Self::Largesse, Self::Furlough];

    pub fn word(self) -> &'static str {
        match self {
            Self::Tax => "tax",
            Self::Conscript => "conscript",
            Self::Largesse => "largesse",
            Self::Furlough => "furlough",
        }
    }
}

/// Something that a power plans in secret. It is done when its step of the month comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    /// On a power, or on a neutral state.
    War(NationId),
    Call {
        ally: PowerId,
        against: PowerId,
    },
    Offer(PowerId, Deal),
    /// On the condition that a clause is struck out, or with none named, unconditionally.
    Surrender {
        to: PowerId,
        struck: Option<u8>,
    },
    /// That an enemy who is losing the war give in.
    Demand(PowerId),
    Break(PowerId),
    Free(NationId),
    Adopt(PowerId, Policy),
    Repeal(PowerId, Policy),

    // These wait for the economic phase.
    Lend(PowerId, Money),
    Measure(Measure),
    /// Gives up victory points to take as many from an enemy.
    Subtract(PowerId),
    Cede(RegionId, PowerId),
    Create(NationId),
    /// To be an unplayed power's patron.
    Bid(PowerId, CampaignPoints),
}

impl Act {
    pub fn stage(self) -> Stage {
        match self {
            Self::Lend(..) | Self::Measure(_) => Stage::Loans,
            Self::Subtract(_) => Stage::Prestige,
            Self::Cede(..) => Stage::Ceding,
            Self::Create(_) => Stage::NewStates,
            Self::Bid(..) => Stage::Patrons,
            _ => Stage::Politics,
        }
    }
}

/// On a seat: its secret plans.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plans(pub Vec<Act>);

/// One item of a political phase's business.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Matter {
    /// An act that needs nobody's consent.
    Act(PowerId, Act),
    /// A power that has been attacked may call on an ally.
    Appeal {
        victim: PowerId,
        ally: PowerId,
        against: PowerId,
    },
    Call {
        by: PowerId,
        ally: PowerId,
        against: PowerId,
        /// The caller has not just been attacked, so the war is of the ally's own choosing.
        #[serde(default)]
        is_late: bool,
    },
    /// A power is called on to sue for peace.
    Ultimatum {
        by: PowerId,
        of: PowerId,
    },
    /// A region is offered as a gift.
    Cession {
        region: RegionId,
        from: PowerId,
        to: PowerId,
    },
    /// A peace has taken a fleet away, and its owner picks the port for its hulks.
    Hulking(PieceId),
    Alliance {
        from: PowerId,
        to: PowerId,
    },
    /// Its victor is choosing the terms.
    Draft(Treaty),
    /// It needs the other side's consent.
    Treaty(Treaty),
    /// Each one's armies leave the other's land.
    Homecoming([PowerId; 2]),
    /// A neutral state has been attacked, and the powers are asked in turn who would take it up.
    Champion {
        state: NationId,
        unasked: Vec<PowerId>,
        willing: Vec<PowerId>,
    },
}

/// The business of the political phase. The first is at hand.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agenda(pub Vec<Matter>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Diplomacy {
    Plan(Act),
    Drop(Act),
    Demand(Term),
    Waive(Term),
    /// For the hulks of a fleet that a peace has taken away.
    Port(ProvinceId),
    Accept,
    Refuse,
}

impl From<Diplomacy> for Order {
    fn from(order: Diplomacy) -> Self {
        Self::Diplomacy(order)
    }
}
