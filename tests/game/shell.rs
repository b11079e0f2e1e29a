//! The real binary, run in a folder of its own.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub struct Shell(pub tempfile::TempDir);

impl Shell {
    pub fn with_game(options: &str) -> Self {
        Self::playing("france-1813", options)
    }

    pub fn playing(scenario: &str, options: &str) -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.ok(&format!("new {scenario} --out game.bivouac --seed 5 {options}"));
        shell
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The exit status, standard output and standard error.
    pub fn call(&self, arguments: &[&str]) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bivouac"));
        command.args(arguments).current_dir(self.0.path());
        let ran = command
            .env_remove("CARGO_MANIFEST_DIR")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        (
            ran.status.code().unwrap(),
            String::from_utf8(ran.stdout).unwrap(),
            String::from_utf8(ran.stderr).unwrap(),
        )
    }

    pub fn run(&self, line: &str) -> (i32, String, String) {
        self.call(&line.split_whitespace().collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let (status, out, error) = self.run(line);
        assert_eq!((status, &*error), (0, ""), "{line}");
        out
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        self.ok(&format!("{line} --json"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn show(&self, flags: &str) -> Value {
        self.json(&format!("show game.bivouac {flags}")).remove(0)
    }
}

pub fn named<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["id"] == id).unwrap()
}
