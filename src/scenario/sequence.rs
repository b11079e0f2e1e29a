//! Checks the sequence of play and flattens it for the stage stack.

use super::ROOT_FILE;
use super::cast::KnownIds;
use super::checker::Checker;
use super::opening::Position;
use super::schema::ScenarioFile;
use crate::model::{
    At, Listed, Listing, Need, Pace, Sequence, Span, Stage, StageEntry, TakenBy, Terms, Text,
};

const MOST_STAGES: usize = 500;
pub(super) const LOGISTICS: &str = "`blocks`, or `tables` that have `logistics`";

pub(super) fn list(
    checker: &mut Checker,
    (root, lacks_logistics): (&ScenarioFile, bool),
    cast: &KnownIds,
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
    for (stage, place) in stages.iter().map(|listed| listed.stage).zip(&places) {
        let need = match stage {
            Stage::Precedence => Need::Factors,
            _ => stage.row().map_or(Need::Nothing, |row| row.needs),
        };
        let logistics = (need == Need::Logistics && lacks_logistics).then_some(LOGISTICS);
        if let Some(files) = lacking(root, need).or(logistics) {
            checker.fault(place, format!("`{stage:?}` needs {files}"));
        }
    }
    checker.count("stages in the sequence", &written, stages.len() - 1, 0..=MOST_STAGES);

    let lacks =
        |wanted| stages.iter().all(|listed| listed.stage.usual_name() != Stage::usual_name(wanted));
    let writes_for_convoys = !lacks(Stage::Convoys) && !lacks(Stage::CommandCards);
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
        (Stage::Guns, Stage::Battles, "`Battles`, or there would be no guns to march to"),
        (Stage::Average, Stage::Holdings, "`Holdings`, or there would be no points to average"),
        (Stage::Trade, Stage::Taxes, "`Taxes`, which open each page of the ledger"),
        (Stage::Move, Stage::Advance, "`Advance`, or no piece could move a second time"),
        (Stage::NavalMove, Stage::Advance, "`Advance`, or no piece could move a second time"),
    ] {
        if !lacks(stage) && lacks(needs) && !(stage == Stage::WrittenOrders && writes_for_convoys) {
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
    let has_sea = lacking(root, Need::Fleets).is_none();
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

/// What a scenario would have to add, to meet a need.
pub(super) fn lacking(root: &ScenarioFile, need: Need) -> Option<&'static str> {
    let land = root.land.as_ref();
    let has_road_armies = root.tables.is_some() || root.blocks.is_some();
    let (is_met, files) = match need {
        Need::Nothing => return None,
        Need::RoadArmies => (has_road_armies, "`forces`, with `tables` or `blocks`"),
        Need::Logistics => (has_road_armies, LOGISTICS),
        Need::Blocks => (root.blocks.is_some(), "`blocks` and `forces`"),
        Need::Factors => (land.is_some(), "`land`"),
        Need::Regimes => (root.regimes.is_some(), "`regimes` and `forces`"),
        Need::Fleets => (land.is_some_and(|land| land.sea.is_some()), "`sea` within `land`"),
        Need::Politics => {
            (land.is_some_and(|land| land.politics.is_some()), "`politics` within `land`")
        }
        Need::LinkedBattles => (root.is_linked(), "`tactics`, and no armies on the map"),
    };
    (!is_met).then_some(files)
}

struct Lister<'a, 'c> {
    checker: &'a mut Checker<'c>,
    cast: &'a KnownIds,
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
        let place = self.stages.len();
        let listing = self.add(Stage::Group, terms);
        self.stages[place].children = entries.iter().map(|entry| self.entry(entry)).collect();
        listing
    }

    fn turns(&mut self, terms: Terms, entries: &[At<StageEntry>], near: &Text) -> Listing {
        let before = std::mem::replace(&mut self.in_turn, true);
        let listing = self.group(terms, entries, near);
        self.in_turn = before;
        listing
    }

    /// A stage that is listed by its name alone.
    fn named(&mut self, stage: Stage) -> Listing {
        let is_one_powers = stage.row().is_some_and(|row| row.taken_by == TakenBy::EachPower);
        if is_one_powers && !self.in_turn {
            let cause = "is taken by one power, so it belongs within `EachPower`";
            self.checker.fault(&self.at, format!("`{stage:?}` {cause}"));
        }
        self.add(stage, Terms::None)
    }

    fn entry(&mut self, entry: &At<StageEntry>) -> Listing {
        self.at = entry.with(());
        match &**entry {
            StageEntry::Repeat { times, stages } => {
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
                let both = self.add(Stage::Group, Terms::None);
                let terms = Terms::PowersByChoice { powers, yields: *yields };
                self.stages[usize::from(both.0)].children = vec![
                    self.add(Stage::Precedence, terms.clone()),
                    self.turns(terms, stages, &near),
                ];
                both
            }
            StageEntry::InMonths { months, stages } => {
                self.checker.count("months", entry, months.len(), 1..=12);
                let near = months.first().copied().unwrap_or_default();
                self.group(
                    Terms::Months(months.iter().map(|month| **month).collect()),
                    stages,
                    &near,
                )
            }
            StageEntry::FirstTurn(stages) => self.group(Terms::FirstTurn, stages, entry),
            StageEntry::Advance(span) => self.add(Stage::Advance, Terms::Span(*span)),
            named => self.named(named.stage().expect("every other entry is one word")),
        }
    }
}
