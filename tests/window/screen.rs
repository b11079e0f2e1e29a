//! The real program on a virtual display, worked by `xdotool` and read through its screen text.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Deserialize;
use tempfile::TempDir;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

/// Generous, as it only bounds how long a failure takes.
const PATIENCE: Duration = Duration::from_secs(60);
/// With no new frame for this long, the window has finished reacting.
const STILL: Duration = Duration::from_millis(350);
const SETTINGS: &str = "bivouac/settings.ron";
/// Those of a player who wants nothing to open unasked, as most tests are about something else.
const UNINTERRUPTED: &str = "(interruptions: (news: false, second_thoughts: false))";

#[derive(Debug, Default, Deserialize)]
struct Frame {
    frame: u64,
    texts: Vec<Spot>,
    provinces: Vec<Spot>,
}

#[derive(Debug, Deserialize)]
struct Spot {
    text: String,
    at: (i32, i32),
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Screen {
    program: Option<Running>,
    _server: Running,
    display: String,
    home: TempDir,
}

impl Screen {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1280x720x24",
        ]);
        let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(home.path().join("bivouac")).unwrap();
        std::fs::write(home.path().join(SETTINGS), UNINTERRUPTED).unwrap();
        Self { program: None, _server: server, display: format!(":{number}"), home }
    }

    /// From the next launch, news and second thoughts stop play as they do for a newcomer.
    pub fn forget_settings(&self) {
        std::fs::remove_file(self.path(SETTINGS)).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn save_file(&self, name: &str) -> PathBuf {
        self.path("bivouac/saves").join(format!("{name}.bivouac"))
    }

    /// The folder of the one game that has had papers written.
    pub fn desk(&self) -> PathBuf {
        self.until("papers are written", |screen| screen.path("bivouac/desk").exists());
        self.path("bivouac/desk").read_dir().unwrap().next().unwrap().unwrap().path()
    }

    /// Gives a command this display and this home.
    pub fn furnish<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        let homes = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"];
        command
            .current_dir(self.home.path())
            .env_remove("CARGO_MANIFEST_DIR")
            .env_remove("WAYLAND_DISPLAY")
            .env("DISPLAY", &self.display)
            .envs(homes.map(|name| (name, self.home.path())))
    }

    pub fn quit(&mut self) {
        self.program = None;
    }

    /// Does what a window manager does when the close button is pressed.
    pub fn close(&self) {
        let mut search = Command::new("xdotool");
        search.args(["search", "--name", "^Bivouac$"]).env("DISPLAY", &self.display);
        let window = String::from_utf8(search.output().unwrap().stdout).unwrap();
        let window = window.trim().parse().unwrap();
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let [protocols, delete] = ["WM_PROTOCOLS", "WM_DELETE_WINDOW"]
            .map(|name| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom);
        let message = ClientMessageEvent::new(32, window, protocols, [delete, 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.program.as_ref().unwrap().0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the program to end, and returns what it wrote to standard error.
    pub fn ended(&mut self) -> String {
        let (mut program, began) = (self.program.take().unwrap(), Instant::now());
        while program.0.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the program does not end");
            sleep(Duration::from_millis(20));
        }
        std::fs::read_to_string(self.path("errors.txt")).unwrap()
    }

    /// Starts the program with these dice, in place of any that is running, and returns its process id.
    pub fn start(&mut self, arguments: &[&str], seed: u64) -> u32 {
        self.quit();
        std::fs::write(self.path("screen.json"), "").unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_bivouac"));
        self.furnish(program.args(arguments)).env("BIVOUAC_SEED", seed.to_string());
        program.env("BIVOUAC_SCREEN_TEXT", self.path("screen.json"));
        program.stderr(std::fs::File::create(self.path("errors.txt")).unwrap());
        self.program.insert(Running(program.spawn().unwrap())).0.id()
    }

    /// The same, and waits until it can be played.
    pub fn launch(&mut self, arguments: &[&str], seed: u64) {
        self.start(arguments, seed);
        self.until("the window opens", |screen| !screen.frame().texts.is_empty());
        // There is no window manager to give it the keyboard.
        self.xdotool(&["search", "--sync", "--name", "^Bivouac$", "windowfocus", "--sync"]);
        self.settle();
    }

    fn frame(&self) -> Frame {
        let json = std::fs::read_to_string(self.path("screen.json")).unwrap();
        assert!(!json.contains("use of widget ID"), "two widgets share an id: {json}");
        serde_json::from_str(&json).unwrap_or_default()
    }

    fn xdotool(&self, arguments: &[&str]) {
        let done = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).status();
        assert!(done.expect("xdotool is installed").success(), "xdotool {arguments:?}");
    }

    #[track_caller]
    pub fn until(&self, what: &str, condition: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !condition(self) {
            assert!(
                began.elapsed() < PATIENCE,
                "waited in vain until {what}; on screen: {:?}; errors: {:?}",
                self.texts(),
                std::fs::read_to_string(self.path("errors.txt")),
            );
            sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the window has gone back to sleep.
    #[track_caller]
    pub fn settle(&self) {
        self.until("the window is idle", |screen| {
            let before = screen.frame().frame;
            sleep(STILL);
            screen.frame().frame == before
        });
    }

    /// Sends input and waits for a frame that has had it.
    fn send(&self, arguments: &[&str]) {
        let before = self.frame().frame;
        self.xdotool(arguments);
        self.until("the window reacts", |screen| screen.frame().frame > before + 1);
    }

    pub fn texts(&self) -> Vec<String> {
        self.frame().texts.into_iter().map(|spot| spot.text).collect()
    }

    /// Holds all that is written on the screen, in drawing order, to a file. `UPDATE_EXPECT=1` rewrites that.
    #[track_caller]
    pub fn snapshot(&self, name: &str) {
        // Where it brings up no tooltip.
        self.point((2, 2));
        self.settle();
        let file = format!("{}/tests/snapshots/screens/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        expect_test::expect_file![file].assert_eq(&(self.texts().join("\n") + "\n"));
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        self.until(&format!("\"{text}\" is shown"), |screen| screen.shows(text));
    }

    #[track_caller]
    pub fn expect_gone(&self, text: &str) {
        self.until(&format!("\"{text}\" is gone"), |screen| !screen.shows(text));
    }

    /// Every place where exactly this text is shown, in drawing order.
    #[track_caller]
    pub fn spots(&self, text: &str) -> Vec<(i32, i32)> {
        self.expect(text);
        self.settle();
        self.frame()
            .texts
            .into_iter()
            .filter(|spot| spot.text == text)
            .map(|spot| spot.at)
            .collect()
    }

    pub fn province(&self, name: &str) -> (i32, i32) {
        self.settle();
        self.frame().provinces.into_iter().find(|spot| spot.text == name).unwrap().at
    }

    pub fn point(&self, (x, y): (i32, i32)) {
        // By way of the next pixel, so that there is a movement even if it is there already.
        self.send(&[
            "mousemove",
            &(x + 1).to_string(),
            &y.to_string(),
            "mousemove",
            &x.to_string(),
            &y.to_string(),
        ]);
    }

    pub fn click_at(&self, at: (i32, i32)) {
        self.point(at);
        self.send(&["click", "1"]);
    }

    /// Clicks the topmost place where this text is shown.
    #[track_caller]
    pub fn click(&self, text: &str) {
        self.expect(text);
        self.settle();
        self.click_now(text);
    }

    /// Clicks the first text that has this in it.
    #[track_caller]
    pub fn click_containing(&self, part: &str) {
        self.expect(part);
        self.settle();
        self.click_now(&self.texts().into_iter().find(|text| text.contains(part)).unwrap());
    }

    /// As [`Self::click`], in a window that is known to be still.
    #[track_caller]
    pub fn click_now(&self, text: &str) {
        let spot =
            self.frame().texts.into_iter().rfind(|spot| spot.text == text).map(|spot| spot.at);
        self.click_at(spot.unwrap_or_else(|| panic!("no \"{text}\" among {:?}", self.texts())));
    }

    /// The same, unless the text has gone by the time that the pointer is on it. A busy machine can
    /// make a window seem still, and the click would then fall on whatever came next.
    pub fn click_unless_gone(&self, text: &str) {
        let spot = || self.frame().texts.into_iter().rfind(|it| it.text == text).map(|it| it.at);
        let Some(at) = spot() else { return };
        self.point(at);
        if spot() == Some(at) {
            self.send(&["click", "1"]);
        }
    }

    pub fn drag(&self, from: (i32, i32), to: (i32, i32)) {
        self.point(from);
        self.send(&["mousedown", "1"]);
        self.point(to);
        self.send(&["mouseup", "1"]);
    }

    pub fn wheel_up(&self) {
        self.send(&["click", "4"]);
    }

    pub fn wheel_down(&self) {
        self.send(&["click", "5"]);
    }

    pub fn key(&self, key: &str) {
        self.send(&["key", key]);
    }

    pub fn write(&self, text: &str) {
        self.send(&["type", "--delay", "40", text]);
    }

    /// The colour of one pixel of the real display.
    pub fn pixel(&self, (x, y): (i32, i32)) -> [u8; 3] {
        let crop = format!("1x1+{x}+{y}");
        let mut import = Command::new("import");
        import
            .args(["-window", "root", "-crop", &crop, "-depth", "8", "rgb:-"])
            .env("DISPLAY", &self.display);
        import.output().expect("ImageMagick is installed").stdout.try_into().unwrap()
    }
}

/// Copies a folder and all that is in it.
pub fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
    }
}
