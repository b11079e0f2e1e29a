//! A battle between blocks: how each side sets up, and how it went.

use crate::engine::Board;
use crate::model::{
    ATTACKER, BlockBattle, BlockBattleReport, Contingent, DEFENDER, Deployment, Headquarters,
    PieceId, Wing,
};
use crate::report::forces::blocks;
use crate::report::words::{self, count, list, sentence};

pub fn verdict(board: Board, combat: &BlockBattleReport) -> String {
    let winner = board.name(combat.block_battle.wings[combat.winner].power);
    let place = board.name(combat.block_battle.province);
    sentence(&format!(
        "{winner} wins the battle of {place}{}",
        if combat.decisive { " decisively" } else { "" }
    ))
}

pub fn toll(board: Board, combat: &BlockBattleReport) -> String {
    let side = |side: usize| {
        let engaged = count(combat.engaged[side].total(), "block");
        format!(
            "{} lost {} of {engaged}",
            board.name(combat.block_battle.wings[side].power),
            combat.lost[side].total()
        )
    };
    [ATTACKER, DEFENDER].map(side).join("; ")
}

pub fn role(wing: &Wing) -> &'static str {
    match wing.deployment {
        Deployment::Occupying => "defending",
        Deployment::Attacking { .. } => "attacking",
        Deployment::Meeting { .. } => "meeting",
    }
}

/// Where a side's main army goes on the table.
pub fn deployment(wing: &Wing) -> String {
    let edge = words::edge(wing.armies[0].edge);
    match wing.deployment {
        Deployment::Occupying => format!(
            "Sets up first, anywhere that is a third of a mounted move or more from every edge. Its base is the {edge} edge"
        ),
        Deployment::Attacking { scouted: false } => format!("Enters along the {edge} edge"),
        Deployment::Attacking { scouted: true } => format!(
            "Has the better scouts, so it enters by any edge but the enemy’s base, or starts within a third of a mounted move of the {edge} edge and no nearer than that to the enemy"
        ),
        Deployment::Meeting { scouted: false } => {
            format!("Sets up within one mounted move of the {edge} edge")
        }
        Deployment::Meeting { scouted: true } => format!(
            "Has the better scouts, so it sets up within a third of the table from the {edge} edge, or enters on turn 1 by either edge that neither army came by"
        ),
    }
}

/// Headed lines on all that one side needs to take the field.
pub fn orders_of_the_day(board: Board, wing: &Wing) -> Vec<(&'static str, String)> {
    let army = |army: &Contingent| {
        let rated = |hq: &PieceId| {
            format!("{} (rating {})", board.name(*hq), board.the::<Headquarters>(*hq).rating)
        };
        let road = army.from.map_or(String::new(), |from| format!(", from {}", board.name(from)));
        let who = list(army.hqs.iter().map(rated)) + &road;
        match army.arrives {
            None => ("Main army", who),
            Some(turn) => {
                ("Arrival", format!("Turn {turn}, by the {} edge: {who}", words::edge(army.edge)))
            }
        }
    };
    let baggage = if wing.trains > 0 { count(wing.trains, "train") } else { "None".into() };
    let mut lines: Vec<_> = wing.armies.iter().map(army).collect();
    lines.insert(1, ("Set-up", deployment(wing)));
    lines.extend([("Scouting", wing.scouting.to_string()), ("Baggage", baggage)]);
    lines.extend(
        (!wing.spirit.is_empty()).then(|| ("Spirit", words::modifiers(board, &wing.spirit))),
    );
    lines.extend(
        wing.surprised.then(|| ("Surprised", "Only the enemy acts in the first turn".into())),
    );
    lines
}

/// Both armies, as plain text.
pub fn briefing(board: Board, block_battle: &BlockBattle) -> String {
    let mut lines = vec![format!(
        "The battle of {}. {}",
        board.name(block_battle.province),
        *block_battle.weather.name
    )];
    for wing in &block_battle.wings {
        lines.push(format!("  {}, {}", board.name(wing.power), role(wing)));
        lines.extend(
            orders_of_the_day(board, wing).iter().map(|(what, how)| format!("    {what}: {how}")),
        );
        lines.extend(
            wing.hqs().map(|hq| format!("    {}: {}", board.slug(hq), blocks::strength(board, hq))),
        );
    }
    lines.join("\n")
}
