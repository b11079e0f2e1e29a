//! Triggers: a scenario's own rules and history, as conditions and effects.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Id, Month, PieceId, PowerId, ProvinceId, Terrain, Text, Troops};

/// When a trigger is tested, and so what it is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    /// Once in that stage, about nothing.
    #[default]
    History,
    EachCorps,
    EachPower,
    EachProvince,
    /// A corps has entered a province, and has further to go.
    Step,
    /// A corps has fought one.
    Battle,
    Victory,
    Defeat,
    /// A power has taken a province.
    Capture,
    Loss,
}

/// What a trigger is about. A corps brings its power and its province.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct About {
    pub corps: Option<PieceId>,
    pub power: Option<PowerId>,
    pub place: Option<ProvinceId>,
}

/// Triggers that wait to be tested, each by its place in the list.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PendingTriggers(pub Vec<(u16, About)>);

/// A number that is read from the position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amount {
    Gauge(Text),
    Turn,
    Points,
    Holdings,
    Strength,
    /// The corps in the province.
    Crowd,
    Worth,
    Forage,
    Spires,
    Fortress,
}

/// A modifier to a roll, which counts while its condition holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "R: Deserialize<'de>"))]
pub struct Influence<R> {
    pub name: Text,
    pub by: i8,
    #[serde(default)]
    pub per: Option<Amount>,
    #[serde(default)]
    pub when: When<R>,
}

/// `R` names something: by its text as written, and by its number once it is checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum When<R> {
    #[default]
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
    AtLeast(Amount, i16),
    /// A power holds a province.
    Holds(R, R),
    Weather(Text),
    Of(R),
    In(Vec<R>),
    On(Terrain),
    /// The power's side holds the province.
    Friendly,
    /// The corps has a block of this kind.
    Has(Text),
    Marched,
    Forced,
    /// The power has stores within so many steps of the province.
    Supplied(u8),
    /// Tests about another power.
    For(R, Box<When<R>>),
    /// Tests about another province.
    At(R, Box<When<R>>),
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
    /// Rolls dice, less what the setbacks of a post's holder cost.
    Roll {
        #[serde(default = "one")]
        dice: u8,
        #[serde(default = "six")]
        sides: u8,
        #[serde(default = "Vec::new")]
        modifiers: Vec<Influence<R>>,
        #[serde(default)]
        less_setback: Option<R>,
        at_most: i16,
        #[serde(default = "Vec::new")]
        then: Vec<Effect<R>>,
        #[serde(default = "Vec::new")]
        otherwise: Vec<Effect<R>>,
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
    Tell(Text),
    Add {
        gauge: Text,
        by: i16,
        #[serde(default)]
        per: Option<Amount>,
    },
    Set(Text, i16),
    /// Ends the corps' march.
    Halt,
    /// The corps loses so many blocks.
    Lose(u8),
    /// The power gains points.
    Award(i16),
    /// The power gains a corps of this kind in the province.
    Raise(Text),
    /// The power gains or loses logistics points in the province.
    Stock(i8),
    /// The province passes to the power.
    Take,
    If {
        when: When<R>,
        then: Vec<Effect<R>>,
        #[serde(default = "Vec::new")]
        otherwise: Vec<Effect<R>>,
    },
    For(R, Vec<Effect<R>>),
    At(R, Vec<Effect<R>>),
}

pub fn one() -> u8 {
    1
}

fn six() -> u8 {
    6
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "R: Deserialize<'de>"))]
pub struct Trigger<R> {
    pub id: Text,
    /// Its line in the dispatches, or on the button that offers it.
    #[serde(default)]
    pub text: Text,
    #[serde(default)]
    pub on: Moment,
    #[serde(default)]
    pub when: When<R>,
    #[serde(default = "Vec::new")]
    pub then: Vec<Effect<R>>,
    /// It fires each time that its condition holds, not only the first. One that is about something always does.
    #[serde(default)]
    pub again: bool,
    /// It fires only if this power chooses.
    #[serde(default)]
    pub offered_to: Option<R>,
    /// Its lines go only to the side of the power that they are about, or else to the umpire alone.
    #[serde(default)]
    pub private: bool,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triggers(pub Arc<[Trigger<Id>]>);

/// The ids of the triggers that have fired, in that order.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fired(pub IndexSet<Arc<str>>);
