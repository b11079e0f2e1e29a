//! Orders that outlast a month: to hold, and to march to a far place.

use bevy_egui::egui::{Button, Label, RichText, Sense, Ui};

use crate::app::map::LongMarch;
use crate::app::panels::selection::Selection;
use crate::app::play::{Session, Turn};
use crate::app::theme::ACCENT;
use crate::app::widgets::{self, Notice, aside, strong};
use crate::engine::{Board, StandingOrder};
use crate::model::{
    CountedIn, Intervention, Order, PieceId, PowerId, ProvinceId, Question, Seat, Viewer,
};
use crate::report::forces::{factors, regimes};
use crate::report::words;
use crate::rules::{leaders, movement, supply};

/// The tooltip lists no more of a march's months than this.
const MOST_MONTHS: usize = 6;

/// A power's orders, each with the pieces that it still binds.
pub fn of(session: &Session, board: Board, power: PowerId) -> Vec<StandingOrder> {
    let mut orders = session.game.record().header.standing_orders.clone();
    for order in &mut orders {
        order
            .pieces
            .retain(|it| board.place(*it) == Some(order.at) && board.power_of(*it) == power);
    }
    orders.retain(|order| !order.pieces.is_empty());
    orders
}

/// Takes these pieces out of any order that they are under.
fn release(session: &mut Session, pieces: &[PieceId]) {
    unbind(session.game.standing_orders(), pieces);
    session.keep();
}

fn unbind(orders: &mut Vec<StandingOrder>, pieces: &[PieceId]) {
    orders.iter_mut().for_each(|order| order.pieces.retain(|piece| !pieces.contains(piece)));
    orders.retain(|order| !order.pieces.is_empty());
}

fn give(session: &mut Session, order: StandingOrder) {
    let orders = session.game.standing_orders();
    unbind(orders, &order.pieces);
    orders.push(order);
    session.keep();
}

/// Sends one army of the person at the screen on its month's march. Returns whether there was one.
pub fn march_on(session: &mut Session) -> bool {
    let header = &session.game.record().header;
    let is_moving = |seat: &_| {
        let moves = |it: &Question| matches!(it, Question::Move | Question::Operations);
        let question = session.game.question(*seat).filter(moves);
        question.is_some() && session.game.computer_for(*seat).is_none()
    };
    let seat = session.hot_seat.eyes().seat().filter(|_| !header.standing_orders.is_empty());
    let Some(seat) = seat.filter(is_moving) else { return false };
    let view = session.game.view(Viewer::Seat(seat));
    let board = view.board();
    let orders = of(session, board, board.the::<Seat>(seat).power);
    let Some(order) = orders.into_iter().find(|order| order.round != board.round()) else {
        return false;
    };
    let StandingOrder { ref pieces, at, to, .. } = order;
    let road = to.and_then(|to| movement::long_road(board, pieces, to));
    let halt = road.map_or(at, |road| movement::halts(board, pieces, &road)[0]);
    let near = |place| Some((movement::enemy_near(board, pieces[0], place)?, place));
    let enemy = [at, halt].into_iter().find_map(near);
    let army = army(board, pieces);
    let place = words::roughly_at(board, at);
    let trouble = match enemy {
        Some((camp, near)) => {
            let by_road = if near == at { "" } else { "by its road, " };
            Some(format!("the enemy is {by_road}{}", words::roughly_at(board, camp)))
        }
        None if order.is_siege && !supply::faces_city(board, board.side_of(pieces[0]), at) => {
            Some("the siege is over".into())
        }
        None => (to.is_some() && halt == at).then(|| "its road is closed".into()),
    };
    if let Some(trouble) = trouble {
        release(session, pieces);
        session.notice =
            Some(Notice::Trouble(format!("{army} waits for orders {place}: {trouble}.")));
    } else if to == Some(halt) {
        release(session, pieces);
    } else {
        give(session, StandingOrder { at: halt, round: board.round(), ..order.clone() });
    }
    if enemy.is_none() && halt != at {
        let march = Order::Move { pieces: order.pieces, to: halt, forced: false };
        session.attempt(Intervention::Order(seat, march));
    }
    true
}

fn army(board: Board, pieces: &[PieceId]) -> String {
    words::sentence(&match board.counted_in() {
        CountedIn::Ceh => regimes::title(board, pieces[0]),
        _ => factors::column(board, &leaders::column(board, pieces)),
    })
}

/// A march to a place that is out of reach, for as long as the pointer is on it.
pub struct FarMarch {
    road: Vec<ProvinceId>,
    pub halts: Vec<ProvinceId>,
}

impl FarMarch {
    pub fn to(board: Board, pieces: &[PieceId], to: ProvinceId) -> Option<Self> {
        let road = movement::long_road(board, pieces, to)?;
        let halts = movement::halts(board, pieces, &road);
        (halts.last() == Some(&to)).then_some(Self { road, halts })
    }

    pub fn goal(&self) -> ProvinceId {
        self.road[self.road.len() - 1]
    }
}

