//! What sets the levels apart: how much each weighs, and how carefully.

use crate::engine::Level;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Skill {
    /// The orders that it plays out on copies of the campaign, in choosing a stage's plan.
    pub work: u32,
    /// What it takes off the least chance at which it would give battle.
    pub daring: f32,
    /// The share of a defeat's cost that it counts against an attack.
    pub dread: f32,
    /// Among regimes: what an empty town is worth for each of its points, and an enemy's army for each CEH.
    pub town_prize: f32,
    pub army_prize: f32,
    /// How many objectives an army keeps in mind.
    pub objectives: usize,
    /// The most by which it misjudges what a march is worth, in factors.
    pub slack: f32,
    /// The share of a place's worth that it sees in taking it, when it might not hold it.
    pub resolve: f32,
    /// The share that it sees in going where it could be overrun.
    pub audacity: f32,
    /// What a town is worth, in factors, for each of the scenario's goals that names it.
    pub goal: f32,
    /// How far from the enemy it raises new corps, in movement points.
    pub mustering: u8,
    /// Under written orders: what a town of its own that is threatened is worth, against one to be taken.
    pub guarding: f32,
    /// The roads that it adds to every distance, so that a rich town far off can outweigh a poor one at hand.
    pub patience: f32,
    /// How many roads a hungry or tired corps will go back to refit, leaving the front open.
    pub furthest_refit: u8,
    /// It thinks of what the enemy could do next.
    pub wary: bool,
    /// The chance, as it supposes, that an enemy who could attack with profit does so.
    pub caution: f32,
    /// It thinks of what several enemy armies could do together, and its own attack together.
    pub combines: bool,
    /// It forces marches, detaches corps, sends out patrols and commits its reserve.
    pub resourceful: bool,
    /// It risks squadrons against the enemy's trade, and armies on landings.
    pub ventures: bool,
    /// It has the navy as well as the builds, and so can count on commissioning a fleet for new ships.
    pub commissions: bool,
    /// The battles that it imagines for each pair of plans. With none, it picks a plan by lot.
    pub trials: u32,
}

const CADET: Skill = Skill {
    work: 0,
    daring: 0.0,
    dread: 1.0,
    town_prize: 1.0,
    army_prize: 1.0 / 12.0,
    objectives: 1,
    slack: 10.0,
    resolve: 0.0,
    audacity: 0.1,
    goal: 14.0,
    mustering: 6,
    guarding: 0.0,
    patience: 0.7,
    furthest_refit: 10,
    wary: false,
    caution: 0.0,
    combines: false,
    resourceful: false,
    ventures: true,
    commissions: true,
    trials: 0,
};

const GENERAL: Skill = Skill {
    work: 0,
    daring: 0.0,
    dread: 1.0,
    town_prize: 1.0,
    army_prize: 1.0 / 12.0,
    objectives: 3,
    slack: 0.0,
    resolve: 0.6,
    audacity: 0.1,
    goal: 14.0,
    mustering: 2,
    guarding: 1.0,
    patience: 0.7,
    furthest_refit: 10,
    wary: true,
    caution: 0.8,
    combines: true,
    resourceful: false,
    ventures: true,
    commissions: true,
    trials: 5,
};

const MARSHAL: Skill = Skill {
    work: 3000,
    dread: 0.6,
    town_prize: 6.0,
    army_prize: 1.0 / 32.0,
    objectives: 6,
    audacity: 0.6,
    goal: 28.0,
    guarding: 0.4,
    patience: 3.7,
    furthest_refit: 3,
    caution: 0.5,
    resourceful: true,
    trials: 100,
    ..GENERAL
};

/// For a chore that a person has handed over. Whether to gamble is for him to say.
pub(super) const DEPUTY: Skill = Skill { commissions: false, ..DEPUTY_WITH_NAVY };
pub(super) const DEPUTY_WITH_NAVY: Skill = Skill { work: 0, ventures: false, ..MARSHAL };

impl Skill {
    pub fn looks_ahead(self) -> bool {
        self.work > 0
    }

    /// For a trial, in which a battle's plan is hardly thought about.
    pub fn hurried(self) -> Self {
        Self { trials: 1, ..self }
    }

    /// Other ways of seeing the same position, for a search to choose among.
    pub fn tempers(self) -> [Self; 4] {
        [
            Self { daring: self.daring + 0.2, ..self },
            Self { daring: self.daring - 0.15, caution: 1.0, audacity: 0.1, ..self },
            Self { daring: self.daring + 0.1, wary: false, guarding: 0.0, ..self },
            Self { trials: self.trials, ..GENERAL },
        ]
    }

    pub fn of(level: Level) -> &'static Self {
        match level {
            Level::Cadet => &CADET,
            Level::General => &GENERAL,
            Level::Marshal => &MARSHAL,
        }
    }
}
