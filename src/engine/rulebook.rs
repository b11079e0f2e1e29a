//! Where mechanics register their stages and the questions that they ask.

use bevy::ecs::prelude::{In, IntoScheduleConfigs, IntoSystem, Schedule, World};
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::{BoxedSystem, ScheduleSystem};
use bevy::platform::collections::HashMap;

use super::{Board, FogRules};
use crate::model::{
    BattleId, Change, Event, Foiled, Intervention, MailedOrders, Month, Order, PowerId, Prompt,
    Question, Refusal, Reply, Resting, SeatId, Stage, Viewer, require,
};

/// A plugin: it adds one mechanic to a campaign's rulebook.
pub type Mechanic = fn(&mut Rulebook);

/// A seat and the prompt that it holds.
#[derive(Clone, Copy, Debug)]
pub struct Ask {
    pub seat: SeatId,
    pub prompt: Prompt,
}

impl Ask {
    /// What a power would be asked about its own affairs.
    pub fn of(board: Board, power: PowerId, question: Question) -> Self {
        Self {
            seat: board.seat_for(power),
            prompt: Prompt { question, subject: Some(power.into()) },
        }
    }

    pub fn power(self) -> PowerId {
        self.prompt.subject.expect("this question is about a power's affairs").into()
    }

    pub fn irrelevant(self) -> Refusal {
        Refusal::Irrelevant(self.prompt.question)
    }

    pub fn battle(self) -> BattleId {
        self.prompt.battle().expect("this question is about a battle")
    }
}

/// An order that has passed its check.
pub struct Answer {
    pub ask: Ask,
    pub order: Order,
}

/// How one question is answered. Both functions are shown only what the asked seat can see, so a
/// refusal gives nothing away.
#[derive(Clone, Copy)]
pub struct QuestionRules {
    /// Orders worth checking: every legal one, or for a form at least one.
    pub candidates: fn(Board, Ask) -> Vec<Order>,
    /// The one judge of whether an order is legal.
    pub check: fn(Board, Ask, &Order) -> Result<(), Refusal>,
}

/// In months.
pub const LONGEST_REST: u8 = 3;

/// Answers for a seat that has passed in advance.
#[derive(Clone, Copy)]
pub struct AutoPass {
    /// How things stand as a seat passes until a month.
    pub outlook: fn(Board, SeatId, Month) -> Resting,
    /// None if the seat should be woken.
    pub answer: fn(Board, Ask, &Resting) -> Option<Order>,
}

/// A seat's answer by its letters, with the line of this round's that it uses up. None if they give none.
pub type LetterReader = fn(Board, Ask, Judge) -> Option<(Order, Option<Reply>)>;

/// Whether an order would answer a prompt.
pub type Judge<'a> = &'a dyn Fn(&Order) -> Result<(), Refusal>;

/// The rules of what is done to a game other than by answering a prompt.
#[derive(Clone, Copy)]
pub struct UmpireRules {
    /// Of any intervention but an order.
    pub check: fn(Board, &Intervention) -> Result<(), Refusal>,
    pub read_letters: LetterReader,
    /// Whether the computer answers, where a seat's letters do not.
    pub is_left_to_staff: fn(Board, Ask) -> bool,
    /// What is told of letters whose round has passed.
    pub lapse: fn(SeatId, &MailedOrders) -> Event,
}

/// What the engine must ask the rules when a game's files or players change.
#[derive(Clone, Copy)]
pub struct SetUpRules {
    /// Whether ids and grades mean the same in two opening positions, so that facts can pass between them.
    pub are_alike: fn(&[&Change], &[Change]) -> bool,
    /// Whether one fact of an edited opening position can be brought into play.
    pub can_follow: fn(Board, &Change, &[Change]) -> bool,
    /// Whether the computer's powers count as unplayed, given whether any seat is a person's.
    pub marks_unplayed: fn(Board, bool) -> bool,
}

#[derive(Clone, Default)]
pub(super) struct Questions(HashMap<Question, QuestionRules>);

impl Questions {
    fn find(&self, board: Board, seat: SeatId) -> Result<(QuestionRules, Ask), Refusal> {
        require(!board.is_over(), Refusal::GameOver)?;
        let prompt = *board.get::<Prompt>(seat).ok_or(Refusal::NotAsked(seat))?;
        Ok((self.0[&prompt.question], Ask { seat, prompt }))
    }

