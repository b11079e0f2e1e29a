//! Production, privileges, builds, irregulars and minor corps.

use super::*;

fn join(play: &mut Play, power: &str, heir: &str) {
    play.turn_of(power).order(power, &format!("join {heir}")).order(power, "confirm");
}

#[test]
fn every_port_adds_its_trade_value_while_at_peace_with_britain() {
    let mut play = world().start();
    let made = play.made("portugal");
    assert_eq!((made.base, made.trade, made.output()), (Output(180), 8, Output(194)));
    play.turn_of(BRITAIN).order(BRITAIN, "war portugal");
    assert_eq!(play.made("portugal").percent(), 100);
}

#[test]
fn trade_follows_britain_into_the_regime_that_it_joins() {
    let mut play = world().start();
    join(&mut play, BRITAIN, AUSTRIA);
    assert_eq!((play.made(FRANCE).trade, play.made("portugal").trade), (0, 8));
}

#[test]
fn turkey_starts_at_half_and_has_a_percent_for_each_of_egypts_points_while_at_peace_with_it() {
    let mut play = world().start();
    let (made, egypt) = (play.made("turkey"), play.fact::<Score>("egypt").0);
    assert_eq!((made.productivity, made.tribute, egypt.0), (50, 12, 12));
    play.turn_of("egypt").order("egypt", "war turkey");
    assert_eq!(play.made("turkey").tribute, 0);
}

#[test]
fn tribute_and_piracy_end_on_combining_with_turkey_but_piracy_outlives_another_union() {
    let corsairs = world().fleet("barbary", "algiers", "frigates=7 transports=3").fleet(
        "spain",
        "cadiz",
        "frigates=9",
    );
    assert_eq!(corsairs.start().made("barbary").piracy, 7);
    for (one, other, heir) in [("barbary", "turkey", "turkey"), ("turkey", "barbary", "barbary")] {
        let mut play = corsairs.start();
        join(&mut play, one, other);
        assert_eq!(play.made(heir).piracy, 0);
    }
    for (one, other) in [("egypt", "turkey"), ("turkey", "egypt")] {
        let mut play = corsairs.start();
        join(&mut play, one, other);
        assert_eq!(play.made(other).tribute, 0);
    }
    let mut play = corsairs.start();
    join(&mut play, "barbary", "spain");
    assert_eq!(play.made("spain").piracy, 7);
}

#[test]
fn a_town_of_another_people_gives_half() {
    let mut play = world().start();
    let before = [FRANCE, AUSTRIA].map(|it| play.made(it).base);
    play.rule("owner prague france");
    assert_eq!(
        [FRANCE, AUSTRIA].map(|it| play.made(it).base),
        [before[0] + Output(20), before[1] - Output(40)]
    );
}

#[test]
fn each_regime_builds_its_own_superior_kinds_in_place_of_the_common_ones() {
    let play = world().start();
    let builders = |kind: &str| {
        play.read(|board| {
            let builds =
                |it: &PowerId| economy::kinds_for(board, *it).any(|(_, row)| **row.id == *kind);
            board
                .ids::<Power>()
                .filter(builds)
                .map(|it| board.slug(it).to_owned())
                .collect::<Vec<_>>()
        })
    };
    assert_eq!(builders("superior-infantry"), [FRANCE, BRITAIN]);
    assert_eq!(builders("superior-cavalry"), [FRANCE, "turkey", "egypt"]);
    assert_eq!(builders("superior-ships"), [BRITAIN]);
    let counts = [
        "infantry",
        "heavy-cavalry",
        "ships-of-the-line",
        "militia",
        "guards",
        "mortars",
        "transports",
        "cossacks",
    ];
    assert_eq!(counts.map(|kind| builders(kind).len()), [12, 11, 13, 14, 14, 14, 14, 0]);
}

#[test]
fn troops_are_built_in_a_month_and_ships_in_six_and_both_are_lost_with_their_town() {
    let mut play = world().start();
    assert_says(play.refusal(FRANCE, "build guards 2 vienna"), "not a town that you hold");
    assert_says(play.refusal(FRANCE, "build frigates 1 paris"), "need a port");
    assert_says(play.refusal(FRANCE, "build guards 26 paris"), "costs 2600 production");
    let before = play.fact::<Coffers>(FRANCE).output;
    play.order(FRANCE, "build guards 2 paris")
        .order(FRANCE, "build frigates 1 brest")
        .order(FRANCE, "build militia 5 lyon");
    assert_eq!(play.fact::<Coffers>(FRANCE).output, before - Output(290));
    play.rule("owner lyon austria");
    let months = [["guards", "frigates", "militia"]; 6].map(|kinds| {
        play.turn_of(FRANCE);
        kinds.map(|kind| play.count(FRANCE, kind))
    });
    assert_eq!([months[0], months[4], months[5]], [[2, 0, 0], [2, 0, 0], [2, 1, 0]]);
}

