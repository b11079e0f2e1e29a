//! What counts in an attack by dice, for play and for forecasts alike.

use crate::engine::Board;
use crate::model::{
    ATTACKER, Ceh, Crossing, DEFENDER, Fitness, Going, Modifier, PieceId, Province, Rank,
    RegimeBattle, Terrain, Why, net,
};
use crate::rules::battle::{RollOff, superiority};
use crate::rules::forces::units;
use crate::rules::gauges;
use crate::rules::leaders::chief_of;

/// A piece's worth, halved at no readiness, and raised by its leader's staff as far as he reaches.
pub fn worth(board: Board, piece: PieceId, going: Going, against_town: bool) -> u32 {
    let staff = chief_of(board, piece).map_or(0, |leader| {
        let (rank, (three, four, five)) =
            (board.the::<Rank>(leader), board.regimes().staff.influence);
        let influence = [three, four, five][usize::from(rank.stars - Rank::CORPS)];
        let size = units::ceh(board, [piece]).max(Ceh(1));
        u32::from(rank.staff) * influence.min(size).0 / size.0
    });
    let readiness = board.get::<Fitness>(piece).map_or(0, |it| it.readiness.0);
    let bare = u64::from(units::bare_worth(board, piece, going, against_town));
    (bare * u64::from((100 + readiness) * (100 + staff)) / (200 * 100)) as u32
}

/// What each side adds to its die.
pub fn modifiers(board: Board, lineup: &RegimeBattle) -> [Vec<Modifier>; 2] {
    let table = &board.regimes().combat;
    let field = board.the::<Province>(lineup.province);
    let going = lineup.weather.as_ref().map(|it| it.going).unwrap_or_default();
    let strengths = [ATTACKER, DEFENDER].map(|side| {
        let against_town = side == ATTACKER && field.spires > 0;
        lineup.lines[side]
            .pieces
            .iter()
            .map(|it| worth(board, *it, going, against_town))
            .sum::<u32>()
    });
    let staffs =
        lineup.lines.each_ref().map(|it| it.general.map_or(0, |it| board.the::<Rank>(it).staff));
    let is_wet =
        |from| board.is_sea(from) || field.crossing(from).is_some_and(|it| it != Crossing::Land);
    let over_water = field.terrain != Terrain::Sea
        && lineup.lines[ATTACKER].pieces.iter().filter_map(|it| board.place(*it)).all(is_wet);
    [ATTACKER, DEFENDER].map(|side| {
        let odds = superiority(&table.odds, strengths[side].into(), strengths[1 - side].into());
        let better = lineup.lines[side].general.map(|general| Modifier {
            why: Why::Leader(general),
            by: (staffs[side].saturating_sub(staffs[1 - side]) / *table.staff_step).into(),
        });
        let ground = crate::model::modifiers([
            (Why::Terrain(field.terrain), side == DEFENDER, table.ground.of(field.terrain).into()),
            (Why::Fortress, side == DEFENDER, field.fortress.into()),
            (Why::Crossing, side == ATTACKER && over_water, -i32::from(table.crossing)),
        ]);
        let spirit = gauges::spirit(board, &lineup.lines[side].pieces);
        odds.into_iter().chain(better).filter(|it| it.by != 0).chain(ground).chain(spirit).collect()
    })
}

/// The attacker's chance of winning, as a percentage.
pub fn chance(board: Board, lineup: &RegimeBattle) -> u32 {
    let [attacker, defender] = modifiers(board, lineup);
    RollOff::chance(*board.regimes().combat.sides, net(&attacker) - net(&defender))
}
