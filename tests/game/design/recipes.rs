//! Whole new campaigns, from the choices that "New campaign" offers.

use bivouac::internals::ai::Table;
use bivouac::internals::model::*;
use bivouac::internals::report::umpire::{Spreadsheet, new_armies};
use bivouac::internals::scenario::draft::LinkKind;
use bivouac::internals::scenario::recipe::{Counting, Moving, NewPower, POWER_COLOURS, Recipe};
use bivouac::internals::scenario::survey::{MapImport, NewMap};
use bivouac::internals::scenario::{Origin, Scenario, Settings, atlas_of};

use super::editing::Desk;

fn three_powers(map: &NewMap) -> Recipe {
    let names = ["Saxony", "Côte \"Ouest\"", "Hesse"];
    let powers = names.iter().zip(POWER_COLOURS).zip(map.far_apart(&[], 3));
    let powers =
        powers.map(|((name, colour), home)| NewPower { name: (*name).into(), colour, home });
    Recipe { powers: powers.collect(), ..Recipe::default() }
}

pub fn on_squares(counting: Counting) -> Desk {
    let map = NewMap::of_squares(6, 5, 10).unwrap();
    Desk::of(|folder| {
        Recipe { counting, market_towns: 0, ..three_powers(&map) }.files(&map, folder)
    })
}

fn saxony(has_roads: bool) -> NewMap {
    let towns = "Leipzig\nDresden\nChemnitz\nTorgau\nMeissen\nAltenburg\nFreiberg\nRiesa\nZwickau";
    let towns =
        bivouac::internals::report::umpire::places::read(&Spreadsheet::of_text(towns)).unwrap();
    let mut import = MapImport::of_towns(towns, None).unwrap();
    import.has_roads = has_roads;
    import.draw().unwrap()
}

/// Whether anyone falls in a whole game among generals.
fn sheds_blood(scenario: &Scenario, seed: u64) -> bool {
    let mut game = scenario.start(seed, &Settings::new()).unwrap();
    Table::default().play_on(&mut game, seed, None, |_| {}).unwrap();
    let play = crate::support::Play(game);
    assert!(play.waiting().is_empty());
    play.read(|board| board.all::<Fallen>().any(|(_, fallen)| fallen.0 > 0))
}

#[test]
fn every_set_of_choices_makes_a_campaign_in_which_the_computer_fights_to_an_end() {
    let map = saxony(true);
    for counting in [Counting::NamedUnits, Counting::Blocks] {
        for moving in [Moving::WrittenOrders, Moving::Cards, Moving::InTurn] {
            for [has_fog, has_supply, has_hex_battles] in
                [[false; 3], [true, false, true], [false, true, false], [true; 3]]
            {
                let recipe = Recipe {
                    counting,
                    moving,
                    has_fog,
                    has_supply,
                    has_hex_battles,
                    ..three_powers(&map)
                };
                let files = recipe.files(&map, "mine".as_ref()).unwrap();
                let scenario = Scenario::check(&Origin::File("mine/scenario.ron".into()), files);
                let scenario = scenario.unwrap_or_else(|faults| panic!("{recipe:?}\n{faults}"));
                assert!(scenario.remarks.is_empty(), "{:?}", scenario.remarks);
                let fights = (1..=3).filter(|seed| sheds_blood(&scenario, *seed));
                assert!(fights.count() > 0, "{recipe:?}");
            }
        }
    }
}

#[test]
fn a_new_grid_has_towns_between_its_sides_that_are_fought_over() {
    let map = NewMap::of_squares(9, 7, 10).unwrap();
    for counting in [Counting::NamedUnits, Counting::Blocks] {
        let mut recipe = Recipe { counting, ..three_powers(&map) };
        recipe.powers.pop();
        let files = recipe.files(&map, "mine".as_ref()).unwrap();
        let scenario = Scenario::check(&Origin::File("mine/scenario.ron".into()), files).unwrap();
        let bloody = (1..=6).filter(|seed| sheds_blood(&scenario, *seed)).count();
        assert!(bloody >= 4, "{counting:?}: {bloody}");
    }
}