    pub fn check(&self, board: Board, seat: SeatId, order: &Order) -> Result<Ask, Refusal> {
        let board = board.seen_by(Viewer::Seat(seat));
        let (rules, ask) = self.find(board, seat)?;
        require(!is_foiled(board, seat, order), Refusal::Foiled)?;
        let Order::Rest(months) = *order else {
            return (rules.check)(board, ask, order).map(|()| ask);
        };
        require(ask.prompt.question.is_routine(), ask.irrelevant())?;
        require((1..=LONGEST_REST).contains(&months), Refusal::Count { most: LONGEST_REST.into() })
            .map(|()| ask)
    }

    pub fn choices(&self, board: Board, seat: SeatId) -> Vec<Order> {
        let board = board.seen_by(Viewer::Seat(seat));
        let Ok((rules, ask)) = self.find(board, seat) else { return Vec::new() };
        let mut orders = (rules.candidates)(board, ask);
        orders.retain(|order| {
            !is_foiled(board, seat, order) && (rules.check)(board, ask, order).is_ok()
        });
        orders
    }
}

fn is_foiled(board: Board, seat: SeatId, order: &Order) -> bool {
    let foiled = board.has_fog().then(|| board.get::<Foiled>(seat)).flatten();
    foiled.is_some_and(|it| it.round == board.round() && it.orders.contains(order))
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct StageLabel(Stage);

/// The systems of one campaign, bound to its world.
pub struct Rulebook {
    pub(super) world: World,
    pub(super) questions: Questions,
    pub(super) auto_pass: Option<AutoPass>,
    umpire_rules: Option<(UmpireRules, BoxedSystem<In<Intervention>>)>,
    set_up_rules: Option<SetUpRules>,
    stages: HashMap<Stage, Schedule>,
    answers: HashMap<Question, BoxedSystem<In<Answer>>>,
}

impl Rulebook {
    pub(super) fn new(mechanics: Mechanic) -> Self {
        let stages = HashMap::new();
        let answers = HashMap::new();
        let mut book = Self {
            world: World::new(),
            questions: Questions::default(),
            auto_pass: None,
            umpire_rules: None,
            set_up_rules: None,
            stages,
            answers,
        };
        mechanics(&mut book);
        book
    }

    /// A stage is one short step, rerun until it prompts or finishes.
    pub fn stage<M>(
        &mut self,
        stage: Stage,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let mut schedule = Schedule::new(StageLabel(stage));
        // The multi-threaded executor costs far more than these systems do.
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
        self.stages.insert(stage, schedule);
        self
    }

    /// `obey` is the system that carries out an order once it has been checked.
    pub fn question<M>(
        &mut self,
        question: Question,
        rules: QuestionRules,
        obey: impl IntoSystem<In<Answer>, (), M>,
    ) -> &mut Self {
        let mut system: BoxedSystem<In<Answer>> = Box::new(IntoSystem::into_system(obey));
        system.initialize(&mut self.world);
        self.questions.0.insert(question, rules);
        self.answers.insert(question, system);
        self
    }

    pub fn auto_pass(&mut self, auto_pass: AutoPass) {
        self.auto_pass = Some(auto_pass);
    }

    pub fn set_fog_rules(&mut self, rules: FogRules) {
        self.world.insert_resource(rules);
    }

    pub fn register_set_up_rules(&mut self, rules: SetUpRules) {
        self.set_up_rules = Some(rules);
    }

    pub(super) fn set_up_rules(&self) -> SetUpRules {
        self.set_up_rules.expect("the rules of set-up are registered")
    }

    /// `enact` is the system that carries out an intervention once it has been checked.
    pub fn set_umpire_rules<M>(
        &mut self,
        umpire_rules: UmpireRules,
        enact: impl IntoSystem<In<Intervention>, (), M>,
    ) {
        let mut system: BoxedSystem<In<Intervention>> = Box::new(IntoSystem::into_system(enact));
        system.initialize(&mut self.world);
        self.umpire_rules = Some((umpire_rules, system));
    }

    pub(super) fn umpire_rules(&self) -> UmpireRules {
        self.umpire_rules.as_ref().expect("the umpire's rules are registered").0
    }

    pub(super) fn enact(&mut self, intervention: Intervention) {
        let (_, system) = self.umpire_rules.as_mut().expect("the umpire's rules are registered");
        system.run(intervention, &mut self.world).expect("a rule's parameters are always present");
    }

    pub(super) fn run(&mut self, stage: Stage) {
        self.stages.get_mut(&stage).expect("every stage is registered").run(&mut self.world);
    }

    pub(super) fn obey(&mut self, answer: Answer) {
        let system = self.answers.get_mut(&answer.ask.prompt.question);
        let ran = system.expect("every question is registered").run(answer, &mut self.world);
        ran.expect("a rule's parameters are always present");
    }
}
