//! What powers do to one another short of fighting: acts, treaties, and the ties that they leave.

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::*;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    // The lesser terms.
    Disband,
    Truce,
    Indemnity,
    Auxiliary,
    Marriage,
    Embargo,
    Cede(RegionId),
    Immunity,
    Liability,

    // Those of an unconditional peace alone.
    /// A corps or a fleet.
    Dismiss(PieceId),
    LongTruce,
    Tribute,
    Annex(RegionId),
    Access,
    Exile(PieceId),
    Share,
    Dissolve,
    Restore,
}

/// A term's place in the lists. Terms with the same one count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clause {
    pub harsh: bool,
    pub number: u8,
}

impl Term {
    /// Those that name nothing.
    pub const PLAIN: [Self; 14] = {
        use Term::*;
        [
            Disband, Truce, Indemnity, Auxiliary, Marriage, Embargo, Immunity, Liability,
            LongTruce, Tribute, Access, Share, Dissolve, Restore,
        ]
    };
    /// The lesser terms that a loser may strike out.
    pub const STRIKABLE: u8 = 9;

    pub fn clause(self) -> Clause {
        use Term::*;
        let (harsh, number) = match self {
            Disband => (false, 1),
            Truce => (false, 2),
            Indemnity => (false, 3),
            Auxiliary => (false, 4),
            Marriage => (false, 5),
            Embargo => (false, 6),
            Cede(_) => (false, 7),
            Immunity => (false, 8),
            Liability => (false, 9),
            Dismiss(_) => (true, 1),
            LongTruce => (true, 2),
            Tribute => (true, 3),
            Annex(_) => (true, 4),
            Access => (true, 5),
            Exile(_) => (true, 6),
            Share => (true, 7),
            Dissolve => (true, 8),
            Restore => (true, 9),
        };
        Clause { harsh, number }
    }

    pub fn region(self) -> Option<RegionId> {
        if let Self::Cede(region) | Self::Annex(region) = self { Some(region) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Peace {
    Informal,
    Settlement,
    Conditional { struck: u8 },
    Unconditional,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Treaty {
    /// In a peace without victory, the power that proposes it.
    pub victor: PowerId,
    pub loser: PowerId,
    pub kind: Peace,
    pub terms: Vec<Term>,
}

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
    },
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tie {
    /// It may not declare war on the other.
    Truce,
    /// It may do so at no cost.
    Grievance,
    Tribute,
    Share,
    Access,
    Embargo,
    /// The other's victory points are safe from it.
    Immunity,
    /// The other has taken away its rights in foreign cities.
    Dissolution,
    /// It has beaten the other.
    Victory,
    /// It is at war with America. The other is itself.
    AmericanWar,
}

impl Tie {
    pub fn word(self) -> &'static str {
        match self {
            Self::Truce => "truce",
            Self::Grievance => "grievance",
            Self::Tribute => "tribute",
            Self::Share => "share",
            Self::Access => "access",
            Self::Embargo => "embargo",
            Self::Immunity => "immunity",
            Self::Dissolution => "dissolution",
            Self::Victory => "victory",
            Self::AmericanWar => "american_war",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bond {
    pub tie: Tie,
    pub with: NationId,
    /// The first month in which it no longer holds.
    pub until: Option<Month>,
}

/// On a power.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bonds(pub Vec<Bond>);

/// On a corps that serves another power until a month.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lent(pub Month);

/// On a region that a power holds apart from its nation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ceded(pub PowerId);

/// On a region that has been made part of another state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joined(pub NationId);

/// On a neutral state that is at war with no protector.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assailed {
    pub by: Vec<PowerId>,
    /// Who overawed its capital at the end of last month.
    pub held: Option<PowerId>,
}

/// On a new state that resents some masters: how it feels about its present one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loyalty {
    pub sullen: bool,
    /// When its mood began. After long enough it is won over for good.
    pub since: Month,
    pub won_over: bool,
    /// It was first created by a power that it does not resent.
    pub liberated: bool,
}

/// Marks a power that no person plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unplayed;

/// The power that this one favours while it is unplayed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patron(pub PowerId);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quarter {
    pub standing: Standing,
    pub score: CampaignPoints,
    pub dominant: bool,
}

/// On a power: how it stood at each economic phase.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Annals(pub Vec<Quarter>);

/// On a power with a gold convoy: the months running that the enemy has held its capital, and what
/// such spells have taken off the convoy's dice for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Discontent {
    pub months: u8,
    pub penalty: u8,
}

/// On a seat that has passed until a month, or until its outlook changes for the worse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resting {
    pub until: Month,
    pub relations: Side,
    pub provinces: usize,
    /// Its land, armies and ports that have the enemy in or beside them.
    pub threatened: Vec<ProvinceId>,
    /// The factors, counters and leaders that wait to be placed.
    pub ready: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Diplomacy {
    Plan(Act),
    Drop(Act),
    Demand(Term),
    Waive(Term),
    Accept,
    Refuse,
}

impl From<Diplomacy> for Order {
    fn from(order: Diplomacy) -> Self {
        Self::Diplomacy(order)
    }
}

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
    CannotCreate(NationId),
    Played(PowerId),
    MostBid(CampaignPoints),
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
