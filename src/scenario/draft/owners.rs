//! Painting a province's owner, region and terrain.

use super::edit::refused;
use super::{Address, Edit, EditError};
use crate::atlas::SQUARE_LETTERS;
use crate::model::{Terrain, unknown};
use crate::scenario::ROOT_FILE;
use crate::scenario::ron_document::quoted;
use crate::scenario::schema::Territory;
use crate::scenario::schema::factors::StatesFile;

impl Edit {
    pub fn paint_terrain(&mut self, id: &str, terrain: Terrain) -> Result<(), EditError> {
        let Some(squares) = self.plan()?.squares else {
            let field = self.province(id)?.field("terrain");
            return self.choose(&field, &format!("{terrain:?}"), "Clear");
        };
        let square = squares.find(id).zip(SQUARE_LETTERS.iter().find(|it| it.1 == terrain));
        let Some(((column, row), (letter, _))) = square else {
            return refused("that is no square");
        };
        let mut text = squares.rows[row as usize].to_string();
        let letters = text.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        if let Some((at, old)) = letters.into_iter().nth(column as usize) {
            text.replace_range(at..at + old.len_utf8(), &letter.to_string());
        }
        self.set(&self.map()?.field("squares").field("rows").item(row as usize), &quoted(&text))
    }

    pub fn paint_region(&mut self, id: &str, region: &str) -> Result<(), EditError> {
        self.set(&self.province(id)?.field("region"), &quoted(region))
    }

    /// Whether provinces belong to the nations of their regions, and not to powers one by one.
    pub fn is_of_nations(&self) -> bool {
        self.root().is_ok_and(|root| root.land.is_some())
    }

    /// Takes a province out of every list of territory, and with it any entry that is left with nothing.
    pub(super) fn disclaim(&mut self, id: &str) -> Result<(), EditError> {
        let territory = Address::of(ROOT_FILE).field("territory");
        for (place, claim) in self.root()?.territory.iter().enumerate().rev() {
            let listed = claim.provinces.as_deref().unwrap_or_default();
            if !listed.is_empty()
                && listed.iter().all(|it| ***it == *id)
                && claim.regions.is_empty()
            {
                self.remove(&territory.item(place))?;
            } else {
                let list = territory.item(place).field("provinces");
                self.strike(&list, |it| it.string().is_some_and(|it| it == id))?;
            }
        }
        Ok(())
    }

    /// A lesser state that is given to a power becomes its conquest, or its free state if it has forces
    /// to keep. One that is given to itself is neutral again. Otherwise the region changes nation.
    fn hand_over(&mut self, region: &str, to: &str) -> Result<(), EditError> {
        let root = self.root()?;
        let Some(land) = &root.land else { return Ok(()) };
        let regions = self.parse::<StatesFile>(&land.states)?.regions;
        let Some(place) = regions.iter().position(|it| **it.id == *region) else {
            return refused(unknown("region", region, regions.iter().map(|it| &**it.id)));
        };
        let nation = &**regions[place].nation;
        let is_power = |id: &str| root.powers.iter().any(|it| **it.id == *id);
        if !is_power(nation) && (is_power(to) || to == nation) {
            let entry = Address::of(ROOT_FILE).field("land");
            for (list, masters) in
                [("conquests", &land.conquests), ("free_states", &land.free_states)]
            {
                for place in 0..masters.len() {
                    let states = entry.field(list).item(place).item(1);
                    self.strike(&states, |it| it.string().is_some_and(|it| it == nation))?;
                }
            }
            let (list, masters) = match self.forces()?.iter().any(|it| it.owner == nation) {
                true => (entry.field("free_states"), &land.free_states),
                false => (entry.field("conquests"), &land.conquests),
            };
            return match masters.iter().position(|it| **it.0 == *to) {
                _ if to == nation => Ok(()),
                Some(place) => self.push(&list.item(place).item(1), &quoted(nation)),
                None => self.push(&list, &format!("({}, [{}])", quoted(to), quoted(nation))),
            };
        }
        if to != nation && regions.iter().filter(|it| **it.nation == *nation).count() == 1 {
            return refused(format!(
                "this is the last region of \"{nation}\", which must keep one"
            ));
        }
        self.set(
            &Address::of(&land.states).field("regions").item(place).field("nation"),
            &quoted(to),
        )
    }

    /// Sets a province's owner, or its worth, and keeps the rest of its claim. With `land`, more
    /// than the one province changes hands.
    pub fn claim(
        &mut self,
        id: &str,
        owner: Option<Option<&str>>,
        worth: Option<u8>,
    ) -> Result<(), EditError> {
        let root = self.root()?;
        let plan = self.plan()?;
        let region =
            plan.provinces.iter().find(|it| **it.id == *id).and_then(|it| it.region.as_ref());
        if root.land.is_some() {
            let Some((region, nation)) = region.zip(owner.flatten()) else {
                return refused(
                    "here every province belongs to a region, and every region to a nation",
                );
            };
            return self.hand_over(region, nation);
        }
        let covers = |claim: &Territory| match &claim.provinces {
            None if claim.regions.is_empty() => true,
            listed => {
                listed.iter().flatten().any(|it| ***it == *id)
                    || region.is_some_and(|it| claim.regions.contains(it))
            }
        };
        let terms = |claim: &Territory| {
            (
                claim.owner.as_ref().map(|it| it.to_string()),
                claim.worth,
                claim.foreign,
                claim.entry_area,
            )
        };
        let before = root.territory.iter().rfind(|it| covers(it)).map(terms).unwrap_or_default();
        let owner = owner.map_or(before.0.clone(), |it| it.map(String::from));
        let wanted =
            (owner.clone(), worth.unwrap_or(before.1), before.2, before.3 && owner.is_some());
        if wanted == before {
            return Ok(());
        }
        self.disclaim(id)?;

        // Later entries override earlier ones, so it must come after any that still covers it.
        let claims = self.root()?.territory;
        let territory = Address::of(ROOT_FILE).field("territory");
        let last = claims.iter().rposition(covers);
        let fits = |it: &Territory| it.provinces.is_some() && terms(it) == wanted;
        if last.map(|it| terms(&claims[it])).unwrap_or_default() == wanted {
            return Ok(());
        } else if let Some(place) = claims.iter().rposition(fits).filter(|it| Some(*it) > last) {
            return self.push(&territory.item(place).field("provinces"), &quoted(id));
        }
        let fields = [
            owner.map(|it| format!("owner: {}", quoted(&it))),
            (wanted.1 > 0).then(|| format!("worth: {}", wanted.1)),
            wanted.2.then(|| "foreign: true".into()),
            wanted.3.then(|| "entry_area: true".into()),
            Some(format!("provinces: [{}]", quoted(id))),
        ];
        let fields: Vec<_> = fields.into_iter().flatten().collect();
        self.push(&territory, &format!("({})", fields.join(", ")))
    }
}
