//! The map of hexes, and the regimes on it.

use std::collections::BTreeSet;

use super::*;

#[test]
fn there_are_fourteen_regimes_on_over_three_thousand_hexes_that_touch_only_their_neighbours() {
    begin(&shipped(), &[]).read(|board| {
        assert_eq!(
            realms::living(board).filter(|it| realms::holds_capital(board, *it)).count(),
            14
        );
        let hexes: Vec<_> = board.all::<Province>().filter(|(_, it)| it.plot.is_some()).collect();
        assert!(hexes.len() >= 3000, "{}", hexes.len());
        for (at, hex) in hexes {
            let town = board.the::<Township>(hex.plot.unwrap().town);
            assert!(town.district.contains(&at) && board.has::<Township>(at) == (hex.spires > 0));
            assert_eq!(hex.port, board.get::<Township>(at).is_some_and(|it| it.trade > 0));
            assert!(
                !hex.port || hex.neighbours.iter().any(|it| board.is_sea(*it)),
                "{}",
                board.name(at)
            );
            for (&next, &crossing) in
                hex.neighbours.iter().zip(&*hex.crossings).filter(|it| !board.is_sea(*it.0))
            {
                assert!(
                    realms::distance(board, at, next) == Some(1) || crossing == Crossing::Strait
                );
            }
        }
    });
}

#[test]
fn an_army_can_walk_from_lisbon_to_moscow_and_morocco_but_not_to_london() {
    begin(&shipped(), &[]).read(|board| {
        let mut open = vec![board.find::<Province>("lisbon").unwrap()];
        let mut reached = BTreeSet::new();
        while let Some(at) = open.pop() {
            open.extend(
                board
                    .the::<Province>(at)
                    .neighbours
                    .iter()
                    .filter(|it| !board.is_sea(**it) && reached.insert(**it)),
            );
        }
        let is_reached = |town| reached.contains(&board.find::<Province>(town).unwrap());
        for town in
            ["moscow", "naples", "stockholm", "copenhagen", "constantinople", "cairo", "fez"]
        {
            assert!(is_reached(town), "{town}");
        }
        assert_eq!(["london", "malta", "ajaccio"].map(is_reached), [false; 3]);
    });
}
