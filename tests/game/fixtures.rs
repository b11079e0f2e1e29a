//! Records and scenarios from released versions, which every later one must open, show alike and play on.
//! Add a folder under `tests/fixtures` for each new format, and never change an old one.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::shell::Shell;

/// The folders that each hold a `scenario`, a `game.bivouac` from its middle, and what was shown of that.
fn fixtures() -> Vec<PathBuf> {
    let within = |folder: PathBuf| folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let formats = within(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    let all: Vec<_> = formats.flat_map(within).collect();
    assert!(all.len() >= 6);
    all
}

/// Whether all that was printed then is printed now. A later version may add keys.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

fn json(shell: &Shell, command: &str, path: &Path, more: &[&str]) -> Value {
    let (status, out, said) =
        shell.call(&[&[command, path.to_str().unwrap(), "--json"], more].concat());
    assert_eq!(status, 0, "{command} {}: {said}", path.display());
    out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

fn kept(folder: &Path, name: &str) -> Value {
    let packed = std::fs::File::open(folder.join(name).with_added_extension("gz")).unwrap();
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap();
    text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

#[test]
fn a_released_record_shows_as_it_did_and_plays_to_its_end() {
    let shell = Shell(tempfile::tempdir().unwrap());
    for folder in fixtures() {
        let record = folder.join("game.bivouac");
        let shown = json(&shell, "show", &record, &[]);
        assert!(keeps(&shown, &kept(&folder, "show.json")), "{}", folder.display());
        assert!(shown[0]["outcome"].is_null());

        let (log, last) = (json(&shell, "log", &record, &[]), kept(&folder, "last-of-log.jsonl"));
        let log = log.as_array().unwrap();
        let now = log[log.len() - last.as_array().unwrap().len()..].into();
        assert!(keeps(&now, &last), "{}", folder.display());
        assert_eq!(json(&shell, "simulate", &record, &[])[0]["finished"], true);
    }
}

#[test]
fn a_released_scenario_opens_whole_and_plays() {
    let shell = Shell(tempfile::tempdir().unwrap());
    for folder in fixtures() {
        let scenario = folder.join("scenario");
        let (status, _, said) =
            shell.call(&["new", scenario.to_str().unwrap(), "--seed", "1", "--out", "new.bivouac"]);
        assert_eq!((status, &*said), (0, ""));
        let opening = json(&shell, "show", &shell.path("new.bivouac"), &[]);
        assert!(keeps(&opening, &kept(&folder, "opening.json")), "{}", folder.display());
        let month = &opening[0]["date"].as_str().unwrap()[..7];
        assert!(
            json(&shell, "simulate", &scenario, &["--until", month])[0]["decisions"].as_u64()
                > Some(0)
        );
        std::fs::remove_file(shell.path("new.bivouac")).unwrap();
    }
}
