//! A battle between blocks, by dice, at the table or on the hex field, and what follows from any.

mod deployment;
mod odds;
mod reward;

pub use odds::forces;

use super::on_hexes::{HexOutcome, MapArmy};
use super::settlement::{self, BattleRules};
use super::{RoadBattle, RollOff, at_hand, forget};
use crate::engine::{Ask, Board, Journal, Rulebook};
use crate::model::{
    ATTACKER, BattleId, BlockBattle, BlockBattleReport, BlockNews, BlockOrder, BlockRefusal,
    BlockResult, Blocks, Contingent, Corps, DEFENDER, DecisiveTable, Headquarters, Laurels, Method,
    Order, PieceId, Question, Refusal, Retiring, Roll, Stage, Wing, net, require,
};
use crate::rules::forces::{TroopKind, headquarters};
use crate::rules::{self, moments};

pub(super) const RULES: RoadBattle = RoadBattle {
    no_trains: |board| board.blocks().combat.no_trains,
    course: &[
        Stage::DeployBlocks,
        Stage::Method,
        Stage::BlockBattle,
        Stage::Retreat,
        Stage::Reward,
        Stage::Close,
        Stage::PendingTriggers,
    ],
    may_be_drawn: false,
    chance: odds::chance,
    forecast: odds::forecast,
};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::BlockBattle, settlement::fight::<BetweenBlocks>);
    settlement::register::<BetweenBlocks>(book);
    deployment::plugin(book);
    reward::plugin(book);
}

/// By the winner's losses and the loser's, and the blocks that the loser had.
pub fn is_decisive(table: &DecisiveTable, (winner, loser): (u32, u32), had: u32) -> bool {
    loser * 100 >= had * u32::from(table.percent)
        || (loser >= winner * u32::from(table.times) && loser >= table.at_least.into())
}

struct BetweenBlocks;

impl BattleRules for BetweenBlocks {
    const RESULT: Question = Question::Combat;

    fn by_dice(journal: &mut Journal) {
        forget::<Method>(journal);
        let (board, (id, _)) = (journal.board(), at_hand(journal));
        let table = &board.blocks().combat;
        let block_battle = board.the::<BlockBattle>(id);
        let forces = forces(board, block_battle);
        let added = [ATTACKER, DEFENDER]
            .map(|side| odds::modifiers(table, &forces[side], &forces[1 - side]));
        let dice = RollOff::roll(journal, *table.sides, added);
        let winner = dice.winner;
        let losses = dice.tolls(&table.margins).into_iter().flat_map(|(side, percent)| {
            let total = rules::forces::blocks_of(board, block_battle.wings[side].hqs()).total();
            let count = (total * percent + 50) / 100;
            rules::forces::casualties(
                block_battle.wings[side]
                    .hqs()
                    .map(|hq| (hq, rules::forces::blocks_of(board, [hq])))
                    .collect(),
                if side == winner { count.min(total - 1) } else { count.max(1) },
            )
        });
        deliver(
            journal,
            Method::Dice,
            BlockResult { winner, losses: losses.collect(), is_drawn: false },
            dice.rolls,
        );
    }

    /// An army that comes late counts for its share of the day, as it does by dice. A general's rating
    /// and his baggage are cards in his hand.
    fn hosts(board: Board, id: BattleId) -> [MapArmy; 2] {
        let tables = board.blocks();
        let day = u32::from(*tables.combat.turns);
        let share = |army: &Contingent| {
            100 * day.saturating_sub(army.arrives.map_or(0, |turn| u32::from(turn) - 1)) / day
        };
        board.the::<BlockBattle>(id).wings.each_ref().map(|wing| {
            let corps = wing.armies.iter().flat_map(|it| it.hqs.iter().map(|hq| (*hq, share(it))));
            let best = wing.hqs().map(|hq| board.the::<Headquarters>(hq).rating).max().unwrap_or(0);
            let skill =
                best.saturating_sub(*tables.headquarters.army_rating) + u8::from(wing.trains > 0);
            MapArmy::new(board, corps, wing.hqs(), i32::from(skill) + net(&wing.spirit))
        })
    }

