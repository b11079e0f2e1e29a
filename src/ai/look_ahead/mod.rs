//! The marshal's search. It tries plans on copies of the campaign that are filled in from what its
//! seat knows, and keeps the one that does best. It knows no campaign: the rules play each trial.

mod appraisal;
mod guess;
mod plan;
mod race;
mod trial;
mod variations;

pub(super) use plan::{Plan, steer};

use rand::Rng;

use super::context::{AiContext, lots};
use super::orders::in_turn;
use super::staff::{self, Staff};
use super::{Advice, Reason};
use crate::model::{Corps, Deck, Id, Question};
use race::Race;
use trial::Trials;
use variations::Variations;

/// The rounds that a trial lasts at most. It lasts fewer, if it could not otherwise be run so many times.
const LONGEST_TRIAL: u32 = 4;
const ENOUGH_RUNS: u32 = 30;
/// More would be wasted on a position that is quick to play out.
const MOST_RUNS: u32 = 600;
/// The runs that a race has for each plan in it.
const RUNS_A_PLAN: usize = 5;
/// Each race varies the winner of the one before, and needs at least so many runs.
const RUNS_A_RACE: usize = 60;
const MOST_RACES: usize = 4;
const MOST_ANSWERS: usize = 12;
/// The choices that a scenario's rules are taken to put to a seat in one stage.
const CHOICES_A_STAGE: usize = 4;

/// Whether a question is worth a search.
pub(super) fn suits(question: Question) -> bool {
    use Question::{Card, Choice, Move, Operations, Orders};
    matches!(question, Card | Orders | Move | Operations | Choice)
}

/// The best plan that it finds. `staff` plays the trials.
pub(super) fn search(ai: &AiContext, staff: &mut Staff) -> Plan {
    let answers = answers(ai);
    let usual = Plan { answer: answers.first().cloned(), ..ai.plan.clone() };
    if answers.len() == 1 || !is_worth_it(ai) {
        return usual;
    }
    let variations = answers.is_empty().then(|| Variations::new(ai));
    let is_open = variations.as_ref().is_none_or(|it| !it.is_empty());
    let Some(mut trials) = is_open.then(|| Trials::new(ai, staff)).flatten() else { return usual };
    let usual = usual.settled(ai);
    let cards_left = ai.board.global::<Deck>().pile.len() as u64;
    let occasion =
        [ai.board.round().0.into(), Id::from(ai.seat_view.ask.seat).0.into(), cards_left];
    let mut lots = lots(ai.plan.whims, occasion);
    let runs = fit_to_allowance(ai, &mut trials, &usual);
    let mut race = Race { trials, seed: lots.next_u64() };

    let Some(variations) = variations else {
        let others = answers.into_iter().skip(1).take(MOST_ANSWERS.min(runs / RUNS_A_PLAN));
        let others = others.map(|answer| Plan { answer: Some(answer), ..usual.clone() }).collect();
        return race.winner(usual, others, runs);
    };
    let races = (runs / RUNS_A_RACE).clamp(1, MOST_RACES);
    let field = runs / races / RUNS_A_PLAN;
    let mut others: Vec<_> = variations.tempers().take(field / 2).collect();
    let mut best = usual;
    for _ in 0..races {
        for _ in 0..2 * field {
            let other = variations.of(&best, &mut lots);
            let is_new = |it: &Plan| others.len() < field && *it != best && !others.contains(it);
            others.extend(other.filter(is_new));
        }
        best = race.winner(best, std::mem::take(&mut others), runs / races);
    }
    best
}

/// Those to a question that takes one, the likeliest first.
fn answers(ai: &AiContext) -> Vec<Advice> {
    let mut answers = staff::answers(ai);
    if ai.seat_view.ask.prompt.question == Question::Choice {
        let mut others = ai.seat_view.choices();
        others.retain(|order| answers.iter().all(|it| it.order != *order));
        answers.extend(others.into_iter().map(|order| Reason::Tried.so(order)));
    }
    answers
}

fn is_worth_it(ai: &AiContext) -> bool {
    let board = ai.board;
    let ask = ai.seat_view.ask;
    match ask.prompt.question {
        // In a long war, a few months cannot show the good of a march towards a distant enemy.
        Question::Move if board.politics().is_some() => {
            let foes = in_turn::foes(ai);
            in_turn::own_armies(ai).iter().any(|army| {
                foes.iter().any(|foe| ai.roads.to(foe.at)[army.at] <= army.pace + foe.pace)
            })
        }
        // Each takes the others to write as generals do, so of many who write at once only one may not.
        Question::Orders if board.seats_of(ai.side).count() > 2 => {
            let seats: Vec<_> = board.seats_of(ai.side).collect();
            seats[board.round().0 as usize % seats.len()] == ask.seat
        }
        Question::Choice => true,
        _ => ai.is_at_war(),
    }
}

/// Sets how long a trial lasts, and returns how many the level's work allows.
fn fit_to_allowance(ai: &AiContext, trials: &mut Trials, plan: &Plan) -> usize {
    let board = ai.board;
    let ask = ai.seat_view.ask;
    let cards =
        board.owned::<Corps>(ai.power).filter(|(corps, _)| board.seat_of(*corps) == ask.seat);
    // A stage of many questions shares its work among them.
    let (questions, shortest) = match ask.prompt.question {
        Question::Card => (cards.count().max(1), 1),
        Question::Choice => (CHOICES_A_STAGE, 2),
        Question::Move => (1, 3),
        _ => (1, 2),
    };
    let rounds = ai.skill.work / questions as u32 / trials.work_in_a_round(plan);
    trials.rounds = (rounds / ENOUGH_RUNS).clamp(shortest, LONGEST_TRIAL);
    (rounds / trials.rounds).min(MOST_RUNS) as usize
}
