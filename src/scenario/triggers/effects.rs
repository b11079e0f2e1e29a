//! The names within effects.

use super::Resolver;
use crate::model::{
    ANY_TOTAL, Among, Amount, Bearer, Effect, Id, Influence, Moment, Text, TroopType,
};
use crate::scenario::powers::states::check_troops;

const MOST_ANSWERS: usize = 12;

impl Resolver<'_, '_> {
    pub(super) fn effects(&mut self, effects: &[Effect<Text>]) -> Vec<Effect<Id>> {
        effects.iter().map(|effect| self.effect(effect)).collect()
    }

    fn class(&mut self, nation: &Text, class: &Text) -> Text {
        let nation = self.cast.nations.get(nation);
        if let Some(known) = nation.and_then(|nation| self.lexicon.classes.get(&nation)) {
            self.among("class of corps", class, known.iter().map(|it| &**it));
        }
        class.clone()
    }

    /// With no `nation`, it might be any.
    fn muster_once(&mut self, nation: &Text, class: &Text) {
        let is_same = |(before, its): &(Text, Text)| {
            its == class && (before == nation || before.is_empty() || nation.is_empty())
        };
        if self.mustered.iter().any(is_same) {
            self.checker.fault(class, "this trigger has mustered every corps of the class already");
        }
        self.mustered.push((nation.clone(), class.clone()));
    }

    pub(super) fn influence(&mut self, written: &Influence<Text>) -> Influence<Id> {
        self.checker.name(&written.name);
        let per = written.per.as_ref().map(|it| self.amount(it));
        Influence {
            name: written.name.clone(),
            by: written.by,
            per,
            when: self.when(&written.when),
        }
    }

    fn of_road(&mut self, word: &str, effect: Effect<Id>) -> Effect<Id> {
        self.needs_road_armies(word);
        self.of_step(word, effect)
    }

