//! Money, diplomacy and victory, in Europe.

mod exploits;
mod faults;
mod money;
mod pacing;
mod peace;
mod score;
mod states;
mod victory;
mod wars;

use bivouac::internals::engine::Player;
use bivouac::internals::model::*;
use bivouac::internals::report::forces::factors;

use crate::land::{AUSTRIA, FRANCE, begin, europe, staged};
use crate::support::{Draft, Play};

const BRITAIN: &str = "great-britain";
const PRUSSIA: &str = "prussia";
const RUSSIA: &str = "russia";
const SPAIN: &str = "spain";
const TURKEY: &str = "turkey";
const ROOT: &str = "scenario.ron";
const POLITICS: &str = "politics.ron";

/// Europe with no forces, where nothing happens unless it is ordered.
fn quiet() -> Draft {
    staged(&[])
}

fn start(draft: &Draft) -> Play {
    begin(draft, 1, &[])
}

impl Draft {
    fn at_war(self, one: &str, other: &str) -> Self {
        self.edit(ROOT, "wars: [", &format!(r#"wars: [("{one}", "{other}"), "#))
    }

    fn conquering(self, power: &str, states: &[&str]) -> Self {
        self.edit(ROOT, "conquests: [", &format!("conquests: [({power:?}, {states:?}), "))
    }

    /// Moves the one power that begins in a box of the track.
    fn restanding(self, from: u8, to: u8) -> Self {
        self.edit(ROOT, &format!("standing: {from},"), &format!("standing: {to},"))
    }

    /// The trigger that makes Napoleon emperor fires in the first month.
    fn imperial(self) -> Self {
        self.edit(
            "leaders.ron",
            r#"All([Victories("napoleon-b", 3), Not(Removed("napoleon-b")), Dominant("france")])"#,
            "Always",
        )
    }
}

impl Play {
    /// Makes a plan when this power is next asked for them.
    #[track_caller]
    fn plan(&mut self, power: &str, act: &str) -> &mut Self {
        self.until(power, Question::Diplomacy).order(power, act)
    }

    #[track_caller]
    fn cannot_plan(&mut self, power: &str, act: &str, why: &str) {
        let refusal = self.until(power, Question::Diplomacy).refusal(power, act);
        assert!(refusal.contains(why), "{act}: {refusal}");
    }

    /// Ends every power's planning.
    fn reveal(&mut self) -> &mut Self {
        let month = self.0.calendar().date;
        while self.question() == Some(Question::Diplomacy) && self.0.calendar().date == month {
            self.idle();
        }
        self
    }

    /// Plays out the political phase. Whatever is still asked is refused, or signed as it stands.
    fn settle(&mut self) -> &mut Self {
        self.reveal();
        while let Some(question @ (Question::Consent | Question::Terms)) = self.question() {
            let seat = self.waiting().remove(0);
            let may_refuse =
                question == Question::Consent && self.choices(&seat).contains(&"refuse".into());
            self.order(&seat, if may_refuse { "refuse" } else { "accept" });
        }
        self
    }

    /// The loser gives an order that sues for peace, and the victor takes these terms.
    #[track_caller]
    fn treaty(&mut self, loser: &str, order: &str, terms: &[&str]) -> &mut Self {
        let victor = self.plan(loser, order).reveal().waiting().remove(0);
        terms.iter().for_each(|term| _ = self.order(&victor, &format!("demand {term}")));
        self.order(&victor, "accept").settle()
    }

    fn relation(&self, one: &str, other: &str) -> &'static str {
        self.read(|board| {
            let [one, other] = [one, other].map(|it| board.find::<Power>(it).unwrap());
            if board.are_enemies(one, other) {
                "war"
            } else if board.are_allies(one, other) {
                "allies"
            } else {
                "peace"
            }
        })
    }

    /// "Lombardy, conquered by France".
    fn status(&self, province: &str) -> String {
        self.read(|board| factors::allegiance(board, board.find::<Province>(province).unwrap()))
    }

    fn points(&self, power: &str) -> u32 {
        self.read(|board| board.the::<Score>(board.find::<Power>(power).unwrap()).0.0)
    }

    /// This quarter's balance of an account.
    fn account(&self, power: &str, account: Account) -> f64 {
        self.read(|board| {
            let lines = board.the::<Ledger>(board.find::<Power>(power).unwrap()).page.0.iter();
            lines
                .filter(|line| line.0 == account)
                .map(|line| f64::from(line.1) - f64::from(line.2))
                .sum()
        })
    }

    fn is_dominant(&self, power: &str) -> bool {
        self.read(|board| board.find::<Dominant>(power).is_some())
    }

    /// Every other power is the computer's.
    fn played_by(&mut self, people: &[&str]) -> &mut Self {
        let player =
            |slug| if people.contains(&slug) { Player::Person(0) } else { Player::default() };
        let view = self.0.view(Viewer::Public);
        self.0.set_players(
            view.board().ids::<Seat>().map(|seat| player(view.board().slug(seat))).collect(),
        );
        self
    }
}
