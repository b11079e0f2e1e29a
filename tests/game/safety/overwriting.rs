//! A slip of a flag destroys nothing.

use super::*;

const FORM: &str = "table/lorraine-result.csv";

#[test]
fn no_command_writes_over_a_campaign() {
    let shell = Shell::with_game("");
    shell.ok("order game.bivouac pass");
    shell.ok("new four-seasons --out other.bivouac");
    std::fs::copy(shell.path("game.bivouac"), shell.path("game.html")).unwrap();
    for line in [
        "new four-seasons --out game.bivouac",
        "new france-1813 --seed 5 --out game.bivouac",
        "simulate danube-1809 --record game.bivouac",
        "simulate other.bivouac --record game.bivouac",
        "simulate danube-1809 --report game.bivouac",
        "forces game.bivouac --out game.bivouac",
        "results other.bivouac --out game.bivouac",
    ] {
        shell.spares("game.bivouac", line, "give --force");
    }
    shell.spares("game.html", "export game.bivouac --out game.html", "it holds a saved game");

    shell.ok("new four-seasons --out game.bivouac --force");
    assert_eq!(shell.show("")["scenario"], "four-seasons");
}

#[test]
fn no_command_writes_over_a_scenario_or_a_letter() {
    let shell = Shell::playing("four-seasons", "");
    shell.ok("init mine");
    for line in ["new mine --out", "forces game.bivouac --out", "simulate mine --report"] {
        let line = format!("{line} mine/scenario.ron");
        shell.spares("mine/scenario.ron", &line, "one of a scenario’s files");
    }
    shell.spares("mine/map/relief.jpg", "new mine --out mine/map/relief.jpg", "scenario’s files");
    shell.write("bavaria.txt", "All hold");
    for line in ["reports game.bivouac --out .", "new mine --out bavaria.txt"] {
        shell.spares("bavaria.txt", line, "someone’s work");
    }
    shell.write("nassau.txt", shell.read("nassau.txt") + "All hold\n");
    shell.spares("nassau.txt", "reports game.bivouac --seat nassau --out .", "someone’s work");
    shell.spares("game.bivouac", "post game.bivouac bohemia.txt", "this is a report, not a letter");
}

#[test]
fn a_game_plays_on_into_its_own_file_and_reports_are_written_again() {
    let shell = Shell::playing("danube-1809", "");
    shell.write("empty.bivouac", "");
    for _ in 0..2 {
        shell.ok("new danube-1809 --seed 1 --out empty.bivouac");
        shell.ok("simulate danube-1809 --record run.bivouac --report balance.html");
        shell.ok("reports game.bivouac --out reports");
        shell.ok("forces game.bivouac --out forces.csv");
        shell.ok("results game.bivouac --out fought.csv");
        assert_eq!(shell.run("export game.bivouac --out map.svg").0, 0);
        shell.ok("simulate game.bivouac --record ./game.bivouac");
    }
    assert!(!shell.show("")["outcome"].is_null());
    assert!(shell.read("fought.csv").lines().count() > 1);
}

#[test]
fn a_copy_stays_as_it_is_and_play_from_it_goes_on_in_a_new_file() {
    let shell = Shell::with_game("");
    let copy = shell.game("game.bivouac").record().to_copy();
    shell.write("kept.bivouac", copy.to_bytes());
    let said = shell.ok("order kept.bivouac pass");
    assert!(said.contains("The game goes on in kept (2).bivouac"), "{said}");
    let onward = shell.game("kept (2).bivouac");
    assert!(onward.record().len() > copy.len() && !onward.record().header.is_copy);
    assert_ne!(onward.record().header.id, copy.header.id);
    shell.spares("kept.bivouac", "simulate kept.bivouac --record kept.bivouac", "--force");
    assert!(shell.bytes("kept.bivouac") == copy.to_bytes());
}

fn fill_in(shell: &Shell) -> String {
    let filled = shell.read(FORM).replacen(",,,\n", ",,,yes\n", 1).replacen("12,,\n", "12,5,\n", 1);
    shell.write(FORM, &filled);
    filled
}

#[test]
fn writing_the_sheets_again_leaves_a_filled_in_form() {
    let shell = Shell::holding(&at_table());
    shell.ok("sheets game.bivouac --out table");
    let (blank, filled) = (shell.read(FORM), fill_in(&shell));
    assert_ne!(blank, filled);
    let said = shell.ok("sheets game.bivouac --out table");
    assert!(said.contains("lorraine-result.csv alone, as it has been filled in"), "{said}");
    assert_eq!(shell.read(FORM), filled);
    shell.spares(FORM, &format!("results game.bivouac --out {FORM}"), "someone’s work");
    shell.ok("sheets game.bivouac --out table --force");
    assert_eq!(shell.read(FORM), blank);
}

#[test]
fn the_form_of_an_earlier_battle_in_the_same_place_is_set_aside() {
    let shell = Shell::holding(&at_table());
    shell.ok("sheets game.bivouac --out table");
    let filled = fill_in(&shell);
    let mut rematch = frontier(&[battalion()], &[battalion()]).start(PRUSSIA, &[]);
    shell.write("game.bivouac", rematch.attack().lay_table().0.record().to_bytes());
    shell.ok("sheets game.bivouac --out table");
    assert_eq!(shell.read("table/lorraine-result (2).csv"), filled);
    assert!(!shell.read(FORM).contains("yes"));
}

#[test]
fn out_typed_for_from_leaves_an_edited_order_of_battle() {
    let shell = Shell::holding(&at_table());
    let write = "forces game.bivouac --out forces.csv";
    shell.ok(write);
    let written = shell.read("forces.csv");
    shell.write("forces.csv", written.replace(',', ";").to_uppercase());
    shell.ok(write);
    let shorter: String = written.split_inclusive('\n').take(2).collect();
    let noted = written.replace('\n', ",note\n");
    for edited in [shorter, noted, written.replacen(",12,", ",9,", 1)] {
        shell.write("forces.csv", edited);
        shell.spares("forces.csv", write, "To read it, give --from");
    }
    shell.ok("forces game.bivouac --from forces.csv");
    shell.ok(write);
    assert!(shell.read("forces.csv").contains(",9,"));
}

#[test]
fn an_order_of_battle_from_before_a_battle_does_not_bring_back_the_dead() {
    let shell = Shell::holding(&at_table());
    shell.ok("forces game.bivouac --out old.csv");
    shell.ok("rule game.bivouac strength ney 1=4 --reason Losses");
    let old = shell.read("old.csv");
    let figures = |corps| Play(shell.game("game.bivouac")).condition(corps, 1).0;

    shell.write("old.csv", old.replacen(",12,", ",9,", 1).replace(',', ";").to_uppercase());
    let said = shell.ok("forces game.bivouac --from old.csv");
    assert!(
        said.starts_with("1 command changed. The file is out of date for ney’s Corps"),
        "{said}"
    );
    assert_eq!([figures("yorck"), figures("ney")], [9, 4]);

    let neys: Vec<_> = old.lines().filter(|line| !line.contains("yorck")).collect();
    shell.write("old.csv", neys.join("\n").replacen("Infantry", "Guards", 1));
    let cause = "row 2: ney’s Corps has changed in the game since these rows were written";
    shell.spares("game.bivouac", "forces game.bivouac --from old.csv", cause);

    let unstamped: Vec<_> = neys.iter().map(|line| line.rsplit_once(',').unwrap().0).collect();
    shell.write("old.csv", unstamped.join("\n"));
    shell.ok("forces game.bivouac --from old.csv");
    assert_eq!(figures("ney"), 12);
}
