//! Spending production and political points: on troops, ships, supply and minor corps.

use crate::engine::{Board, Journal};
use crate::model::{
    Auxiliary, BlockKind, Blocks, Coffers, Commission, Constitution, Output, PieceId,
    PoliticalPoints, PowerId, Provenance, Province, ProvinceId, Rations, Refusal, RegimeNews,
    RegimeOrder, RegimeRefusal, RegimeTableSet, Township, UnitRow, require,
};
use crate::rules::forces::{self, units};
use crate::rules::powers::realms;
use crate::rules::{pieces, supply};

/// What a regime can build: its own better kinds, and the common ones that those do not replace.
pub fn kinds_for(
    board: Board<'_>,
    power: PowerId,
) -> impl Iterator<Item = (BlockKind, &UnitRow)> + Clone {
    let rows = board.regimes().rows();
    let is_own = move |row: &UnitRow| row.regimes.iter().any(|it| ***it == *board.slug(power));
    let replaced = |row: &UnitRow| {
        rows.clone().any(|(_, better)| is_own(better) && better.replaces.as_ref() == Some(&row.id))
    };
    let offered = |(_, row): &(_, &UnitRow)| {
        row.cost.is_some() && if row.regimes.is_empty() { !replaced(row) } else { is_own(row) }
    };
    rows.clone().filter(offered).collect::<Vec<_>>().into_iter()
}

pub(in crate::rules) fn samples(
    board: Board<'_>,
    power: PowerId,
) -> impl Iterator<Item = RegimeOrder> {
    let wares = kinds_for(board, power).flat_map(move |(kind, row)| {
        let site = realms::towns_of(board, power)
            .filter(|at| !row.is_ship() || board.the::<Province>(*at).port);
        let site = site.max_by_key(|at| board.the::<Province>(*at).worth);
        let build = site.map(|at| RegimeOrder::Build { kind, count: 1, at });
        build.into_iter().chain([RegimeOrder::Purchase { kind, count: 1 }])
    });
    let supply = RegimeOrder::Stockpile(*board.regimes().provision.per_output);
    wares.chain(board.ids::<Auxiliary>().map(RegimeOrder::Raise)).chain([supply])
}

fn offer(board: Board, power: PowerId, (kind, count): (BlockKind, u16)) -> Result<Blocks, Refusal> {
    require(usize::from(kind.0) < board.regimes().kinds.len(), Refusal::NoSuch("kind of unit"))?;
    require(kinds_for(board, power).any(|it| it.0 == kind), RegimeRefusal::NotOffered(kind))?;
    require(count > 0, Refusal::NothingToMove).map(|()| Blocks::regular(kind, count))
}

fn afford(board: Board, power: PowerId, cost: Output) -> Result<(), Refusal> {
    require(cost <= board.the::<Coffers>(power).output, RegimeRefusal::ShortOfOutput(cost))
}

fn pay(journal: &mut Journal, power: PowerId, cost: Output) {
    journal.amend::<Coffers>(power, |it| it.output = it.output - cost);
}

fn check_held(board: Board, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
    require(
        board.has::<Township>(at) && realms::owner(board, at) == Some(power),
        RegimeRefusal::NotHeld(at),
    )
}

pub(in crate::rules) fn check_build(
    board: Board,
    power: PowerId,
    wanted: (BlockKind, u16),
    at: ProvinceId,
) -> Result<(), Refusal> {
    let tables = board.regimes();
    let blocks = offer(board, power, wanted)?;
    check_held(board, power, at)?;
    require(
        !tables.are_ships(&blocks) || board.the::<Province>(at).port,
        RegimeRefusal::NoPort(at),
    )?;
    units::billet(board, power, at, &blocks)?;
    afford(board, power, tables.cost(&blocks))
}

pub(in crate::rules) fn build(
    journal: &mut Journal,
    power: PowerId,
    (kind, count): (BlockKind, u16),
    at: ProvinceId,
) {
    let board = journal.board();
    let blocks = Blocks::regular(kind, count);
    let (tables, (troops, ships)) = (board.regimes(), *board.regimes().production.months);
    let ready = board.month().plus(if tables.are_ships(&blocks) { ships } else { troops }.into());
    let cost = tables.cost(&blocks);
    let order = Commission { blocks, at, ready };
    journal.tell(RegimeNews::Commissioned { power, order: order.clone() });
    journal.amend::<Coffers>(power, |it| it.building.push(order));
    pay(journal, power, cost);
}

