//! Prose in which each name leads to a place on the map.

use std::ops::Range;

use crate::engine::Board;
use crate::model::{Character, Commander, Leader, Province, ProvinceId};
use crate::report::words;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkedText {
    pub text: String,
    /// In order, by their bytes in the text.
    pub links: Vec<(Range<usize>, ProvinceId)>,
}

/// Every place, every general on the map, and every country that has a capital.
pub struct Gazetteer<'w> {
    board: Board<'w>,
    names: Vec<(&'w str, ProvinceId)>,
}

impl<'w> Gazetteer<'w> {
    pub fn new(board: Board<'w>) -> Self {
        let places = board.ids::<Province>().map(|at| (board.name(at), at));
        let generals = board.ids::<Leader>().chain(board.ids::<Commander>());
        let generals = generals.filter_map(|it| Some((words::short(board, it), board.place(it)?)));
        let countries = board.all::<Character>();
        let countries = countries.filter_map(|(id, it)| Some((board.name(id), it.capital?)));
        let mut names: Vec<_> = places.chain(generals).chain(countries).collect();
        names.retain(|(name, _)| !name.is_empty());
        // So that "East Prussia" is found before "Prussia".
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self { board, names }
    }

    pub fn link(&self, numbered: String) -> LinkedText {
        let text = words::without_hex_numbers(self.board, &numbered);
        let mut links = Vec::<(Range<usize>, _)>::new();
        // "Near Verdun" leads to the hex that it stands for, and not to the town.
        for (at, town) in words::hexes_in(self.board, &numbered) {
            let from = links.last().map_or(0, |(bytes, _)| bytes.end);
            let near = format!("near {town}");
            let start = text[from..].find(&near).map(|found| from + found);
            links.extend(start.map(|start| (start..start + near.len(), at)));
        }
        for &(name, at) in &self.names {
            for (start, _) in text.match_indices(name) {
                let end = start + name.len();
                let is_part_of_a_word = text[..start].ends_with(char::is_alphanumeric)
                    || text[end..].starts_with(char::is_alphanumeric);
                let is_taken = links.iter().any(|(it, _)| it.start < end && start < it.end);
                if !is_part_of_a_word && !is_taken {
                    links.push((start..end, at));
                }
            }
        }
        links.sort_by_key(|(bytes, _)| bytes.start);
        LinkedText { text, links }
    }
}
