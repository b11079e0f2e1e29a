//! The arithmetic of a sea battle: who fights, the wind gauge, broadsides and the fate of ships.

use std::cmp::Ordering;

use super::ships::{admiral, lots, ships, strongest};
use super::waters::enemy_yards;
use crate::engine::{Board, Journal};
use crate::model::{
    ATTACKER, Berth, Character, DEFENDER, Factors, Fate, Fleet, GunneryTable, Modifier, NationId,
    Occasion, PieceId, PowerId, Province, ProvinceId, Sailors, SeaNews, SideId, Switch, Tradition,
    Why, modifiers, net,
};
use crate::rules::movement;

/// What an attack from a berth would fall on: the enemy's fleets there or, failing those on a
/// station, his fleets and yards in its port.
pub fn opponents(board: Board, side: SideId, berth: Berth) -> Option<(Occasion, Vec<PieceId>)> {
    let fleets = |berth| -> Vec<_> {
        let all = movement::enemies_at(board, side, berth);
        if board.is_on(Switch::NoStacking) {
            strongest(board, all).into_iter().collect()
        } else {
            all.collect()
        }
    };
    let (occasion, enemy) = match (berth, fleets(berth)) {
        (Berth::Port(_), _) => return None,
        (Berth::Station(port), enemy) if enemy.is_empty() => (
            Occasion::Harbour,
            fleets(Berth::Port(port)).into_iter().chain(enemy_yards(board, side, port)).collect(),
        ),
        (_, enemy) => (Occasion::Attack, enemy),
    };
    (!enemy.is_empty()).then_some((occasion, enemy))
}

/// Fleets, with their friends in a berth who are at war with the same enemy.
pub fn with_consorts(
    board: Board,
    fleets: &[PieceId],
    berth: Berth,
    enemy: &[PieceId],
) -> Vec<PieceId> {
    let joins = |other: &PieceId| {
        let theirs = board.side_of(*other);
        !fleets.contains(other)
            && !board.is_on(Switch::NoStacking)
            && board.are_friends(board.side_of(fleets[0]), theirs)
            && enemy.iter().any(|it| board.at_war(theirs, board.side_of(*it)))
    };
    fleets.iter().copied().chain(movement::fleets_at(board, berth).filter(joins)).collect()
}

fn has_tradition(board: Board, nation: NationId) -> bool {
    board.get::<Tradition>(nation).is_some_and(|it| it.0 >= board.sea().fleets.tradition.1)
}

/// Counts a month towards a naval tradition for a power of novices, or starts the count afresh.
pub(super) fn practise(journal: &mut Journal, power: PowerId) {
    let board = journal.board();
    let nation = power.nation();
    if !board.is_on(Switch::NavalTradition) || sailors(board, nation) != Sailors::Novice {
        return;
    }
    let (least, needed) = board.sea().fleets.tradition;
    let kept = board
        .owned::<Fleet>(power)
        .any(|(it, _)| board.nation_of(it) == nation && board.troops(it).ship >= least);
    let months = if kept {
        board.get::<Tradition>(nation).map_or(0, |it| it.0).saturating_add(1)
    } else {
        0
    };
    if months >= needed {
        journal.tell(SeaNews::Tradition(nation));
    }
    journal.note().put(nation, Tradition(months));
}

fn sailors(board: Board, nation: NationId) -> Sailors {
    match board.the::<Character>(nation).traits.sailors {
        Sailors::Noted if board.is_on(Switch::NotedSailors) => Sailors::Expert,
        Sailors::Noted => Sailors::Usual,
        Sailors::Novice if has_tradition(board, nation) => Sailors::Usual,
        sailors => sailors,
    }
}

/// +1 for experts among some fleets, unless they `must_be_all`, and −1 for novices if they `count`.
fn seamanship(
    board: Board,
    fleets: &[PieceId],
    must_be_all: bool,
    novices_count: bool,
) -> Vec<Modifier> {
    let nations: Vec<_> =
        fleets.iter().flat_map(|fleet| lots(board, *fleet)).map(|lot| lot.nation).collect();
    let find = |wanted| nations.iter().copied().find(|nation| sailors(board, *nation) == wanted);
    let all = nations.iter().all(|it| {
        matches!(board.the::<Character>(*it).traits.sailors, Sailors::Expert | Sailors::Noted)
    });
    let expert = find(Sailors::Expert).filter(|_| all || !must_be_all).map(|nation| (nation, 1));
    let novice = find(Sailors::Novice).filter(|_| novices_count).map(|nation| (nation, -1));
    expert
        .into_iter()
        .chain(novice)
        .map(|(nation, by)| Modifier { why: Why::Sailors(nation), by })
        .collect()
}

fn led_by(admiral: Option<PieceId>) -> Option<Modifier> {
    admiral.map(|leader| Modifier { why: Why::Leader(leader), by: 1 })
}

pub(super) fn wind(board: Board, fleets: &[PieceId]) -> Vec<Modifier> {
    let strict = board.is_on(Switch::StrictWind);
    let mut modifiers =
        seamanship(board, fleets, strict, strict || board.is_on(Switch::NavalTradition));
    modifiers.extend(led_by(admiral(board, fleets)));
    modifiers
}

