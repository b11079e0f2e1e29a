//! Battles that wait for the table. Each locks its province, and play goes on around it until its
//! result is due.

use crate::engine::{Ask, Board, Journal};
use crate::model::{
    Battle, BattleId, Calendar, ClubRules, Goal, Goals, PieceId, Prompt, Question, Ratio, Refusal,
    Round, SeatId, SideId, TableBattle, Threshold, UmpireNews, UmpireRefusal, require,
};

/// The odds to one at which a battle goes to the dice, if any do.
pub fn threshold(board: Board) -> Option<Ratio> {
    match *board.global() {
        Threshold::AsWritten => board.global::<ClubRules>().lopsided.map(|odds| *odds),
        Threshold::Never => None,
        Threshold::At(odds) => Some(odds),
    }
}

/// By the figures, factors, blocks or CEH of two forces that can be seen.
pub fn is_lopsided(board: Board, forces: [&[PieceId]; 2]) -> bool {
    let [one, other] = forces.map(|force| {
        force.iter().filter_map(|piece| board.strength(*piece)).map(u64::from).sum::<u64>()
    });
    one.min(other) < board.global::<ClubRules>().least.into()
        || threshold(board)
            .is_some_and(|odds| one.max(other) * 100 >= one.min(other) * u64::from(odds.0))
}

pub fn most_nights(board: Board, table_battle: &TableBattle) -> u8 {
    *board.global::<ClubRules>().nights + u8::from(table_battle.extra_night)
}

/// The round whose battles cannot be left behind until this one has its result.
pub fn due(board: Board, id: BattleId) -> Round {
    let table_battle = board.the::<TableBattle>(id);
    let at = board.the::<Battle>(id).province;
    let decides = |(_, goal): &(SideId, Goal)| match goal {
        Goal::Hold { province, .. } => *province == at,
        Goal::Towns { provinces, .. } => provinces.contains(&at),
        _ => false,
    };
    let pressing = board.global::<Goals>().0.iter().any(decides)
        || board.global::<Calendar>().turn >= board.last_turn()
        || table_battle.nights >= most_nights(board, table_battle);
    let patience = u32::from(*board.global::<ClubRules>().rounds_in_queue);
    if pressing { board.round() } else { Round(table_battle.round.0 + patience) }
}

pub fn is_due(board: Board, id: BattleId) -> bool {
    due(board, id).0 <= board.round().0
}

/// Puts a battle that has been drawn up in the queue, and asks its host for the result.
pub fn book(
    journal: &mut Journal,
    id: BattleId,
    commanders: [SeatId; 2],
    (host, question): (SeatId, Question),
) {
    let table_battle = TableBattle {
        round: journal.board().round(),
        date: Some(journal.board().global::<Calendar>().date),
        commanders,
        host,
        question,
        shelved: Vec::new(),
        nights: 0,
        extra_night: false,
        stand_ins: [None; 2],
    };
    journal.note().put(id, table_battle);
    journal.ask(host, question, Some(id.into()));
}

/// If a battle is at the table, asks for its result and returns true.
pub fn await_result(journal: &mut Journal, id: BattleId) -> bool {
    let table_battle = journal.board().get::<TableBattle>(id);
    table_battle.into_iter().for_each(|it| journal.ask(it.host, it.question, Some(id.into())));
    table_battle.is_some()
}

/// One that is due can give way only to battles that have not yet been drawn up.
pub fn check_adjournment(board: Board, ask: Ask) -> Result<(), Refusal> {
    let others = board.ids::<Battle>().any(|other| !board.has::<TableBattle>(other));
    let at = board.the::<Battle>(ask.battle()).province;
    require(others || !is_due(board, ask.battle()), UmpireRefusal::Due(at))
}

pub fn adjourn(journal: &mut Journal, id: BattleId) {
    journal.tell(UmpireNews::Adjourned(journal.board().the::<Battle>(id).province));
    shelve(journal, id);
}

pub fn shelve(journal: &mut Journal, id: BattleId) {
    let shelved = journal.shelve(id.into());
    journal.amend::<TableBattle>(id, |table_battle| table_battle.shelved = shelved);
}

pub fn resume(journal: &mut Journal, id: BattleId) {
    let board = journal.board();
    let table_battle = journal.board().the::<TableBattle>(id);
    let event = journal.tell(UmpireNews::Resumed(board.the::<Battle>(id).province));
    event.put(id, TableBattle { shelved: Vec::new(), ..table_battle.clone() });
    event.put(
        table_battle.host,
        Prompt { question: table_battle.question, subject: Some(id.into()) },
    );
    journal.unshelve(&table_battle.shelved);
}

/// Takes up a battle whose result is due. Returns whether there was one.
pub fn resume_due(journal: &mut Journal) -> bool {
    let board = journal.board();
    let due = board.ids::<TableBattle>().find(|id| is_due(board, *id));
    due.into_iter().for_each(|id| resume(journal, id));
    due.is_some()
}
