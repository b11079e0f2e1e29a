//! Faults in the files of a land war, and edits to them in play.

use super::*;

#[test]
fn each_mistake_is_placed_and_explained() {
    let (root, set_up, leaders, rosters, map) =
        ("scenario.ron", "set-up.ron", "leaders.ron", "rosters.ron", MAP);
    for (file, old, new, at, cause) in [
        (
            set_up,
            "(infantry: 11, cavalry: 1)",
            "(infantry: 16)",
            "(infantry: 16",
            "I Corps has room for only (infantry: 15, cavalry: 2)",
        ),
        (
            set_up,
            "(infantry: 11, cavalry: 1)",
            "(infantery: 1)",
            "infantery",
            "did you mean `infantry`?",
        ),
        (
            set_up,
            r#""II Corps", "mantua""#,
            r#""I Corps", "mantua""#,
            "\"I Corps",
            "this corps is already set up",
        ),
        (
            set_up,
            r#""II Corps", "mantua""#,
            r#""II Corps", "freiburg""#,
            "\"freiburg",
            "an enemy is already set up here",
        ),
        (
            set_up,
            r#""II Corps", "mantua""#,
            r#""II Corps", "gulf-of-lion""#,
            "\"gulf",
            "not at sea",
        ),
        (
            set_up,
            "(militia: 10)",
            "(militia: 26)",
            "\"paris",
            "\"paris\" has room within its walls for 25 factors",
        ),
        (set_up, "(militia: 10)", "(cavalry: 1)", "\"paris", "only foot can stand in a garrison"),
        (set_up, r#"Fleet("toulon""#, r#"Fleet("lyon""#, "\"lyon", "\"lyon\" has no port"),
        (
            set_up,
            r#"Leader("moreau""#,
            r#"Leader("mack""#,
            "\"mack",
            "this leader is another nation's",
        ),
        (leaders, "5.5.3.C", "5-5-3", "\"5-5", "write ratings like \"4.5.3.C\""),
        (
            leaders,
            r#"Fired("consulate")"#,
            r#"Fired("consulat")"#,
            "\"consulat",
            "did you mean \"consulate\"?",
        ),
        (
            leaders,
            r#"Setback("second")"#,
            r#"Setback("secnd")"#,
            "\"secnd",
            "there is no post \"secnd\"",
        ),
        (leaders, r#"From("1799-04")"#, r#"From("April 1799")"#, "", "write a month as YYYY-MM"),
        (
            rosters,
            r#"class: "tyrol", at"#,
            r#"class: "tirol", at"#,
            "\"tirol",
            "did you mean \"tyrol\"?",
        ),
        (root, "standing: 32", "standing: 41", "41", "a power's standing must be from 1 to 40"),
        (root, r#"["holland"]"#, r#"["lombardy"]"#, "\"lombardy", "already serves one"),
        (root, "History,", "History, Sieges,", "Sieges", "`Sieges` is taken by one power"),
        (
            root,
            "History,",
            "History, Battles,",
            "Battles",
            "`Battles` needs `forces`, with `tables` or `blocks`",
        ),
        (
            TABLES,
            "costs: [0.5, 1, 2, 3]",
            "costs: []",
            "[]",
            "there must be from 1 to 7 entries in `costs`",
        ),
        (TABLES, "mouths: 5", "mouths: 0", "0", "`mouths` must be from 1 to 255"),
        (TABLES, ", ((2, 2, 2), (1, 1, 1))],", "],", "[", "`clashes` needs 5 rows of 6"),
        (
            map,
            r#"region: "lombardy""#,
            r#"region: "lombardi""#,
            "\"lombardi",
            "did you mean \"lombardy\"?",
        ),
    ] {
        let draft = europe().edit(file, old, new);
        let faults = draft.check().err().unwrap_or_else(|| panic!("{new} is no fault"));
        let placed = |fault: &&bivouac::internals::scenario::Fault| {
            fault.quote.0.chars().skip(fault.quote.1).collect::<String>().starts_with(at)
        };
        assert!(
            faults.0.iter().filter(placed).any(|fault| fault.cause.contains(cause)),
            "{new}: {faults}"
        );
    }
}

#[test]
fn an_edit_to_a_table_or_a_rating_applies_in_play_and_leaves_the_pieces_alone() {
    let mut play = opened(&europe(), &[]);
    // The new depot takes the id that the old one had at the start.
    play.order(FRANCE, "abandon brest").order(FRANCE, "depot paris");
    let edited = europe()
        .edit(TABLES, "depot_cost: 1", "depot_cost: 5")
        .edit("leaders.ron", "5.5.3.C", "1.1.1.C")
        .check()
        .unwrap();
    let revised = play.0.revise(&edited.files, &edited.opening(&Settings::new())).unwrap();
    assert!(revised.applied && !revised.needs_restart);
    play.order(FRANCE, "depot metz").assert_in("france-depot-paris", "paris");
    assert_eq!(play.money(FRANCE), 24.0);
    assert_eq!(
        play.read(|board| board.the::<Ratings>(board.find::<Leader>("napoleon").unwrap()).tactical),
        1
    );
}
