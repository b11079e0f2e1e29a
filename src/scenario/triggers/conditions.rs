//! The names within conditions and amounts.

use super::{ARMIES, Resolver};
use crate::model::{Amount, Arm, Bearer, Id, Text, Vicinity, When};
use crate::scenario::sequence::LOGISTICS;

impl Resolver<'_, '_> {
    pub(super) fn amount(&mut self, amount: &Amount<Text>) -> Amount<Id> {
        use Amount::*;
        use Bearer::{Corps, Power, Province};
        match amount {
            Gauge(id) => Gauge(self.gauge(id)),
            Turn => Turn,
            Number(number) => Number(*number),
            Points => self.about("Points", &[Power], Points),
            Holdings => self.about("Holdings", &[Power], Holdings),
            Army => self.about("Army", &[Power], Army),
            Losses => self.about("Losses", &[Power], Losses),
            Cards => self.about("Cards", &[Power], Cards),
            Strength => self.about("Strength", &[Corps], Strength),
            Crowd => self.about("Crowd", &[Province], Crowd),
            Worth => self.about("Worth", &[Province], Worth),
            Forage => self.about("Forage", &[Province], Forage),
            Spires => self.about("Spires", &[Province], Spires),
            Fortress => self.about("Fortress", &[Province], Fortress),
            Stores => self.of_stores("Stores", Stores),
            Units(arm) => {
                self.about("Units", &[Corps], ());
                Units(self.arm("Units", arm))
            }
            Troops(kind) => {
                self.about("Troops", &[Corps], ());
                self.kind_of_troops(kind);
                Troops(kind.clone())
            }
            Missing => {
                self.needs_units("Missing");
                self.about("Missing", &[Corps], Missing)
            }
            Casualties => {
                self.needs_road_armies("Casualties");
                self.requires(
                    "`Casualties`",
                    !self.has_unit,
                    "a whole corps; a unit has only `Missing`",
                );
                self.about("Casualties", &[Corps], Casualties)
            }
            Rank => {
                self.needs_road_armies("Rank");
                self.about("Rank", &[Power], Rank)
            }
            Rolled => {
                self.requires("`Rolled`", self.has_roll, "a `Roll` to lie within");
                Rolled
            }
            Percent(percent, of) => Percent(*percent, self.amount(of).into()),
            Sum(parts) => Sum(parts.iter().map(|part| self.amount(part)).collect()),
            Least(parts) => Least(parts.iter().map(|part| self.amount(part)).collect()),
            Less(one, other) => Less(self.amount(one).into(), self.amount(other).into()),
            Times(one, other) => Times(self.amount(one).into(), self.amount(other).into()),
            Over(one, other) => Over(self.amount(one).into(), self.amount(other).into()),
            For(power, part) => {
                self.power(power);
                For(power.clone(), self.within(Power, |it| it.amount(part)).into())
            }
            At(place, part) => {
                self.province(place);
                At(place.clone(), self.within(Province, |it| it.amount(part)).into())
            }
            Total(each) => Total(self.over_corps("Total", &[Power], each)),
            Ours(each) => Ours(self.over_corps("Ours", &[Power, Province], each)),
            Theirs(each) => Theirs(self.over_corps("Theirs", &[Power, Province], each)),
            Tally { of, when, each } => self.searching(|it| {
                it.about_each(*of, |it| Tally {
                    of: *of,
                    when: it.when(when).into(),
                    each: each.as_ref().map(|each| it.amount(each).into()),
                })
            }),
            Distance(vicinity) => Distance(self.vicinity("Distance", vicinity).into()),
            Leaving(part) => {
                self.of_step("Leaving", ());
                Leaving(self.amount(part).into())
            }
        }
    }

    /// An amount that is added up over some corps.
    fn over_corps(
        &mut self,
        word: &str,
        bearers: &[Bearer],
        each: &Amount<Text>,
    ) -> Box<Amount<Id>> {
        self.about(word, bearers, ());
        self.searching(|it| it.about_a_piece(|it| it.amount(each))).into()
    }

