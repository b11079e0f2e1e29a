//! The action cards: a regime's footing, and what it does to other regimes.

use crate::engine::{Board, Journal};
use crate::model::{
    Blocks, Card, Coffers, Footing, Gift, PieceId, PoliticalPoints, PowerId, Provenance, Province,
    ProvinceId, Rations, Refusal, Regime, RegimeNews, RegimeRefusal, Score, Side, Switch, Tie,
    Unplayed, require,
};
use crate::rules::diplomacy;
use crate::rules::forces::{self, units};
use crate::rules::powers::realms;

/// The months, from the one in which a peace is forced on it, in which a regime may undo it for nothing.
const RESENTMENT: u8 = 2;

/// Every card, with one point as the sample of a gift.
pub(in crate::rules) fn hand(board: Board<'_>, power: PowerId) -> impl Iterator<Item = Card> {
    let own = [Footing::Garrison, Footing::Field].map(Card::Footing);
    let towards = |other| {
        let gifts = [Gift::Supply(Rations(1)), Gift::Points(PoliticalPoints(1))];
        let cards = [Card::War, Card::Peace, Card::Join, Card::Sleep, Card::Wake];
        cards.map(|card| card(other)).into_iter().chain(gifts.map(|gift| Card::Give(other, gift)))
    };
    let others = realms::living(board).filter(move |it| *it != power).flat_map(towards);
    own.into_iter().chain([Card::ForcedMarch, Card::Sleep(power)]).chain(others)
}

pub fn price(board: Board, power: PowerId, card: &Card) -> PoliticalPoints {
    let table = &board.regimes().cards;
    match *card {
        Card::Footing(_) => *table.footing,
        Card::ForcedMarch => *table.forced_march,
        Card::War(on) if board.bond(power, Tie::Grievance, on.nation()).is_some() => {
            PoliticalPoints(0)
        }
        Card::War(_) => *table.war,
        Card::Give(_, Gift::Points(points)) => points,
        _ => PoliticalPoints(0),
    }
}

pub(in crate::rules) fn check(board: Board, power: PowerId, card: &Card) -> Result<(), Refusal> {
    use RegimeRefusal::*;
    let regime = board.the::<Regime>(power);
    let coffers = board.the::<Coffers>(power);
    let another =
        |other| require(other != power && realms::living(board).any(|it| it == other), NotAnother);
    match *card {
        Card::Footing(footing) => {
            require(footing != regime.footing, InForce)?;
            require(regime.changed != Some(board.round()) && !regime.forced, OneFootingAMonth)?;
        }
        Card::ForcedMarch => {
            require(
                regime.footing == Footing::Field || realms::has_advantage(board, power),
                NotInField,
            )?;
            require(!regime.forced, InForce)?;
        }
        Card::War(other) => {
            another(other).and_then(|()| require(!board.are_enemies(power, other), AtWar(other)))?
        }
        Card::Peace(other) => {
            another(other)?;
            require(board.are_enemies(power, other), AtPeace(other))?;
            require(board.the::<Score>(power).0 > board.the::<Score>(other).0, NotAhead(other))?;
        }
        Card::Join(other) => another(other)?,
        Card::Give(other, ref gift) => {
            another(other)?;
            require(
                matches!(gift, Gift::Points(_)) || realms::holds_capital(board, other),
                NoCapital(other),
            )?;
            match *gift {
                Gift::Points(points) => {
                    require(points > PoliticalPoints(0), Refusal::NothingToMove)?
                }
                Gift::Supply(supply) => {
                    require(supply > Rations(0), Refusal::NothingToMove)?;
                    require(supply <= coffers.supply, ShortOfSupply(supply))?;
                }
                Gift::Units(from, ref blocks) => {
                    units::check_detachment(board, power, from, blocks)?;
                    receiver(board, other, blocks)?;
                }
            }
        }
        Card::Sleep(other) => {
            require(board.is_on(Switch::SleepCards), Refusal::OptionOff)?;
            require(other == power || another(other).is_ok(), NotAnother)?;
            require(!board.the::<Regime>(other).asleep, InForce)?;
            let is_watching = |it| !board.has::<Unplayed>(it) && !board.the::<Regime>(it).asleep;
            let watched = realms::living(board).any(|it| it != other && is_watching(it));
            require(
                watched && is_watching(other) && !board.are_enemies(power, other),
                Wakeful(other),
            )?;
        }
        Card::Wake(other) => {
            require(board.is_on(Switch::SleepCards), Refusal::OptionOff)?;
            another(other).and_then(|()| require(board.the::<Regime>(other).asleep, InForce))?;
        }
    }
    let price = price(board, power, card);
    require(price <= coffers.points, ShortOfPoints(price))
}