/// The marches that a power has under way, and the one that these pieces are being offered.
pub fn on_map(
    session: &Session,
    turn: Turn,
    pieces: &[PieceId],
    far: Option<&FarMarch>,
) -> Vec<LongMarch> {
    let board = turn.board();
    let planned = far.map(|far| marked(board, pieces[0], &far.road, &far.halts, 0));
    let orders = of(session, board, turn.power());
    orders.iter().filter_map(|order| under_way(board, order)).chain(planned).collect()
}

/// After a click that marches some pieces: they are under this order, or under none.
pub fn replace(session: &mut Session, board: Board, pieces: Vec<PieceId>, far: Option<&FarMarch>) {
    let Some(far) = far else { return release(session, &pieces) };
    let to = Some(far.goal());
    let round = board.round();
    give(session, StandingOrder { pieces, at: far.halts[0], to, round, is_siege: false });
}

/// A march for the map, whose first halt is so many months from now.
fn marked(
    board: Board,
    army: PieceId,
    road: &[ProvinceId],
    halts: &[ProvinceId],
    first: u32,
) -> LongMarch {
    let name = |months| board.month().plus(months).first_day().format("%B").to_string();
    let halts = halts.iter().zip(first..).filter(|(at, _)| **at != road[0]);
    let halts = halts.map(|(at, months)| (*at, name(months))).collect();
    LongMarch { army, road: road.into(), halts }
}

/// What is left of the march that an order calls for.
fn under_way(board: Board, order: &StandingOrder) -> Option<LongMarch> {
    let road = movement::long_road(board, &order.pieces, order.to?)?;
    let goal = &road[road.len() - 1..];
    let months = movement::halts(board, &order.pieces, &road).len() - 1;
    Some(marked(board, order.pieces[0], &road, goal, months as u32))
}

/// What a march along a road would be, month by month.
pub fn describe(ui: &mut Ui, board: Board, pieces: &[PieceId], halts: &[ProvinceId]) {
    let goal = words::rough_place(board, halts[halts.len() - 1]);
    ui.label(
        strong(format!("March on {goal}: {}", words::count(halts.len(), "month")), 18.0)
            .color(ACCENT),
    );
    let side = board.side_of(pieces[0]);
    let chains = board.depot_chains().map(|_| supply::Chains::of(board, board.power_of(pieces[0])));
    for (months, &at) in (0..).zip(halts).take(MOST_MONTHS) {
        let month = factors::month(board.month().plus(months));
        let hazard = match &chains {
            _ if board.has_enemy_of(side, at) => ", where the enemy stands",
            Some(_) if supply::faces_city(board, side, at) => ", which is garrisoned",
            Some(chains) if chains.bill(board, at).is_none() => ", beyond your depots",
            _ => "",
        };
        let place = words::place_title(board, at);
        ui.label(RichText::new(format!("{month}: {place}{hazard}")).size(15.5));
    }
    ui.label(aside("It halts and asks if the enemy comes near."));
}

/// A button that takes back the order that an army is under. Returns whether there is such an order.
pub fn call_off(ui: &mut Ui, turn: Turn, at: ProvinceId, session: &mut Session) -> bool {
    let board = turn.board();
    let orders = of(session, board, turn.power());
    let Some(order) = orders.iter().find(|order| order.at == at) else { return false };
    let label = order.to.map_or("Stop holding".into(), |to| {
        format!("Call off the march on {}", words::rough_place(board, to))
    });
    if ui.add(Button::new(label).truncate()).clicked() {
        release(session, &order.pieces);
    }
    true
}

/// Has these pieces hold, or takes back the order that they are under.
pub fn button(
    ui: &mut Ui,
    turn: Turn,
    at: ProvinceId,
    pieces: Vec<PieceId>,
    session: &mut Session,
) {
    let board = turn.board();
    let is_free = !call_off(ui, turn, at, session);
    if is_free && !pieces.is_empty() && turn.prompt.question == Question::Move {
        let about = "It is not asked for orders again until the enemy comes near.";
        if ui.button("Hold here").on_hover_text(about).clicked() {
            let is_siege = supply::faces_city(board, board.side_of(pieces[0]), at);
            give(session, StandingOrder { pieces, at, to: None, round: board.round(), is_siege });
            session.selection = Selection::Nothing;
        }
    }
}

/// Each order that is in force, with a click to choose its army.
pub fn list(ui: &mut Ui, board: Board, orders: &[StandingOrder], selection: &mut Selection) {
    if !orders.is_empty() {
        widgets::section(ui, "Standing orders");
    }
    for order in orders {
        let army = army(board, &order.pieces);
        let text = match order.to {
            Some(to) => format!("{army} is bound for {}", words::rough_place(board, to)),
            None => format!("{army} holds {}", words::roughly_at(board, order.at)),
        };
        let line = Label::new(RichText::new(text).size(15.5)).sense(Sense::CLICK).truncate();
        if ui.add(line).clicked() {
            *selection = Selection::Province(order.at);
        }
        ui.add_space(-4.0);
    }
}
