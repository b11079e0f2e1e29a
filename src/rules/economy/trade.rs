//! Trade with the power that rules the sea, with its colonies and with America; gold; and tribute.

use crate::engine::{Board, Journal};
use crate::model::{
    Account, Audience, Bond, Cause, Discontent, Ledger, Money, Owner, Page, Policy, PoliticalNews,
    Power, PowerId, Province, Roll, Tie, Why, modifiers,
};
use crate::rules::diplomacy::bind;
use crate::rules::powers;

/// The ports through which a power trades with the trading power.
fn open_ports(board: Board, power: PowerId, trader: PowerId) -> u32 {
    let barred = |one, other: PowerId| {
        let imposed = board
            .bonds(one)
            .any(|bond| bond.tie == Tie::Embargo && (one != trader || bond.with != other.nation()));
        board.has_policy(one, Policy::Embargo, other) || imposed
    };
    if power == trader
        || board.are_enemies(power, trader)
        || barred(power, trader)
        || barred(trader, power)
    {
        return 0;
    }
    board
        .all::<Owner>()
        .filter(|(at, owner)| owner.0 == power && board.the::<Province>(*at).port)
        .count() as u32
}

fn is_at_war_with_america(board: Board, power: PowerId) -> bool {
    board.bond(power, Tie::AmericanWar, power.nation()).is_some()
}

/// What trade would bring a power this quarter.
pub fn income(board: Board, power: PowerId) -> Vec<(Account, Money)> {
    let Some((political_setup, trader)) = board.politics().and_then(|it| Some((it, it.trader?)))
    else {
        return Vec::new();
    };
    let table = &political_setup.tables.trade;
    let american = political_setup.profile(power).map_or(Money(0), |it| it.american_trade);
    let at_war = is_at_war_with_america(board, power);
    let america = (
        Account::America,
        if at_war || board.has_policy(trader, Policy::Search, power) { Money(0) } else { american },
    );
    if power != trader {
        return vec![(Account::Ports, table.port.0 * open_ports(board, power, trader)), america];
    }
    let ports = board.ids::<Power>().map(|other| open_ports(board, other, trader)).sum();
    vec![
        (Account::Ports, table.port.1 * ports),
        (Account::Colonies, Money(table.colonies.0 / if at_war { 2 } else { 1 })),
        america,
    ]
}

/// What a power owes by treaty out of a quarter's takings: half of all as tribute, or a third of
/// its colonial trade and gold as a share.
pub(super) fn dues(board: Board, power: PowerId, takings: &Page) -> Vec<(PowerId, Money)> {
    let overseas = takings
        .0
        .iter()
        .filter(|line| matches!(line.0, Account::Colonies | Account::Gold))
        .map(|line| line.1.0)
        .sum::<u32>();
    let due = |bond: Bond| match bond.tie {
        Tie::Tribute => Some((board.as_power(bond.with)?, Money(takings.income().0 / 2))),
        Tie::Share => Some((board.as_power(bond.with)?, Money(overseas / 3))),
        _ => None,
    };
    board.bonds(power).filter_map(due).collect()
}

pub(super) fn trade(mut journal: Journal) {
    let board = journal.board();
    for power in board.ids::<Power>() {
        let income = income(board, power);
        let news = PoliticalNews::Traded { power, money: income.iter().map(|line| line.1).sum() };
        journal.tell(news).only_for(Audience::of([board.seat_for(power)]));
        income
            .into_iter()
            .for_each(|(account, money)| powers::earn(&mut journal, power, account, money));
        convoy(&mut journal, power);
    }
    let takings = |power| {
        (power, journal.latest::<Ledger>(power).map(|it| it.page.clone()).unwrap_or_default())
    };
    for (power, page) in board.ids::<Power>().map(takings).collect::<Vec<_>>() {
        dues(board, power, &page).into_iter().for_each(|(to, money)| {
            powers::remit(&mut journal, power, to, Account::Treaties, money)
        });
    }
    board
        .political_setup()
        .trader
        .into_iter()
        .for_each(|trader| provoke_america(&mut journal, trader));
    journal.finish();
}

fn convoy(journal: &mut Journal, power: PowerId) {
    let board = journal.board();
    let political_setup = journal.board().political_setup();
    let Some(convoy) = political_setup
        .profile(power)
        .and_then(|it| it.convoy)
        .filter(|it| *it.month == board.month().number())
    else {
        return;
    };
    let modifiers = modifiers([
        (
            Why::AtWar,
            political_setup.trader.is_some_and(|trader| board.are_enemies(power, trader)),
            convoy.at_war.into(),
        ),
        (
            Why::Discontent,
            true,
            -i32::from(board.get::<Discontent>(power).map_or(0, |it| it.penalty)),
        ),
    ]);
    let rolls = [Roll { modifiers, ..journal.roll(6) }, journal.roll(6)];
    let pips = rolls.iter().map(Roll::total).sum::<i32>();
    let money = convoy.per_pip * if pips < 2 { 0 } else { pips.unsigned_abs() };
    journal.tell(PoliticalNews::Gold { power, money }).rolled(rolls);
    powers::earn(journal, power, Account::Gold, money);
}

/// America goes to war on two dice of at most 1 more than the powers whose trade is stopped.
fn provoke_america(journal: &mut Journal, trader: PowerId) {
    let board = journal.board();
    let stopped = board
        .ids::<Power>()
        .filter(|other| board.has_policy(trader, Policy::Search, *other))
        .count();
    if stopped == 0 || is_at_war_with_america(board, trader) {
        return;
    }
    let (rolls, (months, points)) =
        ([journal.roll(6), journal.roll(6)], board.political_setup().tables.trade.american_war);
    let war = usize::from(rolls[0].value + rolls[1].value) <= stopped + 1;
    journal.tell(PoliticalNews::America { power: trader, war }).rolled(rolls);
    if war {
        bind(journal, trader, Tie::AmericanWar, trader.nation(), Some(months));
        powers::shift(journal, trader, points, Cause::America);
    }
}
