//! A battle by dice, round by round and day by day.

use bevy::ecs::prelude::In;

use super::plans::{can_leave, seats, settle};
use super::pursuit::harry;
use super::results::InRounds;
use super::round::{ROUNDS_A_DAY, test, winner};
use super::{at_hand, bleed, hosts, relate, reserves, role_of, setting, standing};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    ATTACKER, BattleId, Clash, DEFENDER, FactorBattle, Fortunes, Incident, Order, Question,
    Refusal, Stage, Stance, Switch, Verdict, require,
};
use crate::rules::battle::{ask_both, forget, queue, settlement};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::FactorBattle, engage);
    book.question(Question::NextDay, QuestionRules { candidates, check }, obey);
}

fn engage(mut journal: Journal) {
    let (board, (id, fight)) = (journal.board(), at_hand(&journal));
    let (mut fight, (day, round)) = (fight.clone(), fight.time());
    let gone = fight.parties.iter().position(|party| standing(board, party).is_empty());
    if let Some(verdict) = fight.verdict {
        harry(&mut journal, &mut fight, verdict);
        journal.finish();
    } else if queue::await_result(&mut journal, id) {
        return;
    } else if fight.on_hexes {
        return settlement::on_hexes::<InRounds>(&mut journal);
    } else if let Some(side) = gone {
        fight.verdict = Some(Verdict::Won(1 - side));
    } else if fight.clash == Clash::Field && fight.parties[ATTACKER].plan.is_none() {
        return settle(&mut journal, id, fight);
    } else if round == ROUNDS_A_DAY {
        return nightfall(&mut journal, id, fight, day);
    } else if let Some(side) = reserves::undecided(board, id) {
        return journal.ask(seats(board, &fight)[side], Question::Round, Some(id.into()));
    } else if !try_to_withdraw(&mut journal, &mut fight) {
        fight_round(&mut journal, &mut fight, (day, round));
    }
    journal.note().put(id, fight);
}

/// If the defender's plan is to withdraw, rolls for it. Returns whether it got away.
pub(super) fn try_to_withdraw(journal: &mut Journal, fight: &mut FactorBattle) -> bool {
    let board = journal.board();
    let defender = &fight.parties[DEFENDER];
    let trying = defender.withdraws() && can_leave(board, defender);
    let Some([attacker, defender]) = hosts(board, fight).filter(|_| trying) else { return false };
    let nimble = board.is_on(Switch::CavalryWithdraws)
        && defender.is_all_cavalry()
        && !attacker.is_all_cavalry();
    let rating = defender.command.strategic.max(if nimble {
        board.land().leaders.cavalry_strategic
    } else {
        0
    });
    let unscathed = fight.time() == (1, 0);
    let ease = if unscathed { 0 } else { board.land().battle.disengaging };
    let roll = test(rating.saturating_add(ease), &mut |sides| journal.roll(sides));
    if roll.success() == Some(true) {
        fight.verdict =
            Some(if unscathed { Verdict::Evaded } else { Verdict::Drawn([false, true]) });
    }
    relate(journal, fight, Incident::Withdrawal(roll), Vec::new());
    fight.verdict.is_some()
}

fn fight_round(journal: &mut Journal, fight: &mut FactorBattle, time: (usize, usize)) {
    let board = journal.board();
    let setting = setting(board, fight);
    let hosts = hosts(board, fight).expect("both sides stand");
    for side in [ATTACKER, DEFENDER].into_iter().filter(|_| time != (1, 0)) {
        let party = &mut fight.parties[side];
        if party.plan.as_ref().is_some_and(|plan| plan.flanks) && !party.fortunes.flank {
            let roll = test(hosts[side].command.strategic, &mut |sides| journal.roll(sides));
            party.fortunes.flank = roll.success() == Some(true);
            relate(journal, fight, Incident::Flank { side, roll }, Vec::new());
        }
    }
    let levels = setting.levels(fight.parties.each_ref().map(|party| party.plan.as_deref()));
    let mut fortunes = fight.parties.each_ref().map(|party| party.fortunes);
    let mut dice = Vec::new();
    let blows = setting.exchange(&hosts, &mut fortunes, levels, time, &mut |sides| {
        dice.push(journal.roll(sides));
        dice[dice.len() - 1].clone()
    });
    let hits = [blows[DEFENDER].hits, blows[ATTACKER].hits];
    // The first two dice are in the blows. Any others are casualty dice.
    relate(journal, fight, Incident::Round(blows), dice.split_off(2));
    fight.verdict =
        winner(&fortunes, [0, 1].map(|side| hosts[side].factors() - hits[side])).map(Verdict::Won);
    for (side, party) in fight.parties.iter_mut().enumerate() {
        bleed(journal, &standing(board, party), hits[side]);
        (party.fortunes, party.ready) = (Fortunes { committed: 0, ..fortunes[side] }, false);
    }
}

fn nightfall(journal: &mut Journal, id: BattleId, mut fight: FactorBattle, day: usize) {
    let board = journal.board();
    let setting = setting(journal.board(), &fight);
    let leaving = match fight.clash {
        Clash::Assault => None,
        _ if day >= (*setting.table.most_days).into() => Some([true, false]),
        Clash::Trivial => Some([false; 2]),
        Clash::Field => {
            let Some(stances) =
                ask_both::<Stance>(journal, seats(board, &fight), Question::NextDay)
            else {
                return;
            };
            forget::<Stance>(journal);
            Some(stances.map(|stance| *stance == Stance::Withdraw))
        }
    };
    match leaving {
        None => fight.verdict = Some(Verdict::Won(DEFENDER)),
        Some([false, false]) => {
            fight.parties.iter_mut().for_each(|party| setting.rest(&mut party.fortunes));
            relate(journal, &mut fight, Incident::Night, Vec::new());
        }
        Some(leaving) => fight.verdict = Some(Verdict::Drawn(leaving)),
    }
    journal.note().put(id, fight);
}

fn candidates(_: Board, _: Ask) -> Vec<Order> {
    vec![Order::Declare(Stance::Contest), Order::Declare(Stance::Withdraw)]
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Declare(stance) = order else { return Err(ask.irrelevant()) };
    let fight = board.the::<FactorBattle>(ask.battle());
    let party = &fight.parties[role_of(board, fight, ask.seat)];
    require(*stance == Stance::Contest || can_leave(board, party), Refusal::Cornered)
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    if let Order::Declare(stance) = order {
        journal.note().put(ask.seat, stance);
    }
}
