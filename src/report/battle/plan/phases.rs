//! A battle's story, as the states that its armies pass through.

use super::{Bearing, Demeanour, Phase};
use crate::engine::Board;
use crate::model::{
    ATTACKER, DEFENDER, Exchange, FactorBattle, Incident, Party, SeaBattle, Verdict,
};
use crate::report::battle::factors;
use crate::report::naval;
use crate::rules::battle::factors::ROUNDS_A_DAY;

const TIMES_OF_DAY: [&str; ROUNDS_A_DAY] = ["Morning", "Afternoon", "Evening"];

const FRESH: Bearing =
    Bearing { lost: 0, morale: None, demeanour: Demeanour::DrawnUp, has_flanked: false };

fn phase(caption: impl Into<String>, sides: [Bearing; 2], demeanour: Demeanour) -> Phase {
    Phase { caption: caption.into(), sides: sides.map(|side| Bearing { demeanour, ..side }) }
}

/// The last phase of a battle that is over. With no winner, those who leave retire in order.
fn outcome(sides: [Bearing; 2], winner: Option<usize>, leaves: [bool; 2]) -> Phase {
    let demeanour = |side: usize| match winner {
        Some(winner) if winner == side => Demeanour::Victorious,
        Some(_) => Demeanour::Routed,
        None if leaves[side] => Demeanour::Retiring,
        None => Demeanour::DrawnUp,
    };
    Phase {
        caption: "The end of the battle".into(),
        sides: [ATTACKER, DEFENDER]
            .map(|side| Bearing { demeanour: demeanour(side), ..sides[side] }),
    }
}

pub fn in_factors(board: Board, fight: &FactorBattle) -> Vec<Phase> {
    let nations = fight.parties.each_ref().map(Party::nation);
    let whole = fight.parties.each_ref().map(|party| party.fortunes.morale.0.max(1) as f32);
    let recovery = f32::from(*board.land().battle.recovery) / 100.0;
    let mut sides = [Bearing { morale: Some(1.0), ..FRESH }; 2];
    let mut phases = vec![phase("The armies are drawn up", sides, Demeanour::DrawnUp)];
    let mut rounds = 0;
    for incident in &fight.story {
        let headline = || factors::incident(board, nations, incident).0;
        match incident {
            Incident::Round(blows) => {
                for (blow, side) in blows.iter().zip([DEFENDER, ATTACKER]) {
                    sides[side].lost += blow.hits.0;
                    sides[side].morale =
                        sides[side].morale.map(|it| it - blow.shock.0 as f32 / whole[side]);
                }
                phases.push(phase(TIMES_OF_DAY[rounds % ROUNDS_A_DAY], sides, Demeanour::Engaged));
                rounds += 1;
            }
            Incident::Flank { side, roll } if roll.success() == Some(true) => {
                sides[*side].has_flanked = true;
                phases.push(phase(headline(), sides, Demeanour::Engaged));
            }
            Incident::Commit { side, lost, .. } => sides[*side].lost += lost.0,
            Incident::Night => {
                for side in &mut sides {
                    side.morale = side.morale.map(|left| left + (1.0 - left) * recovery);
                }
                phases.push(phase(headline(), sides, Demeanour::DrawnUp));
            }
            Incident::Flank { .. }
            | Incident::Withdrawal(_)
            | Incident::Call { .. }
            | Incident::Pursuit { .. }
            | Incident::Rearguard { .. }
            | Incident::CutOff { .. } => {}
        }
    }
    for ((side, party), whole) in sides.iter_mut().zip(&*fight.parties).zip(whole) {
        side.lost = party.fortunes.lost.0;
        side.morale = Some(1.0 - party.fortunes.shaken.0 as f32 / whole);
    }
    phases.extend(fight.verdict.map(|verdict| match verdict {
        Verdict::Won(winner) => outcome(sides, Some(winner), [false; 2]),
        Verdict::Drawn(leaves) => outcome(sides, None, leaves),
        Verdict::Evaded | Verdict::Sheltered => outcome(sides, None, [false, true]),
    }));
    phases
}

pub fn at_sea(board: Board, battle: &SeaBattle) -> Vec<Phase> {
    let mut sides = [FRESH; 2];
    let mut phases = vec![phase("The fleets form line", sides, Demeanour::DrawnUp)];
    for exchange in &battle.story {
        let headline = || naval::battle::exchange(board, battle, exchange).0;
        if let Exchange::Broadside(broadside) = exchange {
            let struck = 1 - broadside.side;
            let lost = sides[struck].lost + broadside.hits.0;
            sides[struck].lost = lost.min(battle.sides[struck].lost.0);
            phases.push(phase(headline(), sides, Demeanour::Engaged));
        } else if *exchange == Exchange::NextDay {
            phases.push(phase(headline(), sides, Demeanour::DrawnUp));
        }
    }
    sides.iter_mut().zip(&*battle.sides).for_each(|(side, squadron)| side.lost = squadron.lost.0);
    phases.push(outcome(sides, battle.winner, [false; 2]));
    phases
}

pub fn in_one_throw(lost: [u32; 2], winner: Option<usize>) -> Vec<Phase> {
    let after = lost.map(|lost| Bearing { lost, ..FRESH });
    vec![
        phase("The lines are drawn up", [FRESH; 2], Demeanour::DrawnUp),
        phase("They close", [FRESH; 2], Demeanour::Engaged),
        phase("The fight is at its height", after, Demeanour::Engaged),
        outcome(after, winner, [true; 2]),
    ]
}
