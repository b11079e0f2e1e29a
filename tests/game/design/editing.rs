//! What the editor does to a scenario's files.

use std::collections::BTreeMap;
use std::path::Path;

use bivouac::internals::engine::{Files, View};
use bivouac::internals::model::*;
use bivouac::internals::scenario::draft::{
    self, Address, Draft, Edit, EditError, LinkKind, editable,
};
use bivouac::internals::scenario::{
    self, Origin, Reading, Scenario, Settings, atlas_of, shipped_ids,
};
use geo::Area;

use super::scripts::{path, values};

pub struct Desk {
    folder: tempfile::TempDir,
    pub draft: Draft,
}

impl Desk {
    pub fn with(id: &str) -> Self {
        Self::of(|folder| scenario::copy(&Origin::Shipped(id.into()), folder, id))
    }

    pub fn of(files: impl FnOnce(&Path) -> Result<Files, EditError>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        draft::write_all(folder.path(), &files(folder.path()).unwrap()).unwrap();
        let draft = Draft::open(Origin::File(folder.path().join("scenario.ron"))).unwrap();
        Self { folder, draft }
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn texts(&self) -> BTreeMap<String, String> {
        let files = self.draft.look().described();
        files.iter().map(|(name, _)| (name.to_string(), self.read(name))).collect()
    }

    /// With the shapes drawn again if need be.
    #[track_caller]
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Edit) -> Result<T, EditError>) -> T {
        let made = self.draft.change(change).unwrap();
        if let Some(job) = self.draft.drawing() {
            self.draft.take_drawing(job.run().unwrap()).unwrap();
        }
        made
    }

    #[track_caller]
    pub fn view(&self) -> View {
        let scenario = Scenario::load(self.draft.origin()).unwrap_or_else(|it| panic!("{it}"));
        scenario.start(0, &Settings::new()).unwrap().view(Viewer::Umpire)
    }

    pub fn crossing(&self, a: &str, b: &str) -> Option<Crossing> {
        let view = self.view();
        let [a, b] = [a, b].map(|id| view.board().find::<Province>(id).unwrap());
        view.board().the::<Province>(a).crossing(b)
    }

    /// Its owner and its worth.
    pub fn claim(&self, id: &str) -> (String, u32) {
        let view = self.view();
        let (board, at) = (view.board(), view.board().find::<Province>(id).unwrap());
        (
            board.get::<Owner>(at).map_or("", |it| board.slug(it.0)).into(),
            board.the::<Province>(at).worth.0,
        )
    }

    fn area(&self, id: &str) -> f64 {
        let atlas = atlas_of(&self.draft.origin().read().unwrap()).unwrap();
        atlas.geometry.shape(id).unwrap().outlines().map(|it| it.unsigned_area()).sum()
    }
}

pub fn at(file: &str, steps: &str) -> Address {
    Address { file: file.into(), path: path(steps) }
}

#[test]
fn changing_one_value_of_a_shipped_scenario_changes_only_that_values_text() {
    for id in shipped_ids() {
        let mut desk = Desk::with(id);
        let before = desk.texts();
        for (name, text) in before.iter().filter(|it| it.0 != "scenario.ron") {
            let script = desk.draft.look().document(name).unwrap();
            let mut all = values(script.root());
            all.retain(|(_, value)| value.parts().len() == 0);
            for (path, old) in all.iter().step_by(all.len() / 3) {
                let address = Address { file: (&**name).into(), path: path.clone() };
                desk.draft.change(|edit| edit.set(&address, "7654321")).unwrap();
                let mut after = desk.texts();
                assert_eq!(after[name].matches("7654321").count(), 1);
                after.insert(name.clone(), after[name].replace("7654321", old.text()));
                assert!(after == before, "{id}: {address:?}");
                desk.draft.undo().unwrap();
                assert!(desk.read(name) == *text);
            }
        }
        let turns = desk.view().board().last_turn();
        desk.change(|edit| edit.set(&at("scenario.ron", "turns"), "3"));
        let wanted = before["scenario.ron"].replacen(&format!("turns: {turns},"), "turns: 3,", 1);
        assert_eq!(desk.read("scenario.ron"), wanted);
    }
}

