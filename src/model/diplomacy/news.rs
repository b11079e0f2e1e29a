//! What is told of politics, and why an act is refused.

use serde::{Deserialize, Serialize};

use crate::model::{
    Act, CampaignPoints, Deal, Happening, Label, Measure, Money, Month, NationId, Policy, PowerId,
    ProvinceId, Refusal, RegionId, Treaty,
};

#[derive(Clone, Debug, PartialEq)]
pub enum PoliticalRefusal {
    Yourself,
    AlreadyPlanned,
    NotPlanned,
    AtWar(NationId),
    NotAtWar(PowerId),
    Truce(NationId, Option<Month>),
    NotNeutral(NationId),
    Patron(PowerId),
    Allied(PowerId),
    NotAllied(PowerId),
    NoChange,
    TraderOnly,
    NotConquered(NationId),
    Sphere(NationId, PowerId),
    NotHeld(RegionId),
    CapitalRegion(RegionId),
    OutOfReach(RegionId),
    CannotCreate(NationId),
    Played(PowerId),
    MostBid(CampaignPoints),
    LeastBid(PowerId, CampaignPoints),
    Immune(PowerId),
    TooHarsh,
    Struck,
    TermsFull(u8),
    ClauseFull,
    TermUseless,
    /// The least tactical rating.
    Harmless(u8),
    NoMarriage(PowerId),
    MustAccept,
    StaticMilitia,
    /// The score of the war, and what a demand takes.
    NotWinning {
        score: i32,
        needed: u8,
    },
    NotInvaded(PowerId),
    CapitalBeset(PowerId),
    Defied(PowerId, Option<Month>),
    Estranged(PowerId, Option<Month>),
    Contested(RegionId),
    /// The highest box that a decree can reach.
    StandingNotForSale(u8),
    Unweddable(PowerId),
}

impl From<PoliticalRefusal> for Refusal {
    fn from(refusal: PoliticalRefusal) -> Self {
        Self::Politics(refusal)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PoliticalNews {
    War {
        by: PowerId,
        on: NationId,
    },
    Answered {
        ally: PowerId,
        by: PowerId,
        against: PowerId,
        came: bool,
    },
    Allied([PowerId; 2]),
    Declined {
        by: PowerId,
        of: PowerId,
        deal: Deal,
    },
    Broke {
        by: PowerId,
        with: PowerId,
    },
    /// `dismissed` names the corps and fleets in its terms, whose ids may be used again.
    Peace {
        treaty: Treaty,
        dismissed: Vec<Label>,
    },
    /// With no champion, the state stands alone.
    Championed {
        state: NationId,
        by: Option<PowerId>,
    },
    Freed {
        state: NationId,
        by: PowerId,
    },
    Policy {
        by: PowerId,
        to: PowerId,
        policy: Policy,
        adopted: bool,
    },
    Lent {
        by: PowerId,
        to: PowerId,
        money: Money,
    },
    Measure(PowerId, Measure),
    Subtracted {
        by: PowerId,
        from: PowerId,
        points: CampaignPoints,
    },
    Ceded {
        region: RegionId,
        by: PowerId,
        to: PowerId,
    },
    Enlarged {
        state: NationId,
        by: PowerId,
    },
    Created {
        state: NationId,
        by: PowerId,
    },
    Dissolved(NationId),
    BrokeAway {
        state: NationId,
        from: PowerId,
    },
    /// A die for taxes or for a state's loyalty, in a power whose standing is low.
    Unrest {
        power: PowerId,
        taxes: bool,
    },
    Dominance {
        power: PowerId,
        gained: bool,
    },
    Patron {
        of: PowerId,
        by: PowerId,
        bid: CampaignPoints,
    },
    PatronageEnded {
        of: PowerId,
        by: PowerId,
    },
    Traded {
        power: PowerId,
        money: Money,
    },
    Gold {
        power: PowerId,
        money: Money,
    },
    America {
        power: PowerId,
        war: bool,
    },
    Homecoming {
        power: PowerId,
        to: ProvinceId,
    },
    /// `score` is the war's, for the power that demands.
    Demanded {
        by: PowerId,
        of: PowerId,
        score: i32,
        yields: bool,
    },
    Spurned {
        region: RegionId,
        by: PowerId,
        of: PowerId,
    },
    Wasted {
        power: PowerId,
        money: Money,
    },
    Lapsed {
        power: PowerId,
        act: Act,
    },
}

impl From<PoliticalNews> for Happening {
    fn from(news: PoliticalNews) -> Self {
        Self::Politics(news)
    }
}
