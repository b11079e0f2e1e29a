//! The refusals of a naval war as sentences.

use super::{berth, lying};
use crate::engine::Board;
use crate::model::{PieceId, ProvinceId, SeaRefusal};
use crate::report::words::{self, count};

pub fn reason(board: Board, refusal: &SeaRefusal) -> String {
    use SeaRefusal::*;
    let place = |at: &ProvinceId| words::place(board, *at);
    let piece = |it: &PieceId| words::piece(board, *it);
    match refusal {
        NoStacking => "in this game each fleet sails alone".into(),
        NoCourse(to) => {
            format!("{} is closed to you, or out of reach this month", berth(board, *to))
        }
        NobodyToAttack(at) => format!("there is nobody to attack {}", lying(board, *at)),
        NoPointToAttack => "there would be no movement point left to attack with".into(),
        NotInPort(it) => format!("the {} is not in port", piece(it)),
        Laden(it) => format!("the {} has a corps on board", piece(it)),
        JustLanded(it) => format!("{} has already been to sea this month", piece(it)),
        IsAboard(it) => format!("{} is on board ship", piece(it)),
        NotAboard(it) => format!("{} is not a passenger", piece(it)),
        NotOffCoast(it) => format!("{} can land on a coast only from a sea zone", piece(it)),
        Pursued(it) => format!("the {} is too closely pursued to land its corps", piece(it)),
        NotBlockaded(at) => format!("you have no fleet blockaded in {}", place(at)),
        GaleTooLate => "one port a month may hope for a gale, before any fleet sails".into(),
        NoSuchShips => "you have not that many ships there".into(),
        OtherFlag => "two nations’ ships cannot share a fleet in this game".into(),
        Missed => "those fleets have failed to meet this month".into(),
        NoFleetReady => "no fleet is ready; build one in an economic phase".into(),
        AllFleetsOut(most) => format!("that nation may have only {}", count(most, "fleet")),
        NoShipsThere(at) => format!("that nation has no ship to spare in {}", place(at)),
        NotHomePort(at, nation) => {
            format!("{} is not an open home port of {}", place(at), board.name(*nation))
        }
        NeedsPort => "name a port for ships, hulks and refits, and for nothing else".into(),
        NoHulks(at) => format!("there are not that many idle hulks in {}", place(at)),
        JustTaken => "those hulks came in only this month".into(),
        CannotIntercept => {
            "name fleets that lie together, in reach, and have not yet tried here".into()
        }
        NoHaven(at) => format!("{} is not among your nearest open ports", place(at)),
        NoFleetThere(at) => format!("you have no fleet in {}", place(at)),
        NoPortOfSupply => "you have no port in supply that is free of blockade".into(),
        Searched(at) => {
            format!("your fleets have had their one search of {} this month", place(at))
        }
        StraitClosed => "the enemy’s ships command the strait".into(),
        NoLeave(at) => format!("that takes the leave of the power that holds {}", place(at)),
        NoRevolt(at) => format!("you cannot raise a revolt at {}", place(at)),
    }
}
