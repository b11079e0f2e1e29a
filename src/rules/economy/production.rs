//! What a regime's towns make in a month, and the delivery of what it has built.

use crate::engine::{Board, Journal, Rulebook};
use crate::model::{
    Block, Blocks, Coffers, Commission, Constitution, Grant, Output, PoliticalPoints, PowerId,
    Provenance, Province, Quality, RegimeNews, Score, Stage, Township, Yield,
};
use crate::rules::forces::units;
use crate::rules::powers::realms;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Production, produce);
}

pub fn production(board: Board, power: PowerId) -> Yield {
    let table = &board.regimes().production;
    let constitution = board.the::<Constitution>(power);
    let made_in = |at| {
        let own =
            board.the::<Township>(at).home.is_some_and(|home| realms::heir(board, home) == power);
        let percent = if own { 100 } else { (*table.foreign).into() };
        *table.per_spire * board.the::<Province>(at).spires.into() * percent
    };
    let towns = Output(realms::towns_of(board, power).map(made_in).sum::<Output>().0 / 100);
    let seats = board.all::<Constitution>().filter(|(part, _)| {
        realms::heir(board, *part) == power
            && realms::owner(board, realms::capital(board, *part)) == Some(power)
    });
    let seats: Output = seats.map(|(_, its)| *table.capital + its.revenue).sum();
    let mut made = Yield {
        base: towns + seats,
        productivity: constitution.productivity.into(),
        ..Yield::default()
    };
    let is_trader = |other| realms::grants(board, other).any(|(_, grant)| *grant == Grant::Trade);
    if realms::living(board).any(|other| !board.are_enemies(power, other) && is_trader(other)) {
        made.trade = realms::towns_of(board, power)
            .map(|at| u32::from(board.the::<Township>(at).trade))
            .sum();
    }
    for (part, grant) in realms::grants(board, power) {
        match *grant {
            Grant::Tribute(vassal) if !board.are_enemies(power, vassal) => {
                made.tribute += board.the::<Score>(vassal).0.0;
            }
            Grant::Piracy(kind) => {
                let own = realms::forces(board, power)
                    .filter(|(it, _)| board.nation_of(*it) == part.nation());
                let ships =
                    |(fleet, _)| board.the::<Blocks>(fleet).count(Block(kind, Quality::Regular));
                made.piracy += own.map(ships).map(u32::from).sum::<u32>();
            }
            _ => {}
        }
    }
    made
}

fn produce(mut journal: Journal) {
    let board = journal.board();
    let power = journal.power();
    if journal.frame().step > 0 {
        return deliver(&mut journal, power);
    }
    let made = production(board, power);
    if made.base > Output(0) {
        let earned = made.output().0 / board.regimes().production.earns_point.0;
        let earned = PoliticalPoints(earned.max(realms::holds_capital(board, power).into()));
        journal.tell(RegimeNews::Produced { power, made });
        journal.amend::<Coffers>(power, |it| {
            (it.output, it.points) = (it.output + made.output(), it.points + earned)
        });
    }
    journal.next_step();
}

/// One commission at a time. It is lost with its town, and waits while there is no corps to take it.
fn deliver(journal: &mut Journal, power: PowerId) {
    let board = journal.board();
    for (place, order) in board.the::<Coffers>(power).building.iter().enumerate() {
        let Commission { blocks, at, ready } = order.clone();
        if realms::owner(board, at) != Some(power) {
            journal.tell(RegimeNews::Forfeited { power, order: order.clone() });
        } else if let (true, Ok(piece)) =
            (ready <= board.month(), units::billet(board, power, at, &blocks))
        {
            units::muster(journal, power, (piece, at), (blocks, Provenance::Built));
        } else {
            continue;
        }
        return journal.amend::<Coffers>(power, |it| _ = it.building.remove(place));
    }
    journal.finish();
}
