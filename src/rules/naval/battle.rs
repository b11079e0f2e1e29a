//! The course of a sea battle, a broadside at a time.

use bevy::ecs::prelude::In;

use super::chances::{Test, resolve};
use super::gunnery;
use super::ships::{Lot, admiral, dock, hulked, keeper, lots, ships, tally, withdraw};
use crate::engine::{Answer, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    ATTACKER, BattleId, Berth, Broadside, DEFENDER, Exchange, Factors, Fate, Fleet, Occasion,
    Order, Piece, PieceId, Question, Roll, SeaBattle, Squadron, Stage, Stance, Switch, Tally,
    TroopType, Troops, Yard, require,
};
use crate::rules::battle::factors::{apportion, is_hit};
use crate::rules::leaders;

/// The stage's steps, through one day.
const GUNS: u16 = 0;
const WIND: u16 = 1;
const FIRST: u16 = 2;
const REPLY: u16 = 3;
const VERDICT: u16 = 4;
const CHASE: u16 = 5;
const FLEE: u16 = 6;

pub(super) const FIGHT_OR_NOT: QuestionRules = QuestionRules {
    candidates: |_, _| vec![Order::Declare(Stance::Contest), Order::Declare(Stance::Withdraw)],
    check: |_, ask, order| require(matches!(order, Order::Declare(_)), ask.irrelevant()),
};

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::SeaBattle, fight);
    for question in [Question::Chase, Question::Flee] {
        book.question(question, FIGHT_OR_NOT, |In(answer): In<Answer>, mut journal: Journal| {
            decide(&mut journal, answer.order == Order::Declare(Stance::Contest));
        });
    }
}

pub(super) fn begin(
    journal: &mut Journal,
    berth: Berth,
    occasion: Occasion,
    forces: [Vec<PieceId>; 2],
) {
    let board = journal.board();
    let sides = forces.map(|pieces| {
        let (mut fleets, yards): (Vec<_>, Vec<_>) =
            pieces.iter().partition(|it| board.has::<Fleet>(**it));
        fleets.sort_by_key(|fleet| std::cmp::Reverse(board.troops(*fleet).ship));
        let mut powers = Vec::new();
        for power in fleets.iter().chain(&yards).map(|piece| board.power_of(*piece)) {
            powers.extend((!powers.contains(&power)).then_some(power));
        }
        let admiral = admiral(board, &fleets);
        let engaged = board.troops_of(&pieces);
        let state = leaders::lesser_state(board, &pieces);
        Squadron {
            powers,
            state,
            admiral,
            fleets,
            yards,
            engaged,
            lost: Factors(0),
            tow: Vec::new(),
        }
    });
    let id = journal.new_id();
    journal.note().put(
        id,
        SeaBattle {
            berth,
            occasion,
            sides: sides.into(),
            story: Vec::new(),
            winner: None,
            stakes: 0,
        },
    );
    journal.interrupt(&[Stage::SeaBattle, Stage::Havens], Some(id));
}

pub(super) fn at_hand(journal: &Journal) -> (BattleId, SeaBattle) {
    let id = journal.frame().subject.expect("this stage is about a battle").into();
    (id, journal.board().the::<SeaBattle>(id).clone())
}

/// A side's fleets that are still afloat.
pub(super) fn surviving(board: Board, side: &Squadron) -> Vec<PieceId> {
    side.fleets.iter().copied().filter(|fleet| board.has::<Fleet>(*fleet)).collect()
}

fn yards(board: Board, side: &Squadron) -> Vec<PieceId> {
    side.yards.iter().copied().filter(|yard| board.has::<Yard>(*yard)).collect()
}

/// The side with the wind gauge, by the last rolls for it. None if both fire together.
fn windward(battle: &SeaBattle) -> Option<usize> {
    let rolls = battle
        .story
        .iter()
        .rev()
        .find_map(|it| if let Exchange::Wind(rolls) = it { Some(rolls) } else { None })?;
    let [attacker, defender] = rolls.each_ref().map(Roll::total);
    (attacker != defender).then_some(usize::from(attacker < defender))
}

