//! A whole new campaign, from a map and a few choices.

mod armies;
mod main_file;

use std::path::Path;

use super::draft::{Address, Edit, EditError, fresh_id};
use super::ron_document::RonDocument;
use super::survey::NewMap;
use super::{Origin, ROOT_FILE, shipped};
use crate::engine::Files;
use crate::model::{Colour, Date, LONGEST_NAME};

/// For the counters of new powers, in the order that they are given out.
pub const POWER_COLOURS: [Colour; 8] = [
    Colour([0x27, 0x47, 0x96]),
    Colour([0xB0, 0x2E, 0x2A]),
    Colour([0x2C, 0x6B, 0x3F]),
    Colour([0xE8, 0xB9, 0x23]),
    Colour([0x7B, 0x3F, 0x8E]),
    Colour([0x33, 0x34, 0x3C]),
    Colour([0x3F, 0x8F, 0xD0]),
    Colour([0xD0, 0x6A, 0x1F]),
];
const WHITE: Colour = Colour([0xF7, 0xF3, 0xE8]);
/// The most that a power starts with, besides its home.
const MOST_PLACES_EACH: usize = 40;
const MARKET_TOWNS: [&str; 3] = ["Crossways", "Millford", "Old Market"];
const MARKET_WORTH: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counting {
    NamedUnits,
    Blocks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moving {
    WrittenOrders,
    Cards,
    InTurn,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewPower {
    pub name: String,
    pub colour: Colour,
    /// Its place in the map's list.
    pub home: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub name: String,
    pub start: Date,
    pub turns: u16,
    pub days_a_turn: u16,
    pub counting: Counting,
    pub moving: Moving,
    pub has_fog: bool,
    pub has_supply: bool,
    pub has_table_battles: bool,
    pub has_hex_battles: bool,
    pub powers: Vec<NewPower>,
    /// How many a grid is given between the sides, for them to fight over.
    pub market_towns: usize,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            name: "My campaign".into(),
            start: Date::from_ymd_opt(1809, 5, 1).expect("it is a day"),
            turns: 12,
            days_a_turn: 7,
            counting: Counting::NamedUnits,
            moving: Moving::WrittenOrders,
            has_fog: false,
            has_supply: false,
            has_table_battles: true,
            has_hex_battles: false,
            powers: Vec::new(),
            market_towns: MARKET_TOWNS.len(),
        }
    }
}

/// A power as the files speak of it.
struct Founded<'r> {
    id: String,
    power: &'r NewPower,
    home: String,
    /// The ids of its other places, the nearest first.
    places: Vec<String>,
}

/// The colour of a power's land, from that of its counters.
pub fn wash_for(counter: Colour) -> Colour {
    counter.mix(WHITE, 0.52)
}

/// A shipped file without its comments, which speak of its own campaign.
fn borrowed(path: &str) -> String {
    let text = String::from_utf8_lossy(shipped(path).expect("it is shipped"));
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.map(|line| format!("{line}\n")).collect()
}

/// What a file of some type begins as, where a blank one would be of no use.
pub(super) fn starting_text(type_name: &str, is_of_blocks: bool) -> Option<String> {
    let model = if is_of_blocks { "scenarios/four-seasons" } else { "scenarios/waterloo-1815" };
    match type_name {
        "TableSet" | "BlockTableSet" => Some(borrowed(&format!("{model}/tables.ron"))),
        "FieldTables" => Some(borrowed("rules/hex-field.ron")),
        "CampaignFile" => {
            let document = RonDocument::parse(&borrowed(&format!("{model}/hexes.ron")))?;
            document.set(&Address::of("").field("peoples").path, "[]")
        }
        _ => None,
    }
}

impl Recipe {
    /// Why it cannot be made as it stands, if it cannot.
    pub fn lack(&self) -> Option<String> {
        let is_a_name = |name: &str| (1..=LONGEST_NAME).contains(&name.trim().chars().count());
        let twice = |is_same: fn(&NewPower, &NewPower) -> bool| {
            let earlier = |(place, power)| self.powers[..place].iter().any(|it| is_same(it, power));
            self.powers.iter().enumerate().any(earlier)
        };
        let lack = if !is_a_name(&self.name) {
            "the campaign needs a name"
        } else if self.powers.len() < 2 {
            "it takes two sides or more"
        } else if !self.powers.iter().all(|power| is_a_name(&power.name)) {
            "every side needs a name"
        } else if twice(|one, other| one.name.trim() == other.name.trim()) {
            "two sides have the same name"
        } else if twice(|one, other| one.home == other.home) {
            "two sides have the same home"
        } else {
            return None;
        };
        Some(lack.into())
    }

