//! Regimes: their coffers and privileges, their leaders and towns, and the cards that they play.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footing {
    #[default]
    Garrison,
    Field,
}

/// On a power: the cards that are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Regime {
    pub footing: Footing,
    /// When it last changed its footing.
    pub changed: Option<Round>,
    /// It has played Forced March, and its troops have still to pay for it.
    pub forced: bool,
    /// It has left the field since its troops were last fed, and must feed them in full once more.
    #[serde(default)]
    pub just_returned: bool,
    pub asleep: bool,
    /// The regime that it has asked to join, until it confirms or thinks better.
    pub joining: Option<PowerId>,
    /// The regime that it has joined.
    pub heir: Option<PowerId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coffers {
    pub output: Output,
    pub supply: Rations,
    pub points: PoliticalPoints,
    pub building: Vec<Commission>,
}

/// Troops or ships that are paid for, and on their way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commission {
    pub blocks: Blocks,
    pub at: ProvinceId,
    pub ready: Month,
}

/// On a power: what sets it apart. Its privileges pass to a regime that it joins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constitution {
    /// A percentage.
    pub productivity: u16,
    /// From beyond the map, while it holds its capital.
    pub revenue: Output,
    /// It may raise minor corps.
    pub major: bool,
    pub privileges: Arc<[Privilege]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Privilege {
    pub grant: Grant,
    /// It ends when the regime combines with this one.
    pub unless_with: Option<PowerId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grant {
    /// Every regime at peace with it adds the trade of its ports to its productivity.
    Trade,
    /// One percent for each victory point of this regime, while at peace with it.
    Tribute(PowerId),
    /// One percent for each ship of this kind.
    Piracy(BlockKind),
    Irregulars(Irregulars),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Irregulars {
    pub kind: BlockKind,
    pub limit: u16,
    /// How many come together.
    pub band: u16,
    pub summons: Summons,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Summons {
    /// All that are lacking, in these months, at these towns.
    Seasons(Vec<u8>, Vec<ProvinceId>),
    /// One band a month, while the regime is at war and its homeland is occupied.
    Occupation,
}

/// On a power: its victory points at the start, and over all the months so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tenure {
    pub start: CampaignPoints,
    pub total: CampaignPoints,
    pub months: u16,
}

impl Tenure {
    pub fn average(self) -> Hundredths {
        match self.months {
            0 => Hundredths::whole(self.start.0),
            months => Hundredths::ratio(self.total.0.into(), months.into()),
        }
    }
}

/// On the hex of a town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Township {
    /// The regime whose people live there.
    pub home: Option<PowerId>,
    pub trade: u8,
    /// The hexes that change hands with it, its own among them.
    pub district: Arc<[ProvinceId]>,
}

/// Whether this month is wintry in the winter zone.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wintry(pub bool);

pub const FULL_READINESS: Readiness = Readiness(100);

/// On a corps, fleet or leader: what it is fit for this month.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitness {
    pub readiness: Readiness,
    pub points: ActionPoints,
    pub moved: bool,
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

/// On the corps of a minor country.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Auxiliary {
    /// All must be held. It is raised in the first.
    pub towns: Vec<ProvinceId>,
    pub blocks: Blocks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    Supply(Rations),
    Points(PoliticalPoints),
    Units(PieceId, Blocks),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Card {
    Footing(Footing),
    ForcedMarch,
    War(PowerId),
    Peace(PowerId),
    Give(PowerId, Gift),
    Join(PowerId),
    Sleep(PowerId),
    Wake(PowerId),
}

/// Marches and attacks are [`Order::Move`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RegimeOrder {
    Play(Card),
    /// The second card that joining another regime takes.
    Confirm,
    /// With production, for a later month.
    Build {
        kind: BlockKind,
        count: u16,
        at: ProvinceId,
    },
    /// With political points, at once, in the capital.
    Purchase {
        kind: BlockKind,
        count: u16,
    },
    Stockpile(Rations),
    /// Raises a minor corps, or makes good its losses.
    Raise(PieceId),
    /// To a corps or fleet in the same place, or to one off the map, which is formed there.
    Assign {
        from: PieceId,
        to: PieceId,
        blocks: Blocks,
    },
    /// With no corps, he gives up the one that he has.
    Appoint {
        leader: PieceId,
        corps: Option<PieceId>,
    },
    /// An officer of this corps replaces a dead leader.
    Promote(PieceId),
    Embark {
        piece: PieceId,
        fleet: PieceId,
    },
    CallOff(ProvinceId),
    Result(FrayResult),
}

