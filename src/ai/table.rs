//! Whole games among computer players.

use crate::ai::Advice;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{Computer, RandomPlayer};
use crate::engine::{Game, Level, PlayError};
use crate::model::{Month, SeatId, Stack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Random,
    Ai(Level),
}

impl Default for Bot {
    fn default() -> Self {
        Self::Ai(Level::default())
    }
}

/// Who plays each seat.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub usual: Bot,
    pub others: BTreeMap<SeatId, Bot>,
}

/// How much play a run of [`Table::play_on`] took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub decisions: u64,
    /// The longest that one seat spent choosing its orders in one stage of one round.
    pub slowest: Duration,
}

/// Answers all that is the computer's to answer, until a person is needed.
pub fn play_own_seats(game: &mut Game) -> Result<(), PlayError> {
    let mut computer = Computer::new(game.record().header.seed);
    while let Some((seat, Advice { order, .. })) = computer.next_order(game) {
        game.give(seat, order)?;
    }
    Ok(())
}

impl Table {
    #[cfg(feature = "internals")]
    pub fn of(usual: Bot) -> Self {
        Self { usual, others: BTreeMap::new() }
    }

    /// Plays every seat to the campaign's end, or to the first prompt after a month. `watch` sees
    /// the game after each order.
    pub fn play_on(
        &self,
        game: &mut Game,
        seed: u64,
        until: Option<Month>,
        mut watch: impl FnMut(&Game),
    ) -> Result<Effort, PlayError> {
        let mut random = RandomPlayer::new(seed);
        let mut computer = Computer::new(seed);
        let is_computer = |seat| self.others.get(&seat).unwrap_or(&self.usual) != &Bot::Random;
        game.set_unplayed(is_computer);
        let mut effort = Effort::default();
        let mut thought = BTreeMap::new();
        while until.is_none_or(|last| Month::from(game.calendar().date) <= last) {
            let Some(seat_view) = game.waiting().next().and_then(|seat| game.seat_view(seat))
            else {
                break;
            };
            let seat = seat_view.ask.seat;
            let began = Instant::now();
            let order = match self.others.get(&seat).unwrap_or(&self.usual) {
                Bot::Random => random.choose(seat_view.choices()),
                Bot::Ai(level) => computer.advise(seat_view, *level).order,
            };
            let stage = seat_view.board.global::<Stack>().0.last().map(|frame| frame.listing.0);
            let now = (seat_view.board.round(), stage);
            let (when, spent) = thought.entry(seat).or_insert((now, Duration::ZERO));
            *spent = began.elapsed()
                + if std::mem::replace(when, now) == now { *spent } else { Duration::ZERO };
            (effort.slowest, effort.decisions) = (effort.slowest.max(*spent), effort.decisions + 1);
            game.give(seat, order)?;
            watch(game);
        }
        Ok(effort)
    }
}
