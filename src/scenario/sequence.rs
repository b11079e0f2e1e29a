//! Checks the sequence of play and flattens it for the stage stack.

use super::ROOT_FILE;
use super::cast::Cast;
use super::checker::Checker;
use super::opening::Position;
use super::schema::{ScenarioFile, StageEntry};
use crate::model::*;

const MOST_STAGES: usize = 500;

pub(super) fn list(
    checker: &mut Checker,
    root: &ScenarioFile,
    cast: &Cast,
    position: &mut Position,
) -> (Pace, Sequence) {
    let written = checker.field(ROOT_FILE, "sequence");
    let mut lister = Lister {
        checker,
        cast,
        stages: Vec::new(),
        places: Vec::new(),
        at: written,
        in_turn: false,
    };
    lister.group(Terms::None, &root.sequence, &written);
    let Lister { stages, places, .. } = lister;
    let has_sea = root.land.as_ref().is_some_and(|land| land.sea.is_some());
    let has_politics = root.land.as_ref().is_some_and(|land| land.politics.is_some());
    for (stage, place) in stages.iter().map(|listed| listed.stage).zip(&places) {
        let needs = match stage {
            Stage::Group
            | Stage::Advance
            | Stage::Score
            | Stage::Holdings
            | Stage::Victory
            | Stage::History => {
                continue;
            }
            Stage::Control => root
                .tables
                .as_ref()
                .or(root.blocks.as_ref())
                .is_none()
                .then_some("`forces`, with `tables` or `blocks`"),
            Stage::Winter
            | Stage::Production
            | Stage::Irregulars
            | Stage::Provision
            | Stage::Operations
            | Stage::PitchedBattles
            | Stage::TrivialCombats
            | Stage::Average => root.regimes.is_none().then_some("`regimes` and `forces`"),
            Stage::WrittenOrders
            | Stage::Weather
            | Stage::Convoys
            | Stage::Marches
            | Stage::Combats
            | Stage::Recruiting => root.blocks.is_none().then_some("`blocks` and `forces`"),
            Stage::LinkedBattle => {
                (!root.is_linked()).then_some("`tactics`, and no armies on the map")
            }
            Stage::CommandCards | Stage::Battles => {
                root.tables.is_none().then_some("`tables` and `forces`")
            }
            Stage::NavalMove | Stage::Dockyards | Stage::Risings => {
                (!has_sea).then_some("`sea` within `land`")
            }
            Stage::Politics
            | Stage::Trade
            | Stage::Loans
            | Stage::Ceding
            | Stage::NewStates
            | Stage::Dominance
            | Stage::Patrons => (!has_politics).then_some("`politics` within `land`"),
            _ => root.land.is_none().then_some("`land`"),
        };
        needs
            .into_iter()
            .for_each(|files| checker.fault(place, format!("`{stage:?}` needs {files}")));
    }
    checker.count("stages in the sequence", &written, stages.len() - 1, 0..=MOST_STAGES);

    let lacks = |wanted| stages.iter().all(|listed| listed.stage != wanted);
    for (stage, needs, why) in [
        (Stage::CommandCards, Stage::Battles, "`Battles`, or armies that meet would never fight"),
        (Stage::CommandCards, Stage::Advance, "`Advance`, or no piece could move a second time"),
        (Stage::Move, Stage::FieldBattles, "`FieldBattles`, or armies that meet would never fight"),
        (
            Stage::WrittenOrders,
            Stage::Marches,
            "`Marches`, or the orders would never be carried out",
        ),
        (Stage::Marches, Stage::Combats, "`Combats`, or armies that meet would never fight"),
        (Stage::Marches, Stage::Advance, "`Advance`, or one march could not be told from the next"),
        (Stage::Operations, Stage::Provision, "`Provision`, or no piece could move a second time"),
        (
            Stage::Operations,
            Stage::PitchedBattles,
            "`PitchedBattles`, or attacks would never be made",
        ),
        (
            Stage::Operations,
            Stage::TrivialCombats,
            "`TrivialCombats`, or attacks would never be made",
        ),
        (Stage::Average, Stage::Holdings, "`Holdings`, or there would be no points to average"),
        (Stage::Trade, Stage::Taxes, "`Taxes`, which open each page of the ledger"),
        (Stage::Move, Stage::Advance, "`Advance`, or no piece could move a second time"),
        (Stage::NavalMove, Stage::Advance, "`Advance`, or no piece could move a second time"),
    ] {
        if !lacks(stage) && lacks(needs) {
            checker.fault(&written, format!("a sequence with `{stage:?}` needs {why}"));
        }
    }
    let first = |wanted| stages.iter().position(|listed| listed.stage == wanted);
    if let Some((convoys, marches)) = first(Stage::Convoys).zip(first(Stage::Marches))
        && convoys > marches
        && stages[marches..convoys].iter().all(|listed| listed.stage != Stage::WrittenOrders)
    {
        checker.fault(
            &places[convoys],
            "`Convoys` must come before `Marches`, which uses the orders up",
        );
    }
    if root.is_linked() && lacks(Stage::LinkedBattle) {
        checker.fault(&written, "the sequence needs `LinkedBattle`, or no battle would be fought");
    }
    if has_sea && !lacks(Stage::Builds) && lacks(Stage::Dockyards) {
        checker
            .fault(&written, "with `sea`, `Builds` needs `Dockyards`, or no ship would be built");
    }
    if !root.victory.is_empty() && lacks(Stage::Victory) {
        checker.fault(&written, "the sequence needs `Victory`, or its goals are never tested");
    }
    let paces = stages.iter().filter_map(|listed| match listed.terms {
        Terms::Span(Span::Hours(_) | Span::Days(_)) => Some(Pace::Days),
        _ if listed.stage == Stage::LinkedBattle => Some(Pace::Days),
        Terms::Span(Span::Months(_)) => Some(Pace::Months),
        Terms::Span(Span::Season) => Some(Pace::Seasons),
        _ => None,
    });
    let pace = paces.min().unwrap_or(Pace::Months);
    let sequence = Sequence { stages: stages.into() };
    position.set(sequence.clone());
    (pace, sequence)
}

