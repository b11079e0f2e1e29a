//! From the orders that a letter holds to the letter that is posted: which of them stand, for how
//! long, and whether they can be carried out.

use super::meaning::{self, Interpreter};
use super::overlaps::{self, Clash, Item};
use super::reading::{Passage, Sense};
use crate::engine::{Board, View};
use crate::model::{
    Battle, BlockOrder, Dispositions, FollowUp, Instruction, Letter, Order, Postmark, Prompt,
    ProvinceId, Purport, Question, Refusal, SeatId, StandingChange,
};
use crate::report::Misreading;
use crate::report::umpire::phrases::{Phrase, Term};
use crate::report::words::{self, sentence};
use crate::rules::umpire::vetting::{self, Objection};

/// What came of a passage that was understood: what it was taken for, or why it cannot be done.
pub type Outcome = Result<Vec<String>, Misreading>;

pub struct Composer<'a, 'w> {
    view: &'a View,
    board: Board<'w>,
    seat: SeatId,
    words: &'a Interpreter<'a, 'w>,
    passages: &'a [Passage],
    outcomes: Vec<Outcome>,
}

/// Whether an order is one of those that a seat gives in its own turn to move.
fn is_move(order: &Order) -> bool {
    FollowUp::of_order(order).is_none() && !matches!(order, Order::Send { .. })
}

/// Whether an order could change what a later one may do.
fn prepares_the_way(order: &Order) -> bool {
    use BlockOrder::*;
    is_move(order)
        && order.destination().is_none()
        && !matches!(order, Order::Pass | Order::Blocks(Write { .. } | Halt { .. }))
}

impl<'a, 'w> Composer<'a, 'w> {
    /// The letter, and the outcome of each passage.
    pub fn compose(
        view: &'a View,
        words: &'a Interpreter<'a, 'w>,
        passages: &'a [Passage],
    ) -> (Letter, Vec<Outcome>) {
        let (board, seat) = (words.board, words.seat);
        let outcomes = vec![Ok(Vec::new()); passages.len()];
        let mut composer = Self { view, board, seat, words, passages, outcomes };
        let letter = composer.letter();
        (letter, composer.outcomes)
    }

    fn say(&mut self, passage: usize, meaning: String) {
        if let Ok(meanings) = &mut self.outcomes[passage]
            && !meanings.contains(&meaning)
        {
            meanings.push(meaning);
        }
    }

