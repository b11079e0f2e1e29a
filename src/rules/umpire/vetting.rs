//! Judging a letter's orders when it is posted, which may be long before their turn comes.

use crate::engine::{Ask, Board};
use crate::model::{
    BlockOrder, BlockRefusal, Corps, Errand, Flaw, HomeOf, Method, Order, PieceId, ProvinceId,
    Question, Refusal, Seat, SeatId, Sequence, Stack, Stage, Switch, require,
};
use crate::rules::fog::couriers;
use crate::rules::movement::hexes::Marchers;
use crate::rules::movement::{self, roads};
use crate::rules::triggers::offers;
use crate::rules::{leaders, marches, orders};

/// Why an order could not be carried out as things stand.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    Refused(Refusal),
    Flawed(Flaw),
    /// Nothing in this campaign ever asks for it.
    NeverAsked,
    NoBuildsNow,
    /// A side lays this many objectives.
    Objectives(usize),
}

impl From<Refusal> for Objection {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Objection {
    /// Whether it comes of play that the writer may not have heard of, or may pass before the order's turn.
    pub fn is_passing(&self) -> bool {
        use Refusal::*;
        match self {
            Self::Refused(refusal) => matches!(
                refusal,
                Engaged(_)
                    | AlreadyActed(_)
                    | Crowded(_)
                    | LeaderAlone(_)
                    | Besieged(_)
                    | OfferClosed
                    | Desk(_)
            ),
            Self::Flawed(flaw) => matches!(flaw, Flaw::Pending(_)),
            Self::NeverAsked | Self::NoBuildsNow | Self::Objectives(_) => false,
        }
    }
}

/// Whether the round has gone beyond the last stage in which armies are given their marches.
pub fn are_marches_over(board: Board) -> bool {
    use Stage::*;
    let stages = &board.global::<Sequence>().stages;
    let last = stages
        .iter()
        .rposition(|it| matches!(it.stage, CommandCards | WrittenOrders | Move | Operations));
    let now = board.global::<Stack>().0.last().map(|frame| usize::from(frame.listing.0));
    last.zip(now).is_some_and(|(last, now)| now > last)
}

/// `board` is as the seat sees it, and `convoys` are those that will have been written before this order.
/// An order that can be judged only in its turn is let through.
pub fn check(
    board: Board,
    seat: SeatId,
    order: &Order,
    convoys: &[(ProvinceId, ProvinceId)],
) -> Result<(), Objection> {
    let Seat { power, side } = *board.the(seat);
    let asked_in = |stage| board.lists(stage).then_some(()).ok_or(Objection::NeverAsked);
    let unflawed = |flaw: Option<Flaw>| flaw.map(Objection::Flawed).map_or(Ok(()), Err);
    let due = |stage| {
        asked_in(stage).and(board.is_due(stage).then_some(()).ok_or(Objection::NoBuildsNow))
    };
    let ride = |leader, to| {
        let from = orders::free_to_act(board, seat, leader)?;
        match leaders::is_envoy(board, leader) {
            true => roads::check_step(board, side, from, to),
            false => roads::check_ride(board, side, from, to),
        }
    };
    match *order {
        Order::Ride { leader, to } => {
            asked_in(Stage::CommandCards)?;
            ride(leader, to)?;
        }
        Order::March { corps, to, with } => {
            asked_in(Stage::CommandCards)?;
            let from = orders::free_to_act(board, seat, corps)?;
            orders::check_card_march(board, corps, to)?;
            if let Some(leader) = with.filter(|leader| board.place(*leader) != Some(from)) {
                ride(leader, from).map_err(|_| Refusal::LeaderElsewhere(leader))?;
            }
        }
        Order::Blocks(BlockOrder::Write { hq, errand, ref manner }) => {
            asked_in(Stage::Marches)?;
            orders::check_written(
                board,
                Ask { seat, ..Ask::of(board, power, Question::Orders) },
                order,
            )?;
            if let Errand::Move(to) = errand {
                unflawed(marches::order_flaw(board, hq, &[&manner.via[..], &[to]].concat()))?;
            }
        }
        Order::Blocks(BlockOrder::Convoy { from, to }) => {
            asked_in(Stage::Convoys)?;
            unflawed(marches::convoy_flaw(board, power, convoys, (from, to)))?;
        }
        Order::Move { ref pieces, to, forced } if board.lists(Stage::Move) => {
            orders::check_march_in_turn(board, power, pieces, to, forced)?;
        }
        Order::Blocks(BlockOrder::Raise { at, .. } | BlockOrder::Stock(at)) => {
            due(Stage::Recruiting)?;
            let is_home = board.get::<HomeOf>(at).is_some_and(|home| home.0 == power);
            require(is_home, BlockRefusal::NotHome(at))?;
        }
        Order::Blocks(BlockOrder::Combine { .. } | BlockOrder::Split { .. }) => {
            due(Stage::Recruiting)?
        }
        Order::Buy { .. } => due(Stage::Builds)?,
        Order::Send { to, ref text } => couriers::check_message(board, seat, to, text)?,
        Order::Invoke(_) | Order::InvokeFor(..) => offers::check(board, seat, order)?,
        Order::Settle(Method::Table) => {
            require(board.is_on(Switch::TableBattles), Refusal::OptionOff)?
        }
        Order::Settle(Method::Hexes) => {
            require(board.is_linked() || board.is_on(Switch::HexBattles), Refusal::OptionOff)?
        }
        Order::Declare(_) => asked_in(Stage::CommandCards).or(asked_in(Stage::Move))?,
        Order::Objectives(ref texts) if !board.fields().is_empty() => {
            let tokens = board.tables().tokens.len();
            if texts.len() != tokens {
                return Err(Objection::Objectives(tokens));
            }
        }
        Order::Plan(ref id) => {
            let table = &board.land().battle;
            let is_known = table.attacks.iter().chain(&table.defences).any(|plan| *plan.id == *id);
            require(is_known, Refusal::NoSuch("plan"))?;
        }
        _ => {}
    }
    Ok(())
}

/// Where pieces that stand together could be sent, and for each place whether the march must be forced.
pub fn reach(board: Board, pieces: &[PieceId]) -> Vec<(ProvinceId, bool)> {
    let first = pieces[0];
    let unforced = |places: Vec<ProvinceId>| places.into_iter().map(|to| (to, false)).collect();
    if board.lists(Stage::Marches) {
        return unforced(marches::routes(board, first).iter().map(roads::Road::end).collect());
    }
    if board.lists(Stage::Move) {
        let easy = movement::reach(board, pieces, false);
        let is_forced = |to| easy.iter().all(|route| route.end() != to);
        let all = movement::reach(board, pieces, true);
        return all.iter().map(|route| (route.end(), is_forced(route.end()))).collect();
    }
    if board.lists(Stage::Operations) {
        let Ok(party) = Marchers::of(board, board.power_of(first), pieces) else {
            return Vec::new();
        };
        let attacks = board.neighbours(party.at).filter(|to| orders::is_attack(board, &party, *to));
        return unforced(attacks.chain(party.reach().into_keys()).collect());
    }
    let is_open = |&to: &ProvinceId| {
        let order = match board.has::<Corps>(first) {
            true => Order::March { corps: first, to, with: None },
            false => Order::Ride { leader: first, to },
        };
        check(board, board.seat_of(first), &order, &[]).err().is_none_or(|it| it.is_passing())
    };
    unforced(orders::destinations(board, first).into_iter().filter(is_open).collect())
}
