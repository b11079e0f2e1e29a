//! Placing the builds of armies that go by road.

use crate::ai::context::AiContext;
use crate::ai::{Advice, Reason};
use crate::model::{BlockOrder, HomeOf, Province, Recruits};

/// All that it may, the scarcer corps first, at the home nearest to a town that it lacks.
pub fn recruit(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let left = ai.board.the::<Recruits>(ai.seat_view.ask.seat);
    let wanted = board
        .all::<Province>()
        .filter(|(at, it)| it.worth.0 > 0 && board.holder(*at) != Some(ai.side));
    let mut homes: Vec<_> =
        board.all::<HomeOf>().filter(|(_, of)| of.0 == ai.power).map(|(at, _)| at).collect();
    homes.sort_by_key(|home| wanted.clone().map(|(at, _)| ai.roads.to(at)[*home]).min());
    let mut kinds: Vec<_> = (0..).zip(&board.blocks().corps).collect();
    kinds.sort_by_key(|(_, row)| row.most.is_none());
    let mut orders = Vec::new();
    for at in homes {
        for &(corps, _) in &kinds {
            orders.extend(
                (0..left.corps).map(|_| Reason::Recruits.so(BlockOrder::Raise { corps, at })),
            );
        }
        orders.extend((0..left.points).map(|_| Reason::Baggage.so(BlockOrder::Stock(at))));
    }
    orders
}
