//! Marching, sailing and attacking on the map: pick a place, hover another for the cost or the
//! chances, and click it.

use bevy_egui::egui::Ui;

use super::idle;
use crate::app::map::{Highlights, MapView, Pointer};
use crate::app::panels::battle;
use crate::app::play::controller::{self, ClickPlan};
use crate::app::play::orders::cards;
use crate::app::play::orders::standing::{self, FarMarch};
use crate::app::play::{Session, Turn};
use crate::app::theme::{ACCENT, PAPER};
use crate::app::widgets::{aside, strong};
use crate::engine::Board;
use crate::model::{Berth, Corps, Fleet, Order, Province, ProvinceId, Question, Township};
use crate::report::forces::regimes;
use crate::report::orders::operations::prompts;
use crate::report::{self, words};
use crate::rules::movement::hexes::Marchers;
use crate::rules::orders;
use crate::rules::powers::realms;

fn order(party: &Marchers, to: ProvinceId) -> Order {
    Order::Move { pieces: party.pieces.clone(), to, forced: false }
}

fn light(turn: Turn, party: &Marchers, lit: &mut Highlights) {
    let board = turn.board();
    let beside = board.the::<Province>(party.at).neighbours.iter().copied();
    let attacks = beside.filter(|to| {
        orders::is_attack(board, party, *to) && turn.allows(&order(party, *to)).is_ok()
    });
    let roads =
        party.routes().into_iter().map(|it| it.path).chain(attacks.map(|to| vec![party.at, to]));
    if party.afloat {
        let berth = |at| if board.is_sea(at) { Berth::Sea(at) } else { Berth::Port(at) };
        lit.courses = roads.map(|path| path.into_iter().map(berth).collect()).collect();
    } else {
        lit.roads = roads.collect();
        lit.reach = lit.roads.iter().filter_map(|path| path.last().copied()).collect();
    }
}

pub fn show(
    window: &mut Ui,
    board: Board,
    turn: Option<Turn>,
    session: &mut Session,
    map: &mut MapView,
) {
    let turn = turn.filter(|it| it.prompt.question == Question::Operations);
    let here = session.selection.province(board);
    let mut lit = Highlights { province: here, ..Highlights::default() };
    let party = turn.and_then(|turn| {
        session.regime_input.follow(turn, here);
        lit.idle = idle(turn).map(|it| it.0).collect();
        let party = Marchers::of(board, turn.power(), &session.regime_input.picked).ok()?;
        lit.piece = party.pieces.iter().copied().max_by_key(|it| board.strength(*it));
        light(turn, &party, &mut lit);
        Some((turn, party))
    });
    let far = party.as_ref().zip(session.regime_input.far);
    let far = far.and_then(|((_, party), to)| FarMarch::to(board, &party.pieces, to));
    let far_to = |to| far.as_ref().filter(|far| far.goal() == to);
    if let Some(turn) = turn {
        let pieces = party.as_ref().map_or(&[][..], |(_, party)| &party.pieces);
        lit.long_marches = standing::on_map(session, turn, pieces, far.as_ref());
    }
    let plan = |pointer: &Pointer, to| {
        // A click on a fleet means the fleet, unless ships are bound for its berth.
        let on_fleet = pointer.pieces.iter().any(|it| board.has::<Fleet>(*it));
        let going = party.as_ref().filter(|(_, it)| to != it.at && (it.afloat || !on_fleet));
        let Some((turn, party)) = going else { return ClickPlan::Select };
        match far_to(to).map(|far| far.halts[0]) {
            Some(halt) if halt == party.at => ClickPlan::Give(Vec::new()),
            halt => ClickPlan::to_give(*turn, order(party, halt.unwrap_or(to))),
        }
    };
    let explain = |ui: &mut Ui, at, plan: &ClickPlan| match (plan, &party) {
        (ClickPlan::Give(_), Some((_, party))) => match far_to(at) {
            Some(far) => standing::describe(ui, board, &party.pieces, &far.halts),
            None => prospects(ui, board, party, at),
        },
        _ => {
            cards::describe(ui, board, at, plan.refusal());
            for fleet in board.here::<Fleet>(at) {
                let title = regimes::title(board, fleet);
                let size = regimes::size(board, board.the(fleet));
                ui.label(words::sentence(&format!("{title}, {size}")));
            }
        }
    };
    let gesture = controller::show((window, map), &lit, plan, explain);
    let pointer = &gesture.pointer;
    let is_ashore = party.as_ref().is_some_and(|(_, party)| !party.afloat);
    let is_far = |to: &ProvinceId| is_ashore && !lit.reach.contains(to) && Some(*to) != here;
    let pointed = pointer.province.filter(|to| is_far(to) && pointer.pieces.is_empty());
    if std::mem::replace(&mut session.regime_input.far, pointed) != pointed {
        window.ctx().request_repaint();
    }
    let is_marching = pointer.clicked && matches!(gesture.plan, ClickPlan::Give(_));
    if let Some((_, party)) = party.filter(|_| is_marching) {
        standing::replace(session, board, party.pieces, pointer.province.and_then(far_to));
    }
    gesture.carry_out(turn, session);
    if let Some((turn, &first)) =
        turn.zip(gesture.pointer.pieces.first()).filter(|_| gesture.selects())
    {
        let element = |it| (board.has::<Fleet>(it), board.is_aboard(it));
        session
            .regime_input
            .pick(turn, gesture.pointer.province, |it| element(it) == element(first));
    }
}

fn prospects(ui: &mut Ui, board: Board, party: &Marchers, to: ProvinceId) {
    let assault = prompts::assault(board, &party.pieces, to);
    let is_prize = board.has::<Township>(to) && realms::owner(board, to) != Some(party.power);
    let place = words::rough_place(board, to);
    let deed = match () {
        () if assault.is_some() => format!("Attack the enemy {}", words::roughly_at(board, to)),
        () if party.afloat => format!("Sail to {place}"),
        () if is_prize => format!("Take {place}"),
        () => format!("March to {place}"),
    };
    ui.label(strong(deed, 18.0).color(ACCENT));
    ui.label(aside(regimes::about_place(board, to)));
    if let Some(lineup) = assault {
        battle::regimes::odds(ui, board, &lineup);
        ui.label(aside(report::battle::regimes::plain_forecast(board, &lineup)).color(PAPER));
    } else if let Ok(route) = party.route(to) {
        let needed = board.regimes().combat.battle_points;
        let spent = !party.afloat && party.points >= needed && party.points - route.cost < needed;
        ui.label(format!("{} of {} action points", route.cost.min(party.points), party.points));
        let is_near_enemy =
            board.neighbours(to).any(|next| board.has_enemy_of(board.side(party.power), next));
        if spent && is_near_enemy && party.pieces.iter().any(|it| board.has::<Corps>(*it)) {
            ui.label(aside(format!(
                "Too few would be left to attack a large army this month, which takes {needed}."
            )));
        }
    }
}
