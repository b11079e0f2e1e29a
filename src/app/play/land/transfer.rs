//! The form for moving troops between corps, cities, depots and the reserve.

use bevy_egui::egui::{Button, Grid, RichText, Ui};

use crate::app::play::Turn;
use crate::app::widgets::{self, aside};
use crate::model::*;
use crate::report::{land, words};
use crate::rules::muster;

pub struct Draft {
    holders: Vec<Holder>,
    from: Holder,
    to: Holder,
    troops: Troops,
}

impl Draft {
    /// None if there are not two holders to choose from.
    pub fn new(turn: Turn, at: ProvinceId) -> Option<Self> {
        let (board, power) = (turn.board(), turn.power());
        let mut holders = match turn.prompt.question {
            Question::SetUp => {
                let group = |piece| board.get::<SetUpArea>(piece).map(|it| it.group);
                let groups: Vec<_> = board.pieces_in(at).filter_map(group).collect();
                let mut pieces: Vec<_> = board
                    .owned::<SetUpArea>(power)
                    .filter(|(it, _)| groups.contains(&board.the::<SetUpArea>(*it).group))
                    .collect();
                pieces.sort_by_key(|(_, place)| *place != at);
                let holder = |(piece, place)| match board.kind(piece) {
                    PieceKind::Garrison if board.troops(piece).militia.0 == 0 => {
                        Some(Holder::City(place))
                    }
                    PieceKind::Corps | PieceKind::Fleet => Some(Holder::Piece(piece)),
                    _ => None,
                };
                pieces.into_iter().filter_map(holder).collect()
            }
            _ => muster::holders_at(board, power, at),
        };
        if turn.prompt.question == Question::Reinforce && !holders.is_empty() {
            let reserves = board.nations_of(power).map(Holder::Reserve);
            holders.splice(..0, reserves.filter(|it| !muster::held(board, *it).is_empty()));
        }
        let from = *holders.iter().find(|it| !muster::held(board, **it).is_empty())?;
        let to = *holders.iter().find(|it| **it != from && !matches!(it, Holder::Reserve(_)))?;
        Some(Self { holders, from, to, troops: Troops::default() })
    }

    /// Returns the order once it is given, and whether the form is done with.
    pub fn show(&mut self, ui: &mut Ui, turn: Turn) -> (Option<Order>, bool) {
        let board = turn.board();
        widgets::scrolling(ui, 400.0, |ui| {
            Grid::new("holders").spacing([10.0, 3.0]).show(ui, |ui| {
                for &holder in &self.holders {
                    let place =
                        if let Holder::Piece(piece) = holder { board.place(piece) } else { None };
                    let place = place
                        .filter(|_| turn.prompt.question == Question::SetUp)
                        .map(|at| format!(", {}", board.name(at)));
                    ui.label(
                        words::sentence(&land::holder(board, holder)) + &place.unwrap_or_default(),
                    );
                    ui.label(aside(land::brief(muster::held(board, holder))));
                    for (end, text) in [(&mut self.from, "From"), (&mut self.to, "To")] {
                        if ui
                            .add(
                                Button::new(RichText::new(text).size(14.5))
                                    .selected(*end == holder),
                            )
                            .clicked()
                        {
                            *end = holder;
                        }
                    }
                    ui.end_row();
                }
            });
        });
        widgets::section(ui, "How many");
        let held = muster::held(board, self.from);
        self.troops = self.troops - (self.troops - held);
        held.each().for_each(|(kind, most)| {
            widgets::stepper(
                ui,
                &words::sentence(&land::kind(kind)),
                &mut self.troops[kind].0,
                most.0,
            )
        });
        let order = Order::Transfer { from: self.from, to: self.to, troops: self.troops };
        widgets::footer(ui, |ui| {
            let given = widgets::offer(ui, widgets::gold("Transfer"), turn.allows(&order));
            if ui.add(widgets::plain("All that fit")).clicked() {
                self.troops =
                    muster::room_for(board, turn.power(), self.to, held).unwrap_or_default();
            }
            (given.then_some(order), ui.add(widgets::plain("Cancel")).clicked() || given)
        })
    }
}
