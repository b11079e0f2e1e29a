//! The form for moving units to another corps or fleet, to a new one, or to another regime.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;

use super::free;
use crate::app::play::Turn;
use crate::app::play::forms::Form;
use crate::app::play::land::small;
use crate::app::widgets::{self, aside};
use crate::model::*;
use crate::report::regimes as prose;
use crate::report::{blocks, words};
use crate::rules::regimes;

#[derive(Clone, Copy, PartialEq)]
enum Taker {
    New,
    Piece(PieceId),
    Regime(PowerId),
}

pub struct Draft {
    at: ProvinceId,
    from: PieceId,
    to: Taker,
    counts: BTreeMap<Block, u32>,
}

fn givers(turn: Turn<'_>, at: ProvinceId) -> impl Iterator<Item = PieceId> {
    free(turn, at).filter(move |it| turn.board().has::<Blocks>(*it))
}

impl Draft {
    /// None where the seat has no units.
    pub fn new(turn: Turn, at: ProvinceId, picked: &[PieceId]) -> Option<Self> {
        let from = givers(turn, at).min_by_key(|it| !picked.contains(it))?;
        Some(Self { at, from, to: Taker::New, counts: BTreeMap::new() })
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        let (turn, board) = (form.turn, form.turn.board());
        let all: Vec<_> = givers(turn, self.at).collect();
        let Some(&first) = all.first() else {
            ui.label(aside(format!("Nothing is left at {}.", board.name(self.at))));
            return;
        };
        self.from = Some(self.from).filter(|it| all.contains(it)).unwrap_or(first);
        let name = |it| {
            words::sentence(&format!(
                "{}, {}",
                prose::title(board, it),
                prose::size(board, board.the(it))
            ))
        };
        widgets::pick(ui, "From", &mut self.from, all.iter().map(|it| (*it, name(*it))));
        let (from, ships) = (self.from, board.has::<Fleet>(self.from));
        let beside = all.iter().filter(|it| **it != from && board.has::<Fleet>(**it) == ships);
        let others = regimes::living(board).filter(|it| *it != turn.power());
        let takers: Vec<_> =
            [(Taker::New, if ships { "A new fleet" } else { "A new corps" }.to_owned())]
                .into_iter()
                .chain(beside.map(|it| (Taker::Piece(*it), name(*it))))
                .chain(
                    others.map(|it| (Taker::Regime(it), format!("{}, as a gift", board.name(it)))),
                )
                .collect();
        self.to =
            Some(self.to).filter(|to| takers.iter().any(|it| it.0 == *to)).unwrap_or(Taker::New);
        widgets::pick(ui, "To", &mut self.to, takers);
        let (had, mut units) = (board.the::<Blocks>(from), Blocks::default());
        for (block, most) in had.each() {
            let count = self.counts.entry(block).or_default();
            widgets::stepper(
                ui,
                &words::sentence(&blocks::block(board, block)),
                count,
                most.into(),
            );
            units = units + &Blocks::of(block, (*count).min(most.into()) as u16);
        }
        let assign = |to| RegimeOrder::Assign { from, to, blocks: units.clone() }.into();
        let order = match self.to {
            Taker::New => regimes::spare(board, turn.power(), ships).map(assign),
            Taker::Piece(to) => Some(assign(to)),
            Taker::Regime(to) => Some(Card::Give(to, Gift::Units(from, units.clone())).into()),
        };
        widgets::footer(ui, |ui| {
            match order {
                Some(order) => form.offer_as(ui, widgets::gold("Move these"), order),
                None => {
                    _ = widgets::offer(
                        ui,
                        widgets::gold("Move these"),
                        Err("The regime can form no more.".into()),
                    )
                }
            }
            if ui.add(small("All")).clicked() {
                self.counts = had.each().map(|(block, count)| (block, count.into())).collect();
            }
        });
        if !form.orders.is_empty() {
            self.counts.clear();
        }
    }
}
