//! What `check` says of rules that make no sense.

use super::*;

#[test]
fn each_fault_names_its_cause() {
    let valley = [
        (MAP, "H H . . F F", "H X . . F F", "\"X\" is no terrain"),
        (
            MAP,
            "H . . . . F . . . . . . . . . H",
            "H . . F",
            "this row has 4 squares, and the first has 16",
        ),
        (MAP, "(150, 104)", "(120, 104)", "the frame must be larger"),
        (MAP, r#"square: "e2""#, r#"square: "p11""#, "no square of dry land"),
        (MAP, r#"square: "e2""#, r#"square: "b6""#, "this square has a town"),
        (MAP, r#"["f2", "f10"]"#, r#"["f2", "g10"]"#, "not in a straight line"),
        (MAP, "cost: 1.25", "cost: 0", "`cost` must be from 0.1 to 20"),
        (ROOT, "(Marsh, 3)", "(Forest, 2)", "`Forest` already has a cost"),
        (ROOT, "        Guns,\n", "", "the sequence needs `Guns`"),
        (ROOT, "guns: (range: 1, arrives: 4),", "", "`Guns` needs `guns`"),
        (ROOT, r#"when: Is("guerrilla")"#, r#"when: Is("guerilla")"#, "guerrilla"),
        (ROOT, r#"Stance("halt")"#, r#"Stance("hald")"#, "no stance"),
        (ROOT, "when: Holder(Home)", "when: AcrossRiver", "`AcrossRiver` needs a step"),
        (ROOT, "then: [Award(1)]", "then: [Treaty(Peace)]", "`Treaty` needs two powers"),
        (
            ROOT,
            "on: EachCorps, offered: true",
            "on: Battle, offered: true",
            "one of the `Each` moments",
        ),
        (ROOT, r#"Detach("infantry""#, r#"Detach("foot""#, "no arm"),
        (ROOT, "Lose(400)", "Per(Rolled, Lose(400))", "`Rolled` needs a `Roll`"),
        (ROOT, "Lose(400)", "Per(Turn, Disband)", "`Per` multiplies only"),
        (ROOT, "Lose(400)", "Roll(otherwise: [Lose(400)])", "needs `at_most`"),
        (ROOT, "Number(200)", "Number(-200)", "`Replace` only adds troops"),
        ("tables.ron", "(odds: 1.4,", "(odds: 0.5,", "each column's odds must be above"),
        ("tables.ron", "infantry: 25", "infantry: 125", "`infantry` must be from 0 to 100"),
        ("tables.ron", "months: [10, 11]", "months: [13]", "each of `months` must be from 1 to 12"),
    ];
    let nations = [
        (MAP, r#"("plauen", "dresden", 1.5)"#, r#"("ulm", "dresden", 1.5)"#, "no neighbour"),
        (ROOT, r#"name: "Floods", lasts: 1"#, r#"name: "Floods""#, "no card that `lasts`"),
        (
            ROOT,
            r#"deck: "events", name: "A quiet"#,
            r#"deck: "evens", name: "A quiet"#,
            "no `Deal` or `TurnUp` draws",
        ),
        (
            ROOT,
            r#"to speak of""#,
            r#"to speak of", then: [TurnUp("events")]"#,
            "a card cannot turn up another",
        ),
        (
            "tables.ron",
            "faces: 1)",
            "faces: 1, months: [1])",
            "no kind of weather comes in month 2",
        ),
    ];
    for (id, cases) in [("corps-by-email", &valley[..]), ("five-nations", &nations)] {
        for (file, old, new, cause) in cases {
            let faults = shipped(id).edit(file, old, new).check().unwrap_err().0;
            assert!(faults.iter().all(|it| it.cause.contains(cause)), "{cause}: {faults:?}");
        }
    }
}

#[test]
fn rows_of_squares_may_be_typed_in_lower_case_and_without_spaces() {
    let terrain = |draft: Draft| {
        begin(&draft, 1)
            .read(|board| board.all::<Province>().map(|it| it.1.terrain).collect::<Vec<_>>())
    };
    let plain = shipped("corps-by-email");
    let typed = plain
        .clone()
        .edit(MAP, "H H . . F F . . . . F . . . H H", "hh..ff....f...hh")
        .edit(MAP, r#""b6""#, r#""B6""#);
    assert_eq!(terrain(typed), terrain(plain));
}