#[test]
fn land_units_are_bought_at_once_with_political_points_while_the_capital_is_held() {
    let mut play = world().start();
    let before = play.fact::<Coffers>(FRANCE).points;
    assert_says(play.refusal(FRANCE, "buy frigates 1"), "cannot be had that way");
    assert_says(play.refusal(FRANCE, "buy guards 20"), "takes 200 PP");
    play.order(FRANCE, "buy guards 2").assert_in("france-1", "paris");
    assert_eq!(play.fact::<Coffers>(FRANCE).points, before - PoliticalPoints(20));
    assert_says(
        play.rule("owner paris prussia").refusal(FRANCE, "buy militia 1"),
        "does not hold its capital",
    );
}

fn hosts(play: &Play) -> [u16; 3] {
    [
        play.count("russia", "cossacks"),
        play.count("turkey", "feudals"),
        play.count("egypt", "feudals"),
    ]
}

#[test]
fn cossacks_and_feudal_levies_come_each_april_and_october_up_to_their_limits() {
    for (month, arrive) in [(3, false), (4, true), (9, false), (10, true), (11, false)] {
        let mut play = world().month(month).unled("russia", "kiev", "cossacks=13").start();
        assert_eq!(
            hosts(play.turn_of("holland")),
            if arrive { [20, 100, 20] } else { [13, 0, 0] },
            "month {month}"
        );
    }
}

#[test]
fn egypt_has_no_levies_of_its_own_once_it_is_combined_with_turkey() {
    let mut play = world().month(9).start();
    join(&mut play, "turkey", "egypt");
    assert_eq!(hosts(play.turn_of(FRANCE).turn_of("holland")), [20, 0, 100]);
}

#[test]
fn partisans_rise_a_band_a_month_only_while_spain_is_at_war_and_occupied() {
    let mut play = world().start();
    assert_eq!(play.order(FRANCE, "war spain").turn_of("spain").count("spain", "partisans"), 0);
    play.rule("owner burgos france");
    let bands = [(); 7].map(|()| play.turn_of("spain").count("spain", "partisans"));
    assert_eq!(bands, [8, 16, 24, 32, 40, 48, 48]);

    let mut at_peace = world().start();
    assert_eq!(
        at_peace.rule("owner burgos france").turn_of("spain").count("spain", "partisans"),
        0
    );
}

#[test]
fn the_minor_corps_are_those_of_the_table() {
    let mut listed = world().start().read(|board| {
        let towns = |it: &Auxiliary| {
            it.towns.iter().map(|at| board.slug(*at)).collect::<Vec<_>>().join("+")
        };
        board.all::<Auxiliary>().map(|(_, it)| towns(it)).collect::<Vec<_>>()
    });
    listed.sort();
    let table = "amsterdam+breda cassel copenhagen dresden dusseldorf frankfurt hanover karlsruhe milan minden munich \
        naples naples stockholm stockholm stockholm stuttgart turin venice warsaw warsaw zurich";
    assert_eq!(listed.join(" "), table);
}

#[test]
fn a_major_power_raises_a_minor_corps_once_it_holds_all_its_towns() {
    let mut play = world().unled(FRANCE, "milan", "infantry=5").start();
    assert_says(
        play.rule("owner amsterdam france").refusal(FRANCE, "raise dutch-corps"),
        "Breda is not a town that you hold",
    );
    play.rule("owner breda france")
        .order(FRANCE, "raise dutch-corps")
        .assert_in("dutch-corps", "amsterdam");
    assert_says(play.refusal(FRANCE, "raise dutch-corps"), "at full strength");
    play.order(FRANCE, "raise lombard-corps");
    assert_says(
        play.refusal(FRANCE, "assign france-1 lombard-corps infantry=1"),
        "its own country’s troops",
    );
    play.rule("strength lombard-corps infantry=2").order(FRANCE, "raise lombard-corps");
    assert_eq!(play.ceh("lombard-corps"), 32);
    assert_says(
        play.turn_of("sweden").refusal("sweden", "raise i-swedish-corps"),
        "Only a major power",
    );
}
