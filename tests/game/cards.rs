//! Command cards, leaders and the orders test.

use std::collections::BTreeSet;

use bivouac::internals::model::*;

use crate::support::*;

fn army() -> Draft {
    let leaders = [
        leader("napoleon", FRANCE, "ile-de-france", 20, 0),
        leader("berthier", FRANCE, "champagne", 5, 0),
    ];
    let ney = command_of("ney", FRANCE, "champagne", 60, &[battalion()]);
    Draft::with(
        &leaders,
        &[ney, command("victor", FRANCE, "alsace"), command("yorck", PRUSSIA, "rhineland")],
    )
}

/// The seats whose cards were drawn, round by round.
fn draws(play: &Play) -> Vec<Vec<String>> {
    let mut rounds = Vec::new();
    for news in play.news(Viewer::Public) {
        match news.what {
            Happening::Dealt { .. } => rounds.push(Vec::new()),
            Happening::CardDrawn { seat, .. } => {
                rounds.last_mut().unwrap().push(play.read(|board| board.slug(seat).into()))
            }
            _ => {}
        }
    }
    rounds
}

#[test]
fn each_round_draws_one_card_for_each_command_in_a_fresh_order() {
    let mut play = army().start(FRANCE, &[]);
    play.pass_while(|_| true);
    let rounds = draws(&play);
    assert_eq!(rounds.len(), 24);
    assert_eq!(
        rounds.iter().collect::<BTreeSet<_>>().len(),
        3,
        "Prussia's card can fall in three places"
    );
    for mut round in rounds {
        round.sort();
        assert_eq!(round, [FRANCE, FRANCE, PRUSSIA]);
    }
}

#[test]
fn two_rounds_make_a_week() {
    let mut play = army().start(FRANCE, &[]);
    let dates =
        [(); 4].map(|()| play.end_round().0.calendar()).map(|now| (now.date.to_string(), now.turn));
    let expected = [("1813-12-24", 1), ("1813-12-28", 2), ("1813-12-31", 2), ("1814-01-04", 3)];
    assert_eq!(dates, expected.map(|(date, turn)| (date.to_owned(), turn)));
}

#[test]
fn a_roll_equal_to_the_rating_passes_the_orders_test() {
    army()
        .start(FRANCE, &[])
        .dice(&[60])
        .order(FRANCE, "march ney lorraine")
        .assert_in("ney", "lorraine");
}

#[test]
fn a_failed_test_spends_the_card_and_that_commands_move() {
    let mut play = army().start(FRANCE, &[]);
    // The pile is in seat order, so a 1 draws France's other card.
    play.dice(&[61, 1]).order(FRANCE, "march ney lorraine").assert_in("ney", "champagne");
    assert_eq!(draws(&play), [[FRANCE, FRANCE]]);
    assert_eq!(
        play.refusal(FRANCE, "march ney burgundy"),
        "Ney’s Corps has already acted this round"
    );
    play.order(FRANCE, "march victor lorraine").assert_in("victor", "lorraine");
}

#[test]
fn a_leader_rides_first_then_attaches_adds_his_bonus_and_goes_along() {
    let mut play = army().start(FRANCE, &[]);
    assert_eq!(
        play.refusal(FRANCE, "march ney lorraine with napoleon"),
        "Napoleon is not with that command"
    );
    play.order(FRANCE, "ride napoleon champagne")
        .dice(&[80])
        .order(FRANCE, "march ney lorraine with napoleon");
    play.assert_in("ney", "lorraine");
    play.assert_in("napoleon", "lorraine");
    let told = "Ney marches into Lorraine with napoleon. Orders test: rolled 80, −20 napoleon; needed 60 or less.";
    assert!(play.log(Viewer::Public).contains(&told.to_owned()));
}

#[test]
fn a_leader_who_does_not_attach_adds_nothing() {
    let mut play = army().start(FRANCE, &[]);
    play.order(FRANCE, "ride napoleon champagne").dice(&[61]).order(FRANCE, "march ney lorraine");
    play.assert_in("ney", "champagne");
}

