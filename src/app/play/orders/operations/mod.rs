//! Ruling a regime: on the map, in the side panel, and on forms.

mod cards;
mod march;
mod panel;
mod production;
mod transfer;

use bevy_egui::egui::{Context, Rect, Ui};

pub use march::show as map;
pub use panel::show as panel;

use crate::app::panels::{self, forces};
use crate::app::play::Turn;
use crate::app::play::battle::{Form, card};
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::{
    Attack, Corps, Fitness, Fleet, Order, PieceId, Post, PowerId, ProvinceId, Question,
    RegimeBattle, RegimeOrder, Round, SeatId,
};
use crate::report::{battle, prompts, umpire};
use crate::rules::battle::regimes;
use crate::rules::forces::units;
use crate::rules::leaders;
use crate::rules::powers::realms;
use cards::CardsForm;
use production::ProductionForm;
use transfer::UnitsForm;

/// What the person at the screen has picked up, and the form that is open.
#[derive(Default)]
pub struct RegimeInput {
    /// Where `picked` were picked from.
    at: Option<ProvinceId>,
    picked: Vec<PieceId>,
    /// The place beyond their reach that was under the pointer a frame ago.
    far: Option<ProvinceId>,
    sheet: Option<(SeatId, Round, Sheet)>,
}

enum Sheet {
    Cards(CardsForm),
    Production(ProductionForm),
    Transfer(UnitsForm),
    Standings,
}

impl RegimeInput {
    /// A form stays open, as it may take several orders.
    pub fn put_down(&mut self) {
        (self.at, self.picked) = (None, Vec::new());
    }

    /// Returns whether a form was open.
    pub fn close(&mut self) -> bool {
        self.sheet.take().is_some()
    }

    fn open(&mut self, turn: Turn, sheet: Sheet) {
        self.sheet = Some((turn.seat, turn.board().round(), sheet));
    }

    /// In a newly chosen place it picks up the troops, or else the fleets.
    fn follow(&mut self, turn: Turn, at: Option<ProvinceId>) {
        if self.at != at {
            let is_troops =
                |it: &PieceId| !turn.board().has::<Fleet>(*it) && !turn.board().is_aboard(*it);
            let has_troops = at.is_some_and(|at| free(turn, at).any(|it| is_troops(&it)));
            self.pick(turn, at, |it| {
                if has_troops { is_troops(&it) } else { turn.board().has::<Fleet>(it) }
            });
        }
    }

    /// Those that have action points left and no coastal guns to drag, or else all.
    fn pick(&mut self, turn: Turn, at: Option<ProvinceId>, wanted: impl Fn(PieceId) -> bool) {
        let all: Vec<_> =
            at.into_iter().flat_map(|at| free(turn, at)).filter(|it| wanted(*it)).collect();
        let fresh: Vec<_> = all
            .iter()
            .copied()
            .filter(|it| turn.board().the::<Fitness>(*it).points.0 > 0)
            .filter(|it| !units::has_coastal_guns(turn.board(), *it))
            .collect();
        (self.at, self.picked) = (at, if fresh.is_empty() { all } else { fresh });
    }
}

/// The seat's pieces in a place that can be given orders of their own.
fn free(turn: Turn<'_>, at: ProvinceId) -> impl Iterator<Item = PieceId> {
    let board = turn.board();
    board.pieces_in(at).filter(move |it| {
        board.seat_of(*it) == turn.seat && !board.has::<Post>(*it) && !board.has::<Attack>(*it)
    })
}

/// Corps under leaders that have neither marched nor been told to attack.
fn idle(turn: Turn<'_>) -> impl Iterator<Item = (PieceId, ProvinceId)> {
    let board = turn.board();
    board.owned::<Corps>(turn.power()).filter(move |&(corps, _)| {
        turn.prompt.question == Question::Operations
            && !board.the::<Fitness>(corps).moved
            && !board.has::<Attack>(corps)
            && leaders::chief_of(board, corps).is_some()
    })
}

