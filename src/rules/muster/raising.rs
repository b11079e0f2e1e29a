//! Raising a corps from a nation's roster.

use super::transfer::{held, holders_at, pass_on_move_state, take};
use crate::engine::{Ask, Board, Journal};
use crate::model::{
    Audience, Character, Factors, Formations, Formed, Garrison, Happening, Holder, NationId,
    ProvinceId, Question, Refusal, Reserve, SetUpArea, Troops, require,
};
use crate::rules::forces;

/// Where a new corps gets its first troops: all that fit from the reserve, or else one factor from
/// troops of its nation on the spot.
fn cadre(
    board: Board,
    ask: Ask,
    nation: NationId,
    room: Troops,
    at: ProvinceId,
) -> Option<(Holder, Troops)> {
    let reserve = Holder::Reserve(nation);
    let setting_up = ask.prompt.question == Question::SetUp;
    // Militia that stays in its city is no cadre.
    let settled = board.the::<Character>(nation).traits.static_militia;
    let held = |board, holder| Troops {
        militia: if settled { Factors(0) } else { held(board, holder).militia },
        ..held(board, holder)
    };
    let recruits = room.fill(Troops::default(), held(board, reserve));
    if !recruits.is_empty() && !setting_up {
        return Some((reserve, recruits));
    }
    holders_at(board, ask.power(), at).into_iter().find_map(|holder| {
        let piece = match holder {
            Holder::Piece(piece) => piece,
            _ => board.here::<Garrison>(at).next()?,
        };
        let open = board.get::<SetUpArea>(piece).is_some_and(|it| it.open);
        let (kind, _) = room.fill(Troops::default(), held(board, holder)).each().next()?;
        let gives = board.nation_of(piece) == nation && (open || !setting_up);
        gives.then(|| (holder, Troops::of(kind, Factors(1))))
    })
}

pub(super) fn check(
    board: Board,
    ask: Ask,
    nation: NationId,
    place: u8,
    at: ProvinceId,
) -> Result<(), Refusal> {
    require(board.commands(ask.power(), nation), Refusal::NotYourNation(nation))?;
    let idle = forces::idle_formations(board, nation).find(|(idle, _)| *idle == place);
    let (_, formation) = idle.ok_or(Refusal::AlreadyRaised)?;
    require(!formation.room.is_empty() && !formation.levy, Refusal::NotYetFormed)?;
    match ask.prompt.question {
        Question::SetUp => {}
        Question::Reinforce => {
            require(board.the::<Reserve>(nation).corps > 0, Refusal::NoCorpsReady)?;
            forces::check_home_city(board, ask.power(), nation, at)?;
        }
        _ => return Err(Refusal::NotReinforcing),
    }
    cadre(board, ask, nation, formation.room, at).map(drop).ok_or(Refusal::NoCadre(at))
}

pub(super) fn obey(journal: &mut Journal, ask: Ask, nation: NationId, place: u8, at: ProvinceId) {
    let board = journal.board();
    let formation = &board.the::<Formations>(nation).roster[usize::from(place)];
    let (from, troops) = cadre(board, ask, nation, formation.room, at).expect("it was checked");
    let counter =
        forces::free_counters(board, nation).next().expect("each formation has a counter");
    let told = Happening::Raised { nation, name: formation.name.clone(), at };
    journal.tell(told).only_for(Audience::of([ask.seat]));
    forces::form(
        journal,
        (counter, Formed(place)),
        board.piece_for(ask.power(), nation),
        at,
        troops,
    );
    match (ask.prompt.question, from) {
        (Question::SetUp, Holder::Piece(giver)) => {
            journal.note().put(counter, board.the::<SetUpArea>(giver).clone());
        }
        _ => journal.amend::<Reserve>(nation, |reserve| reserve.corps -= 1),
    }
    pass_on_move_state(journal, from, counter);
    take(journal, from, troops);
}
