//! What is worth marching for.

use super::armies::{Army, STANDING};
use crate::ai::Reason;
use crate::ai::mind::{Mind, coins};
use crate::ai::roads::FAR;
use crate::model::*;
use crate::rules::battle::field;
use crate::rules::{politics, supply, victory};

/// For each goal that names it.
const GOAL: f32 = 14.0;
const DECISIVE: f32 = 40.0;
/// Another power's capital scores about as a great victory does. Without its own it has no taxes.
const CAPITAL: f32 = 14.0;
const OWN_CAPITAL: f32 = 20.0;
const GUARDED: f32 = 12.0;
/// A garrisoned city counts for more, for its siege is best begun early.
const WALLED: f32 = 1.2;
/// What a battle's stakes are multiplied by, to draw an army towards an enemy: in its own country, on other
/// friendly ground, and elsewhere.
const INVADER: f32 = 4.0;
const INTRUDER: f32 = 3.0;
const QUARRY: f32 = 1.6;
/// What its capital's worth is multiplied by, to draw an army to stand before it.
const CAPITAL_COVER: f32 = 1.1;
/// The months' march from its capital at which an enemy is cause to cover it.
const CAPITAL_WARNING: f32 = 3.0;
/// How many months away an army across the sea is taken to be, if it has this many factors.
const OVERSEAS: f32 = 2.0;
const RAIDERS: f32 = 10.0;
/// What cutting an army's supply is worth, for each of its factors.
const STARVING: f32 = 0.15;
/// A place of less worth is not garrisoned or covered.
pub(super) const WORTH_HOLDING: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ai) enum Purpose {
    Take,
    /// Stand in a neutral state's capital with more than this many factors.
    Overawe(f32),
    Relieve,
    Cover,
    /// Bring an army to battle.
    Fight,
    /// Take a depot that feeds an invader.
    Cut,
    Gather,
    GoHome,
    Embark,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ai) struct Objective {
    pub at: ProvinceId,
    pub purpose: Purpose,
    pub worth: f32,
}

impl Objective {
    pub fn reason(self) -> Reason {
        match self.purpose {
            Purpose::Take | Purpose::Overawe(_) => Reason::Take(self.at),
            Purpose::Relieve | Purpose::Cover => Reason::Cover(self.at),
            Purpose::Fight => Reason::Close(self.at),
            Purpose::Cut => Reason::Cut(self.at),
            Purpose::Gather => Reason::Gather(self.at),
            Purpose::GoHome => Reason::Quarters,
            Purpose::Embark => Reason::Transports,
        }
    }
}

/// Whether some side would win at once by taking this town.
fn is_decisive(mind: &Mind, at: ProvinceId) -> bool {
    mind.board.global::<Goals>().0.iter().any(|(side, goal)| {
        let Goal::Towns { provinces, at_end: false } = goal else { return false };
        provinces.iter().filter(|town| mind.board.holder(**town) != Some(*side)).eq([&at])
    })
}

/// What it is worth to hold a province, or to take it from the enemy.
pub(super) fn worth(mind: &Mind, at: ProvinceId) -> f32 {
    let (board, province) = (mind.board, mind.board.the::<Province>(at));
    let goals = victory::objectives(board).filter(|town| *town == at).count();
    let mut worth = DECISIVE * f32::from(goals > 0 && is_decisive(mind, at))
        + GOAL * goals as f32
        + if mind.aims.guards.contains(&at) { GUARDED } else { 0.0 };
    let Some((id, region)) =
        province.region.map(|id| (id, board.the::<Region>(id))).filter(|(_, it)| it.capital == at)
    else {
        return worth + f32::from(province.fortress);
    };
    worth +=
        1.0 + 0.5 * coins(region.money) + if mind.aims.covets.contains(&id) { 4.0 } else { 0.0 };
    match board.homeland(at).filter(|nation| board.the::<Character>(*nation).capital == Some(at)) {
        Some(nation) if board.as_power(nation).is_some() && board.politics().is_some() => {
            worth + if nation == mind.power.nation() { OWN_CAPITAL } else { CAPITAL }
        }
        Some(_) => worth + 2.0 * STANDING,
        None => worth,
    }
}

pub(in crate::ai) fn objectives(mind: &Mind, foes: &[Army]) -> Vec<Objective> {
    let board = mind.board;
    let mut all: Vec<_> = board
        .all::<Assailed>()
        .filter(|(_, war)| war.by.contains(&mind.power))
        .filter_map(|(state, _)| overawing(mind, state))
        .collect();
    if !mind.is_at_war() {
        return all;
    }
    let capitals = board.all::<Region>().map(|(_, region)| region.capital);
    let mut places: Vec<_> = capitals
        .chain(victory::objectives(board))
        .chain(mind.aims.guards.iter().copied())
        .chain(board.ids::<Siege>())
        .chain(board.ids::<Inside>().filter_map(|it| board.place(it)))
        .collect();
    places.sort();
    places.dedup();
    all.extend(places.into_iter().filter_map(|at| place(mind, at, foes)));
    for foe in foes {
        let share = match board.homeland(foe.at) {
            Some(land) if land == mind.power.nation() => INVADER,
            _ if is_friendly(mind, foe.at) => INTRUDER,
            _ => QUARRY,
        };
        all.push(Objective {
            at: foe.at,
            purpose: Purpose::Fight,
            worth: share * foe.stake(board),
        });
    }
    all.extend(board.ids::<Depot>().filter_map(|depot| cutting(mind, depot, foes)));
    all
}

