//! The ways between places: roads, borders, rivers and straits.

use super::edit::refused;
use super::{Address, Edit, EditError};
use crate::atlas::{MapPlan, Squares, square_id, straight_run};
use crate::model::Text;
use crate::scenario::atlas_of;
use crate::scenario::ron_document::{Value, quoted};
use crate::scenario::survey::proposed_roads;

/// What joins two provinces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LinkKind {
    #[default]
    Road,
    /// They are neighbours, with no road.
    Land,
    River,
    Strait,
}

const PAIRS: [&str; 6] = ["roads", "links", "rivers", "straits", "barriers", "lengths"];

fn ends(value: Value) -> Vec<String> {
    value.parts().take(2).filter_map(|(_, end)| end.string()).collect()
}

fn list_of<S: AsRef<str>>(ids: impl IntoIterator<Item = S>) -> String {
    format!("[{}]", ids.into_iter().map(|id| quoted(id.as_ref())).collect::<Vec<_>>().join(", "))
}

/// Whether a road or a river on squares passes both of two places.
fn passes(squares: &Squares, course: &[Text], diagonals: bool, places: [&str; 2]) -> bool {
    let passed = squares.course(course, diagonals);
    places.iter().all(|place| squares.find(place).is_some_and(|at| passed.contains(&at)))
}

/// Whether a plan lists a road, a river or a strait between two places.
pub fn is_listed(plan: &MapPlan, a: &str, b: &str, kind: LinkKind) -> bool {
    let joins = |one: &Text, other: &Text| [[a, b], [b, a]].contains(&[&***one, &***other]);
    let has = |pairs: &[(Text, Text)]| pairs.iter().any(|(one, other)| joins(one, other));
    match (kind, &plan.squares) {
        (LinkKind::Road, Some(squares)) => {
            let mut roads = plan.ways.iter().flat_map(|way| &way.through);
            roads.any(|road| passes(squares, road, squares.diagonals, [a, b]))
        }
        (LinkKind::River, Some(squares)) => {
            squares.rivers.iter().any(|river| passes(squares, river, false, [a, b]))
        }
        (LinkKind::Road, None) => has(&plan.roads) || plan.stretches().any(|it| joins(it.1, it.2)),
        (LinkKind::River, None) => has(&plan.rivers),
        (LinkKind::Land, _) => has(&plan.links),
        (LinkKind::Strait, _) => has(&plan.straits),
    }
}

