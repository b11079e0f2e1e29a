//! Triggers that cannot fire: for want of a stage, or because their conditions can never hold.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Lexicon;
use crate::model::{
    Amount, Date, Effect, Listed, Listing, MOST_TURNS, MarchingTable, Moment, Month, Sequence,
    Span, Stage, Terms, Text, Trigger, When,
};
use crate::scenario::checker::Checker;
use crate::scenario::schema::ScenarioFile;
use crate::scenario::sequence::lacking;

/// The months in which a condition might hold, or why there are none.
type Window = Result<Range<Month>, Never>;

#[derive(thiserror::Error, Debug)]
enum Never {
    #[error("the sequence has no `{0:?}`")]
    NoStage(Stage),
    #[error("no corps has a `pace` above 1, and none can be `forced`")]
    NoSecondStep,
    #[error("no `Deal` or `TurnUp` draws from the deck \"{0}\"")]
    Undrawn(String),
    #[error("its condition is never true")]
    False,
    #[error("the campaign is over before {}", String::from(*.0))]
    TooLate(Month),
    #[error("the campaign only begins in {}", String::from(*.0))]
    TooEarly(Month),
    #[error("no month fits all of its dates")]
    DatesClash,
    #[error("a list of conditions is empty")]
    EmptyList,
    #[error("it waits for \"{0}\", which never does")]
    Awaits(String),
    #[error("there are only {0} turns")]
    TooFewTurns(u16),
    #[error("\"{gauge}\" never {way} {level}")]
    Level { gauge: String, way: &'static str, level: i32 },
}

struct Limits<'a> {
    root: &'a ScenarioFile,
    sequence: &'a Sequence,
    triggers: &'a [Trigger<Text>],
    /// Whether any march can have a second step.
    marches_on: bool,
    months: Range<Month>,
    turns: u16,
    /// The triggers that have been found able to fire.
    live: BTreeSet<&'a str>,
}

/// The most hours that one pass through a stage can take.
fn hours(sequence: &Sequence, listed: &Listed) -> u64 {
    let within = || {
        listed
            .children
            .iter()
            .map(|it| hours(sequence, sequence.get(*it)))
            .fold(0, u64::saturating_add)
    };
    match &listed.terms {
        Terms::Span(Span::Hours(hours)) => (*hours).into(),
        Terms::Span(Span::Days(days)) => u64::from(*days) * 24,
        Terms::Span(Span::Months(months)) => u64::from(*months) * 31 * 24,
        Terms::Span(Span::Season) => 92 * 24,
        Terms::Times(times) => within().saturating_mul((*times).into()),
        Terms::Powers(powers) | Terms::PowersByChoice { powers, .. } => {
            within().saturating_mul(powers.len() as u64)
        }
        // Its battles have dates of their own.
        _ if listed.stage == Stage::LinkedBattle => u64::MAX,
        _ => within(),
    }
}

/// The ids of the triggers that a condition asks after.
fn awaited(when: &When<Text>) -> Vec<&str> {
    match when {
        When::Fired(id) => vec![id],
        When::All(parts) | When::Any(parts) => parts.iter().flat_map(awaited).collect(),
        When::Not(part) | When::For(_, part) | When::At(_, part) => awaited(part),
        _ => Vec::new(),
    }
}

pub(in crate::scenario) fn find_idle(
    checker: &mut Checker,
    root: &ScenarioFile,
    (lexicon, sequence): (&Lexicon, &Sequence),
    start: Date,
) {
    // Players who are offered other endings may also play on beyond them.
    let turns = if root.endings.is_empty() { *root.turns } else { MOST_TURNS };
    let days = hours(sequence, sequence.get(Listing(0))).saturating_mul(turns.into()) / 24;
    let last = Month::from(start + chrono::Days::new(days.min(1_000_000)));
    let months = start.into()..last.plus(1);
    let marches_on = lexicon.armies.marches_on || root.marches != MarchingTable::default();
    let triggers = &lexicon.triggers;
    let mut bounds =
        Limits { root, sequence, triggers, marches_on, months, turns, live: BTreeSet::new() };
    bounds.find_live();
    // A campaign may be started later, and keep the history that it then leaves out.
    let dawn = Month::from(Date::from_ymd_opt(1000, 1, 1).expect("it is a day"));
    let mut timeless = Limits { months: dawn..bounds.months.end, live: BTreeSet::new(), ..bounds };
    timeless.find_live();
    let in_any_year = timeless.live;
    for trigger in lexicon.triggers.iter().filter(|it| !bounds.live.contains(&**it.id)) {
        let Err(why) = bounds.firing(trigger) else { continue };
        let cause = format!("the trigger \"{}\" can never fire: {why}", *trigger.id);
        if in_any_year.contains(&**trigger.id) {
            checker.remark(&trigger.id, cause);
        } else {
            checker.flaw(&trigger.id, cause);
        }
    }
}

