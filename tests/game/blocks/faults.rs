//! Mistakes in the files of a campaign in blocks.

use super::*;

#[test]
fn each_fault_names_its_file_and_cause() {
    for (file, old, new, cause) in [
        (
            "forces.ron",
            "(\"cavalry\", \"nordhausen\")",
            "(\"cavalri\", \"nordhausen\")",
            "did you mean \"cavalry\"",
        ),
        (
            "forces.ron",
            "(\"infantry\", \"munich\")",
            "(\"infantry\", \"brunswick\")",
            "an enemy army already starts in \"brunswick\"",
        ),
        (
            "forces.ron",
            "points: [\"munich\", \"ingolstadt\"]",
            "points: [\"ulm\", \"ulm\"]",
            "no room here for another logistics point",
        ),
        (
            "tables.ron",
            "(\"hussar\", 1), (\"infantry\"",
            "(\"husar\", 1), (\"infantry\"",
            "did you mean \"hussar\"",
        ),
        ("tables.ron", "(margin: 1,", "(margin: 2,", "the first row must be for a margin of 1"),
        (
            "map/map.ron",
            "(\"erfurt\", \"coburg\")",
            "(\"erfurt\", \"koburg\")",
            "did you mean \"coburg\"",
        ),
    ] {
        let faults = shipped().edit(file, old, new).check().expect_err(new).to_string();
        assert!(faults.contains(&format!("{file}:")) && faults.contains(cause), "{faults}");
    }
}
