//! What an attack or a position is worth, in banners.

use crate::ai::context::{AiContext, best};
use crate::model::{ATTACKER, Arm, Face, Manner, Spot, StandId};
use crate::rules::hex_field::HexBoard;

const BLOCK: f32 = 0.16;
/// A unit's last block, besides its worth as a block.
const BANNER: f32 = 0.7;
const FLAG: f32 = 0.02;
const PRIZE: f32 = 0.6;
/// The share of the enemy's possible attacks that his cards will let him make.
const ORDERED: f32 = 0.3;

/// In banners: what an attacker gains for each hex that he closes.
const KEENNESS: f32 = 0.09;

/// Each number of successes, with its chance.
pub(super) fn binomial(tries: u8, chance: f32) -> impl Iterator<Item = (u8, f32)> {
    let mut next = (0..tries).fold(1.0, |all, _| all * (1.0 - chance));
    (0..=tries).map(move |successes| {
        let exactly = next;
        next *= f32::from(tries - successes) / f32::from(successes + 1) * chance / (1.0 - chance);
        (successes, exactly)
    })
}

/// What so many dice take from a unit, and the chance that they break it.
fn toll(dice: u8, chance: f32, blocks: u8) -> (f32, f32) {
    let mut lost = 0.0;
    let mut broken = 0.0;
    for (hits, exactly) in binomial(dice, chance) {
        lost += exactly * f32::from(hits.min(blocks));
        broken += if hits >= blocks { exactly } else { 0.0 };
    }
    (BLOCK * lost + BANNER * broken, broken)
}

pub(super) fn chance(field: &HexBoard, id: StandId, target: StandId, manner: Manner) -> f32 {
    let hitting = Face::ALL.into_iter().filter(|face| field.hits(*face, id, target, manner));
    hitting.count() as f32 / Face::ALL.len() as f32
}

pub(super) fn harm(field: &HexBoard, id: StandId, target: StandId, manner: Manner) -> f32 {
    toll(
        field.volley(id, target, manner).total(),
        chance(field, id, target, manner),
        field[target].blocks,
    )
    .0
}

/// What it should take from the target, less what it should lose in return.
fn exchange(field: &HexBoard, id: StandId, target: StandId, manner: Manner) -> f32 {
    let squares = manner == Manner::Melee && field.can_square([id, target]);
    let dice = if squares { 1 } else { field.volley(id, target, manner).total() };
    let chance = chance(field, id, target, manner);
    let blocks = field[target].blocks;
    let (gain, broken) = toll(dice, chance, blocks);
    let reply = match manner {
        Manner::Fire => 0.0,
        _ if squares => BLOCK / 3.0,
        _ => {
            let left = (1.0 - 0.7 * chance * f32::from(dice) / f32::from(blocks)).max(0.3);
            0.65 * (1.0 - broken) * left * harm(field, target, id, Manner::Back)
        }
    };
    gain + FLAG * f32::from(dice) - reply
}

/// The best that a unit could make from where it stands.
pub(super) fn attack(field: &HexBoard, id: StandId) -> Option<(Spot, f32)> {
    let from = field.spot(id);
    let reach = field.row(id)?.reach();
    let near = field.stands(1 - field[id].side).filter(|it| it.1.distance(from) <= reach);
    let attacks = near.filter_map(|(_, at)| {
        field.aim(id, at).ok().map(|(target, manner)| (at, exchange(field, id, target, manner)))
    });
    best(attacks, |it| it.1)
}

/// What the enemy could do to it next turn. A careless commander does not ask.
fn exposure(ai: &AiContext, field: &HexBoard, id: StandId) -> f32 {
    let at = field.spot(id);
    let blocks = field[id].blocks;
    let cover = |arm| field.ground(at).into.of(arm);
    let threats =
        field.units(1 - field[id].side).filter(|_| ai.skill.wary).filter_map(|(enemy, from)| {
            let row = field.row(enemy)?;
            let range = from.distance(at);
            let (manner, share) = match range {
                1 => (Manner::Melee, 1.0),
                _ if range <= row.moves.0 + 1 && row.guns.is_empty() => (Manner::Melee, 0.7),
                _ if range <= row.reach() => (Manner::Fire, 0.7),
                _ => return None,
            };
            let dice = row.guns.get(usize::from(range) - 1).map_or(field[enemy].blocks, |it| **it);
            let dice = if field.can_square([enemy, id]) {
                1
            } else {
                dice.saturating_sub(cover(*row.arm))
            };
            Some(share * toll(dice, chance(field, enemy, id, manner), blocks).0)
        });
    // It can be broken only once.
    (ORDERED * threats.sum::<f32>()).min(BANNER)
}

/// What a stand's place is worth, less its danger there.
pub(super) fn standing(ai: &AiContext, field: &HexBoard, id: StandId) -> f32 {
    ground(field, id, KEENNESS) - field.row(id).map_or(0.0, |_| exposure(ai, field, id))
}

/// The share of a unit's blocks that it could lose and survive. None for a leader.
pub(super) fn fitness(field: &HexBoard, id: StandId) -> Option<f32> {
    Some(f32::from(field[id].blocks - 1) / f32::from(*field.row(id)?.blocks))
}

/// Its nearness to the enemy and to prizes, its cover and its friends. `keenness` is the attacker's to
/// close. The defender has little, and both grow keener as the day wears on.
pub(super) fn ground(field: &HexBoard, id: StandId, keenness: f32) -> f32 {
    let stand = &field[id];
    let at = field.spot(id);
    let Some((row, fitness)) = field.row(id).zip(fitness(field, id)) else {
        return field.unit_at(at).map_or(-0.3, |unit| 0.02 * f32::from(field[unit].blocks));
    };
    let side = stand.side;
    let armies = &field.hex_battle.armies;
    let prizes = armies[side]
        .prizes
        .iter()
        .filter(|it| field.unit_at(**it).is_none_or(|holder| holder == id));
    let nearest =
        field.units(1 - side).map(|it| it.1).chain(prizes.copied()).map(|it| it.distance(at)).min();
    let gap = nearest.unwrap_or(0).saturating_sub(if row.guns.is_empty() { 1 } else { 3 });
    let keenness =
        if side == ATTACKER { keenness } else { 0.02 } + 0.002 * f32::from(field.hex_battle.turn);
    let is_prize = |side: usize| f32::from(armies[side].prizes.contains(&at));
    let friends = field.beside(at, side).count().min(2) as f32;
    let cover = f32::from(field.ground(at).into.of(Arm::Infantry))
        - f32::from(field.ground(at).out_of.of(*row.arm));
    PRIZE * (is_prize(side) + is_prize(1 - side) / 3.0) + 0.015 * friends + 0.03 * cover
        - keenness * fitness * f32::from(gap)
}