#[test]
fn a_road_is_laid_on_a_map_of_borders_and_takes_none_of_them_away() {
    let map = saxony(false);
    let mut desk = Desk::of(|folder| three_powers(&map).files(&map, folder));
    assert_eq!(desk.crossing("leipzig", "dresden"), None);
    desk.change(|edit| edit.link("dresden", "freiberg", LinkKind::Road));
    desk.change(|edit| edit.link("leipzig", "dresden", LinkKind::Road));
    assert_eq!(atlas_of(desk.draft.look().files()).unwrap().roads().len(), 2);
    for (one, other) in [("leipzig", "dresden"), ("dresden", "freiberg"), ("chemnitz", "zwickau")] {
        assert!(desk.crossing(one, other).is_some(), "{one} {other}");
    }
    desk.change(|edit| edit.unlink("dresden", "leipzig", LinkKind::Road));
    assert_eq!(desk.crossing("leipzig", "dresden"), None);
    assert!(desk.change(|edit| edit.propose_roads()) >= 7);
    assert!(
        desk.draft.look().plan().unwrap().is_of_nodes()
            && desk.crossing("chemnitz", "zwickau").is_some()
    );
}

#[test]
fn a_grid_is_given_hills_a_town_a_road_and_a_river() {
    let mut desk = on_squares(Counting::Blocks);
    let plan = desk.draft.look().plan().unwrap();
    let middle_of = |square| plan.frame.unproject(plan.squares.as_ref().unwrap().centre(square));
    desk.change(|edit| edit.paint_terrain("c2", Terrain::Mountain));
    desk.change(|edit| edit.link("b3", "d4", LinkKind::Road));
    desk.change(|edit| edit.link("c1", "c2", LinkKind::River));
    desk.change(|edit| edit.claim("b3", Some(Some("hesse")), Some(2)));
    let town = desk.change(|edit| edit.add_province("Mill", middle_of((1, 2)), &Vec::new()));
    assert_eq!(desk.claim(&town), ("hesse".into(), 2));
    assert_eq!(desk.crossing("c2", "d2"), Some(Crossing::River));
    let atlas = atlas_of(desk.draft.look().files()).unwrap();
    assert_eq!(atlas.roads().len(), 3);
    assert!(
        atlas
            .plan
            .provinces
            .iter()
            .all(|it| (it.terrain == Terrain::Mountain) == (&**it.id == "c2"))
    );

    desk.change(|edit| edit.shift(&edit.province(&town)?, middle_of((2, 2))));
    assert_eq!((desk.claim(&town).1, desk.crossing("b3", "mill")), (2, Some(Crossing::Land)));
    desk.change(|edit| edit.unlink("b3", "d3", LinkKind::Road));
    desk.change(|edit| edit.remove_province(&town));
    assert!(atlas_of(desk.draft.look().files()).unwrap().roads().is_empty());
    assert_eq!(desk.claim("c3").1, 2);
}

#[test]
fn armies_are_read_from_a_spreadsheet_as_people_lay_one_out() {
    let plain = "side,command,commander,place,unit,type,figures,grade\n\
        Saxony,Right Wing,Zezschwitz,b2,Guards,Infantry,12,Guard\n\
        Saxony,Right Wing,Zezschwitz,b2,Flying Battery,Artillery,3,\n\
        Saxony,Vanguard,,Capital of Saxony,Hussars,Cavalry,8,veteran\n";
    let laid_out = "The Saxon army;;;;;;;\n\nPower;Corps;General;Town;Regiment;Arm;Strength;Morale\n\
        SAXONY;Right Wing;Zezschwitz;B2;;;;\n;;;;Guards;inf;12;guard\n;;;;Flying Battery;Horse artillery;3;\n\
        ;;;;Total;;15;\nsaxony;Vanguard;Saxony;capital of saxony;Hussars;Cav.;8;Veteran\n";
    let written = [plain, laid_out].map(|text| {
        let mut desk = on_squares(Counting::NamedUnits);
        let commands = new_armies::read(&Spreadsheet::of_text(text)).unwrap();
        assert_eq!(desk.change(|edit| edit.muster(&commands)), 3);
        let view = desk.view();
        let board = view.board();
        assert_eq!(board.owned::<Corps>(board.find::<Power>("saxony").unwrap()).count(), 2);
        assert_eq!(
            board.slug(board.place(board.find::<Corps>("zezschwitz").unwrap()).unwrap()),
            "b2"
        );
        desk.read("forces.ron")
    });
    assert_eq!(written[0], written[1]);
    assert!(written[0].contains(
        r#"(name: "Flying Battery", arm: Artillery, figures: 3, grade: "line", ace: 10),"#
    ));

    let mut desk = on_squares(Counting::NamedUnits);
    let before = desk.read("forces.ron");
    let commands =
        new_armies::read(&Spreadsheet::of_text(&plain.replace("veteran", "vetran"))).unwrap();
    let refusal = desk.draft.change(|edit| edit.muster(&commands)).unwrap_err().to_string();
    assert_eq!(refusal, "row 4: there is no grade \"vetran\"; did you mean \"Veteran\"?");
    assert_eq!(desk.read("forces.ron"), before);
}
