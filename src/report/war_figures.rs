//! The figures that show whether a war in factors is a good one: who stands, who wins, what falls.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::balance::spread;
use crate::engine::Board;
use crate::model::{
    Annals, Character, Clash, DEFENDER, FactorBattle, Factors, Happening, Measure, PoliticalNews,
    Power, PowerId, ProvinceId, SeaNews, Treasury, Verdict,
};

/// The least on each side of a pitched battle.
const PITCHED: Factors = Factors(10);
const PAIRS_NAMED: usize = 8;

/// Two powers, the earlier first.
type Pair = [PowerId; 2];

/// What has been seen of one game.
#[derive(Clone, Default)]
pub struct WarCount {
    /// Field battles offered, and how they went.
    offered: u32,
    stood: u32,
    decided: u32,
    held: u32,
    pitched: u32,
    searches: u32,
    largesses: u32,
    conquests: Vec<(ProvinceId, PowerId)>,
    peaces: Vec<Pair>,
}

impl WarCount {
    pub fn count(&mut self, what: &Happening) {
        match what {
            Happening::Fought(fight) if fight.clash == Clash::Field => self.count_battle(fight),
            Happening::Sea(SeaNews::Search { .. }) => self.searches += 1,
            Happening::Politics(PoliticalNews::Measure(_, Measure::Largesse)) => {
                self.largesses += 1
            }
            Happening::Politics(PoliticalNews::Peace { treaty, .. }) => {
                self.peaces.push([treaty.victor.min(treaty.loser), treaty.victor.max(treaty.loser)])
            }
            Happening::Conquered { province, by } => self.conquests.push((*province, *by)),
            _ => {}
        }
    }

    fn count_battle(&mut self, fight: &FactorBattle) {
        let runs = fight.parties[DEFENDER].withdraws();
        let stands = !runs && fight.verdict != Some(Verdict::Sheltered);
        let is_great = fight.parties.iter().all(|party| party.engaged.total() >= PITCHED);
        self.offered += 1;
        self.stood += u32::from(stands);
        self.pitched += u32::from(stands && is_great);
        self.decided += u32::from(matches!(fight.verdict, Some(Verdict::Won(_))));
        self.held += u32::from(fight.verdict == Some(Verdict::Won(DEFENDER)));
    }
}

/// The figures of one game, from where it stopped.
#[derive(Clone)]
pub struct WarFigures {
    seen: WarCount,
    capitals: u32,
    /// In whole coins.
    richest: u32,
    /// One for each power in each quarter.
    quarters: u32,
    /// Those that have ended, and those that go on.
    wars: BTreeMap<Pair, u32>,
}

impl WarFigures {
    /// None in a campaign with no money.
    pub fn of(board: Board, seen: &WarCount) -> Option<Self> {
        board.economy()?;
        let powers = || board.ids::<Power>();
        let capital = |power: PowerId| board.the::<Character>(power.nation()).capital;
        let is_a_fall = |&&(at, by): &&(ProvinceId, PowerId)| {
            powers().any(|power| power != by && capital(power) == Some(at))
        };
        let pairs = powers().flat_map(|one| powers().map(move |other| [one, other]));
        let unended = pairs.filter(|&[one, other]| one < other && board.are_enemies(one, other));
        let mut wars = BTreeMap::new();
        for pair in seen.peaces.iter().copied().chain(unended) {
            *wars.entry(pair).or_default() += 1;
        }
        Some(Self {
            capitals: seen.conquests.iter().filter(is_a_fall).count() as u32,
            richest: board.all::<Treasury>().map(|(_, it)| it.0.0 / 100).max().unwrap_or(0),
            quarters: board.all::<Annals>().map(|(_, annals)| annals.0.len() as u32).sum(),
            wars,
            seen: WarCount { conquests: Vec::new(), peaces: Vec::new(), ..*seen },
        })
    }

    pub fn json(&self, board: Board) -> Value {
        let wars = self.wars.iter();
        let wars = wars
            .map(|(pair, wars)| json!({ "powers": pair.map(|it| board.slug(it)), "wars": wars }));
        json!({
            "battles_offered": self.seen.offered,
            "defenders_stood": self.seen.stood,
            "battles_decided": self.seen.decided,
            "defenders_won": self.seen.held,
            "pitched_battles": self.seen.pitched,
            "capitals_taken": self.capitals,
            "richest_treasury": self.richest,
            "largesses": self.seen.largesses,
            "power_quarters": self.quarters,
            "searches": self.seen.searches,
            "wars": wars.collect::<Value>(),
        })
    }

    /// What some games add up to. Each row is a heading and its figures.
    pub fn rows(board: Board, games: &[Self]) -> Vec<(String, String)> {
        type Figure = fn(&WarFigures) -> u32;
        let each = |figure: Figure| spread(&games.iter().map(figure).collect::<Vec<_>>());
        let share = |part: Figure, whole: Figure| {
            let [part, whole] = [part, whole].map(|figure| games.iter().map(figure).sum::<u32>());
            format!("{:.0}% of {whole}", 100.0 * f64::from(part) / f64::from(whole.max(1)))
        };
        let has_politics = board.politics().is_some();
        let rows = [
            (true, "Defenders who stand", share(|it| it.seen.stood, |it| it.seen.offered)),
            (
                true,
                "Decided battles won by the defender",
                share(|it| it.seen.held, |it| it.seen.decided),
            ),
            (true, "Pitched battles", each(|it| it.seen.pitched)),
            (true, "Powers’ capitals taken", each(|it| it.capitals)),
            (true, "Richest treasury at the end", each(|it| it.richest)),
            (
                has_politics,
                "Powers’ quarters with largesse",
                share(|it| it.seen.largesses, |it| it.quarters),
            ),
            (board.sea_tables().is_some(), "Searches at sea", each(|it| it.seen.searches)),
        ];
        let rows = rows.into_iter().filter(|(applies, ..)| *applies && !games.is_empty());
        let mut rows: Vec<_> =
            rows.map(|(_, heading, figures)| (heading.into(), figures)).collect();
        if has_politics {
            rows.extend(Self::feuds(board, games));
        }
        rows
    }

    /// A row for each of the pairs of powers that fight most often.
    fn feuds(board: Board, games: &[Self]) -> Vec<(String, String)> {
        let wars = |pair: &Pair| -> Vec<u32> {
            games.iter().map(|game| game.wars.get(pair).copied().unwrap_or(0)).collect()
        };
        let mut pairs: Vec<_> = games.iter().flat_map(|game| game.wars.keys()).collect();
        pairs.sort();
        pairs.dedup();
        pairs.sort_by_cached_key(|pair| std::cmp::Reverse(wars(pair).iter().sum::<u32>()));
        let row = |pair: &Pair| {
            let [one, other] = pair.map(|power| board.name(power));
            (format!("Wars between {one} and {other}"), spread(&wars(pair)))
        };
        pairs.into_iter().take(PAIRS_NAMED).map(row).collect()
    }
}
