//! What a player is told unasked: his briefing, the gazette, and the dangers that cannot wait.

pub mod alarms;
pub mod briefing;
pub mod gazette;

use self::briefing::SeatBriefing;
use self::gazette::Issue;
use super::dialogs::Dialog;
use crate::engine::{Board, Player, Record, RecordError};
use crate::model::{Seat, SeatId, SideId};
use crate::report::alarms::{Alarm, Danger};
use crate::report::gazette::Gazette;
use crate::scenario::Scenario;

#[derive(Default)]
pub struct Tidings {
    pub is_of_new_game: bool,
    /// Those that have not been read.
    briefings: Vec<SeatBriefing>,
    /// How long the record was when the window opened it.
    opened_at: usize,
    readers: Vec<Subscriber>,
}

/// One person's seats on one side have the same news, and he reads it once.
struct Subscriber {
    player: Player,
    side: SideId,
    /// The number of events that his gazettes have covered.
    read_to: usize,
    /// Those that he knows of, for as long as they last.
    dangers: Vec<Danger>,
}

impl Tidings {
    pub fn for_new_game(scenario: &Scenario, board: Board) -> Self {
        let briefing = |seat| {
            let (title, text) = scenario.briefing(board.slug(seat));
            SeatBriefing { seat, title, text }
        };
        let briefings = board.ids::<Seat>().map(briefing).collect();
        Self { is_of_new_game: true, briefings, ..Self::default() }
    }

    pub fn from_now_on(record: &Record) -> Self {
        Self { opened_at: record.len(), ..Self::default() }
    }

    /// What must be read before a seat decides. It then counts as read.
    pub fn due(
        &mut self,
        record: &Record,
        board: Board,
        seat: SeatId,
        alarms: &[Alarm],
        is_on_map: bool,
    ) -> Result<Option<Dialog>, RecordError> {
        let player = record.header.player(seat);
        let side = board.the::<Seat>(seat).side;
        if let Some(briefing) = self.briefings.iter().find(|it| it.seat == seat).cloned() {
            let is_same = |other: &SeatBriefing| {
                other.text == briefing.text
                    && record.header.player(other.seat) == player
                    && board.the::<Seat>(other.seat).side == side
            };
            self.briefings.retain(|other| !is_same(other));
            return Ok(Some(Dialog::Briefing(briefing)));
        }
        if !is_on_map {
            return Ok(None);
        }

        let reader = self.subscriber(record, player, side)?;
        let is_known = |danger: Danger| reader.dangers.iter().any(|it| danger.is_covered_by(*it));
        let is_new = |alarm: &&Alarm| alarm.danger.is_urgent() && !is_known(alarm.danger);
        let new: Vec<_> = alarms.iter().filter(is_new).cloned().collect();
        reader.dangers = alarms.iter().map(|alarm| alarm.danger).collect();
        let round_began = record.start_of_round(record.len())?;
        let unread = std::mem::replace(&mut reader.read_to, round_began)..round_began;
        if !unread.is_empty() {
            let gazette = Gazette::covering(record, seat, unread)?;
            if gazette.has_news {
                return Ok(Some(Dialog::Gazette(Box::new(Issue::new(gazette)))));
            }
        }
        Ok((!new.is_empty()).then_some(Dialog::Alarms(new)))
    }

    fn subscriber(
        &mut self,
        record: &Record,
        player: Player,
        side: SideId,
    ) -> Result<&mut Subscriber, RecordError> {
        let known = self.readers.iter().position(|it| it.player == player && it.side == side);
        let place = known.unwrap_or(self.readers.len());
        if known.is_none() {
            let read_to = record.start_of_round(self.opened_at.min(record.len()))?;
            self.readers.push(Subscriber { player, side, read_to, dangers: Vec::new() });
        }
        Ok(&mut self.readers[place])
    }
}
