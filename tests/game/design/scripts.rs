//! Changing one value of a RON text, and nothing else.

use bivouac::internals::scenario::ron_document::{PathStep, RonDocument, Value, quoted};

/// Like `roads.0`.
pub fn path(text: &str) -> Vec<PathStep> {
    let step = |word: &str| word.parse().map_or(PathStep::Field(word.into()), PathStep::Item);
    text.split('.').map(step).collect()
}

/// Every value within one, each with the way to it.
pub fn values(root: Value) -> Vec<(Vec<PathStep>, Value)> {
    let (mut all, mut done) = (vec![(Vec::new(), root)], 0);
    while let Some((way, value)) = all.get(done).cloned() {
        all.extend(value.parts().map(|(step, part)| ([&way[..], &[step]].concat(), part)));
        done += 1;
    }
    all.split_off(1)
}

fn script(text: &str) -> RonDocument {
    RonDocument::parse(text).unwrap()
}

#[test]
fn a_value_is_found_past_comments_and_text_that_look_like_syntax() {
    let text = "\u{feff}#![enable(implicit_some)]\n( /* a: 1, /* ) */ */ s: \"a\\\"), //\", c: ')', r: r#\"]\"\"#, // a: 2\n a: Some([Go (3), -4.5e3]))";
    let read = |at| script(text).get(&path(at)).unwrap().text().to_owned();
    assert_eq!(
        ["s", "r", "a.0.0", "a.1"].map(read),
        ["\"a\\\"), //\"", "r#\"]\"\"#", "3", "-4.5e3"]
    );
    for broken in
        ["(a: 1", "(a: 1 b: 2)", "(a: \"1)", "(a: 1) 2", "(a: /* 1)", &"[".repeat(9000), ""]
    {
        assert!(RonDocument::parse(broken).is_none(), "{broken}");
    }
}

#[test]
fn an_item_is_added_as_its_neighbours_are_laid_out() {
    for (before, after) in [
        ("(a: [])", "(a: [9])"),
        ("(a: [1, 2])", "(a: [1, 2, 9])"),
        ("(a: [\n  1, 2,\n])", "(a: [\n  1, 2, 9,\n])"),
        ("(a: [\n  1, // one\n  // more\n])", "(a: [\n  1, // one\n  9,\n  // more\n])"),
        ("(a: [\n  1 // one\n])", "(a: [\n  1, // one\n  9\n])"),
        ("(a: [\r\n\t1,\r\n])", "(a: [\r\n\t1,\r\n\t9,\r\n])"),
        ("(\n  a: [\n  ],\n)", "(\n  a: [\n      9,\n  ],\n)"),
        ("(\n    b: 1,\n)", "(\n    b: 1,\n    a: [\n        9,\n    ],\n)"),
    ] {
        assert_eq!(script(before).insert(&path("a"), usize::MAX, "9").unwrap(), after);
    }
}

#[test]
fn a_removed_item_takes_its_comma_and_leaves_the_comments() {
    for (before, at, after) in [
        ("[1, 2, 3]", "0", "[2, 3]"),
        ("[1, 2, 3]", "1", "[1, 3]"),
        ("[1, 2, 3]", "2", "[1, 2]"),
        ("[1]", "0", "[]"),
        ("[\n  // why\n  1,\n  2,\n]", "0", "[\n  // why\n  2,\n]"),
        ("[\r\n  1,\r\n  2,\r\n]", "1", "[\r\n  1,\r\n]"),
        ("[\n  1, // one\n  2,\n]", "0", "[\n  // one\n  2,\n]"),
        ("(a: 1, /* b */ b: 2)", "b", "(a: 1, /* b */ )"),
    ] {
        assert_eq!(script(before).remove(&path(at)).unwrap(), after);
    }
}

#[test]
fn a_typed_name_stays_one_piece_of_text() {
    let name = r#"L’Île "d'Yeu", \ ) // x"#;
    let text = script("(a: 1)").set(&path("name"), &quoted(name)).unwrap();
    assert_eq!(script(&text).get(&path("name")).unwrap().string().unwrap(), name);
}
