//! The numbers of the hex field, and what a campaign brings to it: its nations' ways of fighting,
//! and either a list of battles or the means of making one from its map.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::model::tables::tables;
use crate::model::{Arm, Army, At, Date, HexTerrain, NationId, ProvinceId, Stand, Terrain, Text};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TacticalRules(pub Option<Arc<TacticalSet>>);

macro_rules! places {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u8);
    )*};
}

places! {
    /// A place in the tables' list of ground. The first is open ground.
    GroundKind,
    /// A place in their list of units.
    StandKind,
    /// A place in their list of cards.
    CardKind,
}

/// A number for infantry, one for cavalry and one for artillery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ByArm(pub u8, pub u8, pub u8);

impl ByArm {
    pub fn of(self, arm: Arm) -> u8 {
        match arm {
            Arm::Cavalry => self.1,
            Arm::Artillery => self.2,
            _ => self.0,
        }
    }
}

/// How ground is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    Open,
    Hill,
    Woods,
    Groves,
    Town,
    Stream,
    River,
    Bridge,
    Works,
    Crags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feature {
    Impassable,
    /// A move ends in it.
    Stops,
    /// Only light troops can fight in the turn that they enter it.
    Disorders,
    BlocksSight,
    /// It blocks sight, and gives cover, only against those on lower ground.
    High,
    NoSquare,
    /// A unit in it ignores a flag.
    Steadies,
    /// Impetuous cavalry must charge over it, and into it.
    Inviting,
}

/// Whom a card orders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    /// So many on the left, in the centre and on the right.
    Sections(u8, u8, u8),
    Of(Arm, u8),
    Any(u8),
    /// Leaders, and units with one or beside one.
    Led(u8),
    /// None: it is played on the enemy's turn, to strike first in a melee.
    FirstStrike,
}

/// What a piece of a field that is made from the map depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Site {
    Always,
    Terrain(Terrain),
    /// The province has a city of three spires or more.
    City,
    /// The defender chose this field, or built this work.
    Field(Text),
    Work(Text),
}

