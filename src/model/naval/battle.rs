//! A battle at sea, and the news of a naval war.

use serde::{Deserialize, Serialize};

use crate::model::{
    Berth, Delivery, Factors, Happening, Label, Money, NationId, Piece, PieceId, PowerId,
    ProvinceId, RegionId, Roll, Troops,
};

/// How a sea battle came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occasion {
    Interception,
    Attack,
    /// The attacker has come on to a blockader's station, from its port or from the sea.
    Blockade {
        from: Berth,
    },
    Harbour,
    /// The attacker's port has fallen, and it must fight its way out.
    Flight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Disabled,
    Captured,
    Sunk,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Broadside {
    pub side: usize,
    /// It is the harbour's guns that fire.
    pub guns: bool,
    pub roll: Roll,
    pub firing: Factors,
    pub percent: u8,
    pub hits: Factors,
    /// One for each hit, under the optional rule.
    pub fates: Vec<(Roll, Fate)>,
}

/// One line of a sea battle's story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exchange {
    Wind([Roll; 2]),
    Broadside(Broadside),
    /// The beaten side tries to get away from another day's fighting.
    Flight(Roll),
    NextDay,
    /// A die for each hulk that a side tries to bring in.
    Tow {
        side: usize,
        to: ProvinceId,
        rolls: Vec<Roll>,
    },
    /// A beaten side that carries troops tries to shake off the pursuit.
    Pursuit(Roll),
}

impl Exchange {
    pub fn rolls(&self) -> Vec<Roll> {
        match self {
            Self::Wind(rolls) => rolls.to_vec(),
            Self::Broadside(Broadside { roll, fates, .. }) => {
                [roll].into_iter().chain(fates.iter().map(|(roll, _)| roll)).cloned().collect()
            }
            Self::Flight(roll) | Self::Pursuit(roll) => vec![roll.clone()],
            Self::NextDay => Vec::new(),
            Self::Tow { rolls, .. } => rolls.clone(),
        }
    }
}

/// One side of a sea battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squadron {
    /// The first commands.
    pub powers: Vec<PowerId>,
    /// The lesser state whose ships are most of it, if one's are.
    #[serde(default)]
    pub state: Option<NationId>,
    pub admiral: Option<PieceId>,
    pub fleets: Vec<PieceId>,
    /// In harbour, its hulks and laid-up ships.
    pub yards: Vec<PieceId>,
    /// Before losses.
    pub engaged: Troops,
    pub lost: Factors,
    /// Its prizes and cripples, which have still to reach a port, with whose they will be.
    pub tow: Vec<(Piece, Factors)>,
}

impl Squadron {
    /// Whose fleet it is called.
    pub fn nation(&self) -> NationId {
        self.state.unwrap_or(self.powers[0].nation())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeaBattle {
    /// Where the attacker is. In an attack on a harbour, that is its station.
    pub berth: Berth,
    pub occasion: Occasion,
    pub sides: Box<[Squadron; 2]>,
    pub story: Vec<Exchange>,
    pub winner: Option<usize>,
    /// The political points that changed hands.
    pub stakes: u8,
}

impl SeaBattle {
    /// The hits that each side has taken on the present day.
    pub fn hits_today(&self) -> [Factors; 2] {
        let today = self.story.iter().rev().take_while(|it| **it != Exchange::NextDay);
        today.fold([Factors(0); 2], |mut taken, exchange| {
            if let Exchange::Broadside(Broadside { side, hits, .. }) = *exchange {
                taken[1 - side] = taken[1 - side] + hits;
            }
            taken
        })
    }
}

/// Fleets that sail together, as a dispatch names them. Their ids are used again once they are gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sail {
    pub nation: NationId,
    pub admiral: Option<PieceId>,
    pub ships: Factors,
}

/// Why ships or hulks came, went or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tally {
    Launched,
    Refitted,
    Battle,
    Towed,
    Rotted,
    Hulked,
    Burnt,
    /// With a fallen port.
    Taken,
    Scuttled,
    Exiled,
    Returned,
    /// To an ally, or to the port's owner.
    HandedOver,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SeaNews {
    /// A cruising squadron has taken merchantmen.
    Prizes {
        by: Sail,
        from: PowerId,
        at: ProvinceId,
        money: Money,
    },
    /// `path` starts where they lay. `sighted` if an enemy could intercept at its end.
    Sailed {
        sail: Sail,
        fleets: Vec<PieceId>,
        path: Vec<Berth>,
        sighted: bool,
    },
    Interception {
        by: Sail,
        of: Sail,
        at: ProvinceId,
    },
    Search {
        by: Sail,
        at: ProvinceId,
    },
    Evasion {
        by: Sail,
        at: ProvinceId,
    },
    Gale {
        blockader: Sail,
        port: ProvinceId,
        to: ProvinceId,
    },
    Rendezvous {
        by: Sail,
        at: ProvinceId,
    },
    Fought(Box<SeaBattle>),
    Ran {
        sail: Sail,
        to: Berth,
    },
    ForcedOut {
        sail: Sail,
        port: ProvinceId,
    },
    Embarked {
        piece: Label,
        at: ProvinceId,
    },
    Disembarked {
        piece: Label,
        at: ProvinceId,
    },
    Drowned {
        nation: NationId,
        troops: Troops,
        at: ProvinceId,
    },
    Shifted {
        nation: NationId,
        ships: Factors,
        at: ProvinceId,
        laid_up: bool,
    },
    Commissioned {
        nation: NationId,
        at: ProvinceId,
    },
    /// Every change in the number of ships or hulks on the map is one of these.
    Tally {
        nation: NationId,
        at: ProvinceId,
        lost: Troops,
        gained: Troops,
        why: Tally,
    },
    LaidDown {
        nation: NationId,
        delivery: Delivery,
    },
    /// The port was lost before the work was done.
    Spoilt {
        nation: NationId,
        delivery: Delivery,
    },
    Tradition(NationId),
    Fled(NationId),
    FedBySea {
        at: ProvinceId,
        cost: Money,
    },
    Rebels {
        region: RegionId,
        power: PowerId,
        militia: Factors,
    },
}

impl From<SeaNews> for Happening {
    fn from(news: SeaNews) -> Self {
        Self::Sea(news)
    }
}
