//! The umpire's paperwork: battle sheets, spreadsheets, reports, letters and rulings.

mod entries;
mod files;
pub mod forces;
pub mod letter;
pub(super) mod names;
pub mod new_armies;
mod papers;
pub mod phrases;
pub mod places;
mod preview;
pub(super) mod refusals;
pub mod reports;
pub mod results;
pub mod roll_call;
pub mod rulings;
mod sheet;
pub mod spreadsheet;
pub(super) mod stories;
pub mod table_top;

pub use entries::{Camp, Entry, camps, countable, entries, recount};
pub use files::take_in;
pub use papers::{Handled, Paper, PaperKind, hand_out};
pub use preview::preview;
pub use reports::reports;
pub use sheet::{conditions, sheets};
pub use spreadsheet::Spreadsheet;

use super::words::{self, count};
use crate::engine::Board;
use crate::model::{Battle, BattleId, TableBattle, slug_of, unknown};
use crate::report::Misreading;
use crate::rules::battle::queue;

/// A name as it is compared: with no accents, capitals or punctuation.
fn key(name: &str) -> String {
    slug_of(&deunicode::deunicode(name))
}

/// A battle at the table, in one line.
pub fn queued(board: Board, id: BattleId) -> String {
    let table_battle = board.the::<TableBattle>(id);
    let at = board.the::<Battle>(id).province;
    let [attacker, defender] = camps(board, id).map(|camp| camp.commander(board));
    let nights = format!(
        "{} of {} played",
        table_battle.nights,
        count(queue::most_nights(board, table_battle), "night")
    );
    let due = match queue::due(board, id).0.saturating_sub(board.round().0) {
        0 => "before this round ends".into(),
        1 => "by the end of the next round".into(),
        rounds => format!("within {rounds} more rounds"),
    };
    words::sentence(&format!(
        "{}: {attacker} against {defender}; {nights}; the result is due {due}",
        board.name(at)
    ))
}

/// The battle at the table in the province with this name or id.
pub fn find_table_battle(board: Board, name: &str) -> Result<BattleId, Misreading> {
    let place = |id: &BattleId| board.the::<Battle>(*id).province;
    let found = board
        .ids::<TableBattle>()
        .find(|id| [key(board.name(place(id))), board.slug(place(id)).into()].contains(&key(name)));
    let queued = board.ids::<TableBattle>().map(|id| board.name(place(&id)));
    found.ok_or_else(|| unknown("battle in the queue at", name, queued).into())
}
