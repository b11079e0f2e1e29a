//! Fleets, their passengers, and the guns on the coast.

use super::*;

const LION: &str = "gulf-of-lion";

fn at_sea() -> World {
    world().war(FRANCE, BRITAIN)
}

#[test]
fn a_transport_carries_twice_what_a_warship_does() {
    for (ships, most) in [("frigates=5", 10), ("ships-of-the-line=5", 10), ("transports=5", 20)] {
        let army = world().unled(FRANCE, "toulon", &format!("militia={most}")).unled(
            FRANCE,
            "toulon",
            "militia=1",
        );
        let mut play = army.fleet(FRANCE, "toulon", ships).start();
        play.order(FRANCE, "embark france-1 france-fleet-1");
        assert_says(play.refusal(FRANCE, "embark france-2 france-fleet-1"), "could not carry");
    }
}

#[test]
fn passengers_sail_with_their_leader_land_a_month_after_boarding_and_take_a_port() {
    let army = world().led(FRANCE, "ney", "toulon", "infantry=20").fleet(
        FRANCE,
        "toulon",
        "transports=10",
    );
    let mut play = army.campaign();
    assert_says(play.refusal(FRANCE, &format!("move france-1 {LION}")), "only on board a fleet");
    play.order(FRANCE, "embark france-1 france-fleet-1")
        .order(FRANCE, "move france-fleet-1 ligurian-sea");
    play.assert_in("ney", "ligurian-sea");
    play.refusal(FRANCE, "move france-1 leghorn");
    play.turn_of(FRANCE).order(FRANCE, "move france-1 leghorn").assert_in("ney", "leghorn");
    assert_eq!(play.owner("leghorn"), FRANCE);
}

#[test]
fn an_enemy_fleet_closes_its_zone_until_it_is_beaten() {
    let navy = at_sea().fleet(FRANCE, "marseille", "ships-of-the-line=60").fleet(
        BRITAIN,
        LION,
        "frigates=60",
    );
    let mut play = navy.start();
    play.order(FRANCE, &format!("move france-fleet-1 {LION}"))
        .assert_in("france-fleet-1", "marseille");
    play.dice(&[5, 5]).order(FRANCE, "pass").assert_in("france-fleet-1", LION);
    assert!(!play.frays()[0].lineup.pitched, "there are no third-party battles at sea");
    assert!(
        play.ceh("great-britain-fleet-1") < 60
            && play.place("great-britain-fleet-1").unwrap() != LION
    );
}

#[test]
fn passengers_drown_with_the_ships_that_carried_them() {
    let mut play = world()
        .unled(FRANCE, "marseille", "infantry=20")
        .fleet(FRANCE, "marseille", "transports=10")
        .start();
    play.order(FRANCE, "embark france-1 france-fleet-1")
        .order(FRANCE, &format!("move france-fleet-1 {LION}"));
    assert_eq!(
        play.rule("strength france-fleet-1 transports=4").turn_of(FRANCE).ceh("france-1"),
        16
    );
    assert_eq!(
        play.rule("strength france-fleet-1 transports=0").turn_of(FRANCE).place("france-1"),
        None
    );
}

#[test]
fn coastal_guns_may_sink_a_ship_of_an_enemy_off_their_coast() {
    let mut play = at_sea()
        .unled(FRANCE, "marseille", "coastal-guns=5")
        .fleet(BRITAIN, LION, "frigates=9")
        .start();
    for (roll, sunk) in [(11, 0), (10, 1)] {
        let before = play.turn_of("holland").ceh("great-britain-fleet-1");
        assert_eq!(play.dice(&[roll]).turn_of(FRANCE).ceh("great-britain-fleet-1"), before - sunk);
    }
}

#[test]
fn a_fleet_whose_port_falls_puts_to_sea_or_is_taken_if_it_is_shut_in() {
    let harbour = || world().fleet(AUSTRIA, "trieste", "frigates=3");
    let mut free = harbour().start();
    free.rule("owner trieste france")
        .turn_of(BRITAIN)
        .assert_in("austria-fleet-1", "gulf-of-venice");
    let mut shut = harbour().fleet(FRANCE, "gulf-of-venice", "frigates=1").start();
    assert_eq!(shut.rule("owner trieste france").turn_of(BRITAIN).place("austria-fleet-1"), None);
}
