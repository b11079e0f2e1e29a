//! Building and fitting out, rot, and fleets that are not paid for.

use super::fitting::{capacity, cut_down};
use super::ships::{afloat, dock, enlist, hulked, keeper, lots, tally, withdraw};
use super::transport::go_ashore;
use super::waters::{blockaders, havens};
use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    Berth, Delivery, Factors, Matter, NationId, Piece, PieceId, PowerId, ProvinceId, Purchase,
    Refusal, Reserve, Roll, SeaNews, SeaRefusal, Slips, Stage, Switch, Tally, Troops, Yard,
    require,
};
use crate::rules::{movement, pieces, powers};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Dockyards, tend_dockyards);
}

/// Work that a power has ordered and not yet announced.
pub fn slips(board: Board<'_>, power: PowerId) -> &[(NationId, Delivery)] {
    board.get::<Slips>(board.seat_for(power)).map_or(&[], |slips| &slips.0)
}

fn yard(board: Board, nation: NationId, port: ProvinceId) -> Option<PieceId> {
    board.here::<Yard>(port).find(|yard| board.nation_of(*yard) == nation)
}

/// A nation's hulks in a port that are not being fitted out.
pub fn idle_hulks(board: Board, power: PowerId, nation: NationId, port: ProvinceId) -> Factors {
    let ordered = slips(board, power).iter().filter(|(of, _)| *of == nation).map(|(_, work)| work);
    let refits = ordered
        .chain(&board.the::<Reserve>(nation).queue)
        .filter(|it| (it.what, it.port) == (Purchase::Refit, Some(port)));
    let own = yard(board, nation, port)
        .filter(|yard| board.get::<Piece>(*yard).is_some_and(|it| it.power == power));
    own.map_or(Factors(0), |yard| board.troops(yard).hulk)
        - refits.map(|it| Factors(it.count.into())).sum()
}

fn is_home_port(board: Board, power: PowerId, nation: NationId, port: ProvinceId) -> bool {
    board.is_home(port, nation) && movement::is_open(board, board.side(power), port)
}

/// The ports in which a nation can build, those with most of its ships and hulks first.
pub fn home_ports(board: Board, power: PowerId, nation: NationId) -> Vec<ProvinceId> {
    let mut ports = board.home_provinces(nation);
    ports.retain(|port| movement::is_open(board, board.side(power), *port));
    let size = |port| {
        let own = board.pieces_in(port).filter(|piece| board.nation_of(*piece) == nation);
        own.map(|piece| board.troops(piece))
            .map(|troops| troops.ship + troops.hulk)
            .sum::<Factors>()
    };
    ports.sort_by_cached_key(|port| std::cmp::Reverse(size(*port)));
    ports
}

/// Whether a power's hulks may use an ally's ports. Where it takes his leave, he gives that with access.
pub(super) fn has_leave(board: Board, power: PowerId, ally: PowerId) -> bool {
    let is_needed = board.sea().yards.needs_leave && board.politics().is_some();
    !is_needed || board.has_access(board.side(power), ally)
}

pub fn may_refit(board: Board, power: PowerId, port: ProvinceId) -> bool {
    let ally = powers::occupier(board, port).filter(|host| board.are_allies(power, *host));
    ally.is_none_or(|host| has_leave(board, power, host))
}

/// Keels are laid at home. A hulk is fitted out wherever it lies.
pub(in crate::rules) fn check_work(
    board: Board,
    power: PowerId,
    nation: NationId,
    work: Delivery,
) -> Result<(), Refusal> {
    match (work.what, work.port) {
        (what, port) if what.needs_port() != port.is_some() => Err(SeaRefusal::NeedsPort.into()),
        (_, None) => Ok(()),
        (Purchase::Refit, Some(port)) => {
            let idle = idle_hulks(board, power, nation, port);
            require(idle.0 >= work.count.into(), SeaRefusal::NoHulks(port))?;
            require(may_refit(board, power, port), SeaRefusal::NoLeave(port))
        }
        (_, Some(port)) => {
            require(is_home_port(board, power, nation, port), SeaRefusal::NotHomePort(port, nation))
        }
    }
}

