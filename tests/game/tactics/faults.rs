//! Mistakes in the files of the hex field.

use super::*;

#[test]
fn each_mistake_is_named_with_its_file_and_cause() {
    let battles = "battles.ron";
    for (file, old, new, cause) in [
        (
            battles,
            r#"". . . . . t t t . . . . .""#,
            r#"". . . . . t t t . . . .""#,
            "row 9 has 13 hexes, not 12",
        ),
        (battles, ". t t t .", ". t x t .", "no ground has the letter 'x', at g9"),
        (battles, r#"["e3", "#, r#"["m2", "#, "\"m2\" is not a hex"),
        (battles, r#"["e3", "#, r#"["g3", "#, "g3 is taken"),
        (battles, r#"kind: "light""#, r#"kind: "lihgt""#, "did you mean \"light\"?"),
        (battles, "facing: 8", "facing: 9", "a unit faces 12, 2, 4, 6, 8 or 10 o'clock, not 9"),
        (battles, "banners: 6", "banners: 60", "the banners needed must be from 1 to"),
        (battles, "1808-08-21", "1808-06-21", "this is before Roliça, second position"),
        (battles, "1808-08-21", "21 August", "write a date as"),
        (
            battles,
            r#"seat: "allies""#,
            r#"seat: "france""#,
            "the two seats of a battle must be at war",
        ),
        ("scenario.ron", "turns: 9", "turns: 10", "each turn is a battle, and 9 are listed"),
        ("scenario.ron", "LinkedBattle, Victory", "Victory", "the sequence needs `LinkedBattle`"),
        (TABLES, "letter: 'w'", "letter: 'h'", "each kind of ground needs a letter of its own"),
        (TABLES, "moves: (1, 1)", "moves: (2, 1)", "no further when it fights"),
    ] {
        let faults = shipped().edit(file, old, new).check().unwrap_err();
        let named = |it: &bivouac::internals::scenario::Fault| {
            it.cause.contains(cause)
                && it.line > 1
                && it.file.ends_with(file.rsplit('/').next().unwrap())
        };
        assert!(faults.0.iter().any(named), "{new}: {faults}");
    }
}

#[test]
fn a_field_may_be_typed_in_capitals_and_without_spaces() {
    let hex_terrain = |draft: Draft| {
        Play(draft.check().unwrap().start(0, &Settings::new()).unwrap())
            .field(|it| it.hex_terrain.clone())
    };
    assert_eq!(
        hex_terrain(shipped().edit("battles.ron", ". . . . . t t t . . . . .", ".....TTT.....")),
        hex_terrain(shipped())
    );
}

#[test]
fn a_levy_must_have_a_unit_for_every_kind_of_troops() {
    let draft = Draft::shipped().edit(
        "hexes.ron",
        r#"(troops: "engineers", unit: "line", strength: 25),"#,
        "",
    );
    assert!(draft.check().unwrap_err().to_string().contains("no row takes engineers"));
}
