//! Drawing an imported plan, and joining its places up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use geo::Area;

use super::{
    ImportError, ImportNote, ImportedPlace, MapImport, WhyLeftOut, invented_frame, plan_text,
};
use crate::atlas::build::{Built, MapBuilder, grain};
use crate::atlas::{
    Atlas, Backdrop, Border, LonLat, MOST_SQUARES_ACROSS, PLAN_FILE, RELIEF_FILE, circle,
    kilometres_between, square_id,
};
use crate::engine::Files;
use crate::model::{Id, ProvinceId};
use crate::scenario::draft::{Address, Edit};
use crate::scenario::opening::IdTable;
use crate::scenario::{Origin, ROOT_FILE, atlas_of, map, reach};

/// The least main file by which a map alone can be read.
const BARE_ROOT: &str = r#"(format: 1, id: "", name: "", map: "map", start: "", turns: 1,
    turn_name: "", powers: [], sequence: [], victory: [])"#;
/// A province that is too small to see is drawn with a radius within these, in cells of the builder's grid.
const SPOT: (f64, f64) = (1.8, 5.0);
/// A drawn border of fewer cells than this may be a mere corner.
const SHORTEST_BORDER: f64 = 4.0;

pub struct MapPlace {
    pub id: String,
    pub name: String,
    /// In kilometres from the sheet's centre.
    pub at: (f64, f64),
}

/// A map that is ready to be written.
pub struct NewMap {
    /// Each by its name in a scenario whose map is in `map`.
    pub files: Files,
    pub atlas: Atlas,
    pub places: Vec<MapPlace>,
    pub notes: Vec<ImportNote>,
    /// The groups of places that can be reached from each other with no strait, the largest first.
    islands: Vec<Vec<usize>>,
}

fn draw(plan: &str) -> Result<Built, ImportError> {
    Ok(map::draw(&Origin::File(ROOT_FILE.into()), plan.into(), &mut MapBuilder::default())?)
}

fn edit_of(plan: String, built: Built, picture: Option<Vec<u8>>) -> Edit {
    let mut edit = Edit::of(&Origin::File(ROOT_FILE.into()), &Files::new());
    edit.put(ROOT_FILE, BARE_ROOT.into());
    let files = built.files().chain([(PLAN_FILE, plan.into())]);
    for (name, bytes) in files.chain(picture.map(|it| (RELIEF_FILE, it))) {
        edit.put(&format!("map/{name}"), bytes);
    }
    edit
}

/// A road for each border on land, except where a third town lies so nearly between the two that
/// one would go by it.
pub fn proposed_roads(atlas: &Atlas) -> Vec<&Border> {
    let towns = atlas.plan.provinces.iter().map(|it| (&**it.id, atlas.plan.frame.project(*it.at)));
    let towns: BTreeMap<_, _> = towns.collect();
    let is_ashore =
        |it: &&Border| [&it.between.0, &it.between.1].iter().all(|id| towns.contains_key(&***id));
    let borders: Vec<_> = atlas.geometry.borders.iter().filter(is_ashore).collect();
    let mut around = BTreeMap::<&str, BTreeSet<&str>>::new();
    for Border { between: (one, other), .. } in &borders {
        around.entry(one).or_default().insert(other);
        around.entry(other).or_default().insert(one);
    }
    let squared =
        |a: &str, b: &str| (towns[a].0 - towns[b].0).powi(2) + (towns[a].1 - towns[b].1).powi(2);
    let is_direct = |Border { between: (one, other), .. }: &&Border| {
        let mut thirds = around[&**one].intersection(&around[&**other]);
        thirds.all(|third| squared(one, third) + squared(third, other) >= squared(one, other))
    };
    borders.into_iter().filter(is_direct).collect()
}

/// Half the way from a town to the nearest other, in kilometres.
fn room(town: LonLat, towns: &[LonLat]) -> f64 {
    let others = towns.iter().filter(|other| **other != town);
    others.map(|other| kilometres_between(town, *other) / 2.0).fold(f64::MAX, f64::min)
}

impl MapImport {
    /// The places that have no shape, by their places in the list.
    fn shapeless(&self, built: &Built) -> Vec<usize> {
        let least = (2.0 * grain(self.frame)).powi(2);
        let area = |place: usize| -> f64 {
            built.geometry.shapes[place].outlines().map(|patch| patch.unsigned_area()).sum()
        };
        (0..self.places.len()).filter(|place| area(*place) < least).collect()
    }

