//! Movement points, garrisons, transfers and neutral ground.

use bivouac::internals::rules::movement;

use super::*;

const CORPS: &str = r#"Corps("I Corps", "paris", (infantry: 10, militia: 2, cavalry: 1))"#;

fn cost(play: &Play, piece: &str, to: &str, forced: bool) -> Option<u8> {
    play.read(|board| {
        let (piece, to) =
            (board.find::<Location>(piece).unwrap(), board.find::<Province>(to).unwrap());
        movement::route(board, &[piece], to, forced).map(|route| route.cost)
    })
}

fn points(play: &Play, piece: &str, forced: bool) -> u8 {
    play.read(|board| {
        movement::points_left(board, &[board.find::<Location>(piece).unwrap()], forced)
    })
}

#[test]
fn corps_have_three_points_the_french_four_and_cavalry_five_which_cannot_be_forced() {
    let play = war(
        &format!(r#"{CORPS}, Corps("I Cavalry", "paris", (cavalry: 3))"#),
        r#"Corps("I Corps", "vienna", (infantry: 5))"#,
    );
    let all = ["austria-1", "france-1", "france-2"];
    assert_eq!(all.map(|piece| points(&play, piece, false)), [3, 4, 5]);
    assert_eq!(all.map(|piece| points(&play, piece, true)), [4, 5, 5]);
}

#[test]
fn mountain_and_marsh_cost_two_a_strait_one_more_and_a_river_one_more_only_into_an_enemy() {
    let french = r#"Corps("I Corps", "verona", (infantry: 5)), Corps("II Corps", "strasbourg", (infantry: 5)),
        Corps("III Corps", "reggio", (infantry: 5))"#;
    let play = war(french, r#"Corps("I Corps", "freiburg", (infantry: 5))"#);
    assert_eq!(
        ["brescia", "trent", "mantua"].map(|to| cost(&play, "france-1", to, false)),
        [1, 2, 2].map(Some)
    );
    assert_eq!(
        ["karlsruhe", "freiburg"].map(|to| cost(&play, "france-2", to, false)),
        [1, 2].map(Some)
    );
    assert_eq!(cost(&play, "france-3", "messina", false), Some(3));
}

#[test]
fn a_march_spends_its_points_and_a_forced_march_adds_one() {
    let mut play = war(r#"Corps("I Corps", "brescia", (infantry: 5))"#, "");
    play.order(FRANCE, "move france-1 verona").order(FRANCE, "move france-1 trent");
    assert_eq!(play.refusal(FRANCE, "move france-1 brixen"), "Brixen is out of reach this month");
    play.order(FRANCE, "move france-1 brixen forced").assert_in("france-1", "brixen");
    assert_eq!(points(&play, "france-1", true), 0);
    assert!(play.0.undo(play.seat(FRANCE)));
    play.assert_in("france-1", "trent");
}

#[test]
fn nobody_marches_on_the_sea_or_moves_anothers_pieces_or_a_depot() {
    let mut play = war(
        r#"Corps("I Corps", "toulon", (infantry: 5)), Depot("toulon", ())"#,
        r#"Corps("I Corps", "vienna", (infantry: 5))"#,
    );
    assert_eq!(
        play.refusal(FRANCE, "move france-1 gulf-of-lion"),
        "The Gulf of Lion is out of reach this month"
    );
    assert_eq!(
        play.refusal(FRANCE, "move austria-1 linz"),
        "Austrian corps takes orders from Austria"
    );
    assert_eq!(play.refusal(FRANCE, "move france-depot-toulon nice"), "French depot cannot march");
}

#[test]
fn an_enemy_corps_stops_the_move_but_a_garrison_does_not() {
    let austrian =
        r#"Corps("I Corps", "freiburg", (infantry: 5)), Garrisons(["karlsruhe"], (infantry: 5))"#;
    let mut play = war(
        r#"Corps("I Corps", "strasbourg", (infantry: 10)), Corps("II Corps", "strasbourg", (infantry: 10))"#,
        austrian,
    );
    play.order(FRANCE, "move france-1 karlsruhe").order(FRANCE, "move france-1 stuttgart");
    play.order(FRANCE, "move france-2 freiburg");
    assert_eq!(play.refusal(FRANCE, "move france-2 stockach"), "II Corps is committed to a battle");
}

#[test]
fn a_lone_corps_at_five_to_one_is_overrun_and_the_march_goes_on() {
    let attack = |defenders: u8| {
        let mut play = war(
            r#"Corps("I Corps", "brescia", (infantry: 15))"#,
            &format!(r#"Corps("I Corps", "verona", (infantry: {defenders}))"#),
        );
        play.dice(&[6, 1, 6, 1]).order(FRANCE, "move france-1 verona");
        play
    };
    let mut play = attack(3);
    assert_eq!(
        (play.fight().clash, play.place("austria-1"), play.standing(FRANCE)),
        (Clash::Trivial, None, 32)
    );
    play.order(FRANCE, "move france-1 padua");
    attack(4).assert_in("austria-1", "verona");
}

#[test]
fn entering_a_neutral_power_costs_one_point_a_month_and_a_neutral_state_nothing() {
    let mut play = war(
        r#"Corps("I Corps", "perpignan", (infantry: 9)), Corps("II Corps", "belfort", (infantry: 9))"#,
        "",
    );
    play.order(FRANCE, "move france-2 basel");
    assert_eq!(
        play.refusal(FRANCE, "transfer france-2 basel infantry=1"),
        "Basel is neutral: it may be crossed, but not held"
    );
    play.order(FRANCE, "move france-1 gerona")
        .order(FRANCE, "move france-1 barcelona")
        .order(FRANCE, "pass");
    assert_eq!(play.standing(FRANCE), 31);
    play.until_month("1796-09");
    assert_eq!(play.standing(FRANCE), 30);
}

#[test]
fn a_city_holds_five_foot_for_each_spire_and_a_depot_ten() {
    let mut play = war(
        r#"Corps("I Corps", "caen", (infantry: 15, cavalry: 1)), Depot("caen", (infantry: 9))"#,
        "",
    );
    assert_eq!(
        play.refusal(FRANCE, "transfer france-1 caen infantry=6"),
        "There is room there for only 5 infantry"
    );
    assert_eq!(
        play.refusal(FRANCE, "transfer france-1 caen cavalry=1"),
        "There is no room there for those troops"
    );
    assert_eq!(
        play.refusal(FRANCE, "transfer france-1 france-depot-caen infantry=2"),
        "There is room there for only 1 infantry"
    );
    play.order(FRANCE, "transfer france-1 caen infantry=5");
    assert_eq!(
        [play.troops("france-1"), play.troops("france-garrison-caen")],
        ["10 inf · 1 cav", "5 inf"]
    );
    play.order(FRANCE, "transfer caen france-1 infantry=5");
    assert_eq!(
        [play.troops("france-1"), play.troops("france-garrison-caen")],
        ["15 inf · 1 cav", ""]
    );
}

#[test]
fn a_corps_holds_no_more_than_its_room_and_militia_shares_the_infantrys() {
    let mut play = war(&format!(r#"{CORPS}, Garrisons(["paris"], (militia: 9))"#), "");
    assert_eq!(
        play.refusal(FRANCE, "transfer paris france-1 militia=4"),
        "There is room there for only 3 militia"
    );
    assert_eq!(
        play.refusal(FRANCE, "transfer paris france-1 infantry=1"),
        "Those troops are not there"
    );
}

#[test]
fn troops_cannot_march_twice_by_changing_corps() {
    let mut play = war(
        r#"Corps("I Corps", "brescia", (infantry: 5)), Corps("II Corps", "trent", (infantry: 5))"#,
        "",
    );
    play.order(FRANCE, "move france-1 trent")
        .order(FRANCE, "transfer france-1 france-2 infantry=5");
    assert_eq!((points(&play, "france-2", false), play.place("france-1")), (2, None));
}

#[test]
fn france_picks_its_place_and_the_rest_keep_their_order() {
    let mut play = begin(&europe(), 1, &[]);
    play.until(FRANCE, Question::Precedence).order(FRANCE, "turn 4");
    let mut movers = Vec::new();
    while movers.len() < 7 {
        if play.question() == Some(Question::Move) {
            movers.extend(play.waiting());
        }
        play.idle();
    }
    assert_eq!(
        movers,
        ["russia", "turkey", "austria", "france", "prussia", "great-britain", "spain"]
    );
}

#[test]
fn others_see_a_corps_and_its_leader_but_not_its_name_or_strength() {
    let play = begin(&europe(), 1, &[]);
    let seen = bivouac::internals::report::json::position("europe-1796", &play.view(AUSTRIA), None);
    let french: Vec<_> = seen["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|piece| piece["power"] == FRANCE)
        .collect();
    let of_kind = |kind: &'static str| french.iter().filter(move |piece| piece["kind"] == kind);
    assert_eq!((of_kind("corps").count(), of_kind("leader").count()), (12, 4));
    assert!(
        ["corps", "garrison", "depot"]
            .into_iter()
            .flat_map(of_kind)
            .all(|piece| piece["troops"].is_null())
    );
    assert!(of_kind("corps").all(|piece| ["French corps", "Dutch corps"].contains(&piece["name"].as_str().unwrap())));
}

#[test]
fn a_long_road_goes_round_the_enemy_and_each_halt_is_a_months_march() {
    use bivouac::internals::rules::movement;
    let mut play = war(
        r#"Corps("I Corps", "brest", (infantry: 10))"#,
        r#"Corps("I Corps", "tours", (infantry: 10))"#,
    );
    let halts: Vec<String> = play.read(|board| {
        let corps = [board.find::<Corps>("france-1").unwrap()];
        let road =
            movement::long_road(board, &corps, board.find::<Province>("toulon").unwrap()).unwrap();
        assert!(road.iter().all(|at| board.slug(*at) != "tours"));
        let london = board.find::<Province>("london").unwrap();
        assert_eq!(movement::long_road(board, &corps, london), None);
        movement::halts(board, &corps, &road).into_iter().map(|at| board.slug(at).into()).collect()
    });
    assert!(halts.len() > 2 && halts.last().unwrap() == "toulon", "{halts:?}");
    for halt in halts {
        play.until(FRANCE, Question::Move).order(FRANCE, &format!("move france-1 {halt}"));
        play.assert_in("france-1", &halt);
        play.order(FRANCE, "pass");
    }
}
