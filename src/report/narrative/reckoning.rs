//! What the fighting settles: places taken, men dead and peaces made, and then how the powers stand.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::{Chapter, Paragraph, grouped, number};
use crate::engine::Board;
use crate::model::{
    ATTACKER, Clash, Goal, Happening, Outcome, Peace, PoliticalNews, PowerId, Province, ProvinceId,
    SiegeResult, Term, Verdict,
};
use crate::report::forces::vocabulary;
use crate::report::history::{History, NewsLine, TimelineMark};
use crate::report::words::{self, list};
use crate::report::{aims, diplomacy, stories};

/// How many takers are named, how many of the places that each takes, and how many deaths.
const MOST_NAMED: usize = 3;

pub(super) fn settlement(chapter: &Chapter) -> Paragraph {
    let board = chapter.board;
    let mut paragraph = chapter.paragraph();
    let taken: BTreeMap<_, _> = chapter.lines.iter().filter_map(|line| capture(line)).collect();
    let mut taken: Vec<_> = taken.into_iter().collect();
    taken.sort_by_key(|(at, _)| {
        let province = board.get::<Province>(*at);
        Reverse(province.map(|it| (it.spires + it.fortress, it.worth)))
    });
    let takers = grouped(taken.into_iter().map(|(at, by)| (by, words::place(board, at))));
    let gains = takers.into_iter().take(MOST_NAMED).map(|(by, mut places)| {
        if places.len() > MOST_NAMED + 1 {
            let rest = places.split_off(MOST_NAMED).len();
            places.push(format!("{} other places", number(rest)));
        }
        format!("{} takes {}", board.name(by), list(places))
    });
    let conquests = chapter.lines.iter().filter_map(|line| match *line.event.as_deref()? {
        Happening::Annexed { nation, by } => Some((words::nation(board, nation), by)),
        _ => None,
    });
    // A state that changes hands twice is told of under its last master.
    let masters: BTreeMap<_, _> = conquests.collect();
    let conquests = grouped(masters.into_iter().map(|(state, by)| (by, state)));
    let conquests = conquests.into_iter().map(|(by, states)| {
        let verb = if states.len() == 1 { "submits" } else { "submit" };
        format!("{} {verb} to {}", list(states), board.name(by))
    });
    for clauses in [gains.collect::<Vec<_>>(), conquests.collect()] {
        if !clauses.is_empty() {
            paragraph.say(clauses.join("; "));
        }
    }

    let deaths = chapter.lines.iter().filter(|line| line.mark == Some(TimelineMark::Death));
    let mut clauses: Vec<_> =
        deaths.take(MOST_NAMED).map(|line| (line.date, line.story.headline.clone())).collect();
    clauses
        .extend(chapter.lines.iter().filter_map(|line| Some((line.date, peace(chapter, line)?))));
    clauses.sort_by_key(|(date, _)| *date);
    clauses.into_iter().for_each(|(date, clause)| paragraph.say_on(date, clause));
    paragraph
}

fn capture(line: &NewsLine) -> Option<(ProvinceId, PowerId)> {
    match *line.event.as_deref().or(line.battle.as_ref().map(|news| &news.what))? {
        Happening::Conquered { province, by } => Some((province, by)),
        Happening::Siege { power, at, result: SiegeResult::Surrender } => Some((at, power)),
        Happening::Fought(ref fight) if fight.clash == Clash::Assault => {
            let is_stormed = fight.verdict == Some(Verdict::Won(ATTACKER));
            is_stormed.then(|| (fight.province, fight.parties[ATTACKER].power))
        }
        _ => None,
    }
}

fn peace(chapter: &Chapter, line: &NewsLine) -> Option<String> {
    let Happening::Politics(PoliticalNews::Peace { treaty, .. }) = line.event.as_deref()? else {
        return None;
    };
    let board = chapter.board;
    let [victor, loser] = [treaty.victor, treaty.loser].map(|power| board.name(power));
    let ceded = treaty.terms.iter().filter_map(|term| match *term {
        Term::Cede(region) | Term::Annex(region) => Some(region),
        _ => None,
    });
    let ceded = match &*list(ceded.map(|region| board.name(region))) {
        "" => String::new(),
        regions => format!(", and gives up {regions}"),
    };
    Some(match treaty.kind {
        Peace::Informal => format!("{victor} and {loser} let their war drop"),
        kind => format!("{loser} signs {} with {victor}{ceded}", diplomacy::peace(kind)),
    })
}

/// Who has won, and by what.
fn verdict(board: Board) -> String {
    let (who, _) = stories::ending(board, board.global());
    match board.global() {
        Outcome::Won(_, Goal::When { text, .. }) => format!("{who}. It has met its aim: {text}"),
        Outcome::Won(_, goal) => {
            let goal = words::goal(board, goal);
            format!("{who}. It has met its aim, to {}", words::uncapitalised(&goal))
        }
        _ => format!("{who}, as no side has reached a goal"),
    }
}

pub(super) fn balance(chapter: &Chapter, history: &History, positions: Range<usize>) -> Paragraph {
    let board = chapter.board;
    let mut paragraph = chapter.paragraph();
    let losses = history.losses_between(positions.clone(), |_| true);
    let all: u32 = losses.iter().map(|(_, lost)| lost).sum();
    if let Some((cause, most)) = losses.iter().max_by_key(|(_, lost)| *lost) {
        let share = if *most == all { "all".into() } else { most.to_string() };
        let lost = words::count(all, words::measure(board));
        paragraph
            .say(format!("The armies lose {lost}, {share} of them by {}", cause.to_lowercase()));
    }
    let gains = history.gains_between(positions);
    let gainer = gains.iter().max_by_key(|(_, gain)| *gain).filter(|(_, gain)| *gain > 0);
    let loser = gains.iter().min_by_key(|(_, gain)| *gain).filter(|(_, gain)| *gain < 0);
    if let Some((&(gainer, gain), &(loser, loss))) = gainer.zip(loser) {
        let [gainer, loser] = [gainer, loser].map(|power| board.name(power));
        let land = vocabulary(board).territory.trim_end_matches(" held");
        paragraph
            .say(format!("{gainer}’s {land} grow by {gain}, and {loser}’s shrink by {}", -loss));
    }
    if board.is_over() {
        paragraph.say(verdict(board));
    } else if let [(first, lead), (second, next), ..] = &aims::race(board)[..]
        && lead != next
    {
        let [first, second] = [first, second].map(|side| board.name(*side));
        paragraph.say(format!("{first} leads the race, ahead of {second}"));
    }
    paragraph
}
