//! The form for moving troops between corps, cities, depots and the reserve.

use bevy_egui::egui::Ui;

use crate::app::play::Turn;
use crate::app::play::transfer::{Counts, Transfer, TransferRow};
use crate::app::widgets;
use crate::model::{Holder, Order, PieceKind, ProvinceId, Question, SetUpArea};
use crate::report::forces::factors;
use crate::report::words;
use crate::rules::muster;

pub struct TroopsForm {
    holders: Vec<Holder>,
    transfer: Transfer<Holder>,
}

impl TroopsForm {
    /// None if there are not two holders to choose from.
    pub fn new(turn: Turn, at: ProvinceId) -> Option<Self> {
        let board = turn.board();
        let power = turn.power();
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
        Some(Self { holders, transfer: Transfer::new(from, to) })
    }

    /// Returns the order once it is given, and whether the form is done with.
    pub fn show(&mut self, ui: &mut Ui, turn: Turn) -> (Option<Order>, bool) {
        let board = turn.board();
        let row = |&holder: &Holder| {
            let place = if let Holder::Piece(piece) = holder { board.place(piece) } else { None };
            let place = place.filter(|_| turn.prompt.question == Question::SetUp);
            let place = place.map_or(String::new(), |at| format!(", {}", board.name(at)));
            let name = words::sentence(&factors::holder(board, holder)) + &place;
            TransferRow {
                holder,
                name,
                holding: factors::brief(muster::held(board, holder)),
                gives: true,
                takes: true,
            }
        };
        let rows: Vec<_> = self.holders.iter().map(row).collect();
        let held = |holder| Counts::of_troops(muster::held(board, holder));
        self.transfer.show((ui, board), &rows, held, |_, _| {});

        let Transfer { from, to, moved } = &mut self.transfer;
        let order = Order::Transfer { from: *from, to: *to, troops: moved.troops() };
        widgets::footer(ui, |ui| {
            let given = widgets::offer(ui, widgets::gold("Transfer"), turn.allows(&order));
            if ui.add(widgets::plain("All that fit")).clicked() {
                let room = muster::room_for(board, turn.power(), *to, muster::held(board, *from));
                *moved = Counts::of_troops(room.unwrap_or_default());
            }
            (given.then_some(order), ui.add(widgets::plain("Cancel")).clicked() || given)
        })
    }
}
