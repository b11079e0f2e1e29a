//! Play by mail: a letter's orders for its round, and the standing orders that outlast it.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BlockOrder, Errand, LossOption, Order, PieceId, ProvinceId, Question, Round, SeatId};

/// Judged by what the seat can see, in the battle at hand or where the order leads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Proviso {
    Stronger,
    Weaker,
    /// No enemy stands there.
    Clear,
}

/// One order of a letter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instruction {
    /// As the player wrote it.
    pub text: Arc<str>,
    /// A pass with a company tells those pieces to stay where they are.
    pub order: Order,
    /// It is only for a battle here.
    pub at: Option<ProvinceId>,
    pub proviso: Option<Proviso>,
    /// The pieces that the line sends together, whose strength the proviso weighs.
    pub company: Vec<PieceId>,
    pub otherwise: Option<Order>,
}

impl Instruction {
    pub fn plain(text: &str, order: Order) -> Self {
        Self {
            text: text.into(),
            order,
            at: None,
            proviso: None,
            company: Vec::new(),
            otherwise: None,
        }
    }

    /// Those that it tells to march or to stay, without a leader who only goes along.
    pub fn marchers(&self) -> &[PieceId] {
        match &self.order {
            Order::March { corps: piece, .. }
            | Order::Ride { leader: piece, .. }
            | Order::Blocks(BlockOrder::Write { hq: piece, .. }) => std::slice::from_ref(piece),
            Order::Move { pieces, .. } => pieces,
            Order::Pass => &self.company,
            _ => &[],
        }
    }

    /// Whether it would leave its marchers without an order, should its condition fail.
    pub fn is_in_doubt(&self) -> bool {
        self.proviso.is_some() && self.otherwise.is_none()
    }

    /// Whether it takes the place of a line of an earlier letter that is about no command.
    pub fn replaces(&self, earlier: &Self) -> bool {
        use BlockOrder::*;
        match (&self.order, &earlier.order) {
            _ if self.at != earlier.at => false,
            (Order::Blocks(Convoy { from, .. }), Order::Blocks(Convoy { from: other, .. })) => {
                from == other
            }
            (Order::Blocks(new @ (Raise { .. } | Stock(_))), Order::Blocks(old)) => {
                discriminant(new) == discriminant(old)
            }
            (new, old) if new.serves_every_battle() => discriminant(new) == discriminant(old),
            (new, old) => new == old,
        }
    }
}

impl Order {
    /// Whether a letter's line is used again and again, instead of being carried out once.
    pub fn serves_every_battle(&self) -> bool {
        use Order::*;
        matches!(
            self,
            Declare(_) | Settle(_) | Plan(_) | Field(_) | Build(_) | Objectives(_) | Shelter
        )
    }

    /// Where it sends troops or baggage by land.
    pub fn destination(&self) -> Option<ProvinceId> {
        match *self {
            Self::March { to, .. }
            | Self::Move { to, .. }
            | Self::Ride { to, .. }
            | Self::Blocks(
                BlockOrder::Write { errand: Errand::Move(to), .. } | BlockOrder::Convoy { to, .. },
            ) => Some(to),
            _ => None,
        }
    }
}

/// A kind of question that comes up in the course of a round, and that standing orders answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FollowUp {
    Contact,
    Method,
    Ground,
    Plans,
    Losses,
    Promotions,
    Builds,
    Sea,
    Treaties,
    Events,
}

impl FollowUp {
    pub const ALL: [Self; 10] = [
        Self::Contact,
        Self::Method,
        Self::Ground,
        Self::Plans,
        Self::Losses,
        Self::Promotions,
        Self::Builds,
        Self::Sea,
        Self::Treaties,
        Self::Events,
    ];

    pub fn of_question(question: Question) -> Option<Self> {
        use Question::*;
        Some(match question {
            Stance | NextDay | Retreat | Guns | MainArmy => Self::Contact,
            Method => Self::Method,
            Field | Works | Objectives => Self::Ground,
            Plan | Round | Assault => Self::Plans,
            Losses => Self::Losses,
            Promotions | Reward => Self::Promotions,
            Recruit | Builds | Reinforce | Arrears | SetUp => Self::Builds,
            Intercept | Evade | Chase | Flee | Haven => Self::Sea,
            Consent | Terms => Self::Treaties,
            Choice => Self::Events,
            _ => return None,
        })
    }

    /// The kind that an order is meant for, if it can be no part of a seat's moves.
    pub fn of_order(order: &Order) -> Option<Self> {
        use Order::*;
        Some(match order {
            Declare(_) | Retreat { .. } | Call(_) | Blocks(BlockOrder::Lead(_)) => Self::Contact,
            Settle(_) | Adjourn => Self::Method,
            Field(_) | Build(_) | Objectives(_) => Self::Ground,
            Plan(_) | Shelter | Commit(..) | Assault => Self::Plans,
            TakeLoss { .. } => Self::Losses,
            Promote(_) | Blocks(BlockOrder::Reward(_)) => Self::Promotions,
            Buy { .. }
            | StandDown(_)
            | Raise { .. }
            | Place { .. }
            | Blocks(
                BlockOrder::Raise { .. }
                | BlockOrder::Stock(_)
                | BlockOrder::Combine { .. }
                | BlockOrder::Split { .. },
            ) => Self::Builds,
            Choose(_) => Self::Events,
            _ => return None,
        })
    }
}

