//! What a power may plan, and what it would cost.

use super::patrons::least_bid;
use super::phase::plans;
use super::states::{check_cede, check_create, check_uncontested, is_extant};
use super::ultimatum::check_demand;
use crate::engine::Board;
use crate::model::{
    Act, Allegiance, Assailed, Character, Deal, Dominant, Measure, Money, NationId, Policy,
    PoliticalRefusal, PoliticalTableSet, Power, PowerId, Refusal, Score, Standing, Switch, Term,
    Tie, Unplayed, require,
};
use crate::rules::powers;

/// The loan that the listed orders name. Any other can be typed.
const LOAN_LISTED: Money = Money(1000);

pub(super) fn check_truce(board: Board, power: PowerId, with: NationId) -> Result<(), Refusal> {
    board
        .bond(power, Tie::Truce, with)
        .map_or(Ok(()), |truce| Err(PoliticalRefusal::Truce(with, truce.until).into()))
}

/// Whether a power is free to go to war with another.
pub(super) fn check_free_to_fight(
    board: Board,
    power: PowerId,
    other: PowerId,
) -> Result<(), Refusal> {
    require(power != other, PoliticalRefusal::Yourself)?;
    require(!board.are_enemies(power, other), PoliticalRefusal::AtWar(other.nation()))?;
    require(board.favourite(power) != Some(other), PoliticalRefusal::Patron(other))?;
    check_truce(board, power, other.nation())
}

fn check_policy(board: Board, power: PowerId, to: PowerId, policy: Policy) -> Result<(), Refusal> {
    let trader = board.political_setup().trader;
    match policy {
        Policy::Access => {
            require(!board.are_enemies(power, to), PoliticalRefusal::AtWar(to.nation()))
        }
        Policy::Supply => require(board.are_allies(power, to), PoliticalRefusal::NotAllied(to)),
        Policy::Combine => {
            require(board.are_allies(power, to), PoliticalRefusal::NotAllied(to))?;
            let followed = board.ids::<Power>().any(|other| board.partner(other) == Some(power));
            require(
                !followed && board.partner(to).or(board.partner(power)).is_none(),
                PoliticalRefusal::AlreadyPlanned,
            )
        }
        Policy::Embargo => {
            require(trader == Some(power) || trader == Some(to), PoliticalRefusal::TraderOnly)
        }
        Policy::Search => require(trader == Some(power), PoliticalRefusal::TraderOnly),
    }
}

pub fn check_act(board: Board, power: PowerId, act: Act) -> Result<(), Refusal> {
    use PoliticalRefusal as No;
    let other = |it: PowerId| require(it != power, No::Yourself);
    let at_war = |it| require(board.are_enemies(power, it), No::NotAtWar(it));
    let at_peace =
        |it: PowerId| other(it).and(require(!board.are_enemies(power, it), No::AtWar(it.nation())));
    let allied = |it| require(board.are_allies(power, it), No::NotAllied(it));
    match act {
        Act::War(nation) => match board.as_power(nation) {
            Some(victim) => check_free_to_fight(board, power, victim),
            None => {
                require(
                    board.patron(nation).is_none() && is_extant(board, nation),
                    No::NotNeutral(nation),
                )?;
                require(
                    board.get::<Assailed>(nation).is_none_or(|it| !it.by.contains(&power)),
                    No::AtWar(nation),
                )?;
                check_truce(board, power, nation)
            }
        },
        Act::Call { ally, against } => {
            allied(ally)?;
            at_war(against).or_else(|no| {
                require(plans(board, power).contains(&Act::War(against.nation())), no)
            })?;
            check_free_to_fight(board, ally, against)
        }
        Act::Offer(to, Deal::Alliance) => {
            at_peace(to)?;
            require(!board.are_allies(power, to), No::Allied(to))?;
            let estranged = board.bond(power, Tie::Estranged, to.nation());
            estranged.map_or(Ok(()), |bond| Err(No::Estranged(to, bond.until).into()))
        }
        Act::Offer(to, Deal::Peace) => at_war(to),
        Act::Offer(to, Deal::Settlement) => {
            require(board.is_on(Switch::Settlements), Refusal::OptionOff).and(at_war(to))
        }
        Act::Surrender { to, struck } => at_war(to).and(require(
            struck.is_none_or(|it| (1..=Term::STRIKABLE).contains(&it)),
            Refusal::NoSuch("term"),
        )),
        Act::Demand(of) => check_demand(board, power, of),
        Act::Break(with) => {
            allied(with).and(require(board.favourite(power) != Some(with), No::Patron(with)))
        }
        Act::Free(state) => {
            require(
                board.get(state) == Some(&Allegiance { to: power, free: false }),
                No::NotConquered(state),
            )?;
            let rival = board.political_setup().sphere(state).filter(|it| *it != power);
            rival.map_or(Ok(()), |rival| Err(No::Sphere(state, rival).into()))
        }
        Act::Adopt(to, policy) => {
            other(to).and(require(!board.has_policy(power, policy, to), No::NoChange))?;
            check_policy(board, power, to, policy)
        }
        Act::Repeal(to, policy) => require(board.has_policy(power, policy, to), No::NoChange),
        Act::Lend(to, money) => at_peace(to).and(require(money.0 > 0, Refusal::NothingToMove)),
        Act::Measure(Measure::Tax | Measure::Conscript) => Ok(()),
        Act::Measure(_) => board.political_setup().tables.acts.most_bought.map_or(Ok(()), |most| {
            require(board.the::<Standing>(power).0 < most, No::StandingNotForSale(most))
        }),
        Act::Subtract(from) => {
            require(
                board.political_setup().trader == Some(power) && board.has::<Dominant>(power),
                No::TraderOnly,
            )?;
            at_war(from).and(require(
                board.bond(power, Tie::Immunity, from.nation()).is_none(),
                No::Immune(from),
            ))
        }
        Act::Cede(region, to) => {
            at_peace(to)?;
            check_cede(board, power, region)?;
            check_uncontested(board, power, region)
        }
        Act::Create(state) => check_create(board, power, state),
        Act::Bid(on, points) => {
            require(board.has::<Unplayed>(on), No::Played(on))?;
            require(
                !board.has::<Unplayed>(power),
                Refusal::NoSuch("bid for an unplayed power to make"),
            )?;
            let acts = &board.political_setup().tables.acts;
            let most = acts.most_bid.min(board.the::<Score>(power).0);
            at_peace(on)?;
            let least = least_bid(board, power, on);
            require(least <= acts.most_bid, No::LeastBid(on, least))?;
            require(points.0 > 0 && points <= most, No::MostBid(most))?;
            require(points >= least, No::LeastBid(on, least))
        }
    }
}

