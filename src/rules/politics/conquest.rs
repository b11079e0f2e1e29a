//! At the end of a month provinces change hands, and a state whose capital has been held since the
//! month before is conquered.

use crate::engine::{Board, Journal, Rulebook};
use crate::model::*;
use crate::rules::{muster, naval};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Conquest, conquer);
}

/// Who has a province now: an enemy that holds its city, or stands in it with no garrison to face,
/// or else its sovereign.
pub fn occupier(board: Board, at: ProvinceId) -> Option<PowerId> {
    let sovereign = board.sovereign(at)?;
    let hostile = |piece: &PieceId| board.at_war(board.side(sovereign), board.side_of(*piece));
    let holder = board.in_city(at).next().or_else(|| board.in_field(at).find(hostile));
    Some(holder.filter(hostile).map_or(sovereign, |piece| board.power_of(piece)))
}

fn conquer(mut journal: Journal) {
    let board = journal.board();
    if journal.frame().step == 0 {
        for (nation, allegiance) in board.all::<Allegiance>() {
            let Some(capital) = board.the::<Character>(nation).capital else { continue };
            let held = |power: &PowerId| {
                board.get(capital) == Some(&Owner(*power)) && !board.is_besieged(capital)
            };
            if let Some(by) =
                occupier(board, capital).filter(|by| *by != allegiance.to).filter(held)
            {
                annex(&mut journal, nation, allegiance.to, by);
            }
        }
        return journal.next_step();
    }
    for (province, owner) in board.all::<Owner>() {
        let Some(by) = occupier(board, province).filter(|by| *by != owner.0) else { continue };
        let is_news = board.the::<Province>(province).spires > 0
            && board.pieces_in(province).next().is_some();
        journal.tell(if is_news {
            Happening::Conquered { province, by }
        } else {
            Happening::Bookkeeping
        });
        journal.note().put(province, Owner(by));
    }
    journal.finish();
    journal.interrupt(&[Stage::Tidy], None);
}

/// The state's army is disbanded, and its ships pass to the conqueror unless they flee.
fn annex(journal: &mut Journal, nation: NationId, from: PowerId, by: PowerId) {
    let (board, table) = (journal.board(), &journal.board().land().standing);
    let event = journal.tell(Happening::Annexed { nation, by });
    event.put(nation, Allegiance { to: by, free: false }).put(nation, Reserve::default());
    let fled = naval::flee(journal, nation, by);
    for (piece, _) in board
        .owned::<Troops>(from)
        .filter(|(piece, _)| board.nation_of(*piece) == nation && !fled.contains(piece))
    {
        match board.kind(piece) {
            PieceKind::Fleet | PieceKind::Hulks => {
                _ = journal.note().put(piece, board.piece_for(by, nation))
            }
            _ => muster::man(journal, piece, Troops::default()),
        }
    }
    super::shift(journal, by, table.conquest, Cause::Conquest(nation));
    super::shift(journal, from, table.state_lost, Cause::StateLost(nation));
}
