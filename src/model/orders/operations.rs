//! The orders of a regime's turn, with their news and refusals.

use serde::{Deserialize, Serialize};

use crate::model::{
    ActionPoints, BlockKind, Blocks, Card, Ceh, Commission, FrayResult, Happening, Order, Output,
    PieceId, PoliticalPoints, PowerId, ProvinceId, Rations, Refusal, RegimeBattle,
    RegimeBattleReport,
};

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
