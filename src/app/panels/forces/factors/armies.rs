//! The army list: all that a power has in the field, in garrison and to come.

use bevy_egui::egui::{Grid, Label, RichText, Sense, Ui};

use crate::app::theme::{ACCENT, MUTED, WARNING};
use crate::app::widgets::{self, aside, strong};
use crate::engine::Board;
use crate::model::{
    Berth, Career, Depot, Garrison, Inside, Piece, PieceId, PowerId, Prisoners, ProvinceId,
    Reserve, Service, Troops, Yard,
};
use crate::report::forces::factors;
use crate::report::{self, words};
use crate::rules::{leaders, movement, naval, pieces, supply};

/// Returns a province whose name was clicked.
pub fn show(ui: &mut Ui, board: Board, power: PowerId) -> Option<ProvinceId> {
    widgets::scrolling(ui, 210.0, |ui| {
        widgets::section(ui, "In the field");
        let mut clicked = Grid::new("armies")
            .spacing([16.0, 0.0])
            .striped(true)
            .show(ui, |ui| field(ui, board, power))
            .inner;
        let anchorages = naval::anchorages(board, power);
        if !anchorages.is_empty() {
            widgets::section(ui, "At sea and in port");
            let grid = Grid::new("fleets").spacing([16.0, 0.0]).striped(true);
            clicked = clicked.or(grid.show(ui, |ui| fleets(ui, board, anchorages)).inner);
        }
        widgets::section(ui, "Elsewhere");
        Grid::new("elsewhere").spacing([16.0, 0.0]).max_col_width(560.0).show(ui, |ui| {
            for (what, detail) in
                elsewhere(board, power).into_iter().filter(|(_, detail)| !detail.is_empty())
            {
                ui.label(RichText::new(what).color(MUTED));
                ui.add(Label::new(detail).wrap());
                ui.end_row();
            }
        });
        clicked
    })
}

fn field(ui: &mut Ui, board: Board, power: PowerId) -> Option<ProvinceId> {
    ["Place", "Leader", "Corps", "Troops", "Moves", "Supply"]
        .into_iter()
        .for_each(|it| _ = ui.label(aside(it)));
    ui.end_row();
    let chains = supply::Chains::of(board, power);
    let mut clicked = None;
    for at in pieces::camps(board, power) {
        let own: Vec<_> =
            board.corps_in(at).filter(|corps| board.power_of(*corps) == power).collect();
        for (row, &corps) in own.iter().enumerate() {
            let first = |text: &str| if row == 0 { text.to_owned() } else { String::new() };
            if ui
                .add(
                    Label::new(strong(first(board.name(at)), 16.0).color(ACCENT))
                        .sense(Sense::CLICK),
                )
                .clicked()
            {
                clicked = Some(at);
            }
            let leader = leaders::command(board, &own, leaders::generals_in(board, at)).leader;
            ui.label(first(leader.map_or("", |leader| board.name(leader))));
            ui.label(words::piece(board, corps));
            ui.label(factors::strength(board, corps));
            ui.label(movement::points_left(board, &[corps], false).to_string());
            let risk = supply::prospects(board, corps, false);
            match (board.get::<Inside>(corps), chains.bill(board, at)) {
                (Some(_), _) => ui.label(aside("Besieged").color(WARNING)),
                _ if risk.worst() == 0 => ui.label(aside("Forages safely")),
                (_, Some(bill)) => ui.label(aside(format!("{} money", bill.cost))),
                _ => ui.label(
                    aside(format!("Forages: about {} lost", risk.expected())).color(WARNING),
                ),
            };
            ui.end_row();
        }
    }
    clicked
}

fn fleets(ui: &mut Ui, board: Board, anchorages: Vec<(Berth, Vec<PieceId>)>) -> Option<ProvinceId> {
    ["Place", "Fleet", "Ships", "On board", "Moves", "Seeks battle"]
        .into_iter()
        .for_each(|it| _ = ui.label(aside(it)));
    ui.end_row();
    let mut clicked = None;
    for (berth, fleets) in anchorages {
        for fleet in fleets {
            let place =
                strong(words::sentence(&report::naval::lying(board, berth)), 16.0).color(ACCENT);
            if ui.add(Label::new(place).sense(Sense::CLICK)).clicked() {
                clicked = Some(berth.province());
            }
            ui.label(board.name(fleet));
            ui.label(report::naval::manifest(board, fleet));
            ui.label(words::list(
                pieces::passengers(board, fleet).map(|it| words::piece(board, it)),
            ));
            ui.label(naval::points_left(board, &[fleet]).to_string());
            ui.label(aside(report::naval::watch(naval::watch(board, fleet))));
            ui.end_row();
        }
    }
    clicked
}

fn elsewhere(board: Board, power: PowerId) -> Vec<(String, String)> {
    let summed = |pieces: Vec<(PieceId, ProvinceId)>, unit: &str| {
        let troops: Troops = pieces.iter().map(|(piece, _)| board.troops(*piece)).sum();
        let mut places: Vec<_> = pieces.iter().map(|(_, at)| *at).collect();
        places.sort();
        places.dedup();
        if troops.is_empty() {
            String::new()
        } else {
            format!("{} in {}", factors::troops(troops), words::count(places.len(), unit))
        }
    };
    let depots = words::list(board.owned::<Depot>(power).map(|(_, at)| board.name(at)));
    let idle = board
        .all::<Career>()
        .filter(|(it, _)| board.get::<Piece>(*it).is_some_and(|it| it.power == power));
    let idle = idle.filter_map(|(leader, career)| {
        let state = match career.service {
            Service::Serving if board.place(leader).is_none() => "awaiting a command".into(),
            Service::Wounded { until } => format!("away until {}", factors::month(until)),
            Service::Captive { until } => format!("a prisoner until {}", factors::month(until)),
            Service::Removed => "out of favour".into(),
            _ => return None,
        };
        Some(format!("{}, {state}", board.name(leader)))
    });
    let prisoners = board.the::<Prisoners>(power).0.iter();
    let mut lines = vec![
        ("Garrisons".into(), summed(board.owned::<Garrison>(power).collect(), "town")),
        (
            "Depots".into(),
            format!(
                "{depots}{}{} in hand",
                if depots.is_empty() { "" } else { "; " },
                supply::depots_left(board, power)
            ),
        ),
        ("Dockyards".into(), summed(board.owned::<Yard>(power).collect(), "port")),
        ("Leaders".into(), idle.collect::<Vec<_>>().join("; ")),
        (
            "Prisoners held".into(),
            words::list(prisoners.map(|(nation, held)| {
                format!("{} {}", held.total(), factors::adjective(board, *nation))
            })),
        ),
    ];
    for nation in board.nations_of(power) {
        let reserve = board.the::<Reserve>(nation);
        let adjective = factors::adjective(board, nation);
        lines.push((format!("{adjective} reserve"), factors::ready(reserve.troops, reserve.corps)));
        lines.push((format!("{adjective} builds"), factors::queue(board, &reserve.queue)));
    }
    lines
}
