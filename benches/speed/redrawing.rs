//! Drawing a map of 100 provinces again after one town is moved, as the editor does it.

use std::time::Instant;

use bivouac::internals::scenario::draft::{self, Draft};
use bivouac::internals::scenario::survey::{ListedTown, MapBounds, MapImport, known_towns};
use bivouac::internals::scenario::{self, Origin, ROOT_FILE, Scenario};

const PROVINCES: usize = 100;
const MOVES: usize = 10;
/// Germany and its neighbours, which is enough to need the builder's largest grid.
const BOUNDS: MapBounds = MapBounds((3.0, 46.0), (19.0, 55.0));

pub fn report() {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let within = known_towns().iter().filter(|town| BOUNDS.holds(town.at)).take(PROVINCES);
    let listed = (1..).zip(within).map(|(row, town)| ListedTown {
        row,
        name: town.name.clone(),
        at: Some(town.at),
    });
    let map = MapImport::of_towns(listed.collect(), Some(BOUNDS))
        .and_then(MapImport::draw)
        .expect("they make a map");
    let files =
        scenario::starter(Some(&map), folder.path(), "redrawing").expect("the starter takes it");
    draft::write_all(folder.path(), &files).expect("it can be written");
    let mut draft =
        Draft::open(Origin::File(folder.path().join(ROOT_FILE))).expect("it can be read");

    let began = Instant::now();
    draft.rehearsal().expect("it has a plan").run().expect("it can be drawn");
    let afresh = began.elapsed();
    let moved = map.atlas.plan.provinces.iter().step_by(PROVINCES / MOVES).map(|town| {
        let began = Instant::now();
        let to = (town.at.0 + 0.3, town.at.1 - 0.15);
        draft.change(|edit| edit.shift(&edit.province(&town.id)?, to)).expect("it can be moved");
        let drawn = draft.drawing().expect("the shapes are stale").run().expect("it can be drawn");
        draft.take_drawing(drawn).expect("it can be saved");
        // A town that has left its neighbours is a fault, which takes as long to find.
        _ = Scenario::load(draft.origin());
        began.elapsed()
    });
    let mut moved: Vec<_> = moved.collect();
    moved.sort();
    println!("redrawing: {PROVINCES} provinces");
    println!("  {afresh:9.1?} afresh");
    println!(
        "  {:9.1?} after a town is moved, and at worst {:.1?}",
        moved[MOVES / 2],
        moved[MOVES - 1]
    );
}
