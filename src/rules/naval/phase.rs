//! A power's naval move: it loads, sails and rearranges its fleets, in any order.

use bevy::ecs::prelude::In;

use super::chances::{finding, set_watch, watch};
use super::ships::{end_move, lots, moor, sail};
use super::transport::{self, is_laden, own_fleet};
use super::waters::{blockaders, courses, points_left, steps};
use super::{exile, fitting, gunnery, raiding, voyage};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Berth, Factors, Fleet, Occasion, Order, PieceId, PowerId, ProvinceId, Question, Refusal,
    Reserve, Roll, SeaNews, SeaOrder, SeaRefusal, Stack, Stage, Switch, Watch, Yard, require,
};
use crate::rules::{movement, pieces};

/// The stage's steps once the month's affairs are seen to, and once it is too late for a gale.
const FRESH: u16 = 1;
const UNDER_WAY: u16 = 2;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::NavalMove, ask_for_orders);
    book.question(Question::Sail, QuestionRules { candidates, check }, obey);
}

fn ask_for_orders(mut journal: Journal) {
    let board = journal.board();
    let power = journal.power();
    if journal.frame().step == 0 {
        gunnery::practise(&mut journal, power);
        exile::review(&mut journal, power);
        raiding::take_prizes(&mut journal, power);
        return journal.go_to_step(FRESH);
    }
    let ask = Ask::of(board, power, Question::Sail);
    let useful = |order: &Order| *order != Order::Pass && check(board, ask, order).is_ok();
    if board.owned::<Fleet>(power).next().is_some() || candidates(board, ask).iter().any(useful) {
        journal.ask_power(power, Question::Sail);
    } else {
        end(&mut journal, power);
    }
}

/// Ships that no fleet has taken in become hulks, unless they may be laid up.
fn end(journal: &mut Journal, power: PowerId) {
    let board = journal.board();
    for (yard, port) in board.owned::<Yard>(power).filter(|_| !board.is_on(Switch::LaidUpShips)) {
        fitting::cut_down(journal, &lots(board, yard).collect::<Vec<_>>(), port);
    }
    for (fleet, _) in board.owned::<Fleet>(power).filter(|(fleet, _)| is_laden(board, *fleet)) {
        end_move(journal, &[fleet]);
    }
    journal.finish();
    journal.interrupt(&[Stage::AfterMove], None);
}

/// A power's fleets, berth by berth.
pub fn anchorages(board: Board, power: PowerId) -> Vec<(Berth, Vec<PieceId>)> {
    let mut berths: Vec<_> =
        board.owned::<Fleet>(power).map(|(fleet, _)| board.berth(fleet)).collect();
    berths.sort();
    berths.dedup();
    let own = |berth| {
        movement::fleets_at(board, berth).filter(|fleet| board.power_of(*fleet) == power).collect()
    };
    berths.into_iter().map(|berth| (berth, own(berth))).collect()
}

/// One step for each berth's fleets, and a sample of the rest. Longer courses are left to the form.
fn candidates(board: Board, ask: Ask) -> Vec<Order> {
    let power = ask.power();
    let side = board.side(ask.power());
    let mut orders = Vec::new();
    for (berth, all) in anchorages(board, power) {
        let able: Vec<_> =
            all.iter().copied().filter(|it| points_left(board, &[*it]) > 0).collect();
        for fleets in able.chunk_by(|_, _| !board.is_on(Switch::NoStacking)) {
            let sail = |to, attack| SeaOrder::Sail { fleets: fleets.into(), to, attack };
            orders.extend(steps(board, side, berth).into_iter().map(|to| sail(to, false)));
            orders.push(sail(berth, true));
        }
        let at = berth.province();
        let fleet = all[0];
        let empty = all.iter().copied().find(|it| !is_laden(board, *it)).unwrap_or(fleet);
        let ashore = board.corps_in(at).chain(board.leaders_in(at));
        orders.extend(ashore.map(|piece| SeaOrder::Embark { piece, fleet: empty }));
        orders.extend(pieces::passengers(board, fleet).map(SeaOrder::Disembark));
        let next = Watch::ALL[(watch(board, fleet) as usize + 1) % Watch::ALL.len()];
        orders.push(SeaOrder::Watch(fleet, next));
        let others = board.here::<Yard>(at).chain(movement::fleets_at(board, berth));
        orders.extend(others.map(|from| SeaOrder::Shift {
            from,
            to: Some(fleet),
            ships: Factors(1),
        }));
        if berth == Berth::Port(at) {
            orders.extend(movement::seas(board, at).map(|to| SeaOrder::Gale { port: at, to }));
        }
    }
    let mut ports: Vec<_> =
        board.owned::<Yard>(power).chain(board.owned::<Fleet>(power)).map(|(_, at)| at).collect();
    ports.sort();
    ports.dedup();
    for nation in board.nations_of(power).filter(|it| board.the::<Reserve>(*it).fleets > 0) {
        orders.extend(ports.iter().map(|&at| SeaOrder::Commission { nation, at }));
    }
    let prizes = board.owned::<Yard>(power).filter(|(_, at)| {
        board.sovereign(*at).is_some_and(|it| board.at_war(side, board.side(it)))
    });
    orders.extend(prizes.map(|(yard, _)| SeaOrder::Burn(yard)));
    orders.into_iter().map(Order::Sea).chain([Order::Pass]).collect()
}

