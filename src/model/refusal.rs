//! Why an order cannot be carried out. Put into words by `report`.

use super::{Figures, Hundredths, PieceId, ProvinceId, Question, SeatId, UnitId};

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    GameOver,
    NotAsked(SeatId),
    /// The order does not answer this question.
    Irrelevant(Question),
    /// The order names something that is not of the kind it needs.
    NoSuch(&'static str),
    NotYours(PieceId),
    OffMap(PieceId),
    AlreadyActed(PieceId),
    Engaged(PieceId),
    NotAdjacent {
        from: ProvinceId,
        to: ProvinceId,
    },
    Closed(ProvinceId),
    /// A third side may not march into a battle.
    OthersFighting(ProvinceId),
    OneLeaderACard,
    LeaderAlone(ProvinceId),
    LeaderElsewhere(PieceId),
    NotRetiring(PieceId),
    NoRetreatThere(ProvinceId),
    AlreadyBuilt,
    ObjectiveCount(usize),
    ObjectiveText {
        longest: usize,
    },
    ObjectiveRepeated,
    NotInBattle(UnitId),
    ListedTwice(UnitId),
    TooManyLost {
        unit: UnitId,
        present: Figures,
    },
    NoLossToTake(UnitId),
    FiguresOnly(UnitId),
    NoGradeLeft(UnitId),
    AlreadyPromoted(UnitId),
    AtCeiling(UnitId),
    CannotAfford {
        cost: Hundredths,
        purse: Hundredths,
    },
}

/// Refuses unless the condition holds.
pub fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}
