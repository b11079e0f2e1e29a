//! How good a position is for a side. About 1 is the difference between an even game and a won one.

use crate::ai::context::{AiContext, coins};
use crate::ai::orders::in_turn;
use crate::ai::own_rules;
use crate::engine::Board;
use crate::model::{
    About, Calendar, Corps, Fleet, Goal, Goals, HomeOf, Id, Outcome, Piece, Power, ProvinceId,
    Region, SeatId, Side, SideId, Stage, Standing, Treasury, Viewer, When,
};
use crate::rules::{conditions, fog, powers, victory};

/// What a side would gain by winning, by having all the troops, by having all the points, by taking
/// every enemy home, and by seeing all the enemy unseen. Meeting a goal by degrees gains 1.
const VICTORY: f32 = 0.5;
const TROOPS: f32 = 2.0;
const POINTS: f32 = 2.0;
const HOMES: f32 = 0.3;
const INTELLIGENCE: f32 = 0.1;
/// Among more than two sides, the share of its enemies' loss that is its own gain.
const SPITE: f32 = 0.4;
/// With fewer turns left than this, troops are worth less and less.
const TURNS_OF_USE: f32 = 4.0;
/// The most times that a province is counted on to pay.
const SCORINGS: f32 = 4.0;
/// How much a gauge at its worst tells against a corps.
const WEAR: f32 = 0.4;
/// What standing is multiplied by, as it goes on scoring after a trial has ended.
const RENOWN: f32 = 1.5;
const COINS_TO_A_FACTOR: f32 = 3.0;

/// What is the same in every position that one search reaches.
pub struct Appraiser {
    side: SideId,
    seat: SeatId,
    enemies: Vec<SideId>,
    /// The share of each enemy's fortune that counts against this side's.
    spite: f32,
    /// Where wars are scored, the cities and their worth in factors.
    cities: Vec<(ProvinceId, f32)>,
    /// The troops and the points that amount to a campaign.
    troops: f32,
    points: f32,
    /// For each test of an amount in the goals, in their order: how far it was from passing.
    gaps: Vec<f32>,
    has_fog: bool,
}

impl Appraiser {
    /// `board` is a guess at the whole position.
    pub fn new(ai: &AiContext, board: Board) -> Self {
        let others: Vec<_> = board.ids::<Side>().filter(|side| *side != ai.side).collect();
        let enemies: Vec<_> = others.iter().copied().filter(|side| ai.is_hostile(*side)).collect();
        let spite = if others.len() == 1 { 1.0 } else { SPITE / enemies.len().max(1) as f32 };
        let capitals = board.all::<Region>().map(|(_, region)| region.capital);
        let capitals = capitals.filter(|_| board.politics().is_some());
        let weighed = |measure: &dyn Fn(SideId) -> f32| {
            let theirs: f32 = enemies.iter().map(|side| spite * measure(*side)).sum();
            (measure(ai.side) + theirs).max(1.0)
        };
        let mut gaps = Vec::new();
        for (_, goal) in board.global::<Goals>().0.iter() {
            if let Goal::When { when, .. } = goal {
                fulfilment(board, when, About::default(), &mut |gap| {
                    gaps.push(gap.abs().max(1.0));
                    1.0
                });
            }
        }
        Self {
            side: ai.side,
            seat: ai.seat_view.ask.seat,
            cities: capitals.map(|at| (at, in_turn::worth(ai, at))).collect(),
            troops: weighed(&|side| troops(board, side)),
            points: weighed(&|side| income(board, side)) * scorings(board).max(1.0),
            enemies,
            spite,
            gaps,
            has_fog: ai.board.has_fog(),
        }
    }

    pub fn worth(&self, board: Board) -> f32 {
        let outcome = match board.global::<Outcome>() {
            Outcome::Won(side, _) if *side == self.side => 1.0,
            Outcome::Won(..) => -1.0,
            _ => 0.0,
        };
        let theirs: f32 = self.enemies.iter().map(|side| self.fortune(board, *side)).sum();
        VICTORY * outcome + self.fortune(board, self.side) - self.spite * theirs
    }

    fn fortune(&self, board: Board, side: SideId) -> f32 {
        let calendar = board.global::<Calendar>();
        let turns_left = f32::from(board.last_turn().saturating_sub(calendar.turn));
        // Troops are worth only what there is still time to do with them.
        let usefulness = ((turns_left + 0.5) / TURNS_OF_USE).min(1.0);
        let points =
            victory::side_score(board, side).0 as f32 + scorings(board) * income(board, side);
        TROOPS * usefulness * (troops(board, side) + self.realm(board, side)) / self.troops
            + POINTS * f32::from(counts_points(board)) * points / self.points
            + self.progress(board, side)
    }

    /// Where wars are scored: its cities, standing and money, in factors.
    fn realm(&self, board: Board, side: SideId) -> f32 {
        let is_held = |at| powers::occupier(board, at).is_some_and(|it| board.side(it) == side);
        let cities: f32 = self.cities.iter().filter(|it| is_held(it.0)).map(|it| it.1).sum();
        let court = board.powers_of(side).filter(|_| !self.cities.is_empty()).map(|power| {
            let standing = board.get::<Standing>(power).map_or(0.0, |it| f32::from(it.0));
            let money = board.get::<Treasury>(power).map_or(0.0, |it| coins(it.0));
            RENOWN * in_turn::STANDING * standing + money / COINS_TO_A_FACTOR
        });
        cities + court.sum::<f32>()
    }

