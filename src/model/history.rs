//! Leaders' careers, and triggers: history as conditions and effects.

use std::sync::Arc;

use bevy::ecs::{component::Component, resource::Resource};
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratings {
    pub nation: NationId,
    pub strategic: u8,
    pub tactical: u8,
    /// The corps that he leads without penalty.
    pub leads: u8,
    /// 0 for A, the most senior.
    pub seniority: u8,
    /// He adds 1 in pursuit.
    pub star: bool,
    pub mortal: bool,
    pub admiral: bool,
    /// The factors of his nation's infantry whose morale he can raise.
    pub inspires: Factors,
    /// He is in service for as long as this holds.
    pub serves: Arc<When<Id>>,
    /// He arrives in disgrace, and must be recalled.
    pub in_disgrace: bool,
    /// While this holds, recalling him costs nothing.
    pub pardoned: Option<Arc<When<Id>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Service {
    /// His time has not come, or has passed.
    #[default]
    Absent,
    /// On the map, or ready to be placed.
    Serving,
    Wounded {
        until: Month,
    },
    Removed,
    Dead,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Career {
    pub service: Service,
    /// Field battles won in command.
    pub victories: u16,
    /// If he has failed to win a battle since the triggers last ran, the standing that it cost.
    pub setback: Option<u8>,
    pub post: Option<Id>,
    /// Corps that he has learnt to lead, beyond his rating.
    pub learnt: u8,
    /// The times that a peace has removed him.
    pub exiles: u8,
}

/// `R` names something: by its text as written, and by its number once it is checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum When<R> {
    Always,
    From(Month),
    Before(Month),
    All(Vec<When<R>>),
    Any(Vec<When<R>>),
    Not(Box<When<R>>),
    /// A trigger has fired.
    Fired(R),
    /// An option is on.
    Chosen(R),
    /// A leader is in service, though he may be wounded.
    Serving(R),
    Removed(R),
    Dead(R),
    Victories(R, u16),
    /// A peace has removed a leader this many times.
    Exiled(R, u8),
    /// A leader holds a post.
    Posted(R),
    Vacant(R),
    /// The holder of a post has just failed to win a battle.
    Setback(R),
    Dominant(R),
    FreeState(R),
    /// An enemy corps stands in a region.
    Invaded(R),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "R: Deserialize<'de>"))]
pub enum Effect<R> {
    Kill(R),
    Remove(R),
    /// Rolls for a leader as if he had been hit this many times.
    Wound(R, u8),
    /// A leader leads this many more corps.
    Learn(R, u8),
    Appoint {
        post: R,
        leader: R,
    },
    Vacate(R),
    /// Fills a post by a die with a face for each name, rolling again for one who holds another.
    Draw {
        post: R,
        from: Vec<R>,
    },
    /// Rolls d6s, less what the setbacks of a post's holder cost.
    Roll {
        dice: u8,
        #[serde(default)]
        less_setback: Option<R>,
        at_most: u8,
        then: Vec<Effect<R>>,
    },
    /// Gives a class of a nation's formations new room.
    Resize {
        nation: R,
        class: Text,
        room: Troops,
        #[serde(default)]
        shift: Option<u8>,
    },
    /// Sends troops and corps to a nation's reserve.
    Reinforce {
        nation: R,
        #[serde(default)]
        troops: Troops,
        #[serde(default)]
        corps: u16,
    },
    /// Raises every idle formation of a class, at full strength.
    Muster {
        nation: R,
        class: Text,
        at: R,
    },
    /// Adds to the ships or hulks in a port.
    Launch {
        at: R,
        troops: Troops,
    },
    /// The campaign ends at once, and its goals are tested.
    End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "R: Deserialize<'de>"))]
pub struct Trigger<R> {
    pub id: Text,
    /// Its line in the dispatches, or on the button that offers it.
    #[serde(default)]
    pub text: Text,
    pub when: When<R>,
    #[serde(default = "Vec::new")]
    pub then: Vec<Effect<R>>,
    /// It fires each time that its condition holds, not only the first.
    #[serde(default)]
    pub again: bool,
    /// It fires only if this power chooses.
    #[serde(default)]
    pub offered_to: Option<R>,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triggers(pub Arc<[Trigger<Id>]>);

/// The ids of the triggers that have fired.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fired(pub Vec<Arc<str>>);
