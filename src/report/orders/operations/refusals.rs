//! Why a regime's order cannot be carried out.

use crate::engine::Board;
use crate::model::{Block, Fitness, PowerId, Quality, RegimeRefusal};
use crate::report::forces::blocks;
use crate::report::forces::regimes::title;
use crate::report::words;

pub fn reason(board: Board, refusal: &RegimeRefusal) -> String {
    use RegimeRefusal::*;
    let piece = |it| title(board, it);
    let place = |at| words::place(board, at);
    let name = |it: PowerId| board.name(it);
    match *refusal {
        MixedParty => "fleets go with other fleets, and corps with other corps".into(),
        Posted(leader) => format!("{} goes with his corps until he is relieved", piece(leader)),
        ClosedBorder(at) => {
            format!("{} is closed to you: its regime has no war with you, or beside you", place(at))
        }
        NoHalt(at) => format!(
            "{} is another regime’s town or camp, which can only be passed through",
            place(at)
        ),
        WrongElement(at) if board.is_sea(at) => {
            format!("troops cross {} only on board a fleet", place(at))
        }
        WrongElement(at) => format!("{} has no port", place(at)),
        Walls { at, needed, have } => {
            format!("it takes a strength of {needed} to enter {}, and these have {have}", place(at))
        }
        Leaderless => {
            "this is a third-party battle, and a corps without a leader does not count in one"
                .into()
        }
        Spent { piece: it, needed } => format!(
            "that takes {needed} action points, and {} has {}",
            piece(it),
            board.the::<Fitness>(it).points
        ),
        Overstacked(ceh) => format!(
            "at most {} CEH may attack in a third-party battle, and this would make {ceh}",
            board.regimes().combat.battle
        ),
        NoAttack(at) => format!("no attack on {} has been declared", place(at)),
        Overfull(most) => format!("one corps or fleet holds at most {most} CEH"),
        NoneSpare => "none there has room, and the regime can form no more".into(),
        OwnTroopsOnly(it) => format!("{} keeps to its own country’s troops", piece(it)),
        NoCargoRoom(fleet) => format!("{} could not carry so many", piece(fleet)),
        AlreadyLed(corps) => format!("{} has a leader already", piece(corps)),
        NoVacancy => "an officer is promoted only to replace a leader who is dead".into(),
        NotOffered(kind) => format!(
            "{} cannot be had that way by this regime",
            blocks::block(board, Block(kind, Quality::Regular))
        ),
        NotHeld(at) => format!("{} is not a town that you hold", place(at)),
        NoPort(at) => format!("ships need a port, and there is none at {}", place(at)),
        NoCapital(power) => format!("{} does not hold its capital", name(power)),
        ShortOfOutput(cost) => format!("that costs {cost} production, which is more than you have"),
        ShortOfSupply(supply) => format!("you do not have {supply} supply in stock"),
        ShortOfPoints(cost) => format!("that takes {cost} PP, which is more than you have"),
        NotMajor => "only a major power may raise a minor country’s corps".into(),
        NotAtHome(corps) => format!("{} is refilled only in its own town", piece(corps)),
        AtStrength(corps) => format!("{} is at full strength", piece(corps)),
        InForce => "that is already so".into(),
        OneFootingAMonth => {
            "a regime changes its footing once a month, and not after a forced march".into()
        }
        NotInField => "a forced march needs the army in the field".into(),
        NotAnother => "name another regime that is still in the game".into(),
        AtWar(other) => format!("you are already at war with {}", name(other)),
        AtPeace(other) => format!("you are not at war with {}", name(other)),
        NotAhead(other) => format!(
            "only a regime with more victory points than {} can make peace with it",
            name(other)
        ),
        Wakeful(power) => format!(
            "{} cannot be put to sleep: not by an enemy, not if the computer plays it, and not as the last player awake",
            name(power)
        ),
        NotEngaged(it) => format!("{} is not in this battle", piece(it)),
        LostTooMany(it) => {
            format!("{} has only {} CEH", piece(it), board.strength(it).unwrap_or(0))
        }
    }
}
