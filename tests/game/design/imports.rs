//! Maps from files as designers find them. Nothing may be dropped, merged or moved unsaid.

use bivouac::internals::atlas::build::MapBuilder;
use bivouac::internals::atlas::{Backdrop, MapPlan};
use bivouac::internals::model::dialect;
use bivouac::internals::scenario::geo_file;
use bivouac::internals::scenario::survey::{ListedTown, MapImport, NewMap, PolygonChoices};
use serde_json::{Value, json};

use super::empty;
use super::maps::{provinces, refused};
use crate::shell::{Shell, named};

fn with_case(name: &str) -> Shell {
    let shell = empty();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/design/cases");
    shell.write(name, std::fs::read(format!("{folder}/{name}")).unwrap());
    shell
}

fn names(provinces: &Value) -> Vec<&str> {
    provinces.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

fn square(properties: Value, [west, south]: [f64; 2], side: f64) -> Value {
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
    let ring = corners.map(|(x, y)| [west + x * side, south + y * side]);
    json!({ "type": "Feature", "properties": properties, "geometry": { "type": "Polygon", "coordinates": [ring] } })
}

fn import(features: Vec<Value>, choices: &PolygonChoices) -> MapImport {
    let file = json!({ "type": "FeatureCollection", "features": features });
    MapImport::of_geojson(file.to_string().as_bytes(), choices).unwrap()
}

fn said(map: &NewMap) -> Vec<String> {
    map.notes.iter().map(ToString::to_string).collect()
}

fn towns(names: &[&str]) -> Result<MapImport, String> {
    let listed = |(row, name): (usize, &&str)| ListedTown { row, name: (*name).into(), at: None };
    MapImport::of_towns((1..).zip(names).map(listed).collect(), None).map_err(|it| it.to_string())
}

#[test]
fn coordinates_under_headings_with_units_are_used() {
    let all = provinces(&with_case("15-towns-headers.csv"), "mine", "--towns 15-towns-headers.csv");
    assert_eq!([&named(&all, "halle")["lon"], &named(&all, "halle")["lat"]], [4.23, 50.73]);
}

#[test]
fn the_property_that_tells_features_apart_names_them_and_another_can_be_chosen() {
    let shell = with_case("16-level-3.geojson");
    let all = provinces(&shell, "mine", "--geojson 16-level-3.geojson");
    assert_eq!(names(&all), ["Aue", "Berg", "Dorf", "Eck"]);
    assert_eq!(
        shell.ok("init never --geojson 16-level-3.geojson --name-from name_2 --preview"),
        "2 provinces: West and East.\n\
        Provinces are named by the property \"NAME_2\". The file also has \"NAME_3\".\n\
        Merged: 2 features are called \"West\", and make one province.\n\
        Merged: 2 features are called \"East\", and make one province.\n\
        Nothing was written.\n"
    );
    let apart = shell
        .ok("init never --geojson 16-level-3.geojson --name-from name_2 --keep-apart --preview");
    assert!(apart.starts_with("4 provinces: West, West 2, East and East 2."), "{apart}");
    assert!(apart.contains("Kept apart: \"West\" (feature 2) is called \"West 2\"."), "{apart}");
    assert!(!shell.path("never").exists());
    refused(&shell, "--geojson 16-level-3.geojson --name-from id", "(it has: NAME_2, NAME_3)");
}

#[test]
fn a_name_is_found_under_any_property_and_never_in_a_code() {
    let shell = with_case("17-name-key.geojson");
    let said = shell.ok("init mine --geojson 17-name-key.geojson --preview");
    assert!(said.starts_with("3 provinces: Alto, Medio and Basso."), "{said}");
    for (name, code) in [("JPT_NAZWA_", "JPT_KOD_JE"), ("LAD13NM", "LAD13CD"), ("comune", "iso")] {
        let feature = |(place, text): (u8, &str)| {
            let properties = json!({ "id": place, code: format!("W0600000{place}"), "kind": "County", name: text });
            square(properties, [f64::from(place), 45.0], 1.0)
        };
        let features = [(1, "Gwynedd"), (2, "Powys"), (3, "Conwy")].map(feature).into();
        assert_eq!(import(features, &PolygonChoices::default()).name_properties[0], name);
    }
}

#[test]
fn a_tiny_province_is_kept_and_said_to_be_drawn_larger() {
    let shell = with_case("18-tiny.geojson");
    let said = shell.ok("init mine --geojson 18-tiny.geojson");
    assert!(said.contains("\"Free City\" is drawn as a spot"), "{said}");
    shell.ok("new mine --out game.bivouac");
    assert_eq!(named(&shell.show("")["provinces"], "free-city")["neighbours"], json!(["west"]));
}

#[test]
fn tiny_provinces_that_are_close_together_do_not_hide_each_other() {
    let ward = |n: u8| {
        square(json!({ "name": format!("Ward {n}") }), [-73.5 + f64::from(n) * 0.02, 45.5], 0.004)
    };
    let mut features = vec![square(json!({ "name": "Island" }), [-73.7, 45.4], 0.4)];
    features.extend((0..4).map(ward));
    let map = import(features, &PolygonChoices::default()).draw().unwrap();
    assert_eq!(map.places.len(), 5, "{:?}", said(&map));
}

#[test]
fn a_map_may_lie_south_of_the_equator_or_across_longitude_180() {
    let all = provinces(&with_case("19-south.geojson"), "mine", "--geojson 19-south.geojson");
    assert_eq!(named(&all, "oeste")["neighbours"], json!(["este"]));
    assert_eq!([&named(&all, "este")["lon"], &named(&all, "este")["lat"]], [-58.5, -34.5]);
    for wests in [[-181.0, -180.0], [179.0, -180.0]] {
        let features = [("Attu", wests[0]), ("Adak", wests[1])];
        let features =
            features.map(|(name, west)| square(json!({ "name": name }), [west, 52.0], 1.0));
        let map = import(features.into(), &PolygonChoices::default()).draw().unwrap();
        assert!((map.places[1].at.0 - map.places[0].at.0 - 67.7).abs() < 1.0);
        assert!(map.atlas.plan.straits.is_empty());
    }
}

#[test]
fn a_short_border_makes_neighbours_and_a_corner_does_not() {
    let shell = with_case("20-short-border.geojson");
    let all = provinces(&shell, "mine", "--geojson 20-short-border.geojson");
    assert_eq!(named(&all, "west")["neighbours"], json!(["east", "north"]));
    assert!(!shell.read("mine/map/map.ron").contains("straits"));

    let corners =
        [("A", [-60.0, 0.0]), ("B", [-59.5, 0.0]), ("C", [-60.0, 0.5]), ("D", [-59.5, 0.5])];
    let features = corners.map(|(name, at)| square(json!({ "name": name }), at, 0.5));
    let map = import(features.into(), &PolygonChoices::default()).draw().unwrap();
    assert_eq!((map.atlas.geometry.fronts().count(), map.atlas.plan.links.len()), (4, 0));
}

#[test]
fn each_feature_that_makes_no_province_is_named() {
    let other = |name: &str, geometry: Value| json!({ "type": "Feature", "properties": { "name": name }, "geometry": geometry });
    let features = vec![
        square(json!({ "name": "West" }), [-60.0, -35.0], 0.5),
        other("Gone", json!({ "type": "Polygon", "coordinates": [] })),
        other("Void", json!(null)),
        other("Plate", json!({ "type": "LineString", "coordinates": [[-60, -35], [-59, -35]] })),
        other("Buoy", json!({ "type": "Point", "coordinates": [-50, -35] })),
        square(json!({}), [-59.5, -35.0], 0.5),
        square(json!({ "name": "Far" }), [100.0, 10.0], 0.5),
    ];
    let choices =
        PolygonChoices { bounds: "-61,-36,-59.2,-34".parse().ok(), ..PolygonChoices::default() };
    assert_eq!(
        said(&import(features, &choices).draw().unwrap()),
        [
            "Provinces are named by the property \"name\".",
            "Numbered: 1 province has no name.",
            "Left out: \"Gone\" (feature 2), as it encloses nothing.",
            "Left out: \"Void\" (feature 3), as it encloses nothing.",
            "Left out: \"Plate\" (feature 4), as it is a line, not an area.",
            "Cut: \"Province 6\" runs on beyond the box.",
            "Left out: \"Far\" (feature 7), as it is outside the box.",
            "Left out: \"Buoy\" (feature 5), as it is a point that is no province's town.",
            "All that the polygons leave out is sea.",
        ]
    );
}

#[test]
fn towns_are_known_by_their_english_names_and_an_ambiguous_one_lists_its_candidates() {
    assert!(towns(&["Cologne", "Hanover", "Seville"]).is_ok());
    let refusal = towns(&["Paris", "Brest"]).err().unwrap();
    assert!(
        refusal.contains("Brest in France (lon -4.49") && refusal.contains("in Belarus"),
        "{refusal}"
    );
    let refusal = towns(&["Paris", "Colognia Agrippina"]).err().unwrap();
    assert!(!refusal.contains("did you mean"), "{refusal}");
}

#[test]
fn towns_on_another_continent_get_its_coast_and_roads_that_keep_to_land() {
    let mut import = towns(&[
        "Buenos Aires",
        "Montevideo",
        "La Plata",
        "Colonia del Sacramento",
        "Gualeguaychú",
    ])
    .unwrap();
    import.has_roads = true;
    let map = import.draw().unwrap();
    assert_eq!(map.atlas.plan.backdrop, Backdrop::World);
    assert!(said(&map)[1].starts_with("Looked up: \"Montevideo\" is Montevideo in Uruguay"));
    let roads: Vec<_> = map.atlas.plan.roads.iter().map(|(a, b)| [&***a, &***b]).collect();
    assert!(
        roads.contains(&["buenos-aires", "la-plata"])
            && !roads.contains(&["montevideo", "la-plata"]),
        "{roads:?}"
    );
}

#[test]
fn every_continent_has_land_under_its_towns() {
    use geo::{Contains, Point, Polygon};
    let land: Vec<Polygon> = bivouac::internals::atlas::build::world(geo_file, "land");
    let is_ashore = |at: (f64, f64)| land.iter().any(|patch| patch.contains(&Point::from(at)));
    let inland =
        [(2.3, 48.9), (77.2, 28.6), (32.5, 15.6), (-99.1, 19.4), (-64.2, -31.4), (149.1, -35.3)];
    assert!(inland.into_iter().all(is_ashore));
    assert!(!is_ashore((51.0, 41.5)), "the Caspian");
}

#[test]
fn a_photograph_is_turned_upright_and_its_tags_reach_no_save_or_export() {
    use image::ImageEncoder;
    let shell = empty();
    image::RgbImage::new(60, 40).save(shell.path("scan.png")).unwrap();
    shell.ok("init mine --picture scan.png");
    // One tag, which says to turn it a quarter, and then what a camera might add.
    let tags =
        b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0GPS 51.5 N".to_vec();
    let mut photograph = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut photograph);
    encoder.set_exif_metadata(tags).unwrap();
    encoder.write_image(&[128; 40 * 60], 40, 60, image::ExtendedColorType::L8).unwrap();
    shell.write("mine/map/relief.jpg", &photograph);

    let origin = bivouac::internals::scenario::Origin::File(shell.path("mine/scenario.ron"));
    let files = bivouac::internals::scenario::Scenario::load(&origin).unwrap().files;
    let kept = &files["map/relief.jpg"];
    let picture = image::load_from_memory(kept).unwrap();
    assert_eq!((picture.width(), picture.height()), (60, 40));
    assert!(!kept.windows(3).any(|it| it == b"GPS"));
    assert_eq!(std::fs::read(shell.path("mine/map/relief.jpg")).unwrap(), photograph);
}

