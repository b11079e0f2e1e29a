//! After a sea battle: where the beaten run, bringing hulks home, and the report.

use bevy::ecs::prelude::In;

use super::battle::{at_hand, surviving, take_in_tow};
use super::chances::evasion;
use super::dockyard::{has_leave, scuttle};
use super::ships::{afloat, dock, end_move, hulked, lots, moor, sail, ships, tally, withdraw};
use super::transport::is_laden;
use super::waters::havens;
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    ATTACKER, Acted, Berth, Career, Cause, DEFENDER, Exchange, Factors, Occasion, Order, PieceId,
    ProvinceId, Pursued, Question, Refusal, Roll, SeaBattle, SeaNews, SeaOrder, SeaRefusal, SeatId,
    Stage, Switch, Tally, Troops, require,
};
use crate::rules::powers::{self, Feat};
use crate::rules::{leaders, movement};

/// The stage's steps. Between these two, each side in turn makes for port.
const FALLING_BACK: u16 = 0;
const REPORT: u16 = 3;

/// A side chooses among this many of the nearest ports.
const HAVENS: usize = 3;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Havens, settle);
    book.question(Question::Haven, QuestionRules { candidates, check }, obey);
}

fn settle(mut journal: Journal) {
    let (board, (id, mut battle)) = (journal.board(), at_hand(&journal));
    match journal.frame().step {
        FALLING_BACK => {
            (0..2).for_each(|side| fall_back(&mut journal, &mut battle, side));
            journal.note().put(id, battle);
            journal.next_step();
        }
        REPORT => {
            report(&mut journal, battle);
            journal.note().despawn(id);
            journal.finish();
        }
        step => {
            let side = usize::from(step) - 1;
            let ports = ports(board, &battle, side);
            let runs = !runners(board, &battle, side).is_empty();
            match ports[..] {
                _ if !runs && battle.sides[side].tow.is_empty() => journal.next_step(),
                [] | [_] | [(_, 0), ..] => make_for(&mut journal, side, ports.first().copied()),
                _ => journal.ask(
                    board.seat_for(battle.sides[side].powers[0]),
                    Question::Haven,
                    Some(id.into()),
                ),
            }
        }
    }
}

/// The moves that leave no choice: back from a station, away with troops aboard, or surrender.
fn fall_back(journal: &mut Journal, battle: &mut SeaBattle, side: usize) {
    let board = journal.board();
    let beaten = battle.winner == Some(1 - side);
    let fleets = surviving(board, &battle.sides[side]);
    if fleets.is_empty() || battle.winner == Some(side) {
        return;
    }
    // A fleet that has yet to move this month keeps its points.
    for &fleet in fleets.iter().filter(|fleet| board.move_state(**fleet).spent > 0) {
        end_move(journal, &[fleet]);
    }
    let laden = beaten && fleets.iter().any(|fleet| is_laden(board, *fleet));
    let to = match (battle.occasion, side) {
        (Occasion::Harbour, DEFENDER) => return,
        (Occasion::Flight, ATTACKER) if beaten => return surrender(journal, battle, &fleets),
        (Occasion::Blockade { from: from @ Berth::Port(_) }, ATTACKER) => from,
        (Occasion::Blockade { from }, ATTACKER) if laden || !beaten => from,
        _ if laden => {
            let own = board.side_of(fleets[0]);
            let zones = movement::seas(board, battle.berth.province()).map(Berth::Sea);
            zones
                .min_by_key(|zone| movement::enemies_at(board, own, *zone).count())
                .unwrap_or(battle.berth)
        }
        _ => return,
    };
    journal.tell(SeaNews::Ran { sail: sail(board, &fleets), to });
    moor(journal, &fleets, to);
    if laden && matches!(to, Berth::Sea(_)) && board.is_on(Switch::PursuedInvaders) {
        // One that has yet to move gets clear by moving. Any other has this one chance.
        let has_moved = fleets.iter().any(|fleet| board.move_state(*fleet).spent > 0);
        let rolled = has_moved.then(|| evasion(board).roll(journal));
        for &fleet in fleets.iter().filter(|_| rolled.as_ref().is_none_or(|(_, clear)| !clear)) {
            journal.note().put(fleet, Pursued(board.round()));
        }
        battle.story.extend(rolled.map(|(roll, _)| Exchange::Pursuit(roll)));
    }
}

/// Fleets beaten back into a fallen port are scuttled, or under the optional rule taken as hulks.
fn surrender(journal: &mut Journal, battle: &mut SeaBattle, fleets: &[PieceId]) {
    let board = journal.board();
    let captor = battle.sides[DEFENDER].powers[0];
    battle.sides[ATTACKER].lost = battle.sides[ATTACKER].lost + ships(board, fleets);
    if !board.is_on(Switch::Hulking) {
        return fleets.iter().for_each(|fleet| scuttle(journal, *fleet));
    }
    take_in_tow(
        &mut battle.sides[DEFENDER],
        board.piece_for(captor, captor.nation()),
        ships(board, fleets),
    );
    for lot in fleets.iter().flat_map(|fleet| lots(board, *fleet)) {
        tally(
            journal,
            (lot.nation, battle.berth.province()),
            afloat(lot.ships),
            Troops::default(),
            Tally::Taken,
        );
        withdraw(journal, &[lot]);
    }
}

