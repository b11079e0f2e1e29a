//! Checks the leaders and the triggers, and turns the names in them into ids.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rosters::Army;
use super::schema::ArmiesFile;
use super::{Realm, check_troops};
use crate::model::*;
use crate::scenario::fault::Checker;
use crate::scenario::opening::{Names, Position};
use crate::scenario::schema::ScenarioFile;

const MOST_TRIGGERS: usize = 5000;

pub(super) struct Leaders {
    pub ids: Names<PieceId>,
    pub nations: BTreeMap<PieceId, NationId>,
    pub admirals: Vec<PieceId>,
}

/// Strategic, tactical, corps led, seniority and the star.
fn read_ratings(text: &str) -> Option<(u8, u8, u8, u8, bool)> {
    let bare = text.trim().trim_end_matches('*').to_ascii_uppercase();
    let [strategic, tactical, leads, rank] = bare.split('.').collect::<Vec<_>>()[..] else {
        return None;
    };
    let &[rank @ b'A'..=b'Z'] = rank.as_bytes() else { return None };
    let number = |text: &str| text.parse().ok().filter(|number| *number <= 20);
    Some((number(strategic)?, number(tactical)?, number(leads)?, rank - b'A', text.contains('*')))
}

pub(super) fn write(
    checker: &mut Checker,
    root: &ScenarioFile,
    armies: &ArmiesFile,
    realm: &Realm,
    nations: &BTreeMap<NationId, Army>,
    position: &mut Position,
) -> Leaders {
    let leaders =
        position.name_all(checker, "leader", armies.leaders.iter().map(|it| (&it.id, &it.name)));
    checker.ids("trigger", armies.triggers.iter().map(|trigger| &trigger.id));
    if let Some(last) = armies.triggers.last() {
        checker.count("triggers", &last.id, armies.triggers.len(), 0..=MOST_TRIGGERS);
    }
    let mut posts = Vec::new();
    armies.triggers.iter().for_each(|trigger| filled_posts(&trigger.then, &mut posts));
    let mut resolver = Resolver {
        checker,
        realm,
        nations,
        leaders: &leaders,
        triggers: Names::numbered("trigger", armies.triggers.iter().map(|trigger| &trigger.id)),
        options: Names::numbered("option", root.options.iter().map(|option| &option.id)),
        posts: Names::numbered("post", posts.into_iter()),
    };
    let triggers = armies.triggers.iter().map(|trigger| Trigger {
        id: trigger.id.clone(),
        text: trigger.text.clone(),
        when: resolver.when(&trigger.when),
        then: resolver.effects(&trigger.then),
        again: trigger.again,
        offered_to: trigger
            .offered_to
            .as_ref()
            .map(|power| resolver.find(&realm.cast.powers, power)),
    });
    position.set(Triggers(triggers.collect()));

    let mut allegiances = BTreeMap::new();
    for entry in &armies.leaders {
        let serves =
            Arc::new(entry.serves.as_ref().map_or(When::Always, |when| resolver.when(when)));
        let pardoned = entry.pardoned.as_ref().map(|when| Arc::new(resolver.when(when)));
        let checker = &mut *resolver.checker;
        let read = entry.ratings.as_ref().map(|text| read_ratings(text).ok_or(text)).transpose();
        let read = read.map_err(|text| {
            checker.fault(text, "write ratings like \"4.5.3.C\", with a * for a cavalry leader")
        });
        let (strategic, tactical, leads, seniority, star) = read.ok().flatten().unwrap_or_default();
        let Some((id, nation)) =
            leaders.get(&entry.id).zip(realm.cast.nations.find(checker, &entry.nation))
        else {
            continue;
        };
        let (mortal, admiral, inspires, in_disgrace) =
            (entry.mortal, entry.ratings.is_none(), entry.inspires, entry.in_disgrace);
        position.put(id, Leader);
        position.put(id, Career::default());
        position.put(
            id,
            Ratings {
                nation,
                strategic,
                tactical,
                leads,
                seniority,
                star,
                mortal,
                admiral,
                inspires,
                serves,
                in_disgrace,
                pardoned,
            },
        );
        allegiances.insert(id, nation);
    }
    let admirals = armies
        .leaders
        .iter()
        .filter(|it| it.ratings.is_none())
        .filter_map(|it| leaders.get(&it.id))
        .collect();
    Leaders { ids: leaders, nations: allegiances, admirals }
}

