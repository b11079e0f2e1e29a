//! War on land between armies counted in factors. Everything is weighed in factors: a battle, a
//! city or a month's bread is worth so many of them.

mod aims;
mod armies;
mod front;
mod march;
mod objectives;
mod prospects;
mod quarters;
mod theatre;

pub use armies::{
    FieldArmy, STANDING, allied_armies, armies_of, foes, is_exposed, is_out_on_a_limb, own_armies,
};
pub use objectives::{Purpose, WORTH_HOLDING, is_a_capital, objectives, worth};
pub use theatre::Theatre;

use crate::ai::leaders::generals;
use crate::ai::look_ahead::steer;
use crate::ai::muster::factors;
use crate::ai::staff::Planner;
use crate::ai::supply::depots;

pub const MUSTER: &[Planner] = &[
    factors::man_capital,
    factors::fill_corps,
    factors::raise_corps,
    factors::pick_up,
    factors::post_leaders,
    factors::man_walls,
];

pub const MOVE: &[Planner] = &[
    factors::recall,
    factors::pick_up,
    factors::merge,
    factors::leave_garrisons,
    march::sally,
    |ai| steer(ai, march::march(ai)),
    generals::ride,
    factors::leave_garrisons,
    depots::lay_depots,
    depots::lift_depots,
];

pub const DEPOTS: &[Planner] = &[depots::lay_depots, depots::lift_depots];