struct Lister<'a, 'c> {
    checker: &'a mut Checker<'c>,
    cast: &'a Cast,
    stages: Vec<Listed>,
    /// The list at hand is within `EachPower`.
    in_turn: bool,
    /// Where each stage was written, and the one at hand.
    places: Vec<At<()>>,
    at: At<()>,
}

impl Lister<'_, '_> {
    fn add(&mut self, stage: Stage, terms: Terms) -> Listing {
        self.stages.push(Listed { stage, terms, children: Vec::new() });
        self.places.push(self.at);
        Listing((self.stages.len() - 1) as u16)
    }

    fn group<T>(&mut self, terms: Terms, entries: &[At<StageEntry>], near: &At<T>) -> Listing {
        self.checker.count("stages in a list", near, entries.len(), 1..=100);
        let (place, listing) = (self.stages.len(), self.add(Stage::Group, terms));
        self.stages[place].children = entries.iter().map(|entry| self.entry(entry)).collect();
        listing
    }

    fn turns(&mut self, terms: Terms, entries: &[At<StageEntry>], near: &Text) -> Listing {
        let before = std::mem::replace(&mut self.in_turn, true);
        let listing = self.group(terms, entries, near);
        self.in_turn = before;
        listing
    }

    /// A stage that one power takes.
    fn own(&mut self, stage: Stage) -> Listing {
        if !self.in_turn {
            let cause = "is taken by one power, so it belongs within `EachPower`";
            self.checker.fault(&self.at, format!("`{stage:?}` {cause}"));
        }
        self.add(stage, Terms::None)
    }

