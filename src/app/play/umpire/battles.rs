//! The queue of battles that wait for the table.

use bevy_egui::egui::Ui;

use super::tray;
use crate::app::play::Session;
use crate::app::play::orders::in_turn::small;
use crate::app::theme::RAISED;
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::{Battle, BattleId, Intervention, Method, Order, Ruling, TableBattle, Viewer};
use crate::report::refusals;
use crate::report::umpire::{self, Paper, PaperKind, results, spreadsheet};
use crate::rules::battle::queue;

const FOLDER: &str = "battles";

pub fn print_sheets(session: &mut Session) {
    let sheets = umpire::sheets(&session.game, None);
    tray::hand_out(session, FOLDER, Ok(sheets));
}

pub fn show(ui: &mut Ui, board: Board, session: &mut Session) {
    widgets::section(ui, "Battles at the table");
    for id in board.ids::<TableBattle>() {
        widgets::tile(ui, RAISED, false, |ui| {
            ui.label(umpire::queued(board, id) + ".");
            ui.add_space(4.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal_wrapped(|ui| table_battle(ui, board, id, session));
        });
    }
    let waiting =
        board.ids::<TableBattle>().next().map(drop).ok_or("No battle is waiting.".to_owned());
    if let Err(none) = &waiting {
        ui.label(none);
    }
    let odds = queue::threshold(board)
        .map(|odds| format!("At odds of {odds} to 1 or worse, a battle goes to the dice."));
    ui.label(aside(odds.unwrap_or("Any battle may go to the table.".into())));
    ui.horizontal(|ui| {
        if widgets::offer(ui, widgets::plain("Write the sheets and result forms"), waiting.clone())
        {
            print_sheets(session);
        }
        if ui.add(widgets::plain("Write the list of battles fought")).clicked() {
            let news =
                session.game.record().dispatches(0..session.game.record().len(), Viewer::Public);
            let list = news.map(|news| {
                vec![Paper {
                    name: "battles-fought.csv".into(),
                    text: results::history(board, &news),
                    kind: PaperKind::Battles,
                }]
            });
            tray::hand_out(session, "reports", list.map_err(Into::into));
        }
    });
    if waiting.is_err() {
        return;
    }
    widgets::section(ui, "A result from a spreadsheet");
    tray::pick(ui, session, FOLDER, &spreadsheet::ENDINGS);
}

fn table_battle(ui: &mut Ui, board: Board, id: BattleId, session: &mut Session) {
    let at = board.the::<Battle>(id).province;
    let dice = Intervention::Result(id, Order::Settle(Method::Dice));
    let allows = |session: &Session, intervention: &Intervention| {
        session.game.allows(intervention).map_err(|it| refusals::reason(board, &it))
    };
    if widgets::offer(ui, small("Enter its result"), allows(session, &dice)) {
        session.desk.entering = Some(id);
    }
    let rule = |ruling, reason: &str| Intervention::Rule(ruling, reason.into());
    let mut deeds = vec![
        ("Settle it by dice".to_owned(), dice),
        (
            "A night is over".into(),
            rule(Ruling::Night(at), "The evening ended with the battle unfinished"),
        ),
        ("One more night".into(), rule(Ruling::ExtraNight(at), "Both commanders agreed")),
    ];
    for seat in umpire::camps(board, id).map(|camp| camp.stand_in.unwrap_or(camp.seat)) {
        let absent = Ruling::Absent { at, seat, excused: Vec::new() };
        deeds.push((
            format!("{} is absent", board.name(seat)),
            rule(absent, "The player could not come"),
        ));
    }
    for (label, intervention) in deeds {
        if widgets::offer(ui, small(label), allows(session, &intervention)) {
            session.notice = None;
            session.attempt(intervention);
        }
    }
}
