//! Events: what happened, the dice behind it, and its changes to the state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub date: Date,
    pub what: Happening,
    pub seen_by: Audience,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

impl Event {
    /// A public event. The journal dates it when it is applied.
    pub fn new(what: Happening) -> Self {
        let (rolls, changes) = (Vec::new(), Vec::new());
        Self { date: Date::MIN, what, seen_by: Audience::EVERYONE, rolls, changes }
    }

    pub fn put(&mut self, id: impl Into<Id>, fact: impl Fact) -> &mut Self {
        self.changes.push(Change::Put(id.into(), fact.into()));
        self
    }

    pub fn remove<T: Fact>(&mut self, id: impl Into<Id>) -> &mut Self {
        self.changes.push(Change::Remove(id.into(), T::KIND));
        self
    }

    pub fn despawn(&mut self, id: impl Into<Id>) -> &mut Self {
        self.changes.push(Change::Despawn(id.into()));
        self
    }

    pub fn set(&mut self, global: impl Into<Global>) -> &mut Self {
        self.changes.push(Change::Set(global.into()));
        self
    }

    pub fn rolled(&mut self, rolls: impl IntoIterator<Item = Roll>) -> &mut Self {
        self.rolls.extend(rolls);
        self
    }

    pub fn only_for(&mut self, audience: Audience) -> &mut Self {
        self.seen_by = audience;
        self
    }

    /// Whether it rolls a die, shows what was hidden or changes the rules. Undo cannot cross it.
    pub fn is_final(&self) -> bool {
        use Happening::{Battle, Declared, DiceChanged, Reloaded, TokensPlaced};
        let unveils = |change: &Change| matches!(change, Change::Remove(_, FactKind::Veil));
        matches!(
            self.what,
            Reloaded { .. } | DiceChanged | Declared { .. } | TokensPlaced { .. } | Battle(_)
        ) || !self.rolls.is_empty()
            || self.changes.iter().any(unveils)
    }

    /// Whether this viewer's log has a line for it.
    pub fn is_news_to(&self, viewer: Viewer) -> bool {
        let silent = matches!(self.what, Happening::Bookkeeping | Happening::Order { .. });
        !silent && self.seen_by.includes(viewer)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// Moves the stage stack, the calendar or the prompts, with nothing to tell.
    Bookkeeping,
    Order {
        seat: SeatId,
        order: Order,
    },
    Reloaded {
        files: Vec<Arc<str>>,
    },
    DiceChanged,
    Dealt {
        cards: u16,
    },
    /// `idle` if the seat had nothing left to move.
    CardDrawn {
        seat: SeatId,
        idle: bool,
    },
    Passed {
        seat: SeatId,
    },
    Rode {
        leader: PieceId,
        from: ProvinceId,
        to: ProvinceId,
    },
    /// A leader left among enemies joins his nearest troops, or leaves the map if there are none.
    Escaped {
        leader: PieceId,
        from: ProvinceId,
        to: Option<ProvinceId>,
    },
    Marched {
        corps: PieceId,
        from: ProvinceId,
        to: ProvinceId,
        with: Option<PieceId>,
    },
    FailedOrders {
        corps: PieceId,
        to: ProvinceId,
    },
    DeclaredInSecret {
        seat: SeatId,
        province: ProvinceId,
        stance: Stance,
    },
    Declared {
        battle: Battle,
        stances: [Stance; 2],
    },
    Retreated {
        corps: PieceId,
        from: ProvinceId,
        to: ProvinceId,
    },
    Surrendered {
        corps: PieceId,
        province: ProvinceId,
    },
    Destroyed {
        corps: PieceId,
        province: ProvinceId,
    },
    /// `by` is none where the field was drawn by lot.
    FieldChosen {
        province: ProvinceId,
        field: Arc<str>,
        by: Option<SeatId>,
    },
    WorksBuilt {
        seat: SeatId,
        work: Arc<str>,
    },
    WeatherRolled {
        province: ProvinceId,
        weather: Arc<str>,
    },
    ObjectivesSet {
        seat: SeatId,
        objectives: Vec<Objective>,
    },
    TokensPlaced {
        province: ProvinceId,
    },
    Battle(Box<BattleReport>),
    Casualties {
        corps: PieceId,
        losses: Vec<(Arc<str>, Figures)>,
    },
    LossTaken {
        corps: PieceId,
        unit: Arc<str>,
        figures: Figures,
        grade: Grade,
    },
    StruckOff {
        corps: PieceId,
        unit: Arc<str>,
    },
    Promoted {
        corps: PieceId,
        unit: Arc<str>,
        grade: Grade,
    },
    Conquered {
        province: ProvinceId,
        by: PowerId,
    },
    Scored {
        turn: u16,
        gains: Vec<(PowerId, CampaignPoints)>,
    },
    Ended(Outcome),
}

/// Why a die was modified.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Why {
    Leader(PieceId),
    Strength,
    River,
    /// A field or a work, by name.
    Ground(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    pub why: Why,
    pub by: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub sides: u16,
    /// The bare die.
    pub value: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    /// A test passes on a modified roll of this or less.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<i32>,
}

impl Roll {
    pub fn total(&self) -> i32 {
        i32::from(self.value) + net(&self.modifiers)
    }

    pub fn success(&self) -> Option<bool> {
        self.target.map(|target| self.total() <= target)
    }

    /// The bare die as a place in a list with one entry for each face.
    pub fn face(&self) -> usize {
        usize::from(self.value) - 1
    }
}

pub fn net(modifiers: &[Modifier]) -> i32 {
    modifiers.iter().map(|modifier| modifier.by).sum()
}