pub fn waiting(turn: Turn) -> Vec<ProvinceId> {
    let places: std::collections::BTreeSet<_> = idle(turn).map(|(_, at)| at).collect();
    places.into_iter().collect()
}

/// What the map opens on: the regime's corps that are near its largest army.
pub fn theatre(board: Board, power: PowerId) -> Vec<ProvinceId> {
    const NEAR: u32 = 10;
    let camps = board.owned::<Corps>(power).map(|it| it.1).filter(|at| !board.is_sea(*at));
    let main = camps.clone().max_by_key(|at| units::ceh(board, board.corps_in(*at)));
    let main = main.unwrap_or(realms::capital(board, power));
    camps.filter(|at| realms::distance(board, main, *at) <= Some(NEAR)).chain([main]).collect()
}

pub fn forms(
    ctx: &Context,
    map: Rect,
    turn: Turn,
    regime_input: &mut RegimeInput,
    entered: bool,
) -> Vec<Order> {
    let board = turn.board();
    let mut form = Form::new(turn, entered);
    regime_input.sheet.take_if(|(seat, round, _)| (*seat, *round) != (turn.seat, board.round()));
    let open = match (turn.prompt.question, regime_input.sheet.as_mut().map(|it| &mut it.2)) {
        (Question::Method, _) => {
            let title = format!(
                "The battle of {}",
                turn.place().map_or("", |at| battle::regimes::field(board, at))
            );
            card(ctx, map, turn, (&title, 640.0), |ui| method(ui, &mut form));
            false
        }
        (Question::Union, _) => {
            card(ctx, map, turn, ("Join another regime", 380.0), |ui| union(ui, &mut form));
            true
        }
        (_, Some(sheet)) => {
            let (title, width) = match sheet {
                Sheet::Cards(_) => ("Cards", 600.0),
                Sheet::Production(_) => ("Production", 640.0),
                Sheet::Transfer(_) => ("Transfer", 450.0),
                Sheet::Standings => ("Standings", 680.0),
            };
            card(ctx, map, turn, (title, width), |ui| {
                widgets::scrolling(ui, 205.0, |ui| match sheet {
                    Sheet::Cards(draft) => draft.show(ui, &mut form),
                    Sheet::Production(draft) => draft.show(ui, &mut form),
                    Sheet::Transfer(draft) => draft.show(ui, &mut form),
                    Sheet::Standings => forces::regimes::standings(ui, board),
                });
                !widgets::footer(ui, |ui| ui.add(widgets::plain("Close")).clicked())
            })
        }
        _ => false,
    };
    regime_input.sheet.take_if(|_| !open);
    form.orders
}

fn method(ui: &mut Ui, form: &mut Form) {
    let board = form.turn.board();
    let id = form.battle();
    let lineup = board.the::<RegimeBattle>(id);
    widgets::facts(ui, &umpire::conditions(board, id));
    widgets::scrolling(ui, 380.0, |ui| {
        panels::battle::regimes::sides(ui, board, lineup, |ui, side| {
            panels::battle::regimes::lines(
                ui,
                battle::regimes::orders_of_the_day(board, lineup, side),
            )
        })
    });
    ui.add_space(6.0);
    panels::battle::regimes::odds(ui, board, lineup);
    ui.label(aside(format!(
        "By dice, the attacker would win {} times in 100.",
        regimes::chance(board, lineup)
    )));
    widgets::footer(ui, |ui| form.offer_methods(ui));
}

fn union(ui: &mut Ui, form: &mut Form) {
    let turn = form.turn;
    ui.label(prompts::question(turn.board(), turn.seat, turn.prompt));
    widgets::footer(ui, |ui| {
        form.offer(ui, widgets::gold, Order::Pass);
        form.offer(ui, widgets::plain, RegimeOrder::Confirm.into());
    });
}
