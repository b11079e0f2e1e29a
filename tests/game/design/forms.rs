//! What the editor's forms do to the files: blanks, new ids and a new order.

use bivouac::internals::scenario::description::{IdRole, Rows, Table, Takes, walk};
use bivouac::internals::scenario::draft::{Address, Blanks, Draft, Edit, EditError};
use bivouac::internals::scenario::recipe::Counting;
use bivouac::internals::scenario::ron_document::RonDocument;
use bivouac::internals::scenario::{Origin, Reading, Scenario, shipped_ids};

use super::editing::{Desk, at};
use super::recipes::on_squares;
use super::scripts::path;

const ROOT: &str = "scenario.ron";

fn with_blanks<T>(files: &Edit, make: impl FnOnce(Blanks) -> T) -> T {
    make(Blanks {
        known: &files.known_ids(),
        root: &files.document(ROOT).unwrap(),
        files: files.files(),
    })
}

fn field(type_name: &str, name: &str) -> &'static bivouac::internals::scenario::description::Part {
    let Rows::Fields(fields) = &Table::of_type(type_name).unwrap().rows else { panic!() };
    fields.iter().find(|it| it.name == name).unwrap()
}

/// The faults of files that have not been saved.
fn faults(files: &Edit) -> Vec<String> {
    let reading = Reading::check(&Origin::File(ROOT.into()), files.files().clone());
    reading.faults.iter().flat_map(|it| &it.0).map(|fault| fault.cause.clone()).collect()
}

#[test]
fn every_optional_field_and_every_word_can_be_added_in_a_form_that_the_files_can_be_read_with() {
    let desk = on_squares(Counting::NamedUnits);
    let clean = desk.draft.look();
    // A place for each word: in a trigger, or in a list of the main file.
    let homes = [
        ("When", "triggers", "[(id: \"t\", when: %)]"),
        ("Effect", "triggers", "[(id: \"t\", then: [%])]"),
        ("Amount", "triggers", "[(id: \"t\", when: AtLeast(%, 1))]"),
        ("StageEntry", "sequence", "[%]"),
        ("GoalEntry", "victory", "[%]"),
        ("Switch", "rules", "[%]"),
    ];
    for (type_name, list, around) in homes {
        for word in Table::of_type(type_name).unwrap().takes().words().unwrap() {
            let text = with_blanks(&clean, |blanks| blanks.word(word));
            let mut files = desk.draft.look();
            files.set(&at(ROOT, list), &around.replace('%', &text)).unwrap();
            files.map().unwrap_or_else(|faults| panic!("{text}: {faults}"));
        }
    }
    let Rows::Fields(fields) = &Table::of_type("ScenarioFile").unwrap().rows else { panic!() };
    for part in fields.iter().filter(|part| part.is_optional) {
        let text = with_blanks(&clean, |blanks| blanks.field(part));
        let mut files = desk.draft.look();
        files.set(&at(ROOT, &part.name), &text).unwrap();
        files.map().unwrap_or_else(|faults| panic!("{text}: {faults}"));
    }
}

#[test]
fn a_new_power_works_at_once_has_colours_of_its_own_and_takes_its_id_from_its_name() {
    for counting in [Counting::NamedUnits, Counting::Blocks] {
        let mut desk = on_squares(counting);
        let Takes::List(power) = &field("ScenarioFile", "powers").takes else { panic!() };
        let blank = with_blanks(&desk.draft.look(), |blanks| blanks.value("", power));
        desk.change(|edit| edit.push(&at(ROOT, "powers"), &blank));
        desk.change(|edit| edit.set_text(&at(ROOT, "powers").item(3).field("name"), "Württemberg"));
        let written = r##"(id: "wurttemberg", name: "Württemberg", counter: "#E8B923", wash: "#F0D789", flag: [Bands(["#E8B923"])])"##;
        assert!(desk.read(ROOT).contains(written), "{}", desk.read(ROOT));
        let recruits = desk.draft.look().recruits().unwrap();
        let own = recruits.iter().find(|it| it.name.starts_with("Württemberg: a new")).unwrap();
        desk.change(|edit| edit.add_force(own, "c3"));
        assert_eq!(faults(&desk.draft.look()), [""; 0]);
        assert!(
            desk.draft
                .look()
                .forces()
                .unwrap()
                .iter()
                .any(|it| it.owner == "wurttemberg" && it.at == "c3")
        );
    }
}

