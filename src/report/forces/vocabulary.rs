//! What each way of counting calls things, and how its papers are laid out.

use super::regimes;
use crate::engine::Board;
use crate::model::{CountedIn, PieceId};
use crate::report::orders::in_turn::notation::{number, read_type};
use crate::report::orders::written::notation::read_block;
use crate::report::{Misreading, words};
use crate::rules::forces::TroopKind;

pub struct Vocabulary {
    /// The least thing that a corps is made of.
    pub part: &'static str,
    /// What a corps with none of them has.
    pub no_parts: &'static str,
    /// For a piece that has neither a commander nor a headquarters.
    pub title: fn(Board, PieceId) -> String,
    pub territory: &'static str,
    pub score: &'static str,
    /// Reads what a ruling names before the `=` of a count.
    pub read_part: fn(Board, &str) -> Result<TroopKind, Misreading>,
    pub has_grades: bool,
    pub has_generalship: bool,
    /// A corps' losses are one number, and not one for each part.
    pub loses_as_a_whole: bool,
    /// Those that an order of battle must have.
    pub roster_columns: &'static [&'static str],
    /// Between "Unit" and "Lost" on a sheet for the table.
    pub sheet_columns: &'static [&'static str],
    pub sheet_note: Option<&'static str>,
}

pub fn vocabulary(board: Board) -> &'static Vocabulary {
    match board.counted_in() {
        CountedIn::Figures => &FIGURES,
        CountedIn::Factors => &FACTORS,
        CountedIn::Blocks => &BLOCKS,
        CountedIn::Ceh => &CEH,
    }
}

const FIGURES: Vocabulary = Vocabulary {
    part: "unit",
    no_parts: "nothing",
    title: |board, piece| words::short(board, piece).into(),
    territory: "provinces held",
    score: "points to date",
    read_part: |_, word| {
        let place = number::<u8>(word)?.checked_sub(1);
        place.map(TroopKind::Unit).ok_or(Misreading::CountFromOne("units"))
    },
    has_grades: true,
    has_generalship: true,
    loses_as_a_whole: false,
    roster_columns: &["command", "unit", "type", "grade", "strength", "ace"],
    sheet_columns: &["Arm", "Grade", "ACE", "Figures"],
    sheet_note: None,
};

const FACTORS: Vocabulary = Vocabulary {
    read_part: |_, word| read_type(word).map(TroopKind::Troops),
    has_grades: false,
    has_generalship: false,
    roster_columns: &["command", "type", "strength"],
    sheet_columns: &["Morale", "Factors", "On the table"],
    sheet_note: Some(
        "Give losses in table units, pursuit included. \
         Each type is added up and rounded to the nearest factor.",
    ),
    ..FIGURES
};

const BLOCKS: Vocabulary = Vocabulary {
    part: "block",
    no_parts: "no blocks",
    read_part: |board, word| read_block(board, word).map(TroopKind::Block),
    has_generalship: false,
    roster_columns: &["command", "type", "grade", "strength"],
    sheet_columns: &["Blocks"],
    ..FIGURES
};

const CEH: Vocabulary = Vocabulary {
    title: regimes::title,
    territory: "hexes held",
    score: "victory points",
    read_part: BLOCKS.read_part,
    loses_as_a_whole: true,
    sheet_columns: &["Units"],
    sheet_note: Some(
        "Give each corps’ losses in CEH, and say whether the victory was strategic. \
         Only a strategic loss makes the defender withdraw.",
    ),
    ..FACTORS
};
