//! Which terms a peace may have.

use super::states::{check_cede, state_of};
use super::ultimatum::footholds;
use crate::engine::Board;
use crate::model::{
    Career, Corps, Fired, Fleet, Peace, PieceId, PoliticalRefusal, PowerId, Province, ProvinceId,
    Ratings, Refusal, Region, RegionId, Rights, Switch, Term, Tie, Treaty, require,
};

/// None for a peace without victory, in which the two sides may agree on any number.
pub fn most_clauses(board: Board, kind: Peace) -> Option<u8> {
    let (conditional, unconditional) = board.political_setup().tables.peace.clauses;
    match kind {
        Peace::Informal => Some(0),
        Peace::Settlement => None,
        Peace::Conditional { .. } => Some(conditional),
        Peace::Unconditional => Some(unconditional),
    }
}

/// A power's corps on the map, leaving out its free states'.
pub(super) fn own_corps(board: Board, power: PowerId) -> Vec<PieceId> {
    board
        .owned::<Corps>(power)
        .map(|(corps, _)| corps)
        .filter(|it| board.nation_of(*it) == power.nation())
        .collect()
}

pub fn possible_terms(board: Board, treaty: &Treaty) -> Vec<Term> {
    let mut terms = Term::PLAIN.to_vec();
    terms
        .extend(board.ids::<Region>().flat_map(|region| [Term::Cede(region), Term::Annex(region)]));
    terms.extend(
        own_corps(board, treaty.loser)
            .into_iter()
            .chain(board.owned::<Fleet>(treaty.loser).map(|it| it.0))
            .map(Term::Dismiss),
    );
    terms.extend(board.ids::<Career>().map(Term::Exile));
    terms.sort_by_key(|term| term.clause());
    terms
}

/// Whether a term would do anything.
fn check_use(
    board: Board,
    &Treaty { victor, loser, kind, .. }: &Treaty,
    term: Term,
) -> Result<(), Refusal> {
    let political_setup = board.political_setup();
    let useful = |condition| require(condition, PoliticalRefusal::TermUseless);
    let immunities = require(board.is_on(Switch::Immunities), Refusal::OptionOff);
    match term {
        Term::Truce | Term::LongTruce | Term::Indemnity | Term::Tribute | Term::Access => Ok(()),
        Term::Disband | Term::Auxiliary => useful(!own_corps(board, loser).is_empty()),
        Term::Marriage => {
            let never =
                |power: &PowerId| political_setup.profile(*power).is_some_and(|it| it.never_weds);
            if let Some(power) = [victor, loser].into_iter().find(never) {
                return Err(PoliticalRefusal::Unweddable(power).into());
            }
            let waits = |power: &PowerId| {
                political_setup
                    .profile(*power)
                    .and_then(|it| it.weds_after.as_ref())
                    .is_some_and(|it| !board.global::<Fired>().0.contains(it))
            };
            [victor, loser]
                .into_iter()
                .find(waits)
                .map_or(Ok(()), |power| Err(PoliticalRefusal::NoMarriage(power).into()))
        }
        Term::Embargo => useful(political_setup.trader.is_some_and(|trader| trader != victor)),
        Term::Cede(region) | Term::Annex(region) if kind == Peace::Settlement => {
            check_cede(board, loser, region).or_else(|_| check_cede(board, victor, region))
        }
        Term::Cede(region) | Term::Annex(region) => {
            check_cede(board, loser, region)?;
            let is_open = !political_setup.tables.peace.within_reach
                || is_within_reach(board, victor, loser, region);
            require(is_open, PoliticalRefusal::OutOfReach(region))
        }
        Term::Immunity => immunities.and(useful(
            political_setup.trader == Some(loser)
                && board.bond(loser, Tie::Immunity, victor.nation()).is_none(),
        )),
        Term::Liability => {
            immunities.and(useful(board.bond(victor, Tie::Immunity, loser.nation()).is_some()))
        }
        Term::Dismiss(piece) => useful(
            own_corps(board, loser).contains(&piece)
                || board.owned::<Fleet>(loser).any(|it| it.0 == piece),
        ),
        Term::Exile(leader) => {
            let serving = board.get::<Career>(leader).is_some_and(|it| it.service.is_active());
            useful(serving && board.power_of(leader) == loser)?;
            let least = political_setup.tables.peace.exile;
            require(
                board.the::<Ratings>(leader).tactical >= least,
                PoliticalRefusal::Harmless(least),
            )
        }
        Term::Share => useful(
            political_setup.trader == Some(loser)
                || political_setup.profile(loser).is_some_and(|it| it.convoy.is_some()),
        ),
        Term::Dissolve => useful(
            board.all::<Rights>().any(|(_, it)| it.0 == loser)
                && board.bond(loser, Tie::Dissolution, victor.nation()).is_none(),
        ),
        Term::Restore => useful(board.bond(victor, Tie::Dissolution, loser.nation()).is_some()),
    }
}

