//! Checks a map, and gives its provinces their neighbours and owners.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use super::fault::{Checker, Faults};
use super::opening::{Cast, Names, Position};
use super::schema::ScenarioFile;
use super::{Origin, ROOT_FILE, shipped};
use crate::atlas::build::{Built, build};
use crate::atlas::*;
use crate::engine::Files;
use crate::model::*;

/// The longest edge of a relief picture, in pixels.
const LARGEST_RELIEF: u32 = 4096;

/// The provinces, as the forces file refers to them.
pub(super) struct Land {
    pub provinces: Names<ProvinceId>,
    pub entry_for: BTreeMap<ProvinceId, SideId>,
}

/// The map in a record's copy of a scenario.
pub fn atlas_of(files: &Files) -> Result<Atlas, Faults> {
    let origin = Origin::File(ROOT_FILE.into());
    let mut checker = Checker::new(&origin, files);
    let atlas = checker.parse(ROOT_FILE).and_then(|root| parse(&mut checker, &root));
    checker.finish(atlas)
}

/// Builds the geometry and relief for the plan in a map's folder.
pub fn redraw(folder: &Path) -> Result<Built, Faults> {
    let origin = Origin::File(folder.join(ROOT_FILE));
    let plan = origin
        .read_file(PLAN_FILE)
        .map_err(|cause| Faults::unreadable(&origin, PLAN_FILE, &cause))?;
    let files = Files::from([(PLAN_FILE.into(), Arc::new(plan.into()))]);
    let mut checker = Checker::new(&origin, &files);
    let plan = checker.parse(PLAN_FILE).inspect(|plan| check_plan(&mut checker, plan));
    let data =
        |name: &str| shipped(&format!("geo/{name}")).expect("the open data is shipped").to_vec();
    let built = plan.filter(|_| checker.is_clean()).and_then(|plan| {
        let built = build(&plan, &data);
        built
            .map_err(|areas| areas.iter().for_each(|area| checker.fault(&area.code, &area.cause)))
            .ok()
    });
    checker.finish(built)
}

pub(super) fn parse(checker: &mut Checker, root: &ScenarioFile) -> Option<Atlas> {
    let plan: Option<Plan> = checker.parse(&root.map_file(PLAN_FILE));
    let geometry: Option<Geometry> = checker.parse(&root.map_file(GEOMETRY_FILE));
    let relief_file = root.map_file(RELIEF_FILE);
    let relief = checker.files.get(&*relief_file).cloned().unwrap_or_default();
    match image::ImageReader::with_format(Cursor::new(&relief[..]), image::ImageFormat::Jpeg)
        .into_dimensions()
    {
        Ok((width, height)) if width.max(height) <= LARGEST_RELIEF => {}
        Ok(_) => checker
            .fault_in_file(&relief_file, format!("it is over {LARGEST_RELIEF} pixels across")),
        Err(cause) => {
            checker.fault_in_file(&relief_file, format!("this is not a JPEG picture: {cause}"))
        }
    }

    let (plan, geometry) = (plan?, geometry?);
    check_plan(checker, &plan);
    let redraw = "run `bivouac atlas` on the map's folder";
    if *plan.frame != geometry.frame {
        checker.fault(&plan.frame, format!("the geometry was built for another frame; {redraw}"));
    }
    for province in &plan.provinces {
        if geometry.shape(&province.id).is_none_or(|shape| shape.polygons.is_empty()) {
            checker.fault(
                &province.id,
                format!("\"{}\" has no shape; give it areas and {redraw}", *province.id),
            );
        }
    }
    Some(Atlas { plan, geometry, relief })
}

