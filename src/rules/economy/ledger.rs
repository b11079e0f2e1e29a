//! The one way that money moves, so that every coin is entered.

use super::{revenue, taxes, trade, upkeep_of_all};
use crate::engine::{Board, Journal};
use crate::model::*;

pub fn check_funds(board: Board, power: PowerId, cost: Money) -> Result<(), Refusal> {
    let have = board.the::<Treasury>(power).0;
    require(cost <= have, Refusal::Short { cost, have })
}

pub(super) fn funds(journal: &Journal, power: PowerId) -> Money {
    journal.latest::<Treasury>(power).map_or(Money(0), |it| it.0)
}

pub(super) fn earn(journal: &mut Journal, power: PowerId, account: Account, money: Money) {
    journal.amend::<Treasury>(power, |treasury| treasury.0 = treasury.0 + money);
    journal.amend::<Ledger>(power, |ledger| ledger.page.enter(account, money, Money(0)));
}

pub(in crate::rules) fn pay(journal: &mut Journal, power: PowerId, account: Account, cost: Money) {
    journal.amend::<Treasury>(power, |treasury| treasury.0 = treasury.0 - cost);
    journal.amend::<Ledger>(power, |ledger| ledger.page.enter(account, Money(0), cost));
}

/// One power pays another as much of a sum as it has.
pub(in crate::rules) fn remit(
    journal: &mut Journal,
    from: PowerId,
    to: PowerId,
    account: Account,
    money: Money,
) {
    let money = money.min(funds(journal, from));
    pay(journal, from, account, money);
    earn(journal, to, account, money);
}

pub(super) fn turn_page(journal: &mut Journal, power: PowerId) {
    let opening = funds(journal, power);
    journal.amend::<Ledger>(power, |ledger| {
        *ledger = Ledger { opening, page: Page::default(), last: std::mem::take(&mut ledger.page) }
    });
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
