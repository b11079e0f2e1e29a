//! What counts in a battle between blocks by dice, for play and for forecasts alike.

use super::blocks_of;
use crate::engine::Board;
use crate::model::*;
use crate::rules::battle::{RollOff, superiority};
use crate::rules::triggers::gauges;

/// One side, as the dice see it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Force {
    /// Blocks, by their kind's worth, by the percentage that their quality and the going leave them.
    pub strength: u64,
    /// Its best headquarters, with its rating.
    pub command: Option<(PieceId, u8)>,
    pub occupying: bool,
    pub scouting: u32,
    pub supplied: bool,
    pub surprised: bool,
    /// From the scenario's gauges.
    pub spirit: Vec<Modifier>,
}

impl Force {
    /// Headquarters that come on the field together, supplied, in fair weather. One that the viewer
    /// cannot see into is taken for a new corps.
    pub fn of(board: Board, hqs: &[PieceId], going: Going) -> Self {
        let tables = board.blocks();
        let hidden = hqs.iter().filter(|hq| board.has::<Corps>(**hq) && !board.has::<Blocks>(**hq));
        let guessed: Blocks = hidden.map(|_| tables.muster(&tables.corps[0])).sum();
        let blocks = blocks_of(board, hqs.iter().copied()) + &guessed;
        let worth = |(Block(kind, quality), count): (Block, u16)| {
            let (row, (militia, regular, elite)) = (tables.row(kind), tables.combat.quality);
            let going = match row.arm {
                Arm::Cavalry => going.cavalry,
                Arm::Artillery => going.artillery,
                _ => 100,
            };
            let parts = [*row.worth, [militia, regular, elite][quality as usize], going];
            u64::from(count) * parts.map(u64::from).iter().product::<u64>() / 100
        };
        let ratings = hqs.iter().map(|hq| (*hq, board.the::<Headquarters>(*hq).rating));
        Self {
            strength: blocks.each().map(worth).sum(),
            command: ratings.min_by_key(|(_, rating)| std::cmp::Reverse(*rating)),
            scouting: super::scouting(tables, &blocks),
            supplied: true,
            spirit: gauges::spirit(board, hqs),
            ..Self::default()
        }
    }
}

/// Both sides of a battle that has been laid out.
pub fn forces(board: Board, block_battle: &BlockBattle) -> [Force; 2] {
    let (going, day) = (block_battle.weather.going, u64::from(*board.blocks().combat.turns));
    block_battle.wings.each_ref().map(|wing| {
        let share = |army: &Contingent| {
            let late = army.arrives.map_or(0, |turn| u64::from(turn) - 1);
            Force::of(board, &army.hqs, going).strength * day.saturating_sub(late) / day
        };
        Force {
            strength: wing.armies.iter().map(share).sum(),
            command: Force::of(board, &wing.hqs().collect::<Vec<_>>(), going).command,
            occupying: wing.deployment == Deployment::Occupying,
            scouting: wing.scouting,
            supplied: wing.trains > 0,
            surprised: wing.surprised,
            spirit: wing.spirit.clone(),
        }
    })
}

/// What a side adds to its die.
pub fn modifiers(table: &CombatTable, own: &Force, enemy: &Force) -> Vec<Modifier> {
    let better = own.command.map(|(hq, rating)| Modifier {
        why: Why::Leader(hq),
        by: rating.saturating_sub(enemy.command.map_or(rating, |it| it.1)).into(),
    });
    let others = crate::model::modifiers([
        (Why::Occupying, own.occupying && !own.surprised, table.occupying.into()),
        (Why::Scouting, own.scouting > enemy.scouting && !own.occupying, table.scouting.into()),
        (Why::Surprise, enemy.surprised, table.surprise.into()),
        (Why::NoTrains, !own.supplied, -i32::from(table.no_trains)),
    ]);
    let odds = superiority(&table.odds, own.strength.into(), enemy.strength.into());
    odds.into_iter()
        .chain(better)
        .filter(|it| it.by != 0)
        .chain(others)
        .chain(own.spirit.clone())
        .collect()
}

/// A side's chance of winning, as a percentage. Ties are rolled again.
pub fn chance(table: &CombatTable, own: &Force, enemy: &Force) -> u32 {
    let lead = net(&modifiers(table, own, enemy)) - net(&modifiers(table, enemy, own));
    RollOff::chance(*table.sides, lead)
}