/// A beaten side's fleets that are still on the scene.
fn runners(board: Board, battle: &SeaBattle, side: usize) -> Vec<PieceId> {
    let mut fleets = surviving(board, &battle.sides[side]);
    fleets.retain(|fleet| battle.winner == Some(1 - side) && board.berth(*fleet) == battle.berth);
    fleets
}

/// Its own ports, and those of allies who are at war with the same enemy. Hulks that are not the ally's own
/// need his leave.
fn ports(board: Board, battle: &SeaBattle, side: usize) -> Vec<(ProvinceId, u8)> {
    if (battle.occasion, side) == (Occasion::Harbour, DEFENDER) {
        return vec![(battle.berth.province(), 0)];
    }
    let enemy = board.side(battle.sides[1 - side].powers[0]);
    let power = battle.sides[side].powers[0];
    let is_willing = |ally| {
        let gives_leave = board.powers_of(ally).any(|it| has_leave(board, power, it));
        let mut tow = battle.sides[side].tow.iter();
        board.at_war(ally, enemy) && (gives_leave || tow.all(|(owner, _)| owner.side == ally))
    };
    let mut ports = havens(board, power, battle.berth, is_willing);
    // Only a fleet that came out of a port can slip back past those who beat it.
    ports.retain(|(port, _)| {
        battle.berth != Berth::Station(*port) || runners(board, battle, side).is_empty()
    });
    ports.truncate(HAVENS);
    ports
}

fn asked_side(board: Board, battle: &SeaBattle, seat: SeatId) -> usize {
    usize::from(board.seat_for(battle.sides[ATTACKER].powers[0]) != seat)
}

/// The ports that a seat may choose among, each with the least d6 that brings a hulk there.
pub fn havens_for(board: Board, seat: SeatId) -> Vec<(ProvinceId, u8)> {
    let battle = board.all::<SeaBattle>().next();
    battle.map_or(Vec::new(), |(_, battle)| ports(board, battle, asked_side(board, battle, seat)))
}

/// With no port to make for, fleets stay where they are and hulks founder.
fn make_for(journal: &mut Journal, side: usize, haven: Option<(ProvinceId, u8)>) {
    let (board, (id, mut battle)) = (journal.board(), at_hand(journal));
    let fleets = runners(board, &battle, side);
    let tow = std::mem::take(&mut battle.sides[side].tow);
    if let Some((to, distance)) = haven {
        if !fleets.is_empty() {
            journal.tell(SeaNews::Ran { sail: sail(board, &fleets), to: Berth::Port(to) });
            moor(journal, &fleets, Berth::Port(to));
        }
        let mut rolls = Vec::new();
        for &(owner, hulks) in &tow {
            let dice: Vec<_> = (0..hulks.0)
                .map(|_| Roll { target: Some(distance.into()), high: true, ..journal.roll(6) })
                .collect();
            let home = hulked(Factors(
                dice.iter().filter(|roll| roll.success() == Some(true)).count() as u32,
            ));
            tally(journal, (owner.nation, to), Troops::default(), home, Tally::Towed)
                .rolled(dice.clone());
            let yard = dock(journal, owner, to, Troops::default(), home);
            if !home.is_empty() {
                journal.note().put(yard, Acted(board.round()));
            }
            rolls.extend(dice);
        }
        battle.story.extend((!tow.is_empty()).then_some(Exchange::Tow { side, to, rolls }));
    }
    journal.note().put(id, battle);
    journal.next_step();
}

fn report(journal: &mut Journal, mut battle: SeaBattle) {
    let board = journal.board();
    let at = battle.berth.province();
    let beaten = battle.winner.map_or(0, |won| battle.sides[1 - won].fleets.len());
    battle.stakes = beaten.min((*board.sea().battle.most_stakes).into()) as u8;
    let rolls: Vec<_> = battle.story.iter().flat_map(Exchange::rolls).collect();
    journal.tell(SeaNews::Fought(Box::new(battle.clone()))).rolled(rolls);
    for (side, squadron) in battle.sides.iter().enumerate() {
        let stakes = battle.stakes as i8;
        let won = battle.winner == Some(side);
        let enemy = &battle.sides[1 - side];
        powers::credit(journal, &squadron.powers, &enemy.powers, Feat::Sank(enemy.lost));
        if won && stakes > 0 {
            powers::credit(
                journal,
                &squadron.powers,
                &enemy.powers,
                Feat::BeatAtSea(enemy.engaged.ship),
            );
        }
        for &power in &squadron.powers {
            let glory = i8::from(
                stakes > 0 && squadron.admiral.is_some_and(|it| board.power_of(it) == power),
            );
            let (by, cause) = if won {
                (stakes + glory, Cause::Victory(at))
            } else {
                (-stakes, Cause::Defeat(at))
            };
            powers::shift(journal, power, by, cause);
        }
        if let Some(admiral) = squadron.admiral {
            journal.amend::<Career>(admiral, |career| career.victories += u16::from(won));
            leaders::run_risk(journal, admiral);
        }
    }
}

fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    havens_for(board, ask.seat).into_iter().map(|(port, _)| SeaOrder::Haven(port).into()).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Sea(SeaOrder::Haven(port)) = *order else { return Err(ask.irrelevant()) };
    require(havens_for(board, ask.seat).iter().any(|it| it.0 == port), SeaRefusal::NoHaven(port))
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let (board, (_, battle)) = (journal.board(), at_hand(&journal));
    let chosen =
        havens_for(board, ask.seat).into_iter().find(|it| order == SeaOrder::Haven(it.0).into());
    make_for(&mut journal, asked_side(board, &battle, ask.seat), chosen);
}
