//! A battle between units of figures on the hex field.

use super::verdict::Fought;
use super::{at_hand, forces, units_of};
use crate::engine::{Board, Journal};
use crate::model::*;
use crate::rules::hex_field::{self, Detachment, Host};
use crate::rules::leaders;

fn host<'w>(board: Board<'w>, battle: &Battle, side: usize) -> Host<'w, UnitId> {
    let (force, tables) = (&forces(board, battle)[side], board.tables());
    let troops = units_of(board, force).into_iter().map(|unit| Detachment {
        source: unit.id,
        nation: board.nation_of(unit.id.0),
        troops: (unit.muster.arm.word(), &**tables.grades[usize::from(unit.now.grade.0)].id),
        count: unit.now.figures.0,
        present: 100,
    });
    let chiefs =
        board.leaders_in(battle.province).filter(|it| board.side_of(*it) == battle.sides[side]);
    let chiefs = chiefs.map(|it| (board.nation_of(it), board.name(it).into()));
    let commanders =
        force.iter().map(|it| (board.nation_of(*it), board.the::<Commander>(*it).name.clone()));
    let skill = leaders::inspiration(board, battle.sides[side], battle.province)
        .map_or(0, |it| it.by as u8);
    Host {
        troops: troops.collect(),
        leaders: chiefs.chain(commanders).collect(),
        skill: skill.into(),
    }
}

/// None until it has been fought out. Banners count as that share of the objective points, and the
/// winner always has more.
pub(super) fn fight(journal: &mut Journal) -> Option<Fought> {
    let (board, (_, battle)) = (journal.board(), at_hand(journal));
    let (decision, losses) =
        hex_field::contest(journal, [ATTACKER, DEFENDER].map(|side| host(board, battle, side)))?;
    let all: u32 = board.tables().tokens.iter().map(|it| u32::from(*it)).sum();
    let mut points = [ATTACKER, DEFENDER].map(|side| {
        (all * u32::from(decision.banners[side]) / u32::from(decision.armies[side].goal)).min(254)
            as u8
    });
    points[decision.winner] = points[decision.winner].max(points[1 - decision.winner] + 1);
    let losses =
        losses.into_iter().flatten().map(|(unit, lost)| (unit, Figures(lost), None)).collect();
    Some(Fought {
        own_points: Vec::new(),
        method: Method::Hexes,
        points,
        objectives: Default::default(),
        losses,
        rolls: Vec::new(),
    })
}
