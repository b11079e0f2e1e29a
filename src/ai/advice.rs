//! An order, and why the computer would give it.

use crate::model::{NationId, Order, PowerId, ProvinceId};

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub order: Order,
    pub reason: Reason,
}

/// A chance of winning, as a percentage.
pub type Chance = u8;

/// Put into words by `report`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    NothingBetter,
    Dice,
    Tried,

    Attack(ProvinceId, Chance),
    Relieve(ProvinceId, Chance),
    Take(ProvinceId),
    Cover(ProvinceId),
    Close(ProvinceId),
    Cut(ProvinceId),
    Gather(ProvinceId),
    Feint(ProvinceId),
    /// Where the enemy is thought to be.
    Scout(ProvinceId),
    /// Where the army is.
    Screen(ProvinceId),
    Quarters,
    Garrison(ProvinceId),
    Command,
    Recruits,
    Depot,
    IdleDepot,
    Feed,
    Baggage,
    Gain,
    Refit,
    Envoy(ProvinceId),

    Stand(Chance),
    GiveWay(Chance),
    /// The percentage of battles like this one in which the plan should be used.
    Mix(u8),
    Help,
    Break,
    Storm,
    Ground,
    Strength,
    FirstMove,

    Army,
    Navy,
    Hunt(Chance),
    Blockade(ProvinceId),
    Raid(ProvinceId),
    BreakOut,
    Hulks(PowerId),
    Harbour,
    Landing(ProvinceId),
    Transports,

    Weaker(PowerId),
    Covet(NationId),
    CommonCause(PowerId),
    NoCommonCause(PowerId),
    /// This ally is at war with the power that asks.
    Entangled(PowerId),
    Distrust(PowerId),
    Honour(PowerId),
    TooCostly,
    Beaten(PowerId),
    Ahead(PowerId),
    Thrift,
    Need,
    Satisfied,
    Stalemate,
    Winning,
    Standing,
    Revenue,
    Footing,
    Haste,
    Outmarch,
    Hopeless,

    BestCard,
    PoorCard,
    Position,
    WellPlaced,
    StandFirm,
    BestAttack,
    NoGoodAttack,
    Safer,
    Spoil,
    Glory,
}

impl Reason {
    pub(super) fn so(self, order: impl Into<Order>) -> Advice {
        Advice { order: order.into(), reason: self }
    }
}

pub(super) fn percent(chance: f32) -> Chance {
    (chance * 100.0).round().clamp(1.0, 99.0) as Chance
}
