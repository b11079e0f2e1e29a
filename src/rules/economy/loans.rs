//! Loans between powers, and standing traded for money or men.

use crate::engine::Journal;
use crate::model::{
    Account, Act, ActTable, Audience, Cause, Measure, PoliticalNews, PowerId, Reserve, Stage,
    Standing, Tie,
};
use crate::rules::diplomacy::{bind, cost, take_due};
use crate::rules::powers;

/// The months for which a gift of money is remembered.
const GRATITUDE: u8 = 6;

pub(super) fn lend(mut journal: Journal) {
    let mut due = take_due(&mut journal, Stage::Loans);
    due.sort_by_key(|(_, act)| matches!(act, Act::Lend(..)));
    for (by, act) in due {
        match act {
            Act::Lend(to, money) => {
                let sent = money.min(powers::funds(&journal, by));
                journal.tell(PoliticalNews::Lent { by, to, money: sent });
                powers::remit(&mut journal, by, to, Account::Loans, money);
                if sent >= journal.board().political_setup().tables.acts.point_yields.0 {
                    bind(&mut journal, to, Tie::Subsidy, by.nation(), Some(GRATITUDE));
                }
            }
            Act::Measure(measure) => take(&mut journal, by, measure),
            _ => {}
        }
    }
    journal.finish();
}

fn take(journal: &mut Journal, power: PowerId, measure: Measure) {
    let board = journal.board();
    let nation = power.nation();
    let ActTable { point_yields, point_costs, .. } = board.political_setup().tables.acts;
    let able = match measure {
        Measure::Largesse => powers::funds(journal, power) >= point_costs.0,
        Measure::Furlough => board.the::<Reserve>(nation).manpower >= point_costs.1,
        Measure::Tax | Measure::Conscript => board.the::<Standing>(power).0 > 1,
    };
    if !able {
        journal
            .tell(PoliticalNews::Lapsed { power, act: Act::Measure(measure) })
            .only_for(Audience::of([board.seat_for(power)]));
        return;
    }
    journal.tell(PoliticalNews::Measure(power, measure));
    match measure {
        Measure::Tax => powers::earn(journal, power, Account::Measures, point_yields.0),
        Measure::Largesse => powers::pay(journal, power, Account::Measures, point_costs.0),
        Measure::Conscript => {
            journal.amend::<Reserve>(nation, |it| it.manpower = it.manpower + point_yields.1)
        }
        Measure::Furlough => {
            journal.amend::<Reserve>(nation, |it| it.manpower = it.manpower - point_costs.1)
        }
    }
    powers::shift(
        journal,
        power,
        cost(board, power, Act::Measure(measure)),
        Cause::Measure(measure),
    );
}