impl From<RegimeOrder> for Order {
    fn from(order: RegimeOrder) -> Self {
        Self::Regime(order)
    }
}

impl From<Card> for Order {
    fn from(card: Card) -> Self {
        RegimeOrder::Play(card).into()
    }
}

/// A month's production, with the percentages that it was worked out from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Yield {
    pub base: Output,
    pub productivity: u32,
    pub trade: u32,
    pub tribute: u32,
    pub piracy: u32,
}

impl Yield {
    pub fn percent(self) -> u32 {
        self.productivity + self.trade + self.tribute + self.piracy
    }

    pub fn output(self) -> Output {
        Output((self.base * self.percent()).0 / 100)
    }
}

/// How troops came to join the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Provenance {
    Built,
    Purchased,
    Given,
    Levied,
    Minor,
}

/// How troops or ships were lost outside a battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mishap {
    Hunger,
    Batteries,
    Drowned,
    Trapped,
    Surrendered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RegimeNews {
    Season { wintry: bool },
    Produced { power: PowerId, made: Yield },
    Provided { power: PowerId, needed: Rations, short: Rations },
    Played { power: PowerId, card: Card },
    Commissioned { power: PowerId, order: Commission },
    Forfeited { power: PowerId, order: Commission },
    Stockpiled { power: PowerId, supply: Rations },
    Mustered { power: PowerId, piece: PieceId, at: ProvinceId, blocks: Blocks, how: Provenance },
    Assigned { from: PieceId, to: PieceId, blocks: Blocks },
    Appointed { leader: PieceId, corps: Option<PieceId>, promoted: bool },
    Embarked { piece: PieceId, fleet: PieceId },
    Declared { power: PowerId, at: ProvinceId, pieces: Vec<PieceId> },
    CalledOff { power: PowerId, at: ProvinceId },
    LinedUp(Box<RegimeBattle>),
    Fought(Box<RegimeBattleReport>),
    Lost { power: PowerId, piece: PieceId, at: ProvinceId, blocks: Blocks, how: Mishap },
    Fell { power: PowerId, leader: PieceId, at: ProvinceId },
}

impl From<RegimeNews> for Happening {
    fn from(news: RegimeNews) -> Self {
        Self::Regime(news)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum RegimeRefusal {
    // Marching and attacking.
    MixedParty,
    Posted(PieceId),
    ClosedBorder(ProvinceId),
    NoHalt(ProvinceId),
    WrongElement(ProvinceId),
    Walls { at: ProvinceId, needed: u32, have: u32 },
    Leaderless,
    Spent { piece: PieceId, needed: ActionPoints },
    Overstacked(Ceh),
    NoAttack(ProvinceId),
    // Corps, fleets and leaders.
    Overfull(Ceh),
    NoneSpare,
    OwnTroopsOnly(PieceId),
    NoCargoRoom(PieceId),
    AlreadyLed(PieceId),
    NoVacancy,
    // Production.
    NotOffered(BlockKind),
    NotHeld(ProvinceId),
    NoPort(ProvinceId),
    NoCapital(PowerId),
    ShortOfOutput(Output),
    ShortOfSupply(Rations),
    ShortOfPoints(PoliticalPoints),
    NotMajor,
    NotAtHome(PieceId),
    AtStrength(PieceId),
    // Cards.
    InForce,
    OneFootingAMonth,
    NotInField,
    NotAnother,
    AtWar(PowerId),
    AtPeace(PowerId),
    NotAhead(PowerId),
    Wakeful(PowerId),
    // Results.
    NotEngaged(PieceId),
    LostTooMany(PieceId),
}

impl From<RegimeRefusal> for Refusal {
    fn from(refusal: RegimeRefusal) -> Self {
        Self::Regime(refusal)
    }
}
