//! The mechanics, one to a folder. They meet only through components, so that a scenario can mix
//! their stages. The arithmetic of each rule is a pure function that play and tooltips share.

pub mod battle;
pub mod blocks;
pub mod desk;
pub mod diplomacy;
pub mod economy;
pub mod history;
pub mod leaders;
pub mod movement;
pub mod muster;
pub mod naval;
pub mod orders;
pub mod politics;
pub mod regimes;
pub mod rising;
pub mod siege;
pub mod supply;
pub mod tactics;
pub mod victory;

use crate::engine::Rulebook;

/// Every mechanic that a scenario can call on.
pub fn plugin(book: &mut Rulebook) {
    orders::plugin(book);
    movement::plugin(book);
    battle::plugin(book);
    victory::plugin(book);
    muster::plugin(book);
    supply::plugin(book);
    siege::plugin(book);
    economy::plugin(book);
    politics::plugin(book);
    history::plugin(book);
    diplomacy::plugin(book);
    naval::plugin(book);
    rising::plugin(book);
    blocks::plugin(book);
    regimes::plugin(book);
    tactics::plugin(book);
    desk::plugin(book);
}
