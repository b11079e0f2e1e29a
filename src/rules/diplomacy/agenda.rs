//! The business of a political phase, a matter at a time, asking whoever must consent.

use bevy::ecs::prelude::In;

use super::acts::{check_act, check_free_to_fight};
use super::phase::lapse;
use super::terms::{check_term, possible_terms};
use super::wars::{Relation, break_alliance, go_to_war, relate};
use super::{champions, realign, states, treaty, ultimatum};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::{
    Act, Agenda, Cause, Deal, Diplomacy, Fleet, Matter, Order, Peace, Piece, Policies,
    PoliticalNews, PoliticalRefusal, PowerId, Question, Refusal, SeaRefusal, Treaty, require,
};
use crate::rules::{naval, powers};

pub(super) fn plugin(book: &mut Rulebook) {
    for question in [Question::Consent, Question::Terms] {
        book.question(question, QuestionRules { candidates, check }, obey);
    }
}

/// None for a declaration of war, which is done at once.
pub(super) fn matter(power: PowerId, act: Act) -> Option<Matter> {
    let treaty = |victor, loser, kind| Treaty { victor, loser, kind, terms: Vec::new() };
    Some(match act {
        Act::War(_) => return None,
        Act::Call { ally, against } => Matter::Call { by: power, ally, against, is_late: true },
        Act::Demand(of) => Matter::Ultimatum { by: power, of },
        Act::Offer(to, Deal::Alliance) => Matter::Alliance { from: power, to },
        Act::Offer(to, Deal::Peace) => Matter::Treaty(treaty(power, to, Peace::Informal)),
        Act::Offer(to, Deal::Settlement) => Matter::Draft(treaty(power, to, Peace::Settlement)),
        Act::Surrender { to, struck } => Matter::Draft(treaty(
            to,
            power,
            struck.map_or(Peace::Unconditional, |struck| Peace::Conditional { struck }),
        )),
        _ => Matter::Act(power, act),
    })
}

/// Calls, peace, alliances, attacked states, broken alliances, free states and policies, in that order.
pub(super) fn rank(matter: &Matter) -> u8 {
    match matter {
        Matter::Appeal { .. } | Matter::Call { .. } => 0,
        Matter::Ultimatum { .. } | Matter::Draft(_) | Matter::Treaty(_) => 1,
        Matter::Hulking(_) | Matter::Homecoming(_) => 1,
        Matter::Alliance { .. } => 2,
        Matter::Champion { .. } => 3,
        Matter::Act(_, Act::Break(_)) => 4,
        Matter::Act(..) | Matter::Cession { .. } => 5,
    }
}

/// Takes the matter at hand off the agenda, and puts any that follows from it in its place.
fn dispose(journal: &mut Journal, next: impl IntoIterator<Item = Matter>) {
    let rest = journal.board().global::<Agenda>().0[1..].iter().cloned();
    journal.note().set(Agenda(next.into_iter().chain(rest).collect()));
}

/// Whether events have overtaken it.
fn is_moot(board: Board, matter: &Matter) -> bool {
    match *matter {
        Matter::Appeal { victim: by, ally, against } | Matter::Call { by, ally, against, .. } => {
            !board.are_allies(by, ally)
                || !board.are_enemies(by, against)
                || check_free_to_fight(board, ally, against).is_err()
        }
        Matter::Alliance { from, to } => {
            check_act(board, from, Act::Offer(to, Deal::Alliance)).is_err()
        }
        Matter::Ultimatum { by, of } => ultimatum::check_demand(board, by, of).is_err(),
        Matter::Hulking(fleet) => !board.has::<Fleet>(fleet),
        Matter::Draft(ref treaty) | Matter::Treaty(ref treaty) => {
            !board.are_enemies(treaty.victor, treaty.loser)
        }
        _ => false,
    }
}

