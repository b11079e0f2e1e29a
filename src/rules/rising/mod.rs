//! Rebels who join an invader: on his landing, month by month, and once as a corps of their own.

use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    Corps, Factors, Formations, Formed, Inside, PieceId, PowerId, Province, ProvinceId, Refusal,
    RegionId, Reserve, Rising, Roll, SeaNews, SeaRefusal, Stage, TroopType, Troops, Unrest, Why,
    modifiers, require,
};
use crate::rules::{forces, powers};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Risings, recruit);
}

/// The region that a province is in, if that would rise for a power now.
fn restless(board: Board<'_>, power: PowerId, at: ProvinceId) -> Option<(RegionId, &Unrest)> {
    let region = board.the::<Province>(at).region?;
    let unrest = board.get::<Unrest>(region).filter(|it| it.friends.contains(&power))?;
    board.at_war(board.side(power), board.side(board.sovereign(at)?)).then_some((region, unrest))
}

fn progress(journal: &Journal, region: RegionId) -> Rising {
    journal.latest::<Rising>(region).cloned().unwrap_or_default()
}

/// As many of some militia as a corps has room for.
fn room(board: Board, corps: PieceId, militia: u16) -> Troops {
    let offered = Troops::of(TroopType::Militia, Factors(militia.into()));
    board
        .formation(corps)
        .map_or(Troops::default(), |it| it.room.fill(board.troops(corps), offered))
}

fn join(journal: &mut Journal, region: RegionId, corps: PieceId, militia: u16, rolls: Vec<Roll>) {
    let board = journal.board();
    let power = journal.board().power_of(corps);
    let joining = room(board, corps, militia);
    journal
        .tell(SeaNews::Rebels { region, power, militia: joining.militia })
        .rolled(rolls)
        .put(corps, board.troops(corps) + joining);
}

/// A d6 of rebels join the first corps that a power lands.
pub(super) fn greet(journal: &mut Journal, piece: PieceId, at: ProvinceId) {
    let board = journal.board();
    let power = journal.board().power_of(piece);
    let Some((region, _)) = restless(board, power, at).filter(|_| board.has::<Corps>(piece)) else {
        return;
    };
    let mut rising = progress(journal, region);
    if !rising.joined.contains(&power) {
        let roll = journal.roll(6);
        join(journal, region, piece, roll.value, vec![roll]);
        rising.joined.push(power);
        journal.note().put(region, rising);
    }
}

/// One factor a month joins a corps that is not besieged. Rivals roll for it, adding their rows
/// on the political track.
fn recruit(mut journal: Journal) {
    let board = journal.board();
    for (region, rising) in board.all::<Rising>() {
        let host = |&power: &PowerId| {
            let there = board
                .owned::<Corps>(power)
                .filter(|(_, at)| restless(board, power, *at).is_some_and(|it| it.0 == region));
            there.map(|(corps, _)| corps).find(|it| {
                !board.has::<Inside>(*it)
                    && !board.is_aboard(*it)
                    && !room(board, *it, 1).is_empty()
            })
        };
        let standing = |corps| {
            modifiers([(Why::Standing, true, powers::row(board, board.power_of(corps)) as i32)])
        };
        let revolt = board.get::<Unrest>(region).and_then(|unrest| unrest.revolt);
        let rebel = revolt.map(|(power, _)| power).filter(|it| !rising.joined.contains(it));
        let powers = rising.joined.iter().chain(rebel.as_ref().filter(|_| rising.revolted));
        let hosts = powers.filter_map(host).collect();
        if let (Some(corps), rolls) = powers::contest(&mut journal, hosts, standing) {
            join(&mut journal, region, corps, 1, rolls);
        }
    }
    forces::rouse_guerrillas(&mut journal);
    journal.finish();
}

/// The region, and the place in the roster of the corps that rebels would form.
pub(super) fn check_revolt(
    board: Board,
    power: PowerId,
    at: ProvinceId,
) -> Result<(RegionId, u8), Refusal> {
    let open = |(region, unrest): &(RegionId, &Unrest)| {
        unrest.revolt.is_some_and(|(by, until)| by == power && board.month() < until)
            && board.get::<Rising>(*region).is_none_or(|it| !it.revolted)
    };
    let (region, _) = restless(board, power, at).filter(open).ok_or(SeaRefusal::NoRevolt(at))?;
    require(board.the::<Reserve>(power.nation()).corps > 0, Refusal::NoCorpsReady)?;
    require(!board.has_enemy_of(board.side(power), at), Refusal::EnemyThere(at))?;
    let mut idle = forces::idle_formations(board, power.nation());
    let (place, _) =
        idle.find(|(_, it)| !it.levy && it.room.infantry.0 > 0).ok_or(Refusal::RosterFull)?;
    Ok((region, place))
}

/// Where a power could raise a corps of rebels now.
pub fn revolts(board: Board<'_>, power: PowerId) -> impl Iterator<Item = ProvinceId> {
    let ready =
        board.ids::<Unrest>().next().is_some() && board.the::<Reserve>(power.nation()).corps > 0;
    board
        .ids::<Province>()
        .take_while(move |_| ready)
        .filter(move |at| check_revolt(board, power, *at).is_ok())
}

pub(super) fn revolt(journal: &mut Journal, power: PowerId, at: ProvinceId) {
    let board = journal.board();
    let nation = power.nation();
    let (region, place) = check_revolt(board, power, at).expect("it was checked");
    let roll = journal.roll(6);
    let room = board.the::<Formations>(nation).roster[usize::from(place)].room;
    let troops =
        room.fill(Troops::default(), Troops::of(TroopType::Militia, Factors(roll.value.into())));
    let rising = Rising { revolted: true, ..progress(journal, region) };
    journal
        .tell(SeaNews::Rebels { region, power, militia: troops.militia })
        .rolled([roll])
        .put(region, rising);
    let counter =
        forces::free_counters(board, nation).next().expect("each formation has a counter");
    forces::form(journal, (counter, Formed(place)), board.piece_for(power, nation), at, troops);
    journal.amend::<Reserve>(nation, |reserve| reserve.corps -= 1);
    journal.interrupt(&[Stage::AfterMove], None);
}
