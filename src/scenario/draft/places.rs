//! Provinces, towns and labels.

use super::edit::refused;
use super::shapes::{point, rings};
use super::{Address, Edit, EditError};
use crate::atlas::{LonLat, MapPlan, Outline, Square, Squares, square_id};
use crate::model::{LONGEST_NAME, slug_of, unknown};
use crate::scenario::ron_document::quoted;

/// An id made from a name, numbered if it is taken.
pub fn fresh_id(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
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

/// The square of dry land at a point, if it has no town.
fn free_square(plan: &MapPlan, squares: &Squares, at: LonLat) -> Result<Square, EditError> {
    let Some(square) = squares.at(plan.frame.project(at)) else {
        return refused("a town needs a square of dry land");
    };
    match squares.towns.iter().find(|town| town.square.eq_ignore_ascii_case(&square_id(square))) {
        Some(town) => refused(format!("{} is in that square", *town.name)),
        None => Ok(square),
    }
}

impl Edit {
    /// Its square goes by the town's id from then on.
    pub(in crate::scenario) fn add_town_in(
        &mut self,
        square: &str,
        name: &str,
    ) -> Result<String, EditError> {
        let known = self.known_ids();
        let id = fresh_id(name, |id| {
            known.has("province", id) || crate::atlas::read_square(id).is_some()
        });
        let entry = format!("(id: \"{id}\", name: {}, square: \"{square}\")", checked(name)?);
        self.push(&self.map()?.field("squares").field("towns"), &entry)?;
        self.repoint("province", |old| (old == square).then(|| id.clone()))?;
        Ok(id)
    }
    /// The entry of a province or a sea zone.
    pub fn province(&self, id: &str) -> Result<Address, EditError> {
        let map = self.map()?;
        let plan = self.plan()?;
        let mut in_squares = plan.squares.iter().flat_map(|squares| &squares.towns);
        if let Some(place) = in_squares.position(|town| **town.id == *id) {
            return Ok(map.field("squares").field("towns").item(place));
        }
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
        if let Some(squares) = &plan.squares {
            return self.add_town_in(&square_id(free_square(&plan, squares, at)?), name);
        }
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
    pub fn add_label(&mut self, name: &str, at: LonLat) -> Result<(), EditError> {
        let entry = format!("(name: {}, at: {})", checked(name)?, point(at));
        self.push(&self.map()?.field("towns"), &entry)
    }

    /// Moves the entry of a province, a sea zone, a town or a caption.
    pub fn shift(&mut self, entry: &Address, to: LonLat) -> Result<(), EditError> {
        let plan = self.plan()?;
        let town =
            self.document(&entry.file)?.get(&entry.path).and_then(|it| it.field("id")?.string());
        let Some((squares, town)) = plan.squares.as_ref().zip(town) else {
            return self.set(&entry.field("at"), &point(to));
        };
        let square = square_id(free_square(&plan, squares, to)?);
        self.leave_square(squares, &town, Some(&self.map()?.file))?;
        self.set(&entry.field("square"), &quoted(&square))?;
        self.repoint("province", |old| (old == square).then(|| town.clone()))
    }

    /// What names a town, in one file or in all, is made to name its square.
    fn leave_square(
        &mut self,
        squares: &Squares,
        town: &str,
        file: Option<&str>,
    ) -> Result<(), EditError> {
        let square = squares.find(town).map(|at| square_id((at.0 as u8, at.1 as u8)));
        self.repoint_in(file, "province", |id| square.clone().filter(|_| id == town))
    }

    /// With its roads and its claims. Whatever else names it is then a fault.
    pub fn remove_province(&mut self, id: &str) -> Result<(), EditError> {
        if let Some(squares) = &self.plan()?.squares {
            self.remove(&self.province(id)?)?;
            return self.leave_square(squares, id, None);
        }
        if let Some(force) = self.forces()?.iter().find(|it| it.at == id) {
            return refused(format!("{} stands there; move it first", force.name));
        }
        let map = self.map()?;
        self.remove(&self.province(id)?)?;
        self.isolate(id)?;
        for (place, _) in
            self.plan()?.provinces.iter().enumerate().filter(|it| it.1.neighbours.is_some())
        {
            let list = map.field("provinces").item(place).field("neighbours");
            self.strike(&list, |it| it.string().is_some_and(|it| it == id))?;
        }
        self.disclaim(id)
    }
}
