//! A battle of the map on the field: its armies become units, and their losses are carried back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::at_hand;
use crate::engine::{Board, Journal};
use crate::model::{
    ATTACKER, Arm, Army, Commander, DEFENDER, Decision, Facing, Feature, FieldNews, HexBattle,
    HexTerrain, Levy, LevyRow, NationId, PieceId, Role, Spot, Stage, Stand, StandKind, TacticalSet,
};
use crate::rules::battle;
use crate::rules::forces::{self, Tranche, TroopKind};
use crate::rules::hex_field::{HexBoard, lay_out};

const MOST_LEADERS: usize = 3;
/// The most cards that a general adds to a hand.
const MOST_SKILL: u8 = 2;

/// Some of an army's troops.
struct Detachment<'w> {
    piece: PieceId,
    nation: NationId,
    troops: Tranche<'w>,
    /// The percentage of them that takes the field.
    present: u32,
}

pub struct MapArmy<'w> {
    troops: Vec<Detachment<'w>>,
    /// The senior first.
    leaders: Vec<(NationId, Arc<str>)>,
    /// Cards more than the usual hand, or fewer.
    skill: i32,
}

impl<'w> MapArmy<'w> {
    /// Each corps comes with the percentage of it that takes the field. A corps among the `leaders`
    /// stands for its commander.
    pub fn new(
        board: Board<'w>,
        corps: impl IntoIterator<Item = (PieceId, u32)>,
        leaders: impl IntoIterator<Item = PieceId>,
        skill: i32,
    ) -> Self {
        let detachments = |(piece, present)| {
            let nation = board.nation_of(piece);
            let tranches = forces::of(board).tranches(board, piece);
            tranches.into_iter().map(move |troops| Detachment { piece, nation, troops, present })
        };
        let named = |leader| {
            let commander = board.get::<Commander>(leader).map(|it| it.name.clone());
            (board.nation_of(leader), commander.unwrap_or_else(|| board.name(leader).into()))
        };
        Self {
            troops: corps.into_iter().flat_map(detachments).collect(),
            leaders: leaders.into_iter().map(named).collect(),
            skill,
        }
    }
}

/// How a battle on the field ended.
pub struct HexOutcome {
    pub decision: Decision,
    /// By side: each piece's troops, with how many of them are lost.
    pub losses: [Vec<(PieceId, TroopKind, u32)>; 2],
}

/// The units of one nation and kind, which share their losses.
type TroopGroup = (NationId, StandKind);

/// Its group, and its strength in hundredths of a block.
fn place(rules: &TacticalSet, levy: &Levy, it: &Detachment) -> (TroopGroup, u32) {
    let fits = |row: &&LevyRow| {
        **row.troops == *it.troops.kind
            && (row.grades.is_empty()
                || row.grades.iter().any(|grade| ***grade == *it.troops.grade))
    };
    let row = levy.troops.iter().find(fits).expect("the checker gives all troops a row");
    let kind = rules
        .tables
        .units
        .iter()
        .position(|it| it.id == row.unit)
        .expect("the checker knows each unit");
    (
        (it.nation, StandKind(kind as u8)),
        it.troops.count * u32::from(*row.strength) * it.present / 100,
    )
}

/// Each unit's blocks, when a block stands for `scale` hundredths. An army always has one unit.
fn muster(rules: &TacticalSet, levy: &Levy, host: &MapArmy, scale: u32) -> Vec<(TroopGroup, u8)> {
    let mut groups = BTreeMap::<TroopGroup, u32>::new();
    for (group, strength) in host.troops.iter().map(|it| place(rules, levy, it)) {
        let all = groups.entry(group).or_default();
        *all = all.saturating_add(strength);
    }
    // A lone block would be a cheap banner, so it joins the largest of its arm, and its own nation's if it can.
    let arm = |group: &TroopGroup| *rules.unit(group.1).arm;
    for small in groups.clone().into_keys() {
        let strength = groups[&small];
        let larger = groups
            .iter()
            .filter(|(it, its)| **it != small && arm(it) == arm(&small) && **its >= strength);
        let host = larger.max_by_key(|(it, its)| (it.0 == small.0, **its)).map(|it| *it.0);
        if let Some(host) = host.filter(|_| strength / 3 < scale / 2) {
            groups.remove(&small);
            groups.entry(host).and_modify(|it| *it = it.saturating_add(strength));
        }
    }
    let largest = groups.iter().max_by_key(|it| it.1).map(|it| *it.0);
    let units = groups.into_iter().flat_map(|(group, strength)| {
        let blocks =
            (strength.saturating_add(scale / 2) / scale).max((Some(group) == largest).into());
        let units = blocks.div_ceil((*rules.unit(group.1).blocks).into());
        (0..units).map(move |unit| (group, ((blocks + unit) / units) as u8))
    });
    units.collect()
}

