//! Every figure of speed and memory in `docs/measurements.md`. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench [SCENARIO|scale|redrawing|window]...`

mod play;
mod redrawing;
mod scale;
#[expect(dead_code, reason = "the window's test uses the rest")]
#[path = "../../tests/window/screen.rs"]
mod screen;
mod window;

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use bivouac::internals::ai::Table;
use bivouac::internals::scenario::{Origin, Scenario, Settings, shipped_ids};

/// As the program has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 5;
/// Begins the arguments of a measurement that needs a process to itself.
const ALONE: &str = "--alone";

fn median<T: Ord>(samples: impl Iterator<Item = T>) -> T {
    let mut samples: Vec<_> = samples.collect();
    samples.sort();
    samples.swap_remove(samples.len() / 2)
}

fn time<T>(mut work: impl FnMut() -> T) -> Duration {
    median((0..ROUNDS).map(|_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed()
    }))
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(|it| &**it).collect::<Vec<_>>()[..] {
        [ALONE, "peak", scenario] => print_peak(scenario),
        [ALONE, "frames", what] => window::print_frames(what),
        ref all => {
            let wanted = |name| all.contains(&name) || all.iter().all(|it| it.starts_with('-'));
            shipped_ids().into_iter().filter(|id| wanted(id)).for_each(play::report);
            wanted("scale").then(scale::report);
            wanted("redrawing").then(redrawing::report);
            wanted("window").then(window::report);
        }
    }
}

/// This program again, for one measurement.
fn alone(measurement: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().expect("this program has a path"));
    command.args([ALONE, measurement]);
    command
}

/// Loads a scenario and has generals play it out.
fn whole_game(scenario: &str, seed: u64) {
    let scenario = Scenario::load(&Origin::find(scenario).expect("it is there")).expect("it loads");
    let mut game = scenario.start(seed, &Settings::new()).expect("it starts");
    Table::default().play_on(&mut game, seed, None, |_| {}).expect("it plays to its end");
}

fn peak_megabytes(scenario: &str) -> u64 {
    let ran = alone("peak").arg(scenario).output().expect("it runs");
    String::from_utf8_lossy(&ran.stdout).trim().parse::<u64>().expect("it gives its peak") / 1000
}

fn print_peak(scenario: &str) {
    whole_game(scenario, 1);
    let status = std::fs::read_to_string("/proc/self/status").expect("this is Linux");
    let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
    println!("{}", peak.expect("the status has the peak"));
}
