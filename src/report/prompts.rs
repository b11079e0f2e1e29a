//! What a seat is being asked, and what each answer would mean.

use super::words::{self, count, list, piece, sentence};
use super::{blocks, land, politics, regimes, sea, tactics};
use crate::engine::Board;
use crate::model::*;
use crate::rules::tactics::Tableau;
use crate::rules::{battle, orders};

pub fn question(board: Board, seat: SeatId, prompt: Prompt) -> String {
    if let Some(field) = Tableau::of(board) {
        return tactics::prompts::question(&field, prompt.question);
    }
    let fight = prompt.battle().map(|id| board.the::<Battle>(id));
    let place = fight.map_or("", |battle| board.name(battle.province));
    match prompt.question {
        Question::Card if board.global::<Deck>().rider.is_some() => {
            "Now order one command, or end the card.".into()
        }
        Question::Card => "Your card: ride one leader, then order one command.".into(),
        Question::Stance => {
            format!("The enemy is before you in {place}. Contest the province, or withdraw?")
        }
        Question::Retreat => {
            let corps = prompt.subject.map_or(String::new(), |corps| {
                match board.is_on(Switch::ArmyRetreats) {
                    true => format!(
                        "The army at {}",
                        board.place(corps.into()).map_or("", |at| board.name(at))
                    ),
                    false => piece(board, corps.into()),
                }
            });
            format!("{corps} must fall back. Choose a province.")
        }
        Question::Method if board.is_on(Switch::HexBattles) => {
            format!("How is the battle of {place} to be settled?")
        }
        Question::Method => {
            format!("Settle the battle of {place} by dice, or fight it at the table?")
        }
        Question::Field => format!("You defend {place}. Choose the field."),
        Question::Works => "Each unit of your engineers can raise one work.".into(),
        Question::Objectives => {
            let tokens = list(board.tables().tokens.iter().map(u8::to_string));
            format!(
                "Lay your tokens of {tokens} points on objectives. The enemy sees them, but not their values."
            )
        }
        Question::Orders | Question::Recruit | Question::MainArmy | Question::Reward => {
            blocks::prompts::question(board, seat, prompt.question, place)
        }
        Question::Operations | Question::Union => regimes::prompts::question(board, seat),
        Question::Result | Question::Combat | Question::Fray => {
            format!("Fight the battle of {place} at the table, then enter the result.")
        }
        Question::Losses => {
            "Choose how each battered unit returns: with fewer figures, or lower morale.".into()
        }
        Question::Promotions => {
            let purse = board.get::<Aftermath>(seat).map_or(Hundredths(0), |left| left.purse);
            let cost = *board.tables().promotion.cost;
            format!("You have {} to spend. A promotion costs {cost}.", count(purse, "final point"))
        }
        question if question.is_political() => politics::prompts::question(board, question),
        question if question.is_naval() => sea::prompts::question(board, question),
        _ => land::prompts::question(board, seat, prompt),
    }
}

