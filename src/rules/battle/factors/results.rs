//! A result that comes back from the table or the hex field.

use super::{at_hand, hosts, take_losses};
use crate::engine::{Ask, Board, Journal};
use crate::model::{
    ATTACKER, BattleId, DEFENDER, FactorBattle, Factors, FieldResult, Order, Question, Refusal,
    TableBattle, Troops, Verdict, net, require,
};
use crate::rules::battle::on_hexes::{HexOutcome, MapArmy};
use crate::rules::battle::settlement::BattleRules;
use crate::rules::forces::TroopKind;

pub(super) struct InRounds;

impl BattleRules for InRounds {
    const RESULT: Question = Question::Outcome;

    /// Both sides are asked for their plans afresh.
    fn by_dice(journal: &mut Journal) {
        let fight = FactorBattle { at_table: false, ..at_hand(journal).1.clone() };
        leave_table(journal, fight);
    }

    /// A better general's tactical rating is cards in his hand.
    fn hosts(board: Board, id: BattleId) -> [MapArmy; 2] {
        let fight = board.the::<FactorBattle>(id);
        let armies = hosts(board, fight).expect("both sides stand");
        [ATTACKER, DEFENDER].map(|side| {
            let party = &fight.parties[side];
            let own = &armies[side];
            let enemy = &armies[1 - side];
            let better = own.command.tactical.saturating_sub(enemy.command.tactical);
            let corps = party.pieces.iter().map(|it| (*it, 100));
            MapArmy::new(board, corps, party.leader, i32::from(better) + net(&own.spirit))
        })
    }

    fn from_hexes(journal: &mut Journal, HexOutcome { decision, losses }: HexOutcome) {
        let troops = |(_, item, lost)| match item {
            TroopKind::Troops(kind) => Troops::of(kind, Factors(lost)),
            _ => Troops::default(),
        };
        let losses = losses.map(|side| side.into_iter().map(troops).sum());
        enter(journal, FieldResult { winner: Some(decision.winner), losses });
    }

    fn sample_results() -> Vec<Order> {
        let won_by =
            |winner| Order::Outcome(FieldResult { winner, ..FieldResult::default() }.into());
        [Some(ATTACKER), Some(DEFENDER), None].map(won_by).into()
    }

    fn check_result(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
        let Order::Outcome(result) = order else { return Err(ask.irrelevant()) };
        require(result.winner.is_none_or(|side| side <= DEFENDER), Refusal::NoSuch("side"))?;
        for (side, party) in board.the::<FactorBattle>(ask.battle()).parties.iter().enumerate() {
            let present = board.troops_of(&party.pieces);
            let lost = result.losses[side];
            require((lost - present).is_empty(), Refusal::LostMoreThan(party.power, present))?;
            require(
                lost != present || result.winner == Some(1 - side),
                Refusal::NobodyLeft(party.power),
            )?;
        }
        Ok(())
    }

    fn from_table(journal: &mut Journal, order: Order) {
        if let Order::Outcome(result) = order {
            enter(journal, *result);
        }
    }
}

fn enter(journal: &mut Journal, result: FieldResult) {
    let mut fight = at_hand(journal).1.clone();
    fight.verdict = Some(result.winner.map_or(Verdict::Drawn([true, false]), Verdict::Won));
    for (party, lost) in fight.parties.iter_mut().zip(result.losses) {
        party.fortunes.lost = lost.total();
        take_losses(journal, &party.pieces, lost);
    }
    leave_table(journal, fight);
}

fn leave_table(journal: &mut Journal, mut fight: FactorBattle) {
    let (id, _) = at_hand(journal);
    fight.parties.iter_mut().for_each(|party| party.plan = None);
    journal.note().put(id, fight).remove::<TableBattle>(id);
}
