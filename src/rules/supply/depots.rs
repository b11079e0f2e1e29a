//! Building, abandoning and capturing depots.

use super::Chains;
use crate::engine::{Board, Journal};
use crate::model::{
    Account, Character, Depot, Fleet, Happening, Label, PieceId, PieceKind, PowerId, ProvinceId,
    Refusal, SeaRefusal, Troops, require,
};
use crate::rules::{forces, pieces, powers};

fn depot_of(board: Board, power: PowerId, at: ProvinceId) -> Option<PieceId> {
    board.here::<Depot>(at).find(|depot| board.power_of(*depot) == power)
}

pub fn depots_left(board: Board, power: PowerId) -> usize {
    let most =
        board.the::<Character>(power.nation()).traits.depots.unwrap_or(board.land().supply.depots);
    usize::from(most).saturating_sub(board.owned::<Depot>(power).count())
}

/// Whether a power has a depot to spare and could stand it in a province.
pub fn check_site(board: Board, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
    require(depot_of(board, power, at).is_none(), Refusal::AlreadyThere(at, PieceKind::Depot))?;
    if board.is_sea(at) {
        require(
            board.here::<Fleet>(at).any(|it| board.power_of(it) == power),
            SeaRefusal::NoFleetThere(at),
        )?;
    } else {
        require(forces::may_stock(board, power, at), Refusal::NeutralGround(at))?;
    }
    require(!board.has_enemy_of(board.side(power), at), Refusal::EnemyThere(at))?;
    require(depots_left(board, power) > 0, Refusal::NoDepotsLeft)
}

/// In enemy country, a depot needs a corps on the spot to build it.
pub fn check_depot(board: Board, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
    powers::check_funds(board, power, board.land().supply.depot_cost)?;
    check_site(board, power, at)?;
    if board.is_sea(at) {
        return require(
            Chains::of(board, power).by_sea(board, at).is_some(),
            SeaRefusal::NoPortOfSupply,
        );
    }
    let side = board.side(power);
    let hostile = board.holder(at).is_some_and(|holder| board.at_war(side, holder));
    require(
        !hostile || board.in_field(at).any(|it| board.side_of(it) == side),
        Refusal::NoCorpsThere(at),
    )?;
    require(
        board.here::<Depot>(at).all(|it| !board.at_war(side, board.side_of(it))),
        Refusal::EnemyThere(at),
    )?;
    require(Chains::would_link(board, power, at), Refusal::Unlinked(at))
}

fn stock(journal: &mut Journal, power: PowerId, at: ProvinceId) {
    let owner = journal.board().piece_for(power, power.nation());
    pieces::found(journal, PieceKind::Depot, owner, at, Troops::default());
}

pub fn build(journal: &mut Journal, power: PowerId, at: ProvinceId) {
    journal.tell(Happening::DepotBuilt { power, at });
    stock(journal, power, at);
    powers::pay(journal, power, Account::Depots, journal.board().land().supply.depot_cost);
}

pub fn check_abandon(board: Board, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
    let depot = depot_of(board, power, at).ok_or(Refusal::NoSuch("depot"))?;
    require(board.troops(depot).is_empty(), Refusal::DepotGuarded)
}

pub fn abandon(journal: &mut Journal, power: PowerId, at: ProvinceId) {
    let depot = depot_of(journal.board(), power, at).expect("it was checked");
    journal
        .tell(Happening::StoodDown { piece: Label::Other(power.nation(), PieceKind::Depot), at })
        .despawn(depot);
}

/// An unguarded enemy depot falls to a raider's corps. One that `stays` takes it, if it can use it.
pub fn raid(journal: &mut Journal, raider: PowerId, at: ProvinceId, stays: bool) {
    let board = journal.board();
    let side = journal.board().side(raider);
    let open = |depot: &PieceId| {
        board.at_war(side, board.side_of(*depot)) && board.troops(*depot).is_empty()
    };
    let Some(depot) = board.here::<Depot>(at).find(open).filter(|_| !board.has_enemy_of(side, at))
    else {
        return;
    };
    let taken = stays && check_site(board, raider, at).is_ok();
    journal
        .tell(Happening::DepotLost { power: board.power_of(depot), at, by: raider, taken })
        .despawn(depot);
    if taken {
        stock(journal, raider, at);
    }
}
