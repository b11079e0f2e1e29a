//! Fleets, where they lie and what they carry, and the orders that they take.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{
    Delivery, Factors, Month, NationId, Order, PieceId, PowerId, ProvinceId, Refusal, Round,
};

/// Where a fleet can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Berth {
    Sea(ProvinceId),
    /// The blockade station off a port.
    Station(ProvinceId),
    Port(ProvinceId),
}

impl Berth {
    pub fn province(self) -> ProvinceId {
        let (Self::Sea(at) | Self::Station(at) | Self::Port(at)) = self;
        at
    }
}

/// Ships in commission. Its `Troops` count them all, whoever's they are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fleet;

/// A nation's hulks in one port, with any ships that lie there out of commission.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Yard;

/// Marks a fleet that is off the port of its [`Location`], not in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnStation;

/// On a corps or a leader. It has its fleet's [`Location`], but does not stand there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aboard(pub PieceId);

/// On a fleet: those of its ships that are other nations'.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guests(pub Vec<(NationId, Factors)>);

/// On a beaten fleet: the round in which it is too closely pursued to land its corps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pursued(pub Round);

/// On a fleet that has looked for a friend at sea.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rendezvous {
    pub round: Round,
    pub met: bool,
}

/// When a fleet seeks battle in another power's turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Watch {
    #[default]
    Ask,
    Always,
    WhenStronger,
    Never,
}

impl Watch {
    pub const ALL: [Self; 4] = [Self::Ask, Self::Always, Self::WhenStronger, Self::Never];

    pub fn word(self) -> &'static str {
        match self {
            Self::Ask => "ask",
            Self::Always => "always",
            Self::WhenStronger => "stronger",
            Self::Never => "never",
        }
    }
}

/// On a seat: its fleets' secret standing orders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Watches(pub Vec<(PieceId, Watch)>);

/// On a seat: what is left of the course that it has given, which the enemy does not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub ahead: Vec<Berth>,
    pub attack: bool,
}

/// On a power whose fleets are under way: what anyone can see of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    pub fleets: Vec<PieceId>,
    /// The berth before the present one.
    pub from: Berth,
    /// The enemy fleets that have had their chance to intercept here.
    pub tried: Vec<PieceId>,
}

/// On a power: the sea zones that it has searched in a round. Each may be searched once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Searched {
    pub round: Round,
    pub zones: Vec<ProvinceId>,
}

/// On a seat: the work ordered in its dockyards this quarter, secret until every power has built.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slips(pub Vec<(NationId, Delivery)>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sailors {
    #[default]
    Usual,
    Expert,
    /// Expert under an optional rule.
    Noted,
    /// Until the nation has a naval tradition.
    Novice,
}

/// On a nation of novices: the months running for which it has kept up a fleet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tradition(pub u8);

/// On a lesser state whose government takes to its fleet if it is conquered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refuge {
    pub name: Arc<str>,
    /// It flees only from this power's enemies, and its fleet comes back to serve this power.
    pub protector: PowerId,
    pub months: u8,
}

/// On a state whose government has fled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exile {
    Away { ships: Factors, until: Month, conqueror: PowerId },
    Serving,
}

/// On a region that rises for these powers if they land there at war with its sovereign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unrest {
    pub friends: Vec<PowerId>,
    /// A power that may once raise a corps of rebels there, before a month.
    pub revolt: Option<(PowerId, Month)>,
}

/// On a region of [`Unrest`]: how far that has gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rising {
    /// The powers whose first landing it has greeted.
    pub joined: Vec<PowerId>,
    pub revolted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SeaOrder {
    /// Fleets that lie together. They attack from where they are by sailing there.
    Sail {
        fleets: Vec<PieceId>,
        to: Berth,
        attack: bool,
    },
    /// A corps or a general goes on board, or an admiral shifts his flag.
    Embark {
        piece: PieceId,
        fleet: PieceId,
    },
    Disembark(PieceId),
    Watch(PieceId, Watch),
    /// Rolls for a port's blockaders to be blown into a sea zone.
    Gale {
        port: ProvinceId,
        to: ProvinceId,
    },
    /// Ships go from a fleet or a yard to a fleet, or with none named are laid up.
    Shift {
        from: PieceId,
        to: Option<PieceId>,
        ships: Factors,
    },
    Commission {
        nation: NationId,
        at: ProvinceId,
    },
    /// Ships in port are cut down to hulks.
    Hulk(PieceId, Factors),
    /// A yard's hulks.
    Burn(PieceId),
    /// A yard's idle hulks pass to an ally.
    Give(PieceId, PowerId),
    Intercept(Vec<PieceId>),
    Haven(ProvinceId),
}

impl From<SeaOrder> for Order {
    fn from(order: SeaOrder) -> Self {
        Self::Sea(order)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum SeaRefusal {
    NoStacking,
    NoCourse(Berth),
    NobodyToAttack(Berth),
    NoPointToAttack,
    NotInPort(PieceId),
    Laden(PieceId),
    JustLanded(PieceId),
    IsAboard(PieceId),
    NotAboard(PieceId),
    NotOffCoast(PieceId),
    Pursued(PieceId),
    NotBlockaded(ProvinceId),
    GaleTooLate,
    NoSuchShips,
    OtherFlag,
    Missed,
    NoFleetReady,
    AllFleetsOut(u8),
    NoShipsThere(ProvinceId),
    NotHomePort(ProvinceId, NationId),
    NeedsPort,
    NoHulks(ProvinceId),
    JustTaken,
    CannotIntercept,
    NoHaven(ProvinceId),
    NoFleetThere(ProvinceId),
    NoPortOfSupply,
    NoRevolt(ProvinceId),
    Searched(ProvinceId),
    StraitClosed,
    NoLeave(ProvinceId),
}

impl From<SeaRefusal> for Refusal {
    fn from(refusal: SeaRefusal) -> Self {
        Self::Sea(refusal)
    }
}
