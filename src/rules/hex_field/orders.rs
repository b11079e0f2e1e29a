//! The rules of every question on the field: which orders answer it, and what each sets in motion.

use bevy::ecs::prelude::In;

use super::HexBoard;
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Boon, Facing, FieldNews, FieldOrder, FieldRefusal, Order, Question, Refusal, Spot, Switch,
    require,
};

pub(super) fn plugin(book: &mut Rulebook) {
    for question in Question::on_the_hex_field() {
        book.question(question, QuestionRules { candidates, check }, obey);
    }
}

fn field_for(board: Board<'_>, ask: Ask) -> (HexBoard<'_>, usize) {
    let field = HexBoard::at_hand(board);
    let side = field.side_of(ask.seat).expect("only the commanders are asked");
    (field, side)
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    use FieldOrder::*;
    let (field, side) = field_for(board, ask);
    let mut hand = field.hand(side).to_vec();
    hand.dedup();
    let cards = || hand.iter().copied();
    let called = || field.stands(side).filter(|it| field.check_called(it.0).is_ok());
    let units = || called().filter(|it| field[it.0].kind().is_some());
    let turns = || units().flat_map(|(_, at)| Facing::ALL.map(|facing| Face(at, facing)));
    let mut orders: Vec<_> = match ask.prompt.question {
        Question::Militia => Spot::all().map(|at| Spend(Boon::Militia(at))).collect(),
        Question::Command => {
            let bought = cards().map(Boon::Replace).chain([Boon::Guerrillas]);
            cards().map(Play).chain(bought.map(Spend)).collect()
        }
        Question::Ambush => vec![Ambush, Spend(Boon::Guerrillas)],
        Question::Manoeuvre => {
            let free = called().filter(|it| field.check_free_to_move(it.0).is_ok());
            let moves = free.flat_map(|(id, from)| {
                let most = field.moves(id).1;
                let order = if field[id].kind().is_some() { March } else { Ride };
                Spot::all()
                    .filter(move |to| to.distance(from) <= most)
                    .map(move |to| order(from, to))
            });
            let boon = |(id, at)| {
                Spend(if field.row(id).is_some() { Boon::Heroic(at) } else { Boon::Leader(at) })
            };
            moves
                .chain(turns())
                .chain(units().map(|it| Reform(it.1)))
                .chain(field.stands(side).map(boon))
                .collect()
        }
        Question::Strike => {
            let targets = || field.stands(1 - side).filter(|it| field.stand_at(it.1) == Some(it.0));
            units()
                .flat_map(|(_, from)| targets().map(move |it| Attack(from, it.1)))
                .chain(turns())
                .collect()
        }
        Question::Receive => vec![Square, Retire, Forestall],
        Question::Bravery => vec![Spend(Boon::Bravery)],
        Question::Follow => field.advances().into_iter().map(Advance).collect(),
        Question::Scouting => vec![Rouse],
        Question::Patrol => vec![Spend(Boon::Patrol)],
        _ => Vec::new(),
    };
    orders.extend(cards().map(Discard));
    orders.retain(|it| judge(&field, side, ask, Some(*it)).is_ok());
    [Order::Pass].into_iter().chain(orders.into_iter().map(Order::from)).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let (field, side) = field_for(board, ask);
    match *order {
        Order::Pass => judge(&field, side, ask, None),
        Order::Tactics(order) => judge(&field, side, ask, Some(order)),
        _ => Err(ask.irrelevant()),
    }
}