    /// Draws it until every place has a shape.
    fn draw_all(&mut self) -> Result<Built, ImportError> {
        let mut enlarged = Vec::new();
        loop {
            let built = draw(&self.plan())?;
            let shapeless = self.shapeless(&built);
            let Some(&first) = shapeless.first() else {
                let names = self.places.iter().filter(|it| enlarged.contains(&it.id));
                self.notes.extend(names.map(|it| ImportNote::Enlarged(it.name.clone())));
                return Ok(built);
            };
            if !self.is_of_polygons() {
                return Err(ImportError::Landless(self.places[first].name.clone()));
            }
            let towns: Vec<_> = self.places.iter().map(|place| place.at).collect();
            let taken: Vec<_> = shapeless.iter().rev().map(|it| self.places.remove(*it)).collect();
            for place in taken.into_iter().rev() {
                if enlarged.contains(&place.id) {
                    let called = format!("\"{}\"", place.name);
                    let is_crowded = self.backdrop == Backdrop::Outlines
                        || room(place.at, &towns) < SPOT.0 * grain(self.frame);
                    let why = if is_crowded { WhyLeftOut::Crowded } else { WhyLeftOut::AtSea };
                    self.notes.push(ImportNote::LeftOut(called, why));
                    continue;
                }
                // The last in the list lies over the rest.
                enlarged.push(place.id.clone());
                let [least, most] = [SPOT.0, SPOT.1].map(|cells| cells * grain(self.frame));
                let radius = room(place.at, &towns).clamp(least, most);
                let outline = circle(self.frame, place.at, radius);
                self.places.push(ImportedPlace { outline, ..place });
            }
            if self.places.len() < 2 {
                return Err(ImportError::Places(self.places.len()));
            }
        }
    }

    /// The pairs that touch, in the designer's file or as drawn, and would not otherwise be neighbours.
    fn short_borders(&self, atlas: &Atlas) -> BTreeSet<[String; 2]> {
        let sorted = |mut pair: [String; 2]| {
            pair.sort();
            pair
        };
        let ends = |border: &Border| sorted(border.between.clone().into());
        let fronts: BTreeSet<_> = atlas.geometry.fronts().map(ends).collect();
        let shortest = SHORTEST_BORDER * grain(self.frame);
        let drawn = atlas.geometry.borders.iter().filter(|it| it.kilometres() >= shortest);
        let pairs = drawn.map(ends).chain(self.touching.iter().cloned().map(sorted));
        let ids: BTreeSet<_> = self.places.iter().map(|it| &it.id).collect();
        pairs
            .filter(|pair| !fronts.contains(pair) && pair.iter().all(|id| ids.contains(id)))
            .collect()
    }

    pub fn draw(mut self) -> Result<NewMap, ImportError> {
        let built = self.draw_all()?;
        let mut edit = edit_of(self.plan(), built, self.picture.clone());
        let unjoined = NewMap::of(&edit)?;
        if self.has_roads && self.hexes.is_none() {
            self.notes.push(ImportNote::Roads(edit.propose_roads()?));
        } else if self.backdrop == Backdrop::Picture && self.hexes.is_none() {
            let alone = (0..self.places.len()).map(|place| vec![place]).collect();
            edit.list_pairs("roads", unjoined.joins(alone).map(|ends| ends.map(|it| &it.id)))?;
        } else if self.is_of_polygons() {
            edit.list_pairs("links", self.short_borders(&unjoined.atlas))?;
        }
        let joined = NewMap::of(&edit)?;
        for [one, other] in joined.joins(joined.islands.clone()) {
            edit.list_pairs("straits", [[&one.id, &other.id]])?;
            self.notes.push(ImportNote::Strait(one.name.clone(), other.name.clone()));
        }
        Ok(NewMap { notes: self.notes, islands: joined.islands, ..NewMap::of(&edit)? })
    }
}

