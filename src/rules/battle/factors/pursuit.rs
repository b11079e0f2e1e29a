//! What it costs to leave the field: to the pursuit, for want of a road home, or as a rearguard.

use super::{bleed, hosts, relate, setting, stakes, standing};
use crate::engine::{Board, Journal};
use crate::model::{BattleTable, Clash, DEFENDER, FactorBattle, Factors, Incident, Verdict};
use crate::rules::supply::Chains;

/// To the nearest factor.
fn share(factors: Factors, percent: u8) -> Factors {
    Factors((factors * percent.into()).0.saturating_add(50) / 100)
}

/// What an army of so many loses by refusing battle.
pub fn rearguard(board: Board, factors: Factors) -> Factors {
    share(factors, board.land().battle.rearguard)
}

/// The standing that an army of so many corps loses by refusing battle.
pub fn disgrace(table: &BattleTable, corps: usize) -> u8 {
    (u32::from(stakes(table, corps)) * u32::from(table.flight) / 100) as u8
}

/// Whether the defender planned to withdraw, and has.
pub(super) fn has_fled(fight: &FactorBattle, verdict: Verdict) -> bool {
    fight.parties[DEFENDER].withdraws()
        && matches!(verdict, Verdict::Evaded | Verdict::Drawn([false, true]))
}

/// Takes the losses of the side that gives up a field battle fought by dice.
pub(super) fn harry(journal: &mut Journal, fight: &mut FactorBattle, verdict: Verdict) {
    let board = journal.board();
    let by_dice = fight.clash == Clash::Field && !fight.at_table;
    let Some(hosts) = hosts(board, fight).filter(|_| by_dice) else { return };
    let (side, hits) = match verdict {
        Verdict::Won(won) => {
            let beaten = hosts[1 - won].factors();
            let die = &mut |sides| journal.roll(sides);
            let Some((roll, hits)) = setting(board, fight).pursue(&hosts[won], beaten, die) else {
                return;
            };
            relate(journal, fight, Incident::Pursuit { roll, hits }, Vec::new());
            (1 - won, hits + round_up(journal, fight, 1 - won, beaten - hits))
        }
        _ if has_fled(fight, verdict) => {
            let hits = rearguard(board, hosts[DEFENDER].factors());
            if hits.0 > 0 {
                relate(journal, fight, Incident::Rearguard { hits }, Vec::new());
            }
            (DEFENDER, hits)
        }
        _ => return,
    };
    let party = &mut fight.parties[side];
    party.fortunes.lost = party.fortunes.lost + hits;
    bleed(journal, &standing(board, party), hits);
}

/// Returns what a broken army loses besides, if no line of supply reaches the field.
fn round_up(
    journal: &mut Journal,
    fight: &mut FactorBattle,
    side: usize,
    left: Factors,
) -> Factors {
    let board = journal.board();
    let hits = share(left, board.land().battle.cut_off);
    if hits.0 == 0 || Chains::of(board, fight.parties[side].power).reaches(board, fight.province) {
        return Factors(0);
    }
    relate(journal, fight, Incident::CutOff { hits }, Vec::new());
    hits
}
