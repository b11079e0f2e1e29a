//! The register of questions: a row for each thing that a seat can be asked.

use serde::{Deserialize, Serialize};

use super::{BattleId, Id};

/// What a question is about.
#[derive(Clone, Copy, PartialEq)]
enum QuestionSubject {
    Campaign,
    /// A battle on land, before, during or after it.
    Battle,
    /// The result of a battle at the table.
    TableResult,
    HexField,
    /// A hex battle on the players' own board.
    OwnBoard,
    Fleets,
    Politics,
}

/// What becomes of a question to a seat that has passed in advance.
#[derive(Clone, Copy, PartialEq)]
enum InAdvance {
    /// It comes every month, and is passed.
    Passed,
    /// The seat answers it, and then goes on passing.
    Asked,
    /// It ends the passing.
    Wakes,
}

/// Whether the umpire may change the position while a question is open.
#[derive(Clone, Copy, PartialEq)]
enum Umpire {
    Free,
    /// Something is half done.
    Busy,
}

/// Whether the enemy may watch the answer being given.
#[derive(Clone, Copy, PartialEq)]
enum Answered {
    Open,
    Secret,
}

struct QuestionRow {
    about: QuestionSubject,
    in_advance: InAdvance,
    umpire: Umpire,
    answered: Answered,
}

macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident: $about:ident, $advance:ident, $umpire:ident, $answered:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Question { $($(#[$doc])* $name),* }

        impl Question {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn row(self) -> QuestionRow {
                match self {
                    $(Self::$name => QuestionRow {
                        about: QuestionSubject::$about,
                        in_advance: InAdvance::$advance,
                        umpire: Umpire::$umpire,
                        answered: Answered::$answered,
                    }),*
                }
            }
        }
    };
}

// A new row goes last, as a question's place in the list seeds the computer's whims.
questions! {
    Card: Campaign, Wakes, Free, Open;
    Stance: Battle, Wakes, Busy, Secret;
    Retreat: Campaign, Wakes, Busy, Open;
    Method: Battle, Wakes, Busy, Open;
    Field: Battle, Wakes, Busy, Open;
    Works: Battle, Wakes, Busy, Open;
    Objectives: Battle, Wakes, Busy, Secret;
    Result: TableResult, Wakes, Free, Open;
    Losses: Battle, Wakes, Busy, Open;
    Promotions: Battle, Wakes, Busy, Open;
    SetUp: Campaign, Wakes, Free, Open;
    Reinforce: Campaign, Passed, Free, Open;
    Precedence: Campaign, Passed, Free, Open;
    Move: Campaign, Passed, Free, Open;
    Supply: Campaign, Passed, Free, Open;
    Plan: Battle, Wakes, Busy, Secret;
    Round: Battle, Wakes, Busy, Open;
    NextDay: Battle, Wakes, Busy, Secret;
    Outcome: TableResult, Wakes, Free, Open;
    Assault: Campaign, Wakes, Busy, Open;
    Builds: Campaign, Asked, Free, Open;
    Sail: Fleets, Passed, Free, Open;
    Intercept: Fleets, Asked, Busy, Open;
    Evade: Fleets, Wakes, Busy, Open;
    /// After a day of battle at sea, the victor is asked, and then the vanquished.
    Chase: Fleets, Wakes, Busy, Open;
    Flee: Fleets, Wakes, Busy, Open;
    Haven: Fleets, Wakes, Busy, Open;
    Diplomacy: Politics, Passed, Free, Secret;
    Consent: Politics, Asked, Busy, Open;
    Terms: Politics, Asked, Busy, Open;
    Orders: Campaign, Wakes, Free, Secret;
    Recruit: Campaign, Wakes, Free, Open;
    MainArmy: Battle, Wakes, Busy, Open;
    /// The result of a battle between blocks.
    Combat: TableResult, Wakes, Free, Open;
    Reward: Battle, Wakes, Busy, Open;
    /// A regime's whole turn: cards, builds, marches and attacks.
    Operations: Campaign, Wakes, Free, Open;
    /// Whether it really means to join another.
    Union: Campaign, Wakes, Busy, Open;
    /// The result of a third-party battle.
    Fray: TableResult, Wakes, Free, Open;
    Militia: HexField, Wakes, Busy, Open;
    Command: HexField, Wakes, Busy, Open;
    Ambush: HexField, Wakes, Busy, Open;
    Manoeuvre: HexField, Wakes, Busy, Open;
    Strike: HexField, Wakes, Busy, Open;
    /// How the defender meets a melee.
    Receive: HexField, Wakes, Busy, Open;
    Bravery: HexField, Wakes, Busy, Open;
    /// Whether the attacker takes ground.
    Follow: HexField, Wakes, Busy, Open;
    Scouting: HexField, Wakes, Busy, Open;
    Patrol: HexField, Wakes, Busy, Open;
    Discard: HexField, Wakes, Busy, Open;
    /// Glory, captures and the result of a battle on the players' own board.
    Banners: OwnBoard, Wakes, Busy, Open;
    /// What stands down, when a power cannot pay for everything.
    Arrears: Campaign, Asked, Busy, Open;
    /// One that a scenario's own rule puts.
    Choice: Campaign, Asked, Busy, Secret;
    /// Which corps march to a battle nearby.
    Guns: Battle, Wakes, Busy, Open;
}

impl Question {
    pub fn on_the_hex_field() -> impl Iterator<Item = Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(|question| question.row().about == QuestionSubject::HexField)
    }

    pub fn is_tactical(self) -> bool {
        matches!(self.row().about, QuestionSubject::HexField | QuestionSubject::OwnBoard)
    }

    pub fn is_political(self) -> bool {
        self.row().about == QuestionSubject::Politics
    }

    pub fn is_naval(self) -> bool {
        self.row().about == QuestionSubject::Fleets
    }

    /// Whether it asks a seat to march its armies.
    pub fn is_for_marches(self) -> bool {
        matches!(self, Self::Card | Self::Orders | Self::Move | Self::Operations)
    }

    /// Whether it asks for the result of a battle at the table.
    pub fn is_for_result(self) -> bool {
        self.row().about == QuestionSubject::TableResult
    }

    /// Whether it comes every month, so that a seat may pass it in advance.
    pub fn is_routine(self) -> bool {
        self.row().in_advance == InAdvance::Passed
    }

    /// Whether a seat that has passed in advance answers it, and then goes on passing.
    pub fn is_in_passing(self) -> bool {
        self.row().in_advance == InAdvance::Asked
    }

    /// Whether nothing is half done while it is asked, so that the umpire may change the position.
    pub fn is_at_leisure(self) -> bool {
        self.row().umpire == Umpire::Free
    }

    /// Whether the answer must be given out of the enemy's sight.
    pub fn is_secret(self) -> bool {
        self.row().answered == Answered::Secret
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
        match self.question.row().about {
            QuestionSubject::Battle
            | QuestionSubject::TableResult
            | QuestionSubject::HexField
            | QuestionSubject::OwnBoard => self.subject.map(BattleId::from),
            QuestionSubject::Campaign | QuestionSubject::Fleets | QuestionSubject::Politics => None,
        }
    }
}