pub fn price_in_points(tables: &RegimeTableSet, blocks: &Blocks) -> PoliticalPoints {
    PoliticalPoints(tables.cost(blocks).0.div_ceil(tables.production.point_buys.0))
}

/// Returns the corps that they would join.
pub(in crate::rules) fn check_purchase(
    board: Board,
    power: PowerId,
    wanted: (BlockKind, u16),
) -> Result<PieceId, Refusal> {
    let tables = board.regimes();
    let blocks = offer(board, power, wanted)?;
    require(!tables.are_ships(&blocks), RegimeRefusal::NotOffered(wanted.0))?;
    require(realms::holds_capital(board, power), RegimeRefusal::NoCapital(power))?;
    let price = price_in_points(tables, &blocks);
    require(price <= board.the::<Coffers>(power).points, RegimeRefusal::ShortOfPoints(price))?;
    units::billet(board, power, realms::capital(board, power), &blocks)
}

pub(in crate::rules) fn purchase(
    journal: &mut Journal,
    power: PowerId,
    (kind, count): (BlockKind, u16),
) {
    let board = journal.board();
    let blocks = Blocks::regular(kind, count);
    let corps = check_purchase(board, power, (kind, count)).expect("it was checked");
    let price = price_in_points(board.regimes(), &blocks);
    units::muster(
        journal,
        power,
        (corps, realms::capital(board, power)),
        (blocks, Provenance::Purchased),
    );
    journal.amend::<Coffers>(power, |it| it.points = it.points - price);
}

pub(in crate::rules) fn check_stockpile(
    board: Board,
    power: PowerId,
    supply: Rations,
) -> Result<(), Refusal> {
    require(supply > Rations(0), Refusal::NothingToMove)?;
    afford(board, power, supply::supply_cost(board, supply))
}

pub(in crate::rules) fn stockpile(journal: &mut Journal, power: PowerId, supply: Rations) {
    journal.tell(RegimeNews::Stockpiled { power, supply });
    journal.amend::<Coffers>(power, |it| it.supply = it.supply + supply);
    pay(journal, power, supply::supply_cost(journal.board(), supply));
}

/// What a minor corps lacks of its full strength, and what that would cost.
pub fn minor_draft(board: Board, corps: PieceId) -> (Blocks, Output) {
    let tables = board.regimes();
    let lacking = board.the::<Auxiliary>(corps).blocks.clone() - &forces::blocks_of(board, [corps]);
    let cost = tables.cost(&lacking) * (*tables.production.minors).into();
    (lacking, Output(cost.0.div_ceil(100)))
}

pub(in crate::rules) fn check_minor(
    board: Board,
    power: PowerId,
    corps: PieceId,
) -> Result<(), Refusal> {
    let towns = &board.get::<Auxiliary>(corps).ok_or(Refusal::NoSuch("minor corps"))?.towns;
    require(board.the::<Constitution>(power).major, RegimeRefusal::NotMajor)?;
    towns.iter().try_for_each(|at| check_held(board, power, *at))?;
    units::check_room(board, power, towns[0])?;
    if board.place(corps).is_some() {
        let at_home =
            pieces::uncommitted(board, power, corps)? == towns[0] && !board.is_aboard(corps);
        require(at_home, RegimeRefusal::NotAtHome(corps))?;
    }
    let (lacking, cost) = minor_draft(board, corps);
    require(!lacking.is_empty(), RegimeRefusal::AtStrength(corps))?;
    afford(board, power, cost)
}

pub(in crate::rules) fn raise_minor(journal: &mut Journal, power: PowerId, corps: PieceId) {
    let board = journal.board();
    let ((blocks, cost), at) = (minor_draft(board, corps), board.the::<Auxiliary>(corps).towns[0]);
    units::muster(journal, power, (corps, at), (blocks, Provenance::Minor));
    journal.note().put(corps, board.piece_for(power, board.nation_of(corps)));
    pay(journal, power, cost);
}
