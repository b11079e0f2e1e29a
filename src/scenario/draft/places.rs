//! Provinces and towns, and the ways between them.

use super::edit::refused;
use super::shapes::{point, rings};
use super::{Address, Edit, EditError};
use crate::atlas::{LonLat, Outline};
use crate::model::{LONGEST_NAME, slug_of, unknown};
use crate::scenario::ron_document::{Value, quoted};

/// What joins two provinces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LinkKind {
    #[default]
    Road,
    River,
    Strait,
}

const PAIRS: [&str; 5] = ["roads", "links", "rivers", "straits", "barriers"];

/// An id made from a name, numbered if it is taken.
pub(in crate::scenario) fn fresh_id(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let slug = slug_of(&deunicode::deunicode(name));
    let slug = if slug.is_empty() { "place".into() } else { slug };
    let mut ids = (1..).map(|n| if n == 1 { slug.clone() } else { format!("{slug}-{n}") });
    ids.find(|id| !is_taken(id)).expect("some number is free")
}

fn checked(name: &str) -> Result<String, EditError> {
    match name.trim().chars().count() {
        1..=LONGEST_NAME => Ok(quoted(name.trim())),
        _ => refused(format!("a name must have 1 to {LONGEST_NAME} characters")),
    }
}

fn pair(value: Value) -> [String; 2] {
    value.read::<(String, String)>().unwrap_or_default().into()
}

impl Edit {
    /// The entry of a province or a sea zone.
    pub fn province(&self, id: &str) -> Result<Address, EditError> {
        let map = self.map()?;
        let plan = self.plan()?;
        let land = plan.provinces.iter().map(|it| &**it.id);
        let sea = plan.seas.iter().position(|it| **it.id == *id);
        match (land.clone().position(|it| it == id), sea) {
            (Some(place), _) => Ok(map.field("provinces").item(place)),
            (_, Some(place)) => Ok(map.field("seas").item(place)),
            _ => refused(unknown("province", id, land)),
        }
    }

    /// Returns its id. With no outline it is grown from its town.
    pub fn add_province(
        &mut self,
        name: &str,
        at: LonLat,
        outline: &Outline,
    ) -> Result<String, EditError> {
        let plan = self.plan()?;
        let known = plan.shapes().map(|it| it.0).chain(plan.seas.iter().map(|it| &it.id));
        let id = fresh_id(name, |id| known.clone().any(|it| ***it == *id));
        let mut entry = format!("(id: \"{id}\", name: {}", checked(name)?);
        if plan.provinces.iter().any(|it| it.town.is_some()) {
            entry += &format!(", town: {}", checked(name)?);
        }
        entry += &format!(", at: {}, spires: 1", point(at));
        // It begins in the region of the nearest town.
        let far = |to: LonLat| ((to.0 - at.0).hypot(to.1 - at.1) * 1e4) as i64;
        let nearest = plan.provinces.iter().min_by_key(|it| far(*it.at));
        if let Some(region) = nearest.and_then(|it| it.region.as_ref()) {
            entry += &format!(", region: {}", quoted(region));
        }
        if !outline.is_empty() {
            entry += &format!(", outline: {}", rings(outline));
        }
        self.push(&self.map()?.field("provinces"), &(entry + ")"))?;
        Ok(id)
    }

    /// One that is only named on the map.
    pub fn add_town(&mut self, name: &str, at: LonLat) -> Result<(), EditError> {
        let entry = format!("(name: {}, at: {})", checked(name)?, point(at));
        self.push(&self.map()?.field("towns"), &entry)
    }

    /// Moves the entry of a province, a sea zone, a town or a caption.
    pub fn shift(&mut self, entry: &Address, to: LonLat) -> Result<(), EditError> {
        self.set(&entry.field("at"), &point(to))
    }

    /// With its roads and its claims. Whatever else names it is then a fault.
    pub fn remove_province(&mut self, id: &str) -> Result<(), EditError> {
        if let Some(force) = self.forces()?.iter().find(|it| it.at == id) {
            return refused(format!("{} stands there; move it first", force.name));
        }
        let map = self.map()?;
        self.remove(&self.province(id)?)?;
        for list in PAIRS {
            self.strike(&map.field(list), |it| pair(it).iter().any(|end| end == id))?;
        }
        for (place, _) in
            self.plan()?.provinces.iter().enumerate().filter(|it| it.1.neighbours.is_some())
        {
            let list = map.field("provinces").item(place).field("neighbours");
            self.strike(&list, |it| it.string().is_some_and(|it| it == id))?;
        }
        self.disclaim(id)
    }

    /// Returns the lists that had the pair.
    fn forget(&mut self, a: &str, b: &str) -> Result<Vec<&'static str>, EditError> {
        let map = self.map()?;
        let mut found = Vec::new();
        for list in PAIRS {
            let struck =
                self.strike(&map.field(list), |it| pair(it) == [a, b] || pair(it) == [b, a])?;
            found.extend(struck.then_some(list));
        }
        Ok(found)
    }

    fn list(&mut self, list: &str, a: &str, b: &str) -> Result<(), EditError> {
        self.push(&self.map()?.field(list), &format!("({}, {})", quoted(a), quoted(b)))
    }

    pub fn link(&mut self, a: &str, b: &str, way: LinkKind) -> Result<(), EditError> {
        [a, b].into_iter().try_for_each(|id| self.province(id).map(drop))?;
        let of_roads = !self.plan()?.roads.is_empty();
        let was_barred = self.forget(a, b)?.contains(&"barriers");
        if of_roads && way != LinkKind::Strait {
            self.list("roads", a, b)?;
        }
        match way {
            LinkKind::Road if of_roads || was_barred => Ok(()),
            LinkKind::Road => self.list("links", a, b),
            LinkKind::River => self.list("rivers", a, b),
            LinkKind::Strait => self.list("straits", a, b),
        }
    }

    /// Two provinces that are neighbours by touching get a barrier between them.
    pub fn unlink(&mut self, a: &str, b: &str) -> Result<(), EditError> {
        let of_roads = !self.plan()?.roads.is_empty();
        let listed =
            self.forget(a, b)?.iter().any(|it| of_roads || ["links", "straits"].contains(it));
        if listed { Ok(()) } else { self.list("barriers", a, b) }
    }
}
