//! A battle between armies counted in factors, fought round by round.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{
    Factors, Method, Morale, NationId, PieceId, Plan, PowerId, ProvinceId, Roll, Troops,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clash {
    Field,
    /// An overrun, or a fight with a depot's guard or irregulars: no plans, and nothing at stake.
    Trivial,
    Assault,
}

/// On a seat: its secret answer to a field battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Plan(Arc<str>),
    Table,
    Hexes,
    /// Retire into the city.
    Shelter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Commitment {
    Guard,
    Cavalry,
}

/// How a fight is going for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fortunes {
    pub lost: Factors,
    /// Hundredths of a factor lost so far, so that rounding does not add up over the rounds.
    pub scathed: u32,
    pub morale: Morale,
    pub shaken: Morale,
    /// Its flanking force is on the field.
    pub flank: bool,
    /// The shift that it has committed its reserve for, in the coming round.
    pub committed: u8,
}

/// What one side did in a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub roll: Roll,
    pub percent: u8,
    pub hits: Factors,
    pub shock: Morale,
}

/// One line of a battle's story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Incident {
    Round([Blow; 2]),
    Withdrawal(Roll),
    Flank {
        side: usize,
        roll: Roll,
    },
    Call {
        side: usize,
        from: ProvinceId,
        roll: Roll,
    },
    Commit {
        side: usize,
        what: Commitment,
        shift: u8,
        roll: Roll,
        lost: Factors,
    },
    Night,
    Pursuit {
        roll: Roll,
        hits: Factors,
    },
    /// What the defender loses in getting away.
    Rearguard {
        hits: Factors,
    },
    /// What a broken army loses for want of a road home.
    CutOff {
        hits: Factors,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// The power that commands.
    pub power: PowerId,
    /// The lesser state whose troops are most of it, if one's are.
    #[serde(default)]
    pub state: Option<NationId>,
    pub leader: Option<PieceId>,
    pub pieces: Vec<PieceId>,
    /// All that has taken part, before losses.
    pub engaged: Troops,
    pub plan: Option<Arc<Plan>>,
    pub fortunes: Fortunes,
    /// It has no more to do before the coming round.
    pub ready: bool,
}

impl Party {
    /// Whose army it is called.
    pub fn nation(&self) -> NationId {
        self.state.unwrap_or(self.power.nation())
    }

    /// Whether its plan is to get away.
    pub fn withdraws(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.withdraws)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// By the side at this place in the pair.
    Won(usize),
    /// Neither broke, and these sides leave the field.
    Drawn([bool; 2]),
    /// The defender got away before a shot was fired.
    Evaded,
    Sheltered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FactorBattle {
    pub province: ProvinceId,
    pub clash: Clash,
    pub parties: Box<[Party; 2]>,
    /// Every attacker came over a river or a strait.
    pub crossing: bool,
    /// The defender stands in a prepared position.
    #[serde(default)]
    pub prepared: bool,
    /// It is not fought by dice.
    pub at_table: bool,
    /// Its table is the hex field.
    #[serde(default)]
    pub on_hexes: bool,
    pub story: Vec<Incident>,
    pub verdict: Option<Verdict>,
    /// The political points that changed hands.
    pub stakes: u8,
}

impl FactorBattle {
    pub fn method(&self) -> Method {
        match (self.at_table, self.on_hexes) {
            (_, true) => Method::Hexes,
            (true, false) => Method::Table,
            (false, false) => Method::Dice,
        }
    }

    /// The present day, from 1, and the rounds fought on it.
    pub fn time(&self) -> (usize, usize) {
        let days = self.story.split(|incident| *incident == Incident::Night);
        let today = days.clone().next_back().unwrap_or_default().iter();
        (days.count(), today.filter(|incident| matches!(incident, Incident::Round(_))).count())
    }
}

/// What comes back from the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FieldResult {
    /// None if it was drawn, which sends the attacker back.
    pub winner: Option<usize>,
    pub losses: [Troops; 2],
}
