//! Dangers that are told in time, and what the gold button would give up.

use bivouac::internals::report::alarms::{Danger, alarms};
use bivouac::internals::report::second_thoughts;
use bivouac::internals::rules::search::outward;
use bivouac::internals::scenario::{Origin, Settings};

use super::*;
use crate::support::Draft;

const RAIDER: &str = r#"Leader("wurmser", "paris"), Corps("I Corps", "paris", (infantry: 10))"#;

fn sounded(play: &Play, seat: &str) -> Vec<String> {
    let view = play.view(seat);
    let side = view.board().the::<Seat>(play.seat(seat)).side;
    let all = alarms(view.board(), side).into_iter();
    all.map(|alarm| format!("{}: {}", alarm.headline, alarm.detail)).collect()
}

fn next_to_paris() -> String {
    war(AT_TOULON, "").read(|board| {
        let mut near = board.neighbours(board.find::<Province>("paris").unwrap());
        board.slug(near.next().unwrap()).to_owned()
    })
}

#[test]
fn an_open_road_to_the_capital_sounds_an_alarm_that_says_what_would_be_lost() {
    let raider = RAIDER.replace("paris", &next_to_paris());
    let told = sounded(&war(AT_TOULON, &raider), FRANCE);
    assert_eq!(told.len(), 1);
    assert!(told[0].starts_with("Paris is in danger: Wurmser, with 1 corps, is at "), "{told:?}");
    assert!(told[0].contains("With no capital you lose your taxes"), "{told:?}");
}

#[test]
fn a_distant_enemy_opens_the_road_and_only_a_near_one_endangers_the_capital() {
    let (paris, far) = war(AT_TOULON, "").read(|board| {
        let paris = board.find::<Province>("paris").unwrap();
        let by_land = |at, _| board.neighbours(at).filter(move |to| !board.is_sea(*to));
        let (far, _) = outward(paris, by_land).find(|(_, steps)| *steps == 3).unwrap();
        (paris, board.slug(far).to_owned())
    });
    let told = sounded(&war(AT_TOULON, &RAIDER.replace("paris", &far)), FRANCE);
    assert!(told[0].starts_with("The road to Paris is open: Wurmser"), "{told:?}");

    assert!(Danger::OpenRoad(paris).is_covered_by(Danger::Threat(paris)));
    assert!(!Danger::Threat(paris).is_covered_by(Danger::OpenRoad(paris)));
}

#[test]
fn a_capital_with_as_many_corps_as_the_enemy_is_in_no_danger() {
    let raider = RAIDER.replace("paris", &next_to_paris());
    let guard = r#"Corps("I Corps", "paris", (infantry: 10)), Depot("paris", ())"#;
    assert_eq!(sounded(&war(guard, &raider), FRANCE), [""; 0]);
}

#[test]
fn an_army_beyond_every_depot_is_cut_off() {
    let far = r#"Corps("I Corps", "salzburg", (infantry: 10))"#;
    let told = sounded(&war(far, ""), FRANCE);
    assert!(told[0].starts_with("Your army at Salzburg is cut off"), "{told:?}");
}

#[test]
fn no_campaign_of_europe_opens_with_an_alarm_for_a_power_at_peace() {
    let play = opened(&crate::land::europe(), &[]);
    for seat in ["prussia", "russia", "spain", "turkey"] {
        assert_eq!(sounded(&play, seat), [""; 0], "{seat}");
    }
}

fn shipped(id: &str) -> Draft {
    Draft(Origin::Shipped(id.into()).read().unwrap())
}

fn sounded_at_the_start(draft: Draft, seat: &str) -> String {
    let play = Play(draft.check().unwrap().start(1, &Settings::new()).unwrap());
    sounded(&play, seat).join("\n")
}

#[test]
fn an_enemy_who_would_reach_his_par_in_time_sounds_an_alarm() {
    let told = |par: &str| {
        let draft = shipped("france-1813").edit("scenario.ron", "points: 245", par);
        let won =
            r#"(owner: "russia", worth: 1, provinces: ["alsace"]), (owner: "prussia", entry_area"#;
        let draft = draft.edit("scenario.ron", r#"(owner: "prussia", entry_area"#, won);
        sounded_at_the_start(draft, "france-east")
    };
    assert!(told("points: 12").contains("The Coalition is winning on points"));
    assert!(!told("points: 13").contains("on points"));
}

#[test]
fn an_army_with_the_enemy_next_door_and_no_baggage_is_warned_where_a_battle_needs_it() {
    let told = |penalty: &str| {
        let draft = shipped("waterloo-1815").edit("tables.ron", "no_trains: 1", penalty);
        let forces = draft.text("forces.ron").replace(r#"at: "philippeville""#, r#"at: "fosses""#);
        sounded_at_the_start(draft.put("forces.ron", forces), "france")
    };
    assert!(told("no_trains: 1").contains("No baggage at Fosses"));
    assert!(!told("no_trains: 0").contains("No baggage"));
}

fn before(play: &Play, seat: &str, order: Order) -> Option<String> {
    second_thoughts::before(play.view(seat).seat_view().unwrap(), &order)
}

#[test]
fn ending_builds_asks_about_manpower_that_would_lapse_and_ending_moves_asks_nothing() {
    let mut play = war(AT_TOULON, "");
    assert_eq!(before(&play, FRANCE, Order::Pass), None);
    play.until(FRANCE, Question::Builds);
    let loss = before(&play, FRANCE, Order::Pass).unwrap();
    assert!(loss.starts_with("Manpower that is not spent now is lost: "), "{loss}");
}

#[test]
fn feeding_every_corps_asks_only_when_it_is_dear() {
    let army =
        r#"Corps("I Corps", "trent", (infantry: 12)), Depot("grenoble", ()), Depot("milan", ())"#;
    let asked = |money| {
        let mut play = opened(&staged(&[(FRANCE, army)]).with_french_money(money), &[]);
        before(play.until(FRANCE, Question::Supply), FRANCE, Order::FeedAll)
    };
    assert!(asked(6).unwrap().starts_with("That takes about 2 of your 6 money"));
    assert_eq!(asked(60), None);
}

#[test]
fn no_alarm_is_sounded_for_a_town_that_the_enemy_cannot_enter() {
    use bivouac::internals::scenario::{Origin, Scenario, Settings};
    let scenario = Scenario::load(&Origin::Shipped("waterloo-1815".into())).unwrap();
    let play = Play(scenario.start(1, &Settings::new()).unwrap());
    assert_eq!(sounded(&play, FRANCE), [""; 0]);
}

#[test]
fn where_strengths_are_known_a_stronger_corps_endangers_a_guarded_capital() {
    let raider = RAIDER.replace("paris", &next_to_paris());
    let told = |men: u32| {
        let guard = format!(r#"Corps("I Corps", "paris", (infantry: {men})), Depot("paris", ())"#);
        let play = war(&guard, &raider);
        let view = play.0.view(Viewer::Umpire);
        alarms(view.board(), view.board().the::<Seat>(play.seat(FRANCE)).side)
    };
    assert!(told(9)[0].detail.contains("and looks stronger than your army there"));
    assert_eq!(told(10), []);
}
