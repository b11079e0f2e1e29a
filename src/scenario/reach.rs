//! Which provinces are neighbours, and whether every one can be reached.

use std::collections::{BTreeMap, BTreeSet};

use super::checker::Checker;
use super::opening::IdTable;
use super::schema::ScenarioFile;
use crate::atlas::{Atlas, Border, MapPlan};
use crate::model::{Crossing, Id, Link, Province, ProvinceId, Steps, Terrain, Text, WayKind};
use crate::rules::search::outward;

/// For each province, its neighbours and what lies between.
pub(super) type Crossings = BTreeMap<ProvinceId, BTreeMap<ProvinceId, Crossing>>;

pub(super) fn roads(atlas: &Atlas, provinces: &IdTable<ProvinceId>) -> Crossings {
    let Atlas { plan, geometry, .. } = atlas;
    let mut roads = BTreeMap::<_, BTreeMap<_, _>>::new();
    let mut lay = |a: &str, b: &str, crossing: Option<Crossing>| {
        let Some((a, b)) = provinces.get(a).zip(provinces.get(b)).filter(|(a, b)| a != b) else {
            return;
        };
        for (from, to) in [(a, b), (b, a)] {
            match crossing {
                Some(crossing) => roads.entry(from).or_default().insert(to, crossing),
                None => roads.entry(from).or_default().remove(&to),
            };
        }
    };
    // Hexes never meet at a mere corner.
    let hexsides =
        geometry.borders.iter().filter(|it| atlas.is_of_hexes() && !atlas.is_sea(&it.between.0));
    let cells = plan.provinces.iter().filter_map(|it| Some((&**it.id, it.cell.as_ref()?.at)));
    let cells: BTreeMap<_, _> = cells.collect();
    let lists = plan.provinces.iter().filter_map(|it| Some((&**it.id, it.neighbours.as_ref()?)));
    let lists: BTreeMap<_, _> = lists.collect();
    let allows =
        |a: &str, b: &str| lists.get(a).is_none_or(|list| list.iter().any(|it| ***it == *b));
    for (a, list) in &lists {
        list.iter().for_each(|b| lay(a, b, Some(Crossing::Land)));
    }
    for Border { between: (a, b), river, .. } in geometry
        .fronts()
        .chain(hexsides)
        .filter(|it| !plan.is_of_nodes() || atlas.is_sea(&it.between.0))
    {
        // Hexes that are not side by side can touch by the scraps of coast that they have taken in.
        let crossing = match cells.get(&**a).zip(cells.get(&**b)).map(|(a, b)| a.distance(*b)) {
            Some(2) => Some(Crossing::Strait),
            Some(3..) => None,
            _ => Some(if *river { Crossing::River } else { Crossing::Land }),
        };
        lay(a, b, crossing.filter(|_| allows(a, b) && allows(b, a)));
    }
    geometry.shores.iter().for_each(|(land, sea)| lay(land, sea, Some(Crossing::Land)));
    let land = Some(Crossing::Land);
    let river = Some(Crossing::River);
    let strait = Some(Crossing::Strait);
    // Over open country a way bridges any river that is there, and so leaves it to be crossed.
    let ways: Vec<_> = plan.stretches().map(|(_, a, b)| (a.clone(), b.clone())).collect();
    let on_river = |(a, b): &&(Text, Text)| {
        let joins = |it: &Border| {
            [&*it.between.0, &*it.between.1].iter().all(|id| [&***a, &***b].contains(id))
        };
        plan.open_country && geometry.borders.iter().any(|it| it.river && joins(it))
    };
    let bridges = ways.iter().filter(on_river).cloned().collect();
    for (pairs, crossing) in [
        (&plan.roads, land),
        (&ways, land),
        (&bridges, river),
        (&plan.links, land),
        (&plan.rivers, river),
        (&plan.straits, strait),
        (&plan.barriers, None),
    ] {
        pairs.iter().for_each(|(a, b)| lay(a, b, crossing));
    }
    roads
}

pub(super) fn check_ways(checker: &mut Checker, plan: &MapPlan, known: &IdTable<Id>) {
    checker.ids("way", plan.ways.iter().map(|way| &way.id));
    for way in &plan.ways {
        checker.name(&way.name);
        for places in &way.through {
            let near = places.first().unwrap_or(&way.id);
            checker.count("places on a road", near, places.len(), 2..=3000);
            known.find_all(checker, places);
        }
    }
    for (one, other, _) in &plan.lengths {
        [one, other].into_iter().for_each(|id| _ = known.find(checker, id));
    }
}

