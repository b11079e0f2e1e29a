//! Stars, staff, seniority, attendance and promotion.

use bivouac::internals::rules::powers::realms;

use super::*;

/// Ney attacks Mack, with an army leader so many hexes from the battle. Returns who commands.
fn commander(hexes: usize, dice: &[u16]) -> String {
    let army = world().led(FRANCE, "ney", lane(1), "infantry=30").led(
        AUSTRIA,
        "mack",
        lane(0),
        "militia=50",
    );
    let mut play = army.officer(FRANCE, "massena", (4, 40), Some(lane(1))).start();
    let far = play.read(|board| {
        let field = board.find::<Province>(lane(0)).unwrap();
        let is_far = |at: &ProvinceId| realms::distance(board, field, *at) == Some(hexes as u32);
        board.slug(board.ids::<Province>().find(is_far).unwrap()).to_owned()
    });
    play.rule(&format!("move massena {far}"))
        .assail("france-1", lane(0))
        .dice(dice)
        .order(FRANCE, "pass");
    play.slugs(&[play.lineup().lines[ATTACKER].general.unwrap()]).remove(0)
}

#[test]
fn an_army_leader_within_three_hexes_always_attends_and_at_four_he_rolls() {
    assert_eq!(commander(3, &[100]), "massena");
    assert_eq!(commander(4, &[100]), "ney");
}

#[test]
fn each_hex_beyond_three_takes_twenty_off_his_chance() {
    for (hexes, chance) in [(4, 80), (5, 60), (6, 40), (7, 20)] {
        assert_eq!(
            [commander(hexes, &[chance]), commander(hexes, &[chance + 1])],
            ["massena", "ney"]
        );
    }
    assert_eq!(commander(8, &[1]), "ney");
}

#[test]
fn five_stars_lead_an_army_and_a_corps_at_once_four_the_one_or_the_other_and_three_only_a_corps() {
    for (stars, with_corps, without) in [(5, true, true), (4, false, true), (3, false, false)] {
        let mut play =
            facing("militia=50").under(FRANCE, ("lannes", stars), lane(0), "infantry=5").start();
        let attends = |play: &Play| {
            let mut play = Play(bivouac::internals::scenario::resume(play.0.record().clone()));
            play.assail("france-1", lane(2)).order(FRANCE, "pass");
            play.slugs(&[play.lineup().lines[ATTACKER].general.unwrap()]) == ["lannes"]
        };
        assert_eq!(attends(&play), with_corps, "{stars} stars");
        assert_eq!(attends(play.order(FRANCE, "relieve lannes")), without, "{stars} stars");
    }
}

#[test]
fn with_no_army_leader_the_corps_leader_with_most_stars_and_then_most_experience_commands() {
    for (stars, senior) in [(3, "ney"), (4, "soult")] {
        let mut play =
            facing("militia=50").under(FRANCE, ("soult", stars), lane(1), "infantry=30").start();
        play.assail("france-2 france-1", lane(2)).order(FRANCE, "pass");
        assert_eq!(play.slugs(&[play.lineup().lines[ATTACKER].general.unwrap()]), [senior]);
    }
}

#[test]
fn a_leader_commands_one_corps_goes_with_it_and_gives_it_his_name() {
    let army = facing("militia=9").unled(FRANCE, lane(1), "infantry=5").unled(
        FRANCE,
        lane(0),
        "infantry=5",
    );
    let mut play = army.officer(FRANCE, "soult", (3, 20), Some(lane(1))).campaign();
    assert_says(
        play.refusal(FRANCE, "appoint soult france-1"),
        "Ney’s I Corps has a leader already",
    );
    assert_says(play.refusal(FRANCE, "appoint soult france-3"), "same province");
    assert_says(play.refusal(FRANCE, &format!("move ney {}", lane(0))), "goes with his corps");
    play.order(FRANCE, "appoint ney france-2").order(FRANCE, &format!("move france-2 {}", lane(0)));
    play.assert_in("ney", lane(0));
    play.order(FRANCE, "appoint soult france-1");
}

#[test]
fn a_staff_bonus_raises_as_much_of_a_corps_as_the_leader_can_influence() {
    let army =
        world().unled(FRANCE, lane(0), "infantry=30").led(FRANCE, "ney", lane(0), "infantry=30");
    let play = army.led(FRANCE, "soult", lane(0), "infantry=40").start();
    let worth = |corps| {
        play.read(|board| {
            regimes::worth(board, board.find::<Piece>(corps).unwrap(), Going::default(), false)
        })
    };
    assert_eq!(["france-1", "france-2", "france-3"].map(worth), [300, 360, 460]);
}

#[test]
fn a_dead_leader_never_returns_and_one_officer_may_be_promoted_in_his_place() {
    let mut play = facing("infantry=30").unled(FRANCE, lane(0), "infantry=5").start();
    assert_says(play.refusal(FRANCE, "promote france-2"), "only to replace a leader who is dead");
    play.assail("france-1", lane(2)).at_table().dice(&[8, 1, 4]).order(FRANCE, "result defender");
    assert_eq!((play.place("ney"), play.place("mack").is_some()), (None, true));
    assert_says(
        play.turn_of(FRANCE).refusal(FRANCE, "appoint ney france-1"),
        "no longer on the map",
    );
    play.order(FRANCE, "promote france-1").assert_in("ney-successor", lane(1));
    assert_eq!(play.fact::<Rank>("ney-successor").stars, 3);
    assert_says(play.refusal(FRANCE, "promote france-2"), "only to replace");
}

#[test]
fn a_leader_who_is_overrun_escapes_to_his_own() {
    let army = world().unled(FRANCE, lane(0), "infantry=5").unled(AUSTRIA, lane(4), "infantry=5");
    let mut play = army.officer(AUSTRIA, "mack", (4, 20), Some(lane(1))).start();
    play.order(FRANCE, &format!("move france-1 {}", lane(1))).assert_in("mack", lane(4));
}
