//! Faults in scenario files: their places and their wording.

use bivouac::internals::scenario::{Origin, Scenario, Settings};

use crate::support::*;

/// Plants a mistake, and returns the text at the one fault's line and column, with its cause.
fn planted(file: &str, old: &str, new: &str) -> (String, String) {
    let draft = Draft::shipped().edit(file, old, new);
    let faults = draft.check().expect_err("there should be a fault");
    let [fault] = &faults.0[..] else { panic!("one fault was expected:\n{faults}") };
    assert_eq!(fault.file.replace('\\', "/"), file);
    let line = draft.text(file).lines().nth(fault.line - 1).unwrap().to_owned();
    (line.chars().skip(fault.column - 1).collect(), fault.cause.clone())
}

#[test]
fn each_mistake_is_placed_and_explained() {
    let (root, forces, tables, map) = ("scenario.ron", "forces.ron", "tables.ron", "map/map.ron");
    for (file, old, new, at, cause) in [
        (root, "turns: 12", "truns: 12", "truns", "unknown field `truns`; did you mean `turns`?"),
        (
            root,
            "turns: 12,",
            "turns: 12, turns: 3,",
            "turns: 3",
            "the field `turns` is given twice",
        ),
        (root, "turns: 12", "turns: 0", "0,", "`turns` must be from 1 to 1000, not 0"),
        (
            root,
            "format: 1",
            "format: 2",
            "2,",
            "this file is in format 2, and this Bivouac reads format 1",
        ),
        (
            root,
            "Battles, Control",
            "Battels, Control",
            "Battels",
            "unknown word `Battels`; did you mean `Battles`?",
        ),
        (
            root,
            "Battles, Control",
            "Control",
            "sequence:",
            "a sequence with `CommandCards` needs `Battles`",
        ),
        (root, "times: 2", "times: 0", "0,", "`times` in `Repeat` must be from 1 to 100, not 0"),
        (root, "\"1813-12-21\"", "\"21/12/1813\"", "\"21/12", "write a date as \"YYYY-MM-DD\""),
        (root, "#274796", "blue", "blue", "\"blue\" is not a colour"),
        (
            root,
            "province: \"ile-de-france\"",
            "province: \"paris\"",
            "\"paris",
            "there is no province \"paris\"",
        ),
        (
            forces,
            "at: \"champagne\"",
            "at: \"champange\"",
            "\"champange",
            "did you mean \"champagne\"?",
        ),
        (
            forces,
            "at: \"champagne\"",
            "at: \"swabia\"",
            "\"swabia",
            "\"swabia\" is another side's entry area",
        ),
        (
            forces,
            "id: \"ney\"",
            "id: \"mortier\"",
            "\"mortier",
            "there is already a command or leader \"mortier\"",
        ),
        (
            forces,
            "id: \"ney\"",
            "id: \"Ney\"",
            "\"Ney\", name",
            "is not an id: use lower-case letters",
        ),
        (forces, "rating: 85", "rating: 185", "185", "`rating` must be from 1 to 100, not 185"),
        (forces, "rating: 85", "rating: \"85\"", "\"85", "`rating` takes a number from 1 to 100"),
        (
            forces,
            "figures: 12",
            "figures: 0",
            "0,",
            "a unit's figures must be from 1 to 1000, not 0",
        ),
        (forces, "figures: 12", "figures: -3", "-3", "`figures` must be from 1 to"),
        (
            forces,
            "grade: \"elite\"",
            "grade: \"elit\"",
            "\"elit",
            "there is no grade \"elit\"; did you mean \"elite\"?",
        ),
        (forces, "name: \"Young Guard\"", "name: \"\"", "\"\"", "a name must be one line"),
        (
            tables,
            "figure_steps: 4",
            "figure_steps: 11",
            "11,",
            "`figure_steps` must be from 0 to 10, not 11",
        ),
        (
            tables,
            "(margin: 0, points: (3, 3), losses: (18, 18)),",
            "",
            "margins:",
            "the first row must be for a margin of 0",
        ),
        (
            tables,
            "percent: 160",
            "percent: 100",
            "100",
            "each row's percent must be above the one before",
        ),
        (
            tables,
            "[0, 40, 80, 120, 160, 200]",
            &format!("{:?}", [100; 101]),
            "[100",
            "there must be from 0 to 100 entries in `luck`, not 101",
        ),
        (
            map,
            "(2100, 1320)",
            "(2000, 1320)",
            "(centre",
            "the geometry was built for another frame",
        ),
    ] {
        let (found_at, found_cause) = planted(file, old, new);
        assert!(
            found_at.starts_with(at) && found_cause.contains(cause),
            "{new}: at `{found_at}`: {found_cause}"
        );
    }
}

