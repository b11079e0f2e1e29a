//! Whose troops hold a province.

use std::cmp::Reverse;

use crate::engine::Board;
use crate::model::{Granted, Owner, PieceId, PowerId, ProvinceId};

/// Who has a province now: an enemy that holds its city, or the one with most corps there if there is
/// no garrison to face, or else its sovereign, or whoever the umpire has put in its sovereign's place.
pub fn occupier(board: Board, at: ProvinceId) -> Option<PowerId> {
    let sovereign = grantee(board, at).or(board.sovereign(at))?;
    let hostile = |piece: &PieceId| board.at_war(board.side(sovereign), board.side_of(*piece));
    let invaders = board.in_field(at).filter(hostile);
    let comrades = |piece: &PieceId| {
        invaders.clone().filter(|it| board.power_of(*it) == board.power_of(*piece)).count()
    };
    let chief = || invaders.clone().min_by_key(|piece| Reverse(comrades(piece)));
    let holder = board.in_city(at).next().or_else(chief);
    Some(holder.filter(hostile).map_or(sovereign, |piece| board.power_of(piece)))
}

fn grantee(board: Board, at: ProvinceId) -> Option<PowerId> {
    let grant = board.get::<Granted>(at)?;
    let stands = grant.sovereign == board.sovereign(at) && board.get(at) == Some(&Owner(grant.to));
    stands.then_some(grant.to)
}
