//! The club's desk: battles that wait for a table, and the umpire's rulings.

use std::sync::Arc;

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{
    At, Audience, BattleId, Blocks, Condition, Date, Factors, Frame, Happening, Id, Letter, Money,
    Muster, Objectives, Order, PieceId, Postmark, PowerId, ProvinceId, Question, Ratio, Refusal,
    Relation, Round, SeatId, Stage, Text, TroopType, Troops,
};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClubRules {
    /// The odds to one at which a battle goes to the dice unasked.
    pub lopsided: Option<At<Ratio>>,
    /// So does one in which a side has fewer troops than this.
    pub least: u32,
    /// The rounds for which play may go on around a battle in the queue.
    pub rounds_in_queue: At<u8>,
    /// The evenings that a battle may take. The commanders can agree on one more.
    pub nights: At<u8>,
    pub scale: Vec<ScaleRow>,
    pub sheet: SheetRules,
}

impl Default for ClubRules {
    fn default() -> Self {
        Self {
            lopsided: None,
            least: 0,
            rounds_in_queue: 0.into(),
            nights: 2.into(),
            scale: Vec::new(),
            sheet: SheetRules::default(),
        }
    }
}

/// The club's own words on a battle's sheet. In a set-up, `{edge}` is the side's edge of the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SheetRules {
    pub defending: Option<Text>,
    pub attacking: Option<Text>,
    pub meeting: Option<Text>,
    /// For the side with the better scouts.
    pub scouts_attacking: Option<Text>,
    pub scouts_meeting: Option<Text>,
    /// The table is the battle's place and those around it.
    pub surroundings: bool,
    /// Each with its heading.
    pub notes: Vec<(Text, Text)>,
}

/// What a factor of one type is on the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScaleRow {
    pub troops: TroopType,
    /// In the plural.
    pub units: Text,
    pub per_factor: At<u8>,
}

impl ClubRules {
    pub fn scale(&self, kind: TroopType) -> Option<&ScaleRow> {
        self.scale.iter().find(|row| row.troops == kind)
    }

    pub fn units_in(&self, kind: TroopType, factors: Factors) -> u32 {
        factors.0 * self.scale(kind).map_or(1, |row| (*row.per_factor).into())
    }

    /// To the nearest factor, and up from a half.
    pub fn factors_in(&self, kind: TroopType, units: u32) -> Factors {
        let per_factor = self.units_in(kind, Factors(1));
        Factors(units.saturating_add(per_factor / 2) / per_factor)
    }
}

/// The umpire's own odds for lopsided battles, or none, in place of the scenario's.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Threshold {
    #[default]
    AsWritten,
    Never,
    At(Ratio),
}

/// On a battle that has gone to the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableBattle {
    pub round: Round,
    /// When it was joined. An older save does not say.
    #[serde(default)]
    pub date: Option<Date>,
    pub commanders: [SeatId; 2],
    /// Who is asked for the result, and how.
    pub host: SeatId,
    pub question: Question,
    /// While play goes on without it: the stages that it has still to go through.
    pub shelved: Vec<Frame>,
    pub nights: u8,
    pub extra_night: bool,
    pub stand_ins: [Option<SeatId>; 2],
}

/// On a seat: its objectives in each battle that waits at the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Briefs(pub Vec<(BattleId, Objectives)>);

/// On a corps whose units are no longer those of the scenario's files.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fielded;

/// On a power: the points that the umpire has given it, less those taken away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Awarded(pub i32);

/// On a province that the umpire has given to a power. It counts as that power's own until an enemy
/// takes it, or it passes from the sovereign that it had then.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Granted {
    pub to: PowerId,
    pub sovereign: Option<PowerId>,
}