    fn entry(&mut self, entry: &At<StageEntry>) -> Listing {
        self.at = entry.with(());
        match &**entry {
            StageEntry::Repeat { times, stages } => {
                self.checker.within("`times`", times, 1..=100);
                self.group(Terms::Times(**times), stages, times)
            }
            StageEntry::EachPower { order, chooser, yields, stages } => {
                let near = order.first().cloned().unwrap_or_default();
                self.checker.count("powers in `order`", &near, order.len(), 1..=100);
                let powers = chooser.iter().chain(order);
                let powers: Vec<_> =
                    powers.filter_map(|power| self.cast.powers.find(self.checker, power)).collect();
                if chooser.is_none() {
                    return self.turns(Terms::Powers(powers), stages, &near);
                }
                let (both, terms) = (
                    self.add(Stage::Group, Terms::None),
                    Terms::PowersByChoice { powers, yields: *yields },
                );
                self.stages[usize::from(both.0)].children = vec![
                    self.add(Stage::Precedence, terms.clone()),
                    self.turns(terms, stages, &near),
                ];
                both
            }
            StageEntry::InMonths { months, stages } => {
                months.iter().for_each(|month| self.checker.within("a month", month, 1..=12));
                self.checker.count("months", entry, months.len(), 1..=12);
                let near = months.first().copied().unwrap_or_default();
                self.group(
                    Terms::Months(months.iter().map(|month| **month).collect()),
                    stages,
                    &near,
                )
            }
            StageEntry::FirstTurn(stages) => self.group(Terms::FirstTurn, stages, entry),
            StageEntry::SetUp => self.own(Stage::SetUp),
            StageEntry::Reinforce => self.own(Stage::Reinforce),
            StageEntry::Move => self.own(Stage::Move),
            StageEntry::NavalMove => self.own(Stage::NavalMove),
            StageEntry::Dockyards => self.add(Stage::Dockyards, Terms::None),
            StageEntry::Risings => self.add(Stage::Risings, Terms::None),
            StageEntry::Politics => self.add(Stage::Politics, Terms::None),
            StageEntry::Trade => self.add(Stage::Trade, Terms::None),
            StageEntry::Loans => self.add(Stage::Loans, Terms::None),
            StageEntry::Ceding => self.add(Stage::Ceding, Terms::None),
            StageEntry::NewStates => self.add(Stage::NewStates, Terms::None),
            StageEntry::Dominance => self.add(Stage::Dominance, Terms::None),
            StageEntry::Levies => self.add(Stage::Levies, Terms::None),
            StageEntry::Patrons => self.add(Stage::Patrons, Terms::None),
            StageEntry::Supply => self.own(Stage::Supply),
            StageEntry::FieldBattles => self.own(Stage::FieldBattles),
            StageEntry::Sieges => self.own(Stage::Sieges),
            StageEntry::Builds => self.own(Stage::Builds),
            StageEntry::History => self.add(Stage::History, Terms::None),
            StageEntry::Conquest => self.add(Stage::Conquest, Terms::None),
            StageEntry::Prestige => self.add(Stage::Prestige, Terms::None),
            StageEntry::Taxes => self.add(Stage::Taxes, Terms::None),
            StageEntry::Upkeep => self.add(Stage::Upkeep, Terms::None),
            StageEntry::Drift => self.add(Stage::Drift, Terms::None),
            StageEntry::Advance(span) => self.add(Stage::Advance, Terms::Span(*span)),
            StageEntry::CommandCards => self.add(Stage::CommandCards, Terms::None),
            StageEntry::WrittenOrders => self.add(Stage::WrittenOrders, Terms::None),
            StageEntry::Convoys => self.add(Stage::Convoys, Terms::None),
            StageEntry::Marches => self.add(Stage::Marches, Terms::None),
            StageEntry::Combats => self.add(Stage::Combats, Terms::None),
            StageEntry::Recruiting => self.add(Stage::Recruiting, Terms::None),
            StageEntry::Weather => self.add(Stage::Weather, Terms::None),
            StageEntry::Holdings => self.add(Stage::Holdings, Terms::None),
            StageEntry::LinkedBattle => self.add(Stage::LinkedBattle, Terms::None),
            StageEntry::Winter => self.add(Stage::Winter, Terms::None),
            StageEntry::Average => self.add(Stage::Average, Terms::None),
            StageEntry::Production => self.own(Stage::Production),
            StageEntry::Irregulars => self.own(Stage::Irregulars),
            StageEntry::Provision => self.own(Stage::Provision),
            StageEntry::Operations => self.own(Stage::Operations),
            StageEntry::PitchedBattles => self.own(Stage::PitchedBattles),
            StageEntry::TrivialCombats => self.own(Stage::TrivialCombats),
            StageEntry::Battles => self.add(Stage::Battles, Terms::None),
            StageEntry::Control => self.add(Stage::Control, Terms::None),
            StageEntry::Score => self.add(Stage::Score, Terms::None),
            StageEntry::Victory => self.add(Stage::Victory, Terms::None),
        }
    }
}
