//! Supply, readiness and winter.

use super::*;

fn needed(play: &Play, slug: &str) -> u32 {
    play.read(|board| need(board, power(board, slug)).1.0)
}

#[test]
fn half_of_supply_is_free_in_garrison_and_the_rest_is_bought_with_production() {
    let mut play = world().unled(FRANCE, lane(0), "infantry=30").start();
    let output = play.made(FRANCE).output();
    assert_eq!(play.fact::<Coffers>(FRANCE).output, output - Output(30));
    play.order(FRANCE, "field").turn_of(FRANCE);
    assert_eq!(play.fact::<Coffers>(FRANCE).output, output * 2 - Output(90));
}

#[test]
fn partisans_cossacks_and_feudal_levies_need_no_supply() {
    assert_eq!(
        needed(
            &world().unled(FRANCE, lane(0), "partisans=9 cossacks=9 feudals=9").campaign(),
            FRANCE
        ),
        0
    );
}

#[test]
fn a_regime_that_cannot_buy_enough_draws_on_its_stock_and_then_goes_hungry() {
    let army = world()
        .edit("forces.ron", "supply: 400", "productivity: 0, supply: 60")
        .war(FRANCE, BRITAIN);
    let mut play = army.unled(FRANCE, lane(0), "infantry=40").campaign();
    assert_eq!(play.fact::<Coffers>(FRANCE).supply, Rations(20));
    let readiness = [(); 4].map(|()| play.turn_of(FRANCE).fact::<Fitness>("france-1").readiness.0);
    assert_eq!((readiness, play.ceh("france-1")), ([84, 54, 24, 0], 72));
}

#[test]
fn a_corps_far_from_any_friendly_town_is_not_supplied() {
    let mut play = world().unled(AUSTRIA, lane(0), "infantry=10").start();
    assert_eq!(needed(&play, AUSTRIA), 0);
    assert_eq!(play.turn_of(AUSTRIA).fact::<Fitness>("austria-1").readiness.0, 70);
}

#[test]
fn winter_is_certain_from_december_to_february_and_a_chance_in_november_and_march() {
    for (roll, wintry) in [(50, vec![11, 12, 1, 2, 3]), (51, vec![12, 1, 2])] {
        let (mut play, mut months) = (world().start(), Vec::new());
        for _ in 0..12 {
            play.dice(&[roll]).turn_of(FRANCE);
            months.extend(
                play.read(|board| board.global::<Wintry>().0.then(|| board.month().number())),
            );
        }
        assert_eq!(months, wintry);
    }
}

#[test]
fn in_the_winter_zone_corps_lose_readiness_and_eat_more() {
    let army =
        || world().unled(FRANCE, "lille", "infantry=10").unled(FRANCE, "toulon", "infantry=10");
    for (month, readiness, supply) in [(1, [80, 100], 50), (6, [100, 100], 40)] {
        let play = army().month(month).campaign();
        assert_eq!(
            ["france-1", "france-2"].map(|it| play.fact::<Fitness>(it).readiness.0),
            readiness
        );
        assert_eq!(needed(&play, FRANCE), supply);
    }
}

#[test]
fn a_regime_that_leaves_the_field_pays_in_full_once_more() {
    let mut play = world().unled(FRANCE, lane(0), "infantry=30").start();
    play.order(FRANCE, "field").turn_of(FRANCE);
    let (output, before) = (play.made(FRANCE).output(), play.fact::<Coffers>(FRANCE).output);
    play.order(FRANCE, "garrison").turn_of(FRANCE);
    assert_eq!(play.fact::<Coffers>(FRANCE).output, before + output - Output(60));
}
