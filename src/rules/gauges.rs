//! Reading and turning a scenario's gauges, and what they come to in a battle.

use crate::engine::{Board, Journal};
use crate::model::{About, Bearer, Gauge, Gauges, Id, Modifier, PieceId, Readings, Text, Why};
use crate::rules::moments;

/// A gauge, and the one whose reading a trigger means.
pub(super) fn find<'w>(board: Board<'w>, id: &Text, about: About) -> Option<(&'w Gauge, Id)> {
    let gauge = board.global::<Gauges>().0.iter().find(|gauge| gauge.id == *id)?;
    Some((gauge, about.bearer(gauge.of)?))
}

/// One that the viewer may not know is taken to stand at its start.
pub(super) fn reading(board: Board, gauge: &Gauge, of: Id) -> i16 {
    board.reading(gauge, of).unwrap_or(*gauge.start)
}

/// Every gauge of one corps, power or province that the viewer may read.
pub fn all(
    board: Board<'_>,
    kind: Bearer,
    of: impl Into<Id>,
) -> impl Iterator<Item = (&Gauge, i16)> {
    let of = of.into();
    let gauges = board.global::<Gauges>().0.iter().filter(move |it| it.of == kind);
    gauges.filter_map(move |it| Some((it, board.reading(it, of)?)))
}

pub(super) fn turn(journal: &mut Journal, id: &Text, about: About, to: impl Fn(i32) -> i32) {
    let Some((gauge, of)) = find(journal.board(), id, about) else { return };
    let before = gauge.read(journal.latest(of));
    let after = to(before.into()).clamp(gauge.least.into(), (*gauge.most).into()) as i16;
    if after != before {
        let mut readings = journal.latest::<Readings>(of).cloned().unwrap_or_default();
        readings.0.insert((**id).clone(), after);
        journal.note().put(of, readings);
    }
}

/// To the nearest whole number, by the strength that has each reading.
fn mean(parts: impl Iterator<Item = (i16, u32)>) -> Option<i16> {
    let (sum, weight) = parts.fold((0, 0), |(sum, weight), (reading, strength)| {
        (sum + i64::from(reading) * i64::from(strength), weight + i64::from(strength))
    });
    (weight > 0).then(|| (2 * sum + weight).div_euclid(2 * weight) as i16)
}

/// Troops that change corps take their readings with them.
pub(in crate::rules) fn pool(journal: &mut Journal, to: PieceId, parts: [(PieceId, u32); 2]) {
    for (gauge, _) in all(journal.board(), Bearer::Corps, to) {
        let each =
            parts.map(|(of, strength)| (reading(journal.board(), gauge, of.into()), strength));
        let about = About { corps: Some(to), ..About::default() };
        let pooled = mean(each.into_iter());
        turn(journal, &gauge.id, about, |now| pooled.map_or(now, i32::from));
    }
}

/// What the gauges of some corps, of their powers and of where they stand add to their battle die.
pub fn spirit(board: Board, force: &[PieceId]) -> Vec<Modifier> {
    let modifier = |gauge: &Gauge| {
        let reading = mean(force.iter().filter_map(|corps| {
            let of = moments::about(board, *corps).bearer(gauge.of)?;
            Some((reading(board, gauge, of), board.strength(*corps).unwrap_or(1)))
        }))?;
        let row = gauge.in_battle.iter().rfind(|row| reading >= *row.at_least)?;
        (row.by != 0)
            .then(|| Modifier { why: Why::Named((*gauge.name).clone()), by: row.by.into() })
    };
    board.global::<Gauges>().0.iter().filter_map(modifier).collect()
}
