//! The side panel of a land war: the chosen province with its orders, and what needs attention.

use bevy_egui::egui::{Button, Ui, vec2};

use super::transfer::TroopsForm;
use super::{MarchInput, movable, waiting};
use crate::app::panels::forces::factors::province;
use crate::app::panels::selection::Selection;
use crate::app::play::orders::standing;
use crate::app::play::side_panel::attention;
use crate::app::play::{Session, Turn, diplomacy};
use crate::app::widgets;
use crate::engine::Board;
use crate::model::{
    Battle, Column, Corps, Depot, Factors, Holder, Inside, Leader, Order, PieceId, ProvinceId,
    Question, Reserve, SeaOrder, Siege, TroopType, Troops,
};
use crate::report::forces::factors;
use crate::report::prompts;
use crate::rules::{forces, leaders, movement, pieces, supply};

/// More than a depot needs for its guard.
const WORTH_FETCHING: Factors = Factors(5);

pub fn show(ui: &mut Ui, board: Board, turn: Option<Turn>, session: &mut Session) {
    let here = session.selection.province(board);
    if let Some(turn) = turn {
        session.march_input.follow(turn, here);
    }
    let mut order = None;
    if let Some(at) = here {
        province::title(ui, board, at);
        // The buttons come before the pieces, so that they keep their place as pieces come and go.
        order = turn.and_then(|turn| {
            buttons(ui, turn, at, &mut session.march_input)
                .or_else(|| diplomacy::province(ui, turn, at))
        });
        if let Some(turn) = turn {
            standing::button(ui, turn, at, session.march_input.pieces.clone(), session);
        }
        let free = turn.map(|turn| movable(turn, at)).unwrap_or_default();
        let picked = &mut session.march_input.pieces;
        province::roll(ui, board, at, |ui, piece| {
            let mut ticked = picked.contains(&piece);
            if free.contains(&piece)
                && ui
                    .checkbox(&mut ticked, "")
                    .on_hover_text("Ticked pieces move together.")
                    .changed()
            {
                *picked = free
                    .iter()
                    .copied()
                    .filter(|it| if *it == piece { ticked } else { picked.contains(it) })
                    .collect();
            }
            free.contains(&piece)
        });
    }
    let orders = turn.map(|turn| standing::of(session, board, turn.power())).unwrap_or_default();
    let settled: Vec<_> = orders.iter().map(|order| order.at).collect();
    attention(ui, concerns(board, turn, &settled), &mut session.selection);
    let Some(turn) = turn else { return };
    if turn.prompt.question == Question::Move {
        standing::list(ui, board, &orders, &mut session.selection);
    }
    for offer in turn.choices.iter().filter(|it| matches!(it, Order::Recall(_))) {
        if ui.add(Button::new(prompts::label(board, turn.seat, offer)).wrap()).clicked() {
            order = Some(offer.clone());
        }
    }
    order.into_iter().for_each(|order| session.give(turn, order));
}

fn buttons(ui: &mut Ui, turn: Turn, at: ProvinceId, march_input: &mut MarchInput) -> Option<Order> {
    let board = turn.board();
    let power = turn.power();
    let question = turn.prompt.question;
    if !matches!(question, Question::Move | Question::Reinforce | Question::SetUp) {
        return None;
    }
    let size = vec2((ui.available_width() - 10.0) / 2.0, 28.0);
    let mut given = None;
    let button = |text: &str| Button::new(text.to_owned()).min_size(size);
    let mut offer = |ui: &mut Ui, text: &str, order: Order| {
        if widgets::offer(ui, button(text), turn.allows(&order)) {
            given = Some(order);
        }
    };
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        let besieged = march_input.pieces.iter().any(|piece| board.get::<Inside>(*piece).is_some());
        if question == Question::Move && besieged {
            offer(
                ui,
                "Sally",
                Order::Move { pieces: march_input.pieces.clone(), to: at, forced: false },
            );
        } else if question == Question::Move {
            let left = |forced| movement::points_left(board, &march_input.pieces, forced);
            let helps = (left(true) > left(false))
                .then_some(())
                .ok_or("Only corps with foot can force a march.".into());
            march_input.forced ^=
                widgets::offer(ui, button("Forced march").selected(march_input.forced), helps);
        }
        if question != Question::Reinforce {
            match board.here::<Depot>(at).any(|depot| board.power_of(depot) == power) {
                true => offer(ui, "Abandon depot", Order::Abandon(at)),
                false => offer(ui, "Build depot", Order::Depot(at)),
            }
        }
        if question == Question::Move {
            let leaves = |piece: &PieceId| {
                let mut kinds =
                    [TroopType::Militia, TroopType::Infantry, TroopType::FeudalInfantry]
                        .into_iter();
                let troops =
                    Troops::of(kinds.find(|kind| board.troops(*piece)[*kind].0 > 0)?, Factors(1));
                Some(Order::Transfer { from: Holder::Piece(*piece), to: Holder::City(at), troops })
            };
            let own: Vec<_> =
                board.corps_in(at).filter(|corps| board.power_of(*corps) == power).collect();
            match march_input.pieces.iter().chain(&own).find_map(leaves) {
                Some(order) => offer(ui, "Leave garrison", order),
                None => {
                    _ = widgets::offer(
                        ui,
                        button("Leave garrison"),
                        Err("You have no corps here with foot to spare.".into()),
                    )
                }
            }
        }
        let draft = TroopsForm::new(turn, at);
        let possible =
            draft.as_ref().map(drop).ok_or("There is nothing here to move troops between.".into());
        if widgets::offer(ui, button("Transfer troops"), possible) {
            march_input.transfer = draft;
        }
        for leader in leaders::unplaced(board, power).filter(|_| question == Question::Reinforce) {
            offer(
                ui,
                &format!("Post {}", board.name(leader)),
                Order::Place { piece: leader, to: at },
            );
        }
        if turn.allows(&Order::Revolt(at)).is_ok() {
            offer(ui, "Raise a revolt", Order::Revolt(at));
        }
        for nation in board.nations_of(power).filter(|_| question != Question::Move) {
            let fleet = SeaOrder::Commission { nation, at }.into();
            if turn.allows(&fleet).is_ok() {
                offer(ui, "Form another fleet", fleet);
            }
            let mut idle: Vec<_> = forces::idle_formations(board, nation)
                .filter(|(_, it)| !it.levy && !it.room.is_empty())
                .collect();
            idle.dedup_by_key(|(_, formation)| formation.room);
            let wanted = board.homeland(at) == Some(nation)
                && (question == Question::SetUp || board.the::<Reserve>(nation).corps > 0);
            for (formation, it) in idle.into_iter().filter(|_| wanted) {
                offer(ui, &format!("Raise {}", it.name), Order::Raise { nation, formation, at });
            }
        }
    });
    given
}

