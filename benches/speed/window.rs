//! The real window on Europe, at 1280x720 under Xvfb, which leaves it to software rendering.

use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::winit::WinitSettings;
use bivouac::internals::ai::Table;
use bivouac::internals::app::{self, Launch};
use bivouac::internals::engine::Player;
use bivouac::internals::scenario::{Origin, Scenario, Settings};

use crate::screen::Screen;
use crate::{ROUNDS, alone, median};

const WARMING_FRAMES: usize = 40;
/// It comes in close enough to have room to pan, in these frames.
const ZOOMING: std::ops::Range<usize> = 10..16;
const FRAMES: usize = 240;
/// It pans each way for this many frames.
const SWEEP: usize = 20;
const EMPTY: &str = "empty";
const BARE: &str = "bare";
const IDLE: Duration = Duration::from_secs(10);

pub fn report() {
    println!("window: europe-1796 at 1280x720");
    let mut screen = Screen::new();
    let save = screen.path("europe.bivouac");
    after_a_month(&save);
    let mut process = 0;
    let launches = (0..ROUNDS).map(|_| {
        let began = Instant::now();
        process = screen.start(&["play", &save.to_string_lossy()], 1);
        // A name on the map is drawn once the camera has been placed over the sheet.
        screen.until("the map is there", |it| it.shows("Paris"));
        began.elapsed()
    });
    println!("  {:9.1?} from launch to a playable map", median(launches));
    screen.settle();
    let before = processor_time(process);
    sleep(IDLE);
    let share = (processor_time(process) - before).div_duration_f64(IDLE);
    println!("  {:9.1}% of a core when idle", share * 100.0);
    screen.quit();

    let frames = |what: &str| {
        let ran = screen.furnish(alone("frames").arg(what)).stderr(Stdio::inherit()).output();
        serde_json::from_slice::<[Duration; 2]>(&ran.expect("it runs").stdout).expect("it is timed")
    };
    let [systems, whole] = frames(&save.to_string_lossy());
    println!("  {systems:9.1?} in all systems but the renderer's, in a frame of panning");
    println!("  {whole:9.1?} for the whole frame");
    for (what, which) in [(EMPTY, "with Bevy's defaults"), (BARE, "with no multisampling")] {
        let [_, empty] = frames(what);
        let times = whole.div_duration_f64(empty);
        println!("  {times:9.1} times the {empty:.1?} of an empty window {which}");
    }
}

/// With one person in every seat, so that there is no curtain.
fn after_a_month(save: &Path) {
    let scenario = Scenario::load(&Origin::Shipped("europe-1796".into())).expect("it loads");
    let mut game = scenario.start(1, &Settings::new()).expect("it starts");
    let first = Some(game.calendar().date.into());
    Table::default().play_on(&mut game, 1, first, |_| {}).expect("it plays");
    game.set_players(vec![Player::Person(0); 7]);
    std::fs::write(save, game.record().to_bytes()).expect("it can be saved");
}

fn processor_time(process: u32) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).expect("this is Linux");
    let ticks = stat.split(' ').skip(13).take(2).map(|it| it.parse::<u64>().expect("a number"));
    Duration::from_millis(10 * ticks.sum::<u64>())
}

/// When each frame began, and how long its main schedule took.
#[derive(Resource, Default)]
struct Frames(Vec<(Instant, Duration)>);

#[derive(bevy::ecs::schedule::ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Stopwatch {
    Start,
    Stop,
}

/// Prints the mean times of a frame's systems and of a whole frame, for a save or an empty window.
pub fn print_frames(what: &str) {
    let mut app = match what {
        EMPTY | BARE => {
            let mut app = App::new();
            let plugins = DefaultPlugins.build().disable::<bevy::log::LogPlugin>();
            app.add_plugins(plugins.disable::<PipelinedRenderingPlugin>());
            app.world_mut().spawn((Camera2d, if what == BARE { Msaa::Off } else { default() }));
            app
        }
        save => app::build(Launch::resume(Path::new(save)).expect("it opens")),
    };
    let mut order = app.world_mut().resource_mut::<bevy::app::MainScheduleOrder>();
    order.insert_before(First, Stopwatch::Start);
    order.insert_after(Last, Stopwatch::Stop);
    app.insert_resource(WinitSettings::continuous())
        .init_resource::<Frames>()
        .add_systems(Stopwatch::Start, start)
        .add_systems(Stopwatch::Stop, stop)
        .run();
}

fn start(mut frames: ResMut<Frames>, mut keys: ResMut<ButtonInput<KeyCode>>) {
    keys.reset_all();
    let ways = [KeyCode::KeyD, KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS];
    keys.press(ways[frames.0.len() / SWEEP % ways.len()]);
    if ZOOMING.contains(&frames.0.len()) {
        keys.press(KeyCode::Equal);
    }
    frames.0.push((Instant::now(), Duration::ZERO));
}

fn stop(mut frames: ResMut<Frames>, mut exit: MessageWriter<AppExit>) {
    let (began, took) = frames.0.last_mut().expect("a frame has begun");
    *took = began.elapsed();
    if frames.0.len() == WARMING_FRAMES + FRAMES {
        let timed = &frames.0[WARMING_FRAMES..];
        let whole = (timed[FRAMES - 1].0 - timed[0].0) / (FRAMES as u32 - 1);
        let systems = timed.iter().map(|it| it.1).sum::<Duration>() / FRAMES as u32;
        println!("{}", serde_json::json!([systems, whole]));
        exit.write(AppExit::Success);
    }
}
