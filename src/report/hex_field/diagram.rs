//! The field as plain text, for a terminal or a letter.

use super::{battle_name, condition, holdings, who};
use crate::model::{Battle, Spot};
use crate::report::words::sentence;
use crate::rules::hex_field::HexBoard;

/// Each hex is its ground's letter, and then `^` for the attacker or `v` for the defender with the blocks there.
pub fn diagram(field: &HexBoard) -> String {
    let board = field.board;
    let name = battle_name(board, field.hex_battle.plan, board.the::<Battle>(field.id).province);
    let mut lines = vec![
        format!("The field of {name}"),
        format!("  {}", ('a'..='m').map(|it| format!("{it:4}")).collect::<String>().trim_end()),
    ];
    for row in 0..Spot::ROWS {
        let cell = |at: Spot| {
            let stand = field.stand_at(at).map_or(String::new(), |id| {
                let blocks = field.row(id).map_or("*".into(), |_| field[id].blocks.to_string());
                format!("{}{blocks}", ["^", "v"][field[id].side])
            });
            format!("{}{stand:3}", *field.ground(at).letter)
        };
        let cells: String = Spot::all().filter(|at| at.hex().1 == row).map(cell).collect();
        lines.push(format!(
            "{} {}{}",
            Spot::ROWS - row,
            if row % 2 == 1 { "  " } else { "" },
            cells.trim_end()
        ));
    }
    let used = field
        .rules
        .tables
        .ground
        .iter()
        .filter(|it| Spot::all().any(|at| field.ground(at).id == it.id));
    lines
        .push(used.map(|it| format!("{} {}", *it.letter, *it.name)).collect::<Vec<_>>().join(", "));
    for (side, army) in field.hex_battle.armies.iter().enumerate() {
        let standing = format!("{} of {} banners", field.banners(side), army.goal);
        let parts = [standing, holdings(army)].into_iter().filter(|it| !it.is_empty());
        lines.push(format!(
            "\n{} {}: {}",
            ["^", "v"][side],
            sentence(board.name(army.seat)),
            parts.collect::<Vec<_>>().join(" · ")
        ));
        for (id, at) in field.stands(side) {
            let facing = field
                .aspect(id, at)
                .map_or(String::new(), |_| format!(" · faces {}", field[id].facing.hour()));
            lines.push(format!(
                "  {}: {}{facing}",
                who(board, &field.who(id)),
                condition(field, id)
            ));
        }
        lines.extend(army.prizes.iter().map(|at| format!("  A banner for holding {at}")));
        lines.extend(
            field.hand(side).iter().map(|it| format!("  In hand: {}", *field.rules.card(*it).name)),
        );
    }
    lines.join("\n")
}
