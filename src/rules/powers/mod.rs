//! What a power has, which many mechanics change: standing, land, money, ties and points.

mod occupation;
mod points;
pub mod realms;
mod standing;
mod treasury;
mod war_records;

pub use occupation::occupier;
pub use points::{award, income};
pub use standing::{contest, meets_trouble, row, shift, sullen_morale};
pub use treasury::{check_funds, earn, funds, pay, remit, turn_page};
pub use war_records::{Feat, amend_record, credit, war_record};

use crate::engine::Board;
use crate::model::{Agenda, Matter};

pub fn matter_at_hand(board: Board<'_>) -> Option<&Matter> {
    board.global::<Agenda>().0.first()
}
