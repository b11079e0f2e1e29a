//! Orders about the questions of a round: "contest", "battles by dice", "ask me about losses".

use super::Phrasebook;
use crate::engine::Board;
use crate::model::{
    FollowUp, LossOption, Method, Order, ProvinceId, Stage, Stance, StandingChange, unknown,
};
use crate::report::Misreading;
use crate::rules::umpire;

/// Words that say nothing of which question is meant, or of how it is to be answered.
const FILLERS: [&str; 22] = [
    ",", "and", "the", "my", "our", "all", "any", "every", "each", "about", "for", "before", "on",
    "of", "in", "by", "at", "as", "with", "it", "them", "myself",
];
const SETTLING: [&str; 10] =
    ["settle", "settled", "fight", "fought", "play", "use", "roll", "battle", "battles", "out"];

/// The words that a letter knows a kind of question by, the usual one first.
pub fn names(kind: FollowUp) -> &'static [&'static str] {
    match kind {
        FollowUp::Contact => &["contact", "contacts", "retreat", "retreats", "withdrawing"],
        FollowUp::Method => &["method", "methods", "dice", "table"],
        FollowUp::Ground => &["ground", "field", "fields", "works", "objectives"],
        FollowUp::Plans => &["plans", "plan", "tactics", "assaults"],
        FollowUp::Losses => &["losses", "casualties"],
        FollowUp::Promotions => &["promotions", "promotion", "rewards", "laurels"],
        FollowUp::Builds => &["builds", "build", "recruits", "recruiting", "reinforcements"],
        FollowUp::Sea => &["interceptions", "sea", "fleets"],
        FollowUp::Treaties => &["treaties", "offers", "peace"],
        FollowUp::Events => &["events", "choices"],
    }
}

fn kinds(board: Board, words: &[&str]) -> Result<Vec<FollowUp>, Misreading> {
    let arising = FollowUp::ALL.into_iter().filter(|kind| umpire::arises(board, *kind));
    let mut named = words.iter().filter(|word| !FILLERS.contains(word)).peekable();
    if named.peek().is_none_or(|word| **word == "everything") {
        return Ok(arising.collect());
    }
    let kind = |word: &&str| {
        let usual = || arising.clone().map(|kind| names(kind)[0]);
        let found = arising.clone().find(|kind| names(*kind).contains(word));
        let all = || usual().collect::<Vec<_>>().join(", ");
        found.ok_or_else(|| Misreading::NoSuchQuestion(unknown("question", word, usual()), all()))
    };
    named.map(kind).collect()
}

/// None if the words are not about who decides, or how losses are taken.
pub fn changes(board: Board, words: &[&str]) -> Option<Result<Vec<StandingChange>, Misreading>> {
    let each = |words, change: fn(FollowUp) -> StandingChange| {
        Some(kinds(board, words).map(|kinds| kinds.into_iter().map(change).collect()))
    };
    let telling: Vec<_> = words.iter().copied().filter(|word| !FILLERS.contains(word)).collect();
    match (words, &telling[..]) {
        (["ask" | "consult", "me", what @ ..] | ["let", "me", "decide", what @ ..], _)
        | (["decide", what @ .., "myself"], _) => each(what, StandingChange::Ask),
        (
            ["leave", what @ .., "to", "the" | "my", "staff"] | ["leave", what @ .., "to", "staff"],
            _,
        )
        | (["dont", "ask", "me", what @ ..] | ["do", "not", "ask", "me", what @ ..], _) => {
            each(what, StandingChange::LeaveToStaff)
        }
        (_, ["take", "losses", option] | ["losses", option]) => {
            let option = match *option {
                "figures" | "men" => LossOption::Figures,
                "morale" => LossOption::Morale,
                _ => return None,
            };
            Some(kinds(board, &["losses"]).map(|_| vec![StandingChange::Losses(option)]))
        }
        _ => None,
    }
}

impl Phrasebook<'_> {
    /// "Marmont fights" is an answer for the place where he stands.
    fn answer_for(
        &self,
        who: &[&str],
        stance: Stance,
    ) -> Result<(Order, Option<ProvinceId>), Misreading> {
        Ok((Order::Declare(stance), self.board.place(self.command(who)?)))
    }

    /// An answer to contact or to the choice of method, with the place that it is for. None if it is neither.
    pub(super) fn answer(
        &self,
        words: &[&str],
    ) -> Option<Result<(Order, Option<ProvinceId>), Misreading>> {
        let is_written = self.board.lists(Stage::Marches);
        let is_leading = |word: &&&str| FILLERS.contains(word) || SETTLING.contains(word);
        let method = &words[words.iter().take_while(is_leading).count()..];
        let (order, rest) = match (words, method) {
            (_, ["table", rest @ ..]) => (Order::Settle(Method::Table), rest),
            (_, ["hexes", rest @ ..]) => (Order::Settle(Method::Hexes), rest),
            (_, ["dice", rest @ ..]) => (Order::Settle(Method::Dice), rest),
            (
                ["withdraw", ..] | [.., "withdraws"] | ["fall", "back", ..] | [.., "falls", "back"],
                _,
            ) if is_written && !words.contains(&"to") => {
                return Some(Err(Misreading::WrittenWithdrawal));
            }
            _ if is_written || words.contains(&"to") => return None,
            (["contest" | "fight" | "stand", rest @ ..], _) => {
                (Order::Declare(Stance::Contest), rest)
            }
            (["withdraw", rest @ ..] | ["fall", "back", rest @ ..], _) => {
                (Order::Declare(Stance::Withdraw), rest)
            }
            (["retreat"], _) => (Order::Declare(Stance::Withdraw), &[][..]),
            ([who @ .., "fights" | "contests"], _) => {
                return Some(self.answer_for(who, Stance::Contest));
            }
            ([who @ .., "withdraws" | "retreats"] | [who @ .., "falls", "back"], _) => {
                return Some(self.answer_for(who, Stance::Withdraw));
            }
            _ => return None,
        };
        let says_nothing = |word: &&&str| {
            is_leading(word)
                || ["from", "contact", "contacts", "everywhere", "everything"].contains(word)
        };
        let place = &rest[rest.iter().take_while(says_nothing).count()..];
        let at = (!place.is_empty()).then(|| self.places.find(&place.join(" "))).transpose();
        Some(at.map(|at| (order, at)))
    }
}
