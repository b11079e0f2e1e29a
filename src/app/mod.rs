//! The window. Bevy draws the map's sheet; egui draws what stands on it, and the frame around it.

mod controls;
mod editor;
mod ending;
mod file_dialog;
mod keeper;
mod map;
mod menu;
mod new_campaign;
mod overlay;
mod panels;
mod paper;
mod play;
mod preferences;
mod saves;
mod screen_text;
mod setup;
mod sketching;
mod source;
mod theme;
mod watch;
mod widgets;

use std::path::Path;
use std::time::Duration;

use bevy::asset::AssetMetaCheck;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{RequestRedraw, WindowEvent, WindowResolution};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use self::editor::{Editor, LeftEditor};
use self::ending::ExitGuard;
use self::keeper::Home;
use self::play::Session;
use self::source::Source;
use self::watch::Playback;
use crate::crash;
use crate::engine::{Record, RecordError};
use crate::model::{Edition, SeatId, Viewer};
use crate::report::json;
use crate::scenario::{self, Faults, Origin};

/// Where the window opens, or goes next.
pub enum Launch {
    /// Or back to the editor, from a game that was begun there.
    Menu,
    NewCampaign,
    Scenario(Origin),
    Edit(Box<Editor>),
    Play(Box<Session>),
    Watch(Box<Playback>),
    /// From playback to the game that it interrupted, or to the menu.
    Back,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("its map cannot be read:\n{0}")]
    Map(#[from] Faults),
    #[error("the saved game contradicts itself: {0}")]
    Unsound(crash::Panic),
}

impl Launch {
    pub fn edit(origin: Origin) -> Result<Self, scenario::draft::EditError> {
        Ok(Self::Edit(Box::new(Editor::open(origin)?)))
    }

    pub fn resume(path: &Path) -> Result<Self, OpenError> {
        let (record, checksum) = Record::load_with_checksum(path)?;
        let home = Home { path: std::path::absolute(path).map_err(RecordError::Io)?, checksum };
        Ok(Self::Play(Box::new(Session::resumed(Self::drawable(record)?, home))))
    }

    pub fn watch(path: &Path) -> Result<Self, OpenError> {
        Self::watch_as(Record::load(path)?, None)
    }

    /// Through one seat's eyes, if it is named.
    pub fn watch_as(record: Record, seat: Option<SeatId>) -> Result<Self, OpenError> {
        let mut playback = Playback::new(Self::drawable(record)?, seat)?;
        seat.into_iter().for_each(|seat| playback.look_as(Viewer::Seat(seat)));
        Ok(Self::Watch(Box::new(playback)))
    }

    fn drawable(record: Record) -> Result<Record, OpenError> {
        scenario::atlas_of(record.files(Edition(0)))?;
        let shown =
            || json::position("", &scenario::resume(record.clone()).view(Viewer::Umpire), None);
        crash::caught(shown).map_err(OpenError::Unsound)?;
        Ok(record)
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    NewCampaign,
    Setup,
    Edit,
    Play,
    Watch,
}

/// A screen asks to go elsewhere by leaving a launch here.
#[derive(Resource)]
struct Next(Option<Launch>);

/// The order of a frame's work, declared once.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    Navigate,
    /// Computer players move, playback runs, edited files come in.
    Advance,
    /// The scene is brought up to date.
    Present,
    /// Bevy's meshes and camera follow the scene.
    Draw,
}

/// The order of egui's pass.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Pass {
    Begin,
    Screen,
    /// What can lie over any screen.
    Over,
    End,
}

/// Bevy's exit code for Ctrl+C in the terminal.
const INTERRUPTED: u8 = 130;

const NEEDS: &str = if cfg!(target_os = "linux") {
    "The window needs an X11 or Wayland desktop and a Vulkan driver. On Debian or Ubuntu, install \
    mesa-vulkan-drivers, libvulkan1, libxkbcommon-x11-0, libxcursor1 and libxi6; on a server, xvfb too."
} else {
    "The window needs Vulkan, Metal or DirectX 12. Install the newest driver for your graphics card."
};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on; `bivouac --help` lists what works without one\n{NEEDS}"
    )]
    NoDisplay,
    #[error("the window cannot be opened: {0}\n{NEEDS}")]
    Unopened(Box<dyn std::error::Error>),
    #[error("the window failed\n{NEEDS}")]
    Failed,
}

