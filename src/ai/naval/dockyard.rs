//! Finding fleets for new ships, and a use for hulks.

use crate::ai::context::{AiContext, best, degree};
use crate::ai::{Advice, Reason};
use crate::model::{
    Berth, PieceId, Power, ProvinceId, Purchase, Reserve, SeaOrder, Temperament, Yard,
};
use crate::rules::{economy, movement, naval};

/// New ships are put in commission before they become hulks.
pub(super) fn fit_out(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let yards = board.owned::<Yard>(ai.power).filter(|(yard, _)| board.troops(*yard).ship.0 > 0);
    yards
        .map(|(yard, at)| {
            Reason::Navy.so(SeaOrder::Commission { nation: board.nation_of(yard), at })
        })
        .collect()
}

/// A power that keeps no navy hands its hulks to an ally who does.
pub(super) fn give_hulks(ai: &AiContext) -> Vec<Advice> {
    let board = ai.board;
    let allies = board.ids::<Power>().filter(|it| board.are_allies(ai.power, *it));
    let heir = best(allies, |ally| degree(board.the::<Temperament>(*ally).seafaring));
    let Some(heir) = heir.filter(|_| *ai.temperament.seafaring == 0) else { return Vec::new() };
    let give = |(yard, _)| Reason::Hulks(heir).so(SeaOrder::Give(yard, heir));
    board.owned::<Yard>(ai.power).map(give).collect()
}

/// A fleet of its own nation that is at most half full.
pub(super) fn wants_ships(ai: &AiContext, fleet: PieceId) -> bool {
    let board = ai.board;
    board.nation_of(fleet) == ai.power.nation()
        && 2 * board.troops(fleet).ship.0 <= naval::capacity(board).0
}

/// The port in which to build or refit ships, so that they have a fleet to join. Without one they
/// would only become hulks.
pub fn port_for(ai: &AiContext, what: Purchase) -> Option<ProvinceId> {
    let board = ai.board;
    let nation = ai.power.nation();
    let has_a_fleet = |port: &ProvinceId| {
        (ai.skill.commissions && naval::fleets_left(board, nation) > 0)
            || movement::fleets_at(board, Berth::Port(*port)).any(|fleet| wants_ships(ai, fleet))
    };
    economy::dockyards(board, ai.power, nation, what).into_iter().find(has_a_fleet)
}

/// The ports to which a fleet must go for its new ships, as it may commission no more.
pub(super) fn launchings(ai: &AiContext) -> Vec<ProvinceId> {
    let board = ai.board;
    let nation = ai.power.nation();
    if naval::fleets_left(board, nation) > 0 {
        return Vec::new();
    }
    let work = board.the::<Reserve>(nation).queue.iter();
    let mut ports: Vec<_> = work.filter_map(|it| it.port).collect();
    ports.sort();
    ports.dedup();
    ports
}
