//! A listed battle on the players' own board. The program keeps the glory, rolls for captures and
//! takes the result.

use bevy::ecs::prelude::In;

use super::conclude;
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    ATTACKER, BoonKind, DEFENDER, FieldNews, FieldOrder, FieldRefusal, HexBattle, Method, Order,
    Question, Refusal, Spoil, require,
};
use crate::rules::hex_field::HexBoard;

pub(super) fn plugin(book: &mut Rulebook) {
    book.question(Question::Banners, QuestionRules { candidates, check }, obey);
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let [first, second] = board.the::<HexBattle>(ask.battle()).armies.each_ref().map(|it| it.goal);
    let results =
        (0..second).map(|less| [first, less]).chain((0..first).map(|less| [less, second]));
    let during = [ATTACKER, DEFENDER].into_iter().flat_map(|side| {
        let captures =
            [Spoil::Trophy, Spoil::General].map(|spoil| FieldOrder::Capture(side, spoil));
        BoonKind::ALL.map(|boon| FieldOrder::Note(side, boon)).into_iter().chain(captures)
    });
    let orders = during.chain(results.map(FieldOrder::Banners)).map(Order::from);
    orders.chain([Order::Settle(Method::Hexes)]).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let field = HexBoard::at_hand(board);
    match *order {
        Order::Settle(Method::Hexes) => Ok(()),
        Order::Tactics(FieldOrder::Note(side @ (ATTACKER | DEFENDER), boon)) => {
            field.check_boon_kind(side, boon)
        }
        Order::Tactics(FieldOrder::Capture(side @ (ATTACKER | DEFENDER), spoil)) => {
            let army = &field.hex_battle.armies[side];
            let taken = if spoil == Spoil::Trophy { army.trophies } else { army.captives };
            let all = field.stands(1 - side).filter(|it| field.bears(it.0, spoil)).count();
            require(all > taken.into(), FieldRefusal::NoSpoil(spoil))
        }
        Order::Tactics(FieldOrder::Banners(banners)) => {
            let goals = field.hex_battle.armies.each_ref().map(|it| it.goal);
            let within = banners.iter().zip(goals).all(|(won, goal)| *won <= goal);
            require(within && banners != goals, FieldRefusal::Banners(goals))
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { order, .. }): In<Answer>, mut journal: Journal) {
    let mut field = HexBoard::at_hand(journal.board());
    let journal = &mut journal;
    match order {
        Order::Tactics(FieldOrder::Note(side, boon)) => field.pay(journal, side, boon, None),
        Order::Tactics(FieldOrder::Capture(side, spoil)) => {
            _ = field.roll_for(journal, side, spoil)
        }
        Order::Tactics(FieldOrder::Banners(banners)) => {
            let victor = (0..2).find(|side| banners[*side] == field.hex_battle.armies[*side].goal);
            let decision = field.decide(Method::Table, victor, banners);
            journal.tell(FieldNews::Decided(Box::new((
                decision.clone(),
                field.hex_terrain.clone(),
                Vec::new(),
            ))));
            conclude(journal, &field, decision);
        }
        _ => {
            field
                .hex_battle
                .armies
                .iter()
                .for_each(|it| _ = journal.note().put(it.seat, Method::Hexes));
        }
    }
}
