//! The build: a corps and a logistics point for each build area held, placed at home.

use bevy::ecs::prelude::In;

use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Block, BlockNews, BlockOrder, BlockRefusal, Blocks, Headquarters, HomeOf, Order, Owner, Power,
    PowerId, ProvinceId, Quality, Question, Recruits, Refusal, Seat, Stage, require,
};
use crate::rules::forces::{self, headquarters};
use crate::rules::powers;
use crate::rules::supply::stores::{limit, restock, stock};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Recruiting, recruit);
    book.question(Question::Recruit, QuestionRules { candidates, check }, obey);
}

fn recruit(mut journal: Journal) {
    let board = journal.board();
    if journal.frame().step == 0 {
        for power in board.ids::<Power>() {
            let home = homes(board, power).next();
            if home.is_some() || headquarters::commands(board, power).next().is_some() {
                let builds = powers::income(board, power).0;
                journal.note().put(
                    board.seat_for(power),
                    Recruits { corps: builds, points: builds, raised: Vec::new() },
                );
            }
            // An army's headquarters that has lost all its troops takes the field again.
            let retired = board.all::<Headquarters>().filter(|(id, it)| {
                it.of_army && board.power_of(*id) == power && board.place(*id).is_none()
            });
            for ((hq, _), at) in retired.zip(home) {
                headquarters::form(&mut journal, hq, at, Blocks::default());
            }
        }
        return journal.next_step();
    }
    if board.ids::<Recruits>().next().is_none() {
        journal.finish();
    }
    for seat in board.ids::<Recruits>() {
        journal.ask_power(board.the::<Seat>(seat).power, Question::Recruit);
    }
}

/// Those that a power holds, with no enemy in them.
fn homes(board: Board<'_>, power: PowerId) -> impl Iterator<Item = ProvinceId> {
    let own = board.all::<HomeOf>().filter(move |(_, of)| of.0 == power).map(|(at, _)| at);
    own.filter(move |at| {
        board.get(*at) == Some(&Owner(power)) && !board.has_enemy_of(board.side(power), *at)
    })
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let mut orders = Vec::new();
    for at in homes(board, ask.power()) {
        orders.extend(
            (0..board.blocks().corps.len() as u8).map(|corps| BlockOrder::Raise { corps, at }),
        );
        orders.push(BlockOrder::Stock(at));
    }
    for (hq, _) in headquarters::commands(board, ask.power()) {
        for (Block(kind, _), _) in
            forces::blocks_of(board, [hq]).each().filter(|it| it.0.1 == Quality::Regular)
        {
            orders.extend([BlockOrder::Combine { hq, kind }, BlockOrder::Split { hq, kind }]);
        }
    }
    orders.extend(headquarters::samples(board, ask.power()));
    orders.into_iter().map(Order::from).chain([Order::Pass]).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let power = ask.power();
    let left = board.the::<Recruits>(ask.seat);
    let at_home =
        |at| require(homes(board, power).any(|home| home == at), BlockRefusal::NotHome(at));
    match *order {
        Order::Pass => Ok(()),
        Order::Blocks(BlockOrder::Raise { corps, at }) => {
            let row =
                board.blocks().corps.get(usize::from(corps)).ok_or(Refusal::NoSuch("corps"))?;
            require(left.corps > 0, BlockRefusal::NoCorpsLeft)?;
            let raised = left.raised.iter().filter(|it| **it == corps).count();
            if let Some(most) = row.most.filter(|most| raised >= usize::from(*most)) {
                return Err(BlockRefusal::RaisedEnough { corps, most }.into());
            }
            require(
                headquarters::spare_headquarters(board, power, corps).next().is_some(),
                BlockRefusal::NoHeadquartersLeft,
            )?;
            at_home(at)?;
            require(headquarters::berth(board, row, at).is_some(), BlockRefusal::NoHarbour(at))
        }
        Order::Blocks(BlockOrder::Stock(at)) => {
            require(left.points > 0, BlockRefusal::NoPointsLeft)?;
            at_home(at)?;
            require(
                stock(board, power, at).points < limit(board, power, at),
                BlockRefusal::Full(at),
            )
        }
        Order::Blocks(
            ref order @ (BlockOrder::Assign { .. }
            | BlockOrder::Combine { .. }
            | BlockOrder::Split { .. }),
        ) => headquarters::check(board, power, order),
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let board = journal.board();
    let seat = ask.seat;
    let power = ask.power();
    match order {
        Order::Blocks(BlockOrder::Raise { corps, at }) => {
            let hq = headquarters::spare_headquarters(board, power, corps)
                .next()
                .expect("it was checked");
            headquarters::enlist(&mut journal, hq, corps, at);
            journal.amend::<Recruits>(seat, |left| {
                left.corps -= 1;
                left.raised.push(corps);
            });
        }
        Order::Blocks(BlockOrder::Stock(at)) => {
            journal.tell(BlockNews::Stocked { power, at });
            restock(&mut journal, power, at, |stock| stock.points += 1);
            journal.amend::<Recruits>(seat, |left| left.points -= 1);
        }
        Order::Blocks(order) => headquarters::obey(&mut journal, seat, order),
        _ => _ = journal.note().remove::<Recruits>(seat),
    }
}
