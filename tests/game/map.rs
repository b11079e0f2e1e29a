//! The map of France, and the builder that draws it.

use std::path::Path;

use bivouac::internals::atlas::Geometry;
use bivouac::internals::model::*;
use bivouac::internals::scenario::{atlas_of, redraw};
use geo::{Area, Contains, Point};

use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenarios/france-1813/map");

fn area(geometry: &Geometry, id: &str) -> f64 {
    geometry.shape(id).unwrap().outlines().map(|outline| outline.unsigned_area()).sum()
}

fn neighbours(draft: &Draft, of: &str) -> Vec<String> {
    draft.start(PRUSSIA, &[]).read(|board| {
        let province = board.the::<Province>(board.find::<Province>(of).unwrap());
        province.neighbours.iter().map(|id| board.slug(*id).into()).collect()
    })
}

#[test]
fn the_shipped_geometry_is_what_the_builder_makes_of_the_plan() {
    let (built, shipped) = (
        redraw(Path::new(FOLDER)).unwrap().geometry,
        atlas_of(&Draft::shipped().0).unwrap().geometry,
    );
    assert!(built.fronts().map(|it| &it.between).eq(shipped.fronts().map(|it| &it.between)));
    for shape in &shipped.shapes {
        // Trigonometry may differ in its last bit from one platform to another.
        assert!(
            (area(&built, &shape.id) / area(&shipped, &shape.id) - 1.0).abs() < 0.001,
            "{}",
            shape.id
        );
    }
}

#[test]
fn the_36_provinces_add_up_to_mainland_france() {
    let atlas = atlas_of(&Draft::shipped().0).unwrap();
    let total: f64 =
        atlas.plan.provinces[..36].iter().map(|province| area(&atlas.geometry, &province.id)).sum();
    // 543,940 square kilometres, less Corsica's 8,680; the cadastre leaves out waters, hence 2%.
    assert!((total / 535_260.0 - 1.0).abs() < 0.02, "{total}");
}

#[test]
fn towns_lie_in_their_historic_provinces() {
    let atlas = atlas_of(&Draft::shipped().0).unwrap();
    for (town, at, province) in [
        ("Reims", (4.03, 49.26), "champagne"),
        ("Sens", (3.28, 48.20), "champagne"),
        ("Auxerre", (3.57, 47.80), "burgundy"),
        ("Soissons", (3.32, 49.38), "ile-de-france"),
        ("Saint-Quentin", (3.29, 49.85), "picardy"),
        ("Nantes", (-1.55, 47.22), "brittany"),
        ("Le Puy", (3.88, 45.04), "languedoc"),
        ("Belfort", (6.86, 47.64), "alsace"),
        ("Tarbes", (0.08, 43.23), "gascony"),
    ] {
        let at = Point::from(atlas.geometry.frame.project(at));
        let holding = atlas
            .geometry
            .shapes
            .iter()
            .filter(|shape| shape.outlines().any(|outline| outline.contains(&at)));
        assert_eq!(holding.map(|shape| &shape.id).collect::<Vec<_>>(), [province], "{town}");
    }
}

#[test]
fn neighbours_are_those_that_share_a_border_unless_the_plan_says_otherwise() {
    assert_eq!(neighbours(&Draft::shipped(), "brittany"), ["normandy", "maine", "anjou", "poitou"]);
    assert_eq!(
        neighbours(&Draft::shipped(), "alsace"),
        ["lorraine", "franche-comte", "rhineland", "swabia", "switzerland"]
    );
    let changes =
        r#"links: [("navarre", "brittany")], barriers: [("brittany", "maine")], captions: ["#;
    let edited = Draft::shipped().edit("map/map.ron", "captions: [", changes);
    assert_eq!(neighbours(&edited, "brittany"), ["normandy", "anjou", "poitou", "navarre"]);
}

#[test]
fn an_unknown_area_is_placed_in_the_plan() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("map.ron"),
        Draft::shipped().text("map/map.ron").replace("DE-BW", "DE-BV"),
    )
    .unwrap();
    let faults = redraw(folder.path()).err().unwrap();
    assert!(
        faults.0[0].cause.starts_with("there is no region \"DE-BV\"")
            && faults.0[0].quote.0.contains("DE-BV")
    );
}

#[test]
fn an_inland_map_is_land_right_into_its_corners() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenarios/four-seasons/map");
    let built = redraw(Path::new(folder)).unwrap().geometry;
    let (x, y) = built.frame.half_size();
    // The North Sea has the fourth corner.
    for (east, north) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)] {
        let corner = Point::new(east * (x - 2.0), north * (y - 2.0));
        assert!(
            built.shape("beyond").unwrap().outlines().any(|it| it.contains(&corner)),
            "{corner:?}"
        );
    }
}
