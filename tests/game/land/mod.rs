//! The land war of 1796, on the map of Europe with a few pieces.

mod battles;
mod economy;
mod faults;
mod ground;
mod history;
mod italy;
mod map;
mod marching;
mod odds;
mod opening;
mod sieges;
mod supply;

use bivouac::internals::model::*;
use bivouac::internals::report::forces::factors;
use bivouac::internals::scenario::{Fault, Origin, Reading, Settings};

use crate::support::{Draft, Play};

pub const FRANCE: &str = "france";
pub const AUSTRIA: &str = "austria";
pub const MAP: &str = "shipped:maps/europe/map.ron";
pub const TABLES: &str = "shipped:rules/land-1796.ron";

pub fn europe() -> Draft {
    Draft(Origin::Shipped("europe-1796".into()).read().unwrap())
}

pub fn begin(draft: &Draft, seed: u64, options: &[&str]) -> Play {
    let Reading { scenario, faults } =
        Reading::check(&Origin::File("scenario.ron".into()), draft.0.clone());
    // A later start leaves some of the campaign's events in the past.
    let is_past = |fault: &Fault| fault.cause.contains("can never fire: the campaign only begins");
    faults.iter().for_each(|faults| assert!(faults.0.iter().all(is_past), "{faults}"));
    let scenario = scenario.unwrap();
    let setting =
        |id: &&str| id.strip_prefix("no-").map_or((id.to_string(), true), |id| (id.into(), false));
    let settings: Settings = options.iter().map(setting).collect();
    Play(scenario.start(seed, &settings).unwrap())
}

/// Europe with only these pieces, listed by nation. Leaders who are not set up wait to be placed.
pub fn staged(groups: &[(&str, &str)]) -> Draft {
    let groups: Vec<_> = groups
        .iter()
        .map(|(nation, pieces)| format!("(nation: \"{nation}\", pieces: [{pieces}])"))
        .collect();
    europe().put("set-up.ron", format!("(set_up: [{}], triggers: [])", groups.join(",\n")))
}

/// At France's first move, which comes before any other.
pub fn war(french: &str, austrian: &str) -> Play {
    opened(&staged(&[(FRANCE, french), (AUSTRIA, austrian)]), &[])
}

pub fn opened(draft: &Draft, options: &[&str]) -> Play {
    let mut play = begin(draft, 1, options);
    play.until(FRANCE, Question::Move);
    play
}

impl Draft {
    pub fn starting(self, month: &str) -> Self {
        self.edit("scenario.ron", "1796-07-01", &format!("{month}-01")).edit(
            "scenario.ron",
            "endings:",
            "// endings:",
        )
    }

    /// France has this much money, and no trade.
    pub fn with_french_money(self, money: u32) -> Self {
        self.edit(
            "scenario.ron",
            "money: 30, standing: 32",
            &format!("money: {money}, standing: 32"),
        )
        .edit("politics.ron", "american_trade: 4", "american_trade: 0")
    }

    pub fn with_triggers(self, triggers: &str) -> Self {
        self.edit("leaders.ron", "triggers: [", &format!("triggers: [{triggers},"))
    }
}

impl Play {
    /// The quietest answer to the present prompt: nothing moves, and nobody is paid for.
    pub fn idle(&mut self) -> &mut Self {
        let seat = self.0.waiting().next().expect("the game goes on");
        let choices = self.0.choices(seat);
        let order = if choices.contains(&Order::Pass) { Order::Pass } else { choices[0].clone() };
        self.0.give(seat, order).unwrap();
        self
    }

    pub fn is_asked(&self, seat: &str, question: Question) -> bool {
        self.0.waiting().any(|it| self.0.question(it) == Some(question) && it == self.seat(seat))
    }

    /// Idles until a seat is asked a question.
    pub fn until(&mut self, seat: &str, question: Question) -> &mut Self {
        while !self.is_asked(seat, question) {
            self.idle();
        }
        self
    }

    /// Idles until a month's first prompt after its politics.
    pub fn until_month(&mut self, month: &str) -> &mut Self {
        self.at_start_of(month);
        while self.question() == Some(Question::Diplomacy) {
            self.idle();
        }
        self
    }

    /// Idles until the first prompt of a month.
    pub fn at_start_of(&mut self, month: &str) -> &mut Self {
        while Month::from(self.0.calendar().date) < month.parse().unwrap() {
            self.idle();
        }
        self
    }

    /// Empty for a piece that is not on the map.
    pub fn troops(&self, piece: &str) -> String {
        self.read(|board| {
            board
                .find::<Location>(piece)
                .map_or(String::new(), |it| factors::brief(board.troops(it)))
        })
    }

    pub fn factors(&self, power: &str) -> u32 {
        self.read(|board| {
            board
                .owned::<Corps>(board.find::<Power>(power).unwrap())
                .map(|(it, _)| board.troops(it).total().0)
                .sum()
        })
    }

    pub fn money(&self, power: &str) -> f64 {
        self.read(|board| board.the::<Treasury>(board.find::<Power>(power).unwrap()).0.into())
    }

    pub fn standing(&self, power: &str) -> u8 {
        self.read(|board| board.the::<Standing>(board.find::<Power>(power).unwrap()).0)
    }

    pub fn told(&self, text: &str) -> bool {
        self.log(Viewer::Umpire).iter().any(|line| line.contains(text))
    }

    #[track_caller]
    pub fn assert_told(&self, text: &str) {
        assert!(
            self.told(text),
            "no \"{text}\" in {:#?}",
            self.log(Viewer::Umpire).iter().rev().take(14).collect::<Vec<_>>()
        );
    }

    /// The last battle that was fought out.
    pub fn fight(&self) -> FactorBattle {
        let mut news = self.news(Viewer::Public).into_iter().rev();
        news.find_map(|it| if let Happening::Fought(fight) = it.what { Some(*fight) } else { None })
            .expect("a battle")
    }
}
