//! Lesser states and regions changing hands, and new states made of them.

use super::phase::{lapse, plans};
use super::{acts, agenda, realign};
use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    Aboard, Act, Agenda, Allegiance, Cause, Ceded, Character, Corps, Fired, Fleet, Happening,
    Joined, Location, Loyalty, Matter, NationId, Neutral, Owner, Piece, PieceId, PieceKind, Plans,
    PoliticalNews, PoliticalRefusal, Power, PowerId, Province, ProvinceId, Refusal, Region,
    RegionId, Reserve, Stage, Troops, require,
};
use crate::rules::{forces, pieces, powers};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Ceding, carry_out).stage(Stage::NewStates, carry_out);
}

/// One act a run, so that each sees what those before it did.
fn carry_out(mut journal: Journal) {
    let board = journal.board();
    let stage = journal.frame().stage;
    if powers::matter_at_hand(board).is_some() {
        return agenda::proceed(&mut journal);
    }
    let due = |power| {
        plans(board, power).iter().find(|act| act.stage() == stage).map(|act| (power, *act))
    };
    let Some((power, act)) = board.ids::<Power>().find_map(due) else { return journal.finish() };
    match act {
        _ if acts::check_act(board, power, act).is_err() => lapse(&mut journal, power, act),
        Act::Cede(region, to) => {
            journal.note().set(Agenda(vec![Matter::Cession { region, from: power, to }]));
        }
        Act::Create(state) => create(&mut journal, power, state),
        _ => {}
    }
    journal.amend::<Plans>(board.seat_for(power), |plans| plans.0.retain(|other| *other != act));
    journal.interrupt(&realign::COURSE, None);
}

/// A lesser state is on the map for as long as its capital is its own.
pub fn is_extant(board: Board, nation: NationId) -> bool {
    board.the::<Character>(nation).capital.is_some_and(|at| board.homeland(at) == Some(nation))
}

fn holder(board: Board, region: RegionId) -> Option<PowerId> {
    board.sovereign(board.the::<Region>(region).capital)
}

/// The nation whose capital is in a region.
fn seat_of(board: Board, region: RegionId) -> Option<NationId> {
    let nation = board.homeland(board.the::<Region>(region).capital)?;
    let capital = board.the::<Character>(nation).capital?;
    (board.the::<Province>(capital).region == Some(region)).then_some(nation)
}

/// The lesser state that goes with a region, as its capital is there.
pub(super) fn state_of(board: Board, region: RegionId) -> Option<NationId> {
    seat_of(board, region).filter(|nation| board.as_power(*nation).is_none())
}

/// The provinces that change hands when a region is ceded: a whole state, if its capital is there.
pub fn going_with(board: Board<'_>, region: RegionId) -> impl Iterator<Item = ProvinceId> {
    let state = state_of(board, region).into_iter().flat_map(|state| board.home_regions(state));
    board.provinces_of(state.filter(|it| *it != region).chain([region])).into_iter()
}

pub(super) fn check_cede(board: Board, power: PowerId, region: RegionId) -> Result<(), Refusal> {
    require(holder(board, region) == Some(power), PoliticalRefusal::NotHeld(region))?;
    require(seat_of(board, region) != Some(power.nation()), PoliticalRefusal::CapitalRegion(region))
}

/// Land cannot be given away from under an enemy's feet.
pub(super) fn check_uncontested(
    board: Board,
    power: PowerId,
    region: RegionId,
) -> Result<(), Refusal> {
    let is_clear = |at| forces::is_clear(board, board.side(power), at);
    require(going_with(board, region).all(is_clear), PoliticalRefusal::Contested(region))
}

pub(super) fn cede(journal: &mut Journal, region: RegionId, to: PowerId) {
    let board = journal.board();
    let Some(by) = holder(board, region) else { return };
    journal.tell(PoliticalNews::Ceded { region, by, to });
    let nation = board.homeland(board.the::<Region>(region).capital);
    match state_of(board, region) {
        Some(state) if board.the::<Allegiance>(state).free => adopt(journal, state, to),
        Some(state) => disband_state(journal, state, to, &[]),
        None if nation.and_then(|it| board.patron(it)) == Some(to) => {
            _ = journal.note().remove::<Ceded>(region)
        }
        None => _ = journal.note().put(region, Ceded(to)),
    }
}

