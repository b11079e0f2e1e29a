//! Forms for the command line: the fields and ranges of a large answer.

use super::{notation, words};
use crate::engine::Board;
use crate::model::*;
use crate::rules::battle;

/// The blanks of an order whose answers are too many to list.
pub struct Form {
    pub usage: &'static str,
    /// For `text`, the ranges are lengths.
    pub kind: &'static str,
    pub fields: Vec<FormField>,
}

pub struct FormField {
    pub name: String,
    pub label: String,
    pub min: u32,
    pub max: u32,
}

impl Form {
    pub fn for_prompt(board: Board, prompt: Prompt) -> Option<Self> {
        let id = prompt.battle()?;
        match prompt.question {
            Question::Objectives => {
                let field = |(place, points): (usize, &u8)| FormField {
                    name: format!("token:{}", place + 1),
                    label: format!("The objective worth {points}"),
                    min: 1,
                    max: battle::LONGEST_OBJECTIVE as u32,
                };
                let fields = board.tables().tokens.iter().enumerate().map(field).collect();
                Some(Self { usage: "objectives TEXT; TEXT; ...", kind: "text", fields })
            }
            Question::Result => {
                let fight = board.the::<Battle>(id);
                let mut fields = Vec::new();
                for (side, tokens) in board.the::<Tokens>(id).0.iter().enumerate() {
                    fields.extend((0..).zip(tokens).map(|(place, text)| FormField {
                        name: notation::token(side, place),
                        label: words::sentence(&format!(
                            "{} gained: {text}",
                            board.name(fight.sides[side])
                        )),
                        min: 0,
                        max: 1,
                    }));
                }
                let units = battle::units_of(board, &battle::forces(board, fight).concat());
                fields.extend(units.iter().map(|unit| FormField {
                    name: notation::unit(board, unit.id),
                    label: format!("Figures lost by {}", words::unit(board, unit.id)),
                    min: 0,
                    max: unit.now.figures.0,
                }));
                Some(Self { usage: "result NAME=NUMBER ...", kind: "number", fields })
            }
            _ => None,
        }
    }
}