    fn kind_of_troops(&mut self, kind: &Text) {
        let known = self.lexicon.armies.troops.iter().chain(&self.lexicon.armies.ships);
        self.among("kind of troops", kind, known.map(|it| &***it));
    }

    pub(super) fn arm(&mut self, word: &str, arm: &Text) -> Text {
        self.needs_units(word);
        self.among("arm", arm, Arm::ALL.into_iter().map(Arm::word));
        arm.clone()
    }

    pub(super) fn vicinity(&mut self, word: &str, written: &Vicinity<Text>) -> Vicinity<Id> {
        self.about(word, &[Bearer::Power, Bearer::Province], ());
        let when = self.searching(|it| it.when(&written.when));
        Vicinity { within: written.within, by_way: written.by_way, when }
    }

    /// A word about a step.
    pub(super) fn of_step<T>(&mut self, word: &str, resolved: T) -> T {
        let lacking = "a step: a ban on one, `on: SetOut`, or `of: Roads` in `Each` or `Pick`";
        self.requires(&format!("`{word}`"), self.has_step, lacking);
        resolved
    }

    /// A word about one unit.
    pub(super) fn of_unit<T>(&mut self, word: &str, resolved: T) -> T {
        self.requires(
            &format!("`{word}`"),
            self.has_unit,
            "a unit: `of: Units` in `Each` or `Pick`",
        );
        resolved
    }

    /// A word that only armies in units or blocks have.
    pub(super) fn on_roads<T>(&mut self, word: &str, bearers: &[Bearer], resolved: T) -> T {
        self.needs_road_armies(word);
        self.about(word, bearers, resolved)
    }

    /// A word that needs to be about these.
    pub(super) fn about<T>(&mut self, word: &str, bearers: &[Bearer], resolved: T) -> T {
        self.needs(&format!("`{word}`"), bearers);
        resolved
    }

    /// The same, for one about troops.
    pub(super) fn of_troops<T>(&mut self, word: &str, bearers: &[Bearer], resolved: T) -> T {
        self.requires(&format!("`{word}`"), !self.root.is_linked(), ARMIES);
        self.about(word, bearers, resolved)
    }

    /// The same, for one about a power's logistics points in a province.
    pub(super) fn of_stores<T>(&mut self, word: &str, resolved: T) -> T {
        self.requires(&format!("`{word}`"), self.lexicon.armies.has_logistics, LOGISTICS);
        self.about(word, &[Bearer::Power, Bearer::Province], resolved)
    }

