//! What is charted: each power's strength, land, money and score, and its losses by cause.

use std::collections::HashMap;
use std::ops::Range;

use super::History;
use crate::engine::Board;
use crate::model::{
    BlockNews, CampaignPoints, Colour, Colours, Corps, Depot, Garrison, Happening, Mishap, Money,
    Owner, Piece, PieceId, Power, PowerId, RegimeNews, Score, SeaNews, Treasury,
};
use crate::report::forces::vocabulary;
use crate::report::picture::palette::{ACCENT, FOE, PAPER, WATER_INK};
use crate::report::words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    Strength,
    Territory,
    Money,
    Score,
    /// Of one power, or of all.
    Losses(Option<PowerId>),
}

/// One line of a chart, with a value for each sample where the viewer knew it.
pub struct Series {
    pub name: String,
    pub colour: Colour,
    pub values: Vec<Option<f64>>,
}

impl Series {
    /// Its unbroken runs, as pairs of a time and a value.
    pub fn stretches(&self) -> Vec<Vec<[f64; 2]>> {
        let points = self.values.iter().enumerate().map(|(time, it)| Some([time as f64, (*it)?]));
        let points: Vec<_> = points.collect();
        let runs = points.split(Option::is_none).filter(|run| !run.is_empty());
        runs.map(|run| run.iter().flatten().copied().collect()).collect()
    }
}

#[derive(Clone, Copy)]
enum LossCause {
    Battle,
    Hunger,
    Surrender,
    Sea,
    /// To a scenario's own rules.
    Wastage,
}

const TOLLS: [(&str, Colour); 5] = [
    ("Battle", FOE),
    ("Hunger", ACCENT),
    ("Surrender", PAPER),
    ("Drowning", WATER_INK),
    ("Wastage", Colour([0x8A, 0x9A, 0x6B])),
];

#[derive(Clone, Debug)]
pub(super) struct Fortune {
    strength: Option<u32>,
    provinces: u32,
    money: Option<Money>,
    score: Option<CampaignPoints>,
    /// To date, by toll.
    lost: [u32; TOLLS.len()],
}

impl Statistic {
    /// Those that a campaign has.
    pub fn all(board: Board) -> Vec<Self> {
        if board.is_linked() {
            return vec![Self::Score];
        }
        let has_money = board.ids::<Treasury>().next().is_some();
        let all = [Self::Strength, Self::Territory, Self::Money, Self::Score, Self::Losses(None)];
        all.into_iter().filter(|it| *it != Self::Money || has_money).collect()
    }

    /// Its name, and what it is counted in.
    pub fn words(self, board: Board) -> (&'static str, String) {
        let men = words::plural(words::measure(board));
        match self {
            Self::Strength => ("Strength", format!("{men} on the map")),
            Self::Score if board.is_linked() => ("Score", "banners to date".into()),
            Self::Territory => ("Territory", vocabulary(board).territory.into()),
            Self::Money => ("Money", "in the treasury".into()),
            Self::Score => ("Score", vocabulary(board).score.into()),
            Self::Losses(_) => ("Losses", format!("{men} lost to date, by cause")),
        }
    }
}

impl History {
    /// What some powers have lost in all, under each cause that has cost them anything.
    pub fn losses(&self, is_counted: impl Fn(PowerId) -> bool) -> Vec<(&'static str, u32)> {
        self.losses_between(self.span().0..self.span().1, is_counted)
    }

    /// The same, in the rounds that these positions cover.
    pub fn losses_between(
        &self,
        positions: Range<usize>,
        is_counted: impl Fn(PowerId) -> bool,
    ) -> Vec<(&'static str, u32)> {
        let theirs = self.fortunes_between(positions).filter(|(power, _)| is_counted(*power));
        let total = |toll: usize| {
            theirs.clone().map(|(_, [before, after])| after.lost[toll] - before.lost[toll]).sum()
        };
        let all = TOLLS.iter().enumerate().map(|(toll, (cause, _))| (*cause, total(toll)));
        all.filter(|(_, lost)| *lost > 0).collect()
    }

    /// How many more provinces each power holds after the rounds that these positions cover.
    pub fn gains_between(&self, positions: Range<usize>) -> Vec<(PowerId, i64)> {
        let gain = |(power, [before, after]): (_, [&Fortune; 2])| {
            (power, i64::from(after.provinces) - i64::from(before.provinces))
        };
        self.fortunes_between(positions).map(gain).collect()
    }

    fn fortunes_between(
        &self,
        positions: Range<usize>,
    ) -> impl Iterator<Item = (PowerId, [&Fortune; 2])> + Clone {
        let [before, after] = [positions.start, positions.end].map(|position| {
            let sample = self.samples.iter().find(|it| it.position >= position);
            sample.map_or(&[][..], |it| &it.powers)
        });
        before.iter().zip(after).map(|(before, after)| (after.0, [&before.1, &after.1]))
    }

