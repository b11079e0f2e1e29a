//! A battle between blocks: how each side sets up, and how it went.

use crate::engine::Board;
use crate::model::{
    ATTACKER, BlockBattle, BlockBattleReport, Contingent, DEFENDER, Deployment, Headquarters,
    PieceId, Wing,
};
use crate::report::forces::blocks;
use crate::report::umpire::table_top::set_up;
use crate::report::words::{self, count, list, sentence};

pub fn verdict(board: Board, combat: &BlockBattleReport) -> String {
    let winner = board.name(combat.block_battle.wings[combat.winner].power);
    let place = board.name(combat.block_battle.province);
    if combat.is_drawn {
        return format!("The battle of {place} is drawn, and {winner} keeps the field");
    }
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
    lines.insert(1, ("Set-up", set_up(board, wing.deployment, wing.armies[0].edge)));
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