fn check_plan(checker: &mut Checker, plan: &Plan) {
    let seas = plan.seas.iter();
    checker.ids("province", plan.shapes().map(|(id, _)| id).chain(seas.clone().map(|sea| &sea.id)));
    let on_globe =
        |(lon, lat): LonLat| (-180.0..=180.0).contains(&lon) && (0.0..=85.0).contains(&lat);
    let MapFrame { centre, parallels: (south, north), kilometres: (width, height) } = *plan.frame;
    if !(on_globe(centre) && 0.0 < south && south < north && north <= 85.0) {
        checker
            .fault(&plan.frame, "the centre and two rising parallels must lie from 0 to 85 north");
    }
    if width.min(height) < 50 || width.max(height) > 8000 {
        checker.fault(&plan.frame, "each edge of the frame must be from 50 to 8000 kilometres");
    }
    let chief = plan.provinces.iter().map(|it| (it.town.as_ref().unwrap_or(&it.name), &it.at));
    let named = chief.chain(plan.towns.iter().map(|town| (&town.name, &town.at)));
    let named = named.chain(seas.map(|sea| (&sea.name, &sea.at)));
    for (name, at) in named.chain(plan.captions.iter().map(|caption| (&caption.text, &caption.at)))
    {
        checker.name(name);
        if !on_globe(**at) {
            checker.fault(at, "a position is (longitude, latitude), from 0 to 85 north");
        }
    }
}

pub(super) fn place(
    checker: &mut Checker,
    root: &ScenarioFile,
    Atlas { plan, geometry, .. }: &Atlas,
    cast: &Cast,
    position: &mut Position,
) -> Land {
    let entries = plan.provinces.iter().map(|province| (&province.id, &province.name));
    let provinces: Names<ProvinceId> = position.name_all(checker, "province", entries);

    let both_ways = |(a, b): (ProvinceId, ProvinceId)| [(a, b), (b, a)];
    let mut pairs = |listed: &[(Text, Text)]| -> Vec<_> {
        let pair =
            |(a, b): &(Text, Text)| provinces.find(checker, a).zip(provinces.find(checker, b));
        listed.iter().filter_map(pair).flat_map(both_ways).collect()
    };
    let touching = geometry.fronts().filter_map(|Border { between: (a, b), .. }| provinces.get(a).zip(provinces.get(b)));
    let mut roads: BTreeSet<_> = touching.flat_map(both_ways).chain(pairs(&plan.links)).collect();
    let barriers = pairs(&plan.barriers);
    roads.retain(|road| road.0 != road.1 && !barriers.contains(road));
    let mut neighbours = BTreeMap::<_, Vec<_>>::new();
    roads.into_iter().for_each(|(from, to)| neighbours.entry(from).or_default().push(to));

    let mut claims = BTreeMap::new();
    for claim in &root.territory {
        let owner = cast.powers.find(checker, &claim.owner);
        let claimed: Vec<_> = match &claim.provinces {
            Some(listed) => listed.iter().filter_map(|id| provinces.find(checker, id)).collect(),
            None => plan.provinces.iter().filter_map(|entry| provinces.get(&entry.id)).collect(),
        };
        claims.extend(claimed.into_iter().filter_map(|id| Some((id, (owner?, claim)))));
    }

    let mut entry_for = BTreeMap::new();
    for entry in &plan.provinces {
        let Some(id) = provinces.get(&entry.id) else { continue };
        let claim = claims.get(&id);
        let closed = claim.filter(|(_, claim)| claim.entry_area);
        let side = closed.and_then(|(owner, _)| cast.side_of.get(owner).copied());
        entry_for.extend(side.map(|side| (id, side)));
        let (lon, lat) = *entry.at;
        let province = Province {
            neighbours: neighbours.get(&id).cloned().unwrap_or_default().into(),
            worth: CampaignPoints(claim.map_or(0, |(_, claim)| claim.worth.into())),
            entry_for: side,
            position: [lon, lat].map(|degrees| (degrees * 1000.0).round() as i32),
        };
        position.put(id, province);
        if let Some((owner, _)) = claim {
            position.put(id, Owner(*owner));
        }
    }
    Land { provinces, entry_for }
}
