//! The register of everything that is state, and the changes that can alter it.
//!
//! A component or resource named here is saved, hashed, undone, played back and filtered into
//! views with no further code.

use bevy::ecs::component::{Component, ComponentId, Mutable, StorageType};
use bevy::ecs::resource::Resource;
use bevy::ecs::world::{EntityRef, EntityWorldMut, World};
use serde::{Deserialize, Serialize};

use super::{
    Aboard, Acted, Aftermath, Agenda, Aims, Allegiance, Annals, Arrived, Assailed, Attack,
    Auxiliary, Awaited, Awarded, Bans, Battle, BattleId, BattleModifiers, BlockBattle, BlockTables,
    Blocks, Bonds, Bonus, Briefs, Calendar, CallToGuns, Campaign, Cards, CardsInPlay, Career,
    Carried, Ceded, Character, Choices, ClubRules, Coffers, Colours, Commander, Committed,
    Constitution, Corps, Correspondence, Couriers, Course, Deck, Depot, Dice, Discards, Discontent,
    Dispositions, Dominant, Dummy, Edition, Establishment, Exile, FactorBattle, Fallen, Fielded,
    Fired, Fitness, Fleet, FogTable, Foiled, Formations, Formed, Garrison, Gauges, Generalship,
    Goals, Granted, Ground, Guests, Headquarters, Held, HeldCards, HeldStance, HexBattle,
    HexTerrain, HomeOf, Id, Inside, Intent, Joined, LandTables, LastBattle, LastTurn, Laurels,
    Leader, Ledger, Lent, Location, Loyalty, MailedOrders, MarchRules, Method, MoveState, Name,
    NationId, Neutral, Objectives, OffersTaken, OnStation, Outcome, Owner, Patron, PendingTriggers,
    Piece, PieceId, Plans, Policies, PoliticalRules, Post, Postponed, Posture, Power, PowerId,
    Precedence, Prepared, Prisoners, Prompt, Province, ProvinceId, Pursued, Rank, Ratings,
    Readings, Recruits, Refights, Refuge, Regime, RegimeBattle, RegimeTables, Region, RegionId,
    Rendezvous, Reply, Reserve, Resting, Retiring, Rights, Rising, Roadworks, Roster, Score,
    SeaBattle, SeaTables, Searched, Seat, SeatId, SentOrders, Sequence, SetUpArea, Side, SideId,
    Siege, Sighted, Sightings, Sky, Slips, Stack, Stance, Stand, StandId, Standing, Stores,
    Switches, TableBattle, Tables, TacticalRules, Tags, Temperament, Tenure, Threshold, Tokens,
    Township, Tradition, Treasury, Trespass, Triggers, Troops, Understudy, Underway, Unplayed,
    Unrest, Vanguard, Veil, Viewer, Voyage, WarRecords, Watchers, Watches, Wintry, Yard,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// Spawns the entity if this is its first fact.
    Put(Id, AnyFact),
    Remove(Id, FactKind),
    Despawn(Id),
    Set(Global),
    Amend(Amendment),
}

/// A small change to a list that is too long to be recorded whole each time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amendment {
    /// Adds a trigger's id to [`Fired`].
    Fired(std::sync::Arc<str>),
    /// Notes an answer in a seat's [`MailedOrders`].
    Replied(SeatId, Reply),
}

/// Who may see a kind of fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    Open,
    /// Only the seats in the entity's [`Veil`], while it has one.
    Veiled,
    /// Under fog, only the seats that see the piece or the province.
    InSight,
    Umpire,
}

impl Secrecy {
    /// Whether a viewer may read a resource that is this secret.
    pub fn admits(self, viewer: Viewer) -> bool {
        self == Self::Open || viewer == Viewer::Umpire
    }
}

mod sealed {
    /// Only the registers below implement it. `engine/columns.rs` is sound because they give each kind
    /// to one type.
    pub trait Registered {}
}

/// A resource that is part of the state.
pub trait Common: Resource + sealed::Registered {
    const KIND: GlobalKind;
    const SECRECY: Secrecy;

    fn within(any: &Global) -> Option<&Self>;
}

/// What an edit to the scenario's files does to a kind of fact in a running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnEdit {
    /// Play never changes it, so it follows the files.
    Follows,
    /// It is position, and takes a restart.
    Stays,
}

/// A component that is part of the state.
pub trait Fact: Component + Clone + Into<AnyFact> + sealed::Registered {
    /// The id of the kind of entity that carries it.
    type Of: From<Id> + Into<Id> + Copy;
    const KIND: FactKind;
    const SECRECY: Secrecy;

    fn within(any: &AnyFact) -> Option<&Self>;
}

