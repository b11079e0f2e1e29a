//! A campaign that is a list of battles. Banners add up, and the glory of each battle is spent in the next.

mod own_board;

use crate::engine::{Journal, Rulebook};
use crate::model::{
    Army, Battle, Calendar, CampaignPoints, Decision, FieldNews, HexBattle, Method, Owner,
    Question, Refights, Round, Score, Seat, Stage,
};
use crate::rules::battle::{self, at_hand, forget};
use crate::rules::hex_field::HexBoard;

pub(super) fn plugin(book: &mut Rulebook) {
    book.stage(Stage::LinkedBattle, announce).stage(Stage::Refight, fight);
    own_board::plugin(book);
}

fn announce(mut journal: Journal) {
    let board = journal.board();
    let fought = &board.global::<Refights>().0;
    let next = board.tactics().and_then(|rules| rules.battles.get(fought.len()));
    let Some(plan) = next.filter(|_| journal.frame().step == 0) else { return journal.finish() };
    let mut armies = plan.armies.clone();
    for (earned, winner) in fought.last().iter().flat_map(|it| it.glory.iter().zip(&it.armies)) {
        let own = armies.iter_mut().filter(|army| army.seat == winner.seat);
        own.for_each(|army| army.glory = army.glory.saturating_add(*earned));
    }
    let sides = armies.each_ref().map(|army| board.the::<Seat>(army.seat).side);
    let id = journal.new_id();
    let place = fought.len() as u8;
    let calendar = *board.global::<Calendar>();
    let round = Round(calendar.round.0 + u32::from(place > 0));
    let event = journal.tell(FieldNews::Announced { plan: place, at: plan.at });
    event.set(Calendar { date: plan.date, round, ..calendar });
    event.put(id, Battle { province: plan.at, sides, meeting: false });
    event.put(id, HexBattle::new(Some(place), armies, plan.first));
    journal.next_step();
    journal.interrupt(&[Stage::Method, Stage::Refight, Stage::Close], Some(id));
}

fn fight(mut journal: Journal) {
    let (board, (_, battle)) = (journal.board(), at_hand(&journal));
    let mut field = HexBoard::at_hand(board);
    let journal = &mut journal;
    if field.deployed {
        return conclude(journal, &field, field.decision());
    } else if let Some(host) = battle::settlement::asking_for(board, battle, Method::Table) {
        return journal.ask(host, Question::Banners, Some(field.id.into()));
    }
    // The plan may have been edited since the battle came up.
    let plan = field.plan().expect("it is a listed battle");
    for (army, planned) in field.hex_battle.armies.iter_mut().zip(&plan.armies) {
        *army = Army { glory: army.glory, ..planned.clone() };
    }
    (field.deployed, field.hex_battle.active) = (true, plan.first);
    field.tell(journal, FieldNews::Deployed(battle.province));
    journal.interrupt(&[Stage::Tactics], Some(field.id.into()));
}

pub(super) fn conclude(journal: &mut Journal, field: &HexBoard, decision: Decision) {
    let board = journal.board();
    let powers = decision.armies.each_ref().map(|army| board.the::<Seat>(army.seat).power);
    field.clear(journal);
    forget::<Method>(journal);
    let event = journal.note().put(decision.battle.province, Owner(powers[decision.winner]));
    for (power, banners) in powers.into_iter().zip(decision.banners) {
        event.put(power, Score(board.the::<Score>(power).0 + CampaignPoints(banners.into())));
    }
    let mut fought = board.global::<Refights>().clone();
    fought.0.push(decision);
    event.set(fought);
    journal.finish();
}