    fn from_hexes(journal: &mut Journal, HexOutcome { decision, losses }: HexOutcome) {
        let losses = losses.into_iter().flatten().filter_map(|(hq, item, lost)| match item {
            TroopKind::Block(block) => Some((hq, Blocks::of(block, lost as u16))),
            _ => None,
        });
        let result =
            BlockResult { winner: decision.winner, losses: losses.collect(), is_drawn: false };
        deliver(journal, Method::Hexes, result, Vec::new());
    }

    fn sample_results() -> Vec<Order> {
        let won_by =
            |winner| BlockOrder::Result(BlockResult { winner, ..BlockResult::default() }).into();
        vec![won_by(ATTACKER), won_by(DEFENDER)]
    }

    fn check_result(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
        let Order::Blocks(BlockOrder::Result(result)) = order else { return Err(ask.irrelevant()) };
        let wings = &board.the::<BlockBattle>(ask.battle()).wings;
        let winners = wings.get(result.winner).ok_or(Refusal::NoSuch("side"))?.hqs();
        for &(hq, _) in &result.losses {
            require(
                wings.iter().flat_map(Wing::hqs).any(|it| it == hq),
                BlockRefusal::NotEngaged(hq),
            )?;
            require(
                rules::forces::blocks_of(board, [hq]).includes(&lost_by(result, [hq].into_iter())),
                BlockRefusal::NoSuchBlocks(hq),
            )?;
        }
        require(
            lost_by(result, winners.clone()) != rules::forces::blocks_of(board, winners),
            BlockRefusal::WinnerWipedOut,
        )
    }

    fn from_table(journal: &mut Journal, order: Order) {
        if let Order::Blocks(BlockOrder::Result(result)) = order {
            deliver(journal, Method::Table, result, Vec::new());
        }
    }
}

fn lost_by(result: &BlockResult, hqs: impl Iterator<Item = PieceId> + Clone) -> Blocks {
    let own = result.losses.iter().filter(|(hq, _)| hqs.clone().any(|it| it == *hq));
    own.map(|(_, lost)| lost.clone()).sum()
}

fn deliver(journal: &mut Journal, method: Method, result: BlockResult, rolls: Vec<Roll>) {
    let (board, (id, _)) = (journal.board(), at_hand(journal));
    let block_battle = board.the::<BlockBattle>(id);
    let winner = result.winner;
    let engaged =
        block_battle.wings.each_ref().map(|wing| rules::forces::blocks_of(board, wing.hqs()));
    let lost = block_battle.wings.each_ref().map(|wing| lost_by(&result, wing.hqs()));
    let tolls = (lost[winner].total(), lost[1 - winner].total());
    let is_drawn = result.is_drawn;
    let decisive = !is_drawn
        && is_decisive(&board.blocks().combat.decisive, tolls, engaged[1 - winner].total());
    let combat = BlockBattleReport {
        block_battle: block_battle.clone(),
        method,
        winner,
        engaged,
        lost,
        decisive,
        is_drawn,
    };
    let event = journal.tell(BlockNews::Fought(combat.into())).rolled(rolls);
    if decisive {
        event.put(board.seat_for(block_battle.wings[winner].power), Laurels);
    }
    let left = block_battle.wings.each_ref().map(|wing| {
        let survivors =
            |hq| (hq, rules::forces::blocks_of(board, [hq]) - &lost_by(&result, [hq].into_iter()));
        let left: Vec<_> = wing.hqs().filter(|hq| board.has::<Corps>(*hq)).map(survivors).collect();
        left.iter().for_each(|(hq, blocks)| headquarters::man(journal, *hq, blocks.clone()));
        left
    });
    for (side, left) in left.into_iter().enumerate() {
        for hq in rules::forces::rally(journal, left).into_iter().filter(|_| side != winner) {
            journal.note().put(hq, Retiring::Beaten);
        }
    }
    let powers = block_battle.wings.each_ref().map(|wing| wing.power);
    let corps = block_battle.wings.iter().flat_map(Wing::hqs);
    let corps = corps.map(|hq| (hq, lost_by(&result, [hq].into_iter()).total()));
    let victor = (!is_drawn).then_some(winner);
    moments::announce_battle(journal, block_battle.province, (powers, victor), corps);
    journal.finish();
}