pub(super) fn aim(board: Board, fleets: &[PieceId]) -> Vec<Modifier> {
    seamanship(board, fleets, false, true)
}

pub(super) fn fate_modifiers(admiral: Option<PieceId>, in_harbour: bool) -> Vec<Modifier> {
    led_by(admiral).into_iter().chain(modifiers([(Why::Harbour, in_harbour, 1)])).collect()
}

/// How many of so many ships fire.
pub(super) fn firing(board: Board, ships: Factors) -> Factors {
    if board.is_on(Switch::SeaDays) { ships.min(board.sea().battle.firing) } else { ships }
}

/// The ships that a port's guns are worth against a side. They are silent with no enemy to man them.
pub fn guns(board: Board, side: SideId, port: ProvinceId) -> Factors {
    let table = &board.sea().battle.guns;
    let level = usize::from(board.the::<Province>(port).fortress);
    let manned = board.in_city(port).any(|piece| board.at_war(side, board.side_of(piece)));
    Factors(if manned { table[level.min(table.len() - 1)].into() } else { 0 })
}

/// The percentage that a modified die gives, and the hits that it makes, to the nearest ship.
pub fn broadside(table: &GunneryTable, firing: Factors, die: i32) -> (u8, Factors) {
    let percent = table.broadside[(die.max(1) as usize - 1).min(table.broadside.len() - 1)];
    (percent, Factors((firing.0 * u32::from(percent) + 50) / 100))
}

pub fn fate(table: &GunneryTable, die: i32) -> Fate {
    match table.fates {
        (disabled, _) if die <= disabled.into() => Fate::Disabled,
        (_, captured) if die <= captured.into() => Fate::Captured,
        _ => Fate::Sunk,
    }
}

/// The side that is left with nothing, or else that has taken more hits, is beaten.
pub(super) fn victor(hits: [Factors; 2], left: [Factors; 2]) -> Option<usize> {
    let [attacker, defender] = [0, 1].map(|side| (left[side].0 == 0, hits[side]));
    (attacker != defender).then_some(if attacker < defender { ATTACKER } else { DEFENDER })
}

/// For one day's battle, over every fall of the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SeaOdds {
    /// The attacker's chance, and the defender's. The rest is a draw.
    pub wins: [f32; 2],
    pub losses: [f32; 2],
}

/// `harbour` is the port that the second force lies in, if it is attacked there.
pub fn odds(board: Board, forces: [&[PieceId]; 2], harbour: Option<ProvinceId>) -> SeaOdds {
    let table = &board.sea().battle;
    let fleets = forces
        .map(|all| all.iter().copied().filter(|it| board.has::<Fleet>(*it)).collect::<Vec<_>>());
    let [wind, aim] = [wind, aim].map(|of| fleets.each_ref().map(|fleets| net(&of(board, fleets))));
    let manned = fleets.each_ref().map(|it| ships(board, it));
    let targets = forces.map(|all| board.troops_of(all).total());
    let guns =
        harbour.map_or(Factors(0), |port| guns(board, board.side_of(forces[ATTACKER][0]), port));
    let mut gauges = [(Ordering::Less, 0), (Ordering::Equal, 0), (Ordering::Greater, 0)];
    for (a, b) in (1..=6).flat_map(|a| (1..=6).map(move |b| (a, b))) {
        let gauge = (a + wind[ATTACKER]).cmp(&(b + wind[DEFENDER]));
        gauges.iter_mut().for_each(|it| it.1 += u8::from(it.0 == gauge));
    }
    // With no guns ashore, their die makes no difference.
    let mut odds = SeaOdds::default();
    let falls = if guns.0 > 0 { 216 } else { 36 };
    for (fall, (gauge, ways)) in (0..falls).flat_map(|fall| gauges.map(|it| (fall, it))) {
        let [c, d, shore] = [1, 6, 36].map(|step| fall / step % 6 + 1);
        let weight = f32::from(ways) / (36 * falls) as f32;
        let fire = |side: usize, taken: [Factors; 2]| {
            let hits = broadside(
                table,
                firing(board, manned[side] - taken[side]),
                [c, d][side] + aim[side],
            )
            .1;
            (taken[1 - side] + hits).min(targets[1 - side])
        };
        let mut taken = [broadside(table, guns, shore).1.min(targets[ATTACKER]), Factors(0)];
        match gauge {
            Ordering::Equal => taken = [fire(DEFENDER, taken), fire(ATTACKER, taken)],
            order => {
                let first = usize::from(order.is_lt());
                taken[1 - first] = fire(first, taken);
                taken[first] = fire(1 - first, taken);
            }
        }
        let won = victor(taken, [0, 1].map(|side| targets[side] - taken[side]));
        for (side, taken) in taken.into_iter().enumerate() {
            odds.wins[side] += f32::from(won == Some(side)) * weight;
            odds.losses[side] += taken.0 as f32 * weight;
        }
    }
    odds
}
