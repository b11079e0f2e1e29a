//! What a side must do to win, and how far it has got.

use super::words;
use crate::engine::Board;
use crate::model::{
    About, Amount, CampaignPoints, Constitution, Goal, Goals, HomeOf, Id, Must, ProvinceId, Side,
    SideId, When,
};
use crate::rules::{conditions, victory};

#[derive(Clone, Debug, PartialEq)]
pub struct GoalProgress {
    pub text: String,
    /// Empty where it cannot be counted.
    pub progress: String,
}

/// Holding out wins only when nothing else has, which a list of goals must say.
pub fn wording(board: Board, goal: &Goal) -> String {
    let proviso = if *goal == Goal::Outlast { ", with no other goal met" } else { "" };
    words::goal(board, goal) + proviso
}

/// For a drawn race: "Bavaria and Nassau are level, with 4".
pub fn dead_heat(board: Board) -> Option<String> {
    let race = race(board);
    let best = &race.first()?.1;
    let level: Vec<_> = race.iter().filter(|it| it.1 == *best).map(|it| board.name(it.0)).collect();
    (level.len() > 1).then(|| format!("{} are level, with {best}", words::list(level)))
}

pub fn aims(board: Board, side: SideId) -> Vec<GoalProgress> {
    let goals = board.global::<Goals>().0.iter().filter(|(of, _)| *of == side);
    let aim = |(place, (_, goal)): (usize, &(_, Goal))| {
        let mut text = wording(board, goal);
        if place > 0 {
            text = format!("Or {}", words::uncapitalised(&text));
        }
        GoalProgress { text, progress: progress(board, side, goal) }
    };
    goals.enumerate().map(aim).chain(dominance(board, side)).collect()
}

/// In a campaign of two sides: the enemy's name, and what would win it for him.
pub fn perils(board: Board<'_>, side: SideId) -> Option<(&str, Vec<GoalProgress>)> {
    let others: Vec<_> = board.ids::<Side>().filter(|other| *other != side).collect();
    let [enemy] = others[..] else { return None };
    let own = aims(board, side);
    let theirs = aims(board, enemy);
    let is_alike = own.iter().map(|aim| &aim.text).eq(theirs.iter().map(|aim| &aim.text));
    (!theirs.is_empty() && !is_alike).then(|| (board.name(enemy), theirs))
}

/// Those that have a measure, after its place in any race for points.
pub fn counted(board: Board, side: SideId) -> Vec<GoalProgress> {
    let mut counted = aims(board, side);
    counted.retain(|aim| !aim.progress.is_empty());
    let is_raced = |(of, goal): &(SideId, Goal)| {
        *of == side && matches!(goal, Goal::Quota | Goal::Average | Goal::Lead)
    };
    if board.global::<Goals>().0.iter().any(is_raced) {
        let race = race(board);
        let own = race.iter().find(|(runner, _)| *runner == side).map(|(_, how)| how);
        let level = race.iter().filter(|(_, how)| Some(how) == own).count();
        let progress = match race.iter().position(|(_, how)| Some(how) == own) {
            Some(place) if level == 1 => format!("place {} of {}", place + 1, race.len()),
            Some(place) if level < race.len() => format!("tied for place {}", place + 1),
            _ => "all level".into(),
        };
        counted.insert(0, GoalProgress { text: "Lead the race for points".into(), progress });
    }
    counted
}

fn progress(board: Board, side: SideId, goal: &Goal) -> String {
    let held = |places: &[ProvinceId]| {
        let own = places.iter().filter(|at| victory::holder_to_be(board, **at) == Some(side));
        match (own.count(), places.len()) {
            (0, 1) => "not held".into(),
            (1, 1) => "held".into(),
            (held, all) => format!("{held} of {all} held"),
        }
    };
    match goal {
        Goal::Towns { provinces, .. } => held(provinces),
        Goal::Homes => {
            let homes =
                board.all::<HomeOf>().filter(|(_, of)| board.at_war(side, board.side(of.0)));
            held(&homes.map(|(at, _)| at).collect::<Vec<_>>())
        }
        Goal::Hold { province, turns } => {
            format!("{} of {turns}", victory::turns_held(board, side, *province))
        }
        Goal::Par(par) => format!("{} of {par}", victory::side_score(board, side)),
        Goal::When { when, .. } => losses(board, when).unwrap_or_default(),
        Goal::Quota | Goal::Average | Goal::Lead | Goal::TieBreak | Goal::Outlast => String::new(),
    }
}

/// For a goal on what one power has lost in battle, which everyone knows.
fn losses(board: Board, when: &When<Id>) -> Option<String> {
    let When::For(power, part) = when else { return None };
    let When::AtLeast(amount @ Amount::Losses, least) = &**part else { return None };
    let so_far = conditions::measure(board, amount, About::default().of((*power).into()));
    Some(format!("{so_far} of {least}"))
}

/// What a power must be at the end, whatever its points.
fn dominance(board: Board, side: SideId) -> Option<GoalProgress> {
    let power = board.powers_of(side).next()?;
    let text = match board.politics()?.profile(power)?.must {
        Must::Nothing => return None,
        Must::BeDominant => "And end as a dominant power",
        Must::AloneBeDominant => "And end as the only dominant power",
    };
    let progress = if victory::race(board, power)?.beaten { "not yet" } else { "you are" };
    Some(GoalProgress { text: text.into(), progress: progress.into() })
}

/// The sides that can win by points, from the first to the last, each with how it stands. Empty until
/// one has scored.
pub fn race(board: Board) -> Vec<(SideId, String)> {
    let plays = |side: &SideId| board.powers_of(*side).any(|power| board.takes_part(power));
    let counts_points = |side: &SideId| {
        let mut goals = board.global::<Goals>().0.iter().filter(|(of, _)| of == side);
        goals.any(|(_, goal)| {
            matches!(goal, Goal::Quota | Goal::Average | Goal::Lead | Goal::Par(_))
        })
    };
    let sides: Vec<_> = board.ids::<Side>().filter(plays).filter(counts_points).collect();
    if sides.iter().all(|side| victory::side_score(board, *side).0 == 0) {
        return Vec::new();
    }
    let mut runners: Vec<_> = sides.into_iter().map(|side| (side, stands(board, side))).collect();
    runners.sort_by_key(|(_, (merit, _))| std::cmp::Reverse(*merit));
    runners.into_iter().map(|(side, (_, how))| (side, how)).collect()
}

/// The points that would win a side the campaign at once.
pub fn par(board: Board, side: SideId) -> Option<CampaignPoints> {
    board.global::<Goals>().0.iter().find_map(|goal| match *goal {
        (of, Goal::Par(par)) if of == side => Some(par),
        _ => None,
    })
}

/// A number to rank by, and the words for it.
fn stands(board: Board, side: SideId) -> (i64, String) {
    let regime = board.powers_of(side).find(|power| board.has::<Constitution>(*power));
    if let Some(share) = regime.and_then(|power| victory::against_par(board, power)) {
        return (share.0.into(), format!("{}% of par", share.0 / 100));
    }
    let Some(race) = board.powers_of(side).find_map(|power| victory::race(board, power)) else {
        let score = victory::side_score(board, side);
        let par = par(board, side).map_or(String::new(), |par| format!(" of {par}"));
        return (score.0.into(), format!("{score}{par}"));
    };
    let margin = i64::from(race.score.0) - i64::from(race.target.0);
    let how = match (margin as f64 / 100.0).round() {
        0.0 => "on target".into(),
        points if points > 0.0 => format!("{points} ahead"),
        points => format!("{} behind", -points),
    };
    (margin, how)
}