/// The power that must answer, with the one that is asking.
fn parties(board: Board, matter: &Matter) -> Option<(PowerId, Option<PowerId>)> {
    match *matter {
        Matter::Appeal { victim, .. } => Some((victim, None)),
        Matter::Ultimatum { of, .. } => Some((of, None)),
        Matter::Cession { from, to, .. } => Some((to, Some(from))),
        Matter::Hulking(fleet) => board.get::<Piece>(fleet).map(|owner| (owner.power, None)),
        Matter::Call { by: from, ally: to, .. } | Matter::Alliance { from, to } => {
            Some((to, Some(from)))
        }
        Matter::Treaty(Treaty { victor, loser, kind: Peace::Informal, .. }) => {
            Some((loser, Some(victor)))
        }
        Matter::Treaty(Treaty { loser, .. }) => Some((loser, None)),
        Matter::Draft(Treaty { victor, .. }) => Some((victor, None)),
        Matter::Champion { ref unasked, .. } => unasked.first().map(|power| (*power, None)),
        Matter::Act(..) | Matter::Homecoming(_) => None,
    }
}

pub(super) fn proceed(journal: &mut Journal) {
    let board = journal.board();
    let Some(matter) = powers::matter_at_hand(board) else {
        journal.finish();
        return journal.interrupt(&realign::COURSE, None);
    };
    match (matter, parties(board, matter)) {
        _ if is_moot(board, matter) => dispose(journal, None),
        (Matter::Champion { state, .. }, Some((power, _)))
            if !champions::is_concerned(board, *state, power) =>
        {
            answer(journal, matter, false)
        }
        (&Matter::Ultimatum { by, of }, _) if ultimatum::can_compel(board, by, of) => {
            answer(journal, matter, true)
        }
        (Matter::Draft(_), Some((power, _))) => journal.ask_power(power, Question::Terms),
        // An unplayed power does as its patron asks, and does not ally with his enemies.
        (_, Some((power, asking))) => match board.favourite(power).zip(asking) {
            Some((patron, asking)) if patron == asking => answer(journal, matter, true),
            Some((patron, asking))
                if matches!(matter, Matter::Alliance { .. })
                    && board.are_enemies(patron, asking) =>
            {
                answer(journal, matter, false)
            }
            _ => journal.ask_power(power, Question::Consent),
        },
        (_, None) => {
            match *matter {
                Matter::Champion { state, ref willing, .. } => {
                    champions::choose(journal, state, willing.clone())
                }
                Matter::Homecoming(powers) => realign::send_home(journal, powers),
                Matter::Act(power, act) if check_act(board, power, act).is_ok() => {
                    enact(journal, power, act)
                }
                Matter::Act(power, act) => lapse(journal, power, act),
                _ => {}
            }
            dispose(journal, None);
        }
    }
}

fn enact(journal: &mut Journal, by: PowerId, act: Act) {
    match act {
        Act::Break(with) => break_alliance(journal, by, with),
        Act::Free(state) => {
            journal.tell(PoliticalNews::Freed { state, by });
            states::adopt(journal, state, by);
        }
        Act::Adopt(to, policy) | Act::Repeal(to, policy) => {
            let adopted = matches!(act, Act::Adopt(..));
            journal.tell(PoliticalNews::Policy { by, to, policy, adopted });
            journal.amend::<Policies>(by, |all| {
                all.0.retain(|it| *it != (to, policy));
                all.0.extend(adopted.then_some((to, policy)));
            });
        }
        _ => {}
    }
}

