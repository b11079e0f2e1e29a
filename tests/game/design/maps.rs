//! Maps from a list of towns, from GeoJSON, from a picture and on hexes, each ready to play.

use serde_json::{Value, json};

use super::empty;
use crate::shell::{Shell, named};

/// Makes a scenario, has the computer play it out, and returns its provinces.
#[track_caller]
pub fn provinces(shell: &Shell, folder: &str, flags: &str) -> Value {
    shell.ok(&format!("init {folder} {flags}"));
    shell.ok(&format!("simulate {folder} --record game.bivouac --force"));
    let mut end = shell.show("");
    assert!(!end["outcome"].is_null());
    end["provinces"].take()
}

#[track_caller]
pub fn refused(shell: &Shell, flags: &str, cause: &str) {
    let (status, _, error) = shell.run(&format!("init never {flags}"));
    assert!(status == 1 && error.contains(cause) && !shell.path("never").exists(), "{error}");
}

#[test]
fn towns_are_found_by_name_within_a_box_and_their_provinces_are_grown() {
    let shell = empty();
    shell.write("towns.txt", "Vienna\n\npressburg\nSankt Pölten\n");
    let all = provinces(&shell, "wagram", "--towns towns.txt --box 15.3,47.8,17.5,48.7");
    let vienna = named(&all, "vienna");
    assert!((vienna["lon"].as_f64().unwrap() - 16.37).abs() < 0.02);
    assert_eq!(vienna["neighbours"], json!(["pressburg", "sankt-polten"]));
    assert_eq!(named(&all, "pressburg")["neighbours"], json!(["vienna"]));

    shell.write("towns.txt", "Viena2\nParis\n");
    refused(
        &shell,
        "--towns towns.txt",
        "row 1: \"Viena2\" is not a town that is known here; did you mean \"Vienna\"?",
    );
    shell.write("towns.csv", "name,lon,lat\nA,48.2,16.4\nB,17,48\n");
    refused(&shell, "--towns towns.csv", "are `lon` and `lat` the right way round?");
}

#[test]
fn a_list_of_towns_is_read_as_spreadsheets_save_it() {
    let read = |text| {
        let sheet = bivouac::internals::report::umpire::Spreadsheet::of_text(text);
        let all = bivouac::internals::report::umpire::places::read(&sheet)
            .map_err(crate::support::in_words)?
            .into_iter()
            .map(|it| (it.name, it.at));
        Ok::<_, String>(all.collect::<Vec<_>>())
    };
    let wanted = Ok(vec![("Porto".into(), Some((-8.6, 41.15))), ("Vigo".into(), None)]);
    for text in [
        "name,lon,lat\nPorto,-8.6,41.15\nVigo,,\n",
        "My towns;;\n;;\nLatitude;Town;LONGITUDE\n41,15;Porto;-8,6\n\n;Vigo;\n",
        "Name\tX\tY\tNotes\n Porto \t−8.6\t41.15\twine\nVigo\n",
        "Town name,Latitude (N),Longitude (W)\nPorto,41.15,8.6\nVigo,,\n",
        "City;lat_deg;LONG.\nPorto;41,15 N;8,6° W\nVigo;;\n",
        "name,lat,lon\nPorto,41°9′N,8°36′W\nVigo,,\n",
    ] {
        assert_eq!(read(text), wanted, "{text}");
    }
    assert_eq!(
        read("name,Hoch,Rechts\nPorto,41.15,-8.6"),
        Err("there seem to be positions under \"Hoch\" and \"Rechts\"; give them two columns headed lon and lat, or take them out".into())
    );
    assert_eq!(
        read("name,lon,lat\nPorto,8 N,41"),
        Err("row 2: \"8 N\" under \"lon\" is not a number like 12.5".into())
    );
    assert_eq!(
        read("name,lon,lat\nPorto,,41"),
        Err("row 2: it has only half of a position".into())
    );
}

