//! The source keeps to the order of imports that `docs/architecture.md` gives.

use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");

/// The names in the first column of the table under a heading of the architecture.
fn listed(heading: &str) -> Vec<&'static str> {
    let (_, after) = ARCHITECTURE.split_once(heading).unwrap();
    let rows = after.lines().skip(2).take_while(|line| line.starts_with('|'));
    rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The modules that a text names directly under a prefix, such as `crate::`.
fn named_under<'t>(text: &'t str, prefix: &str) -> Vec<&'t str> {
    let first_word = |path: &'t str| {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let mut names = Vec::new();
    for (at, _) in text.match_indices(prefix) {
        let rest = &text[at + prefix.len()..];
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list.split('}').next().unwrap().split(',').map(first_word)),
            None => names.push(first_word(rest)),
        }
    }
    names
}

/// Every module of a folder is in the order, and names none that comes after it.
fn assert_one_way(folder: &str, prefix: &str, order: &[&str]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for file in files(&folder).into_iter().filter(|it| it.extension().unwrap() == "rs") {
        let top = file.strip_prefix(&folder).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = top.trim_end_matches(".rs");
        if ["lib", "main", "mod"].contains(&module) {
            continue;
        }
        let place = order.iter().position(|it| *it == module);
        let later = &order[place.unwrap_or_else(|| panic!("{module} is not listed")) + 1..];
        let text = std::fs::read_to_string(&file).unwrap();
        let mut named = named_under(&text, prefix);
        if top.ends_with(".rs") || file == folder.join(module).join("mod.rs") {
            named.extend(named_under(&text, "super::"));
        }
        named.retain(|name| later.contains(name));
        assert!(named.is_empty(), "{} uses {named:?}", file.display());
    }
}

#[test]
fn the_layers_import_one_way() {
    assert_one_way("src", "crate::", &listed("| Module |"));
}

#[test]
fn the_mechanics_import_one_way() {
    assert_one_way("src/rules", "rules::", &listed("| Mechanic |"));
}
