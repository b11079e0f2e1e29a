//! The quarter's money: taxes, trade, loans, upkeep and builds.

mod builds;
mod ledger;
mod loans;
mod production;
pub(super) mod purchases;
mod taxes;
mod trade;
mod upkeep;

pub use builds::{dockyards, most_affordable, price};
pub use ledger::{check_funds, forecast};
pub(super) use ledger::{pay, remit};
pub use production::production;
pub use purchases::{kinds_for, minor_draft, price_in_points};
#[cfg(feature = "internals")]
pub use taxes::Revenue;
pub use taxes::revenue;
pub use upkeep::{dependants, deserters, pay_for, pay_to_come, shortfall, upkeep, upkeep_of_all};

use crate::engine::Rulebook;
use crate::model::Stage;

pub(super) fn plugin(book: &mut Rulebook) {
    production::plugin(book);
    book.stage(Stage::Taxes, taxes::collect);
    book.stage(Stage::Trade, trade::trade).stage(Stage::Loans, loans::lend);
    upkeep::plugin(book);
    builds::plugin(book);
}