#[test]
fn faults_in_several_files_are_reported_together() {
    let draft = Draft::shipped().edit("scenario.ron", "turns: 12", "turns: 0").edit(
        "tables.ron",
        "cost: 2",
        "cost: 0",
    );
    let faults = draft
        .edit("forces.ron", "ace: 20", "ace: 0")
        .edit("forces.ron", "ace: 18", "ace: 0")
        .check()
        .unwrap_err();
    let files: Vec<_> = faults.0.iter().map(|fault| &*fault.file).collect();
    assert_eq!(files, ["forces.ron", "forces.ron", "scenario.ron", "tables.ron"]);
}

#[test]
fn a_fault_quotes_its_line_under_a_caret() {
    let forces = "(\n    commands: [],\n    leaders: [(id: \"é\", name: \"A\", seat: \"prussia\", at: \"alsace\", orders: 1)],\n)";
    let printed = Draft::shipped().put("forces.ron", forces).check().unwrap_err().to_string();
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(
        lines[0],
        "forces.ron:3:20: \"é\" is not an id: use lower-case letters, digits and hyphens"
    );
    assert_eq!((&lines[1][..20], lines[2]), ("    leaders: [(id: \"", "                   ^"));
}

#[test]
fn files_saved_on_windows_make_the_same_game() {
    let clean = Draft::shipped();
    let files = ["scenario.ron", "forces.ron", "tables.ron", "map/map.ron", "map/geometry.ron"];
    let windows = files.iter().fold(clean.clone(), |draft, file| {
        draft.put(file, format!("\u{feff}{}", clean.text(file).replace('\n', "\r\n")))
    });
    let digest =
        |draft: &Draft| draft.check().unwrap().start(1, &Settings::new()).unwrap().digest();
    assert_eq!(digest(&windows), digest(&clean));
}

#[test]
fn text_in_another_encoding_is_refused_at_the_first_stray_byte() {
    let faults =
        Draft::shipped().put("forces.ron", &b"(\n  // Bl\xFCcher\n)"[..]).check().unwrap_err();
    assert!(
        faults
            .to_string()
            .starts_with("forces.ron:2:8: this is not UTF-8 text; save the file again as UTF-8")
    );
}

#[test]
fn a_scenario_reads_its_own_folder_and_shipped_files_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("scenario.ron");
    let borrowing = Draft::shipped()
        .edit("scenario.ron", "\"hexes.ron\"", "\"shipped:scenarios/france-1813/hexes.ron\"")
        .edit("scenario.ron", "\"map\"", "\"shipped:scenarios/france-1813/map\"")
        .edit("scenario.ron", "\"tables.ron\"", "\"shipped:scenarios/france-1813/tables.ron\"");
    std::fs::write(folder.path().join("forces.ron"), borrowing.text("forces.ron")).unwrap();
    let load = |forces: &str| {
        std::fs::write(&root, borrowing.text("scenario.ron").replace("forces.ron", forces))
            .unwrap();
        Scenario::load(&Origin::File(root.clone())).map_err(|faults| faults.to_string())
    };
    assert!(load("forces.ron").is_ok());
    assert!(load("gone.ron").unwrap_err().contains("scenario.ron:12:13: cannot read"));
    assert!(
        load("../forces.ron").unwrap_err().contains("may read only from within its own folder")
    );
    #[cfg(unix)]
    {
        let outside = tempfile::NamedTempFile::new().unwrap();
        std::os::unix::fs::symlink(outside.path(), folder.path().join("link.ron")).unwrap();
        assert!(
            load("link.ron")
                .unwrap_err()
                .contains("a link that leads out of the scenario's folder")
        );
    }
}

#[test]
fn a_sequence_that_never_asks_anything_is_stopped() {
    let idle = "Repeat(times: 100, stages: [Repeat(times: 100, stages: [Repeat(times: 100, stages: [Control])])]),";
    let scenario = Draft::shipped()
        .edit("scenario.ron", "sequence: [", &format!("sequence: [{idle}"))
        .check()
        .unwrap();
    let stopped = scenario.start(1, &Settings::new()).err().unwrap();
    assert_eq!(
        stopped.to_string(),
        "the sequence of play ran 200000 stages without asking anyone anything"
    );
}
