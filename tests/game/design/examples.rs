//! The rules of the two examples, which are written in RON alone.

use bivouac::internals::model::*;

use super::shipped;
use crate::land::begin;
use crate::support::{Draft, Play};

/// Each side has only these corps, as a kind and a place, and its own headquarters at its first home.
pub fn staged(id: &str, corps: [&str; 2]) -> Draft {
    let sides = match id {
        "danube-1809" => [("france", "donauworth"), ("austria", "passau")],
        _ => [("sweden", "stockholm"), ("russia", "st-petersburg")],
    };
    let army = |side: usize| {
        let ((power, home), words) =
            (sides[side], corps[side].split_whitespace().collect::<Vec<_>>());
        let corps: String =
            words.chunks(2).map(|it| format!("({:?}, {:?}),", it[0], it[1])).collect();
        format!("(power: {power:?}, homes: [{home:?}], at: {home:?}, corps: [{corps}])")
    };
    shipped(id).put("forces.ron", format!("(armies: [{}, {}])", army(0), army(1)))
}

/// In which every day has one weather.
pub fn danube(weather: &str, corps: [&str; 2]) -> Play {
    let draft = staged("danube-1809", corps);
    let is_day =
        |play: &Play| play.read(|it| **it.global::<Sky>().0.as_ref().unwrap().name == *weather);
    (1..).map(|seed| begin(&draft, seed, &["no-table-battles"])).find(is_day).unwrap()
}

fn finland(corps: [&str; 2]) -> Play {
    begin(&staged("finland-1808", corps), 1, &["no-table-battles"])
}

impl Play {
    /// Gives each order for the power of the corps that it names, and seals all with these dice to come.
    #[track_caller]
    pub fn day(&mut self, orders: &[&str], dice: &[u16]) -> &mut Self {
        for order in orders {
            self.order(order.split([' ', '-']).nth(1).unwrap(), order);
        }
        self.dice(dice).seal()
    }

    pub fn gauge(&self, id: &str, of: &str) -> i16 {
        self.read(|board| {
            let gauge = board.global::<Gauges>().0.iter().find(|it| **it.id == *id).unwrap();
            let power = board.find::<Power>(of).map(Id::from);
            board.reading(gauge, power.or(board.find::<Name>(of)).unwrap()).unwrap()
        })
    }
}

#[test]
fn each_kind_of_command_has_its_pace_and_one_road_more_by_forcing() {
    let road = ["donauworth", "neuburg", "ingolstadt", "abensberg", "regensburg"];
    for (kind, pace) in [("park", 1), ("infantry", 2), ("cavalry", 3)] {
        for (steps, fatigue) in [(pace, 0), (pace + 1, 2)] {
            let mut play = danube("Fair", [&format!("{kind} donauworth"), ""]);
            let order = |to| format!("move france-i-corps {to}");
            let beyond = ["", "abensberg", "regensburg", "schwandorf"][pace];
            assert!(play.choices("france").contains(&order(road[pace + 1])));
            assert!(!play.choices("france").contains(&order(beyond)));
            play.day(&[&order(road[steps])], &[1, 1, 1]).assert_in("france-i-corps", road[steps]);
            // Beyond two roads from its depot it is hungry too.
            assert_eq!(
                play.gauge("fatigue", "france-i-corps"),
                fatigue + i16::from(steps > 2),
                "{kind}"
            );
        }
    }
}

#[test]
fn the_roll_to_halt_depends_on_nation_and_weather() {
    for (weather, french) in [("Fair", 5), ("Rain", 4), ("Storm", 3)] {
        for (corps, most, [halt, end]) in [
            ("france-i-corps", french, ["neuburg", "ingolstadt"]),
            ("austria-i-corps", french - 1, ["vilshofen", "straubing"]),
        ] {
            for (die, at) in [(most, end), (most + 1, halt)] {
                let mut play = danube(weather, ["infantry donauworth", "infantry passau"]);
                play.day(&[&format!("move {corps} {end}")], &[die]).assert_in(corps, at);
                assert_eq!(play.told("I Corps halts at"), at == halt);
            }
        }
    }
}

#[test]
fn a_march_ends_where_it_meets_the_enemy() {
    let mut play = danube("Fair", ["cavalry donauworth", "infantry neuburg"]);
    play.day(&["move france-i-corps ingolstadt", "hold austria-i-corps"], &[1]);
    assert_eq!(
        play.read(|board| board.slug(play.combats()[0].block_battle.province).to_owned()),
        "neuburg"
    );
    assert_eq!(*play.combats()[0].block_battle.weather.name, "Fair".into());
}

#[test]
fn hunger_tires_a_corps_and_rest_in_supply_mends_it() {
    let mut play = danube("Fair", ["infantry abensberg", ""]);
    let mut after = |order| play.day(&[order], &[1]).gauge("fatigue", "france-i-corps");
    let hold = "hold france-i-corps";
    assert_eq!(
        [hold, hold, hold, "move france-i-corps ingolstadt", hold, hold].map(&mut after),
        [1, 2, 3, 3, 1, 0]
    );
}

#[test]
fn an_enemy_on_the_road_cuts_the_supply() {
    for (enemy, fatigue) in [("infantry aichach", 0), ("infantry neuburg", 1)] {
        let mut play = danube("Fair", ["infantry ingolstadt", enemy]);
        assert_eq!(play.day(&[], &[]).gauge("fatigue", "france-i-corps"), fatigue);
    }
}

