//! Whole campaigns, run as an umpire would by files alone: reports out, letters in, sheets out,
//! results in.

use serde_json::Value;

use crate::shell::Shell;

/// Fills in each result form: the attacker wins, and each first unit of a command loses one.
fn fight(shell: &Shell) -> usize {
    shell.ok("sheets game.bivouac --out table");
    let shown = shell.show("");
    let battle =
        shown["battles"].as_array().unwrap().iter().find(|it| it["table"]["due"] == true).unwrap();
    let name = format!("table/{}-result.csv", battle["province"].as_str().unwrap());
    let text = shell.read(&name);
    let (mut rows, mut command) = (Vec::new(), String::new());
    for line in text.lines() {
        let (id, blank) = (line.split(',').nth(2).unwrap(), line.strip_suffix(",,"));
        rows.push(match (blank, id.split_once('.')) {
            (Some(row), None) if id.starts_with("attacker") => format!("{row},,yes"),
            (Some(row), Some((of, _))) if std::mem::replace(&mut command, of.into()) != of => {
                format!("{row},1,")
            }
            _ => line.into(),
        });
    }
    shell.write(&name, rows.join("\r\n"));
    shell.ok(&format!("results game.bivouac --from {name}"));
    1
}

/// What a player would write to a report. He does as he is advised, but takes every battle to the table.
fn letter(shell: &Shell, seat: &str) -> String {
    let shown = shell.show(&format!("--seat {seat}"));
    let offers = |order: &str| {
        shown["prompt"]["choices"].as_array().unwrap().iter().any(|it| it["order"] == order)
    };
    let advice = shell.ok(&format!("advise game.bivouac --seat {seat}"));
    let order = if offers("table") { "table" } else { advice.lines().next().unwrap() };
    format!("Hello,\nSeat: {seat}\n{order}\nCheers")
}

