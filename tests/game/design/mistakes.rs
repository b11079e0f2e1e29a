//! A designer's typical mistakes: where each is said to be, and in what words.

use super::shipped;

const ROOT: &str = "scenario.ron";
const MAP: &str = "map/map.ron";
const FORCES: &str = "forces.ron";
const TABLES: &str = "tables.ron";

/// Each is a file, some text in it, what is typed in its place with a `‸` where the fault should be
/// put, and the whole cause.
#[track_caller]
fn hold(id: &str, mistakes: &[(&str, &str, &str, &str)]) {
    let (clean, mut wrong) = (shipped(id), Vec::new());
    for &(file, old, new, cause) in mistakes {
        let marked = clean.clone().edit(file, old, new).text(file);
        let before = marked.split_once('‸').unwrap().0;
        let (line, column) = (
            before.matches('\n').count() + 1,
            before.rsplit('\n').next().unwrap().chars().count() + 1,
        );
        let faults = clean
            .clone()
            .put(file, marked.replace('‸', ""))
            .check()
            .err()
            .map(|it| it.0)
            .unwrap_or_default();
        let found: Vec<_> = faults
            .iter()
            .map(|it| format!("{}: {}", it.place().replace('\\', "/"), it.cause))
            .collect();
        let wanted = format!("{file}:{line}:{column}: {cause}");
        wrong.extend(
            (found != [wanted.clone()]).then(|| format!("wanted {wanted}\n found {found:?}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn slips_of_the_pen() {
    hold(
        "danube-1809",
        &[
            (
                ROOT,
                "turns: 10,\n    turn_name",
                "turns: 10\n    ‸turn_name",
                "a comma is missing before this",
            ),
            (ROOT, "\"Day\"", "‸“Day”", "expected text within straight double quotes"),
            (
                ROOT,
                "\"Day\"",
                "‸Day",
                "`turn_name` takes text in straight double quotes, like \"A name\"",
            ),
            (
                ROOT,
                "turn_name:",
                "‸turnname:",
                "unknown field `turnname`; did you mean `turn_name`?",
            ),
            (ROOT, "turns: 10", "turns: 10, ‸turns: 12", "the field `turns` is given twice"),
            (ROOT, "on: true", "on: ‸yes", "`on` takes `true` or `false`"),
            (ROOT, "[Lead]", "‸Lead", "`victory` takes a list in square brackets, like [Lead]"),
            (ROOT, "Combats,", "‸combats,", "unknown word `combats`; did you mean `Combats`?"),
            (ROOT, "Days(1)", "‸Day(1)", "unknown word `Day`; did you mean `Days`?"),
            (
                ROOT,
                "\"1809-04-16\"",
                "‸\"16 April 1809\"",
                "write a date as \"YYYY-MM-DD\", like \"1813-12-21\"",
            ),
            (
                ROOT,
                "boldness: 70",
                "‸boldnes: 70",
                "unknown field `boldnes`; did you mean `boldness`?",
            ),
            (MAP, "spires: 2", "‸spire: 2", "unknown field `spire`; did you mean `spires`?"),
            (
                MAP,
                "(10.78, 48.72)",
                "‸(48.72, 10.78)",
                "this is outside the map's frame; the longitude comes first",
            ),
            (
                TABLES,
                "pace: 2, worth: 10",
                "‸speed: 2, worth: 10",
                "unknown field `speed`; expected one of: id, name, arm, pace, afloat, scouting, worth",
            ),
        ],
    );
}

#[test]
fn unknown_and_repeated_ids() {
    hold(
        "danube-1809",
        &[
            (
                FORCES,
                "\"hemau\"",
                "‸\"hemua\"",
                "there is no province \"hemua\"; did you mean \"hemau\"?",
            ),
            (
                FORCES,
                "\"regensburg\"]",
                "‸\"Regensburg\"]",
                "there is no province \"Regensburg\"; did you mean \"regensburg\"?",
            ),
            (
                FORCES,
                "\"cavalry\"",
                "‸\"cavalery\"",
                "there is no kind of corps \"cavalery\"; did you mean \"cavalry\"?",
            ),
            (FORCES, "\"haag\"", "‸\"hemau\"", "an enemy army already starts in \"hemau\""),
            (
                MAP,
                "\"passau\", \"braunau\"",
                "\"passau\", ‸\"brunau\"",
                "there is no province \"brunau\"; did you mean \"braunau\"?",
            ),
            (
                ROOT,
                "owner: \"austria\"",
                "owner: ‸\"austrai\"",
                "there is no power \"austrai\"; did you mean \"austria\"?",
            ),
            (ROOT, "id: \"rest\"", "id: ‸\"hunger\"", "there is already a trigger \"hunger\""),
            (
                ROOT,
                "gauge: \"fatigue\"",
                "gauge: ‸\"fatige\"",
                "there is no gauge \"fatige\"; did you mean \"fatigue\"?",
            ),
            (
                ROOT,
                "Weather(\"Rain\")",
                "Weather(‸\"rain\")",
                "there is no weather \"rain\"; did you mean \"Rain\"?",
            ),
            (
                ROOT,
                "\"{corps} halts",
                "‸\"{corp} halts",
                "there is no blank \"corp\"; did you mean \"corps\"?",
            ),
            (
                TABLES,
                "(\"cuirassier\", 2)",
                "(‸\"cuirasier\", 2)",
                "there is no kind of block \"cuirasier\"; did you mean \"cuirassier\"?",
            ),
        ],
    );
}

#[test]
fn borders_and_reach() {
    let (haag, cham) = ("at: (12.18, 48.16), spires: 1),", "(id: \"haag\"");
    hold(
        "danube-1809",
        &[(
            MAP,
            &format!("{haag}\n        (id: \"schwandorf\","),
            &format!(
                "neighbours: [‸\"schwandorf\"], {haag}\n        (id: \"schwandorf\", neighbours: [],"
            ),
            "this border runs one way: \"schwandorf\" does not list \"haag\" among its `neighbours`",
        )],
    );
    let cut_off = shipped("danube-1809").edit(
        MAP,
        "roads: [",
        r#"barriers: [("haag", "munich"), ("muhldorf", "haag")], roads: ["#,
    );
    let fault = &cut_off.check().unwrap_err().0[0];
    assert!(
        fault.quote.0.starts_with(cham)
            && fault.cause
                == "no road leads from \"donauworth\" to \"haag\"; add one under `roads`"
    );
    hold(
        "france-1813",
        &[(
            MAP,
            "(id: \"artois\",",
            "(id: ‸\"artois\", neighbours: [],",
            "nobody can reach \"artois\" from \"flanders\"; join it to a neighbour under `links` or `straits`",
        )],
    );
}

#[test]
fn overfull_corps_and_gaps_in_tables() {
    hold(
        "europe-1796",
        &[(
            "set-up.ron",
            "(infantry: 11, cavalry: 1)",
            "‸(infantry: 16)",
            "I Corps has room for only (infantry: 15, cavalry: 2)",
        )],
    );
    hold(
        "danube-1809",
        &[
            (
                FORCES,
                "points: [\"ingolstadt\",",
                "points: [\"ingolstadt\", ‸\"ingolstadt\",",
                "there is no room here for another logistics point",
            ),
            (
                TABLES,
                "margins: [(margin: 1, losses: (10, 20)), ",
                "‸margins: [",
                "the first row must be for a margin of 1",
            ),
            (
                TABLES,
                "percent: 200",
                "percent: ‸140",
                "each row's percent must be above the one before",
            ),
            (
                TABLES,
                "(id: \"artillery\", name: \"artillery\", arm: Artillery, pace: 2",
                "(id: \"artillery\", name: \"artillery\", arm: Artillery, pace: ‸0",
                "`pace` must be from 1 to 10, not 0",
            ),
            (
                ROOT,
                "at_least: 5",
                "at_least: ‸7",
                "this row's `at_least` must be from 4 to 6, not 7",
            ),
        ],
    );
    hold(
        "finland-1808",
        &[
            (FORCES, "\"aland-sea\"", "‸\"abo\"", "ships must start in a sea zone"),
            (FORCES, "\"kuopio\"", "‸\"aland-sea\"", "this is a sea, where only ships can be"),
            (
                TABLES,
                "\"fleet\", name: \"fleet\", blocks: [",
                "‸\"fleet\", name: \"fleet\", blocks: [(\"jager\", 1), ",
                "a corps cannot have both ships and troops",
            ),
            (ROOT, "start: 8", "start: ‸18", "a gauge's `start` must be from 0 to 12, not 18"),
        ],
    );
}

#[test]
fn a_value_in_the_wrong_form_is_shown_the_right_one() {
    let trigger = |effect: &str| format!("triggers: [(id: \"t\", then: [{effect}]),");
    for (effect, cause) in [
        ("‸Add(\"will\", -1)", "`Add` is written like this: Add(gauge: \"gauge\", by: 1)"),
        ("‸Set(gauge: \"will\", to: 1)", "`Set` is written like this: Set(\"gauge\", 1)"),
        ("Lose(‸-1)", "`count` in `Lose` must be from 0 to 65535, not -1"),
        ("Lose(‸1.5)", "`count` in `Lose` must be a whole number from 0 to 65535, not 1.5"),
        ("‸Lose", "`Lose` is written like this: Lose(1)"),
        ("‸End()", "`End` is written like this: End"),
        ("‸\"End\"", "each of `then` takes a word with no quotes, like End"),
    ] {
        hold("finland-1808", &[(ROOT, "triggers: [", &trigger(effect), cause)]);
    }
    hold(
        "danube-1809",
        &[(
            FORCES,
            "(\"infantry\", \"hemau\")",
            "‸(\"infantry\", \"hemau\", \"Reille\")",
            "each of `corps` takes 2 values in round brackets, like (\"kind-of-corps\", \"province\")",
        )],
    );
}

#[test]
fn a_map_that_has_not_been_drawn_says_how_to_draw_it_and_may_be_named_from_the_folder() {
    let shell = super::empty();
    shell.ok("init mine --from corps-by-email");
    let root = shell.read("mine/scenario.ron");
    shell.write("mine/scenario.ron", root.replace("map: \"map\"", "map: \"./map\""));
    shell.ok("check mine");
    std::fs::remove_file(shell.path("mine/map/geometry.ron")).unwrap();
    let (status, _, error) = shell.run("check mine");
    let advice =
        "this map has not been drawn yet; open it in the editor, or run `bivouac atlas mine/";
    assert!(status == 1 && error.contains(advice), "{error}");
}

#[test]
fn triggers_that_cannot_fire() {
    let guard = "\"russian-guard\", when: From(\"1808-09\")";
    for (when, why) in [
        ("From(\"1809-08\")", "the campaign is over before 1809-08"),
        ("All([From(\"1808-08\"), Not(From(\"1808-07\"))])", "no month fits all of its dates"),
        ("Fired(\"russian-guard\")", "it waits for \"russian-guard\", which never does"),
        ("AtLeast(Turn, 13)", "there are only 12 turns"),
        ("For(\"russia\", AtLeast(Gauge(\"will\"), 13))", "\"will\" never reaches 13"),
        ("For(\"russia\", Not(AtLeast(Gauge(\"will\"), 0)))", "\"will\" never falls below 0"),
        ("Weather(\"Rain\")", "the sequence has no `Weather`"),
    ] {
        let cause = format!("the trigger \"russian-guard\" can never fire: {why}");
        hold(
            "finland-1808",
            &[(ROOT, guard, &format!("‸\"russian-guard\", when: {when}"), &cause)],
        );
    }
    hold(
        "four-seasons",
        &[(
            ROOT,
            "victory: [",
            "triggers: [(id: ‸\"thaw\")], victory: [",
            "the trigger \"thaw\" can never fire: the sequence has no `History`",
        )],
    );
}

#[test]
fn a_stage_or_a_word_that_lacks_what_it_needs() {
    let start = "sequence: [FirstTurn([Holdings]), Weather, WrittenOrders, Convoys, Marches, History, Combats,";
    hold(
        "danube-1809",
        &[
            (
                ROOT,
                "Convoys, Marches,",
                "Marches, ‸Convoys,",
                "`Convoys` must come before `Marches`, which uses the orders up",
            ),
            (ROOT, "Control,", "Control, ‸Taxes,", "`Taxes` needs `land`"),
            (
                ROOT,
                start,
                &format!("‸{}", start.replace(" Combats,", "")),
                "a sequence with `Marches` needs `Combats`, or armies that meet would never fight",
            ),
            (
                ROOT,
                "\"halt\", on: Step",
                "‸\"halt\", on: EachCorps",
                "`Halt` ends a march, so it needs `on: Step` or `SetOut`",
            ),
        ],
    );
    hold(
        "italy-1796",
        &[(
            ROOT,
            "sequence: [",
            "sequence: [‸Sieges,",
            "`Sieges` is taken by one power, so it belongs within `EachPower`",
        )],
    );
    hold(
        "finland-1808",
        &[(
            ROOT,
            "For(\"sweden\", Not(AtLeast(Gauge(\"will\"), 1)))",
            "Not(AtLeast(Gauge(‸\"will\"), 1))",
            "\"will\" is about a power, and there is none here; put it within `For`, or give the trigger an `on`",
        )],
    );
}

#[test]
fn misspelt_fields_do_not_hide_the_faults_after_them() {
    let draft = shipped("danube-1809")
        .edit(ROOT, "turns: 10", "trns: 0, author: \"Me\"")
        .edit(ROOT, "Combats", "Combat")
        .edit(
            FORCES,
            "homes: [\"donauworth\", \"augsburg\"]",
            "home: [\"donauworth\", \"augsberg\"]",
        )
        .edit(MAP, "name: \"Neuburg\",", "name: \"Neuburg\", names: \"Neuburg\",");
    let faults = draft.check().unwrap_err().0;
    let word = |it: &bivouac::internals::scenario::Fault| {
        let rest: String = draft
            .text(&it.file.replace('\\', "/"))
            .lines()
            .nth(it.line - 1)
            .unwrap()
            .chars()
            .skip(it.column - 1)
            .collect();
        rest.split([':', ',', ']']).next().unwrap().to_owned()
    };
    assert_eq!(
        faults.iter().map(word).collect::<Vec<_>>(),
        ["home", "\"augsberg\"", "names", "trns", "0", "author", "Combat"]
    );
}

#[test]
fn each_file_gives_its_first_syntax_fault() {
    let draft = [MAP, FORCES, TABLES]
        .iter()
        .fold(shipped("danube-1809"), |draft, file| draft.edit(file, "[", "{"));
    let files: Vec<_> =
        draft.check().unwrap_err().0.iter().map(|it| it.file.replace('\\', "/")).collect();
    assert_eq!(files, [FORCES, MAP, TABLES]);
}
