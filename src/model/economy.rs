//! Money and production: what a power has, and what it has ordered.

use serde::{Deserialize, Serialize};

use super::{Blocks, Money, Month, Output, PoliticalPoints, ProvinceId, Rations, TroopType};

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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coffers {
    pub output: Output,
    pub supply: Rations,
    pub points: PoliticalPoints,
    pub building: Vec<Commission>,
}

/// Troops or ships that are paid for, and on their way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commission {
    pub blocks: Blocks,
    pub at: ProvinceId,
    pub ready: Month,
}