#[test]
fn fatigue_counts_in_the_next_battle_and_goes_with_blocks_that_change_corps() {
    let mut play = danube("Fair", ["infantry donauworth", "infantry regensburg"]);
    play.day(&["move france-i-corps abensberg"], &[1, 1]);
    play.order("france", "assign france-i-corps new infantry=2");
    assert_eq!(play.gauge("fatigue", "france-ii-corps"), 3);
    play.day(&["move france-i-corps regensburg", "hold austria-i-corps"], &[]);
    let fought = play
        .news(Viewer::Public)
        .into_iter()
        .find(|it| matches!(it.what, Happening::Blocks(BlockNews::Fought(_))));
    let tired = |roll: &Roll| {
        roll.modifiers.iter().find(|it| it.why == Why::Named("fatigue".into())).map(|it| it.by)
    };
    // The French have 4, and the Austrians, three roads from Passau for two days, have 2.
    assert_eq!(
        fought.unwrap().rolls[..2].iter().map(tired).collect::<Vec<_>>(),
        [Some(-2), Some(-1)]
    );
}

#[test]
fn orders_stay_secret_until_all_are_sealed() {
    let mut play = finland(["division abo", "division viborg"]);
    play.order("sweden", "move sweden-i-corps helsingfors").order("sweden", "pass");
    assert!(play.view("russia").board().get::<Dispositions>(play.seat("sweden")).is_none());
    play.assert_in("sweden-i-corps", "abo");
    play.order("russia", "pass").assert_in("sweden-i-corps", "helsingfors");
}

#[test]
fn a_forager_rolls_within_the_forage_and_eats_the_country_bare() {
    // Alavo has forage 2, so a 4 is enough at first, and then a 3.
    let mut play = finland(["division alavo", ""]);
    let mut after =
        |die| (play.day(&[], &[die]).blocks("sweden-i-corps"), play.gauge("waste", "alavo"));
    assert_eq!(after(4), ("3 infantry, 1 jäger and 1 artillery".into(), 1));
    assert_eq!(after(4), ("2 infantry, 1 jäger and 1 artillery".into(), 2));
    assert!(play.told("I Corps finds too little to eat at Alavo"));
    assert_eq!(play.day(&["move sweden-i-corps vasa"], &[1]).gauge("waste", "alavo"), 1);
}

#[test]
fn an_army_crosses_only_a_sea_that_its_fleet_holds() {
    for (fleet, can) in [("aland-sea", true), ("gulf-of-bothnia", false)] {
        let mut play = finland([&format!("division stockholm fleet {fleet}"), ""]);
        play.day(&["move sweden-i-corps abo"], &[1])
            .assert_in("sweden-i-corps", if can { "abo" } else { "stockholm" });
    }
    let mut play = finland(["division stockholm fleet aland-sea fleet gulf-of-finland", ""]);
    let choices = play.choices("sweden");
    for (order, can) in [
        ("i-corps helsingfors", true),
        ("i-corps aland-sea", false),
        ("i-fleet abo", false),
        ("i-fleet gulf-of-bothnia", true),
    ] {
        assert_eq!(choices.contains(&format!("move sweden-{order}")), can, "{order}");
    }
    assert!(play.day(&[], &[]).read(|board| board.ids::<Owner>().all(|at| !board.is_sea(at))));
}

#[test]
fn fleets_fight_and_the_beaten_one_falls_back_by_sea() {
    let mut play = finland(["fleet aland-sea", "fleet gulf-of-finland"]);
    play.day(&["hold sweden-i-fleet", "move russia-i-fleet aland-sea"], &[6, 6, 1]);
    play.assert_in("russia-i-fleet", "aland-sea");
    play.assert_in("sweden-i-fleet", "gulf-of-bothnia");
    assert_eq!([play.gauge("will", "russia"), play.gauge("will", "sweden")], [9, 8]);
}

#[test]
fn will_falls_by_the_worth_of_each_town_lost_and_at_nothing_the_war_is_lost() {
    let mut play = finland(["", "division fredrikshamn"]);
    let mut after =
        |to| play.day(&[&format!("move russia-i-corps {to}")], &[1]).gauge("will", "sweden");
    assert_eq!(
        ["helsingfors", "abo", "tavastehus", "alavo", "vasa"].map(&mut after),
        [6, 4, 3, 3, 1]
    );
    assert!(
        play.told("The loss of Helsingfors shakes the will of Sweden")
            && !play.read(|it| it.is_over())
    );
    play.day(&["move russia-i-corps bjorneborg"], &[1]);
    assert!(
        play.read(|it| matches!(it.global(), Outcome::Won(side, _) if it.slug(*side) == "russia"))
    );
}

#[test]
fn supply_takes_a_longer_way_round_an_enemy() {
    let far = staged("danube-1809", ["infantry ingolstadt", "infantry neuburg"]).edit(
        "scenario.ron",
        "Not(Supplied(2))",
        "Not(Supplied(4))",
    );
    assert_eq!(begin(&far, 1, &[]).day(&[], &[]).gauge("fatigue", "france-i-corps"), 0);
}

#[test]
fn ships_under_a_headquarters_are_shown_as_a_fleet() {
    let shown = crate::shell::Shell::playing("finland-1808", "").show("");
    let at_sea =
        shown["pieces"].as_array().unwrap().iter().filter(|it| it["troops"]["ship"].is_u64());
    assert_eq!(at_sea.map(|it| &it["kind"]).collect::<Vec<_>>(), ["fleet"; 3]);
}
