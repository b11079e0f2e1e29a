//! A few pieces on the map of France, played by typed orders.

use std::sync::Arc;

use bivouac::internals::engine::{Board, Dispatch, Files, Game, PlayError, View};
use bivouac::internals::model::*;
use bivouac::internals::report::umpire::{letter, rulings};
use bivouac::internals::report::{notation, refusals, stories};
use bivouac::internals::scenario::{Faults, Origin, Scenario, Settings};

pub const FRANCE: &str = "france-east";
pub const PRUSSIA: &str = "prussia";

/// A scenario's files, to be edited before they are checked.
#[derive(Clone)]
pub struct Draft(pub Files);

impl Draft {
    pub fn shipped() -> Self {
        Self(Origin::Shipped("france-1813".into()).read().unwrap())
    }

    /// The shipped scenario with only these leaders and commands.
    pub fn with(leaders: &[String], commands: &[String]) -> Self {
        let forces =
            format!("(leaders: [{}],\ncommands: [{}])", leaders.join(",\n"), commands.join(",\n"));
        Self::shipped().put("forces.ron", forces)
    }

    pub fn text(&self, file: &str) -> String {
        String::from_utf8(self.0[file].to_vec()).unwrap()
    }

    pub fn put(mut self, file: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(file.into(), Arc::new(bytes.into().into()));
        self
    }

    /// Replaces the first `old`.
    pub fn edit(self, file: &str, old: &str, new: &str) -> Self {
        let text = self.text(file);
        assert!(text.contains(old), "{file} has no {old}");
        self.put(file, text.replacen(old, new, 1))
    }

    pub fn check(&self) -> Result<Scenario, Faults> {
        Scenario::check(&Origin::File("scenario.ron".into()), self.0.clone())
    }

    /// A game whose first card is this seat's.
    pub fn start(&self, first: &str, options: &[(&str, bool)]) -> Play {
        let scenario = self.check().unwrap_or_else(|faults| panic!("{faults}"));
        let settings: Settings = options.iter().map(|(id, on)| (id.to_string(), *on)).collect();
        let mut games = (0..200).map(|seed| Play(scenario.start(seed, &settings).unwrap()));
        games
            .find(|play| play.waiting() == [first])
            .expect("some seed deals that seat the first card")
    }
}

pub fn leader(id: &str, seat: &str, at: &str, orders: u8, battle: u8) -> String {
    format!(
        r#"(id: "{id}", name: "{id}", seat: "{seat}", at: "{at}", orders: {orders}, battle: {battle})"#
    )
}

