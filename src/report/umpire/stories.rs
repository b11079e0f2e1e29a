//! The desk's news, as prose.

use crate::engine::Board;
use crate::model::UmpireNews;
use crate::report::words::count;

/// Its kind, headline and detail.
pub fn story(board: Board, news: &UmpireNews) -> (&'static str, String, String) {
    use UmpireNews::*;
    let quoted = |lines: &[std::sync::Arc<str>]| {
        let mut lines: Vec<_> = lines.iter().map(|line| format!("“{line}”")).collect();
        lines.dedup();
        lines.join("; ")
    };
    match news {
        Lopsided(at) => (
            "lopsided",
            format!("the battle of {} goes to the dice", board.name(*at)),
            super::refusals::not_for_the_table(board).into(),
        ),
        Adjourned(at) => (
            "adjourned",
            format!("the battle of {} waits for the table", board.name(*at)),
            String::new(),
        ),
        Resumed(at) => {
            ("resumed", format!("the battle of {} is taken up", board.name(*at)), String::new())
        }
        StandIn { at, absent, by } => (
            "stand_in",
            format!(
                "{} stands in for {} at {}",
                board.name(*by),
                board.name(*absent),
                board.name(*at)
            ),
            "drawn by lot".into(),
        ),
        Posted { seat, lines, .. } => {
            ("letter", format!("a letter from {}", board.name(*seat)), quoted(lines))
        }
        Lapsed { seat, lines, conditional } => {
            let unmet = (!conditional.is_empty())
                .then(|| format!("{}, whose condition was not met in time", quoted(conditional)));
            let others: Vec<_> =
                lines.iter().filter(|it| !conditional.contains(it)).cloned().collect();
            let told = (!others.is_empty()).then(|| quoted(&others)).into_iter().chain(unmet);
            (
                "lapsed",
                format!("orders from {} could not be carried out", board.name(*seat)),
                told.collect::<Vec<_>>().join("; "),
            )
        }
        Ruled { ruling, reason } => (
            "ruling",
            format!("the umpire {}", super::rulings::describe(board, ruling)),
            format!("reason: {}", reason.trim_end_matches('.')),
        ),
        DiceTyped(dice) => (
            "dice_typed",
            "dice are rolled at the table".into(),
            format!("{} typed in", count(dice, "result")),
        ),
        DiceUnused(dice) => (
            "dice_unused",
            "not every die that was typed in was used".into(),
            format!("{} fitted no roll", count(dice, "result")),
        ),
    }
}
