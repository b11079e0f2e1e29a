//! The forms of a power's month: reinforcements, its place in the order, supply, assaults and builds.

use bevy_egui::egui::{Button, ComboBox, Context, Grid, Rect, RichText, Ui, vec2};

use super::MarchInput;
use crate::app::panels::battle::factors::WIDTH;
use crate::app::play::Turn;
use crate::app::play::battle::{self, Form, card};
use crate::app::widgets::{self, aside, strong};
use crate::model::{
    Character, FactorBattle, Formations, Holder, Order, Price, Province, Question, Reserve,
    Treasury,
};
use crate::report::battle::factors;
use crate::report::words::{self, sentence};
use crate::report::{forces, prompts};
use crate::rules::battle::siege;
use crate::rules::{economy, leaders, naval, supply};

pub fn show(
    ctx: &Context,
    map: Rect,
    turn: Turn,
    march_input: &mut MarchInput,
    entered: bool,
) -> Vec<Order> {
    let board = turn.board();
    let mut form = Form::new(turn, entered);
    if let Some(mut draft) = march_input.transfer.take() {
        let (order, done) =
            card(ctx, map, turn, ("Transfer troops", 440.0), |ui| draft.show(ui, turn));
        march_input.transfer = (!done).then_some(draft);
        return order.into_iter().collect();
    }
    if let Some(fight) = turn.prompt.battle().map(|id| board.the::<FactorBattle>(id)) {
        let title = sentence(&factors::title(board, fight));
        card(ctx, map, turn, (&title, WIDTH), |ui| battle::factors::show(ui, &mut form, fight));
        return form.orders;
    }
    type FormBody = fn(&mut Ui, &mut Form);
    let (title, width, body): (&str, f32, FormBody) = match turn.prompt.question {
        Question::Reinforce => ("Reinforcements", 330.0, reinforcements),
        Question::Precedence => ("The order of moves", 250.0, |ui, form| form.offer_all(ui)),
        Question::Retreat => ("The retreat", 300.0, |ui, form| form.offer_all(ui)),
        Question::Supply => ("Supply", 640.0, feeding),
        Question::Assault => ("A breach", 340.0, assault),
        Question::Arrears => ("Arrears", 620.0, arrears),
        Question::Builds => ("Builds", 690.0, builds),
        _ => return Vec::new(),
    };
    card(ctx, map, turn, (title, width), |ui| body(ui, &mut form));
    form.orders
}

pub fn small(text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).size(14.5)).min_size(vec2(0.0, 22.0))
}

fn reinforcements(ui: &mut Ui, form: &mut Form) {
    let turn = form.turn;
    let board = form.turn.board();
    for nation in board.nations_of(turn.power()) {
        let Reserve { troops, corps, .. } = *board.the(nation);
        if !troops.is_empty() || corps > 0 {
            ui.label(strong(
                format!("{}: {}", board.name(nation), forces::factors::ready(troops, corps)),
                17.0,
            ));
        }
    }
    leaders::unplaced(board, turn.power())
        .for_each(|leader| _ = ui.label(strong(board.name(leader), 17.0)));
    ui.label(aside(
        "Click a home city or a supplied army, and use the buttons on the right. Or choose here:",
    ));
    let mut raised = Vec::new();
    widgets::scrolling(ui, 430.0, |ui| {
        for order in turn.choices.iter().filter(|order| **order != Order::Pass) {
            let mut label = prompts::label(board, turn.seat, order);
            match *order {
                Order::Raise { nation, formation, at } => {
                    let like =
                        (board.the::<Formations>(nation).roster[usize::from(formation)].room, at);
                    if raised.contains(&like) {
                        continue;
                    }
                    raised.push(like);
                }
                Order::Transfer { to, troops, .. } => {
                    let place =
                        if let Holder::Piece(piece) = to { board.place(piece) } else { None };
                    let place = place.map_or(String::new(), |at| format!(" at {}", board.name(at)));
                    label = format!(
                        "{} to {}{place}",
                        forces::factors::brief(troops),
                        forces::factors::holder(board, to)
                    );
                }
                _ => {}
            }
            form.offer_as(ui, small(label).truncate(), order.clone());
        }
    });
}

fn feeding(ui: &mut Ui, form: &mut Form) {
    let board = form.turn.board();
    let power = form.turn.power();
    let chains = supply::Chains::of(board, power);
    let relieving = supply::together_for_nothing(board, power);
    widgets::scrolling(ui, 270.0, |ui| {
        Grid::new("supply").spacing([10.0, 3.0]).show(ui, |ui| {
            for (corps, unpaid) in supply::hungry(board, power) {
                let at = board.position(corps);
                let risk = supply::prospects(board, corps, true);
                ui.label(words::piece(board, corps));
                ui.label(aside(board.name(at)));
                let pay = chains
                    .bill(board, at)
                    .map_or("No depot".into(), |bill| format!("Pay {}", bill.cost));
                form.offer_as(ui, small(pay), Order::Feed(corps));
                let ends_siege = risk != unpaid && !relieving.contains(&corps);
                let loss = |risk: &supply::Foraging| f64::from(risk.expected().0) / 100.0;
                let price = if ends_siege { ", no siege" } else { "" };
                let forage = small(format!("Forage: about {:.1} lost{price}", loss(&risk)));
                let about = format!(
                    "It loses a factor for each point that a d6 is over {}. {}{}",
                    risk.value,
                    sentence(&words::modifiers(board, &risk.modifiers)),
                    if ends_siege {
                        "\nIt spreads out to do so, and cannot press the siege this month."
                    } else {
                        ""
                    },
                );
                if ui.add(forage).on_hover_text(about).clicked() {
                    form.orders.push(Order::Forage(corps));
                }
                if ends_siege {
                    ui.label(aside(format!("or {:.1} lost besieging", loss(&unpaid)))).on_hover_text(
                        "What it can expect to lose if it is neither paid for nor told to spread out.",
                    );
                }
                ui.end_row();
            }
        });
    });
    widgets::footer(ui, |ui| {
        let label = prompts::label(board, form.turn.seat, &Order::Pass);
        // Those with no siege to press spread out. The question may not outlast them.
        if ui.add(widgets::plain(&label)).clicked() {
            form.orders.extend(relieving.iter().copied().map(Order::Forage));
            form.orders.extend(relieving.is_empty().then_some(Order::Pass));
        }
        ui.label(aside(format!("{} money in hand", board.the::<Treasury>(power).0)));
    });
}

