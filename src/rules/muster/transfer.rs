//! Moving troops between a nation's reserve, its corps, its garrisons and its depots.

use crate::engine::{Ask, Board, Journal};
use crate::model::{
    Audience, Character, Corps, Depot, Factors, Garrison, Happening, Holder, Inside, Label,
    MoveState, NationId, Order, PieceId, PieceKind, PoliticalRefusal, PowerId, Province,
    ProvinceId, Question, Refusal, Reserve, SeaRefusal, SetUpArea, Stage, TroopType, Troops,
    require,
};
use crate::rules::{forces, naval, pieces, supply};

fn garrison(board: Board, at: ProvinceId) -> Option<PieceId> {
    board.here::<Garrison>(at).next()
}

/// The piece that a holder is, if there is one yet.
fn piece(board: Board, holder: Holder) -> Option<PieceId> {
    match holder {
        Holder::Reserve(_) => None,
        Holder::Piece(piece) => Some(piece),
        Holder::City(at) => garrison(board, at),
    }
}

pub fn held(board: Board, holder: Holder) -> Troops {
    match holder {
        Holder::Reserve(nation) => board.the::<Reserve>(nation).troops,
        _ => piece(board, holder).map(|piece| board.troops(piece)).unwrap_or_default(),
    }
}

fn nation(board: Board, holder: Holder) -> Option<NationId> {
    match holder {
        Holder::Reserve(nation) => Some(nation),
        _ => piece(board, holder).map(|piece| board.nation_of(piece)),
    }
}

/// As much of `offered` as a holder could take.
pub fn room_for(
    board: Board,
    power: PowerId,
    to: Holder,
    offered: Troops,
) -> Result<Troops, Refusal> {
    let has = held(board, to);
    let settled = |nation: NationId| board.the::<Character>(nation).traits.static_militia;
    let militia = match to {
        _ if !settled(nation(board, to).unwrap_or(power.nation())) => offered.militia,
        Holder::City(at) => {
            offered.militia.min(Factors(board.the::<Province>(at).spires.into()) - has.militia)
        }
        _ => Factors(0),
    };
    let offered = Troops { militia, ..offered };
    let (mut left, takes): (Factors, fn(TroopType) -> bool) = match to {
        Holder::Reserve(_) => return Err(Refusal::NoWayBack),
        Holder::City(at) => (forces::city_room(board, power, at)?, TroopType::is_foot),
        Holder::Piece(piece) => match (board.kind(piece), board.formation(piece)) {
            (_, Some(formation)) => return Ok(formation.room.fill(has, offered)),
            (PieceKind::Depot, _) => {
                let room = Factors((*board.land().movement.depot_garrison).into());
                (room - has.total(), TroopType::is_foot)
            }
            (PieceKind::Fleet, _) => {
                (naval::capacity(board) - has.total(), |kind| kind == TroopType::Ship)
            }
            _ => return Err(Refusal::NoSuch("corps or depot")),
        },
    };
    let take = |(kind, count): (_, Factors)| {
        let count = count.min(left);
        left = left - count;
        Troops::of(kind, count)
    };
    Ok(offered.each().filter(|(kind, _)| takes(*kind)).map(take).sum())
}

/// None for the reserve.
fn place(board: Board, power: PowerId, holder: Holder) -> Result<Option<ProvinceId>, Refusal> {
    match (holder, piece(board, holder)) {
        (Holder::Reserve(nation), _) => {
            require(board.commands(power, nation), Refusal::NotYourNation(nation)).map(|()| None)
        }
        (Holder::City(at), None) => Ok(Some(at)),
        (Holder::Piece(piece), _) if board.has::<Garrison>(piece) => {
            Err(Refusal::NoSuch("corps or depot"))
        }
        (Holder::Piece(piece), _) if board.is_aboard(piece) => {
            Err(SeaRefusal::IsAboard(piece).into())
        }
        (Holder::Piece(piece), _) | (_, Some(piece)) => pieces::own(board, power, piece).map(Some),
    }
}

