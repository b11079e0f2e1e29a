//! Counting what has happened in a game, to judge whether it reads as history might have gone.

use serde_json::{Value, json};

use super::summary::BattleSummary;
use super::war_figures::{WarCount, WarFigures};
use crate::engine::{Board, Record, RecordError};
use crate::model::{
    Card, Fired, Happening, NationId, PoliticalNews, ProvinceId, RegimeNews, Viewer,
};
use crate::rules::forces;

#[derive(Default)]
pub struct GamesTally {
    /// The events that have been counted.
    read: usize,
    /// Where each battle of any kind was fought.
    pub fields: Vec<ProvinceId>,
    field_battles: usize,
    sea_battles: usize,
    peaces: usize,
    /// Who was attacked in each declaration of war.
    attacked: Vec<NationId>,
    /// Where each attack between regimes fell.
    attacked_places: Vec<ProvinceId>,
    /// Where each march of a corps began.
    marches: Vec<ProvinceId>,
    pub(super) war: WarCount,
}

impl GamesTally {
    pub fn catch_up(&mut self, record: &Record) -> Result<(), RecordError> {
        for news in record.dispatches(self.read..record.len(), Viewer::Public)? {
            if let Some(battle) = BattleSummary::of(&news.what) {
                self.count(battle);
            }
            self.war.count(&news.what);
            match news.what {
                Happening::Regime(RegimeNews::Played { card: Card::Peace(_), .. }) => {
                    self.peaces += 1
                }
                Happening::Regime(RegimeNews::Played { card: Card::War(on), .. }) => {
                    self.attacked.push(on.nation())
                }
                Happening::Politics(PoliticalNews::Peace { .. }) => self.peaces += 1,
                Happening::Politics(PoliticalNews::War { on, .. }) => self.attacked.push(on),
                Happening::Moved { army, path } if army.corps > 0 => self.marches.push(path[0]),
                _ => {}
            }
        }
        self.read = record.len();
        Ok(())
    }

    fn count(&mut self, battle: BattleSummary) {
        self.fields.push(battle.place());
        match battle {
            BattleSummary::Sea(_) => self.sea_battles += 1,
            _ => self.field_battles += usize::from(battle.is_pitched()),
        }
        if let BattleSummary::Regimes(_) = battle {
            self.attacked_places.push(battle.place());
        }
    }

    pub fn json(&self, board: Board) -> Value {
        json!({
            "wars": self.attacked.iter().filter(|it| board.as_power(**it).is_some()).count(),
            "peaces": self.peaces,
            "field_battles": self.field_battles,
            "sea_battles": self.sea_battles + self.attacked_places.iter().filter(|at| board.is_sea(**at)).count(),
            "landings": self.marches.iter().filter(|from| board.is_sea(**from) && !forces::has_simple_fleets(board)).count(),
            "war": WarFigures::of(board, &self.war).map(|figures| figures.json(board)),
            "triggers": board.global::<Fired>().0,
        })
    }
}