    /// The places that each power starts with besides its home. They take the nearest by turns, so
    /// that each has as many, and about a third of the map is left to nobody.
    pub fn shares(&self, map: &NewMap) -> Vec<Vec<usize>> {
        let is_home = |place: &usize| self.powers.iter().any(|power| power.home == *place);
        let mut free: Vec<_> = (0..map.places.len()).filter(|place| !is_home(place)).collect();
        let mut shares = vec![Vec::new(); self.powers.len()];
        for _ in 0..(free.len() * 2 / 3 / self.powers.len().max(1)).min(MOST_PLACES_EACH) {
            for (power, share) in self.powers.iter().zip(&mut shares) {
                let nearest = (0..free.len()).min_by_key(|it| map.distance(power.home, free[*it]));
                share.extend(nearest.map(|place| free.remove(place)));
            }
        }
        shares
    }

    /// Places that are nobody's, about as far from one home as from another, and well apart.
    fn middle_ground(&self, map: &NewMap) -> Vec<usize> {
        let homes: Vec<_> = self.powers.iter().map(|power| power.home).collect();
        let owned = [self.shares(map).concat(), homes.clone()].concat();
        let mut free: Vec<_> = (0..map.places.len()).filter(|it| !owned.contains(it)).collect();
        free.sort_by_cached_key(|place| {
            let mut gaps: Vec<_> = homes.iter().map(|home| map.distance(*home, *place)).collect();
            gaps.sort();
            gaps[1] - gaps[0]
        });
        free.truncate(free.len().div_ceil(3));
        let mut chosen = Vec::new();
        while chosen.len() < self.market_towns.min(free.len()) {
            let gap = |place: &&usize| chosen.iter().map(|it| map.distance(*it, **place)).min();
            let furthest = free.iter().rev().max_by_key(gap).copied();
            chosen.extend(furthest);
        }
        chosen
    }

    fn founded(&self, map: &NewMap) -> Vec<Founded<'_>> {
        let id_of = |place: usize| map.places[place].id.clone();
        let mut founded = Vec::<Founded>::new();
        for (power, share) in self.powers.iter().zip(self.shares(map)) {
            founded.push(Founded {
                id: fresh_id(&power.name, |id| founded.iter().any(|it| it.id == id)),
                power,
                home: id_of(power.home),
                places: share.into_iter().map(id_of).collect(),
            });
        }
        founded
    }

    /// Every file of the campaign, ready to be written in a folder.
    pub fn files(&self, map: &NewMap, folder: &Path) -> Result<Files, EditError> {
        if let Some(lack) = self.lack() {
            return Err(EditError::Refused(lack));
        }
        let id = fresh_id(&folder.file_name().unwrap_or_default().to_string_lossy(), |_| false);
        let powers = self.founded(map);
        let mut edit = Edit::of(&Origin::File(folder.join(ROOT_FILE)), &Files::new());
        edit.put(ROOT_FILE, main_file::text(self, &id, &powers, map).into());
        edit.put("forces.ron", armies::text(self, &powers).into());
        map.lay_under(&mut edit)?;
        for (file, table) in edit.described() {
            let text = starting_text(&table.type_name, self.counting == Counting::Blocks);
            text.into_iter().for_each(|text| edit.put(&file, text.into()));
        }
        let tables = Address::of("tables.ron");
        if self.counting == Counting::Blocks {
            edit.push(&tables.field("corps"), armies::RESERVE)?;
        } else if !self.has_supply {
            edit.remove(&tables.field("logistics"))?;
        }
        for Founded { power, home, .. } in &powers {
            let home = match map.atlas.plan.squares {
                Some(_) => edit.add_town_in(home, &capital_name(power))?,
                None => home.clone(),
            };
            let entry = edit.province(&home)?;
            edit.set(&entry.field("spires"), "4")?;
            edit.set(&entry.field("capital"), "true")?;
        }
        if map.atlas.is_grid() {
            for (name, square) in MARKET_TOWNS.iter().zip(self.middle_ground(map)) {
                let town = edit.add_town_in(&map.places[square].id, name)?;
                edit.claim(&town, None, Some(MARKET_WORTH))?;
            }
        }
        Ok(edit.files)
    }
}

/// For the town that a power is given on a grid.
fn capital_name(power: &NewPower) -> String {
    format!("Capital of {}", power.name.trim()).chars().take(LONGEST_NAME).collect()
}
