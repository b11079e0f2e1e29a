//! Checks a map, and gives its provinces their neighbours and owners.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use super::cast::KnownIds;
use super::checker::Checker;
use super::fault::Faults;
use super::opening::{IdTable, Position};
use super::powers::states::StatesInPlay;
use super::schema::ScenarioFile;
use super::{Origin, ROOT_FILE, reach, shipped, squares};
use crate::atlas::build::{Built, MapBuilder};
use crate::atlas::{
    Atlas, Backdrop, GEOMETRY_FILE, Geometry, HEXES_FILE, LAST_LATITUDE, LonLat, MapFrame, MapPlan,
    PLAN_FILE, RELIEF_FILE, is_on_globe,
};
use crate::engine::Files;
use crate::model::{
    CampaignPoints, Owner, Plot, PowerId, Province, ProvinceId, RegionId, Terrain, Text,
};

/// The longest edge of a relief picture, in pixels.
const LARGEST_RELIEF: u32 = 4096;
const MOST_HEXES_ACROSS: u16 = 140;

/// The provinces and regions in play, as the other files refer to them.
pub(super) struct Land {
    pub provinces: IdTable<ProvinceId>,
    pub regions: IdTable<RegionId>,
    pub facts: BTreeMap<ProvinceId, Province>,
    /// Who holds each as it starts, and whether its people are that power's own.
    pub owners: BTreeMap<ProvinceId, (PowerId, bool)>,
}

/// The map in a record's copy of a scenario.
pub fn atlas_of(files: &Files) -> Result<Atlas, Faults> {
    let origin = Origin::File(ROOT_FILE.into());
    let files = super::as_played(files.clone());
    let mut checker = Checker::new(&origin, &files);
    let atlas = checker.parse(ROOT_FILE).and_then(|root| parse(&mut checker, &root));
    atlas.filter(|_| checker.is_sound()).map_or_else(|| checker.finish(None), Ok)
}

/// Builds the geometry and relief for the plan in a map's folder.
pub fn redraw(folder: &Path) -> Result<Built, Faults> {
    let origin = Origin::File(folder.join(ROOT_FILE));
    let plan = origin
        .read_file(PLAN_FILE)
        .map_err(|cause| Faults::unreadable(&origin, PLAN_FILE, &cause))?;
    draw(&origin, plan, &mut MapBuilder::default())
}

/// A file of the shipped open data.
pub fn geo_file(name: &str) -> &'static [u8] {
    shipped(&format!("geo/{name}")).expect("the open data is shipped")
}

pub(super) fn draw(
    origin: &Origin,
    plan: Vec<u8>,
    builder: &mut MapBuilder,
) -> Result<Built, Faults> {
    let files = Files::from([(PLAN_FILE.into(), Arc::new(plan.into()))]);
    let mut checker = Checker::new(origin, &files);
    let plan = checker.parse(PLAN_FILE).inspect(|plan: &MapPlan| match &plan.squares {
        Some(grid) => {
            check_frame(&mut checker, plan);
            squares::check(&mut checker, plan, grid);
        }
        None => check_plan(&mut checker, plan),
    });
    let built = plan.filter(|_| checker.is_sound()).and_then(|plan| {
        let built = builder.build(&plan, geo_file);
        built
            .map_err(|areas| areas.iter().for_each(|area| checker.fault(&area.code, &area.cause)))
            .ok()
    });
    built.map_or_else(|| checker.finish(None), Ok)
}

pub(super) fn parse(checker: &mut Checker, root: &ScenarioFile) -> Option<Atlas> {
    let plan: Option<MapPlan> = checker.parse(&root.map_file(PLAN_FILE));
    let mut built =
        [GEOMETRY_FILE, RELIEF_FILE].into_iter().chain(root.hexes.then_some(HEXES_FILE));
    if let Some(missing) = built.find(|name| !checker.files.contains_key(&*root.map_file(name))) {
        let plan = plan?;
        let folder = checker.origin.label(&root.map);
        let cause = match missing {
            RELIEF_FILE if plan.backdrop == Backdrop::Picture => {
                format!("the map's backdrop is a picture, so put that in {folder} as {RELIEF_FILE}")
            }
            HEXES_FILE if plan.hexes.is_none() => {
                "to play on hexes, the map needs their size, like `hexes: 20`".into()
            }
            _ => format!(
                "this map has not been drawn yet; open it in the editor, or run `bivouac atlas {folder}`"
            ),
        };
        checker.fault(&root.map, cause);
        return None;
    }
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

    let mut atlas = Atlas { plan: plan?, geometry: geometry?, relief };
    if let Some(grid) = &atlas.plan.squares {
        check_frame(checker, &atlas.plan);
        squares::check(checker, &atlas.plan, grid);
        checker.is_sound().then(|| atlas.lay_squares())?;
    }
    let Atlas { plan, geometry, .. } = &atlas;
    check_plan(checker, plan);
    let redraw = "run `bivouac atlas` on the map's folder";
    if *plan.frame != geometry.frame {
        checker.fault(&plan.frame, format!("the geometry was built for another frame; {redraw}"));
    }
    let drawn = geometry.shapes.iter().filter(|shape| !shape.polygons.is_empty());
    let drawn: BTreeSet<_> = drawn.map(|shape| &*shape.id).collect();
    let ids = plan
        .provinces
        .iter()
        .map(|province| &province.id)
        .chain(plan.seas.iter().map(|sea| &sea.id));
    for id in ids.filter(|id| !drawn.contains(&****id)) {
        checker.fault(id, format!("\"{}\" has no shape; {redraw}", **id));
    }
    if !root.hexes {
        return Some(atlas);
    }
    let file = root.map_file(HEXES_FILE);
    let cut = atlas.into_hexes(checker.parse(&file)?);
    if cut.is_none() {
        checker.fault_in_file(&file, format!("these hexes were cut from another plan; {redraw}"));
    }
    cut
}