pub fn run(launch: Launch) -> Result<(), WindowError> {
    let has = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !has("DISPLAY") && !has("WAYLAND_DISPLAY") {
        return Err(WindowError::NoDisplay);
    }
    let _watch = ExitGuard::keep().map_err(|cause| WindowError::Unopened(cause.into()))?;
    let mut app =
        crash::caught(|| build(launch)).map_err(|cause| WindowError::Unopened(cause.into()))?;
    match app.run() {
        AppExit::Error(code) if code.get() != INTERRUPTED => Err(WindowError::Failed),
        _ => Ok(()),
    }
}

/// The whole program, ready to run.
pub fn build(launch: Launch) -> App {
    let window = Window {
        title: "Bivouac".into(),
        resolution: WindowResolution::new(1280, 720),
        resize_constraints: WindowResizeConstraints {
            min_width: theme::LEAST_WINDOW.x,
            min_height: theme::LEAST_WINDOW.y,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() })
        // The map is kept as it was first drawn, so that drawing must not lack a pipeline.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // It would show each click a frame late, and an idle window draws no next frame.
        .disable::<PipelinedRenderingPlugin>();
    // A sleeping window would not hear it.
    #[cfg(unix)]
    let plugins = plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(60));

    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default()))
        .insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle })
        .insert_resource(Next(Some(launch)))
        .init_state::<Screen>()
        .configure_sets(Update, (Step::Navigate, Step::Advance, Step::Present, Step::Draw).chain())
        .configure_sets(
            EguiPrimaryContextPass,
            (Pass::Begin, Pass::Screen, Pass::Over, Pass::End).chain(),
        )
        .add_systems(Update, navigate.in_set(Step::Navigate))
        .add_systems(Last, stay_awake)
        .add_plugins((
            theme::plugin,
            controls::plugin,
            preferences::plugin,
            overlay::plugin,
            source::plugin,
            map::plugin,
            screen_text::plugin,
        ))
        .add_plugins((menu::plugin, setup::plugin, play::plugin, watch::plugin))
        .add_plugins((new_campaign::plugin, editor::plugin));
    app
}

/// The window sleeps until there is input. What a key or click does is drawn over the next frames.
fn stay_awake(
    mut input: MessageReader<WindowEvent>,
    mut owed: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let acts = |event: &WindowEvent| {
        !matches!(
            event,
            WindowEvent::CursorMoved(_)
                | WindowEvent::MouseMotion(_)
                | WindowEvent::RequestRedraw(_)
        )
    };
    if input.read().filter(|event| acts(event)).count() > 0 {
        *owed = 2;
    }
    if let Some(left) = owed.checked_sub(1) {
        *owed = left;
        redraw.write(RequestRedraw);
    }
}

fn navigate(world: &mut World) {
    let Some(launch) = world.resource_mut::<Next>().0.take() else { return };
    world.remove_resource::<Playback>();
    let interrupted = world.remove_resource::<Session>();
    let editing = world.get_resource::<Editor>().map(Editor::origin);
    let (screen, origin) = match (launch, interrupted) {
        (Launch::Edit(mut editor), _) => {
            world.remove_resource::<LeftEditor>().into_iter().for_each(|it| editor.recall(it));
            let origin = editor.origin();
            world.insert_resource(*editor);
            (Screen::Edit, Some(Some(origin)))
        }
        (Launch::Menu, Some(_)) | (Launch::Back, None) if editing.is_some() => {
            (Screen::Edit, Some(editing))
        }
        (Launch::Watch(playback), interrupted) => {
            world.insert_resource(*playback);
            interrupted.into_iter().for_each(|session| world.insert_resource(session));
            (Screen::Watch, None)
        }
        (Launch::Back, Some(mut session)) => {
            session.touch();
            world.insert_resource(session);
            (Screen::Play, None)
        }
        (Launch::Play(session), _) => {
            let origin = session.origin();
            world.insert_resource(*session);
            (Screen::Play, Some(origin))
        }
        (Launch::NewCampaign, _) => (Screen::NewCampaign, None),
        (Launch::Scenario(origin), _) => (Screen::Setup, Some(Some(origin))),
        // The first shipped map lies behind the menu.
        (Launch::Menu | Launch::Back, _) => {
            let left = world.remove_resource::<Editor>().map(Editor::leave);
            left.into_iter().for_each(|left| world.insert_resource(left));
            (
                Screen::Menu,
                Some(scenario::shipped_ids().first().map(|id| Origin::Shipped((*id).into()))),
            )
        }
    };
    if let Some(origin) = origin {
        Source::open(world, origin);
    }
    world.resource_mut::<map::MapView>().reframe();
    world.resource_mut::<NextState<Screen>>().set(screen);
    // Entered now, so that no system runs for a screen whose resource has just gone.
    world.run_schedule(StateTransition);
}
