//! A regime's side panel: its forms, the chosen place with what can be done there, and its concerns.

use bevy_egui::egui::{Button, RichText, Ui, vec2};

use super::cards::CardsForm;
use super::production::ProductionForm;
use super::transfer::UnitsForm;
use super::{RegimeInput, Sheet, free};
use crate::app::panels::forces::regimes::pieces;
use crate::app::panels::selection::{self, Selection};
use crate::app::play::battle::Form;
use crate::app::play::orders::in_turn::small;
use crate::app::play::orders::standing;
use crate::app::play::side_panel::attention;
use crate::app::play::{Session, Turn};
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::{
    Attack, Ceh, Corps, Fleet, Order, PieceId, Post, PowerId, Province, ProvinceId, Question,
    RegimeOrder,
};
use crate::report::{battle, forces, words};
use crate::rules::battle::regimes;
use crate::rules::forces::units;
use crate::rules::movement::hexes::Marchers;
use crate::rules::{leaders, supply};

pub fn show(ui: &mut Ui, board: Board, turn: Option<Turn>, session: &mut Session) {
    let Some(turn) = turn.filter(|it| it.prompt.question == Question::Operations) else {
        return selection::show(ui, board, &mut session.selection, |_, _| {});
    };
    let mut form = Form::new(turn, false);
    let here = session.selection.province(board);
    let regime_input = &mut session.regime_input;
    regime_input.follow(turn, here);
    sheets(ui, turn, regime_input, here);
    ui.label(aside(forces::regimes::footing(board, turn.power())));
    if let Some(at) = here {
        selection::heading(ui, board, at);
        let party = Marchers::of(board, turn.power(), &regime_input.picked).ok();
        let is_company = board.corps_in(at).count() > 1;
        if let Some(party) = party.filter(|_| is_company) {
            ui.label(aside(format!(
                "Those with a gold edge go together, on {} AP, the least that any has. Click one to take it or leave it.",
                party.points
            )).size(14.0));
        }
        if let Some(piece) = pieces(ui, board, at, &regime_input.picked)
            .filter(|it| free(turn, at).any(|own| own == *it))
        {
            let was_picked = regime_input.picked.contains(&piece);
            regime_input
                .picked
                .retain(|it| *it != piece && board.has::<Fleet>(*it) == board.has::<Fleet>(piece));
            regime_input.picked.extend((!was_picked).then_some(piece));
        }
        ui.horizontal_wrapped(|ui| orders(ui, &mut form, regime_input, at));
    }
    if let Some(at) = here {
        standing::call_off(ui, turn, at, session);
    }
    attacks(ui, &mut form);
    standing::list(ui, board, &standing::of(session, board, turn.power()), &mut session.selection);
    attention(ui, concerns(board, turn.power()), &mut session.selection);
    form.orders.into_iter().for_each(|order| session.give(turn, order));
}

fn sheets(ui: &mut Ui, turn: Turn, regime_input: &mut RegimeInput, here: Option<ProvinceId>) {
    let size = vec2((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0 - 1.0, 28.0);
    let all = [
        ("Cards", Sheet::Cards(CardsForm::default())),
        ("Production", Sheet::Production(ProductionForm::at(here))),
        ("Standings", Sheet::Standings),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        for (name, sheet) in all {
            if ui.add(Button::new(name).min_size(size)).clicked() {
                regime_input.open(turn, sheet);
            }
        }
    });
}

/// A button for each thing that the pieces in a place can do without leaving it.
fn orders(ui: &mut Ui, form: &mut Form, regime_input: &mut RegimeInput, at: ProvinceId) {
    let turn = form.turn;
    let board = form.turn.board();
    if let Some(draft) = UnitsForm::new(turn, at, &regime_input.picked)
        && ui.add(small("Transfer")).on_hover_text("Splits, merges or gives away units").clicked()
    {
        regime_input.open(turn, Sheet::Transfer(draft));
    }
    let mut offer = |label: String, orders: Vec<Order>| {
        let legal: Vec<_> = orders.into_iter().filter(|it| turn.allows(it).is_ok()).collect();
        if !legal.is_empty() && ui.add(small(label)).clicked() {
            form.orders.extend(legal);
        }
    };
    for &corps in &regime_input.picked {
        for leader in board.leaders_in(at).filter(|it| !board.has::<Post>(*it)) {
            let order = RegimeOrder::Appoint { leader, corps: Some(corps) };
            offer(format!("{} to {}", board.name(leader), board.name(corps)), vec![order.into()]);
        }
        if let Some(leader) = leaders::chief_of(board, corps) {
            offer(
                format!("Relieve {}", board.name(leader)),
                vec![RegimeOrder::Appoint { leader, corps: None }.into()],
            );
        }
        offer(
            format!("Promote an officer of {}", board.name(corps)),
            vec![RegimeOrder::Promote(corps).into()],
        );
    }
    let berths = board.the::<Province>(at).neighbours.iter().chain([&at]);
    for fleet in berths.flat_map(|it| board.here::<Fleet>(*it)) {
        let boarding =
            regime_input.picked.iter().map(|&piece| RegimeOrder::Embark { piece, fleet }.into());
        offer(format!("Board the {}", board.name(fleet)), boarding.collect());
    }
    offer(
        "Go ashore".into(),
        vec![Order::Move { pieces: regime_input.picked.clone(), to: at, forced: false }],
    );
}

fn attacks(ui: &mut Ui, form: &mut Form) {
    let board = form.turn.board();
    for (place, (at, lineup)) in
        regimes::pending(board).filter_map(|it| Some((it.0, it.1?))).enumerate()
    {
        if place == 0 {
            widgets::section(ui, "Attacks");
        }
        ui.horizontal(|ui| {
            ui.label(RichText::new(words::place_title(board, at)).size(16.0));
            widgets::right(ui, |ui| {
                form.offer_as(ui, small("Call off"), RegimeOrder::CallOff(at).into())
            });
        });
        ui.add_space(-6.0);
        ui.label(aside(battle::regimes::plain_forecast(board, &lineup)).size(14.0));
    }
}

fn concerns(board: Board, power: PowerId) -> Vec<(String, Selection)> {
    let concern = |(corps, at): (PieceId, ProvinceId)| {
        let faced = board
            .the::<Province>(at)
            .neighbours
            .iter()
            .any(|it| board.has_enemy_of(board.side(power), *it));
        let what = match () {
            () if board.has::<Attack>(corps) => return None,
            () if !supply::is_in_supply(board, corps) => "is out of supply",
            () if faced => "faces the enemy",
            () if board.is_aboard(corps) => "is on board ship",
            () if leaders::chief_of(board, corps).is_none()
                && units::ceh(board, [corps]) > Ceh(24) =>
            {
                "has no leader"
            }
            () => return None,
        };
        Some((
            words::sentence(&format!("{} {what}", forces::regimes::title(board, corps))),
            Selection::Province(at),
        ))
    };
    board.owned::<Corps>(power).filter_map(concern).collect()
}