/// The course that fleets would take, starting where they lie.
pub fn check_sail(
    board: Board,
    power: PowerId,
    fleets: &[PieceId],
    to: Berth,
    attack: bool,
) -> Result<Vec<Berth>, Refusal> {
    let from = own_fleet(board, power, *fleets.first().ok_or(Refusal::NothingToMove)?)?;
    for (place, &fleet) in fleets.iter().enumerate() {
        require(
            own_fleet(board, power, fleet)? == from && !fleets[..place].contains(&fleet),
            Refusal::NotTogether,
        )?;
    }
    require(fleets.len() == 1 || !board.is_on(Switch::NoStacking), SeaRefusal::NoStacking)?;
    let side = board.side(power);
    let points = points_left(board, fleets);
    let course = if to == from {
        require(attack, Refusal::NothingToMove)?;
        vec![from]
    } else if points > 0 && steps(board, side, from).contains(&to) {
        vec![from, to]
    } else {
        courses(board, fleets)
            .into_iter()
            .find(|it| it.last() == Some(&to))
            .ok_or(SeaRefusal::NoCourse(to))?
    };
    if attack {
        let left = points - (course.len() as u8 - 1);
        let (occasion, _) =
            gunnery::opponents(board, side, to).ok_or(SeaRefusal::NobodyToAttack(to))?;
        let able = match to {
            Berth::Sea(zone) if board.is_on(Switch::Finding) => {
                let can_find = finding(board, power, zone, left).is_some();
                let has_tried = can_find && voyage::has_searched(board, power, zone);
                require(!has_tried, SeaRefusal::Searched(zone))?;
                can_find
            }
            _ if occasion == Occasion::Harbour => left > 0,
            _ => points > 0,
        };
        require(able, SeaRefusal::NoPointToAttack)?;
    }
    Ok(course)
}

fn check_gale(
    board: Board,
    power: PowerId,
    port: ProvinceId,
    to: ProvinceId,
) -> Result<(), Refusal> {
    require(board.is_on(Switch::Gales), Refusal::OptionOff)?;
    let shut_in =
        movement::fleets_at(board, Berth::Port(port)).any(|fleet| board.power_of(fleet) == power);
    require(
        shut_in && !blockaders(board, board.side(power), port).is_empty(),
        SeaRefusal::NotBlockaded(port),
    )?;
    require(
        movement::seas(board, port).any(|zone| zone == to),
        Refusal::NotAdjacent { from: port, to },
    )?;
    require(
        board.global::<Stack>().0.last().is_some_and(|frame| frame.step == FRESH),
        SeaRefusal::GaleTooLate,
    )
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Sea(order) = order else { return require(*order == Order::Pass, ask.irrelevant()) };
    let power = ask.power();
    match *order {
        SeaOrder::Sail { ref fleets, to, attack } => {
            check_sail(board, power, fleets, to, attack).map(drop)
        }
        SeaOrder::Embark { piece, fleet } => transport::check_embark(board, power, piece, fleet),
        SeaOrder::Disembark(piece) => transport::check_disembark(board, power, piece),
        SeaOrder::Watch(fleet, _) => own_fleet(board, power, fleet).map(drop),
        SeaOrder::Gale { port, to } => check_gale(board, power, port, to),
        SeaOrder::Shift { from, to, ships } => fitting::check_shift(board, power, from, to, ships),
        SeaOrder::Commission { nation, at } => fitting::check_commission(board, ask, nation, at),
        SeaOrder::Hulk(from, ships) => fitting::check_hulk(board, power, from, ships),
        SeaOrder::Burn(yard) => fitting::check_burn(board, power, yard),
        SeaOrder::Give(yard, to) => fitting::check_gift(board, power, yard, to),
        SeaOrder::Intercept(_) | SeaOrder::Haven(_) => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let board = journal.board();
    let power = ask.power();
    let journal = &mut journal;
    let Order::Sea(order) = order else { return end(journal, power) };
    match order {
        SeaOrder::Sail { fleets, to, attack } => {
            let course = check_sail(board, power, &fleets, to, attack).expect("it was checked");
            journal.go_to_step(UNDER_WAY);
            voyage::begin(journal, fleets, &course, attack);
        }
        SeaOrder::Embark { piece, fleet } => transport::embark(journal, piece, fleet),
        SeaOrder::Disembark(piece) => {
            transport::disembark(journal, piece, board.berth(piece).province())
        }
        SeaOrder::Watch(fleet, watch) => set_watch(journal, fleet, watch),
        SeaOrder::Gale { port, to } => blow(journal, power, port, to),
        SeaOrder::Shift { from, to, ships } => fitting::shift(journal, power, from, to, ships),
        SeaOrder::Commission { nation, at } => fitting::commission(journal, ask, nation, at),
        SeaOrder::Hulk(from, ships) => fitting::hulk(journal, power, from, ships),
        SeaOrder::Burn(yard) => fitting::burn(journal, yard),
        SeaOrder::Give(yard, to) => fitting::give(journal, yard, to),
        SeaOrder::Intercept(_) | SeaOrder::Haven(_) => {}
    }
}

fn blow(journal: &mut Journal, power: PowerId, port: ProvinceId, to: ProvinceId) {
    let board = journal.board();
    let fleets = blockaders(board, board.side(power), port);
    let roll = Roll { target: Some(board.sea().search.gale.into()), high: true, ..journal.roll(6) };
    let blown = roll.success() == Some(true);
    journal.tell(SeaNews::Gale { blockader: sail(board, &fleets), port, to }).rolled([roll]);
    if blown {
        moor(journal, &fleets, Berth::Sea(to));
    }
    journal.go_to_step(UNDER_WAY);
}
