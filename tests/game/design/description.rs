//! The reference as the one description of the files: forms, ranges and messages all come from it.

use std::collections::HashSet;

use bivouac::internals::scenario::description::{Rows, Table, Takes, Verdict, judge, walk};
use bivouac::internals::scenario::draft::Draft;
use bivouac::internals::scenario::{Origin, shipped_ids};

use super::shipped;

/// What a field takes, and all that lies within that.
fn leaves(takes: &Takes) -> Vec<&Takes> {
    match takes {
        Takes::List(item) => leaves(item),
        Takes::Group(parts) => parts.iter().flat_map(|part| leaves(&part.takes)).collect(),
        leaf => vec![leaf],
    }
}

#[test]
fn every_link_leads_to_a_table_and_every_kind_of_id_is_given_somewhere() {
    use bivouac::internals::scenario::description::IdRole;
    let parts = Table::all().iter().flat_map(|table| match &table.rows {
        Rows::Fields(fields) => fields.iter().collect::<Vec<_>>(),
        Rows::Words(words) => words.iter().flat_map(|word| &word.parts).collect(),
    });
    let all: Vec<_> = parts.flat_map(|part| leaves(&part.takes)).collect();
    let ids = all.iter().filter_map(|it| if let Takes::Id(id) = it { Some(id) } else { None });
    let given = ids.clone().filter(|id| id.role != IdRole::Refers).map(|id| &*id.kinds[0]);
    // The rules give these two.
    let given: Vec<_> = given.chain(["troops", "piece"]).collect();
    for kind in ids.flat_map(|id| &id.kinds) {
        assert!(given.contains(&&**kind), "{kind}");
    }
    for takes in all {
        assert!(!matches!(takes, Takes::Table(_)) || takes.table().is_some(), "{takes:?}");
        assert!(!matches!(takes, Takes::Number(range) if range.least > range.most), "{takes:?}");
    }
}

#[test]
fn every_value_of_every_shipped_scenario_is_as_described_and_every_reference_is_to_a_known_id() {
    let mut wrong = Vec::new();
    for id in shipped_ids() {
        let files = Draft::open(Origin::Shipped(id.into())).unwrap().look();
        let known = files.known_ids();
        let has_cells = files.document("scenario.ron").unwrap().root().field("hexes").is_some()
            || files.plan().unwrap().squares.is_some();
        let root = files.document("scenario.ron").unwrap();
        let has_a_theatre = root.root().field("land").and_then(|it| it.field("theatre")).is_some();
        for (file, table) in files.described() {
            let document = files.document(&file).unwrap();
            let found = judge(&document, &table.takes()).into_iter();
            wrong.extend(found.map(|it| format!("{id} {file}: {}", it.cause)));
            let mut visited = HashSet::new();
            walk(document.root(), &table.takes(), &mut |visit| {
                visited.insert(visit.path.to_vec());
                let Takes::Id(field) = visit.takes else { return };
                let text = visit.value.string().unwrap();
                let is_implied =
                    field.kinds.iter().any(|it| it == "piece" || (it == "province" && has_cells));
                // A smaller theatre borrows the regions of powers that are not in it.
                let is_elsewhere = has_a_theatre && table.type_name == "StatesFile";
                if !is_implied && !is_elsewhere && known.fitting(field).all(|it| it.id != text) {
                    wrong.push(format!("{id} {file}: \"{text}\" is no {:?}", field.kinds));
                }
            });
            let all = super::scripts::values(document.root()).into_iter();
            let missed = all.filter(|(path, it)| !visited.contains(path) && it.text() != "None");
            wrong.extend(
                missed.take(3).map(|(path, _)| format!("{id} {file}: {path:?} has no row")),
            );
        }
    }
    wrong.dedup();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_number_beyond_its_usual_range_is_remarked_on_and_the_scenario_still_opens() {
    let draft = shipped("four-seasons").edit("tables.ron", "surprise: 2", "surprise: 200");
    let remarks = draft.check().unwrap().remarks;
    let [remark] = &remarks[..] else { panic!("{remarks:?}") };
    assert_eq!(remark.cause, "`surprise` should be from 0 to 20, not 200");
    assert!(remark.file.ends_with("tables.ron") && remark.quote.0.starts_with("surprise: 200"));

    let table = Table::of_type("BlockTableSet").unwrap();
    let text = draft.text("tables.ron").replace("sides: 6", "sides: 1");
    let document = bivouac::internals::scenario::ron_document::RonDocument::parse(&text).unwrap();
    let verdicts: Vec<_> = judge(&document, &table.takes()).iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Verdict::OutOfRange, Verdict::Unusual]);
}

#[test]
fn a_range_holds_however_ron_lets_a_number_or_its_field_be_written() {
    for written in ["turns: 0x0", "turns: 2_000", "turns: 2000u16", "r#turns: 0", "turns: +0"] {
        let draft = shipped("danube-1809").edit("scenario.ron", "turns: 10", written);
        let faults = draft.check().err().unwrap_or_else(|| panic!("{written} passes")).to_string();
        assert!(faults.contains("`turns` must be from 1 to 1000"), "{faults}");
    }
}

#[test]
fn europe_can_be_started_later_and_keep_the_history_that_it_has_passed() {
    let draft = shipped("europe-1796").edit("scenario.ron", "start: \"1796", "start: \"1801");
    let remarks = draft.check().unwrap_or_else(|faults| panic!("{faults}")).remarks;
    assert!(remarks.iter().any(|it| it.cause.contains("the campaign only begins in 1801")));
}
