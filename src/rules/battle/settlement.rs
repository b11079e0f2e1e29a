//! The one course from a battle that is drawn up to its result: by dice, at the table or on the hex field.

use bevy::ecs::prelude::In;

use super::on_hexes::{self, HexOutcome, MapArmy};
use super::{ask_commanders, at_hand, commanders, forces, forget, queue};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Battle, BattleId, Method, Order, Question, Refusal, SeatId, Stage, Switch, UmpireNews, require,
};
use crate::rules;

/// What a rule book must say of the battle at hand. Each way of settling it delivers the result.
pub trait BattleRules: 'static {
    /// The question that asks for a result from the table.
    const RESULT: Question;

    fn by_dice(journal: &mut Journal);

    /// Both armies, for the hex field.
    fn hosts(board: Board, id: BattleId) -> [MapArmy; 2];

    fn from_hexes(journal: &mut Journal, carried: HexOutcome);

    /// Asks for whatever must be settled before it goes to the table. Returns whether all is.
    fn brief(_: &mut Journal) -> bool {
        true
    }

    fn sample_results() -> Vec<Order>;

    fn check_result(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal>;

    fn from_table(journal: &mut Journal, order: Order);
}

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Method, choose_method);
    let rules = QuestionRules { candidates: methods, check: check_method };
    book.question(Question::Method, rules, note_method);
}

/// Registers the question for a rule book's results.
pub fn register<R: BattleRules>(book: &mut Rulebook) {
    let rules = QuestionRules { candidates: results::<R>, check: check_result::<R> };
    book.question(R::RESULT, rules, enter_result::<R>);
}

pub(super) fn offered(board: Board, id: BattleId) -> impl Iterator<Item = Method> {
    let at_sea = board.is_sea(board.the::<Battle>(id).province);
    let has_field = board.tactics().is_some() && board.is_on(Switch::HexBattles) && !at_sea;
    let has_table =
        board.is_on(Switch::TableBattles) && !(at_sea && rules::forces::has_simple_fleets(board));
    let all = [
        (Method::Dice, !board.is_linked()),
        (Method::Table, has_table),
        (Method::Hexes, board.is_linked() || has_field),
    ];
    all.into_iter().filter(|it| it.1).map(|it| it.0)
}

fn choose_method(mut journal: Journal) {
    let (board, (id, battle)) = (journal.board(), at_hand(&journal));
    if offered(board, id).count() < 2 {
        journal.finish();
    } else if queue::is_lopsided(board, forces(board, battle).each_ref().map(Vec::as_slice))
        && !board.is_linked()
    {
        journal.tell(UmpireNews::Lopsided(battle.province));
        forget::<Method>(&mut journal);
        journal.finish();
    } else if ask_commanders::<Method>(&mut journal, Question::Method).is_some() {
        journal.finish();
    }
}

fn methods(board: Board, ask: Ask) -> Vec<Order> {
    offered(board, ask.battle()).map(Order::Settle).collect()
}

fn check_method(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Settle(method) = *order else { return Err(ask.irrelevant()) };
    let is_offered = offered(board, ask.battle()).any(|it| it == method);
    require(is_offered, Refusal::NoSuch("way to settle this battle"))
}

fn note_method(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    if let Order::Settle(method) = order {
        journal.note().put(ask.seat, method);
    }
}

/// An answer for a commander who is asked how to settle a battle that the other has sent to the table already.
pub fn needless_method(board: Board, ask: Ask) -> Option<Order> {
    let id = ask.prompt.battle().filter(|_| ask.prompt.question == Question::Method)?;
    asking_for(board, board.the(id), Method::Table)?;
    offered(board, id).find(|method| *method != Method::Table).map(Order::Settle)
}

/// The first commander who wants a battle settled in a way.
pub fn asking_for(board: Board, battle: &Battle, method: Method) -> Option<SeatId> {
    commanders(board, battle).into_iter().find(|seat| board.get(*seat) == Some(&method))
}

/// The stage that settles a battle. It goes to the table if either commander wants it there, and the
/// first who does enters the result. Failing that, it goes to the hex field in the same way.
pub fn fight<R: BattleRules>(mut journal: Journal) {
    let (board, (id, battle)) = (journal.board(), at_hand(&journal));
    if queue::await_result(&mut journal, id) {
        return;
    }
    if let Some(host) = asking_for(board, battle, Method::Table) {
        if R::brief(&mut journal) {
            forget::<Method>(&mut journal);
            queue::book(&mut journal, id, commanders(board, battle), (host, R::RESULT));
        }
    } else if asking_for(board, battle, Method::Hexes).is_some() {
        on_hexes::<R>(&mut journal);
    } else {
        R::by_dice(&mut journal);
    }
}

/// Lays the field out, and when it is run again, takes the result.
pub(super) fn on_hexes<R: BattleRules>(journal: &mut Journal) {
    let hosts = R::hosts(journal.board(), at_hand(journal).0);
    if let Some(carried) = on_hexes::contest(journal, hosts) {
        forget::<Method>(journal);
        R::from_hexes(journal, carried);
    }
}

fn results<R: BattleRules>(_: Board, _: Ask) -> Vec<Order> {
    [R::sample_results(), vec![Order::Settle(Method::Dice), Order::Adjourn]].concat()
}

fn check_result<R: BattleRules>(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    match order {
        Order::Settle(Method::Dice) => Ok(()),
        Order::Adjourn => queue::check_adjournment(board, ask),
        result => R::check_result(board, ask, result),
    }
}

fn enter_result<R: BattleRules>(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    match order {
        Order::Settle(_) => R::by_dice(&mut journal),
        Order::Adjourn => queue::adjourn(&mut journal, ask.battle()),
        result => R::from_table(&mut journal, result),
    }
}