fn fight(mut journal: Journal) {
    let (board, (id, mut battle), step) =
        (journal.board(), at_hand(&journal), journal.frame().step);
    let fleets = battle.sides.each_ref().map(|side| surviving(board, side));
    match (step, windward(&battle)) {
        (GUNS, _) if battle.occasion == Occasion::Harbour => {
            let guns = gunnery::guns(
                board,
                board.side(battle.sides[ATTACKER].powers[0]),
                battle.berth.province(),
            );
            fire(&mut journal, &mut battle, DEFENDER, Some(guns));
        }
        (WIND, _) if fleets.iter().all(|side| !side.is_empty()) => {
            let rolls = fleets
                .each_ref()
                .map(|side| Roll { modifiers: gunnery::wind(board, side), ..journal.roll(6) });
            journal.note().rolled(rolls.clone());
            battle.story.push(Exchange::Wind(rolls));
        }
        (FIRST, None) => (0..2).for_each(|side| fire(&mut journal, &mut battle, side, None)),
        (FIRST, Some(first)) => fire(&mut journal, &mut battle, first, None),
        (REPLY, Some(first)) => fire(&mut journal, &mut battle, 1 - first, None),
        (VERDICT, _) => {
            let left = [0, 1].map(|side| {
                board
                    .troops_of(&[fleets[side].clone(), yards(board, &battle.sides[side])].concat())
                    .total()
            });
            let today = gunnery::victor(battle.hits_today(), left);
            journal.note().put(id, SeaBattle { winner: today.or(battle.winner), ..battle.clone() });
            let can_go_on = board.is_on(Switch::SeaDays)
                && today.is_some()
                && fleets.iter().all(|side| !side.is_empty());
            return if can_go_on { journal.next_step() } else { journal.finish() };
        }
        (CHASE | FLEE, _) => {
            let won = battle.winner.expect("only a victor chases");
            let chasing = step == CHASE;
            let side = if chasing { won } else { 1 - won };
            let cornered = !chasing && (battle.occasion, side) == (Occasion::Harbour, DEFENDER);
            return match if cornered {
                Ok(true)
            } else {
                resolve(board, &fleets[side], &fleets[1 - side])
            } {
                Ok(fights) => decide(&mut journal, fights),
                Err(seat) => journal.ask(
                    seat,
                    if chasing { Question::Chase } else { Question::Flee },
                    Some(id.into()),
                ),
            };
        }
        _ => {}
    }
    journal.note().put(id, battle);
    journal.next_step();
}

/// The victor says whether he chases, and then the vanquished whether he stands.
fn decide(journal: &mut Journal, fights: bool) {
    if journal.frame().step == CHASE {
        return if fights { journal.next_step() } else { journal.finish() };
    }
    let ((id, mut battle), mut away) = (at_hand(journal), false);
    if !fights {
        let roll;
        (roll, away) = Test::plain(journal.board().sea().search.evade_again).roll(journal);
        journal.note().rolled([roll.clone()]);
        battle.story.push(Exchange::Flight(roll));
    }
    battle.story.extend((!away).then_some(Exchange::NextDay));
    journal.note().put(id, battle);
    if away { journal.finish() } else { journal.go_to_step(GUNS) }
}

/// What some hits fall on, one by one: ships in commission by numbers, then ships laid up, then hulks.
fn targets(board: Board, side: &Squadron, hits: Factors) -> Vec<(Lot, TroopType)> {
    let manned: Vec<_> =
        surviving(board, side).into_iter().flat_map(|fleet| lots(board, fleet)).collect();
    let sizes: Vec<_> = manned.iter().map(|lot| lot.ships).collect();
    let shares = apportion(hits.min(sizes.iter().copied().sum()), &sizes);
    let manned =
        manned.into_iter().zip(shares).map(|(lot, ships)| (Lot { ships, ..lot }, TroopType::Ship));
    let docked = [TroopType::Ship, TroopType::Hulk].into_iter().flat_map(|kind| {
        let lot = move |piece| {
            (Lot { piece, nation: board.nation_of(piece), ships: board.troops(piece)[kind] }, kind)
        };
        yards(board, side).into_iter().map(lot)
    });
    let singly = |(lot, kind): (Lot, _)| {
        std::iter::repeat_n((Lot { ships: Factors(1), ..lot }, kind), lot.ships.0 as usize)
    };
    manned.chain(docked).flat_map(singly).take(hits.0 as usize).collect()
}

