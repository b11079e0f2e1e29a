//! Orders of battle and results, as spreadsheets really save them.

use bivouac::internals::engine::Board;
use bivouac::internals::report::umpire::{Spreadsheet, forces, results, take_in};

use super::*;
use crate::{blocks, land};

const FORCES: &str = "command,unit,type,grade,strength,ace\nyorck,Jäger,infantry,Veteran,8,14\nyorck,Uhlans,cavalry,Line,6,10\n";
const RESULT: &str = "battle,id,lost,won\nLorraine,attacker:1,,yes\nLorraine,ney.2,5,\n";

/// The same table as other programs and other hands would save it.
fn variants(clean: &str) -> Vec<String> {
    let quoted = clean
        .lines()
        .map(|line| format!("\"{}\"", line.replace(',', "\",\"")))
        .collect::<Vec<_>>()
        .join("\n");
    let (header, body) = clean.split_once('\n').unwrap();
    vec![
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        format!("sep=;\r\n{}", clean.replace(',', ";").replace('\n', "\r\n")),
        format!("\u{feff}{clean}"),
        format!(
            "{}\n{}",
            header.to_uppercase(),
            body.replace("yorck", "YORCK").replace("Lorraine", "LORRAINE").replace("yes", "Yes")
        ),
        format!("Our club; spring campaign, round 2\n\n{}", clean.replace('\n', "\n\n,,,\n")),
        clean.replace(',', " , "),
        clean.replace('\n', ",notes\n"),
        clean.replace('\n', "\r"),
        clean.replace(",5,", ",5.0,").replace(",8,", ",8.00,"),
        quoted,
    ]
}

fn rulings(board: Board, text: &str) -> Result<Vec<Ruling>, String> {
    let revision = forces::read(board, None, &Spreadsheet::of_text(text));
    revision.map(|revision| revision.rulings).map_err(in_words)
}

fn result_of(board: Board, text: &str) -> Result<(BattleId, Order), String> {
    results::read(board, &Spreadsheet::of_text(text)).map_err(in_words)
}

/// The names, grades and figures that a file gives Yorck.
fn fielded(sheet: &Spreadsheet) -> Vec<(String, String, u32)> {
    land::begin(&Draft::shipped(), 1, &[]).read(|board| {
        let rulings = forces::read(board, None, sheet).unwrap().rulings;
        let [Ruling::Strength { to: Complement::Units(units), .. }] = &rulings[..] else {
            panic!("{rulings:?}")
        };
        let unit = |(it, _): &(Muster, Condition)| {
            (it.name.to_string(), board.tables().grade_name(it.grade).into(), it.figures.0)
        };
        units.iter().map(unit).collect()
    })
}

#[test]
fn workbooks_excels_own_csv_totals_and_dittos_are_read_as_they_were_meant() {
    let (foot, line) = (("1st Foot", "Line", 12), ("2nd Foot", "Line", 12));
    let jager = ("Jäger", "Elite", 12);
    for (file, units) in [
        ("11-ditto-marks.csv", &[foot, line, ("Hussars", "Line", 8), ("Battery", "Line", 4)][..]),
        ("13-excel-1252.csv", &[jager]),
        ("13-workbook.xlsx", &[foot]),
        ("13-workbook.ods", &[jager, ("Uhlans", "Elite", 6)]),
        ("14-command-once.csv", &[foot, line]),
    ] {
        let wanted: Vec<_> = units.iter().map(|it| (it.0.into(), it.1.into(), it.2)).collect();
        assert_eq!(fielded(&Spreadsheet::open(&case(file)).unwrap()), wanted, "{file}");
    }
    let clean = fielded(&Spreadsheet::of_text(FORCES));
    for text in [
        format!("{FORCES}Total,,,,14,\n"),
        format!("{FORCES}yorck,Sub-total,,,14,24\n,Grand total,,,14,\n"),
        FORCES.replace("\nyorck,Uhlans", "\n\",Uhlans"),
        FORCES.replace("\nyorck,Uhlans", "\nditto,Uhlans"),
        FORCES.replace("ace\nyorck,", "ace\nYorck,,,,,\n,").replace("\nyorck,", "\n,"),
        FORCES
            .replace("ace\n", "ace,notes\n")
            .replace("14\n", "14,\"green coats,\nblack facings\"\n"),
    ] {
        assert_eq!(fielded(&Spreadsheet::of_text(&text)), clean, "{text}");
    }
}

#[test]
fn a_quotation_mark_in_the_notes_never_swallows_a_row() {
    at_table(&[]).read(|board| {
        let noted = |note: &str| RESULT.replace("won\n", "won,notes\n").replace("yes\n", note);
        assert_eq!(result_of(board, &noted("yes,\"\n")), result_of(board, RESULT));
        assert_eq!(
            result_of(board, &noted("yes,\"a near thing\n")),
            Err("row 2: a cell runs over several lines; is a quotation mark left open?".into())
        );
    });
}