pub fn label(board: Board, seat: SeatId, order: &Order) -> String {
    let question = board.the::<Prompt>(seat).question;
    let tables = || board.tables();
    match order {
        Order::Pass => match question {
            Question::Works => "Build no more".into(),
            Question::Promotions => "End promotions".into(),
            Question::Card => "End card".into(),
            Question::Operations => "End turn".into(),
            Question::Union => "Stay independent".into(),
            _ if question.is_tactical() => tactics::prompts::pass(question).into(),
            _ => land::prompts::pass(question).into(),
        },
        Order::Ride { leader, to } => {
            format!("{} rides to {}", board.name(*leader), board.name(*to))
        }
        Order::March { corps, to, with } => {
            let chance = orders::orders_test(board, *corps, *with).chance();
            let with = with.map_or(String::new(), |leader| format!(" with {}", board.name(leader)));
            format!(
                "{} marches to {}{with} ({chance}% to obey)",
                piece(board, *corps),
                board.name(*to)
            )
        }
        Order::Adjourn => "Leave it in the queue".into(),
        Order::Blocks(order) => blocks::prompts::label(board, seat, order),
        Order::Regime(order) => regimes::prompts::label(board, seat, order),
        Order::Move { pieces, to, .. } if question == Question::Operations => {
            regimes::prompts::march(board, pieces, *to)
        }
        Order::Depot(at) if question == Question::Orders => {
            format!("Turn a logistics point at {} into a depot", board.name(*at))
        }
        Order::Sea(order) => sea::prompts::label(board, order),
        Order::Diplomacy(order) => {
            politics::prompts::label(board, board.the::<Seat>(seat).power, *order)
        }
        Order::Rest(1) => "Pass the month".into(),
        Order::Rest(months) => format!("Pass {months} months"),
        Order::Declare(stance) if question.is_naval() => {
            sea::prompts::stance(board, question, *stance)
        }
        Order::Declare(Stance::Contest) if question == Question::NextDay => {
            "Fight another day".into()
        }
        Order::Declare(Stance::Withdraw) if question == Question::NextDay => {
            "Leave the field".into()
        }
        Order::Declare(Stance::Contest) => "Contest".into(),
        Order::Declare(Stance::Withdraw) => "Withdraw".into(),
        Order::Retreat { to, .. } => format!("Fall back to {}", board.name(*to)),
        Order::Settle(Method::Dice) => "Settle by dice".into(),
        Order::Tactics(order) => tactics::prompts::label(board, *order),
        Order::Settle(Method::Hexes) => "Fight on screen".into(),
        Order::Settle(Method::Table) if board.is_linked() => "Use our own board".into(),
        Order::Settle(Method::Table) => "Fight at the table".into(),
        Order::Field(id) => {
            tables().field(id).map_or(String::new(), |it| format!("{}: {}", *it.name, field(it)))
        }
        Order::Build(id) => {
            tables().work(id).map_or(String::new(), |it| format!("{}: {}", *it.name, work(it)))
        }
        Order::Objectives(texts) => list(
            texts
                .iter()
                .zip(tables().tokens.iter())
                .map(|(text, points)| format!("{text} ({points})")),
        ),
        Order::Result(result) if **result == TableResult::default() => {
            "No objectives gained, and no losses".into()
        }
        Order::Result(_) => "Enter the result".into(),
        Order::TakeLoss { unit, option } => {
            format!("{} returns as {}", words::unit(board, *unit), returning(board, *unit, *option))
        }
        Order::Promote(id) => {
            let next =
                board.unit(*id).map_or("", |unit| tables().grade_name(Grade(unit.now.grade.0 + 1)));
            format!("Promote {} to {next}", words::unit(board, *id))
        }
        _ => land::prompts::label(board, order),
    }
}

/// "9 figures, Veteran".
pub fn returning(board: Board, unit: UnitId, option: LossOption) -> String {
    let after =
        board.unit(unit).and_then(|unit| battle::after_loss(board.tables(), &unit, option).ok());
    after.map_or(String::new(), |after| {
        format!("{}, {}", count(after.figures, "figure"), board.tables().grade_name(after.grade))
    })
}

/// What a field does in a battle by dice.
pub fn field(field: &Field) -> String {
    let river = format!("attacker −{} without engineers", field.river);
    effects(
        field.defence,
        (field.river > 0).then_some(river).into_iter().chain(words::going(field.going)),
    )
}

pub fn work(work: &Work) -> String {
    effects(work.defence, words::going(work.going).into_iter().map(|arm| format!("enemy {arm}")))
}

fn effects(defence: u8, others: impl Iterator<Item = String>) -> String {
    let all: Vec<_> =
        (defence > 0).then(|| format!("defender +{defence}")).into_iter().chain(others).collect();
    if all.is_empty() { "No advantage".into() } else { sentence(&all.join(", ")) }
}