/// Armies in the `settled` places have standing orders.
fn concerns(board: Board, turn: Option<Turn>, settled: &[ProvinceId]) -> Vec<(String, Selection)> {
    let mut lines = Vec::new();
    let Some((turn, power)) = turn.map(|turn| (turn, turn.power())) else { return lines };
    let who = |at| {
        let own: Vec<_> = board
            .here::<Corps>(at)
            .chain(board.here::<Leader>(at).filter(|it| leaders::is_general(board, *it)))
            .filter(|it| board.power_of(*it) == power)
            .collect();
        match leaders::column(board, &own) {
            Column { leader: Some(leader), .. } => board.name(leader).to_owned(),
            Column { corps: 1, .. } => crate::report::words::piece(board, own[0]),
            _ => "The army".into(),
        }
    };
    let mut note = |text: String, at| lines.push((text, Selection::Province(at)));
    for (_, battle) in board.all::<Battle>() {
        note(format!("Armies face each other at {}", board.name(battle.province)), battle.province);
    }
    let is_mustering = turn.prompt.question == Question::Reinforce;
    for (depot, at) in board.owned::<Depot>(power).filter(|_| is_mustering) {
        let troops = board.troops(depot);
        if troops.total() >= WORTH_FETCHING {
            note(format!("In the depot at {}: {}", board.name(at), factors::brief(troops)), at);
        }
    }
    if turn.prompt.question != Question::Move {
        return lines;
    }
    let chains = supply::Chains::of(board, power);
    let hungry = supply::hungry(board, power);
    for at in pieces::camps(board, power).into_iter().filter(|at| chains.bill(board, *at).is_none())
    {
        let risk: u32 = hungry
            .iter()
            .filter(|(it, _)| board.place(*it) == Some(at))
            .map(|(_, it)| it.expected().0)
            .sum();
        if risk > 0 {
            note(
                format!("{} must forage: expect {:.1} lost", who(at), f64::from(risk) / 100.0),
                at,
            );
        }
    }
    for (_, at) in board
        .owned::<Depot>(power)
        .filter(|(it, _)| chains.links.iter().all(|link| link.depot != *it))
    {
        note(format!("The depot at {} is cut off", board.name(at)), at);
    }
    for at in board
        .ids::<Siege>()
        .chain(pieces::camps(board, power))
        .collect::<std::collections::BTreeSet<_>>()
    {
        let within: Vec<_> = board.in_city(at).filter(|it| board.power_of(*it) == power).collect();
        if !within.is_empty() && board.is_besieged(at) {
            note(
                format!(
                    "{} is besieged: {}",
                    board.name(at),
                    factors::brief(board.troops_of(&within))
                ),
                at,
            );
        }
    }
    for at in waiting(turn).into_iter().filter(|at| !settled.contains(at)) {
        let state = if board.is_sea(at) {
            format!("must land from {}", crate::report::words::place(board, at))
        } else {
            format!("at {} has not moved", board.name(at))
        };
        note(format!("{} {state}", who(at)), at);
    }
    lines
}