/// A state's pieces and leaders, wherever they are, but for any in exile.
fn forces(board: Board<'_>, state: NationId) -> impl Iterator<Item = PieceId> {
    let own = board
        .all::<Piece>()
        .filter(move |(_, it)| it.nation == state && Some(it.power) == board.patron(state));
    let neutral = board.all::<Neutral>().filter(move |(_, it)| it.0 == state);
    own.map(|(piece, _)| piece).chain(neutral.map(|(piece, _)| piece))
}

/// Whether this system has taken a piece off the map already.
fn is_gone(journal: &Journal, piece: PieceId) -> bool {
    journal.board().place(piece).is_none() || journal.has_removed::<Location>(piece)
}

/// Makes a state a power's free state, with its forces at that power's orders.
pub(in crate::rules) fn adopt(journal: &mut Journal, state: NationId, to: PowerId) {
    let board = journal.board();
    let owner = journal.board().piece_for(to, state);
    journal.note().put(state, Allegiance { to, free: true });
    for piece in forces(board, state) {
        match board.kind(piece) {
            PieceKind::Leader => {
                _ = journal
                    .note()
                    .put(piece, owner)
                    .remove::<Location>(piece)
                    .remove::<Aboard>(piece)
            }
            _ if is_gone(journal, piece) => {}
            kind => {
                let event = journal.note().put(piece, owner).remove::<Neutral>(piece);
                match kind {
                    PieceKind::Fleet => _ = event.put(piece, Fleet),
                    PieceKind::Corps => _ = event.put(piece, Corps),
                    _ => {}
                }
                if !matches!(kind, PieceKind::Fleet | PieceKind::Hulks) {
                    pieces::veil(journal, piece, owner.side);
                }
            }
        }
    }
    take_stock(journal, state, to, false);
}

/// Makes a state a power's conquest. Its army is disbanded, and its ships pass to that power
/// unless they have `fled`.
pub(in crate::rules) fn disband_state(
    journal: &mut Journal,
    state: NationId,
    to: PowerId,
    fled: &[PieceId],
) {
    let board = journal.board();
    let troops = journal.board().the::<Reserve>(state).troops;
    if !troops.is_empty() {
        journal.tell(Happening::Disbanded { nation: state, troops });
    }
    journal.note().put(state, Allegiance { to, free: false }).put(state, Reserve::default());
    for piece in forces(board, state).filter(|piece| !fled.contains(piece)) {
        match board.kind(piece) {
            PieceKind::Leader => {}
            _ if is_gone(journal, piece) => {}
            PieceKind::Fleet | PieceKind::Hulks => {
                _ = journal.note().put(piece, board.piece_for(to, state))
            }
            _ => pieces::disband(journal, piece),
        }
    }
}

/// A state that resents some masters has a new one.
fn take_stock(journal: &mut Journal, state: NationId, master: PowerId, created: bool) {
    let board = journal.board();
    let Some(union) =
        board.politics().and_then(|it| it.union(state)).filter(|it| !it.resents.is_empty())
    else {
        return;
    };
    let resented = union.resents.contains(&master);
    let before = board.get::<Loyalty>(state);
    let won_over = before.is_some_and(|it| {
        it.won_over || (!created && board.month().since(it.since) >= union.sullen.1.into())
    });
    let liberated = before.map_or(!resented, |it| it.liberated);
    let since = before
        .filter(|it| !created && !it.sullen && !resented)
        .map_or(board.month(), |it| it.since);
    let sullen = resented && !won_over && !(created && liberated);
    journal.note().put(state, Loyalty { sullen, since, won_over, liberated });
}

/// The regions that a power would put into a new state now.
pub fn would_join(board: Board, power: PowerId, state: NationId) -> Vec<RegionId> {
    let listed = board
        .political_setup()
        .union(state)
        .into_iter()
        .flat_map(|union| union.needs.iter().chain(&union.takes));
    let outside = |region: &RegionId| !board.is_home(board.the::<Region>(*region).capital, state);
    listed
        .copied()
        .filter(|region| check_cede(board, power, *region).is_ok() && outside(region))
        .collect()
}