/// The standing that an act would gain or lose its power, if it is carried through.
pub fn cost(board: Board, power: PowerId, act: Act) -> i8 {
    let PoliticalTableSet { acts, peace, .. } = &board.political_setup().tables;
    match act {
        Act::War(nation) => match board.as_power(nation) {
            _ if board.bond(power, Tie::Grievance, nation).is_some() => 0,
            Some(victim) if board.are_allies(power, victim) => acts.war_on_ally,
            Some(_) => acts.war,
            None => acts
                .war_per_region
                .saturating_mul(board.home_regions(nation).count().min(100) as i8),
        },
        Act::Offer(_, Deal::Alliance) => acts.alliance,
        Act::Offer(_, Deal::Settlement) => peace.settlement,
        Act::Surrender { struck: Some(_), .. } => peace.conditional.1,
        Act::Surrender { struck: None, .. } => peace.unconditional.1,
        Act::Break(_) => acts.broken_alliance,
        Act::Measure(Measure::Tax | Measure::Conscript) => -1,
        Act::Measure(_) => 1,
        Act::Create(state) => board
            .political_setup()
            .union(state)
            .filter(|it| !it.resents.contains(&power))
            .map_or(0, |it| it.points),
        _ => 0,
    }
}

/// Acts worth checking. Ceding, and other loans, bids and struck terms, are left to the form.
pub fn possible_acts(board: Board, power: PowerId) -> Vec<Act> {
    let mut acts = Vec::new();
    let others = board.ids::<Power>().filter(|other| *other != power);
    for to in others.clone() {
        if board.are_enemies(power, to) {
            acts.extend([Deal::Peace, Deal::Settlement].map(|deal| Act::Offer(to, deal)));
            acts.extend([Some(7), None].map(|struck| Act::Surrender { to, struck }));
            acts.extend([Act::Demand(to), Act::Subtract(to)]);
        } else {
            acts.extend([Act::War(to.nation()), Act::Offer(to, Deal::Alliance), Act::Break(to)]);
            if board.has::<Unplayed>(to) {
                acts.push(Act::Bid(to, least_bid(board, power, to)));
            }
        }
        if board.are_allies(power, to) {
            acts.extend(others.clone().map(|against| Act::Call { ally: to, against }));
            acts.extend(
                powers::check_funds(board, power, LOAN_LISTED)
                    .ok()
                    .map(|()| Act::Lend(to, LOAN_LISTED)),
            );
        }
        let toggle = |policy| {
            if board.has_policy(power, policy, to) {
                Act::Repeal(to, policy)
            } else {
                Act::Adopt(to, policy)
            }
        };
        acts.extend(Policy::ALL.map(toggle));
    }
    for state in board.ids::<Character>().filter(|it| board.as_power(*it).is_none()) {
        acts.push(if board.patron(state).is_some() { Act::Free(state) } else { Act::War(state) });
    }
    acts.extend(board.political_setup().unions.iter().map(|union| Act::Create(union.state)));
    acts.extend(Measure::ALL.map(Act::Measure));
    acts
}