/// Three squares in a row with a sliver between the last two, and an island.
fn squares(west: f64, south: f64) -> Value {
    let ring = |x: f64, y: f64| {
        let corners = [(0.0, 0.0), (0.5, 0.0), (0.5, 0.4), (0.0, 0.4), (0.0, 0.0)];
        json!([corners.map(|(dx, dy)| [west + x + dx, south + y + dy, 0.0])])
    };
    let feature = |properties, kind, coordinates| json!({ "type": "Feature", "properties": properties, "geometry": { "type": kind, "coordinates": coordinates } });
    json!({
        "type": "FeatureCollection",
        "crs": { "type": "name", "properties": { "name": "urn:ogc:def:crs:OGC:1.3:CRS84" } },
        "features": [
            feature(json!({ "fid": 1, "NAME": "Côte \"Ouest\"" }), "MultiPolygon", json!([ring(0.0, 0.0)])),
            feature(json!({}), "Polygon", ring(0.5, 0.0)),
            feature(json!({ "name": "East" }), "Polygon", ring(1.005, 0.0)),
            feature(json!({ "name": "Isle" }), "Polygon", ring(1.2, 0.6)),
            feature(json!(null), "Point", json!([west + 1.1, south + 0.1])),
            { "type": "Feature", "properties": {}, "geometry": null },
        ],
    })
}

#[test]
fn polygons_get_their_neighbours_within_the_shipped_geography_and_beyond_it() {
    let shell = empty();
    for (folder, west, south) in [("saxony", 12.0, 50.8), ("niagara", -80.0, 42.5)] {
        shell.write("map.geojson", format!("\u{feff}{:#}", squares(west, south)));
        let all = provinces(&shell, folder, "--geojson map.geojson");
        let neighbours = ["cote-ouest", "province-2", "east", "isle"]
            .map(|id| named(&all, id)["neighbours"].clone());
        assert_eq!(
            json!(neighbours),
            json!([["province-2"], ["cote-ouest", "east"], ["province-2", "isle"], ["east"]])
        );
        assert_eq!(
            (&named(&all, "east")["lon"], &all[0]["name"]),
            (&json!(west + 1.1), &json!("Côte \"Ouest\""))
        );
    }
    shell.write("map.geojson", squares(1_335_833.0, 6_586_000.0).to_string());
    refused(&shell, "--geojson map.geojson", "save the layer as EPSG:4326");
    shell.write("map.geojson", "{\"type\": ");
    refused(
        &shell,
        "--geojson map.geojson",
        "map.geojson: this is not JSON: EOF while parsing a value at line 1",
    );
}

#[test]
fn a_picture_lies_beneath_the_nodes_that_are_placed_on_it() {
    let shell = empty();
    image::RgbImage::from_fn(300, 200, |x, _| {
        image::Rgb(if x < 150 { [220, 40, 40] } else { [40, 40, 220] })
    })
    .save(shell.path("scan.png"))
    .unwrap();
    shell.write("nodes.csv", "name,x,y\nMill,50,100\nFord,150,60\nFarm,250,100\n");
    let all = provinces(&shell, "scan", "--picture scan.png --towns nodes.csv");
    assert_eq!(named(&all, "ford")["neighbours"], json!(["mill", "farm"]));
    shell.ok("atlas scan/map");
    assert_eq!(shell.run("export game.bivouac --out map.png").0, 0);
    let map = image::open(shell.path("map.png")).unwrap().into_rgb8();
    let [left, right] =
        [1, 9].map(|tenths| map[(map.width() * tenths / 10, map.height() * 8 / 10)].0);
    assert!(
        left[0] > 180 && left[2] < 110 && right[2] > 180 && right[0] < 110,
        "{left:?} {right:?}"
    );

    shell.write("nodes.csv", "name,x,y\nMill,350,100\n");
    refused(
        &shell,
        "--picture scan.png --towns nodes.csv",
        "row 2: \"Mill\" needs an `x` under 300",
    );
    refused(&shell, "--picture nodes.csv", "the picture must be a JPEG or a PNG");
}

#[test]
fn any_new_map_can_be_cut_into_hexes() {
    let shell = empty();
    shell.write("towns.txt", "Leipzig\nDresden\nChemnitz\n");
    let all = provinces(&shell, "saxony", "--towns towns.txt --box 12,50.5,14,51.5 --hexes 15");
    // The box is 140 by 111 kilometres, and each hex covers 195 square ones.
    assert!((70..100).contains(&all.as_array().unwrap().len()));
    assert_eq!(named(&all, "chemnitz")["neighbours"].as_array().unwrap().len(), 6);
}