/// Whether an army's power has more ships than this one.
fn rules_the_sea(mind: &Mind, foe: &Army) -> bool {
    let board = mind.board;
    let ships =
        |power| board.owned::<Fleet>(power).map(|(it, _)| board.troops(it).ship).sum::<Factors>();
    ships(board.power_of(foe.corps[0])) > ships(mind.power)
}

fn is_friendly(mind: &Mind, at: ProvinceId) -> bool {
    let board = mind.board;
    board.sovereign(at).is_some_and(|host| board.are_friends(mind.side, board.side(host)))
}

/// An enemy's depot with no army on it, behind one that has invaded.
fn cutting(mind: &Mind, depot: PieceId, foes: &[Army]) -> Option<Objective> {
    let at = mind.board.place(depot).filter(|_| mind.is_hostile(mind.board.side_of(depot)))?;
    let is_fed = |foe: &&Army| is_friendly(mind, foe.at) && mind.roads.to(at)[foe.at] <= foe.pace;
    let invaders: f32 = foes.iter().filter(is_fed).map(|foe| foe.size).sum();
    let is_open = invaders > 0.0 && foes.iter().all(|foe| foe.at != at);
    is_open.then_some(Objective { at, purpose: Purpose::Cut, worth: STARVING * invaders })
}

fn overawing(mind: &Mind, state: NationId) -> Option<Objective> {
    let (board, at) = (mind.board, mind.board.the::<Character>(state).capital?);
    let own = board
        .all::<Neutral>()
        .filter(|(piece, it)| it.0 == state && board.kind(*piece) == PieceKind::Corps);
    let army: Factors = own.map(|(corps, _)| field::reckoned(board, corps).total()).sum();
    Some(Objective {
        at,
        purpose: Purpose::Overawe(army.0 as f32),
        worth: worth(mind, at) + STANDING,
    })
}

fn place(mind: &Mind, at: ProvinceId, foes: &[Army]) -> Option<Objective> {
    let (board, sovereign) = (mind.board, mind.board.sovereign(at)?);
    let (ours, theirs) = (
        board.are_friends(mind.side, board.side(sovereign)),
        mind.is_hostile(board.side(sovereign)),
    );
    if !ours && !theirs {
        return None;
    }
    let (holder, walled) = (politics::occupier(board, at)?, board.in_city(at).next().is_some());
    let share = if ours && sovereign != mind.power { 0.5 } else { 1.0 };
    let (purpose, share) = if mind.is_hostile(board.side(holder)) {
        // A siege that is raised must be begun again.
        let months = board.get::<Siege>(at).map_or(0.0, |it| f32::from(it.months));
        let pressed = f32::from(board.is_besieged(at)) * (0.2 + 0.05 * months);
        (
            Purpose::Take,
            share * if supply::faces_city(board, mind.side, at) { WALLED + pressed } else { 1.0 },
        )
    } else if !board.are_friends(mind.side, board.side(holder)) {
        return None;
    } else if board.has_enemy_of(mind.side, at) {
        (Purpose::Relieve, share)
    } else if theirs && !walled {
        // It is held only for as long as someone stands in it.
        (Purpose::Take, 1.0)
    } else {
        let is_capital = mind.capital() == Some(at);
        let months = |foe: &Army| match mind.roads.to(at)[foe.at] {
            FAR if is_capital && foe.size >= RAIDERS && rules_the_sea(mind, foe) => OVERSEAS,
            distance => f32::from(distance) / f32::from(foe.pace),
        };
        let warning = if is_capital { CAPITAL_WARNING } else { 2.0 };
        let nearest =
            foes.iter().map(months).min_by(f32::total_cmp).filter(|months| *months <= warning)?;
        let need = match walled {
            false => 0.5,
            true if is_capital => CAPITAL_COVER,
            true => 0.15,
        };
        (Purpose::Cover, share * need * if nearest <= 1.0 { 1.0 } else { 0.5 })
    };
    let trapped: Factors =
        board.here::<Inside>(at).map(|corps| field::reckoned(board, corps).total()).sum();
    Some(Objective { at, purpose, worth: (worth(mind, at) + trapped.0 as f32) * share })
        .filter(|it| it.worth >= 1.0)
}
