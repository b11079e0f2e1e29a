//! Where troops may be raised and quartered.

use crate::engine::Board;
use crate::model::{
    Assailed, Character, Factors, Garrison, NationId, PowerId, Province, ProvinceId, Refusal,
    SideId, require,
};

/// Whether a side has no enemy in a province, in the field or in its city.
pub fn is_clear(board: Board, side: SideId, at: ProvinceId) -> bool {
    let mut troops = board.corps_in(at).chain(board.here::<Garrison>(at));
    !troops.any(|piece| board.at_war(side, board.side_of(piece)))
}

/// Whether a province has one of a nation's own cities, with no enemy in it or before it.
pub fn check_home_city(
    board: Board,
    power: PowerId,
    nation: NationId,
    at: ProvinceId,
) -> Result<(), Refusal> {
    let is_city = board.the::<Province>(at).spires > 0;
    require(is_city && board.is_home(at, nation), Refusal::NotHomeCity(at, nation))?;
    check_billet(board, power, nation, at)?;
    require(is_clear(board, board.side(power), at), Refusal::EnemyThere(at))
}

/// The cities in which a nation can raise troops now, its capital first.
pub fn home_cities(
    board: Board<'_>,
    power: PowerId,
    nation: NationId,
) -> impl Iterator<Item = ProvinceId> {
    let capital = board.the::<Character>(nation).capital;
    let is_other =
        move |at: &ProvinceId| board.the::<Province>(*at).spires > 0 && Some(*at) != capital;
    let others = board.home_provinces(nation).into_iter().filter(is_other);
    capital
        .into_iter()
        .chain(others)
        .filter(move |at| check_home_city(board, power, nation, *at).is_ok())
}

/// Whether a power may leave troops or stores in a province: not on neutral ground.
pub fn may_garrison(board: Board, power: PowerId, at: ProvinceId) -> bool {
    let side = board.side(power);
    let involved = |other| board.are_friends(side, other) || board.at_war(side, other);
    board.rights(at) == Some(power)
        || board
            .homeland(at)
            .and_then(|state| board.get::<Assailed>(state))
            .is_some_and(|war| war.by.contains(&power))
        || board.sovereign(at).is_some_and(|sovereign| involved(board.side(sovereign)))
}

/// Whether it may keep a depot there, as it also may by the sovereign's leave.
pub fn may_stock(board: Board, power: PowerId, at: ProvinceId) -> bool {
    may_garrison(board, power, at)
        || board.sovereign(at).is_some_and(|host| board.has_access(board.side(power), host))
}

/// A state's own troops may not be placed in a city of theirs in which another power than their master
/// has rights, in peace or in war.
pub fn check_billet(
    board: Board,
    power: PowerId,
    nation: NationId,
    at: ProvinceId,
) -> Result<(), Refusal> {
    let is_reserved = board.rights(at).is_some_and(|other| other != power);
    require(!is_reserved || board.homeland(at) != Some(nation), Refusal::CityHeld(at))
}

/// How many more factors a power could put within a city's walls.
pub fn city_room(board: Board, power: PowerId, at: ProvinceId) -> Result<Factors, Refusal> {
    let spires = board.the::<Province>(at).spires;
    require(spires > 0, Refusal::NoCity(at))?;
    require(may_garrison(board, power, at), Refusal::NeutralGround(at))?;
    let is_reserved = board.rights(at).is_some_and(|other| {
        other != power && board.sovereign(at) == Some(power) && !board.are_enemies(power, other)
    });
    require(!is_reserved, Refusal::CityHeld(at))?;
    let room = u32::from(spires) * u32::from(*board.land().movement.garrison_per_spire);
    board.in_city(at).try_fold(Factors(room), |room, piece| {
        require(board.power_of(piece) == power, Refusal::CityHeld(at))?;
        Ok(room - board.troops(piece).total())
    })
}
