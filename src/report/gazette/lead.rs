//! Which news comes first, and the article on the first of all.

use super::links::{Gazetteer, LinkedText};
use crate::engine::{Board, Dispatch};
use crate::model::{Character, CountedIn, Id, ProvinceId, SideId, Stage};
use crate::report::history::{Concern, Journey, NewsLine, Topic, Weight};
use crate::report::narrative;
use crate::report::words::{sentence, uncapitalised};

pub struct Lead {
    pub headline: LinkedText,
    pub article: LinkedText,
    pub place: Option<ProvinceId>,
    /// The marches that led there, and the retreats that led away.
    pub journeys: Vec<Journey>,
    pub battle: Option<Dispatch>,
}

/// Higher for graver news. A side's own affairs outrank greater ones of others, a defeat outranks
/// a victory, and a battle gains by its size.
pub fn gravity(board: Board, side: SideId, line: &NewsLine) -> (u8, u32) {
    let marchers = line.journey.as_ref().filter(|it| !it.by_sea && !it.in_retreat);
    let is_enemy =
        |nation| board.patron(nation).is_some_and(|it| board.at_war(side, board.side(it)));
    let is_invasion =
        line.concern == Concern::Own && marchers.is_some_and(|it| is_enemy(it.nation));
    // A player knows what he wrote, so any other news comes before it.
    let is_as_written =
        marchers.is_some_and(|it| !is_enemy(it.nation)) && board.lists(Stage::Marches);
    if is_as_written && line.weight == Weight::Minor {
        return (1, 0);
    }
    let weight = match line.weight {
        Weight::Routine => 0,
        Weight::Minor if line.changes_hands || line.battle.is_some() => 3,
        Weight::Minor if line.has_failed => 2,
        Weight::Minor if line.topic == Topic::Sieges || is_invasion => 2,
        Weight::Minor => 1,
        Weight::Notable => 4,
        Weight::Great if line.changes_hands => 7,
        // The scenario's own events come on their dates, whatever else is afoot.
        Weight::Great if line.mark.is_none() && line.concern == Concern::Own => 2,
        Weight::Great => 6,
    };
    let concern = match line.concern {
        Concern::Abroad => 0,
        Concern::General | Concern::War => 1,
        Concern::Own => 4,
    };
    let mut capitals = board.powers_of(side).map(|it| board.get::<Character>(it.nation())?.capital);
    let is_at_capital = line.place.is_some() && capitals.any(|capital| capital == line.place);
    let is_fighting = matches!(line.topic, Topic::Battles | Topic::Sieges);
    let marching = marchers.map_or(0, |journey| journey.pieces.len() as u32);
    let result = line.land_result(board);
    let engaged = result.as_ref().map_or(marching, |it| it.sides[0].engaged + it.sides[1].engaged);
    let is_beaten = result.is_some_and(|result| {
        result.winner.is_some_and(|winner| is_of_side(board, result.sides[1 - winner].who, side))
    });
    let is_anothers = line.place.is_some_and(|at| board.holder(at) != Some(side));
    let is_defeat =
        is_beaten || (line.changes_hands && line.concern == Concern::Own && is_anothers);
    (weight + concern + u8::from(is_defeat) + 3 * u8::from(is_at_capital && is_fighting), engaged)
}

/// `who` is a side or a power.
fn is_of_side(board: Board, who: Id, side: SideId) -> bool {
    who == side.into() || board.powers_of(side).any(|power| who == power.into())
}

impl Lead {
    /// `lines` are all that the gazette covers.
    pub fn new(board: Board, names: &Gazetteer, line: &NewsLine, lines: &[NewsLine]) -> Self {
        let is_linked = |other: &&NewsLine| {
            other.journey.as_ref().is_some_and(|journey| match journey.in_retreat {
                true => {
                    other.position >= line.position && journey.path.first() == line.place.as_ref()
                }
                false => other.position <= line.position && other.place == line.place,
            })
        };
        let marches: Vec<_> = lines.iter().filter(is_linked).collect();
        let told = |after: bool| {
            let mut told: Vec<_> = marches
                .iter()
                .filter(|it| it.position != line.position && (it.position > line.position) == after)
                .map(|it| it.story.headline.clone())
                .collect();
            told.dedup();
            told.truncate(2);
            told
        };
        let sentences = [told(false), account(board, line), told(true)].concat();
        let stopped = |text: &String| format!("{}.", sentence(text.trim_end_matches('.')));
        let article: Vec<_> = sentences.iter().map(stopped).collect();
        Self {
            headline: names.link(line.story.headline.clone()),
            article: names.link(article.join(" ")),
            place: line.place,
            journeys: marches.iter().filter_map(|it| it.journey.clone()).collect(),
            battle: line.battle.as_deref().cloned(),
        }
    }
}

/// Whether many who fall in a battle are back for the next.
pub fn some_return(board: Board) -> bool {
    board.counted_in() == CountedIn::Figures && *board.tables().losses.figure_steps > 0
}

fn account(board: Board, line: &NewsLine) -> Vec<String> {
    if let Some(mut sentences) = narrative::battle(board, line) {
        if some_return(board) {
            sentences.push("Many of them will return to the ranks, but a unit that has been hit too often is struck off".into());
        }
        return sentences;
    }
    match &line.story {
        _ if line.has_dice => Vec::new(),
        story if line.journey.is_some() => {
            let begins_with_size = story.detail.split([' ', ',']).nth(1) == Some("corps");
            let joint = if begins_with_size { " with " } else { " " };
            vec![format!("{}{joint}{}", story.headline, uncapitalised(&story.detail))]
        }
        story => story.detail.split_terminator("; ").map(Into::into).collect(),
    }
}