#[test]
fn a_town_is_placed_linked_painted_and_manned_and_every_step_is_undone() {
    let mut desk = Desk::with("danube-1809");
    let (before, shapes) = (desk.texts(), desk.read("map/geometry.ron"));
    let id =
        desk.change(|edit| edit.add_province("Rohr in Niederbayern", (11.97, 48.70), &Vec::new()));
    assert!(desk.read("map/map.ron").contains(
        "spires: 3),\n        (id: \"rohr-in-niederbayern\", name: \"Rohr in Niederbayern\", at: (11.97, 48.7), spires: 1),\n    ],"
    ));
    // With no road it is a fault, but the editor can still show it.
    let Reading { scenario, faults } = Reading::of(desk.draft.origin());
    assert!(scenario.is_some() && faults.unwrap().0[0].cause.starts_with("no road leads"));

    desk.change(|edit| edit.link(&id, "abensberg", LinkKind::Road));
    desk.change(|edit| edit.link(&id, "landshut", LinkKind::River));
    desk.change(|edit| edit.unlink("landshut", "abensberg", LinkKind::Road));
    let crossings = [(&*id, "abensberg"), ("landshut", &id), ("abensberg", "landshut")];
    assert_eq!(
        crossings.map(|(a, b)| desk.crossing(a, b)),
        [Some(Crossing::Land), Some(Crossing::River), None]
    );

    desk.change(|edit| edit.claim(&id, Some(Some("austria")), None));
    desk.change(|edit| edit.claim(&id, None, Some(3)));
    desk.change(|edit| edit.claim("regensburg", Some(None), None));
    assert_eq!(
        [&*id, "regensburg"].map(|it| desk.claim(it)),
        [("austria".into(), 3), (String::new(), 2)]
    );

    let recruits = desk.draft.look().recruits().unwrap();
    let park = recruits.iter().find(|it| it.name == "Austria: artillery park").unwrap();
    desk.change(|edit| edit.add_force(park, &id));
    desk.view()
        .board()
        .find::<Province>(&id)
        .map(|at| assert_eq!(desk.view().board().corps_in(at).count(), 1))
        .unwrap();
    let refused = desk.draft.change(|edit| edit.remove_province(&id)).unwrap_err();
    assert_eq!(refused.to_string(), "park stands there; move it first");

    let after = desk.texts();
    while desk.draft.can_undo() {
        desk.draft.undo().unwrap();
    }
    desk.change(|_| Ok(()));
    assert!(desk.texts() == before && desk.read("map/geometry.ron") == shapes);
    while desk.draft.can_redo() {
        desk.draft.redo().unwrap();
    }
    assert!(desk.texts() == after);
}

#[test]
fn a_removed_province_takes_its_roads_and_its_claims_with_it() {
    let mut desk = Desk::with("danube-1809");
    desk.change(|edit| edit.remove_province("straubing"));
    assert!(desk.texts().values().all(|text| !text.contains("straubing")));
    assert_eq!(desk.view().board().ids::<Province>().count(), 24);
}

#[test]
fn a_province_is_reshaped_by_its_corners_and_another_is_drawn_beside_it() {
    let mut desk = Desk::with("danube-1809");
    let (grown, atlas) =
        (desk.area("landau"), atlas_of(&desk.draft.origin().read().unwrap()).unwrap());
    let outline = editable(&atlas.geometry, "landau", |_| false);
    assert!(outline.len() == 1 && outline[0].len() < 60);
    desk.change(|edit| edit.set_outline("landau", &outline));
    assert!((desk.area("landau") / grown - 1.0).abs() < 0.1);

    // Here 0.2 degrees are 14.7 km east and 22.2 km north.
    let square =
        |west: f64| vec![vec![(west, 48.6), (west + 0.2, 48.6), (west + 0.2, 48.8), (west, 48.8)]];
    let is_about = |area: f64, squares: f64| (area / (squares * 14.7 * 22.2) - 1.0).abs() < 0.05;
    desk.change(|edit| edit.set_outline("landau", &square(12.6)));
    desk.change(|edit| edit.add_province("Plattling", (12.9, 48.7), &square(12.8)));
    assert!(is_about(desk.area("landau"), 1.0) && is_about(desk.area("plattling"), 1.0));
    desk.change(|edit| edit.move_corner((12.8, 48.6), (12.9, 48.6)));
    assert!(is_about(desk.area("landau"), 1.25) && is_about(desk.area("plattling"), 0.75));
    desk.change(|edit| edit.remove_corner("landau", (0, 0)));
    assert!(is_about(desk.area("landau"), 0.5));
    assert!(desk.draft.change(|edit| edit.remove_corner("landau", (0, 0))).is_err());
    desk.change(|edit| edit.add_corner("landau", (0, 0), (12.6, 48.6)));
    assert!(is_about(desk.area("landau"), 1.25));
}

#[test]
fn on_a_map_of_borders_parting_raises_a_barrier_and_joining_takes_it_down() {
    let mut desk = Desk::with("france-1813");
    desk.change(|edit| edit.unlink("alsace", "lorraine", LinkKind::Land));
    desk.change(|edit| edit.link("alsace", "normandy", LinkKind::Land));
    assert_eq!(
        (desk.crossing("alsace", "lorraine"), desk.crossing("normandy", "alsace")),
        (None, Some(Crossing::Land))
    );
    desk.change(|edit| edit.link("lorraine", "alsace", LinkKind::Land));
    desk.change(|edit| edit.unlink("alsace", "normandy", LinkKind::Land));
    assert!(
        desk.crossing("alsace", "lorraine").is_some()
            && desk.crossing("normandy", "alsace").is_none()
    );

    let (before, worth) = (desk.read("scenario.ron"), desk.claim("normandy").1);
    desk.change(|edit| edit.claim("normandy", Some(Some("prussia")), None));
    assert_eq!(desk.claim("normandy"), ("prussia".into(), worth));
    desk.change(|edit| edit.claim("normandy", Some(Some("france")), None));
    assert_eq!(desk.read("scenario.ron"), before);
}

