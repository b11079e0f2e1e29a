//! Nations as they raise and pay for armies: regions, allegiance, treasuries and standing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::*;

/// A group of provinces that is taxed as one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// The power whose home it is, or the lesser state that it belongs to.
    pub nation: NationId,
    pub capital: ProvinceId,
    pub money: Money,
    pub manpower: Manpower,
}

/// On a lesser state that is not neutral.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Allegiance {
    pub to: PowerId,
    /// A free state keeps its own army. Otherwise it is a conquest.
    pub free: bool,
}

/// On a province where a foreign power may keep a garrison and a depot, and start a supply chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rights(pub PowerId);

/// How one nation's army differs from the tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    pub movement: Option<u8>,
    pub depots: Option<u8>,
    /// The strategic and tactical ratings of a corps with no leader.
    pub leaderless: Option<(u8, u8)>,
    /// It is spared the era's penalty to foraging.
    pub forages_well: bool,
    pub saves_manpower: bool,
    /// Each quarter, from lands that are off the map.
    pub subsidy: (Money, Manpower),
    /// Its militia stays in the city where it is raised, one to a spire.
    pub static_militia: bool,
    pub sailors: Sailors,
    pub fleets: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub adjective: Arc<str>,
    /// None if it is off the map.
    pub capital: Option<ProvinceId>,
    /// Nothing, for a type that has the tables' morale.
    pub morale: ByType<Morale>,
    pub traits: Traits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Treasury(pub Money);

/// Where money comes from or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Account {
    Home,
    Conquests,
    FreeStates,
    Other,
    Ports,
    Colonies,
    America,
    Gold,
    Treaties,
    Loans,
    Measures,
    Upkeep,
    Builds,
    Depots,
    Supply,
    Prizes,
    Waste,
}

/// Money in and money out, account by account.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page(pub Vec<(Account, Money, Money)>);

impl Page {
    pub fn enter(&mut self, account: Account, income: Money, outlay: Money) {
        match self.0.binary_search_by_key(&account, |line| line.0) {
            _ if income.0 == 0 && outlay.0 == 0 => {}
            Ok(place) => {
                self.0[place] = (account, self.0[place].1 + income, self.0[place].2 + outlay)
            }
            Err(place) => self.0.insert(place, (account, income, outlay)),
        }
    }

    pub fn income(&self) -> Money {
        self.0.iter().map(|line| line.1).sum()
    }

    pub fn outlay(&self) -> Money {
        self.0.iter().map(|line| line.2).sum()
    }
}

/// On a power. A new page is opened as each quarter's taxes come in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// The treasury when the present page was opened.
    pub opening: Money,
    pub page: Page,
    pub last: Page,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Purchase {
    Corps,
    Troops(TroopType),
    Fleet,
    /// A hulk is fitted out as a ship.
    Refit,
}

impl Purchase {
    pub fn word(self) -> &'static str {
        match self {
            Self::Corps => "corps",
            Self::Troops(kind) => kind.word(),
            Self::Fleet => "fleet",
            Self::Refit => "refit",
        }
    }

    pub fn needs_port(self) -> bool {
        self == Self::Refit || matches!(self, Self::Troops(kind) if kind.floats())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub due: Month,
    pub what: Purchase,
    pub count: u16,
    pub port: Option<ProvinceId>,
}

/// What a nation has that is not on the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reserve {
    pub manpower: Manpower,
    /// Ready to be placed.
    pub troops: Troops,
    pub corps: u16,
    pub fleets: u16,
    /// Paid for and still to come, soonest first.
    pub queue: Vec<Delivery>,
}

/// On a power: the troops that have surrendered to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prisoners(pub Vec<(NationId, Troops)>);

/// A power's box on the political track, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing(pub u8);

/// Marks a power with dominant status.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dominant;

/// On a power: the neutral powers whose land it has entered this month.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trespass(pub Vec<PowerId>);

/// On a power that has picked its place in the order of moves, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Precedence(pub u8);

/// On a province whose city is besieged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Siege {
    /// The months for which it has been pressed, and the last of them.
    pub months: u8,
    pub pressed: Round,
    pub breach: bool,
    pub besieger: Option<SideId>,
}
