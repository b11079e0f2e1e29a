//! An order in plain words, as it is read back to its writer.

use crate::engine::Board;
use crate::model::{
    BlockOrder, Correspondence, Diplomacy, Errand, FollowUp, Instruction, LossOption, Method,
    Order, PieceId, Proviso, Seat, SeatId, Stance, StandingChange,
};
use crate::report::forces::blocks;
use crate::report::orders::written;
use crate::report::umpire::phrases::Phrasebook;
use crate::report::words::{self, list, sentence, uncapitalised};
use crate::report::{diplomacy, marches, naval, own_rules, refusals};
use crate::rules::umpire::vetting::Objection;

pub struct Interpreter<'a, 'w> {
    pub board: Board<'w>,
    pub seat: SeatId,
    pub book: &'a Phrasebook<'w>,
}

/// What a kind of question is about, within a sentence.
pub fn topic(kind: FollowUp) -> &'static str {
    match kind {
        FollowUp::Contact => "contact with the enemy, and retreats",
        FollowUp::Method => "how battles are settled",
        FollowUp::Ground => "the field, works and objectives",
        FollowUp::Plans => "plans of battle, and assaults",
        FollowUp::Losses => "how losses are taken",
        FollowUp::Promotions => "promotions",
        FollowUp::Builds => "builds",
        FollowUp::Sea => "meetings at sea",
        FollowUp::Treaties => "offers and terms of peace",
        FollowUp::Events => "the choices that events bring",
    }
}

fn losses(option: LossOption) -> &'static str {
    match option {
        LossOption::Figures => "Take losses in figures",
        LossOption::Morale => "Take losses in morale",
    }
}

pub fn objection(board: Board, objection: &Objection) -> String {
    match objection {
        Objection::Refused(refusal) => refusals::reason(board, refusal),
        Objection::Flawed(flaw) => blocks::flaw(board, *flaw),
        Objection::NeverAsked => "this campaign has no use for that order".into(),
        Objection::NoBuildsNow => format!("nothing is built in {}", words::today(board)),
        Objection::Objectives(count) => format!("name {count} objectives, with ; between them"),
    }
}

impl Interpreter<'_, '_> {
    fn names(&self, pieces: &[PieceId]) -> String {
        list(pieces.iter().map(|piece| words::short(self.board, *piece)))
    }

    fn order(&self, order: &Order, company: &[PieceId]) -> String {
        let board = self.board;
        let verb = |pieces: &[PieceId], one, many| {
            format!("{} {}", self.names(pieces), if pieces.len() == 1 { one } else { many })
        };
        match *order {
            Order::Pass => verb(company, "stays where it is", "stay where they are"),
            Order::Ride { leader, to } => {
                format!("{} rides to {}", board.name(leader), board.name(to))
            }
            Order::March { corps, to, with } => {
                let with = with.map_or(String::new(), |leader| {
                    match board.place(leader) == board.place(corps) {
                        true => format!(" with {}", board.name(leader)),
                        false => format!(" with {}, who rides up to it first", board.name(leader)),
                    }
                });
                format!("{} marches to {}{with}", self.names(&[corps]), board.name(to))
            }
            Order::Move { ref pieces, to, forced } => {
                let how = if forced { ", forced" } else { "" };
                format!("{} to {}{how}", verb(pieces, "marches", "march"), board.name(to))
            }
            Order::Blocks(BlockOrder::Write { hq, errand, ref manner }) => {
                let name = self.names(&[hq]);
                match errand {
                    Errand::Move(to) if manner.is_usual() => {
                        format!("{name} marches to {}", board.name(to))
                    }
                    Errand::Hold if manner.is_usual() => {
                        format!("{name} holds {}", board.name(board.position(hq)))
                    }
                    Errand::NoOrders => format!("{name} has no orders"),
                    _ => format!("{name}: {}", marches::errand(board, hq, errand, manner)),
                }
            }
            Order::Blocks(BlockOrder::Reward(hq)) => {
                format!("Raise the rating of {}", self.names(&[hq]))
            }
            Order::Blocks(BlockOrder::Lead(_) | BlockOrder::Result(_)) => self.book.in_names(order),
            Order::Blocks(ref order) => written::prompts::label(board, self.seat, order),
            Order::Diplomacy(act @ Diplomacy::Plan(_)) => {
                diplomacy::prompts::label(board, board.the::<Seat>(self.seat).power, act)
            }
            Order::Retreat { corps, to } => {
                format!("{} falls back to {}", self.names(&[corps]), board.name(to))
            }
            Order::Depot(at) => format!("Build a depot at {}", board.name(at)),
            Order::Sea(ref order) => naval::prompts::label(board, order),
            Order::Settle(Method::Dice) => "Settle battles by dice".into(),
            Order::Settle(method) => format!("Fight battles {}", words::method(method)),
            Order::Declare(Stance::Contest) => "Contest".into(),
            Order::Declare(Stance::Withdraw) => "Withdraw".into(),
            Order::Send { to, ref text } => {
                format!("A courier rides to {} with “{text}”", board.name(to))
            }
            Order::Invoke(_) | Order::InvokeFor(..) => {
                let label = own_rules::label(board, self.seat, order);
                if label.is_empty() {
                    self.book.in_names(order)
                } else {
                    label.trim_end_matches('.').into()
                }
            }
            Order::Objectives(ref texts) => format!("Lay your tokens on {}", list(texts)),
            _ => self.book.in_names(order),
        }
    }

    pub fn line(&self, line: &Instruction) -> String {
        let mut text = sentence(&self.order(&line.order, &line.company));
        if let Some(at) = line.at {
            text += &format!(" at {}", self.board.name(at));
        }
        text += match line.proviso {
            None => "",
            Some(Proviso::Stronger) => ", if stronger than the enemy there",
            Some(Proviso::Weaker) => ", if weaker than the enemy there",
            Some(Proviso::Clear) => ", if no enemy is seen there",
        };
        if let Some(order) = &line.otherwise {
            let other = self.order(order, &line.company);
            let other = if line.company.is_empty() { uncapitalised(&other) } else { other };
            text += &format!("; otherwise {other}");
        }
        text
    }

    pub fn change(&self, change: &StandingChange) -> String {
        match change {
            StandingChange::Ask(kind) => format!("You are asked about {}", topic(*kind)),
            StandingChange::LeaveToStaff(kind) => format!("Your staff decides {}", topic(*kind)),
            StandingChange::Losses(option) => losses(*option).into(),
            StandingChange::Keep(line) => self.line(line),
        }
    }

    /// What becomes of one kind of question, as the seat's standing orders are now.
    pub fn standing(&self, kind: FollowUp) -> String {
        let none = Correspondence::default();
        let orders = self.board.get::<Correspondence>(self.seat).unwrap_or(&none);
        let kept = orders.kept.iter().filter(|line| FollowUp::of_order(&line.order) == Some(kind));
        let mut parts: Vec<_> = kept.map(|line| self.line(line)).collect();
        parts
            .extend(orders.losses.filter(|_| kind == FollowUp::Losses).map(|it| losses(it).into()));
        match (orders.asks.contains(&kind), parts.is_empty()) {
            (true, true) => parts.push("You are asked".into()),
            (true, false) => parts.push("Failing that, you are asked".into()),
            (false, true) => parts.push("Your staff decides".into()),
            (false, false) => {}
        }
        parts.join(". ")
    }
}
