//! The computer players: their judgement in set scenes, and whole games.

mod diplomacy;
mod games;
mod generals;
mod guided;
mod land;
mod scripts;
mod sea;
mod theatre;

use bivouac::internals::ai::{Bot, Computer, Table};
use bivouac::internals::engine::Level;
use bivouac::internals::model::*;
use bivouac::internals::report::notation;

use crate::land::{AUSTRIA, FRANCE, begin, europe, opened, staged, war};
use crate::support::{Draft, Play};

const BRITAIN: &str = "great-britain";
const ROOT: &str = "scenario.ron";
const WARS: &str = r#"wars: [("france", "austria"), ("france", "great-britain")]"#;

impl Play {
    /// The computer answers a seat's question for as long as it is asked. Returns the orders.
    fn hand_over(&mut self, seat: &str, question: Question) -> Vec<String> {
        self.hand_over_to(&mut Computer::new(1), seat, question)
    }

    fn hand_over_to(
        &mut self,
        computer: &mut Computer,
        seat: &str,
        question: Question,
    ) -> Vec<String> {
        let (id, mut orders) = (self.until(seat, question).seat(seat), Vec::new());
        while self.0.question(id) == Some(question)
            && orders.last().is_none_or(|last| last != "pass")
        {
            let seat_view = self.0.seat_view(id).unwrap();
            let order = computer.advise(seat_view, Level::General).order;
            orders.push(notation::write(seat_view.board, &order));
            self.0.give(id, order).unwrap();
        }
        orders
    }

    /// What each of many computers, with whims of their own, would first say to a seat's question.
    fn opinions(&mut self, seat: &str, question: Question) -> Vec<String> {
        let id = self.until(seat, question).seat(seat);
        let seat_view = self.0.seat_view(id).unwrap();
        let opinion = |seed| {
            notation::write(
                seat_view.board,
                &Computer::new(seed).advise(seat_view, Level::General).order,
            )
        };
        (0..60).map(opinion).collect()
    }
}

fn corps(name: &str, at: &str, infantry: u8) -> String {
    format!(r#"Corps("{name} Corps", "{at}", (infantry: {infantry})),"#)
}

fn count(orders: &[String], part: &str) -> usize {
    orders.iter().filter(|order| order.contains(part)).count()
}