#[test]
fn one_leader_acts_on_a_card_and_each_acts_once_a_round() {
    let mut play = army().start(FRANCE, &[]);
    play.order(FRANCE, "ride napoleon champagne");
    assert_eq!(play.refusal(FRANCE, "ride berthier burgundy"), "Only one leader may act on a card");
    assert_eq!(
        play.refusal(FRANCE, "march ney lorraine with berthier"),
        "Only one leader may act on a card"
    );
    play.dice(&[1]).order(FRANCE, "pass");
    assert_eq!(
        play.refusal(FRANCE, "ride napoleon burgundy"),
        "Napoleon has already acted this round"
    );
    assert_eq!(
        play.refusal(FRANCE, "march ney lorraine with napoleon"),
        "Napoleon has already acted this round"
    );
    play.end_round().on_card(FRANCE, "ride napoleon burgundy").assert_in("napoleon", "burgundy");
}

#[test]
fn a_march_is_one_province_by_a_seats_own_command_on_its_own_card() {
    let mut play = army().start(FRANCE, &[]);
    assert_eq!(play.refusal(FRANCE, "march ney alsace"), "Alsace does not border Champagne");
    assert_eq!(
        play.refusal(FRANCE, "march yorck lorraine"),
        "Yorck’s Corps takes orders from Prussia"
    );
    assert_eq!(
        play.refusal(FRANCE, "march victor swabia"),
        "Swabia is the other side’s entry area"
    );
    let early = "Prussia has nothing to decide; the game waits for France (East)";
    assert_eq!(play.refusal(PRUSSIA, "march yorck lorraine"), early);
    assert_eq!(
        play.refusal(FRANCE, "contest"),
        "That order does not fit now; ride a leader, march a command or pass"
    );
}

#[test]
fn a_leader_may_not_ride_alone_among_the_enemy_and_escapes_when_it_comes_to_him() {
    let leaders = [
        leader("napoleon", FRANCE, "lorraine", 20, 0),
        leader("blucher", PRUSSIA, "rhineland", 20, 0),
    ];
    let draft = Draft::with(
        &leaders,
        &[command("ney", FRANCE, "alsace"), command("yorck", PRUSSIA, "rhineland")],
    );
    let mut play = draft.start(PRUSSIA, &[]);
    assert_eq!(
        play.refusal(PRUSSIA, "ride blucher alsace"),
        "A leader cannot ride alone among the enemy in Alsace"
    );
    play.order(PRUSSIA, "march yorck lorraine").assert_in("napoleon", "alsace");
}

#[test]
fn undo_takes_back_a_ride_but_stops_at_a_roll_and_at_a_change_of_seat() {
    let mut play = army().start(FRANCE, &[]);
    let (france, prussia, before) = (play.seat(FRANCE), play.seat(PRUSSIA), play.0.digest());
    assert!(!play.0.undo(france));
    let ridden = play.order(FRANCE, "ride napoleon champagne").0.digest();
    assert!(!play.0.undo(prussia));
    assert!(play.0.undo(france));
    assert_eq!(play.0.digest(), before);
    assert!(play.0.redo(france));
    assert_eq!(play.0.digest(), ridden);
    play.dice(&[1, 1]).order(FRANCE, "march ney lorraine");
    assert_eq!(play.waiting(), [FRANCE]);
    assert!(!play.0.undo(france));
}

#[test]
fn stages_can_run_power_by_power_and_only_in_some_months() {
    let cards = r#"EachPower(order: ["prussia", "france"], stages: [CommandCards]), Battles"#;
    let draft = army().edit("scenario.ron", "CommandCards, Battles", cards);
    let mut play = draft
        .edit("scenario.ron", "        Score,", "InMonths(months: [1], stages: [Score]),")
        .start(PRUSSIA, &[]);
    play.pass_while(|_| true);
    assert!(
        draws(&play).chunks(2).all(|round| round[0] == [PRUSSIA] && round[1] == [FRANCE, FRANCE])
    );
    // Weeks end on 4, 11, 18 and 25 January.
    assert_eq!(
        play.read(|board| board.the::<Score>(board.find::<Power>("france").unwrap()).0),
        CampaignPoints(4 * 36)
    );
}
