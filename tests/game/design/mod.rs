//! Making a scenario: `init`, the tutorial, and the summary of its balance.

mod description;
mod editing;
mod examples;
mod forms;
mod imports;
mod maps;
mod mistakes;
mod recipes;
mod reference;
pub mod scripts;
mod vocabulary;

use bivouac::internals::report::balance::interval;
use bivouac::internals::scenario::{Origin, shipped_ids};

use crate::shell::Shell;
use crate::support::Draft;

fn shipped(id: &str) -> Draft {
    Draft(Origin::Shipped(id.into()).read().unwrap())
}

fn empty() -> Shell {
    Shell(tempfile::tempdir().unwrap())
}

/// Each run of `-` lines is replaced by the `+` lines after it.
fn apply(shell: &Shell, diff: &str) {
    let (file, lines) = diff.split_once('\n').unwrap();
    let (file, lines): (_, Vec<_>) = (file.trim_start_matches("--- "), lines.lines().collect());
    for change in lines.chunk_by(|a, b| !(a.starts_with('+') && b.starts_with('-'))) {
        let marked = |mark| {
            change.iter().filter_map(|it| it.strip_prefix(mark)).collect::<Vec<_>>().join("\n")
        };
        let text = shell.read(file);
        assert_eq!(text.matches(&marked('-')).count(), 1, "{change:?}");
        shell.write(file, text.replace(&marked('-'), &marked('+')));
    }
}

#[test]
fn the_tutorial_leads_from_nothing_to_a_played_campaign() {
    let shell = empty();
    for block in include_str!("../../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("diff", diff) => apply(&shell, diff),
            (_, commands) => {
                for command in commands.lines() {
                    let parts = command.split('"').enumerate();
                    let words = parts.flat_map(|(n, it)| {
                        if n % 2 == 1 { vec![it] } else { it.split_whitespace().collect() }
                    });
                    let (status, _, error) = shell.call(&words.skip(1).collect::<Vec<_>>());
                    assert_eq!(status, 0, "{command}: {error}");
                }
            }
        }
    }
    let end = shell.json("show june.bivouac").remove(0);
    assert!(
        end["scenario"] == "waterloo"
            && end["provinces"].as_array().unwrap().len() == 8
            && !end["outcome"].is_null()
    );
    assert!(
        end["pieces"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["gauges"]["fatigue"].as_i64() > Some(0))
    );
    assert!(shell.read("june.html").contains("<h1>Four Days in June</h1>"));
    assert!(shell.read("balance.html").contains("<title>Brussels: "));
}

#[test]
fn a_copy_of_any_shipped_scenario_stands_alone_and_opens_the_same() {
    let shell = empty();
    for id in shipped_ids() {
        assert_eq!(shell.call(&["init", &format!("Mon Été/{id}!"), "--from", id]).0, 0);
        assert!(!shell.read(&format!("Mon Été/{id}!/scenario.ron")).contains("shipped:"));
        let digests = [id.into(), format!("Mon Été/{id}!")].map(|scenario| {
            assert_eq!(
                shell
                    .call(&["new", &scenario, "--out", "game.bivouac", "--seed", "1", "--force"])
                    .0,
                0
            );
            shell.show("")["digest"].clone()
        });
        assert_eq!(digests[0], digests[1], "{id}");
    }
}

#[test]
fn init_overwrites_nothing_and_a_town_with_no_road_is_a_fault() {
    let shell = empty();
    shell.ok("init mine");
    let plan = shell
        .read("mine/map/map.ron")
        .replace(r#", ("mons", "charleroi"), ("mons", "nivelles")"#, "");
    shell.write("mine/map/map.ron", &plan);
    for (command, cause) in [
        ("init mine --from italy-1796", "there is something here already"),
        ("init other --from itly-1796", "did you mean \"italy-1796\"?"),
        ("check mine", "map.ron:13:14: no road leads from \"brussels\" to \"mons\""),
    ] {
        let (status, _, error) = shell.run(command);
        assert!(status == 1 && error.contains(cause), "{command}: {error}");
    }
    assert!(shell.read("mine/map/map.ron") == plan && !shell.path("other").exists());
}

#[test]
fn several_games_end_with_a_summary_that_agrees_with_them() {
    let (shell, command) = (empty(), "simulate italy-1796 --games 12");
    let (games, text) = (shell.json(command), shell.ok(command));
    let won = games.iter().filter(|game| game["winners"][0] == "austria").count();
    assert!(
        text.contains("In 12 games:") && text.contains(&format!("Won by Austria: {won} (")),
        "{text}"
    );
    let most = games.iter().map(|game| game["battles"].as_u64().unwrap()).max().unwrap();
    assert!(
        text.lines()
            .any(|line| line.starts_with("  Battles in a game")
                && line.ends_with(&format!(" {most}")))
    );

    let early = shell.ok("simulate europe-1796 --games 2 --until 1796-07");
    assert!(
        early.contains("Unfinished: 2 (100%") && early.contains("Triggers that never fired: "),
        "{early}"
    );
}

#[test]
fn the_interval_is_wilsons() {
    let percent = |(low, high): (f64, f64)| [low, high].map(|it| (it * 1000.0).round() / 10.0);
    assert_eq!(
        [interval(50, 100), interval(0, 10), interval(9, 10)].map(percent),
        [[40.4, 59.6], [0.0, 27.8], [59.6, 98.2]]
    );
}
