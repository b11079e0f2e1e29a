//! The one way that money moves, so that every coin is entered.

use crate::engine::{Board, Journal};
use crate::model::{Account, Ledger, Money, Page, PowerId, Refusal, Treasury, require};

pub fn check_funds(board: Board, power: PowerId, cost: Money) -> Result<(), Refusal> {
    let have = board.the::<Treasury>(power).0;
    require(cost <= have, Refusal::Short { cost, have })
}

pub fn funds(journal: &Journal, power: PowerId) -> Money {
    journal.latest::<Treasury>(power).map_or(Money(0), |it| it.0)
}

pub fn earn(journal: &mut Journal, power: PowerId, account: Account, money: Money) {
    journal.amend::<Treasury>(power, |treasury| treasury.0 = treasury.0 + money);
    journal.amend::<Ledger>(power, |ledger| ledger.page.enter(account, money, Money(0)));
}

pub fn pay(journal: &mut Journal, power: PowerId, account: Account, cost: Money) {
    journal.amend::<Treasury>(power, |treasury| treasury.0 = treasury.0 - cost);
    journal.amend::<Ledger>(power, |ledger| ledger.page.enter(account, Money(0), cost));
}

/// One power pays another as much of a sum as it has.
pub fn remit(journal: &mut Journal, from: PowerId, to: PowerId, account: Account, money: Money) {
    let money = money.min(funds(journal, from));
    pay(journal, from, account, money);
    earn(journal, to, account, money);
}

pub fn turn_page(journal: &mut Journal, power: PowerId) {
    let opening = funds(journal, power);
    journal.amend::<Ledger>(power, |ledger| {
        *ledger = Ledger { opening, page: Page::default(), last: std::mem::take(&mut ledger.page) }
    });
}
