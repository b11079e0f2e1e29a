//! Goes through a land campaign's record, holding each month's money, troops and ships to the news.

use std::collections::HashSet;

use bivouac::internals::engine::{Board, Game, Replay};
use bivouac::internals::model::*;
use bivouac::internals::report::stories;

/// Factors on land, ships and hulks.
type Count = [i64; 3];

fn count(troops: Troops) -> Count {
    let [all, ships, hulks] = [troops.total(), troops.ship, troops.hulk].map(|it| i64::from(it.0));
    [all - ships - hulks, ships, hulks]
}

/// On the map, in reserve and held prisoner.
fn census(board: Board) -> Count {
    let placed = board.ids::<Location>().map(|piece| board.troops(piece));
    let prisoners = board.all::<Prisoners>().flat_map(|(_, held)| held.0.iter().map(|it| it.1));
    count(placed.chain(prisoners).chain(board.all::<Reserve>().map(|(_, it)| it.troops)).sum())
}

/// What a piece of news says was gained, and what lost.
fn declared(what: &Happening) -> (Troops, Troops) {
    use Happening::*;
    let (none, men) = (Troops::default(), |factors| Troops::of(TroopType::Infantry, factors));
    match *what {
        Delivered { troops, .. } | Levied { troops, .. } => (troops, none),
        Sea(SeaNews::Rebels { militia, .. }) => (men(militia), none),
        Sea(SeaNews::Tally { lost, gained, .. }) => (gained, lost),
        Foraged { lost: troops, .. }
        | Straggled { lost: troops, .. }
        | Disbanded { troops, .. }
        | Sea(SeaNews::Drowned { troops, .. }) => (none, troops),
        Siege { result: SiegeResult::Sortie, .. } => (none, men(Factors(1))),
        Fought(ref fight) => (none, men(fight.parties.iter().map(|it| it.fortunes.lost).sum())),
        _ => (none, none),
    }
}

fn check_money(board: Board) {
    for (power, Ledger { opening, page, .. }) in board.all::<Ledger>() {
        assert_eq!(
            *opening + page.income(),
            board.the::<Treasury>(power).0 + page.outlay(),
            "{} in {}",
            board.name(power),
            board.global::<Calendar>().date
        );
    }
    let lines = board.all::<Ledger>().flat_map(|(_, ledger)| &ledger.page.0);
    let between =
        lines.filter(|line| matches!(line.0, Account::Loans | Account::Treaties | Account::Prizes));
    assert_eq!(
        between.clone().map(|line| line.1).sum::<Money>(),
        between.map(|line| line.2).sum(),
        "what one power pays, another gets"
    );
}

/// Returns the kinds of news that came up.
pub fn audit(game: &Game) -> HashSet<&'static str> {
    let (mut replay, end) =
        (Replay::new(game.record().clone()).unwrap(), game.view(Viewer::Umpire));
    let (mut expected, mut month) = (census(replay.view(Viewer::Umpire).board()), None);
    let (mut kinds, mut since) = (HashSet::new(), Vec::new());
    while let Some(news) = replay.step(Viewer::Umpire).unwrap() {
        let ((gained, lost), story) = (declared(&news.what), stories::story(end.board(), &news));
        expected =
            std::array::from_fn(|kind| expected[kind] + count(gained)[kind] - count(lost)[kind]);
        kinds.insert(story.kind);
        since.push(story.text());
        // No battle is half fought while a power picks its place in the order.
        if matches!(news.what, Happening::PlacePicked { .. })
            && month.replace(news.date) != Some(news.date)
        {
            let view = replay.view(Viewer::Umpire);
            assert_eq!(census(view.board()), expected, "{}, after {since:#?}", news.date);
            check_money(view.board());
            since.clear();
        }
    }
    assert_eq!(census(end.board()), expected);
    check_money(end.board());
    kinds
}
