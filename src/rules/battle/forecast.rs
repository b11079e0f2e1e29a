//! The odds of a battle by dice, from only what the asker can see.

use super::contact::encounter;
use super::dice::{by_margin, modifiers};
use super::verdict::winner;
use super::{engineers, forces, units_of};
use crate::engine::Board;
use crate::model::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub battle: Battle,
    /// The asking side's chance of winning, as a percentage.
    pub wins: u32,
    /// The figures that it can expect to lose.
    pub loses: Figures,
    /// Hidden enemy corps were each taken to be as strong as one of the asker's own.
    pub estimated: bool,
}

/// A side's prospects in a province, were this corps to join it there.
///
/// Until the ground is settled, a defender is taken to choose the field and works that suit it
/// best, and a meeting to fall on any field alike. Weather not yet rolled is left out.
pub fn forecast(
    board: Board,
    side: SideId,
    province: ProvinceId,
    joining: Option<PieceId>,
    attached: Option<PieceId>,
) -> Option<Forecast> {
    let known = board.all::<Battle>().find(|(_, battle)| battle.province == province);
    let battle = known.map(|(_, battle)| *battle).or_else(|| encounter(board, side, province))?;
    let own = battle.sides.iter().position(|other| *other == side)?;
    let mut forces = forces(board, &battle);
    forces[own].extend(joining);
    let stand_ins = forces[own].clone();
    let mut estimated = false;
    for (corps, stand_in) in forces[1 - own].iter_mut().zip(stand_ins.iter().cycle()) {
        if board.figures(*corps).is_none() {
            (*corps, estimated) = (*stand_in, true);
        }
    }
    let units = forces.map(|force| units_of(board, &force));
    let present = crate::rules::leaders::inspiration(board, side, province).map_or(0, |m| m.by);
    let arriving = attached.map_or(0, |leader| board.the::<Bonus>(leader).battle.into());
    let extra = (arriving - present).max(0) * if own == ATTACKER { 1 } else { -1 };
    let lead = |ground: &Ground| {
        let [attacker, defender] = modifiers(board, &battle, ground, &units);
        net(&attacker) - net(&defender) + extra
    };

    let settled = known.and_then(|(id, _)| board.get::<Ground>(id));
    let fields = board.tables().fields.iter();
    let fields = fields.map(|field| Ground { field: Some(field.clone()), ..Ground::default() });
    let leads: Vec<i32> = match settled.filter(|ground| ground.field.is_some()) {
        Some(ground) => vec![lead(ground)],
        None if battle.meeting => fields.map(|ground| lead(&ground)).collect(),
        None => {
            let dug_in = fields.map(|ground| lead(&best_works(board, ground, &units, &lead)));
            dug_in.min().into_iter().collect()
        }
    };

    let tables = board.tables();
    let faces = 1..=i32::from(*tables.dice.sides);
    let mut cases = 0;
    let mut wins = 0;
    let mut rates = 0;
    for lead in leads {
        for swing in faces.clone().flat_map(|a| faces.clone().map(move |d| a - d)) {
            let (points, losses) = by_margin(tables, lead + swing);
            cases += 1;
            wins += u64::from(winner(&battle, points) == Some(own));
            rates += u64::from(losses[own]);
        }
    }
    let figures = u64::from(units[own].iter().map(|unit| unit.now.figures).sum::<Figures>().0);
    let luck: u64 = tables.dice.luck.iter().map(|face| u64::from(*face)).sum();
    let loses = Hundredths::ratio(
        figures * rates * luck,
        cases * tables.dice.luck.len() as u64 * 1_000_000,
    );
    Some(Forecast {
        battle,
        wins: Hundredths::ratio(wins, cases).0,
        loses: Figures(loses.0),
        estimated,
    })
}

fn best_works(
    board: Board,
    mut ground: Ground,
    units: &[Vec<Unit>; 2],
    lead: &impl Fn(&Ground) -> i32,
) -> Ground {
    for _ in 0..engineers(&units[DEFENDER]) {
        let unbuilt = board.tables().works.iter().filter(|work| !ground.works.contains(work));
        let with = |work| Ground { works: [&ground.works[..], &[work]].concat(), ..ground.clone() };
        ground = unbuilt.cloned().map(with).min_by_key(lead).unwrap_or_else(|| ground.clone());
    }
    ground
}
