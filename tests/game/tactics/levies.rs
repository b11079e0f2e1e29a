//! Battles of the map that are fought on the hex field.

use bivouac::internals::ai::{Computer, Table};
use bivouac::internals::engine::Level;

use super::*;
use crate::support::{self, PRUSSIA, battalion, frontier, unit};

/// Returns the field as it was left.
fn fight_out(play: &mut Play) -> (Decision, Vec<Stand>) {
    let mut computer = Computer::new(1);
    while play.question().is_some_and(Question::is_tactical) {
        let seat = play.0.waiting().next().unwrap();
        let order = computer.advise(play.0.seat_view(seat).unwrap(), Level::General).order;
        play.0.give(seat, order).unwrap();
    }
    let mut ends = play.news(Viewer::Public).into_iter().filter_map(|news| match news.what {
        Happening::Tactics(FieldNews::Decided(end)) => Some((end.0, end.2)),
        _ => None,
    });
    ends.next_back().unwrap()
}

fn kinds(play: &Play, side: usize) -> Vec<String> {
    play.field(|it| {
        it.units(side)
            .map(|(id, _)| format!("{} {}", *it.row(id).unwrap().id, it[id].blocks))
            .collect()
    })
}

fn hexes_of(play: &Play, ground: &str) -> usize {
    play.field(|it| Spot::all().filter(|at| **it.ground(*at).id == *ground).count())
}

#[test]
fn a_battle_of_1813_takes_its_ground_and_units_from_the_map_and_carries_its_losses_back() {
    let yorck = [
        battalion(),
        battalion(),
        battalion(),
        unit("Cavalry", 8, "line", 10),
        unit("Artillery", 4, "line", 10),
    ];
    let ney = [
        unit("Infantry", 12, "guard", 18),
        unit("Infantry", 12, "conscript", 8),
        unit("Engineers", 4, "line", 10),
    ];
    let mut play = frontier(&yorck, &ney).start(PRUSSIA, &[]);
    play.attack()
        .order(PRUSSIA, "hexes")
        .order(support::FRANCE, "dice")
        .say("field river; build redoubt");
    assert_eq!(
        kinds(&play, ATTACKER),
        ["line 4", "line 4", "line 4", "foot-artillery 3", "light-cavalry 3"]
    );
    assert_eq!(kinds(&play, DEFENDER), ["militia 2", "militia 2", "guards 3", "guards 3"]);
    assert_eq!(
        (hexes_of(&play, "stream") + hexes_of(&play, "bridge"), hexes_of(&play, "works")),
        (13, 2)
    );
    assert_eq!([play.army(ATTACKER).goal, play.army(DEFENDER).goal], [2, 3]);

    let (decision, stands) = fight_out(&mut play);
    let (report, _) = play.battle();
    assert_eq!(
        (report.method, report.winner),
        (Method::Hexes, Some(report.battle.sides[decision.winner]))
    );
    // Yorck's 36 foot, 4 gunners and 8 horse are 12, 3 and 3 blocks, and 55% of what those lose is lost.
    let figures = |it: &Stand| {
        f64::from(it.full - it.blocks)
            * [3.0, 8.0 / 3.0, 4.0 / 3.0]
                [[1, 6, 9].iter().position(|kind| it.kind() == Some(StandKind(*kind))).unwrap()]
    };
    let expected: f64 =
        stands.iter().filter(|it| it.side == ATTACKER && it.kind().is_some()).map(figures).sum();
    assert!((f64::from(report.sides[ATTACKER].lost.0) - 0.55 * expected).abs() <= 0.51);
    assert!(report.sides[1 - decision.winner].lost.0 > 0);
    assert!(
        play.read(|board| board.ids::<Stand>().next().is_none() && HexBoard::of(board).is_none())
    );
}

#[test]
fn great_armies_are_scaled_down_alike() {
    let mut play = frontier(&vec![battalion(); 64], &vec![battalion(); 32]).start(PRUSSIA, &[]);
    play.attack().say("hexes; hexes; field plain");
    let [attackers, defenders] = [ATTACKER, DEFENDER].map(|side| kinds(&play, side).len());
    assert!((15..=16).contains(&attackers) && defenders == 8, "{attackers} and {defenders}");
}

#[test]
fn the_table_comes_before_the_screen_and_the_screen_is_an_option() {
    let mut play = support::even_frontier().start(PRUSSIA, &[]);
    play.attack().say("hexes; table; field plain");
    assert_eq!(play.question(), Some(Question::Objectives));
    let mut play = support::even_frontier().start(PRUSSIA, &[("hex-battles", false)]);
    assert_eq!(play.attack().no("hexes"), "There is no such way to settle this battle");
}

#[test]
fn a_battle_of_the_four_seasons_is_fought_on_the_field_and_costs_blocks() {
    let scenario =
        bivouac::internals::scenario::Scenario::load(&Origin::Shipped("four-seasons".into()))
            .unwrap();
    let (mut whole, mut play) = (
        scenario.start(1, &Settings::new()).unwrap(),
        Play(scenario.start(1, &Settings::new()).unwrap()),
    );
    Table::default().play_on(&mut whole, 1, None, |_| {}).unwrap();
    for (seat, order) in whole
        .record()
        .orders()
        .unwrap()
        .into_iter()
        .take_while(|it| !matches!(it.1, Order::Settle(_)))
    {
        play.0.give(seat, order).unwrap();
    }
    play.say("hexes; dice");
    let units = [ATTACKER, DEFENDER].map(|side| kinds(&play, side).len() as u32);
    let (decision, _) = fight_out(&mut play);
    let fought = play.news(Viewer::Public).into_iter().find_map(|news| match news.what {
        Happening::Blocks(BlockNews::Fought(combat)) if combat.method == Method::Hexes => {
            Some(combat)
        }
        _ => None,
    });
    let combat = fought.unwrap();
    assert_eq!(combat.winner, decision.winner);
    assert!(
        units
            .iter()
            .zip(&combat.engaged)
            .all(|(units, blocks)| (1..=blocks.total() + 1).contains(units))
    );
    assert!(
        (1..combat.engaged[1 - combat.winner].total())
            .contains(&combat.lost[1 - combat.winner].total())
    );
}
