//! Two generated scenarios that differ only in size: the starter's rules, on a grid of towns with
//! enemy corps scattered evenly over it.

use std::path::Path;

use bivouac::internals::scenario::survey::{ListedTown, MapImport};
use bivouac::internals::scenario::{self, ROOT_FILE, draft};

use crate::peak_megabytes;
use crate::time;
use crate::whole_game;

const TOWNS_TO_A_CORPS: usize = 10;
const TOWNS_TO_A_PRIZE: usize = 7;

pub fn report() {
    println!("scale: loading, and six turns among generals");
    let [small, large] = [(20, 10), (50, 40)].map(|(across, down)| {
        let folder = tempfile::tempdir().expect("there is a folder for temporary files");
        generate(folder.path(), across, down);
        let (path, towns) = (folder.path().to_string_lossy(), across * down);
        let (took, peak) = (time(|| whole_game(&path, 1)), peak_megabytes(&path));
        println!(
            "  {took:9.1?} and {peak} MB for {towns} towns and {} corps",
            towns / TOWNS_TO_A_CORPS
        );
        [took.as_secs_f64(), peak as f64]
    });
    println!(
        "  {:9.1} times the time, and {:.1} times the memory",
        large[0] / small[0],
        large[1] / small[1]
    );
}

fn generate(folder: &Path, across: usize, down: usize) {
    let towns = across * down;
    let town = |row: usize| {
        let (x, y) = ((row % across) as f64, (row / across) as f64);
        let at = (30.0 + 0.25 * x + 0.125 * (y % 2.0), 50.0 + 0.14 * y);
        ListedTown { row, name: format!("T{row}"), at: Some(at) }
    };
    let survey =
        MapImport::of_towns((0..towns).map(town).collect(), None).expect("they are on land");
    let map = survey.draw().expect("it can be drawn");
    let mut files = scenario::starter(Some(&map), folder, "grid").expect("the starter takes it");
    let every = |step, first, each: fn(String) -> String| {
        let ids = (first..towns).step_by(step).map(|it| each(format!("\"t{it}\"")));
        ids.collect::<Vec<_>>().join(", ")
    };
    let army = |power, home| {
        let corps = every(2 * TOWNS_TO_A_CORPS, home, |at| format!("(\"infantry\", {at})"));
        let points = every(4 * TOWNS_TO_A_CORPS, home, |at| at);
        format!(
            r#"(power: "{power}", homes: ["t{home}"], at: "t{home}", points: [{points}], corps: [{corps}])"#
        )
    };
    let forces =
        format!("(armies: [{}, {}])", army("france", 0), army("britain", TOWNS_TO_A_CORPS));
    let prizes =
        format!("territory: [(worth: 1, provinces: [{}])],", every(TOWNS_TO_A_PRIZE, 2, |at| at));
    let root = String::from_utf8_lossy(&files[ROOT_FILE]).replace("turns: 20", "turns: 6");
    let (before, rest) = root.split_once("victory: [").expect("the starter can be won");
    let (_, after) = rest.split_once("\n    ],").expect("the list ends");
    let root = format!("{before}victory: [Lead], {prizes}{after}");
    let (tables, text) =
        files.iter().find(|it| it.0.ends_with("tables.ron")).expect("it has tables");
    let names: String = (25..=100).map(|it| format!("\"Corps {it}\", ")).collect();
    let (tables, named) = (
        tables.clone(),
        String::from_utf8_lossy(text).replace("names: [", &format!("names: [{names}")),
    );
    for (name, text) in [("forces.ron", forces), (ROOT_FILE, root), (&tables, named)] {
        files.insert(name.into(), std::sync::Arc::new(text.into_bytes().into()));
    }
    draft::write_all(folder, &files).expect("it can be written");
}