pub(super) fn check(
    board: Board,
    ask: Ask,
    from: Holder,
    to: Holder,
    troops: Troops,
) -> Result<(), Refusal> {
    let power = ask.power();
    let source = place(board, power, from)?;
    let target = place(board, power, to)?;
    let at = target.ok_or(Refusal::NoWayBack)?;
    require(from != to && !troops.is_empty(), Refusal::NothingToMove)?;
    require((troops - held(board, from)).is_empty(), Refusal::NoSuchTroops)?;
    let own = nation(board, from).ok_or(Refusal::NoSuchTroops)?;
    require(nation(board, to).is_none_or(|other| other == own), Refusal::OtherNation)?;
    if to == Holder::City(at) {
        forces::check_billet(board, power, own, at)?;
    }
    if troops.militia.0 > 0 && board.the::<Character>(own).traits.static_militia {
        let spires = Factors(board.the::<Province>(at).spires.into());
        let raised = source.is_none()
            && to == Holder::City(at)
            && held(board, to).militia + troops.militia <= spires;
        require(raised, PoliticalRefusal::StaticMilitia)?;
    }
    let is_corps = |holder| matches!(holder, Holder::Piece(it) if board.has::<Corps>(it));
    let walled = |holder| match holder {
        Holder::Piece(piece) => board.has::<Inside>(piece),
        _ => true,
    };
    match (ask.prompt.question, source) {
        (Question::SetUp, _) => {
            let group = |holder| board.get::<SetUpArea>(piece(board, holder)?).map(|it| it.group);
            let shared = group(from).is_some() && group(from) == group(to);
            // Militia is set up so much to a city, and stays so.
            let militia = !(is_corps(from) && is_corps(to)) && troops.militia.0 > 0;
            require(shared && !militia, Refusal::OtherGroup)?;
        }
        _ if troops.ship.0 > 0 => return Err(Refusal::NoSuch("corps or depot")),
        (Question::Reinforce, None) if is_corps(to) => {
            require(!board.has_enemy_of(board.side(power), at), Refusal::EnemyThere(at))?;
            let fed = || supply::Chains::of(board, power).nearest(board, at, |_| true).is_some();
            require(board.is_home(at, own) || fed(), Refusal::OutOfSupply(at))?;
        }
        (Question::Reinforce, None) => forces::check_home_city(board, power, own, at)?,
        (_, None) => return Err(Refusal::NotReinforcing),
        (_, Some(there)) => {
            require(there == at, Refusal::NotTogether)?;
            require(walled(from) == walled(to) || !board.is_besieged(at), Refusal::Besieged(at))?;
            require(board.battle_in(at).is_none(), Refusal::EnemyThere(at))?;
        }
    }
    // Troops that only change billets within the walls need no more room in the city.
    let within = source == Some(at) && is_corps(from) && walled(from) && to == Holder::City(at);
    let fits = if within && troops.is_all(TroopType::is_foot) {
        troops
    } else {
        room_for(board, power, to, troops)?
    };
    require(fits == troops, Refusal::NoRoom(fits))
}

pub(super) fn take(journal: &mut Journal, from: Holder, troops: Troops) {
    let board = journal.board();
    match (from, piece(board, from)) {
        (Holder::Reserve(nation), _) => {
            journal.amend::<Reserve>(nation, |reserve| reserve.troops = reserve.troops - troops);
        }
        (_, Some(piece)) => pieces::man(journal, piece, board.troops(piece) - troops),
        (_, None) => {}
    }
}

/// Troops cannot march twice by changing corps: the taker has gone as far as the giver.
pub(super) fn pass_on_move_state(journal: &mut Journal, from: Holder, to: PieceId) {
    let board = journal.board();
    let spent = piece(board, from).map_or(0, |giver| board.move_state(giver).spent);
    if spent > 0 && spent > board.move_state(to).spent {
        journal.note().put(to, MoveState { spent, ..board.move_state(to) });
    }
}

pub(super) fn obey(journal: &mut Journal, ask: Ask, from: Holder, to: Holder, troops: Troops) {
    let board = journal.board();
    let power = ask.power();
    let nation = nation(board, from).expect("it was checked");
    let at = place(board, power, to).ok().flatten().expect("it was checked");
    let into = piece(board, to).map_or(PieceKind::Garrison, |piece| board.kind(piece));
    let told = Happening::Transferred { into: Label::Other(nation, into), at, troops };
    journal.tell(told).only_for(Audience::of([ask.seat]));
    let taker = match piece(board, to) {
        Some(piece) => {
            pieces::man(journal, piece, board.troops(piece) + troops);
            piece
        }
        None => {
            pieces::found(journal, PieceKind::Garrison, board.piece_for(power, nation), at, troops)
        }
    };
    pass_on_move_state(journal, from, taker);
    take(journal, from, troops);
    journal.interrupt(&[Stage::AfterMove], None);
}

/// A power's corps and depot in a province, and its city.
pub fn holders_at(board: Board, power: PowerId, at: ProvinceId) -> Vec<Holder> {
    let pieces = board.corps_in(at).chain(board.here::<Depot>(at));
    let own = pieces.filter(|piece| board.power_of(*piece) == power).map(Holder::Piece);
    own.chain(forces::city_room(board, power, at).ok().map(|_| Holder::City(at))).collect()
}

/// For each holder, one factor to the next that could take one. The rest is left to the form.
pub(in crate::rules) fn samples(board: Board, power: PowerId, holders: &[Holder]) -> Vec<Order> {
    let sample = |(place, &from): (usize, &Holder)| {
        let mut others = holders.iter().cycle().skip(place + 1).take(holders.len() - 1);
        others.find_map(|&to| {
            let (kind, _) = room_for(board, power, to, held(board, from)).ok()?.each().next()?;
            Some(Order::Transfer { from, to, troops: Troops::of(kind, Factors(1)) })
        })
    };
    holders.iter().enumerate().filter_map(sample).collect()
}