    /// How near a side is to each of its goals that is not a matter of points, added up.
    fn progress(&self, board: Board, side: SideId) -> f32 {
        let held = |towns: &mut dyn Iterator<Item = ProvinceId>| {
            let held: Vec<_> = towns.map(|at| board.holder(at) == Some(side)).collect();
            held.iter().filter(|it| **it).count() as f32 / held.len().max(1) as f32
        };
        let mut gaps = self.gaps.iter();
        let mut progress = 0.0;
        for (of, goal) in board.global::<Goals>().0.iter() {
            let share = match goal {
                Goal::When { when, .. } => fulfilment(board, when, About::default(), &mut |_| {
                    gaps.next().copied().unwrap_or(1.0)
                }),
                _ if *of != side => 0.0,
                Goal::Towns { provinces, .. } => held(&mut provinces.iter().copied()),
                Goal::Hold { province, .. } => held(&mut [*province].into_iter()),
                Goal::Homes => {
                    let homes = board.all::<HomeOf>().filter(|(_, of)| board.side(of.0) != side);
                    HOMES * held(&mut homes.map(|(at, _)| at))
                }
                _ => 0.0,
            };
            progress += share * f32::from(*of == side);
        }
        progress
    }

    /// What scouting and screening have gained: the share of the enemy's troops that the seat would
    /// have in sight, less the share of its side's that he would.
    pub fn intelligence(&self, board: Board) -> f32 {
        if !self.has_fog {
            return 0.0;
        }
        let watch = fog::Watch::of(board);
        let enemies = &self.enemies;
        let seen = |(corps, owner): (_, &Piece)| {
            let watchers = watch.over(board.place(corps)?);
            let is_seen_by = |seat| watchers.includes(Viewer::Seat(seat));
            let sign = match () {
                () if enemies.contains(&owner.side) => f32::from(is_seen_by(self.seat)),
                () if owner.side != self.side => 0.0,
                () => -f32::from(enemies.iter().any(|it| board.seats_of(*it).any(is_seen_by))),
            };
            Some(sign * board.strength(corps)? as f32)
        };
        INTELLIGENCE * board.all::<Piece>().filter_map(seen).sum::<f32>() / self.troops
    }
}

/// A garrison counts for half.
fn troops(board: Board, side: SideId) -> f32 {
    let own = board.all::<Piece>().filter(|(it, owner)| {
        owner.side == side && board.place(*it).is_some() && !board.has::<Fleet>(*it)
    });
    let weight = |piece| {
        if board.has::<Corps>(piece) {
            1.0 / (1.0 + WEAR * own_rules::wear(board, piece))
        } else {
            0.5
        }
    };
    own.filter_map(|(piece, _)| Some(weight(piece) * board.strength(piece)? as f32)).sum()
}

fn income(board: Board, side: SideId) -> f32 {
    let powers = board.all::<Power>().filter(|(_, power)| power.side == side);
    powers.map(|(power, _)| powers::income(board, power).0 as f32).sum()
}

fn counts_points(board: Board) -> bool {
    let mut goals = board.global::<Goals>().0.iter();
    goals
        .any(|(_, goal)| matches!(goal, Goal::Par(_) | Goal::Lead | Goal::TieBreak | Goal::Average))
}

/// How many more times a province that is held now can be counted on to pay.
fn scorings(board: Board) -> f32 {
    let turns_left = board.last_turn().saturating_sub(board.global::<Calendar>().turn) + 1;
    let is_paid = board.lists(Stage::Score) && !board.is_over();
    f32::from(is_paid) * f32::from(turns_left).min(SCORINGS)
}

/// How nearly a condition holds, from 0 to 1. `scale` is given how far each amount is from its mark, and
/// says how far is to count as no way at all.
fn fulfilment(
    board: Board,
    when: &When<Id>,
    about: About,
    scale: &mut dyn FnMut(f32) -> f32,
) -> f32 {
    let mut nearness = |gap: f32| (1.0 - gap / (2.0 * scale(gap))).clamp(0.0, 1.0);
    match when {
        When::AtLeast(amount, least) => {
            nearness(*least as f32 - conditions::measure(board, amount, about) as f32)
        }
        When::Not(part) => match &**part {
            When::AtLeast(amount, least) => {
                nearness(conditions::measure(board, amount, about) as f32 - *least as f32 + 1.0)
            }
            part => 1.0 - fulfilment(board, part, about, scale),
        },
        When::All(parts) => {
            let shares = parts.iter().map(|part| fulfilment(board, part, about, scale));
            shares.sum::<f32>() / parts.len().max(1) as f32
        }
        When::Any(parts) => {
            parts.iter().map(|part| fulfilment(board, part, about, scale)).fold(0.0, f32::max)
        }
        When::For(power, part) => fulfilment(board, part, about.of((*power).into()), scale),
        When::At(place, part) => fulfilment(board, part, about.at((*place).into()), scale),
        _ => f32::from(conditions::holds(board, when, about)),
    }
}
