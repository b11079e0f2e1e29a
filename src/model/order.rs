//! What a seat is asked, and what it may answer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Question {
    Card,
    Stance,
    Retreat,
    Method,
    Field,
    Works,
    Objectives,
    Result,
    Losses,
    Promotions,
    SetUp,
    Reinforce,
    Precedence,
    Move,
    Supply,
    Plan,
    Round,
    NextDay,
    Outcome,
    Assault,
    Builds,
    Sail,
    Intercept,
    Evade,
    /// After a day of battle at sea, the victor is asked, and then the vanquished.
    Chase,
    Flee,
    Haven,
    Diplomacy,
    Consent,
    Terms,
    Orders,
    Recruit,
    MainArmy,
    /// The result of a battle between blocks.
    Combat,
    Reward,
    /// A regime's whole turn: cards, builds, marches and attacks.
    Operations,
    /// Whether it really means to join another.
    Union,
    /// The result of a third-party battle.
    Fray,
    // On the hex field.
    Militia,
    Command,
    Ambush,
    Manoeuvre,
    Strike,
    /// How the defender meets a melee.
    Receive,
    Bravery,
    /// Whether the attacker takes ground.
    Follow,
    Scouting,
    Patrol,
    Discard,
    /// Glory, captures and the result of a battle on the players' own board.
    Banners,
    /// What stands down, when a power cannot pay for everything.
    Arrears,
}

impl Question {
    pub const ON_THE_FIELD: [Self; 11] = {
        use Question::*;
        [
            Militia, Command, Ambush, Manoeuvre, Strike, Receive, Bravery, Follow, Scouting,
            Patrol, Discard,
        ]
    };

    pub fn is_tactical(self) -> bool {
        self == Self::Banners || Self::ON_THE_FIELD.contains(&self)
    }

    pub fn is_political(self) -> bool {
        matches!(self, Self::Diplomacy | Self::Consent | Self::Terms)
    }

    /// Whether it comes every month, so that a seat may pass it in advance.
    pub fn is_routine(self) -> bool {
        use Question::*;
        matches!(self, Diplomacy | Reinforce | Precedence | Sail | Move | Supply)
    }

    /// Whether a seat that has passed in advance answers it, and then goes on passing.
    pub fn is_in_passing(self) -> bool {
        use Question::*;
        matches!(self, Builds | Arrears | Consent | Terms | Intercept)
    }

    /// Whether it asks for the result of a battle at the table.
    pub fn is_for_result(self) -> bool {
        matches!(self, Self::Result | Self::Outcome | Self::Combat | Self::Fray)
    }

    /// Whether nothing is half done while it is asked, so that the umpire may change the position.
    pub fn is_at_leisure(self) -> bool {
        use Question::*;
        self.is_routine()
            || self.is_for_result()
            || matches!(self, Card | Orders | Recruit | SetUp | Builds | Operations)
    }

    pub fn is_naval(self) -> bool {
        use Question::*;
        matches!(self, Sail | Intercept | Evade | Chase | Flee | Haven)
    }

    /// Whether the answer must be given out of the enemy's sight.
    pub fn is_secret(self) -> bool {
        use Question::*;
        matches!(self, Stance | Objectives | Plan | NextDay | Diplomacy | Orders)
    }
}

/// On a seat that must decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub question: Question,
    /// The battle, corps, province or power that it is about.
    pub subject: Option<Id>,
}

impl Prompt {
    /// The battle on land that it is about.
    pub fn battle(&self) -> Option<BattleId> {
        use Question::*;
        let about_battle =
            !matches!(
                self.question,
                Card | Retreat | SetUp | Reinforce | Precedence | Move | Supply | Assault | Builds
            ) && !matches!(self.question, Orders | Recruit | Operations | Union | Arrears);
        self.subject
            .filter(|_| about_battle && !self.question.is_naval() && !self.question.is_political())
            .map(BattleId::from)
    }
}

/// The one form in which mouse, computer, command line and tests all decide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Does no more at this prompt.
    Pass,
    Ride {
        leader: PieceId,
        to: ProvinceId,
    },
    March {
        corps: PieceId,
        to: ProvinceId,
        with: Option<PieceId>,
    },
    Declare(Stance),
    Retreat {
        corps: PieceId,
        to: ProvinceId,
    },
    Settle(Method),
    Field(Arc<str>),
    Build(Arc<str>),
    /// One for each token, in the order of the tokens.
    Objectives(Vec<Arc<str>>),
    Result(Box<TableResult>),
    TakeLoss {
        unit: UnitId,
        option: LossOption,
    },
    Promote(UnitId),
    /// Corps and leaders that stand together. Besieged corps sally by moving to where they are.
    Move {
        pieces: Vec<PieceId>,
        to: ProvinceId,
        forced: bool,
    },
    Transfer {
        from: Holder,
        to: Holder,
        troops: Troops,
    },
    Raise {
        nation: NationId,
        formation: u8,
        at: ProvinceId,
    },
    /// A leader takes up his post, or a piece is set up elsewhere.
    Place {
        piece: PieceId,
        to: ProvinceId,
    },
    Depot(ProvinceId),
    Abandon(ProvinceId),
    Precede(u8),
    Feed(PieceId),
    /// Pays for the corps at most risk for as long as it can, and lets the rest forage.
    FeedAll,
    /// At once, and spreading out even before an enemy city.
    Forage(PieceId),
    Plan(Arc<str>),
    Shelter,
    Call(ProvinceId),
    Commit(Commitment, u8),
    Outcome(Box<FieldResult>),
    Assault,
    Buy {
        nation: NationId,
        what: Purchase,
        count: u16,
        /// For ships, hulks and refits.
        port: Option<ProvinceId>,
    },
    Recall(PieceId),
    /// Leaves a corps, a garrison, a fleet or a depot unpaid.
    StandDown(PieceId),
    /// Fires a trigger that is on offer.
    Invoke(Arc<str>),
    /// Raises a corps of rebels.
    Revolt(ProvinceId),
    Sea(SeaOrder),
    Diplomacy(Diplomacy),
    Blocks(BlockOrder),
    Regime(RegimeOrder),
    Tactics(FieldOrder),
    /// Leaves a battle in the queue, and lets play go on around it.
    Adjourn,
    /// Passes every routine question for up to this many months, or until something concerns the seat.
    Rest(u8),
}
