//! Making hexes of a built map. A hex is its one main piece of land, with any scraps of coast beside
//! it, so that no hex bridges a strait.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use geo::{
    Area, BoundingRect, Coord, Distance, Euclidean, Intersects, MapCoords, MultiPolygon, Point,
    Polygon, Simplify, unary_union,
};

use super::grid::Grid;
use super::land::{rings, roomiest_spot};
use super::lattice::{Lattice, Mosaic};
use super::{ground::LEAST_RIVER, lines, seas::SHORTEST_SHORE};
use crate::atlas::{Border, Cell, Geometry, Hexes, MapPlan, Shape};
use crate::model::{Hex, Terrain, Text};

/// The share of a hex that must be land, unless it has a town.
const LEAST_LAND: f64 = 0.3;
/// A hex is mountain if its ground rises by this many metres, or lies this high.
const RUGGED: f32 = 750.0;
const LOFTY: f32 = 1500.0;

/// What the builder has found on its way to the provinces.
pub(super) struct HexLayout<'a> {
    pub plan: &'a MapPlan,
    pub geometry: &'a Geometry,
    pub land: &'a MultiPolygon,
    /// Labelled by shape.
    pub grid: &'a Grid,
    /// For each of the grid's cells.
    pub metres: &'a [f32],
    /// Points on the coast, each with its sea zone.
    pub beaches: &'a [(Coord, String)],
}

/// What a piece of land is part of: the hex whose main piece is this, or the scenery with this label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Whole {
    Hex(usize),
    Scenery(usize),
}