/// All that a piece has, however the campaign counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Complement {
    Units(Vec<(Muster, Condition)>),
    Troops(Troops),
    Blocks(Blocks),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ruling {
    Move {
        piece: PieceId,
        to: ProvinceId,
    },
    Strength {
        piece: PieceId,
        to: Complement,
    },
    Rating {
        hq: PieceId,
        to: u8,
    },
    Stock {
        power: PowerId,
        at: ProvinceId,
        points: u8,
    },
    Points {
        power: PowerId,
        by: i16,
    },
    Money {
        power: PowerId,
        to: Money,
    },
    Owner {
        at: ProvinceId,
        to: PowerId,
    },
    /// Of the corps, power, province or seat that bears it.
    Gauge {
        gauge: Arc<str>,
        of: Id,
        to: i16,
    },
    Treaty {
        powers: [PowerId; 2],
        relation: Relation,
    },
    /// To a person, by number from 0, or else to the computer.
    Seat {
        seat: SeatId,
        person: Option<u8>,
    },
    /// To the last decision before this step of the umpire's log, counted from 1.
    Back {
        step: u32,
    },
    Threshold(Threshold),
    /// Another player is drawn to command in a battle. The computer's seats are `excused`.
    Absent {
        at: ProvinceId,
        seat: SeatId,
        excused: Vec<SeatId>,
    },
    /// An evening has ended with the battle unfinished.
    Night(ProvinceId),
    ExtraNight(ProvinceId),
}

/// In characters.
pub const LONGEST_REASON: usize = 300;

/// Anything that is done to a game from outside.
#[derive(Clone, Debug, PartialEq)]
pub enum Intervention {
    Order(SeatId, Order),
    /// The result of any battle in the queue, or `Settle(Dice)`.
    Result(BattleId, Order),
    Rule(Ruling, Arc<str>),
    /// The later of a seat's letters comes later.
    Post(Vec<Letter>),
}

/// A die that an intervention would have rolled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    pub sides: u16,
    pub stage: Stage,
    /// It picks from a list, such as a pile of cards, instead of being a die that a club would own.
    pub is_lot: bool,
    /// Those who could know beforehand that it would be rolled.
    pub foreseen_by: Audience,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum UmpireNews {
    Lopsided(ProvinceId),
    Adjourned(ProvinceId),
    Resumed(ProvinceId),
    StandIn {
        at: ProvinceId,
        absent: SeatId,
        by: SeatId,
    },
    Posted {
        seat: SeatId,
        /// Its orders, as they were written.
        lines: Vec<Arc<str>>,
        #[serde(default)]
        read_back: Vec<Arc<str>>,
        #[serde(default)]
        postmark: Postmark,
    },
    Lapsed {
        seat: SeatId,
        lines: Vec<Arc<str>>,
        /// Those of them that had a condition.
        #[serde(default)]
        conditional: Vec<Arc<str>>,
    },
    Ruled {
        ruling: Box<Ruling>,
        reason: Arc<str>,
    },
    DiceTyped(u16),
    /// So many of them fitted no die.
    DiceUnused(u16),
}

impl From<UmpireNews> for Happening {
    fn from(news: UmpireNews) -> Self {
        Self::Desk(news)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum UmpireRefusal {
    /// A battle waits for the table there.
    Pending(ProvinceId),
    Due(ProvinceId),
    NotQueued(ProvinceId),
    Lopsided,
    /// Something is under way that must be settled first.
    Busy,
    NoReason,
    NotCommanding(SeatId),
    NobodyFree,
    NightsSpent(u8),
    AlreadyExtended,
    CannotStand(PieceId, ProvinceId),
    Unfit(PieceId),
    NoSuchStep(usize),
    /// A gauge goes only from the first to the second.
    OffGauge(i16, i16),
    /// They are of one side, or already stand so.
    NoTreaty,
    /// The die at this place, from 1, has fewer sides than the face that was typed.
    Face {
        die: usize,
        sides: u16,
    },
    SpareDice {
        rolled: usize,
    },
}

impl From<UmpireRefusal> for Refusal {
    fn from(refusal: UmpireRefusal) -> Self {
        Self::Desk(refusal)
    }
}