/// Troops are sent to a regime's capital, and ships to its nearest port to that.
fn receiver(
    board: Board,
    power: PowerId,
    blocks: &Blocks,
) -> Result<(PieceId, ProvinceId), Refusal> {
    let seat = realms::capital(board, power);
    let ships = board.regimes().are_ships(blocks);
    let towns =
        realms::towns_of(board, power).filter(|at| !ships || board.the::<Province>(*at).port);
    let at = towns
        .min_by_key(|at| realms::distance(board, seat, *at))
        .ok_or(RegimeRefusal::NoPort(seat))?;
    Ok((units::billet(board, power, at, blocks)?, at))
}

pub(in crate::rules) fn set_war(journal: &mut Journal, powers: [PowerId; 2], at_war: bool) {
    let [one, other] = powers.map(|it| journal.board().side(it));
    for (side, enemy) in [(one, other), (other, one)] {
        journal.amend::<Side>(side, |side| {
            side.wars.retain(|it| *it != enemy);
            side.wars.extend(at_war.then_some(enemy));
            side.wars.sort();
        });
    }
}

pub(in crate::rules) fn play(journal: &mut Journal, power: PowerId, card: Card) {
    let board = journal.board();
    if let Card::Join(other) = card {
        return journal.amend::<Regime>(power, |it| it.joining = Some(other));
    }
    journal.tell(RegimeNews::Played { power, card: card.clone() });
    journal.amend::<Coffers>(power, |it| it.points = it.points - price(board, power, &card));
    match card {
        Card::Footing(footing) => journal.amend::<Regime>(power, |it| {
            it.footing = footing;
            it.changed = Some(board.round());
            it.just_returned = footing == Footing::Garrison;
        }),
        Card::ForcedMarch => journal.amend::<Regime>(power, |it| it.forced = true),
        Card::War(other) => {
            set_war(journal, [power, other], true);
            journal.amend::<Regime>(other, |it| it.asleep = false);
        }
        Card::Peace(other) => {
            set_war(journal, [power, other], false);
            diplomacy::bind(journal, other, Tie::Grievance, power.nation(), Some(RESENTMENT));
        }
        Card::Sleep(other) => journal.amend::<Regime>(other, |it| it.asleep = true),
        Card::Wake(other) => journal.amend::<Regime>(other, |it| it.asleep = false),
        Card::Give(other, Gift::Points(points)) => {
            journal.amend::<Coffers>(other, |it| it.points = it.points + points)
        }
        Card::Give(other, Gift::Supply(supply)) => {
            journal.amend::<Coffers>(power, |it| it.supply = it.supply - supply);
            journal.amend::<Coffers>(other, |it| it.supply = it.supply + supply);
        }
        Card::Give(other, Gift::Units(from, blocks)) => {
            let billet = receiver(board, other, &blocks).expect("it was checked");
            units::man(journal, from, forces::blocks_of(board, [from]) - &blocks);
            units::muster(journal, other, billet, (blocks, Provenance::Given));
        }
        Card::Join(_) => {}
    }
}