impl HexLayout<'_> {
    pub fn cut(&self, kilometres: u16) -> Hexes {
        let (x, y) = self.plan.frame.half_size();
        let lattice =
            Lattice { sheet: geo::Rect::new((-x, -y), (x, y)), kilometres: kilometres.into() };
        let mosaic = lattice.cut(self.land);
        let (mains, towns) = self.main_pieces(lattice, &mosaic);
        let wholes = self.gather(&mosaic, &mains);

        let digits = lattice.end().0.max(lattice.end().1).to_string().len().max(2);
        let cell = |&main: &usize| {
            let (at @ Hex(column, row), town) = (mosaic.pieces[main].hex, towns.get(&main));
            let near = town.copied().unwrap_or(self.label(mosaic.pieces[main].inside.0));
            let id = |place: usize| self.plan.provinces[place].id.to_string();
            let cell = Cell {
                id: town.map_or(format!("{column:0digits$}{row:0digits$}"), |town| id(*town)),
                at,
                near: id(near),
                town: id(self.seat(near, mosaic.pieces[main].inside)),
                terrain: self.terrain(lattice, at, near),
            };
            (main, cell)
        };
        let cells: BTreeMap<_, _> = mains.values().map(cell).collect();
        let scenery: Vec<_> = self.plan.shapes().map(|(id, _)| id.to_string()).collect();
        let id = |whole| match whole {
            Whole::Hex(main) => cells[&main].id.clone(),
            Whole::Scenery(label) => scenery[label].clone(),
        };

        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for (piece, whole) in mosaic.pieces.iter().zip(&wholes) {
            whole.iter().for_each(|it| parts.entry(*it).or_default().push(&piece.outline));
        }
        let anchor = |whole, land: &MultiPolygon| match whole {
            Whole::Hex(main) if mosaic.pieces[main].area > 0.9 * lattice.hex_area() => {
                let Coord { x, y } = lattice.centre(mosaic.pieces[main].hex);
                (x.round() as i16, y.round() as i16)
            }
            Whole::Hex(main) => roomiest_spot(&mosaic.pieces[main].outline.clone().into()),
            Whole::Scenery(_) => roomiest_spot(land),
        };
        let shape = |(whole, parts): (_, Vec<&Polygon>)| {
            let land = join(&parts);
            let polygons = land.iter().map(|patch| lines(rings(patch))).collect();
            Shape { id: id(whole), anchor: anchor(whole, &land), polygons }
        };

        let mut shared = BTreeMap::<_, Vec<_>>::new();
        for ([a, b], line) in &mosaic.seams {
            if let Some((a, b)) = wholes[*a].zip(wholes[*b]).filter(|(a, b)| a != b) {
                shared.entry((a.min(b), a.max(b))).or_default().push(line.clone());
            }
        }
        let border = |((a, b), seams): (_, Vec<_>)| {
            let river = match (a, b) {
                (Whole::Hex(a), Whole::Hex(b)) => {
                    self.has_river([a, b].map(|it| lattice.centre(mosaic.pieces[it].hex)))
                }
                _ => false,
            };
            Border { between: (id(a), id(b)), river, lines: lines(seams) }
        };
        Hexes {
            kilometres,
            shapes: parts.into_iter().map(shape).collect(),
            borders: shared.into_iter().map(border).collect(),
            shores: self.shores(&mosaic, &wholes, &cells, &towns),
            straits: self.straits(&mosaic, &cells),
            cells: cells.into_values().collect(),
        }
    }

    fn label(&self, at: Coord) -> usize {
        self.grid.around(at, 1).find_map(|place| self.grid.at(place)).unwrap_or(0).into()
    }

    fn is_in_play(&self, at: Point) -> bool {
        self.label(at.0) < self.plan.provinces.len()
    }

    fn town(&self, place: usize) -> Point {
        self.plan.frame.project(*self.plan.provinces[place].at).into()
    }

    /// The main piece of each hex, and the province whose town is on each piece that has one. The
    /// greater of two towns keeps the hex, and the lesser moves next door, or if a village, goes.
    fn main_pieces(
        &self,
        lattice: Lattice,
        mosaic: &Mosaic,
    ) -> (BTreeMap<Hex, usize>, HashMap<usize, usize>) {
        let mut mains = BTreeMap::new();
        let mut towns = HashMap::new();
        let is_roomy = |id: &usize| mosaic.pieces[*id].area >= LEAST_LAND * lattice.hex_area();
        let mut ranked: Vec<_> = self.plan.provinces.iter().enumerate().collect();
        ranked.sort_by_key(|(_, it)| Reverse((*it.spires, it.port)));
        for (place, province) in ranked {
            let around = mosaic.around(self.town(place).0);
            // A town on a scrap of the mainland stands in the hex that the scrap would join.
            let joins = |id: &usize| {
                let meets =
                    |[a, b]: [usize; 2]| (a, b) == (around[0], *id) || (b, a) == (around[0], *id);
                is_roomy(id) && (*id == around[0] || mosaic.seams.iter().any(|it| meets(it.0)))
            };
            let free = around.iter().filter(|id| !mains.contains_key(&mosaic.pieces[**id].hex));
            let is_town = *province.spires > 0;
            let chosen = match is_town {
                true => free.clone().find(|id| joins(id)).or(free.clone().next()),
                false => free.clone().next().filter(|id| **id == around[0] && is_roomy(id)),
            };
            if let Some(&piece) = chosen {
                mains.insert(mosaic.pieces[piece].hex, piece);
                towns.insert(piece, place);
            }
        }
        let mut others: Vec<_> = (0..mosaic.pieces.len()).filter(is_roomy).collect();
        others.sort_by(|a, b| mosaic.pieces[*b].area.total_cmp(&mosaic.pieces[*a].area));
        for id in others.into_iter().filter(|id| self.is_in_play(mosaic.pieces[*id].inside)) {
            mains.entry(mosaic.pieces[id].hex).or_insert(id);
        }
        (mains, towns)
    }

    /// A scrap joins the hex that it has its longest border with, and an islet the nearest.
    fn gather(&self, mosaic: &Mosaic, mains: &BTreeMap<Hex, usize>) -> Vec<Option<Whole>> {
        let scenery = |at: Point| (!self.is_in_play(at)).then(|| Whole::Scenery(self.label(at.0)));
        let mut wholes: Vec<_> = mosaic.pieces.iter().map(|it| scenery(it.inside)).collect();
        mains.values().for_each(|main| wholes[*main] = Some(Whole::Hex(*main)));
        let mut seams: Vec<_> = mosaic.seams.iter().collect();
        let length =
            |line: &geo::LineString| Euclidean.distance(line.0[0], line.0[line.0.len() - 1]);
        seams.sort_by_key(|(_, line)| Reverse((length(line) * 100.0) as u32));
        loop {
            let before = wholes.clone();
            for &&([a, b], _) in &seams {
                (wholes[a], wholes[b]) = (wholes[a].or(before[b]), wholes[b].or(before[a]));
            }
            if wholes == before {
                break;
            }
        }
        let nearest = |at: Point| mosaic.around(at.0).into_iter().find_map(|id| wholes[id]);
        let beyond = self.plan.scenery.first().map(|_| Whole::Scenery(self.plan.provinces.len()));
        let placed = mosaic.pieces.iter().zip(&wholes);
        placed.map(|(piece, whole)| whole.or_else(|| nearest(piece.inside)).or(beyond)).collect()
    }

    /// A province's own town or, if it has only a village, the nearest town of its region.
    fn seat(&self, near: usize, at: Point) -> usize {
        let provinces = &self.plan.provinces;
        let towns = (0..provinces.len()).filter(|it| *provinces[*it].spires > 0);
        let remoteness = |it: &usize| {
            let km = Euclidean.distance(self.town(*it), at) as u32;
            (*it != near, provinces[*it].region != provinces[near].region, km)
        };
        towns.min_by_key(remoteness).unwrap_or(near)
    }

    fn terrain(&self, lattice: Lattice, hex: Hex, near: usize) -> Terrain {
        let centre = lattice.centre(hex);
        let points = lattice.corners(hex).map(|corner| (corner * 3.0 + centre) / 4.0);
        let places = points.into_iter().chain([centre]).flat_map(|at| self.grid.around(at, 0));
        let heights = places.filter_map(|place| self.metres.get(place));
        let (low, high) =
            heights.fold((f32::MAX, 0.0_f32), |(low, high), it| (low.min(*it), high.max(*it)));
        match self.plan.provinces[near].terrain {
            _ if high - low >= RUGGED || (high > 0.0 && low >= LOFTY) => Terrain::Mountain,
            Terrain::Mountain if high - low < RUGGED / 2.0 => Terrain::Clear,
            terrain => terrain,
        }
    }

    /// Whether the way between two points ends on the other bank of a great river.
    fn has_river(&self, [from, to]: [Coord; 2]) -> bool {
        let way = geo::Line::new(from, to);
        let rivers = self.geometry.rivers.iter().filter(|it| it.rank <= LEAST_RIVER);
        let bounds = way.bounding_rect();
        let reaches = rivers.flat_map(|it| it.line.0.lines());
        reaches.filter(|it| it.bounding_rect().intersects(&bounds) && it.intersects(&way)).count()
            % 2
            == 1
    }

    /// A port up an estuary has the sea that is nearest to its town.
    fn shores(
        &self,
        mosaic: &Mosaic,
        wholes: &[Option<Whole>],
        cells: &BTreeMap<usize, Cell>,
        towns: &HashMap<usize, usize>,
    ) -> Vec<(String, String)> {
        let mut coast = BTreeMap::<_, usize>::new();
        for (at, sea) in self.beaches {
            if let Some(Whole::Hex(main)) = mosaic.around(*at).first().and_then(|id| wholes[*id]) {
                *coast.entry((main, sea)).or_default() += 1;
            }
        }
        let mut shores: BTreeSet<_> =
            coast.into_iter().filter(|it| it.1 >= SHORTEST_SHORE).map(|it| it.0).collect();
        for (&main, &town) in towns.iter().filter(|(_, town)| self.plan.provinces[**town].port) {
            let gap = |it: &&(Coord, String)| Euclidean.distance(self.town(town).0, it.0) as u32;
            shores.extend(self.beaches.iter().min_by_key(gap).map(|(_, sea)| (main, sea)));
        }
        shores.into_iter().map(|(main, sea)| (cells[&main].id.clone(), sea.clone())).collect()
    }

    /// Each joins the nearest two hexes of its provinces.
    fn straits(&self, mosaic: &Mosaic, cells: &BTreeMap<usize, Cell>) -> Vec<(String, String)> {
        let strait = |(a, b): &(Text, Text)| {
            let [here, there] = [a, b].map(|id| cells.iter().filter(move |it| it.1.near == ***id));
            let pairs = here.flat_map(|one| there.clone().map(move |other| [one, other]));
            let [one, other] = pairs.min_by_key(|[one, other]| {
                Euclidean.distance(mosaic.pieces[*one.0].inside, mosaic.pieces[*other.0].inside)
                    as u32
            })?;
            Some((one.1.id.clone(), other.1.id.clone()))
        };
        self.plan.straits.iter().filter_map(strait).collect()
    }
}

/// Rounded first, as each piece was cut apart and their shared corners differ by a hair.
fn join(parts: &[&Polygon]) -> MultiPolygon {
    let round = |km: f64| (km * 100.0).round() / 100.0;
    let rounded =
        parts.iter().map(|it| it.map_coords(|at| Coord { x: round(at.x), y: round(at.y) }));
    let patches = unary_union(&rounded.collect::<Vec<_>>()).into_iter().map(|patch| {
        let (outer, mut holes) = patch.simplify(0.02).into_inner();
        holes.retain(|hole| Polygon::new(hole.clone(), Vec::new()).unsigned_area() >= 1.0);
        Polygon::new(outer, holes)
    });
    patches.collect()
}
