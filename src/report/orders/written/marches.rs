//! Written marches and convoys as text: `move bavaria-i-corps nuremberg`.

use crate::engine::Board;
use crate::model::{BlockOrder, Errand, Order, Piece, Province};
use crate::report::Misreading;
use crate::report::notation::find;
use crate::report::words::marcher;

/// Each verb, with how it is used.
pub const VERBS: [(&str, &str); 6] = [
    ("move", "move HQ TOWN"),
    ("hold", "hold HQ"),
    ("no-orders", "no-orders HQ"),
    ("convoy", "convoy FROM TO"),
    ("halt", "halt FROM TO"),
    ("depot", "depot TOWN"),
];

/// None if the words are not shaped like any of these orders.
pub fn read(board: Board, words: &[&str]) -> Result<Option<Order>, Misreading> {
    let town = |id| find::<Province>(board, "town", id);
    let hq = |id| find::<Piece>(board, marcher(board), id);
    let order = match *words {
        ["move", who, to] | ["move", who, "to", to] => {
            BlockOrder::Write { hq: hq(who)?, errand: Errand::Move(town(to)?) }
        }
        ["hold", who] => BlockOrder::Write { hq: hq(who)?, errand: Errand::Hold },
        ["no-orders", who] => BlockOrder::Write { hq: hq(who)?, errand: Errand::NoOrders },
        ["convoy", from, to] | ["convoy", from, "to", to] => {
            BlockOrder::Convoy { from: town(from)?, to: town(to)? }
        }
        ["halt", from, to] => BlockOrder::Halt { from: town(from)?, to: town(to)? },
        ["depot", at] => return Ok(Some(Order::Depot(town(at)?))),
        _ => return Ok(None),
    };
    Ok(Some(order.into()))
}