/// A post exists by being filled somewhere.
fn filled_posts<'e>(effects: &'e [Effect<Text>], posts: &mut Vec<&'e Text>) {
    for effect in effects {
        match effect {
            Effect::Appoint { post, .. } | Effect::Draw { post, .. } => posts.push(post),
            Effect::Roll { then, .. } => filled_posts(then, posts),
            _ => {}
        }
    }
}

struct Resolver<'a, 'c> {
    checker: &'a mut Checker<'c>,
    realm: &'a Realm<'a>,
    nations: &'a BTreeMap<NationId, Army>,
    leaders: &'a Names<PieceId>,
    triggers: Names<Id>,
    options: Names<Id>,
    posts: Names<Id>,
}

impl Resolver<'_, '_> {
    /// After a fault, any id will do.
    fn find<T: Copy + Into<Id>>(&mut self, names: &Names<T>, slug: &Text) -> Id {
        names.find(self.checker, slug).map_or(Id(0), Into::into)
    }

    fn leader(&mut self, slug: &Text) -> Id {
        self.find(self.leaders, slug)
    }

    fn nation(&mut self, slug: &Text) -> Id {
        self.find(&self.realm.cast.nations, slug)
    }

    fn post(&mut self, slug: &Text) -> Id {
        self.posts.find(self.checker, slug).unwrap_or(Id(0))
    }

    fn class(&mut self, nation: &Text, class: &Text) -> Text {
        let army = self.realm.cast.nations.get(nation).and_then(|nation| self.nations.get(&nation));
        let known = army.iter().flat_map(|army| army.formations.roster.iter()).map(|it| &*it.class);
        if army.is_some() && known.clone().all(|known| *known != ***class) {
            self.checker.fault(class, unknown("class of corps", class, known));
        }
        class.clone()
    }

    fn when(&mut self, when: &When<Text>) -> When<Id> {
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
            When::Dominant(it) => When::Dominant(self.find(&self.realm.cast.powers, it)),
            When::FreeState(it) => When::FreeState(self.nation(it)),
            When::Invaded(it) => When::Invaded(self.find(&self.realm.land.regions, it)),
        }
    }

    fn effects(&mut self, effects: &[Effect<Text>]) -> Vec<Effect<Id>> {
        effects.iter().map(|effect| self.effect(effect)).collect()
    }

    fn effect(&mut self, effect: &Effect<Text>) -> Effect<Id> {
        let provinces = &self.realm.land.provinces;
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
            Effect::Roll { dice, less_setback, at_most, then } => Effect::Roll {
                dice: *dice,
                less_setback: less_setback.as_ref().map(|post| self.post(post)),
                at_most: *at_most,
                then: self.effects(then),
            },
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
                Effect::Reinforce { nation: self.nation(nation), troops: *troops, corps: *corps }
            }
            Effect::Muster { nation, class, at } => Effect::Muster {
                nation: self.nation(nation),
                class: self.class(nation, class),
                at: self.find(provinces, at),
            },
            Effect::Launch { at, troops } => {
                if troops.is_empty() || !troops.is_all(TroopType::floats) {
                    self.checker.fault(at, "only ships or hulks can be launched");
                }
                if troops.ship.0 > 0 && self.realm.sea.is_none() {
                    self.checker.fault(at, "ships need `sea` within `land`");
                }
                Effect::Launch { at: self.find(provinces, at), troops: *troops }
            }
        }
    }
}