fn answer(journal: &mut Journal, matter: &Matter, yes: bool) {
    let board = journal.board();
    let mut next = None;
    match (matter, yes) {
        (&Matter::Appeal { victim, ally, against }, _) => {
            next = yes.then_some(Matter::Call { by: victim, ally, against, is_late: false })
        }
        (&Matter::Call { by, ally, against, is_late }, came) => {
            journal.tell(PoliticalNews::Answered { ally, by, against, came });
            if !came {
                break_alliance(journal, ally, by);
            } else if board.are_allies(ally, against) {
                break_alliance(journal, ally, against);
            }
            if came {
                let late_call = board.political_setup().tables.acts.late_call;
                go_to_war(journal, ally, against, if is_late { late_call } else { 0 });
            }
        }
        (&Matter::Ultimatum { by, of }, _) => {
            next = ultimatum::answer(journal, by, of, yes).map(Matter::Draft)
        }
        (&Matter::Cession { region, to, .. }, true) => {
            states::cede(journal, region, to);
            journal.interrupt(&realign::COURSE, None);
        }
        (&Matter::Cession { region, from, to }, false) => {
            journal.tell(PoliticalNews::Spurned { region, by: to, of: from });
        }
        (&Matter::Hulking(fleet), _) => naval::demobilise(journal, fleet, None),
        (&Matter::Alliance { from, to }, true) => {
            journal.tell(PoliticalNews::Allied([from, to]));
            relate(journal, from, to, Relation::Alliance);
            for (power, ally) in [(from, to), (to, from)] {
                powers::shift(
                    journal,
                    power,
                    board.political_setup().tables.acts.alliance,
                    Cause::Alliance(ally),
                );
            }
        }
        (&Matter::Alliance { from, to }, false) => {
            _ = journal.tell(PoliticalNews::Declined { by: to, of: from, deal: Deal::Alliance })
        }
        (Matter::Draft(treaty), _) if treaty.kind == Peace::Settlement => {
            next = yes.then(|| Matter::Treaty(treaty.clone()))
        }
        (Matter::Draft(treaty) | Matter::Treaty(treaty), true) => {
            let following = treaty::sign(journal, treaty);
            return dispose(journal, following);
        }
        (
            &Matter::Draft(Treaty { victor: by, loser: of, .. })
            | &Matter::Treaty(Treaty { victor: of, loser: by, .. }),
            false,
        ) => {
            journal.tell(PoliticalNews::Declined { by, of, deal: Deal::Peace });
        }
        (Matter::Champion { state, unasked, willing }, _) => {
            let volunteer = unasked.first().copied().filter(|_| yes);
            volunteer.into_iter().for_each(|power| champions::volunteer(journal, *state, power));
            next = Some(Matter::Champion {
                state: *state,
                unasked: unasked[1..].into(),
                willing: willing.iter().copied().chain(volunteer).collect(),
            });
        }
        (Matter::Act(..) | Matter::Homecoming(_), _) => {}
    }
    dispose(journal, next);
}

fn candidates(board: Board, _: Ask) -> Vec<Order> {
    let choices = match powers::matter_at_hand(board) {
        Some(Matter::Draft(treaty)) => {
            possible_terms(board, treaty).into_iter().map(Diplomacy::Demand).collect()
        }
        Some(&Matter::Hulking(fleet)) => {
            naval::hulking_ports(board, fleet).into_iter().map(Diplomacy::Port).collect()
        }
        _ => Vec::new(),
    };
    choices.into_iter().chain([Diplomacy::Refuse, Diplomacy::Accept]).map(Order::from).collect()
}

fn check(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Diplomacy(order) = *order else { return Err(ask.irrelevant()) };
    match (order, powers::matter_at_hand(board)) {
        (Diplomacy::Refuse, Some(Matter::Draft(treaty))) => {
            require(treaty.kind != Peace::Unconditional, PoliticalRefusal::MustAccept)
        }
        (Diplomacy::Refuse, Some(Matter::Hulking(_))) => Err(ask.irrelevant()),
        (Diplomacy::Port(port), Some(&Matter::Hulking(fleet))) => {
            require(naval::hulking_ports(board, fleet).contains(&port), SeaRefusal::NoHaven(port))
        }
        (Diplomacy::Accept | Diplomacy::Refuse, _) => Ok(()),
        (Diplomacy::Demand(term), Some(Matter::Draft(treaty))) => check_term(board, treaty, term),
        (Diplomacy::Waive(term), Some(Matter::Draft(treaty))) => {
            require(treaty.terms.contains(&term), PoliticalRefusal::NotPlanned)
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { order, .. }): In<Answer>, mut journal: Journal) {
    let matter =
        powers::matter_at_hand(journal.board()).expect("a question is about the matter at hand");
    match (order, matter) {
        (
            Order::Diplomacy(change @ (Diplomacy::Demand(term) | Diplomacy::Waive(term))),
            Matter::Draft(treaty),
        ) => {
            let mut treaty = treaty.clone();
            treaty.terms.retain(|other| *other != term);
            treaty.terms.extend((change == Diplomacy::Demand(term)).then_some(term));
            dispose(&mut journal, Some(Matter::Draft(treaty)));
        }
        (Order::Diplomacy(Diplomacy::Port(port)), &Matter::Hulking(fleet)) => {
            naval::demobilise(&mut journal, fleet, Some(port));
            dispose(&mut journal, None);
        }
        (order, _) => answer(&mut journal, matter, order == Diplomacy::Accept.into()),
    }
}
