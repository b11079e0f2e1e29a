//! One way that the things which a seat cannot see might be.

use rand::Rng;

use crate::ai::context::{AiContext, draw, lots};
use crate::model::{
    Change, Corps, Dummy, FactKind, Id, Location, Piece, PieceId, Province, ProvinceId, Sighting,
    Viewer,
};
use crate::rules::{forces, movement};

/// A corps that has been out of sight for longer is taken to have gone no further than in so many rounds.
const COLDEST_TRAIL: u32 = 4;
const STEPS_A_ROUND: u32 = 2;
/// A force is small if so many like it would not make its side's largest corps.
const GARRISONS_TO_A_CORPS: u32 = 5;

/// What fills in a sandbox that was made from this seat's board. Each seed gives another guess.
pub fn secrets(ai: &AiContext, seed: u64) -> Vec<Change> {
    let board = ai.seat_view.board;
    let viewer = Viewer::Seat(ai.seat_view.ask.seat);
    let mut lots = lots(seed, []);
    let mut changes = Vec::new();
    for piece in board.ids::<Piece>() {
        let id = Id::from(piece);
        if board.has::<Dummy>(piece) {
            // With no fog, it would deceive nobody.
            changes.push(Change::Remove(id, FactKind::Location));
            continue;
        }
        if !board.confidants(piece).includes(viewer) || !board.sees(piece) {
            let troops = forces::of(board).supposed(board, piece, lots.next_u32());
            changes.extend(troops.into_iter().map(|fact| Change::Put(id, fact)));
        }
    }
    for (piece, sighting) in board.memories() {
        let at = wandered(ai, piece, sighting, seed);
        changes.extend(at.map(|at| Change::Put(piece.into(), Location(at).into())));
    }
    changes
}

/// A small force that was seen in one of its side's towns is taken to be there to guard it.
fn is_garrison(ai: &AiContext, piece: PieceId, sighting: &Sighting) -> bool {
    let board = ai.seat_view.board;
    let side = board.side_of(piece);
    let friends = board.ids::<Corps>().filter(|it| board.side_of(*it) == side);
    let largest = friends.filter_map(|it| board.supposed_strength(it)).max().unwrap_or(0);
    sighting.estimate.is_some_and(|strength| GARRISONS_TO_A_CORPS * strength < largest)
        && board.holder(sighting.at) == Some(side)
        && board.the::<Province>(sighting.at).worth.0 > 0
}

/// Where a piece may have gone, unseen, since it was sighted: some way towards a place that matters.
/// Those that stood together keep together.
fn wandered(ai: &AiContext, piece: PieceId, sighting: &Sighting, seed: u64) -> Option<ProvinceId> {
    let board = ai.seat_view.board;
    let mut at = sighting.likely?;
    if at == sighting.at && is_garrison(ai, piece, sighting) {
        return Some(at);
    }
    let mut lots = lots(seed, [Id::from(at).0.into()]);
    let side = board.side_of(piece);
    let is_foreign = |place: ProvinceId| board.holder(place) != Some(side);
    let is_faced = |place| board.neighbours(place).any(|next| board.has_enemy_of(side, next));
    let towns = board.all::<Province>().filter(|(_, it)| it.worth.0 > 0);
    let lures: Vec<_> = towns.filter(|(place, _)| is_foreign(*place) || is_faced(*place)).collect();
    let pull = |(place, town): &(ProvinceId, &Province)| {
        let distance = 1.0 + f32::from(ai.roads.to(*place)[at]);
        town.worth.0 as f32 / (distance * distance)
    };
    let Some(&(goal, _)) = draw(&mut lots, &lures, pull) else { return Some(at) };
    let rounds = (board.round().0 - sighting.round.0).min(COLDEST_TRAIL);
    let way = ai.roads.to(goal);
    for _ in 0..lots.next_u32() % (STEPS_A_ROUND * rounds + 1) {
        let is_open = |next: &ProvinceId| {
            board.is_sea(*next) == board.is_sea(at)
                && way[*next] < way[at]
                && !board.sees(*next)
                && movement::check_step(board, side, at, *next).is_ok()
        };
        at = board.neighbours(at).find(is_open).unwrap_or(at);
    }
    Some(at)
}