fn check_frame(checker: &mut Checker, plan: &MapPlan) {
    let MapFrame { centre, parallels: (south, north), .. } = *plan.frame;
    if !(is_on_globe(centre) && -LAST_LATITUDE <= south && south < north && north <= LAST_LATITUDE)
    {
        let cause = "the centre and two rising parallels must lie from 85 south (-85) to 85 north";
        checker.fault(&plan.frame, cause);
    } else if (south + north).abs() < 0.01 {
        let cause = "the parallels cannot be equally far from the equator; move one by a degree";
        checker.fault(&plan.frame, cause);
    }
}

fn check_plan(checker: &mut Checker, plan: &MapPlan) {
    let (seas, (width, height)) = (plan.seas.iter(), plan.frame.kilometres);
    let finest = (width.max(height) / MOST_HEXES_ACROSS).max(2);
    checker.ids("province", plan.shapes().map(|(id, _)| id).chain(seas.clone().map(|sea| &sea.id)));
    checker.count("provinces", &plan.frame, plan.shapes().count() + plan.seas.len(), 1..=20_000);
    let known = IdTable::numbered(
        "province",
        plan.provinces.iter().map(|it| &it.id).chain(seas.clone().map(|it| &it.id)),
    );
    let pairs = [&plan.roads, &plan.links, &plan.barriers, &plan.straits, &plan.rivers]
        .into_iter()
        .flatten();
    pairs.flat_map(|(a, b)| [a, b]).for_each(|id| _ = known.find(checker, id));
    reach::check_lists(checker, plan, &known);
    reach::check_ways(checker, plan, &known);
    for province in &plan.provinces {
        if *province.spires == 0 && (province.port || *province.fortress > 0) {
            checker.fault(&province.id, "a port or a fortress needs a city, so give it `spires`");
        } else if province.terrain == Terrain::Sea {
            checker.fault(&province.id, "list a sea zone under `seas`");
        }
    }
    plan.hexes
        .iter()
        .for_each(|km| checker.within("the kilometres across a hex", km, finest..=500));
    check_frame(checker, plan);
    for outline in plan.provinces.iter().map(|it| &it.outline) {
        if outline.iter().any(|ring| ring.len() < 3 || !ring.iter().copied().all(is_on_globe)) {
            let cause = "an outline is a list of rings, each of 3 or more (longitude, latitude), with latitudes from -85 to 85";
            checker.fault(outline, cause);
        }
    }
    let on_sheet = |at| {
        let ((x, y), (east, north)) = (plan.frame.project(at), plan.frame.half_size());
        x.abs() <= east && y.abs() <= north
    };
    for at in plan.provinces.iter().map(|it| &it.at).filter(|at| is_on_globe(***at)) {
        if checker.is_sound() && !on_sheet(**at) {
            let swapped = if on_sheet((at.1, at.0)) { "; the longitude comes first" } else { "" };
            checker.flaw(at, format!("this is outside the map's frame{swapped}"));
        }
    }
    let chief = plan.provinces.iter().map(|it| (it.town.as_ref().unwrap_or(&it.name), &it.at));
    let named = chief.chain(plan.towns.iter().map(|town| (&town.name, &town.at)));
    let named = named.chain(seas.map(|sea| (&sea.name, &sea.at)));
    for (name, at) in named.chain(plan.captions.iter().map(|caption| (&caption.text, &caption.at)))
    {
        checker.name(name);
        if !is_on_globe(**at) {
            checker
                .fault(at, "a position is (longitude, latitude), with a latitude from -85 to 85");
        }
    }
}

