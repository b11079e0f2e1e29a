//! Where a mixture makes no sense, `check` says what is lacking.

use super::*;

#[test]
fn a_mixture_that_lacks_something_is_told_what() {
    let figures = || small_war(Counted::Figures, Ordered::Written);
    let no_logistics = || figures().edit("tables.ron", "logistics:", "// logistics:");
    let in_italy = |stage: &str| shipped("italy-1796").edit(ROOT, "        Conquest,", stage);
    for (draft, cause) in [
        (no_logistics(), "`Convoys` needs `blocks`, or `tables` that have `logistics`"),
        (no_logistics(), "`points` need `logistics` in the tables"),
        (
            no_logistics().edit(ROOT, "Marched,", "Supplied(1),"),
            "`Supplied` needs `blocks`, or `tables` that have `logistics`",
        ),
        (figures().edit(ROOT, "Control,", "Control, Recruiting,"), "`Recruiting` needs `blocks`"),
        (
            figures().edit(ROOT, "Battles, Control", "Control"),
            "or armies that meet would never fight",
        ),
        (figures().edit(ROOT, r#"Raise("division")"#, "Award(1)"), "or a trigger to `Raise` it"),
        (figures().edit(ROOT, r#"Raise("division")"#, r#"Raise("moore")"#), "command with no `at`"),
        (figures().edit(ROOT, r#"Has("infantry")"#, r#"Has("jager")"#), "kind of troops"),
        (
            figures().edit("tables.ron", "cavalry: 2, leaders", "cavalry: 0, leaders"),
            "`cavalry` must be from 1 to 10",
        ),
        (in_italy("Conquest, Weather,"), "`Weather` needs `forces`, with `tables` or `blocks`"),
        (
            in_italy("Conquest, CommandCards,"),
            "`CommandCards` needs `forces`, with `tables` or `blocks`",
        ),
        (with_hex_field(shipped("italy-1796"), &["infantry"]), "no row takes cavalry"),
        (
            small_war(Counted::Blocks, Ordered::Cards).edit(
                "forces.ron",
                "\"klingspor\"",
                "\"russia-army-hq\"",
            ),
            "a headquarters has this id",
        ),
    ] {
        let faults = draft.check().err().map(|it| it.to_string()).unwrap_or_default();
        assert!(faults.contains(cause), "no \"{cause}\" in:\n{faults}");
    }
}
