//! The refusals of a land war as sentences.

use crate::engine::Board;
use crate::model::{PieceId, ProvinceId, Refusal};
use crate::report::battle::factors;
use crate::report::forces::factors::troops;
use crate::report::words::{self, count};

pub fn reason(board: Board, refusal: &Refusal) -> String {
    use Refusal::*;
    let place = |at: &ProvinceId| words::place(board, *at);
    let piece = |it: &PieceId| words::piece(board, *it);
    match refusal {
        OutOfReach(at) => format!("{} is out of reach this month", place(at)),
        NotTogether => "they must be different pieces in the same province".into(),
        Immobile(it) => format!("{} cannot march", piece(it)),
        Besieged(at) => format!("{} is besieged; its corps can only sally", place(at)),
        EnemyThere(at) => format!("the enemy is in {}", place(at)),
        NothingToMove => "name something to move, and somewhere else to move it to".into(),
        NoSuchTroops => "those troops are not there".into(),
        NoRoom(fits) if fits.is_empty() => "there is no room there for those troops".into(),
        NoRoom(fits) => format!("there is room there for only {}", troops(*fits)),
        NoWayBack => "troops cannot go back to the reserve".into(),
        NotReinforcing => {
            "the reserve is placed, and corps are raised, only with the reinforcements".into()
        }
        OtherNation => "two nations’ troops cannot share a corps or a garrison".into(),
        OtherGroup => "the set-up does not let those troops change places".into(),
        NotYourNation(nation) => {
            format!("the troops of {} are not yours to raise", board.name(*nation))
        }
        NoCity(at) => format!("{} has no city", place(at)),
        CityHeld(at) => format!("another power holds the city of {}", place(at)),
        NeutralGround(at) => format!("{} is neutral: it may be crossed, but not held", place(at)),
        NotHomeCity(at, nation) => {
            format!("{} is not a home city of {}", place(at), board.name(*nation))
        }
        AlreadyRaised => "that corps is already on the map".into(),
        NotYetFormed => "that corps cannot be raised now".into(),
        NoCorpsReady => "no corps is ready; build one in an economic phase".into(),
        NoCadre(at) => {
            format!("neither the reserve nor {} has troops to start that corps with", place(at))
        }
        NotWaiting(it) => format!("{} is not waiting for that order from you", piece(it)),
        NoCommandThere(at) => format!("there is no command for him to take up at {}", place(at)),
        OutsideSetUpArea(at) => format!("the set-up does not allow that at {}", place(at)),
        AlreadyThere(at, kind) => format!("{} has its {} already", place(at), kind.word()),
        NoDepotsLeft => "all your depots are on the map; abandon one first".into(),
        NoCorpsThere(at) => {
            format!("{} is the enemy’s, so a corps must be there to build it", place(at))
        }
        Unlinked(at) => {
            let link = count(*board.land().supply.link, "province");
            format!(
                "no home city or linked depot lies within {link} of {} by an open road",
                place(at)
            )
        }
        DepotGuarded => "take the depot’s garrison out first".into(),
        OutOfSupply(at) => format!("no depot can feed {}", place(at)),
        AlreadyFed(it) => format!("{} has been seen to this month", piece(it)),
        Short { cost, have } => format!("that costs {cost} money, and you have {have}"),
        NoManpower { cost, have } => format!("that takes {cost} manpower, and you have {have}"),
        NotForSale => "that army has no place for those".into(),
        RosterFull => "the nation has no more such counters to raise".into(),
        Count { most } => format!("order from 1 to {most} at a time"),
        Cornered => "there is no road to fall back by".into(),
        CityTooSmall(room) => format!("the city has room for only {}", count(room, "factor")),
        NoTable => "this game does not take battles to the table".into(),
        NobodyToCall(at) => {
            format!("you have no corps next door in {} that is free to march", place(at))
        }
        AlreadyCalled(at) => format!("{} has been called on this round", place(at)),
        NoReserve(what, least) => format!(
            "that takes a {} of at least {}",
            factors::commitment(*what),
            count(least, "factor")
        ),
        ShiftTooGreat(most) => format!("that corps may be committed for a shift of only {most}"),
        LostMoreThan(power, present) => {
            format!("{} has only {} there", board.name(*power), troops(*present))
        }
        NobodyLeft(power) => {
            format!("{} would have nobody left, so the other side must win", board.name(*power))
        }
        Sea(refusal) => crate::report::naval::refusals::reason(board, refusal),
        _ => String::new(),
    }
}
