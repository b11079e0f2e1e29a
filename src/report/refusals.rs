//! Refusals as sentences, for the command line and for tooltips alike.

use super::orders::written::refusals;
use super::orders::{in_turn, operations};
use super::words::{self, count, piece, sentence};
use crate::engine::{Board, PlayError};
use crate::model::{Prompt, Question, Refusal, Switch, UnitId};

pub fn of_play(board: Board, error: &PlayError) -> String {
    match error {
        PlayError::Refused(refusal) => reason(board, refusal),
        other => sentence(&other.to_string()),
    }
}

pub fn reason(board: Board, refusal: &Refusal) -> String {
    use Refusal::*;
    let unit = |id: &UnitId| words::unit(board, *id);
    sentence(&match refusal {
        GameOver => "the campaign is over".into(),
        NotAsked(seat) => {
            let waiting = words::list(board.ids::<Prompt>().map(|seat| board.name(seat)));
            format!("{} has nothing to decide; the game waits for {waiting}", board.name(*seat))
        }
        Irrelevant(question) => format!("that order does not fit now; {}", wanted(*question)),
        Politics(refusal) => super::diplomacy::refusals::reason(board, refusal),
        Blocks(refusal) => refusals::reason(board, refusal),
        Regime(refusal) => operations::refusals::reason(board, refusal),
        Tactics(refusal) => super::hex_field::refusals::reason(board, *refusal),
        Desk(refusal) => super::umpire::refusals::reason(board, refusal),
        OptionOff => "that takes an option which is off in this game".into(),
        NoSuch(what) => format!("there is no such {what}"),
        NotYours(id) => {
            format!("{} takes orders from {}", piece(board, *id), board.name(board.seat_of(*id)))
        }
        OffMap(id) => format!("{} is no longer on the map", piece(board, *id)),
        AlreadyActed(id) => format!("{} has already acted this round", piece(board, *id)),
        Engaged(id) => format!("{} is committed to a battle", piece(board, *id)),
        NotAdjacent { from, to } => {
            format!("{} does not border {}", board.name(*to), board.name(*from))
        }
        Closed(province) => format!("{} is the other side’s entry area", board.name(*province)),
        OthersFighting(province) => {
            format!("two other sides are fighting in {}", board.name(*province))
        }
        OneLeaderACard => "only one leader may act on a card".into(),
        LeaderAlone(province) => {
            format!("a leader cannot ride alone among the enemy in {}", board.name(*province))
        }
        LeaderElsewhere(leader) => format!("{} is not with that command", board.name(*leader)),
        NotRetiring(id) => {
            format!("{} is not the command that must fall back now", piece(board, *id))
        }
        NoRetreatThere(province) => {
            let open = if board.is_on(Switch::ArmyRetreats) {
                "an open road back"
            } else {
                "a friendly neighbour clear of the enemy"
            };
            format!("{} is not {open}", board.name(*province))
        }
        AlreadyBuilt => "that work is already built".into(),
        ObjectiveCount(tokens) => {
            format!("name {}, one for each token", count(tokens, "objective"))
        }
        ObjectiveText { longest } => {
            format!("an objective is 1 to {longest} characters, with no semicolon")
        }
        ObjectiveRepeated => "each token needs an objective of its own".into(),
        NotInBattle(id) => format!("{} is not in this battle", unit(id)),
        ListedTwice(id) => format!("{} is listed twice", unit(id)),
        TooManyLost { unit: id, present } => {
            format!("{} has only {}", unit(id), count(present, "figure"))
        }
        NoLossToTake(id) => format!("{} has no loss for you to settle", unit(id)),
        FiguresOnly(id) => {
            format!("{} is of an arm that must take its losses in figures", unit(id))
        }
        NoGradeLeft(id) => format!("{} has no morale grade left to drop", unit(id)),
        AlreadyPromoted(id) => format!("{} has had its one promotion for this battle", unit(id)),
        AtCeiling(id) => {
            let tables = board.tables();
            let ceiling = tables
                .grade(&tables.promotion.ceiling)
                .map_or("", |grade| tables.grade_name(grade));
            format!("{} cannot be promoted above {ceiling}", unit(id))
        }
        CannotAfford { cost, purse } => {
            format!("a promotion costs {cost} points, and {purse} are left")
        }
        _ => in_turn::refusals::reason(board, refusal),
    })
}

fn wanted(question: Question) -> &'static str {
    match question {
        Question::Card => "ride a leader, march a command or pass",
        Question::Stance => "contest or withdraw",
        Question::Retreat => "choose where to retreat",
        Question::Method => "choose how to settle the battle",
        Question::Field => "choose a field",
        Question::Works => "build a work or pass",
        Question::Objectives => "set the objectives",
        Question::Result => "enter the result, or choose dice",
        Question::Losses => "take a unit’s loss in figures or morale",
        Question::Promotions => "promote a unit or pass",
        Question::SetUp => "place, transfer, raise, depot, abandon or pass",
        Question::Reinforce => "transfer from the reserve, raise a corps, place a leader or pass",
        Question::Precedence => "pick your turn",
        Question::Move => "move, transfer, depot, abandon or pass",
        Question::Supply => "feed, forage or pass",
        Question::Plan => "choose a plan",
        Question::Round => "call, commit or pass",
        Question::NextDay => "contest another day, or withdraw",
        Question::Outcome => "enter the outcome, or choose dice",
        Question::Assault => "assault or pass",
        Question::Arrears => "stand-down or pass",
        Question::Builds => "buy or pass",
        Question::Sail => "sail, embark, move ships, give standing orders or pass",
        Question::Intercept => "intercept or pass",
        Question::Evade | Question::Chase | Question::Flee => "contest or withdraw",
        Question::Haven => "choose a haven",
        Question::Diplomacy => "plan an act, drop one or pass",
        Question::Consent => "accept or refuse",
        Question::Orders => "move, hold, no-orders, convoy, depot, assign or pass",
        Question::Recruit => "raise, stock, assign, combine, split or pass",
        Question::MainArmy => "lead with the army from one road",
        Question::Operations => "move, attack, build, play a card or pass",
        Question::Union => "confirm or pass",
        Question::Combat | Question::Fray => "enter the result, or choose dice",
        Question::Reward => "reward a headquarters",
        Question::Terms => "demand or waive a term, accept or refuse",
        _ => super::hex_field::refusals::wanted(question),
    }
}
