//! The set-up of July 1796, to the factor, and rearranging it.

use bivouac::internals::report::forces::factors;
use bivouac::internals::report::json;

use super::*;

/// The troops of a nation's pieces of some kinds, in one province or in all.
fn troops(play: &Play, nation: &str, kinds: &[PieceKind], at: Option<&str>) -> String {
    play.read(|board| {
        let wanted = |(it, place): &(PieceId, &Location)| {
            board.slug(board.nation_of(*it)) == nation
                && kinds.contains(&board.kind(*it))
                && at.is_none_or(|at| board.slug(place.0) == at)
        };
        factors::brief(board.all::<Location>().filter(wanted).map(|(it, _)| board.troops(it)).sum())
    })
}

const ALL: &[PieceKind] =
    &[PieceKind::Corps, PieceKind::Garrison, PieceKind::Depot, PieceKind::Fleet, PieceKind::Hulks];

fn cities(play: &Play, nations: &[&str]) -> usize {
    play.read(|board| {
        let within =
            |id| board.homeland(id).is_some_and(|nation| nations.contains(&board.slug(nation)));
        board.all::<Province>().filter(|(id, it)| it.spires > 0 && within(*id)).count()
    })
}

#[test]
fn each_nation_starts_with_the_totals_of_the_source() {
    let play = begin(&europe(), 1, &[]);
    assert_eq!([cities(&play, &[AUSTRIA]), cities(&play, &["prussia"])], [26, 14]);
    // A militia in each of these cities but Paris and Ajaccio, 10 in Paris and 20 with Hoche.
    let militia = cities(&play, &[FRANCE, "holland", "cleves", "flanders"]) - 2 + 10 + 20;
    for (nation, expected) in [
        (AUSTRIA, "5 guard · 85 inf · 30 mil · 11 cav"),
        (FRANCE, &format!("120 inf · {militia} mil · 11 cav · 55 ships · 9 hulks")),
        ("great-britain", "1 guard · 20 inf · 15 mil · 4 cav · 110 ships · 30 hulks"),
        ("prussia", "3 guard · 60 inf · 15 mil · 12 cav"),
        ("russia", "3 guard · 70 inf · 15 mil · 10 cav · 2 cossacks · 39 ships · 39 hulks"),
        ("spain", "1 guard · 30 inf · 15 mil · 6 cav · 39 ships · 39 hulks"),
        (
            "turkey",
            "30 inf · 15 mil · 7 cav · 36 feudal infantry · 24 feudal cavalry · 18 ships · 9 hulks",
        ),
        ("holland", "4 inf · 1 cav · 15 ships · 15 hulks"),
        ("syria", "5 inf · 6 cav"),
        ("hanover", "7 inf · 2 cav"),
        ("saxony", "8 inf · 2 cav"),
        ("sweden", "15 inf · 3 cav · 12 ships · 3 hulks"),
        ("venetia", "7 hulks"),
        ("baden", ""),
    ] {
        assert_eq!(troops(&play, nation, ALL, None), expected, "{nation}");
    }
    for (nation, port, hulks) in [
        ("denmark", "copenhagen", "13 hulks"),
        ("malta", "malta", "2 hulks"),
        ("naples", "palermo", "1 hulk"),
        ("portugal", "lisbon", "5 hulks"),
    ] {
        assert_eq!(troops(&play, nation, &[PieceKind::Hulks], Some(port)), hulks);
    }
}