#[test]
fn an_edit_that_cannot_be_applied_is_named() {
    land::begin(&blocks::shipped(), 1, &[]).read(|board| {
        let sheet = Spreadsheet::open(&case("12-place-edited.csv")).unwrap();
        let told = forces::read(board, None, &sheet).unwrap().summary(board);
        for part in [
            "Row 2: \"Ulm\" under \"place\" is not applied: Bavaria’s I Corps stands at Munich",
            "Row 3: \"dragoon\" under \"unit\" is not applied",
        ] {
            assert!(told.contains(part), "{told}");
        }
        let written = Spreadsheet::of_text(&forces::write(board, None));
        assert_eq!(
            forces::read(board, None, &written).unwrap().summary(board),
            "0 commands changed."
        );
        assert_eq!(
            rulings(board, "command,grade\nI Corps,regular"),
            Err("row 1: the column \"type\" is missing\nrow 1: the column \"strength\" is missing"
                .into())
        );
    });
    at_table(&[]).read(|board| {
        let refusal = result_of(board, "battle,id,present,lost,won\nLorraine,ney.2,10,5,\n");
        assert!(
            refusal.unwrap_err().starts_with("row 2: Infantry (ney) has 12 in this battle, not 10")
        );
    });
}

fn from_disk(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    take_in(file.path()).map_err(in_words)
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_result() {
    at_table(&[]).read(|board| {
        let (fielded, result) =
            (rulings(board, FORCES).unwrap(), result_of(board, RESULT).unwrap());
        assert_eq!(
            (fielded.len(), bivouac::internals::report::notation::write(board, &result.1)),
            (1, "result attacker:1=1 ney.2=5".into())
        );
        for text in variants(FORCES) {
            assert_eq!(rulings(board, &from_disk(&text).unwrap()).as_ref(), Ok(&fielded), "{text}");
        }
        for text in variants(RESULT) {
            assert_eq!(
                result_of(board, &from_disk(&text).unwrap()).as_ref(),
                Ok(&result),
                "{text}"
            );
        }
    });
}

#[test]
fn utf_16_and_the_windows_code_page_are_read_and_other_files_and_huge_ones_are_refused() {
    let wide: Vec<_> =
        format!("\u{feff}{FORCES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(from_disk(wide).as_deref(), Ok(FORCES));
    assert_eq!(from_disk(b"Mass\xE9na\x92s J\xE4ger").as_deref(), Ok("Masséna’s Jäger"));
    assert!(from_disk(b"PK\x03\x04\0\0").unwrap_err().starts_with("this is not plain text"));
    assert!(from_disk(vec![b'a'; 3 << 20]).unwrap_err().contains("over 2 MB"));
}

#[test]
fn a_fault_names_its_row_and_cause() {
    at_table(&[]).read(|board| {
        for (old, new, fault) in [
            (
                "yorck,Uhlans",
                "york,Uhlans",
                "row 3: there is no command \"york\"; did you mean \"yorck\"?",
            ),
            ("Veteran", "Vetran", "row 2: there is no grade \"Vetran\"; did you mean \"Veteran\"?"),
            (
                ",8,",
                ",eight,",
                "row 2: \"eight\" under \"strength\" is not a whole number from 0 up",
            ),
            (
                ",8,",
                ",\"1,000\",",
                "row 2: \"1,000\" under \"strength\" is not a whole number from 0 up",
            ),
            (
                "\nyorck,Uhlans,cavalry,Line,6",
                "\n\n\nyorck,Uhlans,cavalry,Line,",
                "row 5: \"strength\" must be from 0 to 1000",
            ),
            (
                "strength",
                "strenght",
                "row 1: the column \"strength\" is missing; is \"strenght\" meant for it?",
            ),
            (
                "Jäger",
                "\"Jäger",
                "row 2: a cell runs over several lines; is a quotation mark left open?",
            ),
        ] {
            assert_eq!(rulings(board, &FORCES.replace(old, new)), Err(fault.into()));
        }
        for (old, new, fault) in [
            (",5,", ",13,", "row 3: Infantry (ney) cannot lose 13 out of 12"),
            ("yes", "perhaps", "row 2: \"perhaps\" under \"won\" is neither yes nor no"),
            ("attacker:1,,yes", "ney.2,1,", "row 3: \"ney.2\" is listed twice"),
        ] {
            assert_eq!(result_of(board, &RESULT.replace(old, new)), Err(fault.into()));
        }
    });
}

#[test]
fn players_field_their_own_units_and_no_name_turns_into_a_formula() {
    let mut play = theatre().start(PRUSSIA, &[]);
    let text = FORCES.replace("Uhlans", "=HYPERLINK(1)").replace("Jäger", "@Jäger");
    for ruling in play.read(|board| rulings(board, &text)).unwrap() {
        play.attempt(Intervention::Rule(ruling, forces::REASON.into()), &[]).unwrap();
    }
    assert_eq!(
        [play.condition("yorck", 1), play.condition("kleist", 1)],
        [(8, "Veteran".into()), (12, "Line".into())]
    );
    let written = play.read(|board| forces::write(board, None));
    assert!(written.contains(",'=HYPERLINK(1),") && written.contains(",'@Jäger,"), "{written}");
    assert_eq!(play.read(|board| rulings(board, &written)), Ok(Vec::new()));
}

#[test]
fn what_is_written_reads_back_unchanged_however_the_campaign_counts() {
    for draft in [Draft::shipped(), land::europe(), blocks::shipped()] {
        land::begin(&draft, 1, &[]).read(|board| {
            let written = forces::write(board, None);
            assert!(written.lines().count() > 30);
            let read = forces::read(board, None, &Spreadsheet::of_text(&written)).unwrap();
            assert_eq!(read.summary(board), "0 commands changed.");
        });
    }
}
