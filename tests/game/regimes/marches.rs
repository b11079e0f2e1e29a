//! Action points, footings, borders and towns.

use bivouac::internals::engine::Player;

use super::*;

/// The points left after one step.
fn left(play: &mut Play, piece: &str) -> u32 {
    play.order(FRANCE, &format!("move {piece} {}", lane(1))).fact::<Fitness>(piece).points.0
}

#[test]
fn a_step_costs_double_in_garrison_and_half_on_a_forced_march() {
    let army = world().unled(FRANCE, lane(0), "infantry=5");
    assert_eq!(left(&mut army.start(), "france-1"), 60);
    assert_eq!(left(&mut army.campaign(), "france-1"), 80);
    assert_eq!(left(army.campaign().order(FRANCE, "forced-march"), "france-1"), 90);
}

#[test]
fn artillery_moves_like_infantry_cavalry_faster_and_coastal_guns_and_mortars_slowly() {
    let kinds = [
        "infantry=1",
        "artillery=1",
        "light-cavalry=1",
        "coastal-guns=1",
        "mortars=1",
        "light-cavalry=5 mortars=1",
    ];
    let mut play =
        kinds.iter().fold(world(), |army, units| army.unled(FRANCE, lane(0), units)).campaign();
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|corps| left(&mut play, &format!("france-{corps}"))),
        [80, 80, 86, 60, 60, 60]
    );
}

#[test]
fn a_month_takes_infantry_five_clear_hexes() {
    let mut play = world().unled(FRANCE, lane(0), "infantry=5").campaign();
    assert_says(play.refusal(FRANCE, &format!("move france-1 {}", lane(6))), "out of reach");
    play.order(FRANCE, &format!("move france-1 {}", lane(5)));
    assert_says(play.refusal(FRANCE, &format!("move france-1 {}", lane(4))), "out of reach");
    play.turn_of(FRANCE).order(FRANCE, &format!("move france-1 {}", lane(4)));
}

#[test]
fn a_corps_that_has_not_moved_can_always_take_one_step() {
    let army =
        world().edit("tables.ron", "clear: 20", "clear: 250").unled(FRANCE, lane(0), "infantry=5");
    assert_eq!(left(&mut army.start(), "france-1"), 0);
}

#[test]
fn a_forced_march_needs_the_field_and_costs_readiness_next_month_to_those_who_moved() {
    let mut play =
        world().unled(FRANCE, lane(0), "infantry=5").unled(FRANCE, lane(0), "infantry=5").start();
    assert_says(play.refusal(FRANCE, "forced-march"), "in the field");
    left(play.order(FRANCE, "field").order(FRANCE, "forced-march"), "france-1");
    assert_says(play.refusal(FRANCE, "garrison"), "once a month");
    play.turn_of(FRANCE);
    assert_eq!(["france-1", "france-2"].map(|it| play.fact::<Fitness>(it).readiness.0), [70, 100]);
    assert_eq!(left(&mut play, "france-2"), 80, "the haste lasts one month");
    play.order(FRANCE, "garrison");
}

#[test]
fn the_computer_moves_as_in_the_field_and_eats_as_in_garrison_unless_that_is_switched_off() {
    for (advantage, points) in [(true, 80), (false, 60)] {
        let mut play = begin(
            &world().unled(FRANCE, lane(0), "infantry=10").0,
            &[("computer-advantage", advantage)],
        );
        play.0.set_players(vec![Player::default(); 14]);
        assert_eq!(left(&mut play, "france-1"), points);
        play.order(FRANCE, "field");
        let needed = play.read(|board| need(board, power(board, FRANCE)).1);
        assert_eq!(needed, Rations(if advantage { 10 } else { 20 }));
    }
}

/// A hex beside a town, in its district.
fn outside(town: &str) -> String {
    begin(&world().0, &[]).read(|board| {
        let at = board.find::<Province>(town).unwrap();
        let mut beside = board.the::<Province>(at).neighbours.iter();
        board
            .slug(*beside.find(|it| board.the::<Township>(at).district.contains(it)).unwrap())
            .into()
    })
}

#[test]
fn an_empty_town_falls_with_its_district_to_a_force_that_matches_its_walls() {
    let (gate, walls) = (outside("prague"), 4 * 20 + 60);
    let army = world().unled(FRANCE, &gate, "infantry=13").unled(FRANCE, &gate, "infantry=14");
    let mut play = army.unled(FRANCE, &gate, "mortars=5").start();
    assert_says(
        play.refusal(FRANCE, "move france-1 prague"),
        &format!("strength of {walls} to enter Prague, and these have 130"),
    );
    for enough in ["france-2", "france-3"] {
        play.order(FRANCE, &format!("move {enough} prague"));
        assert_eq!(
            [play.owner("prague"), play.owner(&gate), play.owner("pilsen")],
            [FRANCE, FRANCE, AUSTRIA]
        );
        assert!(play.0.undo(play.seat(FRANCE)));
    }
}

#[test]
fn a_country_at_peace_is_closed_and_one_in_the_same_war_is_open_but_for_its_towns() {
    let (gate, army) =
        (outside("amsterdam"), || world().unled(FRANCE, "antwerp", "light-cavalry=5"));
    assert_says(
        army().campaign().refusal(FRANCE, &format!("move france-1 {gate}")),
        "closed to you",
    );
    let mut play = army().war("holland", AUSTRIA).campaign();
    assert_says(play.refusal(FRANCE, "move france-1 breda"), "can only be passed through");
    play.order(FRANCE, &format!("move france-1 {gate}"));
    assert_eq!(play.owner(&gate), "holland");
}

#[test]
fn units_move_between_corps_in_one_hex_up_to_what_a_corps_holds() {
    let mut play =
        world().unled(FRANCE, lane(0), "infantry=38").unled(FRANCE, lane(0), "infantry=5").start();
    assert_says(play.refusal(FRANCE, "assign france-2 france-1 infantry=3"), "at most 80 CEH");
    play.order(FRANCE, "assign france-2 france-1 infantry=2")
        .order(FRANCE, "assign france-2 new infantry=3");
    assert_eq!((play.ceh("france-1"), play.place("france-2"), play.ceh("france-3")), (80, None, 6));
}

#[test]
fn a_comrades_own_town_is_given_back_when_it_is_retaken() {
    for (war, holder) in [("holland", "holland"), ("sweden", FRANCE)] {
        let mut play =
            world().war(war, AUSTRIA).unled(FRANCE, &outside("breda"), "infantry=20").start();
        play.rule("owner breda austria").order(FRANCE, "move france-1 breda");
        assert_eq!(play.owner("breda"), holder);
    }
}

#[test]
fn a_far_march_halts_each_month_where_its_action_points_run_out() {
    use bivouac::internals::rules::movement;
    let mut play = world().unled(FRANCE, "brest", "infantry=5").campaign();
    let halts: Vec<String> = play.read(|board| {
        let corps = [board.find::<Corps>("france-1").unwrap()];
        let place = |id| board.find::<Province>(id).unwrap();
        assert_eq!(movement::long_road(board, &corps, place("london")), None);
        let road = movement::long_road(board, &corps, place("paris")).unwrap();
        movement::halts(board, &corps, &road).into_iter().map(|at| board.slug(at).into()).collect()
    });
    assert!(halts.len() > 1 && halts.last().unwrap() == "paris", "{halts:?}");
    for halt in halts {
        play.order(FRANCE, &format!("move france-1 {halt}")).assert_in("france-1", &halt);
        play.turn_of(FRANCE);
    }
}
