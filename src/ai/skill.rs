//! What sets the levels apart: how much each weighs, and how carefully.

use crate::engine::Level;

pub(super) struct Skill {
    /// How many objectives an army keeps in mind.
    pub objectives: usize,
    /// The most by which it misjudges what a march is worth, in factors.
    pub slack: f32,
    /// It thinks of what the enemy could do next.
    pub wary: bool,
    /// It thinks of what several enemy armies could do together, and its own attack together.
    pub combines: bool,
    /// It forces marches, detaches corps, leaves poor generals behind and commits its reserve.
    pub resourceful: bool,
    /// The battles that it imagines for each pair of plans. With none, it picks a plan by lot.
    pub trials: u32,
    pub n: u8,
}

impl Skill {
    pub fn of(level: Level) -> &'static Self {
        match level {
            Level::Cadet => &Self {
                objectives: 1,
                slack: 8.0,
                wary: false,
                combines: false,
                resourceful: false,
                trials: 0,
                n: 0,
            },
            Level::General => &Self {
                objectives: 3,
                slack: 0.0,
                wary: true,
                combines: true,
                resourceful: false,
                trials: 5,
                n: 1,
            },
            Level::Marshal => &Self {
                objectives: 6,
                slack: 0.0,
                wary: true,
                combines: true,
                resourceful: true,
                trials: 100,
                n: 2,
            },
        }
    }
}

pub fn knob(level: u8, i: usize, d: f32) -> f32 {
    static K: std::sync::OnceLock<Vec<Vec<Option<f32>>>> = std::sync::OnceLock::new();
    K.get_or_init(|| {
        (0..3)
            .map(|l| {
                (0..64)
                    .map(|i| {
                        std::env::var(format!("K{l}_{i}"))
                            .or(std::env::var(format!("K_{i}")))
                            .ok()
                            .map(|v| v.parse().unwrap())
                    })
                    .collect()
            })
            .collect()
    })[level as usize][i]
        .unwrap_or(d)
}
