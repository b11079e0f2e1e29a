//! What a seat means to do in a stage: a manner of judging, and some orders in place of its judgement's.

use crate::ai::Advice;
use crate::ai::context::AiContext;
use crate::ai::orders::written;
use crate::ai::skill::Skill;
use crate::model::{BlockOrder, Corps, Order, PieceId, Question};

#[derive(Clone, PartialEq)]
pub struct Plan {
    pub skill: Skill,
    /// The seed of its whims.
    pub whims: u64,
    /// Marches that replace whatever it would have done with their pieces.
    pub marches: Vec<Advice>,
    /// Those are all its marches.
    pub is_whole: bool,
    /// A scenario's offers that it would have taken and is to leave, or would have left and is to take.
    pub offers: Vec<Order>,
    /// To a question that takes only one.
    pub answer: Option<Advice>,
}

impl Plan {
    pub fn new(skill: Skill, whims: u64) -> Self {
        Self {
            skill,
            whims,
            marches: Vec::new(),
            is_whole: false,
            offers: Vec::new(),
            answer: None,
        }
    }

    /// With its written orders settled by what the seat knows. Judged afresh in a trial, they would be
    /// fitted to that trial's guess at the secrets.
    pub fn settled(self, ai: &AiContext) -> Self {
        if ai.seat_view.ask.prompt.question != Question::Orders {
            return self;
        }
        let ai = AiContext::new(ai.seat_view, &self, ai.roads);
        let marches = written::all_marches(&ai);
        Self { marches, is_whole: true, ..self }
    }

    /// With these marches in place of any others of the same pieces.
    pub fn with(&self, marches: Vec<Advice>) -> Self {
        let mut plan = self.clone();
        plan.marches.retain(|old| !moved(&old.order).iter().any(|it| is_among(&marches, *it)));
        plan.marches.extend(marches);
        plan
    }
}

fn moved(order: &Order) -> &[PieceId] {
    match order {
        Order::Move { pieces, .. } => pieces,
        Order::Blocks(BlockOrder::Write { hq, .. }) => std::slice::from_ref(hq),
        _ => &[],
    }
}

fn is_among(marches: &[Advice], piece: PieceId) -> bool {
    marches.iter().any(|it| moved(&it.order).contains(&piece))
}

/// The plan's own marches, and then those that were judged best for the pieces that it leaves free.
pub fn steer(ai: &AiContext, judged: Vec<Advice>) -> Vec<Advice> {
    let board = ai.board;
    let own = &ai.plan.marches;
    if own.is_empty() {
        return judged;
    }
    let keeping = |mut advice: Advice, is_kept: &dyn Fn(PieceId) -> bool| {
        if let Order::Move { pieces, .. } = &mut advice.order {
            pieces.retain(|piece| is_kept(*piece));
        }
        let pieces = moved(&advice.order);
        let is_written = matches!(advice.order, Order::Blocks(_));
        let has_troops = is_written || pieces.iter().any(|it| board.has::<Corps>(*it));
        (has_troops && pieces.iter().all(|piece| is_kept(*piece))).then_some(advice)
    };
    // A corps may have been merged into another since the plan was made.
    let planned = own.iter().filter_map(|it| keeping(it.clone(), &|it| board.place(it).is_some()));
    let rest = judged.into_iter().filter_map(|it| keeping(it, &|it| !is_among(own, it)));
    planned.chain(rest).collect()
}