#[test]
fn with_nations_a_province_is_painted_with_a_region_and_a_region_with_a_nation() {
    let mut desk = Desk::with("europe-1796");
    desk.change(|edit| edit.paint_terrain("verona", Terrain::Marsh));
    desk.change(|edit| edit.claim("verona", Some(Some("france")), None));
    desk.change(|edit| edit.claim("florence", Some(Some("tuscany")), None));
    desk.change(|edit| edit.claim("breslau", Some(Some("russia")), None));
    assert_eq!(
        ["venice", "florence", "breslau"].map(|it| desk.claim(it).0),
        ["france", "", "russia"]
    );
    let last = desk.draft.change(|edit| edit.claim("verona", Some(Some("tuscany")), None));
    assert_eq!(
        last.unwrap_err().to_string(),
        "this is the last region of \"venetia\", which must keep one"
    );
    let view = desk.view();
    let verona = view.board().find::<Province>("verona").unwrap();
    assert_eq!(view.board().the::<Province>(verona).terrain, Terrain::Marsh);

    let plan = desk.draft.look().plan().unwrap();
    let region =
        plan.provinces.iter().find(|it| &**it.id == "turin").unwrap().region.clone().unwrap();
    desk.change(|edit| edit.paint_region("verona", &region));
    let view = desk.view();
    assert_eq!(view.board().slug(view.board().the::<Province>(verona).region.unwrap()), &**region);
}

#[test]
fn forces_of_every_kind_are_moved_added_and_removed() {
    for (id, name, to) in [
        ("france-1813", "Old Guard (Mortier)", "normandy"),
        ("europe-1796", "IV Corps", "vienna"),
        ("regimes-1805", "Corps of davout", "lyon"),
        ("four-seasons", "cavalry", "kassel"),
    ] {
        let mut desk = Desk::with(id);
        let there = |desk: &Desk| {
            let view = desk.view();
            view.board().corps_in(view.board().find::<Province>(to).unwrap()).count()
        };
        let (look, before) = (desk.draft.look(), there(&desk));
        let force = look.forces().unwrap().into_iter().find(|it| it.name == name).unwrap();
        let own = |it: &draft::Recruit| {
            it.name.starts_with(look.known_ids().name_of(&force.owner))
                && it.name.to_lowercase().contains("corps")
        };
        let recruit = look.recruits().unwrap().into_iter().find(own).unwrap();
        desk.change(|edit| edit.move_force(&force, to));
        desk.change(|edit| edit.add_force(&recruit, to));
        assert_eq!(there(&desk), before + 2, "{id}");
        let added =
            desk.draft.look().forces().unwrap().into_iter().rfind(|it| it.at == to).unwrap();
        desk.change(|edit| edit.remove(&added.entry));
        assert_eq!(there(&desk), before + 1, "{id}");
    }
}

#[test]
fn a_change_starts_from_what_a_text_editor_has_saved() {
    let mut desk = Desk::with("danube-1809");
    let original = desk.read("scenario.ron");
    let typed = format!("\u{feff}// Mine.\n{original}").replace('\n', "\r\n");
    desk.write("scenario.ron", &typed);
    desk.change(|edit| edit.claim("cham", None, Some(4)));
    let added = "\r\n        (owner: \"austria\", worth: 4, provinces: [\"cham\"]),";
    assert_eq!(desk.read("scenario.ron").replace(added, ""), typed.replace(", \"cham\"]", "]"));
    desk.draft.undo().unwrap();
    assert_eq!(desk.read("scenario.ron"), typed);

    desk.write("scenario.ron", "(turns: ");
    let refused = desk.draft.change(|edit| edit.claim("cham", None, Some(4))).unwrap_err();
    assert!(
        refused.to_string().contains("scenario.ron:1:") && desk.read("scenario.ron") == "(turns: "
    );
    desk.draft.undo().unwrap();
    assert_eq!(desk.read("scenario.ron"), typed);
    for unfit in ["3), (", "ten"] {
        assert!(desk.draft.change(|edit| edit.set(&at("scenario.ron", "turns"), unfit)).is_err());
        assert_eq!(desk.read("scenario.ron"), typed);
    }
}

#[test]
fn a_borrowed_map_becomes_the_scenarios_own_and_overwrites_nothing() {
    let mut desk = Desk::with("danube-1809");
    let (plan, root) = (desk.read("map/map.ron"), desk.read("scenario.ron"));
    desk.write(
        "scenario.ron",
        &root.replace("map: \"map\"", "map: \"shipped:examples/danube-1809/map\""),
    );
    desk.change(|edit| edit.unlink("munich", "freising", LinkKind::Road));
    assert_eq!(desk.read("scenario.ron"), root.replace("map: \"map\"", "map: \"2-map\""));
    assert!(desk.read("map/map.ron") == plan && desk.crossing("munich", "freising").is_none());
    desk.draft.undo().unwrap();
    assert!(
        desk.read("scenario.ron").contains("shipped:")
            && desk.crossing("munich", "freising").is_some()
    );
}
