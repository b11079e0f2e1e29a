//! Campaign time.

use std::str::FromStr;

use bevy::ecs::resource::Resource;
use chrono::{Datelike, Days, Months, NaiveDate};
use serde::{Deserialize, Serialize};

pub type Date = NaiveDate;

/// Counts the calendar's advances. A piece acts once in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Round(pub u32);

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    pub date: Date,
    /// Hours past midnight, so that two half-weeks make a week.
    pub hour: u8,
    /// Passes through the sequence of play, from 1.
    pub turn: u16,
    pub round: Round,
}

/// How far the calendar moves in one advance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Span {
    Hours(u16),
    Days(u16),
    Months(u8),
    /// Three months.
    Season,
}

impl Calendar {
    pub fn advanced(self, span: Span) -> Self {
        let (months, hours) = match span {
            Span::Hours(hours) => (0, u64::from(hours)),
            Span::Days(days) => (0, u64::from(days) * 24),
            Span::Months(months) => (months.into(), 0),
            Span::Season => (3, 0),
        };
        let hours = hours + u64::from(self.hour);
        let date = (self.date.checked_add_months(Months::new(months)))
            .and_then(|date| date.checked_add_days(Days::new(hours / 24)))
            .unwrap_or(Date::MAX);
        Self { date, hour: (hours % 24) as u8, round: Round(self.round.0 + 1), ..self }
    }
}

/// A month of a year, written `YYYY-MM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Month(i32, u32);

impl Month {
    /// From 1 for January.
    pub fn number(self) -> u8 {
        self.1 as u8
    }

    pub fn plus(self, months: u32) -> Self {
        let since_january = self.1 - 1 + months;
        Self(self.0 + (since_january / 12) as i32, since_january % 12 + 1)
    }

    /// Nothing, for a month that is not earlier.
    pub fn since(self, earlier: Self) -> u32 {
        ((self.0 - earlier.0) * 12 + self.1 as i32 - earlier.1 as i32).max(0).unsigned_abs()
    }

    pub fn first_day(self) -> Date {
        Date::from_ymd_opt(self.0, self.1, 1).unwrap_or(Date::MAX)
    }
}

impl TryFrom<String> for Month {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Month> for String {
    fn from(Month(year, month): Month) -> Self {
        format!("{year:04}-{month:02}")
    }
}

impl From<Date> for Month {
    fn from(date: Date) -> Self {
        Self(date.year(), date.month())
    }
}

impl FromStr for Month {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let date = format!("{text}-01").parse::<Date>();
        date.map(Self::from).or(Err("write a month as YYYY-MM, like 1814-02"))
    }
}

/// A day, written `YYYY-MM-DD`, or the last of a month, written `YYYY-MM`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Day(pub Date);

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let end_of_month = || text.parse::<Month>().ok()?.plus(1).first_day().pred_opt();
        let day = text.parse().ok().or_else(end_of_month);
        day.map(Self).ok_or("write a month as YYYY-MM, like 1814-02, or a day as YYYY-MM-DD")
    }
}
