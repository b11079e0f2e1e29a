//! What a seat is asked, and what it may answer.

use std::sync::Arc;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{BattleId, Id, LossOption, Method, PieceId, ProvinceId, Stance, TableResult, UnitId};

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
}

impl Question {
    /// Whether the answer must be given out of the enemy's sight.
    pub fn is_secret(self) -> bool {
        matches!(self, Self::Stance | Self::Objectives)
    }
}

/// On a seat that must decide.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub question: Question,
    /// The battle or corps that it is about.
    pub subject: Option<Id>,
}

impl Prompt {
    pub fn battle(&self) -> Option<BattleId> {
        let about_battle = !matches!(self.question, Question::Card | Question::Retreat);
        self.subject.filter(|_| about_battle).map(BattleId::from)
    }
}

/// The one form in which mouse, computer, command line and tests all decide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Ends the card, the digging or the promotions.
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
}