pub(in crate::rules) fn order_work(
    journal: &mut Journal,
    power: PowerId,
    nation: NationId,
    work: Delivery,
) {
    let board = journal.board();
    let mut slips = slips(board, power).to_vec();
    match slips
        .iter_mut()
        .find(|(of, it)| *of == nation && Delivery { count: work.count, ..*it } == work)
    {
        Some((_, same)) => same.count = same.count.saturating_add(work.count),
        None => slips.push((nation, work)),
    }
    journal.note().put(board.seat_for(power), Slips(slips));
}

/// The quarter's work is announced, and once a year idle hulks rot.
fn tend_dockyards(mut journal: Journal) {
    let board = journal.board();
    let table = &journal.board().sea().yards;
    for (seat, slips) in board.all::<Slips>() {
        for &(nation, delivery) in &slips.0 {
            journal.tell(SeaNews::LaidDown { nation, delivery });
            journal.amend::<Reserve>(nation, |reserve| {
                reserve.queue.push(delivery);
                reserve.queue.sort_by_key(|it| (it.due, it.what));
            });
        }
        journal.note().remove::<Slips>(seat);
    }
    let rotting = board.is_on(Switch::Prizes) && board.month().number() == *table.rot_month;
    for yard in board.ids::<Yard>().filter(|_| rotting) {
        let nation = board.nation_of(yard);
        let port = board.berth(yard).province();
        let idle = board
            .get::<Piece>(yard)
            .map_or(board.troops(yard).hulk, |it| idle_hulks(board, it.power, nation, port));
        let rolls: Vec<_> = (0..idle.0)
            .map(|_| Roll { target: Some(table.rot.into()), high: true, ..journal.roll(6) })
            .collect();
        let rotten = hulked(Factors(
            rolls.iter().filter(|roll| roll.success() == Some(true)).count() as u32,
        ));
        if !rolls.is_empty() {
            tally(&mut journal, (nation, port), rotten, Troops::default(), Tally::Rotted)
                .rolled(rolls);
            pieces::man(&mut journal, yard, board.troops(yard) - rotten);
        }
    }
    journal.finish();
}

/// New ships join their nation's fleets in the port as far as those have room.
fn berth_new(journal: &mut Journal, owner: Piece, port: ProvinceId, mut new: Troops) {
    let board = journal.board();
    for fleet in
        movement::fleets_at(board, Berth::Port(port)).filter(|it| *board.the::<Piece>(*it) == owner)
    {
        let has = journal.latest::<Troops>(fleet).map_or(Factors(0), |it| it.ship);
        let joining = new.ship.min(capacity(board) - has);
        enlist(journal, fleet, owner.nation, joining);
        new.ship = new.ship - joining;
    }
    if !new.is_empty() {
        dock(journal, owner, port, Troops::default(), new);
    }
}

/// Finishes work in a dockyard.
pub(in crate::rules) fn deliver(
    journal: &mut Journal,
    owner: Piece,
    port: ProvinceId,
    delivery: Delivery,
) {
    let board = journal.board();
    let nation = owner.nation;
    let count = Factors(delivery.count.into());
    let hulks = yard(board, nation, port).filter(|yard| board.get(*yard) == Some(&owner));
    let hulks = hulks
        .and_then(|yard| journal.latest::<Troops>(yard))
        .map_or(Factors(0), |it| it.hulk.min(count));
    let (used, new, why) = match delivery.what {
        Purchase::Troops(kind) => (Troops::default(), Troops::of(kind, count), Tally::Launched),
        _ => (hulked(hulks), afloat(hulks), Tally::Refitted),
    };
    if new.is_empty() || !movement::is_open(board, owner.side, port) {
        journal.tell(SeaNews::Spoilt { nation, delivery });
        return;
    }
    tally(journal, (nation, port), used, new, why);
    berth_new(journal, owner, port, new);
    if !used.is_empty() {
        dock(journal, owner, port, used, Troops::default());
    }
}