    pub fn series(&self, board: Board, measure: Statistic) -> Vec<Series> {
        if let Statistic::Losses(whose) = measure {
            let series = TOLLS.into_iter().enumerate().map(|(toll, (name, colour))| {
                let values = self.samples.iter().map(|sample| {
                    let theirs =
                        sample.powers.iter().filter(|it| whose.is_none_or(|power| power == it.0));
                    Some(theirs.map(|it| f64::from(it.1.lost[toll])).sum())
                });
                Series { name: name.into(), colour, values: values.collect() }
            });
            return series.filter(|it| it.values.last() > Some(&Some(0.0))).collect();
        }
        let value = |fortune: &Fortune| match measure {
            Statistic::Strength => fortune.strength.map(f64::from),
            Statistic::Money => fortune.money.map(|money| f64::from(money.0) / 100.0),
            Statistic::Score => fortune.score.map(|score| score.0.into()),
            _ => Some(fortune.provinces.into()),
        };
        let series = board.ids::<Power>().enumerate().map(|(place, power)| Series {
            name: board.name(power).into(),
            colour: board.the::<Colours>(power.nation()).wash,
            values: self.samples.iter().map(|it| value(&it.powers.get(place)?.1)).collect(),
        });
        series.filter(|it| it.values.iter().any(Option::is_some)).collect()
    }
}

/// Counts losses by watching strengths fall, so it counts only those that the viewer could see.
#[derive(Default)]
pub(super) struct Counter {
    known: HashMap<PieceId, (PowerId, u32)>,
    lost: HashMap<PowerId, [u32; TOLLS.len()]>,
}

fn is_army(board: Board, piece: PieceId) -> bool {
    board.has::<Corps>(piece) || board.has::<Garrison>(piece) || board.has::<Depot>(piece)
}

impl Counter {
    /// Looks at a piece again, after an event of which this was told.
    pub fn look(&mut self, board: Board, piece: PieceId, what: Option<&Happening>) {
        let placed = board.place(piece).is_some() && is_army(board, piece);
        let now = board
            .get::<Piece>(piece)
            .filter(|_| placed)
            .map(|it| it.power)
            .zip(board.strength(piece));
        let before = match now {
            Some(now) => self.known.insert(piece, now),
            None => self.known.remove(&piece),
        };
        let is_out_of_sight = board.sighting(piece).is_some_and(|it| !it.is_in_sight());
        let left = if placed || is_out_of_sight { now.map(|it| it.1) } else { Some(0) };
        if let (Some((power, had)), Some(left), Some(toll)) = (before, left, what.and_then(toll)) {
            self.lost.entry(power).or_default()[toll as usize] += had.saturating_sub(left);
        }
    }

    pub fn fortunes(&self, board: Board) -> Vec<(PowerId, Fortune)> {
        let mut held = HashMap::<_, u32>::new();
        board.all::<Owner>().for_each(|(_, owner)| *held.entry(owner.0).or_default() += 1);
        let fortune = |power| {
            let army = board.owned::<Piece>(power).filter(|(piece, _)| is_army(board, *piece));
            let mut pieces = board.all::<Piece>().filter(|(_, it)| it.power == power);
            let is_all_in_sight = !board.has_fog() || pieces.all(|(it, _)| board.sees(it));
            let strength: Option<u32> = army.map(|(piece, _)| board.strength(piece)).sum();
            let fortune = Fortune {
                strength: strength.filter(|_| is_all_in_sight),
                provinces: held.get(&power).copied().unwrap_or(0),
                money: board.get::<Treasury>(power).map(|it| it.0),
                score: board.get::<Score>(power).map(|it| it.0),
                lost: self.lost.get(&power).copied().unwrap_or_default(),
            };
            (power, fortune)
        };
        board.ids::<Power>().map(fortune).collect()
    }
}

fn toll(what: &Happening) -> Option<LossCause> {
    use Happening::*;
    match what {
        Incident { .. }
        | Fought(_)
        | Siege { .. }
        | Battle(_)
        | Casualties { .. }
        | LossTaken { .. }
        | StruckOff { .. }
        | Blocks(BlockNews::Fought(_) | BlockNews::BrokenUp { into: None, .. })
        | Destroyed { .. } => Some(LossCause::Battle),
        Foraged { .. } | Straggled { .. } | Perished { .. } => Some(LossCause::Hunger),
        Wasted { .. } => Some(LossCause::Wastage),
        Capitulated { .. } | Surrendered { .. } => Some(LossCause::Surrender),
        Regime(RegimeNews::Fought(_)) => Some(LossCause::Battle),
        Regime(RegimeNews::Lost { how: Mishap::Hunger, .. }) => Some(LossCause::Hunger),
        Regime(RegimeNews::Lost { how: Mishap::Surrendered, .. }) => Some(LossCause::Surrender),
        Sea(SeaNews::Drowned { .. }) | Regime(RegimeNews::Lost { .. }) => Some(LossCause::Sea),
        _ => None,
    }
}