    fn phrases(&self) -> impl Iterator<Item = (usize, &'a Phrase)> + use<'a> {
        self.passages.iter().enumerate().filter_map(|(place, passage)| match &passage.sense {
            Sense::Order(phrase) => Some((place, phrase)),
            _ => None,
        })
    }

    /// The question that the seat is being asked, if it is not for its moves.
    fn follow_up(&self) -> Option<Prompt> {
        let is_follow_up = |it: &Prompt| {
            let question = it.question;
            FollowUp::of_question(question).is_some()
                || question.is_for_result()
                || question.is_tactical()
        };
        self.board.get::<Prompt>(self.seat).copied().filter(is_follow_up)
    }

    /// Whether an order is of the kind that the seat is being asked for.
    fn fits_the_prompt(&self, order: &Order) -> bool {
        !matches!(
            self.view.check(self.seat, order),
            Err(Refusal::Irrelevant(_) | Refusal::NotAsked(_))
        )
    }

    fn letter(&mut self) -> Letter {
        let (items, clashes) = overlaps::settle(self.board, self.phrases());
        clashes.into_iter().for_each(|clash| self.note_clash(clash));
        let asked = self.follow_up();
        let answers =
            |order: &Order| asked.is_some() && *order != Order::Pass && self.fits_the_prompt(order);
        let is_reply = items.iter().any(|item| answers(&item.line.order));
        let has_moves = items.iter().any(|it| is_move(&it.line.order) && !answers(&it.line.order));
        let mut letter = Letter {
            seat: self.seat,
            postmark: Postmark::default(),
            purport: if has_moves { Purport::Moves } else { Purport::Answers },
            is_reply,
            lines: Vec::new(),
            standing: Vec::new(),
            read_back: Vec::new(),
        };
        for (passage, phrase) in self.phrases() {
            match phrase {
                Phrase::Orders { .. } => {}
                Phrase::Standing(changes) => {
                    changes
                        .iter()
                        .for_each(|it| self.say(passage, self.words.change(it) + " from now on"));
                    letter.standing.extend(changes.iter().cloned());
                }
                // On the hex field a pass is an order like any other.
                Phrase::Pass if asked.is_some_and(|prompt| prompt.question.is_tactical()) => {
                    self.say(passage, "Pass".into());
                    letter.lines.push(Instruction::plain("pass", Order::Pass));
                }
                Phrase::Pass if asked.is_some() => {
                    letter.is_reply = true;
                    self.say(passage, "No more in answer to the question".into());
                }
                Phrase::Pass | Phrase::NoOrders => {
                    letter.is_reply |= asked.is_some();
                    let cancels =
                        *phrase == Phrase::NoOrders || letter.purport == Purport::NoOrders;
                    letter.purport = if cancels { Purport::NoOrders } else { Purport::Moves };
                    let others = if has_moves { "other " } else { "" };
                    let earlier = if cancels { ", whatever an earlier letter said" } else { "" };
                    self.say(passage, format!("No {others}orders this round{earlier}"));
                }
            }
        }
        let is_only_a_reply = letter.is_reply && letter.purport == Purport::Answers;
        let objections = self.objections(&items);
        for (item, objection) in items.into_iter().zip(objections) {
            self.enter(&mut letter, item, is_only_a_reply, objection);
        }
        letter
    }

    fn battlefield(&self) -> Option<ProvinceId> {
        self.follow_up()?.battle().map(|id| self.board.the::<Battle>(id).province)
    }

    fn enter(
        &mut self,
        letter: &mut Letter,
        item: Item,
        is_only_a_reply: bool,
        objection: Option<(Objection, bool)>,
    ) {
        let Item { passage, mut line, term, .. } = item;
        // A bare answer to the question of one battle says nothing of the next.
        let is_for_this_battle = is_only_a_reply
            && term != Term::Always
            && line.proviso.is_none()
            && line.order.serves_every_battle()
            && self.fits_the_prompt(&line.order);
        if is_for_this_battle {
            line.at = line.at.or(self.battlefield());
        }
        let is_build =
            matches!(line.order, Order::Blocks(BlockOrder::Raise { .. } | BlockOrder::Stock(_)));
        let is_kept = line.at.is_none()
            && !matches!(objection, Some((Objection::NeverAsked, _)))
            && match term {
                Term::Always => line.order.serves_every_battle() || is_build,
                Term::Unsaid => line.order.serves_every_battle() && !is_for_this_battle,
                Term::ThisRound => false,
            };
        let mut meaning = self.words.line(&line);
        if is_kept {
            meaning += ", from now on";
        } else if line.order.serves_every_battle() || term == Term::Always {
            meaning += ", this round only";
        }
        match objection.filter(|(objection, _)| !is_kept || *objection != Objection::NoBuildsNow) {
            Some((objection, true)) => {
                let why = meaning::objection(self.board, &objection);
                self.outcomes[passage] = Err(Misreading::Refused(why + &self.instead(&line)));
            }
            Some((objection, false)) => {
                let why = sentence(&meaning::objection(self.board, &objection));
                meaning += &format!(". As things stand it cannot be done: {why}");
            }
            None if line.order.destination().is_some() && vetting::are_marches_over(self.board) => {
                meaning += ". It comes too late: this round’s marches are over";
            }
            None => {}
        }
        self.say(passage, meaning);
        match is_kept {
            true => letter.standing.push(StandingChange::Keep(line)),
            false => letter.lines.push(line),
        }
    }

    fn note_clash(&mut self, Clash { passage, with, over }: Clash) {
        let number = self.passages[with].line;
        match over {
            Some(piece) => {
                let command = words::short(self.board, piece).into();
                self.outcomes[passage] = Err(Misreading::OrderedTwice(command, number));
            }
            None => self.say(passage, format!("Line {number} takes its place")),
        }
    }

    /// Where a command that was sent too far could go.
    fn instead(&self, line: &Instruction) -> String {
        const MOST_NAMED: usize = 12;
        let marchers = line.marchers();
        let (Some(to), Some(&first)) = (line.order.destination(), marchers.first()) else {
            return String::new();
        };
        let reach = vetting::reach(self.board, marchers);
        match reach.iter().find(|it| it.0 == to) {
            Some((_, true)) => "; add \"forced\" to get there by a forced march".into(),
            None if (1..=MOST_NAMED).contains(&reach.len()) => {
                let places = words::list(reach.iter().map(|it| self.board.name(it.0)));
                format!("; {} can reach {places}", words::short(self.board, first))
            }
            _ => String::new(),
        }
    }

    /// For each order, anything against it, and whether that is certain to hold when its turn comes.
    fn objections(&self, items: &[Item]) -> Vec<Option<(Objection, bool)>> {
        let starts: Vec<_> =
            items.iter().filter_map(|item| convoy(&item.line.order)).map(|it| it.0).collect();
        let written = self.board.get::<Dispositions>(self.seat).map(|it| it.convoys.clone());
        let mut convoys = written.unwrap_or_default();
        convoys.retain(|(from, _)| !starts.contains(from));
        let is_prepared = items.iter().any(|item| prepares_the_way(&item.line.order));
        let mut moved = Vec::new();
        let mut has_answered = false;
        let judge = |item: &Item| {
            let line = &item.line;
            let check = |order: &Order| {
                vetting::check(self.board, self.seat, order, &convoys)?;
                match self.is_judged_now(order) {
                    true => self.view.check(self.seat, order).map_err(Objection::Refused),
                    false => Ok(()),
                }
            };
            let objection =
                check(&line.order).and(line.otherwise.as_ref().map_or(Ok(()), check)).err();
            let is_march = line.order.destination().is_some();
            let follows_another = match is_march {
                true => is_prepared || line.marchers().iter().any(|piece| moved.contains(piece)),
                false => {
                    self.is_judged_now(&line.order) && std::mem::replace(&mut has_answered, true)
                }
            };
            convoys.extend(convoy(&line.order).filter(|_| objection.is_none()));
            if matches!(line.order, Order::Move { .. }) {
                moved.extend_from_slice(line.marchers());
            }
            objection.map(|it| {
                // An answer to a question that never comes does no harm.
                let is_idle = it == Objection::NeverAsked && line.order.serves_every_battle();
                let is_certain = !it.is_passing() && !follows_another && !is_idle;
                (it, is_certain)
            })
        };
        items.iter().map(judge).collect()
    }

    /// Whether the prompt that the seat holds is the one that an order is for, and the only judge of it.
    fn is_judged_now(&self, order: &Order) -> bool {
        let question = self.board.get::<Prompt>(self.seat).map(|prompt| prompt.question);
        let is_vetted = order.destination().is_some() && question != Some(Question::Operations);
        !is_vetted && *order != Order::Pass && self.fits_the_prompt(order)
    }
}

fn convoy(order: &Order) -> Option<(ProvinceId, ProvinceId)> {
    match *order {
        Order::Blocks(BlockOrder::Convoy { from, to }) => Some((from, to)),
        _ => None,
    }
}