#[test]
fn a_map_that_is_drawn_again_after_a_town_moves_is_the_same_as_one_drawn_afresh() {
    let plan = |towns: &[(f64, f64)]| -> MapPlan {
        let entry = |(number, at)| format!("(id: \"t{number}\", name: \"T\", at: {at:?}),");
        let entries: String = towns.iter().enumerate().map(entry).collect();
        let frame = "(centre: (9.0, 44.5), parallels: (44.0, 45.0), kilometres: (130, 100))";
        let seas = "[(id: \"gulf\", name: \"Gulf\", at: (8.9, 44.2))]";
        dialect()
            .from_str(&format!("(frame: {frame}, provinces: [{entries}], seas: {seas})"))
            .unwrap()
    };
    let mut towns = vec![
        (8.4, 44.35),
        (8.9, 44.42),
        (9.4, 44.35),
        (8.4, 44.8),
        (8.8, 44.7),
        (9.2, 44.85),
        (9.6, 44.7),
    ];
    let mut builder = MapBuilder::default();
    builder.build(&plan(&towns), geo_file).unwrap();
    // A step, a leap into another's land, and a move out to sea.
    for (town, to) in [(4, (8.85, 44.68)), (0, (9.65, 44.85)), (2, (9.0, 44.15))] {
        towns[town] = to;
        let [again, afresh] = [&mut builder, &mut MapBuilder::default()]
            .map(|it| it.build(&plan(&towns), geo_file).unwrap());
        assert!(again.geometry == afresh.geometry, "{to:?}");
    }
}