/// Returns how it ended, and how many battles were fought at the table.
fn run(shell: &Shell, first: impl Fn(&Value, &str) -> Option<String>) -> (Value, usize) {
    let mut fought = 0;
    loop {
        let shown = shell.show("");
        if !shown["outcome"].is_null() {
            return (shown["outcome"].clone(), fought);
        } else if shown["battles"].as_array().unwrap().iter().any(|it| it["table"]["due"] == true)
            && shown["prompt"]["form"].is_object()
            && shown["prompt"]["text"].as_str().unwrap().contains("result")
        {
            fought += fight(shell);
            continue;
        }
        shell.ok("reports game.bivouac --out reports");
        let seats: Vec<_> =
            shown["waiting"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        for seat in &seats {
            assert!(shell.read(&format!("reports/{seat}.txt")).contains("HOW TO ANSWER"));
            shell.write(
                &format!("{seat}.txt"),
                first(&shown, seat).unwrap_or_else(|| letter(shell, seat)),
            );
        }
        shell.ok(&format!("post game.bivouac {}.txt", seats.join(".txt ")));
    }
}

/// Sends each of a seat's corps towards a place, by the roads in its own view.
fn marches(shown: &Value, seat: &str, goal: &str) -> String {
    let roads = |at: &str| {
        crate::shell::named(&shown["provinces"], at)["neighbours"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_str().unwrap())
    };
    let mut towards = vec![(goal, goal)];
    for next in 0.. {
        let Some(&(at, _)) = towards.get(next) else { break };
        let open = |to: &&str| {
            crate::shell::named(&shown["provinces"], to)["entry_for"].is_null() || at != goal
        };
        let fresh: Vec<_> =
            roads(at).filter(open).filter(|from| towards.iter().all(|it| it.0 != *from)).collect();
        towards.extend(fresh.into_iter().map(|from| (from, at)));
    }
    let own = shown["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["seat"] == seat && it["kind"] == "corps");
    let step = |piece: &Value| {
        towards
            .iter()
            .find(|it| piece["province"] == it.0 && it.0 != goal)
            .map(|it| format!("{} to {}\n", piece["id"].as_str().unwrap(), it.1))
    };
    own.filter_map(step).collect()
}

#[test]
fn france_1813_runs_from_start_to_finish_by_files() {
    let shell = Shell::playing("france-1813", "");
    let (outcome, fought) = run(&shell, |shown, seat| {
        let carded = shown["stage"] == "command-cards"
            && shown["prompt"]["text"].as_str().unwrap().contains("card");
        let goal = if seat.starts_with("france") { "champagne" } else { "ile-de-france" };
        carded.then(|| {
            marches(shown, seat, goal)
                + "No other orders\nContest\nTable\nObjectives: The mill; The ridge; The bridge"
        })
    });
    assert!(outcome["winners"].is_array() && fought >= 2, "{outcome}, {fought}");
    shell.ok("results game.bivouac --out fought.csv");
    assert_eq!(shell.read("fought.csv").matches(",table,").count(), 2 * fought);
}

#[test]
fn the_four_seasons_run_from_start_to_finish_by_files() {
    let shell =
        Shell::playing("four-seasons", "--option third-player=off --option fourth-player=off");
    let (outcome, fought) = run(&shell, |shown, seat| match shown["stage"].as_str().unwrap() {
        "orders" => Some(format!("All hold\n{}Table", marches(shown, seat, "coburg"))),
        "build" => Some(format!(
            "Raise an infantry corps at {}\npass",
            if seat == "bavaria" { "Munich" } else { "Nordhausen" }
        )),
        _ => None,
    });
    assert!(outcome["winners"].is_array() && fought >= 2, "{outcome}, {fought}");
}

#[test]
fn a_round_of_1813_with_two_battles_by_dice_takes_one_letter_each_and_two_commands() {
    let shell = Shell::playing("france-1813", "");
    std::fs::create_dir(shell.path("letters")).unwrap();
    let battles =
        || shell.json("log game.bivouac").iter().filter(|it| it["kind"] == "battle").count();
    let mut most = 0;
    while most < 2 {
        let (shown, before) = (shell.show(""), battles());
        assert!(shown["outcome"].is_null(), "no round had two battles");
        shell.ok("reports game.bivouac --out reports");
        let seats = shown["seats"].as_array().unwrap();
        assert_eq!(seats.len(), 7);
        for seat in seats.iter().map(|it| it["id"].as_str().unwrap()) {
            let goal = if seat.starts_with("france") { "lorraine" } else { "ile-de-france" };
            let letter = marches(&shown, seat, goal) + "Contest\nNo other orders";
            shell.write(&format!("letters/{seat}.txt"), letter);
        }
        shell.ok("post game.bivouac letters");
        assert_ne!(shell.show("")["date"], shown["date"]);
        most = most.max(battles() - before);
    }
}

#[test]
fn waterloo_is_run_to_its_end_under_fog_with_one_letter_a_turn() {
    let shell = Shell::playing("waterloo-1815", "");
    std::fs::create_dir(shell.path("letters")).unwrap();
    for turn in 1.. {
        let shown = shell.show("");
        if !shown["outcome"].is_null() {
            break;
        }
        assert_eq!(shown["turn"], turn);
        shell.ok("reports game.bivouac --out reports");
        for seat in shown["waiting"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()) {
            let seen = shell.show(&format!("--seat {seat}"));
            let goal = if seat == "france" { "brussels" } else { "waterloo" };
            let letter = format!("Hello,\n{}The rest hold.\nRegards", marches(&seen, seat, goal));
            shell.write(&format!("letters/{seat}.txt"), letter);
        }
        shell.ok("post game.bivouac letters/*.txt");
    }
    assert!(shell.json("log game.bivouac").iter().any(|it| it["kind"] == "battle"));
}

#[test]
fn a_refused_letter_leaves_the_game_as_it_was_and_going_back_keeps_a_copy() {
    let shell = Shell::playing("four-seasons", "");
    shell.write("bavaria.txt", "I Corps to Ulm");
    shell.write("nassau.txt", "I Corps to Marburgh");
    let before = shell.show("")["digest"].clone();
    let (status, _, error) = shell.run("post game.bivouac bavaria.txt nassau.txt");
    assert_eq!((status, &shell.show("")["digest"]), (1, &before));
    assert!(
        error.contains("nassau.txt: line 1") && error.contains("did you mean \"Marburg\""),
        "{error}"
    );
    shell.ok("order game.bivouac --seat bavaria pass");
    let steps = shell.json("log game.bivouac").len();
    let told = shell.ok(&format!("rule game.bivouac back {steps} --reason Misheard"));
    let copy = told.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert_eq!(shell.json(&format!("show {copy}"))[0]["waiting"].as_array().unwrap().len(), 3);
    assert_eq!(shell.show("")["waiting"].as_array().unwrap().len(), 4);
}
