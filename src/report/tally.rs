//! Counting what has happened in a game, to judge whether it reads as history might have gone.

use serde_json::{Value, json};

use super::stories;
use super::war_figures::{WarCount, WarFigures};
use crate::engine::{Board, Record, RecordError};
use crate::model::*;

#[derive(Default)]
pub struct Tally {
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

impl Tally {
    pub fn catch_up(&mut self, record: &Record) -> Result<(), RecordError> {
        for news in record.dispatches(self.read..record.len(), Viewer::Public)? {
            self.fields.extend(stories::battlefield(&news.what));
            self.war.count(&news.what);
            match news.what {
                Happening::Battle(_) | Happening::Blocks(BlockNews::Fought(_)) => {
                    self.field_battles += 1
                }
                Happening::Tactics(FieldNews::Decided(end)) => {
                    self.field_battles += usize::from(end.0.plan.is_some())
                }
                Happening::Fought(fight) => {
                    let joined = matches!(fight.verdict, Some(Verdict::Won(_) | Verdict::Drawn(_)));
                    self.field_battles += usize::from(fight.clash == Clash::Field && joined);
                }
                Happening::Regime(RegimeNews::Fought(fray)) => {
                    self.field_battles += usize::from(fray.lineup.pitched);
                    self.attacked_places.push(fray.lineup.province);
                }
                Happening::Regime(RegimeNews::Played { card: Card::Peace(_), .. }) => {
                    self.peaces += 1
                }
                Happening::Regime(RegimeNews::Played { card: Card::War(on), .. }) => {
                    self.attacked.push(on.nation())
                }
                Happening::Sea(SeaNews::Fought(_)) => self.sea_battles += 1,
                Happening::Politics(PoliticalNews::Peace { .. }) => self.peaces += 1,
                Happening::Politics(PoliticalNews::War { on, .. }) => self.attacked.push(on),
                Happening::Moved { army, path } if army.corps > 0 => self.marches.push(path[0]),
                _ => {}
            }
        }
        self.read = record.len();
        Ok(())
    }

    pub fn json(&self, board: Board) -> Value {
        json!({
            "wars": self.attacked.iter().filter(|it| board.as_power(**it).is_some()).count(),
            "peaces": self.peaces,
            "field_battles": self.field_battles,
            "sea_battles": self.sea_battles + self.attacked_places.iter().filter(|at| board.is_sea(**at)).count(),
            "landings": self.marches.iter().filter(|from| board.is_sea(**from) && board.block_tables().is_none()).count(),
            "war": WarFigures::of(board, &self.war).map(|figures| figures.json(board)),
            "triggers": board.global::<Fired>().0,
        })
    }
}
