//! The form for reorganising: blocks change headquarters, and in a build their quality too.

use bevy_egui::egui::{Grid, Ui};

use crate::app::play::Turn;
use crate::app::play::forms::Form;
use crate::app::play::land::small;
use crate::app::widgets::{self, aside};
use crate::model::*;
use crate::report::{blocks as prose, words};
use crate::rules::counting;
use crate::rules::muster::headquarters;

pub struct Draft {
    seat: SeatId,
    pub at: ProvinceId,
    from: PieceId,
    /// None for a new headquarters.
    to: Option<PieceId>,
    moved: Blocks,
}

fn present(turn: Turn, at: ProvinceId) -> Vec<PieceId> {
    super::free(turn).filter(|it| it.1 == at).map(|it| it.0).collect()
}

impl Draft {
    /// None where the seat has no blocks.
    pub fn new(turn: Turn, at: ProvinceId) -> Option<Self> {
        let from = present(turn, at).into_iter().find(|hq| turn.board().has::<Corps>(*hq))?;
        Some(Self { seat: turn.seat, at, from, to: None, moved: Blocks::default() })
    }

    /// Itself, for as long as it can be filled in. Its headquarters may have been closed.
    pub fn kept(self, turn: Turn) -> Option<Self> {
        let asked = matches!(turn.prompt.question, Question::Orders | Question::Recruit);
        let here = present(turn, self.at);
        match [Some(self.from), self.to].iter().flatten().all(|hq| here.contains(hq)) {
            _ if !asked || self.seat != turn.seat => None,
            true => Some(self),
            false => Self::new(turn, self.at),
        }
    }

    /// Returns whether it is done with.
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) -> bool {
        let (turn, board) = (form.turn, form.turn.board());
        widgets::scrolling(ui, 250.0, |ui| {
            Grid::new("staff").spacing([10.0, 3.0]).show(ui, |ui| {
                for hq in present(turn, self.at).into_iter().map(Some).chain([None]) {
                    ui.label(hq.map_or("A new headquarters", |hq| board.name(hq)));
                    ui.label(aside(
                        hq.and_then(|hq| board.strength(hq))
                            .map_or(String::new(), |it| words::count(it, "block")),
                    ));
                    if ui
                        .add_visible(hq.is_some(), small("From").selected(Some(self.from) == hq))
                        .clicked()
                    {
                        self.from = hq.unwrap_or(self.from);
                    }
                    if ui.add(small("To").selected(self.to == hq)).clicked() {
                        self.to = hq;
                    }
                    ui.end_row();
                }
            });
            self.blocks(ui, form);
        });
        let to = self.to.or(headquarters::offshoot(board, self.from)).unwrap_or(self.from);
        let order = BlockOrder::Assign { from: self.from, to, blocks: self.moved.clone() };
        let done = widgets::footer(ui, |ui| {
            form.offer_as(ui, widgets::gold("Hand them over"), order.into());
            if ui.add(widgets::plain("All")).clicked() {
                self.moved = counting::blocks_of(board, [self.from]);
            }
            ui.add(widgets::plain("Done")).clicked()
        });
        if !form.orders.is_empty() {
            self.moved = Blocks::default();
        }
        done
    }

    fn blocks(&mut self, ui: &mut Ui, form: &mut Form) {
        let (board, hq) = (form.turn.board(), self.from);
        widgets::section(ui, &format!("The blocks of {}", board.name(hq)));
        let counted = |(block @ Block(kind, quality), most): (Block, u16)| {
            let mut count = self.moved.count(block).min(most).into();
            widgets::stepper(
                ui,
                &words::sentence(&prose::block(board, block)),
                &mut count,
                most.into(),
            );
            if form.turn.prompt.question == Question::Recruit && quality == Quality::Regular {
                ui.horizontal(|ui| {
                    form.offer_as(
                        ui,
                        small("2 for an elite and a militia"),
                        BlockOrder::Combine { hq, kind }.into(),
                    );
                    form.offer_as(
                        ui,
                        small("1 for 2 militia"),
                        BlockOrder::Split { hq, kind }.into(),
                    );
                });
            }
            Blocks::of(block, count as u16)
        };
        self.moved = counting::blocks_of(board, [hq]).each().map(counted).sum();
    }
}