impl<'a> Limits<'a> {
    fn find_live(&mut self) {
        let mut waiting_for = BTreeMap::<&str, Vec<&Trigger<Text>>>::new();
        for trigger in self.triggers {
            for id in awaited(&trigger.when) {
                waiting_for.entry(id).or_default().push(trigger);
            }
        }
        let mut untried: Vec<_> = self.triggers.iter().rev().collect();
        while let Some(trigger) = untried.pop() {
            let id: &'a str = &trigger.id;
            if !self.live.contains(id) && self.firing(trigger).is_ok() {
                self.live.insert(id);
                untried.extend(waiting_for.remove(id).unwrap_or_default());
            }
        }
    }
    fn lists(&self, stage: Stage) -> Window {
        self.lists_any(&[stage])
    }

    /// The fault names the first of them that this campaign could have.
    fn lists_any(&self, stages: &[Stage]) -> Window {
        if self.sequence.stages.iter().any(|it| stages.contains(&it.stage)) {
            return Ok(self.months.clone());
        }
        let could_have =
            |stage: &&Stage| stage.row().is_some_and(|it| lacking(self.root, it.needs).is_none());
        Err(Never::NoStage(*stages.iter().find(could_have).unwrap_or(&stages[0])))
    }

    fn is_drawn(&self, deck: &Text) -> bool {
        let mut effects = self.triggers.iter().flat_map(|it| Effect::each_of(&it.then));
        effects.any(|it| matches!(it, Effect::Deal(from) | Effect::TurnUp(from) if from == deck))
    }

    fn firing(&self, trigger: &Trigger<Text>) -> Window {
        use Stage::*;
        self.lists_any(match trigger.on {
            _ if trigger.is_optional() => &[Move, WrittenOrders, CommandCards, Operations],
            Moment::SetOut => &[Marches, CommandCards],
            Moment::Step if self.root.marches.paced_cards || self.root.marches.dice.is_some() => {
                &[Marches, CommandCards]
            }
            Moment::Step => &[Marches, Move, Operations],
            Moment::Battle | Moment::Victory | Moment::Defeat => {
                &[Combats, Battles, FieldBattles, PitchedBattles]
            }
            Moment::Capture | Moment::Loss => &[Control, Conquest, Operations],
            Moment::Convoy => &[Convoys],
            Moment::BeforeStep => &[Marches],
            _ => &[History],
        })?;
        if Effect::each_of(&trigger.then).iter().any(|it| matches!(it, Effect::After(..))) {
            self.lists(History)?;
        }
        if let Some(card) = trigger.card.as_ref().filter(|card| !self.is_drawn(&card.deck)) {
            return Err(Never::Undrawn(card.deck.to_string()));
        }
        if trigger.on == Moment::Step && !self.marches_on {
            return Err(Never::NoSecondStep);
        }
        self.window(&trigger.when, true)
    }

    fn both(one: Range<Month>, other: Range<Month>, otherwise: Never) -> Window {
        let common = one.start.max(other.start)..one.end.min(other.end);
        if common.is_empty() { Err(otherwise) } else { Ok(common) }
    }

    /// When a condition might come out as `wanted`.
    fn window(&self, when: &When<Text>, wanted: bool) -> Window {
        let all = self.months.clone();
        let unless = |never: bool, why: Never| if never { Err(why) } else { Ok(all.clone()) };
        match (when, wanted) {
            (When::Always, false) => Err(Never::False),
            (When::Not(part), _) => self.window(part, !wanted),
            (When::For(_, part) | When::At(_, part), _) => self.window(part, wanted),
            (When::From(month), true) | (When::Before(month), false) => {
                Self::both(*month..all.end, all, Never::TooLate(*month))
            }
            (When::Before(month), true) | (When::From(month), false) => {
                Self::both(all.start..*month, all, Never::TooEarly(self.months.start))
            }
            (When::All(parts), true) | (When::Any(parts), false) => {
                parts.iter().try_fold(all, |so_far, part| {
                    Self::both(so_far, self.window(part, wanted)?, Never::DatesClash)
                })
            }
            (When::Any(parts), true) | (When::All(parts), false) => {
                let either = |one: Window, other: Window| match (one, other) {
                    (Ok(one), Ok(other)) => Ok(one.start.min(other.start)..one.end.max(other.end)),
                    (one, other) => other.or(one),
                };
                let each = parts.iter().map(|part| self.window(part, wanted));
                each.reduce(either).unwrap_or(Err(Never::EmptyList))
            }
            (When::Fired(id), true) => {
                unless(!self.live.contains(&***id), Never::Awaits(id.to_string()))
            }
            (When::Weather(_), true) => self.lists(Stage::Weather),
            (When::AtLeast(Amount::Turn, turn), true) => {
                unless(*turn > self.turns.into(), Never::TooFewTurns(self.turns))
            }
            (When::AtLeast(Amount::Gauge(id), level), _) => {
                let mut gauge = self.root.gauges.iter().filter(|it| it.id == *id);
                let never = gauge.any(|it| {
                    if wanted { *level > (*it.most).into() } else { *level <= it.least.into() }
                });
                let way = if wanted { "reaches" } else { "falls below" };
                unless(never, Never::Level { gauge: id.to_string(), way, level: *level })
            }
            _ => Ok(all),
        }
    }
}