pub fn unit(arm: &str, figures: u32, grade: &str, ace: u8) -> String {
    format!(r#"(name: "{arm}", arm: {arm}, figures: {figures}, grade: "{grade}", ace: {ace})"#)
}

pub fn battalion() -> String {
    unit("Infantry", 12, "line", 10)
}

pub fn command_of(id: &str, seat: &str, at: &str, rating: u8, units: &[String]) -> String {
    let units = units.join(", ");
    format!(
        r#"(id: "{id}", name: "Corps", commander: "{id}", rating: {rating}, seat: "{seat}", at: "{at}", units: [{units}])"#
    )
}

/// Two battalions under a commander who always obeys.
pub fn command(id: &str, seat: &str, at: &str) -> String {
    command_of(id, seat, at, 100, &[battalion(), battalion()])
}

/// Yorck in the Rhineland, facing Ney in Lorraine.
pub fn frontier(yorck: &[String], ney: &[String]) -> Draft {
    Draft::with(
        &[],
        &[
            command_of("yorck", PRUSSIA, "rhineland", 100, yorck),
            command_of("ney", FRANCE, "lorraine", 100, ney),
        ],
    )
}

pub fn even_frontier() -> Draft {
    frontier(&[battalion(), battalion()], &[battalion(), battalion()])
}

pub struct Play(pub Game);

impl Play {
    pub fn read<T>(&self, look: impl FnOnce(Board) -> T) -> T {
        look(self.0.view(Viewer::Umpire).board())
    }

    pub fn seat(&self, slug: &str) -> SeatId {
        self.read(|board| board.find::<Seat>(slug).unwrap())
    }

    pub fn view(&self, seat: &str) -> View {
        self.0.view(Viewer::Seat(self.seat(seat)))
    }

    pub fn waiting(&self) -> Vec<String> {
        self.read(|board| board.ids::<Prompt>().map(|seat| board.slug(seat).into()).collect())
    }

    pub fn question(&self) -> Option<Question> {
        self.read(|board| board.all::<Prompt>().next().map(|(_, prompt)| prompt.question))
    }

    pub fn choices(&self, seat: &str) -> Vec<String> {
        let view = self.view(seat);
        view.choices().iter().map(|order| notation::write(view.board(), order)).collect()
    }

    pub fn try_order(&mut self, seat: &str, text: &str) -> Result<(), String> {
        let view = self.view(seat);
        let order = notation::read(view.board(), text).map_err(in_words)?;
        self.0.give(self.seat(seat), order).map_err(|error| match error {
            PlayError::Refused(refusal) => refusals::reason(view.board(), &refusal),
            other => panic!("{other}"),
        })
    }

    #[track_caller]
    pub fn order(&mut self, seat: &str, text: &str) -> &mut Self {
        assert_eq!(self.try_order(seat, text), Ok(()), "{seat}: {text}");
        self
    }

    /// The reason why an order is refused. The game must be left as it was.
    #[track_caller]
    pub fn refusal(&mut self, seat: &str, text: &str) -> String {
        let before = (self.0.digest(), self.0.record().len());
        let reason = self.try_order(seat, text).expect_err("the order should be refused");
        assert_eq!(before, (self.0.digest(), self.0.record().len()));
        reason
    }

    /// If it is refused, says why. The game must then be left as it was.
    pub fn attempt(&mut self, intervention: Intervention, faces: &[u16]) -> Result<(), String> {
        let before = self.0.digest();
        let done = self.0.perform(intervention, faces, Viewer::Umpire);
        assert!(done.is_ok() || self.0.digest() == before);
        done.map_err(|error| self.read(|board| refusals::of_play(board, &error)))
    }

    pub fn try_rule(&mut self, text: &str) -> Result<(), String> {
        let ruling = self.read(|board| rulings::read(board, text)).map_err(in_words)?;
        self.attempt(Intervention::Rule(ruling, "A test".into()), &[])
    }

    #[track_caller]
    pub fn rule(&mut self, text: &str) -> &mut Self {
        assert_eq!(self.try_rule(text), Ok(()), "{text}");
        self
    }

    pub fn try_post(&mut self, seat: &str, text: &str) -> Result<String, String> {
        let envelope = letter::Envelope::pasted(text).map_err(in_words)?;
        let envelope = letter::Envelope { subject: seat.into(), ..envelope };
        let bag = letter::Mailbag::read(&self.0, &[envelope], letter::Postage::default());
        self.attempt(bag.intervention().map_err(in_words)?, &[])?;
        bivouac::internals::ai::play_own_seats(&mut self.0).unwrap();
        Ok(bag.receipts())
    }

    #[track_caller]
    pub fn post(&mut self, seat: &str, text: &str) -> &mut Self {
        self.try_post(seat, text).unwrap_or_else(|cause| panic!("{cause}"));
        self
    }

    pub fn dice(&mut self, faces: &[u16]) -> &mut Self {
        self.0.script_dice(faces);
        self
    }

    /// Passes cards for as long as a condition holds.
    pub fn pass_while(&mut self, condition: impl Fn(&Self) -> bool) -> &mut Self {
        while self.question() == Some(Question::Card) && condition(self) {
            self.order(&self.waiting()[0], "pass");
        }
        self
    }

    /// Passes other seats' cards, then gives an order on this seat's.
    #[track_caller]
    pub fn on_card(&mut self, seat: &str, text: &str) -> &mut Self {
        self.pass_while(|play| play.waiting() != [seat]).order(seat, text)
    }

    /// Passes until the round is over, or something other than a card is asked.
    pub fn end_round(&mut self) -> &mut Self {
        let round = self.0.calendar().round;
        self.pass_while(|play| play.0.calendar().round == round)
    }

    /// Yorck attacks Ney in Lorraine, both contest it, and the cards run out.
    pub fn attack(&mut self) -> &mut Self {
        self.on_card(PRUSSIA, "march yorck lorraine")
            .order(PRUSSIA, "contest")
            .order(FRANCE, "contest")
            .end_round()
    }

    /// Takes the battle at hand to the table, up to its result form. The attacker's tokens then
    /// read A (4), B (2), C (1), and the defender's X (4), Y (2), Z (1).
    pub fn lay_table(&mut self) -> &mut Self {
        self.order(PRUSSIA, "table").order(FRANCE, "dice");
        if self.question() == Some(Question::Field) {
            self.order(FRANCE, "field plain");
        }
        if self.question() == Some(Question::Works) {
            self.order(FRANCE, "pass");
        }
        self.order(PRUSSIA, "objectives A; B; C").order(FRANCE, "objectives X; Y; Z")
    }

    pub fn place(&self, piece: &str) -> Option<String> {
        self.read(|board| {
            board.place(board.find::<Piece>(piece).unwrap()).map(|at| board.slug(at).into())
        })
    }

    #[track_caller]
    pub fn assert_in(&self, piece: &str, province: &str) {
        assert_eq!(self.place(piece).as_deref(), Some(province), "{piece}");
    }

    pub fn owner(&self, province: &str) -> String {
        self.read(|board| {
            board.slug(board.the::<Owner>(board.find::<Province>(province).unwrap()).0).into()
        })
    }

    /// The figures and grade of a corps' unit, counting from 1.
    pub fn condition(&self, corps: &str, number: u8) -> (u32, String) {
        self.read(|board| {
            let now =
                board.unit(UnitId(board.find::<Corps>(corps).unwrap(), number - 1)).unwrap().now;
            (now.figures.0, board.tables().grade_name(now.grade).into())
        })
    }

    pub fn news(&self, viewer: Viewer) -> Vec<Dispatch> {
        self.0.record().dispatches(0..self.0.record().len(), viewer).unwrap()
    }

    pub fn log(&self, viewer: Viewer) -> Vec<String> {
        let view = self.0.view(viewer);
        self.news(viewer).iter().map(|news| stories::story(view.board(), news).text()).collect()
    }

    /// The last battle's report and dice.
    pub fn battle(&self) -> (BattleReport, Vec<Roll>) {
        let mut reports =
            self.news(Viewer::Public).into_iter().filter_map(|news| match news.what {
                Happening::Battle(report) => Some((*report, news.rolls)),
                _ => None,
            });
        reports.next_back().expect("a battle has been fought")
    }
}

pub fn in_words(error: impl ToString) -> String {
    error.to_string()
}