pub(super) fn take_in_tow(side: &mut Squadron, owner: Piece, hulks: Factors) {
    match side.tow.iter_mut().find(|(whose, _)| *whose == owner) {
        Some((_, more)) => *more = *more + hulks,
        None => side.tow.push((owner, hulks)),
    }
}

/// A side's ships fire, or else its harbour's guns.
fn fire(journal: &mut Journal, battle: &mut SeaBattle, side: usize, guns: Option<Factors>) {
    let board = journal.board();
    let table = &journal.board().sea().battle;
    let own = surviving(board, &battle.sides[side]);
    let enemy = 1 - side;
    let firing = guns.unwrap_or(gunnery::firing(board, ships(board, &own)));
    if firing.0 == 0 || targets(board, &battle.sides[enemy], Factors(1)).is_empty() {
        return;
    }
    let crews = if guns.is_some() { &[][..] } else { &own };
    let roll = Roll { modifiers: gunnery::aim(board, crews), ..journal.roll(6) };
    let (percent, mut hits) = gunnery::broadside(table, firing, roll.total());
    if board.is_on(Switch::CasualtyDice) {
        let mut dice = Vec::new();
        let die = &mut |sides| dice.push_mut(journal.roll(sides)).clone();
        hits = Factors((0..firing.0).filter(|_| is_hit(percent, die)).count() as u32);
        journal.note().rolled(dice);
    }
    let struck = targets(board, &battle.sides[enemy], hits);
    let modifiers =
        gunnery::fate_modifiers(admiral(board, crews), battle.occasion == Occasion::Harbour);
    let captor = battle.sides[side].powers[0];
    let mut fates = Vec::new();
    let mut gone = Vec::new();
    for &(lot, kind) in &struck {
        if board.is_on(Switch::Prizes) {
            let roll = Roll { modifiers: modifiers.clone(), ..journal.roll(6) };
            let fate = gunnery::fate(table, roll.total());
            fates.push((roll, fate));
            match fate {
                Fate::Disabled if kind == TroopType::Hulk => continue,
                Fate::Disabled => {
                    take_in_tow(&mut battle.sides[enemy], keeper(board, lot), Factors(1))
                }
                Fate::Captured => take_in_tow(
                    &mut battle.sides[side],
                    board.piece_for(captor, captor.nation()),
                    Factors(1),
                ),
                Fate::Sunk => {}
            }
        }
        gone.push((lot, kind));
    }
    let hits = Factors(struck.len() as u32);
    let exchange = Exchange::Broadside(Broadside {
        side,
        guns: guns.is_some(),
        roll,
        firing,
        percent,
        hits,
        fates,
    });
    journal.note().rolled(exchange.rolls());
    battle.story.push(exchange);
    battle.sides[enemy].lost = battle.sides[enemy].lost + Factors(gone.len() as u32);
    for alike in gone.chunk_by(PartialEq::eq) {
        let lot = Lot { ships: Factors(alike.len() as u32), ..alike[0].0 };
        let kind = alike[0].1;
        let at = battle.berth.province();
        tally(
            journal,
            (lot.nation, at),
            Troops::of(kind, lot.ships),
            Troops::default(),
            Tally::Battle,
        );
        match kind {
            TroopType::Hulk => {
                _ = dock(journal, *board.the(lot.piece), at, hulked(lot.ships), Troops::default())
            }
            _ => withdraw(journal, &[lot]),
        }
    }
}
