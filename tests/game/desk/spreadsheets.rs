//! Orders of battle and results, as spreadsheets really save them.

use bivouac::internals::engine::Board;
use bivouac::internals::report::umpire::{forces, results, take_in};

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
    forces::read(board, None, text).map(|revision| revision.rulings).map_err(in_words)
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
            (rulings(board, FORCES).unwrap(), results::read(board, RESULT).unwrap());
        assert_eq!(
            (fielded.len(), bivouac::internals::report::notation::write(board, &result.1)),
            (1, "result attacker:1=1 ney.2=5".into())
        );
        for text in variants(FORCES) {
            assert_eq!(rulings(board, &from_disk(&text).unwrap()).as_ref(), Ok(&fielded), "{text}");
        }
        for text in variants(RESULT) {
            assert_eq!(
                results::read(board, &from_disk(&text).unwrap()).as_ref(),
                Ok(&result),
                "{text}"
            );
        }
    });
}

#[test]
fn utf_16_is_read_by_its_mark_and_other_encodings_and_huge_files_are_refused() {
    let wide: Vec<_> =
        format!("\u{feff}{FORCES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(from_disk(wide).as_deref(), Ok(FORCES));
    assert!(
        from_disk(b"unit\nJ\xE4ger").unwrap_err().starts_with("line 2: this is not UTF-8 text")
    );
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
            assert_eq!(
                results::read(board, &RESULT.replace(old, new)).map_err(in_words),
                Err(fault.into())
            );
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
            assert_eq!(rulings(board, &written), Ok(Vec::new()));
        });
    }
}