/// What a letter says of the rounds to come.
#[derive(Clone, Debug, PartialEq)]
pub enum StandingChange {
    Ask(FollowUp),
    LeaveToStaff(FollowUp),
    Losses(LossOption),
    Keep(Instruction),
}

impl StandingChange {
    pub fn line(&self) -> Option<&Instruction> {
        match self {
            Self::Keep(line) => Some(line),
            _ => None,
        }
    }
}

/// On a seat that has posted a letter: its standing orders. What they leave open, its staff decides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Correspondence {
    pub kept: Vec<Instruction>,
    pub losses: Option<LossOption>,
    /// What the player decides himself.
    pub asks: Vec<FollowUp>,
    /// He has moved in person since his last letter, so none of this applies until the next.
    pub is_in_person: bool,
}

impl Correspondence {
    /// Takes in one letter's changes, which displace those of earlier letters but not one another.
    pub fn amend(&mut self, changes: &[StandingChange]) {
        self.is_in_person = false;
        for change in changes {
            match *change {
                StandingChange::Ask(kind) | StandingChange::LeaveToStaff(kind) => {
                    self.kept.retain(|line| FollowUp::of_order(&line.order) != Some(kind));
                    self.losses.take_if(|_| kind == FollowUp::Losses);
                    self.asks.retain(|asked| *asked != kind);
                }
                StandingChange::Losses(_) => self.asks.retain(|asked| *asked != FollowUp::Losses),
                StandingChange::Keep(ref new) => {
                    self.kept.retain(|old| !new.replaces(old));
                    self.asks.retain(|asked| Some(*asked) != FollowUp::of_order(&new.order));
                }
            }
        }
        for change in changes {
            match change {
                StandingChange::Ask(kind) if !self.asks.contains(kind) => self.asks.push(*kind),
                StandingChange::Ask(_) | StandingChange::LeaveToStaff(_) => {}
                StandingChange::Losses(option) => self.losses = Some(*option),
                StandingChange::Keep(line) => self.kept.push(line.clone()),
            }
        }
    }
}

/// What tells one letter from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Postmark {
    /// A hash of its own words.
    pub words: u64,
    /// A hash of what tells this copy from another with the same words: a mail's id, or when a file was saved.
    pub copy: Option<u64>,
    /// By the mail's own date, in seconds since 1970.
    pub sent: Option<i64>,
}

/// What a letter means for the commands that it does not name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purport {
    /// It only answers questions, so their moves are still to come.
    Answers,
    /// They have any orders of an earlier letter, and otherwise none.
    Moves,
    /// They have none, whatever an earlier letter said.
    NoOrders,
}

/// A letter that has been read.
#[derive(Clone, Debug, PartialEq)]
pub struct Letter {
    pub seat: SeatId,
    pub postmark: Postmark,
    pub purport: Purport,
    /// It answers the question that its seat is being asked.
    pub is_reply: bool,
    /// For this round.
    pub lines: Vec<Instruction>,
    pub standing: Vec<StandingChange>,
    /// Each line with what it was taken for, to be told back to the player.
    pub read_back: Vec<Arc<str>>,
}

/// On a seat: what is left of its letters for a round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MailedOrders {
    pub round: Round,
    pub waiting: VecDeque<Instruction>,
    /// The questions that a line has answered.
    pub answered: Vec<Question>,
    /// No letter has given the round's moves yet.
    #[serde(default)]
    pub lacks_moves: bool,
    /// The questions that a letter was written in reply to, each with the place of its battle.
    #[serde(default)]
    pub replied: Vec<(Question, Option<ProvinceId>)>,
}

/// A line of a letter that has answered a question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub question: Question,
    /// Its place among those that wait.
    pub line: usize,
    /// It stays, to answer again.
    pub is_standing: bool,
}

impl MailedOrders {
    /// How many lines that do not fit are tried first at every prompt. Any more go to the back, or a
    /// long letter would be read through once for each of its orders.
    const MOST_PASSED_OVER: usize = 100;

    pub fn note(&mut self, reply: Reply) {
        if !self.answered.contains(&reply.question) {
            self.answered.push(reply.question);
        }
        if reply.is_standing || self.waiting.remove(reply.line).is_none() {
            return;
        }
        if reply.line > Self::MOST_PASSED_OVER {
            let deferred: Vec<_> = self.waiting.drain(Self::MOST_PASSED_OVER..reply.line).collect();
            self.waiting.extend(deferred);
        }
    }
}
