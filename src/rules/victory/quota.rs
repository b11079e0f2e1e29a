//! Victory by quota: each power races against a target of its own.

use crate::engine::Board;
use crate::model::{Annals, Dominant, Hundredths, Must, Power, PowerId, Score};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Race {
    pub score: Hundredths,
    /// For the quarters played so far.
    pub target: Hundredths,
    /// It would lose outright if the campaign ended now.
    pub beaten: bool,
    quota: Hundredths,
}

/// A power's points and its target, after each economic phase.
pub fn course(board: Board<'_>, power: PowerId) -> impl Iterator<Item = (Hundredths, Hundredths)> {
    let (usual, dominant) =
        board.political_setup().profile(power).map(|it| it.quota).unwrap_or_default();
    board.the::<Annals>(power).0.iter().scan(Hundredths(0), move |target, quarter| {
        *target = *target + if quarter.dominant { dominant } else { usual };
        Some((Hundredths::whole(quarter.score.0), *target))
    })
}

pub fn race(board: Board, power: PowerId) -> Option<Race> {
    let profile = board.politics()?.profile(power)?;

    let target = course(board, power).last().map_or(Hundredths(0), |it| it.1);
    let beaten = match profile.must {
        Must::Nothing => false,
        Must::BeDominant => !board.has::<Dominant>(power),
        Must::AloneBeDominant => !board.ids::<Dominant>().eq([power]),
    };
    Some(Race {
        score: Hundredths::whole(board.the::<Score>(power).0.0),
        target,
        beaten,
        quota: profile.quota.0,
    })
}

impl Race {
    /// A fraction to rank by. Those who have reached their targets come first, by the excess in
    /// quarters' quotas, and then the rest by their share of the target.
    fn merit(self) -> (bool, u64, u64) {
        match self.score >= self.target {
            true => (true, (self.score - self.target).0.into(), self.quota.0.max(1).into()),
            false => (false, self.score.0.into(), self.target.0.into()),
        }
    }

    fn beats(self, other: Self) -> bool {
        let ((reached, over, under), (theirs, their_over, their_under)) =
            (self.merit(), other.merit());
        (reached, over * their_under) > (theirs, their_over * under)
    }
}

/// Who would win if the campaign ended now. None after a tie.
pub fn leader(board: Board) -> Option<PowerId> {
    let runners = board.ids::<Power>().filter_map(|power| Some((power, race(board, power)?)));
    let runners: Vec<_> = runners.filter(|(_, race)| !race.beaten).collect();
    let best = |(power, race): &&(PowerId, Race)| {
        runners.iter().all(|(other, theirs)| other == power || race.beats(*theirs))
    };
    runners.iter().find(best).map(|(power, _)| *power)
}
