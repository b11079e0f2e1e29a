//! Secret bids to be the patron of a power that no person plays.

use super::phase::take_due;
use crate::engine::{Journal, Rulebook};
use crate::model::{Act, Patron, PoliticalNews, Score, Stage, Unplayed};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Patrons, open_bids);
}

/// Only the highest bidder pays. After a tie nothing changes.
fn open_bids(mut journal: Journal) {
    let (board, bids) = (journal.board(), take_due(&mut journal, Stage::Patrons));
    for of in board.ids::<Unplayed>() {
        let offers = bids.iter().filter_map(|&(by, act)| match act {
            Act::Bid(on, bid)
                if on == of && journal.latest::<Score>(by).is_some_and(|score| score.0 >= bid) =>
            {
                Some((bid, by))
            }
            _ => None,
        });
        let mut offers: Vec<_> = offers.collect();
        offers.sort();
        if let Some((bid, by)) =
            offers.pop().filter(|best| offers.last().is_none_or(|next| next.0 < best.0))
        {
            journal.tell(PoliticalNews::Patron { of, by, bid }).put(of, Patron(by));
            journal.amend::<Score>(by, |score| score.0 = score.0 - bid);
        }
    }
    journal.finish();
}