#[test]
fn a_power_that_is_removed_takes_its_forces_with_it_and_leaves_its_land_to_nobody() {
    for counting in [Counting::NamedUnits, Counting::Blocks] {
        let mut desk = on_squares(counting);
        let others = |desk: &Desk| {
            let forces = desk.draft.look().forces().unwrap();
            (forces.iter().filter(|it| it.owner != "hesse").count(), forces.len())
        };
        let (kept, _) = others(&desk);
        desk.change(|edit| edit.remove_entry(&at(ROOT, "powers").item(2)));
        assert_eq!(faults(&desk.draft.look()), [""; 0]);
        assert_eq!(others(&desk), (kept, kept));
        assert!(desk.read(ROOT).contains("(worth: 4, provinces: [\"capital-of-hesse\"])"));
    }
}

#[test]
fn adding_the_hex_field_begins_its_two_files() {
    let mut desk = on_squares(Counting::Blocks);
    let blank =
        with_blanks(&desk.draft.look(), |blanks| blanks.field(field("ScenarioFile", "tactics")));
    desk.change(|edit| edit.set(&at(ROOT, "tactics"), &blank));
    Scenario::load(desk.draft.origin()).unwrap_or_else(|faults| panic!("{faults}"));
    assert_eq!(desk.draft.look().described().len(), 6);
}

/// The first and the last id of each kind that the files give.
fn some_ids(files: &Edit) -> Vec<(Address, String)> {
    let mut by_kind = std::collections::BTreeMap::<String, Vec<_>>::new();
    for (file, table) in files.described() {
        walk(files.document(&file).unwrap().root(), &table.takes(), &mut |visit| {
            if let Takes::Id(id) = visit.takes
                && id.role == IdRole::Defines
            {
                let address = Address { file: file.clone(), path: visit.path.into() };
                by_kind
                    .entry(id.kinds[0].clone())
                    .or_default()
                    .push((address, visit.value.string().unwrap()));
            }
        });
    }
    by_kind
        .into_values()
        .flat_map(|mut all| [all.pop(), all.into_iter().next()])
        .flatten()
        .collect()
}

#[test]
fn a_new_id_of_any_kind_reaches_every_reference_and_changes_nothing_else() {
    for id in shipped_ids() {
        let draft = Draft::open(Origin::Shipped(id.into())).unwrap();
        let mut files = draft.look();
        let is_on_hexes = files.document(ROOT).unwrap().root().field("hexes").is_some();
        // Hexes are cut again when a place or a region is renamed.
        let is_cut = |at: &Address| is_on_hexes && at.file.ends_with("map.ron");
        for (at, old) in some_ids(&files).into_iter().filter(|(at, _)| !is_cut(at)) {
            files.rename(&at, &format!("{old}-zz")).unwrap();
        }
        assert_eq!(faults(&files), [""; 0], "{id}");
        for (file, _) in files.described() {
            let text = String::from_utf8_lossy(&files.files()[&file]).replace("-zz", "");
            assert!(text.as_bytes() == &draft.look().files()[&file][..], "{id} {file}");
        }
    }
}

#[test]
fn an_id_that_is_taken_is_refused_and_one_of_another_kind_is_left_alone() {
    let mut desk = Desk::with("five-nations");
    let town = desk.draft.look().province("ulm").unwrap().field("id");
    let refusal = desk.draft.change(|edit| edit.rename(&town, "munich")).unwrap_err();
    assert!(
        matches!(refusal, EditError::Refused(cause) if cause == "there is already a province \"munich\"")
    );
    desk.change(|edit| edit.rename(&town, "saxony"));
    desk.change(|edit| edit.rename(&town, "neu-ulm"));
    assert_eq!(
        (desk.claim("neu-ulm").0, desk.claim("dresden").0),
        ("wurttemberg".into(), "saxony".into())
    );
}

#[test]
fn an_item_that_is_moved_takes_its_comments_with_it() {
    let moved = |text: &str, from, to| {
        RonDocument::parse(text).unwrap().reorder(&path("all"), from, to).unwrap()
    };
    let text = "(all: [ // Stages\r\n  A,\r\n  // Second\r\n  B(1), // Twice\r\n  C,\r\n])";
    assert_eq!(
        moved(text, 1, 0),
        "(all: [ // Stages\r\n  // Second\r\n  B(1), // Twice\r\n  A,\r\n  C,\r\n])"
    );
    assert_eq!(
        moved(text, 0, 2),
        "(all: [ // Stages\r\n  // Second\r\n  B(1), // Twice\r\n  C,\r\n  A,\r\n])"
    );
    assert_eq!(moved("(all: [A, B(1), C])", 2, 0), "(all: [C, A, B(1)])");
}
