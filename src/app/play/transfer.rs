//! The one form for moving troops or ships: from whom, to whom, and how many of each kind. Each mechanic
//! supplies its holders and its buttons.

use std::collections::BTreeMap;

use bevy_egui::egui::{Grid, Ui};

use super::orders::in_turn::small;
use crate::app::widgets::{self, aside};
use crate::engine::Board;
use crate::model::{Blocks, Factors, Troops};
use crate::report::forces::{blocks, factors};
use crate::report::words;
use crate::rules::forces::TroopKind;

/// One that can give, or take, or both.
pub struct TransferRow<H> {
    pub holder: H,
    pub name: String,
    /// What it has, in a few words.
    pub holding: String,
    pub gives: bool,
    pub takes: bool,
}

/// How many there are of each kind.
#[derive(Clone, Default)]
pub struct Counts(BTreeMap<TroopKind, u32>);

impl Counts {
    pub fn of_troops(troops: Troops) -> Self {
        Self(troops.each().map(|(kind, count)| (TroopKind::Troops(kind), count.0)).collect())
    }

    pub fn of_blocks(blocks: &Blocks) -> Self {
        Self(blocks.each().map(|(block, count)| (TroopKind::Block(block), count.into())).collect())
    }

    pub fn troops(&self) -> Troops {
        let troops = |(item, count): (&TroopKind, &u32)| match *item {
            TroopKind::Troops(kind) => Troops::of(kind, Factors(*count)),
            _ => Troops::default(),
        };
        self.0.iter().map(troops).sum()
    }

    pub fn blocks(&self) -> Blocks {
        let blocks = |(item, count): (&TroopKind, &u32)| match *item {
            TroopKind::Block(block) => Blocks::of(block, *count as u16),
            _ => Blocks::default(),
        };
        self.0.iter().map(blocks).sum()
    }
}

pub struct Transfer<H> {
    pub from: H,
    pub to: H,
    pub moved: Counts,
}

impl<H: Copy + PartialEq> Transfer<H> {
    pub fn new(from: H, to: H) -> Self {
        Self { from, to, moved: Counts::default() }
    }

    /// `held` is what a holder could give, and `beneath` draws anything more under a kind's count.
    pub fn show(
        &mut self,
        (ui, board): (&mut Ui, Board),
        rows: &[TransferRow<H>],
        held: impl Fn(H) -> Counts,
        mut beneath: impl FnMut(&mut Ui, TroopKind),
    ) {
        ui.push_id("holders", |ui| widgets::scrolling(ui, 520.0, |ui| self.holders(ui, rows)));
        widgets::section(ui, "How many");
        let held = held(self.from).0;
        self.moved.0.retain(|item, _| held.contains_key(item));
        widgets::scrolling(ui, 490.0, |ui| {
            for (item, most) in held {
                let name = match item {
                    TroopKind::Troops(kind) => factors::kind(kind),
                    TroopKind::Block(block) => blocks::block(board, block),
                    TroopKind::Unit(_) | TroopKind::Ceh => continue,
                };
                let count = self.moved.0.entry(item).or_default();
                *count = most.min(*count);
                widgets::stepper(ui, &words::sentence(&name), count, most);
                beneath(ui, item);
            }
        });
    }

    fn holders(&mut self, ui: &mut Ui, rows: &[TransferRow<H>]) {
        Grid::new("holders").spacing([10.0, 3.0]).show(ui, |ui| {
            for row in rows {
                ui.label(&row.name);
                ui.label(aside(&row.holding));
                for (end, text, can) in
                    [(&mut self.from, "From", row.gives), (&mut self.to, "To", row.takes)]
                {
                    if ui.add_visible(can, small(text).selected(*end == row.holder)).clicked() {
                        *end = row.holder;
                    }
                }
                ui.end_row();
            }
        });
    }
}
