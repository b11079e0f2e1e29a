//! What a player is told: the gazette, alarms, second thoughts and briefings.

mod alarms;
mod briefings;
mod gazette;

use bivouac::internals::model::*;

use crate::land::{AUSTRIA, FRANCE, opened, staged, war};
use crate::support::{Draft, Play};
