//! The ground of a battle that comes from the map. The same place always gives the same field.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::Board;
use crate::model::{
    Battle, BattleId, Ground, GroundKind, Hex, HexTerrain, Id, Levy, Province, Scatter, Site, Spot,
    TacticalSet,
};

const CITY_SPIRES: u8 = 3;

pub fn lay_out(board: Board, rules: &TacticalSet, levy: &Levy, id: BattleId) -> HexTerrain {
    let at = board.the::<Battle>(id).province;
    let province = board.the::<Province>(at);
    let chosen = board.get::<Ground>(id);
    let applies = |row: &&Scatter| match &row.when {
        Site::Always => true,
        Site::Terrain(terrain) => province.terrain == *terrain,
        Site::City => province.spires >= CITY_SPIRES,
        Site::Field(id) => chosen.iter().flat_map(|it| &it.field).any(|it| it.id == *id),
        Site::Work(id) => chosen.iter().flat_map(|it| &it.works).any(|it| it.id == *id),
    };
    let mut lots = Xoshiro256PlusPlus::seed_from_u64(Id::from(at).0.into());
    let mut lot = |among: i16| (lots.next_u64() % among.max(1) as u64) as i16;
    let mut hex_terrain = [GroundKind::default(); Spot::PLACES];
    for row in levy.scatter.iter().filter(applies) {
        let kind = rules.tables.ground.iter().position(|it| it.id == row.ground);
        let kind = GroundKind(kind.expect("the checker knows each ground") as u8);
        let rows = Spot::ROWS - i16::from(row.rows.1)..=Spot::ROWS - i16::from(row.rows.0);
        let length = i16::from(*row.length);
        let hexes = if length < Spot::COLUMNS { length as usize } else { usize::MAX };
        for _ in 0..*row.patches {
            let slack = Spot::COLUMNS - length;
            let start = Hex(
                if row.central { slack / 2 } else { lot(slack) },
                rows.start() + lot(rows.len() as i16),
            );
            let patch = std::iter::successors(Spot::at(start), |at| {
                let onward = at
                    .neighbours()
                    .filter(|it| it.across() > at.across() && rows.contains(&it.hex().1));
                let onward: Vec<_> = onward.collect();
                onward.get(lot(onward.len() as i16) as usize).copied()
            });
            patch.take(hexes).for_each(|at| hex_terrain[at.index()] = kind);
        }
    }
    HexTerrain(hex_terrain.into())
}
