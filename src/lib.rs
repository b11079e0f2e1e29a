//! Bivouac, a Napoleonic strategic map game.
//!
//! Other programs use it through its commands and their JSON, which `docs/command-line.md` describes.
//! The library's one promise is [`main`].

#![warn(clippy::wildcard_imports)]

// Each may use only those before it: `crash`, `model`, `engine`, `rules`, `atlas`, `scenario`, `ai`,
// `report`, `app`, `cli`.
mod ai;
mod app;
mod atlas;
mod cli;
mod crash;
mod engine;
mod model;
mod report;
mod rules;
mod scenario;

pub use cli::main;

/// For this crate's own tests and benchmarks. Anything here may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! lay_open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }

    lay_open!(ai, app, atlas, engine, model, report, rules, scenario);
}
