//! Where each coin comes from and goes, and what the next quarter would bring.

use bevy_egui::egui::{Align, Grid, Layout, RichText, Ui, vec2};

use crate::app::theme::{ACCENT, MUTED, PAPER, WARNING};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{Ledger, Money, Owner, Page, PowerId, Region, Reserve, Treasury};
use crate::report::diplomacy;
use crate::report::forces::factors;
use crate::rules::economy;

fn balance(income: Money, outlay: Money) -> RichText {
    match income.cmp(&outlay) {
        std::cmp::Ordering::Greater => RichText::new(format!("+{}", income - outlay)).color(PAPER),
        std::cmp::Ordering::Less => RichText::new(format!("−{}", outlay - income)).color(WARNING),
        std::cmp::Ordering::Equal => RichText::new("·").color(MUTED),
    }
}

fn figure(ui: &mut Ui, text: RichText) {
    ui.allocate_ui_with_layout(vec2(92.0, 22.0), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(92.0);
        ui.label(text);
    });
}

/// A row for each account that any page has, and one for their sums.
fn accounts(ui: &mut Ui, pages: &[&Page]) {
    let mut accounts: Vec<_> = pages.iter().flat_map(|page| &page.0).map(|line| line.0).collect();
    accounts.sort();
    accounts.dedup();
    for account in accounts {
        ui.label(diplomacy::account(account).1);
        for page in pages {
            let (_, income, outlay) = page
                .0
                .iter()
                .copied()
                .find(|line| line.0 == account)
                .unwrap_or((account, Money(0), Money(0)));
            figure(ui, balance(income, outlay));
        }
        ui.end_row();
    }
    ui.label(strong("In all", 17.0));
    pages.iter().for_each(|page| figure(ui, balance(page.income(), page.outlay())));
    ui.end_row();
}

/// For a tooltip.
pub fn brief(ui: &mut Ui, board: Board, power: PowerId) {
    ui.label(aside("Next quarter, as things stand"));
    Grid::new("forecast")
        .spacing([18.0, 0.0])
        .show(ui, |ui| accounts(ui, &[&economy::forecast(board, power)]));
}

pub(super) fn show(ui: &mut Ui, board: Board, power: PowerId) {
    widgets::scrolling(ui, 210.0, |ui| {
        super::halves(ui, |ui| money(ui, board, power), |ui| sources(ui, board, power))
    });
}

fn money(ui: &mut Ui, board: Board, power: PowerId) {
    let (Ledger { opening, page, last }, Treasury(now)) = (board.the(power), *board.the(power));
    let next = economy::forecast(board, power);
    widgets::section(ui, &format!("{now} money in hand"));
    Grid::new("ledger").spacing([8.0, 0.0]).striped(true).min_col_width(92.0).show(ui, |ui| {
        let row = |ui: &mut Ui, title, cells: [RichText; 3]| {
            ui.label(strong(title, 17.0));
            cells.into_iter().for_each(|cell| figure(ui, cell));
            ui.end_row();
        };
        row(ui, "", ["Last quarter", "This quarter", "Forecast"].map(aside));
        row(
            ui,
            "Brought forward",
            [*opening + last.outlay() - last.income(), *opening, now]
                .map(|sum| sum.to_string().into()),
        );
        accounts(ui, &[last, page, &next]);
        row(
            ui,
            "Carried forward",
            [*opening, now, now + next.income() - next.outlay()]
                .map(|sum| strong(sum.to_string(), 17.0).color(ACCENT)),
        );
    });
    ui.label(aside("A quarter opens as its taxes come in. The forecast is for things as they stand, without dice, supply or builds."));
    let to_come = economy::pay_to_come(board, power);
    if to_come.0 > 0 {
        ui.label(format!("Forces on order will add {to_come} a quarter to the upkeep."));
    }
    if economy::revenue(board, power).capitals_lost > 0 {
        ui.label(RichText::new("The enemy holds a capital. That costs standing, and with no capital there are no taxes.").color(WARNING));
    }
}

fn sources(ui: &mut Ui, board: Board, power: PowerId) {
    let revenue = economy::revenue(board, power);
    widgets::section(ui, "Men");
    for (nation, men) in revenue.manpower {
        let reserve = board.the::<Reserve>(nation);
        ui.label(format!(
            "{}: {} manpower, and {men} next quarter",
            board.name(nation),
            reserve.manpower
        ));
        if !reserve.queue.is_empty() {
            ui.label(aside(format!("On order: {}", factors::queue(board, &reserve.queue))));
        }
    }
    widgets::section(ui, "Taxes by region");
    Grid::new("regions").spacing([16.0, 0.0]).striped(true).show(ui, |ui| {
        for (id, region) in
            board.all::<Region>().filter(|(_, it)| board.sovereign(it.capital) == Some(power))
        {
            ui.label(board.name(id));
            figure(
                ui,
                balance(
                    revenue.regions.iter().filter(|it| it.0 == id).map(|it| it.1).sum(),
                    Money(0),
                ),
            );
            ui.label(match board.get::<Owner>(region.capital).filter(|it| it.0 != power) {
                Some(occupier) => {
                    aside(format!("held by {}", board.name(occupier.0))).color(WARNING)
                }
                None if board.is_home(region.capital, power.nation()) => aside(""),
                None if board.nations_of(power).any(|it| board.is_home(region.capital, it)) => {
                    aside("free state")
                }
                None => aside("conquest"),
            });
            ui.end_row();
        }
    });
}