#[test]
fn the_armies_stand_where_the_source_puts_them() {
    let play = begin(&europe(), 1, &[]);
    for (nation, kind, at, expected) in [
        (AUSTRIA, PieceKind::Garrison, "mainz", "14 inf · 1 mil"),
        (AUSTRIA, PieceKind::Corps, "karlsruhe", "14 inf · 3 cav"),
        (AUSTRIA, PieceKind::Corps, "freiburg", "5 guard · 30 inf · 5 cav"),
        (AUSTRIA, PieceKind::Depot, "ulm", "1 mil"),
        (AUSTRIA, PieceKind::Corps, "mantua", "4 inf · 2 mil · 1 cav"),
        (AUSTRIA, PieceKind::Corps, "salzburg", "20 inf · 2 cav"),
        (FRANCE, PieceKind::Corps, "mantua", "21 inf · 2 cav"),
        (FRANCE, PieceKind::Depot, "milan", "3 inf"),
        (FRANCE, PieceKind::Depot, "grenoble", "10 inf"),
        (FRANCE, PieceKind::Corps, "strasbourg", "35 inf · 4 cav"),
        (FRANCE, PieceKind::Corps, "cologne", "34 inf · 4 cav"),
        (FRANCE, PieceKind::Fleet, "toulon", "10 ships"),
        ("great-britain", PieceKind::Garrison, "gibraltar", "4 inf"),
    ] {
        assert_eq!(troops(&play, nation, &[kind], Some(at)), expected, "{nation} at {at}");
    }
    let shown = json::position("europe-1796", &play.0.view(Viewer::Umpire), None);
    let powers = shown["powers"].as_array().unwrap();
    let column =
        |key: &str| powers.iter().map(|power| power[key].to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(
        [column("money"), column("manpower"), column("standing")],
        ["30 30 30 15 15 15 15", "0 0 0 20 0 0 0", "32 29 22 30 27 25 23"]
    );
    assert_eq!(
        column("wars"),
        r#"["austria","great-britain"] ["france"] ["france"] [] [] [] []"#
            .replace(r#""austria","great-britain""#, r#""great-britain","austria""#)
    );
    assert_eq!(column("allies"), r#"[] ["austria"] ["great-britain"] [] [] [] []"#);
}

#[test]
fn every_depot_starts_linked_and_every_army_can_be_fed_until_september() {
    for seed in 0..4 {
        let mut play = begin(&europe(), seed, &[]);
        play.read(|board| {
            for power in board.ids::<Power>() {
                assert_eq!(
                    bivouac::internals::rules::supply::Chains::of(board, power).links.len(),
                    board.owned::<Depot>(power).count()
                );
            }
        });

        while play.question() != Some(Question::Builds) {
            match play.question() {
                Some(Question::Supply) => play.order(&play.waiting()[0], "feed all"),
                _ if play.is_asked(AUSTRIA, Question::Move) && !play.told("depot at Freiburg") => {
                    play.order(AUSTRIA, "depot freiburg").order(AUSTRIA, "depot karlsruhe")
                }
                _ => play.idle(),
            };
        }
        let foraged: Vec<_> =
            play.log(Viewer::Umpire).into_iter().filter(|line| line.contains("foraging")).collect();
        assert_eq!(foraged, [""; 0]);
    }
}

#[test]
fn powers_rearrange_in_the_sources_order_and_only_within_its_limits() {
    let mut play = begin(&europe(), 1, &["free-set-up"]);
    assert_eq!(
        play.refusal(FRANCE, "place napoleon brest"),
        "The set-up does not allow that at Brest"
    );
    assert_eq!(
        play.refusal(FRANCE, "place hoche paris"),
        "The set-up does not allow that at Paris"
    );
    assert_eq!(
        play.refusal(FRANCE, "transfer france-1 france-9 infantry=1"),
        "The set-up does not let those troops change places"
    );
    play.order(FRANCE, "place hoche bordeaux")
        .order(FRANCE, "transfer france-9 france-11 militia=2")
        .order(FRANCE, "pass");

    let britain = "great-britain";
    assert_eq!(
        play.refusal(britain, "place great-britain-garrison-dover london"),
        "London has its garrison already"
    );
    play.order(britain, "place great-britain-garrison-dover york")
        .assert_in("great-britain-garrison-york", "york");
    play.order(britain, "transfer ajaccio gibraltar infantry=1")
        .order(britain, "transfer great-britain-fleet-1 great-britain-fleet-5 ship=9");
    play.order(britain, "raise great-britain iii-corps london")
        .order(britain, "place great-britain-4 dublin")
        .order(britain, "depot dublin");
    assert_eq!(play.money(britain), 30.0);
    assert_eq!(
        troops(&play, britain, ALL, None),
        "1 guard · 20 inf · 15 mil · 4 cav · 110 ships · 30 hulks"
    );
    let order: Vec<_> = (0..4).map(|_| play.idle().waiting().remove(0)).collect();
    assert_eq!(order, ["prussia", "russia", "spain", "turkey"]);
    assert_eq!(play.idle().question(), Some(Question::Diplomacy));
}