fn assault(ui: &mut Ui, form: &mut Form) {
    let (board, Some(at)) = (form.turn.board(), form.turn.place()) else { return };
    let storming = board.troops_of(&siege::besiegers(board, form.turn.power(), at));
    ui.label(format!("You would go in with {}.", forces::factors::troops(storming)));
    let Province { fortress, .. } = *board.the(at);
    let stakes = if fortress > 0 {
        format!(" The defenders add {fortress} to their die, and the winner gains standing.")
    } else {
        String::new()
    };
    ui.label(aside(format!("An assault has three rounds to break the garrison.{stakes}")));
    widgets::footer(ui, |ui| form.offer(ui, widgets::plain, Order::Assault));
}

fn arrears(ui: &mut Ui, form: &mut Form) {
    let turn = form.turn;
    let board = form.turn.board();
    ui.label(prompts::question(board, turn.seat, turn.prompt));
    widgets::scrolling(ui, 300.0, |ui| {
        Grid::new("arrears").spacing([10.0, 3.0]).show(ui, |ui| {
            for (piece, at) in economy::dependants(board, turn.power()) {
                form.offer_as(ui, small("Stand down"), Order::StandDown(piece));
                ui.label(format!("{}, {}", sentence(&words::piece(board, piece)), board.name(at)));
                ui.label(aside(forces::factors::saving(board, piece)).size(14.0));
                ui.end_row();
            }
        });
    });
    widgets::footer(ui, |ui| form.offer(ui, widgets::plain, Order::Pass));
}

fn builds(ui: &mut Ui, form: &mut Form) {
    let board = form.turn.board();
    let power = form.turn.power();
    let money = board.the::<Treasury>(power).0;
    let upkeep = economy::upkeep_of_all(board, power);
    ui.label(aside(format!("Upkeep is now {upkeep} a quarter")));
    ui.label(strong(format!("{money} money in hand"), 17.0));
    ui.label(aside(
        "What you keep must feed your armies for three months. Undo takes back a purchase.",
    ));
    widgets::scrolling(ui, 265.0, |ui| {
        for nation in board.nations_of(power) {
            let reserve = board.the::<Reserve>(nation);
            let saved = board.the::<Character>(nation).traits.saves_manpower;
            let fate = if saved { "" } else { ", lost if not spent" };
            widgets::section(
                ui,
                &format!("{}: {} manpower{fate}", board.name(nation), reserve.manpower),
            );
            Grid::new(("builds", nation)).spacing([12.0, 2.0]).show(ui, |ui| {
                let prices = board.prices();
                for &Price { what, money, manpower, months } in
                    prices.filter(|it| economy::price(board, nation, it.what).is_ok())
                {
                    let ports =
                        what.needs_port().then(|| economy::dockyards(board, power, nation, what));
                    if ports.as_ref().is_some_and(Vec::is_empty) {
                        continue;
                    }
                    ui.label(sentence(&what.word().replace('_', " ")));
                    let pay = economy::pay_for(board, what);
                    let pay =
                        if pay.0 > 0 { format!(", then {pay} a quarter") } else { String::new() };
                    ui.label(aside(format!("{money} money, {manpower} manpower{pay}")));
                    if !economy::comes_in_time(board, what) {
                        ui.label(aside("Too late to serve"));
                        ui.end_row();
                        continue;
                    }
                    ui.label(aside(forces::factors::month(board.month().plus((*months).into()))));
                    let chosen = ports.as_deref();
                    let key = ui.id().with((nation, what.word()));
                    let mut port = chosen.map(|all| {
                        ui.data(|data| data.get_temp(key))
                            .filter(|it| all.contains(it))
                            .unwrap_or(all[0])
                    });
                    for count in [1, 5] {
                        form.offer_as(
                            ui,
                            small(format!("+{count}")),
                            Order::Buy { nation, what, count, port },
                        );
                    }
                    if let Some((port, all)) = port.as_mut().zip(chosen) {
                        ComboBox::from_id_salt(key).selected_text(board.name(*port)).show_ui(
                            ui,
                            |ui| {
                                all.iter().for_each(|it| {
                                    _ = ui.selectable_value(port, *it, board.name(*it))
                                })
                            },
                        );
                        ui.data_mut(|data| data.insert_temp(key, *port));
                    }
                    ui.end_row();
                }
            });
            let secret = naval::slips(board, power)
                .iter()
                .filter(|(of, _)| *of == nation)
                .map(|(_, work)| work);
            let mut queue: Vec<_> = reserve.queue.iter().chain(secret).copied().collect();
            queue.sort_by_key(|work| work.due);
            if !queue.is_empty() {
                ui.label(aside(format!("On order: {}", forces::factors::queue(board, &queue))));
            }
        }
    });
}