    pub(super) fn when(&mut self, when: &When<Text>) -> When<Id> {
        use Bearer::{Corps, Power, Province};
        match when {
            When::Always => When::Always,
            When::From(month) => When::From(*month),
            When::Before(month) => When::Before(*month),
            When::All(parts) => When::All(parts.iter().map(|part| self.when(part)).collect()),
            When::Any(parts) => When::Any(parts.iter().map(|part| self.when(part)).collect()),
            When::Not(part) => When::Not(Box::new(self.when(part))),
            When::Fired(it) => When::Fired(self.triggers.find(self.checker, it).unwrap_or(Id(0))),
            When::Chosen(it) => When::Chosen(self.options.find(self.checker, it).unwrap_or(Id(0))),
            When::Serving(it) => When::Serving(self.leader(it)),
            When::Removed(it) => When::Removed(self.leader(it)),
            When::Dead(it) => When::Dead(self.leader(it)),
            When::Victories(it, least) => When::Victories(self.leader(it), *least),
            When::Exiled(it, least) => When::Exiled(self.leader(it), *least),
            When::Posted(it) => When::Posted(self.leader(it)),
            When::Vacant(it) => When::Vacant(self.post(it)),
            When::Setback(it) => When::Setback(self.post(it)),
            When::Dominant(it) => When::Dominant(self.power(it)),
            When::FreeState(it) => When::FreeState(self.nation(it)),
            When::Invaded(it) => When::Invaded(self.find(&self.land.regions, it)),
            When::AtLeast(amount, least) => When::AtLeast(self.amount(amount), *least),
            When::Holds(power, at) => When::Holds(self.power(power), self.province(at)),
            When::Weather(name) => {
                let kinds = &self.lexicon.armies.weather;
                if self.requires("`Weather`", !kinds.is_empty(), "`blocks` or `tables`") {
                    self.among("weather", name, kinds.iter().map(|it| &***it));
                }
                When::Weather(name.clone())
            }
            When::Of(power) => {
                let resolved = When::Of(self.power(power));
                self.about("Of", &[Power], resolved)
            }
            When::In(places) => {
                let resolved = When::In(places.iter().map(|it| self.province(it)).collect());
                self.about("In", &[Province], resolved)
            }
            When::On(terrain) => self.about("On", &[Province], When::On(*terrain)),
            When::Friendly => self.about("Friendly", &[Power, Province], When::Friendly),
            When::Has(kind) => {
                self.kind_of_troops(kind);
                self.of_troops("Has", &[Corps], When::Has(kind.clone()))
            }
            When::Marched => self.of_troops("Marched", &[Corps], When::Marched),
            When::Forced => self.of_troops("Forced", &[Corps], When::Forced),
            When::Supplied(steps) => self.of_stores("Supplied", When::Supplied(*steps)),
            When::For(it, part) => {
                When::For(self.power(it), self.within(Power, |it| it.when(part)).into())
            }
            When::At(it, part) => {
                When::At(self.province(it), self.within(Province, |it| it.when(part)).into())
            }
            When::With(piece, part) => {
                let piece = self.find(&self.lexicon.pieces, piece);
                When::With(piece, self.about_a_piece(|it| it.when(part)).into())
            }
            When::Holder(part) => {
                let part = self.within(Power, |it| it.when(part));
                self.about("Holder", &[Province], When::Holder(part.into()))
            }
            When::Leaving(part) => {
                let part = self.when(part);
                self.of_step("Leaving", When::Leaving(part.into()))
            }
            When::Corps(least, part) => {
                let part = self.searching(|it| it.about_a_piece(|it| it.when(part)));
                When::Corps(*least, part.into())
            }
            When::Near(vicinity) => When::Near(self.vicinity("Near", vicinity).into()),
            When::Is(tag) => {
                let resolved = When::Is(self.tag(tag));
                self.about("Is", &[Corps], resolved)
            }
            When::Stance(id) => {
                self.among("stance", id, self.root.marches.stances.iter().map(|row| &**row.id));
                self.about("Stance", &[Corps], When::Stance(id.clone()))
            }
            When::Fought => self.of_troops("Fought", &[Corps], When::Fought),
            When::Won => self.of_troops("Won", &[Corps], When::Won),
            When::Home => self.about("Home", &[Power, Province], When::Home),
            When::Depot => self.of_stores("Depot", When::Depot),
            When::Enemy => self.about("Enemy", &[Power, Province], When::Enemy),
            When::AcrossRiver => self.of_step("AcrossRiver", When::AcrossRiver),
            When::ByWay(id) => {
                let links = self.land.facts.values().flat_map(|province| &province.links);
                self.among("way", id, links.filter_map(|link| Some(&*link.way.as_ref()?.id)));
                self.of_step("ByWay", When::ByWay(id.clone()))
            }
            When::Relation(relation) => self.about("Relation", &[Power], When::Relation(*relation)),
            When::InPlay(card) => When::InPlay(self.lasting_card(card)),
            When::Here(part) => {
                let part = self.searching(|it| it.about_a_piece(|it| it.when(part)));
                self.about("Here", &[Province], When::Here(part.into()))
            }
            When::Graded(id) => {
                self.needs_units("Graded");
                self.among("grade", id, self.lexicon.armies.grades.iter().map(|it| &***it));
                self.about("Graded", &[Corps], When::Graded(id.clone()))
            }
            When::Inside => self.of_troops("Inside", &[Corps], When::Inside),
            When::Besieged => self.of_troops("Besieged", &[Province], When::Besieged),
            When::Closed => self.of_step("Closed", When::Closed),
            When::BySea => self.of_step("BySea", When::BySea),
            When::Defending => {
                self.requires("`Defending`", self.has_battle, "a battle: put it in `in_battle`");
                When::Defending
            }
        }
    }
}
