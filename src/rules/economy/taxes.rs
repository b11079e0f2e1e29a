//! What a power's regions yield each quarter.

use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::politics;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Revenue {
    pub home: Money,
    pub conquests: Money,
    pub free_states: Money,
    /// For dominant status, and from lands off the map.
    pub other: Money,
    /// For the power, and for each of its free states.
    pub manpower: Vec<(NationId, Manpower)>,
    pub capital_occupied: bool,
}

impl Revenue {
    pub fn money(&self) -> Money {
        self.home + self.conquests + self.free_states + self.other
    }
}

/// A region pays while its capital is free of the enemy, and none does while the power's own is not.
pub fn revenue(board: Board, power: PowerId) -> Revenue {
    let (table, character) = (&board.land().economy, board.the::<Character>(power.nation()));
    let free = |at| board.get(at) == Some(&Owner(power));
    let manpower = board.nations_of(power).map(|nation| (nation, Manpower(0))).collect();
    let capital_occupied = character.capital.is_some_and(|at| !free(at));
    let mut revenue = Revenue { manpower, capital_occupied, ..Revenue::default() };
    if capital_occupied {
        return revenue;
    }
    let (subsidy, men) = character.traits.subsidy;
    revenue.other =
        subsidy + board.get::<Dominant>(power).map_or(Money(0), |_| table.dominant_money);
    revenue.manpower[0].1 = men;
    for (_, region) in board.all::<Region>() {
        if board.patron(region.nation) != Some(power) || !free(region.capital) {
            continue;
        }
        let state = revenue.manpower.iter().position(|(nation, _)| *nation == region.nation);
        let (purse, times) = match state {
            Some(0) => (&mut revenue.home, 1),
            Some(_) => (&mut revenue.free_states, table.free_state_times.into()),
            None => (&mut revenue.conquests, 1),
        };
        *purse = *purse + region.money * times;
        let men = &mut revenue.manpower[state.unwrap_or(0)].1;
        *men = *men + region.manpower * times;
    }
    revenue
}

pub(super) fn collect(mut journal: Journal) {
    let board = journal.board();
    for (power, treasury) in board.all::<Treasury>() {
        let revenue = revenue(board, power);
        let (money, manpower) = (revenue.money(), revenue.manpower[0].1);
        let event = journal.tell(Happening::Taxed { power, money, manpower });
        event
            .put(power, Treasury(treasury.0 + money))
            .only_for(Audience::of([board.seat_for(power)]));
        for (nation, men) in revenue.manpower {
            journal.amend::<Reserve>(nation, |reserve| reserve.manpower = reserve.manpower + men);
        }
        if revenue.capital_occupied {
            politics::shift(
                &mut journal,
                power,
                board.land().standing.capital_occupied,
                Cause::CapitalOccupied,
            );
        }
    }
    journal.finish();
}
