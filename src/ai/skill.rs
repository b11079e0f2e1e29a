//! What sets the levels apart: how much each weighs, and how carefully.

use crate::engine::Level;

pub(super) struct Skill {
    /// How many objectives an army keeps in mind.
    pub objectives: usize,
    /// The most by which it misjudges what a march is worth, in factors.
    pub slack: f32,
    /// The share of a place's worth that it sees in taking it, when it might not hold it.
    pub resolve: f32,
    /// How far from the enemy it raises new corps, in movement points.
    pub mustering: u8,
    /// It thinks of what the enemy could do next.
    pub wary: bool,
    /// The chance, as it supposes, that an enemy who could attack with profit does so.
    pub caution: f32,
    /// It thinks of what several enemy armies could do together, and its own attack together.
    pub combines: bool,
    /// It forces marches, detaches corps and commits its reserve.
    pub resourceful: bool,
    /// The battles that it imagines for each pair of plans. With none, it picks a plan by lot.
    pub trials: u32,
}

const CADET: Skill = Skill {
    objectives: 1,
    slack: 10.0,
    resolve: 0.0,
    mustering: 6,
    wary: false,
    caution: 0.0,
    combines: false,
    resourceful: false,
    trials: 0,
};

const GENERAL: Skill = Skill {
    objectives: 3,
    slack: 0.0,
    resolve: 0.6,
    mustering: 2,
    wary: true,
    caution: 0.8,
    combines: true,
    resourceful: false,
    trials: 5,
};

const MARSHAL: Skill =
    Skill { objectives: 6, caution: 0.5, resourceful: true, trials: 100, ..GENERAL };

impl Skill {
    pub fn of(level: Level) -> &'static Self {
        match level {
            Level::Cadet => &CADET,
            Level::General => &GENERAL,
            Level::Marshal => &MARSHAL,
        }
    }
}