    fn effect(&mut self, effect: &Effect<Text>) -> Effect<Id> {
        use Bearer::{Corps, Power, Province};
        match effect {
            Effect::End => Effect::End,
            Effect::Kill(it) => Effect::Kill(self.leader(it)),
            Effect::Remove(it) => Effect::Remove(self.leader(it)),
            Effect::Wound(it, hits) => Effect::Wound(self.leader(it), *hits),
            Effect::Learn(it, corps) => Effect::Learn(self.leader(it), *corps),
            Effect::Appoint { post, leader } => {
                Effect::Appoint { post: self.post(post), leader: self.leader(leader) }
            }
            Effect::Vacate(post) => Effect::Vacate(self.post(post)),
            Effect::Draw { post, from } => {
                self.checker.count("leaders to draw from", post, from.len(), 1..=100);
                Effect::Draw {
                    post: self.post(post),
                    from: from.iter().map(|it| self.leader(it)).collect(),
                }
            }
            Effect::Roll { dice, sides, modifiers, less_setback, at_most, then, otherwise } => {
                if *at_most == ANY_TOTAL && !otherwise.is_empty() {
                    self.checker.fault(&self.near, "a `Roll` with `otherwise` needs `at_most`");
                }
                Effect::Roll {
                    dice: *dice,
                    sides: *sides,
                    modifiers: modifiers.iter().map(|it| self.influence(it)).collect(),
                    less_setback: less_setback.as_ref().map(|post| self.post(post)),
                    at_most: *at_most,
                    then: self.with_roll(true, |it| it.effects(then)),
                    otherwise: self.with_roll(true, |it| it.effects(otherwise)),
                }
            }
            Effect::Resize { nation, class, room, shift } => {
                check_troops(self.checker, &class.with(*room));
                Effect::Resize {
                    nation: self.nation(nation),
                    class: self.class(nation, class),
                    room: *room,
                    shift: *shift,
                }
            }
            Effect::Reinforce { nation, troops, corps } => {
                check_troops(self.checker, &nation.with(*troops));
                Effect::Reinforce { nation: self.nation(nation), troops: *troops, corps: *corps }
            }
            Effect::Muster { nation, class, at } => {
                self.muster_once(nation, class);
                Effect::Muster {
                    nation: self.nation(nation),
                    class: self.class(nation, class),
                    at: self.province(at),
                }
            }
            Effect::Launch { at, troops } => {
                check_troops(self.checker, &at.with(*troops));
                if troops.is_empty() || !troops.is_all(TroopType::floats) {
                    self.checker.fault(at, "only ships or hulks can be launched");
                }
                if self.root.land.is_none() || (troops.ship.0 > 0 && !self.lexicon.has_sea) {
                    self.checker.fault(at, "ships need `sea` within `land`");
                }
                Effect::Launch { at: self.province(at), troops: *troops }
            }
            Effect::Tell(text) => Effect::Tell(self.text(text)),
            Effect::Add { gauge, by, per } => Effect::Add {
                gauge: self.gauge(gauge),
                by: *by,
                per: per.as_ref().map(|it| self.amount(it)),
            },
            Effect::Set(gauge, to) => Effect::Set(self.gauge(gauge), *to),
            Effect::Halt => {
                if !matches!(self.moment, Moment::Step | Moment::SetOut | Moment::BeforeStep) {
                    self.checker.fault(
                        &self.near,
                        "`Halt` ends a march, so it needs `on: Step` or `SetOut`",
                    );
                }
                Effect::Halt
            }
            Effect::Lose(count) => self.of_troops("Lose", &[Corps], Effect::Lose(*count)),
            Effect::Award(points) => self.about("Award", &[Power], Effect::Award(*points)),
            Effect::Raise(kind) => {
                let (what, known) = &self.lexicon.armies.recruits;
                self.among(what, kind, known.iter().map(|it| &***it));
                if self.root.land.is_some() {
                    self.muster_once(&Text::default(), kind);
                }
                self.raised.push(kind.clone());
                self.of_troops("Raise", &[Power, Province], Effect::Raise(kind.clone()))
            }
            Effect::Stock(by) => self.of_stores("Stock", Effect::Stock(*by)),
            Effect::Take => self.on_roads("Take", &[Power, Province], Effect::Take),
            Effect::If { when, then, otherwise } => Effect::If {
                when: self.when(when),
                then: self.effects(then),
                otherwise: self.effects(otherwise),
            },
            Effect::For(it, then) => {
                Effect::For(self.power(it), self.within(Power, |it| it.effects(then)))
            }
            Effect::At(it, then) => {
                Effect::At(self.province(it), self.within(Province, |it| it.effects(then)))
            }
            Effect::With(piece, then) => {
                let piece = self.find(&self.lexicon.pieces, piece);
                Effect::With(piece, self.about_a_piece(|it| it.effects(then)))
            }
            Effect::Holder(then) => {
                let then = self.within(Power, |it| it.effects(then));
                self.about("Holder", &[Province], Effect::Holder(then))
            }
            Effect::Nearest(vicinity, then) => {
                Effect::Nearest(self.vicinity("Nearest", vicinity), self.effects(then))
            }
            Effect::OneOf(lists) => {
                self.checker.count("lists in `OneOf`", &self.near, lists.len(), 1..=100);
                Effect::OneOf(lists.iter().map(|then| self.effects(then)).collect())
            }
            Effect::Ask(question, answers) => {
                self.checker.count("answers", question, answers.len(), 1..=MOST_ANSWERS);
                let answer = |(label, then): &(Text, Vec<_>)| {
                    self.checker.name(label);
                    (self.text(label), self.effects(then))
                };
                let answers = answers.iter().map(answer).collect();
                let resolved = Effect::Ask(self.text(question), answers);
                self.about("Ask", &[Power], resolved)
            }
            Effect::Pick { of, ask, when, then } => {
                ask.iter().for_each(|_| self.about("Pick", &[Power], ()));
                let ask = ask.as_ref().map(|question| self.text(question));
                self.about_each(*of, |it| Effect::Pick {
                    of: *of,
                    ask,
                    when: it.searching(|it| it.when(when)),
                    then: it.effects(then),
                })
            }
            Effect::Each { of, when, then } => {
                if self.is_repeated
                    && !matches!(of, Among::Present | Among::Units | Among::Fallen | Among::Roads)
                {
                    let cause = "an `Each` within another can only be of `Present`, `Units`, `Fallen` or `Roads`";
                    self.checker.fault(&self.near, cause);
                }
                let outer = std::mem::replace(&mut self.is_repeated, true);
                let read = |it: &mut Self| Effect::Each {
                    of: *of,
                    when: it.when(when),
                    then: it.effects(then),
                };
                let resolved = self.searching(|it| it.about_each(*of, read));
                self.is_repeated = outer;
                resolved
            }
            Effect::Deal(deck) => {
                let resolved = Effect::Deal(self.deck(deck));
                self.about("Deal", &[Power], resolved)
            }
            Effect::TurnUp(deck) => {
                if self.is_card {
                    self.checker
                        .fault(deck, "a card cannot turn up another, as that might never end");
                }
                Effect::TurnUp(self.deck(deck))
            }
            Effect::Tag(tag) => {
                self.checker.ids("tag", [tag]);
                self.about("Tag", &[Corps], Effect::Tag(tag.clone()))
            }
            Effect::TagFor(tag, turns) => {
                self.checker.ids("tag", [tag]);
                self.about("TagFor", &[Corps], Effect::TagFor(tag.clone(), *turns))
            }
            Effect::Untag(tag) => {
                let resolved = Effect::Untag(self.tag(tag));
                self.about("Untag", &[Corps], resolved)
            }
            Effect::Replace(amount) => {
                self.needs_road_armies("Replace");
                if matches!(amount, Amount::Number(..=0)) {
                    self.checker.fault(&self.near, "`Replace` only adds troops; use `Lose`");
                }
                let resolved = Effect::Replace(self.amount(amount));
                self.about("Replace", &[Corps], resolved)
            }
            Effect::Detach(arm, then) => {
                let resolved = Effect::Detach(
                    self.arm("Detach", arm),
                    self.with_unit(false, |it| it.effects(then)),
                );
                self.about("Detach", &[Corps], resolved)
            }
            Effect::Disband => self.on_roads("Disband", &[Corps], Effect::Disband),
            Effect::Depot => self.of_stores("Depot", Effect::Depot),
            Effect::Treaty(relation) => {
                self.needs_road_armies("Treaty");
                if self.scope.iter().filter(|it| **it == Power).count() < 2 {
                    let cause = "`Treaty` needs two powers; put it within `For` or `Holder`";
                    self.checker.fault(&self.near, cause);
                }
                Effect::Treaty(*relation)
            }
            Effect::Per(amount, effect) => {
                if effect.times(1).is_none() {
                    let cause =
                        "`Per` multiplies only `Lose`, `Award`, `Stock`, `Set` and `TagFor`";
                    self.checker.fault(&self.near, cause);
                }
                Effect::Per(self.amount(amount), self.effect(effect).into())
            }
            Effect::After(turns, then) => Effect::After(*turns, self.effects(then)),
            Effect::Go => self.on_roads("Go", &[Corps, Province], Effect::Go),
            Effect::Regrade(by) => {
                self.needs_units("Regrade");
                self.about("Regrade", &[Corps], Effect::Regrade(*by))
            }
            Effect::Merge => {
                self.needs_units("Merge");
                self.about("Merge", &[Corps], Effect::Merge)
            }
            Effect::Split(then) => {
                let resolved = Effect::Split(self.with_unit(false, |it| it.effects(then)));
                self.of_unit("Split", resolved)
            }
            Effect::Join(command) => {
                self.needs_units("Join");
                let resolved = Effect::Join(self.find(&self.lexicon.pieces, command));
                self.about("Join", &[Corps], resolved)
            }
            Effect::Transfer(question) => {
                self.needs_units("Transfer");
                let resolved = Effect::Transfer(self.text(question));
                self.about("Transfer", &[Corps], resolved)
            }
            Effect::Give => {
                self.needs_units("Give");
                self.about("Give", &[Corps, Power], Effect::Give)
            }
            Effect::Shelter => self.on_roads("Shelter", &[Corps], Effect::Shelter),
            Effect::Sally => self.on_roads("Sally", &[Corps], Effect::Sally),
            Effect::Close => self.of_road("Close", Effect::Close),
            Effect::Open => self.of_road("Open", Effect::Open),
            Effect::Bridge => self.of_road("Bridge", Effect::Bridge),
            Effect::Reveal => self.of_troops("Reveal", &[Corps], Effect::Reveal),
            Effect::Enlist { name, arm, figures, grade, ace, tags } => {
                self.checker.ids("tag", tags);
                self.needs_units("Enlist");
                self.checker.name(name);
                self.among("grade", grade, self.lexicon.armies.grades.iter().map(|it| &***it));
                self.about("Enlist", &[Power, Province], ());
                let figures = self.amount(figures);
                Effect::Enlist {
                    name: name.clone(),
                    arm: *arm,
                    figures,
                    grade: grade.clone(),
                    tags: tags.clone(),
                    ace: *ace,
                }
            }
            Effect::Absorb => self.of_unit("Absorb", Effect::Absorb),
            Effect::Attack => self.on_roads("Attack", &[Corps, Province], Effect::Attack),
            Effect::Report(text, amount) => {
                if !text.contains("{number}") {
                    self.checker.fault(text, "the text of a `Report` needs the blank `{number}`");
                }
                self.text(&text.with(text.replace("{number}", "").into()));
                Effect::Report(text.clone(), self.amount(amount))
            }
        }
    }
}