/// For each province, its ways and its longer or shorter steps. Of two ways, the first listed counts.
pub(super) fn links(
    checker: &mut Checker,
    plan: &MapPlan,
    provinces: &IdTable<ProvinceId>,
    roads: &Crossings,
) -> BTreeMap<ProvinceId, Vec<Link>> {
    let both_ways = |one: &Text, other: &Text| {
        let ends = provinces.get(one).zip(provinces.get(other));
        ends.into_iter().flat_map(|(one, other)| [(one, other), (other, one)])
    };
    let are_joined = |(from, to): &_| roads.get(from).is_some_and(|it| it.contains_key(to));
    let plain = |to| Link { to, way: None, length: Steps::ONE };
    let mut links = BTreeMap::new();
    for (kind, one, other) in plan.stretches() {
        for (from, to) in both_ways(one, other).filter(are_joined) {
            let way =
                WayKind { id: (*kind.id).clone(), name: (*kind.name).clone(), cost: *kind.cost };
            links.entry((from, to)).or_insert(Link { way: Some(way), ..plain(to) });
        }
    }
    for (one, other, length) in &plan.lengths {
        for ends @ (_, to) in both_ways(one, other) {
            match are_joined(&ends) {
                true => links.entry(ends).or_insert(plain(to)).length = **length,
                false => checker.flaw(other, format!("this is no neighbour of \"{}\"", **one)),
            }
        }
    }
    let mut by_province = BTreeMap::<_, Vec<_>>::new();
    links.into_iter().for_each(|((from, _), link)| by_province.entry(from).or_default().push(link));
    by_province
}

/// Two provinces that both list their neighbours must agree.
pub(super) fn check_lists(checker: &mut Checker, plan: &MapPlan, known: &IdTable<Id>) {
    for province in &plan.provinces {
        for next in province.neighbours.iter().flatten() {
            let other =
                known.find(checker, next).and_then(|it| plan.provinces.get(usize::from(it.0)));
            if other
                .and_then(|it| it.neighbours.as_ref())
                .is_some_and(|it| !it.contains(&province.id))
            {
                let id = &*province.id;
                let other = &**next;
                let cause = format!(
                    "this border runs one way: \"{other}\" does not list \"{id}\" among its `neighbours`"
                );
                checker.flaw(next, cause);
            }
        }
    }
}

/// The groups of these provinces that are joined among themselves, the largest first.
pub(super) fn islands(
    places: &[ProvinceId],
    roads: &Crossings,
    is_open: impl Fn(ProvinceId, ProvinceId) -> bool,
) -> Vec<Vec<ProvinceId>> {
    let mut islands = Vec::new();
    let mut seen = BTreeSet::new();
    for &first in places {
        if seen.contains(&first) {
            continue;
        }
        let onward = |at, _| {
            let around = roads.get(&at).into_iter().flat_map(BTreeMap::keys);
            let open = around.copied().filter(|next| !seen.contains(next) && is_open(at, *next));
            open.collect::<Vec<_>>()
        };
        let mut island: Vec<_> = outward(first, onward).map(|(at, _)| at).collect();
        seen.extend(island.iter().copied());
        island.retain(|at| places.binary_search(at).is_ok());
        island.sort();
        islands.extend((!island.is_empty()).then_some(island));
    }
    islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
    islands
}

pub(super) fn check_reach(
    checker: &mut Checker,
    root: &ScenarioFile,
    (atlas, roads): (&Atlas, &Crossings),
    (provinces, facts): (&IdTable<ProvinceId>, &BTreeMap<ProvinceId, Province>),
) {
    // A rock of a hex, or the scene of a listed battle, need not be reached.
    let named = atlas.plan.provinces.iter().filter(|it| !it.is_nameless() && !root.is_linked());
    let named: BTreeMap<_, _> =
        named.filter_map(|it| Some((provinces.get(&it.id)?, &it.id))).collect();
    let lands_anywhere = root.regimes.is_some() || root.land.is_some();
    let is_open = |a, b| match [a, b]
        .map(|it| facts.get(&it).map(|it| (it.terrain == Terrain::Sea, it.port)))
    {
        [Some((false, port)), Some((true, _))] | [Some((true, _)), Some((false, port))] => {
            port || lands_anywhere
        }
        _ => true,
    };
    let islands = islands(&named.keys().copied().collect::<Vec<_>>(), roads, is_open);
    let Some((mainland, others)) = islands.split_first() else { return };
    for at in others.iter().flatten() {
        let from = &**named[&mainland[0]];
        let to = &**named[at];
        let cause = match atlas.plan.is_of_nodes() {
            false => format!(
                "nobody can reach \"{to}\" from \"{from}\"; join it to a neighbour under `links` or `straits`"
            ),
            true => format!("no road leads from \"{from}\" to \"{to}\"; add one under `roads`"),
        };
        checker.flaw(named[at], cause);
    }
}