tables! {
    pub struct TacticalSet {
        pub tables: FieldTables,
        pub peoples: Vec<(NationId, People)>,
        /// What each nation's units are called.
        pub adjectives: Vec<(NationId, Arc<str>)>,
        pub battles: Vec<BattlePlan>,
        pub levy: Option<Levy>,
    }

    pub struct FieldTables {
        pub ground: Vec<GroundRow>,
        pub units: Vec<StandRow>,
        pub cards: Vec<CardRow>,
        /// The hexes that a leader rides or flees.
        pub leader_move: At<u8>,
        /// The hexes that cavalry retires from infantry.
        pub retire: At<u8>,
        /// The turns of both sides together, after which the most banners win.
        pub nightfall: At<u16>,
        pub glory: GloryTable,
    }

    pub struct GroundRow {
        pub id: Text,
        pub name: Text,
        /// What stands for it in a field's rows.
        pub letter: At<char>,
        pub look: Look,
        #[serde(default)]
        pub features: Vec<Feature>,
        /// The dice lost in attacking into it, and out of it.
        #[serde(default)]
        pub into: ByArm,
        #[serde(default)]
        pub out_of: ByArm,
    }

    pub struct StandRow {
        pub id: Text,
        pub name: Text,
        /// On its counter.
        pub mark: Text,
        pub arm: At<Arm>,
        pub blocks: At<u8>,
        /// The hexes that it can move and still fight, and those that it can move at all.
        pub moves: At<(u8, u8)>,
        /// For muskets and rifles.
        #[serde(default)]
        pub range: At<u8>,
        /// For guns: the dice at one hex, at two and so on, in place of one for each block.
        #[serde(default)]
        pub guns: Vec<At<u8>>,
        /// Dice added.
        #[serde(default)]
        pub fire: At<u8>,
        #[serde(default)]
        pub melee: At<u8>,
        /// The flags that it ignores.
        #[serde(default)]
        pub steady: At<u8>,
        /// The hexes more than one that it falls back for a flag.
        #[serde(default)]
        pub flighty: At<u8>,
        #[serde(default)]
        pub light: bool,
        /// Its sabres do not hit.
        #[serde(default)]
        pub blunt: bool,
        /// It has a colour or an eagle to lose, if its nation's are trophies.
        #[serde(default)]
        pub colours: bool,
    }

    pub struct CardRow {
        pub id: Text,
        pub name: Text,
        pub copies: At<u8>,
        pub orders: At<Call>,
        /// Hexes and dice added.
        #[serde(default)]
        pub march: At<u8>,
        #[serde(default)]
        pub melee: At<u8>,
        #[serde(default)]
        pub fire: At<u8>,
        /// Those that it orders do not move; do not fire.
        #[serde(default)]
        pub halts: bool,
        #[serde(default)]
        pub bayonets: bool,
        #[serde(default)]
        pub scouts: bool,
    }

    pub struct GloryTable {
        pub victory: u8,
        pub defeat: u8,
        pub rout: u8,
        pub trophy: u8,
        pub general: u8,
    }

    /// One battle of a campaign that is a list of them.
    pub struct BattlePlan {
        pub id: Arc<str>,
        pub name: Arc<str>,
        pub about: Arc<str>,
        pub date: Date,
        pub at: ProvinceId,
        pub armies: [Army; 2],
        /// The side that plays the first card.
        pub first: usize,
        /// No cavalry is impetuous in it.
        pub well_in_hand: bool,
        #[serde(rename = "lie")]
    pub hex_terrain: HexTerrain,
        pub stands: Vec<Stand>,
    }

    /// How a battle on the map becomes a field.
    pub struct Levy {
        /// The first that fits is used.
        pub troops: Vec<LevyRow>,
        /// Later patches lie over earlier ones.
        pub scatter: Vec<Scatter>,
        /// Larger armies are scaled down, both alike, until neither has more units than this.
        pub most_units: At<u8>,
        /// The percentage of the enemy's units that a side needs in banners, and the most that it needs.
        pub banners: At<(u8, u8)>,
        /// The cards in a hand, before its general adds any.
        pub cards: At<u8>,
        /// The percentage of what a lost block stood for that is lost on the map.
        pub toll: At<u8>,
    }

    pub struct LevyRow {
        /// An arm, or a kind of block.
        pub troops: Text,
        /// Grades or qualities. Any, if left out.
        #[serde(default)]
        pub grades: Vec<Text>,
        pub unit: Text,
        /// The hundredths of a block on the field that one figure or block of the map makes.
        pub strength: At<u16>,
    }

    pub struct Scatter {
        pub when: Site,
        pub ground: Text,
        pub patches: At<u8>,
        /// In hexes. A patch as long as the field is wide runs right across it.
        pub length: At<u8>,
        /// The least and the most, numbered from the attacker's edge.
        pub rows: At<(u8, u8)>,
        /// It lies across the middle, and not anywhere.
        #[serde(default)]
        pub central: bool,
    }
}

/// A nation's way of fighting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    /// Dice added to its infantry's fire when it has not moved, and to its melee against infantry.
    pub volleys: u8,
    pub columns: u8,
    /// Its infantry fights worse after moving, and unless steady falls back a hex more for each flag.
    pub raw: bool,
    pub impetuous: bool,
    /// Its colours are trophies, and its generals can be captured.
    pub trophies: bool,
    pub captives: bool,
    /// What glory can raise before a battle in which it has troops.
    pub militia: Option<StandKind>,
}

impl GroundRow {
    pub fn is(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// It hampers cavalry that attacks out of it.
    pub fn is_difficult(&self) -> bool {
        self.out_of.of(Arm::Cavalry) > 0
    }
}

impl StandRow {
    /// In hexes.
    pub fn reach(&self) -> u8 {
        (*self.range).max(self.guns.len() as u8).max(1)
    }
}

impl TacticalSet {
    pub fn people(&self, nation: NationId) -> People {
        self.peoples.iter().find(|it| it.0 == nation).map(|it| it.1).unwrap_or_default()
    }

    pub fn ground(&self, kind: GroundKind) -> &GroundRow {
        &self.tables.ground[usize::from(kind.0)]
    }

    pub fn unit(&self, kind: StandKind) -> &StandRow {
        &self.tables.units[usize::from(kind.0)]
    }

    pub fn card(&self, kind: CardKind) -> &CardRow {
        &self.tables.cards[usize::from(kind.0)]
    }

    pub fn cards(&self) -> impl Iterator<Item = (CardKind, &CardRow)> + Clone {
        (0..=u8::MAX).map(CardKind).zip(&self.tables.cards)
    }
}
