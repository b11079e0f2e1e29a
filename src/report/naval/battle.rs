//! A sea battle, told line by line.

use super::lying;
use crate::engine::Board;
use crate::model::{
    ATTACKER, Berth, Broadside, DEFENDER, Exchange, Fate, Occasion, Roll, SeaBattle, Squadron,
};
use crate::report::forces::factors::adjective;
use crate::report::words::{self, count, list, sentence};

/// Its admiral, or else its country.
pub fn party<'w>(board: Board<'w>, side: &Squadron) -> &'w str {
    side.admiral.map_or(board.name(side.nation()), |admiral| board.name(admiral))
}

pub fn title(board: Board, battle: &SeaBattle) -> String {
    match (battle.occasion, battle.berth) {
        (Occasion::Harbour, _) => {
            format!("the battle in {} harbour", board.name(battle.berth.province()))
        }
        (_, Berth::Sea(zone)) => format!("the battle of {}", words::place(board, zone)),
        _ => format!("the battle {}", lying(board, battle.berth)),
    }
}

pub fn verdict(board: Board, battle: &SeaBattle) -> String {
    sentence(&match battle.winner {
        Some(side) => {
            format!("{} wins {}", party(board, &battle.sides[side]), title(board, battle))
        }
        None => format!("{} is drawn", title(board, battle)),
    })
}

pub fn role(battle: &SeaBattle, side: usize) -> &'static str {
    let roles = match battle.occasion {
        Occasion::Interception => ["intercepts", "is caught"],
        Occasion::Attack => ["attacks", "is found"],
        Occasion::Blockade { from: Berth::Port(_) } => ["breaks out", "blockades"],
        Occasion::Blockade { .. } => ["attacks", "is on station"],
        Occasion::Harbour => ["attacks", "lies in port"],
        Occasion::Flight => ["is forced out", "blockades"],
    };
    roles[side]
}

pub fn toll(board: Board, battle: &SeaBattle) -> String {
    let side = |side: &Squadron| {
        format!("{} lost {} of {}", board.name(side.nation()), side.lost, side.engaged.total())
    };
    battle.sides.each_ref().map(side).join("; ")
}

pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Disabled => "disabled",
        Fate::Captured => "captured",
        Fate::Sunk => "sunk",
    }
}

/// "1 disabled and 3 captured".
pub fn fates(rolled: &[(Roll, Fate)]) -> String {
    let tallied = [Fate::Disabled, Fate::Captured, Fate::Sunk]
        .map(|it| (rolled.iter().filter(|(_, fate)| *fate == it).count(), it));
    list(
        tallied
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, it)| format!("{number} {}", fate(*it))),
    )
}

/// A headline and its detail.
pub fn exchange(board: Board, battle: &SeaBattle, exchange: &Exchange) -> (String, String) {
    let own = |side: usize| adjective(board, battle.sides[side].nation());
    let tested = |roll: &Roll, passed: &str, failed: &str| {
        (
            (if roll.success() == Some(true) { passed } else { failed }).to_owned(),
            words::roll(board, roll),
        )
    };
    let (headline, detail) = match exchange {
        Exchange::Wind(rolls) => {
            let headline = match rolls[ATTACKER].total().cmp(&rolls[DEFENDER].total()) {
                std::cmp::Ordering::Equal => {
                    "neither has the wind gauge, and both fire together".into()
                }
                order => format!("the {} fleet has the wind gauge", own(order.is_lt().into())),
            };
            (
                headline,
                [0, 1]
                    .map(|side| format!("{} {}", own(side), words::roll(board, &rolls[side])))
                    .join("; "),
            )
        }
        Exchange::Broadside(Broadside { side, guns, roll, firing, percent, hits, .. }) => {
            let who = if *guns {
                "the harbour’s guns make".into()
            } else {
                format!("the {} broadside makes", own(*side))
            };
            (
                format!("{who} {}", count(hits, "hit")),
                format!("{}: {percent}% of {firing}", words::roll(board, roll)),
            )
        }
        Exchange::Flight(roll) => tested(
            roll,
            "the beaten fleet gets away in the night",
            "the beaten fleet is overhauled",
        ),
        Exchange::Pursuit(roll) => tested(
            roll,
            "the transports shake off the pursuit",
            "the transports are too closely pursued to land",
        ),
        Exchange::NextDay => ("another day dawns".into(), String::new()),
        Exchange::Tow { side, to, rolls } => {
            let home = rolls.iter().filter(|roll| roll.success() == Some(true)).count();
            let needed = rolls.first().and_then(|roll| roll.target).unwrap_or(0);
            let who = board.name(battle.sides[*side].powers[0]);
            (
                format!(
                    "{who} brings {home} of {} into {}",
                    count(rolls.len(), "hulk"),
                    board.name(*to)
                ),
                format!("each needed {needed} or more"),
            )
        }
    };
    (sentence(&headline), sentence(&detail))
}

/// The story so far, as plain text.
pub fn briefing(board: Board, battle: &SeaBattle) -> String {
    let mut lines = vec![format!("{}. {}.", sentence(&title(board, battle)), toll(board, battle))];
    for line in &battle.story {
        let (headline, detail) = exchange(board, battle, line);
        lines.push(format!("    {headline}. {detail}"));
    }
    lines.join("\n")
}