/// Any lesser state is, and of the loser's own country what the victor has entered or borders on.
fn is_within_reach(board: Board, victor: PowerId, loser: PowerId, region: RegionId) -> bool {
    let is_in_region = |at: &ProvinceId| board.the::<Province>(*at).region == Some(region);
    let provinces = board.provinces_of([region]);
    let mut next_door =
        provinces.into_iter().flat_map(|at| board.the::<Province>(at).neighbours.iter());
    !board.is_home(board.the::<Region>(region).capital, loser.nation())
        || footholds(board, victor, loser).any(|at| is_in_region(&at))
        || next_door.any(|at| board.sovereign(*at) == Some(victor))
}

/// Whether one clause can hold all of these.
fn fit_together(board: Board, terms: &[Term]) -> bool {
    let table = &board.political_setup().tables.peace;
    let is_fleet = |term: &Term| matches!(term, Term::Dismiss(piece) if board.has::<Fleet>(*piece));
    let most = match terms[0] {
        Term::Cede(_)
            if terms
                .iter()
                .all(|term| term.region().and_then(|region| state_of(board, region)).is_some()) =>
        {
            table.regions
        }
        Term::Annex(_) => table.regions,
        Term::Dismiss(_) if terms.iter().all(is_fleet) => table.fleets,
        Term::Dismiss(_) if !terms.iter().any(is_fleet) => table.corps,
        _ => 1,
    };
    terms.len() <= most.into()
}

/// Whether a term can be added to a draft.
pub fn check_term(board: Board, treaty: &Treaty, term: Term) -> Result<(), Refusal> {
    let allowed = match treaty.kind {
        Peace::Settlement => {
            matches!(term, Term::Cede(_) | Term::Marriage | Term::Indemnity | Term::Truce)
                || matches!(term, Term::Dismiss(fleet) if board.has::<Fleet>(fleet))
                    && board.is_on(Switch::Hulking)
        }
        Peace::Unconditional => true,
        _ => !term.clause().harsh,
    };
    require(allowed, PoliticalRefusal::TooHarsh)?;
    require(
        treaty.kind != Peace::Conditional { struck: term.clause().number },
        PoliticalRefusal::Struck,
    )?;
    check_use(board, treaty, term)?;
    let repeats = |other: &Term| {
        *other == term || (term.region().is_some() && other.region() == term.region())
    };
    require(!treaty.terms.iter().any(repeats), PoliticalRefusal::AlreadyPlanned)?;
    let Some(most) = most_clauses(board, treaty.kind) else { return Ok(()) };
    let mut all = [&treaty.terms[..], &[term]].concat();
    all.sort_by_key(|term| term.clause());
    let mut clauses = all.chunk_by(|a, b| a.clause() == b.clause());
    require(clauses.clone().count() <= most.into(), PoliticalRefusal::TermsFull(most))?;
    require(clauses.all(|terms| fit_together(board, terms)), PoliticalRefusal::ClauseFull)
}