/// Foot and guns stand in the front line and horse on the wings behind it, each from the middle out.
fn deploy(
    field: (&TacticalSet, &HexTerrain),
    side: usize,
    host: &MapArmy,
    mut units: Vec<(TroopGroup, u8)>,
) -> Vec<Stand> {
    let ((rules, hex_terrain), mut stands) = (field, Vec::<Stand>::new());
    let arm = |kind| *rules.unit(kind).arm;
    units.sort_by_key(|((_, kind), _)| arm(*kind) == Arm::Cavalry);
    for (number, ((nation, kind), blocks)) in units.into_iter().enumerate() {
        let (depth, wide) = match arm(kind) {
            Arm::Cavalry => (1, 10),
            Arm::Artillery => (2, 4),
            _ => (2 - i16::from(number % 3 == 2), 0),
        };
        let is_free = |at: &Spot| {
            !rules.ground(hex_terrain.0[at.index()]).is(Feature::Impassable)
                && stands.iter().all(|it| it.at != Some(*at))
        };
        let awkwardness = |at: &Spot| {
            let crowding =
                stands.iter().filter(|it| it.at.is_some_and(|its| its.distance(*at) == 1)).count();
            let off_centre = (at.across() - (Spot::COLUMNS - 1)).abs();
            12 * (at.depth(side) - depth).abs() + (off_centre - wide).abs() + 2 * crowding as i16
        };
        let at = Spot::all()
            .filter(|at| at.depth(side) < Spot::ROWS / 2)
            .filter(is_free)
            .min_by_key(awkwardness);
        stands.extend(at.map(|at| Stand::new(side, nation, Role::Unit(kind), at, blocks)));
    }
    let posts: Vec<_> =
        stands.iter().step_by(3).filter_map(|it| it.at).take(MOST_LEADERS).collect();
    let leaders = posts.into_iter().zip(&host.leaders);
    stands.extend(
        leaders.map(|(at, (nation, name))| {
            Stand::new(side, *nation, Role::Leader(name.clone()), at, 1)
        }),
    );
    stands
}

/// Lays out the battle at hand and has it fought. Run again when that is over, it clears the field
/// and gives the result.
pub fn contest(journal: &mut Journal, hosts: [MapArmy; 2]) -> Option<HexOutcome> {
    let (board, (id, battle)) = (journal.board(), at_hand(journal));
    let rules = board.tactics().expect("only a campaign with a field offers it");
    let levy = rules.levy.as_ref().expect("the checker asks for a levy");
    if let Some(field) = HexBoard::of(board) {
        field.clear(journal);
        let decision = field.decision();
        let mut losses = [ATTACKER, DEFENDER].map(|side| losses(&field, levy, side, &hosts[side]));
        // The winner must have something left to hold the field with.
        let had = &hosts[decision.winner].troops;
        let lost = &mut losses[decision.winner];
        if had.iter().zip(&*lost).all(|(had, lost)| had.troops.count == lost.2) {
            lost[0].2 -= 1;
        }
        return Some(HexOutcome { decision, losses });
    }
    let scales = std::iter::successors(Some(100u32), |scale| scale.checked_add(scale / 10));
    let mut musters =
        scales.map(|scale| hosts.each_ref().map(|host| muster(rules, levy, host, scale)));
    let units =
        musters.find(|both| both.iter().all(|units| units.len() <= (*levy.most_units).into()));
    let units = units.expect("at some scale each army is one unit");
    let hex_terrain = lay_out(board, rules, levy, id);
    let seats = battle::commanders(board, battle);
    let armies = [ATTACKER, DEFENDER].map(|side| Army {
        seat: seats[side],
        goal: (units[1 - side].len() * usize::from(levy.banners.0))
            .div_ceil(100)
            .min(levy.banners.1.into()) as u8,
        hand: (i32::from(*levy.cards)
            + hosts[side].skill.clamp(-i32::from(MOST_SKILL), MOST_SKILL.into()))
        .max(1) as u8,
        front: Facing::onward(side),
        prizes: Vec::new(),
        guerrillas: None,
        glory: 0,
        raised_militia: false,
        trophies: 0,
        captives: 0,
    });
    let stands = units
        .into_iter()
        .enumerate()
        .flat_map(|(side, units)| deploy((rules, &hex_terrain), side, &hosts[side], units));
    let event = journal.tell(FieldNews::Deployed(battle.province));
    board.unused_ids().zip(stands).for_each(|(id, stand)| _ = event.put(id, stand));
    event.put(id, hex_terrain).put(id, HexBattle::new(None, armies, ATTACKER));
    journal.interrupt(&[Stage::Tactics], Some(id.into()));
    None
}

/// Each detachment loses its group's share, or its arm's if it made no unit. What is too little to count is passed on to the next.
fn losses(
    field: &HexBoard,
    levy: &Levy,
    side: usize,
    host: &MapArmy,
) -> Vec<(PieceId, TroopKind, u32)> {
    const WHOLE: u64 = 100 * 100;
    let mut owed = WHOLE / 2;
    let lost = |it: &Detachment| {
        let ((nation, kind), _) = place(field.rules, levy, it);
        let of_arm = field.roll_call().filter(|(id, it)| {
            it.side == side && field.arm(*id) == Some(*field.rules.unit(kind).arm)
        });
        let is_own = |it: &Stand| (it.nation, it.kind()) == (nation, Some(kind));
        let was_merged = !of_arm.clone().any(|it| is_own(it.1));
        let group = of_arm.map(|it| it.1).filter(|it| was_merged || is_own(it));
        let (left, full) = group
            .fold((0, 0), |all, it| (all.0 + u64::from(it.blocks), all.1 + u64::from(it.full)));
        owed += u64::from(it.troops.count * it.present * u32::from(*levy.toll)) * (full - left)
            / full.max(1);
        let lost = (owed / WHOLE).min(it.troops.count.into());
        owed -= lost * WHOLE;
        (it.piece, it.troops.item, lost as u32)
    };
    host.troops.iter().map(lost).collect()
}
