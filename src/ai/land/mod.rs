//! War on land between armies counted in factors. Everything is weighed in factors: a battle, a
//! city or a month's bread is worth so many of them.

mod aims;
mod armies;
mod battle;
mod front;
mod generals;
mod march;
mod muster;
mod objectives;
mod prospects;
mod quarters;
mod supply;

pub(super) use armies::{Army, foes, own_armies};
pub(super) use battle::{assault, next_day, plan, retreat, round};
pub(super) use muster::capital_lacks;
pub(super) use objectives::{Purpose, objectives};
pub(super) use supply::feed;

use super::computer::Planner;

pub(super) const MUSTER: &[Planner] = &[
    muster::man_capital,
    muster::fill_corps,
    muster::raise_corps,
    muster::pick_up,
    muster::post_leaders,
    muster::man_walls,
];

pub(super) const MOVE: &[Planner] = &[
    muster::recall,
    muster::pick_up,
    muster::merge,
    muster::leave_garrisons,
    march::sally,
    march::march,
    generals::ride,
    muster::leave_garrisons,
    supply::lay_depots,
    supply::lift_depots,
];

pub(super) const DEPOTS: &[Planner] = &[supply::lay_depots, supply::lift_depots];
