//! An attack between regimes: how each side stands, and how it went.

use crate::engine::Board;
use crate::model::{
    ATTACKER, Blocks, DEFENDER, Fitness, ProvinceId, RegimeBattle, RegimeBattleReport, RegimeForce,
};
use crate::report::forces::regimes::{formation, rank, size, title};
use crate::report::forces::{blocks, factors};
use crate::report::words::{self, list, sentence};
use crate::rules::battle::regimes;
use crate::rules::movement;

pub(super) const ROLES: [&str; 2] = ["attacking", "defending"];

pub fn kind(board: Board, lineup: &RegimeBattle) -> &'static str {
    match lineup.pitched {
        true => "third-party battle",
        false if board.is_sea(lineup.province) => "action at sea",
        false => "trivial combat",
    }
}

/// A battle is named for the nearest town, without its hex's number.
pub fn field(board: Board<'_>, at: ProvinceId) -> &str {
    words::nearest_town(board, at).unwrap_or(board.name(at))
}

/// "France, attacking".
pub fn heading(board: Board, lineup: &RegimeBattle, side: usize) -> String {
    format!("{}, {}", board.name(lineup.lines[side].power), ROLES[side])
}

/// A hex of open country is not the town that it is named for, so nobody is said to hold or lose that.
pub fn verdict(board: Board, combat: &RegimeBattleReport) -> String {
    let lineup = &combat.lineup;
    let Some(town) = words::nearest_town(board, lineup.province)
        .filter(|_| !lineup.pitched && !board.is_sea(lineup.province))
    else {
        return verdict_by_town(board, combat);
    };
    let [winner, loser] =
        [combat.winner, 1 - combat.winner].map(|side| board.name(lineup.lines[side].power));
    let verb = if combat.winner == ATTACKER { "drives" } else { "throws" };
    sentence(&format!("{winner} {verb} {loser} back near {town}"))
}

/// For a reader who is given the hex as well.
pub fn verdict_by_town(board: Board, combat: &RegimeBattleReport) -> String {
    let lineup = &combat.lineup;
    let at = combat.lineup.province;
    let [winner, loser] =
        [combat.winner, 1 - combat.winner].map(|side| board.name(lineup.lines[side].power));
    sentence(&match (lineup.pitched, combat.strategic) {
        (true, true) => format!("{winner} wins a strategic victory at {}", field(board, at)),
        (true, false) => format!("{winner} wins the battle of {}", field(board, at)),
        _ if board.is_sea(at) => format!("{winner} beats {loser} {}", words::site(board, at)),
        _ if combat.winner == ATTACKER => {
            format!("{winner} drives {loser} from {}", field(board, at))
        }
        _ => format!("{winner} holds {} against {loser}", field(board, at)),
    })
}

pub fn toll(board: Board, combat: &RegimeBattleReport) -> String {
    let side = |side: usize| {
        let power = combat.lineup.lines[side].power;
        let lost = board.regimes().ceh(&combat.lost[side]);
        format!("{} lost {lost} of {}", board.name(power), size(board, &combat.engaged[side]))
    };
    [ATTACKER, DEFENDER].map(side).join("; ")
}

pub fn setting(board: Board, combat: &RegimeBattleReport) -> String {
    let method = crate::report::words::method(combat.method);
    let weather = combat.lineup.weather.as_ref().map(|it| format!(" · {}", *it.name));
    let kind = kind(board, &combat.lineup).trim_start_matches("trivial ");
    let town = words::nearest_town(board, combat.lineup.province);
    let site = town.map_or(String::new(), |town| format!(", in the country near {town}"));
    sentence(&format!("{kind} {method}{site}{}", weather.unwrap_or_default()))
}

/// What a report tells of both sides.
pub fn rows(board: Board, combat: &RegimeBattleReport) -> Vec<(&'static str, [String; 2])> {
    let lines = &combat.lineup.lines;
    let both = |cell: &dyn Fn(&RegimeForce) -> String| lines.each_ref().map(cell);
    let units = |all: &Blocks| match all.is_empty() {
        true => "nothing".into(),
        false => format!("{}: {}", size(board, all), blocks::blocks(board, all)),
    };
    let lost = |side: usize| match combat.lost[side] == combat.engaged[side] {
        true => format!("all {}: it is destroyed", size(board, &combat.lost[side])),
        false => units(&combat.lost[side]),
    };
    vec![
        ("", [0, 1].map(|side| heading(board, &combat.lineup, side))),
        ("Led by", both(&|it| it.general.map_or("", |leader| board.name(leader)).into())),
        ("Commands", both(&|it| list(it.pieces.iter().map(|piece| board.name(*piece))))),
        ("Engaged", combat.engaged.each_ref().map(units)),
        ("Lost", [ATTACKER, DEFENDER].map(lost)),
    ]
}

pub fn conditions(board: Board, lineup: &RegimeBattle) -> Vec<(&'static str, String)> {
    let weather = lineup.weather.as_ref().map(|it| ("Weather", it.name.to_string()));
    [("Ground", factors::ground(board, lineup.province))].into_iter().chain(weather).collect()
}

/// Headed lines on all that one side needs to take the field.
pub fn orders_of_the_day(
    board: Board,
    lineup: &RegimeBattle,
    side: usize,
) -> Vec<(&'static str, String)> {
    let line = &lineup.lines[side];
    let at = lineup.province;
    let general =
        line.general.map(|it| ("Army leader", format!("{} ({})", board.name(it), rank(board, it))));
    let corps = line.pieces.iter().filter_map(|&piece| {
        let from = board.place(piece)?;
        let units = board.get::<Blocks>(piece)?;
        let road = match from == at {
            true => String::new(),
            false => format!(", by the {} edge", words::edge(movement::bearing(board, at, from))),
        };
        let readiness = board.the::<Fitness>(piece).readiness;
        Some((
            "Corps",
            sentence(&format!(
                "{}: {}, readiness {readiness}{road}",
                title(board, piece),
                size(board, units)
            )),
        ))
    });
    let idle = regimes::defenders(board, lineup.lines[ATTACKER].power, at);
    let idle = idle.into_iter().filter(|it| side == DEFENDER && !line.pieces.contains(it));
    let others = [
        ("Absent", list(line.absent.iter().map(|it| board.name(*it)))),
        ("Left out", sentence(&list(idle.map(|it| formation(board, it))))),
    ];
    general
        .into_iter()
        .chain(corps)
        .chain(others.into_iter().filter(|it| !it.1.is_empty()))
        .collect()
}

/// Both armies, as plain text.
pub fn briefing(board: Board, lineup: &RegimeBattle) -> String {
    let headed = |lines: Vec<(&str, String)>| {
        lines.into_iter().map(|(what, how)| format!("    {what}: {how}")).collect::<Vec<_>>()
    };
    let mut lines = vec![format!("The battle of {}", board.name(lineup.province))];
    lines.extend(headed(conditions(board, lineup)));
    for side in [ATTACKER, DEFENDER] {
        lines.push(format!("  {}", heading(board, lineup, side)));
        lines.extend(headed(orders_of_the_day(board, lineup, side)));
    }
    lines.join("\n")
}

/// "Trivial combat: 85% to win".
pub fn forecast(board: Board, lineup: &RegimeBattle) -> String {
    sentence(&format!(
        "{}: {}% to win by dice",
        kind(board, lineup),
        regimes::chance(board, lineup)
    ))
}

/// The same for the map, where the rules' word "trivial" would be taken for "safe".
pub fn plain_forecast(board: Board, lineup: &RegimeBattle) -> String {
    forecast(board, lineup).replace("Trivial combat", "Combat")
}
