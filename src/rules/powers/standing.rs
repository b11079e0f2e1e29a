//! The track of political standing, and the rolls that it modifies.

use crate::engine::{Board, Journal};
use crate::model::{
    Cause, Happening, Loyalty, Modifier, Morale, NationId, PoliticalNews, PowerId, Roll, Standing,
};

pub fn shift(journal: &mut Journal, power: PowerId, by: i8, cause: Cause) {
    if by != 0 {
        journal.tell(Happening::Standing { power, by, cause });
        step(journal, power, by);
    }
}

/// Moves a power along the track, as far as its ends.
fn step(journal: &mut Journal, power: PowerId, by: i8) {
    let boxes = journal.board().land().standing.boxes().count() as u8;
    journal.amend::<Standing>(power, |it| it.0 = it.0.saturating_add_signed(by).clamp(1, boxes));
}

/// A power's row of the political track, from 0 for the lowest.
pub fn row(board: Board, power: PowerId) -> usize {
    let table = &board.land().standing;
    let own = table.at(*board.the(power)).0;
    table.rows.iter().take_while(|row| !std::ptr::eq(*row, own)).count()
}

/// The one of some rivals with the highest modified d6. Those who tie roll again.
pub fn contest<T: Copy>(
    journal: &mut Journal,
    mut rivals: Vec<T>,
    modifiers: impl Fn(T) -> Vec<Modifier>,
) -> (Option<T>, Vec<Roll>) {
    let mut rolls = Vec::new();
    while rivals.len() > 1 {
        let round: Vec<_> =
            rivals.iter().map(|it| Roll { modifiers: modifiers(*it), ..journal.roll(6) }).collect();
        let best = round.iter().map(Roll::total).max();
        let mut totals = round.iter().map(Roll::total);
        rivals.retain(|_| totals.next() == best);
        rolls.extend(round);
    }
    (rivals.pop(), rolls)
}

/// Rolls for a power of low standing, to see whether its `taxes` fail or else a state breaks away.
pub fn meets_trouble(journal: &mut Journal, power: PowerId, taxes: bool) -> bool {
    let board = journal.board();
    let Some(trouble) = board.politics().and_then(|it| it.tables.troubles.get(row(board, power)))
    else {
        return false;
    };
    let target = if taxes { trouble.taxes_fail } else { trouble.state_breaks_away };
    let roll = Roll { target: Some(target.into()), ..journal.roll(6) };
    let met = roll.success() == Some(true);
    journal.tell(PoliticalNews::Unrest { power, taxes }).rolled([roll]);
    met
}

/// The morale of a state's infantry, while it serves a master whom it resents.
pub fn sullen_morale(board: Board, state: NationId) -> Option<Morale> {
    let loyalty = board.get::<Loyalty>(state)?;
    let union = board.politics()?.union(state)?;
    (loyalty.sullen && board.month().since(loyalty.since) < union.sullen.1.into())
        .then_some(union.sullen.0)
}
