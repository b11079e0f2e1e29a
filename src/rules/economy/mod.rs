//! The quarter's money: taxes, trade, loans, upkeep and builds.

mod builds;
mod loans;
mod production;
pub(super) mod purchases;
mod taxes;
mod trade;
mod upkeep;

pub use builds::{comes_in_time, dockyards, most_affordable, price};
pub use production::production;
pub use purchases::{kinds_for, minor_draft, price_in_points};
pub use taxes::{revenue, waste};
pub use upkeep::{dependants, deserters, pay_for, pay_to_come, shortfall, upkeep, upkeep_of_all};

use crate::engine::{Board, Rulebook};
use crate::model::{Account, Bonds, Money, Page, PowerId, Stage};

#[cfg(feature = "internals")]
pub use taxes::Revenue;

pub(super) fn plugin(book: &mut Rulebook) {
    production::plugin(book);
    book.stage(Stage::Taxes, taxes::collect);
    book.stage(Stage::Trade, trade::trade).stage(Stage::Loans, loans::lend);
    upkeep::plugin(book);
    builds::plugin(book);
}

/// What a power would take in and owe at the next economic phase, as things stand, but for the dice.
pub fn forecast(board: Board, power: PowerId) -> Page {
    let takings = |power| {
        let mut page = revenue(board, power).page();
        trade::income(board, power)
            .into_iter()
            .for_each(|(account, money)| page.enter(account, money, Money(0)));
        page
    };
    let mut page = takings(power);
    for debtor in board.ids::<Bonds>() {
        for (to, money) in trade::dues(board, debtor, &takings(debtor)) {
            page.enter(
                Account::Treaties,
                if to == power { money } else { Money(0) },
                if debtor == power { money } else { Money(0) },
            );
        }
    }
    page.enter(Account::Upkeep, Money(0), upkeep_of_all(board, power));
    page.enter(Account::Waste, Money(0), taxes::waste(board, power));
    page
}