impl Edit {
    /// Returns the lists that had the pair.
    fn forget<'l>(
        &mut self,
        lists: &[&'l str],
        a: &str,
        b: &str,
    ) -> Result<Vec<&'l str>, EditError> {
        let map = self.map()?;
        let mut found = Vec::new();
        for list in lists {
            let struck =
                self.strike(&map.field(list), |it| ends(it) == [a, b] || ends(it) == [b, a])?;
            found.extend(struck.then_some(list));
        }
        Ok(found)
    }

    /// Takes a place out of every pair and every way.
    pub(super) fn isolate(&mut self, id: &str) -> Result<(), EditError> {
        let map = self.map()?;
        for list in PAIRS {
            self.strike(&map.field(list), |it| ends(it).iter().any(|end| end == id))?;
        }
        self.break_ways(|one, other| one == id || other == id)
    }

    /// Cuts each way in two at every stretch that is unwanted.
    fn break_ways(&mut self, is_unwanted: impl Fn(&str, &str) -> bool) -> Result<(), EditError> {
        for (place, way) in self.plan()?.ways.iter().enumerate() {
            let through = self.map()?.field("ways").item(place).field("through");
            for (place, road) in way.through.iter().enumerate().rev() {
                let parts: Vec<_> = road.chunk_by(|one, other| !is_unwanted(one, other)).collect();
                if parts.len() == 1 {
                    continue;
                }
                self.remove(&through.item(place))?;
                for part in parts.into_iter().filter(|part| part.len() > 1).rev() {
                    self.insert(&through, place, &list_of(part.iter().map(|id| &***id)))?;
                }
            }
        }
        Ok(())
    }

    /// Adds to one of the map's lists of pairs.
    pub(in crate::scenario) fn list_pairs<S: AsRef<str>>(
        &mut self,
        list: &str,
        pairs: impl IntoIterator<Item = [S; 2]>,
    ) -> Result<(), EditError> {
        let list = self.map()?.field(list);
        let pair = |[a, b]: [S; 2]| format!("({}, {})", quoted(a.as_ref()), quoted(b.as_ref()));
        self.push_all(&list, pairs.into_iter().map(pair).collect())
    }

    /// Joins near towns by roads, to which armies then keep. Returns how many it has laid.
    pub fn propose_roads(&mut self) -> Result<usize, EditError> {
        let atlas = atlas_of(&self.files)?;
        let plan = &atlas.plan;
        let mut roads = proposed_roads(&atlas);
        roads.retain(|it| !is_listed(plan, &it.between.0, &it.between.1, LinkKind::Road));
        self.list_pairs("roads", roads.iter().map(|it| [&it.between.0, &it.between.1]))?;
        let bridges = roads.iter().filter(|it| it.river);
        self.list_pairs("rivers", bridges.map(|it| [&it.between.0, &it.between.1]))?;
        self.keep_to_roads(true)?;
        Ok(roads.len())
    }

    /// Otherwise armies may also cross any border.
    pub fn keep_to_roads(&mut self, keeps: bool) -> Result<(), EditError> {
        self.choose(&self.map()?.field("open_country"), &(!keeps).to_string(), "false")
    }

    pub fn link(&mut self, a: &str, b: &str, kind: LinkKind) -> Result<(), EditError> {
        let plan = self.plan()?;
        if let Some(squares) = &plan.squares {
            return self.lay_on_squares(&plan, squares, [a, b], kind);
        }
        [a, b].into_iter().try_for_each(|id| self.province(id).map(drop))?;
        let was_barred = !self.forget(&["barriers"], a, b)?.is_empty();
        self.forget(&["straits", "links"], a, b)?;
        // A road bridges a river.
        if kind != LinkKind::Road {
            self.forget(&["rivers"], a, b)?;
        }
        let lacks_road = !is_listed(&plan, a, b, LinkKind::Road);
        if lacks_road && (kind == LinkKind::Road || (kind == LinkKind::River && plan.is_of_nodes()))
        {
            self.list_pairs("roads", [[a, b]])?;
            // One road must not take every other border away.
            self.keep_to_roads(plan.is_of_nodes())?;
        }
        match kind {
            LinkKind::Road => Ok(()),
            LinkKind::Land if was_barred => Ok(()),
            LinkKind::Land => self.list_pairs("links", [[a, b]]),
            LinkKind::River => self.list_pairs("rivers", [[a, b]]),
            LinkKind::Strait => self.list_pairs("straits", [[a, b]]),
        }
    }

    /// Takes away a road, a river or a strait. By land, two that touch get a barrier between them.
    pub fn unlink(&mut self, a: &str, b: &str, kind: LinkKind) -> Result<(), EditError> {
        let plan = self.plan()?;
        if let Some(squares) = &plan.squares {
            return self.lift_from_squares(&plan, squares, [a, b], kind);
        }
        match kind {
            LinkKind::River => self.forget(&["rivers"], a, b).map(drop),
            LinkKind::Strait => self.forget(&["straits"], a, b).map(drop),
            LinkKind::Road => {
                self.forget(if plan.is_of_nodes() { &PAIRS } else { &["roads"] }, a, b)?;
                self.break_ways(|one, other| [[a, b], [b, a]].contains(&[one, other]))
            }
            LinkKind::Land => {
                let listed = self.forget(&PAIRS, a, b)?;
                let was_added = listed.iter().any(|list| ["links", "straits"].contains(list));
                if was_added { Ok(()) } else { self.list_pairs("barriers", [[a, b]]) }
            }
        }
    }

    /// It runs straight, or turns one corner.
    fn lay_on_squares(
        &mut self,
        plan: &MapPlan,
        squares: &Squares,
        [a, b]: [&str; 2],
        kind: LinkKind,
    ) -> Result<(), EditError> {
        let Some((from, to)) = squares.find(a).zip(squares.find(b)) else {
            return refused("that is no square");
        };
        let is_road = kind == LinkKind::Road;
        let is_straight = straight_run(from, to, is_road && squares.diagonals).is_some();
        let points = if is_straight { vec![from, to] } else { vec![from, (to.0, from.1), to] };
        let course = list_of(points.iter().map(|at| square_id((at.0 as u8, at.1 as u8))));
        let map = self.map()?;
        match plan.ways.len() {
            _ if !is_road => self.push(&map.field("squares").field("rivers"), &course),
            0 => self.push(
                &map.field("ways"),
                &format!(r#"(id: "road", name: "road", through: [{course}])"#),
            ),
            _ => self.push(&map.field("ways").item(0).field("through"), &course),
        }
    }

    /// The whole of each road or river that passes both.
    fn lift_from_squares(
        &mut self,
        plan: &MapPlan,
        squares: &Squares,
        places: [&str; 2],
        kind: LinkKind,
    ) -> Result<(), EditError> {
        let map = self.map()?;
        let is_road = kind == LinkKind::Road;
        let roads =
            (0..plan.ways.len()).map(|place| map.field("ways").item(place).field("through"));
        let lists: Vec<Address> =
            if is_road { roads.collect() } else { vec![map.field("squares").field("rivers")] };
        let is_unwanted = |course: Value| {
            let course: Vec<Text> = course.read().unwrap_or_default();
            passes(squares, &course, is_road && squares.diagonals, places)
        };
        lists.iter().try_for_each(|list| self.strike(list, is_unwanted).map(drop))
    }
}
