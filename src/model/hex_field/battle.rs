//! A battle on the hex field: who stands where, whose turn it is, and how it ended.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::model::{
    ATTACKER, Arm, Battle, CardKind, DEFENDER, Facing, GroundKind, Method, NationId, Roll, SeatId,
    Spot, StandId, StandKind,
};

/// A face of the battle die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    Arm(Arm),
    Sabre,
    Flag,
}

impl Face {
    /// As an ordinary die numbers them.
    pub const ALL: [Self; 6] = [
        Self::Arm(Arm::Infantry),
        Self::Arm(Arm::Infantry),
        Self::Arm(Arm::Cavalry),
        Self::Arm(Arm::Artillery),
        Self::Sabre,
        Self::Flag,
    ];

    pub fn of(roll: &Roll) -> Self {
        Self::ALL[roll.face()]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Unit(StandKind),
    /// He is attached to any unit in his hex.
    Leader(Arc<str>),
}

/// A unit or a leader on the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    /// A place in the battle's pairs.
    pub side: usize,
    pub nation: NationId,
    pub role: Role,
    /// None once it has fallen or left the field.
    pub at: Option<Spot>,
    pub facing: Facing,
    /// A leader has one.
    pub blocks: u8,
    pub full: u8,
    pub square: bool,
    pub trophy: bool,
    #[serde(default, skip_serializing_if = "Doings::is_nothing")]
    pub doings: Doings,
}

/// What a stand has done, and had done for it, in this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Doings {
    /// It takes up one of the card's orders.
    pub ordered: bool,
    /// The hexes that it has left, in order.
    pub trail: Vec<Spot>,
    pub fought: bool,
    /// Glory has been spent on it. For a leader, that is an order besides the card's.
    pub glorified: bool,
    pub heroic: bool,
    /// It has just taken ground, and may turn; and may attack once more.
    pub advanced: bool,
    pub charging: bool,
}

impl Doings {
    fn is_nothing(&self) -> bool {
        *self == Self::default()
    }
}

impl Stand {
    pub fn new(side: usize, nation: NationId, role: Role, at: Spot, blocks: u8) -> Self {
        let at = Some(at);
        let facing = Facing::onward(side);
        let doings = Doings::default();
        Self {
            side,
            nation,
            role,
            at,
            facing,
            blocks,
            full: blocks,
            square: false,
            trophy: false,
            doings,
        }
    }

    /// None for a leader.
    pub fn kind(&self) -> Option<StandKind> {
        if let Role::Unit(kind) = self.role { Some(kind) } else { None }
    }

    pub fn has_moved(&self) -> bool {
        !self.doings.trail.is_empty()
    }

    /// Where it stood when the turn began, unless it has since fallen without moving.
    pub fn origin(&self) -> Option<Spot> {
        self.doings.trail.first().copied().or(self.at)
    }
}

/// A stand as a dispatch names it, for its id is used again in the next battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Who {
    pub nation: NationId,
    pub role: Role,
    pub at: Spot,
}

/// The ground of each hex, by its index. It is on a battle whose field was made from the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexTerrain(pub Arc<[GroundKind]>);

/// On a seat: its command cards, in the order of the tables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cards(pub Vec<CardKind>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Army {
    pub seat: SeatId,
    /// The banners that it needs.
    pub goal: u8,
    /// The cards that it holds.
    pub hand: u8,
    /// The way that its units face, where they are free to.
    pub front: Facing,
    /// Each is a banner while one of its units stands there.
    pub prizes: Vec<Spot>,
    /// None unless it has guerrillas in this battle.
    pub guerrillas: Option<u8>,
    pub glory: u8,
    pub raised_militia: bool,
    pub trophies: u8,
    pub captives: u8,
}

/// On a battle that is, or could be, fought on the hex field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexBattle {
    /// Its place in the campaign's list of battles.
    pub plan: Option<u8>,
    pub armies: [Army; 2],
    /// Of both sides together, from 1.
    pub turn: u16,
    pub active: usize,
    pub command: Option<Command>,
    pub discards: Vec<CardKind>,
    #[serde(rename = "bout")]
    pub hex_attack: Option<HexAttack>,
    /// The dice of the latest attack, until the next card is played.
    pub salvos: Vec<Salvo>,
}

impl HexBattle {
    pub fn new(plan: Option<u8>, armies: [Army; 2], first: usize) -> Self {
        let discards = Vec::new();
        let salvos = Vec::new();
        Self {
            plan,
            armies,
            turn: 0,
            active: first,
            command: None,
            discards,
            hex_attack: None,
            salvos,
        }
    }
}

/// The card in play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub card: CardKind,
    /// It was of no use, and orders any one unit instead.
    pub makeshift: bool,
}

/// One attack, from the defender's answer to the taking of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexAttack {
    /// The attacker and the defender, and where each stood.
    pub stands: [StandId; 2],
    pub spots: [Spot; 2],
    /// It follows a breakthrough.
    pub bonus: bool,
    /// What is still to come, the last first.
    pub beats: Vec<Beat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Beat {
    Receive,
    Roll(Manner),
    /// Flags that one of the pair cannot ignore.
    Flags(usize, u8),
    Retire,
    Follow,
}

/// Why dice are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    Fire,
    Melee,
    /// At cavalry that is retiring.
    Parting,
    // The defender's.
    Back,
    First,
    Square,
}

impl Manner {
    /// Who rolls, as a place in an attack's pairs.
    pub fn by(self) -> usize {
        if matches!(self, Self::Fire | Self::Melee | Self::Parting) { ATTACKER } else { DEFENDER }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Salvo {
    pub by: Who,
    pub on: Who,
    pub manner: Manner,
    /// Each with whether it hit.
    pub faces: Vec<(Face, bool)>,
}

/// How a battle on the hex field, or on the players' own board, ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub battle: Battle,
    pub plan: Option<u8>,
    pub method: Method,
    pub winner: usize,
    pub banners: [u8; 2],
    pub armies: [Army; 2],
    /// For the next battle.
    pub glory: [u8; 2],
    pub turns: u16,
}

/// Those of a campaign's list of battles that have been fought.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Refights(pub Vec<Decision>);

/// What a counter of glory is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Boon {
    Replace(CardKind),
    Bravery,
    Heroic(Spot),
    Leader(Spot),
    Patrol,
    Guerrillas,
    Militia(Spot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoonKind {
    Replace,
    Bravery,
    Heroic,
    Leader,
    Patrol,
    Guerrillas,
    Militia,
}

impl BoonKind {
    pub const ALL: [Self; 7] = [
        Self::Replace,
        Self::Bravery,
        Self::Heroic,
        Self::Leader,
        Self::Patrol,
        Self::Guerrillas,
        Self::Militia,
    ];
}

impl Boon {
    pub fn kind(self) -> BoonKind {
        match self {
            Self::Replace(_) => BoonKind::Replace,
            Self::Bravery => BoonKind::Bravery,
            Self::Heroic(_) => BoonKind::Heroic,
            Self::Leader(_) => BoonKind::Leader,
            Self::Patrol => BoonKind::Patrol,
            Self::Guerrillas => BoonKind::Guerrillas,
            Self::Militia(_) => BoonKind::Militia,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spoil {
    Trophy,
    General,
}
