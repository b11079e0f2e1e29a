//! Who has answered, and whom the campaign is waiting for.

use crate::engine::Game;
use crate::model::{FollowUp, Seat, SeatId, Viewer};
use crate::report::umpire::letter::meaning::topic;
use crate::rules::{orders, umpire};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attendance {
    Computer,
    Answered,
    /// He has not written for this round, but nothing waits on that yet.
    Expected,
    /// The campaign waits for his letter, and nobody else has written either.
    Awaited,
    /// The campaign waits for his letter, and others have written.
    Late,
    /// He has kept this question for himself.
    Asked(FollowUp),
    /// He is to bring the result of a battle.
    AtTheTable,
}

impl Attendance {
    pub fn words(self) -> String {
        match self {
            Self::Computer => "played by the computer".into(),
            Self::Answered => "has answered".into(),
            Self::Expected => "no letter yet".into(),
            Self::Awaited => "awaited".into(),
            Self::Late => "late: the map waits".into(),
            Self::Asked(kind) => format!("asked about {}", topic(kind)),
            Self::AtTheTable => "a result is awaited".into(),
        }
    }

    /// Whether the umpire could go on without him.
    pub fn is_missing(self) -> bool {
        matches!(self, Self::Expected | Self::Awaited | Self::Late | Self::Asked(_))
    }
}

pub fn roll_call(game: &Game) -> Vec<(SeatId, Attendance)> {
    let view = game.view(Viewer::Umpire);
    let board = view.board();
    let header = &game.record().header;
    let has_answered = |seat| umpire::has_written(board, seat) || orders::is_sealed(board, seat);
    let is_person = |seat| header.players.is_empty() || header.player(seat).is_person();
    let is_under_way = board.ids::<Seat>().any(|seat| is_person(seat) && has_answered(seat));
    let attendance = |seat| match game.question(seat) {
        _ if !is_person(seat) => Attendance::Computer,
        Some(question) if question.is_for_result() => Attendance::AtTheTable,
        Some(question) => match FollowUp::of_question(question).filter(|_| has_answered(seat)) {
            Some(kind) => Attendance::Asked(kind),
            None if is_under_way => Attendance::Late,
            None => Attendance::Awaited,
        },
        None if has_answered(seat) => Attendance::Answered,
        None => Attendance::Expected,
    };
    board.ids::<Seat>().map(|seat| (seat, attendance(seat))).collect()
}