macro_rules! facts {
    ($($fact:ident $(as $saved:literal)? on $of:ty: $secrecy:ident, $edit:ident;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyFact { $($(#[serde(rename = $saved)])? $fact($fact)),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum FactKind { $($(#[serde(rename = $saved)])? $fact),* }

        impl AnyFact {
            pub fn kind(&self) -> FactKind {
                match self { $(Self::$fact(_) => FactKind::$fact),* }
            }

            pub(crate) fn insert_into(self, entity: &mut EntityWorldMut) {
                match self { $(Self::$fact(fact) => match entity.get_mut() {
                    Some(mut present) => *present = fact,
                    None => _ = entity.insert(fact),
                }),* }
            }
        }

        impl FactKind {
            pub const ALL: &[Self] = &[$(Self::$fact),*];

            pub fn secrecy(self) -> Secrecy {
                match self { $(Self::$fact => Secrecy::$secrecy),* }
            }

            pub fn on_edit(self) -> OnEdit {
                match self { $(Self::$fact => OnEdit::$edit),* }
            }

            /// Each kind's component in a world, in the order of the kinds.
            pub(crate) fn register_all(world: &mut World) -> [ComponentId; Self::ALL.len()] {
                [$(world.register_component::<$fact>()),*]
            }

            pub(crate) fn read(self, entity: EntityRef) -> Option<AnyFact> {
                match self { $(Self::$fact => entity.get::<$fact>().cloned().map(AnyFact::$fact)),* }
            }

            pub(crate) fn remove_from(self, entity: &mut EntityWorldMut) {
                match self { $(Self::$fact => entity.remove::<$fact>()),* };
            }
        }

        $(
            // Facts come and go one at a time, and are read by id far oftener than by query.
            impl Component for $fact {
                const STORAGE_TYPE: StorageType = StorageType::SparseSet;
                type Mutability = Mutable;
            }

            impl sealed::Registered for $fact {}

            impl Fact for $fact {
                type Of = $of;
                const KIND: FactKind = FactKind::$fact;
                const SECRECY: Secrecy = Secrecy::$secrecy;

                fn within(any: &AnyFact) -> Option<&Self> {
                    if let AnyFact::$fact(fact) = any { Some(fact) } else { None }
                }
            }

            impl From<$fact> for AnyFact {
                fn from(fact: $fact) -> Self {
                    Self::$fact(fact)
                }
            }
        )*
    };
}

// `as` gives the name that saves hold, where it differs.
facts! {
    Name on Id: Open, Follows;
    Veil on Id: Open, Stays;
    Readings on Id: Open, Stays;
    Colours on NationId: Open, Follows;
    Side on SideId: Open, Stays;
    Power on PowerId: Open, Stays;
    Score on PowerId: Open, Stays;
    Seat on SeatId: Open, Stays;
    Generalship on SeatId: Open, Stays;
    Prompt on SeatId: Open, Stays;
    Stance on SeatId: Veiled, Stays;
    Method on SeatId: Open, Stays;
    Objectives on SeatId: Veiled, Stays;
    Aftermath on SeatId: Open, Stays;
    Province on ProvinceId: Open, Follows;
    Owner on ProvinceId: Open, Stays;
    Held on ProvinceId: Open, Stays;
    Piece on PieceId: Open, Stays;
    Location on PieceId: InSight, Stays;
    Corps on PieceId: Open, Stays;
    Commander on PieceId: Open, Follows;
    Establishment on PieceId: Veiled, Follows;
    Roster on PieceId: Veiled, Stays;
    Leader on PieceId: Open, Stays;
    Bonus on PieceId: Open, Follows;
    Acted on PieceId: InSight, Stays;
    Arrived on PieceId: InSight, Stays;
    Retiring on PieceId: InSight, Stays;
    Awaited on PieceId: Open, Stays;
    Underway on SeatId: Veiled, Stays;
    Battle on BattleId: Open, Stays;
    Ground on BattleId: Open, Stays;
    Tokens on BattleId: Open, Stays;
    FactorBattle as "Engagement" on BattleId: Open, Stays;
    Intent on SeatId: Veiled, Stays;
    Region on RegionId: Open, Follows;
    Character on NationId: Open, Follows;
    Allegiance on NationId: Open, Stays;
    Formations on NationId: Open, Stays;
    Reserve on NationId: Open, Stays;
    Treasury on PowerId: Open, Stays;
    Standing on PowerId: Open, Stays;
    Dominant on PowerId: Open, Stays;
    Prisoners on PowerId: Open, Stays;
    Trespass on PowerId: Open, Stays;
    Precedence on PowerId: Open, Stays;
    Rights on ProvinceId: Open, Stays;
    Siege on ProvinceId: InSight, Stays;
    Troops on PieceId: Veiled, Stays;
    Formed on PieceId: Veiled, Stays;
    MoveState as "Stride" on PieceId: Veiled, Stays;
    SetUpArea as "Leeway" on PieceId: Veiled, Stays;
    Inside on PieceId: InSight, Stays;
    Garrison on PieceId: Open, Stays;
    Depot on PieceId: Open, Stays;
    Fleet on PieceId: Open, Stays;
    Neutral on PieceId: Open, Stays;
    Ratings on PieceId: Open, Follows;
    Career on PieceId: Open, Stays;

    Yard on PieceId: Open, Stays;
    OnStation on PieceId: Open, Stays;
    Aboard on PieceId: InSight, Stays;
    Guests on PieceId: Open, Stays;
    Pursued on PieceId: Open, Stays;
    Rendezvous on PieceId: Open, Stays;
    Watches on SeatId: Veiled, Stays;
    Course on SeatId: Veiled, Stays;
    Slips on SeatId: Veiled, Stays;
    Voyage on PowerId: Open, Stays;
    Searched on PowerId: Open, Stays;
    SeaBattle on BattleId: Open, Stays;
    Tradition on NationId: Open, Stays;
    Refuge on NationId: Open, Follows;
    Exile on NationId: Open, Stays;
    Unrest on RegionId: Open, Follows;
    Rising on RegionId: Open, Stays;

    Plans on SeatId: Veiled, Stays;
    Resting on SeatId: Veiled, Stays;
    Policies on PowerId: Open, Stays;
    Bonds on PowerId: Open, Stays;
    Ledger on PowerId: Open, Stays;
    Annals on PowerId: Open, Stays;
    Unplayed on PowerId: Open, Stays;
    Patron on PowerId: Open, Stays;
    Discontent on PowerId: Open, Stays;
    Assailed on NationId: Open, Stays;
    Loyalty on NationId: Open, Stays;
    Ceded on RegionId: Open, Stays;
    Joined on RegionId: Open, Stays;
    Lent on PieceId: Open, Stays;
    Sighted on PieceId: InSight, Stays;
    Prepared on PieceId: InSight, Stays;
    WarRecords on PowerId: Open, Stays;
    Temperament on PowerId: Open, Follows;
    Aims on PowerId: Open, Follows;

    Blocks on PieceId: Veiled, Stays;
    Headquarters on PieceId: Open, Stays;
    Posture on PieceId: InSight, Stays;
    HomeOf on ProvinceId: Open, Stays;
    Stores on ProvinceId: InSight, Stays;
    Dispositions on SeatId: Veiled, Stays;
    Recruits on SeatId: Open, Stays;
    Vanguard on SeatId: Veiled, Stays;
    Laurels on SeatId: Open, Stays;
    BlockBattle as "Array" on BattleId: Open, Stays;

    Regime on PowerId: Open, Stays;
    Coffers on PowerId: Open, Stays;
    Constitution on PowerId: Open, Follows;
    Tenure on PowerId: Open, Stays;
    Township on ProvinceId: Open, Follows;
    Fitness as "Fettle" on PieceId: Open, Stays;
    Rank on PieceId: Open, Follows;
    Post on PieceId: Open, Stays;
    Understudy on PieceId: Open, Stays;
    Auxiliary on PieceId: Open, Follows;
    Attack on PieceId: InSight, Stays;
    RegimeBattle as "Lineup" on BattleId: Open, Stays;
    Carried on BattleId: Open, Stays;

    HexBattle as "Arena" on BattleId: Open, Stays;
    HexTerrain as "Lie" on BattleId: Open, Stays;
    Stand on StandId: Open, Stays;
    Cards on SeatId: Veiled, Stays;

    TableBattle as "Fixture" on BattleId: Open, Stays;
    Briefs on SeatId: Veiled, Stays;
    MailedOrders as "Postbag" on SeatId: Veiled, Stays;
    Fielded on PieceId: Open, Stays;
    Awarded on PowerId: Open, Stays;
    Granted on ProvinceId: Open, Stays;

    // A view has its viewer's part of these two.
    Watchers on ProvinceId: Umpire, Stays;
    Sightings on PieceId: Umpire, Stays;
    Dummy on PieceId: Veiled, Stays;
    Foiled on SeatId: Veiled, Stays;

    HeldStance on PieceId: Veiled, Stays;
    CallToGuns on BattleId: Open, Stays;
    Tags on PieceId: Veiled, Stays;
    LastBattle on PieceId: Open, Stays;
    Fallen on PowerId: Open, Stays;
    Choices on SeatId: Veiled, Stays;
    OffersTaken on SeatId: Veiled, Stays;
    HeldCards on SeatId: Veiled, Stays;
    SentOrders on SeatId: Veiled, Stays;
    Committed on PieceId: InSight, Stays;
    Correspondence on SeatId: Veiled, Stays;
}

macro_rules! globals {
    ($($global:ident $(as $saved:literal)?: $secrecy:ident, $edit:ident $(, or $default:ident)?;)*) => {
        /// A resource that is part of the state. A campaign has one of each, always. Those listed
        /// `or Default` may be missing from a save, as one added since that save was made will be.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Global { $($(#[serde(rename = $saved)])? $global($global)),* }

        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum GlobalKind { $($global),* }

        impl GlobalKind {
            pub const ALL: &[Self] = &[$(Self::$global),*];

            pub fn default(self) -> Option<Global> {
                match self {
                    $($(Self::$global => Some(Global::$global($default::default())),)?)*
                    _ => None,
                }
            }
        }

        impl Global {
            pub fn kind(&self) -> GlobalKind {
                match self { $(Self::$global(_) => GlobalKind::$global),* }
            }

            pub fn secrecy(&self) -> Secrecy {
                match self { $(Self::$global(_) => Secrecy::$secrecy),* }
            }

            pub fn on_edit(&self) -> OnEdit {
                match self { $(Self::$global(_) => OnEdit::$edit),* }
            }

            pub(crate) fn insert_into(self, world: &mut World) {
                match self { $(Self::$global(value) => match world.get_resource_mut() {
                    Some(mut present) => *present = value,
                    None => world.insert_resource(value),
                }),* }
            }

            /// Each kind's component in a world, in the order of the kinds.
            pub(crate) fn register_all(world: &mut World) -> [ComponentId; GlobalKind::ALL.len()] {
                [$(world.register_component::<$global>()),*]
            }

            pub(crate) fn read_all(world: &World) -> impl Iterator<Item = Self> {
                [$(world.get_resource::<$global>().cloned().map(Self::$global)),*].into_iter().flatten()
            }
        }

        $(impl sealed::Registered for $global {})*

        $(impl Common for $global {
            const KIND: GlobalKind = GlobalKind::$global;
            const SECRECY: Secrecy = Secrecy::$secrecy;

            fn within(any: &Global) -> Option<&Self> {
                if let Global::$global(value) = any { Some(value) } else { None }
            }
        })*

        $(impl From<$global> for Global {
            fn from(value: $global) -> Self {
                Self::$global(value)
            }
        })*
    };
}

globals! {
    Campaign: Open, Follows;
    Tables: Open, Follows;
    LandTables: Open, Follows;
    SeaTables: Open, Follows;
    BlockTables: Open, Follows;
    RegimeTables: Open, Follows;
    TacticalRules: Open, Follows;
    Refights: Open, Stays, or Default;
    Wintry: Open, Stays, or Default;
    ClubRules: Open, Follows;
    Threshold: Open, Stays, or Default;
    PoliticalRules: Open, Follows;
    Agenda: Open, Stays, or Default;
    LastTurn: Open, Stays;
    Triggers: Open, Follows;
    Fired: Open, Stays;
    PendingTriggers as "Occasions": Umpire, Stays, or Default;
    Gauges: Open, Follows;
    Sky: Open, Stays, or Default;
    Goals: Open, Follows;
    Sequence: Open, Stays;
    Switches: Open, Stays;
    Edition: Open, Stays;
    Calendar: Open, Stays;
    Stack: Open, Stays;
    Deck: Open, Stays;
    Outcome: Open, Stays;
    Dice: Umpire, Stays;
    FogTable: Open, Follows, or Default;
    Couriers: Umpire, Stays, or Default;
    MarchRules: Open, Follows, or Default;
    Bans: Open, Follows, or Default;
    Discards: Umpire, Stays, or Default;
    CardsInPlay: Open, Stays, or Default;
    Postponed: Umpire, Stays, or Default;
    Roadworks: Open, Stays, or Default;
    BattleModifiers: Open, Follows, or Default;
}

impl Change {
    pub fn entity(&self) -> Option<Id> {
        match *self {
            Self::Put(id, _) | Self::Remove(id, _) | Self::Despawn(id) => Some(id),
            Self::Amend(Amendment::Replied(seat, _)) => Some(seat.into()),
            Self::Set(_) | Self::Amend(Amendment::Fired(_)) => None,
        }
    }

    pub fn on_edit(&self) -> OnEdit {
        match self {
            Self::Put(_, fact) => fact.kind().on_edit(),
            Self::Set(global) => global.on_edit(),
            Self::Remove(..) | Self::Despawn(_) | Self::Amend(_) => OnEdit::Stays,
        }
    }
}
