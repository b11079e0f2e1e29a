//! One letter a round: standing orders and the staff answer what follows from it.

use super::*;
use crate::blocks::{self, BAVARIA};
use crate::land;

impl Play {
    /// Has every seat that is waited for write that it has no orders, until the round is over.
    pub(super) fn finish_round(&mut self) -> &mut Self {
        let round = self.0.calendar().round;
        while self.0.calendar().round == round {
            assert!(self.question().unwrap().is_for_marches(), "{:?}", self.question());
            self.post(&self.waiting()[0], "pass");
        }
        self
    }
}

#[test]
fn a_standing_order_holds_in_later_rounds_until_it_is_changed() {
    for (change, stays) in [("Dice", false), ("Contest", true), ("Contest this turn", false)] {
        let mut play = theatre().start(PRUSSIA, &[]);
        play.post(FRANCE, "Withdraw").post(FRANCE, change).finish_round();
        play.post(FRANCE, "No orders").post(PRUSSIA, "Yorck to Lorraine\nContest\nTable");
        assert_eq!(!play.told("falls back") && play.queue().len() == 1, stays, "{change}");
    }
}

#[test]
fn the_staff_sees_a_battle_through_and_losses_are_taken_as_ordered() {
    let mut play = theatre().start(PRUSSIA, &[]);
    play.post(FRANCE, "Contest\nTake losses in morale")
        .post(PRUSSIA, "Yorck to Lorraine\nContest\nTable");
    while play.queue().is_empty() {
        play.post(&play.waiting()[0], "No orders");
    }
    play.attempt(play.result("result attacker:1=1 ney.1=6"), &[]).unwrap();
    assert_eq!(play.condition("ney", 1).0, 12);
    assert_ne!(play.condition("ney", 1).1, "Line");
}

#[test]
fn the_map_waits_for_what_a_player_keeps_for_himself_and_his_answer_spends_no_move() {
    let mut play = theatre().start(PRUSSIA, &[]);
    play.post(FRANCE, "Ask me about contact").post(PRUSSIA, "Yorck to Lorraine\nContest");
    while play.question() == Some(Question::Card) {
        let seat = play.waiting().remove(0);
        assert_ne!(seat, FRANCE);
        play.post(&seat, "No orders");
    }
    assert_eq!((play.waiting(), play.question()), (vec![FRANCE.into()], Some(Question::Stance)));
    let round = play.0.calendar().round;
    let receipt = play.try_post(FRANCE, "Withdraw").unwrap();
    assert!(receipt.contains("Withdraw at Lorraine, this round only"), "{receipt}");
    assert_ne!(play.place("ney").unwrap(), "lorraine");
    while play.waiting() != [FRANCE] {
        play.post(&play.waiting()[0], "No orders");
    }
    assert_eq!((play.0.calendar().round, play.question()), (round, Some(Question::Card)));
    play.post(FRANCE, "Victor to Maine").assert_in("victor", "maine");
}

#[test]
fn contact_is_answered_in_everyday_words() {
    for (answer, at) in [
        ("Ney withdraws to Champagne", "champagne"),
        ("Fall back to Champagne", "champagne"),
        ("Ney fights", "lorraine"),
        ("Yes, I'll fight", "lorraine"),
        ("Contest unless outnumbered", "lorraine"),
    ] {
        let mut play = theatre().start(PRUSSIA, &[]);
        play.post(FRANCE, "Ask me about contact")
            .order(PRUSSIA, "march yorck lorraine")
            .order(PRUSSIA, "contest");
        play.post(FRANCE, answer).assert_in("ney", at);
        assert_ne!(play.0.question(play.seat(FRANCE)), Some(Question::Stance), "{answer}");
    }
}

#[test]
fn a_letter_of_standing_orders_alone_seals_nothing() {
    let mut play = blocks::facing();
    let waiting = play.waiting();
    assert_eq!(play.post(BAVARIA, "Table\nAsk me about promotions").waiting(), waiting);
}

#[test]
fn a_player_who_moves_in_person_is_asked_in_person() {
    let mut play = theatre().start(PRUSSIA, &[]);
    play.post(PRUSSIA, "Withdraw").order(PRUSSIA, "march yorck lorraine");
    assert_eq!(play.0.question(play.seat(PRUSSIA)), Some(Question::Stance));
    assert_eq!(play.0.computer_waiting(), None);
}

#[test]
fn what_a_letter_leaves_of_the_winters_builds_is_placed_by_the_staff() {
    let mut play = land::begin(&blocks::shipped(), 1, &[]);
    play.post(BAVARIA, "All hold\nRaise a cavalry corps at Munich").finish_round();
    let builds: Vec<_> =
        play.log(Viewer::Umpire).into_iter().filter(|it| it.contains("Bavaria")).collect();
    let raised = builds.iter().filter(|it| it.contains("is raised")).count();
    let stocked = builds.iter().filter(|it| it.contains("logistics point")).count();
    assert!(
        builds.iter().any(|it| it.contains("Cavalry") && it.contains("raised at Munich")),
        "{builds:#?}"
    );
    assert!(raised > 0 && raised == stocked, "{builds:#?}");
}

#[test]
fn a_battle_between_blocks_can_be_drawn() {
    let mut play = blocks::facing();
    play.join_battle().order(BAVARIA, "table").order(blocks::BRUNSWICK, "table");
    play.attempt(play.result("result drawn bavaria-i-corps.infantry=2"), &[]).unwrap();
    play.assert_told("The battle of Coburg is drawn, and Brunswick keeps the field");
    assert!(!play.told("laurels") && play.question() != Some(Question::Reward));
    assert_eq!(play.town_of("brunswick-i"), "coburg");
}