/// Adds ships or hulks for the nation whose port it is, unless the enemy has that.
pub(in crate::rules) fn launch(journal: &mut Journal, port: ProvinceId, new: Troops) {
    let board = journal.board();
    let Some(nation) = board.homeland(port).filter(|it| board.is_home(port, *it)) else { return };
    match (board.patron(nation), yard(board, nation, port)) {
        (Some(power), _) if movement::is_open(board, board.side(power), port) => {
            tally(journal, (nation, port), Troops::default(), new, Tally::Launched);
            berth_new(journal, board.piece_for(power, nation), port, new);
        }
        (None, Some(yard)) => {
            tally(journal, (nation, port), Troops::default(), new, Tally::Launched);
            journal.amend::<Troops>(yard, |held| *held = *held + new);
        }
        _ => {}
    }
}

/// An unpaid fleet is laid up in the nearest port, or with none to go to is scuttled.
pub(in crate::rules) fn stand_down(journal: &mut Journal, fleet: PieceId) {
    pay_off(journal, fleet, None, journal.board().is_on(Switch::LaidUpShips));
}

/// Under the optional rule, the ports that may take the hulks of a fleet lost by treaty, nearest first.
/// A blockaded fleet stays where it is.
pub fn hulking_ports(board: Board, fleet: PieceId) -> Vec<ProvinceId> {
    match board.berth(fleet) {
        _ if !board.is_on(Switch::Hulking) => Vec::new(),
        Berth::Port(port) if is_blockaded_by_another(board, fleet, port) => vec![port],
        berth => {
            let own = havens(board, board.power_of(fleet), berth, |_| false);
            own.into_iter().map(|(port, _)| port).collect()
        }
    }
}

/// By a power with which its owner is not making peace.
fn is_blockaded_by_another(board: Board, fleet: PieceId, port: ProvinceId) -> bool {
    let victor = match powers::matter_at_hand(board) {
        Some(Matter::Draft(treaty) | Matter::Treaty(treaty)) => Some(treaty.victor),
        _ => None,
    };
    let watching = blockaders(board, board.side_of(fleet), port);
    watching.into_iter().any(|blockader| Some(board.power_of(blockader)) != victor)
}

/// A fleet that a peace takes away is lost, or under the optional rule cut down to hulks: in a chosen
/// port, or else the nearest.
pub(in crate::rules) fn demobilise(
    journal: &mut Journal,
    fleet: PieceId,
    port: Option<ProvinceId>,
) {
    let board = journal.board();
    if board.is_on(Switch::Hulking) {
        pay_off(journal, fleet, port.or(hulking_ports(board, fleet).first().copied()), false)
    } else {
        scuttle(journal, fleet)
    }
}

fn pay_off(journal: &mut Journal, fleet: PieceId, port: Option<ProvinceId>, keeps_ships: bool) {
    let board = journal.board();
    let lots: Vec<_> = lots(board, fleet).collect();
    let nearest = || {
        let open = havens(board, board.power_of(fleet), board.berth(fleet), |_| true);
        open.first().map(|(port, _)| *port)
    };
    let Some(port) = port.or_else(nearest) else { return scuttle(journal, fleet) };
    if !board.has_enemy_of(board.side_of(fleet), port) {
        go_ashore(journal, &[fleet], port);
    }
    if !keeps_ships {
        return cut_down(journal, &lots, port);
    }
    lots.iter().for_each(|lot| {
        _ = dock(journal, keeper(board, *lot), port, Troops::default(), afloat(lot.ships))
    });
    withdraw(journal, &lots);
}

pub(super) fn scuttle(journal: &mut Journal, fleet: PieceId) {
    let board = journal.board();
    for lot in lots(board, fleet) {
        let place = (lot.nation, board.berth(fleet).province());
        tally(journal, place, afloat(lot.ships), Troops::default(), Tally::Scuttled);
        withdraw(journal, &[lot]);
    }
}
