//! What many games of one scenario add up to: who wins, how long it takes, and where the fighting is.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::export::STYLE;
use super::history::History;
use super::picture::{self, Layer, Plate, Subject};
use super::tally::GamesTally;
use super::war_figures::WarFigures;
use super::words::{self, count, list, sentence};
use crate::atlas::Atlas;
use crate::engine::Board;
use crate::model::{Calendar, Campaign, Fired, Outcome, ProvinceId, Side, SideId, Triggers};

/// How many standard errors either side make 95%.
const SURE: f64 = 1.96;
const PLACES_NAMED: usize = 5;

#[derive(Default)]
pub struct Balance {
    wins: BTreeMap<SideId, u32>,
    drawn: u32,
    unfinished: u32,
    /// Of each game.
    turns: Vec<u32>,
    battles: Vec<u32>,
    fields: BTreeMap<ProvinceId, u32>,
    fired: BTreeSet<Arc<str>>,
    wars: Vec<WarFigures>,
}

/// Wilson's interval for a share, which is sound even when it is near none or all.
pub fn interval(won: u32, games: u32) -> (f64, f64) {
    let won = f64::from(won);
    let games = f64::from(games.max(1));
    let square = SURE * SURE;
    let spread = SURE * (won * (games - won) / games + square / 4.0).sqrt();
    let [low, high] =
        [-spread, spread].map(|it| ((won + square / 2.0 + it) / (games + square)).clamp(0.0, 1.0));
    (low, high)
}

/// "median 12, from 9 to 20".
pub(super) fn spread(values: &[u32]) -> String {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    match sorted[..] {
        [least, .., most] if least < most => {
            let median = f64::from(sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0;
            format!("median {median}, from {least} to {most}")
        }
        _ => format!("always {}", sorted.first().unwrap_or(&0)),
    }
}

impl Balance {
    /// Of one game, from where it stopped.
    pub fn of(board: Board, tally: &GamesTally) -> Self {
        let mut one = Self {
            turns: vec![board.global::<Calendar>().turn.into()],
            battles: vec![tally.fields.len() as u32],
            fired: board.global::<Fired>().0.iter().cloned().collect(),
            wars: WarFigures::of(board, &tally.war).into_iter().collect(),
            ..Self::default()
        };
        match *board.global() {
            Outcome::Won(side, _) => _ = one.wins.insert(side, 1),
            Outcome::Drawn => one.drawn = 1,
            Outcome::Undecided => one.unfinished = 1,
        }
        tally.fields.iter().for_each(|at| *one.fields.entry(*at).or_default() += 1);
        one
    }

    pub fn add(&mut self, other: Self) {
        other.wins.into_iter().for_each(|(side, wins)| *self.wins.entry(side).or_default() += wins);
        other
            .fields
            .into_iter()
            .for_each(|(at, fought)| *self.fields.entry(at).or_default() += fought);
        (self.drawn, self.unfinished) =
            (self.drawn + other.drawn, self.unfinished + other.unfinished);
        self.turns.extend(other.turns);
        self.battles.extend(other.battles);
        self.fired.extend(other.fired);
        self.wars.extend(other.wars);
    }

    pub fn games(&self) -> u32 {
        self.turns.len() as u32
    }

    /// Each is a heading and its figures.
    pub fn rows(&self, board: Board) -> Vec<(String, String)> {
        let share = |won: u32| {
            let (low, high) = interval(won, self.games());
            let percent = 100.0 * f64::from(won) / f64::from(self.games());
            format!(
                "{won} ({percent:.0}%; 95% interval {:.0}% to {:.0}%)",
                100.0 * low,
                100.0 * high
            )
        };
        let playing = board
            .ids::<Side>()
            .filter(|side| board.powers_of(*side).any(|it| board.takes_part(it)));
        let wins = playing.map(|side| {
            (format!("Won by {}", board.name(side)), self.wins.get(&side).copied().unwrap_or(0))
        });
        let others = [("Drawn".into(), self.drawn), ("Unfinished".into(), self.unfinished)];
        let mut rows: Vec<_> = wins
            .chain(others.into_iter().filter(|it| it.1 > 0))
            .map(|(name, won)| (name, share(won)))
            .collect();
        rows.push((
            sentence(&words::plural(&board.global::<Campaign>().turn_name)) + " played",
            spread(&self.turns),
        ));
        rows.push(("Battles in a game".into(), spread(&self.battles)));
        rows.extend(WarFigures::rows(board, &self.wars));
        let mut fields: Vec<_> = self.fields.iter().collect();
        fields.sort_by_key(|it| std::cmp::Reverse(it.1));
        let fields = fields
            .iter()
            .take(PLACES_NAMED)
            .map(|(at, fought)| format!("{} ({fought})", board.name(**at)));
        rows.push(("Most fought over".into(), list(fields)));
        let triggers = board.global::<Triggers>().0.iter().map(|it| &*it.id);
        rows.push((
            "Triggers that never fired".into(),
            list(triggers.filter(|id| !self.fired.contains(*id))),
        ));
        rows.retain(|row| !row.1.is_empty());
        rows
    }

    /// `board` is any position of the scenario.
    pub fn text(&self, board: Board) -> String {
        let rows = self.rows(board).into_iter().map(|(what, how)| format!("\n  {what}: {how}"));
        format!("In {}:{}", count(self.games(), "game"), rows.collect::<String>())
    }

    /// One file, with the fighting marked on the map of this position.
    pub fn page(&self, board: Board, atlas: Atlas) -> Markup {
        let name = &board.global::<Campaign>().name;
        let plate = Plate::new(atlas, board, 1200);
        let fields = Vec::from_iter(self.fields.clone());
        let caption = format!("The battles of {}", count(self.games(), "game"));
        let subject = Subject {
            board,
            history: &History::default(),
            position: 0,
            caption: &caption,
            layer: Layer::Fighting(&fields),
        };
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (name) ": its balance" }
                    style { (PreEscaped(STYLE)) (PreEscaped(picture::font_styles())) }
                }
                body {
                    header { h1 { (name) } p.aside { (count(self.games(), "game")) " among computer players" } }
                    main {
                        h2 { "Results" }
                        table { @for (what, how) in self.rows(board) { tr { th { (what) } td { (how) } } } }
                        h2 { "Where the fighting was" }
                        figure { (plate.map(&subject, "fighting", &plate.definitions())) }
                    }
                    footer.aside { "Each disc’s area is in proportion to the battles fought there." }
                }
            }
        }
    }
}
