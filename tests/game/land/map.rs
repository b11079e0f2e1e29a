//! The map of Europe.

use std::collections::BTreeSet;

use bivouac::internals::scenario::{atlas_of, redraw};
use geo::{Distance, Euclidean, Point};

use super::*;

#[test]
fn each_sea_zones_fleets_are_drawn_on_its_own_water() {
    use geo::Contains;
    let atlas = bivouac::internals::scenario::atlas_of(&europe().0).unwrap();
    for sea in &atlas.plan.seas {
        let at = geo::Point::from(atlas.geometry.frame.project(sea.stand.unwrap_or(*sea.at)));
        let under = atlas
            .geometry
            .shapes
            .iter()
            .filter(|shape| shape.outlines().any(|outline| outline.contains(&at)));
        assert_eq!(under.map(|shape| &*shape.id).collect::<Vec<_>>(), [&**sea.id]);
    }
}

#[test]
fn the_shipped_geometry_is_what_the_builder_grows_from_the_towns() {
    let built =
        redraw(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/maps/europe").as_ref()).unwrap();
    let (hexes, built) = (built.hexes.unwrap(), built.geometry);
    let cut = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/maps/europe/hexes.ron");
    let cut: bivouac::internals::atlas::Hexes =
        ron::from_str(&std::fs::read_to_string(cut).unwrap()).unwrap();
    assert!(
        hexes.cells == cut.cells && hexes.shores == cut.shores,
        "run `bivouac atlas` for the hexes"
    );
    let shipped = atlas_of(&europe().0).unwrap().geometry;
    let fronts = |geometry: &bivouac::internals::atlas::Geometry| {
        geometry.fronts().map(|it| (it.between.clone(), it.river)).collect::<Vec<_>>()
    };
    assert!(
        fronts(&built) == fronts(&shipped) && built.shores == shipped.shores,
        "run `bivouac atlas assets/maps/europe`"
    );
}

#[test]
fn adding_a_town_redraws_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let neighbours = |more: &str| {
        let towns = r#"(id: "milan", name: "Milan", at: (9.19, 45.46)), (id: "verona", name: "Verona", at: (10.99, 45.44))"#;
        let plan = format!(
            "(frame: (centre: (10.0, 45.4), parallels: (44.0, 47.0), kilometres: (400, 60)), provinces: [{towns}, {more}])"
        );
        std::fs::write(folder.path().join("map.ron"), plan).unwrap();
        redraw(folder.path())
            .unwrap()
            .geometry
            .fronts()
            .map(|it| format!("{}-{}", it.between.0, it.between.1))
            .collect::<Vec<_>>()
    };
    assert_eq!(neighbours(""), ["milan-verona"]);
    assert_eq!(
        neighbours(r#"(id: "brescia", name: "Brescia", at: (10.21, 45.54))"#),
        ["milan-brescia", "verona-brescia"]
    );
}

#[test]
fn every_town_lies_in_its_own_province_or_on_its_shore() {
    let atlas = atlas_of(&europe().0).unwrap();
    for province in &atlas.plan.provinces {
        let at = Point::from(atlas.geometry.frame.project(*province.at));
        let nearest = atlas
            .geometry
            .shape(&province.id)
            .unwrap()
            .outlines()
            .map(|it| Euclidean.distance(&at, &it))
            .fold(f64::MAX, f64::min);
        assert!(nearest < 8.0, "{} is {nearest} km outside", *province.id);
    }
}

#[test]
fn roads_run_both_ways_ports_touch_the_sea_and_the_seas_are_one() {
    begin(&europe(), 1, &[]).read(|board| {
        let is_sea = |id: &ProvinceId| board.the::<Province>(*id).terrain == Terrain::Sea;
        let seas = board.ids::<Province>().filter(is_sea).count();
        assert!(
            (30..=50).contains(&seas)
                && (450..=650).contains(&(board.ids::<Province>().count() - seas))
        );
        for (id, province) in board.all::<Province>() {
            assert!(
                province
                    .neighbours
                    .iter()
                    .all(|to| board.the::<Province>(*to).crossing(id) == province.crossing(*to))
            );
            assert!(!province.port || province.neighbours.iter().any(is_sea), "{}", board.slug(id));
            assert!(
                is_sea(&id) || (province.region.is_some() && province.forage > 0),
                "{}",
                board.slug(id)
            );
        }
        let reached = |from: &str, by_sea: bool| {
            let (mut seen, mut open) =
                (BTreeSet::new(), vec![board.find::<Province>(from).unwrap()]);
            while let Some(at) = open.pop() {
                if is_sea(&at) == by_sea && seen.insert(at) {
                    open.extend(board.the::<Province>(at).neighbours.iter());
                }
            }
            seen
        };
        assert_eq!(reached("gulf-of-lion", true).len(), seas);
        let overland = |to| reached("lisbon", false).contains(&board.find::<Province>(to).unwrap());
        assert_eq!(
            ["moscow", "stockholm", "cairo", "palermo", "fez", "london", "dublin", "malta"]
                .map(overland),
            [true, true, true, true, true, false, false, false]
        );
    });
}

#[test]
fn frontiers_are_those_that_the_set_up_implies() {
    let shown = bivouac::internals::report::json::position(
        "europe-1796",
        &begin(&europe(), 1, &[]).0.view(Viewer::Umpire),
        None,
    );
    for (owner, provinces) in [
        (FRANCE, "ajaccio genoa piacenza ancona leghorn cologne amsterdam milan"),
        (AUSTRIA, "salzburg mainz freiburg corfu venice trent"),
        ("prussia", "wesel minden magdeburg warsaw"),
        ("hanover", "hamburg"),
        ("georgia", "tiflis"),
        ("bavaria", "nuremberg"),
        ("wurttemberg", "ulm"),
        ("great-britain", "gibraltar"),
        ("turkey", "damascus"),
    ] {
        for id in provinces.split(' ') {
            assert_eq!(
                shown["provinces"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap()["owner"],
                owner,
                "{id}"
            );
        }
    }
}
