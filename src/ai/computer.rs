//! Which judgement answers which question, and working through a stage an order at a time.

use std::collections::{HashMap, VecDeque};

use super::mind::Mind;
use super::roads::Roads;
use super::skill::Skill;
use super::{Advice, Reason, blocks, budget, cards, diplomacy, land, regimes, sea, tactics};
use crate::engine::{Level, Sight};
use crate::model::*;

/// Looks at the position and says what to do. Orders that the rules refuse are passed over.
pub(super) type Drill = fn(&Mind) -> Vec<Advice>;

enum Habit {
    /// One answer: the first that is legal.
    Answer(Drill),
    /// Each drill once, seeing what those before it did, and then a pass. So a stage always ends.
    Routine(&'static [Drill]),
}

fn habit(question: Question, in_factors: bool) -> Habit {
    use Habit::*;
    match question {
        Question::Card => Answer(cards::play),
        Question::Stance => Answer(cards::stance),
        Question::Retreat if in_factors => Answer(land::retreat),
        Question::Retreat => Answer(cards::retreat),
        Question::Method
        | Question::Result
        | Question::Outcome
        | Question::Combat
        | Question::Fray
        | Question::Banners => Answer(|_| {
            [Method::Dice, Method::Hexes].map(|it| Reason::Dice.so(Order::Settle(it))).into()
        }),
        Question::Militia
        | Question::Command
        | Question::Ambush
        | Question::Manoeuvre
        | Question::Strike
        | Question::Receive
        | Question::Bravery
        | Question::Follow
        | Question::Scouting
        | Question::Patrol
        | Question::Discard => Answer(tactics::answer),
        Question::Field | Question::Works => Answer(cards::ground),
        Question::Losses | Question::Promotions => Answer(cards::aftermath),
        Question::Objectives => Answer(|_| Vec::new()),
        Question::SetUp => Routine(&[]),
        Question::Reinforce => Routine(land::MUSTER),
        Question::Precedence => Answer(|_| vec![Reason::FirstMove.so(Order::Precede(0))]),
        Question::Move => Routine(land::MOVE),
        Question::Supply => Routine(&[land::feed]),
        Question::Plan => Answer(land::plan),
        Question::Round => Answer(land::round),
        Question::NextDay => Answer(land::next_day),
        Question::Assault => Answer(land::assault),
        Question::Arrears => Answer(budget::economise),
        Question::Builds => Routine(&[budget::build]),
        Question::Sail => Routine(sea::SAIL),
        Question::Intercept => Answer(sea::intercept),
        Question::Evade | Question::Chase | Question::Flee => Answer(sea::fight_or_run),
        Question::Haven => Answer(sea::haven),
        Question::Diplomacy => Routine(&[diplomacy::plans]),
        Question::Consent => Answer(diplomacy::consent),
        Question::Terms => Answer(diplomacy::terms),
        Question::Orders => Routine(&[blocks::marches, blocks::convoys]),
        Question::Recruit => Routine(&[blocks::recruit]),
        Question::Operations => Routine(regimes::TURN),
        Question::Union => Answer(|_| vec![Reason::Hopeless.so(RegimeOrder::Confirm)]),
        Question::MainArmy => Answer(blocks::main_army),
        Question::Reward => Answer(blocks::reward),
    }
}

/// How far a seat has got with a routine.
#[derive(Default)]
struct Progress {
    round: Round,
    drills_done: usize,
    waiting: VecDeque<Advice>,
}

/// Plays any seat of one campaign. It remembers only the map's roads and the orders that it has
/// still to give in a stage, so a new one can take over at any prompt.
pub struct Computer {
    seed: u64,
    roads: Option<Roads>,
    progress: HashMap<(SeatId, Question), Progress>,
}

impl Computer {
    /// The seed settles its whims, such as which plan of a mixture it uses today.
    pub fn new(seed: u64) -> Self {
        Self { seed, roads: None, progress: HashMap::new() }
    }

    /// A legal order. It expects to be obeyed, and gives the next one when asked again.
    pub fn advise(&mut self, sight: Sight, level: Level) -> Advice {
        self.follow(
            habit(sight.ask.prompt.question, sight.board.land_tables().is_some()),
            sight,
            level,
        )
    }

    /// The same, at the end of a land move that someone else has made: depots, and then a pass.
    pub fn see_to_depots(&mut self, sight: Sight, level: Level) -> Advice {
        self.follow(Habit::Routine(land::DEPOTS), sight, level)
    }

    fn follow(&mut self, habit: Habit, sight: Sight, level: Level) -> Advice {
        let (board, ask) = (sight.board, sight.ask);
        let roads = self.roads.get_or_insert_with(|| Roads::of(board));
        let mind = Mind::new(sight, Skill::of(level), roads, self.seed);
        let legal = |advice: &Advice| sight.allows(&advice.order);
        let drills = match habit {
            Habit::Routine(drills) => drills,
            Habit::Answer(drill) => {
                let any = || Reason::NothingBetter.so(sight.choices().swap_remove(0));
                return drill(&mind).into_iter().find(legal).unwrap_or_else(any);
            }
        };
        let key = (ask.seat, ask.prompt.question);
        let begun = self.progress.remove(&key).filter(|it| it.round == board.round());
        let mut progress =
            begun.unwrap_or(Progress { round: board.round(), ..Progress::default() });
        loop {
            if let Some(advice) = std::iter::from_fn(|| progress.waiting.pop_front()).find(legal) {
                self.progress.insert(key, progress);
                return advice;
            }
            let Some(drill) = drills.get(progress.drills_done) else {
                return Reason::NothingBetter.so(Order::Pass);
            };
            (progress.waiting, progress.drills_done) =
                (drill(&mind).into(), progress.drills_done + 1);
        }
    }
}
