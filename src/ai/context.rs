//! All that one decision is made from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::look_ahead::Plan;
use super::roads::Roads;
use super::skill::Skill;
use crate::engine::{Board, SeatView};
use crate::model::{
    Aims, At, Character, Id, Money, PowerId, ProvinceId, Seat, Side, SideId, Temperament, Treasury,
};

pub(super) struct AiContext<'w> {
    pub seat_view: SeatView<'w>,
    /// Under fog, with what is out of sight where it is thought likeliest to be.
    pub board: Board<'w>,
    pub power: PowerId,
    pub side: SideId,
    pub plan: &'w Plan,
    /// The plan's.
    pub skill: &'w Skill,
    pub temperament: &'w Temperament,
    pub aims: &'w Aims,
    pub roads: &'w Roads,
}

/// Lots that are the same whenever the seed and the occasion are.
pub(super) fn lots(seed: u64, occasion: impl IntoIterator<Item = u64>) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(occasion.into_iter().fold(stir(seed, 0), stir))
}

fn stir(bits: u64, part: u64) -> u64 {
    Xoshiro256PlusPlus::seed_from_u64(bits ^ part).next_u64()
}

/// A part of a temperament, from 0 to 1.
pub(super) fn degree(part: At<u8>) -> f32 {
    f32::from(*part) / 100.0
}

impl<'w> AiContext<'w> {
    pub fn new(seat_view: SeatView<'w>, plan: &'w Plan, roads: &'w Roads) -> Self {
        let (board, &Seat { power, side }) =
            (seat_view.board.recalling(), seat_view.board.the(seat_view.ask.seat));
        let temperament = board.the(power);
        let aims = board.the(power);
        Self { seat_view, board, power, side, plan, skill: &plan.skill, temperament, aims, roads }
    }

    /// With the same knowledge, but another power's interests.
    pub fn in_place_of(self, power: PowerId) -> Self {
        let board = self.board;
        Self {
            power,
            side: board.side(power),
            temperament: board.the(power),
            aims: board.the(power),
            ..self
        }
    }

    /// A number from 0 to 1 that stays the same for as long as this seat has this question in this
    /// round. It has nothing to do with the game's dice.
    pub fn whim(&self, about: impl IntoIterator<Item = Id>) -> f32 {
        let ask = self.seat_view.ask;
        let occasion =
            [self.board.round().0.into(), Id::from(ask.seat).0.into(), ask.prompt.question as u64];
        let parts = occasion.into_iter().chain(about.into_iter().map(|id| id.0.into()));
        (parts.fold(stir(!self.plan.whims, 0), stir) >> 40) as f32 / (1 << 24) as f32
    }

    pub fn is_hostile(&self, side: SideId) -> bool {
        self.board.at_war(self.side, side)
    }

    pub fn is_at_war(&self) -> bool {
        !self.board.the::<Side>(self.side).wars.is_empty()
    }

    pub fn capital(&self) -> Option<ProvinceId> {
        self.board.get::<Character>(self.power.nation())?.capital
    }

    /// In whole coins.
    pub fn treasury(&self) -> f32 {
        coins(self.board.the::<Treasury>(self.power).0)
    }

    /// The least chance of winning at which it gives battle.
    pub fn nerve(&self) -> f32 {
        0.78 - 0.3 * degree(self.temperament.boldness) - self.skill.daring
    }

    pub fn subject<T: From<Id>>(&self) -> T {
        self.seat_view.ask.prompt.subject.expect("this question has a subject").into()
    }
}

pub(super) fn coins(money: Money) -> f32 {
    money.0 as f32 / 100.0
}

/// The first of those that score highest.
pub(super) fn best<T>(
    all: impl IntoIterator<Item = T>,
    mut score: impl FnMut(&T) -> f32,
) -> Option<T> {
    let scored = all.into_iter().map(|it| (score(&it), it));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, it)| it)
}

/// One by lot, each as often as its weight.
pub(super) fn draw<'t, T>(
    lots: &mut Xoshiro256PlusPlus,
    all: &'t [T],
    weight: impl Fn(&T) -> f32,
) -> Option<&'t T> {
    let weights: Vec<_> = all.iter().map(weight).collect();
    let mut lot = weights.iter().sum::<f32>() * (lots.next_u32() >> 8) as f32 / (1 << 24) as f32;
    let drawn = all.iter().zip(weights).find(|(_, weight)| {
        lot -= weight;
        lot < 0.0
    });
    drawn.map(|(it, _)| it)
}