impl NewMap {
    fn of(edit: &Edit) -> Result<Self, ImportError> {
        let atlas = atlas_of(&edit.files)?;
        let provinces = &atlas.plan.provinces;
        let numbers = (0..=u16::MAX).map(|it| ProvinceId::from(Id(it))).take(provinces.len());
        let ids = IdTable::of("province", provinces.iter().map(|it| &it.id).zip(numbers.clone()));
        let all: Vec<_> = numbers.collect();
        let islands = reach::islands(&all, &reach::roads(&atlas, &ids), |_, _| true);
        let places_of = |island: &Vec<ProvinceId>| {
            island.iter().map(|at| usize::from(Id::from(*at).0)).collect()
        };
        let places = provinces.iter().map(|it| MapPlace {
            id: it.id.to_string(),
            name: it.name.to_string(),
            at: atlas.plan.frame.project(*it.at),
        });
        let mut files = edit.files.clone();
        files.remove(ROOT_FILE);
        let islands = islands.iter().map(places_of).collect();
        Ok(Self { files, places: places.collect(), atlas, notes: Vec::new(), islands })
    }

    /// Of open country, with no towns.
    pub fn of_squares(columns: u8, rows: u8, kilometres: u16) -> Result<Self, ImportError> {
        if [columns, rows].iter().any(|count| !(2..=MOST_SQUARES_ACROSS).contains(&(*count).into()))
        {
            return Err(ImportError::NotAGrid);
        }
        let edge = |squares: u8| kilometres.saturating_mul(u16::from(squares) + 2);
        let letters = (0..columns).map(|column| square_id((column, 0)).replace('1', ""));
        let row = format!("        \"{}\",", vec!["."; columns.into()].join(" "));
        let mut fields = vec![
            "squares: (".into(),
            format!("    kilometres: {kilometres},"),
            "    // . is open country, F forest, H hills, M marsh, D desert and ~ water.".into(),
            "    rows: [".into(),
            format!("    //   {}", letters.take(26).collect::<Vec<_>>().join(" ")),
        ];
        fields.extend(vec![row; rows.into()]);
        fields.extend(["    ],".into(), "),".into()]);
        let plan = plan_text(invented_frame((edge(columns), edge(rows))), &fields);
        let built = draw(&plan)?;
        Self::of(&edit_of(plan, built, None))
    }

    /// In metres.
    pub fn distance(&self, one: usize, other: usize) -> u64 {
        let [a, b] = [one, other].map(|place| self.places[place].at);
        ((a.0 - b.0).hypot(a.1 - b.1) * 1000.0) as u64
    }

    /// The shortest pairs that would make one of these groups of places.
    fn joins(&self, mut groups: Vec<Vec<usize>>) -> impl Iterator<Item = [&MapPlace; 2]> {
        let mut joined = groups.remove(0);
        let mut joins = Vec::new();
        // For each group, its nearest pair with those joined so far.
        let mut nearest = vec![(u64::MAX, 0, 0); groups.len()];
        while !groups.is_empty() {
            for (group, best) in groups.iter().zip(&mut nearest) {
                let pairs = joined.iter().flat_map(|a| group.iter().map(move |b| (*a, *b)));
                *best = pairs.map(|(a, b)| (self.distance(a, b), a, b)).fold(*best, Ord::min);
            }
            let next = (0..groups.len()).min_by_key(|it| nearest[*it]).unwrap_or_default();
            let (_, a, b) = nearest.remove(next);
            joins.push([a, b].map(|place| &self.places[place]));
            joined = groups.remove(next);
        }
        joins.into_iter()
    }

    /// So many places, each as far as can be from those before it and from these. The mainland's come first.
    pub fn far_apart(&self, taken: &[usize], count: usize) -> Vec<usize> {
        let mainland = &self.islands[0];
        let furthest = |from: &[usize]| {
            let gap = |place: &usize| from.iter().map(|it| self.distance(*it, *place)).min();
            let free = (0..self.places.len()).filter(|place| !from.contains(place));
            free.max_by_key(|place| (mainland.binary_search(place).is_ok(), gap(place)))
        };
        let mut chosen = taken.to_vec();
        for _ in 0..count {
            let next = furthest(if chosen.is_empty() { &mainland[..1] } else { &chosen });
            chosen.extend(next);
        }
        chosen.split_off(taken.len())
    }

    /// Gives a scenario this map in place of its own.
    pub(in crate::scenario) fn lay_under(
        &self,
        edit: &mut Edit,
    ) -> Result<(), super::super::draft::EditError> {
        edit.files.extend(self.files.iter().map(|(name, file)| (Arc::clone(name), file.clone())));
        let on_hexes = self.atlas.plan.hexes.is_some().to_string();
        edit.choose(&Address::of(ROOT_FILE).field("hexes"), &on_hexes, "false")
    }
}
