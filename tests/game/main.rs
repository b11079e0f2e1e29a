//! Everything that can be tested with no display. One binary, as each one links Bevy afresh.

mod audit;
mod battles;
mod blocks;
mod cards;
mod command_line;
mod computer;
mod contact;
mod design;
mod desk;
mod faults;
mod land;
mod losses;
mod map;
mod playback;
mod politics;
mod random_play;
mod records;
mod regimes;
mod reload;
mod sea;
mod secrets;
mod shell;
mod support;
mod table;
mod tactics;
mod victory;
