//! A turn's news, for one seat.

use bivouac::internals::ai::Table;
use bivouac::internals::report::gazette::{Gazette, Gazetteer, PlaceFate};
use bivouac::internals::scenario::{Origin, Scenario, Settings, shipped_ids};

use super::*;

const FRENCH: &str = r#"Leader("jourdan", "brescia"), Corps("I Corps", "brescia", (infantry: 12)), Corps("II Corps", "brescia", (infantry: 12))"#;
const AUSTRIAN: &str = r#"Leader("wurmser", "verona"), Corps("I Corps", "verona", (infantry: 10))"#;

fn latest(play: &Play, seat: &str) -> Option<Gazette> {
    Gazette::before(play.0.record(), play.seat(seat), play.0.record().len()).unwrap()
}

fn after_verona() -> Play {
    let mut play = war(FRENCH, AUSTRIAN);
    play.order(FRANCE, "move jourdan france-1 france-2 verona").until(FRANCE, Question::Plan);
    play.order(FRANCE, "plan assault").order(AUSTRIA, "plan cordon").at_start_of("1796-08");
    play
}

#[test]
fn there_is_no_gazette_until_the_first_turn_is_over_and_a_quiet_one_stops_nobody() {
    let mut play = war(AT_TOULON, "");
    assert!(latest(&play, FRANCE).is_none());
    let gazette = latest(play.at_start_of("1796-08"), FRANCE).unwrap();
    assert_eq!((gazette.number, &*gazette.dates), (1, "July 1796"));
    assert_eq!(gazette.byline, "As it is known in Paris");
    assert!(!gazette.has_news);
}

#[test]
fn a_seats_own_battle_leads_with_its_march_and_its_cost() {
    let play = after_verona();
    let gazette = latest(&play, FRANCE).unwrap();
    let lead = gazette.lead.as_ref().unwrap();
    let verona = play.read(|board| board.find::<Province>("verona").unwrap());
    assert!(gazette.has_news && lead.battle.is_some());
    assert!(lead.article.text.starts_with("Jourdan"), "{}", lead.article.text);
    assert_eq!(lead.journeys[0].path.last(), Some(&verona));
    let (name, place) = lead.headline.links.last().unwrap().clone();
    assert_eq!((&lead.headline.text[name], place), ("Verona", verona));
    let lost: u32 = gazette.losses.iter().map(|(_, lost)| lost).sum();
    assert_eq!(lost, 24 - play.factors(FRANCE));
    assert!(!latest(&play, "spain").unwrap().has_news, "it is not Spain's business");
}

#[test]
fn a_withdrawal_outranks_a_skirmish() {
    let french = format!(r#"{FRENCH}, Corps("III Corps", "trent", (infantry: 12))"#);
    let austrian = format!(r#"{AUSTRIAN}, Depot("brixen", (militia: 1))"#);
    let mut play = war(&french, &austrian);
    play.order(FRANCE, "move jourdan france-1 france-2 verona")
        .order(FRANCE, "move france-3 brixen");
    play.until(FRANCE, Question::Plan).order(FRANCE, "plan assault");
    play.dice(&[1]).order(AUSTRIA, "plan withdraw").at_start_of("1796-08");
    play.assert_told("skirmish at Brixen");
    let headline = latest(&play, FRANCE).unwrap().lead.unwrap().headline.text;
    assert_eq!(headline, "Wurmser slips away from Verona");
}

#[test]
fn a_place_that_changes_hands_is_gained_for_one_seat_and_lost_for_the_other() {
    let mut play = war(r#"Corps("I Corps", "trent", (infantry: 10))"#, "");
    play.order(FRANCE, "move france-1 innsbruck").at_start_of("1796-08");
    let innsbruck = play.read(|board| board.find::<Province>("innsbruck").unwrap());
    assert!(latest(&play, FRANCE).unwrap().places.contains(&(innsbruck, PlaceFate::Gained)));
    assert!(latest(&play, AUSTRIA).unwrap().places.contains(&(innsbruck, PlaceFate::Lost)));
}

#[test]
fn in_every_campaign_the_back_numbers_run_without_a_gap_to_the_first() {
    for id in shipped_ids() {
        let scenario = Scenario::load(&Origin::Shipped(id.into())).unwrap();
        let mut game = scenario.start(2, &Settings::new()).unwrap();
        let until = Month::from(game.calendar().date).plus(8);
        Table::default().play_on(&mut game, 2, Some(until), |_| {}).unwrap();
        let view = game.view(Viewer::Public);
        let seat = view.board().ids::<Seat>().next().unwrap();
        let mut numbers = Vec::new();
        let mut position = game.record().len();
        while let Some(gazette) = Gazette::before(game.record(), seat, position).unwrap() {
            numbers.insert(0, gazette.number);
            position = gazette.events.start;
        }
        assert_eq!(numbers, (1..view.board().round().0).collect::<Vec<_>>(), "{id}");
    }
}

#[test]
fn a_hex_of_open_country_is_told_by_its_town_and_not_its_number() {
    let regimes = Scenario::load(&Origin::Shipped("regimes-1805".into())).unwrap();
    let view = regimes.start(1, &Settings::new()).unwrap().view(Viewer::Public);
    let told = "In 1805 Ney, at Verdun 3133, marches to Brest 1932 with 2032 men.";
    let linked = Gazetteer::new(view.board()).link(told.into());
    assert_eq!(linked.text, "In 1805 Ney, near Verdun, marches to near Brest with 2032 men.");
    let links = linked.links.into_iter();
    let links: Vec<_> = links.map(|(it, at)| (&linked.text[it], view.board().slug(at))).collect();
    assert!(links.ends_with(&[("near Verdun", "3133"), ("near Brest", "1932")]), "{links:?}");
}