/// None is a pass.
fn judge(
    field: &HexBoard,
    side: usize,
    ask: Ask,
    order: Option<FieldOrder>,
) -> Result<(), Refusal> {
    use {FieldOrder as O, Question as Q};
    let Some(order) = order else {
        return match ask.prompt.question {
            Q::Command | Q::Discard => require(field.hand(side).is_empty(), ask.irrelevant()),
            Q::Strike => field.check_not_held_back(None),
            Q::Follow => field.check_advance(None),
            _ => Ok(()),
        };
    };
    match (ask.prompt.question, order) {
        (Q::Command, O::Play(card)) | (Q::Discard, O::Discard(card)) => {
            field.check_held(side, card)
        }
        (_, O::Discard(card)) => {
            require(field.board.is_on(Switch::UnusableCards), Refusal::OptionOff)?;
            field.check_held(side, card)?;
            require(field.is_unusable(side, card), FieldRefusal::Usable(card))
        }
        (Q::Manoeuvre, O::March(from, to)) => field.check_move(field.own_unit(from)?, to).map(drop),
        (Q::Manoeuvre, O::Ride(from, to)) => {
            field.check_move(field.own_leader(from)?, to).map(drop)
        }
        (Q::Manoeuvre, O::Face(at, facing)) => field.check_turn(field.own_unit(at)?, facing),
        (Q::Manoeuvre, O::Reform(at)) => field.check_reform(field.own_unit(at)?),
        (Q::Strike, O::Face(at, facing)) => {
            let id = field.own_unit(at)?;
            require(field[id].doings.advanced, FieldRefusal::TooLateToTurn)?;
            field.check_turn(id, facing)
        }
        (Q::Strike, O::Attack(from, at)) => field.check_attack(from, at),
        (Q::Receive, O::Square) => {
            require(field.can_square(field.hex_attack().stands), FieldRefusal::NoSquare)
        }
        (Q::Receive, O::Retire) => {
            require(field.can_retire(field.hex_attack().stands), FieldRefusal::NoRetiring)
        }
        (Q::Receive, O::Forestall) => field.check_forestall().map(drop),
        (Q::Follow, O::Advance(to)) => field.check_advance(Some(to)),
        (Q::Ambush, O::Ambush) | (Q::Scouting, O::Rouse) => Ok(()),
        (Q::Militia, O::Spend(boon @ Boon::Militia(_)))
        | (Q::Command, O::Spend(boon @ Boon::Replace(_)))
        | (Q::Command | Q::Ambush, O::Spend(boon @ Boon::Guerrillas))
        | (Q::Manoeuvre, O::Spend(boon @ (Boon::Heroic(_) | Boon::Leader(_))))
        | (Q::Bravery, O::Spend(boon @ Boon::Bravery))
        | (Q::Patrol, O::Spend(boon @ Boon::Patrol)) => field.check_boon(side, boon).map(drop),
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let ((mut field, side), journal) = (field_for(journal.board(), ask), &mut journal);
    match (order, ask.prompt.question) {
        (Order::Tactics(order), question) => {
            carry_out(journal, &mut field, side, (question, order))
        }
        (_, Question::Militia) => journal.next_step(),
        (_, Question::Receive) => field.receive(journal, None),
        (_, Question::Bravery) => field.take_flags(journal, 0),
        (_, Question::Follow) => _ = field.beats().pop(),
        (_, Question::Scouting) => field.scout(journal),
        _ => journal.finish(),
    }
    field.write(journal);
}

fn carry_out(
    journal: &mut Journal,
    field: &mut HexBoard,
    side: usize,
    (question, order): (Question, FieldOrder),
) {
    use FieldOrder::*;
    let call_on = |field: &mut HexBoard, at| {
        let stand = if matches!(order, Ride(..)) { field.leader_at(at) } else { field.unit_at(at) };
        let id = stand.expect("it was checked");
        field.take_order(id);
        (id, field.who(id))
    };
    match order {
        March(from, to) | Ride(from, to) => {
            let (id, who) = call_on(field, from);
            field.shift(id, &field.route(id, to).expect("it was checked"));
            field.tell(journal, FieldNews::Marched { who, to });
        }
        Face(at, facing) => {
            let (id, who) = call_on(field, at);
            field[id].facing = facing;
            field.tell(journal, FieldNews::Turned { who, facing });
        }
        Reform(at) => {
            let (id, who) = call_on(field, at);
            field[id].square = false;
            field.tell(journal, FieldNews::Squared { who, formed: false });
        }
        Play(card) => field.play(journal, card),
        Discard(card) => {
            field.discard(journal, side, card);
            field.draw(journal, side, usize::from(question != Question::Discard));
        }
        Attack(from, at) => field.attack(journal, from, at),
        Square | Retire | Forestall => field.receive(journal, Some(order)),
        Advance(to) => {
            field.beats().pop();
            field.advance(journal, to);
        }
        Rouse => field.rouse(journal),
        Ambush => field.ambush(journal, side),
        Spend(boon) => field.spend(journal, side, boon),
        Note(..) | Capture(..) | Banners(_) => {}
    }
}