pub(super) fn check_create(board: Board, power: PowerId, state: NationId) -> Result<(), Refusal> {
    let union = board.political_setup().union(state).ok_or(Refusal::NoSuch("new state"))?;
    let fired = |trigger| board.global::<Fired>().0.contains(trigger);
    let timely =
        union.after.as_ref().is_none_or(fired) && !union.before.as_ref().is_some_and(fired);
    require(
        timely && union.by.is_none_or(|only| only == power),
        PoliticalRefusal::CannotCreate(state),
    )?;
    for &region in &union.needs {
        let at = board.the::<Region>(region).capital;
        require(
            holder(board, region) == Some(power) && board.get(at) == Some(&Owner(power)),
            PoliticalRefusal::NotHeld(region),
        )?;
    }
    let apart = union.without.iter().all(|region| holder(board, *region) != Some(power))
        && union
            .lost
            .iter()
            .all(|region| !board.is_home(board.the::<Region>(*region).capital, state));
    require(
        apart && !would_join(board, power, state).is_empty(),
        PoliticalRefusal::CannotCreate(state),
    )
}

/// Creating a state that exists adds what regions it can, for no points.
fn create(journal: &mut Journal, by: PowerId, state: NationId) {
    let board = journal.board();
    let is_new = !is_extant(journal.board(), state);
    let union = board.political_setup().union(state).expect("it was checked");
    let news = match is_new {
        true => PoliticalNews::Created { state, by },
        false => PoliticalNews::Enlarged { state, by },
    };
    journal.tell(news).put(state, Allegiance { to: by, free: true });
    for region in would_join(board, by, state) {
        journal.note().put(region, Joined(state)).remove::<Ceded>(region);
        state_of(board, region).into_iter().for_each(|old| absorb(journal, old, state, by));
    }
    if is_new {
        powers::shift(
            journal,
            by,
            acts::cost(board, by, Act::Create(state)),
            Cause::NewState(state),
        );
        for &power in union.resents.iter().filter(|_| !board.has::<Loyalty>(state)) {
            powers::shift(journal, power, -1, Cause::NewState(state));
        }
        take_stock(journal, state, by, true);
    }
}

/// A state's troops go to the reserve of the one that takes it in, and its ships stay as they are.
/// Any of its regions that stay outside are their master's.
fn absorb(journal: &mut Journal, old: NationId, into: NationId, master: PowerId) {
    let board = journal.board();
    let mut troops = journal.board().the::<Reserve>(old).troops;
    for piece in forces(board, old).filter(|it| {
        board.place(*it).is_some()
            && matches!(board.kind(*it), PieceKind::Corps | PieceKind::Garrison)
    }) {
        troops = troops + board.troops(piece);
        pieces::man(journal, piece, Troops::default());
    }
    let joining = would_join(board, master, into);
    for region in board.home_regions(old).filter(|region| !joining.contains(region)) {
        journal.note().put(region, Ceded(master));
    }
    journal.note().remove::<Allegiance>(old).put(old, Reserve::default());
    journal.amend::<Reserve>(into, |reserve| reserve.troops = reserve.troops + troops);
}

/// A new state that has been conquered falls back into its parts, which are the conqueror's.
pub(super) fn dissolve_conquered(journal: &mut Journal) {
    let board = journal.board();
    let made = |state: NationId| board.all::<Region>().all(|(_, region)| region.nation != state);
    for (state, &Allegiance { to, .. }) in
        board.all::<Allegiance>().filter(|(state, it)| !it.free && made(*state))
    {
        journal.tell(PoliticalNews::Dissolved(state)).remove::<Allegiance>(state);
        for (id, _) in board.all::<Joined>().filter(|(_, joined)| joined.0 == state) {
            let region = board.the::<Region>(id);
            let master = board.get::<Ceded>(id).map_or(to, |it| it.0);
            let event = journal.note().remove::<Joined>(id).remove::<Ceded>(id);
            match board.as_power(region.nation) {
                None if board.the::<Character>(region.nation).capital == Some(region.capital) => {
                    _ = event.put(region.nation, Allegiance { to: master, free: false })
                }
                native if native != Some(master) => _ = event.put(id, Ceded(master)),
                _ => {}
            }
        }
    }
}