pub(super) fn place(
    checker: &mut Checker,
    root: &ScenarioFile,
    (atlas, theatre): (&Atlas, &StatesInPlay),
    cast: &KnownIds,
    position: &mut Position,
) -> Land {
    let beyond = |id: &Text| theatre.beyond.iter().any(|region| region.id == *id);
    let ashore: Vec<_> =
        atlas.plan.provinces.iter().filter(|it| !it.region.as_ref().is_some_and(beyond)).collect();
    let seas = atlas.plan.seas.iter().filter(|_| theatre.beyond.is_empty());
    let entries =
        ashore.iter().map(|it| (&it.id, &it.name)).chain(seas.clone().map(|it| (&it.id, &it.name)));
    let provinces: IdTable<ProvinceId> = position.name_all(checker, "province", entries);
    let regions =
        position.name_all(checker, "region", theatre.regions.iter().map(|it| (&it.id, &it.name)));
    let roads = reach::roads(atlas, &provinces);
    let links = reach::links(checker, &atlas.plan, &provinces, &roads);

    let drawn_regions =
        IdTable::numbered("region", ashore.iter().filter_map(|it| it.region.as_ref()));
    let mut claims = BTreeMap::new();
    for claim in &root.territory {
        if root.land.is_some() {
            let cause = "with `land`, provinces belong to their regions' nations";
            checker.fault(claim.owner.as_ref().unwrap_or(&root.id), cause);
        } else if claim.entry_area && claim.owner.is_none() {
            checker.fault(&checker.field(ROOT_FILE, "territory"), "an entry area needs an `owner`");
        }
        let owner = claim.owner.as_ref().and_then(|id| cast.powers.find(checker, id));
        let listed = claim.provinces.as_deref().unwrap_or_default();
        let mut claimed = provinces.find_all(checker, listed);
        drawn_regions.find_all(checker, &claim.regions);
        let covered = ashore.iter().filter(|entry| {
            (claim.provinces.is_none() && claim.regions.is_empty())
                || entry.region.as_ref().is_some_and(|it| claim.regions.contains(it))
                || entry
                    .cell
                    .as_ref()
                    .is_some_and(|cell| listed.iter().any(|it| ***it == cell.town))
        });
        claimed.extend(covered.filter_map(|entry| provinces.get(&entry.id)));
        claims.extend(claimed.into_iter().map(|id| (id, (owner, claim))));
    }

    let bare = |id, (lon, lat): LonLat| {
        let roads = roads.get(&id).into_iter().flatten();
        let claim = claims.get(&id);
        let closed = claim.filter(|(_, claim)| claim.entry_area);
        Province {
            neighbours: roads.clone().map(|(to, _)| *to).collect(),
            crossings: roads.map(|(_, crossing)| *crossing).collect(),
            region: None,
            terrain: Terrain::Sea,
            forage: 0,
            winter: false,
            spires: 0,
            fortress: 0,
            port: false,
            article: false,
            worth: CampaignPoints(claim.map_or(0, |(_, claim)| claim.worth.into())),
            entry_for: closed.and_then(|(owner, _)| cast.side_of.get(owner.as_ref()?).copied()),
            position: [lon, lat].map(|degrees| (degrees * 1000.0).round() as i32),
            plot: None,
            links: links.get(&id).cloned().unwrap_or_default(),
            square: None,
        }
    };
    let mut facts = BTreeMap::new();
    for entry in &ashore {
        let Some(id) = provinces.get(&entry.id) else { continue };
        let named = entry.region.as_ref().filter(|_| root.land.is_some());
        let province = Province {
            region: named.and_then(|region| regions.find(checker, region)),
            terrain: entry.terrain,
            forage: *entry.forage,
            winter: theatre.regions.iter().any(|region| region.winter && Some(&region.id) == named),
            spires: *entry.spires,
            fortress: *entry.fortress,
            port: entry.port,
            plot: entry
                .cell
                .as_ref()
                .and_then(|it| Some(Plot { hex: it.at, town: provinces.get(&it.town)? })),
            square: entry.square,
            ..bare(id, *entry.at)
        };
        facts.insert(id, province);
    }
    facts.extend(seas.filter_map(|sea| {
        provinces.get(&sea.id).map(|id| (id, Province { article: !sea.bare, ..bare(id, *sea.at) }))
    }));

    reach::check_reach(checker, root, (atlas, &roads), (&provinces, &facts));

    let owned = claims.iter().filter_map(|(id, (owner, it))| Some((*id, ((*owner)?, !it.foreign))));
    let owners: BTreeMap<_, _> = owned.collect();
    owners.iter().for_each(|(id, (owner, _))| position.put(*id, Owner(*owner)));
    Land { provinces, regions, facts, owners }
}
