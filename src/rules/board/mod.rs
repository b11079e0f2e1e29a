//! What the rules, and the layers above them, can ask of a [`Board`](crate::engine::Board) besides
//! its bare facts. Nothing here uses another part of the rules.

mod forces;
mod realm;
mod relations;
mod tables;
