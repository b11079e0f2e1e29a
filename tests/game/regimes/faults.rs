//! Mistakes in the files of a campaign between regimes.

use super::*;

#[test]
fn each_fault_names_its_file_and_cause() {
    for (file, old, new, cause) in [
        ("forces.ron", "(\"guards\", 8)", "(\"gards\", 8)", "did you mean \"guards\""),
        ("forces.ron", "(\"guards\", 8)", "(\"guards\", 80)", "CEH"),
        ("forces.ron", "(\"guards\", 8)", "(\"frigates\", 8)", "ships belong in a fleet"),
        ("forces.ron", "(at: \"amiens\"", "(at: \"vienna\"", "in no town but its own"),
        ("forces.ron", "leader: \"ney\", ", "", "either an `at`, or one corps that names him"),
        ("forces.ron", "leader: \"ney\"", "leader: \"mack\"", "leader of this regime"),
        ("forces.ron", "stars: 5", "stars: 6", "`stars`"),
        ("forces.ron", "(\"hamburg\", 5)", "(\"berlin\", 5)", "\"berlin\" is not a port"),
        ("forces.ron", "Tribute(\"egypt\")", "Tribute(\"egipt\")", "did you mean \"egypt\""),
        (
            "tables.ron",
            "replaces: \"infantry\"",
            "replaces: \"infantri\"",
            "did you mean \"infantry\"",
        ),
        ("tables.ron", "months: [6, 7, 8]", "months: [6, 7]", "each month from 1 to 12"),
        (
            "tables.ron",
            "earns_point: 100",
            "earns_point: 0",
            "`earns_point` must be from 1 to 10000",
        ),
        ("scenario.ron", "\"picardy\"", "\"picardie\"", "did you mean \"picardy\""),
        ("scenario.ron", "Provision, Operations", "Operations", "needs `Provision`"),
        ("scenario.ron", "hexes: true", "hexes: false", "needs `hexes: true`"),
    ] {
        let faults = shipped().edit(file, old, new).check().expect_err(new).to_string();
        assert!(faults.contains(file) && faults.contains(cause), "{new}: {faults}");
    }
}
