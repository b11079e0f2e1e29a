//! The terms of a peace.

use serde::{Deserialize, Serialize};

use crate::model::{PieceId, PowerId, RegionId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    // The lesser terms.
    Disband,
    Truce,
    Indemnity,
    Auxiliary,
    Marriage,
    Embargo,
    Cede(RegionId),
    Immunity,
    Liability,

    // Those of an unconditional peace alone.
    /// A corps or a fleet.
    Dismiss(PieceId),
    LongTruce,
    Tribute,
    Annex(RegionId),
    Access,
    Exile(PieceId),
    Share,
    Dissolve,
    Restore,
}

/// A term's place in the lists. Terms with the same one count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clause {
    pub harsh: bool,
    pub number: u8,
}

impl Term {
    /// Those that name nothing.
    pub const PLAIN: [Self; 14] = {
        use Term::*;
        [
            Disband, Truce, Indemnity, Auxiliary, Marriage, Embargo, Immunity, Liability,
            LongTruce, Tribute, Access, Share, Dissolve, Restore,
        ]
    };
    /// The lesser terms that a loser may strike out.
    pub const STRIKABLE: u8 = 9;

    pub fn clause(self) -> Clause {
        use Term::*;
        let (harsh, number) = match self {
            Disband => (false, 1),
            Truce => (false, 2),
            Indemnity => (false, 3),
            Auxiliary => (false, 4),
            Marriage => (false, 5),
            Embargo => (false, 6),
            Cede(_) => (false, 7),
            Immunity => (false, 8),
            Liability => (false, 9),
            Dismiss(_) => (true, 1),
            LongTruce => (true, 2),
            Tribute => (true, 3),
            Annex(_) => (true, 4),
            Access => (true, 5),
            Exile(_) => (true, 6),
            Share => (true, 7),
            Dissolve => (true, 8),
            Restore => (true, 9),
        };
        Clause { harsh, number }
    }

    pub fn region(self) -> Option<RegionId> {
        if let Self::Cede(region) | Self::Annex(region) = self { Some(region) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Peace {
    Informal,
    Settlement,
    Conditional { struck: u8 },
    Unconditional,
}

impl Peace {
    /// A loser who waits for the victor's demand rules nothing out.
    pub const DEMANDED: Self = Self::Conditional { struck: 0 };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Treaty {
    /// In a peace without victory, the power that proposes it.
    pub victor: PowerId,
    pub loser: PowerId,
    pub kind: Peace,
    pub terms: Vec<Term>,
}
