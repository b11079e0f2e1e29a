//! Secret bids to be the patron of a power that no person plays.

use super::attitude::Attitude;
use super::phase::take_due;
use crate::engine::{Board, Journal, Rulebook};
use crate::model::{Act, CampaignPoints, Patron, PoliticalNews, PowerId, Score, Stage, Unplayed};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Patrons, open_bids);
}

/// What a power must bid, at the least, to be an unplayed one's patron.
pub fn least_bid(board: Board, bidder: PowerId, client: PowerId) -> CampaignPoints {
    let Some(patronage) = &board.political_setup().tables.acts.patronage else {
        return CampaignPoints(1);
    };
    let good_will = Attitude::of(board, client, bidder).total();
    let discount = good_will / i32::from(*patronage.attitude_step);
    CampaignPoints(patronage.price.0.saturating_add_signed(-discount).max(1))
}

/// Only the highest bidder pays. After a tie nobody does.
fn open_bids(mut journal: Journal) {
    let board = journal.board();
    let bids = take_due(&mut journal, Stage::Patrons);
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
        let highest = offers.pop().filter(|best| offers.last().is_none_or(|next| next.0 < best.0));
        match highest {
            Some((bid, by)) => {
                journal.tell(PoliticalNews::Patron { of, by, bid }).put(of, Patron(by));
                journal.amend::<Score>(by, |score| score.0 = score.0 - bid);
            }
            None => end_bought_year(&mut journal, of),
        }
    }
    journal.finish();
}

/// Where patronage has a yearly price, a power that nobody pays for goes back to its first patron.
fn end_bought_year(journal: &mut Journal, of: PowerId) {
    let board = journal.board();
    let setup = board.political_setup();
    let first = setup.profile(of).and_then(|profile| profile.patron);
    let bought = board.favourite(of).filter(|patron| Some(*patron) != first);
    if let Some(by) = bought.filter(|_| setup.tables.acts.patronage.is_some()) {
        let event = journal.tell(PoliticalNews::PatronageEnded { of, by });
        match first {
            Some(first) => event.put(of, Patron(first)),
            None => event.remove::<Patron>(of),
        };
    }
}
