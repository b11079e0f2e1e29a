//! The field, its works and its weather.

use std::sync::Arc;

use bevy::ecs::prelude::In;

use super::{at_hand, commanders, forces, units_of};
use crate::engine::{Answer, Ask, Board, Journal, QuestionRules, Rulebook};
use crate::model::*;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::Field, find_field).stage(Stage::Works, dig_in);
    book.question(Question::Field, QuestionRules { candidates: fields, check: check_field }, obey);
    book.question(Question::Works, QuestionRules { candidates: works, check: check_work }, obey);
}

/// Each unit of engineers raises one work, or bridges a river.
pub fn engineers(units: &[Unit]) -> usize {
    units.iter().filter(|unit| unit.muster.arm == Arm::Engineers).count()
}

fn find_field(mut journal: Journal) {
    let (board, (id, battle)) = (journal.board(), at_hand(&journal));
    let fields = &board.tables().fields;
    if board.the::<Ground>(id).field.is_some() {
        journal.finish();
    } else if battle.meeting || fields.len() == 1 {
        let draw = journal.roll_among(fields.len());
        take_field(&mut journal, &fields[draw.face()], None).rolled([draw]);
    } else {
        journal.ask(commanders(board, battle)[DEFENDER], Question::Field, Some(id.into()));
    }
}

fn take_field<'j>(
    journal: &'j mut Journal,
    field: &Arc<Field>,
    by: Option<SeatId>,
) -> &'j mut Event {
    let (id, battle) = at_hand(journal);
    let chosen =
        Happening::FieldChosen { province: battle.province, field: (*field.name).clone(), by };
    journal.tell(chosen).put(id, Ground { field: Some(field.clone()), ..Ground::default() })
}

pub fn roll_weather(journal: &mut Journal, rows: &[Arc<Weather>]) -> (Arc<Weather>, Roll) {
    let faces = rows.iter().flat_map(|row| std::iter::repeat_n(row, (*row.faces).into()));
    let faces: Vec<_> = faces.collect();
    let roll =
        journal.roll(faces.len().try_into().expect("the checker limits the weather's faces"));
    (faces[roll.face()].clone(), roll)
}

fn dig_in(mut journal: Journal) {
    let (board, (id, battle)) = (journal.board(), at_hand(&journal));
    let ground = board.the::<Ground>(id);
    let hands = engineers(&units_of(board, &forces(board, battle)[DEFENDER]));
    let more = ground.works.len() < hands.min(board.tables().works.len());
    // The stage's second step is the defender's pass.
    if more && !battle.meeting && journal.frame().step == 0 {
        return journal.ask(commanders(board, battle)[DEFENDER], Question::Works, Some(id.into()));
    }
    let (weather, roll) = roll_weather(&mut journal, &board.tables().weather);
    let rolled =
        Happening::WeatherRolled { province: battle.province, weather: (*weather.name).clone() };
    let ground = Ground { weather: Some(weather), ..ground.clone() };
    journal.tell(rolled).rolled([roll]).put(id, ground);
    journal.finish();
}

fn fields(board: Board, _: Ask) -> Vec<Order> {
    board.tables().fields.iter().map(|field| Order::Field((*field.id).clone())).collect()
}

fn check_field(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    let Order::Field(id) = order else { return Err(ask.irrelevant()) };
    board.tables().field(id).map(drop).ok_or(Refusal::NoSuch("field"))
}

fn works(board: Board, _: Ask) -> Vec<Order> {
    let works = board.tables().works.iter().map(|work| Order::Build((*work.id).clone()));
    works.chain([Order::Pass]).collect()
}

fn check_work(board: Board, ask: Ask, order: &Order) -> Result<(), Refusal> {
    match order {
        Order::Pass => Ok(()),
        Order::Build(id) => {
            board.tables().work(id).ok_or(Refusal::NoSuch("work"))?;
            let built = &board.the::<Ground>(ask.battle()).works;
            require(built.iter().all(|work| *work.id != *id), Refusal::AlreadyBuilt)
        }
        _ => Err(ask.irrelevant()),
    }
}

fn obey(In(Answer { ask, order }): In<Answer>, mut journal: Journal) {
    let (board, seat) = (journal.board(), ask.seat);
    match order {
        Order::Field(id) => {
            take_field(
                &mut journal,
                board.tables().field(&id).expect("it was checked"),
                Some(seat),
            );
        }
        Order::Build(id) => {
            let work = board.tables().work(&id).expect("it was checked");
            let mut ground = board.the::<Ground>(ask.battle()).clone();
            ground.works.push(work.clone());
            let built = Happening::WorksBuilt { seat, work: (*work.name).clone() };
            journal.tell(built).put(ask.battle(), ground);
        }
        _ => journal.next_step(),
    }
}
